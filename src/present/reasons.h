/* What to say beside verdicts: their chances, what they rest on, and the readings in doubt. */
#ifndef LSE_PRESENT_REASONS_H
#define LSE_PRESENT_REASONS_H

#include "present/subject.h"

/* A design's chance of being reliable. It is rounded down and never a certainty, and only an H has
 * tenths or ">99%", so no figure stands beside both an H and a U. Needs the outlooks. */
const char *present_chance(const present_subject *of, size_t design, char buffer[LSE_NUMBER_SIZE]);

/* "0.85 to 1.00", or one number if the bounds meet. Returns buffer. */
const char *present_bounds(const present_subject *of, size_t design, const char *between,
                           char buffer[LSE_NUMBER_SIZE]);

/* A phrase to follow a design's class where its cells or its chance suggest another; else "". */
const char *present_why(const present_subject *of, size_t design);
/* Fills in the subject's notes from its verdicts. */
void present_gather_notes(present_subject *of);
/* The number of a design's note, from 1; or 0. */
size_t present_note_number(const present_subject *of, size_t design);
/* "[1] 2 unreliable designs: rests on runs that gave no reading." Returns buffer. */
const char *present_note_text(const present_subject *of, size_t index, bool numbered,
                              char buffer[LSE_MESSAGE_SIZE]);

typedef struct {
    const lse_residual *residual;
    const lse_row *row;
    size_t design; /* LSE_NONE if it has none */
    size_t response;
} present_suspect;
/* The suspects of the response in focus, the worst first. NULL without memory. */
present_suspect *present_suspects(const present_subject *of);

/* Every response's check, taken together. */
typedef struct {
    size_t readings, predicted, suspects;
    bool sound;               /* no check fails, unless of a response that is only recorded */
    present_suspect *suspect; /* the worst first */
} present_doubts;
present_doubts present_doubts_of(const present_subject *of);
/* Whether a suspect is of that design, and the first in its row. */
bool present_first_doubt(const present_subject *of, const present_doubts *doubts, size_t index,
                         size_t design);

/* "run 5, line 6: cure_temp 120 °C: strength 193.6 MPa (expected 19.4)". Returns buffer. */
const char *present_suspect_text(const present_subject *of, const present_suspect *suspect,
                                 char buffer[LSE_MESSAGE_SIZE]);

#endif
