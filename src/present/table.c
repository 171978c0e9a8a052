#include "present/table.h"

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

static void add_name(present_table *table, const char *name, const char *unit) {
    char title[PRESENT_LABEL_SIZE];
    present_add(table, PRESENT_WORD, "factor", "", "%s", present_title(name, unit, title));
}

static void list_best_response(present_table *table, size_t r) {
    const present_subject *of = table->of;
    const lse_response *response = &of->study->response[r];
    char text[PRESENT_LABEL_SIZE];
    table->tone = r == of->study->lead ? PRESENT_STRONG : PRESENT_USUAL;
    table->share = 0;
    add_name(table, response->name, response->unit);
    present_add(table, PRESENT_FIGURE, "best reading", "", "%s",
                of->best ? present_reading(of->study, of->best, r, text) : "");
    if (!of->optimum)
        return;
    lse_prediction at = present_believed(of, r);
    present_add(table, PRESENT_FIGURE, "believed best", "", "%s",
                isnan(at.mean) ? "" : present_within(at.mean, at.sd, text));
    present_add(table, PRESENT_SHARE, "importance", "", "%s", "");
}

static void list_best_factor(present_table *table, size_t f) {
    const lse_study *study = table->of->study;
    const lse_optimum *optimum = table->of->optimum;
    char text[PRESENT_LABEL_SIZE];
    add_name(table, study->factor[f].name, study->factor[f].unit);
    present_add(table, PRESENT_FIGURE, "best reading", "", "%s",
                table->of->best ? lse_value_format(study, f, table->of->best->setting[f], text)
                                : "");
    if (!optimum)
        return;
    present_add(table, PRESENT_FIGURE, "believed best", "", "%s",
                lse_value_format(study, f, optimum->setting[f], text));
    table->share = optimum->importance[f] / optimum->importance[optimum->order[0]];
    present_add(table, PRESENT_SHARE, "importance", "", "%s%%",
                present_number(100 * optimum->importance[f], 1, text));
}

void present_list_best(present_table *table, size_t item) {
    size_t responses = table->of->study->responses;
    const lse_optimum *optimum = table->of->optimum;
    if (item < responses)
        list_best_response(table, item);
    else
        list_best_factor(table, optimum ? optimum->order[item - responses] : item - responses);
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
