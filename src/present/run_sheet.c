#include "present/run_sheet.h"

#include "present/costs.h"

#include <string.h>

/* Square brackets end a name that has round ones, as in f(x) [mm]. */
static const char *header_of(const char *name, const char *unit, lse_arena *arena) {
    char text[PRESENT_LABEL_SIZE];
    if (*unit && strchr(name, '('))
        snprintf(text, sizeof text, "%s [%s]", name, unit);
    else
        present_title(name, unit, text);
    return lse_arena_text(arena, text);
}

static const char *remark_of(const lse_study *study, double cost, lse_arena *arena) {
    char text[LSE_MESSAGE_SIZE] = "Leave a result empty until it is known. Write failed if the run "
                                  "gave none, and correct any setting that was not met.";
    for (size_t r = 0; r < study->responses; r++)
        if (study->response[r].pass_fail) {
            present_append(text, sizeof text, " A test's result is pass, fail or 7 of 8.");
            break;
        }
    if (study->costs.stated)
        present_append(text, sizeof text, " In this order the runs cost %s.",
                       present_cost(study, cost, (char[PRESENT_LABEL_SIZE]){0}));
    return lse_arena_text(arena, text);
}

/* A column of the sheet's own must not be read back as one of the study's. */
static bool is_free(const lse_study *study, const char *name) {
    return lse_factor_find(study, name) == LSE_NONE && lse_response_find(study, name) == LSE_NONE &&
           lse_block_find(study, name) == LSE_NONE;
}

lse_form present_run_sheet(const lse_study *study, const double *before, const lse_row *rows,
                           size_t count, lse_arena *arena) {
    static const char change_name[] = "first change", cost_name[] = "run cost";
    size_t changes = study->costs.slow_count && is_free(study, change_name);
    size_t costs = study->costs.stated && is_free(study, cost_name);
    size_t columns = 1 + changes + study->factors + costs + study->responses + study->blocks + 1;
    double total = 0;
    lse_form_column *column = LSE_TAKE(arena, lse_form_column, columns), *next = column;
    const char **field = LSE_TAKE(arena, const char *, count *columns);
    if (!column || !field)
        return (lse_form){0};
    *next++ = (lse_form_column){study->log_columns.run, .numeric = true};
    if (changes)
        *next++ = (lse_form_column){.header = change_name};
    for (const lse_factor *f = study->factor; f < study->factor + study->factors; f++)
        *next++ = (lse_form_column){header_of(f->name, f->unit, arena), .numeric = !f->labels};
    if (costs)
        *next++ =
            (lse_form_column){header_of(cost_name, study->costs.unit, arena), .numeric = true};
    for (const lse_response *r = study->response; r < study->response + study->responses; r++)
        *next++ = (lse_form_column){header_of(r->name, r->unit, arena), !r->pass_fail, true};
    for (size_t b = 0; b < study->blocks; b++)
        *next++ = (lse_form_column){study->block[b], .blank = true};
    *next = (lse_form_column){study->log_columns.note, .blank = true};
    for (size_t i = 0; i < count; before = rows[i++].setting) {
        const char **row = field + i * columns;
        char text[LSE_MESSAGE_SIZE];
        double cost = lse_run_cost(study, before, rows[i].setting);
        total += cost;
        for (size_t j = 0; j < columns; j++)
            row[j] = "";
        snprintf(text, sizeof text, "%zu", rows[i].run);
        row[0] = rows[i].run ? lse_arena_text(arena, text) : "";
        for (size_t f = 0; f < study->factors; f++)
            row[1 + changes + f] =
                lse_arena_text(arena, lse_value_format(study, f, rows[i].setting[f], text));
        if (changes)
            row[1] = lse_arena_text(arena, present_changes(study, before, rows[i].setting, text));
        if (costs)
            row[1 + changes + study->factors] =
                lse_arena_text(arena, present_cost_number(cost, text));
        for (size_t b = 0; b < study->blocks; b++)
            row[columns - 1 - study->blocks + b] = lse_row_label(&rows[i], b);
        row[columns - 1] = rows[i].note ? rows[i].note : "";
    }
    return (lse_form){study->title, remark_of(study, total, arena), columns, count, column, field};
}
