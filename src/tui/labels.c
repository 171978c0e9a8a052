#include "tui/app.h"

bool tui_has_blocks(const tui_app *app) {
    return app->study->blocks > 0;
}

static bool relabel(tui_app *app, const char *text) {
    tui_labels *labels = &app->labels;
    lse_error error;
    lse_row annotated = {0};
    annotated.label[labels->asked] = text;
    if (!lse_log_annotate(tui_own_log(app), labels->edited->row, &annotated, &error))
        return tui_complain(app, &error);
    tui_wrote(app);
    tui_say(app, TUI_ACCENT, "The row's %s is now %s.", app->study->block[labels->asked],
            *text ? text : "empty");
    return true;
}

static void give(tui_app *app, const char *text) {
    size_t b = app->labels.asked;
    snprintf(app->labels.given[b].block, TUI_LINE_SIZE, "%s", app->study->block[b]);
    snprintf(app->labels.given[b].label, TUI_LINE_SIZE, "%s", text);
    tui_use_labels(app);
    tui_say(app, TUI_ACCENT, "New runs get %s %s.", *text ? app->study->block[b] : "no",
            *text ? text : app->study->block[b]);
}

static void ask(tui_app *app, tui_line_done *done) {
    const tui_labels *labels = &app->labels;
    tui_prompt(app, done,
               labels->edited ? lse_row_label(labels->edited->row, labels->asked)
                              : lse_log_label_in_use(app->log.shared, labels->asked),
               "%s of %s> ", app->study->block[labels->asked],
               labels->edited ? "this row" : "new runs");
    app->input.replace = true;
}

static bool take_label(tui_app *app, const char *text) {
    tui_labels *labels = &app->labels;
    if (labels->asked >= app->study->blocks) /* the study was read again meanwhile */
        return true;
    if (!labels->edited)
        give(app, text);
    else if (!relabel(app, text))
        return false;
    if (++labels->asked < app->study->blocks)
        ask(app, take_label);
    return true;
}

void tui_ask_labels_of(tui_app *app, const lse_row *row) {
    lse_error error;
    lse_rows_free(app->labels.edited);
    app->labels.edited = row ? lse_rows_new(app->study, row, 1, &error) : NULL;
    app->labels.asked = 0;
    if (row && !app->labels.edited)
        tui_complain(app, &error);
    else
        ask(app, take_label);
}

void tui_ask_labels(tui_app *app) {
    tui_ask_labels_of(app, NULL);
}

int tui_draw_labels(const tui_app *app, tui_area line) {
    enum { WIDEST = 12 };
    int least = line.width / 3;
    if (tui_has_blocks(app))
        line.width = tui_right(line, 0, TUI_DIM, " (#)");
    for (size_t b = app->study->blocks; b-- > 0 && line.width > least;) {
        const char *label = lse_log_label_in_use(app->log.shared, b);
        char shown[PRESENT_LABEL_SIZE];
        line.width =
            tui_right(line, 0, *label ? TUI_ACCENT | TUI_BOLD : TUI_WARNING, "%s",
                      *label ? present_shorten(label, WIDEST, present_columns, shown) : "not set");
        line.width = tui_right(line, 0, TUI_DIM, "  %s ", app->study->block[b]);
    }
    return line.width;
}
