#include "log/overlap.h"

#include "base/set.h"
#include "log/rows.h"
#include "log/runs.h"
#include "log/times.h"

/* With fewer rows, 23 is as likely to be a new reading as 22.6 in a column without decimals. */
enum { ROWS_TO_SHOW_A_FORMAT = 3 };

/* The row as lse_rows_prepare would leave it. */
static lse_row *prepared(const lse_overlap *with, const lse_row *row) {
    double *setting = LSE_TAKE(with->arena, double, with->view->study->factors);
    lse_row *copy = LSE_TAKE(with->arena, lse_row, 1);
    if (!setting || !copy)
        return NULL;
    *copy = lse_row_snapped(with->view->study, row, setting);
    lse_row_normalise(with->view->study, copy, with->arena);
    return copy;
}

static uint32_t lacking(const lse_study *study, const lse_row *row) {
    uint32_t bits = 0;
    for (size_t r = 0; r < study->responses; r++)
        bits |= (uint32_t)!lse_reading_known(lse_row_reading(row, r)) << r;
    return bits;
}

/* An earlier version has the results that came since, so that a table cannot differ from those
 * unnoticed. */
static lse_known trace(const lse_overlap *with, const lse_row *now, size_t at) {
    const lse_study *study = with->view->study;
    lse_known known = {
        .version[LSE_NOW] = prepared(with, now), .twin = LSE_NONE, .late = lacking(study, now)};
    while (at != LSE_NONE) {
        const lse_state *state = lse_state_at(&with->view->journal, at);
        bool imported = state->origin.sheet && !known.origin.sheet;
        bool measured = lse_row_has_result(study, &state->row);
        if (imported)
            known.origin = state->origin;
        if (measured)
            known.late = lacking(study, &state->row);
        at = state->previous;
        if ((!imported && at != LSE_NONE) ||
            lse_rows_agree(study, &state->row, now, LSE_SAME_NUMBERS | LSE_SAME_TIME | LSE_SAME_SD))
            continue;
        lse_row *version = prepared(with, &state->row);
        if (version && measured)
            lse_row_merge(study, version, now, with->arena);
        known.version[imported ? LSE_AS_IMPORTED : LSE_AT_FIRST] = version;
    }
    return known;
}

static void list_known(lse_overlap *with) {
    const lse_view *view = with->view;
    size_t logged = view->rows->count;
    with->known_count = logged + view->audit.vanished_count;
    with->known = LSE_TAKE(with->arena, lse_known, with->known_count);
    for (size_t i = 0; with->known && i < with->known_count; i++) {
        size_t at = i < logged ? view->audit.finding[i].state : view->audit.vanished[i - logged];
        with->known[i] = trace(
            with, i < logged ? &view->rows->row[i] : &lse_state_at(&view->journal, at)->row, at);
    }
}

static void list_series(lse_overlap *with) {
    lse_set numbers = {0};
    double *sheets = LSE_TAKE(with->arena, double, with->known_count + 1);
    with->arena->failed |= !sheets || lse_set_number(&numbers, sheets, 0) == LSE_NONE;
    for (size_t i = 0; !with->arena->failed && i < with->known_count; i++) {
        lse_known *known = &with->known[i];
        known->series = lse_set_number(&numbers, sheets, (double)known->origin.sheet);
        if (known->series == LSE_NONE)
            with->arena->failed = true;
        else
            sheets[known->series] = (double)known->origin.sheet;
    }
    with->series_count = numbers.count;
    with->series = LSE_TAKE(with->arena, lse_import_series, numbers.count);
    lse_set_free(&numbers);
}

static void compare_runs(const lse_overlap *with) {
    size_t last = lse_last_run(with->rows, with->count), first = last;
    for (size_t i = 0; i < with->count; i++)
        first = with->rows[i].run && with->rows[i].run < first ? with->rows[i].run : first;
    for (size_t i = 0; i < with->known_count; i++) {
        lse_import_series *series = &with->series[with->known[i].series];
        size_t run = with->known[i].origin.run;
        series->sheet = with->known[i].origin.sheet;
        if (run && (!series->first_run || run < series->first_run))
            series->first_run = run;
        series->last_run = run > series->last_run ? run : series->last_run;
        series->apart =
            last && series->last_run && (series->last_run < first || series->first_run > last);
    }
}

static bool may_be_same(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_study *study = pairing->study;
    const lse_row *a = pairing->left.row[left], *b = pairing->right.row[right];
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading first = lse_row_stored(a, r), second = lse_row_stored(b, r);
        if (lse_reading_known(first) && lse_reading_known(second) && !lse_same_form(first, second))
            return false;
    }
    bool outcomes_differ = (lse_row_is_plan(study, a) && b->status == LSE_ROW_FAILED) ||
                           (a->status == LSE_ROW_FAILED && lse_row_is_plan(study, b));
    return !outcomes_differ && lse_may_be_one_run(study, a, b);
}

static bool is_alike_on(const lse_overlap *with, const lse_row *row, const lse_row *known,
                        size_t axis) {
    double number = lse_row_number(with->view->study, row, axis),
           original = lse_row_number(with->view->study, known, axis);
    return with->count < ROWS_TO_SHOW_A_FORMAT
               ? lse_same_number(number, original)
               : lse_is_rounded(with->rounding, axis, number, original);
}

bool lse_overlap_fits(const lse_overlap *with, const lse_row *row, const lse_row *known,
                      bool *shared) {
    const lse_study *study = with->view->study;
    *shared = false;
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading own = lse_row_reading(row, r), other = lse_row_reading(known, r);
        if (!lse_reading_known(own) || !lse_reading_known(other))
            continue;
        if (!lse_same_form(own, other) || !is_alike_on(with, row, known, study->factors + r))
            return false;
        *shared = true;
    }
    return true;
}

bool lse_overlap_alike(const lse_overlap *with, const lse_row *row, const lse_row *known) {
    const lse_study *study = with->view->study;
    for (size_t f = 0; f < study->factors; f++)
        if (!is_alike_on(with, row, known, f))
            return false;
    bool shared = false;
    return lse_overlap_fits(with, row, known, &shared) &&
           (shared || !(lse_row_has_value(study, row) || lse_row_has_value(study, known)));
}

bool lse_overlap_is_late(const lse_overlap *with, const lse_row *row, const lse_known *known) {
    const lse_study *study = with->view->study;
    uint32_t all = UINT32_MAX >> (32 - study->responses);
    return lse_row_has_result(study, row) && lse_row_has_result(study, known->version[LSE_NOW]) &&
           (lacking(study, row) | known->late) == all;
}

/* One of the two has results that the other lacks. Only a shared pairing has the table on its
 * right. */
static bool is_same_in_part(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_row *a = pairing->left.row[left], *b = pairing->right.row[right];
    lse_revision revision = lse_rows_compare(pairing->study, a, b);
    return (revision.gained || revision.dropped) && may_be_same(pairing, left, right) &&
           lse_overlap_alike(pairing->context, pairing->shared ? b : a, pairing->shared ? a : b);
}

/* A date alone does not single out a measurement. */
static bool has_same_time(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_row *a = pairing->left.row[left], *b = pairing->right.row[right];
    return lse_times_compare(a->time, b->time) >= LSE_TIMES_SAME_CLOCK &&
           may_be_same(pairing, left, right);
}

static double rounding_reach(const lse_pairing *pairing, size_t axis, double number) {
    const lse_overlap *with = pairing->context;
    return lse_column_reach(with->rounding, axis, number);
}

/* A spreadsheet keeps seven digits or more unless it is told otherwise. */
static double respelling_reach(const lse_pairing *pairing, size_t axis, double number) {
    return fmin(rounding_reach(pairing, axis, number), 5e-7 * fabs(number));
}

static double setting_reach(const lse_pairing *pairing, size_t axis, double number) {
    return axis < pairing->study->factors ? rounding_reach(pairing, axis, number) : INFINITY;
}

static void pair_alike(lse_pairing *pairing) {
    lse_pair_equal(pairing, LSE_SAME_NUMBERS | LSE_SAME_TIME, may_be_same);
    lse_pair_equal(pairing, LSE_SAME_NUMBERS | LSE_SAME_STATUS, may_be_same);
    lse_pair_equal(pairing, LSE_SAME_NUMBERS, may_be_same);
    lse_pair_near(pairing, respelling_reach, may_be_same);
    lse_pair_equal(pairing, LSE_SAME_SETTING, is_same_in_part);
    lse_pair_near(pairing, setting_reach, is_same_in_part);
}

static void note_twins(const lse_overlap *with, const lse_pairing *pairing, bool known_on_left) {
    const lse_side *side = known_on_left ? &pairing->left : &pairing->right;
    /* Backwards, so that a row's latest version counts. */
    for (size_t i = side->count; i-- > 0;)
        if (side->partner[i] != LSE_NONE)
            with->known[known_on_left ? i / LSE_VERSIONS : i].twin = side->partner[i];
}

/* A blank row for a run that is done may as well be from a new round of the same plan. */
static bool has_witness(const lse_overlap *with, const lse_known *known) {
    return known->twin != LSE_NONE &&
           (!lse_row_is_plan(with->view->study, &with->rows[known->twin]) ||
            lse_row_is_plan(with->view->study, known->version[LSE_NOW]));
}

static bool lacks_twin(const lse_overlap *with, const lse_known *known) {
    return !has_witness(with, known) && known->series && !with->series[known->series].apart;
}

static void find_twins(const lse_overlap *with) {
    const lse_study *study = with->view->study;
    lse_pairing equal = lse_pairing_new(with->arena, study, NULL, LSE_VERSIONS * with->known_count,
                                        with->rows, with->count);
    equal.shared = true;
    equal.context = with;
    for (size_t i = 0; i < equal.left.count; i++)
        if (lacks_twin(with, &with->known[i / LSE_VERSIONS]))
            equal.left.row[i] = with->known[i / LSE_VERSIONS].version[i % LSE_VERSIONS];
    pair_alike(&equal);
    note_twins(with, &equal, true);

    /* Then rows that were rounded, and plans that have been carried out. */
    lse_pairing rest =
        lse_pairing_new(with->arena, study, with->rows, with->count, NULL, with->known_count);
    rest.context = with;
    for (size_t i = 0; i < rest.right.count; i++)
        if (has_witness(with, &with->known[i]))
            rest.left.row[with->known[i].twin] = NULL;
        else if (lacks_twin(with, &with->known[i]))
            rest.right.row[i] = with->known[i].version[LSE_NOW];
    if (with->count >= ROWS_TO_SHOW_A_FORMAT)
        lse_pair_near(&rest, rounding_reach, may_be_same);
    for (size_t i = 0; i < rest.right.count; i++)
        if (rest.right.row[i] && !lse_row_is_plan(study, rest.right.row[i]))
            rest.right.row[i] = NULL;
    lse_pair_plans(&rest, NULL);
    note_twins(with, &rest, false);
}

static void count_row(const lse_overlap *with, const lse_known *known) {
    lse_import_series *series = &with->series[known->series];
    size_t twin = known->twin;
    const lse_row *now = known->version[LSE_NOW];
    /* A slip that was corrected has left the table for good. */
    if (twin == LSE_NONE && now->status == LSE_ROW_EXCLUDED)
        return;
    series->planned |= lse_row_is_plan(with->view->study, now);
    series->last_twinned = twin != LSE_NONE;
    if (!series->rows++)
        series->first_twinned = series->last_twinned;
    if (twin == LSE_NONE)
        return;
    series->reordered |= twin < series->highest;
    if (!series->twins++ || twin < series->lowest)
        series->lowest = twin;
    if (twin > series->highest)
        series->highest = twin;
    series->witnesses += has_witness(with, known);
    /* Version 1 of the journal has no lines, so there the row's place must do. */
    series->moved |=
        known->origin.line ? with->rows[twin].line != known->origin.line : twin + 1 != series->rows;
}

lse_overlap lse_overlap_find(lse_arena *arena, const lse_view *view, const lse_row *rows,
                             size_t count, bool replicates) {
    lse_overlap with = {.view = view,
                        .replicates = replicates,
                        .arena = arena,
                        .rows = rows,
                        .count = count,
                        .rounding = LSE_TAKE(arena, lse_rounding, 1)};
    list_known(&with);
    list_series(&with);
    if (arena->failed)
        return with;
    *with.rounding = (lse_rounding){.study = view->study, .rows = rows, .count = count};
    compare_runs(&with);
    find_twins(&with);
    for (size_t i = 0; i < with.known_count; i++)
        count_row(&with, &with.known[i]);
    return with;
}

static bool was_imported(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_overlap *with = pairing->context;
    return with->known[right].series && may_be_same(pairing, left, right);
}

static void pair_series(const lse_overlap *with, lse_pairing *pairing, size_t version,
                        bool doubted) {
    for (size_t i = 0; i < with->known_count; i++) {
        const lse_known *known = &with->known[i];
        const lse_import_series *series = &with->series[known->series];
        bool eligible = known->series ? series->same : !series->dismissed;
        pairing->right.row[i] =
            eligible && series->doubted == doubted ? known->version[version] : NULL;
    }
    pair_alike(pairing);
    if (with->count >= ROWS_TO_SHOW_A_FORMAT)
        lse_pair_near(pairing, rounding_reach, was_imported);
}

void lse_overlap_pair(const lse_overlap *with, lse_pairing *pairing) {
    pairing->context = with;
    for (size_t version = 0; version < LSE_VERSIONS; version++) {
        for (size_t i = 0; i < with->known_count; i++)
            pairing->right.row[i] = with->known[i].version[version];
        lse_pair_equal(pairing, LSE_SAME_NUMBERS | LSE_SAME_MOMENT, has_same_time);
        lse_pair_near(pairing, rounding_reach, has_same_time);
        pair_series(with, pairing, version, false);
    }
    for (size_t version = 0; version < LSE_VERSIONS; version++)
        pair_series(with, pairing, version, true);
}
