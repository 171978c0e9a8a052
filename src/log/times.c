#include "log/times.h"

#include "base/sort.h"
#include "table/moment.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char *lse_time_now(char buffer[LSE_NUMBER_SIZE]) {
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    size_t used = strftime(buffer, LSE_NUMBER_SIZE, "%Y-%m-%dT%H:%M:%S", &local);
    long minutes = labs(local.tm_gmtoff) / 60;
    snprintf(buffer + used, LSE_NUMBER_SIZE - used, "%c%02ld:%02ld",
             local.tm_gmtoff < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return buffer;
}

/* What lse_time_now gives is when a row was written, which may be long after it was measured. */
static bool is_stamp(const char *text) {
    return strlen(text) == strlen("2026-03-01T14:05:09+01:00") && text[10] == 'T' &&
           text[22] == ':';
}

static double without_century(double number) {
    return number >= 1900 && number < 2100 ? fmod(number, 100) : number;
}

bool lse_only_numbers_differ(const char *a, const char *b) {
    double sum = 0, squares = 0;
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            double first = without_century(lse_take_digits(&a)),
                   second = without_century(lse_take_digits(&b));
            sum += first - second;
            squares += (first - second) * (first + second);
        } else if (*a++ != *b++) {
            return false;
        }
    }
    return !*a && !*b && (sum != 0 || squares != 0);
}

static lse_moment read_moment(const char *text) {
    lse_moment read = lse_moment_read(text);
    for (size_t i = 0; i < 3; i++)
        read.date[i] = without_century(read.date[i]);
    return read;
}

/* Only a date that starts with its year says which part is the month. */
static bool days_differ(lse_moment a, lse_moment b) {
    if (!a.year_first || !b.year_first) {
        lse_sort_numbers(a.date, 3);
        lse_sort_numbers(b.date, 3);
    }
    return a.date[0] != b.date[0] || a.date[1] != b.date[1] || a.date[2] != b.date[2];
}

lse_time_likeness lse_times_compare(const char *a, const char *b) {
    if (!a || !b || !*a || !*b || is_stamp(a) != is_stamp(b))
        return LSE_TIMES_MAY_AGREE;
    if (lse_only_numbers_differ(a, b))
        return LSE_TIMES_DIFFER;
    lse_moment first = read_moment(a), second = read_moment(b);
    bool dated = first.parts == 3 && second.parts == 3, clocked = first.clocked && second.clocked;
    /* A spreadsheet drops the seconds, and the next one writes them as :00. */
    bool seconds_differ = first.second > 0 && second.second > 0 && first.second != second.second;
    if ((dated && days_differ(first, second)) ||
        (clocked && (first.minute != second.minute || seconds_differ)))
        return LSE_TIMES_DIFFER;
    if (!clocked)
        return LSE_TIMES_MAY_AGREE;
    return dated ? LSE_TIMES_SAME_MOMENT : LSE_TIMES_SAME_CLOCK;
}

uint64_t lse_time_hash(const char *text) {
    lse_moment read = read_moment(text ? text : "");
    double day = 0;
    for (size_t i = 0; i < 3; i++)
        day += pow(fmin(read.date[i], 100), 3);
    return (uint64_t)(1440 * day + fmin(read.minute, 1440));
}
