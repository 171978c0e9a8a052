/* What the views of a goal, and those that slice the model, share. */
#ifndef TUI_GOAL_H
#define TUI_GOAL_H

#include "present/chart.h"
#include "tui/app.h"

/* NULL until it is ready. */
const lse_optimum *tui_need_optimum(tui_app *app);

/* False, after saying why in the area, while there is no model or no cursor to slice through. */
bool tui_can_slice(const tui_app *app, tui_area area);
/* A value on a factor's axis, with the digits that tell it from its neighbours. Returns buffer or a
 * category's label. */
const char *tui_axis_value(const lse_study *study, size_t factor, double value,
                           char buffer[LSE_NUMBER_SIZE]);
/* The worst and the best acquisition value of some slices. */
void tui_acquisition_range(const lse_study *study, lse_slice *const *slices, size_t count,
                           double range[2]);

/* Moves the cursor along one factor, by tui_view.move's steps. */
void tui_step_factor(tui_app *app, size_t factor, int steps);
bool tui_has_goal(const tui_app *app);
void tui_go_to_believed(tui_app *app);
#define TUI_BELIEVED_ACTION                                                                        \
    {                                                                                              \
        {'b'}, "best", "to best", "Move the cursor to the setting that the model believes best",   \
            tui_go_to_believed, tui_has_goal                                                       \
    }

#endif
