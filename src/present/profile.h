/* The profiler: any response along any factor, through a setting. */
#ifndef LSE_PRESENT_PROFILE_H
#define LSE_PRESENT_PROFILE_H

#include "present/subject.h"

/* Gives one factor of a setting that value. Those that constraints tie to it follow, as little as
 * they must. On failure the setting is as it was. */
bool present_move_along(const lse_study *study, double *setting, size_t factor, double value,
                        lse_error *error);

/* A slice of that model's response, for a study of any kind: at a factor's levels, or at `points`
 * steps over its range if it has none or more. The setting moves as above. It has no acquisition,
 * and its readings are those that differ from the setting in that factor alone. It is all in
 * `memory`. NULL on failure. */
lse_slice *present_profile(const lse_model *model, const double *setting, size_t factor,
                           size_t points, double beta, lse_arena *memory, lse_error *error);

#endif
