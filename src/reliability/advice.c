/* Where a study stands, and what would help when it is stuck. */
#include "reliability/planner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MANY_REPLICATES = 8 };

/* The doubtful cells of the undecided designs. */
typedef struct {
    size_t open;    /* a first reading would still teach something */
    size_t noisy;   /* known to within the noise, which replicates can beat */
    size_t failed;  /* failed once, and gave a reading too */
    size_t lots;    /* known well, but a new lot or a shift may take them across a limit */
    double typical; /* the largest deviation among them, in the response's unit */
    double noise;
} doubts;

/* The response that limits most of the undecided designs. */
static size_t most_limiting(const lse_study *study, const lse_verdicts *verdicts) {
    size_t designs[LSE_MAX_RESPONSES] = {0}, most = study->lead;
    for (const lse_verdict *design = verdicts->design; design < verdicts->design + study->designs;
         design++)
        if (design->verdict == LSE_UNDECIDED && ++designs[design->limited_by] > designs[most])
            most = design->limited_by;
    return most;
}

/* Sizes are those of the given model's response. */
static doubts find_doubts(const lse_model *named, const lse_verdicts *verdicts) {
    const lse_study *study = named->study;
    doubts found = {0};
    for (size_t cell = 0; cell < study->cells && found.open == 0; cell++) {
        const lse_verdict *design = &verdicts->design[cell / study->environments];
        const lse_model *model = lse_model_of(named, verdicts->limiting[cell]);
        bool all_count = lse_counts_parts(lse_model_about(model)) || model->tolerances->errors;
        found.open += lse_cell_needs(model, cell) == LSE_NEEDS_REPEAT;
        if (design->verdict != LSE_UNDECIDED ||
            (verdicts->passing[cell] != LSE_MAYBE_PASSING && !all_count &&
             design->grounds != LSE_NOT_ALL_AT_ONCE))
            continue;
        lse_cell_rows rows = model->tally->rows[cell];
        lse_prediction p = lse_model_cell(model, cell, 0);
        if (model == named) {
            found.typical = fmax(found.typical, p.sd);
            found.noise = fmax(found.noise, p.noise);
        }
        if (rows.failed)
            found.failed += rows.readings > 0;
        else if (model->informed && lse_turns_on_lots(&model->posterior, model->posterior.sd[cell]))
            found.lots++;
        else if (rows.readings == 0 && (p.sd > 0.5 * p.noise || lse_model_about(model)->pass_fail ||
                                        !model->informed || design->grounds == LSE_NOT_ALL_AT_ONCE))
            found.open++;
        else if (rows.readings < MANY_REPLICATES && !model->tally->spent[cell] &&
                 lse_model_noisy(model))
            found.noisy++;
    }
    return found;
}

/* About the least eta, to two digits, that leaves nothing undecided; NAN if none is found. */
static bool deciding_eta(const lse_model *model, lse_knobs knobs, double start, double *eta,
                         lse_error *error) {
    enum { DOUBLINGS = 10, HALVINGS = 4 };
    double *tried = &knobs.limit[model->response].eta, low = *tried, high = NAN;
    for (int step = 0, halved = 0; halved < HALVINGS && (step < DOUBLINGS || !isnan(high));
         step++) {
        double trial = isnan(high) ? low + ldexp(start, step) : (low + high) / 2;
        double digit = pow(10, floor(log10(trial)) - 1);
        char rounded[LSE_NUMBER_SIZE];
        snprintf(rounded, sizeof rounded, "%.1e", ceil(trial / digit) * digit);
        *tried = strtod(rounded, NULL);
        lse_verdicts *verdicts = lse_judge(model, &knobs, error);
        if (!verdicts)
            return false;
        halved += !isnan(high);
        if (verdicts->in_play == 0)
            high = fmin(high, *tried);
        else
            low = *tried;
        lse_verdicts_free(verdicts);
    }
    *eta = high;
    return true;
}

static bool explain_stuck(const lse_model *model, const lse_verdicts *verdicts, doubts found,
                          lse_advice *advice, lse_error *error) {
    const lse_response *response = lse_model_about(model);
    const char *unit = response->unit, *space = *unit ? " " : "";
    const char *of = model->study->responses > 1 ? " of " : "", *name = *of ? response->name : "";
    size_t left = verdicts->in_play, size = sizeof advice->text;
    const char *designs = left == 1 ? "design" : "designs";
    if (found.typical > 0 && lse_has_limit(response) &&
        !deciding_eta(model, verdicts->knobs, found.typical / 2, &advice->eta, error))
        return false;
    int used;
    if (found.failed && isnan(advice->eta)) {
        advice->stage = LSE_STUCK_ON_FAILURES;
        used = snprintf(advice->text, size,
                        "Stuck: a setting that both failed and gave readings cannot count as "
                        "passing, which leaves %zu %s undecided. If that run was spoilt, mark it "
                        "excluded.",
                        left, designs);
    } else if (found.lots > found.noisy) {
        advice->stage = LSE_STUCK_ON_LOTS;
        used = snprintf(advice->text, size,
                        model->study->blocks
                            ? "Stuck: whether %zu %s will pass depends on the %s. Readings with "
                              "other labels would pin down the spread."
                            : "Stuck: whether %zu %s will pass depends on the %s. Find its cause, "
                              "and exclude the runs on the wrong side.",
                        left, designs,
                        model->study->blocks > 1 ? "blocks"
                        : model->study->blocks   ? model->study->block[0]
                                                 : "side of the shift");
    } else if (found.noisy) {
        advice->stage = LSE_STUCK_ON_NOISE;
        used =
            response->pass_fail
                ? snprintf(advice->text, size,
                           "Chance keeps %zu %s undecided: more trials will help.", left, designs)
                : snprintf(
                      advice->text, size,
                      "Noise of about %.2g%s%s%s%s keeps %zu %s undecided: replicates will help.",
                      found.noise, space, unit, *of ? " in " : "", name, left, designs);
    } else {
        advice->stage = LSE_STUCK_ON_BOUNDARY;
        used = snprintf(advice->text, size, "Stuck: %zu %s %s on the boundary.", left, designs,
                        left == 1 ? "sits" : "sit");
    }
    if (!isnan(advice->eta) && used > 0 && (size_t)used < size)
        snprintf(advice->text + used, size - (size_t)used,
                 " Raising %seta%s%s to %g accepts a miss that small, and decides the rest.",
                 *of ? "the " : "", of, name, advice->eta);
    return true;
}

static bool awaits_confirmation(const lse_model *model) {
    LSE_EACH_DECIDING(model) {
        if (lse_confirming_cell(own) != LSE_NONE)
            return true;
    }
    return false;
}

bool lse_advise(const lse_model *model, const lse_verdicts *verdicts, lse_advice *advice,
                lse_error *error) {
    const lse_study *study = model->study;
    size_t measured = lse_fewest_readings(model), startup = lse_startup(study);
    lse_counts counts = verdicts->counts;
    *advice =
        (lse_advice){.stage = LSE_FINISHED, .eta = NAN, .response = most_limiting(study, verdicts)};
    model = lse_model_of(model, advice->response);
    if (verdicts->done && verdicts->named != LSE_NONE) {
        snprintf(advice->text, sizeof advice->text,
                 study->find == LSE_FIND_ONE
                     ? "Finished: a reliable design is found."
                     : "Finished: no other design is likely to be both reliable and better.");
        return true;
    }
    if (verdicts->done) {
        snprintf(advice->text, sizeof advice->text,
                 counts.reliable
                     ? "Finished: every design is decided, and %zu of %zu %s reliable."
                     : "Finished: %zu of %zu designs %s reliable. Try other designs, or "
                       "a lower alpha or eps.",
                 counts.reliable, study->designs, counts.reliable == 1 ? "is" : "are");
        return true;
    }
    if (verdicts->in_play == 0) {
        advice->stage = LSE_CHECKING;
        snprintf(advice->text, sizeof advice->text, "Checking: %s, but %s",
                 verdicts->named == LSE_NONE ? "every design is decided" : "a design is named",
                 awaits_confirmation(model)
                     ? "an earlier run must first be repeated, to confirm the shift."
                 : verdicts->repeats
                     ? "a suspect reading must first be repeated, corrected or excluded."
                     : "a sudden drop where nothing was measured could still fail a reliable one. "
                       "The suggested settings test that.");
        return true;
    }
    doubts found = find_doubts(model, verdicts);
    if (found.open == 0 && verdicts->in_play <= counts.undecided &&
        (verdicts->named == LSE_NONE || study->goal.response == LSE_NONE))
        return explain_stuck(model, verdicts, found, advice, error);
    advice->stage = measured < startup || !lse_all_informed(model) ? LSE_STARTING : LSE_UNDER_WAY;
    if (measured < startup)
        snprintf(advice->text, sizeof advice->text,
                 "Starting: the first %zu measurements spread over the whole grid; %zu to go.",
                 startup, startup - measured);
    else if (!lse_all_informed(model))
        snprintf(advice->text, sizeof advice->text,
                 "The readings are too few or too alike to say anything of other settings. Go on "
                 "with the suggested ones.");
    else if (verdicts->named != LSE_NONE)
        snprintf(advice->text, sizeof advice->text,
                 "Under way: %zu %s may be both reliable and better than the one named.",
                 verdicts->in_play, verdicts->in_play == 1 ? "design" : "designs");
    else
        snprintf(advice->text, sizeof advice->text, "Under way: %zu of %zu designs %s undecided%s.",
                 counts.undecided, study->designs, counts.undecided == 1 ? "is" : "are",
                 study->find == LSE_FIND_ALL ? "" : ", and none is reliable yet");
    return true;
}
