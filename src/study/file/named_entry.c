/* An entry of one factor: evenly spaced, listed or continuous. */
#include "study/file/sections.h"

#include "base/number.h"
#include "base/words.h"
#include "study/file/labels.h"

#include <float.h>
#include <math.h>

/* Takes the rounding error out of 0.30000000000000004. `unit` is a power of ten. */
static double tidy(double value, double unit, double noise) {
    double near = nearbyint(value * unit) / unit;
    return fabs(near - value) <= noise ? near + 0.0 : value;
}

static double tidy_unit(double size) {
    return pow(10, fmin(fmax(12 - ceil(log10(size)), 0), 22));
}

static void space_evenly(double from, double to, bool logarithmic, size_t steps, double *values) {
    double first = logarithmic ? log10(from) : from, last = logarithmic ? log10(to) : to;
    double step = (last - first) / (double)(steps - 1);
    double size = fmax(fabs(from), fabs(to)), unit = tidy_unit(size);
    for (size_t i = 1; i + 1 < steps; i++) {
        double value = first + (double)i * step;
        if (logarithmic) {
            value = pow(10, value);
            values[i] = tidy(value, tidy_unit(value), 64 * DBL_EPSILON * value);
        } else {
            values[i] = tidy(value, unit, 4 * DBL_EPSILON * size);
        }
    }
    values[0] = from;
    values[steps - 1] = to;
}

static bool load_continuous(lse_loader *load, const lse_node *node, lse_factor *factor) {
    const lse_node *resolution = lse_node_get(node, "resolution");
    if (!lse_study_has_goal(load->study))
        return LSE_REFUSE(node, load->error,
                          "%s needs steps, as in steps: 11; only a study with a goal, and without "
                          "environment, alpha and eps, has continuous factors",
                          factor->name);
    factor->kind = LSE_CONTINUOUS;
    if (!(factor->low < factor->high))
        return LSE_REFUSE(node, load->error, "%s: from must be below to", factor->name);
    if (!lse_node_number(resolution, &factor->resolution, load->error))
        return false;
    return !resolution ||
           (factor->resolution > 0 &&
            factor->resolution <= (factor->high - factor->low) * (1 + 1e-9)) ||
           LSE_REFUSE(resolution, load->error,
                      "resolution must be above 0 and at most %g, the width of the range",
                      factor->high - factor->low);
}

static bool load_range(lse_loader *load, const lse_node *node, lse_factor *factor) {
    const lse_node *from = lse_node_get(node, "from"), *to = lse_node_get(node, "to");
    const lse_node *steps_node = lse_node_get(node, "steps");
    lse_error *error = load->error;
    if (!from || !to)
        return LSE_REFUSE(node, error, "%s needs %s", factor->name,
                          from ? "to, the end of its range"
                          : to ? "from, the start of its range"
                               : "values: [...], or from, to and steps");
    uint64_t steps = 0;
    if (!lse_node_number(from, &factor->low, error) || !lse_node_number(to, &factor->high, error) ||
        !lse_node_whole(steps_node, 1, LSE_MAX_CELLS, &steps, error))
        return false;
    if (factor->log && (factor->low <= 0 || factor->high <= 0))
        return LSE_REFUSE(node, error, "%s has log: true, so from and to must be above 0",
                          factor->name);
    if (!isfinite(factor->high - factor->low))
        return LSE_REFUSE(node, error,
                          "the range of %s is too wide to compute with; use a larger unit",
                          factor->name);
    if (!steps_node)
        return load_continuous(load, node, factor);
    if ((steps == 1) != (factor->low == factor->high))
        return LSE_REFUSE(
            steps_node, error,
            "steps counts the levels of %s, ends included, so %s; for one level write values: [%s]",
            factor->name, steps == 1 ? "it must be at least 2" : "from and to must differ",
            from->text);
    if (!lse_load_admit(load, node, steps))
        return false;
    double *values = LSE_TAKE(&load->whole->arena, double, steps);
    if (!values)
        return LSE_NO_MEMORY(error);
    space_evenly(factor->low, factor->high, factor->log, steps, values);
    for (size_t i = 1; i < steps; i++)
        if (factor->low < factor->high ? values[i] <= values[i - 1] : values[i] >= values[i - 1])
            return LSE_REFUSE(steps_node, error,
                              "the levels of %s are too close to tell apart; use fewer steps",
                              factor->name);
    factor->values = values;
    factor->levels = steps;
    return true;
}

static bool take_level(lse_loader *load, const lse_node *item, lse_levels *levels) {
    const lse_factor *factor = levels->factor;
    size_t level = 0, known = levels->values.count;
    double value = 0;
    bool label = factor->kind == LSE_CATEGORY;
    if (label && !*item->text)
        return LSE_REFUSE(item, load->error, "a level of %s is empty; give it a word, such as none",
                          factor->name);
    if (!label && !lse_node_number(item, &value, load->error))
        return false;
    if (!(label ? lse_levels_label(load, levels, item->text, false, &level)
                : lse_levels_number(load, levels, value, &level)))
        return LSE_BLAME(item, load->error);
    return level == known ||
           LSE_REFUSE(item, load->error,
                      label ? "the level '%.80s' of %s is repeated; remove it"
                            : "the level %s of %s is repeated; remove it, or if you meant a "
                              "decimal comma (1,5), write a point (1.5)",
                      item->text, factor->name);
}

/* [none, 5, 10] is a category, but [10, 2O, 30] is a slip, which would cost the model its sense of
 * distance. Quotes say that a category is meant. */
static bool load_list(lse_loader *load, const lse_node *list, lse_factor *factor) {
    if (!lse_node_list(list, load->error) || !lse_load_admit(load, list, list->children))
        return false;
    size_t numbers = 0;
    const lse_node *slip = NULL;
    for (size_t i = 0; i < list->children; i++) {
        const lse_node *item = &list->child[i];
        const char *text = "";
        if (!lse_node_text(item, &text, load->error))
            return false;
        if (!item->quoted && lse_is_number(text))
            numbers++;
        else if (!slip && (lse_label_is_slip(text) && (!item->quoted || lse_is_number(text))))
            slip = item;
    }
    factor->kind = numbers == list->children ? LSE_LEVELS : LSE_CATEGORY;
    if (numbers && slip)
        return LSE_REFUSE(slip, load->error,
                          "'%.60s' stands among the numbers of %s; make it a plain number, or put "
                          "quotes round every level to make a category",
                          slip->text, factor->name);
    if (factor->kind == LSE_CATEGORY && !lse_labels_check(list, factor->name, load->error))
        return false;
    if (factor->kind == LSE_CATEGORY)
        lse_load_warn_of_one_level(load, list, factor->name);
    if (factor->log && factor->kind == LSE_CATEGORY)
        return LSE_REFUSE(list, load->error,
                          "%s is a category and cannot have log: true; remove it", factor->name);
    lse_levels levels = {.factor = factor};
    bool ok = true;
    for (size_t i = 0; ok && i < list->children; i++)
        ok = take_level(load, &list->child[i], &levels);
    return lse_levels_finish(load, &levels) && ok;
}

bool lse_load_named_entry(lse_loader *load, const lse_node *node) {
    const lse_node *name = lse_node_get(node, "name"), *list = lse_node_get(node, "values");
    lse_error *error = load->error;
    if (!lse_node_without(node, LSE_WORDS("columns", "categories"),
                          "needs a table; add table: FILE", error) ||
        !lse_node_without(node, LSE_WORDS("weight"),
                          "names a table's column; for a list write weights", error))
        return false;
    if (!name)
        return LSE_REFUSE(node, error, "this entry needs a name, or a table and its columns");
    lse_factor *factor = lse_load_factor(load, name);
    if (!factor || !lse_node_text(lse_node_get(node, "unit"), &factor->unit, error) ||
        !lse_node_flag(lse_node_get(node, "log"), &factor->log, error))
        return false;
    factor->unit = lse_load_keep(load, factor->unit);
    if ((list && !lse_node_without(node, LSE_WORDS("from", "to", "steps"),
                                   "does not go with values; keep one or the other", error)) ||
        ((list || lse_node_get(node, "steps")) &&
         !lse_node_without(node, LSE_WORDS("resolution"),
                           "applies only to a continuous factor; remove it", error)) ||
        !(list ? load_list(load, list, factor) : load_range(load, node, factor)))
        return false;
    uint32_t *level = LSE_TAKE(&load->whole->arena, uint32_t, factor->levels);
    if (!level)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < factor->levels; i++)
        level[i] = (uint32_t)i;
    load->entry[factor->entry].rows = factor->levels;
    load->entry[factor->entry].level = level;
    return true;
}
