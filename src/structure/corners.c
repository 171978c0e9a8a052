/* Where a response that only rises along its direction is lowest and highest. */
#include "structure/analysis.h"

#include <string.h>

typedef struct {
    const lse_analysis *a;
    double side; /* -1 for the lowest corner, 1 for the highest */
    double *setting;
    bool *sure;
} corner;

/* How far a factor's value carries a setting towards the corner; NAN for an unmeasured level. */
static double pull(const corner *c, size_t factor, double value) {
    const lse_influence *influence = &c->a->result->factor[factor];
    double place = influence->place[0]
                       ? influence->place[0][(size_t)value]
                       : 2 * lse_factor_to_unit(&c->a->samples.study->factor[factor], value) - 1;
    return c->side * influence->weight[0].value * place;
}

static void choose_row(const corner *c, const lse_entry *entry) {
    const lse_factor *factor = c->a->samples.study->factor + entry->first_factor;
    double best = -INFINITY;
    for (size_t row = 0; row < entry->rows; row++) {
        const uint32_t *level = entry->level + row * entry->factors;
        double sum = 0;
        for (size_t k = 0; k < entry->factors; k++)
            sum += pull(c, entry->first_factor + k, factor[k].values[level[k]]);
        for (size_t k = 0; sum > best && k < entry->factors; k++)
            c->setting[entry->first_factor + k] = factor[k].values[level[k]];
        best = fmax(best, sum);
    }
}

static double choose_end(const corner *c, size_t f) {
    const lse_factor *factor = &c->a->samples.study->factor[f];
    bool high = pull(c, f, factor->high) > pull(c, f, factor->low);
    return lse_value_settable(c->a->samples.study, f, high ? factor->high : factor->low);
}

/* A number's side is sure if its weight's interval leaves out 0, a level if no other's meets its
 * own. */
static bool is_sure(const corner *c, size_t f) {
    const lse_analysis *a = c->a;
    const lse_samples *s = &a->samples;
    const lse_influence *influence = &a->result->factor[f];
    if (s->study->factor[f].levels == 1)
        return true;
    bool sure = influence->weight[0].low > 0 || influence->weight[0].high < 0;
    if (!sure || !influence->place[0])
        return sure;
    size_t from = s->first_column[f], to = s->first_column[f + 1], own = from;
    const double *v = a->shown.v, *margin = a->margins.column_margin;
    while (s->level[own] != (size_t)c->setting[f])
        own++;
    for (size_t j = from; j < to; j++)
        sure &= j == own || c->side * (v[own] - v[j]) > margin[own] + margin[j];
    return sure && to - from == s->study->factor[f].levels;
}

static void find_corner(const corner *c) {
    const lse_analysis *a = c->a;
    const lse_study *study = a->samples.study;
    /* A factor that was never varied stays where it was. */
    memcpy(c->setting, lse_sample_row(&a->samples, 0)->setting, study->factors * sizeof(double));
    for (size_t e = 0; e < study->entries; e++) {
        const lse_entry *entry = &study->entry[e];
        size_t f = entry->first_factor;
        if (entry->factors == 1 && a->estimability.standing[f] == LSE_FACTOR_HELD &&
            !lse_weight_known(a, f))
            continue;
        if (entry->rows)
            choose_row(c, entry);
        else
            c->setting[f] = choose_end(c, f);
    }
    for (size_t f = 0; f < study->factors; f++)
        c->sure[f] = is_sure(c, f);
}

void lse_find_corners(const lse_analysis *a) {
    const lse_study *study = a->samples.study;
    size_t factors = study->factors;
    /* Factors that move in step, such as the parts of a mixture, may have no such corner at all,
     * unless a table lists what can be made. */
    for (size_t f = 0; f < factors; f++)
        if (a->estimability.standing[f] == LSE_FACTOR_TIED &&
            study->entry[study->factor[f].entry].factors == 1)
            return;
    a->result->has_corners = true;
    for (size_t i = 0; i < 2; i++) {
        corner c = {a, i ? 1 : -1, LSE_TAKE(a->arena, double, factors),
                    LSE_TAKE(a->arena, bool, factors)};
        if (a->arena->failed)
            return;
        find_corner(&c);
        a->result->has_corners &= !lse_setting_breaks(study, c.setting, false);
        a->result->corner[i] = (lse_corner){c.setting, c.sure};
    }
}

static bool is_at(const lse_study *study, const double *setting, const double *corner_setting) {
    for (size_t f = 0; f < study->factors; f++)
        if (lse_value_settable(study, f, setting[f]) !=
            lse_value_settable(study, f, corner_setting[f]))
            return false;
    return true;
}

static bool is_logged(const lse_study *study, const lse_rows *rows, const double *setting) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->row[i].status != LSE_ROW_EXCLUDED && is_at(study, rows->row[i].setting, setting))
            return true;
    return false;
}

bool lse_structure_queue_corners(const lse_structure *structure, lse_log *log, size_t *added,
                                 lse_error *error) {
    static const char *const notes[] = {"lowest corner", "highest corner"};
    const lse_study *study = ((const lse_structure_owner *)structure)->study;
    *added = 0;
    if (!structure->has_corners)
        return LSE_FAIL(error, LSE_BAD_INPUT, "there are no corners to queue. %s",
                        structure->monotone_text);
    bool changed;
    if (!lse_log_refresh(log, &changed, error))
        return false;
    lse_row rows[2];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++)
        if (!is_logged(study, lse_log_rows(log), structure->corner[i].setting))
            rows[count++] = (lse_row){.setting = structure->corner[i].setting,
                                      .value = NAN,
                                      .status = LSE_ROW_PENDING,
                                      .note = notes[i]};
    if (count && !lse_log_append(log, rows, count, error))
        return false;
    *added = count;
    return true;
}
