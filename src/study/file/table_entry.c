/* An entry whose levels are the distinct rows of some columns of a table. */
#include "study/file/sections.h"

#include "base/number.h"
#include "base/words.h"
#include "study/file/labels.h"
#include "study/file/tables.h"
#include "table/dialect.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef struct {
    size_t column;
    bool as_written; /* listed in `categories` */
    lse_levels levels;
} source;

typedef struct {
    double first, sum;
} row_weight;

typedef struct {
    lse_loader *load;
    const lse_table *table;
    size_t width, weight_column, cost_column;
    source *source;
    lse_set rows;
    lse_growing level;   /* uint32_t, `width` a distinct row */
    lse_growing weights; /* row_weight, one a distinct row */
    lse_growing costs;   /* double, one a distinct row */
    bool weights_differ; /* between repeats of some row */
    lse_weight_forms weight_forms;
} gatherer;

/* A column with words is a category, unless they look like slips among its numbers. */
static bool choose_kind(gatherer *gather, const source *from) {
    const lse_table *table = gather->table;
    size_t numbers = 0, words = 0, slips = 0, quantities = 0, first_word = 0;
    bool percent = lse_unit_same(lse_table_unit(table, from->column), "%");
    for (size_t row = 0; row < lse_table_rows(table); row++) {
        const char *text = lse_table_text(table, row, from->column);
        if (lse_is_number(text) || (percent && lse_is_percentage(text))) {
            numbers++;
        } else if (*text) {
            first_word = words++ ? first_word : row;
            slips += slips + 1 == words && lse_label_is_slip(text);
            quantities += quantities + 1 == words && lse_is_quantity(text);
        }
    }
    if (words && quantities == words) {
        lse_error_set(gather->load->error, LSE_BAD_INPUT,
                      "'%.60s' is a number with its unit; put the unit in the header, or add "
                      "categories: [%s] to the study's entry if this column holds labels",
                      lse_table_text(table, first_word, from->column), from->levels.factor->name);
        return lse_table_blame(table, first_word, from->column, gather->load->error);
    }
    if (words && numbers >= words &&
        (slips == words || (words == 1 && numbers > 2) || 20 * words <= numbers)) {
        lse_error_set(gather->load->error, LSE_BAD_INPUT,
                      "'%.60s' stands among numbers; correct it, or add categories: [%s] to the "
                      "study's entry if this column holds labels",
                      lse_table_text(table, first_word, from->column), from->levels.factor->name);
        return lse_table_blame(table, first_word, from->column, gather->load->error);
    }
    from->levels.factor->kind = words ? LSE_CATEGORY : LSE_LEVELS;
    return true;
}

/* Silane is silane, but Co is not CO, and letter case tells formulas such as C1CC1 apart. */
static bool case_may_matter(const char *label) {
    return strlen(label) < 3 || strpbrk(label, "0123456789(=");
}

/* The level that is a new label but for a last full stop, or NULL. */
static const char *find_punctuated(const gatherer *gather, const source *from, const char *text) {
    const lse_loader *load = gather->load;
    const char *const *labels = from->levels.labels.items;
    char other[LSE_MESSAGE_SIZE];
    size_t length = strlen(text), level = 0;
    bool stopped = text[length - 1] == '.';
    snprintf(other, sizeof other, "%.*s%s", (int)(length - stopped), text, stopped ? "" : ".");
    const lse_set *set = &load->whole->factor[from->levels.factor - load->factor].labels;
    return lse_label_find(set, labels, other, &level) ? labels[level] : NULL;
}

static bool take_label(gatherer *gather, source *from, const char *text, size_t *level) {
    size_t known = from->levels.labels.count;
    if (!lse_levels_label(gather->load, &from->levels, text, !from->as_written, level))
        return false;
    const char *label = ((const char **)from->levels.labels.items)[*level];
    bool in_case = strcmp(label, text) != 0 && case_may_matter(text);
    const char *twin = in_case                                ? label
                       : *level == known && !from->as_written ? find_punctuated(gather, from, text)
                                                              : NULL;
    return !twin ||
           LSE_FAIL(gather->load->error, LSE_BAD_INPUT,
                    "'%.60s' and '%.60s' differ only in %s; spell them alike, or add "
                    "categories: [%s] to the study's entry if they are different levels",
                    text, twin, in_case ? "letter case" : "a full stop", from->levels.factor->name);
}

static bool take_level(gatherer *gather, source *from, const char *text, size_t *level) {
    lse_error *error = gather->load->error;
    if (!*text)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the value is missing; fill it in, or remove the row");
    if (!isalnum((unsigned char)*text) &&
        lse_word_among(text, LSE_WORDS("\"", "''", "〃", "”", "“", "„", "-\"-", "-||-")))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is a ditto mark; write the value out", text);
    if (from->levels.factor->kind == LSE_CATEGORY)
        return (from->as_written || lse_field_is_sound(text, error)) &&
               take_label(gather, from, lse_csv_unguard(text), level);
    double value = 0;
    return lse_table_number_text(gather->table, from->column, text,
                                 lse_table_unit(gather->table, from->column), &value, error) &&
           lse_levels_number(gather->load, &from->levels, value, level);
}

static bool take_weight(gatherer *gather, size_t row, size_t index) {
    lse_error *error = gather->load->error;
    double value = 0;
    const char *text = lse_table_text(gather->table, row, gather->weight_column);
    if (!lse_table_share(gather->table, row, gather->weight_column, &value, error) ||
        !lse_weight_check(&gather->weight_forms, text, value, error))
        return lse_table_blame(gather->table, row, gather->weight_column, error);
    if (index == gather->weights.count &&
        !lse_append(&gather->weights, &(row_weight){.first = value}, sizeof(row_weight)))
        return LSE_NO_MEMORY(error);
    row_weight *weight = (row_weight *)gather->weights.items + index;
    weight->sum += value;
    gather->weights_differ |= value != weight->first;
    return true;
}

static bool take_cost(gatherer *gather, size_t row, size_t index) {
    lse_error *error = gather->load->error;
    double cost = 0;
    if (!lse_table_number(gather->table, row, gather->cost_column, &cost, error))
        return false;
    if (index == gather->costs.count && !lse_append(&gather->costs, &cost, sizeof cost))
        return LSE_NO_MEMORY(error);
    double first = ((double *)gather->costs.items)[index];
    return (lse_cost_check(cost, error) &&
            (cost == first ||
             LSE_FAIL(
                 error, LSE_BAD_INPUT,
                 "an earlier row gives this level the cost %g, and this one %g; make them agree",
                 first, cost))) ||
           lse_table_blame(gather->table, row, gather->cost_column, error);
}

/* The row in question lies just past the distinct ones. */
static bool is_same_row(const void *wanted, size_t index) {
    const gatherer *gather = wanted;
    const uint32_t *level = gather->level.items;
    return !memcmp(level + index * gather->width, level + gather->rows.count * gather->width,
                   gather->width * sizeof *level);
}

static bool take_row(gatherer *gather, size_t row) {
    lse_error *error = gather->load->error;
    size_t empty = 0;
    while (empty < gather->width &&
           !*lse_table_text(gather->table, row, gather->source[empty].column))
        empty++;
    if (empty == gather->width)
        return true; /* lists of different lengths may stand side by side */
    gather->level.count = gather->rows.count * gather->width;
    uint32_t *levels = lse_grow(&gather->level, gather->width, sizeof *levels);
    if (!levels)
        return LSE_NO_MEMORY(error);
    uint64_t hash = 0;
    for (size_t i = 0; i < gather->width; i++) {
        source *from = &gather->source[i];
        size_t level = 0;
        if (!take_level(gather, from, lse_table_text(gather->table, row, from->column), &level))
            return lse_table_blame(gather->table, row, from->column, error);
        levels[i] = (uint32_t)level;
        hash = lse_hash_mix(hash, level);
    }
    size_t index = lse_set_find(&gather->rows, hash, is_same_row, gather);
    if (index == LSE_NONE) {
        index = gather->rows.count;
        if (!lse_set_add(&gather->rows, hash))
            return LSE_NO_MEMORY(error);
    }
    return (gather->weight_column == LSE_NONE || take_weight(gather, row, index)) &&
           (gather->cost_column == LSE_NONE || take_cost(gather, row, index));
}

static bool lists_designs_too(const gatherer *gather) {
    const lse_node *design = lse_node_get(gather->load->root, "design");
    for (size_t i = 0; i < design->children; i++)
        if (lse_node_get(&design->child[i], "table") &&
            lse_load_table(gather->load, &design->child[i], "table") == gather->table)
            return true;
    return false;
}

/* A weight that is the same at every repeat may describe the level, as in a table of designs by
 * environments; any other describes the table's row. Fails if it matters and nothing tells. */
static bool choose_weights(const gatherer *gather, const lse_node *node, bool *add) {
    const row_weight *weight = gather->weights.items;
    size_t rows = gather->weights.count;
    double once = 0, added = 0;
    for (size_t i = 0; i < rows; i++) {
        once += weight[i].first;
        added += weight[i].sum;
    }
    bool matters = false;
    for (size_t i = 0; i < rows; i++)
        matters |= fabs(weight[i].sum * once - weight[i].first * added) > 1e-9 * once * added;
    *add = gather->weights_differ;
    if (*add || !matters || lists_designs_too(gather) || lse_weights_are_whole(once, rows) ||
        lse_weights_are_whole(once / 100, rows))
        return true;
    *add = lse_weights_are_whole(added, rows) || lse_weights_are_whole(added / 100, rows);
    return *add ||
           LSE_REFUSE(lse_node_get(node, "weight"), gather->load->error,
                      "%s repeats some levels more often than others, each time with the same "
                      "weight, which may count once or every time; give each level one row, "
                      "or list them in weights: [...]",
                      lse_table_file(gather->table));
}

static bool keep_entry(gatherer *gather, const lse_node *node) {
    bool add = false;
    if (!choose_weights(gather, node, &add))
        return false;
    lse_loader *load = gather->load;
    lse_arena *arena = &load->whole->arena;
    size_t number = load->study->entries - 1, rows = gather->rows.count;
    load->entry[number].rows = rows;
    load->entry[number].level =
        lse_arena_copy(arena, gather->level.items, rows * gather->width, sizeof(uint32_t));
    double *weights = gather->weights.count ? LSE_TAKE(&load->scratch, double, rows) : NULL;
    const row_weight *weight = gather->weights.items;
    for (size_t i = 0; weights && i < rows; i++)
        weights[i] = add ? weight[i].sum : weight[i].first;
    load->entry_weights[number] = weights;
    if (gather->costs.count)
        load->whole->row_costs[number].cost =
            lse_arena_copy(arena, gather->costs.items, rows, sizeof(double));
    return !(arena->failed || load->scratch.failed) || LSE_NO_MEMORY(load->error);
}

static bool mark_categories(gatherer *gather, const lse_node *list) {
    if (list && !lse_node_list(list, gather->load->error))
        return false;
    for (size_t i = 0; list && i < list->children; i++) {
        size_t found = lse_factor_find(gather->load->study, list->child[i].text);
        size_t first = (size_t)(gather->source[0].levels.factor - gather->load->factor);
        if (found == LSE_NONE || found < first)
            return LSE_REFUSE(
                &list->child[i], gather->load->error,
                "'%.60s' in categories is not among this entry's columns; add it there",
                list->child[i].text);
        gather->source[found - first].as_written = true;
        gather->source[found - first].levels.factor->kind = LSE_CATEGORY;
    }
    return true;
}

static bool find_columns(gatherer *gather, const lse_node *node, const lse_node *columns) {
    lse_loader *load = gather->load;
    const char *weight = NULL, *unit = "";
    bool logarithmic = false;
    if (!mark_categories(gather, lse_node_get(node, "categories")) ||
        !lse_node_flag(lse_node_get(node, "log"), &logarithmic, load->error) ||
        !lse_node_text(lse_node_get(node, "unit"), &unit, load->error) ||
        !lse_node_text(lse_node_get(node, "weight"), &weight, load->error))
        return false;
    for (size_t i = 0; i < gather->width; i++) {
        source *from = &gather->source[i];
        lse_factor *factor = from->levels.factor;
        if (!lse_load_column(load, gather->table, &columns->child[i], factor->name, unit,
                             &from->column) ||
            (!from->as_written && !choose_kind(gather, from)))
            return false;
        const char *stated = lse_table_unit(gather->table, from->column);
        bool in_name = *stated && strstr(factor->name, stated) &&
                       strlen(factor->name) > strlen(lse_table_name(gather->table, from->column));
        factor->log = logarithmic && factor->kind == LSE_LEVELS;
        if (factor->kind == LSE_LEVELS && (!in_name || (*unit && !strpbrk(factor->name, "(["))))
            factor->unit = lse_load_keep(load, *unit ? unit : stated);
    }
    const lse_node *cost = lse_node_get(node, "cost");
    if (cost && cost->kind == LSE_SCALAR &&
        !lse_load_column(load, gather->table, cost, cost->text, "", &gather->cost_column))
        return false;
    return !weight || lse_load_column(load, gather->table, lse_node_get(node, "weight"), weight, "",
                                      &gather->weight_column);
}

static bool gather_rows(gatherer *gather, const lse_node *node, const lse_node *columns) {
    lse_loader *load = gather->load;
    for (size_t i = 0; i < gather->width; i++)
        if (!(gather->source[i].levels.factor = lse_load_factor(load, &columns->child[i])))
            return false;
    if (!(gather->table = lse_load_table(load, node, "table")) ||
        !find_columns(gather, node, columns))
        return false;
    for (size_t row = 0; row < lse_table_rows(gather->table) && gather->rows.count <= LSE_MAX_CELLS;
         row++)
        if (!take_row(gather, row))
            return false;
    if (gather->rows.count == 0)
        return LSE_REFUSE(node, load->error, "%s has no rows with these columns; add some",
                          lse_table_file(gather->table));
    return lse_load_admit(load, node, gather->rows.count) && keep_entry(gather, node);
}

bool lse_load_table_entry(lse_loader *load, const lse_node *node) {
    const lse_node *columns = lse_node_get(node, "columns");
    if (!lse_node_without(
            node, LSE_WORDS("name", "from", "to", "steps", "values", "resolution", "column"),
            "does not go with a table, whose columns give the factors; remove it", load->error))
        return false;
    if (!columns)
        return LSE_REFUSE(node, load->error,
                          "a table needs its columns, as in columns: [molality, solvent]");
    if (!lse_node_list(columns, load->error))
        return false;
    gatherer gather = {.load = load,
                       .width = columns->children,
                       .weight_column = LSE_NONE,
                       .cost_column = LSE_NONE};
    if (!(gather.source = LSE_TAKE(&load->scratch, source, gather.width)))
        return LSE_NO_MEMORY(load->error);
    bool ok = gather_rows(&gather, node, columns);
    for (size_t i = 0; i < gather.width; i++)
        ok = lse_levels_finish(load, &gather.source[i].levels) && ok;
    lse_set_free(&gather.rows);
    free(gather.level.items);
    free(gather.weights.items);
    free(gather.costs.items);
    return ok;
}
