/* The responses that decide, taken together. */
#ifndef LSE_RELIABILITY_JOINT_H
#define LSE_RELIABILITY_JOINT_H

#include "reliability/tally.h"

/* Makes a new fit ready to be judged, most quickly with these knobs. */
bool lse_prepare_verdicts(lse_model *model, const lse_knobs *knobs, lse_job job);
lse_criterion lse_model_criterion(const lse_model *model, const lse_knobs *knobs);

/* What another run in a cell could give the responses that decide, from the least to the most. */
typedef enum {
    LSE_NEEDS_NOTHING,
    LSE_NEEDS_REPLICATE, /* one is noisy */
    LSE_NEEDS_READING,   /* one has none */
    LSE_NEEDS_REPEAT,    /* one has a suspect reading */
} lse_need;

lse_need lse_cell_needs(const lse_model *model, size_t cell);
/* The most rows of each kind that any of those responses has in a cell. */
lse_cell_rows lse_deciding_rows(const lse_model *model, size_t cell);
/* Whether all those responses are informed, and the fewest readings that any has. */
bool lse_all_informed(const lse_model *model);
size_t lse_fewest_readings(const lse_model *model);

#endif
