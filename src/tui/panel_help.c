/* The help: what the screen means, then every key, from the tables of views and actions. */
#include "tui/actions.h"
#include "tui/app.h"
#include "tui/knobs.h"

#include <string.h>

/* Lines are counted from the top of the whole text, and drawn where the window shows them. */
typedef struct {
    tui_area area;
    int y;
} page;

enum { KEYS_WIDTH = 21, MOST_WIDTH = 110 };

static void entry(page *help, tui_style style, const char *term, int indent, const char *text) {
    tui_text(tui_part(help->area, 0, 0, help->area.height, indent), help->y, 1, style, term);
    tui_area right = tui_part(help->area, 0, indent, help->area.height, help->area.width);
    help->y += tui_wrap(right, help->y, TUI_PLAIN, text);
}

static void heading(page *help, const char *name, const char *kind) {
    tui_print(help->area, help->y + 1, 0, TUI_BOLD, "%s%s", name, kind);
    help->y += 2;
}

static void introduce(const tui_app *app, page *help) {
    entry(help, TUI_PLAIN, "", 0,
          "Measure the setting named above the prompt, type the result and press Enter. It is "
          "saved at once, and the next run is suggested.");
    if (lse_study_has_goal(app->study))
        return;
    help->y++;
    entry(help, TUI_PASS_TILE | TUI_BOLD, " H ", 5,
          "Reliable: it surely passes in more than alpha of the conditions in use.");
    entry(help, TUI_FAIL_TILE | TUI_BOLD, " L ", 5, "Unreliable: it surely does not.");
    entry(help, TUI_OPEN_TILE | TUI_BOLD, " U ", 5, "Undecided: it needs more measurements.");
}

static void list_actions(const tui_app *app, page *help, const tui_action *each,
                         const tui_action *over) {
    for (; each && each->run; each++) {
        char keys[TUI_LINE_SIZE];
        tui_action action = tui_action_under(app, *each, over);
        if (!tui_action_applies(app, each) || (!action.keys[0] && !action.command))
            continue;
        tui_action_keys(&action, keys, sizeof keys);
        if (action.keys[0] && action.command &&
            strlen(keys) + strlen(action.command) + 4 < KEYS_WIDTH)
            present_append(keys, sizeof keys, "  :%s", action.command);
        entry(help, TUI_ACCENT | TUI_BOLD, keys, KEYS_WIDTH, action.help);
    }
}

static void list_own_actions(const tui_app *app, page *help, const tui_view *view,
                             const char *kind) {
    if (view->actions && tui_view_applies(app, view)) {
        heading(help, view->name, kind);
        list_actions(app, help, view->actions, NULL);
    }
}

static void write_page(const tui_app *app, page *help) {
    introduce(app, help);
    help->y++;
    entry(help, TUI_ACCENT | TUI_BOLD, "0-9 - . < >", KEYS_WIDTH,
          tui_has_trials(app) ? "Start a value, such as 22.6, <0.5, or 7/8 for 7 passes in 8"
                              : "Start a value, such as 22.6, 22,6 or <0.5");
    list_actions(app, help, tui_field_actions, NULL);
    list_actions(app, help, tui_actions, tui_field_actions);
    heading(help, "Views", "");
    for (const tui_view *const *view = tui_views; *view; view++) {
        char name[TUI_LINE_SIZE];
        snprintf(name, sizeof name, "%c  %s", (*view)->key ? (*view)->key : ' ', (*view)->name);
        if (tui_view_applies(app, *view))
            entry(help, TUI_ACCENT | TUI_BOLD, name, KEYS_WIDTH, (*view)->help);
    }
    for (const tui_view *const *view = tui_views; *view; view++)
        list_own_actions(app, help, *view, " view");
    for (const tui_view *const *panel = tui_panels; *panel; panel++)
        list_own_actions(app, help, *panel, " panel");

    if (lse_knob_count(app->study))
        heading(help, "Knobs", "");
    int indent = tui_min(tui_knob_names_width(app), help->area.width / 3) + 2;
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        entry(help, TUI_ACCENT | TUI_BOLD, app->study->knob[i].name, indent,
              app->study->knob[i].meaning);
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *first = own;
    int width = tui_min(area.width - 2, MOST_WIDTH);
    page measure = {tui_part(area, 0, 0, 0, width), 0};
    write_page(app, &measure);
    *first = tui_scroll_limit(*first, (size_t)measure.y, area.height);
    write_page(app, &(page){tui_part(area, 0, 0, area.height, width), -(int)*first});
    tui_scrollbar(area, *first, (size_t)measure.y);
}

static void enter(tui_app *app, void *own) {
    (void)app;
    *(size_t *)own = 0;
}

static void turn_page(tui_app *app) {
    tui_scroll_move(app, tui_state(app, &tui_help_panel), app->shown.page, 0);
}

static const tui_action actions[] = {
    {{' '}, NULL, "more", "Show the next page", turn_page, NULL},
    {{'q', TUI_KEY_ENTER}, NULL, NULL, "Close the help", tui_close_panel, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_help_panel = {
    .name = "Help",
    .state_size = sizeof(size_t),
    .enter = enter,
    .draw = draw,
    .move = tui_scroll_move,
    .actions = actions,
};
