#include "log/rounding.h"

#include "log/fields.h"

#include <stdlib.h>
#include <string.h>

/* The most that rounding to three digits can do. */
static const double three_digits = 0.005;

/* Such a number may be shown with an exponent and three digits, whatever its column's format. */
static bool is_extreme(double number) {
    return fabs(number) >= 1e5 || fabs(number) < 1e-3;
}

double lse_rounding_reach(double rounded) {
    if (rounded == 0 || !isfinite(rounded))
        return 0.5;
    char text[LSE_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.14e", fabs(rounded));
    const char *exponent = strchr(text, 'e'), *last = exponent - 1;
    while (*last == '0')
        last--;
    long decimals = last - text - 1;
    double half_digit = 0.5 * pow(10, (double)(strtol(exponent + 1, NULL, 10) - decimals));
    /* The zeros of 200 are digits, but those of 1.2E+07 are not. */
    double most = is_extreme(rounded) ? fmax(0.5, three_digits * fabs(rounded)) : 0.5;
    return fmin(half_digit, most) + 1e-14 * fabs(rounded);
}

double lse_column_reach(lse_rounding *rounding, size_t axis, double rounded) {
    enum { ENOUGH = 1000 };
    const lse_study *study = rounding->study;
    if (isnan(rounded) || !lse_field_is_numeric(study, axis))
        return 0;
    double *finest = &rounding->finest[axis];
    if (*finest == 0) {
        *finest = INFINITY;
        for (size_t i = 0; i < rounding->count && i < ENOUGH; i++)
            *finest =
                fmin(*finest, lse_rounding_reach(lse_row_number(study, &rounding->rows[i], axis)));
    }
    double own = lse_rounding_reach(rounded), slight = three_digits * fabs(rounded);
    /* A number that keeps three digits may have had a format of its own. */
    if (own <= slight)
        return own;
    return fmin(own, fmax(*finest + 1e-12 * fabs(rounded), is_extreme(rounded) ? slight : 0));
}

bool lse_is_rounded(lse_rounding *rounding, size_t axis, double number, double original) {
    return lse_same_number(number, original) ||
           fabs(number - original) <= lse_column_reach(rounding, axis, number);
}
