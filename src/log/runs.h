/* Finding rows by their run numbers, which need be neither in order nor unique. */
#ifndef LSE_LOG_RUNS_H
#define LSE_LOG_RUNS_H

#include "base/arena.h"
#include "levelset/log.h"

/* Orders indices into the rows by rising number. */
void lse_sort_by_run(size_t *index, size_t count, const lse_row *rows);

typedef struct {
    const lse_row *rows;
    size_t count;  /* of those with a number */
    size_t *order; /* their indices, by rising number */
} lse_run_index;

/* Empty if memory runs out. */
lse_run_index lse_run_index_new(lse_arena *arena, const lse_row *rows, size_t count);
/* The indices of the rows with that number, of which there are *count. */
const size_t *lse_run_index_find(const lse_run_index *index, size_t run, size_t *count);
/* Sets *found to the row that lse_rows_find_run would choose, or to LSE_NONE. */
bool lse_run_index_row(const lse_run_index *index, size_t run, size_t *found, lse_error *error);

/* The highest number among the rows, or 0. */
size_t lse_last_run(const lse_row *rows, size_t count);

#endif
