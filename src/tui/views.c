/* The list of views and panels, and which of them is open. */
#include "tui/app.h"

#include <stdlib.h>

/* In the order of the tabs. */
const tui_view *const tui_views[] = {
    &tui_answer_view,   //
    &tui_grid_view,     //
    &tui_bounds_view,   //
    &tui_window_view,   //
    &tui_design_view,   //
    &tui_best_view,     //
    &tui_slice_view,    //
    &tui_progress_view, //
    &tui_plane_view,    //
    &tui_log_view,      //
    &tui_model_view,    //
    &tui_factors_view,  //
    NULL,
};

const tui_view *const tui_panels[] = {&tui_tune_panel,
                                      &tui_setting_panel,
                                      &tui_waiting_panel,
                                      &tui_paste_panel,
                                      &tui_plan_panel,
                                      &tui_help_panel,
                                      NULL};

enum {
    VIEWS = sizeof tui_views / sizeof(void *) - 1,
    ALL = VIEWS + sizeof tui_panels / sizeof(void *) - 1
};
_Static_assert((int)ALL <= (int)TUI_MAX_VIEWS, "tui_app has no room for so many states");

static const tui_view *view_at(size_t index) {
    return index < VIEWS ? tui_views[index] : tui_panels[index - VIEWS];
}

static size_t index_of(const tui_view *view) {
    size_t index = 0;
    while (index + 1 < ALL && view_at(index) != view)
        index++;
    return index;
}

bool tui_has_specification(const lse_study *study) {
    return !lse_study_has_goal(study);
}

bool tui_view_applies(const tui_app *app, const tui_view *view) {
    return !view->applies || view->applies(app->study);
}

void *tui_state(const tui_app *app, const tui_view *view) {
    return app->shown.state[index_of(view)];
}

const tui_view *tui_front(const tui_app *app) {
    return app->shown.panel ? app->shown.panel : app->shown.view;
}

void tui_views_free(tui_app *app) {
    for (size_t i = 0; i < ALL; i++) {
        if (app->shown.state[i] && view_at(i)->release)
            view_at(i)->release(app->shown.state[i]);
        free(app->shown.state[i]);
        app->shown.state[i] = NULL;
    }
}

bool tui_views_reset(tui_app *app) {
    tui_views_free(app);
    for (size_t i = 0; i < ALL; i++) {
        app->shown.state[i] = calloc(1, view_at(i)->state_size + 1);
        if (!app->shown.state[i])
            return false;
    }
    app->shown.response = app->study->lead;
    app->shown.joint = present_deciders(app->study) > 1;
    const tui_view *view = app->shown.view;
    if (!view || !tui_view_applies(app, view))
        view = tui_has_specification(app->study) ? &tui_grid_view : &tui_best_view;
    tui_show(app, view);
    return true;
}

static void enter(tui_app *app, const tui_view *view) {
    if (view->enter)
        view->enter(app, tui_state(app, view));
}

void tui_show(tui_app *app, const tui_view *view) {
    app->shown.panel = NULL;
    app->shown.view = view;
    enter(app, view);
}

void tui_choose_first_view(tui_app *app) {
    if (!app->shown.chosen && app->verdicts && app->verdicts->done)
        tui_show(app, &tui_answer_view);
    app->shown.chosen |= app->verdicts != NULL;
}

void tui_show_neighbour(tui_app *app, int step) {
    size_t index = index_of(app->shown.view);
    do
        index = (index + (step > 0 ? 1 : VIEWS - 1)) % VIEWS;
    while (!tui_view_applies(app, tui_views[index]));
    tui_show(app, tui_views[index]);
}

void tui_open_panel(tui_app *app, const tui_view *panel) {
    app->shown.panel = app->shown.panel == panel ? NULL : panel;
    if (app->shown.panel)
        enter(app, panel);
}

void tui_close_panel(tui_app *app) {
    app->shown.panel = NULL;
}

bool tui_clicked(const tui_app *app, tui_area area, int y, int x, int width) {
    int column = app->terminal.click_x - area.left - x;
    return app->shown.click && app->terminal.click_y == area.top + y && column >= 0 &&
           column < width;
}

void tui_scroll_move(tui_app *app, void *state, int down, int right) {
    (void)app, (void)right;
    size_t *place = state;
    *place = tui_step(*place, down, TUI_ALL_THE_WAY);
}
