#include "report/report.h"

#include "present/ranges.h"

#include <string.h>
#include <time.h>

/* In the order of the page. Each list ends in NULL. The review prints to two pages. */
static const report_section *const review[] = {
    &report_answer,     /* studies with a specification */
    &report_best,       /* studies with a goal */
    &report_window,     /* specification */
    &report_history,    /* goal */
    &report_evidence,   /* specification */
    &report_signatures, /* any study */
    NULL,
};
static const report_section *const appendix[] = {
    &report_warnings,    /* any study */
    &report_study,       /* any study */
    &report_maps,        /* specification */
    &report_ranking,     /* specification */
    &report_bounds,      /* specification */
    &report_heat,        /* specification */
    &report_convergence, /* specification */
    &report_costs,       /* any study with costs */
    &report_slices,      /* goal */
    &report_structure,   /* any study */
    &report_check,       /* any study */
    &report_readings,    /* any study */
    NULL,
};

static bool applies(const report_section *section, const present_subject *of) {
    return !section->applies || section->applies(of);
}

static void write_links(html *page, const present_subject *of, const report_section *const *list) {
    for (; *list; list++)
        if (applies(*list, of))
            html_put(page, "<a href='#%s'>%s</a> ", (*list)->id, (*list)->title);
}

static bool write_sections(html *page, const report *r, const report_section *const *list,
                           lse_error *error) {
    for (; *list; list++) {
        if (!applies(*list, &r->of))
            continue;
        html_put(page, "<section id='%s'><h2>%s</h2>\n", (*list)->id, (*list)->title);
        if ((*list)->write)
            (*list)->write(page, &r->of);
        else if (!(*list)->work(page, r, error))
            return false;
        if (page->scratch.failed)
            return LSE_NO_MEMORY(error);
        lse_arena_free(&page->scratch);
        html_put(page, "</section>\n");
    }
    return true;
}

/* Files go by their names alone, so that a page that is handed on shows no one's folders. */
static void write_header(html *page, const report *r) {
    const present_subject *of = &r->of;
    char aim[LSE_MESSAGE_SIZE], date[64];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M %Z", localtime_r(&now, &(struct tm){0}));
    html_put(page, "<header><h1>%s</h1><p class='aim'>%s</p>", of->study->title,
             lse_study_describe(of->study, NULL, aim, sizeof aim));
    html_put(page, "<p class='muted'>%s with %zu measurement%s from %s · %s · levelset %s</p>",
             basename(of->study->path), of->rows->measurements, lse_plural(of->rows->measurements),
             basename(lse_log_path(of->log)), date, LSE_VERSION);
    if (r->override_count) {
        html_put(page, "<p class='warning'>This report departs from the study file:");
        for (size_t i = 0; i < r->override_count; i++)
            html_put(page, " <code>%s</code>", r->overrides[i]);
        html_put(page, "</p>");
    }
    if (!of->model)
        html_put(page, "<p class='warning'>No model was fitted: %s</p>", r->no_model);
    html_put(page, "</header>\n");
}

static bool write_page(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    html_begin(page, of->study->title);
    report_style(page);
    html_put(page, "</head><body>\n");
    report_patterns(page);
    write_header(page, r);
    html_put(page, "<main>\n");
    if (!write_sections(page, r, review, error))
        return false;
    html_put(page, "<h1 class='appendix'>Appendix</h1><nav>");
    write_links(page, of, appendix);
    html_put(page, "</nav>\n");
    if (!write_sections(page, r, appendix, error))
        return false;
    html_put(page, "</main></body></html>\n");
    return true;
}

bool report_write(html *page, const report *r, lse_error *error) {
    present_ranges ranges = r->of.verdicts ? present_ranges_of(&r->of) : (present_ranges){0};
    report whole = *r;
    whole.of.ranges = &ranges;
    bool written = write_page(page, &whole, error);
    present_ranges_free(&ranges);
    return written;
}
