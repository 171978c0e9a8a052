#include "present/levels.h"

#include "base/sort.h"

#include <math.h>
#include <string.h>

enum { SHORT_NAME = 12, LONGEST_NAME = 90 };

double present_cell_value(const lse_study *study, size_t cell, size_t factor) {
    return study->factor[factor].values[lse_cell_level(study, cell, factor)];
}

const char *present_label(const present_subject *of, size_t factor, double value,
                          char buffer[PRESENT_LABEL_SIZE]) {
    const char *text = isnan(value) ? "?" : lse_value_format(of->study, factor, value, buffer);
    if (!of->page || !of->study->factor[factor].labels || strlen(text) <= SHORT_NAME)
        return text;
    char cut[PRESENT_LABEL_SIZE];
    snprintf(buffer, PRESENT_LABEL_SIZE, "#%.0f %s", value + 1,
             present_shorten(text, LONGEST_NAME, present_columns, cut));
    return buffer;
}

present_axis present_values_axis(const present_subject *of, size_t factor, const double *values,
                                 size_t count) {
    const lse_factor *f = &of->study->factor[factor];
    const char **label = LSE_TAKE(of->scratch, const char *, count);
    char text[PRESENT_LABEL_SIZE];
    for (size_t i = 0; label && i < count; i++)
        label[i] = isnan(values[i])
                       ? ""
                       : lse_arena_text(of->scratch, present_label(of, factor, values[i], text));
    return (present_axis){f->name, f->unit, .slots = count, .ordered = !f->labels,
                          .label = of->scratch->failed ? NULL : label};
}

present_axis present_factor_axis(const present_subject *of, size_t factor) {
    const lse_factor *f = &of->study->factor[factor];
    return f->labels ? present_values_axis(of, factor, f->values, f->levels)
                     : (present_axis){f->name, f->unit, f->low, f->high, .log = f->log};
}

present_slots present_level_slots(const present_subject *of, size_t factor, size_t most,
                                  bool falling) {
    const lse_factor *f = &of->study->factor[factor];
    size_t each = (f->levels - 1) / most + 1, count = (f->levels - 1) / each + 1;
    size_t *order = LSE_TAKE(of->scratch, size_t, f->levels);
    present_slots s = {factor, count, LSE_TAKE(of->scratch, size_t, f->levels),
                       LSE_TAKE(of->scratch, double, count)};
    if (of->scratch->failed)
        return (present_slots){.factor = factor};
    for (size_t i = 0; i < count; i++)
        s.value[i] = NAN;
    lse_order_by(order, f->levels, f->values);
    for (size_t rank = 0; rank < f->levels; rank++) {
        double value = f->values[order[rank]];
        size_t slot =
            each == 1
                ? rank
                : (size_t)lround(lse_factor_to_unit(f, value) * (double)(f->levels - 1)) / each;
        s.slot[order[rank]] = slot = falling ? count - 1 - slot : slot;
        s.value[slot] = fmin(s.value[slot], value);
    }
    return s;
}

static int by_values(size_t a, size_t b, const void *context) {
    const present_combinations *all = context;
    int order = 0;
    for (size_t f = all->first_factor; !order && f < all->first_factor + all->factors; f++)
        order =
            lse_compare(present_cell_value(all->study, a, f), present_cell_value(all->study, b, f));
    return order;
}

present_combinations present_combine(const present_subject *of, size_t first_factor,
                                     size_t factors) {
    const lse_study *study = of->study;
    present_combinations all = {study, first_factor, factors, .count = 1};
    size_t stride = 1;
    for (size_t e = 0; e < study->entries; e++) {
        if (study->entry[e].first_factor >= first_factor + factors)
            stride *= study->entry[e].rows;
        else if (study->entry[e].first_factor >= first_factor)
            all.count *= study->entry[e].rows;
    }
    if (!(all.cell = LSE_TAKE(of->scratch, size_t, all.count)))
        all.count = 0;
    bool in_order = true;
    for (size_t i = 0; i < all.count; i++) {
        all.cell[i] = i * stride;
        in_order = in_order && (!i || by_values(all.cell[i - 1], all.cell[i], &all) <= 0);
    }
    if (!in_order)
        lse_sort(all.cell, all.count, by_values, &all);
    return all;
}

/* The factors' values in a cell, or for LSE_NONE their names. */
static const char *joined(const present_subject *of, const present_combinations *all, size_t cell) {
    char text[PRESENT_LABEL_SIZE] = "", part[PRESENT_LABEL_SIZE];
    for (size_t f = all->first_factor; f < all->first_factor + all->factors; f++) {
        const lse_factor *factor = &of->study->factor[f];
        present_append(
            text, sizeof text, "%s%s",
            !*text     ? ""
            : of->page ? " · "
                       : "/",
            cell != LSE_NONE
                ? present_label(of, f, present_cell_value(of->study, cell, f), part)
                : (of->page ? present_title : present_with_unit)(factor->name, factor->unit, part));
    }
    return lse_arena_text(of->scratch, text);
}

present_axis present_combinations_axis(const present_subject *of, const present_combinations *all,
                                       size_t each) {
    present_axis axis = {
        all->factors ? joined(of, all, LSE_NONE) : NULL, .slots = (all->count + each - 1) / each,
        .ordered = all->factors == 1 && !of->study->factor[all->first_factor].labels};
    const char **label = LSE_TAKE(of->scratch, const char *, axis.slots);
    for (size_t i = 0; label && i < axis.slots; i++)
        label[i] = joined(of, all, all->cell[i * each]);
    axis.label = of->scratch->failed ? NULL : label;
    return axis;
}
