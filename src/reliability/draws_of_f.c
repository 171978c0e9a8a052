#include "reliability/draws_of_f.h"

#include "numeric/vector.h"

#include <float.h>
#include <math.h>

enum { RUN = 64, MOST_PEELS = 8 };

LSE_VECTORISED void lse_sum_misses(const lse_criterion *criterion, lse_cell_view view,
                                   size_t design, lse_design_room room, lse_design_misses *misses,
                                   double *sums) {
    size_t draws = criterion->draws;
    bool graded = lse_graded(criterion);
    double own[LSE_MOST_DRAWS];
    memset(misses->mass, 0, draws * sizeof *misses->mass);
    for (size_t k = 0; graded && k < draws; k++)
        misses->least[k] = 1, misses->most[k] = 0;
    for (size_t j = 0; j < criterion->environments; j++) {
        double *miss = graded ? room.miss + j * draws : own, sum = 0;
        double weight = fmax(criterion->weights[j], DBL_MIN);
        lse_cell_misses(criterion, view, design * criterion->environments + j, miss);
#pragma omp simd reduction(+ : sum)
        for (size_t k = 0; k < draws; k++) {
            misses->mass[k] += weight * miss[k];
            sum += miss[k];
        }
        if (sums)
            sums[j] = sum;
        if (!graded)
            continue;
#pragma omp simd
        for (size_t k = 0; k < draws; k++) {
            misses->least[k] = miss[k] < misses->least[k] ? miss[k] : misses->least[k];
            misses->most[k] = miss[k] > misses->most[k] ? miss[k] : misses->most[k];
        }
    }
}

double lse_f_of_mass(const lse_criterion *criterion, double missing) {
    return lse_worst_chance(lse_passing_mass(missing), missing == 0, criterion->eps);
}

/* The worst case moves eps / 2 of weight from the cells that miss least to the one that misses
 * most. For a run of draws, takes what `left` allows from the cells at `level`, and goes to the
 * next. Returns whether any is left. */
LSE_INLINE bool peel(const lse_criterion *criterion, const double *miss, const double *most,
                     double *level, double *left, double *worst) {
    double weight[RUN] = {0}, next[RUN];
    int more = 0;
    memcpy(next, most, sizeof next);
    for (size_t j = 0; j < criterion->environments; j++, miss += criterion->draws) {
        double own = criterion->weights[j];
#pragma omp simd
        for (size_t k = 0; k < RUN; k++) {
            weight[k] += miss[k] == level[k] ? own : 0;
            next[k] = (miss[k] > level[k]) & (miss[k] < next[k]) ? miss[k] : next[k];
        }
    }
    for (size_t k = 0; k < RUN; k++) {
        double moved = weight[k] < left[k] ? weight[k] : left[k];
        worst[k] += moved * (most[k] - level[k]);
        level[k] = next[k];
        left[k] = next[k] < most[k] ? left[k] - moved : 0;
        more |= left[k] > 0;
    }
    return more;
}

void lse_draw_outcomes(const lse_criterion *criterion, lse_design_room room, size_t draw) {
    for (size_t j = 0; j < criterion->environments; j++)
        room.outcome[j] =
            (lse_outcome){1 - room.miss[j * criterion->draws + draw], criterion->weights[j]};
}

LSE_VECTORISED void lse_draws_of_f(const lse_criterion *criterion, const lse_design_misses *misses,
                                   lse_design_room room, double *f) {
    if (!lse_graded(criterion)) {
        for (size_t k = 0; k < criterion->draws; k++)
            f[k] = lse_f_of_mass(criterion, misses->mass[k]);
        return;
    }
    for (size_t first = 0; first < criterion->draws; first += RUN) {
        const double *most = misses->most + first;
        double level[RUN], left[RUN], worst[RUN];
        for (size_t k = 0; k < RUN; k++)
            level[k] = misses->least[first + k], left[k] = criterion->eps / 2,
            worst[k] = misses->mass[first + k];
        for (size_t step = 0;
             step < MOST_PEELS && peel(criterion, room.miss + first, most, level, left, worst);)
            step++;
        for (size_t k = 0; k < RUN; k++) {
            f[first + k] = 1 - (worst[k] < most[k] ? worst[k] : most[k]);
            if (left[k] > 0) { /* among many environments, a heap is quicker */
                lse_draw_outcomes(criterion, room, first + k);
                f[first + k] =
                    lse_worst_mean(room.outcome, criterion->environments, criterion->eps);
            }
        }
    }
}

size_t lse_failing_draws(const lse_criterion *criterion, lse_cell_view view, size_t design,
                         lse_design_room room, uint64_t *failing) {
    lse_design_misses misses;
    double f[LSE_MOST_DRAWS];
    lse_sum_misses(criterion, view, design, room, &misses, NULL);
    lse_draws_of_f(criterion, &misses, room, f);
    size_t count = 0;
    memset(failing, 0, criterion->draws / 8);
    for (size_t k = 0; k < criterion->draws; k++) {
        bool fails = !lse_exceeds(f[k], criterion->alpha);
        failing[k / 64] |= (uint64_t)fails << k % 64;
        count += fails;
    }
    return count;
}
