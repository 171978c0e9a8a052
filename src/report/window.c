/* Where the reliable designs lie among the design factors: in words, and as maps. */
#include "report/report.h"

#include "present/ranges.h"

#include <math.h>
#include <string.h>

enum { MOST_PANELS = 12, MOST_PROJECTED = 4, MOST_IN_REVIEW = 3 };
enum { MOST_TILES = 120, MOST_NAMED_ROWS = 60, LETTER_ROOM = 13, MOST_LETTERS = 700 };

typedef struct {
    html *page;
    const present_subject *of;
    size_t marked;  /* the design to frame, or LSE_NONE */
    double tallest; /* of a map, in pixels */
    double held[LSE_MAX_FACTORS];
    bool drawn[2][PRESENT_TILES]; /* as tiles and as points, for the legend */
} window;

static plot_style tile_style(present_tile kind, bool point, bool named) {
    static const plot_mark points[] = {PLOT_DOT, PLOT_DOT, PLOT_DIAMOND, PLOT_RING, PLOT_CROSS};
    plot_style style = report_class_style(kind <= PRESENT_SOME_H   ? LSE_RELIABLE
                                          : kind == PRESENT_SOME_U ? LSE_UNDECIDED
                                                                   : LSE_UNRELIABLE);
    return (plot_style){point                    ? points[kind]
                        : kind == PRESENT_SOME_H ? PLOT_PALE
                                                 : style.mark,
                        style.ink, named ? present_tile_name[kind] : NULL};
}

static void draw_tiles(window *w, plot *p, plot_grid grid, const uint8_t *kinds) {
    size_t count = grid.columns * grid.rows;
    for (present_tile kind = PRESENT_ALL_H; kind < PRESENT_TILES; kind++) {
        w->drawn[false][kind] |= memchr(kinds, (int)kind, count) != NULL;
        plot_tiles(p, grid, kinds, (uint8_t)kind, tile_style(kind, false, false));
    }
    plot_grout(p, grid);
    if (fmin(p->width / (double)grid.columns, p->height / (double)grid.rows) < LETTER_ROOM ||
        count > MOST_LETTERS)
        return;
    for (size_t row = 0; row < grid.rows; row++)
        for (size_t column = 0; column < grid.columns; column++, kinds++)
            if (*kinds != PRESENT_NO_DESIGN)
                plot_text(p, plot_x(p, (double)column), plot_y(p, (double)row),
                          *kinds == PRESENT_ALL_H ? "mid bold light" : "mid", INFINITY,
                          present_tile_sign[*kinds]);
}

static void draw_points(window *w, plot *p, const present_map *map) {
    const present_slots *x = &map->side[PRESENT_ACROSS], *y = &map->side[PRESENT_UP];
    for (present_tile kind = PRESENT_ALL_L; kind > PRESENT_NO_DESIGN; kind--) {
        plot_style style = tile_style(kind, true, false);
        plot_path(p, style);
        for (size_t i = 0; i < x->count * y->count; i++) {
            if (map->kind[i] != kind)
                continue;
            plot_shape(w->page, style.mark, plot_x(p, x->value[i % x->count]),
                       plot_y(p, y->value[i / x->count]), kind == PRESENT_ALL_H ? 4.5 : 3);
            w->drawn[true][kind] = true;
        }
        plot_path_end(p);
    }
}

static void draw_frame(plot *p, double x, double y) {
    plot_line(p, (double[]){x - 0.5, x + 0.5, x + 0.5, x - 0.5, x - 0.5},
              (double[]){y - 0.5, y - 0.5, y + 0.5, y + 0.5, y - 0.5}, 5,
              (plot_style){PLOT_LINE, PLOT_BLACK, "set-point"});
}

static present_axis side_axis(const window *w, const present_slots *side) {
    return side->factor == LSE_NONE
               ? (present_axis){.slots = 1}
               : present_values_axis(w->of, side->factor, side->value, side->count);
}

/* `other` may be LSE_NONE. */
static void draw_map(window *w, const char *title, size_t one, size_t other, double width) {
    size_t factor[] = {one, other};
    present_map_orient(w->of->study, factor);
    present_map map = present_map_of(w->of, factor, (size_t[]){MOST_TILES, MOST_TILES}, w->held);
    if (!map.used)
        return;
    present_axis x = side_axis(w, &map.side[PRESENT_ACROSS]),
                 y = side_axis(w, &map.side[PRESENT_UP]);
    /* The rows of a table may each have values of their own, which make a scatter and not a grid.
     */
    if (x.ordered && y.ordered && 3 * map.used < x.slots * y.slots) {
        plot p = plot_begin(w->page, title, width, fmin(0.3 * width + 50, w->tallest),
                            present_factor_axis(w->of, factor[0]),
                            present_factor_axis(w->of, factor[1]));
        draw_points(w, &p, &map);
        plot_end(&p);
        return;
    }
    double rows = (double)y.slots, height = fmin(fmin(26 * rows, 0.5 * width), w->tallest);
    if (!y.ordered && y.slots <= MOST_NAMED_ROWS)
        height = fmax(height, 14 * rows);
    plot p = plot_begin(w->page, title, x.slots <= 3 ? PLOT_HALF : width, height, x, y);
    draw_tiles(w, &p, (plot_grid){x.slots, y.slots}, map.kind);
    if (w->marked != LSE_NONE)
        draw_frame(&p, (double)present_map_slot(w->of->study, &map.side[PRESENT_ACROSS], w->marked),
                   (double)present_map_slot(w->of->study, &map.side[PRESENT_UP], w->marked));
    plot_end(&p);
}

/* The map of the first two factors, with the others at the values held. */
static void write_panel(window *w, const size_t *factors, size_t count, double width) {
    char title[LSE_MESSAGE_SIZE] = "", label[PRESENT_LABEL_SIZE], shown[PRESENT_LABEL_SIZE];
    for (size_t i = 2; i < count; i++) {
        const lse_factor *f = &w->of->study->factor[factors[i]];
        present_shorten(present_label(w->of, factors[i], w->held[factors[i]], label), 240,
                        plot_pixels, shown);
        present_append(title, sizeof title, "%s%s %s", *title ? ", " : "", f->name,
                       present_with_unit(shown, f->unit, label));
    }
    draw_map(w, title, factors[0], count > 1 ? factors[1] : LSE_NONE, width);
}

/* One map for each combination of the factors after the first two. */
static void write_panels(window *w, const size_t *factors, size_t count, size_t panels) {
    for (size_t panel = 0; panel < panels; panel++) {
        for (size_t i = 2, each = panels; i < count; i++) {
            size_t levels = w->of->study->factor[factors[i]].levels;
            present_slots order = present_level_slots(w->of, factors[i], SIZE_MAX, false);
            each /= levels;
            w->held[factors[i]] = order.count ? order.value[panel / each % levels] : NAN;
        }
        write_panel(w, factors, count, PLOT_HALF);
    }
}

static void write_projections(window *w, const size_t *factors, size_t count) {
    html_put(w->page, "<p>Each map shows two factors, and gathers the designs that differ in the "
                      "others.");
    if (count > MOST_PROJECTED) {
        count = MOST_PROJECTED;
        html_put(w->page, " The maps cover the %zu factors with the most levels.", count);
    }
    html_put(w->page, "</p>");
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            draw_map(w, "", factors[i], factors[j], PLOT_HALF);
}

/* "melt 230 to 250 °C, primer none or silane". */
static void write_box(html *page, const present_subject *of, const lse_window *box) {
    char text[PRESENT_LABEL_SIZE];
    html_put(page, "<li>");
    for (size_t f = 0, named = 0; f < of->study->design_factors; f++) {
        const lse_factor *factor = &of->study->factor[f];
        if (factor->levels == 1)
            continue;
        html_put(page, "%s%s <b>%s</b>", named++ ? ", " : "", factor->name,
                 present_range(of, box, f, text));
        if (*factor->unit)
            html_put(page, "&nbsp;%s", factor->unit);
    }
    html_put(page, " <span class='muted'>(%zu design%s)</span>", box->designs,
             lse_plural(box->designs));
}

static void write_words(html *page, const present_subject *of, size_t most) {
    const present_ranges all = *of->ranges;
    html_put(page, "<p>Every design of the study within %s is reliable.%s</p><ul>",
             all.count > 1 ? "any one of these lines" : "these values",
             all.count > 1 && of->study->design_factors > 1
                 ? " Do not mix values from different lines."
                 : "");
    for (size_t i = 0; i < all.count && i < most; i++)
        write_box(page, of, all.box[i]);
    html_put(page, "</ul>");
    if (all.count > most)
        html_put(page, "<p class='muted'>The <a href='#maps'>appendix</a> has more lines.</p>");
    else if (all.left_out)
        html_put(page, "<p class='muted'>These lines leave out %zu reliable design%s.</p>",
                 all.left_out, lse_plural(all.left_out));
}

static bool has_window(const present_subject *of) {
    return of->verdicts && of->study->designs > 1 &&
           of->verdicts->counts.undecided < of->study->designs;
}

static void begin(window *w, size_t lines) {
    for (size_t f = 0; f < w->of->study->design_factors; f++)
        w->held[f] = NAN;
    if (w->of->verdicts->counts.reliable && lines)
        write_words(w->page, w->of, lines);
}

static void write_legend(const window *w) {
    plot_style styles[2 * PRESENT_TILES];
    size_t keys = 0;
    for (int point = 0; point < 2; point++)
        for (present_tile kind = PRESENT_ALL_H; kind < PRESENT_TILES; kind++)
            if (w->drawn[point][kind])
                styles[keys++] = tile_style(kind, point, true);
    plot_legend(w->page, styles, keys);
}

/* For the review: the largest ranges, and the one map that goes through the foremost design. */
static void write_window(html *page, const present_subject *of) {
    window w = {page, of, of->answer->reliable ? of->answer->design : LSE_NONE, .tallest = 150};
    size_t factors[LSE_MAX_FACTORS], count = present_map_factors(of->study, factors);
    size_t cell = present_foremost(of) * of->study->environments;
    begin(&w, MOST_IN_REVIEW);
    for (size_t i = 2; i < count; i++)
        w.held[factors[i]] = present_cell_value(of->study, cell, factors[i]);
    write_panel(&w, factors, count, PLOT_FULL);
    write_legend(&w);
}

const report_section report_window = {"window", "Reliable window", has_window,
                                      .write = write_window};

static bool has_more_lines(const present_subject *of) {
    return of->ranges->count > MOST_IN_REVIEW;
}

static bool has_more(const present_subject *of) {
    size_t factors[LSE_MAX_FACTORS];
    return has_window(of) && (present_map_factors(of->study, factors) > 2 || has_more_lines(of));
}

static void write_maps(html *page, const present_subject *of) {
    window w = {page, of, LSE_NONE, .tallest = INFINITY};
    size_t factors[LSE_MAX_FACTORS], count = present_map_factors(of->study, factors), panels = 1;
    begin(&w, has_more_lines(of) ? PRESENT_MOST_BOXES : 0);
    if (count <= 2)
        return;
    for (size_t i = 2; i < count && panels <= MOST_PANELS; i++)
        panels *= of->study->factor[factors[i]].levels;
    if (panels <= MOST_PANELS)
        write_panels(&w, factors, count, panels);
    else
        write_projections(&w, factors, count);
    write_legend(&w);
}

const report_section report_maps = {"maps", "The whole window", has_more, .write = write_maps};
