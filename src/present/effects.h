/* The main effects in a subject's structure, whose response must be in focus. */
#ifndef LSE_PRESENT_EFFECTS_H
#define LSE_PRESENT_EFFECTS_H

#include "present/chart.h"
#include "present/table.h"

/* "What moves strength most: cure_temp by 6.2 MPa, and primer by 1.4 MPa." Returns buffer. */
const char *present_effects_lead(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* What an effect is, and what a direction is, in a sentence or two. */
extern const char present_effects_meaning[], present_directions_meaning[];
/* Of factors: give it the structure's `by_effect`. */
present_lister present_list_effects;
/* The response along one factor. All factors share the y axis, so that a small effect looks flat.
 */
present_chart present_effect_chart(const present_subject *of, size_t factor);

#endif
