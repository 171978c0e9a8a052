/* Measuring by looking values up in a table. */
#include "base/arena.h"
#include "log/labels.h"
#include "log/reading.h"
#include "log/results.h"
#include "run/source.h"

#include <math.h>

typedef struct entry {
    const lse_row *row;
    struct entry *next; /* of the same cell, in the table's order */
    bool exact;         /* on its cell, not merely near it */
    bool used;
    bool matched; /* by a row of the log, in the present pass over it */
} entry;

/* A study without a grid has one list, which holds every row. */
typedef struct {
    lse_evaluator base;
    lse_arena arena;
    lse_rows *table;
    entry *entries, **lists;
    size_t left;
} replay;

static size_t list_of(const lse_study *study, const double *setting, bool *exact) {
    return study->cells ? lse_setting_cell(study, setting, exact) : 0;
}

/* Squared, with each factor's range as its unit. */
static double distance(const lse_study *study, const double *a, const double *b) {
    double sum = 0;
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        if (a[f] == b[f] || factor->low == factor->high)
            continue;
        double gap = factor->labels
                         ? 1
                         : lse_factor_to_unit(factor, a[f]) - lse_factor_to_unit(factor, b[f]);
        sum += gap * gap;
    }
    return sum;
}

static void use(replay *self, entry *taken, size_t list) {
    self->left -= !taken->used;
    self->base.spent = self->left == 0;
    taken->used = true;
    const entry *unused = self->lists[list];
    while (unused && unused->used)
        unused = unused->next;
    if (self->base.barred)
        self->base.barred[list] = !unused;
}

/* How unlike a row of the log and one of its cell in the table are. Not a test of equality, because
 * a spreadsheet may have rounded the log's digits. */
static double difference(const lse_study *study, const lse_row *logged, const lse_row *row) {
    const double same_place = 1e-6, unlike = 2;
    double apart = distance(study, logged->setting, row->setting), sum = 0;
    if ((!study->cells && !(apart < same_place)) || lse_labels_clash(logged, row))
        return INFINITY;
    /* The log may hold results that came late, or lack those of a response added since. */
    bool both_read = lse_row_has_value(study, logged) && lse_row_has_value(study, row);
    for (size_t r = 0; r < study->responses; r++) {
        double a = lse_row_reading(logged, r).value, b = lse_row_reading(row, r).value;
        if (lse_same_number(a, b))
            continue;
        if (both_read && (isnan(a) || isnan(b)))
            sum += same_place;
        else if (logged->status == LSE_ROW_EXCLUDED)
            return INFINITY;
        else
            sum += fmin(fabs(a - b) / (fabs(a) + fabs(b)), unlike);
    }
    return sum;
}

static void skip_row(replay *self, const lse_row *logged) {
    const lse_study *study = self->base.study;
    bool exact = false;
    size_t list = list_of(study, logged->setting, &exact);
    entry *best = NULL;
    double least = INFINITY;
    for (entry *at = self->lists[list]; at && least > 0; at = at->next) {
        double gap =
            at->matched || at->exact != exact ? INFINITY : difference(study, logged, at->row);
        if (gap < least)
            least = gap, best = at;
    }
    if (best) {
        best->matched = true;
        use(self, best, list);
    }
}

static void skip(lse_evaluator *evaluator, const lse_rows *logged) {
    replay *self = (replay *)evaluator;
    for (size_t i = 0; i < self->table->count; i++)
        self->entries[i].matched = false;
    for (size_t i = 0; i < logged->count; i++) {
        const lse_row *row = &logged->row[i];
        if (!lse_row_is_plan(evaluator->study, row) && lse_row_is_placed(evaluator->study, row))
            skip_row(self, row);
    }
}

static void *start(lse_evaluator *evaluator, const double *setting, lse_error *error) {
    replay *self = (replay *)evaluator;
    const lse_study *study = evaluator->study;
    size_t list = list_of(study, setting, NULL);
    entry *best = NULL;
    double least = INFINITY;
    for (entry *at = self->lists[list]; at && least > 0; at = at->next) {
        if (at->used)
            continue;
        double gap = at->exact ? 0 : distance(study, setting, at->row->setting);
        if (!best || gap < least)
            least = gap, best = at;
    }
    char text[LSE_MESSAGE_SIZE / 2];
    if (best)
        use(self, best, list);
    else
        lse_error_set(error, LSE_BAD_INPUT, "the table has no row left for %s",
                      lse_setting_describe(study, setting, 0, study->factors, text, sizeof text));
    return best;
}

static size_t oldest(lse_evaluator *evaluator, int timeout_ms) {
    (void)evaluator, (void)timeout_ms;
    return 0;
}

static void finish(lse_evaluator *evaluator, void *job) {
    evaluator->row = *((entry *)job)->row;
    evaluator->row.time = NULL;
    evaluator->row.line = 0;
}

static void close_replay(lse_evaluator *evaluator) {
    replay *self = (replay *)evaluator;
    lse_rows_free(self->table);
    lse_arena_free(&self->arena);
}

/* A table may be finer or wider than its study, so rows off the grid serve only where none is on
 * it, and those far outside it not at all. */
static void enlist(replay *self, size_t index, bool force) {
    const lse_study *study = self->base.study;
    entry *added = &self->entries[index];
    const lse_row *row = added->row = &self->table->row[index];
    if (!lse_row_has_result(study, row) ||
        (!force && !lse_setting_plausible(study, row->setting, NULL)))
        return;
    entry **first = &self->lists[list_of(study, row->setting, &added->exact)];
    if (*first && (*first)->exact && !added->exact)
        return;
    for (; *first && !(*first)->exact && added->exact; *first = (*first)->next)
        self->left--;
    added->next = *first;
    *first = added;
    self->left++;
}

static bool load(replay *self, const char *path, const lse_import_options *options,
                 lse_error *error) {
    const lse_study *study = self->base.study;
    lse_import_options lenient = options ? *options : (lse_import_options){0};
    lenient.force = true;
    self->table = lse_rows_read(study, path, &lenient, error);
    if (!self->table)
        return false;
    self->base.warning = self->table->skipped;
    self->entries = LSE_TAKE(&self->arena, entry, self->table->count);
    self->lists = LSE_TAKE(&self->arena, entry *, study->cells + 1);
    if (study->cells)
        self->base.barred = LSE_TAKE(&self->arena, bool, study->cells);
    if (self->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = self->table->count; i-- > 0;)
        enlist(self, i, options && options->force);
    for (size_t cell = 0; cell < study->cells; cell++)
        self->base.barred[cell] = !self->lists[cell];
    if (!self->left)
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "%s: no reading lies within the study's ranges; check its factors and units", path);
    return true;
}

lse_evaluator *lse_evaluator_replay(const lse_study *study, const char *path,
                                    const lse_import_options *options, const lse_rows *logged,
                                    lse_error *error) {
    static const lse_source source = {start, oldest, finish, skip, close_replay};
    replay *self = lse_evaluator_new(&source, sizeof *self, study, error);
    if (!self)
        return NULL;
    if (!load(self, path, options, error)) {
        lse_evaluator_free(&self->base);
        return NULL;
    }
    lse_evaluator_skip(&self->base, logged);
    return &self->base;
}
