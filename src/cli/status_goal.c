/* `status` for a study with a goal. */
#include "cli/status.h"

enum { MOST_IN_A_LINE = 8 }; /* factors; more are left to the table */

static const lse_row *best_row(const lse_study *study, const lse_rows *rows) {
    size_t best = lse_best_row(study, rows);
    return best == LSE_NONE ? NULL : &rows->row[best];
}

void cli_print_best(const lse_study *study, const lse_rows *rows) {
    const lse_row *best = best_row(study, rows);
    char text[LSE_MESSAGE_SIZE];
    cli_paragraph(stdout, "Best reading: %s",
                  best                                            ? present_row(study, best, text)
                  : rows->measurements && present_deciders(study) ? "none meets the limits yet"
                                                                  : "none yet");
}

json_t *cli_json_best(const lse_study *study, const lse_rows *rows) {
    const lse_row *best = best_row(study, rows);
    if (!best)
        return json_null();
    json_t *each = json_object();
    for (size_t r = 0; r < study->responses; r++)
        each = cli_put(each, study->response[r].name, cli_real(lse_row_reading(best, r).value));
    return cli_put_each(json_pack("{so so}", "x",
                                  cli_json_setting(study, best->setting, study->factors), "value",
                                  cli_real(lse_goal_reading(study, best).value)),
                        study, each);
}

static void print_csv(const lse_study *study, const lse_row *best) {
    size_t named = study->responses > 1 || study->goal.factor != LSE_NONE ? study->responses : 0;
    cli_csv_names(study, study->factors);
    fputs(",value", stdout);
    for (size_t r = 0; r < named; r++)
        cli_csv_text("%s", study->response[r].name);
    putchar('\n');
    if (!best)
        return;
    cli_csv_setting(study, best->setting, study->factors);
    cli_csv_number(lse_goal_reading(study, best).value);
    for (size_t r = 0; r < named; r++)
        cli_csv_number(lse_row_reading(best, r).value);
    putchar('\n');
}

static json_t *json_believed(const present_subject *of) {
    const lse_study *study = of->study;
    json_t *each = json_object(),
           *all = json_pack("{so}", "x",
                            cli_json_setting(study, of->optimum->setting, study->factors));
    for (size_t r = 0; r < study->responses; r++)
        each = cli_put(each, study->response[r].name,
                       cli_put_prediction(json_object(), present_believed(of, r)));
    if (present_deciders(study))
        all = cli_put(all, "p_pass", cli_real(of->optimum->chance));
    return cli_put_each(cli_put_prediction(all, of->optimum->prediction), study, each);
}

static json_t *json_status(const present_subject *of, bool done) {
    const lse_study *study = of->study;
    const lse_optimum *optimum = of->optimum;
    json_t *all =
        cli_put(cli_json_tally(study, of->rows, done), "best", cli_json_best(study, of->rows));
    all = cli_put(all, "believed", json_null());
    if (optimum) {
        json_t *importance = json_object();
        for (size_t f = 0; f < study->factors; f++)
            importance =
                cli_put(importance, study->factor[f].name, cli_real(optimum->importance[f]));
        all = cli_put(all, "believed", json_believed(of));
        all = cli_put(all, "gain", cli_real(optimum->gain));
        all = cli_put(all, "unlikely_to_gain", json_boolean(optimum->spent));
        all = cli_put(all, "importance", importance);
        all = cli_put(all, "model",
                      json_pack("{ss so}", "kernel", optimum->kernel, "cooldown",
                                cli_real(optimum->cooldown)));
    }
    return of->check ? cli_put(all, "check", cli_json_check(of)) : all;
}

static void print_text(const present_subject *of, bool done) {
    const lse_study *study = of->study;
    char text[LSE_MESSAGE_SIZE];
    cli_print_heading(study, of->rows, NULL);
    if (!of->optimum || study->factors <= MOST_IN_A_LINE)
        cli_print_best(study, of->rows);
    if (of->optimum) {
        cli_paragraph(stdout, "Believed best: %s", present_belief(of, text));
        putchar('\n');
        cli_table_print(
            present_table_of(of, present_list_best, NULL, present_best_items(study), SIZE_MAX), 0);
        cli_print_check(of);
    }
    cli_print_awaited(of);
    const char *outlook = done ? "No setting is left to measure." : present_prospect(of, text);
    if (*outlook)
        cli_paragraph(stdout, "%s", outlook);
}

/* Only a grid can run out of settings. */
static bool find_done(const present_subject *of, bool *done, lse_error *error) {
    if (!of->study->cells || of->rows->pending ||
        of->rows->measurements + of->rows->failed < of->study->cells)
        return true;
    lse_plan *plan = lse_suggest(of->model, NULL, NULL, &cli_progress, error);
    bool ok = plan != NULL;
    *done = ok && !plan->count;
    lse_plan_free(plan);
    return ok;
}

bool cli_status_goal(cli_session *session, present_subject *of, cli_format format,
                     lse_error *error) {
    bool done = false;
    if (format == CLI_CSV) {
        cli_progress_yield();
        print_csv(of->study, of->best);
        return true;
    }
    if (!cli_assess(session, of, error) || !find_done(of, &done, error)) {
        /* The best reading needs no model. */
        if (of->model || error->code != LSE_BAD_INPUT)
            return false;
        cli_say("levelset: warning: %s", error->message);
    }
    if (format == CLI_JSON)
        return cli_json_print(json_status(of, done), ",\n ", error);
    print_text(of, done);
    return true;
}
