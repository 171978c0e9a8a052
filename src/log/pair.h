/* Pairing the rows of one list with those of another, in passes from strict to lenient. Each pass
 * takes about n log n time or less, and looks only at rows that have no partner yet. */
#ifndef LSE_LOG_PAIR_H
#define LSE_LOG_PAIR_H

#include "base/arena.h"
#include "levelset/log.h"

typedef struct {
    size_t count;
    const lse_row **row; /* a NULL row takes no part */
    size_t *partner;     /* an index into the other side, or LSE_NONE */
} lse_side;

typedef struct lse_pairing {
    lse_arena *arena; /* `failed` after a pass that ran out of memory */
    const lse_study *study;
    lse_side left, right;
    bool shared; /* a right row may be the partner of many, and is not marked */
    const void *context;
} lse_pairing;

/* A side without rows is left to the caller to fill. If memory runs out, both sides are empty. */
lse_pairing lse_pairing_new(lse_arena *arena, const lse_study *study, const lse_row *left,
                            size_t left_count, const lse_row *right, size_t right_count);

static inline bool lse_is_single(const lse_side *side, size_t index) {
    return side->row[index] && side->partner[index] == LSE_NONE;
}

void lse_pair(lse_pairing *pairing, size_t left, size_t right);
void lse_unpair(lse_pairing *pairing, size_t left);

/* A further condition on a pair; NULL accepts all. A left row tries this many partners at most. */
typedef bool lse_accept(const lse_pairing *pairing, size_t left, size_t right);
enum { LSE_PAIR_TRIES = 64 };

enum {
    LSE_SAME_SETTING = 1,
    LSE_SAME_READING = 2,
    LSE_SAME_STATUS = 4,
    LSE_SAME_TIME = 8,
    LSE_SAME_NOTE = 16,
    LSE_SAME_LINE = 32,
    LSE_SAME_CELL = 64,    /* the nearest one */
    LSE_SAME_RUN = 128,    /* rows without a number take no part */
    LSE_SAME_MOMENT = 256, /* in any spelling */
    LSE_SAME_SD = 512,
    LSE_SAME_LABELS = 1024,
    LSE_SAME_NUMBERS = LSE_SAME_SETTING | LSE_SAME_READING,
};

bool lse_rows_agree(const lse_study *study, const lse_row *a, const lse_row *b, unsigned same);
/* False if their times or their labels show them to be two runs. Labels that differ beside the same
 * measured numbers have only been corrected. */
bool lse_may_be_one_run(const lse_study *study, const lse_row *a, const lse_row *b);
/* Whether a row is the old one, which has some results, with more of them. */
bool lse_row_completes(const lse_study *study, const lse_row *row, const lse_row *old);
/* Equal for rows that agree. */
uint64_t lse_row_hash(const lse_study *study, const lse_row *row, unsigned same);
/* Gives each left row the first right row that agrees with it in those respects. */
void lse_pair_equal(lse_pairing *pairing, unsigned same, lse_accept *accept);

#endif
