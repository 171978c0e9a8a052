/* What the settings themselves allow, before any response is looked at. */
#ifndef LSE_STRUCTURE_ESTIMABILITY_H
#define LSE_STRUCTURE_ESTIMABILITY_H

#include "structure/groups.h"

typedef struct {
    size_t inputs; /* independent ones, or as many as there would be with more samples */
    lse_groups groups;
    bool crowded; /* the groups are far fewer than their members */
    /* Nearly every sample changes one factor of a common setting. Directions can then be bent to
     * fit any response, and would predict held-out samples too. */
    bool one_at_a_time;
    /* One a factor: */
    lse_standing *standing;
    double *inflation; /* of its weight's variance, by correlation with the others */
} lse_estimability;

/* Also gives the samples their `whole`. */
bool lse_assess_estimability(lse_samples *samples, lse_estimability *estimability, lse_arena *arena,
                             lse_error *error);

#endif
