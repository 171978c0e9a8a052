/* What a study holds beyond its public struct: the indices that make look-ups fast. */
#ifndef LSE_STUDY_SPACE_H
#define LSE_STUDY_SPACE_H

#include "base/arena.h"
#include "base/set.h"
#include "levelset/study.h"

#include <stdatomic.h>

typedef struct {
    const double *sorted;   /* the values, ascending */
    const size_t *level_at; /* the level at each place in `sorted`; NULL if that is the place */
    lse_set labels;
} lse_factor_index;

typedef struct {
    size_t stride; /* cells from one row to the next */
    /* Rows by first value, then second, and so on. NULL if they are just one factor's levels. */
    const size_t *order;
} lse_entry_index;

/* What the rows of one entry add to a run. */
typedef struct {
    const double *cost; /* one a row, or NULL */
    double least;
    const size_t *order; /* of lse_entry_order */
} lse_row_costs;

typedef struct {
    lse_study study; /* first, so that either pointer gives the other */
    atomic_size_t references;
    lse_arena arena;
    char warning[LSE_MESSAGE_SIZE];
    size_t knobs;  /* in study.knob, those of a search included */
    lse_set names; /* of the factors */
    lse_factor_index *factor;
    lse_entry_index *entry;
    /* The entries as the file has them, before constraints joined any. */
    size_t written_entries;
    const lse_entry *written;
    lse_row_costs *row_costs; /* one for each of those */
    double cheapest;          /* what a run costs at least; above 0 */
} lse_whole_study;

static inline const lse_whole_study *lse_whole(const lse_study *study) {
    return (const lse_whole_study *)study;
}

/* These sort what the functions below search. The first also sets each factor's low and high. */
bool lse_index_factors(lse_whole_study *whole, lse_error *error);
bool lse_index_entries(lse_whole_study *whole, lse_error *error);
/* Whether a factor, a response or a block has that name. */
bool lse_name_is_taken(const lse_study *study, const char *name);
/* An entry's rows by first value, then second, and so on; or NULL without memory. */
const size_t *lse_entry_order(lse_whole_study *whole, const lse_entry *entry);

/* A value on the scale on which its factor is spaced. */
double lse_factor_scale(const lse_factor *factor, double value);
/* The place in `sorted` of the nearest level. */
size_t lse_nearest_place(const lse_study *study, size_t factor, double value);
/* That of a design's own level. */
size_t lse_design_place(const lse_study *study, size_t design, size_t factor);
/* The distance on the factor's scale from a place in `sorted` to its nearer neighbour. */
double lse_level_gap(const lse_study *study, size_t factor, size_t place);
/* How far a value lies outside the factor's range, on its scale; 0 inside. */
double lse_distance_outside(const lse_factor *factor, double value);
/* The width of the range on the factor's scale, or for a single level something like it. */
double lse_factor_span(const lse_factor *factor);
/* The row of an entry that is nearest to these values, one for each of its factors. */
size_t lse_nearest_row(const lse_study *study, size_t entry, const double *values);
/* The same for any entry, given its order. */
size_t lse_nearest_row_of(const lse_study *study, const lse_entry *entry, const size_t *order,
                          const double *values);

/* Fails if the factor has log: true and the value is not above 0. */
bool lse_value_suits_scale(const lse_factor *factor, double value, lse_error *error);

/* Counts the labels that text may be, and leaves one of them in *level: the label that is exactly
 * text, or else all that differ from it only in letter case. */
size_t lse_label_find(const lse_set *set, const char *const *labels, const char *text,
                      size_t *level);
/* Whether text is a label of any category, in any letter case: for lse_table_options.is_label. */
bool lse_study_has_label(const void *study, const char *text);

/* The value that a row of an entry gives one of its factors, which is counted within the study. */
static inline double lse_entry_value(const lse_study *study, const lse_entry *entry, size_t row,
                                     size_t factor) {
    return study->factor[factor]
        .values[entry->level[row * entry->factors + factor - entry->first_factor]];
}

/* Whether it has one factor, and no constraint has taken any of its levels away. */
static inline bool lse_rows_are_levels(const lse_study *study, const lse_entry *entry) {
    return entry->factors == 1 && entry->rows == study->factor[entry->first_factor].levels;
}

/* The levels of a factor in rising order. */
double lse_sorted_level(const lse_study *study, size_t factor, size_t place);
/* How many values a continuous factor's resolution leaves, or INFINITY; and the kth of them. */
double lse_step_count(const lse_factor *factor);
double lse_step_value(const lse_factor *factor, size_t k);
/* The next value that a numeric factor can be set to, up (1) or down (-1) from one; NAN at the end.
 */
double lse_value_beside(const lse_study *study, size_t factor, double value, int direction);
/* A value cut to so many significant digits. */
double lse_rounded(double value, int digits);

#endif
