/* Numbers with the digits that mean something. Calls that take a buffer return it. */
#ifndef LSE_PRESENT_NUMBERS_H
#define LSE_PRESENT_NUMBERS_H

#include "levelset.h"

/* The least of 1, 2 or 5 times a power of ten that is at least `step`. */
double present_round_step(double step);
/* Rounded to so many significant digits. */
double present_to_digits(double value, int digits);
/* Without the dust of binary fractions, for a value that will be saved. */
double present_tidy(double value);
/* A value that is round already, without the noise of binary fractions. */
const char *present_round_number(double value, char buffer[LSE_NUMBER_SIZE]);
/* The value rounded to the decimal place of `step`, with the zeros that show it. */
const char *present_number(double value, double step, char buffer[LSE_NUMBER_SIZE]);
/* The value with as many digits as its uncertainty deserves. */
const char *present_estimate(double value, double uncertainty, char buffer[LSE_NUMBER_SIZE]);
/* "22.1 ± 1.4". The buffer is twice the usual size. */
const char *present_within(double value, double uncertainty, char buffer[2 * LSE_NUMBER_SIZE]);
/* A bound on F, with more than `decimals` if that would round it to the other side of alpha. */
const char *present_bound(double bound, double alpha, int decimals, char buffer[LSE_NUMBER_SIZE]);
/* An H design's eps margin, or "any". Rounded down, so that the margin shown is one that holds. */
const char *present_eps_margin(double margin, int decimals, char buffer[LSE_NUMBER_SIZE]);
/* A chance in whole percent, rounded down and never a certainty: "<1%" to ">99%". */
const char *present_percent(double chance, char buffer[LSE_NUMBER_SIZE]);
/* The chance that makes an H in the default model. */
double present_sure_chance(const lse_knobs *knobs);

#endif
