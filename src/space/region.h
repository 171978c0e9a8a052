/* Where the study's constraints let a point lie, as if every tied factor were continuous. */
#ifndef LSE_SPACE_REGION_H
#define LSE_SPACE_REGION_H

#include "study/constraints.h"

typedef struct {
    lse_ties ties;
    bool *tied;     /* one a factor */
    double *centre; /* the tied factors' values there */
    size_t axes;    /* as many as the region has dimensions, the longest last */
    double *axis;   /* for each, the change in what every side of the polytope bounds */
} lse_region;

/* Fails if no setting has the fixed values (may be NULL) and keeps to the constraints. */
lse_region *lse_region_new(const lse_study *study, const double *fixed, lse_arena *arena,
                           lse_error *error);

/* Moves a point to the nearest in the region, each coordinate's move counted in units of its
 * `freedom`; 0 holds it. False, with the point as it was, if there is none. */
bool lse_region_project(const lse_region *region, const double *freedom, double *point);

/* Leaves a point that lies in the region, and replaces any other by one that is uniform over it.
 * `shares` has one from 0 to 1 for each factor, and shares that are spread evenly spread the
 * points. */
void lse_region_place(const lse_region *region, const double *shares, uint64_t seed, size_t index,
                      double *point);
/* Puts the point at the region's centre. */
void lse_region_centre(const lse_region *region, double *point);

#endif
