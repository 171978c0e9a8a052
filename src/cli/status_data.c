/* `status` for programs and spreadsheets. */
#include "cli/status.h"

#include <math.h>

typedef struct {
    const present_subject *of;
    const double *acquisition;
    const present_suspect *suspect;
} listing;

static double rank_of(const lse_outlook *outlook) {
    return outlook->rank ? (double)outlook->rank : NAN;
}

json_t *cli_json_tally(const lse_rows *rows, bool done) {
    return json_pack("{si si si si sb}", "measurements", (int)rows->measurements, "pending",
                     (int)rows->pending, "failed", (int)rows->failed, "excluded",
                     (int)rows->excluded, "done", done);
}

json_t *cli_json_check(const present_subject *of) {
    const lse_check *check = of->check;
    const present_suspect *all = present_suspects(of);
    json_t *suspects = all ? json_array() : NULL;
    for (const present_suspect *at = all; all && at < all + check->suspects; at++)
        suspects = cli_push(
            suspects,
            json_pack("{si so so so so so}", "line", (int)at->row->line, "run",
                      cli_real(at->row->run ? (double)at->row->run : NAN), "x",
                      cli_json_setting(of->study, at->row->setting, of->study->factors), "value",
                      cli_real(at->row->value), "expected", cli_real(at->residual->expected),
                      "deviations", cli_real(at->residual->deviations)));
    return json_pack("{si si sb so sb so so so}", "readings", (int)check->count, "predicted",
                     (int)check->predicted, "sound", check->sound, "noise", cli_real(check->noise),
                     "noise_is_limit", check->noise_is_limit, "summary", cli_string(check->summary),
                     "advice", cli_string(check->advice), "suspects", suspects);
}

static json_t *json_knobs(const present_subject *of) {
    json_t *knobs = json_object();
    for (size_t i = 0; i < lse_knob_count(of->study); i++)
        knobs = cli_put(knobs, of->study->knob[i].name,
                        cli_real(lse_knob_get(of->knobs, &of->study->knob[i])));
    return knobs;
}

static json_t *json_design(const void *context, size_t design) {
    const listing *list = context;
    const present_subject *of = list->of;
    json_t *lines = json_array();
    for (size_t i = 0; i < of->check->suspects; i++)
        if (list->suspect[i].design == design)
            lines = cli_push(lines, json_integer((json_int_t)list->suspect[i].row->line));
    const lse_verdict *v = &of->verdicts->design[design];
    const lse_outlook *outlook = &of->outlooks[design];
    double setting[LSE_MAX_FACTORS];
    lse_cell_setting(of->study, design * of->study->environments, setting);
    return json_pack("{so so so ss so so so so ss? so}", "x",
                     cli_json_setting(of->study, setting, of->study->design_factors), "lower",
                     cli_real(v->lower), "upper", cli_real(v->upper), "class",
                     (char[]){(char)v->verdict, 0}, "p_reliable", cli_real(outlook->p_reliable),
                     "eps_margin", cli_real(v->eps_margin), "worst_mean",
                     cli_real(outlook->worst_mean), "rank", cli_real(rank_of(outlook)), "grounds",
                     v->grounds ? lse_grounds_name(v->grounds) : NULL, "suspect_lines", lines);
}

static json_t *json_cell(const void *context, size_t cell) {
    const listing *list = context;
    lse_prediction at = lse_model_cell(list->of->model, cell, list->of->knobs->beta);
    return json_pack("{so so so}", "mean", cli_real(at.mean), "sd", cli_real(at.sd), "acquisition",
                     cli_real(list->acquisition[cell]));
}

bool cli_status_json(const present_subject *of, const lse_advice *advice, const double *acquisition,
                     lse_error *error) {
    static const char *const stages[] = {[LSE_STARTING] = "starting",
                                         [LSE_UNDER_WAY] = "under_way",
                                         [LSE_CHECKING] = "checking",
                                         [LSE_FINISHED] = "finished",
                                         [LSE_STUCK_ON_BOUNDARY] = "stuck_on_boundary",
                                         [LSE_STUCK_ON_NOISE] = "stuck_on_noise",
                                         [LSE_STUCK_ON_FAILURES] = "stuck_on_failures"};
    lse_counts n = of->verdicts->counts;
    listing list = {of, acquisition, present_suspects(of)};
    if (!list.suspect)
        return LSE_NO_MEMORY(error);
    json_t *all = cli_json_tally(of->rows, of->verdicts->done);
    all = cli_put(all, "counts",
                  json_pack("{si si si}", "H", (int)n.reliable, "L", (int)n.unreliable, "U",
                            (int)n.undecided));
    all = cli_put(all, "knobs", json_knobs(of));
    all = cli_put(all, "advice",
                  json_pack("{ss so so}", "stage", stages[advice->stage], "eta",
                            cli_real(advice->eta), "text", cli_string(advice->text)));
    all = cli_put(all, "check", cli_json_check(of));
    cli_json_list lists[] = {{"designs", of->study->designs, json_design, &list},
                             {"cells", of->study->cells, json_cell, &list}};
    return cli_json_print_long(all, lists, acquisition ? 2 : 1, error);
}

static void csv_design(const present_subject *of, const present_suspect *suspect, size_t design) {
    const lse_verdict *verdict = &of->verdicts->design[design];
    const lse_outlook *outlook = &of->outlooks[design];
    printf(",%c", verdict->verdict);
    cli_csv_number(verdict->lower);
    cli_csv_number(verdict->upper);
    cli_csv_number(outlook->p_reliable);
    cli_csv_number(verdict->eps_margin);
    cli_csv_number(outlook->worst_mean);
    cli_csv_number(rank_of(outlook));
    printf(",%s,", lse_grounds_name(verdict->grounds));
    for (size_t i = 0, listed = 0; suspect && i < of->check->suspects; i++)
        if (suspect[i].design == design)
            printf("%s%zu", listed++ ? " " : "", suspect[i].row->line);
}

void cli_status_csv(const present_subject *of, const double *acquisition) {
    const lse_study *study = of->study;
    size_t factors = acquisition ? study->factors : study->design_factors;
    double setting[LSE_MAX_FACTORS];
    const present_suspect *suspect = present_suspects(of);
    cli_csv_names(study, factors);
    puts(acquisition
             ? ",mean,sd,acquisition"
             : ",class,lower,upper,p_reliable,eps_margin,worst_mean,rank,grounds,suspect_lines");
    for (size_t cell = 0; cell < study->cells; cell += acquisition ? 1 : study->environments) {
        lse_cell_setting(study, cell, setting);
        cli_csv_setting(study, setting, factors);
        if (acquisition) {
            lse_prediction at = lse_model_cell(of->model, cell, of->knobs->beta);
            cli_csv_number(at.mean);
            cli_csv_number(at.sd);
            cli_csv_number(acquisition[cell]);
        } else {
            csv_design(of, suspect, cell / study->environments);
        }
        putchar('\n');
    }
}
