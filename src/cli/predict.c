#include "cli/predict.h"

#include <math.h>

static const cli_flag csv_flag = {.name = "csv", .help = "Print CSV, a row a setting"};

/* Whole settings have responses and a chance of passing, and designs have verdicts. In a study
 * without environment factors a setting is both. */
typedef struct {
    present_subject of;
    cli_settings settings;
    lse_prediction *response; /* responses x settings, or NULL */
    bool measured[LSE_MAX_RESPONSES];
    double *p_pass;
    present_doubts doubts;
} predictions;

static const double *setting_of(const predictions *p, size_t i) {
    return p->settings.value + i * p->settings.factors;
}

/* A response that has no reading has no prediction. */
static lse_prediction response_of(const predictions *p, size_t r, size_t i) {
    return p->measured[r] ? p->response[r * p->settings.count + i] : present_no_prediction;
}

static bool predict_responses(predictions *p, lse_error *error) {
    const present_subject *of = &p->of;
    size_t count = p->settings.count;
    p->response = LSE_TAKE(of->scratch, lse_prediction, (of->study->responses * count));
    p->p_pass = LSE_TAKE(of->scratch, double, count);
    if (!p->response || !p->p_pass)
        return LSE_NO_MEMORY(error);
    for (size_t r = 0; r < of->study->responses; r++) {
        p->measured[r] = present_reading_count(of->rows, r);
        if (!lse_model_predict(lse_model_of(of->model, r), p->settings.value, count,
                               of->knobs->beta, p->response + r * count, error))
            return false;
    }
    return lse_predict_passing(of->model, NULL, p->settings.value, count, p->p_pass, &cli_progress,
                               error);
}

/* The subject only borrows these verdicts. */
static bool predict_designs(predictions *p, lse_error *error) {
    present_subject *of = &p->of;
    size_t count = p->settings.count;
    lse_verdict *design = LSE_TAKE(of->scratch, lse_verdict, count);
    lse_outlook *outlooks = LSE_TAKE(of->scratch, lse_outlook, count);
    lse_verdicts verdicts = {.knobs = *of->knobs, .design = design};
    of->verdicts = lse_arena_copy(of->scratch, &verdicts, 1, sizeof verdicts);
    of->outlooks = outlooks;
    of->own_design = p->settings.value;
    of->own_designs = count;
    if (of->scratch->failed)
        return LSE_NO_MEMORY(error);
    if (!lse_predict_designs(of->model, NULL, of->own_design, count, design, outlooks,
                             &cli_progress, error))
        return false;
    present_gather_notes(of);
    p->doubts = present_doubts_of(of);
    return true;
}

static json_t *json_item(const predictions *p, size_t i) {
    const lse_study *study = p->of.study;
    json_t *item =
        p->of.verdicts
            ? cli_json_design(&p->of, &p->doubts, i)
            : json_pack("{so}", "x", cli_json_setting(study, setting_of(p, i), study->factors));
    if (!p->response)
        return item;
    json_t *each = json_object();
    for (size_t r = 0; r < study->responses; r++)
        each = cli_put(each, study->response[r].name,
                       cli_put_prediction(json_object(), response_of(p, r, i)));
    return cli_put(cli_put(item, "responses", each), "p_pass", cli_real(p->p_pass[i]));
}

static bool print_json(const predictions *p, lse_error *error) {
    json_t *all = json_array();
    for (size_t i = 0; i < p->settings.count; i++)
        all = cli_push(all, json_item(p, i));
    return cli_json_print(all, ",\n ", error);
}

static void print_csv(const predictions *p) {
    static const char *const parts[] = {"mean", "low", "high"};
    const lse_study *study = p->of.study;
    cli_csv_names(study, study->factors);
    for (size_t k = 0; k < 3 * study->responses; k++)
        cli_csv_text("%s_%s", study->response[k / 3].name, parts[k % 3]);
    puts(p->of.verdicts ? ",p_pass,class" : ",p_pass");
    for (size_t i = 0; i < p->settings.count; i++) {
        cli_csv_setting(study, setting_of(p, i), study->factors);
        for (size_t r = 0; r < study->responses; r++) {
            cli_csv_number(response_of(p, r, i).mean);
            cli_csv_number(response_of(p, r, i).low);
            cli_csv_number(response_of(p, r, i).high);
        }
        cli_csv_number(p->p_pass[i]);
        if (p->of.verdicts)
            printf(",%c", p->of.verdicts->design[i].verdict);
        putchar('\n');
    }
}

/* A row a response, of which each setting's first has the setting and its chance. */
static void list_response(present_table *table, size_t item) {
    const predictions *p = table->context;
    const lse_study *study = p->of.study;
    size_t i = item / study->responses, r = item % study->responses;
    lse_prediction at = response_of(p, r, i);
    present_subject its = p->of;
    its.response = r;
    present_axis axis = present_empty_response(&its);
    char text[PRESENT_LABEL_SIZE], high[LSE_NUMBER_SIZE];
    present_add_setting(table, setting_of(p, i), study->factors);
    for (size_t column = 0; r && column < table->columns; column++)
        table->cell[column].text = "";
    present_add(table, PRESENT_WORD, "response", "", "%s",
                present_title(axis.name, axis.unit, text));
    present_add(table, PRESENT_FIGURE, "expected", "", "%s",
                present_estimate(at.mean, at.sd, text));
    present_add(table, PRESENT_WORD, "credibly", "", "%s to %s",
                present_estimate(at.low, at.sd, text), present_estimate(at.high, at.sd, high));
    if (present_deciders(study))
        present_add(table, PRESENT_FIGURE, "P(pass)", "", "%s",
                    r ? "" : present_percent(p->p_pass[i], text));
}

static void print_text(const predictions *p) {
    const present_subject *of = &p->of;
    if (p->response) {
        present_table table = present_table_of(of, list_response, NULL,
                                               p->settings.count * of->study->responses, SIZE_MAX);
        table.context = p;
        cli_table_print(table, 0);
    }
    if (of->verdicts) {
        cli_table_print(
            present_table_of(of, present_list_verdicts, NULL, p->settings.count, SIZE_MAX), 0);
        cli_print_notes(of, true);
    }
}

static bool work_out(cli_session *session, predictions *p, lse_error *error) {
    const lse_study *study = session->study;
    if (!cli_session_fit(session, error) || !present_check_all(&p->of, session->model, error))
        return false;
    for (size_t r = 0; r < study->responses; r++)
        if (!lse_model_informed(lse_model_of(session->model, r)))
            cli_say(
                "levelset: warning: the readings of %s are too few or too alike to predict from",
                study->response[r].name);
    cli_warn_of_suspects(session->model);
    return (p->settings.factors < study->factors || predict_responses(p, error)) &&
           (p->settings.factors > study->design_factors || lse_study_has_goal(study) ||
            predict_designs(p, error));
}

static bool predict(const cli_arguments *arguments, lse_error *error) {
    if (!arguments->operand_count)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "predict needs a setting as NAME=VALUE pairs, or a table of settings");
    CLI_SESSION(session);
    if (!cli_exclusive(arguments, &cli_json_flag, &csv_flag, error) ||
        !cli_session_open(&session, arguments, error))
        return false;
    predictions p = {.of = cli_subject(&session, &(lse_arena){0})};
    bool ok = cli_settings_read(session.study, arguments, &p.settings, p.of.scratch, error) &&
              work_out(&session, &p, error);
    cli_progress_yield();
    if (ok && cli_has(arguments, &cli_json_flag))
        ok = print_json(&p, error);
    else if (ok && !cli_has(arguments, &csv_flag))
        print_text(&p);
    else if (ok && p.response)
        print_csv(&p);
    else if (ok)
        cli_csv_designs(&p.of);
    ok = ok && (!p.of.scratch->failed || LSE_NO_MEMORY(error));
    p.of.verdicts = NULL;
    p.of.outlooks = NULL;
    present_release(&p.of);
    return ok;
}

const cli_command cli_predict_command = {
    .name = "predict",
    .summary = "Predict the responses at any setting, or judge any design",
    .usage = "STUDY NAME=VALUE... [--json | --csv]\nSTUDY TABLE [--json | --csv]",
    .details = "A setting may lie on the study's levels or between them. With every factor, it\n"
               "gets each response's expected value and credible band, and its chance of meeting\n"
               "every limit. With the design factors alone, it gets a verdict as in 'status'.\n"
               "TABLE has a column for each of those factors; - is standard input.",
    .flags =
        (const cli_flag *const[]){&cli_json_flag, &csv_flag, &cli_encoding_flag,
                                  &cli_sheet_name_flag, &cli_force_flag, CLI_STUDY_FLAGS, NULL},
    .operands = SIZE_MAX,
    .run = predict,
};
