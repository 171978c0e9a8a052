#include "tui/row_table.h"
#include "tui/words.h"

#include <string.h>

enum { STATUS_WIDTH = 10, TIME_WIDTH = 12, ROOMY = 70, TIME_AND_NOTE = 30, WIDEST_LABEL = 12 };

/* As many blocks as fit into the room. */
static void fit_labels(const tui_app *app, tui_row_table *table, int room) {
    const tui_look *look = &app->terminal.look;
    for (size_t b = 0; b < app->study->blocks; b++) {
        int width = tui_width(look, app->study->block[b]);
        for (size_t i = 0; i < table->rows->count && width < WIDEST_LABEL; i++)
            width = tui_max(width, tui_width(look, lse_row_label(&table->rows->row[i], b)));
        width = tui_min(width, WIDEST_LABEL) + 2;
        if (table->labels_width + width <= room)
            table->labels_width += table->label_width[b] = width;
    }
}

/* A row's, or for NULL their titles. Returns the column after them. */
static int draw_labels(const tui_app *app, const tui_row_table *table, const lse_row *row,
                       tui_area line, int x, tui_style style) {
    for (size_t b = 0; b < app->study->blocks; x += table->label_width[b++])
        if (table->label_width[b])
            tui_field(line, 0, x, table->label_width[b] - 2, TUI_LEFT, style,
                      row ? lse_row_label(row, b) : app->study->block[b]);
    return x;
}

tui_row_table tui_row_table_fit(const tui_app *app, const lse_rows *rows, size_t selected,
                                int width) {
    size_t last = present_last_run(rows), factors = app->study->factors;
    tui_row_table table = {
        rows, last > 0,
        .number_width = tui_max(last ? 3 : 0, snprintf(NULL, 0, "%zu", last ? last : rows->count))};
    int room = width - table.number_width - 2 - STATUS_WIDTH + 1;
    fit_labels(app, &table, room / 3);
    room -= table.labels_width;
    table.readings = tui_readings_fit(app, selected, &room);
    table.factors = tui_columns_fit(app, 0, factors, room > ROOMY ? room - TIME_AND_NOTE : room);
    return table;
}

void tui_row_table_titles(const tui_app *app, const tui_row_table *table, tui_area line) {
    int x = table->number_width + 2;
    tui_field(line, 0, 0, table->number_width, TUI_RIGHT, TUI_BOLD, table->runs ? "run" : "");
    tui_columns_titles(app, &table->factors, line, 0, x);
    x += table->factors.total;
    tui_readings_titles(app, &table->readings, line, x);
    x = draw_labels(app, table, NULL, line, x + table->readings.total, TUI_BOLD);
    tui_text(line, 0, x, TUI_BOLD, "status");
    x += STATUS_WIDTH;
    if (line.width - x >= TIME_WIDTH - 1)
        tui_text(line, 0, x, TUI_BOLD,
                 line.width - x > TIME_WIDTH + 4 ? "time        note" : "time");
}

void tui_row_table_row(const tui_app *app, const tui_row_table *table, tui_area line, size_t index,
                       bool selected) {
    const lse_row *row = &table->rows->row[index];
    tui_style style = selected                          ? TUI_SELECTED
                      : row->status == LSE_ROW_EXCLUDED ? TUI_DIM
                                                        : TUI_PLAIN;
    tui_style quiet = selected ? style : TUI_DIM;
    tui_fill(line, 0, 0, line.width, style, " ");
    tui_print(line, 0, 0, quiet, "%*.0zu", table->number_width, table->runs ? row->run : index + 1);
    int x = tui_columns_setting(app, &table->factors, row->setting, line, 0,
                                table->number_width + 2, style);
    x = tui_readings_row(app, &table->readings, row, line, x, style);
    x = draw_labels(app, table, row, line, x, style);
    tui_text(line, 0, x, style == TUI_PLAIN ? TUI_WARNING : style,
             lse_row_flagged(row) ? "flagged" : tui_status_name(app, row->status));
    x += STATUS_WIDTH;
    /* "2026-12-31T21:49:14Z" is shown as "12-31 21:49". */
    bool stamp = strlen(row->time) >= 16 && row->time[4] == '-';
    if (line.width - x >= TIME_WIDTH - 1 && stamp)
        tui_print(line, 0, x, quiet, "%.5s %.5s", row->time + 5, row->time + 11);
    else if (line.width - x >= TIME_WIDTH - 1)
        tui_text(tui_part(line, 0, x, 1, TIME_WIDTH - 1), 0, 0, quiet, row->time);
    tui_text(line, 0, x + TIME_WIDTH, style, row->note);
}

void tui_row_table_remark(const tui_row_table *table, tui_area line, tui_style style,
                          const char *text) {
    int x = table->number_width + 2 + table->factors.total + table->readings.total +
            table->labels_width;
    tui_fill(line, 0, x, line.width - x, style, " ");
    tui_text(line, 0, x, style | TUI_BOLD, text);
}
