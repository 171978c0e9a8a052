/* Where each key goes: to a paste, a question, the line being typed, or an action.
 *
 * Keys are handled strictly in order. A value entered while the cursor awaits its suggestion holds
 * back the keys behind it, which show as typed ahead, so a fast typist gets the same log as a slow
 * one. Values typed behind one that is questioned are parked: they follow if it is recorded as it
 * was meant, and are dropped into the journal if it is given up. */
#include "tui/actions.h"
#include "tui/app.h"
#include "tui/frame.h"

#include <stdlib.h>
#include <string.h>

enum { KEYS_AT_ONCE = 1 << 16 };

static bool answers(int key) {
    return key < 256 && strchr("yYnNq", key);
}

/* Whether a key belongs to the values that are being parked. Among several fields, so does an Enter
 * that skips one. */
static bool parks(const tui_app *app, int key) {
    const tui_keys *parked = &app->input.parked;
    bool inside = parked->count > 0 && tui_keys_last(parked) != TUI_KEY_ENTER;
    if (key == TUI_KEY_ENTER)
        return inside || (parked->count > 0 && app->study->responses > 1);
    return tui_starts_value(key) || tui_is_trial_key(app, key) ||
           (inside && key >= ' ' && key < TUI_KEY_BACKSPACE && !answers(key));
}

static void unpark(tui_input *input) {
    if (input->parked.count == 0)
        return;
    while (input->queue.count > 0)
        tui_keys_push(&input->parked, tui_keys_pop(&input->queue));
    tui_keys empty = input->queue;
    input->queue = input->parked;
    input->parked = empty;
}

/* Empties the keys into the journal, after `head`. Returns the text, which the caller frees. */
static char *drop(tui_app *app, const char *head, tui_keys *keys) {
    size_t size = strlen(head) + keys->count + 2;
    char *text = malloc(size);
    if (text) {
        snprintf(text, size, "%s%s", head, *head ? " " : "");
        tui_keys_spell(keys, text, size);
        lse_log_keep_rejected(app->log.shared, text, "typed at the screen and not recorded", NULL);
    }
    keys->count = 0;
    return text;
}

static void drop_aloud(tui_app *app, const char *head, tui_keys *keys) {
    if (!*head && keys->count == 0)
        return;
    char *text = drop(app, head, keys);
    tui_say(app, TUI_WARNING, "Not recorded: %s", text ? text : head);
    free(text);
}

static void close_line(tui_input *input) {
    input->done = input->yes = NULL;
    input->waiting = false;
}

void tui_input_read(tui_app *app) {
    tui_input *input = &app->input;
    bool idle = !input->done && !input->pasting && input->queue.count == 0;
    size_t count = 0;
    for (int key; count < KEYS_AT_ONCE && (key = tui_key_read(&app->terminal)) != TUI_KEY_NONE;) {
        count++;
        /* The way out of a long wait cannot itself wait. */
        if (key == TUI_KEY_ESCAPE && input->waiting) {
            drop_aloud(app, input->text, &input->queue);
            close_line(input);
        } else if (key == TUI_KEY_ESCAPE && app->batch.reserving) {
            app->batch.reserving = false;
            tui_say(app, TUI_WARNING, "Nothing was reserved.");
            drop_aloud(app, "", &input->queue);
        } else if (key == TUI_KEY_BACKSPACE && input->waiting &&
                   tui_starts_value(tui_keys_last(&input->queue))) {
            input->queue.count--;
        } else {
            tui_keys_push(&input->queue, key);
        }
    }
    if (idle)
        tui_paste_recognize(app);
}

static void submit(tui_app *app, tui_line_done *take) {
    tui_input *input = &app->input;
    tui_line_done *done = input->done;
    char text[TUI_LINE_SIZE];
    memcpy(text, input->text, sizeof text);
    /* It is closed first, because a command may open another. */
    input->done = input->yes = NULL;
    bool taken = take(app, text);
    input->waiting = false;
    if (taken) {
        unpark(input);
        return;
    }
    input->done = done;
    input->replace = !input->yes;
    bool skips = tui_typing_reading(app) && app->study->responses > 1;
    /* What was typed before the trouble showed is no answer to it. */
    for (int key;
         parks(app, key = tui_keys_peek(&input->queue, 0)) || (key == TUI_KEY_ENTER && skips);)
        tui_keys_push(&input->parked, tui_keys_pop(&input->queue));
    while (tui_keys_peek(&input->queue, 0) == TUI_KEY_ENTER)
        tui_keys_pop(&input->queue);
}

static void answer(tui_app *app, int key) {
    tui_input *input = &app->input;
    if (parks(app, key)) {
        tui_keys_push(&input->parked, key);
    } else if (key == 'y' || key == 'Y' || (key == TUI_KEY_ENTER && input->parked.count == 0)) {
        submit(app, input->yes);
    } else if (input->no && (key == 'n' || key == 'N')) {
        submit(app, input->no);
    } else if (key == 'q') {
        app->quit = true;
    } else if (key == 'n' || key == 'N' || key == TUI_KEY_BACKSPACE || key == TUI_KEY_ESCAPE) {
        drop_aloud(app, "", &input->parked);
        input->yes = NULL;
        input->replace = true;
        if (key == TUI_KEY_ESCAPE)
            close_line(input);
    }
}

static void type(tui_app *app, int key) {
    tui_input *input = &app->input;
    bool empty = input->text[0] == '\0';
    if (key == TUI_KEY_ESCAPE || (key == TUI_KEY_BACKSPACE && empty)) {
        app->notices.message[0] = '\0';
        drop_aloud(app, "", &input->parked);
        close_line(input);
    } else if (key != TUI_KEY_ENTER) {
        tui_line_edit(input, key);
    } else if (tui_typing_reading(app) && app->cursor.awaiting && !empty) {
        input->waiting = true;
    } else {
        app->notices.message[0] = '\0';
        submit(app, input->done);
    }
}

static void begin_value(tui_app *app) {
    const tui_view *front = tui_front(app);
    if (front->type)
        front->type(app, tui_state(app, front));
    else
        tui_begin_reading(app, "");
}

static void command(tui_app *app, int key) {
    if (tui_finishes_word(app, key))
        return;
    if (!tui_starts_value(key)) {
        app->notices.message[0] = '\0';
        app->shown.click = key == TUI_KEY_CLICK;
        if (app->shown.click)
            tui_draw(app);
        else
            tui_act(app, key);
        app->shown.click = false;
        return;
    }
    begin_value(app);
    if (app->input.done)
        tui_line_edit(&app->input, key);
}

/* A single field is as good as typed; a block is previewed. */
static void end_paste(tui_app *app) {
    tui_input *input = &app->input;
    char field[TUI_LINE_SIZE];
    bool single = tui_paste_end(input, field);
    lse_reading reading = {0};
    if (!*field || input->yes) {
        tui_say(app, TUI_WARNING, "The paste was not used.");
    } else if (single && (input->done || lse_response_parse(app->study, app->cursor.field, field,
                                                            &reading, NULL))) {
        if (!input->done)
            begin_value(app);
        for (const char *at = field; *at && input->done; at++)
            tui_line_edit(input, (unsigned char)*at);
    } else if (input->done) {
        tui_say(app, TUI_WARNING, "Finish this line, or press Esc, before pasting a block.");
    } else {
        tui_preview_paste(app);
    }
}

bool tui_input_step(tui_app *app) {
    tui_input *input = &app->input;
    if (input->waiting) {
        if (app->cursor.awaiting)
            return false;
        tui_draw(app); /* the prompt names the setting before the value goes there */
        submit(app, input->done);
        return true;
    }
    if (input->queue.count == 0 || app->batch.reserving)
        return false;
    if (input->pasting) {
        if (tui_paste_collect(input))
            end_paste(app);
        return true;
    }
    int key = tui_keys_pop(&input->queue);
    app->shown.chosen = true;
    if (key == TUI_KEY_PASTE_BEGIN)
        tui_paste_begin(input);
    else
        (input->yes ? answer : input->done ? type : command)(app, key);
    return true;
}

void tui_input_finish(tui_app *app) {
    tui_input *input = &app->input;
    bool entered = tui_typing_reading(app) && *input->text;
    if (entered || input->parked.count > 0 || (app->batch.reserving && input->queue.count > 0)) {
        const char *head = tui_typing_reading(app) ? input->text : "";
        unpark(input);
        char *text = drop(app, head, &input->queue);
        tui_print_left_out("typed but not recorded: ", text ? text : head);
        free(text);
    }
    if (input->pasting)
        fclose(input->pasting);
    free(input->paste);
    free(input->queue.key);
    free(input->parked.key);
}
