/* Which factors matter: their effects, then the active directions, page by page or all at once on a
 * large screen. */
#include "present/effects.h"
#include "tui/app.h"
#include "tui/factors.h"
#include "tui/responses.h"

typedef struct {
    size_t page, first;
    size_t pages;  /* on a large screen, the second has all the rest */
    size_t method; /* 0 compares all; otherwise one more than the lse_method */
    size_t directions;
} factors_state;

static const struct {
    const char *name;
    tui_factors_pane *left, *right; /* right may be NULL */
} pages[] = {
    {"Effects", tui_pane_effects, NULL},
    {"Direction", tui_pane_one_direction, tui_pane_weights},
    {"Two directions", tui_pane_two_directions, tui_pane_second_weights},
    {"Checks", tui_pane_methods, tui_pane_eigenvalues},
    {"Corners", tui_pane_corners, tui_pane_monotone},
    {"Notes", tui_pane_notes, NULL},
};

enum { PAGES = TUI_COUNT(pages), LARGE_WIDTH = 150, LARGE_HEIGHT = 36, LEAST_LEFT = 33, GAP = 2 };

static void *find(const tui_inputs *in) {
    const size_t *choice = in->arguments;
    lse_structure_options options = {.one_method = choice[0] > 0,
                                     .method = choice[0] ? (lse_method)(choice[0] - 1) : 0,
                                     .directions = choice[1],
                                     .response = &in->study->response[choice[2]]};
    return lse_structure_find(in->study, in->rows, &options, in->progress, in->error);
}

static void release(void *value) {
    lse_structure_free(value);
}

static factors_state *state_of(const tui_app *app) {
    return tui_state(app, &tui_factors_view);
}

static tui_result need_structure(tui_app *app) {
    static const tui_task task = {0, find, release};
    size_t choice[] = {state_of(app)->method, state_of(app)->directions, app->shown.response};
    return tui_need(app, &task, choice, sizeof choice);
}

static void draw_tabs(tui_app *app, factors_state *state, const lse_structure *s, tui_area area) {
    tui_tab tabs[PAGES];
    for (size_t i = 0; i < state->pages; i++) {
        bool warns = pages[i].left == tui_pane_notes && s->notes;
        snprintf(tabs[i].text, sizeof tabs[i].text, warns ? "%s (%zu)" : "%s", pages[i].name,
                 s->notes);
        tabs[i].style = i == state->page ? TUI_SELECTED : warns ? TUI_WARNING : TUI_DIM;
    }
    tui_area line = tui_part(area, 0, tui_text(area, 0, 0, TUI_DIM, "◂"), 1, area.width);
    tui_text(line, 0, tui_tabs(line, tabs, state->pages, state->page), TUI_DIM, "▸");
    for (size_t i = 0; i < state->pages; i++)
        if (tui_clicked(app, line, 0, tabs[i].x, tabs[i].width))
            state->page = i;
}

static void draw_page(const tui_factors *f, size_t page, tui_area area) {
    /* The right pane has the factors' names, so it gets more where there is more. */
    int both = area.width - GAP, half = tui_max(both * 9 / 20, tui_min(both / 2, LEAST_LEFT));
    int left = pages[page].right ? half : area.width;
    pages[page].left(f, tui_part(area, 0, 0, area.height, left));
    if (pages[page].right)
        pages[page].right(f, tui_part(area, 0, left + GAP, area.height, area.width));
}

static void draw_everything(const tui_factors *f, tui_area area) {
    int notes = tui_min(3 + (int)f->of.structure->notes, 6), width = area.width / 3;
    int upper = (area.height - notes) * 11 / 20, below = notes + upper + 1;
    int lists = f->of.structure->directions == 2 ? upper / 2 : upper;
    tui_pane_notes(f, tui_part(area, 0, 0, notes - 1, area.width));
    tui_pane_one_direction(f, tui_part(area, notes, 0, upper, width - GAP));
    tui_pane_two_directions(f, tui_part(area, notes, width, upper, width - GAP));
    tui_pane_weights(f, tui_part(area, notes, 2 * width, lists, width));
    if (lists < upper)
        tui_pane_second_weights(
            f, tui_part(area, notes + lists + 1, 2 * width, upper - lists - 1, width));
    tui_pane_methods(f, tui_part(area, below, 0, area.height, width - GAP));
    tui_pane_eigenvalues(f, tui_part(area, below, width, area.height, width - GAP));
    tui_area corners = tui_part(area, below, 2 * width, area.height, width);
    int text = tui_wrap(corners, 0, TUI_PLAIN, f->of.structure->monotone_text) + 1;
    if (f->of.structure->has_corners)
        tui_pane_corners(f, tui_part(corners, text, 0, corners.height, width));
}

/* Returns the lines that it takes. */
static int draw_lead(const tui_factors *f, size_t page, bool fresh, tui_area area) {
    const lse_structure *s = f->of.structure;
    char text[TUI_TEXT_SIZE];
    if (page == 0)
        return tui_min(
            tui_wrap(area, 0, fresh ? TUI_BOLD : TUI_DIM, present_effects_lead(&f->of, text)),
            area.height);
    snprintf(text, sizeof text, "%s%s%s", s->compared ? "" : lse_method_name(s->method),
             s->compared ? "" : " alone. ", s->verdict);
    tui_style style = !fresh ? TUI_DIM : lse_structure_found(s) ? TUI_BOLD : TUI_WARNING;
    int top = tui_min(tui_wrap(area, 0, style, text), area.height);
    if (page == 1 && top + tui_lines(area, present_directions_meaning) <= area.height)
        top += tui_wrap(area, top, TUI_DIM, present_directions_meaning);
    return top;
}

static void draw(tui_app *app, void *own, tui_area area) {
    factors_state *state = own;
    tui_result result = need_structure(app);
    const lse_structure *s = result.value;
    char text[TUI_TEXT_SIZE];
    if (result.error || !s) {
        snprintf(text, sizeof text, "Nothing to show yet: %s.", result.error ? result.error : "");
        tui_placeholder(area, result.error ? text : "Looking for effects…");
        return;
    }
    bool large = area.width >= LARGE_WIDTH && area.height >= LARGE_HEIGHT;
    state->pages = large ? 2 : PAGES;
    state->page = tui_step(state->page, 0, state->pages);
    area.width--;
    size_t hidden = 0;
    present_subject shown = tui_subject(app);
    tui_factors f = {present_focus(&shown, s->response), state->first, &hidden};
    f.of.structure = s;
    draw_tabs(app, state, s, tui_part(area, 0, 0, 1, area.width));
    int top = 1 + draw_lead(&f, state->page, result.fresh,
                            tui_part(area, 1, 0, area.height / 3, area.width));
    if (large && state->page > 0)
        draw_everything(&f, tui_part(area, top, 0, area.height, area.width));
    else
        draw_page(&f, state->page, tui_part(area, top, 0, area.height, area.width));
    state->first = tui_step(state->first, 0, hidden + 1);
}

static void move(tui_app *app, void *own, int down, int right) {
    factors_state *state = own;
    state->page = tui_step(state->page, right, PAGES);
    state->first = right ? 0 : tui_step(state->first, down, app->study->factors + TUI_TEXT_SIZE);
}

static void next_method(tui_app *app) {
    factors_state *state = state_of(app);
    state->method = (state->method + 1) % (LSE_METHODS + 1);
    tui_say(app, TUI_PLAIN, "Method: %s.",
            state->method ? lse_method_name((lse_method)(state->method - 1)) : "the best of all");
}

static void next_directions(tui_app *app) {
    static const char *const names[] = {"as many as the verdict finds", "one", "two"};
    factors_state *state = state_of(app);
    state->directions = (state->directions + 2) % 3;
    tui_say(app, TUI_PLAIN, "Directions: %s.", names[state->directions]);
}

/* The result on the screen, if it is up to date and has corners; otherwise says why not. */
static const lse_structure *with_corners(tui_app *app) {
    tui_result result = need_structure(app);
    const lse_structure *s = result.error ? NULL : result.value;
    if (result.fresh && s && s->has_corners)
        return s;
    tui_say(app, TUI_WARNING, "%s",
            !result.fresh ? "The directions are not up to date yet: try again in a moment."
            : s           ? s->monotone_text
                          : "There are no directions, and so no corners.");
    return NULL;
}

static void queue_corners(tui_app *app) {
    const lse_structure *s = with_corners(app);
    if (!s)
        return;
    size_t added;
    lse_error error;
    if (!lse_structure_queue_corners(s, tui_own_log(app), &added, &error)) {
        tui_complain(app, &error);
        return;
    }
    tui_wrote(app);
    if (added)
        tui_say(app, TUI_ACCENT, "Queued %zu corner run%s as pending.", added, lse_plural(added));
    else
        tui_say(app, TUI_PLAIN, "Both corners are in the log already.");
}

static void go_to_corner(tui_app *app) {
    const lse_structure *s = with_corners(app);
    if (!s)
        return;
    bool highest = tui_same_setting(app->study, app->cursor.setting, s->corner[0].setting);
    tui_go_to(app, s->corner[highest].setting);
    tui_say(app, TUI_PLAIN, "The next value goes to the %s corner.",
            highest ? "highest" : "lowest");
}

static const tui_action actions[] = {
    TUI_RESPONSE_ACTION,
    {{'c'}, NULL, "queue corners", "Queue the two corner runs as pending", queue_corners, NULL},
    {{'g'}, NULL, NULL, "Go to the lowest corner, then to the highest", go_to_corner, NULL},
    {{'m'}, NULL, "method", "Run the next method alone, or compare them all", next_method, NULL},
    {{'d'},
     NULL,
     "directions",
     "Show two directions, one, or as the verdict says",
     next_directions,
     NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_factors_view = {
    .name = "Factors",
    .key = 'F',
    .help = "Which factors matter, and the directions that the response follows",
    .state_size = sizeof(factors_state),
    .draw = draw,
    .one_response = true,
    .move = move,
    .actions = actions,
};
