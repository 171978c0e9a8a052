/* What the log itself says of each cell, apart from any prediction. */
#ifndef LSE_RELIABILITY_TALLY_H
#define LSE_RELIABILITY_TALLY_H

#include "model/model.h"
#include "reliability/criterion.h"

/* Of one response. */
struct lse_tally {
    lse_cell_rows *rows; /* all are one a cell */
    uint8_t *facts;      /* see criterion.h */
    bool *spent;         /* another replicate would add nothing */
    bool *to_repeat;     /* it has a suspect reading and no other, or would confirm a shift */
};

/* The cell whose next reading would confirm the model's shift, or LSE_NONE. */
size_t lse_confirming_cell(const lse_model *model);
/* Fills the tally of each of the fit's models. */
bool lse_tally_cells(lse_model *model);

#endif
