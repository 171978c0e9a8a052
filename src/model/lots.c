#include "model/lots.h"

#include "base/sort.h"

typedef struct {
    const lse_rows *rows;
    size_t block;
} labelling;

static int compare_labels(size_t left, size_t right, const void *context) {
    const labelling *by = context;
    return lse_label_compare(lse_row_label(&by->rows->row[left], by->block),
                             lse_row_label(&by->rows->row[right], by->block));
}

bool lse_lots_gather(const lse_study *study, const lse_rows *rows, const lse_data *data,
                     lse_lots *lots, lse_arena *arena, lse_error *error) {
    size_t blocks = study->blocks, count = 0;
    double *place = LSE_TAKE(arena, double, (rows->count * blocks));
    size_t *example = LSE_TAKE(arena, size_t, (blocks * LSE_MAX_LABELS));
    size_t *order = LSE_TAKE(arena, size_t, blocks ? data->readings : 0);
    if (arena->failed)
        return LSE_NO_MEMORY(error);
    *lots = (lse_lots){.blocks = blocks, .place = place, .example = example};
    for (size_t b = 0; b < blocks; b++) {
        labelling by = {rows, b};
        for (size_t r = 0; r < data->readings; r++)
            order[r] = data->reading[r].row;
        lse_sort(order, data->readings, compare_labels, &by);
        for (size_t r = 0; r < data->readings; r++) {
            if (r == 0 || compare_labels(order[r - 1], order[r], &by)) {
                if (count - lots->first[b] == LSE_MAX_LABELS)
                    return LSE_FAIL(error, LSE_BAD_INPUT,
                                    "the log's column %s has more than %d labels, which is the "
                                    "limit for a block: use coarser ones, or take it out of blocks",
                                    study->block[b], LSE_MAX_LABELS);
                example[count++] = order[r];
            }
            place[order[r] * blocks + b] = (double)(count - 1);
        }
        lots->first[b + 1] = count;
    }
    return true;
}
