/* The limits that a search must keep to. */
#ifndef LSE_OPTIMIZE_LIMITS_H
#define LSE_OPTIMIZE_LIMITS_H

#include "model/model.h"
#include "optimize/criterion.h"

typedef struct {
    size_t count; /* of those whose models are informed */
    lse_search_limit limit[LSE_MAX_RESPONSES];
    bool blind; /* one that no model can place yet has been missed */
} lse_search_limits;

/* Whether the row has a reading of every response that decides, and each meets its limit, less eta.
 */
bool lse_row_meets_limits(const lse_study *study, const lse_row *row);

/* Their surrogates live in the arena. */
bool lse_limits_gather(const lse_model *model, lse_search_limits *limits, lse_arena *arena);
/* Fills the logarithm of the chance that each point meets them all. */
bool lse_limits_log_chances(const lse_search_limits *limits, lse_points points, double *chances);

#endif
