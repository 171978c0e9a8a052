/* The bottom of the screen: notes, the setting that a value goes to, the prompt and the key bar. */
#include "tui/actions.h"
#include "tui/app.h"
#include "tui/frame.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { MAX_NOTES = TUI_TROUBLES + 10, MOST_NOTE_LINES = 5, LABEL_WIDTH = 9 };

typedef struct {
    size_t count, urgent; /* the urgent ones come first, and are shown whole */
    const char *text[MAX_NOTES];
    tui_style style[MAX_NOTES];
    const char *stuck; /* advice that is worth another line, or NULL */
    char lost[TUI_LINE_SIZE], check[TUI_TEXT_SIZE], held[TUI_TEXT_SIZE], grounds[LSE_MESSAGE_SIZE];
} notes;

/* Returns where it ends, or x if it would pass `limit`. */
static int draw_key(tui_area line, int x, int limit, const char *key, const char *label) {
    if (x + tui_width(line.look, key) + (int)strlen(label) + 3 > limit)
        return x;
    x = tui_print(line, 0, x, TUI_BAR | TUI_BOLD, " %s", key);
    return tui_print(line, 0, x, TUI_BAR, " %s ", label);
}

static bool binds(const tui_action *action, int key) {
    for (; action && action->run; action++)
        if (action->keys[0] == key)
            return true;
    return false;
}

static int draw_actions(const tui_app *app, tui_area line, int x, int limit,
                        const tui_action *action, const tui_action *overriding) {
    for (char name[8]; action && action->run; action++) {
        if (!action->label || !tui_action_applies(app, action) ||
            binds(overriding, action->keys[0]))
            continue;
        bool pauses = action->run == tui_rig_play && app->rig.playing;
        const char *key =
            action->keys[0] == TUI_KEY_RIGHT ? "←→" : tui_key_name(action->keys[0], name);
        x = draw_key(line, x, limit, key, pauses ? "pause" : action->label);
    }
    return x;
}

static void draw_key_bar(const tui_app *app, tui_area line) {
    enum { QUIT_WIDTH = 8, GENERAL_WIDTH = 34, RIG_WIDTH = 16 };
    const tui_input *input = &app->input;
    const tui_action *own = tui_front(app)->actions;
    int x = 0, end = line.width;
    tui_fill(line, 0, 0, end, TUI_BAR, " ");
    if (input->yes) {
        x = draw_key(line, x, end, "y", input->yes_label);
        x = draw_key(line, x, end, "n", "change it");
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
    draw_key(line, draw_actions(app, line, x, end - QUIT_WIDTH, tui_actions, own), end, "q",
             "quit");
}

static void describe_cursor(const tui_app *app, char *hint, size_t size) {
    const tui_cursor *cursor = &app->cursor;
    char expected[TUI_LINE_SIZE];
    if (cursor->awaiting)
        return;
    if (tui_expectation(app, cursor->setting, expected))
        present_append(hint, size, "expect %s%s%s", expected,
                       *app->study->response->unit ? " " : "", app->study->response->unit);
    if (!tui_cursor_on_next(app)) {
        if (cursor->has_next)
            present_append(hint, size, "%sn goes to the suggestion", *hint ? " · " : "");
    } else if (!*hint) {
        present_append(hint, size, "%s",
                       tui_has_rig(app) ? "s measures this setting, p keeps going"
                                        : "measure this setting and type the result");
    } else if (lse_study_has_goal(app->study) && cursor->worth > 0) {
        present_append(hint, size, " · expected gain %.2g", cursor->worth);
    } else if (cursor->worth >= 0.05 && cursor->confirm == LSE_NONE &&
               (app->study->acquisition == LSE_SETTLE || app->study->acquisition == LSE_PAPER)) {
        present_append(hint, size, " · may settle %.1f designs", cursor->worth);
    }
}

/* Returns the caret's column, or -1. */
static int draw_prompt(const tui_app *app, tui_area line) {
    const tui_input *input = &app->input;
    char hint[TUI_TEXT_SIZE] = "", ahead[TUI_TEXT_SIZE];
    int x, caret;
    if (input->done) {
        x = tui_text(tui_part(line, 0, 0, 1, line.width / 2), 0, 0, TUI_BOLD, input->label);
        char head[TUI_LINE_SIZE];
        snprintf(head, sizeof head, "%.*s", (int)input->caret, input->text);
        size_t skip = 0;
        while (head[skip] && x + tui_width(line.look, head + skip) >= line.width - 1)
            skip = tui_line_after(head, skip);
        caret = x + tui_width(line.look, head + skip);
        x = tui_text(line, 0, x, input->replace ? TUI_REVERSE : TUI_BOLD, input->text + skip);
    } else if (app->shown.panel) {
        return -1;
    } else {
        x = caret = tui_print(line, 0, 0, TUI_BOLD, "%s> ", app->study->response->name);
    }
    if (*tui_typed_ahead(app, ahead) && input->done)
        x = tui_print(line, 0, x, TUI_WARNING, "  then %s", ahead);
    if (input->waiting)
        snprintf(hint, sizeof hint, "not recorded yet");
    else if (!input->done || tui_typing_reading(app))
        describe_cursor(app, hint, sizeof hint);
    char *aside = strstr(hint, " · ");
    if (aside && tui_max(x + 2, caret + 9) + tui_width(line.look, hint) > line.width)
        *aside = '\0';
    int start = tui_max(x + 2, tui_min(caret + 9, line.width - tui_width(line.look, hint)));
    tui_right(tui_part(line, 0, start, 1, line.width), 0, TUI_DIM, "%s", hint);
    return input->yes || input->waiting ? -1 : caret;
}

/* The same for every setting of a study, so that the view above it keeps its size. */
static int setting_lines(const tui_app *app, tui_area area) {
    const lse_study *study = app->study;
    int most = area.height >= 30 ? 4 : 2, width = LABEL_WIDTH - 3;
    for (size_t i = 0; i < study->factors && width < most * area.width; i++) {
        char title[TUI_LINE_SIZE];
        width += tui_level_width(app, i) + 3 +
                 tui_width(area.look,
                           present_with_unit(study->factor[i].name, study->factor[i].unit, title));
    }
    return tui_clamp((width + area.width - 1) / tui_max(area.width, 1), 1, most);
}

static void draw_setting(const tui_app *app, tui_area area) {
    const tui_cursor *cursor = &app->cursor;
    char text[TUI_TEXT_SIZE];
    bool suggested = cursor->awaiting || tui_cursor_on_next(app);
    const char *label = !suggested ? "At:" : cursor->confirm != LSE_NONE ? "Confirm:" : "Next:";
    int x = tui_text(area, 0, 0, (suggested ? TUI_SELECTED : TUI_OPEN_TILE) | TUI_BOLD, label) + 1;
    tui_area rest = tui_part(area, 0, x, area.height, area.width);
    if (cursor->awaiting) {
        tui_text(rest, 0, 0, TUI_DIM, "choosing… (a value typed now is for that run)");
        return;
    }
    int room = rest.width * rest.height;
    do
        tui_setting_text(app, cursor->setting, 0, app->study->factors, room, text);
    while (tui_lines(rest, text) > rest.height && (room -= 8) > rest.width);
    tui_wrap_list(rest, TUI_BOLD, text);
}

static void add(notes *all, tui_style style, const char *text) {
    if (*text) {
        all->text[all->count] = text;
        all->style[all->count++] = style;
    }
}

static void gather_urgent(const tui_app *app, notes *all) {
    size_t lost = lse_log_lost(app->log.shared)->count;
    if (app->input.yes)
        add(all, TUI_ERROR | TUI_BOLD, app->input.question);
    bool alarming = app->notices.style != TUI_ACCENT;
    if (alarming)
        add(all, app->notices.style, app->notices.message);
    for (int kind = 0; kind < TUI_TROUBLES; kind++)
        add(all, kind < TUI_FLAGGED ? TUI_ERROR : TUI_WARNING, app->notices.trouble[kind]);
    if (lost)
        snprintf(all->lost, sizeof all->lost,
                 "%zu recorded row%s vanished from the log. R puts %s back; X leaves %s out.", lost,
                 lse_plural(lost), lost == 1 ? "it" : "them", lost == 1 ? "it" : "them");
    add(all, TUI_ERROR | TUI_BOLD, all->lost);
    all->urgent = all->count;
    if (!alarming && !app->input.yes)
        add(all, app->notices.style, app->notices.message);
}

/* Returns whether the check is worrying. */
static bool describe_check(tui_app *app, char *text, size_t size) {
    const tui_check *made =
        app->model && lse_model_informed(app->model) ? tui_need_check(app) : NULL;
    const lse_check *check = made ? made->check : NULL;
    if (!check || check->count == 0)
        return false;
    present_subject of = {app->study, lse_model_rows(made->model), .scratch = &app->scratch,
                          .check = check};
    const present_suspect *worst = check->suspects ? present_suspects(&of) : NULL;
    char reading[TUI_LINE_SIZE], setting[TUI_TEXT_SIZE];
    if (worst)
        snprintf(text, size, "%zu suspect reading%s (see M): %s at %s", check->suspects,
                 lse_plural(check->suspects), tui_reading_text(app, worst->row, reading),
                 tui_setting_text(app, worst->row->setting, 0, app->study->factors, 60, setting));
    else
        snprintf(text, size, "Model: %s%s", check->summary, check->sound ? "" : "; see M");
    return check->suspects || !check->sound;
}

/* What the star beside a class in the grid means: the cursor's design's, or else the first. Returns
 * whether it is the cursor's. */
static bool describe_grounds(const tui_app *app, char *text, size_t size) {
    bool grid = app->shown.view == &tui_grid_view;
    if (!app->verdicts || (!grid && app->shown.view != &tui_window_view))
        return false;
    const lse_verdict *all = app->verdicts->design, *own = &all[tui_cursor_design(app)], *at = own;
    for (size_t d = 0; grid && !at->grounds && d < app->study->designs; d++)
        at = &all[d];
    if (at->grounds)
        snprintf(text, size, "%c%s: %s.", at->verdict, grid ? "*" : " at the cursor",
                 lse_grounds_text(at->grounds));
    return own->grounds;
}

static void gather_quiet(tui_app *app, notes *all) {
    const tui_cursor *cursor = &app->cursor;
    if (cursor->better && !app->rig.playing)
        add(all, TUI_WARNING, "There is a better run to make now: n goes to it.");
    for (size_t i = 0; i < app->study->factors; i++) {
        char held[TUI_TEXT_SIZE];
        if (!isnan(cursor->held[i]))
            present_append(all->held, sizeof all->held, "%s%s", *all->held ? ", " : "Holding ",
                           tui_setting_text(app, cursor->held, i, 1, 40, held));
    }
    add(all, TUI_WARNING, all->held);
    const lse_advice *advice = tui_need_advice(app);
    bool worrying = describe_check(app, all->check, sizeof all->check);
    if (worrying)
        add(all, TUI_WARNING, all->check);
    bool at_cursor = describe_grounds(app, all->grounds, sizeof all->grounds);
    if (at_cursor)
        add(all, TUI_WARNING, all->grounds);
    bool finished = advice && advice->stage == LSE_FINISHED;
    bool stuck = advice && advice->stage > LSE_FINISHED;
    /* The Progress view has the advice in full. */
    bool advises = advice && (app->shown.view != &tui_progress_view || app->shown.panel);
    all->stuck = stuck && advises ? advice->text : NULL;
    if (!cursor->next_awaited && !finished && !stuck)
        add(all, cursor->has_next ? TUI_DIM : TUI_WARNING, cursor->note);
    if (advises)
        add(all, finished ? TUI_PASS | TUI_BOLD : stuck ? TUI_WARNING : TUI_DIM, advice->text);
    if (!at_cursor)
        add(all, TUI_DIM, all->grounds);
    if (!worrying)
        add(all, TUI_DIM, all->check);
}

/* Draws upwards from the bottom of the area, and returns the lines taken. */
static int draw_notes(tui_app *app, tui_area area, int usual) {
    notes all = {0};
    gather_urgent(app, &all);
    gather_quiet(app, &all);
    int wanted = 0, y = 0;
    for (size_t i = 0; i < all.urgent; i++)
        wanted += tui_lines(area, all.text[i]);
    /* What a key has just done shows even beside a standing trouble. */
    wanted += all.urgent && all.count > all.urgent && all.text[all.urgent] == app->notices.message;
    usual += all.stuck && usual > 1 &&
             tui_lines(area, all.stuck) > usual - (*app->notices.message != '\0');
    int lines = tui_min(tui_clamp(wanted, usual, MOST_NOTE_LINES), area.height);
    area = tui_part(area, area.height - lines, 0, lines, area.width);
    for (size_t i = 0; i < all.count && y < lines; i++) {
        bool brief = i >= all.urgent && all.text[i] == app->notices.message && i + 1 < all.count;
        int height = tui_min(tui_lines(area, all.text[i]), brief ? 1 : lines - y);
        tui_wrap(tui_part(area, y, 0, height, area.width), 0, all.style[i], all.text[i]);
        y += height;
    }
    return lines;
}

int tui_draw_footer(tui_app *app, tui_area area, int *caret_y, int *caret_x) {
    tui_area inner = tui_part(area, 0, 1, area.height, area.width - 2);
    int y = area.height - 1;
    draw_key_bar(app, tui_part(area, y--, 0, 1, area.width));
    /* The help has the whole screen, unless there is something to read or answer below it. */
    if (app->shown.panel == &tui_help_panel && !app->input.done && !*app->notices.message)
        return 1;
    int caret = draw_prompt(app, tui_part(inner, y, 0, 1, inner.width));
    if (caret >= 0) {
        *caret_y = inner.top + y;
        *caret_x = inner.left + caret;
    }
    int lines = setting_lines(app, inner);
    y -= lines;
    draw_setting(app, tui_part(inner, y, 0, lines, inner.width));
    int usual = app->shown.panel && area.height < 22 ? *app->notices.message != '\0'
                : area.height >= 36                  ? 3
                : area.height >= 22                  ? 2
                                                     : 1;
    y -= draw_notes(app, tui_part(inner, 0, 0, y, inner.width), usual);
    for (int line = y; line < area.height - 1 && !area.look->ascii; line++)
        tui_text(area, line, 0, TUI_ACCENT, "▏");
    y -= area.height >= 28;
    return area.height - y;
}
