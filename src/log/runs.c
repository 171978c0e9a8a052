#include "log/runs.h"

#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

size_t lse_run_parse(const char *text) {
    enum { MOST_DIGITS = 15 }; /* as many as a spreadsheet keeps */
    static const char digits[] = "0123456789";
    if (*text == '-' || *text == '.')
        return 0;
    text += strcspn(text, digits);
    size_t length = strspn(text, digits);
    const char *rest = text + length;
    /* A spreadsheet may show 17 as 17.00, but 1.000 could be a thousand. */
    size_t zeros = *rest == '.' || *rest == ',' ? strspn(rest + 1, "0") : 0;
    rest += zeros && zeros != 3 ? zeros + 1 : 0;
    return *rest || length > MOST_DIGITS ? 0 : strtoull(text, NULL, 10);
}

static int by_run(size_t a, size_t b, const void *context) {
    const lse_row *rows = context;
    return (rows[a].run > rows[b].run) - (rows[a].run < rows[b].run);
}

void lse_sort_by_run(size_t *index, size_t count, const lse_row *rows) {
    lse_sort(index, count, by_run, rows);
}

lse_run_index lse_run_index_new(lse_arena *arena, const lse_row *rows, size_t count) {
    lse_run_index index = {.rows = rows, .order = LSE_TAKE(arena, size_t, count)};
    for (size_t i = 0; index.order && i < count; i++)
        if (rows[i].run)
            index.order[index.count++] = i;
    lse_sort_by_run(index.order, index.count, rows);
    return index;
}

static size_t count_below(const lse_run_index *index, size_t run) {
    size_t first = 0;
    LSE_BISECT(first, index->count, at, index->rows[index->order[at]].run < run);
    return first;
}

const size_t *lse_run_index_find(const lse_run_index *index, size_t run, size_t *count) {
    size_t first = count_below(index, run);
    *count = count_below(index, run + 1) - first;
    return *count ? index->order + first : NULL;
}

size_t lse_last_run(const lse_row *rows, size_t count) {
    size_t last = 0;
    for (size_t i = 0; i < count; i++)
        last = rows[i].run > last ? rows[i].run : last;
    return last;
}

/* Makes *row the better of two rows with one number. */
static bool choose(const lse_row **row, const lse_row *next, lse_error *error) {
    if (!*row || (*row)->status == LSE_ROW_EXCLUDED)
        *row = next;
    return *row == next || next->status == LSE_ROW_EXCLUDED ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "lines %zu and %zu of the log are both run %zu; renumber one", (*row)->line,
                    next->line, next->run);
}

bool lse_run_index_row(const lse_run_index *index, size_t run, size_t *found, lse_error *error) {
    size_t count = 0;
    const size_t *same = lse_run_index_find(index, run, &count);
    const lse_row *row = NULL;
    for (size_t i = 0; i < count; i++)
        if (!choose(&row, &index->rows[same[i]], error))
            return false;
    *found = row ? (size_t)(row - index->rows) : LSE_NONE;
    return true;
}

bool lse_rows_find_run(const lse_rows *rows, size_t run, const lse_row **row, lse_error *error) {
    *row = NULL;
    for (size_t i = 0; run && i < rows->count; i++)
        if (rows->row[i].run == run && !choose(row, &rows->row[i], error))
            return false;
    return true;
}
