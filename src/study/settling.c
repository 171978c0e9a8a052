/* Rounding a setting to values that can be set and still keep to the constraints. */
#include "study/constraints.h"

#include "numeric/vector.h"

#include <math.h>

/* Projections that a search may spend: for each factor, and in all when it is thorough. The cost of
 * one grows with the factors, so the latter is shared among them. */
enum { STEPS_EACH = 40, THOROUGH_STEPS = 1000000 };
/* These leave less than a constraint's `rounding`. */
enum { LONG_DIGITS = 12 };

/* The tied entries get their values one after another, each as near to its own as leaves room for
 * the rest. Where steps do not add up, the search goes back, with few departures first. */
typedef struct {
    const lse_ties *ties;
    const double *wanted;
    double *setting;
    size_t entries;
    const lse_entry *entry[LSE_MAX_CONSTRAINTS];
    size_t rank[LSE_MAX_CONSTRAINTS];    /* of each tied factor's entry */
    double nearest[LSE_MAX_CONSTRAINTS]; /* the latest projection */
    size_t steps;                        /* left to spend */
    bool long_digits;                    /* a continuous factor may take any value */
    bool cut;                            /* some values were left untried */
} settling;

static bool has_any_value(const lse_factor *factor) {
    return factor->kind == LSE_CONTINUOUS && !(factor->resolution > 0);
}

/* Tables and values at an end of their range come first, and the finest steps take up the rest. */
static double coarseness(const settling *s, const lse_entry *entry) {
    const lse_factor *f = &s->ties->study->factor[entry->first_factor];
    double value = s->wanted[entry->first_factor];
    double near = lse_value_settable(s->ties->study, entry->first_factor, value);
    if (entry->factors > 1 || near == f->low || near == f->high)
        return INFINITY;
    return lse_value_beside(s->ties->study, entry->first_factor, near, 1) - near;
}

static void rank_entries(settling *s) {
    const lse_ties *ties = s->ties;
    const lse_entry *previous = NULL;
    double key[LSE_MAX_CONSTRAINTS];
    for (size_t i = 0; i < ties->count; i++) {
        const lse_entry *entry = ties->entry[i];
        if (ties->range[i] == 0 || entry == previous)
            continue;
        previous = entry;
        double coarse = coarseness(s, entry);
        coarse = isnan(coarse) ? INFINITY : nearbyint(log2(coarse) * 1e3);
        size_t place = s->entries++;
        for (; place > 0 && key[place - 1] < coarse; place--) {
            key[place] = key[place - 1];
            s->entry[place] = s->entry[place - 1];
        }
        key[place] = coarse;
        s->entry[place] = entry;
    }
    for (size_t i = 0; i < ties->count; i++)
        for (size_t place = 0; place < s->entries; place++)
            s->rank[i] = s->entry[place] == ties->entry[i] ? place : s->rank[i];
}

/* Whether the entries from this rank on can still meet the constraints, if they were continuous. */
static bool leaves_room(settling *s, size_t rank) {
    const lse_ties *ties = s->ties;
    double scale[LSE_MAX_CONSTRAINTS];
    if (s->steps == 0)
        return false;
    s->steps--;
    for (size_t i = 0; i < ties->count; i++) {
        scale[i] = s->rank[i] < rank ? 0 : ties->range[i];
        s->nearest[i] = (scale[i] > 0 ? s->wanted : s->setting)[ties->factor[i]];
    }
    return lse_polytope_project(&ties->polytope, scale, s->nearest);
}

static bool decide(settling *s, size_t rank, size_t departures);

typedef enum { NO_ROOM, DEAD_END, SETTLED } outcome;

/* Goes on from the values that the entry has now. *tried counts those that left room. */
static outcome attempt(settling *s, size_t rank, size_t departures, size_t *tried) {
    if (*tried > departures) {
        s->cut = true;
        return NO_ROOM;
    }
    if (!leaves_room(s, rank + 1))
        return NO_ROOM;
    return decide(s, rank + 1, departures - (*tried)++) ? SETTLED : DEAD_END;
}

static bool take_row(settling *s, const lse_entry *entry, size_t row) {
    const lse_study *study = s->ties->study;
    for (size_t f = entry->first_factor; f < entry->first_factor + entry->factors; f++) {
        double level = lse_entry_value(study, entry, row, f);
        double held = lse_held(s->ties->fixed, f);
        if (!isnan(held) && lse_value_settable(study, f, held) != level)
            return false;
        s->setting[f] = isnan(held) ? level : held;
    }
    return true;
}

static bool decide_row(settling *s, size_t rank, size_t departures) {
    const lse_entry *entry = s->entry[rank];
    size_t tried = 0, first = entry->first_factor;
    memcpy(s->setting + first, s->wanted + first, entry->factors * sizeof *s->setting);
    if (attempt(s, rank, departures, &tried) == SETTLED)
        return true;
    size_t row = 0;
    for (; row < entry->rows && s->steps && tried <= departures; row++)
        if (take_row(s, entry, row) && attempt(s, rank, departures, &tried) == SETTLED)
            return true;
    s->cut |= row < entry->rows;
    return false;
}

static bool decide_value(settling *s, size_t rank, size_t departures) {
    const lse_study *study = s->ties->study;
    size_t f = s->entry[rank]->first_factor, tried = 0, i = 0;
    while (s->ties->factor[i] != f)
        i++;
    /* What the earlier ones lost in rounding is shared out, but not to a value at its range's end.
     */
    bool shares = rank > 0 && isfinite(coarseness(s, s->entry[rank]));
    double own = s->setting[f] =
        lse_value_settable(study, f, shares ? s->nearest[i] : s->wanted[f]);
    outcome first = attempt(s, rank, departures, &tried);
    if (first == SETTLED || !leaves_room(s, rank))
        return first == SETTLED;
    double centre = first == DEAD_END ? own : s->nearest[i];
    if (s->long_digits && has_any_value(&study->factor[f])) {
        s->setting[f] = lse_rounded(centre, LONG_DIGITS);
        return first == NO_ROOM && attempt(s, rank, departures, &tried) == SETTLED;
    }
    /* The values that leave room form an interval round the centre. */
    double near = lse_value_settable(study, f, centre);
    double next[2] = {near < centre ? near : lse_value_beside(study, f, near, -1),
                      near > centre || (near == centre && first == NO_ROOM)
                          ? near
                          : lse_value_beside(study, f, near, 1)};
    while (!isnan(next[0]) || !isnan(next[1])) {
        bool up = isnan(next[0]) || next[1] - centre < centre - next[0];
        s->setting[f] = next[up];
        outcome result = attempt(s, rank, departures, &tried);
        if (result == SETTLED)
            return true;
        next[up] = result == NO_ROOM ? NAN : lse_value_beside(study, f, next[up], up ? 1 : -1);
    }
    return false;
}

static bool decide(settling *s, size_t rank, size_t departures) {
    if (rank == s->entries)
        return !lse_setting_breaks(s->ties->study, s->setting, false);
    return (s->entry[rank]->factors > 1 ? decide_row : decide_value)(s, rank, departures);
}

static bool search(settling *s, bool long_digits, size_t steps) {
    s->long_digits = long_digits;
    s->steps = steps;
    s->cut = true;
    for (size_t departures = 0; s->cut && s->steps; departures = lse_most(2 * departures, 1)) {
        s->cut = false;
        if (decide(s, 0, departures))
            return true;
    }
    return false;
}

bool lse_ties_settle(const lse_ties *ties, double *setting, bool thorough) {
    const lse_study *study = ties->study;
    for (size_t f = 0; f < study->factors; f++) {
        double held = lse_held(ties->fixed, f);
        ties->trial[f] = isnan(held) ? lse_value_settable(study, f, setting[f]) : held;
    }
    if (lse_setting_breaks(study, ties->trial, false)) {
        settling s = {.ties = ties, .wanted = setting, .setting = ties->trial};
        size_t steps = STEPS_EACH * ties->count;
        rank_entries(&s);
        if (!search(&s, false, steps) &&
            !search(&s, true, thorough ? THOROUGH_STEPS / lse_most(ties->count, 1) : steps))
            return false;
    }
    memcpy(setting, ties->trial, study->factors * sizeof *setting);
    return true;
}

static bool refuse(const lse_ties *ties, lse_error *error) {
    const lse_study *study = ties->study;
    const char *held = ties->fixed ? "with the values that are held, " : "";
    for (const lse_constraint *c = study->constraint; c < study->constraint + study->constraints;
         c++) {
        lse_polytope_side reach = lse_ties_reach(ties, c);
        if (study->constraints == 1 || reach.low > c->high + c->rounding ||
            reach.high < c->low - c->rounding)
            return LSE_FAIL(error, LSE_BAD_INPUT, "%sno setting keeps to '%.200s'", held, c->text);
    }
    return LSE_FAIL(error, LSE_BAD_INPUT, "%sno setting keeps to all the constraints", held);
}

bool lse_ties_check(const lse_ties *ties, lse_error *error) {
    const lse_whole_study *whole = lse_whole(ties->study);
    double setting[LSE_MAX_FACTORS];
    settling first = {.ties = ties, .setting = setting};
    for (size_t f = 0; f < whole->study.factors; f++)
        setting[f] = lse_factor_from_unit(&whole->study.factor[f], 0.5);
    for (const lse_entry *entry = whole->written; entry < whole->written + whole->written_entries;
         entry++) {
        size_t row = 0;
        while (row < entry->rows && !take_row(&first, entry, row))
            row++;
    }
    return lse_ties_settle(ties, setting, true) || refuse(ties, error);
}

bool lse_setting_constrain(const lse_study *study, double *setting, const double *fixed,
                           lse_error *error) {
    LSE_SCRATCH(arena);
    lse_ties ties;
    double *wanted = lse_arena_copy(&arena, setting, study->factors, sizeof *setting);
    double values[LSE_MAX_CONSTRAINTS], scale[LSE_MAX_CONSTRAINTS];
    if (!lse_ties_make(&ties, study, fixed, &arena))
        return LSE_NO_MEMORY(error);
    /* The factors that are free share the move; a table's stay on their row if they can. */
    for (size_t i = 0; i < ties.count; i++) {
        size_t f = ties.factor[i];
        values[i] = isnan(lse_held(ties.fixed, f)) ? setting[f] : fixed[f];
        scale[i] = ties.entry[i]->factors > 1 ? 0 : ties.range[i];
    }
    if (ties.count && lse_polytope_project(&ties.polytope, scale, values))
        for (size_t i = 0; i < ties.count; i++)
            wanted[ties.factor[i]] = values[i];
    if (!lse_ties_settle(&ties, wanted, true))
        return refuse(&ties, error);
    memcpy(setting, wanted, study->factors * sizeof *setting);
    return true;
}
