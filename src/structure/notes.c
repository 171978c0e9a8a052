/* What about the log limits the result. */
#include "structure/analysis.h"

enum { MOST_NOTES = 12 + LSE_MOST_SLIPS };

/* Where `a` and the array `note` are in scope. */
#define NOTE(...) (note[a->result->notes++] = lse_phrase(a->arena, __VA_ARGS__))

static bool is_held(const lse_analysis *a, size_t f) {
    return a->estimability.standing[f] == LSE_FACTOR_HELD && !lse_weight_known(a, f);
}

static bool is_tied_by_design(const lse_analysis *a, size_t f) {
    const lse_study *study = a->samples.study;
    bool bound = false;
    for (const lse_constraint *c = study->constraint; c < study->constraint + study->constraints;
         c++)
        bound |= f < study->design_factors && c->low == c->high && c->weight[f] != 0;
    return bound && a->estimability.standing[f] == LSE_FACTOR_TIED;
}

static bool is_tied(const lse_analysis *a, size_t f) {
    return a->estimability.standing[f] == LSE_FACTOR_TIED && !is_tied_by_design(a, f);
}

/* Less than half its range, or not all of its levels. */
static bool is_partly_covered(const lse_analysis *a, size_t f) {
    const lse_samples *s = &a->samples;
    const lse_factor *factor = &a->samples.study->factor[f];
    if (a->estimability.standing[f] == LSE_FACTOR_HELD)
        return false;
    if (factor->kind == LSE_CATEGORY)
        return s->first_column[f + 1] - s->first_column[f] < factor->levels;
    return s->column[s->first_column[f]].high - s->column[s->first_column[f]].low < 1;
}

static void note_settings(const lse_analysis *a, const char **note) {
    const char *held = lse_name_factors(a, is_held), *tied = lse_name_factors(a, is_tied);
    const char *correlated = lse_name_factors(a, lse_is_correlated);
    const char *bound = lse_name_factors(a, is_tied_by_design);
    const char *partly = lse_name_factors(a, is_partly_covered);
    if (held)
        NOTE("Constant in the log, or nearly, and so of unknown effect: %s.", held);
    if (bound)
        NOTE("A constraint ties %s. The effect of each is that of raising it while the others give "
             "way, and only differences between their weights mean anything.",
             bound);
    if (tied)
        NOTE("%s duplicate or determine each other in the log, so their effects cannot be told "
             "apart. Vary them separately.",
             tied);
    if (correlated)
        NOTE("Strongly correlated in the log: %s.", correlated);
    if (partly)
        NOTE("The log covers only part of the range of %s. The result holds only there.", partly);
    if (a->estimability.crowded)
        NOTE("The %zu settings crowd into %zu places, and the checks count each place once.",
             a->samples.count, a->estimability.groups.count);
}

static void note_readings(const lse_analysis *a, const char **note) {
    const lse_samples *s = &a->samples;
    size_t farthest = 0;
    for (size_t i = 0; i < s->count; i++)
        farthest = fabs(s->y[i]) > fabs(s->y[farthest]) ? i : farthest;
    char value[LSE_NUMBER_SIZE];
    size_t line = lse_sample_row(s, farthest)->line;
    if (!lse_sampled(s)->pass_fail && s->count >= 12 &&
        pow(s->y[farthest], 2) > 0.5 * (double)s->count)
        NOTE(
            "One reading, %s%s, holds most of the variance, and can hide every effect. Check it%s.",
            lse_reading_text(lse_sample_reading(s, s->first[farthest]), value),
            line ? lse_phrase(a->arena, " on line %zu", line) : "",
            lse_sampled(s)->log ? "" : ", or give the response `log: true`");
    for (size_t i = 0; i < s->slips; i++) {
        const lse_row *row = &s->rows->row[s->slip[i]];
        NOTE("The reading %s%s is left out, since the model check suspects a slip. Correct it, or "
             "measure that setting again.",
             lse_reading_text(lse_row_reading(row, s->response), value),
             row->line ? lse_phrase(a->arena, " on line %zu", row->line) : "");
    }
    if (s->censored)
        NOTE("Readings past the instrument's range (%zu) count at its limit.", s->censored);
    size_t unread = s->rows->failed + s->rows->measurements - s->readings - s->slips;
    if (unread)
        NOTE("Runs without a reading (%zu) are left out, so nothing is known of their settings.",
             unread);
    if (lse_sampled(s)->pass_fail && !a->noise.source)
        NOTE("One pass or fail at a setting says little of its chance. With several specimens at "
             "each, a direction shows sooner.");
    bool graded = !a->result->comparison[LSE_GRADIENT].skipped;
    if (graded && s->ungraded != LSE_NONE)
        NOTE("Logged gradients that lack a column, such as d_%s%s%s, are left out.",
             s->study->responses > 1 ? lse_sampled(s)->name : "",
             s->study->responses > 1 ? "_" : "", s->study->factor[s->ungraded].name);
    if (graded && s->gradients && s->gradients < s->count)
        NOTE("Only %zu of the %zu settings have a logged gradient%s.", s->gradients, s->count,
             s->gradient ? "" : ", so the model's are used");
}

void lse_write_notes(const lse_analysis *a) {
    const char **note = LSE_TAKE(a->arena, const char *, MOST_NOTES);
    a->result->note = note;
    if (!note)
        return;
    note_settings(a, note);
    note_readings(a, note);
}
