/* The counts of H, U and L as the measurements came in. */
#include "report/report.h"

#include "present/costs.h"
#include "present/margins.h"

#include <math.h>

enum { FEWEST_STAGES = 3 };

/* A large study gets fewer stages. They go by its size and not by the clock, so that the same log
 * always gives the same page. */
static size_t stages_for(const present_subject *of) {
    if (lse_study_has_goal(of->study) || of->rows->measurements < 2)
        return 0;
    double n = fmin((double)of->rows->measurements, LSE_MAX_SETTINGS);
    double cost = (double)of->study->cells * (n * n + 100 * n + 5000) + 100 * n * n * n;
    /* Each response has a model, and tolerances about double its cost. */
    double models = (double)of->study->responses * (present_has_tolerances(of->study) ? 2 : 1);
    double stages = fmax(fmin(6e9 / cost, REPORT_MAX_STAGES) / models, FEWEST_STAGES);
    return (size_t)fmin(stages, (double)of->rows->measurements);
}

bool report_replay(report *r, lse_error *error) {
    const present_subject *of = &r->of;
    report_stages *s = &r->stages;
    s->count = stages_for(of);
    /* The longest first: if it is too long for a model, no time is spent on the others. */
    for (size_t i = s->count; i--;) {
        s->measurements[i] = i * of->rows->measurements / s->count;
        if (!lse_counts_after(of->study, of->rows, NULL, s->measurements[i], &s->counts[i],
                              r->progress, error))
            return false;
    }
    return true;
}

static bool has_stages(const present_subject *of) {
    return of->verdicts && stages_for(of);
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
        lse_counts counts = i < s->count ? s->counts[i] : of->verdicts->counts;
        along[i] =
            present_clock_at(&clock, i < s->count ? s->measurements[i] : of->rows->measurements);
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
