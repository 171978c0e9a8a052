/* The last line: the keys that are of most use now. */
#include "tui/actions.h"
#include "tui/app.h"
#include "tui/frame.h"

#include <string.h>

/* Returns where it ends, or x if it would pass `limit`. */
static int draw_key(tui_area line, int x, int limit, const char *key, const char *label) {
    if (x + tui_width(line.look, key) + (int)strlen(label) + 3 > limit)
        return x;
    x = tui_print(line, 0, x, TUI_BAR | TUI_BOLD, " %s", key);
    return tui_print(line, 0, x, TUI_BAR, " %s ", label);
}

static int draw_actions(const tui_app *app, tui_area line, int x, int limit, const tui_action *each,
                        const tui_action *over) {
    for (char name[8]; each && each->run; each++) {
        tui_action action = tui_action_under(app, *each, over);
        if (!action.label || !action.keys[0] || !tui_action_applies(app, each))
            continue;
        bool pauses = action.run == tui_rig_play && app->rig.playing;
        const char *key = action.keys[0] == TUI_KEY_RIGHT  ? "←→"
                          : action.keys[0] == TUI_KEY_DOWN ? "↑↓"
                                                           : tui_key_name(action.keys[0], name);
        x = draw_key(line, x, limit, key, pauses ? "pause" : action.label);
    }
    return x;
}

void tui_draw_key_bar(const tui_app *app, tui_area line) {
    enum { QUIT_WIDTH = 8, GENERAL_WIDTH = 34, RIG_WIDTH = 16 };
    const tui_input *input = &app->input;
    const tui_action *own = tui_front(app)->actions;
    int x = 0, end = line.width;
    tui_fill(line, 0, 0, end, TUI_BAR, " ");
    if (input->yes) {
        x = draw_key(line, x, end, "y", input->yes_label);
        x = draw_key(line, x, end, "n", input->no_label);
    } else if (input->done && !input->waiting) {
        x = draw_key(line, x, end, "Enter", tui_typing_reading(app) ? "record" : "accept");
    }
    if (input->done) {
        draw_key(line, x, end, "Esc", "cancel");
        return;
    }
    x = draw_key(line, x, end, "?", "help");
    if (app->shown.panel) {
        draw_key(line, draw_actions(app, line, x, end - 11, own, NULL), end, "Esc", "close");
        return;
    }
    int rig = tui_has_rig(app) ? RIG_WIDTH : 0;
    x = draw_actions(app, line, x,
                     tui_max(end - QUIT_WIDTH - GENERAL_WIDTH - rig, (end - rig) / 2 + 1), own,
                     NULL);
    draw_key(line, draw_actions(app, line, x, end - QUIT_WIDTH, tui_actions, tui_field_actions),
             end, "q", "quit");
}
