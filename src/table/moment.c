#include "table/moment.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <time.h>

double lse_take_digits(const char **text) {
    double number = 0;
    for (; isdigit((unsigned char)**text); ++*text)
        number = 10 * number + (**text - '0');
    return number;
}

static void add_part(lse_moment *read, double number) {
    read->year_first |= !read->parts && number >= 1900;
    if (read->parts < 3)
        read->date[read->parts] = number;
    read->parts++;
}

/* +01:00, -0500 or +01 */
static double take_zone(const char **text) {
    double sign = *(*text)++ == '-' ? -1 : 1, hours = lse_take_digits(text), minutes = 0;
    if (**text == ':') {
        ++*text;
        minutes = lse_take_digits(text);
    } else if (hours >= 100) {
        minutes = fmod(hours, 100);
        hours = floor(hours / 100);
    }
    *text += strspn(*text, "+-:0123456789");
    return sign * (60 * hours + minutes);
}

/* What follows the hour: ":05", ":05:09.3 PM" or ":05:09+01:00". */
static void take_clock(lse_moment *read, double hour, const char **text) {
    char joint = *(*text)++;
    double minute = lse_take_digits(text);
    /* Excel shows a time with a fraction of a second as mm:ss.0. */
    read->clocked = **text == joint || (**text != '.' && **text != ',');
    bool has_seconds = **text == joint;
    if (has_seconds) {
        ++*text;
        read->second = lse_take_digits(text);
    }
    if (**text == '.' || **text == ',') {
        const char *digits = ++*text;
        read->fraction = lse_take_digits(text);
        read->fraction /= pow(10, (double)(*text - digits));
    }
    *text += strspn(*text, ".,0123456789");
    /* 10:00-11:00 is a period. */
    double zone = **text == '+' || **text == '-' ? take_zone(text) : 0;
    read->zone = has_seconds ? zone : 0;
    const char *half = *text + strspn(*text, " \xC2\xA0\xE2\x80\xAF");
    bool after_noon = !strncasecmp(half, "pm", 2);
    if (after_noon || !strncasecmp(half, "am", 2))
        hour = fmod(hour, 12) + 12 * after_noon;
    read->minute = 60 * hour + minute;
}

/* 20260301, 202603011405, 20260301140509 or 20260301T140509. False if text is none of them. */
static bool read_packed(const char *text, lse_moment *read) {
    double part[6] = {0};
    size_t count = 0;
    if (strncmp(text, "19", 2) != 0 && strncmp(text, "20", 2) != 0)
        return false;
    for (; count < 6 && *text && *text != 'Z'; count++) {
        text += count == 3 && strchr("T_ ", *text);
        for (size_t digits = count ? 2 : 4; digits > 0; digits--, text++) {
            if (!isdigit((unsigned char)*text))
                return false;
            part[count] = 10 * part[count] + (*text - '0');
        }
    }
    if (count < 3 || (*text && *text != 'Z') || part[3] > 24 || part[4] > 59)
        return false;
    *read = (lse_moment){.date = {part[0], part[1], part[2]},
                         .parts = 3,
                         .year_first = true,
                         .clocked = count > 3,
                         .minute = 60 * part[3] + part[4],
                         .second = part[5]};
    return true;
}

lse_moment lse_moment_read(const char *text) {
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    lse_moment read = {0};
    if (read_packed(text, &read))
        return read;
    while (*text) {
        if (isdigit((unsigned char)*text)) {
            double number = lse_take_digits(&text);
            /* After a date, the clock may be 14-05-09 or 14.05. */
            bool clock = *text == ':' || (read.parts == 3 && *text && strchr("-._", *text));
            if (clock && !read.clocked)
                take_clock(&read, number, &text);
            else
                add_part(&read, number);
            continue;
        }
        bool word = isalpha((unsigned char)*text);
        for (size_t month = 0; word && month < 12; month++)
            if (!strncasecmp(text, months + 3 * month, 3)) {
                add_part(&read, (double)month + 1);
                read.month_name = read.parts;
            }
        text++;
        while (word && isalpha((unsigned char)*text))
            text++;
    }
    return read;
}

double lse_moment_day(const lse_moment *moment, lse_date_order order) {
    static const size_t place[LSE_DATE_ORDERS][3] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}};
    double year = moment->date[place[order][0]], month = moment->date[place[order][1]],
           day = moment->date[place[order][2]];
    year += year < 70 ? 2000 : year < 100 ? 1900 : 0;
    if (moment->parts != 3 || (moment->month_name && moment->month_name != place[order][1] + 1) ||
        year < 1900 || year > 2200 || month < 1 || month > 12 || day < 1 || day > 31)
        return NAN;
    struct tm date = {.tm_year = (int)year - 1900, .tm_mon = (int)month - 1, .tm_mday = (int)day};
    return (double)timegm(&date) / 86400;
}

double lse_moment_clock(const lse_moment *moment) {
    return moment->clocked
               ? 60 * (moment->minute - moment->zone) + moment->second + moment->fraction
               : 0;
}
