/* The predicted response in every cell, coloured about the limit. */
#include "report/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS_A_PLOT = 40, /* what fits a printed page */
    ROW_HEIGHT = 15,
    LABEL_ROOM = 360,
    LABEL_GAP = 9,
    CLASS_ROOM = 14,
    MARK_ROOM = 9,
    MOST_ROWS = 240,
    MOST_COLUMNS = 120,
    MOST_LABELS = 6,
};

typedef struct {
    const present_subject *of;
    present_heat_map cells;
    /* The layout, in pixels. */
    size_t labels;
    double label_width[MOST_LABELS], label_room, number_width;
} heat_map;

static const char *row_label(const heat_map *m, size_t row, size_t factor,
                             char buffer[PRESENT_LABEL_SIZE]) {
    return present_label(
        m->of, factor,
        present_cell_value(m->of->study, m->cells.rows.cell[row * m->cells.rows_a_tile], factor),
        buffer);
}

/* A heading over two lines, parted at the space or underscore nearest to its middle. */
typedef struct {
    char line[2][PRESENT_LABEL_SIZE];
} heading;

static heading heading_of(const lse_factor *factor) {
    char buffer[PRESENT_LABEL_SIZE];
    const char *title = present_title(factor->name, factor->unit, buffer);
    int length = (int)strnlen(title, PRESENT_LABEL_SIZE - 1), cut = 0;
    for (int i = 1; i < length; i++)
        if (strchr(" _", title[i - 1]) && abs(2 * i - length) < abs(2 * cut - length))
            cut = i;
    heading h;
    snprintf(h.line[0], PRESENT_LABEL_SIZE, "%.*s", cut, title);
    snprintf(h.line[1], PRESENT_LABEL_SIZE, "%s", title + cut);
    return h;
}

static void lay_out(heat_map *m) {
    char text[PRESENT_LABEL_SIZE];
    for (size_t i = 0; i < m->cells.down * m->cells.across; i++)
        m->number_width = fmax(
            m->number_width,
            0.87 * present_width(present_response(m->of, m->cells.mean[i], 0, text), plot_pixels));
    if (m->cells.rows_by_merit)
        return;
    m->labels = m->cells.rows.factors < MOST_LABELS ? m->cells.rows.factors : MOST_LABELS;
    for (size_t f = 0; f < m->labels; f++) {
        heading h = heading_of(&m->of->study->factor[f]);
        double width =
            fmax(present_width(h.line[0], plot_pixels), present_width(h.line[1], plot_pixels));
        for (size_t row = 0; row < m->cells.down; row++)
            width = fmax(width, present_width(row_label(m, row, f, text), plot_pixels));
        m->label_width[f] = width;
    }
    /* The widest columns give way first. */
    m->label_room = INFINITY;
    for (int most = LABEL_ROOM; m->label_room > LABEL_ROOM; most -= 2) {
        m->label_room = m->cells.rows_are_designs ? CLASS_ROOM : 0;
        for (size_t f = 0; f < m->labels; f++) {
            m->label_width[f] = fmin(m->label_width[f], most);
            m->label_room += m->label_width[f] + LABEL_GAP;
        }
    }
}

static void draw_labels(plot *p, const heat_map *m, size_t first) {
    const lse_study *study = m->of->study;
    char text[PRESENT_LABEL_SIZE];
    size_t stride = p->height >= ROW_HEIGHT * (double)p->y.slots ? 1 : p->y.slots / 20;
    double x = 0;
    for (size_t f = 0; f < m->labels; f++) {
        double width = m->label_width[f], at = study->factor[f].labels ? x : x + width;
        bool words = study->factor[f].labels;
        heading h = heading_of(&study->factor[f]);
        for (int line = !*h.line[0]; line < 2; line++)
            plot_text(p, at, p->top - 21 + 12 * line, words ? "name" : "name end", width,
                      h.line[line]);
        for (size_t i = 0; i < p->y.slots; i += stride)
            plot_text(p, at, plot_y(p, (double)i), words ? "" : "end", width,
                      row_label(m, first + i, f, text));
        x += width + LABEL_GAP;
    }
    for (size_t i = 0; m->cells.rows_are_designs && stride == 1 && i < p->y.slots; i++) {
        lse_class verdict =
            m->of->verdicts->design[m->cells.rows.cell[first + i] / m->cells.columns.count].verdict;
        plot_text(p, p->left - 9, plot_y(p, (double)i),
                  verdict == LSE_RELIABLE ? "mid bold" : "mid", INFINITY,
                  (char[]){(char)verdict, '\0'});
    }
}

static void draw_numbers(plot *p, const heat_map *m, size_t first_tile) {
    for (size_t row = 0, tile = first_tile; row < p->y.slots; row++) {
        for (size_t column = 0; column < p->x.slots; column++, tile++) {
            char number[LSE_NUMBER_SIZE];
            if (isnan(m->cells.mean[tile]))
                continue;
            bool dark = plot_shade_dark(&m->cells.scale,
                                        present_scale_step(&m->cells.scale, m->cells.mean[tile]));
            plot_text(p, plot_x(p, (double)column) + (m->number_width - MARK_ROOM) / 2,
                      plot_y(p, (double)row) - 0.4, dark ? "end small light" : "end small deep",
                      INFINITY, present_response(m->of, m->cells.mean[tile], 0, number));
        }
    }
}

static plot_style mark_style(present_mark mark) {
    static const plot_mark shapes[] = {[PRESENT_MEASURED] = PLOT_DOT,
                                       [PRESENT_PENDING] = PLOT_RING,
                                       [PRESENT_FAILED] = PLOT_CROSS};
    return (plot_style){shapes[mark], PLOT_BLACK, present_mark_name[mark]};
}

static void draw_marks(plot *p, const heat_map *m, size_t first_tile, double shift) {
    for (present_mark mark = PRESENT_MEASURED; mark < PRESENT_MARKS; mark++) {
        plot_path(p, (plot_style){mark_style(mark).mark, PLOT_BLACK, NULL});
        for (size_t row = 0, tile = first_tile; row < p->y.slots; row++)
            for (size_t column = 0; column < p->x.slots; column++, tile++)
                if (m->cells.marks[tile] == mark)
                    plot_shape(p->page, mark_style(mark).mark, plot_x(p, (double)column) + shift,
                               plot_y(p, (double)row), mark > PRESENT_MEASURED ? 2.8 : 2.3);
        plot_path_end(p);
    }
}

static void draw_rows(html *page, const heat_map *m, size_t first, size_t rows, double width) {
    plot_grid grid = {m->cells.across, rows};
    present_axis x = present_combinations_axis(m->of, &m->cells.columns, m->cells.columns_a_tile);
    present_axis y = {m->cells.rows_by_merit ? "designs, the best at the top" : NULL, .slots = rows,
                      .room = m->label_room};
    x.room = 20;
    plot p =
        plot_begin(page, "", width, rows > ROWS_A_PLOT ? 600 : ROW_HEIGHT * (double)rows, x, y);
    size_t tile = first * grid.columns;
    bool numbers = m->cells.rows_a_tile * m->cells.columns_a_tile == 1 &&
                   p.width / (double)grid.columns >= m->number_width + MARK_ROOM + 3;
    plot_heat(&p, grid, m->cells.mean + tile, &m->cells.scale);
    plot_tiles(&p, grid, m->cells.passing + tile, LSE_MAYBE_PASSING,
               (plot_style){PLOT_DOTTED, PLOT_BLACK, NULL});
    plot_tiles(&p, grid, m->cells.passing + tile, LSE_NOT_PASSING,
               (plot_style){PLOT_HATCHED, PLOT_BLACK, NULL});
    plot_grout(&p, grid);
    plot_outline(&p, grid, m->cells.within + tile, true, (plot_style){PLOT_LINE, PLOT_BLACK, NULL});
    if (numbers)
        draw_numbers(&p, m, tile);
    draw_marks(&p, m, tile, numbers ? m->number_width / 2 + 1 : 0);
    draw_labels(&p, m, first);
    plot_end(&p);
}

static void draw(html *page, const heat_map *m) {
    html_put(page,
             "<p>The predicted %s in every cell: blue meets the limit, and orange does not. "
             "Plain cells surely pass, with the model's doubt allowed for.",
             m->of->study->response->name);
    if (!lse_model_informed(m->of->model))
        html_put(page,
                 " The readings do not yet tell the model enough to predict unmeasured cells.");
    if (m->labels && m->labels < m->cells.rows.factors)
        html_put(page, " The rows are labelled by their first %zu factors.", m->labels);
    if (m->cells.rows_a_tile * m->cells.columns_a_tile > 1)
        html_put(page, " Each tile shows the worst of up to %zu neighbouring cells.",
                 m->cells.rows_a_tile * m->cells.columns_a_tile);
    html_put(page, "</p><div class='together'>");
    plot_colour_bar(page, &m->cells.scale, 520);
    plot_style keys[] = {{PLOT_LINE, PLOT_BLACK, "limit"},
                         {PLOT_DOTTED, PLOT_BLACK, "may pass"},
                         {PLOT_HATCHED, PLOT_BLACK, "does not pass"},
                         mark_style(PRESENT_MEASURED),
                         mark_style(PRESENT_PENDING),
                         mark_style(PRESENT_FAILED)};
    plot_legend(page, keys, sizeof keys / sizeof *keys);
    html_put(page, "</div>");

    size_t rows = m->cells.down,
           plots = m->cells.rows_a_tile > 1 ? 1 : (rows - 1) / ROWS_A_PLOT + 1;
    double needed =
        m->label_room + (double)m->cells.across * (m->number_width + MARK_ROOM + 4) + 12;
    bool half = needed <= PLOT_HALF && (plots > 1 || m->cells.across < 3);
    for (size_t i = 0; i < plots; i++)
        draw_rows(page, m, i * rows / plots, (i + 1) * rows / plots - i * rows / plots,
                  half ? PLOT_HALF : PLOT_FULL);
}

static bool has_heat(const present_subject *of) {
    return of->verdicts && of->rows->count > of->rows->excluded;
}

static void write_heat(html *page, const present_subject *of) {
    heat_map m = {of, .cells = present_heat_map_of(of, MOST_ROWS, MOST_COLUMNS)};
    if (of->scratch->failed)
        return;
    lay_out(&m);
    draw(page, &m);
    report_notes(page, of, false);
}

const report_section report_heat = {"heat", "Heat map", has_heat, .write = write_heat};
