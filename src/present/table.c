#include "present/table.h"

#include "present/reasons.h"
#include "present/words.h"

#include <math.h>
#include <string.h>

enum { MOST_FACTOR_COLUMNS = 8 };

present_table present_table_of(const present_subject *of, present_lister *lister,
                               const size_t *items, size_t count, size_t most) {
    size_t factors = of->study->factors;
    present_table table = {
        of, lister, items,
        .cell = LSE_TAKE(of->scratch, present_cell, factors + PRESENT_MOST_OTHER_COLUMNS),
        .setting = LSE_TAKE(of->scratch, double, factors)};
    table.rows = of->scratch->failed ? 0 : count < most ? count : most;
    return table;
}

void present_table_row(present_table *table, size_t row) {
    table->columns = 0;
    table->tone = PRESENT_USUAL;
    table->lister(table, table->items ? table->items[row] : row);
}

void present_table_heads(present_table *table) {
    for (size_t row = 0;
         row < table->rows && (!row || table->cell[table->columns - 1].kind == PRESENT_REMARK);
         row++)
        present_table_row(table, row);
}

void present_add(present_table *table, present_kind kind, const char *head, const char *unit,
                 const char *format, ...) {
    present_cell *cell = &table->cell[table->columns++];
    cell->kind = kind;
    cell->head = head;
    cell->unit = unit;
    cell->text = cell->room;
    PRESENT_PRINT(cell->room, sizeof cell->room, format);
}

void present_add_prose(present_table *table, const char *head, const char *text) {
    present_add(table, PRESENT_PROSE, head, "", "%s", "");
    table->cell[table->columns - 1].text = text;
}

void present_add_run(present_table *table, const lse_row *row) {
    present_add(table, PRESENT_FIGURE, "run", "", "%.0zu", row->run);
}

void present_add_setting(present_table *table, const double *setting, size_t factors) {
    const lse_factor *factor = table->of->study->factor;
    char label[PRESENT_LABEL_SIZE];
    memmove(table->setting, setting, (table->factors = factors) * sizeof *setting);
    if (table->of->page && factors > MOST_FACTOR_COLUMNS)
        present_add(table, PRESENT_SETTING, "setting", "", "%s", "");
    else
        for (size_t f = 0; f < factors; f++)
            present_add(table, factor[f].labels ? PRESENT_WORD : PRESENT_FIGURE, factor[f].name,
                        factor[f].unit, "%s", present_label(table->of, f, setting[f], label));
}

static void add_design(present_table *table, size_t design) {
    const lse_study *study = table->of->study;
    table->verdict = &table->of->verdicts->design[design];
    lse_cell_setting(study, design * study->environments, table->setting);
    present_add_setting(table, table->setting, study->design_factors);
}

static void add_chance(present_table *table, size_t design) {
    char text[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_FIGURE, "P(reliable)", "", "%s",
                present_chance(table->of, design, text));
}

/* The number of the design's note, which stands below the table. */
static void add_note(present_table *table, size_t design) {
    size_t number = present_note_number(table->of, design);
    if (number)
        present_add(table, PRESENT_WORD, "", "", "[%zu]", number);
    else if (table->of->notes)
        present_add(table, PRESENT_WORD, "", "", "%s", "");
}

void present_list_bounds(present_table *table, size_t design) {
    add_design(table, design);
    const lse_verdict *v = table->verdict;
    int decimals = table->of->page ? 3 : 2;
    double alpha = table->of->knobs->alpha;
    char text[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_CLASS, "class", "", "%c", v->verdict);
    present_add(table, PRESENT_FIGURE, "lower", "", "%s",
                present_bound(v->lower, alpha, decimals, text));
    present_add(table, PRESENT_FIGURE, "upper", "", "%s",
                present_bound(v->upper, alpha, decimals, text));
    present_add(table, PRESENT_BOUNDS, "F against alpha", "", "%s", "");
    add_chance(table, design);
    add_note(table, design);
    table->tone = v->verdict == LSE_RELIABLE     ? PRESENT_STRONG
                  : v->verdict == LSE_UNRELIABLE ? PRESENT_QUIET
                                                 : PRESENT_USUAL;
}

void present_list_ranking(present_table *table, size_t design) {
    const present_subject *of = table->of;
    char text[LSE_NUMBER_SIZE];
    size_t readings = 0, environments = of->study->environments;
    present_add(table, PRESENT_FIGURE, "rank", "", "%zu", of->outlooks[design].rank);
    add_design(table, design);
    if (of->page)
        add_chance(table, design);
    present_add(table, PRESENT_FIGURE, "eps margin", "", "%s",
                present_eps_margin(table->verdict->eps_margin, of->page ? 3 : 2, text));
    present_add(table, PRESENT_FIGURE, "worst-case mean", of->study->response->unit, "%s",
                present_response(of, of->outlooks[design].worst_mean, !of->page, text));
    for (size_t w = 0; of->page && w < environments; w++)
        readings += lse_model_cell_rows(of->model, design * environments + w).readings;
    if (of->page)
        present_add(table, PRESENT_FIGURE, "readings", "", "%zu", readings);
    add_note(table, design);
}

static void add_name(present_table *table, const char *name, const char *unit) {
    char title[PRESENT_LABEL_SIZE];
    present_add(table, PRESENT_WORD, "factor", "", "%s", present_title(name, unit, title));
}

void present_list_best(present_table *table, size_t item) {
    const lse_study *study = table->of->study;
    const lse_optimum *optimum = table->of->optimum;
    const lse_row *best = table->of->best;
    size_t f = !item ? 0 : optimum ? optimum->order[item - 1] : item - 1;
    char text[PRESENT_LABEL_SIZE];
    table->tone = item ? PRESENT_USUAL : PRESENT_STRONG;
    add_name(table, item ? study->factor[f].name : study->response[study->lead].name,
             item ? study->factor[f].unit : study->response[study->lead].unit);
    present_add(table, PRESENT_FIGURE, "best reading", "", "%s",
                item ? lse_value_format(study, f, best->setting[f], text)
                     : present_reading(study, best, study->lead, text));
    if (!optimum)
        return;
    present_add(table, PRESENT_FIGURE, "believed best", "", "%s",
                item ? lse_value_format(study, f, optimum->setting[f], text)
                     : present_within(optimum->prediction.mean, optimum->prediction.sd, text));
    table->share = item ? optimum->importance[f] / optimum->importance[optimum->order[0]] : 0;
    present_add(table, PRESENT_SHARE, "importance", "", "%s%s",
                item ? present_number(100 * optimum->importance[f], 1, text) : "", item ? "%" : "");
}

void present_list_methods(present_table *table, size_t method) {
    const lse_structure *s = table->of->structure;
    const lse_comparison *c = &s->comparison[method];
    char text[LSE_NUMBER_SIZE];
    table->tone = method == s->method ? PRESENT_STRONG : c->skipped ? PRESENT_QUIET : PRESENT_USUAL;
    present_add(table, PRESENT_WORD, "method", "", "%s", lse_method_name((lse_method)method));
    if (c->skipped) {
        present_add(table, PRESENT_REMARK, "", "", "skipped: %s", c->skipped);
        return;
    }
    for (int k = 0; k < 2; k++)
        present_add(table, PRESENT_FIGURE, k ? "two" : "one direction", "", "%s%s",
                    isnan(c->explained[k]) ? "" : present_number(100 * c->explained[k], 0.1, text),
                    isnan(c->explained[k]) ? "" : "%");
    present_add(table, PRESENT_FIGURE, "angle", "deg", "%.0f", asin(c->distance) * 180 / M_PI);
}

void present_list_corners(present_table *table, size_t f) {
    const lse_study *study = table->of->study;
    const lse_corner *corner = table->of->structure->corner;
    char text[LSE_NUMBER_SIZE];
    add_name(table, study->factor[f].name, study->factor[f].unit);
    for (int k = 0; k < 2; k++)
        present_add(table, PRESENT_FIGURE, k ? "highest" : "lowest", "", "%s%s",
                    corner[k].sure[f] ? "" : "? ",
                    lse_value_format(study, f, corner[k].setting[f], text));
}
