/* Prices: costs as multiples of the cheapest run's, so that no choice depends on their unit. */
#ifndef LSE_SPACE_COST_H
#define LSE_SPACE_COST_H

#include "levelset/cost.h"

/* Of a run without a change: at least 1, and just 1 unless levels have costs. */
double lse_setting_price(const lse_study *study, const double *setting);
double lse_cell_price(const lse_study *study, size_t cell);
double lse_as_price(const lse_study *study, double cost);

#endif
