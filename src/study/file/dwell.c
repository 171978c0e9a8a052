#include "study/file/dwell.h"

#include "base/sort.h"

#include <math.h>

/* A timer's intervals differ by less than this share, and a missed reading doubles one. */
static const double jitter = 0.25;
/* Readings by hand come unevenly, but not this many times later than nine in ten of them do. */
static const double irregular_gap = 10;

/* The record's distinct times in some order. Readings that share a time share its interval. */
typedef struct {
    size_t *order, *first; /* moment i has the readings order[first[i]] to before first[i + 1] */
    double *interval;      /* to the next moment; negative where the clock was set back */
    size_t moments, steady, backward;
    double slowest; /* of the steady intervals */
} rhythm;

static bool is_alike(double a, double b) {
    return a > 0 && b > 0 && fabs(a - b) <= jitter * fmin(a, b);
}

static rhythm find_rhythm(const double *time, size_t *order, size_t count, lse_arena *arena) {
    rhythm beat = {.order = order,
                   .first = LSE_TAKE(arena, size_t, count + 1),
                   .interval = LSE_TAKE(arena, double, count)};
    if (arena->failed)
        return (rhythm){0};
    beat.moments = 1;
    for (size_t i = 1; i < count; i++)
        if (time[order[i]] != time[order[i - 1]]) {
            beat.interval[beat.moments - 1] = time[order[i]] - time[order[i - 1]];
            beat.first[beat.moments++] = i;
        }
    beat.first[beat.moments] = count;
    for (size_t i = 0; i + 1 < beat.moments; i++) {
        double interval = beat.interval[i];
        beat.backward += interval < 0;
        if (is_alike(interval, beat.interval[i + 1]) ||
            (i > 0 && is_alike(interval, beat.interval[i - 1]))) {
            beat.steady++;
            beat.slowest = fmax(beat.slowest, interval);
        }
    }
    return beat;
}

/* A file may have the newest reading first, join several loggers, or be sorted by something else.
 * No moments: the numbers are no clock. */
static rhythm choose_order(const lse_timeline *line, size_t count, lse_arena *arena) {
    const double *time = line->time;
    size_t *written = lse_indices(count, arena), *sorted = lse_indices(count, arena);
    if (!written || !sorted)
        return (rhythm){0};
    double votes = 0;
    for (size_t i = 1; i < count; i++)
        votes += lse_compare(time[i], time[i - 1]);
    for (size_t i = 0; votes < 0 && i < count; i++)
        written[i] = count - 1 - i;
    rhythm as_written = find_rhythm(time, written, count, arena);
    bool ordered = 5 * as_written.backward < as_written.moments;
    if (!line->dated || !as_written.backward)
        return ordered ? as_written : (rhythm){0};
    lse_order_by(sorted, count, time);
    rhythm by_time = find_rhythm(time, sorted, count, arena);
    return ordered && as_written.steady >= by_time.steady ? as_written : by_time;
}

/* Sorts the numbers. */
static double quantile(double *numbers, size_t count, double share) {
    lse_sort_numbers(numbers, count);
    return numbers[(size_t)(share * (double)(count - 1))];
}

typedef struct {
    bool repeats;   /* some reading is the same as the one before */
    bool threshold; /* and none is much nearer to it than usual, as past a logger's dead band */
} changes;

static changes find_changes(const size_t *order, const double *value, size_t width, size_t count,
                            double *step) {
    for (size_t i = 1; i < count; i++) {
        step[i - 1] = 0;
        for (size_t f = 0; f < width; f++)
            step[i - 1] += fabs(value[order[i] * width + f] - value[order[i - 1] * width + f]);
    }
    double usual = quantile(step, count - 1, 0.5);
    return (changes){.repeats = step[0] == 0, .threshold = step[0] > 0 && step[0] >= usual / 2};
}

lse_dwell lse_record_dwell(const lse_timeline *line, const double *value, size_t width,
                           size_t count, double max_gap, lse_arena *arena) {
    rhythm beat = line->time ? choose_order(line, count, arena) : (rhythm){0};
    lse_dwell dwell = {.order = beat.moments ? beat.order : lse_indices(count, arena)};
    if (beat.moments < 3 || (line->days_only && beat.moments < count))
        return dwell;
    double *room = LSE_TAKE(arena, double, count), *each = LSE_TAKE(arena, double, beat.moments);
    if (!room || !each)
        return dwell;
    changes seen = find_changes(beat.order, value, width, count, room);
    size_t forward = 0;
    for (size_t i = 0; i + 1 < beat.moments; i++)
        if (beat.interval[i] > 0)
            room[forward++] = beat.interval[i];
    bool timer = 3 * beat.steady >= 2 * forward && !seen.threshold;
    double usual = quantile(room, forward, 0.5);
    bool guessed = isnan(max_gap);
    if (guessed)
        max_gap = timer          ? (1 + 2 * jitter) * beat.slowest
                  : seen.repeats ? irregular_gap * quantile(room, forward, 0.9)
                                 : INFINITY;
    /* The last reading before an outage or the end counts as the one before it did. */
    double previous = fmin(usual, max_gap), excess = 0;
    for (size_t i = 0; i < beat.moments; i++) {
        double interval = beat.interval[i];
        previous = interval > 0 && interval <= max_gap ? interval
                   : timer                             ? previous
                                                       : fmin(previous, usual);
        excess += interval > max_gap ? interval : -previous;
        each[i] = previous / (double)(beat.first[i + 1] - beat.first[i]);
    }
    dwell.doubtful = guessed && !seen.repeats && excess > 0;
    /* With times cut to the minute, the first and the last minute are not full. */
    size_t last = beat.moments - 1;
    if (beat.first[2] - beat.first[1] > beat.first[1])
        each[0] = each[1];
    if (beat.first[last] - beat.first[last - 1] > count - beat.first[last])
        each[last] = each[last - 1];
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < beat.moments; i++) {
        least = fmin(least, each[i]);
        most = fmax(most, each[i]);
        for (size_t j = beat.first[i]; j < beat.first[i + 1]; j++)
            room[beat.order[j]] = each[i];
    }
    dwell.duration = is_alike(least, most) ? NULL : room;
    return dwell;
}
