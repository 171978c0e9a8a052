/* The keys `tolerance` and `distribution`: how far production strays from a chosen value. */
#include "study/file/sections.h"

#include "base/words.h"

#include <math.h>
#include <string.h>

static bool read_width(const lse_node *node, lse_factor *factor, lse_error *error) {
    lse_tolerance *tolerance = &factor->tolerance;
    if (node->kind != LSE_SCALAR ||
        !lse_share_parse(node->text + lse_sign_length(node->text, LSE_WORDS("±", "+/-", "+-")),
                         &tolerance->width, NULL))
        return LSE_REFUSE(node, error,
                          "the tolerance of %s must be one number in its unit, as in tolerance: 3, "
                          "or a share of its value, as in tolerance: 5%%",
                          factor->name);
    tolerance->relative = strchr(node->text, '%');
    if (tolerance->width < 0)
        return LSE_REFUSE(node, error,
                          "the tolerance of %s must be at least 0; it counts both ways, so leave "
                          "out the sign",
                          factor->name);
    double least = INFINITY;
    for (size_t i = 0; i < factor->levels; i++)
        least = fmin(least, factor->values[i]);
    return !factor->log || tolerance->width < (tolerance->relative ? 1 : least) ||
           LSE_REFUSE(node, error,
                      "%s has log: true, and this tolerance takes its level %g to 0 or below; give "
                      "a smaller one, or a percentage below 100",
                      factor->name, least);
}

static bool load_tolerance(lse_loader *load, const lse_node *node, const lse_node *distribution,
                           lse_factor *factor) {
    const lse_study *study = load->study;
    lse_error *error = load->error;
    if (factor->kind == LSE_CATEGORY)
        return LSE_REFUSE(node, error, "%s is a category and cannot have a tolerance; remove it",
                          factor->name);
    if (lse_study_has_goal(study))
        return LSE_REFUSE(node, error,
                          "a tolerance bears on verdicts, which a search for a goal does not give; "
                          "remove it, or state a limit, alpha and eps");
    int uniform = 0;
    if (!read_width(node, factor, error) ||
        !lse_node_choice(distribution, LSE_WORDS("normal", "uniform"), &uniform, error))
        return false;
    factor->tolerance.uniform = uniform;
    size_t count = 0;
    for (size_t i = 0; i < study->factors; i++)
        count += study->factor[i].tolerance.width > 0;
    if (count > LSE_MAX_TOLERANCES)
        return LSE_REFUSE(node, error,
                          "too many factors have a tolerance: the limit is %d; keep those that "
                          "matter most",
                          LSE_MAX_TOLERANCES);
    if (factor->tolerance.relative && strchr(factor->unit, '%'))
        LSE_LOAD_WARN(
            load,
            "The tolerance %.20s of %s is a share of its value; for percentage points, leave "
            "out the %%",
            node->text, factor->name);
    return true;
}

bool lse_load_tolerances(lse_loader *load, const lse_node *node) {
    const lse_node *widths = lse_node_get(node, "tolerance");
    const lse_node *shapes = lse_node_get(node, "distribution");
    const lse_entry *entry = &load->entry[load->study->entries - 1];
    lse_factor *factor = &load->factor[entry->first_factor];
    if (!lse_load_check_by_factor(load, widths) || !lse_load_check_by_factor(load, shapes))
        return false;
    bool numbers = false;
    for (size_t i = 0; i < entry->factors; i++)
        numbers |= factor[i].kind != LSE_CATEGORY;
    for (size_t i = 0; i < entry->factors; i++) {
        const lse_node *width = lse_load_by_factor(widths, &factor[i]);
        const lse_node *shape = lse_load_by_factor(shapes, &factor[i]);
        /* One tolerance for a whole table is meant for its numeric columns. */
        bool skipped = width == widths && numbers && factor[i].kind == LSE_CATEGORY;
        if (shape && !width && (!widths || shape != shapes))
            return LSE_REFUSE(shape, load->error,
                              "distribution describes a tolerance, and %s has none; add one, as in "
                              "tolerance: 3",
                              factor[i].name);
        if (width && !skipped && !load_tolerance(load, width, shape, &factor[i]))
            return false;
    }
    return true;
}
