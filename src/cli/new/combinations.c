/* `new --from`: factors that a table holds in only some of their combinations, such as the measures
 * of twenty hulls. Their product would be mostly designs that nobody can make. */
#include "cli/new/new.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The table's path as the study must name it. */
static bool name_table(const new_draft *draft, char text[NEW_TEXT_SIZE]) {
    char copy[PATH_MAX], folder[PATH_MAX], table[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", draft->path);
    if (!realpath(dirname(copy), folder) || !realpath(draft->table_path, table))
        return false;
    size_t length = strlen(folder);
    bool below = !strncmp(table, folder, length) && table[length] == '/';
    new_append_word(text, below ? table + length + 1 : table);
    return true;
}

static bool write_entry(const new_draft *draft, const new_factor *columns, size_t count,
                        new_factor *entry) {
    new_append(entry->levels, "table: ");
    if (!name_table(draft, entry->levels))
        return false;
    for (size_t i = 0; i < count; i++) {
        new_append(entry->levels, i ? ", " : ", columns: [");
        new_append_word(entry->levels, columns[i].quantity.name);
    }
    new_append(entry->levels, "]%s", draft->encoding ? ", encoding: " : "");
    if (draft->encoding)
        new_append_word(entry->levels, draft->encoding);
    if (lse_table_sheet(draft->table)) {
        new_append(entry->levels, ", sheet: ");
        new_append_word(entry->levels, lse_table_sheet(draft->table));
    }
    return true;
}

/* A few one-off runs, such as one factor varied at a time, are a start on the whole grid. */
static bool is_sparse(const new_draft *draft, const lse_study *study, size_t count,
                      bool environment, size_t *combinations, double *product) {
    size_t first = environment ? study->factors - count : 0;
    *combinations = environment ? study->environments : study->designs;
    *product = 1;
    bool levels_recur = true;
    for (size_t f = first; f < first + count; f++) {
        *product *= (double)study->factor[f].levels;
        levels_recur &= 2 * study->factor[f].levels <= lse_table_rows(draft->table);
    }
    double filled = (double)*combinations / *product;
    bool combinations_recur = 2 * *combinations <= lse_table_rows(draft->table);
    return levels_recur && filled <= (combinations_recur ? 0.5 : 0.01);
}

bool new_ask_combinations(new_draft *draft, const new_factor *columns, size_t count, bool *taken,
                          lse_error *error) {
    new_factor entry = {.environment = columns->environment};
    *taken = false;
    if (count < 2 || new_is_search(draft) || !write_entry(draft, columns, count, &entry))
        return true;
    if (!new_draft_add(draft, &entry, error))
        return false;
    double product = 0;
    size_t *combinations = &draft->factor[draft->factors - 1].count, choice = 0;
    lse_study *study = new_draft_load(draft, NULL);
    bool sparse =
        study && is_sparse(draft, study, count, entry.environment, combinations, &product);
    lse_study_free(study);
    if (sparse) {
        new_say("\n");
        cli_paragraph(stderr,
                      "The table holds %zu of the %.6g combinations of the %s factors' values. The "
                      "study can keep to those, or take in a whole grid.",
                      *combinations, product, entry.environment ? "environment" : "design");
        if (!new_choose("Combinations", "table|grid", &choice, error))
            return false;
    }
    *taken = sparse && choice == 0;
    if (!*taken)
        new_draft_drop(draft);
    return true;
}
