/* The answer and the forecast in words. */
#ifndef LSE_PRESENT_ANSWER_H
#define LSE_PRESENT_ANSWER_H

#include "present/table.h"

/* In the order in which they are said. */
typedef enum {
    PRESENT_SET_POINT, /* or that there is none */
    PRESENT_GOAL,
    PRESENT_WINDOW,
    PRESENT_MISS,
    PRESENT_WORST,
    PRESENT_SCATTER,
    PRESENT_REMEDY,
    PRESENT_TOPICS,
} present_topic;

/* Each is a short paragraph. The first is strong, and one that is doubted is a warning. */
typedef struct {
    size_t count;
    struct {
        present_topic topic;
        present_tone tone;
        char text[2 * LSE_MESSAGE_SIZE];
    } line[PRESENT_TOPICS];
} present_sentences;

/* "Run at melt 240 °C, pack 70 MPa.", its window, where it comes closest to failing, and what could
 * change it; or the nearest miss and what would make it pass. Needs the outlooks and the answer. */
present_sentences present_answer(const present_subject *of);

/* "After 10 more measurements about 212 of 220 designs should be decided (209 to 216); ..." */
const char *present_forecast(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);

#endif
