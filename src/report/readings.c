/* Every row of the log. */
#include "report/report.h"

typedef struct {
    const lse_rows *rows;
    bool *suspect;
    bool run, sd, status, time, note; /* the optional columns that some row uses */
} listing;

static void list_row(present_table *table, size_t item) {
    const listing *list = table->context;
    const lse_study *study = table->of->study;
    const lse_row *row = &list->rows->row[item];
    char number[LSE_NUMBER_SIZE];
    table->tone = list->suspect[item]         ? PRESENT_DOUBTED
                  : row->status == LSE_ROW_OK ? PRESENT_USUAL
                                              : PRESENT_QUIET;
    if (list->rows == table->of->rows)
        present_add(table, PRESENT_FIGURE, "line", "", "%zu", row->line);
    if (list->run)
        present_add_run(table, row);
    present_add_setting(table, row->setting, study->factors);
    present_add(table, PRESENT_FIGURE, study->response->name, study->response->unit, "%s",
                lse_reading_format(row, number));
    if (list->sd)
        present_add(table, PRESENT_FIGURE, "sd", study->response->unit, "%s",
                    row->sd > 0 ? lse_number_format(row->sd, number) : "");
    if (list->status)
        present_add_prose(table, "status",
                          list->suspect[item] ? "suspect" : lse_row_status_name(row->status));
    if (list->time)
        present_add_prose(table, "time", row->time);
    if (list->note)
        present_add_prose(table, "note", row->note);
}

void report_rows_table(html *page, const present_subject *of, const lse_rows *rows) {
    listing list = {rows, .suspect = LSE_TAKE(of->scratch, bool, rows->count),
                    .run = present_last_run(rows)};
    if (!list.suspect)
        return;
    for (size_t i = 0; rows == of->rows && of->check && i < of->check->count; i++)
        list.suspect[of->check->residual[i].row] = of->check->residual[i].suspect;
    for (size_t i = 0; i < rows->count; i++) {
        list.sd |= rows->row[i].sd > 0;
        list.status |= list.suspect[i] || rows->row[i].status != LSE_ROW_OK;
        list.time |= *rows->row[i].time != '\0';
        list.note |= *rows->row[i].note != '\0';
    }
    present_table table = present_table_of(of, list_row, NULL, rows->count, SIZE_MAX);
    table.context = &list;
    report_table(page, table);
}

static void write_readings(html *page, const present_subject *of) {
    const lse_rows *rows = of->rows;
    if (!rows->count) {
        html_put(page, "<p>The log is empty.</p>");
        return;
    }
    html_put(page,
             "<p>The log has %zu row%s: %zu in use, %zu pending, %zu failed and %zu excluded.",
             rows->count, lse_plural(rows->count), rows->measurements, rows->pending, rows->failed,
             rows->excluded);
    report_rows_table(page, of, rows);
}

const report_section report_readings = {"readings", "Readings", NULL, .write = write_readings};
