/* The result in plain words, for a reader who goes no further. */
#include "report/report.h"

#include "present/answer.h"
#include "present/lots.h"
#include "present/margins.h"

static void write_sentences(html *page, const present_subject *of) {
    static const char *const classes[] = {
        [PRESENT_USUAL] = "said", [PRESENT_STRONG] = "lead", [PRESENT_DOUBTED] = "warning"};
    present_sentences answer = present_answer(of);
    for (size_t i = 0; i < answer.count; i++)
        html_put(page, "<p class='%s'>%s</p>", classes[answer.line[i].tone], answer.line[i].text);
}

static void write_counts(html *page, const present_subject *of) {
    lse_counts counts = of->verdicts->counts;
    html_put(page, "<div class='counts'>");
    for (const lse_class *c = present_classes; c < present_classes + PRESENT_CLASSES; c++)
        html_put(page, "<div><span class='%c'>%c</span> <b>%zu</b> %s</div>", *c, *c,
                 present_class_count(counts, *c), present_class_name(*c));
    html_put(page, "</div>\n");
}

static void write_suspects(html *page, const present_subject *of, const present_doubts *doubts) {
    enum { MOST_NAMED = 3 };
    size_t count = doubts->suspects;
    char text[LSE_MESSAGE_SIZE];
    html_put(page, "<p class='warning'>The log has %zu <a href='#check'>suspect reading%s</a>%s",
             count, lse_plural(count), count > MOST_NAMED ? ". The worst are:" : ":");
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        html_put(page, "<br>%s", present_suspect_text(of, &doubts->suspect[i], text));
    html_put(page, "</p>");
}

/* Everything that should stop a reader from acting on the counts. */
static void write_cautions(html *page, const present_subject *of) {
    size_t lost = lse_log_lost(of->log)->count, changed = lse_log_changed(of->log)->count;
    present_doubts doubts = present_doubts_of(of);
    if (!doubts.sound)
        html_put(page,
                 "<p class='warning'><b>Do not rely on these verdicts yet:</b> the model does "
                 "not pass its <a href='#check'>check</a> against the readings.</p>");
    if (doubts.suspects)
        write_suspects(page, of, &doubts);
    report_lots(page, of);
    if (lost)
        html_put(
            page,
            "<p class='warning'>The verdicts leave out %zu <a href='#warnings'>row%s lost from "
            "the log</a>.</p>",
            lost, lse_plural(lost));
    if (changed)
        html_put(page,
                 "<p class='warning'>The verdicts use %zu <a href='#warnings'>row%s that another "
                 "program has changed</a>.</p>",
                 changed, lse_plural(changed));
}

static void write_definition(html *page, const present_subject *of) {
    const lse_study *study = of->study;
    char limit[LSE_MESSAGE_SIZE];
    bool single = present_single_parts(study);
    html_put(page, "<p>A design is reliable if %s meets <b>%s</b>", single ? "a single part" : "it",
             present_limits(of, limit));
    if (study->environments > 1 || single || present_has_tolerances(study))
        html_put(page, " in more than <b>%g%%</b> of cases", 100 * study->knobs.alpha);
    if (present_has_tolerances(study))
        html_put(page, ", built to its tolerances%s", study->environments > 1 ? "," : "");
    if (study->environments > 1 && study->knobs.eps > 0)
        html_put(page,
                 " across the environments, even when <b>%.3g%%</b> of its use shifts from the "
                 "environments that suit it best to the one that suits it least",
                 50 * study->knobs.eps);
    else if (study->environments > 1)
        html_put(page, " across the environments, weighted exactly as the study gives them");
    html_put(page, ".");
    if (study->blocks)
        html_put(page, " The verdicts are about <b>%s</b>.", present_new_lot(study, limit));
    html_put(page, "</p>");
}

bool report_has_verdicts(const present_subject *of) {
    return of->verdicts;
}

static bool write_forecast(html *page, const report *r, lse_error *error) {
    lse_forecast forecast[LSE_HORIZONS];
    present_subject of = r->of;
    of.forecast = forecast;
    if (!lse_forecast_of(of.model, NULL, forecast, r->progress, error))
        return false;
    html_put(page, "<p>%s</p>", present_forecast(&of, (char[LSE_MESSAGE_SIZE]){0}));
    return true;
}

static bool write_answer(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    lse_advice advice;
    if (!lse_advise(of->model, of->verdicts, &advice, error))
        return false;
    write_sentences(page, of);
    write_cautions(page, of);
    write_counts(page, of);
    write_definition(page, of);
    html_put(page, "<p>%s</p>", advice.text);
    report_notes(page, of, false);
    return of->verdicts->done || !of->verdicts->counts.undecided || write_forecast(page, r, error);
}

const report_section report_answer = {"answer", "Answer", report_has_verdicts,
                                      .work = write_answer};
