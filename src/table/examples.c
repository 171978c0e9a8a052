/* A template shows how to fill it in with a row of made-up numbers at its top. */
#include "base/words.h"
#include "table/block.h"

#include <string.h>

enum { TOP_ROWS = 3, ROWS_COMPARED = 200 };

/* Patents call their runs Example 1, Example 2 and so on. */
static bool is_usual(const lse_block_search *search, size_t column) {
    size_t examples = 0;
    for (size_t row = 0; row < search->rows && row < ROWS_COMPARED; row++) {
        bool example = lse_after_example(lse_table_text(search->table, row, column)) != NULL;
        if (example && row >= TOP_ROWS)
            return true;
        examples += example;
    }
    return examples > 1 && examples == search->rows;
}

static bool calls_row_example(const lse_block_search *search, size_t row, size_t column) {
    const lse_column *about = &search->table->column[column];
    const char *text = lse_table_text(search->table, row, column), *rest = lse_after_example(text);
    if (!rest || lse_is_known_label(search, text) || is_usual(search, column))
        return false;
    if (lse_starts_like_number(rest))
        return about->profile.count[LSE_NUMBER] > 0;
    return !*rest || strcasestr(rest, "delete") || strcasestr(rest, "remove") ||
           lse_word_among(rest, LSE_WORDS("row", "line", "entry", "data", "only", "values"));
}

bool lse_mark_examples(lse_block_search *search) {
    const lse_table *table = search->table;
    for (size_t row = 0; row < search->rows && row < TOP_ROWS; row++) {
        size_t column = 0, lead = lse_row_lead(table, row);
        while (column < table->columns && !calls_row_example(search, row, column))
            column++;
        if (column == table->columns || lse_row_is_trusted(table, search->options, row, 0))
            continue;
        /* People type over a template's numbers, and leave its note. */
        if (column > lead)
            return LSE_FAIL(search->error, LSE_BAD_INPUT,
                            "%s:%zu: the row marked '%.60s' is ambiguous: it may be a template's "
                            "example, or data; delete the row, or if it is data, that word",
                            table->file, lse_table_line(table, row),
                            lse_table_text(table, row, column));
        search->skip[row] = true;
    }
    return true;
}
