/* Depth first. A row is passed over when the later entries could no longer make up the sums. */
#include "study/combinations.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

/* Sums that a search may work out in vain, which take a few tenths of a second. Each combination
 * that it finds pays for so many of each constraint. */
static const double MOST_WORK = 1e7, WORK_EACH = 16;

typedef struct {
    double low, high;
} span;

typedef struct {
    const lse_study *study;
    lse_combinations *result;
    size_t width;
    bool *steady;    /* for each entry: it is one factor whose levels rise or fall throughout */
    span *rest;      /* for each entry and constraint: what the later entries can add */
    double *sum;     /* for each entry and constraint: what the earlier ones have added */
    uint32_t *level; /* of the combination so far */
    double work;
} walk;

static double term(const lse_study *study, const lse_entry *entry, size_t row, size_t constraint) {
    double sum = 0;
    for (size_t f = entry->first_factor; f < entry->first_factor + entry->factors; f++)
        sum += study->constraint[constraint].weight[f] * lse_entry_value(study, entry, row, f);
    return sum;
}

static void add_up_rest(walk *w) {
    size_t count = w->study->constraints;
    for (size_t e = w->result->entries - 1; e > 0; e--)
        for (size_t k = 0; k < count; k++) {
            span own = {INFINITY, -INFINITY}, later = w->rest[e * count + k];
            for (size_t row = 0; row < w->result->entry[e].rows; row++) {
                double value = term(w->study, &w->result->entry[e], row, k);
                own = (span){fmin(own.low, value), fmax(own.high, value)};
            }
            w->rest[(e - 1) * count + k] = (span){later.low + own.low, later.high + own.high};
        }
}

/* What this entry may add to a constraint's sum. */
static span allowed(const walk *w, size_t e, size_t k) {
    const lse_constraint *c = &w->study->constraint[k];
    size_t at = e * w->study->constraints + k;
    return (span){c->low - c->rounding - w->sum[at] - w->rest[at].high,
                  c->high + c->rounding - w->sum[at] - w->rest[at].low};
}

/* Narrows the rows of a steady entry to those that are allowed. */
static void narrow(const walk *w, size_t e, size_t *first, size_t *end) {
    const lse_entry *entry = &w->result->entry[e];
    const double *values = w->study->factor[entry->first_factor].values;
    for (size_t k = 0; w->steady[e] && k < w->study->constraints; k++) {
        double weight = w->study->constraint[k].weight[entry->first_factor];
        bool rises = (weight > 0) == (values[0] < values[entry->rows - 1]);
        span own = allowed(w, e, k);
        if (weight == 0)
            continue;
        LSE_BISECT(*first, *end, at,
                   rises ? weight * values[at] < own.low : weight * values[at] > own.high);
        size_t past = *first;
        LSE_BISECT(past, *end, at,
                   rises ? weight * values[at] <= own.high : weight * values[at] >= own.low);
        *end = past;
    }
}

static bool take_row(walk *w, size_t e, size_t row) {
    const lse_entry *entry = &w->result->entry[e];
    size_t count = w->study->constraints;
    w->work += (double)(count * entry->factors);
    for (size_t k = 0; k < count; k++) {
        double value = term(w->study, entry, row, k);
        span own = allowed(w, e, k);
        if (value < own.low || value > own.high)
            return false;
        w->sum[(e + 1) * count + k] = w->sum[e * count + k] + value;
    }
    memcpy(w->level + entry->first_factor - w->result->entry->first_factor,
           entry->level + row * entry->factors, entry->factors * sizeof *w->level);
    return true;
}

/* False once the search is over. */
static bool descend(walk *w, size_t e) {
    lse_combinations *result = w->result;
    if (e == result->entries) {
        if (result->level)
            memcpy(result->level + result->found * w->width, w->level, w->width * sizeof *w->level);
        w->work -= WORK_EACH * (double)w->study->constraints;
        return ++result->found <= result->most;
    }
    size_t row = 0, end = result->entry[e].rows;
    narrow(w, e, &row, &end);
    for (w->work += (double)w->study->constraints; row < end; row++) {
        result->gave_up = w->work > MOST_WORK;
        if (result->gave_up || (take_row(w, e, row) && !descend(w, e + 1)))
            return false;
    }
    return true;
}

static bool is_steady(const lse_study *study, const lse_entry *entry) {
    const double *values = study->factor[entry->first_factor].values;
    for (size_t i = 2; entry->factors == 1 && i < entry->rows; i++)
        if ((values[i - 1] < values[i]) != (values[0] < values[1]))
            return false;
    return entry->factors == 1;
}

bool lse_combinations_find(const lse_study *study, lse_combinations *combinations) {
    LSE_SCRATCH(arena);
    size_t entries = combinations->entries;
    const lse_entry *last = &combinations->entry[entries - 1];
    size_t width = last->first_factor + last->factors - combinations->entry->first_factor;
    walk w = {.study = study,
              .result = combinations,
              .width = width,
              .steady = LSE_TAKE(&arena, bool, entries),
              .rest = LSE_TAKE(&arena, span, (entries * study->constraints)),
              .sum = LSE_TAKE(&arena, double, (entries + 1) * study->constraints),
              .level = LSE_TAKE(&arena, uint32_t, width)};
    if (arena.failed)
        return false;
    for (size_t e = 0; e < entries; e++)
        w.steady[e] = is_steady(study, &combinations->entry[e]);
    add_up_rest(&w);
    combinations->found = 0;
    descend(&w, 0);
    return true;
}
