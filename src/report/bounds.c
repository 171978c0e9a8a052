/* Each design's bounds on F(x) against alpha. */
#include "report/report.h"

#include <math.h>

enum { MOST_LISTED = 60, MOST_UNDECIDED = 20, MOST_BARS = 340 };

/* Draws the `count` designs of one class that stand from `first`, a bar spanning several if need
 * be.
 */
static void draw_class(plot *p, const present_subject *of, const size_t *order, size_t first,
                       size_t count) {
    size_t each = (of->study->designs + MOST_BARS - 1) / MOST_BARS;
    for (size_t start = first; start < first + count; start += each) {
        size_t end = start + each < first + count ? start + each : first + count;
        double lower = 1, upper = 0;
        for (size_t i = start; i < end; i++) {
            lower = fmin(lower, of->verdicts->design[order[i]].lower);
            upper = fmax(upper, of->verdicts->design[order[i]].upper);
        }
        plot_style style = report_class_style(of->verdicts->design[order[start]].verdict);
        plot_box(p, (double)start, lower, (double)end, upper, style);
        style = (plot_style){PLOT_LINE, style.ink, NULL};
        plot_line(p, (double[]){(double)start, (double)end, NAN, (double)start, (double)end},
                  (double[]){lower, lower, NAN, upper, upper}, 5, style);
    }
}

static void plot_overview(html *page, const present_subject *of, const size_t *order) {
    present_axis x = {"designs, from the most to the least promising",
                      .high = (double)of->study->designs, .whole = true, .tight = true};
    lse_counts n = of->verdicts->counts;
    plot p = plot_begin(page, "The bounds of all designs", PLOT_FULL, 190, x,
                        (present_axis){"F", .high = 1});
    draw_class(&p, of, order, 0, n.reliable);
    draw_class(&p, of, order, n.reliable, n.undecided);
    draw_class(&p, of, order, n.reliable + n.undecided, n.unreliable);
    plot_segment(&p, -INFINITY, of->study->knobs.alpha, INFINITY, of->study->knobs.alpha,
                 (plot_style){PLOT_DASHED, PLOT_BLACK, "alpha"});
    plot_end(&p);
}

static void write_all(html *page, const present_subject *of) {
    present_combinations all = present_combine(of, 0, of->study->design_factors);
    for (size_t i = 0; i < all.count; i++)
        all.cell[i] /= of->study->environments;
    report_table(page, present_table_of(of, present_list_bounds, all.cell, all.count, SIZE_MAX));
}

static void write_digest(html *page, const present_subject *of) {
    lse_counts n = of->verdicts->counts;
    size_t *order = present_by_promise(of);
    if (!order)
        return;
    plot_overview(page, of, order);
    if (n.undecided) {
        html_put(page, "<h3>The %s</h3>",
                 n.undecided > MOST_UNDECIDED ? "most promising of the undecided designs"
                                              : "undecided designs");
        report_table(page, present_table_of(of, present_list_chances, order + n.reliable,
                                            n.undecided, MOST_UNDECIDED));
    }
    html_put(page, "<p class='muted'><code>levelset status --csv</code> lists the bounds of every "
                   "design.</p>");
}

static bool has_evidence(const present_subject *of) {
    return of->verdicts && of->rows->measurements + of->rows->failed;
}

static void write_bounds(html *page, const present_subject *of) {
    html_put(
        page,
        "<p>F is a design's probability of passing under the least favourable weights. "
        "The model's doubt leaves it between two bounds. A design is reliable if the lower "
        "bound is above alpha (%g), unreliable if the upper bound is not, and else undecided.</p>",
        of->knobs->alpha);
    (of->study->designs <= MOST_LISTED ? write_all : write_digest)(page, of);
    report_notes(page, of, true);
}

const report_section report_bounds = {"bounds", "Bounds", has_evidence, .write = write_bounds};
