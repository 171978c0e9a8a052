/* Rows may repeat, so a long table is not too long in itself: what counts is how many differ. The
 * count may fall short, since a table that passes is judged exactly once it has been read. */
#include "study/file/watch.h"
#include "base/number.h"
#include "base/words.h"

/* Summaries and remarks are not known yet, and may add this many rows to the count. */
enum { SPARE_ROWS = 10000 };

/* Equal for 1.5 and 1,50, and for a label in any letter case. */
static uint64_t level_hash(const char *text) {
    double value = 0;
    if (!lse_number_read(text, LSE_DECIMAL_MARKS, &value, NULL))
        return lse_word_hash(text);
    return lse_hash_number(0, value);
}

static bool is_any(const void *wanted, size_t index) {
    (void)wanted, (void)index;
    return true;
}

/* How many levels the table has at least. Its rows are looked at only once they could be too many.
 */
static double count_rows(lse_row_tally *tally, const lse_table *head, size_t limit) {
    if (lse_table_rows(head) <= limit + SPARE_ROWS)
        return 0;
    size_t column[LSE_MAX_FACTORS], columns = 0;
    for (size_t i = 0; i < tally->columns.count && columns < LSE_MAX_FACTORS; i++)
        columns += lse_table_find(head, tally->columns.name[i], "", &column[columns], NULL) &&
                   column[columns] != LSE_NONE;
    for (; columns && tally->seen < lse_table_rows(head); tally->seen++) {
        uint64_t hash = 1;
        for (size_t i = 0; i < columns; i++)
            hash = lse_hash_mix(hash, level_hash(lse_table_text(head, tally->seen, column[i])));
        if (lse_set_find(&tally->rows, hash, is_any, NULL) == LSE_NONE)
            lse_set_add(&tally->rows, hash);
    }
    return (double)tally->rows.count - SPARE_ROWS;
}

bool lse_table_watch_admit(void *watch, const lse_table *head, lse_error *error) {
    lse_table_watch *seen = watch;

    return lse_size_check(count_rows(&seen->cells, head, LSE_MAX_CELLS),
                          count_rows(&seen->environments, head, LSE_MAX_ENVIRONMENTS), error);
}

void lse_table_watch_free(lse_table_watch *watch) {
    lse_set_free(&watch->cells.rows);
    lse_set_free(&watch->environments.rows);
}
