/* Rows, counts and results in words. Each call returns its buffer. */
#ifndef LSE_PRESENT_WORDS_H
#define LSE_PRESENT_WORDS_H

#include "present/subject.h"

/* One response of a row: "22.6", "7 of 8" or "". Where it alone failed, "failed"; or "no result",
 * if `fail` is one of its results. */
const char *present_reading(const lse_study *study, const lse_row *row, size_t response,
                            char buffer[LSE_NUMBER_SIZE]);
/* "strength 22.6 MPa", "warp to come" or "no reading of warp". */
const char *present_named_reading(const lse_study *study, const lse_row *row, size_t response,
                                  char buffer[PRESENT_LABEL_SIZE]);
/* Every response in that way, then the row's status unless it is in use. */
const char *present_readings(const lse_study *study, const lse_row *row,
                             char buffer[LSE_MESSAGE_SIZE]);
/* "cure_temp 150 °C, humidity 70 %: strength 22.6 MPa". */
const char *present_row(const lse_study *study, const lse_row *row, char buffer[LSE_MESSAGE_SIZE]);
bool present_has_pass_fail(const lse_study *study);
/* As lse_row_status_name, but never "failed" in a study where `fail` is a result. */
const char *present_status_name(const lse_study *study, lse_row_status status);
/* "3 reliable   2 unreliable   2 undecided   31 measured, 1 pending". verdicts may be NULL. */
const char *present_counts(const lse_study *study, const lse_rows *rows,
                           const lse_verdicts *verdicts, char buffer[LSE_MESSAGE_SIZE]);
/* "all", "one" or "best". */
const char *present_find_name(const lse_study *study);
/* Whether a list of the knobs has this one: no threshold, and the rarer only if changed. */
bool present_lists_knob(const lse_knobs *knobs, const lse_knob *knob);
/* The eta that the advice (may be NULL) would raise, or NULL. */
const lse_knob *present_advised_knob(const lse_study *study, const lse_advice *advice);
/* "alpha 0.9   eps 0.1   eta 0.2". */
const char *present_knobs(const lse_study *study, const lse_knobs *knobs,
                          char buffer[LSE_MESSAGE_SIZE]);
/* "strength > 58 MPa and warp < 0.4 mm": all that decides. */
const char *present_limits(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* The text, after "warp: " if the study has several responses. */
const char *present_about(const lse_study *study, size_t response, const char *text,
                          char buffer[LSE_MESSAGE_SIZE]);
/* How many rows in use have a reading of a response. */
size_t present_reading_count(const lse_rows *rows, size_t response);
/* How many rows in use still lack a response. */
size_t present_awaiting(const lse_rows *rows, size_t response);
/* "Awaiting warp: runs 17, 18." for the response in focus, or "". */
const char *present_awaited(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
const char *present_goal_unit(const lse_study *study);
/* The goal at the setting believed best, with its credible band and its chance of meeting any
 * limits. */
const char *present_belief(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* How many more readings only fill the space, or that more are unlikely to gain; else "". */
const char *present_prospect(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* Which of the structure's methods is believed, and how steady its result is. */
const char *present_steadiness(const lse_structure *structure, char buffer[LSE_MESSAGE_SIZE]);
/* "expected gain", or "confidence bound" with UCB. */
const char *present_acquisition_name(const lse_study *study);

#endif
