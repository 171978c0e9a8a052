#include "tui/listing.h"

#include <stdlib.h>
#include <string.h>

const tui_listing *tui_list_designs(tui_app *app) {
    tui_listing *list = &app->listing;
    size_t designs = app->study->designs, kept = tui_cursor_design(app);
    if (!app->verdicts)
        return NULL;
    tui_result outlooks = list->order == TUI_STUDY_ORDER ? (tui_result){0} : tui_need_outlooks(app);
    /* Only an order or a filter depends on the verdicts. */
    uint64_t judged =
        list->order != TUI_STUDY_ORDER || list->only ? app->results.judged : UINT64_MAX;
    uint64_t ranked = outlooks.fresh ? outlooks.serial : 0;
    if (list->design && list->judged == judged && list->ranked == ranked &&
        list->place[kept] != LSE_NONE)
        return list;
    if (!list->design && !(list->design = calloc(2 * designs, sizeof *list->design)))
        return NULL;
    list->place = list->design + designs;
    list->judged = judged;
    list->ranked = ranked;
    list->count = 0;
    for (size_t i = 0; i < designs; i++) {
        list->place[i] = LSE_NONE;
        if (!list->only || app->verdicts->design[i].verdict == list->only || i == kept)
            list->design[list->count++] = i;
    }
    if (list->order != TUI_STUDY_ORDER)
        present_sort_designs(&(present_subject){.verdicts = app->verdicts,
                                                .outlooks = ranked ? outlooks.value : NULL},
                             list->order == TUI_BEST_FIRST ? LSE_RELIABLE : LSE_UNDECIDED,
                             list->design, list->count);
    for (size_t i = 0; i < list->count; i++)
        list->place[list->design[i]] = i;
    return list;
}

void tui_listing_move(tui_app *app, void *state, int down, int right) {
    (void)state;
    const tui_listing *list = tui_list_designs(app);
    size_t design = tui_cursor_design(app);
    if (right)
        tui_step_environment(app, right);
    else if (list)
        tui_go_to_design(app, list->design[tui_step(list->place[design], down, list->count)]);
    else
        tui_go_to_design(app, tui_step(design, down, app->study->designs));
}

void tui_listing_sort(tui_app *app) {
    app->listing.order = (app->listing.order + 1) % TUI_ORDERS;
    app->listing.judged = 0;
}

void tui_listing_filter(tui_app *app) {
    lse_class *only = &app->listing.only;
    *only = !*only                   ? LSE_RELIABLE
            : *only == LSE_RELIABLE  ? LSE_UNDECIDED
            : *only == LSE_UNDECIDED ? LSE_UNRELIABLE
                                     : 0;
    app->listing.judged = 0;
}

const char *tui_listing_caption(const tui_app *app, char buffer[TUI_LINE_SIZE]) {
    static const char *const orders[TUI_ORDERS] = {"", "best first", "undecided first"};
    const tui_listing *list = &app->listing;
    snprintf(buffer, TUI_LINE_SIZE, "%s", orders[list->order]);
    if (list->only)
        present_append(buffer, TUI_LINE_SIZE, "%sonly %c", *buffer ? ", " : "", list->only);
    if (list->only && app->verdicts->design[tui_cursor_design(app)].verdict != list->only)
        present_append(buffer, TUI_LINE_SIZE, " and the cursor");
    return buffer;
}

void tui_interval_scale(tui_area area, int y, int x, int width, double alpha) {
    char label[LSE_NUMBER_SIZE] = "alpha";
    if (width >= 30)
        snprintf(label, sizeof label, "alpha %g", alpha);
    int length = (int)strlen(label);
    int start = tui_clamp(present_bounds_bar(&(lse_verdict){0}, alpha, width).alpha - length / 2, 0,
                          width - length);
    if (start > 1)
        tui_text(area, y, x, TUI_DIM, "0");
    if (start + length < width - 1)
        tui_text(area, y, x + width - 1, TUI_DIM, "1");
    tui_text(area, y, x + start, TUI_PLAIN, label);
}
