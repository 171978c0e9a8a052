/* The bottom of the screen: the notes, over the prompt and the key bar. */
#include "present/lots.h"
#include "tui/app.h"
#include "tui/frame.h"
#include "tui/knobs.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { MAX_NOTES = TUI_TROUBLES + 12, MOST_NOTE_LINES = 5 };

typedef struct {
    size_t count, urgent; /* the urgent ones come first, and are shown whole */
    const char *text[MAX_NOTES];
    tui_style style[MAX_NOTES];
    bool stuck; /* so the advice is worth more lines */
    char lost[TUI_LINE_SIZE], check[TUI_TEXT_SIZE], held[TUI_TEXT_SIZE], grounds[LSE_MESSAGE_SIZE];
    char broken[TUI_TEXT_SIZE], advice[TUI_TEXT_SIZE];
    char shift[TUI_TEXT_SIZE];
} notes;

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
    const tui_checks *made = tui_need_checks(app);
    if (!made || made->doubts.readings == 0)
        return false;
    const present_doubts *all = &made->doubts;
    const present_suspect *worst = all->suspect;
    char reading[TUI_LINE_SIZE], setting[TUI_TEXT_SIZE];
    if (all->suspects)
        snprintf(text, size, "%zu suspect reading%s (see M): %s at %s", all->suspects,
                 lse_plural(all->suspects),
                 tui_result_text(app, worst->row, worst->response, reading),
                 tui_setting_text(app, worst->row->setting, 0, app->study->factors, 60, setting));
    else if (app->study->responses == 1)
        snprintf(text, size, "Model: %s%s", made->of.check->summary, all->sound ? "" : "; see M");
    else
        snprintf(text, size, "Models: predict %zu of %zu readings%s", all->predicted, all->readings,
                 all->sound ? "" : "; see M");
    return all->suspects || !all->sound;
}

static void describe_shift(tui_app *app, char *text, size_t size) {
    const tui_checks *made = app->shown.view != &tui_model_view ? tui_need_checks(app) : NULL;
    size_t response = made ? present_shifted_response(&made->of) : LSE_NONE;
    if (response == LSE_NONE)
        return;
    present_subject of = present_focus(&made->of, response);
    snprintf(text, size, "Shift (see M): %s.",
             present_shift_name(&of, (char[LSE_MESSAGE_SIZE]){0}));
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
    if (cursor->better && !app->rig.playing && !cursor->run)
        add(all, TUI_WARNING, "There is a better run to make now: n goes to it.");
    const lse_constraint *broken =
        cursor->awaiting ? NULL : lse_setting_breaks(app->study, cursor->setting, true);
    if (broken)
        snprintf(all->broken, sizeof all->broken,
                 "This setting breaks %s; a reading there still informs the model.", broken->text);
    add(all, TUI_WARNING, all->broken);
    for (size_t i = 0; i < app->study->factors; i++) {
        char held[TUI_TEXT_SIZE];
        if (!isnan(cursor->held[i]))
            present_append(all->held, sizeof all->held, "%s%s", *all->held ? ", " : "Holding ",
                           tui_setting_text(app, cursor->held, i, 1, 40, held));
    }
    add(all, TUI_WARNING, all->held);
    const lse_advice *advice = tui_need_advice(app);
    describe_shift(app, all->shift, sizeof all->shift);
    add(all, TUI_WARNING, all->shift);
    bool worrying = describe_check(app, all->check, sizeof all->check);
    if (worrying)
        add(all, TUI_WARNING, all->check);
    bool at_cursor = describe_grounds(app, all->grounds, sizeof all->grounds);
    bool finished = advice && advice->stage == LSE_FINISHED;
    bool stuck = advice && advice->stage > LSE_FINISHED;
    /* The Progress view has the advice in full. */
    if (advice && (app->shown.view != &tui_progress_view || app->shown.panel))
        tui_advice_text(app, advice, all->advice);
    if (finished && *all->advice && app->shown.view != &tui_answer_view)
        present_append(all->advice, sizeof all->advice, " A shows the answer.");
    all->stuck = stuck;
    if (finished || stuck)
        add(all, finished ? TUI_PASS | TUI_BOLD : TUI_WARNING, all->advice);
    if (at_cursor)
        add(all, TUI_WARNING, all->grounds);
    if (!finished && !stuck) {
        if (!cursor->next_awaited)
            add(all, cursor->has_next ? TUI_DIM : TUI_WARNING, cursor->note);
        add(all, TUI_DIM, all->advice);
    }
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
    if (all.stuck && usual > 1)
        usual = tui_clamp(1 + tui_lines(area, all.advice), usual, MOST_NOTE_LINES - 1);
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
    tui_draw_key_bar(app, tui_part(area, y, 0, 1, area.width));
    /* The help has the whole screen, unless there is something to read or answer below it. */
    if (app->shown.panel == &tui_help_panel && !app->input.done && !*app->notices.message)
        return 1;
    y -= tui_draw_prompt(app, tui_part(inner, 0, 0, y, inner.width), caret_y, caret_x);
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
