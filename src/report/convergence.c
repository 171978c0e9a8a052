/* The counts of H, U and L as the measurements came in. */
#include "report/report.h"

#include "present/costs.h"

/* Each costs a fit, so they are few, and closest where the verdicts move most. */
static const double stage_shares[REPORT_MAX_STAGES] = {0, 0.125, 0.25, 0.5, 0.75};

static bool has_history(const present_subject *of) {
    return !lse_study_has_goal(of->study) && of->rows->measurements > 1;
}

static bool report_stage(void *context, const char *stage, double done) {
    const report *r = context;
    char text[PRESENT_LABEL_SIZE];
    snprintf(text, sizeof text, "refit %zu of %d for the history, %s", r->stages.count + 1,
             REPORT_MAX_STAGES, stage);
    return !r->progress || r->progress->report(r->progress->context, text, done);
}

bool report_replay(report *r, lse_error *error) {
    const present_subject *of = &r->of;
    report_stages *s = &r->stages;
    /* The longest first: if it is too long for a model, no time is spent on the others. */
    for (size_t i = REPORT_MAX_STAGES; has_history(of) && i--;) {
        size_t measurements = (size_t)(stage_shares[i] * (double)of->rows->measurements);
        if (s->count && s->measurements[s->count - 1] == measurements)
            continue;
        if (!lse_counts_after(of->study, of->rows, NULL, measurements, &s->counts[s->count],
                              &(lse_progress){report_stage, r}, error))
            return false;
        s->measurements[s->count++] = measurements;
    }
    return true;
}

static bool has_stages(const present_subject *of) {
    return of->verdicts && has_history(of);
}

static bool write_convergence(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    (void)error;
    const report_stages *s = &r->stages;
    size_t count = s->count + 1;
    present_clock clock = present_clock_of(of, of->study->costs.stated);
    /* The designs are stacked: H from the floor, then U, then L up to the ceiling. */
    double along[REPORT_MAX_STAGES + 1], edge[4][REPORT_MAX_STAGES + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t stage = s->count - 1 - i;
        lse_counts counts = i < s->count ? s->counts[stage] : of->verdicts->counts;
        along[i] = present_clock_at(&clock,
                                    i < s->count ? s->measurements[stage] : of->rows->measurements);
        edge[1][i] = (double)counts.reliable;
        edge[2][i] = (double)(counts.reliable + counts.undecided);
        edge[3][i] = (double)of->study->designs;
    }
    html_put(page,
             "<p>The verdicts that these knobs give on the first part of the log, refitted at %zu "
             "points. Bands that have levelled off suggest that the verdicts are settled. Where H "
             "or L shrinks, later readings withdrew a verdict.</p>",
             s->count);
    present_axis x = clock.axis;
    present_axis y = {"designs", .high = (double)of->study->designs};
    x.tight = y.whole = y.tight = true;
    plot p = plot_begin(page, "", PLOT_FULL, 190, x, y);
    for (size_t i = 0; i < PRESENT_CLASSES; i++)
        plot_band(&p, along, edge[i], edge[i + 1], count, report_class_style(present_classes[i]));
    plot_line(&p, along, edge[2], count, (plot_style){PLOT_LINE, PLOT_ORANGE, NULL});
    plot_points(&p, along, edge[2], count, (plot_style){PLOT_DOT, PLOT_ORANGE, NULL});
    plot_points(&p, along, edge[1], count, (plot_style){PLOT_DOT, PLOT_BLUE, NULL});
    plot_end(&p);
    return true;
}

const report_section report_convergence = {"convergence", "Convergence", has_stages,
                                           .work = write_convergence};
