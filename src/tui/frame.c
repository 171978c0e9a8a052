#include "tui/frame.h"
#include "tui/app.h"
#include "tui/feed.h"
#include "tui/knobs.h"

#include <string.h>

enum { LEAST_WIDTH = 60, LEAST_HEIGHT = 16, ROOMY_HEIGHT = 20, LEAST_VIEW_BESIDE_PANEL = 9 };
static const double long_work = 0.5;

static tui_area left_of(tui_area area, int x) {
    return tui_part(area, 0, 0, area.height, x);
}

static int draw_counts(const tui_app *app, tui_area line) {
    static const lse_class classes[] = {LSE_RELIABLE, LSE_UNRELIABLE, LSE_UNDECIDED};
    if (!app->verdicts)
        return tui_right(line, 0, TUI_BAR, " H -  L -  U - ");
    const lse_counts *counts = &app->verdicts->counts;
    const size_t count[] = {counts->reliable, counts->unreliable, counts->undecided};
    for (size_t i = TUI_COUNT(classes); i-- > 0;)
        line.width = tui_right(line, 0, tui_class_tile(classes[i]) | TUI_BOLD, " %c %zu ",
                               classes[i], count[i]);
    return line.width;
}

static int draw_best(const tui_app *app, tui_area line) {
    size_t best = lse_best_row(app->study, app->rows);
    if (best == LSE_NONE)
        return line.width;
    return tui_right(line, 0, TUI_PASS_TILE | TUI_BOLD, " best %.6g ", app->rows->row[best].value);
}

static void draw_title(const tui_app *app, tui_area line) {
    char aim[TUI_LINE_SIZE];
    lse_study_describe(app->study, &app->knobs, aim, sizeof aim);
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        if (app->study->knob[i].kind >= LSE_KNOB_H && tui_knob_overridden(app, i) &&
            aim[strlen(aim) - 1] != '*')
            present_append(aim, sizeof aim, "*");
    tui_fill(line, 0, 0, line.width, TUI_BAR, " ");
    line.width = tui_right(line, 0, TUI_BAR, " %zu measured ", app->rows->measurements);
    line.width = (lse_study_has_goal(app->study) ? draw_best : draw_counts)(app, line) - 1;
    int room = line.width - tui_width(line.look, aim) - 3, x = 1;
    if (room > 8) {
        x = tui_text(left_of(line, room), 0, x, TUI_BAR | TUI_BOLD, app->study->title);
        x = tui_text(line, 0, x, TUI_BAR, " · ");
    }
    tui_text(line, 0, x, TUI_BAR, aim);
}

/* Returns where it starts. */
static int draw_activity(tui_app *app, tui_area line) {
    char text[TUI_LINE_SIZE], stage[96];
    double seconds = 0, done = 0;
    bool slow = tui_worker_busy(app->worker, &seconds, stage, sizeof stage, &done) &&
                seconds > long_work && *stage;
    if (slow)
        line.width = tui_right(line, 0, app->results.stale ? TUI_WARNING : TUI_DIM, "  %s%s %.0f%%",
                               app->results.stale ? "updating: " : "", stage, 100 * done);
    else if (app->results.stale)
        line.width =
            tui_right(line, 0, TUI_WARNING, "  %s",
                      app->notices.trouble[TUI_MODEL_TROUBLE][0] ? "out of date" : "updating…");
    if (app->rig.playing || tui_rig_running(app))
        line.width = tui_right(line, 0, TUI_ACCENT | TUI_BOLD, "  ▸ %s",
                               app->rig.playing ? "playing" : "measuring");
    if (tui_feed_status(app, text))
        line.width = tui_right(line, 0, TUI_DIM, "  %s", text);
    if (app->rows->pending)
        line.width = tui_right(line, 0, TUI_DIM, "  %zu pending", app->rows->pending);
    return line.width;
}

static int draw_knob(const tui_app *app, tui_area line, int x, size_t knob) {
    bool overridden = tui_knob_overridden(app, knob);
    char value[LSE_NUMBER_SIZE];
    snprintf(value, sizeof value, "%g%s", lse_knob_get(&app->knobs, &app->study->knob[knob]),
             overridden ? "*" : "");
    if (x + (int)(strlen(app->study->knob[knob].name) + 1 + strlen(value)) > line.width)
        return x;
    x = tui_print(line, 0, x, TUI_DIM, "%s ", app->study->knob[knob].name);
    return tui_text(line, 0, x, overridden ? TUI_WARNING | TUI_BOLD : TUI_PLAIN, value) + 2;
}

/* The knobs that fit, but always those that are overridden. */
static void draw_knobs(const tui_app *app, tui_area line) {
    enum { ROOM_FOR_ONE = 14 };
    int overridden = 0, x = 0;
    size_t count = lse_knob_count(app->study);
    for (size_t i = 0; i < count; i++)
        overridden += tui_knob_overridden(app, i);
    if (overridden && line.width > tui_max(50, ROOM_FOR_ONE * (overridden + 1)))
        line.width = tui_right(line, 0, TUI_WARNING, "  * not saved");
    for (size_t i = 0; i < count; i++) {
        if (tui_knob_overridden(app, i)) {
            overridden--;
            x = draw_knob(app, line, x, i);
        } else if (app->study->knob[i].kind < LSE_KNOB_H) {
            x = draw_knob(app, left_of(line, line.width - ROOM_FOR_ONE * overridden), x, i);
        }
    }
}

static void draw_tabs(tui_app *app, tui_area line) {
    int needed = 0, x = 0;
    for (const tui_view *const *view = tui_views; *view; view++)
        needed += tui_view_applies(app, *view) ? (int)strlen((*view)->name) + 2 : 0;
    int gap = needed <= line.width ? 1 : 0;
    tui_fill(line, 0, 0, line.width, TUI_DIM, "─");
    for (const tui_view *const *each = tui_views; *each; each++) {
        const tui_view *view = *each;
        if (!tui_view_applies(app, view))
            continue;
        bool open = view == app->shown.view;
        tui_style style = open ? TUI_SELECTED | TUI_BOLD : TUI_PLAIN;
        int start = x;
        x = tui_print(line, 0, x, style, " %s%s", view->name, gap ? " " : "");
        const char *letter = view->key ? strchr(view->name, view->key) : NULL;
        if (letter && !open)
            tui_print(line, 0, start + 1 + (int)(letter - view->name), TUI_UNDERLINE, "%c",
                      *letter);
        if (tui_clicked(app, line, 0, start, x - start))
            tui_show(app, view);
    }
}

static int draw_header(tui_app *app, tui_area screen) {
    draw_title(app, tui_part(screen, 0, 0, 1, screen.width));
    tui_area line = tui_part(screen, 1, 1, 1, screen.width - 2);
    line.width = draw_activity(app, line);
    if (screen.height < ROOMY_HEIGHT) {
        int x = tui_print(line, 0, 0, TUI_SELECTED | TUI_BOLD, " %s ", app->shown.view->name);
        x = tui_text(line, 0, x, TUI_ACCENT, " Tab›");
        draw_knobs(app, tui_part(line, 0, x + 2, 1, line.width));
        return 2;
    }
    /* A study with a goal has no knobs, and its tabs take their line. */
    if (lse_study_has_goal(app->study)) {
        draw_tabs(app, tui_part(screen, 1, 0, 1, line.width + 1));
        return 2;
    }
    draw_knobs(app, line);
    draw_tabs(app, tui_part(screen, 2, 0, 1, screen.width));
    return 3;
}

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
        int top = draw_header(app, screen);
        int bottom = screen.height - tui_draw_footer(app, screen, &caret_y, &caret_x);
        draw_body(app, tui_part(screen, top, 0, bottom - top, screen.width));
    }
    tui_terminal_show(caret_y, caret_x);
    lse_arena_free(&app->scratch);
}
