/* The reliable window as ranges of the design factors that hold only reliable designs. */
#ifndef LSE_PRESENT_RANGES_H
#define LSE_PRESENT_RANGES_H

#include "present/designs.h"

enum { PRESENT_MOST_BOXES = 12 };

typedef struct present_ranges {
    size_t count;
    lse_window *box[PRESENT_MOST_BOXES]; /* they may overlap */
    size_t left_out;                     /* the H designs that are in none */
} present_ranges;

/* The window round the foremost design, and then, the largest first, those round the best designs
 * that are in no other yet. */
present_ranges present_ranges_of(const present_subject *of);
void present_ranges_free(present_ranges *ranges);

/* A numeric factor's least and greatest level in a window. */
void present_range_ends(const lse_study *study, const lse_window *window, size_t factor,
                        double ends[2]);
/* A window's levels of one factor, without the unit: "230 to 250", "20" or "none or silane". */
const char *present_range(const present_subject *of, const lse_window *window, size_t factor,
                          char buffer[PRESENT_LABEL_SIZE]);

#endif
