/* Factors' values as text. */
#include "base/number.h"
#include "base/words.h"
#include "study/space.h"
#include "table/dialect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *const *labels;
    const char *text;
    size_t *alike, *level;
} label_search;

/* Counts the labels that differ only in letter case, until one is exact. */
static bool is_label(const void *wanted, size_t index) {
    const label_search *search = wanted;
    bool exact = !strcmp(search->labels[index], search->text);
    if (exact || lse_word_same(search->labels[index], search->text)) {
        *search->alike = exact ? 1 : *search->alike + 1;
        *search->level = index;
    }
    return exact;
}

size_t lse_label_find(const lse_set *set, const char *const *labels, const char *text,
                      size_t *level) {
    size_t alike = 0;
    lse_set_find(set, lse_word_hash(text), is_label, &(label_search){labels, text, &alike, level});
    return alike;
}

bool lse_study_has_label(const void *context, const char *text) {
    const lse_study *study = context;
    size_t level = 0;
    for (size_t i = 0; i < study->factors; i++)
        if (study->factor[i].labels &&
            lse_label_find(&lse_whole(study)->factor[i].labels, study->factor[i].labels,
                           lse_csv_unguard(text), &level))
            return true;
    return false;
}

/* A spreadsheet saves the label 007 as 7. */
static size_t count_same_number(const lse_factor *factor, const char *text, size_t *level) {
    size_t found = 0;
    if (!lse_is_number(text))
        return 0;
    for (size_t i = 0; i < factor->levels; i++)
        if (lse_same_figure(factor->labels[i], text)) {
            *level = i;
            found++;
        }
    return found;
}

/* A label with control characters is printed without them, and told back that way. */
static size_t count_printed_as(const lse_factor *factor, const char *word, size_t *level) {
    size_t found = 0, size = strlen(word) + sizeof "one more character";
    char *printed = strpbrk(word, "? ") ? malloc(size) : NULL;
    for (size_t i = 0; printed && i < factor->levels; i++)
        if (!strcmp(lse_printable(factor->labels[i], printed, size), word)) {
            *level = i;
            found++;
        }
    free(printed);
    return found;
}

static bool parse_category(const lse_study *study, size_t factor, const char *text, double *value,
                           lse_error *error) {
    const lse_factor *f = &study->factor[factor];
    const lse_set *labels = &lse_whole(study)->factor[factor].labels;
    size_t length = strlen(text);
    text = lse_trim(text, &length);
    char *word = strndup(text, length), hint[LSE_MESSAGE_SIZE / 2];
    if (!word)
        return LSE_NO_MEMORY(error);
    const char *bare = lse_csv_unguard(word);
    size_t level = 0, found = lse_label_find(labels, f->labels, word, &level);
    if (bare != word && (!found || strcmp(f->labels[level], word) != 0))
        found = lse_label_find(labels, f->labels, bare, &level);
    found = found ? found : count_same_number(f, bare, &level);
    found = found ? found : count_printed_as(f, bare, &level);
    if (found == 1)
        *value = (double)level;
    else if (found > 1)
        lse_error_set(error, LSE_BAD_INPUT,
                      "'%.80s' could be several levels of %s; spell it as the study does, such as "
                      "'%s'",
                      word, f->name, f->labels[level]);
    else if (error)
        lse_error_set(error, LSE_BAD_INPUT, "'%.80s' is not a level of %s; %s", word, f->name,
                      lse_word_hint(word, f->labels, f->levels, hint, sizeof hint));
    free(word);
    return found == 1;
}

bool lse_value_suits_scale(const lse_factor *factor, double value, lse_error *error) {
    return !factor->log || value > 0 ||
           LSE_FAIL(error, LSE_BAD_INPUT, "%s has log: true, so it must be above 0, not %g",
                    factor->name, value);
}

bool lse_value_parse(const lse_study *study, size_t factor, const char *text, double *value,
                     lse_error *error) {
    const lse_factor *f = &study->factor[factor];
    if (f->kind == LSE_CATEGORY)
        return parse_category(study, factor, text, value, error);
    return lse_number_parse(text, value, error) && lse_value_suits_scale(f, *value, error);
}

static bool is_far_outside(const lse_factor *factor, double value) {
    return !(lse_distance_outside(factor, value) <= lse_factor_span(factor) / 2);
}

/* A table may leave 1,826 open, but the study does not if that is a level and 1826 is absurd. */
static bool read_as_level(const lse_study *study, size_t factor, const char *text, double *value) {
    const lse_factor *f = &study->factor[factor];

    if (f->kind != LSE_LEVELS || !lse_number_read(text, LSE_DECIMAL_MARKS, value, NULL))
        return false;
    double level = lse_sorted_level(study, factor, lse_nearest_place(study, factor, *value));
    return lse_value_snap(study, factor, *value) == level && is_far_outside(f, 1000 * *value);
}

bool lse_table_value(const lse_study *study, size_t factor, const lse_table *table, size_t row,
                     size_t column, double *value, lse_error *error) {
    const lse_factor *f = &study->factor[factor];
    const char *text = lse_table_text(table, row, column);
    bool ok = f->kind == LSE_CATEGORY
                  ? parse_category(study, factor, text, value, error)
                  : (lse_table_number_text(table, column, text, f->unit, value, error) ||
                     read_as_level(study, factor, text, value)) &&
                        lse_value_suits_scale(f, *value, error);
    return ok || lse_table_blame(table, row, column, error);
}

double lse_rounded(double value, int digits) {
    char text[LSE_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    return strtod(text, NULL);
}

/* A level that someone could have typed is shown whole. Any other is rounded within half of the
 * tolerance, which leaves the other half to a spreadsheet. */
static double shorten_level(const lse_study *study, size_t factor, size_t place) {
    enum { TYPED_DIGITS = 7, FEWEST_DIGITS = 3 };
    const lse_factor *f = &study->factor[factor];
    double level = lse_sorted_level(study, factor, place);
    if (lse_rounded(level, TYPED_DIGITS) == level)
        return level;
    double allowed = 0.005 * lse_level_gap(study, factor, place);
    int whole_digits = fabs(level) < 1e9 ? (int)ceil(log10(fabs(level))) : 0;
    for (int digits = whole_digits > FEWEST_DIGITS ? whole_digits : FEWEST_DIGITS; digits < 16;
         digits++) {
        double shown = lse_rounded(level, digits);
        if (fabs(lse_factor_scale(f, shown) - lse_factor_scale(f, level)) < allowed)
            return shown;
    }
    return level;
}

const char *lse_value_format(const lse_study *study, size_t factor, double value,
                             char buffer[LSE_NUMBER_SIZE]) {
    const lse_factor *f = &study->factor[factor];
    buffer[0] = '\0';
    if (f->kind == LSE_CATEGORY)
        return value >= 0 && value <= f->high ? f->labels[(size_t)value] : buffer;
    if (isnan(value))
        return buffer;
    if (f->kind == LSE_LEVELS) {
        size_t place = lse_nearest_place(study, factor, value);
        if (lse_sorted_level(study, factor, place) == value)
            value = shorten_level(study, factor, place);
    } else if (f->resolution > 0 && fabs(lse_rounded(value, 12) - value) < 1e-9 * f->resolution) {
        value = lse_rounded(value, 12); /* three steps of 0.1 are 0.3 */
    }
    return lse_number_format(value, buffer);
}

bool lse_setting_plausible(const lse_study *study, const double *setting, lse_error *error) {
    for (size_t i = 0; i < study->factors; i++) {
        const lse_factor *f = &study->factor[i];
        if (f->kind == LSE_CATEGORY)
            continue;
        if (!lse_value_suits_scale(f, setting[i], error))
            return false;
        char value[LSE_NUMBER_SIZE], low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
        if (is_far_outside(f, setting[i]))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s %s is far outside the study's %s to %s%s%s and looks mistyped", f->name,
                lse_number_format(setting[i], value), lse_value_format(study, i, f->low, low),
                lse_value_format(study, i, f->high, high), *f->unit ? " " : "", f->unit);
    }
    return true;
}

const char *lse_setting_describe(const lse_study *study, const double *setting, size_t first,
                                 size_t count, char *buffer, size_t size) {
    if (size == 0)
        return buffer;
    buffer[0] = '\0';
    for (size_t i = first; i < first + count; i++) {
        const lse_factor *f = &study->factor[i];
        char number[LSE_NUMBER_SIZE];
        if (!lse_list_add(buffer, size, ", ", "%s %s%s%s", f->name,
                          lse_value_format(study, i, setting[i], number), *f->unit ? " " : "",
                          f->unit))
            break;
    }
    return buffer;
}

const char *lse_response_describe(const lse_study *study, const lse_knobs *knobs, size_t response,
                                  char *buffer, size_t size) {
    const lse_response *own = &study->response[response];
    const lse_limit *limit = &(knobs ? knobs : &study->knobs)->limit[response];
    const char *unit = own->pass_fail ? "%" : own->unit;
    const char *gap = *unit && !own->pass_fail ? " " : "";
    char name[LSE_MESSAGE_SIZE], h[LSE_NUMBER_SIZE], upper[LSE_NUMBER_SIZE];
    snprintf(name, sizeof name, own->pass_fail ? "P(%s)" : "%s", own->name);
    lse_number_format(own->pass_fail ? lse_rounded(100 * limit->h, 12) : limit->h, h);
    lse_number_format(own->pass_fail ? lse_rounded(100 * limit->h_upper, 12) : limit->h_upper,
                      upper);
    if (size == 0)
        return buffer;
    buffer[0] = '\0';
    if (own->aim == LSE_MAXIMIZE || own->aim == LSE_MINIMIZE)
        lse_list_add(buffer, size, "", "%s %s", own->aim == LSE_MAXIMIZE ? "maximize" : "minimize",
                     name);
    else if (own->aim == LSE_BETWEEN)
        lse_list_add(buffer, size, "", "%s < %s < %s%s%s", h, name, upper, gap, unit);
    else if (lse_has_limit(own))
        lse_list_add(buffer, size, "", "%s %c %s%s%s", name, own->aim == LSE_ABOVE ? '>' : '<', h,
                     gap, unit);
    else
        lse_list_add(buffer, size, "", "%s%s", own->name, own->aim == LSE_PASS ? " passes" : "");
    return buffer;
}

const char *lse_study_describe(const lse_study *study, const lse_knobs *knobs, char *buffer,
                               size_t size) {
    char part[LSE_MESSAGE_SIZE];
    lse_study_goal goal = study->goal;
    if (size == 0)
        return buffer;
    buffer[0] = '\0';
    if (goal.sign) {
        bool chance = goal.factor == LSE_NONE && study->response[goal.response].pass_fail;
        lse_list_add(buffer, size, "", chance ? "%s P(%s)" : "%s %s",
                     goal.sign < 0 ? "minimize" : "maximize", lse_goal_name(study));
    }
    for (size_t r = 0; r < study->responses; r++)
        if (lse_decides(&study->response[r]))
            lse_list_add(buffer, size, ", ", "%s",
                         lse_response_describe(study, knobs, r, part, sizeof part));
    return buffer;
}
