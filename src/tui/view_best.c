/* Best: the best reading as the measurements came in, beside the setting that the model believes
 * best and the factors that matter. */
#include "tui/costs.h"
#include "tui/goal.h"
#include "tui/plot.h"
#include "tui/words.h"

enum { LEAST_PLOT = 28, MOST_BAR = 20 };

static void draw_history(const present_subject *of, bool by_cost, tui_area area) {
    present_chart chart = present_history_chart(of, by_cost);
    if (tui_plot_chart(&(tui_plot){0}, &chart, area) &&
        area.width > tui_width(area.look, chart.y.name) + tui_width(area.look, chart.y.unit) + 17)
        tui_right(area, 0, TUI_DIM, "─ best so far");
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *first = own;
    present_subject shown = tui_subject(app), of = present_focus(&shown, app->study->lead);
    char text[TUI_TEXT_SIZE], words[LSE_MESSAGE_SIZE];
    const lse_optimum *optimum = tui_need_optimum(app);
    of.optimum = optimum && optimum->setting ? optimum : NULL;
    const char *prospect = present_prospect(&of, words);
    if (!of.best) {
        snprintf(text, sizeof text, "%sMeasure at the suggested setting and type the reading. %s",
                 of.rows->measurements && present_deciders(of.study)
                     ? "No reading meets the limits yet. "
                     : "",
                 prospect);
        tui_placeholder(area, text);
        return;
    }
    if (*prospect && area.height > 10) {
        int lines = tui_lines(area, prospect);
        area.height -= lines;
        tui_wrap((tui_area){area.look, area.top + area.height, area.left, lines, area.width}, 0,
                 TUI_DIM, prospect);
    }
    present_table table =
        present_table_of(&of, present_list_best, NULL, present_best_items(app->study), SIZE_MAX);
    int width = tui_table(tui_part(area, 0, 0, 0, area.width), table, 0);
    width += 1 + tui_clamp((area.width - width) / 8 - 4, 0, MOST_BAR);
    tui_area part = area;
    if (area.width - width - 3 >= LEAST_PLOT) {
        part = tui_part(area, 0, area.width - width, area.height, width);
        draw_history(&of, tui_by_cost(app),
                     tui_part(area, 0, 0, area.height, area.width - width - 3));
    } else if (area.height >= 14) {
        part.height = tui_min((int)table.rows + 2, area.height / 2);
        draw_history(&of, tui_by_cost(app),
                     tui_part(area, part.height, 0, area.height, area.width - 1));
    }
    *first = tui_scroll_limit(*first, table.rows, part.height - 2);
    tui_table(part, table, *first);
}

static const tui_action actions[] = {
    TUI_BELIEVED_ACTION, TUI_BY_COST_ACTION, {{0}, NULL, NULL, NULL, NULL, NULL}};

const tui_view tui_best_view = {
    .name = "Best",
    .key = 'B',
    .help = "The best so far, the setting believed best, and the factors that matter",
    .applies = lse_study_has_goal,
    .state_size = sizeof(size_t),
    .draw = draw,
    .move = tui_scroll_move,
    .actions = actions,
};
