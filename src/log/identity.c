#include "log/identity.h"

#include "log/rows.h"
#include "log/runs.h"
#include "log/times.h"

/* A run number names a row only within one numbering: the log's, or that of an earlier table, since
 * tomorrow's sheet may start at 1 again. This is how the rows that share a number compare. */
typedef enum { AGREES, IS_BLANK, DIFFERS, CLASHES, LIKENESSES } likeness;
typedef struct {
    size_t count[LIKENESSES];
} numbering;

typedef struct {
    const lse_overlap *with;
    lse_pairing pairing; /* the table's rows on the left, the known ones on the right */
    lse_relation *relation;
    lse_run_index numbers; /* two a known row: its table's and the log's, even if they are equal */
    numbering *numbering;  /* of each series; that of series 0 is the log's */
    bool proven;           /* some numbering is borne out by results */
} search;

static bool is_some_version(const lse_overlap *with, const lse_row *row, const lse_known *known) {
    for (size_t i = 0; i < LSE_VERSIONS; i++) {
        const lse_row *version = known->version[i];
        if (version && !lse_row_is_plan(with->view->study, version) &&
            lse_overlap_alike(with, row, version) &&
            lse_may_be_one_run(with->view->study, row, version))
            return true;
    }
    return false;
}

static likeness liken(const lse_overlap *with, const lse_row *row, const lse_known *known) {
    const lse_study *study = with->view->study;
    const lse_row *now = known->version[LSE_NOW];
    bool in_place = lse_same_place(study, row, now);
    if (lse_row_is_plan(study, now))
        return in_place ? AGREES : CLASHES;
    if (lse_row_is_plan(study, row))
        return in_place ? IS_BLANK : CLASHES;
    /* A sheet of late results has its own times, and the settings as they were planned. */
    bool shared = false;
    if (in_place && lse_overlap_is_late(with, row, known))
        return !lse_overlap_fits(with, row, now, &shared) ? DIFFERS : shared ? AGREES : IS_BLANK;
    if (is_some_version(with, row, known))
        return AGREES;
    bool keeps_half = in_place || (lse_row_has_number(study, row) &&
                                   lse_rows_agree(study, row, now, LSE_SAME_READING));
    return keeps_half && lse_may_be_one_run(study, row, now) ? DIFFERS : CLASHES;
}

static numbering *numbering_of(const search *in, size_t number) {
    return &in->numbering[number % 2 ? 0 : in->with->known[number / 2].series];
}

static void weigh_numberings(search *in) {
    const lse_overlap *with = in->with;
    size_t count = lse_last_run(with->rows, with->count) ? 2 * with->known_count : 0;
    lse_row *numbers = LSE_TAKE(with->arena, lse_row, count);
    for (size_t i = 0; numbers && i < count; i += 2) {
        const lse_known *known = &with->known[i / 2];
        const lse_row *now = known->version[LSE_NOW];
        bool dismissed = known->series && with->series[known->series].dismissed;
        if (now->status != LSE_ROW_EXCLUDED && !dismissed) {
            numbers[i].run = known->origin.run;
            numbers[i + 1].run = now->run;
        }
    }
    in->numbers = lse_run_index_new(with->arena, numbers, numbers ? count : 0);
    for (size_t row = 0; row < with->count; row++) {
        const size_t *same = lse_run_index_find(&in->numbers, with->rows[row].run, &count);
        for (size_t i = 0; with->rows[row].status != LSE_ROW_EXCLUDED && i < count; i++)
            numbering_of(in, same[i])
                ->count[liken(with, &with->rows[row], &with->known[same[i] / 2])]++;
    }
}

static bool fits(const numbering *numbers) {
    const size_t *count = numbers->count;
    return count[AGREES] + count[IS_BLANK] + count[DIFFERS] > count[CLASHES];
}

/* The same plan with other readings throughout may be a second round. One row is a correction. */
static bool is_sure(const search *in, const numbering *numbers) {
    return fits(numbers) &&
           (numbers->count[AGREES] >= numbers->count[DIFFERS] || in->with->count == 1);
}

/* The number, in the numbering that agrees most, that a row could pair by; or LSE_NONE. */
static size_t best_number(const search *in, size_t row) {
    size_t count = 0, best = LSE_NONE;
    const size_t *same = lse_run_index_find(&in->numbers, in->with->rows[row].run, &count);
    for (size_t i = 0; i < count; i++) {
        const numbering *numbers = numbering_of(in, same[i]);
        bool usable =
            is_sure(in, numbers) || (fits(numbers) && !in->proven && !in->with->replicates);
        if (usable && in->pairing.right.partner[same[i] / 2] == LSE_NONE &&
            (best == LSE_NONE || numbers->count[AGREES] >= numbering_of(in, best)->count[AGREES]))
            best = same[i];
    }
    return best;
}

/* First the rows that agree, and once equal rows have been paired too, the others. */
static void pair_by_run(search *in, bool agreeing) {
    const lse_overlap *with = in->with;
    for (size_t i = 0; i < with->count; i++) {
        size_t number = lse_is_single(&in->pairing.left, i) ? best_number(in, i) : LSE_NONE;
        if (number == LSE_NONE)
            continue;
        const lse_row *row = &with->rows[i], *now = with->known[number / 2].version[LSE_NOW];
        likeness like = liken(with, row, &with->known[number / 2]);
        bool sure = is_sure(in, numbering_of(in, number)),
             planned = lse_row_is_plan(with->view->study, now);
        bool repeats =
            lse_row_is_plan(with->view->study, row) ||
            (!planned && (like == AGREES || like == IS_BLANK || lse_overlap_alike(with, row, now)));
        bool doubtful = !repeats && !planned && (!sure || like == CLASHES);
        if ((agreeing && like != AGREES) || (like == CLASHES && !sure) ||
            (doubtful && in->with->replicates))
            continue;
        lse_pair(&in->pairing, i, number / 2);
        in->relation[i] = repeats ? LSE_REPEATS : doubtful ? LSE_MAY_REPLACE : LSE_REPLACES;
    }
}

static bool is_same_table(const lse_import_series *series) {
    return series->same && series->witnesses;
}

static const lse_import_series *series_of(const lse_pairing *pairing, size_t right) {
    const lse_overlap *with = pairing->context;
    return &with->series[with->known[right].series];
}

static lse_time_likeness times_of(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_times_compare(pairing->left.row[left]->time, pairing->right.row[right]->time);
}

static bool is_timed_alike(const lse_pairing *pairing, size_t left, size_t right) {
    return is_same_table(series_of(pairing, right)) &&
           times_of(pairing, left, right) >= LSE_TIMES_SAME_CLOCK;
}

static bool has_left_the_table(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_import_series *series = series_of(pairing, right);
    return is_same_table(series) && !series->rolling &&
           times_of(pairing, left, right) != LSE_TIMES_DIFFER;
}

static bool has_left_with_a_reading(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_row_has_number(pairing->study, pairing->left.row[left]) &&
           has_left_the_table(pairing, left, right);
}

static bool stands_on_its_line(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_overlap *with = pairing->context;
    return pairing->left.row[left]->line == with->known[right].origin.line &&
           has_left_the_table(pairing, left, right);
}

static void pair_as(search *in, lse_relation relation, unsigned same, lse_accept *accept) {
    const lse_side *left = &in->pairing.left;
    for (size_t i = 0; i < left->count; i++)
        if (lse_is_single(left, i))
            in->relation[i] = relation;
    lse_pair_equal(&in->pairing, same, accept);
}

/* Whether rows have moments of their own, and not one for the day or the batch. */
static bool is_timed_singly(const lse_overlap *with) {
    for (size_t i = 1; i < with->count; i++)
        if (lse_times_compare(with->rows[i - 1].time, with->rows[i].time) >= LSE_TIMES_SAME_CLOCK)
            return false;
    return true;
}

static void pair_corrections(search *in) {
    const lse_overlap *with = in->with;
    for (size_t i = 0; i < with->count; i++)
        if (!lse_row_has_result(with->view->study, &with->rows[i]))
            in->pairing.left.row[i] = NULL;
    for (size_t i = 0; i < with->known_count; i++) {
        const lse_row *now = with->known[i].version[LSE_NOW];
        in->pairing.right.row[i] = lse_row_has_result(with->view->study, now) ? now : NULL;
    }
    pair_as(in, LSE_REPLACES, LSE_SAME_SETTING, is_timed_alike);
    pair_as(in, LSE_REPLACES, LSE_SAME_READING, is_timed_alike);
    if (is_timed_singly(with))
        pair_as(in, LSE_REPLACES, LSE_SAME_SETTING | LSE_SAME_MOMENT, NULL);
    if (in->with->replicates)
        return;
    pair_as(in, LSE_MAY_REPLACE, LSE_SAME_SETTING, stands_on_its_line);
    pair_as(in, LSE_MAY_REPLACE, LSE_SAME_SETTING, has_left_the_table);
    pair_as(in, LSE_MAY_REPLACE, LSE_SAME_READING, has_left_with_a_reading);
    pair_as(in, LSE_MAY_REPLACE, LSE_SAME_SETTING | LSE_SAME_MOMENT, NULL);
}

static size_t find_sheet(const search *in) {
    const lse_overlap *with = in->with;
    size_t best = 0;
    for (size_t i = 1; i < with->series_count; i++)
        if (is_same_table(&with->series[i]) &&
            with->series[i].witnesses >= with->series[best].witnesses)
            best = i;
    return with->series[best].sheet;
}

lse_identity lse_identify(const lse_overlap *with) {
    search in = {.with = with,
                 .pairing = lse_pairing_new(with->arena, with->view->study, with->rows, with->count,
                                            NULL, with->known_count),
                 .relation = LSE_TAKE(with->arena, lse_relation, with->count),
                 .numbering = LSE_TAKE(with->arena, numbering, with->series_count)};
    if (with->arena->failed)
        return (lse_identity){0};
    weigh_numberings(&in);
    for (size_t i = 0; i < with->series_count; i++)
        in.proven |= in.numbering[i].count[AGREES] && is_sure(&in, &in.numbering[i]);
    pair_by_run(&in, true);
    lse_overlap_pair(with, &in.pairing);
    pair_by_run(&in, false);
    pair_corrections(&in);
    return (lse_identity){in.pairing.left.partner, in.relation, find_sheet(&in)};
}

bool lse_identify_by_run(const lse_overlap *with, const lse_run_index *runs, lse_identity *identity,
                         lse_error *error) {
    const lse_study *study = with->view->study;

    *identity = (lse_identity){.known = LSE_TAKE(with->arena, size_t, with->count),
                               .relation = LSE_TAKE(with->arena, lse_relation, with->count)};
    if (with->arena->failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0, index = LSE_NONE; i < with->count; i++) {
        const lse_row *row = &with->rows[i];
        if (!lse_run_index_row(runs, row->run, &index, error))
            return false;
        if (index == LSE_NONE)
            return LSE_FAIL(error, LSE_BAD_INPUT, "line %zu: the log no longer has run %zu",
                            row->line, row->run);
        const lse_row *now = with->known[index].version[LSE_NOW];
        bool differs = !lse_overlap_fits(with, row, now, &(bool){0}),
             fills_plan = lse_row_is_plan(study, now) && lse_row_has_result(study, row);
        identity->known[i] = differs && with->replicates ? LSE_NONE : index;
        identity->relation[i] = differs ? LSE_MAY_REPLACE : fills_plan ? LSE_REPLACES : LSE_REPEATS;
    }
    return true;
}
