/* The top of the screen: the specification and the counts, the knobs, and the views' tabs. */
#include "tui/app.h"
#include "tui/feed.h"
#include "tui/frame.h"
#include "tui/knobs.h"
#include "tui/responses.h"

#include <math.h>
#include <string.h>

enum { ROOMY_HEIGHT = 20, LEAST_TITLE = 9, MOST_TITLE_KEPT = 16 };

static tui_area left_of(tui_area area, int x) {
    return tui_part(area, 0, 0, area.height, x);
}

/* The classes go by their letters only if their names would leave less than `kept` columns. */
static int draw_counts(const tui_app *app, tui_area line, int kept) {
    static const lse_class classes[] = {LSE_RELIABLE, LSE_UNRELIABLE, LSE_UNDECIDED};
    int digits = snprintf(NULL, 0, "%zu", app->study->designs), needed = 0;
    if (!app->verdicts)
        return line.width;
    for (size_t i = 0; i < TUI_COUNT(classes); i++)
        needed += digits + 3 + (int)strlen(present_class_name(classes[i]));
    bool names = line.width - needed >= kept;
    for (size_t i = TUI_COUNT(classes); i-- > 0;) {
        size_t count = present_class_count(app->verdicts->counts, classes[i]);
        tui_style style = tui_class_tile(classes[i]) | TUI_BOLD;
        line.width =
            names ? tui_right(line, 0, style, " %zu %s ", count, present_class_name(classes[i]))
                  : tui_right(line, 0, style, " %c %zu ", classes[i], count);
    }
    return line.width;
}

static int draw_best(const tui_app *app, tui_area line) {
    size_t best = lse_best_row(app->study, app->rows);
    line.width = tui_right(line, 0, TUI_BAR, " %zu measured ", app->rows->measurements);
    if (best == LSE_NONE)
        return line.width;
    return tui_right(line, 0, TUI_PASS_TILE | TUI_BOLD, " best %.6g ",
                     lse_goal_reading(app->study, &app->rows->row[best]).value);
}

/* A tab for each response, with what is wanted of it, and one more for a goal on a factor. Returns
 * the columns that they need. */
static int describe_aims(const tui_app *app, size_t shown, tui_tab *tabs, size_t *count) {
    const lse_study *study = app->study;
    int width = 0;
    for (size_t r = 0; r < study->responses; r++) {
        bool overridden = false;
        for (size_t i = 0; i < lse_knob_count(study); i++)
            overridden |= study->knob[i].response == r && study->knob[i].kind >= LSE_KNOB_H &&
                          tui_knob_overridden(app, &study->knob[i]);
        lse_response_describe(study, &app->knobs, r, tabs[r].text, sizeof tabs[r].text);
        present_append(tabs[r].text, sizeof tabs[r].text, "%s", overridden ? "*" : "");
        tabs[r].style = r == shown && tui_has_responses(app) ? TUI_SELECTED | TUI_BOLD : TUI_BAR;
        width += tui_width(&app->terminal.look, tabs[r].text) + 2;
    }
    *count = study->responses;
    if (study->goal.sign && study->goal.factor != LSE_NONE) {
        tui_tab *goal = &tabs[(*count)++];
        snprintf(goal->text, sizeof goal->text, "%s %s",
                 study->goal.sign > 0 ? "maximize" : "minimize", lse_goal_name(study));
        goal->style = TUI_BAR;
        width += tui_width(&app->terminal.look, goal->text) + 2;
    }
    return width;
}

static void draw_title(tui_app *app, tui_area line) {
    tui_tab tabs[LSE_MAX_RESPONSES + 1];
    size_t count, shown = tui_shown_response(app);
    int aims = describe_aims(app, shown, tabs, &count), x = 0;
    int title = tui_width(line.look, app->study->title);
    tui_fill(line, 0, 0, line.width, TUI_BAR, " ");
    line.width =
        lse_study_has_goal(app->study)
            ? draw_best(app, line)
            : draw_counts(app, line,
                          tui_min(aims, line.width / 2 + 10) + tui_min(title, MOST_TITLE_KEPT) + 3);
    int room = tui_max(line.width - aims - 2, line.width > 120 ? MOST_TITLE_KEPT * 2 : 0);
    if (room >= tui_min(LEAST_TITLE, title + 1)) {
        x = tui_text(left_of(line, room), 0, 1, TUI_BAR | TUI_BOLD, app->study->title);
        x = tui_text(line, 0, x, TUI_BAR, " ·");
    }
    line = tui_part(line, 0, x, 1, line.width);
    tui_tabs(line, tabs, count, shown == LSE_NONE ? 0 : shown);
    for (size_t r = 0; r < app->study->responses; r++)
        if (tui_clicked(app, line, 0, tabs[r].x, tabs[r].width))
            tui_show_response(app, r == shown ? LSE_NONE : r);
}

/* These return where they start. */
static int draw_work(tui_app *app, tui_area line) {
    tui_report slow = tui_worker_report(app->worker);
    bool stale = app->results.stale;
    if (*slow.stage && !isnan(slow.share))
        return tui_right(line, 0, stale ? TUI_WARNING : TUI_DIM, "  %s%s %.0f%%",
                         stale ? "updating: " : "", slow.stage, 100 * slow.share);
    if (stale)
        return tui_right(line, 0, TUI_WARNING, "  %s",
                         app->notices.trouble[TUI_MODEL_TROUBLE][0] ? "out of date" : "updating…");
    return *slow.stage ? tui_right(line, 0, TUI_DIM, "  %s…", slow.stage) : line.width;
}

static int draw_activity(tui_app *app, tui_area line) {
    char text[TUI_LINE_SIZE];
    if (!lse_study_has_goal(app->study))
        line.width = tui_right(line, 0, TUI_PLAIN, "  %zu measured", app->rows->measurements);
    line.width = draw_work(app, line);
    if (app->rig.playing || tui_rig_running(app))
        line.width = tui_right(line, 0, TUI_ACCENT | TUI_BOLD, "  ▸ %s",
                               app->rig.playing ? "playing" : "measuring");
    if (tui_feed_status(app, text))
        line.width = tui_right(line, 0, TUI_DIM, "  %s", text);
    if (app->log.awaiting)
        line.width = tui_right(line, 0, TUI_WARNING, "  %zu %s (w)", app->log.awaiting,
                               app->log.awaiting == app->rows->pending ? "pending" : "waiting");
    return tui_draw_labels(app, line);
}

/* The knobs' line, as far as it is drawn. */
typedef struct {
    tui_area line;
    int x, kept; /* the room for the overrides still to come */
    bool full;
} knob_line;

static int knob_width(const tui_look *look, const char *name, const char *value) {
    return tui_width(look, name) + (int)strlen(value) + 3;
}

/* None takes the room of an earlier one, unless it is overridden. An ellipsis stands for those left
 * out that bear on the verdicts. */
static void draw_knob(knob_line *out, const lse_knob *knob, const char *value, bool overridden) {
    int width = knob_width(out->line.look, knob->name, value);
    out->kept -= overridden ? width : 0;
    if (out->x + width - 2 > out->line.width - (overridden ? 0 : out->kept) ||
        (out->full && !overridden)) {
        if (!out->full && knob->kind <= LSE_KNOB_ETA && out->x > 0)
            tui_text(out->line, 0, out->x - 2, TUI_DIM, "…");
        out->full = true;
        return;
    }
    tui_text(out->line, 0, tui_print(out->line, 0, out->x, TUI_DIM, "%s ", knob->name),
             overridden ? TUI_WARNING | TUI_BOLD : TUI_PLAIN, value);
    out->x += width;
}

static void draw_knobs(const tui_app *app, tui_area line) {
    const lse_knob *first = app->study->knob, *end = first + lse_knob_count(app->study);
    char value[TUI_LINE_SIZE];
    knob_line out = {.line = line};
    for (const lse_knob *knob = first; knob < end; knob++)
        if (tui_knob_overridden(app, knob))
            out.kept += knob_width(line.look, knob->name, tui_knob_text(app, knob, value));
    if (out.kept && line.width > tui_max(50, out.kept + 14))
        out.line.width = tui_right(line, 0, TUI_WARNING, "  * not saved");
    for (lse_knob_kind kind = 0; kind < LSE_KNOB_KINDS; kind++) {
        bool exists = false, listed = false;
        for (const lse_knob *knob = first; knob < end; knob++) {
            bool overridden = tui_knob_overridden(app, knob);
            exists |= knob->kind == kind;
            if (knob->kind == kind && (overridden || present_lists_knob(&app->knobs, knob))) {
                draw_knob(&out, knob, tui_knob_text(app, knob, value), overridden);
                listed = true;
            }
        }
        if (kind == LSE_KNOB_ETA && exists && !listed)
            draw_knob(&out, &(lse_knob){.name = "eta", .kind = kind}, "0", false);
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

int tui_draw_header(tui_app *app, tui_area screen) {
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
