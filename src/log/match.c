#include "log/match.h"

#include "base/sort.h"
#include "log/near.h"
#include "log/reading.h"
#include "log/respelling.h"
#include "log/rows.h"
#include "log/times.h"

#include <float.h>
#include <string.h>

/* Rows are on the left of the pairing, and states on the right. */
typedef struct {
    const lse_sheet *sheet;
    const lse_journal *journal;
    lse_rounding *rounding;
    bool timed;                        /* the log has a column for the time */
    bool any_run;                      /* a row may have been given another number */
    bool in_part;                      /* a row may have gained or lost some of its results */
    double largest[LSE_MAX_RESPONSES]; /* reading, in magnitude */
    size_t sorted_axis;                /* the one under suspicion, or LSE_NONE */
} log_traits;

static bool runs_differ(const lse_row *a, const lse_row *b) {
    return a->run && b->run && a->run != b->run;
}

static bool has_its_run(const lse_pairing *pairing, size_t left, size_t right) {
    const log_traits *traits = pairing->context;
    return traits->any_run || !runs_differ(pairing->left.row[left], pairing->right.row[right]);
}

/* A run that is pending again has lost its outcome. */
static bool keeps_outcome(const lse_pairing *pairing, size_t left, size_t right) {
    return has_its_run(pairing, left, right) &&
           (!lse_row_is_plan(pairing->study, pairing->left.row[left]) ||
            pairing->right.row[right]->status != LSE_ROW_FAILED);
}

static bool has_earlier_status(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_journal *journal = ((const log_traits *)pairing->context)->journal;
    return keeps_outcome(pairing, left, right) &&
           lse_state_has_been(journal, lse_state_at(journal, right),
                              pairing->left.row[left]->status);
}

static bool may_be_same_run(const lse_pairing *pairing, size_t left, size_t right) {
    const log_traits *traits = pairing->context;
    const lse_row *now = pairing->left.row[left], *then = pairing->right.row[right];
    return !runs_differ(now, then) && !(traits->timed && *then->time && !*now->time) &&
           lse_times_compare(now->time, then->time) != LSE_TIMES_DIFFER;
}

static bool is_respelt(const lse_pairing *pairing, size_t left, size_t right) {
    const log_traits *traits = pairing->context;
    return keeps_outcome(pairing, left, right) &&
           lse_row_is_respelt(traits->sheet, traits->rounding, left, pairing->right.row[right],
                              traits->in_part);
}

static bool may_be_respelt(const lse_pairing *pairing, size_t left, size_t right) {
    return may_be_same_run(pairing, left, right) && is_respelt(pairing, left, right);
}

static bool may_be_edited(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_row *now = pairing->left.row[left], *then = pairing->right.row[right];
    const lse_study *study = pairing->study;
    bool blanked = !lse_row_has_value(study, now) && lse_row_has_value(study, then) &&
                   (now->status == LSE_ROW_OK || !lse_row_has_result(study, now));
    return !blanked && lse_row_is_plan(study, now) == lse_row_is_plan(study, then) &&
           may_be_same_run(pairing, left, right);
}

static bool was_planned(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_row_is_plan(pairing->study, pairing->right.row[right]) &&
           !runs_differ(pairing->left.row[left], pairing->right.row[right]);
}

static bool was_planned_then(const lse_pairing *pairing, size_t left, size_t right) {
    return was_planned(pairing, left, right) && *pairing->right.row[right]->time;
}

/* Rounding that wipes out a column leaves nearness nothing to go by. */
static double rounding_reach(const lse_pairing *pairing, size_t axis, double number) {
    const log_traits *traits = pairing->context;
    const lse_study *study = pairing->study;
    double largest = axis < study->factors
                         ? fmax(fabs(study->factor[axis].low), fabs(study->factor[axis].high))
                         : traits->largest[axis - study->factors];
    return fmin(lse_column_reach(traits->rounding, axis, number), largest / 4);
}

static double any_reading_reach(const lse_pairing *pairing, size_t axis, double number) {
    return axis < pairing->study->factors ? rounding_reach(pairing, axis, number) : INFINITY;
}

static void pair_equal_numbers(lse_pairing *pairing, unsigned also) {
    const unsigned timed = LSE_SAME_NUMBERS | LSE_SAME_TIME | also;
    lse_pair_equal(pairing, timed | LSE_SAME_STATUS | LSE_SAME_NOTE | LSE_SAME_LABELS, has_its_run);
    lse_pair_equal(pairing, timed | LSE_SAME_STATUS, has_its_run);
    lse_pair_equal(pairing, timed, has_earlier_status);
    lse_pair_equal(pairing, timed, keeps_outcome);
    lse_pair_equal(pairing, LSE_SAME_NUMBERS | LSE_SAME_STATUS | also, has_its_run);
    lse_pair_equal(pairing, LSE_SAME_NUMBERS | also, has_earlier_status);
    lse_pair_equal(pairing, LSE_SAME_NUMBERS | also, keeps_outcome);
}

static void pair_unedited(lse_pairing *pairing) {
    pair_equal_numbers(pairing, LSE_SAME_RUN);
    lse_pair_equal(pairing, LSE_SAME_RUN | LSE_SAME_STATUS, is_respelt);
    lse_pair_equal(pairing, LSE_SAME_RUN, is_respelt);
    pair_equal_numbers(pairing, 0);
    lse_pair_equal(pairing, LSE_SAME_SETTING | LSE_SAME_TIME, may_be_respelt);
    lse_pair_near(pairing, rounding_reach, may_be_respelt);
    lse_pair_equal(pairing, LSE_SAME_READING, may_be_respelt);
    lse_pair_equal(pairing, LSE_SAME_SETTING, may_be_respelt);
    lse_pair_equal(pairing, LSE_SAME_TIME, may_be_respelt);
}

/* Results that were typed in late, or that an old copy lacks. A column sorted alone moves its empty
 * fields too, so that is ruled out first. */
static void pair_in_part(lse_pairing *pairing, log_traits *traits) {
    traits->in_part = true;
    lse_pair_equal(pairing, LSE_SAME_RUN, is_respelt);
    lse_pair_equal(pairing, LSE_SAME_SETTING | LSE_SAME_TIME, may_be_respelt);
    lse_pair_near(pairing, any_reading_reach, may_be_respelt);
}

static bool keeps_half(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_row *now = pairing->left.row[left], *then = pairing->right.row[right];
    bool timed = *then->time && !strcmp(now->time, then->time);
    return may_be_edited(pairing, left, right) &&
           (timed || lse_rows_agree(pairing->study, now, then, LSE_SAME_SETTING) ||
            lse_rows_agree(pairing->study, now, then, LSE_SAME_READING));
}

static void pair_edited(lse_pairing *pairing) {
    lse_pair_equal(pairing, LSE_SAME_RUN, keeps_half);
    lse_pair_equal(pairing, LSE_SAME_RUN, was_planned);
    lse_pair_equal(pairing, LSE_SAME_SETTING | LSE_SAME_TIME, may_be_edited);
    lse_pair_near(pairing, any_reading_reach, may_be_edited);
    lse_pair_equal(pairing, LSE_SAME_READING | LSE_SAME_TIME, may_be_edited);
    lse_pair_equal(pairing, LSE_SAME_READING, may_be_edited);
    lse_pair_plans(pairing, was_planned);
    lse_pair_equal(pairing, LSE_SAME_TIME, was_planned_then);
}

/* Whether, on one axis, these rows hold their states' numbers in some order. */
static bool is_permuted(const lse_pairing *pairing, const size_t *rows, size_t count, size_t axis,
                        double *room) {
    const log_traits *traits = pairing->context;
    double *now = room, *then = room + count;
    bool moved = false;
    for (size_t i = 0; i < count; i++) {
        lse_cells cells = lse_sheet_cells(traits->sheet, rows[i]);
        now[i] = lse_row_number(pairing->study, pairing->left.row[rows[i]], axis);
        then[i] = lse_row_number(pairing->study, pairing->right.row[pairing->left.partner[rows[i]]],
                                 axis);
        /* What a respelt label was, only its own state can say. */
        if (isnan(now[i]) && axis < pairing->study->factors && *lse_cell_text(&cells, axis))
            now[i] = then[i];
        moved |= !lse_same_number(now[i], then[i]);
        now[i] = isnan(now[i]) ? DBL_MAX : now[i];
        then[i] = isnan(then[i]) ? DBL_MAX : then[i];
    }
    if (moved) {
        lse_sort_numbers(now, count);
        lse_sort_numbers(then, count);
    }
    for (size_t i = 0; moved && i < count; i++)
        if (!lse_is_rounded(traits->rounding, axis, now[i], then[i]))
            return false;
    return true;
}

/* A column that was sorted alone leaves every value in the log, but in another row. Rows that moved
 * whole, away from their run numbers, are no such case. */
static bool is_shuffle(const lse_pairing *pairing, const size_t *rows, size_t count) {
    uint64_t difference = 0;
    for (size_t i = 0; i < count; i++)
        difference +=
            lse_row_hash(pairing->study, pairing->left.row[rows[i]], LSE_SAME_NUMBERS) -
            lse_row_hash(pairing->study, pairing->right.row[pairing->left.partner[rows[i]]],
                         LSE_SAME_NUMBERS);
    double *room = LSE_TAKE(pairing->arena, double, 2 * count);
    bool shuffled = room && count > 1 && difference;
    for (size_t axis = 0; shuffled && axis < lse_axes(pairing->study); axis++)
        shuffled = is_permuted(pairing, rows, count, axis, room);
    return shuffled;
}

static double all_but_one_reach(const lse_pairing *pairing, size_t axis, double number) {
    const log_traits *traits = pairing->context;
    return axis == traits->sorted_axis ? INFINITY : rounding_reach(pairing, axis, number);
}

/* Pairs the rows that are left by their run numbers, or else by all but the sorted axis, and lists
 * them in `rows`. */
static size_t pair_across(lse_pairing *pairing, size_t *rows) {
    const log_traits *traits = pairing->context;
    size_t singles = 0, count = 0;
    for (size_t i = 0; i < pairing->left.count; i++)
        if (lse_is_single(&pairing->left, i))
            rows[singles++] = i;
    if (traits->sorted_axis == LSE_NONE)
        lse_pair_equal(pairing, LSE_SAME_RUN, NULL);
    else if (singles > 1)
        lse_pair_near(pairing, all_but_one_reach, may_be_same_run);
    for (size_t i = 0; i < singles; i++)
        if (pairing->left.partner[rows[i]] != LSE_NONE)
            rows[count++] = rows[i];
    return count;
}

/* Takes the shuffle that accounts for most rows, if there is any. */
static void pair_shuffled(lse_pairing *pairing, log_traits *traits, lse_match *match) {
    size_t *rows = LSE_TAKE(pairing->arena, size_t, pairing->left.count), most = 0, best = 0;
    for (size_t attempt = 0; rows && attempt <= lse_axes(pairing->study); attempt++) {
        traits->sorted_axis = attempt ? attempt - 1 : LSE_NONE;
        size_t count = pair_across(pairing, rows);
        if (count > most && is_shuffle(pairing, rows, count)) {
            most = count;
            best = traits->sorted_axis;
        }
        for (size_t i = 0; i < count; i++)
            lse_unpair(pairing, rows[i]);
    }
    traits->sorted_axis = best;
    for (size_t i = most ? pair_across(pairing, rows) : 0; i-- > 0;)
        match->kind[rows[i]] = LSE_MATCH_SHUFFLED;
}

static bool is_stale_plan(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_row_is_plan(pairing->study, pairing->left.row[left]) &&
           !lse_row_is_plan(pairing->study, pairing->right.row[right]) &&
           lse_pair_is_in_place(pairing, left, right);
}

/* A plan that an old copy has brought back is no other run, however alike. */
static void strike_stale_plans(lse_pairing *pairing, const lse_match *match) {
    lse_pair_equal(pairing, LSE_SAME_RUN, is_stale_plan);
    for (size_t i = 0; i < pairing->left.count; i++)
        if (match->kind[i] == LSE_MATCH_EDITED && pairing->left.partner[i] != LSE_NONE) {
            lse_unpair(pairing, i);
            pairing->left.row[i] = NULL;
        }
}

static void note_unedited(const lse_pairing *pairing, lse_match *match) {
    for (size_t i = 0; i < pairing->left.count; i++)
        if (match->kind[i] != LSE_MATCH_SHUFFLED)
            match->kind[i] =
                pairing->left.partner[i] == LSE_NONE ? LSE_MATCH_EDITED : LSE_MATCH_UNEDITED;
}

/* A state that the study can no longer hold could not be put back, so it is not missed. */
static void list_vanished(const lse_pairing *pairing, lse_match *match,
                          const lse_journal *journal) {
    match->vanished_count = 0;
    for (size_t i = 0; i < pairing->right.count; i++) {
        const lse_state *state = lse_state_at(journal, i);
        if (state->live && pairing->right.partner[i] == LSE_NONE &&
            lse_row_fits(pairing->study, &state->row))
            match->vanished[match->vanished_count++] = i;
    }
}

/* Where rows have vanished, what looks like a corrected row may be a new one, typed into an old
 * copy: at its end, or into a planned run. Only its time can then vouch for it. And what looks like
 * an excluded failure may be a cancelled plan. */
static void part_doubtful_edits(lse_pairing *pairing, const lse_match *match,
                                const lse_journal *journal) {
    bool at_end = true;
    for (size_t left = pairing->left.count; left-- > 0;) {
        size_t right = pairing->left.partner[left];
        bool edited = match->kind[left] == LSE_MATCH_EDITED;
        at_end &= edited;
        if (right == LSE_NONE)
            continue;
        const lse_state *state = lse_state_at(journal, right);
        const lse_row *row = pairing->left.row[left];
        bool vouched = *state->row.time && !strcmp(state->row.time, row->time);
        bool typed_in = edited && !vouched && !lse_row_is_plan(pairing->study, &state->row) &&
                        (at_end || lse_state_has_been(journal, state, LSE_ROW_PENDING));
        bool cancelled = state->row.status == LSE_ROW_FAILED && row->status == LSE_ROW_EXCLUDED &&
                         match->kind[left] != LSE_MATCH_SHUFFLED &&
                         !lse_state_has_been(journal, state, LSE_ROW_EXCLUDED);
        if (typed_in || cancelled)
            lse_unpair(pairing, left);
    }
}

static void pair_all(lse_pairing *pairing, log_traits *traits, lse_match *match) {
    const lse_journal *journal = traits->journal;
    for (size_t i = 0; i < pairing->right.count; i++) {
        const lse_state *state = lse_state_at(journal, i);
        pairing->right.row[i] = state->live ? &state->row : NULL;
        for (size_t r = 0; r < pairing->study->responses; r++)
            traits->largest[r] =
                fmax(traits->largest[r], fabs(lse_row_reading(&state->row, r).value));
    }
    pair_unedited(pairing);
    /* A result that never reached the log cannot have been edited there. */
    for (size_t i = 0; i < pairing->right.count; i++)
        if (lse_is_single(&pairing->right, i) && lse_state_at(journal, i)->kind == LSE_RECORD_KEPT)
            pairing->right.row[i] = NULL;
    pair_shuffled(pairing, traits, match);
    pair_in_part(pairing, traits);
    note_unedited(pairing, match);
    strike_stale_plans(pairing, match);
    traits->any_run = true;
    pair_equal_numbers(pairing, 0);
    note_unedited(pairing, match);
    pair_edited(pairing);
    list_vanished(pairing, match, journal);
    if (match->vanished_count) {
        part_doubtful_edits(pairing, match, journal);
        list_vanished(pairing, match, journal);
    }
}

lse_match lse_match_rows(lse_arena *arena, const lse_sheet *sheet, const lse_journal *journal,
                         lse_rounding *rounding) {
    const lse_study *study = sheet->layout.study;
    lse_match match = {.kind = LSE_TAKE(arena, lse_match_kind, sheet->count),
                       .vanished = LSE_TAKE(arena, size_t, journal->states.count)};
    log_traits traits = {.sheet = sheet,
                         .journal = journal,
                         .rounding = rounding,
                         .timed = lse_layout_column(&sheet->layout, LSE_FIELD_TIME) != LSE_NONE};
    lse_pairing pairing =
        lse_pairing_new(arena, study, sheet->row, sheet->count, NULL, journal->states.count);
    pairing.context = &traits;
    match.state = pairing.left.partner;
    if (!arena->failed)
        pair_all(&pairing, &traits, &match);
    return match;
}
