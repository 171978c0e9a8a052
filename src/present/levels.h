/* Factors' levels as a reader expects them: numbers rising, and words as the study lists them. */
#ifndef LSE_PRESENT_LEVELS_H
#define LSE_PRESENT_LEVELS_H

#include "present/subject.h"

double present_cell_value(const lse_study *study, size_t cell, size_t factor);
/* A factor's value for a label. On a page a long category gets its number in the study in front,
 * which still tells it apart when it is shortened. Returns buffer or the category's own label. */
const char *present_label(const present_subject *of, size_t factor, double value,
                          char buffer[PRESENT_LABEL_SIZE]);
/* A slot for each of some values of a factor. A slot of NAN has no label. */
present_axis present_values_axis(const present_subject *of, size_t factor, const double *values,
                                 size_t count);
/* The range of a factor, or a slot for each level of a category. */
present_axis present_factor_axis(const present_subject *of, size_t factor);

/* A slot for each level of a factor or, if they are more than `most`, for even steps of its value.
 */
typedef struct {
    size_t factor, count;
    size_t *slot;  /* of each level */
    double *value; /* the least in each slot, or NAN */
} present_slots;
present_slots present_level_slots(const present_subject *of, size_t factor, size_t most,
                                  bool falling);

/* The combinations of the factors of some whole entries: the designs, say, or the environments. */
typedef struct {
    const lse_study *study;
    size_t first_factor, factors, count;
    size_t *cell; /* the first with each combination, in order of their values */
} present_combinations;
present_combinations present_combine(const present_subject *of, size_t first_factor,
                                     size_t factors);
/* A slot for `each` neighbouring combinations. */
present_axis present_combinations_axis(const present_subject *of, const present_combinations *all,
                                       size_t each);

#endif
