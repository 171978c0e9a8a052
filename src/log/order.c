#include "log/order.h"

#include "table/moment.h"

#include <math.h>

enum { DAY = 24 * 3600 };

/* Fills each time in seconds, or NAN. Returns how badly that order of day and month fits: first by
 * the dates that it cannot read, and then by how far it strews the others. */
static double read_times(const lse_rows *rows, lse_date_order order, double *time) {
    const double unread = 1e12;
    double first = INFINITY, last = -INFINITY, misfit = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const lse_row *row = &rows->row[i];
        time[i] = NAN;
        if (row->status != LSE_ROW_OK || !row->time || lse_number_parse(row->time, &time[i], NULL))
            continue;
        lse_moment moment = lse_moment_read(row->time);
        time[i] = (moment.clocked && !moment.parts ? 0 : DAY * lse_moment_day(&moment, order)) +
                  lse_moment_clock(&moment);
        misfit += isnan(time[i]) ? unread : 0;
        first = fmin(first, time[i]);
        last = fmax(last, time[i]);
    }
    return misfit + fmax(last - first, 0);
}

static void order_by_time(const lse_rows *rows, double *key) {
    lse_date_order best = LSE_YEAR_FIRST;
    double least = INFINITY;
    for (lse_date_order order = 0; order < LSE_DATE_ORDERS; order++) {
        double misfit = read_times(rows, order, key);
        if (misfit < least)
            least = misfit, best = order;
    }
    read_times(rows, best, key);
}

double *lse_run_order(const lse_rows *rows, lse_arena *arena) {
    double *key = LSE_TAKE(arena, double, rows->count), latest = 0;
    bool numbered = true, timed = true;
    for (size_t i = 0; i < rows->count; i++)
        numbered &= rows->row[i].status != LSE_ROW_OK || rows->row[i].run;
    if (!key)
        return NULL;
    if (!numbered)
        order_by_time(rows, key);
    for (size_t i = 0; i < rows->count; i++) {
        timed &= rows->row[i].status != LSE_ROW_OK || !isnan(key[i]);
        latest = fmax(latest, key[i]);
    }
    for (size_t i = 0; (numbered || !timed) && i < rows->count; i++)
        key[i] = rows->row[i].run ? latest + (double)rows->row[i].run
                 : isnan(key[i])  ? -INFINITY
                                  : key[i];
    return key;
}
