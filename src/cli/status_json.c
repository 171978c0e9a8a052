/* `status` for programs. */
#include "cli/status.h"

#include "present/lots.h"
#include "present/margins.h"

#include <math.h>

typedef struct {
    const present_subject *of;
    const double *acquisition;
    present_doubts doubts;
} listing;

/* null for 0, which stands for none. */
static json_t *json_ordinal(size_t number) {
    return number ? json_integer((json_int_t)number) : json_null();
}

static json_t *json_name(const lse_study *study, size_t response) {
    return cli_string(study->response[response].name);
}

static json_t *json_awaiting(const lse_study *study, const lse_rows *rows) {
    json_t *all = json_array();
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        json_t *names = json_array();
        for (size_t r = 0; r < study->responses; r++)
            if (lse_row_lacks(row, r))
                names = cli_push(names, json_name(study, r));
        if (!names || json_array_size(names))
            all = cli_push(all, json_pack("{so si so}", "run", json_ordinal(row->run), "line",
                                          (int)row->line, "responses", names));
        else
            json_decref(names);
    }
    return all;
}

json_t *cli_json_tally(const lse_study *study, const lse_rows *rows, bool done) {
    lse_spending *spending = lse_spending_of(study, rows, NULL);
    json_t *all =
        json_pack("{si si si si so sb}", "measurements", (int)rows->measurements, "pending",
                  (int)rows->pending, "failed", (int)rows->failed, "excluded", (int)rows->excluded,
                  "awaiting", json_awaiting(study, rows), "done", done);
    all = cli_put(all, "spent", spending ? cli_real(spending->spent) : NULL);
    if (spending && study->costs.stated)
        all = cli_put(all, "costs",
                      json_pack("{so si so so}", "unit", cli_string(study->costs.unit), "changes",
                                (int)spending->changes, "on_changes", cli_real(spending->changing),
                                "pending", cli_real(spending->reserved)));
    lse_spending_free(spending);
    return all;
}

static json_t *json_suspect(const present_subject *of, const present_suspect *suspect) {
    const lse_row *row = suspect->row;
    return json_pack("{si so so so so so so}", "line", (int)row->line, "run",
                     json_ordinal(row->run), "x",
                     cli_json_setting(of->study, row->setting, of->study->factors), "response",
                     json_name(of->study, suspect->response), "value",
                     cli_real(lse_row_reading(row, suspect->response).value), "expected",
                     cli_real(suspect->residual->expected), "deviations",
                     cli_real(suspect->residual->deviations));
}

static json_t *json_figures(const lse_check *check) {
    return json_pack("{si si sb so sb so so}", "readings", (int)check->count, "predicted",
                     (int)check->predicted, "sound", check->sound, "noise", cli_real(check->noise),
                     "noise_is_limit", check->noise_is_limit, "summary", cli_string(check->summary),
                     "advice", cli_string(check->advice));
}

static json_t *json_shift(const present_subject *of, size_t response) {
    const lse_shift *shift = response == LSE_NONE ? NULL : of->checks[response]->shift;
    if (!shift)
        return json_null();
    const lse_row *from = &of->rows->row[shift->from];
    return json_pack(
        "{so si so so ss so}", "response", json_name(of->study, response), "from_line",
        (int)from->line, "size", cli_real(shift->size), "from_run", json_ordinal(from->run), "kind",
        shift->drift ? "drift" : "step", "repeat_line",
        json_ordinal(shift->repeat == LSE_NONE ? 0 : of->rows->row[shift->repeat].line));
}

static json_t *json_blocks(const lse_study *study, const lse_check *check) {
    json_t *all = json_object();
    for (size_t b = 0; b < study->blocks; b++) {
        const lse_block_check *block = &check->block[b];
        json_t *labels = json_array();
        for (const lse_lot *lot = block->lot; lot < block->lot + block->count; lot++)
            labels = cli_push(labels,
                              json_pack("{so si so}", "label", cli_string(lot->label), "readings",
                                        (int)lot->readings, "offset", cli_real(lot->offset)));
        all = cli_put(all, study->block[b],
                      json_pack("{so so}", "spread", cli_real(block->spread), "labels", labels));
    }
    return all;
}

/* The figures, with a response's shift and, in a study that has any, the blocks. */
static json_t *json_one_check(const present_subject *of, const lse_check *check, size_t shifted) {
    json_t *all = cli_put(json_figures(check), "shift", json_shift(of, shifted));
    return of->study->blocks ? cli_put(all, "blocks", json_blocks(of->study, check)) : all;
}

/* One check that stands for all, so that a script which watches it misses no response. */
static lse_check whole_check(const present_subject *of, const present_doubts *doubts) {
    lse_check whole = *of->checks[of->study->lead];
    char text[LSE_MESSAGE_SIZE];
    whole.count = doubts->readings;
    whole.predicted = doubts->predicted;
    whole.sound &= doubts->sound;
    whole.summary[0] = whole.advice[0] = '\0';
    for (size_t r = 0; r < of->study->responses; r++) {
        const lse_check *check = of->checks[r];
        present_append(whole.summary, sizeof whole.summary, "%s%s", r ? "; " : "",
                       present_about(of->study, r, check->summary, text));
        if (*check->advice)
            present_append(whole.advice, sizeof whole.advice, "%s%s", *whole.advice ? " " : "",
                           present_about(of->study, r, check->advice, text));
    }
    return whole;
}

json_t *cli_json_check(const present_subject *of) {
    present_doubts doubts = present_doubts_of(of);
    lse_check whole = whole_check(of, &doubts);
    json_t *suspects = json_array(), *each = json_object();
    for (size_t i = 0; i < doubts.suspects; i++)
        suspects = cli_push(suspects, json_suspect(of, &doubts.suspect[i]));
    for (size_t r = 0; r < of->study->responses; r++)
        each = cli_put(each, of->study->response[r].name, json_one_check(of, of->checks[r], r));
    return cli_put_each(
        cli_put(json_one_check(of, &whole, present_shifted_response(of)), "suspects", suspects),
        of->study, each);
}

static json_t *json_knobs(const present_subject *of) {
    json_t *knobs = json_object();
    for (size_t i = 0; i < lse_knob_count(of->study); i++)
        knobs = cli_put(knobs, of->study->knob[i].name,
                        cli_real(lse_knob_get(of->knobs, &of->study->knob[i])));
    return knobs;
}

static json_t *json_verdict(json_t *object, const lse_verdict *v) {
    object = cli_put(cli_put(object, "lower", cli_real(v->lower)), "upper", cli_real(v->upper));
    return cli_put(object, "class", json_string((char[]){(char)v->verdict, 0}));
}

json_t *cli_json_design(const present_subject *of, const present_doubts *doubts, size_t design) {
    const lse_verdict *v = &of->verdicts->design[design];
    const lse_outlook *outlook = &of->outlooks[design];
    double setting[LSE_MAX_FACTORS];
    present_design_setting(of, design, setting);
    json_t *lines = json_array(), *all = json_object();
    for (size_t i = 0; i < doubts->suspects; i++)
        if (present_first_doubt(of, doubts, i, design))
            lines = cli_push(lines, json_ordinal(doubts->suspect[i].row->line));
    all = cli_put(all, "x", cli_json_setting(of->study, setting, of->study->design_factors));
    all = cli_put(json_verdict(all, v), "p_reliable", cli_real(outlook->p_reliable));
    all = cli_put(all, "eps_margin", cli_real(v->eps_margin));
    all = cli_put(all, "worst_mean", cli_real(outlook->worst_mean));
    all = cli_put(all, "rank", json_ordinal(outlook->rank));
    all = cli_put(all, "grounds", cli_string(v->grounds ? lse_grounds_name(v->grounds) : NULL));
    all = cli_put(all, "suspect_lines", lines);
    all = cli_put(all, "limited_by", json_name(of->study, v->limited_by));
    all = cli_put(all, "worst", cli_json_worst(of, design));
    return present_has_tolerances(of->study)
               ? cli_put(all, "exact", json_verdict(json_object(), &outlook->exact))
               : all;
}

static json_t *json_design(const void *context, size_t design) {
    const listing *list = context;
    return cli_json_design(list->of, &list->doubts, design);
}

static json_t *json_belief(const present_subject *of, size_t response, size_t cell) {
    lse_prediction at = lse_model_cell(lse_model_of(of->model, response), cell, of->knobs->beta);
    return json_pack("{so so}", "mean", cli_real(at.mean), "sd", cli_real(at.sd));
}

static json_t *json_cell(const void *context, size_t cell) {
    const listing *list = context;
    const lse_study *study = list->of->study;
    json_t *all = cli_put(json_belief(list->of, study->lead, cell), "acquisition",
                          cli_real(list->acquisition[cell]));
    if (study->responses == 1)
        return all;
    json_t *each = json_object();
    for (size_t r = 0; r < study->responses; r++)
        each = cli_put(each, study->response[r].name, json_belief(list->of, r, cell));
    all = cli_put(all, "limited_by", json_name(study, list->of->verdicts->limiting[cell]));
    return cli_put(all, "responses", each);
}

bool cli_status_json(const present_subject *of, const lse_advice *advice, const double *acquisition,
                     lse_error *error) {
    static const char *const stages[] = {[LSE_STARTING] = "starting",
                                         [LSE_UNDER_WAY] = "under_way",
                                         [LSE_CHECKING] = "checking",
                                         [LSE_FINISHED] = "finished",
                                         [LSE_STUCK_ON_BOUNDARY] = "stuck_on_boundary",
                                         [LSE_STUCK_ON_NOISE] = "stuck_on_noise",
                                         [LSE_STUCK_ON_FAILURES] = "stuck_on_failures",
                                         [LSE_STUCK_ON_LOTS] = "stuck_on_lots"};
    lse_counts n = of->verdicts->counts;
    listing list = {of, acquisition, present_doubts_of(of)};
    if (!list.doubts.suspect)
        return LSE_NO_MEMORY(error);
    json_t *all = cli_json_tally(of->study, of->rows, of->verdicts->done);
    all = cli_put(all, "counts",
                  json_pack("{si si si}", "H", (int)n.reliable, "L", (int)n.unreliable, "U",
                            (int)n.undecided));
    all = cli_put_answer(cli_put(all, "find", cli_string(present_find_name(of->study))), of);
    all = cli_put(all, "knobs", json_knobs(of));
    all =
        cli_put(all, "advice",
                json_pack("{ss so so so}", "stage", stages[advice->stage], "eta",
                          cli_real(advice->eta), "response",
                          isnan(advice->eta) ? json_null() : json_name(of->study, advice->response),
                          "text", cli_string(advice->text)));
    all = cli_put(all, "check", cli_json_check(of));
    cli_json_list lists[] = {{"designs", of->study->designs, json_design, &list},
                             {"cells", of->study->cells, json_cell, &list}};
    return cli_json_print_long(all, lists, acquisition ? 2 : 1, error);
}
