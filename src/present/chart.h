/* Charts as series of points with a meaning each, which a front end draws in its own way. */
#ifndef LSE_PRESENT_CHART_H
#define LSE_PRESENT_CHART_H

#include "present/levels.h"

/* In the order of drawing. */
typedef enum {
    PRESENT_BAND,     /* joined, from y to z */
    PRESENT_INTERVAL, /* at each x alone, from y to z */
    PRESENT_UPRIGHT,  /* a rule at x */
    PRESENT_LEVEL,    /* a rule at y */
    PRESENT_LIMIT,    /* the same, for the specification */
    PRESENT_FAINT,    /* points that the curve may cover */
    PRESENT_GUIDE,    /* a line to compare with */
    PRESENT_CURVE,
    PRESENT_ESTIMATE, /* the rest are points */
    PRESENT_SHADED,   /* by z */
    PRESENT_READING,
    PRESENT_AT_MOST, /* readings past the instrument's range */
    PRESENT_AT_LEAST,
    PRESENT_SUSPECT,
    PRESENT_CHOSEN,
    PRESENT_ROLES,
} present_role;

typedef struct {
    size_t count;
    double *x, *y, *z; /* x rises in what is joined */
} present_series;

typedef struct {
    lse_arena *scratch;
    size_t most; /* points in a series */
    present_axis x, y, z;
    const char *label[PRESENT_ROLES]; /* for a legend; may be NULL */
    present_series series[PRESENT_ROLES];
} present_chart;

/* Adds a point, and widens the axes to hold it. What its role does not use is NAN. */
void present_plot(present_chart *chart, present_role role, double x, double y, double z);

/* A design in each of the environments. The estimates, or the curve if there is one numeric
 * environment factor, have a point for each in order; its y is NAN while the model cannot say. */
present_chart present_profile_chart(const present_subject *of,
                                    const present_combinations *environments, size_t design);
/* Each reading of the check against its prediction. */
present_chart present_check_chart(const present_subject *of);
/* The readings in turn, and the best so far. The chosen point is where the best was reached. */
present_chart present_history_chart(const present_subject *of, bool by_cost);
/* The model along one factor, with a rule at one of its values. */
present_chart present_slice_chart(const present_subject *of, const lse_slice *slice, double at);
/* One response axis for several slices, so that a factor that does not matter looks flat. */
present_axis present_slices_axis(const present_subject *of, lse_slice *const *slices, size_t count);
/* The point of a slice's axis that is nearest to a value. */
size_t present_slice_index(const lse_slice *slice, size_t axis, double value);
/* The structure's summary plot, against one direction or two. */
present_chart present_directions_chart(const present_subject *of, size_t directions);
present_chart present_eigenvalue_chart(const present_subject *of);

#endif
