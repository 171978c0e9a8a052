#include "cli/sheets.h"
#include "cli/status.h"

#include "present/costs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cli_flag count_flag = {
    .name = "count", .letter = 'n', .value = "Q", .help = "Suggest Q settings to measure together"};
static const cli_flag fix_flag = {.name = "fix",
                                  .value = "NAME=VALUE",
                                  .help = "Hold a factor at a value (repeatable)",
                                  .repeats = true};
static const cli_flag same_flag = {.name = "same",
                                   .value = "NAME",
                                   .help = "Use one value of a factor, the best one (repeatable)",
                                   .repeats = true};
static const cli_flag reserve_flag = {.name = "reserve",
                                      .help = "Add the suggestions to the log as pending rows"};
static const cli_flag sheet_flag = {.name = "sheet",
                                    .value = "FILE",
                                    .help = "Reserve, and write a run sheet: .xlsx, .csv or .html",
                                    .repeats = true};
static const cli_flag pending_flag = {.name = "pending",
                                      .help = "With --sheet: list the runs reserved before"};
static const cli_flag confirm_flag = {.name = "confirm",
                                      .help = "Test the answer, or the design given by --fix"};

static bool fix_factor(const lse_study *study, const char *pair, double *fixed, lse_error *error) {
    size_t f = cli_pair_read(study, pair, fixed, error);
    if (f == LSE_NONE)
        return false;

    const lse_factor *factor = &study->factor[f];
    double value = fixed[f] = lse_value_snap(study, f, fixed[f]);
    double nearest = lse_value_settable(study, f, value);
    char low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
    if (value < factor->low || value > factor->high)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s runs from %s to %s; give a value in that range",
                        factor->name, lse_value_format(study, f, factor->low, low),
                        lse_value_format(study, f, factor->high, high));
    /* An environment is as it comes, and a design must be one that can get a verdict. */
    if (f < study->design_factors && factor->levels && nearest != value)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s has no such level; the nearest is %s",
                        factor->name, lse_value_format(study, f, nearest, low));
    return true;
}

static bool read_same(const lse_study *study, const cli_arguments *arguments, const double *fixed,
                      bool *same, lse_error *error) {
    char all[LSE_MESSAGE_SIZE];
    size_t count;
    const char *const *names = cli_values(arguments, &same_flag, &count);
    for (size_t i = 0; i < count; i++) {
        size_t f = lse_factor_find(study, names[i]);
        if (f == LSE_NONE && strchr(names[i], '='))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "--same takes a name alone; to choose the value yourself, write --fix %.100s",
                names[i]);
        if (f == LSE_NONE)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "--same: the study has no factor '%.100s'; its factors are %s",
                            names[i], cli_factor_names(study, study->factors, NULL, all));
        if (!isnan(fixed[f]))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "--same lets levelset choose %s, and --fix gives it a value; keep one",
                            study->factor[f].name);
        same[f] = true;
    }
    return true;
}

static bool find_design(const lse_study *study, const double *fixed, size_t *design,
                        lse_error *error) {
    char names[LSE_MESSAGE_SIZE];
    if (lse_study_has_goal(study))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--confirm tests a verdict, and a search for a goal has none");
    if (!fixed)
        return true;
    if (*cli_factor_names(study, study->design_factors, fixed, names))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--confirm needs a whole design: add --fix NAME=VALUE for %s", names);
    return (*design = lse_design_find(study, fixed)) != LSE_NONE ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "--confirm: no design has these values together; 'levelset status' lists them");
}

static bool read_request(const lse_study *study, const cli_arguments *arguments, double *fixed,
                         lse_request *request, lse_error *error) {
    size_t count;
    const char *const *pairs = cli_values(arguments, &fix_flag, &count);
    for (size_t i = 0; i < count; i++)
        if (!fix_factor(study, pairs[i], fixed, error)) {
            lse_error_prefix(error, "--fix %.100s: ", pairs[i]);
            return false;
        }
    request->fixed = count ? fixed : NULL;
    request->confirm = cli_has(arguments, &confirm_flag);
    return cli_count(arguments, &count_flag, 1, LSE_MAX_BATCH, &request->count, error) &&
           (!request->confirm || find_design(study, request->fixed, &request->design, error));
}

/* Of the log's pending runs with that number or a higher one. */
static bool write_sheets(const cli_session *session, const cli_arguments *arguments,
                         size_t first_run, lse_error *error) {
    size_t sheets = 0, count = 0;
    const char *const *paths = cli_values(arguments, &sheet_flag, &sheets);
    const lse_rows *logged = lse_log_rows(session->log);
    lse_spending *spending = lse_spending_of(session->study, logged, error);
    lse_row *rows = spending ? lse_allocate(logged->count + 1, sizeof *rows, error) : NULL;
    const double *before = NULL;
    for (size_t i = 0; rows && i < spending->runs; i++) {
        const lse_row *row = &logged->row[spending->order[i]];
        if (row->status == LSE_ROW_PENDING && row->run >= first_run)
            rows[count++] = *row;
        else if (!count)
            before = row->setting;
    }
    bool ok =
        rows && (count ? cli_sheets_write(paths, sheets, session->study, before, rows, count, error)
                       : LSE_FAIL(error, LSE_BAD_INPUT, "no run is pending; leave out --pending"));
    lse_spending_free(spending);
    free(rows);
    return ok;
}

static bool reserves(const cli_arguments *arguments) {
    return cli_has(arguments, &reserve_flag) || cli_has(arguments, &sheet_flag);
}

static bool reserve(const cli_session *session, const cli_arguments *arguments,
                    const lse_plan *plan, lse_error *error) {
    lse_log *log = session->log;
    if (!plan->count)
        return true;
    lse_row *rows = calloc(plan->count, sizeof *rows);
    if (!rows)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < plan->count; i++)
        rows[i] = (lse_row){
            .setting = plan->suggestion[i].setting, .value = NAN, .status = LSE_ROW_PENDING};
    bool ok = lse_log_append(log, rows, plan->count, error);
    free(rows);
    size_t last = lse_log_last_written(log);
    if (ok && plan->count == 1)
        cli_say("Reserved 1 run in %s as run %zu", lse_log_path(log), last);
    else if (ok)
        cli_say("Reserved %zu runs in %s as runs %zu to %zu", plan->count, lse_log_path(log),
                last + 1 - plan->count, last);
    if (!ok || !cli_has(arguments, &sheet_flag) ||
        write_sheets(session, arguments, last + 1 - plan->count, error))
        return ok;
    lse_error_prefix(error, "the runs are reserved, and await 'ask --pending --sheet FILE': ");
    return false;
}

static bool print_json(const lse_study *study, const lse_plan *plan, lse_error *error) {
    json_t *settings = json_array();
    for (size_t i = 0; i < plan->count; i++)
        settings = cli_push(settings,
                            cli_json_setting(study, plan->suggestion[i].setting, study->factors));
    return cli_json_print(settings, ",\n ", error);
}

static void print_csv(const lse_study *study, const lse_plan *plan) {
    cli_csv_names(study, study->factors);
    putchar('\n');
    for (size_t i = 0; i < plan->count; i++) {
        cli_csv_setting(study, plan->suggestion[i].setting, study->factors);
        putchar('\n');
    }
}

static bool deliver(const cli_session *session, const cli_arguments *arguments,
                    const lse_plan *plan, lse_error *error) {
    char cost[LSE_MESSAGE_SIZE];
    present_plan_cost(session->study, lse_run_before(lse_log_rows(session->log)), plan, cost);
    cli_progress_clear();
    if (reserves(arguments) && !reserve(session, arguments, plan, error))
        return false;
    cli_warn_of_suspects(session->model);
    if (plan->count && session->study->costs.stated)
        cli_paragraph(stderr, "%s", cost);
    if (*plan->note)
        cli_say("%s", plan->note);
    if (cli_has(arguments, &cli_json_flag))
        return print_json(session->study, plan, error);
    print_csv(session->study, plan);
    return true;
}

/* At most `most` of the runs that would confirm the answer, or all of them if it is 0. */
static bool confirm_answer(cli_session *session, const cli_arguments *arguments, size_t most,
                           lse_error *error) {
    const lse_study *study = session->study;
    present_subject of = cli_subject(session, &(lse_arena){0});
    double *settings = LSE_TAKE(of.scratch, double, (LSE_MOST_CONFIRMATIONS * study->factors));
    lse_suggestion runs[LSE_MOST_CONFIRMATIONS];
    lse_plan plan = {.suggestion = runs};
    bool ok = (settings || LSE_NO_MEMORY(error)) && cli_assess(session, &of, error) &&
              present_conclude(&of, &cli_progress, error) &&
              (of.answer->reliable ||
               LSE_FAIL(error, LSE_BAD_INPUT,
                        "--confirm: no design is reliable yet; name the one to test with --fix"));
    for (; ok && plan.count < of.answer->confirmations && (!most || plan.count < most);
         plan.count++) {
        double *setting = settings + plan.count * study->factors;
        lse_cell_setting(study, of.answer->confirmation[plan.count], setting);
        runs[plan.count] = (lse_suggestion){
            .setting = setting, .cell = of.answer->confirmation[plan.count], .worth = NAN};
    }
    if (!plan.count)
        snprintf(plan.note, sizeof plan.note,
                 "The runs that confirm the answer are all measured or pending.");
    ok = ok &&
         lse_runs_arrange(study, lse_run_before(of.rows), runs, plan.count, &plan.cost, error) &&
         deliver(session, arguments, &plan, error);
    present_release(&of);
    return ok;
}

static bool suggest(cli_session *session, const cli_arguments *arguments, lse_error *error) {
    double fixed[LSE_MAX_FACTORS];
    for (size_t f = 0; f < session->study->factors; f++)
        fixed[f] = NAN;
    bool same[LSE_MAX_FACTORS] = {false};
    lse_request request = {.insist = true, .same = same};
    if (!read_request(session->study, arguments, fixed, &request, error) ||
        !read_same(session->study, arguments, fixed, same, error))
        return false;
    if (request.confirm && !request.fixed && cli_has(arguments, &same_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--confirm with --same needs a design: give it with --fix");
    if (request.confirm && !request.fixed)
        return confirm_answer(session, arguments, request.count, error);
    lse_plan *plan = cli_session_fit(session, error)
                         ? lse_suggest(session->model, NULL, &request, &cli_progress, error)
                         : NULL;
    bool ok = plan && deliver(session, arguments, plan, error);
    lse_plan_free(plan);
    return ok;
}

static bool ask_pending(cli_session *session, const cli_arguments *arguments, lse_error *error) {
    const cli_flag *const others[] = {&count_flag,   &fix_flag,      &same_flag, &confirm_flag,
                                      &reserve_flag, &cli_json_flag, NULL};
    for (const cli_flag *const *other = others; *other; other++)
        if (!cli_exclusive(arguments, &pending_flag, *other, error))
            return false;
    if (!cli_has(arguments, &sheet_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT, "--pending needs --sheet FILE to write the runs to");
    return write_sheets(session, arguments, 0, error);
}

static bool ask(const cli_arguments *arguments, lse_error *error) {
    size_t sheets = 0;
    const char *const *paths = cli_values(arguments, &sheet_flag, &sheets);
    CLI_SESSION(session);
    if (!cli_sheets_check(paths, sheets, error) || !cli_session_open(&session, arguments, error))
        return false;
    if (cli_has(arguments, &pending_flag))
        return ask_pending(&session, arguments, error);
    cli_progress_busy("waiting for another program that plans runs");
    return (!reserves(arguments) || lse_log_take_turn(session.log, error)) &&
           suggest(&session, arguments, error);
}

const cli_command cli_ask_command = {
    .name = "ask",
    .summary = "Suggest what to measure next",
    .usage = "STUDY [-n Q] [--fix NAME=VALUE] [--reserve] [--json]\n"
             "STUDY -n Q --same NAME\n"
             "STUDY (-n Q | --pending) --sheet FILE\n"
             "STUDY --confirm [--fix NAME=VALUE...]",
    .details = "Prints the settings as CSV with a header. With nothing left to decide there are\n"
               "none. Only --reserve and --sheet write to the log; later suggestions allow for\n"
               "those rows. Fill in a sheet, and 'tell' it as often as you like. With\n"
               "change costs, a batch comes in the cheapest order to run.",
    .flags = (const cli_flag *const[]){&count_flag, &fix_flag, &same_flag, &reserve_flag,
                                       &sheet_flag, &pending_flag, &confirm_flag, &cli_json_flag,
                                       CLI_STUDY_FLAGS, NULL},
    .run = ask,
};
