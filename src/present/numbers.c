#include "present/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double present_round_step(double step) {
    double decade = pow(10, floor(log10(step))), digit = step / decade - 1e-9;
    return decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double present_to_digits(double value, int digits) {
    char text[LSE_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL) + 0;
}

double present_tidy(double value) {
    return present_to_digits(value, 12);
}

const char *present_round_number(double value, char buffer[LSE_NUMBER_SIZE]) {
    if (fabs(value) >= 1e7 && fabs(value) < 1e14 && fmod(value, 1e5) == 0)
        snprintf(buffer, LSE_NUMBER_SIZE, "%.7g", value);
    else
        snprintf(buffer, LSE_NUMBER_SIZE, "%.14g", value + 0.0);
    return buffer;
}

const char *present_number(double value, double step, char buffer[LSE_NUMBER_SIZE]) {
    if (!isfinite(value))
        return memcpy(buffer, "–", sizeof "–");
    if (!(step > 0) || !isfinite(step))
        return present_round_number(value, buffer);
    double place = floor(log10(step) + 1e-9), unit = pow(10, place);
    value = round(value / unit) * unit + 0.0;
    if (place >= 0 || place < -6 || fabs(value) >= 1e12)
        return present_round_number(value, buffer);
    snprintf(buffer, LSE_NUMBER_SIZE, "%.*f", (int)-place, value);
    return buffer;
}

const char *present_estimate(double value, double uncertainty, char buffer[LSE_NUMBER_SIZE]) {
    bool known = uncertainty > 0 && isfinite(uncertainty);
    return present_number(value, known ? uncertainty / sqrt(10) : fabs(value) / 1000, buffer);
}

const char *present_within(double value, double uncertainty, char buffer[2 * LSE_NUMBER_SIZE]) {
    char one[LSE_NUMBER_SIZE], other[LSE_NUMBER_SIZE];
    snprintf(buffer, 2 * LSE_NUMBER_SIZE, "%s ± %s", present_estimate(value, uncertainty, one),
             present_estimate(uncertainty, uncertainty, other));
    return buffer;
}

const char *present_bound(double bound, double alpha, int decimals, char buffer[LSE_NUMBER_SIZE]) {
    enum { MOST_DECIMALS = 6 };
    bool above = bound > alpha + 1e-9;
    do
        snprintf(buffer, LSE_NUMBER_SIZE, "%.*f", decimals, bound);
    while ((strtod(buffer, NULL) > alpha) != above && ++decimals <= MOST_DECIMALS);
    return buffer;
}

const char *present_eps_margin(double margin, int decimals, char buffer[LSE_NUMBER_SIZE]) {
    double unit = pow(10, -decimals);
    return margin >= 2 ? "any" : present_number(floor(margin / unit + 1e-6) * unit, unit, buffer);
}

double present_sure_chance(const lse_knobs *knobs) {
    return erfc(-sqrt(fmin(knobs->beta, 36) / 2)) / 2;
}

const char *present_percent(double chance, char buffer[LSE_NUMBER_SIZE]) {
    snprintf(buffer, LSE_NUMBER_SIZE, "%.0f%%", floor(100 * chance + 1e-9));
    return chance < 0.01 ? "<1%" : chance > 0.9901 ? ">99%" : buffer;
}
