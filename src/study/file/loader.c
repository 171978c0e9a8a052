#include "study/file/loader.h"

#include "base/number.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

/* Without a grid the limit on cells does not bound the memory, so this does. */
enum { LONGEST_NAME = 200, MOST_LEVELS = 10 * LSE_MAX_CELLS };

const char *lse_load_keep(lse_loader *load, const char *text) {
    const char *copy = lse_arena_text(&load->whole->arena, text);
    return copy ? copy : "";
}

bool lse_load_name(lse_loader *load, const lse_node *node, const char **name) {
    const char *text = "";
    if (!lse_node_text(node, &text, load->error))
        return false;
    char shown[LONGEST_NAME + 1];
    if (!*text || strlen(text) > LONGEST_NAME)
        return LSE_REFUSE(node, load->error, "a name must be 1 to %d bytes long", LONGEST_NAME);
    /* Names head the log's columns and stand in NAME=VALUE and {NAME}. */
    if (strpbrk(text, "={}") || lse_csv_needs_guard(text) || lse_is_number(text) ||
        strcmp(lse_printable(text, shown, sizeof shown), text) != 0)
        return LSE_REFUSE(node, load->error,
                          "'%s' cannot be a name; choose one that is not a number, does not start "
                          "with + - or @, and holds no = { } or control character",
                          text);
    *name = lse_load_keep(load, text);
    return true;
}

lse_factor *lse_load_factor(lse_loader *load, const lse_node *name) {
    lse_study *study = load->study;
    lse_factor factor = {.unit = "", .entry = study->entries - 1};
    if (!lse_load_name(load, name, &factor.name))
        return NULL;
    bool response = lse_response_find(study, factor.name) != LSE_NONE;
    if (response || lse_factor_find(study, factor.name) != LSE_NONE)
        return LSE_NULL(LSE_REFUSE(
            name, load->error,
            "the name '%s' is already used by %s (letter case does not count); rename one",
            factor.name, response ? "the response" : "another factor"));
    if (!lse_set_add(&load->whole->names, lse_word_hash(factor.name)))
        return LSE_NULL(LSE_NO_MEMORY(load->error));
    load->entry[factor.entry].factors++;
    load->factor[study->factors] = factor;
    return &load->factor[study->factors++];
}

const lse_node *lse_load_by_factor(const lse_node *value, const lse_factor *factor) {
    return value && value->kind == LSE_MAP ? lse_node_get(value, factor->name) : value;
}

bool lse_load_check_by_factor(lse_loader *load, const lse_node *value) {
    if (!value || value->kind != LSE_MAP)
        return true;
    const lse_entry *entry = &load->entry[load->study->entries - 1];
    const char **names = LSE_TAKE(&load->scratch, const char *, entry->factors + 1);
    if (!names)
        return LSE_NO_MEMORY(load->error);
    for (size_t i = 0; i < entry->factors; i++)
        names[i] = load->factor[entry->first_factor + i].name;
    return lse_node_keys(value, value->key, names, load->error);
}

bool lse_weight_check(lse_weight_forms *forms, const char *text, double value, lse_error *error) {
    if (value < 0)
        return LSE_FAIL(error, LSE_BAD_INPUT, "weights must be at least 0, not %.40s", text);
    bool percentage = strchr(text, '%');
    forms->percentages |= percentage;
    forms->counts |= !percentage && value >= 1;
    return !(forms->percentages && forms->counts) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "some weights are percentages and some are not; write %% after all or none");
}

bool lse_weights_are_whole(double sum, size_t count) {
    return fabs(sum - 1) <= fmin(0.005 * (double)count, 0.05) + 1e-9;
}

bool lse_levels_number(lse_loader *load, lse_levels *levels, double value, size_t *level) {
    if (!lse_value_suits_scale(levels->factor, value, load->error))
        return false;
    *level = lse_set_number(&levels->numbers, levels->values.items, value);
    return *level < levels->values.count ||
           (*level != LSE_NONE && lse_append(&levels->values, &value, sizeof value)) ||
           LSE_NO_MEMORY(load->error);
}

bool lse_levels_label(lse_loader *load, lse_levels *levels, const char *text, bool any_case,
                      size_t *level) {
    lse_set *set = &load->whole->factor[levels->factor - load->factor].labels;
    const char *const *labels = levels->labels.items;
    if (lse_label_find(set, labels, text, level) && (any_case || !strcmp(labels[*level], text)))
        return true;
    const char *label = lse_load_keep(load, text);
    *level = set->count;
    return (lse_append(&levels->labels, &label, sizeof label) &&
            lse_append(&levels->values, &(double){(double)*level}, sizeof(double)) &&
            lse_set_add(set, lse_word_hash(text))) ||
           LSE_NO_MEMORY(load->error);
}

bool lse_levels_finish(lse_loader *load, lse_levels *levels) {
    lse_arena *arena = &load->whole->arena;
    lse_factor *factor = levels->factor;
    if (levels->values.count) {
        factor->levels = levels->values.count;
        factor->values =
            lse_arena_copy(arena, levels->values.items, factor->levels, sizeof(double));
    }
    if (levels->labels.count)
        factor->labels =
            lse_arena_copy(arena, levels->labels.items, factor->levels, sizeof(char *));
    lse_set_free(&levels->numbers);
    free(levels->values.items);
    free(levels->labels.items);
    return !arena->failed || LSE_NO_MEMORY(load->error);
}

double lse_load_combinations(const lse_study *study, size_t first, size_t end) {
    double product = 1;
    for (size_t i = first; i < end && product > 0; i++)
        product = study->entry[i].rows ? product * (double)study->entry[i].rows : 0;
    return product;
}

bool lse_load_is_constrained(const lse_loader *load) {
    size_t count = 0;
    lse_node_items(lse_node_get(load->root, "constraints"), &count);
    return count > 0;
}

bool lse_load_is_whole_grid(const lse_loader *load) {
    return !lse_study_has_goal(load->study) && !lse_load_is_constrained(load);
}

bool lse_size_check(double cells, double environments, lse_error *error) {
    if (environments > LSE_MAX_ENVIRONMENTS)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "too many environments: the limit is %s; use fewer levels",
                        LSE_COUNT_TEXT(LSE_MAX_ENVIRONMENTS));
    return cells <= LSE_MAX_CELLS ||
           LSE_FAIL(
               error, LSE_BAD_INPUT,
               "too many cells (designs times environments): the limit is %s; use fewer levels",
               LSE_COUNT_TEXT(LSE_MAX_CELLS));
}

bool lse_load_admit(lse_loader *load, const lse_node *node, uint64_t rows) {
    const lse_study *study = load->study;
    size_t last = study->entries - 1;
    double others = lse_load_is_whole_grid(load) ? lse_load_combinations(study, 0, last) : 1;
    double environments =
        last < study->design_entries
            ? 1
            : lse_load_combinations(study, study->design_entries, last) * (double)rows;
    if (!lse_size_check(others * (double)rows, environments, load->error))
        return LSE_BLAME(node, load->error);
    load->levels += rows;
    return load->levels <= MOST_LEVELS ||
           LSE_REFUSE(
               node, load->error,
               "too many levels in all entries together: the limit is %s; leave out steps to "
               "make a factor continuous",
               LSE_COUNT_TEXT(MOST_LEVELS));
}
