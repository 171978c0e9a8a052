/* Each response in every cell, coloured about its limit, and which of them limits the cell. */
#include "report/report.h"

#include "present/margins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS_A_PLOT = 48, /* what fits a printed page */
    ROW_HEIGHT = 14,
    LABEL_ROOM = 360,
    LABEL_GAP = 9,
    CLASS_ROOM = 14,
    MARK_ROOM = 9,
    LEAST_BLOCK = 70,
    MOST_ROWS = 240,
    MOST_COLUMNS = 120,
    MOST_LABELS = 6,
};

typedef struct {
    const present_subject *of;
    present_heat_map cells; /* the first block's: all have the same rows and columns */
    /* A block a response, and with several that decide one more for all together. */
    size_t blocks;
    present_heat_map *block;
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
    for (size_t r = 0; r < m->of->study->responses; r++) {
        present_subject its = present_focus(m->of, r);
        for (size_t i = 0; i < m->cells.down * m->cells.across; i++)
            m->number_width =
                fmax(m->number_width,
                     0.87 * present_width(present_response(&its, m->block[r].mean[i], 0, text),
                                          plot_pixels));
    }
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

static void draw_numbers(plot *p, const heat_map *m, size_t response, size_t first_tile) {
    const present_heat_map *cells = &m->block[response];
    present_subject its = present_focus(m->of, response);
    for (size_t row = 0, tile = first_tile; row < p->y.slots; row++) {
        for (size_t column = 0; column < p->x.slots; column++, tile++) {
            char number[LSE_NUMBER_SIZE];
            if (isnan(cells->mean[tile]))
                continue;
            bool dark = plot_shade_dark(&cells->scale,
                                        present_scale_step(&cells->scale, cells->mean[tile]));
            plot_text(p, plot_x(p, (double)column) + (m->number_width - MARK_ROOM) / 2,
                      plot_y(p, (double)row) - 0.4, dark ? "end small light" : "end small deep",
                      INFINITY, present_response(&its, cells->mean[tile], 0, number));
        }
    }
}

static plot_style mark_style(present_mark mark) {
    static const plot_mark shapes[] = {[PRESENT_MEASURED] = PLOT_DOT,
                                       [PRESENT_PENDING] = PLOT_RING,
                                       [PRESENT_FAILED] = PLOT_CROSS};
    return (plot_style){shapes[mark], PLOT_BLACK,
                        mark == PRESENT_FAILED ? "no reading" : present_mark_name[mark]};
}

static void draw_marks(plot *p, const present_heat_map *cells, size_t first_tile, double shift) {
    for (present_mark mark = PRESENT_MEASURED; mark < PRESENT_MARKS; mark++) {
        plot_path(p, (plot_style){mark_style(mark).mark, PLOT_BLACK, NULL});
        for (size_t row = 0, tile = first_tile; row < p->y.slots; row++)
            for (size_t column = 0; column < p->x.slots; column++, tile++)
                if (cells->marks[tile] == mark)
                    plot_shape(p->page, mark_style(mark).mark, plot_x(p, (double)column) + shift,
                               plot_y(p, (double)row), mark > PRESENT_MEASURED ? 2.8 : 2.3);
        plot_path_end(p);
    }
}

static void draw_response(plot *p, const heat_map *m, size_t response, size_t tile) {
    const present_heat_map *cells = &m->block[response];
    plot_grid grid = {p->x.slots, p->y.slots};
    bool numbers = cells->rows_a_tile * cells->columns_a_tile == 1 &&
                   p->width / (double)grid.columns >= m->number_width + MARK_ROOM + 3;
    plot_heat(p, grid, cells->mean + tile, &cells->scale);
    plot_tiles(p, grid, cells->passing + tile, LSE_MAYBE_PASSING,
               (plot_style){PLOT_DOTTED, PLOT_BLACK, NULL});
    plot_tiles(p, grid, cells->passing + tile, LSE_NOT_PASSING,
               (plot_style){PLOT_HATCHED, PLOT_BLACK, NULL});
    plot_grout(p, grid);
    plot_outline(p, grid, cells->within + tile, true, (plot_style){PLOT_LINE, PLOT_BLACK, NULL});
    if (numbers)
        draw_numbers(p, m, response, tile);
    draw_marks(p, cells, tile, numbers ? m->number_width / 2 + 1 : 0);
}

/* A cell that may not pass bears the number of the response likeliest to fail it. */
static void draw_limiting(plot *p, const heat_map *m, size_t tile) {
    static const lse_class like[] = {[LSE_NOT_PASSING] = LSE_UNRELIABLE,
                                     [LSE_MAYBE_PASSING] = LSE_UNDECIDED,
                                     [LSE_SURELY_PASSING] = LSE_RELIABLE};
    plot_grid grid = {p->x.slots, p->y.slots};
    for (lse_passing kind = LSE_NOT_PASSING; kind <= LSE_SURELY_PASSING; kind++) {
        plot_style style = report_class_style(like[kind]);
        style.label = NULL;
        plot_tiles(p, grid, m->cells.all_passing + tile, (uint8_t)kind, style);
    }
    plot_grout(p, grid);
    if (fmin(p->width / (double)grid.columns, p->height / (double)grid.rows) < MARK_ROOM)
        return;
    for (size_t row = 0; row < grid.rows; row++)
        for (size_t column = 0; column < grid.columns; column++, tile++) {
            char number[LSE_NUMBER_SIZE];
            snprintf(number, sizeof number, "%d", m->cells.limiting[tile] + 1);
            if (m->cells.all_passing[tile] != LSE_SURELY_PASSING)
                plot_text(p, plot_x(p, (double)column), plot_y(p, (double)row) - 0.4,
                          "mid small deep", INFINITY, number);
        }
}

static void draw_block(plot *p, const heat_map *m, size_t block, size_t tile) {
    const lse_study *study = m->of->study;
    char title[PRESENT_LABEL_SIZE] = "limited by";
    if (block < study->responses) {
        draw_response(p, m, block, tile);
        snprintf(title, sizeof title, "%zu %s", block + 1, study->response[block].name);
    } else {
        draw_limiting(p, m, tile);
    }
    if (m->blocks == 1)
        return;
    plot_text(p, p->left + p->width / 2, p->top - 9, "mid name bold", p->width, title);
    html_put(p->page, "<path class='parting' d='M%.1f %.1fv%.1f'/>", p->left, p->top, p->height);
}

/* The columns, once for each block that stands beside the others. */
static present_axis columns_axis(const heat_map *m, size_t blocks) {
    present_axis x = present_combinations_axis(m->of, &m->cells.columns, m->cells.columns_a_tile);
    const char **label =
        x.label ? LSE_TAKE(m->of->scratch, const char *, (blocks * x.slots)) : NULL;
    for (size_t i = 0; label && i < blocks * x.slots; i++)
        label[i] = x.label[i % x.slots];
    x.label = label;
    x.slots *= blocks;
    x.room = 20;
    return x;
}

typedef struct {
    size_t first, count;
} span;

static void draw_rows(html *page, const heat_map *m, span blocks, span rows, double width) {
    present_axis y = {m->cells.rows_by_merit ? "designs, the best at the top" : NULL,
                      .slots = rows.count, .room = m->label_room};
    plot p = plot_begin(page, "", width,
                        rows.count > ROWS_A_PLOT ? 600 : ROW_HEIGHT * (double)rows.count,
                        columns_axis(m, blocks.count), y);
    plot part = p;
    part.x.slots = m->cells.across;
    present_axis_settle(&part.x);
    part.width /= (double)blocks.count;
    for (size_t i = 0; i < blocks.count; i++) {
        part.left = p.left + part.width * (double)i;
        draw_block(&part, m, blocks.first + i, rows.first * m->cells.across);
    }
    draw_labels(&p, m, rows.first);
    plot_end(&p);
}

static void draw_blocks(html *page, const heat_map *m, span blocks, double block_width) {
    size_t responses = m->of->study->responses, end = blocks.first + blocks.count;
    html_put(page, "<div class='together bars'>");
    for (size_t r = blocks.first; r < end && r < responses; r++)
        plot_colour_bar(page, &m->block[r].scale, blocks.count > 1 ? PLOT_HALF : 520);
    plot_style keys[] = {{PLOT_LINE, PLOT_BLACK, "limit"},
                         {PLOT_DOTTED, PLOT_BLACK, "may pass"},
                         {PLOT_HATCHED, PLOT_BLACK, "does not pass"},
                         mark_style(PRESENT_MEASURED),
                         mark_style(PRESENT_PENDING),
                         mark_style(PRESENT_FAILED)};
    if (!blocks.first)
        plot_legend(page, keys, sizeof keys / sizeof *keys);
    html_put(page, "</div>");

    size_t rows = m->cells.down,
           plots = m->cells.rows_a_tile > 1 ? 1 : (rows - 1) / ROWS_A_PLOT + 1;
    bool half = m->label_room + (double)blocks.count * block_width + 12 <= PLOT_HALF &&
                (plots > 1 || blocks.count * m->cells.across < 3);
    for (size_t i = 0; i < plots; i++)
        draw_rows(page, m, blocks,
                  (span){i * rows / plots, (i + 1) * rows / plots - i * rows / plots},
                  half ? PLOT_HALF : PLOT_FULL);
}

static void introduce(html *page, const heat_map *m) {
    const lse_study *study = m->of->study;
    html_put(page,
             "<p>The predicted %s%s in every cell: blue meets the limit, and orange does not. "
             "Plain cells surely pass, with the model's doubt allowed for.",
             study->responses == 1 && study->response->pass_fail ? "chance of a pass in " : "",
             study->responses > 1 ? "responses" : study->response->name);
    for (size_t r = 0; r < study->responses; r++)
        if (study->response[r].aim == LSE_PASS)
            html_put(page, " As %s has no limit, its colours turn at alpha.",
                     study->response[r].name);
    if (m->blocks > study->responses)
        html_put(page, " Under <b>limited by</b>, a cell that may not meet every limit bears the "
                       "number of the response likeliest to fail it.");
    if (present_has_tolerances(study))
        html_put(page, " Cells are shown as set, without tolerances.");
    if (!lse_model_informed(m->of->model))
        html_put(page,
                 " The readings do not yet tell the model enough to predict unmeasured cells.");
    if (m->labels && m->labels < m->cells.rows.factors)
        html_put(page, " The rows are labelled by their first %zu factors.", m->labels);
    if (m->cells.rows_a_tile * m->cells.columns_a_tile > 1)
        html_put(page, " Each tile shows the worst of up to %zu neighbouring cells.",
                 m->cells.rows_a_tile * m->cells.columns_a_tile);
    html_put(page, "</p>");
}

/* As many blocks stand side by side as have room for their numbers. A map of several pages gives
 * up its numbers before it is drawn twice. */
static void draw(html *page, const heat_map *m) {
    double block_width =
        fmax((double)m->cells.across * (m->number_width + MARK_ROOM + 4), LEAST_BLOCK);
    double least = fmax((double)m->cells.across * (MARK_ROOM + 3), LEAST_BLOCK);
    size_t beside = (size_t)fmax(
        (PLOT_FULL - 12 - m->label_room) / (m->cells.down > ROWS_A_PLOT ? least : block_width), 1);
    size_t figures = (m->blocks - 1) / beside + 1;
    for (size_t i = 0; i < figures; i++) {
        size_t first = i * m->blocks / figures;
        draw_blocks(page, m, (span){first, (i + 1) * m->blocks / figures - first}, block_width);
    }
}

static bool has_heat(const present_subject *of) {
    return of->verdicts && of->rows->count > of->rows->excluded;
}

static void write_heat(html *page, const present_subject *of) {
    size_t responses = of->study->responses;
    heat_map m = {of, .blocks = responses + (present_deciders(of->study) > 1),
                  .block = LSE_TAKE(of->scratch, present_heat_map, responses)};
    for (size_t r = 0; m.block && r < responses; r++) {
        present_subject its = present_focus(of, r);
        m.block[r] = present_heat_map_of(&its, MOST_ROWS, MOST_COLUMNS);
    }
    if (!m.block || of->scratch->failed)
        return;
    m.cells = *m.block;
    lay_out(&m);
    introduce(page, &m);
    draw(page, &m);
    report_notes(page, of, false);
}

const report_section report_heat = {"heat", "Heat map", has_heat, .write = write_heat};
