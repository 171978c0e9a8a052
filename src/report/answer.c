/* The result in plain words, for a reader who goes no further. */
#include "report/report.h"

#include "present/margins.h"

static void write_counts(html *page, const present_subject *of) {
    lse_counts counts = of->verdicts->counts;
    size_t designs = of->study->designs;
    html_put(page, "<p class='lead'>");
    if (counts.reliable)
        html_put(page, "%zu of %zu design%s %s reliable.", counts.reliable, designs,
                 lse_plural(designs), counts.reliable == 1 ? "is" : "are");
    else if (counts.undecided)
        html_put(page, "No design has been shown to be reliable yet.");
    else
        html_put(page, "No design is reliable.");
    if (counts.undecided)
        html_put(page, " %zu %s still undecided.", counts.undecided,
                 counts.undecided == 1 ? "is" : "are");
    html_put(page, "</p><div class='counts'>");
    for (const lse_class *c = present_classes; c < present_classes + PRESENT_CLASSES; c++)
        html_put(page, "<div><span class='%c'>%c</span> <b>%zu</b><br>%s</div>", *c, *c,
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
    html_put(page, ".</p>");
}

static void write_choice(html *page, const present_subject *of) {
    lse_counts counts = of->verdicts->counts;
    bool can_guess = counts.undecided && of->rows->measurements && lse_model_informed(of->model);
    if (!counts.reliable && !can_guess)
        return;
    size_t *order = present_by_promise(of);
    if (!order)
        return;
    double setting[LSE_MAX_FACTORS];
    char chance[LSE_NUMBER_SIZE];
    lse_cell_setting(of->study, *order * of->study->environments, setting);
    html_put(page, "<p>%s ",
             counts.reliable > 1 ? "The reliable design with the most to spare is"
             : counts.reliable   ? "The reliable design is"
                                 : "The best guess, which is no verdict, is");
    report_put_setting(page, of->study, setting, of->study->design_factors);
    html_put(page, ". The model puts its chance of being reliable at %s.",
             present_chance(of, *order, chance));
    if (*present_why(of, *order))
        html_put(page, " (%c: %s.)", of->verdicts->design[*order].verdict, present_why(of, *order));
    html_put(page, "</p>");
}

bool report_has_verdicts(const present_subject *of) {
    return of->verdicts;
}

static bool write_answer(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    lse_advice advice;
    if (!lse_advise(of->model, of->verdicts, &advice, error))
        return false;
    write_counts(page, of);
    report_notes(page, of, false);
    write_cautions(page, of);
    write_definition(page, of);
    write_choice(page, of);
    html_put(page, "<p>%s</p>", advice.text);
    return true;
}

const report_section report_answer = {"answer", "Answer", report_has_verdicts,
                                      .work = write_answer};
