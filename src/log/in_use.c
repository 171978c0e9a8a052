/* The labels that a handle gives to new runs. */
#include "log/edit.h"
#include "log/handle.h"

#include <stdlib.h>
#include <string.h>

bool lse_log_use_label(lse_log *log, size_t block, const char *label, lse_error *error) {
    char *copy = strdup(label);
    if (!copy)
        return LSE_NO_MEMORY(error);
    free(log->label[block]);
    log->label[block] = copy;
    return true;
}

const char *lse_log_label_in_use(const lse_log *log, size_t block) {
    return log->label[block] ? log->label[block] : "";
}

lse_row *lse_log_prepare(const lse_log *log, const lse_row *rows, size_t count, lse_arena *arena,
                         lse_error *error) {
    const lse_study *study = log->study;
    lse_row *ready = lse_rows_prepare(study, rows, count, arena, error);
    for (size_t b = 0; ready && b < study->blocks; b++) {
        const char *label = lse_storable_text(arena, log->label[b]);
        for (lse_row *row = ready; row < ready + count; row++)
            if (!*row->label[b] && lse_row_has_result(study, row))
                row->label[b] = label;
    }
    return arena->failed ? LSE_NULL(LSE_NO_MEMORY(error)) : ready;
}
