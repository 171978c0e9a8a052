#include "cli/new/scan.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { USUAL_STEPS = 7 };

#define RANGE_WORDS "to|...|..|…|–|-"
#define A_RANGE "120 to 180 in 13, or 120 to 180 step 5"

/* The bracket that the last one closes: Ca(OH)2 (g), conductivity (W/(m K)). */
static char *find_unit(char *answer) {
    int depth = 0;
    for (size_t i = strlen(answer); i-- > 0;) {
        depth += (strchr(")]", answer[i]) != NULL) - (strchr("([", answer[i]) != NULL);
        if (depth <= 0)
            return depth == 0 && strchr("([", answer[i]) ? answer + i : NULL;
    }
    return NULL;
}

/* "> 58" or "strength > 58", but not "particles >5um". */
static bool is_limit(const char *name) {
    for (const char *at = name; *at; at++) {
        new_scan scan = {.at = at};
        if (new_scan_phrase(&scan, ">=|<=|>|<|≥|≤") &&
            (at == name ||
             (at[-1] == ' ' && scan.at[-1] == ' ' && new_starts_with_number(scan.at)) ||
             lse_number_parse(scan.at, &(double){0}, NULL)))
            return true;
    }
    return false;
}

bool new_read_quantity(char *answer, new_quantity *quantity, lse_error *error) {
    char *open = find_unit(answer);
    *quantity->unit = '\0';
    if (open) {
        strchr(open, '\0')[-1] = '\0';
        *open = '\0';
        new_append(quantity->unit, "%s", new_trim(open + 1));
    }
    snprintf(quantity->name, sizeof quantity->name, "%s", new_trim(answer));
    double number;
    if (!*quantity->name || lse_number_parse(quantity->name, &number, NULL))
        return LSE_FAIL(error, LSE_BAD_INPUT, "give a name, with any unit in brackets after it");
    return !is_limit(quantity->name) || LSE_FAIL(error, LSE_BAD_INPUT,
                                                 "give the name alone, as in: strength (MPa). "
                                                 "Limits and values are asked for after it");
}

/* A table's numbers are as they are: 90% must not become a limit of 90 for a column of shares. */
static new_scan scan_of(const new_draft *draft, const char *answer, new_quantity *quantity) {
    return (new_scan){.at = answer, .unit = quantity->unit, .takes_unit = !draft->table};
}

/* "1 to 2" or "1.5 ± 0.5" */
static bool read_band(new_scan *scan, double limit[2], lse_error *error) {
    bool between = new_scan_phrase(scan, "between|from");
    if (!new_starts_with_number(scan->at))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "answer as in: > 22, or < 5, or 1 to 2, or pass, or max, or min");
    if (!new_scan_number(scan, &limit[0], error))
        return false;
    bool centred = !between && new_scan_phrase(scan, "±|+/-|+-"), had_unit = scan->had_unit;
    if (!centred && !new_scan_phrase(scan, "and|" RANGE_WORDS))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "say which side passes, as in: > 22, or < 5, or 1 to 2");
    if (!new_scan_number(scan, &limit[1], error))
        return false;
    if (centred && scan->had_unit && !had_unit && *scan->unit == '%')
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "a percentage of what? Give both limits, as in: 1 to 2");
    if (centred) {
        double centre = limit[0];
        limit[0] = centre - limit[1];
        limit[1] += centre;
    }
    return true;
}

/* "> 1", "< 2" or both. A limit that is not given stays NAN. */
static bool read_limits(new_scan *scan, double limit[2], lse_error *error) {
    static const char *const sides[] = {">|above|over|more than|greater than",
                                        "<|below|under|less than"};
    for (size_t given = 0; given < 2; given++) {
        if (given && !new_scan_phrase(scan, "and|,"))
            break;
        /* A rating or a count often equals its limit. */
        if (new_scan_phrase(scan, ">=|<=|≥|≤|at least|at most|min|max|minimum|maximum"))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "write a limit with > or <, as in: > 22. A result equal to it fails, so "
                "if 22 itself must pass, write > 21.99");
        size_t side = 0;
        while (side < 2 && !(isnan(limit[side]) && new_scan_phrase(scan, sides[side])))
            side++;
        if (side == 2)
            return given ? LSE_FAIL(error, LSE_BAD_INPUT, "write two limits as in: 1 to 2")
                         : read_band(scan, limit, error);
        if (!new_scan_number(scan, &limit[side], error))
            return false;
    }
    return true;
}

/* "> 95%" or "> 0.95", after the word pass. */
static bool read_chance(const char *answer, new_response *response, lse_error *error) {
    new_scan scan = {.at = answer};
    double chance = 0;
    if (!new_scan_phrase(&scan, ">|above|over|more than"))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "answer pass, or with the chance needed in each condition, pass > 95%%");
    if (!lse_share_parse(scan.at, &chance, error))
        return false;
    new_append(response->aim, "above: %.15g", chance);
    response->has_limit = true;
    return true;
}

bool new_read_aim(new_draft *draft, char *answer, lse_error *error) {
    new_response *response = &draft->response[draft->turn];
    size_t length = strlen(answer);
    if (new_is_among(answer, length, "recorded|record|none"))
        return true;
    new_scan scan = scan_of(draft, answer, &response->quantity);
    response->pass_fail =
        new_scan_phrase(&scan, "pass/fail|pass or fail|pass_fail|passed|passes|pass");
    if (response->pass_fail)
        return !*scan.at || read_chance(scan.at, response, error);
    bool most = new_is_among(answer, length, "max|maximize|maximise|maximized|maximum|maximal");
    response->has_goal =
        most || new_is_among(answer, length, "min|minimize|minimise|minimized|minimum|minimal");
    if (response->has_goal) {
        new_append(response->aim, "goal: %s", most ? "maximize" : "minimize");
        return true;
    }
    double limit[2] = {NAN, NAN};
    if (!read_limits(&scan, limit, error) || !new_scan_end(&scan, "> 22, or 1 to 2", error))
        return false;
    if (isnan(limit[0]) || isnan(limit[1]))
        new_append(response->aim, "%s: %.15g", isnan(limit[1]) ? "above" : "below",
                   fmax(limit[0], limit[1]));
    else
        new_append(response->aim, "between: [%.15g, %.15g]", limit[0], limit[1]);
    response->has_limit = true;
    return true;
}

typedef struct {
    double from, to;
    double levels, step; /* NAN unless given */
    bool log;
} range;

/* What may follow a range's ends, in any order. */
static bool read_spacing(new_scan *scan, range *r, lse_error *error) {
    static const char logarithms[] = "(log)|log scale|log-spaced|log spaced|logarithmic|log";
    while (*scan->at) {
        new_scan_phrase(scan, ",|;");
        if (new_scan_phrase(scan, logarithms)) {
            r->log = true;
            continue;
        }
        new_scan before = *scan;
        bool counted = new_scan_phrase(scan, "in|with");
        bool sized =
            new_scan_phrase(scan, "steps of|increments of|step size|step of|step|by|every");
        new_scan_phrase(scan, sized ? "=|:" : "");
        double number;
        if (!isnan(r->levels) || !isnan(r->step) || !new_starts_with_number(scan->at))
            return new_scan_end(&before, A_RANGE, error) && new_scan_end(scan, A_RANGE, error);
        if (!new_scan_number(scan, &number, error))
            return false;
        r->log |= new_scan_phrase(scan, logarithms);
        if (sized || (scan->had_unit && new_scan_phrase(scan, "steps|increments")))
            r->step = number;
        else if (!scan->had_unit &&
                 (new_scan_phrase(scan, "levels|steps|points|values") || counted))
            r->levels = number;
        else
            return new_scan_end(&before, A_RANGE, error);
    }
    return true;
}

static bool count_steps(range *r, lse_error *error) {
    if (r->log || !(r->step > 0))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s",
                        r->log ? "with log, give the number of levels, as in: 1 to 1000 in 4 log"
                               : "a step must be above 0");
    double steps = fabs(r->to - r->from) / r->step, step = copysign(r->step, r->to - r->from);
    if (fabs(steps - round(steps)) > 1e-6)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "steps of %g from %g miss %g; end at %.10g or %.10g, or list the values",
                        r->step, r->from, r->to, r->from + floor(steps) * step,
                        r->from + ceil(steps) * step);
    r->levels = round(steps) + 1;
    return true;
}

/* Passes the first end and the word after it, if the answer is a range. In "0 -20" the hyphen is a
 * sign. */
static bool starts_range(new_scan *scan, double *from) {
    bool between = new_scan_phrase(scan, "between");
    new_scan_phrase(scan, "from");
    if (!new_scan_number(scan, from, NULL) ||
        (scan->at[-1] == ' ' && new_starts_with_number(scan->at)))
        return false;
    return new_scan_phrase(scan, between ? "and|" RANGE_WORDS : RANGE_WORDS);
}

static bool read_range(new_scan *scan, double from, bool continuous, new_factor *factor,
                       lse_error *error) {
    range r = {.from = from, .levels = NAN, .step = NAN};
    if (!new_scan_number(scan, &r.to, error) || !read_spacing(scan, &r, error) ||
        (!isnan(r.step) && !count_steps(&r, error)))
        return false;
    if (isnan(r.levels))
        r.levels = continuous ? 0 : USUAL_STEPS;
    else if (r.levels < 1 || r.levels > LSE_MAX_CELLS || r.levels != floor(r.levels))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "a range cannot have %g levels; write it as in: " A_RANGE, r.levels);
    new_set_range(factor, r.from, r.to, (size_t)r.levels, r.log);
    return true;
}

bool new_read_levels(new_draft *draft, char *answer, lse_error *error) {
    new_factor *factor = &draft->factor[draft->factors - 1];
    new_quantity tried = factor->quantity;
    new_scan scan = scan_of(draft, answer, &tried);
    double from;
    if (starts_range(&scan, &from)) {
        bool ok = read_range(&scan, from, new_is_search(draft), factor, error);
        factor->quantity = tried;
        return ok;
    }
    size_t length = strlen(answer);
    bool log =
        new_starts_with_number(answer) && length > 4 && !strcasecmp(answer + length - 4, " log");
    answer[log ? length - 4 - (answer[length - 5] == ',') : length] = '\0';
    new_list list;
    if (!new_split(answer, &list, error))
        return false;
    if (!log && !new_lists_numbers(&list)) {
        snprintf(factor->levels, NEW_TEXT_SIZE, "values: ");
        factor->count = list.count;
        return new_append_labels(factor->levels, &list, error);
    }
    new_numbers numbers;
    scan = scan_of(draft, "", &factor->quantity);
    if (!new_read_numbers(&list, &scan, &numbers, error))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s. Labels that start with a digit need quotes",
                        error->message);
    new_set_values(factor, numbers.value, numbers.count, log);
    return true;
}

bool new_read_weights(new_draft *draft, char *answer, lse_error *error) {
    new_factor *factor = &draft->factor[draft->factors - 1];
    *factor->weights = '\0';
    if (!strcasecmp(answer, "equal"))
        return true;
    for (char *colon = answer; (colon = strchr(colon, ':'));)
        *colon = ';'; /* a ratio, 1:2:1 */
    char unit[NEW_TEXT_SIZE] = "%";
    new_scan scan = {.unit = unit};
    new_list list;
    new_numbers weights;
    if (!new_split(answer, &list, error) || !new_read_numbers(&list, &scan, &weights, error))
        return false;
    double sum = 0;
    for (size_t i = 0; i < weights.count; i++)
        sum += weights.value[i];
    /* Each may have been rounded, as in 33%, 33%, 33%. */
    if (weights.with_unit && fabs(sum - 100) > (double)weights.count / 2)
        return LSE_FAIL(error, LSE_BAD_INPUT, "these add up to %g%%, not 100%%", sum);
    new_append_numbers(factor->weights, weights.value, weights.count);
    return true;
}
