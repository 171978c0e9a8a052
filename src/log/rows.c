#include "log/rows.h"

#include "base/arena.h"
#include "base/number.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Successive snapshots of a growing log are prefixes of one store, in which nothing moves. */
typedef struct {
    atomic_size_t references;
    lse_arena arena; /* which holds the store too */
    size_t factors, responses, capacity;
    lse_row *row;
    uint32_t file;
} row_store;

typedef struct {
    lse_rows rows;
    atomic_size_t references;
    row_store *store;
} snapshot;

static snapshot *snapshot_new(row_store *store, lse_rows rows) {
    snapshot *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    made->rows = rows;
    made->store = store;
    atomic_init(&made->references, 1);
    atomic_fetch_add(&store->references, 1);
    return made;
}

static bool make_room(row_store *store, size_t used, size_t capacity) {
    lse_row *row = LSE_TAKE(&store->arena, lse_row, capacity);
    if (!row)
        return false;
    if (used)
        memcpy(row, store->row, used * sizeof *row);
    store->row = row;
    store->capacity = capacity;
    return true;
}

static const char *copy_text(lse_arena *arena, const char *text) {
    if (!text)
        return NULL;
    return *text ? lse_arena_text(arena, text) : "";
}

static const double *copy_gradient(row_store *store, const double *gradient) {
    return gradient ? lse_arena_copy(&store->arena, gradient, store->factors, sizeof *gradient)
                    : NULL;
}

static void tally(lse_rows *rows, lse_row_status status) {
    rows->count++;
    rows->measurements += status == LSE_ROW_OK;
    rows->pending += status == LSE_ROW_PENDING;
    rows->failed += status == LSE_ROW_FAILED;
    rows->excluded += status == LSE_ROW_EXCLUDED;
}

bool lse_rows_push(lse_rows **rows, const lse_row *row, lse_error *error) {
    snapshot *last = (snapshot *)*rows;
    row_store *store = last->store;
    size_t count = last->rows.count;
    if (count == store->capacity && !make_room(store, count, 2 * count + 1))
        return LSE_NO_MEMORY(error);

    lse_row copy = *row;
    copy.setting = lse_arena_copy(&store->arena, row->setting, store->factors, sizeof(double));
    copy.gradient = copy_gradient(store, row->gradient);
    lse_reading *others = row->others ? lse_arena_copy(&store->arena, row->others,
                                                       store->responses - 1, sizeof *others)
                                      : NULL;
    for (size_t i = 0; others && i + 1 < store->responses; i++)
        others[i].gradient = copy_gradient(store, others[i].gradient);
    copy.others = others;
    copy.time = copy_text(&store->arena, row->time);
    copy.note = copy_text(&store->arena, row->note ? row->note : "");
    for (size_t b = 0; b < LSE_MAX_BLOCKS; b++)
        copy.label[b] = copy_text(&store->arena, row->label[b]);
    if (store->arena.failed)
        return LSE_NO_MEMORY(error);

    snapshot *next = atomic_load(&last->references) == 1 ? last : snapshot_new(store, last->rows);
    if (!next)
        return LSE_NO_MEMORY(error);
    store->row[count] = copy;
    next->rows.row = store->row;
    tally(&next->rows, copy.status);
    *rows = &next->rows;
    if (next != last)
        lse_rows_free(&last->rows);
    return true;
}

bool lse_rows_set_skipped(lse_rows *rows, const char *text, lse_error *error) {
    return !*text || (rows->skipped = lse_arena_text(&((snapshot *)rows)->store->arena, text)) ||
           LSE_NO_MEMORY(error);
}

void lse_rows_set_file(lse_rows *rows, uint32_t file) {
    ((snapshot *)rows)->store->file = file;
}

uint32_t lse_rows_file(const lse_rows *rows) {
    return ((const snapshot *)rows)->store->file;
}

bool lse_rows_within_limit(size_t count, lse_error *error) {
    return count <= LSE_MAX_ROWS ||
           LSE_FAIL(error, LSE_BAD_INPUT, "too many rows: the limit for a log is %s",
                    LSE_COUNT_TEXT(LSE_MAX_ROWS));
}

lse_row lse_row_snapped(const lse_study *study, const lse_row *row, double *setting) {
    for (size_t i = 0; i < study->factors; i++)
        setting[i] = isnan(row->setting[i]) ? NAN : lse_value_snap(study, i, row->setting[i]);
    lse_row snapped = *row;
    snapped.setting = setting;
    return snapped;
}

lse_rows *lse_rows_new(const lse_study *study, const lse_row *rows, size_t count,
                       lse_error *error) {
    lse_arena arena = {0};
    row_store *store = LSE_TAKE(&arena, row_store, 1);
    lse_row *room = LSE_TAKE(&arena, lse_row, count);
    if (!arena.failed)
        *store = (row_store){0, arena, study->factors, study->responses, count, room, 0};
    snapshot *first = arena.failed ? NULL : snapshot_new(store, (lse_rows){.row = room});
    if (!first) {
        lse_arena_free(&arena);
        return LSE_NULL(LSE_NO_MEMORY(error));
    }
    lse_rows *made = &first->rows;
    for (size_t i = 0; i < count; i++)
        if (!lse_rows_push(&made, &rows[i], error)) {
            lse_rows_free(made);
            return NULL;
        }
    return made;
}

lse_rows *lse_rows_snapped(const lse_study *study, const lse_row *rows, size_t count,
                           lse_error *error) {
    lse_rows *made = lse_rows_new(study, rows, count, error);
    for (size_t i = 0; made && i < count; i++)
        lse_row_snapped(study, &rows[i], (double *)made->row[i].setting);
    return made;
}

lse_rows *lse_rows_retain(const lse_rows *rows) {
    snapshot *shared = (snapshot *)rows;
    if (shared)
        atomic_fetch_add(&shared->references, 1);
    return (lse_rows *)shared;
}

void lse_rows_free(lse_rows *rows) {
    snapshot *shared = (snapshot *)rows;
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    row_store *store = shared->store;
    free(shared);
    if (atomic_fetch_sub(&store->references, 1) == 1)
        lse_arena_free(&store->arena);
}
