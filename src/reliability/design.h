/* All that is said of one design. */
#ifndef LSE_RELIABILITY_DESIGN_H
#define LSE_RELIABILITY_DESIGN_H

#include "model/model.h"
#include "reliability/criterion.h"

/* With its grounds and the response that limits it. Fills those two for each of its cells. */
lse_verdict lse_verdict_of(const lse_criterion *criterion, size_t design, uint8_t *passing,
                           uint8_t *limiting, lse_design_room room);
/* Without a rank. The criterion must have draws. */
lse_outlook lse_outlook_of(const lse_model *model, const lse_criterion *criterion,
                           const lse_knobs *knobs, lse_verdict verdict, size_t design,
                           lse_design_room room);

#endif
