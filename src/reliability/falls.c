#include "reliability/falls.h"

#include "numeric/vector.h"
#include "reliability/draws_of_f.h"

#include <math.h>

enum { MOST_WORDS = LSE_MOST_DRAWS / 64 };

/* What it is worth to remove all of a design's risk, in designs settled. It is over 1 because such
 * a test also exposes what the model has wrong, and a wrong H costs more than a late one. */
static const double TEST_WORTH = 1.5;
/* The share of the risk that an H allows, above which a cell is tested before the study ends. */
static const double EXPOSED_SHARE = 0.2;

LSE_INLINE double in_both(const uint64_t *a, const uint64_t *b, size_t words) {
    int count = 0;
    for (size_t w = 0; w < words; w++)
        count += __builtin_popcountll(a[w] & b[w]);
    return count;
}

static double smooth_share(const lse_falls *falls, size_t design, const uint64_t *failing) {
    size_t environments = falls->criterion->environments, words = falls->words;
    uint64_t standing[MOST_WORDS];
    memcpy(standing, falls->left, words * sizeof *standing);
    for (size_t cell = design * environments; cell < (design + 1) * environments; cell++)
        for (size_t w = 0; w < words; w++)
            standing[w] &= ~lse_fallen_at(falls->criterion, cell)[w];
    double without =
        (in_both(failing, standing, words) + 0.5) / (in_both(standing, standing, words) + 1);
    double with = (in_both(failing, failing, words) + 0.5) / (double)(falls->criterion->draws + 1);
    return fmin(without / with, 1);
}

bool lse_falls_init(lse_falls *falls, const lse_criterion *criterion, const size_t *designs,
                    size_t count, lse_arena *arena) {
    size_t words = criterion->draws / 64;
    lse_design_room room = lse_design_room_take(criterion, arena);
    *falls = (lse_falls){criterion,
                         count,
                         words,
                         lse_allowed_error(criterion),
                         LSE_TAKE(arena, uint64_t, (count * words)),
                         LSE_TAKE(arena, uint64_t, words),
                         LSE_TAKE(arena, double, count),
                         LSE_TAKE(arena, double, count),
                         LSE_TAKE(arena, double, count)};
    if (arena->failed)
        return false;
    memset(falls->left, 0xff, words * sizeof *falls->left);
    for (size_t i = 0; i < count; i++) {
        uint64_t *failing = falls->failing + i * words;
        size_t failures = lse_failing_draws(criterion, LSE_AS_ALLOWED, designs[i], room, failing);
        falls->chance[i] = 1 - ((double)failures + 0.5) / (double)(criterion->draws + 1);
        falls->interest[i] = 1;
        falls->smooth[i] = smooth_share(falls, designs[i], failing);
    }
    return true;
}

LSE_VECTORISED void lse_falls_add_values(const lse_falls *falls, const size_t *cells, size_t count,
                                         double zeta, double *values) {
    size_t words = falls->words;
    double draws = in_both(falls->left, falls->left, words);
    if (draws == 0)
        return;
    double fails[LSE_MOST_COUNTED], weight[LSE_MOST_COUNTED];
    for (size_t i = 0; i < falls->designs; i++) {
        double chance = falls->chance[i];
        fails[i] = in_both(falls->failing + i * words, falls->left, words) / draws;
        weight[i] = TEST_WORTH * falls->interest[i] * lse_promise(chance, chance < falls->tail) /
                    fmax(chance * (1 - chance), falls->tail) / draws;
    }
    for (size_t c = 0; c < count; c++) {
        uint64_t fallen[MOST_WORDS];
        for (size_t w = 0; w < words; w++)
            fallen[w] = lse_fallen_at(falls->criterion, cells[c])[w] & falls->left[w];
        double all = in_both(fallen, fallen, words);
        for (size_t i = 0; i < falls->designs; i++) {
            /* Only draws that have both, beyond what chance alone would give, count. */
            double expected = fails[i] * all,
                   by_chance = expected + 2 * sqrt(expected * (1 - fails[i]));
            if (weight[i] * (fmin(all, fails[i] * draws) - by_chance) <= zeta)
                continue;
            double part =
                weight[i] * (in_both(fallen, falls->failing + i * words, words) - by_chance);
            values[c] += part > zeta ? part : 0;
        }
    }
}

void lse_falls_assume(lse_falls *falls, size_t cell) {
    const uint64_t *fallen = lse_fallen_at(falls->criterion, cell);
    bool likely = 2 * in_both(fallen, falls->left, falls->words) >
                  in_both(falls->left, falls->left, falls->words);
    for (size_t w = 0; w < falls->words; w++)
        falls->left[w] &= likely ? fallen[w] : ~fallen[w];
}

size_t lse_exposed_cell(const lse_criterion *criterion, size_t design, lse_design_room room) {
    uint64_t failing[MOST_WORDS];
    size_t environments = criterion->environments, exposed = LSE_NONE;
    double most = fmax(EXPOSED_SHARE * lse_allowed_error(criterion) * (double)criterion->draws, 3);
    lse_criterion harsh = *criterion;
    harsh.falls_fail = true;
    lse_failing_draws(&harsh, LSE_AS_ALLOWED, design, room, failing);
    for (size_t cell = design * environments; cell < (design + 1) * environments; cell++) {
        double both = in_both(lse_fallen_at(criterion, cell), failing, criterion->draws / 64);
        if (both > most && !lse_cell_facts(criterion, cell))
            most = both, exposed = cell;
    }
    return exposed;
}
