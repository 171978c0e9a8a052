/* Views and actions: what the screen shows, and what its keys do. A new view is one file, a
 * declaration here and a line in views.c. */
#ifndef LSE_TUI_VIEW_H
#define LSE_TUI_VIEW_H

#include "tui/terminal.h"

typedef struct tui_app tui_app;

enum { TUI_ACTION_KEYS = 4, TUI_MAX_VIEWS = 24, TUI_ALL_THE_WAY = 1 << 28 };

/* One row feeds the keys, the `:` commands, the key bar, the help and the test of the docs. */
typedef struct {
    int keys[TUI_ACTION_KEYS];
    const char *command; /* "set KEY VALUE": its first word runs it after `:`. May be NULL */
    const char *label;   /* for the key bar, or NULL to leave it out */
    const char *help;
    void (*run)(tui_app *app);           /* app->key and app->argument say how it was called */
    bool (*applies)(const tui_app *app); /* NULL: always */
} tui_action;

/* A view fills the middle of the screen. A panel is a view that opens over it for a while. Every
 * operation but draw may be NULL. */
typedef struct {
    const char *name;
    int key; /* the capital letter that opens it, or 0 */
    const char *help;
    bool (*applies)(const lse_study *study);
    /* The state starts zeroed, and starts again when the study's factors change. */
    size_t state_size;
    void (*release)(void *state); /* frees what the state points to */
    void (*enter)(tui_app *app, void *state);
    /* app->model and app->verdicts may be NULL, unless needs_model is set. */
    void (*draw)(tui_app *app, void *state, tui_area area);
    bool needs_model;
    bool one_response; /* it shows tui_shown.response */
    /* Arrows give one step, page keys many, and Home and End TUI_ALL_THE_WAY. */
    void (*move)(tui_app *app, void *state, int down, int right);
    const tui_action *actions; /* these come before the general ones; the last is zeroed */
    /* Panels only. */
    int (*height)(const tui_app *app);       /* the lines it wants; NULL: all */
    void (*type)(tui_app *app, void *state); /* a digit opens this prompt, not the reading's */
} tui_view;

extern const tui_view tui_grid_view, tui_bounds_view, tui_window_view, tui_design_view;
extern const tui_view tui_answer_view, tui_progress_view, tui_model_view, tui_log_view;
extern const tui_view tui_best_view, tui_slice_view, tui_plane_view;
extern const tui_view tui_factors_view;
extern const tui_view tui_tune_panel, tui_setting_panel, tui_waiting_panel, tui_paste_panel;
extern const tui_view tui_plan_panel, tui_help_panel;

/* What is open, and what each view and panel remembers. */
typedef struct {
    const tui_view *view, *panel;
    void *state[TUI_MAX_VIEWS];
    size_t response; /* for the views that show one at a time */
    bool chosen;     /* a key has come, or the first verdicts have chosen the view */
    bool joint;      /* the grid shows them all together */
    bool by_count;   /* histories go by measurements, although the study has costs */
    int page;        /* the lines that a page key moves */
    bool click;      /* this frame is drawn to find what was clicked */
} tui_shown;

/* views.c: both lists end in NULL. */
extern const tui_view *const tui_views[], *const tui_panels[];
/* For tui_view.applies. */
bool tui_has_specification(const lse_study *study);
bool tui_view_applies(const tui_app *app, const tui_view *view);
/* Gives every view a new state, and keeps the open view if it still applies. */
bool tui_views_reset(tui_app *app);
void tui_views_free(tui_app *app);
void *tui_state(const tui_app *app, const tui_view *view);
/* The open panel, or else the view. */
const tui_view *tui_front(const tui_app *app);
void tui_show(tui_app *app, const tui_view *view);
/* A study that is finished when it is opened shows its answer. */
void tui_choose_first_view(tui_app *app);
void tui_show_neighbour(tui_app *app, int step);
void tui_open_panel(tui_app *app, const tui_view *panel);
void tui_close_panel(tui_app *app);
/* A `move` for a state that starts with a size_t place in a list, which `draw` keeps in range. */
void tui_scroll_move(tui_app *app, void *state, int down, int right);
/* Call it while drawing: whether the user has just clicked on that stretch of a line. */
bool tui_clicked(const tui_app *app, tui_area area, int y, int x, int width);

/* actions.c: gives an arrow key to the `move` of the view in front. */
void tui_arrow(tui_app *app);
/* view_log.c: opens the log on a row of any snapshot. */
void tui_show_row(tui_app *app, const lse_row *row);
/* panel_paste.c: opens the preview of the input's paste. */
void tui_preview_paste(tui_app *app);
/* panel_waiting.c */
void tui_open_waiting(tui_app *app);
void tui_run_command(tui_app *app);
/* panel_setting.c */
/* The nearest level in a direction, or a round step of a continuous factor. */
double tui_setting_stepped(const lse_factor *factor, double value, int direction);
void tui_at_command(tui_app *app);
void tui_hold_command(tui_app *app);

#endif
