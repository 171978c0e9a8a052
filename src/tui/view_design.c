/* One design: its responses across the environments, and what its verdict rests on. */
#include "present/margins.h"
#include "tui/design.h"
#include "tui/listing.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <ctype.h>
#include <string.h>

enum { USUAL_TEXT = 220 };

/* Names the environments in one state, with their weight. */
static void list_environments(const tui_app *app, const tui_design *line, lse_passing state,
                              char *text, size_t size) {
    enum { MOST_LETTERS = 48 };
    size_t found = 0, named = 0;
    double weight = 0;
    for (size_t i = 0; i < line->count; i++) {
        size_t environment = line->environments.cell[i];
        if (app->verdicts->passing[line->first_cell + environment] != state)
            continue;
        weight += app->study->weights[environment];
        if (found++ == 0)
            present_append(text, size, " at %s", line->title);
        if (named == 0 || strlen(text) < MOST_LETTERS)
            present_append(text, size, "%s %s", named++ ? "," : "", line->name[i]);
    }
    if (found == line->count)
        snprintf(text, size, " in every environment");
    else if (found > named)
        present_append(text, size, " and %zu more", found - named);
    if (found > 0 && found < line->count)
        present_append(text, size, " (%.0f%% of the weight)", 100 * weight);
}

static void explain(tui_app *app, const tui_design *line, const lse_verdict *design, char *text,
                    size_t size) {
    present_subject of = tui_subject(app);
    tui_result outlooks = tui_need_outlooks(app);
    of.outlooks = outlooks.fresh ? outlooks.value : NULL;
    const char *why = present_why(&of, tui_cursor_design(app));
    bool reliable = design->verdict == LSE_RELIABLE, open = design->verdict == LSE_UNDECIDED;
    const char *name = present_class_name(design->verdict);
    char number[LSE_NUMBER_SIZE];
    present_append(text, size, "%c%s", toupper(*name), name + 1);
    if (*why)
        present_append(text, size, " (%s)", why);
    present_append(text, size, ": F(x) is %s against alpha %g",
                   present_bounds(&of, tui_cursor_design(app), " to ", number), app->knobs.alpha);
    if (of.outlooks && open)
        present_append(text, size, "; P(reliable) %s",
                       present_chance(&of, tui_cursor_design(app), number));
    present_append(text, size, ".");
    char more[LSE_MESSAGE_SIZE] = "";
    if (reliable && design->eps_margin >= 2) {
        present_append(text, size, " It stays reliable for any eps.");
    } else if (reliable) {
        present_append(text, size, " It stays reliable up to eps %s.",
                       present_eps_margin(design->eps_margin, 3, number));
    } else if (line->count > 1) {
        list_environments(app, line, open ? LSE_MAYBE_PASSING : LSE_NOT_PASSING, more, sizeof more);
    }
    char margins[TUI_TEXT_SIZE];
    if (*tui_margins_text(&of, tui_cursor_design(app), margins))
        present_append(text, size, " %s", margins);
    if (*more)
        present_append(text, size, " It %s%s.", open ? "is in doubt" : "fails", more);
}

static void draw(tui_app *app, void *state, tui_area area) {
    (void)state;
    present_subject of = tui_subject(app);
    tui_design line = tui_design_at(&of, app->cursor.cell);
    const lse_verdict *design = &app->verdicts->design[tui_cursor_design(app)];
    char text[TUI_TEXT_SIZE];
    double setting[LSE_MAX_FACTORS];
    lse_cell_setting(app->study, app->cursor.cell, setting);
    tui_print(area, 0, 0, tui_class_tile(design->verdict) | TUI_BOLD, " %c ", design->verdict);
    tui_text(area, 0, 4, TUI_BOLD,
             tui_setting_text(app, setting, 0, app->study->design_factors, area.width - 5, text));
    text[0] = '\0';
    explain(app, &line, design, text, sizeof text);
    /* Room for the usual text, so that the picture seldom changes its size. */
    int lines = tui_lines(tui_part(area, 0, 0, 1, area.width - 1), text);
    int top =
        1 + tui_min(tui_max(lines, USUAL_TEXT / tui_max(area.width, 1) + 1), area.height * 2 / 7);
    tui_wrap(tui_part(area, 1, 0, top - 1, area.width - 1), 0, TUI_PLAIN, text);
    if (line.count)
        tui_design_draw(app, &of, &line,
                        tui_part(area, top + (area.height > 20), 0, area.height, area.width));
}

/* Left and right follow the picture, whatever order the study lists the levels in. */
static void move(tui_app *app, void *state, int down, int right) {
    if (!right || !app->verdicts) {
        tui_listing_move(app, state, down, right);
        return;
    }
    present_subject of = tui_subject(app);
    tui_design line = tui_design_at(&of, app->cursor.cell);
    if (line.count)
        tui_go_to_cell(app, line.first_cell +
                                line.environments.cell[tui_step(line.own, right, line.count)]);
    lse_arena_free(of.scratch);
}

static const tui_action actions[] = {TUI_RESPONSE_ACTION, {{0}, NULL, NULL, NULL, NULL, NULL}};

const tui_view tui_design_view = {
    .name = "Design",
    .key = 'D',
    .help = "The design at the cursor, across the environments",
    .applies = tui_has_specification,
    .draw = draw,
    .needs_model = true,
    .one_response = true,
    .move = move,
    .actions = actions,
};
