/* How near a design is to failing, and what tolerances cost it. These need the outlooks. */
#ifndef LSE_PRESENT_MARGINS_H
#define LSE_PRESENT_MARGINS_H

#include "present/subject.h"

/* Whether the model knows enough of the design for its worst cell to mean something. */
bool present_has_worst(const present_subject *of, size_t design);
/* "chamber 125 °C": a cell's environment, or "" if the study has only one. */
const char *present_environment(const lse_study *study, size_t cell,
                                char buffer[PRESENT_LABEL_SIZE]);
/* The size of a margin of that response, without its sign or unit. */
const char *present_margin_size(const present_subject *of, size_t response, double margin,
                                char buffer[LSE_NUMBER_SIZE]);
/* "Closest to failing: warp at chamber 125 °C, by 0.04 mm." or "Fails most: ..."; or "". */
const char *present_worst(const present_subject *of, size_t design, char buffer[LSE_MESSAGE_SIZE]);

bool present_has_tolerances(const lse_study *study);
/* "±3 °C" or "±5%", with " uniform" if it is; "" if the factor has none. */
const char *present_tolerance(const lse_factor *factor, char buffer[PRESENT_LABEL_SIZE]);
/* "Tolerances take F from 1.00 to 0.86: built exactly, it would be reliable." or "" without any. */
const char *present_tolerance_cost(const present_subject *of, size_t design,
                                   char buffer[LSE_MESSAGE_SIZE]);

#endif
