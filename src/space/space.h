/* The points that may be chosen, in the model's coordinates. */
#ifndef LSE_SPACE_H
#define LSE_SPACE_H

#include "model/points.h"
#include "space/region.h"

/* Dimensions that vary together: one continuous number, or a choice among rows. */
typedef struct {
    size_t first, dimensions;
    lse_points rows;  /* none if continuous */
    bool ordered;     /* one number with a range, along which a search may slide */
    bool stepped;     /* its rows only round that number, and are not each a choice of equal rank */
    double low, high; /* that range */
    /* NULL, or one a row: the share of an even sequence that falls on it and on those before. */
    const double *share;
} lse_part;

/* Settings that are measured, planned or failed. Each closes the points that have its rows and lie
 * within `radius`, a share of the range, in every continuous dimension. */
typedef struct {
    size_t count;
    double *point; /* one after another */
    double *radius;
} lse_taken;

typedef struct {
    size_t dimensions, parts;
    const lse_part *part;
    const double *reach;      /* one a dimension: a continuous one's range, or 0 */
    const lse_region *region; /* NULL without constraints */
    /* Rounds numbers to what can be set within the constraints. False if the point cannot be
     * measured. */
    bool (*settle)(void *context, double *point);
    void *context;
    bool listed; /* there are few points, and `list` holds them all */
    lse_points list;
    lse_taken taken;
} lse_space;

/* Adds to `taken`, which must have room. */
void lse_space_take(lse_space *space, const double *point, double radius);
/* Settles a point whose parts are on their rows, and tells whether it may be chosen. */
bool lse_space_admits(const lse_space *space, double *point);

/* Whether a constraint ties the part to others. */
bool lse_part_is_tied(const lse_space *space, const lse_part *part);
void lse_part_choose(const lse_part *part, size_t row, double *point);
/* The value that lies a share `u` of the way through the part's range or rows. */
void lse_part_place(const lse_part *part, double u, double *point);
/* The row nearest to a point, whose part it then becomes. For a continuous part, the range's. */
size_t lse_part_snap(const lse_part *part, double *point);

/* Points first .. first + count - 1 of an even, endless sequence, one after another. Point 1 of
 * the Sobol' sequence is the centre, which is the nearest to wherever the best may be. Numbers that
 * constraints tie lie in the region, but not yet on their rows. */
void lse_space_sequence(const lse_space *space, lse_sampler sampler, uint64_t seed, size_t first,
                        size_t count, double *points);

#endif
