/* Cells as heat maps show them: what is known of each, and steps of shade for values. */
#ifndef LSE_PRESENT_HEAT_H
#define LSE_PRESENT_HEAT_H

#include "present/levels.h"

/* NAN in place of a prediction that says nothing yet. */
lse_prediction present_cell_prediction(const present_subject *of, size_t cell);

/* What the log holds for a cell. The greatest that applies is the one to show. */
typedef enum {
    PRESENT_NO_MARK,
    PRESENT_MEASURED,
    PRESENT_PENDING,
    PRESENT_FAILED,
    PRESENT_MARKS
} present_mark;
extern const char *const present_mark_name[PRESENT_MARKS];
present_mark present_cell_mark(const lse_model *model, size_t cell);

/* By how much a value of the response passes; negative if it fails, and NAN without a limit. */
double present_margin(const present_subject *of, double value);

enum { PRESENT_SHADES = 10 };

/* The first and the last step are open-ended. */
typedef struct {
    const char *name, *unit;
    size_t steps;
    double edge[PRESENT_SHADES + 1];
    int shade[PRESENT_SHADES]; /* of each step, from 0 to PRESENT_SHADES - 1 */
    double pass[2]; /* a diverging scale's limits, one of which may be infinite; else NAN */
} present_scale;

/* Shades rise over the axis's range. */
present_scale present_sequential(present_axis values);
/* The lower half of the shades fails and the upper passes; the outer are far from a limit. */
present_scale present_diverging(present_axis values, lse_aim aim, lse_limit limit);
/* For the response in focus: diverging if it decides, and else sequential. */
present_scale present_response_scale(const present_subject *of, present_axis values);
size_t present_scale_step(const present_scale *scale, double value);

/* The response in focus in every cell of a study. Neighbours share a tile if they are too many, and
 * it shows the worst of them, so that shrinking the map hides no failure. */
typedef struct {
    present_combinations rows, columns;
    size_t rows_a_tile, columns_a_tile;
    bool rows_are_designs; /* one to a tile */
    bool rows_by_merit;    /* from best to worst, and not by their values */
    size_t down, across;   /* tiles */
    /* One a tile: an lse_passing, a present_mark, and whether the mean passes. */
    uint8_t *passing, *marks, *within;
    /* The same for all responses together, and the one likeliest to fail the worst of its cells. */
    uint8_t *all_passing, *limiting;
    double *mean;
    present_scale scale;
} present_heat_map;
present_heat_map present_heat_map_of(const present_subject *of, size_t most_down,
                                     size_t most_across);

#endif
