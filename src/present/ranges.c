#include "present/ranges.h"

#include <math.h>
#include <string.h>

static void add_box(const present_subject *of, size_t design, present_ranges *all, bool *covered) {
    lse_window *box = lse_window_round(of->study, of->verdicts, design, NULL);
    of->scratch->failed |= !box;
    if (!box)
        return;
    for (size_t i = 0; i < box->designs; i++) {
        all->left_out -= !covered[box->design[i]];
        covered[box->design[i]] = true;
    }
    size_t place = all->count++;
    for (; place > 1 && all->box[place - 1]->designs < box->designs; place--)
        all->box[place] = all->box[place - 1];
    all->box[place] = box;
}

present_ranges present_ranges_of(const present_subject *of) {
    size_t reliable = of->verdicts->counts.reliable, *order = present_by_promise(of);
    present_ranges all = {.left_out = reliable};
    bool *covered = LSE_TAKE(of->scratch, bool, of->study->designs);
    if (!order || !covered || !reliable)
        return all;
    add_box(of, present_foremost(of), &all, covered);
    for (size_t i = 0; i < reliable && all.count < PRESENT_MOST_BOXES; i++)
        if (!covered[order[i]])
            add_box(of, order[i], &all, covered);
    return all;
}

void present_ranges_free(present_ranges *ranges) {
    while (ranges->count)
        lse_window_free(ranges->box[--ranges->count]);
}

static void name_labels(const present_subject *of, const bool *holds, size_t factor,
                        char buffer[PRESENT_LABEL_SIZE]) {
    enum { MOST_NAMED = 12, LONGEST = PRESENT_LABEL_SIZE / 2 };
    char text[PRESENT_LABEL_SIZE];
    size_t named = 0, others = 0;
    for (size_t l = 0; l < of->study->factor[factor].levels; l++) {
        if (holds[l] && named < MOST_NAMED && strlen(buffer) < LONGEST)
            present_append(buffer, PRESENT_LABEL_SIZE, "%s%s", named++ ? " or " : "",
                           present_label(of, factor, (double)l, text));
        else
            others += holds[l];
    }
    if (others)
        present_append(buffer, PRESENT_LABEL_SIZE, " or one of %zu more", others);
}

void present_range_ends(const lse_study *study, const lse_window *window, size_t factor,
                        double ends[2]) {
    const lse_factor *f = &study->factor[factor];
    ends[0] = ends[1] = NAN;
    for (size_t l = 0; l < f->levels; l++)
        if (window->holds[factor][l]) {
            ends[0] = fmin(ends[0], f->values[l]);
            ends[1] = fmax(ends[1], f->values[l]);
        }
}

const char *present_range(const present_subject *of, const lse_window *window, size_t factor,
                          char buffer[PRESENT_LABEL_SIZE]) {
    char text[LSE_NUMBER_SIZE];
    double ends[2];
    buffer[0] = '\0';
    if (of->study->factor[factor].labels) {
        name_labels(of, window->holds[factor], factor, buffer);
        return buffer;
    }
    present_range_ends(of->study, window, factor, ends);
    present_append(buffer, PRESENT_LABEL_SIZE, "%s",
                   lse_value_format(of->study, factor, ends[0], text));
    if (ends[1] > ends[0])
        present_append(buffer, PRESENT_LABEL_SIZE, " to %s",
                       lse_value_format(of->study, factor, ends[1], text));
    return buffer;
}
