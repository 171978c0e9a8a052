#include "tui/frame.h"
#include "tui/app.h"

enum { LEAST_WIDTH = 60, LEAST_HEIGHT = 16, LEAST_VIEW_BESIDE_PANEL = 9 };

static void draw_view(tui_app *app, const tui_view *view, tui_area area) {
    bool ready = app->model && (app->verdicts || lse_study_has_goal(app->study));
    app->shown.page = area.height - 3;
    if (view->needs_model && !ready)
        tui_placeholder(area,
                        app->results.fitting ? "Fitting the model…" : "There is no model to show.");
    else
        view->draw(app, tui_state(app, view), area);
}

static void draw_body(tui_app *app, tui_area body) {
    const tui_view *panel = app->shown.panel;
    int height = !panel ? 0 : panel->height ? panel->height(app) + 1 : body.height;
    int split = body.height - height;
    if (panel && split < LEAST_VIEW_BESIDE_PANEL)
        split = 0;
    /* The panel comes first, because its background work is the more urgent. */
    if (panel) {
        tui_fill(body, split, 0, body.width, TUI_ACCENT, "─");
        tui_print(body, split, 1, TUI_ACCENT | TUI_BOLD, " %s ", panel->name);
        draw_view(app, panel, tui_part(body, split + 1, 1, body.height, body.width - 2));
    }
    if (split > 0)
        draw_view(app, app->shown.view, tui_part(body, 0, 1, split, body.width - 1));
}

static void draw_too_small(tui_area screen) {
    char text[TUI_LINE_SIZE];
    snprintf(text, sizeof text, "Too small: levelset needs %d x %d, and this is %d x %d.",
             LEAST_WIDTH, LEAST_HEIGHT, screen.width, screen.height);
    tui_wrap(screen, 0, TUI_WARNING, text);
}

void tui_draw(tui_app *app) {
    tui_area screen = tui_terminal_frame(&app->terminal);
    int caret_y = -1, caret_x = 0;
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        draw_too_small(screen);
        /* Keys still work, so what they do stays in sight. */
        if (screen.height > 6)
            tui_draw_footer(app, tui_part(screen, 3, 0, screen.height, screen.width), &caret_y,
                            &caret_x);
    } else {
        int top = tui_draw_header(app, screen);
        int bottom = screen.height - tui_draw_footer(app, screen, &caret_y, &caret_x);
        draw_body(app, tui_part(screen, top, 0, bottom - top, screen.width));
    }
    tui_terminal_show(caret_y, caret_x);
    lse_arena_free(&app->scratch);
}
