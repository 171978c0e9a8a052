#include "cli/new/column.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_LISTED = 24, MOST_EVEN = 100, MOST_WORDS = 64 };

static int rising(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

bool new_column_open(new_column *column, const lse_table *table, lse_error *error) {
    static const char trial[] = "{design: [{name: x, values: [0]}], alpha: 0.5, eps: 0, "
                                "response: {name: y, type: pass_fail}}";
    *column = (new_column){.table = table};
    return (column->sorted = lse_allocate(lse_table_rows(table) + 1, sizeof(double), error)) &&
           (column->trial = lse_study_parse(trial, sizeof trial - 1, "", NULL, 0, error));
}

void new_column_close(new_column *column) {
    free(column->sorted);
    lse_study_free(column->trial);
}

static void count_trial(new_column *c, const char *text) {
    lse_reading reading = {0};
    if (!lse_response_parse(c->trial, 0, text, &reading, NULL))
        return;
    c->trials++;
    /* 1/4 and 3/8 are sizes: counts are mostly out of one number. */
    if (reading.trials > 1 && !c->specimens)
        c->specimens = reading.trials;
    c->outcomes += reading.trials > 1 ? reading.trials == c->specimens || !strchr(text, '/')
                                      : !strcasecmp(text, "pass") || !strcasecmp(text, "fail");
}

bool new_column_may_be_trials(const new_column *column) {
    return column->trials && 10 * column->trials >= 9 * column->filled;
}

bool new_column_is_trials(const new_column *column) {
    return new_column_may_be_trials(column) && 4 * column->outcomes > 3 * column->filled;
}

void new_column_read(new_column *c, size_t index) {
    cli_progress_busy("looking through the columns");
    *c = (new_column){.table = c->table, .trial = c->trial, .index = index, .sorted = c->sorted};
    for (size_t row = 0; row < lse_table_rows(c->table); row++) {
        c->filled += *lse_table_text(c->table, row, index) != '\0';
        if (c->filled - c->trials <= lse_table_rows(c->table) / 10 + 1)
            count_trial(c, lse_table_text(c->table, row, index));
        c->numbers += lse_table_number(c->table, row, index, &c->sorted[c->numbers], NULL);
    }
    bool rises = false, falls = false;
    for (size_t i = 1; i < c->numbers; i++) {
        rises |= c->sorted[i] > c->sorted[i - 1];
        falls |= c->sorted[i] < c->sorted[i - 1];
    }
    c->in_order = !rises || !falls;
    qsort(c->sorted, c->numbers, sizeof *c->sorted, rising);
}

bool new_column_is_numeric(const new_column *column) {
    return 2 * column->numbers > column->filled;
}

/* Grades such as 316L beside 304 and 316: unlike a slip, they recur. */
static bool has_grades(const new_column *c) {
    const char *first = NULL;
    for (size_t row = 0; row < lse_table_rows(c->table); row++) {
        const char *text = lse_table_text(c->table, row, c->index);
        const char *letters = text + strspn(text, "0123456789");
        if (letters == text || *letters < 'A' || *letters > 'Z' ||
            lse_table_number(c->table, row, c->index, &(double){0}, NULL))
            continue;
        if (first && !strcmp(first, text))
            return true;
        first = first ? first : text;
    }
    return false;
}

static void propose_words(const new_column *c, new_factor *factor) {
    const char *words[MOST_WORDS];
    size_t count = 0, unread = 0;
    for (size_t row = 0; row < lse_table_rows(c->table); row++) {
        const char *word = lse_table_text(c->table, row, c->index);
        size_t i = 0;
        while (i < count && strcasecmp(words[i], word) != 0)
            i++;
        if (i == MOST_WORDS)
            return;
        if (i == count && *word) {
            words[count++] = word;
            unread += strpbrk(word, "0123456789") && !word[strspn(word, "0123456789., ")];
        }
    }
    /* Numbers that the table cannot settle, such as 1,200 and 1,500, are still no labels. */
    if (unread == count)
        return;
    for (size_t i = 0; i < count; i++) {
        new_append(factor->levels, i ? ", " : "values: [");
        new_append_word(factor->levels, words[i]);
    }
    new_append(factor->levels, "]");
    factor->count = count;
}

static bool spans_decades(const double *sorted, size_t count) {
    double high = sorted[count - 1];
    return count > 2 && sorted[0] > 0 && high >= 30 * sorted[0] &&
           sorted[(count - 1) / 2] <= high / 4;
}

static double distance(double low, double high, bool logarithmic) {
    return logarithmic ? log(high / low) : high - low;
}

/* As its text reads: 3 * 0.1 is not 0.3. */
static double multiple(double count, double step) {
    return present_to_digits(count * step, 15);
}

/* The number with the fewest digits, a final 5 counting as half of one, within `reach` of x. */
static double roundest(double x, double reach) {
    double power = pow(10, ceil(log10(fabs(x) + reach)));
    for (int halves = 0; reach > 0 && halves < 30; halves++) {
        double step = halves % 2 ? power / 2 : power;
        if (fabs(round(x / step) * step - x) <= reach)
            return multiple(round(x / step), step);
        power /= halves % 2 ? 10 : 1;
    }
    return x;
}

/* The sorted numbers, parted wherever neighbours lie `gap` or more apart. */
typedef struct {
    size_t count, jittered; /* clusters; those with several values */
    double gap, inner_gap;  /* the least between them; the widest within one */
    double width;           /* of the widest */
    double median[MOST_LISTED];
    bool logarithmic;
} clusters;

static clusters part_at(const new_column *c, double gap, bool logarithmic) {
    clusters found = {.gap = gap, .logarithmic = logarithmic};
    const double *x = c->sorted;
    for (size_t first = 0, i = 1; i <= c->numbers && found.count <= MOST_LISTED; i++) {
        double step = i < c->numbers ? distance(x[i - 1], x[i], logarithmic) : INFINITY;
        if (step < gap) {
            found.inner_gap = fmax(found.inner_gap, step);
            continue;
        }
        if (found.count++ < MOST_LISTED)
            found.median[found.count - 1] = (x[(first + i - 1) / 2] + x[(first + i) / 2]) / 2;
        found.jittered += x[first] != x[i - 1];
        found.width = fmax(found.width, distance(x[first], x[i - 1], logarithmic));
        first = i;
    }
    return found;
}

/* Values that recur exactly are more likely levels in their own right, as in 1, 2, 10, 20. */
static bool stand_apart(const clusters *k, size_t numbers, bool recurring) {
    if (k->jittered < 2 || 2 * k->count > numbers)
        return false;
    if (recurring)
        return k->gap >= 4 * k->width && 2 * k->jittered > k->count;
    return k->gap >= 2 * k->width ||
           (5 * k->count <= numbers && k->gap >= 3 * k->inner_gap && k->gap >= k->width / 2);
}

/* Jitter shows in the last digit, and makes some values rarer than others. So 20, 25, 85, 90 are
 * four levels, and so are any four that each come about as often. */
static bool may_be_jittered(const new_column *c) {
    const double *x = c->sorted;
    size_t rarest = c->numbers, commonest = 0;
    double finest = INFINITY;
    for (size_t first = 0, i = 1; i <= c->numbers; i++) {
        if (i < c->numbers && x[i] == x[first])
            continue;
        rarest = i - first < rarest ? i - first : rarest;
        commonest = i - first > commonest ? i - first : commonest;
        finest = i < c->numbers ? fmin(finest, x[i] - x[first]) : finest;
        first = i;
    }
    double five = 5 * pow(10, floor(log10(finest) + 1e-6));
    bool round_ones = true;
    for (size_t i = 0; i < c->numbers; i++)
        round_ones &= fabs(remainder(x[i], five)) < five / 100;
    return !round_ones && (rarest == 1 || commonest > 2 * rarest);
}

/* The finest parting, on either scale, whose clusters stand apart. Its count is 0 if there is none.
 */
static clusters find_set_points(const new_column *c, bool recurring) {
    clusters best = {0};
    if (!may_be_jittered(c))
        return best;
    for (int logarithmic = 0; logarithmic <= (c->sorted[0] > 0); logarithmic++) {
        clusters k = part_at(c, INFINITY, logarithmic);
        while (k.inner_gap > 0 && (k = part_at(c, k.inner_gap, logarithmic)).count <= MOST_LISTED)
            if (k.count > best.count && stand_apart(&k, c->numbers, recurring))
                best = k;
    }
    return best;
}

/* The numbers nearest to evenly spaced places, less the digits past the fourth that their readings
 * do not need to count as at that level. Returns how many differ. */
static size_t pick_evenly(const new_column *c, size_t steps, bool logarithmic, double *level) {
    const double *x = c->sorted;
    double span = distance(x[0], x[c->numbers - 1], logarithmic);
    size_t count = 0;
    for (size_t step = 0, i = 0; step < steps; step++) {
        double place = span * (double)step / (double)(steps - 1);
        while (i + 1 < c->numbers &&
               distance(x[0], x[i], logarithmic) + distance(x[0], x[i + 1], logarithmic) <=
                   2 * place)
            i++;
        if (!count || level[count - 1] != x[i])
            level[count++] = x[i];
    }
    for (size_t i = 0; i < count; i++) {
        double gap = fmin(i ? level[i] - level[i - 1] : INFINITY,
                          i + 1 < count ? level[i + 1] - level[i] : INFINITY);
        int digits = 4;
        while (digits < 17 && fabs(present_to_digits(level[i], digits) - level[i]) > gap / 200)
            digits++;
        level[i] = present_to_digits(level[i], digits);
    }
    return count;
}

/* The ends are rounded outwards by at most a twentieth of the range, or to two digits. */
static void propose_continuous(const new_column *c, bool logarithmic, new_factor *factor) {
    double low = c->sorted[0], high = c->sorted[c->numbers - 1];
    double step = pow(10, floor(log10((high - low) / 20)));
    double fine = logarithmic ? pow(10, floor(log10(low)) - 1) : step;
    double coarse = logarithmic ? pow(10, floor(log10(high)) - 1) : step;
    new_set_range(factor, multiple(floor(low / fine + 1e-9), fine),
                  multiple(ceil(high / coarse - 1e-9), coarse), 0, logarithmic);
}

/* To within the rounding of their digits. */
static bool is_even(const double *level, size_t count, bool logarithmic) {
    double step = distance(level[0], level[count - 1], logarithmic) / (double)(count - 1);
    for (size_t i = 1; i < count; i++)
        if (!(fabs(distance(level[0], level[i], logarithmic) / step - (double)i) < 0.01))
            return false;
    return true;
}

new_origin new_column_levels(const new_column *c, size_t steps, new_factor *factor) {
    if (!new_column_is_numeric(c) || has_grades(c)) {
        propose_words(c, factor);
        return NEW_SET;
    }
    double level[MOST_EVEN] = {0};
    size_t distinct = 0;
    for (size_t i = 0; i < c->numbers; i++)
        if ((i == 0 || c->sorted[i] != c->sorted[i - 1]) && distinct++ < MOST_EVEN)
            level[distinct - 1] = c->sorted[i];
    bool recurring = distinct <= 2 || 3 * distinct <= 2 * c->numbers;
    clusters k = find_set_points(c, 3 * distinct <= c->numbers && distinct <= MOST_LISTED);
    if (k.count) {
        for (size_t i = 0; i < k.count; i++)
            level[i] =
                roundest(k.median[i], fmin(k.width, k.gap) / 2 * (k.logarithmic ? k.median[i] : 1));
        new_set_values(factor, level, k.count, spans_decades(level, k.count));
        return NEW_JITTERED;
    }
    bool logarithmic = distinct <= MOST_EVEN ? spans_decades(level, distinct)
                                             : spans_decades(c->sorted, c->numbers);
    bool even = distinct <= MOST_EVEN && is_even(level, distinct, logarithmic);
    if (distinct <= MOST_LISTED && (recurring || (steps && (even || distinct <= steps))))
        new_set_values(factor, level, distinct, logarithmic);
    else if (!steps)
        propose_continuous(c, logarithmic, factor);
    else if (even && recurring)
        new_set_range(factor, level[0], level[distinct - 1], distinct, logarithmic);
    else
        new_set_values(factor, level, pick_evenly(c, steps, logarithmic, level), logarithmic);
    return even || (recurring && distinct <= MOST_LISTED) ? NEW_SET : NEW_SCATTERED;
}
