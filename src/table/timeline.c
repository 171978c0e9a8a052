#include "table/timeline.h"

#include "base/words.h"
#include "table/moment.h"
#include "table/parts.h"

#include <math.h>

enum { HOUR = 3600, DAY = 24 * HOUR, ROWS_TRIED = 200 };

/* From the least telling. */
typedef enum { NO_TIMES, DATES, NUMBERS, CLOCKS, DATES_AND_CLOCKS, FORMS } form;

typedef struct {
    const lse_table *table;
    const size_t *rows;
    size_t count;
} record;

static lse_moment moment_at(record in, size_t index, size_t column) {
    return lse_moment_read(lse_table_text(in.table, in.rows[index], column));
}

static form form_of_field(const char *text) {
    lse_moment moment = lse_moment_read(text);
    for (lse_date_order order = 0; order < LSE_DATE_ORDERS; order++)
        if (!isnan(lse_moment_day(&moment, order)))
            return moment.clocked ? DATES_AND_CLOCKS : DATES;
    return moment.clocked ? CLOCKS : lse_is_number(text) ? NUMBERS : NO_TIMES;
}

/* That of nine in ten of its fields. A spreadsheet may write midnight as the date alone. */
static form form_of_column(record in, size_t column) {
    size_t seen[FORMS] = {0}, filled = 0;
    for (size_t i = 0; i < in.count && filled < ROWS_TRIED; i++) {
        const char *text = lse_table_text(in.table, in.rows[i], column);
        filled += *text != '\0';
        seen[form_of_field(text)]++;
    }
    seen[DATES_AND_CLOCKS] += seen[DATES_AND_CLOCKS] ? seen[DATES] : 0;
    /* In a language whose months are not all known, the clock still is. */
    seen[CLOCKS] += seen[CLOCKS] ? seen[DATES_AND_CLOCKS] : 0;
    if (seen[CLOCKS] > seen[DATES_AND_CLOCKS])
        seen[DATES_AND_CLOCKS] = 0;
    seen[NUMBERS] += seen[NUMBERS] ? seen[DATES] + seen[DATES_AND_CLOCKS] : 0;
    form found = FORMS - 1;
    while (found > NO_TIMES && (!filled || 10 * seen[found] < 9 * filled))
        found--;
    return found;
}

static bool is_called_time(const lse_column *column) {
    static const char *const names[] = {"time",    "timestamp", "elapsed",  "date",    "datetime",
                                        "epoch",   "unix",      "unixtime", "seconds", "minutes",
                                        "hours",   "days",      "minute",   "hour",    "day",
                                        "runtime", "uptime",    "millis",   "Zeit",    "Datum",
                                        "temps",   "tiempo",    "时间",     "時間",    NULL};
    for (const char *const *name = names; *name; name++) {
        const char *rest = lse_name_skip(column->name, *name);
        if (rest && (!*rest || *rest == ' ' || *rest == '_'))
            return true;
    }
    return lse_word_among(column->name, LSE_WORDS("t")) && lse_unit_akin(column->unit, "s");
}

/* Fills `time` with the days, in seconds, and returns how far they wander: the right order of day
 * and month gives the least. INFINITY if more than one date in ten cannot be read in that order. */
static double read_days(record in, size_t column, lse_date_order order, double *time) {
    double wander = 0, last = NAN;
    size_t dates = 0, bad = 0;
    for (size_t i = 0; i < in.count; i++) {
        lse_moment moment = moment_at(in, i, column);
        time[i] = DAY * lse_moment_day(&moment, order);
        dates += moment.parts == 3;
        bad += moment.parts == 3 && isnan(time[i]);
        wander += isnan(time[i] - last) ? 0 : fabs(time[i] - last);
        last = isnan(time[i]) ? last : time[i];
    }
    return 10 * bad > dates ? INFINITY : wander + (double)bad * 365 * DAY;
}

static void fill_missing(double *time, size_t count) {
    size_t first = 0;
    while (first + 1 < count && isnan(time[first]))
        first++;
    for (size_t i = 0; i < count; i++)
        if (isnan(time[i]))
            time[i] = i ? time[i - 1] : time[first];
}

static bool read_dates(record in, size_t column, double *time) {
    lse_date_order best = LSE_DATE_ORDERS;
    double least = INFINITY;
    for (lse_date_order order = 0; order < LSE_DATE_ORDERS; order++) {
        double wander = read_days(in, column, order, time);
        best = wander < least ? order : best;
        least = fmin(least, wander);
    }
    if (best == LSE_DATE_ORDERS)
        return false;
    read_days(in, column, best, time);
    fill_missing(time, in.count);
    return true;
}

/* A clock without a date starts again at midnight. An hour back is the end of summer time. */
static void pass_midnights(double *time, size_t count) {
    double votes = 0, days = 0;
    for (size_t i = 1; i < count; i++)
        votes += (time[i] > time[i - 1]) - (time[i] < time[i - 1]);
    double direction = votes < 0 ? -1 : 1;
    for (size_t i = 1; i < count; i++) {
        double step = direction * (time[i] + days - time[i - 1]);
        days += step < -HOUR && step > -DAY ? direction * DAY : 0;
        time[i] += days;
    }
}

static void read_times(record in, form kind, size_t dates, lse_timeline *line) {
    line->dated = dates != LSE_NONE && read_dates(in, dates, line->time);
    line->in_seconds = kind != NUMBERS;
    line->days_only = kind == DATES;
    for (size_t i = 0; kind != DATES && i < in.count; i++) {
        lse_moment moment = moment_at(in, i, line->column);
        double day = line->dated ? line->time[i] : 0;
        line->time[i] = NAN;
        if (kind == NUMBERS)
            lse_table_number(in.table, in.rows[i], line->column, &line->time[i], NULL);
        else if (moment.clocked || moment.parts == 3)
            line->time[i] = day + lse_moment_clock(&moment);
    }
    fill_missing(line->time, in.count);
    if (line->in_seconds && !line->dated)
        pass_midnights(line->time, in.count);
}

bool lse_table_timeline(const lse_table *table, size_t column, const bool *taken,
                        const size_t *rows, size_t count, lse_arena *arena, lse_timeline *line,
                        lse_error *error) {
    record in = {table, rows, count};
    size_t first[FORMS];
    form kind = NO_TIMES;
    for (form f = 0; f < FORMS; f++)
        first[f] = LSE_NONE;
    for (size_t i = table->columns; i-- > 0;) {
        form found = taken[i] ? NO_TIMES : form_of_column(in, i);
        if (found == NUMBERS && !is_called_time(&table->column[i]))
            continue;
        first[found] = i;
        kind = found > kind ? found : kind;
    }
    if (column != LSE_NONE) {
        kind = form_of_column(in, column);
        first[kind] = column;
        kind = kind == DATES && first[CLOCKS] != LSE_NONE ? CLOCKS : kind;
    }
    *line = (lse_timeline){.column = kind ? first[kind] : LSE_NONE};
    if (!kind)
        return column == LSE_NONE ||
               LSE_FAIL(error, LSE_BAD_INPUT,
                        "column %.80s of %s holds no times; write them as 2026-03-01 14:05, as "
                        "14:05:09 or as the number of seconds elapsed",
                        lse_table_header(table, column), table->file);
    if (!(line->time = LSE_TAKE(arena, double, count)))
        return LSE_NO_MEMORY(error);
    read_times(in, kind, kind == NUMBERS ? LSE_NONE : first[kind == CLOCKS ? DATES : kind], line);
    return true;
}
