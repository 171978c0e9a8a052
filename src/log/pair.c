#include "log/pair.h"

#include "base/set.h"
#include "log/labels.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/times.h"

#include <stdlib.h>
#include <string.h>

static lse_side new_side(lse_arena *arena, const lse_row *rows, size_t count) {
    lse_side side = {count, LSE_TAKE(arena, const lse_row *, count),
                     LSE_TAKE(arena, size_t, count)};
    for (size_t i = 0; !arena->failed && i < count; i++) {
        side.row[i] = rows ? &rows[i] : NULL;
        side.partner[i] = LSE_NONE;
    }
    return side;
}

lse_pairing lse_pairing_new(lse_arena *arena, const lse_study *study, const lse_row *left,
                            size_t left_count, const lse_row *right, size_t right_count) {
    lse_pairing pairing = {.arena = arena,
                           .study = study,
                           .left = new_side(arena, left, left_count),
                           .right = new_side(arena, right, right_count)};
    if (arena->failed)
        pairing.left.count = pairing.right.count = 0;
    return pairing;
}

void lse_pair(lse_pairing *pairing, size_t left, size_t right) {
    pairing->left.partner[left] = right;
    if (!pairing->shared)
        pairing->right.partner[right] = left;
}

void lse_unpair(lse_pairing *pairing, size_t left) {
    pairing->right.partner[pairing->left.partner[left]] = LSE_NONE;
    pairing->left.partner[left] = LSE_NONE;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static size_t cell_of(const lse_study *study, const lse_row *row) {
    return lse_row_is_placed(study, row) ? lse_setting_cell(study, row->setting, NULL) : LSE_NONE;
}

bool lse_rows_agree(const lse_study *study, const lse_row *a, const lse_row *b, unsigned same) {
    for (size_t i = 0; same & LSE_SAME_SETTING && i < study->factors; i++)
        if (!lse_same_number(a->setting[i], b->setting[i]))
            return false;
    for (size_t r = 0; same & (LSE_SAME_READING | LSE_SAME_SD) && r < study->responses; r++) {
        lse_reading first = lse_row_stored(a, r), second = lse_row_stored(b, r);
        if ((same & LSE_SAME_READING && !lse_same_result(first, second)) ||
            (same & LSE_SAME_SD && first.sd != second.sd))
            return false;
    }
    return (!(same & LSE_SAME_STATUS) || a->status == b->status) &&
           (!(same & LSE_SAME_RUN) || (a->run && a->run == b->run)) &&
           (!(same & LSE_SAME_MOMENT) ||
            lse_times_compare(a->time, b->time) == LSE_TIMES_SAME_MOMENT) &&
           (!(same & LSE_SAME_LINE) || a->line == b->line) &&
           (!(same & LSE_SAME_TIME) || !strcmp(or_empty(a->time), or_empty(b->time))) &&
           (!(same & LSE_SAME_NOTE) || !strcmp(or_empty(a->note), or_empty(b->note))) &&
           (!(same & LSE_SAME_LABELS) || lse_labels_same(a, b)) &&
           (!(same & LSE_SAME_CELL) || cell_of(study, a) == cell_of(study, b));
}

bool lse_may_be_one_run(const lse_study *study, const lse_row *a, const lse_row *b) {
    if (lse_times_compare(a->time, b->time) == LSE_TIMES_DIFFER)
        return false;
    if (!study->blocks || !lse_labels_clash(a, b))
        return true;
    lse_revision revision = lse_rows_compare(study, a, b);
    return lse_row_has_number(study, a) && revision.kept && !revision.changed;
}

bool lse_row_completes(const lse_study *study, const lse_row *row, const lse_row *old) {
    lse_revision revision = lse_rows_compare(study, old, row);
    return revision.gained && !revision.changed && !revision.dropped &&
           lse_row_has_result(study, old) && lse_row_has_result(study, row) &&
           lse_rows_agree(study, row, old, LSE_SAME_SETTING);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    for (text = or_empty(text); *text; text++)
        hash = lse_hash_mix(hash, (unsigned char)*text);
    return hash;
}

uint64_t lse_row_hash(const lse_study *study, const lse_row *row, unsigned same) {
    uint64_t hash = 1;
    for (size_t i = 0; same & LSE_SAME_SETTING && i < study->factors; i++)
        hash = lse_hash_number(hash, row->setting[i]);
    for (size_t r = 0; same & LSE_SAME_READING && r < study->responses; r++) {
        lse_reading reading = lse_row_stored(row, r);
        hash = lse_hash_mix(lse_hash_mix(lse_hash_number(hash, reading.value), reading.censor),
                            reading.trials);
    }
    if (same & LSE_SAME_STATUS)
        hash = lse_hash_mix(hash, row->status);
    if (same & LSE_SAME_RUN)
        hash = lse_hash_mix(lse_hash_mix(hash, row->run), 0);
    for (size_t r = 0; same & LSE_SAME_SD && r < study->responses; r++)
        hash = lse_hash_number(hash, lse_row_stored(row, r).sd);
    if (same & LSE_SAME_MOMENT)
        hash = lse_hash_mix(lse_hash_mix(hash, lse_time_hash(row->time)), 0);
    if (same & LSE_SAME_LINE)
        hash = lse_hash_mix(hash, row->line);
    if (same & LSE_SAME_TIME)
        hash = mix_text(hash, row->time);
    if (same & LSE_SAME_NOTE)
        hash = mix_text(hash, row->note);
    for (size_t b = 0; same & LSE_SAME_LABELS && b < study->blocks; b++)
        hash = mix_text(hash, row->label[b]);
    return same & LSE_SAME_CELL ? lse_hash_mix(hash, cell_of(study, row)) : hash;
}

/* Rows that can agree with none would make one long chain. */
static bool takes_part(const lse_side *side, size_t index, unsigned same) {
    if (!lse_is_single(side, index))
        return false;
    const lse_row *row = side->row[index];
    return (!(same & LSE_SAME_RUN) || row->run) &&
           (!(same & LSE_SAME_MOMENT) ||
            lse_times_compare(row->time, row->time) == LSE_TIMES_SAME_MOMENT);
}

static size_t count_singles(const lse_side *side, unsigned same) {
    size_t singles = 0;
    for (size_t i = 0; i < side->count; i++)
        singles += takes_part(side, i, same);
    return singles;
}

/* Walks a chain of right rows, and unlinks the one that it takes. */
static void take_from_chain(lse_pairing *pairing, size_t left, size_t *link, size_t *next,
                            unsigned same, lse_accept *accept) {
    for (size_t tries = 0; *link != LSE_NONE && tries < LSE_PAIR_TRIES; link = &next[*link]) {
        if (!lse_rows_agree(pairing->study, pairing->left.row[left], pairing->right.row[*link],
                            same))
            continue;
        if (!accept || accept(pairing, left, *link)) {
            lse_pair(pairing, left, *link);
            if (!pairing->shared)
                *link = next[*link];
            return;
        }
        tries++;
    }
}

void lse_pair_equal(lse_pairing *pairing, unsigned same, lse_accept *accept) {
    const lse_side *left = &pairing->left, *right = &pairing->right;
    size_t buckets = count_singles(left, same) ? 2 * count_singles(right, same) : 0;
    if (!buckets)
        return;
    size_t *first = reallocarray(NULL, buckets + right->count, sizeof *first);
    if (!first) {
        pairing->arena->failed = true;
        return;
    }
    size_t *next = first + buckets;
    memset(first, 0xFF, buckets * sizeof *first); /* LSE_NONE */
    for (size_t i = right->count; i-- > 0;)
        if (takes_part(right, i, same)) {
            size_t *head = &first[lse_row_hash(pairing->study, right->row[i], same) % buckets];
            next[i] = *head;
            *head = i;
        }
    for (size_t i = 0; i < left->count; i++)
        if (takes_part(left, i, same))
            take_from_chain(pairing, i,
                            &first[lse_row_hash(pairing->study, left->row[i], same) % buckets],
                            next, same, accept);
    free(first);
}
