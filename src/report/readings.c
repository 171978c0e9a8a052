/* Every row of the log. */
#include "report/report.h"

typedef struct {
    const lse_rows *rows;
    const lse_own_columns *own;
    uint32_t *suspect; /* one a row, with a bit a response */
    /* The optional columns that some row uses. */
    bool run, sd[LSE_MAX_RESPONSES], status, time, note;
    size_t own_column[PRESENT_MOST_OWN_COLUMNS], own_count;
} listing;

static void add_readings(present_table *table, const listing *list, const lse_row *row) {
    const lse_study *study = table->of->study;
    char text[LSE_NUMBER_SIZE];
    for (size_t r = 0; r < study->responses; r++) {
        const lse_response *response = &study->response[r];
        double sd = lse_row_reading(row, r).sd;
        present_add(table, PRESENT_FIGURE, response->name, response->unit, "%s",
                    row->status == LSE_ROW_OK && lse_row_lacks(row, r)
                        ? "awaited"
                        : present_reading(study, row, r, text));
        if (list->sd[r])
            present_add(table, PRESENT_FIGURE, "sd", response->unit, "%s",
                        sd > 0 ? lse_number_format(sd, text) : "");
    }
}

static void add_status(present_table *table, const lse_row *row, uint32_t suspect) {
    const lse_study *study = table->of->study;
    char text[PRESENT_LABEL_SIZE] = "";
    present_append(text, sizeof text, "%s",
                   suspect ? "suspect" : present_status_name(study, row->status));
    for (size_t r = 0; study->responses > 1 && r < study->responses; r++)
        if (suspect >> r & 1)
            present_append(text, sizeof text, " %s", study->response[r].name);
    present_add(table, PRESENT_PROSE, "status", "", "%s", text);
}

static void list_row(present_table *table, size_t item) {
    const listing *list = table->context;
    const lse_row *row = &list->rows->row[item];
    table->tone = list->suspect[item]         ? PRESENT_DOUBTED
                  : row->status == LSE_ROW_OK ? PRESENT_USUAL
                                              : PRESENT_QUIET;
    if (list->rows == table->of->rows)
        present_add(table, PRESENT_FIGURE, "line", "", "%zu", row->line);
    if (list->run)
        present_add_run(table, row);
    present_add_setting(table, row->setting, table->of->study->factors);
    add_readings(table, list, row);
    if (list->status)
        add_status(table, row, list->suspect[item]);
    for (size_t b = 0; b < table->of->study->blocks; b++)
        present_add_prose(table, table->of->study->block[b], lse_row_label(row, b));
    for (const size_t *c = list->own_column; c < list->own_column + list->own_count; c++)
        present_add_prose(table, list->own->header[*c],
                          list->own->text[item * list->own->count + *c]);
    if (list->time)
        present_add_prose(table, "time", row->time);
    if (list->note)
        present_add_prose(table, "note", row->note);
}

/* Returns how many that hold something found no room. */
static size_t choose_own_columns(listing *list) {
    size_t left_out = 0;
    for (size_t c = 0; list->own && c < list->own->count; c++) {
        bool used = false;
        for (size_t i = 0; !used && i < list->rows->count; i++)
            used = *list->own->text[i * list->own->count + c];
        if (used && list->own_count < PRESENT_MOST_OWN_COLUMNS)
            list->own_column[list->own_count++] = c;
        else
            left_out += used;
    }
    return left_out;
}

void report_rows_table(html *page, const present_subject *of, const lse_rows *rows,
                       const lse_own_columns *own) {
    listing list = {rows, own, LSE_TAKE(of->scratch, uint32_t, rows->count),
                    .run = present_last_run(rows)};
    if (!list.suspect)
        return;
    present_doubts doubts =
        rows == of->rows && of->check ? present_doubts_of(of) : (present_doubts){0};
    for (size_t i = 0; i < doubts.suspects; i++)
        list.suspect[doubts.suspect[i].residual->row] |= 1U << doubts.suspect[i].response;
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t r = 0; r < of->study->responses; r++)
            list.sd[r] |= lse_row_reading(&rows->row[i], r).sd > 0;
        list.status |= list.suspect[i] || rows->row[i].status != LSE_ROW_OK;
        list.time |= *rows->row[i].time != '\0';
        list.note |= *rows->row[i].note != '\0';
    }
    size_t left_out = choose_own_columns(&list);
    present_table table = present_table_of(of, list_row, NULL, rows->count, SIZE_MAX);
    table.context = &list;
    report_table(page, table);
    if (left_out)
        html_put(page, "<p class='muted'>The log has %zu more column%s.</p>", left_out,
                 lse_plural(left_out));
}

static bool write_readings(html *page, const report *r, lse_error *error) {
    const lse_rows *rows = r->of.rows;
    (void)error;
    if (!rows->count) {
        html_put(page, "<p>The log is empty.</p>");
        return true;
    }
    html_put(page, "<p>The log has %zu row%s: %zu in use, %zu pending, %zu %s and %zu excluded.",
             rows->count, lse_plural(rows->count), rows->measurements, rows->pending, rows->failed,
             present_status_name(r->of.study, LSE_ROW_FAILED), rows->excluded);
    report_rows_table(page, &r->of, rows, r->own);
    return true;
}

const report_section report_readings = {"readings", "Readings", NULL, .work = write_readings};
