/* Settings, classes and tables as the page shows them. */
#include "report/report.h"

#include <math.h>
#include <string.h>

enum { CELL_WIDTH = 480, BAR_WIDTH = 120 };

plot_style report_class_style(lse_class verdict) {
    if (verdict == LSE_RELIABLE)
        return (plot_style){PLOT_SOLID, PLOT_BLUE, present_tile_name[PRESENT_ALL_H]};
    if (verdict == LSE_UNDECIDED)
        return (plot_style){PLOT_DOTTED, PLOT_GREY, present_tile_name[PRESENT_SOME_U]};
    return (plot_style){PLOT_HATCHED, PLOT_ORANGE, present_tile_name[PRESENT_ALL_L]};
}

void report_put_setting(html *page, const lse_study *study, const double *setting, size_t count) {
    for (size_t f = 0; f < count; f++) {
        char number[LSE_NUMBER_SIZE];
        html_put(page, "%s%s <b>%s</b>", f ? ", " : "", study->factor[f].name,
                 isnan(setting[f]) ? "?" : lse_value_format(study, f, setting[f], number));
        if (*study->factor[f].unit)
            html_put(page, "&nbsp;%s", study->factor[f].unit);
    }
}

/* A name such as length_displacement may wrap, or a few of them would be wider than the page. */
static void put_name(html *page, const char *name) {
    char part[PRESENT_LABEL_SIZE];
    for (size_t length; (length = strcspn(name, "_") + 1) < strlen(name) && length < sizeof part;
         name += length) {
        snprintf(part, length + 1, "%s", name);
        html_put(page, "%s<wbr>", part);
    }
    html_put(page, "%s", name);
}

static void put_bounds(html *page, const lse_verdict *verdict, double alpha) {
    enum { STEP = 3 }; /* pixels, so that bounds that meet are still seen */
    present_bar bar = present_bounds_bar(verdict, alpha, BAR_WIDTH / STEP);
    html_put(page, "<td><svg viewBox='0 0 %d 14' aria-hidden='true'>", BAR_WIDTH);
    html_put(page, "<path class='frame' opacity='.5' d='M0 4v6m0-3h%dm0-3v6'/>", BAR_WIDTH);
    plot_path(&(plot){.page = page},
              (plot_style){PLOT_SOLID, report_class_style(verdict->verdict).ink, NULL});
    html_put(page, "M%d 3H%dv8H%dz'/><path class='line black' d='M%.1f -4v22'/></svg>",
             STEP * bar.from, STEP * (bar.to + 1), STEP * bar.from, STEP * (bar.alpha + 0.5));
}

static void put_cell(html *page, const present_table *table, const present_cell *cell) {
    char shown[PRESENT_LABEL_SIZE];
    double room = CELL_WIDTH / (1.0 + (double)table->factors);
    if (present_is_figure(cell)) {
        html_put(page, "<td class='n'>%s", cell->text);
    } else if (cell->kind == PRESENT_CLASS) {
        html_put(page, "<td class='whole'><span class='%c'>%c</span> %s", table->verdict->verdict,
                 table->verdict->verdict, cell->text);
    } else if (cell->kind == PRESENT_BOUNDS) {
        put_bounds(page, table->verdict, table->of->knobs->alpha);
    } else if (cell->kind == PRESENT_SETTING) {
        html_put(page, "<td class='text'>");
        report_put_setting(page, table->of->study, table->setting, table->factors);
    } else if (cell->kind != PRESENT_WORD || !table->factors) {
        html_put(page, cell->kind == PRESENT_REMARK ? "<td colspan='3'>%s" : "<td class='text'>%s",
                 cell->text);
    } else if (!strcmp(cell->text, present_shorten(cell->text, room, plot_pixels, shown))) {
        html_put(page, "<td class='whole'>%s", shown);
    } else {
        html_put(page, "<td class='whole' title='%s'>%s", cell->text, shown);
    }
}

void report_notes(html *page, const present_subject *of, bool numbered) {
    char text[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < of->notes; i++)
        html_put(page, "<p>%s</p>", present_note_text(of, i, numbered, text));
}

void report_table(html *page, present_table table) {
    /* A browser lays out a table whole, so a long one goes into many and opens at once. */
    enum { ROWS_A_TABLE = 500 };
    static const char *const tones[] = {
        [PRESENT_STRONG] = "strong", [PRESENT_QUIET] = "unused", [PRESENT_DOUBTED] = "flag"};
    for (size_t first = 0; first < table.rows; first += ROWS_A_TABLE) {
        html_put(page, "<div class='scroll%s'><table><thead><tr>", first ? " long" : "");
        present_table_heads(&table);
        for (const present_cell *cell = table.cell; cell < table.cell + table.columns; cell++) {
            html_put(page, present_is_figure(cell) ? "<th class='n'>" : "<th>");
            put_name(page, cell->head);
            html_put(page, "<small>%s</small></th>", cell->unit);
        }
        html_put(page, "</tr></thead>");
        for (size_t row = first; row < table.rows && row < first + ROWS_A_TABLE; row++) {
            present_table_row(&table, row);
            html_put(page, table.tone ? "\n<tr class='%s'>" : "\n<tr>", tones[table.tone]);
            for (size_t i = 0; i < table.columns; i++)
                put_cell(page, &table, &table.cell[i]);
        }
        html_put(page, "</table></div>\n");
    }
}
