/* One mistyped reading can hide every effect, so those that the model check suspects are left out.
 */
#ifndef LSE_STRUCTURE_SLIPS_H
#define LSE_STRUCTURE_SLIPS_H

#include "structure/holdout.h"

/* Gives the samples their slips. It fits a model, but only if a held-out run was missed by far. */
bool lse_find_slips(lse_samples *samples, const lse_holdout *holdout, lse_error *error);

#endif
