/* Bounds: each design's interval on F(x) against alpha, with its outlook. */
#include "present/margins.h"
#include "tui/listing.h"
#include "tui/words.h"

#include <string.h>

enum {
    LEAST_BAR = 11,
    ROOMY_BAR = 21,
    MOST_BAR = 101,
    GAP = 2,
    WIDTH_FOR_NAMES = 130,
    NAME_WIDTH = 11
};

/* The columns right of the bar. */
typedef enum { CHANCE, RANK, EPS, RANGE, EXACT, MARGIN, WHERE, FIGURES } figure;

typedef struct {
    int width[FIGURES]; /* 0 if it is left out */
    int total;          /* with a gap before each */
} figures;

static const char *title_of(const lse_study *study, figure which, char buffer[TUI_LINE_SIZE]) {
    static const char *const titles[] = {"P(reliable)", "rank",          "max eps",
                                         "F(x)",        "built exactly", "margin"};
    if (which != WHERE)
        return titles[which];
    const lse_factor *last = &study->factor[study->factors - 1];
    return study->factors - study->design_factors == 1
               ? present_with_unit(last->name, last->unit, buffer)
               : "worst at";
}

/* Only a reliable design has a rank and a greatest eps. */
static int figure_width(const tui_app *app, figure which) {
    enum { RANGE_WIDTH = 11, MARGIN_WIDTH = 7, MOST_NAME = 14, MOST_WHERE = 24 };
    const lse_study *study = app->study;
    const tui_look *look = &app->terminal.look;
    char title[TUI_LINE_SIZE];
    int width = which == RANGE ? RANGE_WIDTH : which == WHERE ? -1 : 0;
    if (((which == RANK || which == EPS) && app->verdicts->counts.reliable == 0) ||
        (which == EXACT && !present_has_tolerances(study)) ||
        (which == WHERE && study->environments == 1))
        return 0;
    for (size_t r = 0; which == MARGIN && r < study->responses; r++) {
        const lse_response *response = &study->response[r];
        int name = present_deciders(study) > 1
                       ? tui_min(tui_width(look, response->name), MOST_NAME) + 1
                       : 0;
        if (lse_decides(response))
            width = tui_max(width, name + MARGIN_WIDTH + tui_width(look, response->unit));
    }
    for (size_t f = study->design_factors; which == WHERE && f < study->factors; f++)
        width = tui_min(width + tui_level_width(app, f) + 1, MOST_WHERE);
    return tui_max(width, tui_min(tui_width(look, title_of(study, which, title)), MOST_WHERE));
}

static figures choose_figures(const tui_app *app, int room) {
    static const figure by_worth[FIGURES] = {CHANCE, MARGIN, RANK, WHERE, EXACT, EPS, RANGE};
    figures chosen = {0};
    for (size_t i = 0; i < FIGURES; i++) {
        figure which = by_worth[i];
        int width = figure_width(app, which), total = chosen.total + GAP + width;
        if (width &&
            (which == CHANCE || total + (which == RANGE ? ROOMY_BAR : LEAST_BAR) <= room)) {
            chosen.width[which] = width;
            chosen.total = total;
        }
    }
    return chosen;
}

/* "+0.8 MPa", or among several "warp -0.04 mm". */
static const char *margin_text(const present_subject *of, const lse_outlook *outlook,
                               char buffer[TUI_LINE_SIZE]) {
    const lse_response *response = &of->study->response[outlook->worst.response];
    char size[LSE_NUMBER_SIZE];
    bool named = present_deciders(of->study) > 1;
    snprintf(buffer, TUI_LINE_SIZE, "%s%s%c%s%s%s", named ? response->name : "", named ? " " : "",
             outlook->worst.margin > 0 ? '+' : '-',
             present_margin_size(of, outlook->worst.response, outlook->worst.margin, size),
             present_gap(response->unit), response->unit);
    return buffer;
}

static const char *where_text(const lse_study *study, size_t cell, char buffer[TUI_LINE_SIZE]) {
    char number[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    for (size_t f = study->design_factors; f < study->factors; f++)
        present_append(buffer, TUI_LINE_SIZE, "%s%s", *buffer ? "/" : "",
                       lse_value_format(study, f, present_cell_value(study, cell, f), number));
    return buffer;
}

static const char *exact_text(const present_subject *of, const lse_verdict *exact,
                              char buffer[TUI_LINE_SIZE]) {
    char lower[LSE_NUMBER_SIZE], upper[LSE_NUMBER_SIZE];
    snprintf(buffer, TUI_LINE_SIZE, "%c %s–%s", exact->verdict,
             present_bound(exact->lower, of->knobs->alpha, 2, lower),
             present_bound(exact->upper, of->knobs->alpha, 2, upper));
    return buffer;
}

static const char *figure_text(const present_subject *of, figure which, size_t index,
                               char buffer[TUI_LINE_SIZE]) {
    const lse_verdict *design = &of->verdicts->design[index];
    const lse_outlook *outlook = of->outlooks ? &of->outlooks[index] : NULL;
    bool reliable = design->verdict == LSE_RELIABLE;
    if (which == RANGE)
        return present_bounds(of, index, "–", buffer);
    if (which == EPS)
        return reliable ? present_eps_margin(design->eps_margin, 2, buffer) : "";
    if (!outlook)
        return which == CHANCE ? "…" : "";
    if (which == CHANCE)
        return present_chance(of, index, buffer);
    if (which == EXACT)
        return exact_text(of, &outlook->exact, buffer);
    if (which == RANK)
        return reliable && outlook->rank ? present_round_number((double)outlook->rank, buffer) : "";
    if (!present_has_worst(of, index))
        return "";
    return which == MARGIN ? margin_text(of, outlook, buffer)
                           : where_text(of->study, outlook->worst.cell, buffer);
}

/* For LSE_NONE, draws the titles. */
static void draw_figures(const present_subject *of, tui_area line, const figures *chosen,
                         size_t design, tui_style style) {
    int x = GAP;
    for (figure i = 0; i < FIGURES; i++) {
        char text[TUI_LINE_SIZE];
        if (!chosen->width[i])
            continue;
        tui_field(line, 0, x, chosen->width[i], TUI_RIGHT, style,
                  design != LSE_NONE ? figure_text(of, i, design, text)
                                     : title_of(of->study, i, text));
        x += chosen->width[i] + GAP;
    }
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *first = own;
    const tui_listing *list = tui_list_designs(app);
    if (!list)
        return;
    present_subject of = tui_subject(app);
    tui_result outlooks = tui_need_outlooks(app);
    of.outlooks = outlooks.value;
    present_subject settled = of; /* old chances would give wrong reasons */
    settled.outlooks = outlooks.fresh ? of.outlooks : NULL;
    size_t starred = LSE_NONE;
    double alpha = app->verdicts->knobs.alpha;
    int names = area.width >= WIDTH_FOR_NAMES ? NAME_WIDTH : 0, room = area.width - 6 - names;
    int detail = area.height < 12 ? 0 : present_has_tolerances(app->study) && !names ? 2 : 1;
    int height = area.height - 2 - detail;
    tui_columns labels = tui_columns_fit_designs(app, room * 9 / 20);
    room -= labels.total;
    figures chosen = choose_figures(app, room);
    int bar = tui_min(room - chosen.total, MOST_BAR), bar_x = labels.total + 4 + names,
        x = bar_x + bar;
    *first = tui_scroll(*first, list->place[tui_cursor_design(app)], list->count, height);
    tui_columns_titles(app, &labels, area, 0, 0);
    tui_interval_scale(area, 0, bar_x, bar, alpha);
    draw_figures(&of, tui_part(area, 0, x, 1, chosen.total), &chosen, LSE_NONE, TUI_BOLD);
    int y = 1;
    for (size_t place = *first; y <= height && place < list->count; place++, y++) {
        size_t design = list->design[place];
        const lse_verdict *verdict = &app->verdicts->design[design];
        tui_columns_design(app, &labels, design, y > 1 ? list->design[place - 1] : LSE_NONE, area,
                           y);
        bool star = *present_why(&settled, design);
        if (star && (starred == LSE_NONE || design == tui_cursor_design(app)))
            starred = design;
        tui_print(area, y, labels.total, tui_class_tile(verdict->verdict) | TUI_BOLD, " %c%c",
                  verdict->verdict, star ? '*' : ' ');
        if (names)
            tui_text(area, y, labels.total + 4, tui_class_ink(verdict->verdict),
                     present_class_name(verdict->verdict));
        tui_fill(area, y, bar_x, bar, TUI_DIM, "·");
        tui_interval(area, y, bar_x, bar, verdict, alpha);
        draw_figures(&of, tui_part(area, y, x, 1, chosen.total), &chosen, design,
                     !outlooks.fresh                    ? TUI_DIM
                     : design == tui_cursor_design(app) ? TUI_ACCENT | TUI_BOLD
                                                        : TUI_PLAIN);
        if (tui_clicked(app, area, y, 0, area.width))
            tui_go_to_design(app, design);
    }
    tui_scrollbar(tui_part(area, 1, 0, height, x + chosen.total + 2), *first, list->count);
    char caption[TUI_TEXT_SIZE];
    y += y < height;
    tui_wrap(tui_part(area, y, 0, detail, area.width - 1), 0, TUI_ACCENT,
             tui_margins_text(&settled, tui_cursor_design(app), caption));
    tui_area legend = tui_part(area, y + detail, 0, 1, area.width - 1);
    if (*tui_listing_caption(app, caption))
        legend.width = tui_right(legend, 0, TUI_WARNING, " %s", caption);
    if (starred != LSE_NONE)
        tui_print(legend, 0, 0, TUI_WARNING, "%c*: %s.", app->verdicts->design[starred].verdict,
                  present_why(&settled, starred));
    else
        tui_text(legend, 0, 0, TUI_DIM, "Bars: F(x), the share of conditions that pass, at worst.");
}

static const tui_action actions[] = {TUI_LISTING_ACTIONS, {{0}, NULL, NULL, NULL, NULL, NULL}};

const tui_view tui_bounds_view = {
    .name = "Bounds",
    .key = 'B',
    .help = "How sure each verdict is, and the ranking of the reliable designs",
    .applies = tui_has_specification,
    .state_size = sizeof(size_t),
    .draw = draw,
    .needs_model = true,
    .move = tui_listing_move,
    .actions = actions,
};
