#include "cli/new/new.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const cli_flag from_flag = {
    .name = "from", .value = "TABLE", .help = "Propose factors and levels from a table"};

static bool read_title(new_draft *draft, char *answer, lse_error *error) {
    (void)error;
    snprintf(draft->title, sizeof draft->title, "%s", answer);
    return true;
}

/* An empty answer ends the list. */
static bool read_factor_name(new_draft *draft, char *answer, lse_error *error) {
    *draft->named.name = '\0';
    if (!*answer || !strcasecmp(answer, "none"))
        return draft->factors ||
               LSE_FAIL(error, LSE_BAD_INPUT, "a study needs at least one design factor");
    /* Tried in the study now, while the name can still be changed. */
    return new_read_quantity(answer, &draft->named, error) &&
           new_draft_try(draft, &draft->named, error);
}

static bool ask_factors(new_draft *draft, bool environment, lse_error *error) {
    for (size_t asked = 0;; asked++) {
        const char *question = asked         ? "Another (Enter if none)"
                               : environment ? "Environment factor (Enter if none)"
                                             : "Design factor";
        if (!new_ask(draft, question, draft->factors ? "" : NULL, read_factor_name, error))
            return false;
        if (!*draft->named.name)
            return true;
        new_factor factor = {.quantity = draft->named, .environment = environment};
        if (!new_ask_levels(draft, &factor, error))
            return false;
    }
}

static bool name_response(const new_draft *draft, char *answer, new_response *response,
                          lse_error *error) {
    (void)draft;
    return new_read_quantity(answer, &response->quantity, error);
}

static bool read_responses(new_draft *draft, char *answer, lse_error *error) {
    return new_read_responses(draft, answer, name_response, error);
}

static bool ask_from_scratch(new_draft *draft, lse_error *error) {
    new_say("\nName the result that you measure, with any unit, as in: strength (MPa)\n"
            "Part several by commas: strength (MPa), warp (mm), sealed\n");
    if (!new_ask(draft, "Response", NULL, read_responses, error))
        return false;
    new_explain_aims(draft);
    for (size_t r = 0; r < draft->responses; r++)
        if (!new_ask_aim(draft, r, NULL, error))
            return false;
    if (!new_ask_purpose(draft, error))
        return false;
    new_say("\nA design factor is something that you control, as in: cure_temp (C)\n");
    new_explain_levels(draft);
    if (!ask_factors(draft, false, error))
        return false;
    if (new_is_search(draft))
        return true;
    new_say("\nAn environment factor is one that you can set in the lab, but that varies in\n"
            "use, as in: humidity (%%)\n");
    return ask_factors(draft, true, error);
}

static bool read_alpha(new_draft *draft, char *answer, lse_error *error) {
    return lse_share_parse(answer, &draft->alpha, error);
}

static bool read_eps(new_draft *draft, char *answer, lse_error *error) {
    return lse_share_parse(answer, &draft->eps, error);
}

static bool ask_scatter(new_draft *draft, lse_error *error) {
    size_t scatter = 0, numbers = 0;
    for (size_t r = 0; r < draft->responses; r++)
        numbers += draft->response[r].has_limit && !draft->response[r].pass_fail;
    if (!numbers)
        return true;
    new_say("\nRepeated runs differ. Is that mostly error of measurement, or do the parts\n"
            "themselves vary? If they do, a design counts as reliable only if single parts\n"
            "pass.\n");
    bool answered = new_choose("Scatter", "measurement|product", &scatter, error);
    draft->product_scatter = scatter == 1;
    return answered;
}

static bool counts_parts(const new_draft *draft) {
    bool parts = draft->product_scatter || new_has_tolerances(draft);
    for (size_t r = 0; r < draft->responses; r++)
        parts |= draft->response[r].pass_fail && !draft->response[r].has_limit;
    return parts;
}

/* Otherwise a design simply passes or fails. */
static bool needs_alpha(const new_draft *draft) {
    return draft->environment_factors || counts_parts(draft);
}

static bool ask_alpha(new_draft *draft, lse_error *error) {
    new_say("\nA design is reliable if it passes in more than a share alpha of %s.\n",
            counts_parts(draft) ? "parts in use" : "conditions");
    return new_ask(draft, "alpha", "0.8", read_alpha, error);
}

/* These come last, so that answers which are piped in may end before them. */
static bool ask_about_production(new_draft *draft, lse_error *error) {
    bool has_alpha = needs_alpha(draft);
    return new_ask_tolerances(draft, error) &&
           (has_alpha || !needs_alpha(draft) || ask_alpha(draft, error));
}

static bool ask_reliability(new_draft *draft, lse_error *error) {
    if (!ask_scatter(draft, error) || (needs_alpha(draft) && !ask_alpha(draft, error)))
        return false;
    if (!draft->environment_factors)
        return true;
    new_say("\nThe weights may be wrong. Verdicts will hold even if eps / 2 of the weight moves\n"
            "to the worst conditions: 0 trusts the weights, and 0.4 is cautious.\n");
    return new_ask(draft, "eps", "0.1", read_eps, error);
}

/* Found out before the questions, not after them. */
static bool check_place(const char *path, lse_error *error) {
    struct stat info;
    if (lstat(path, &info) == 0)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s already exists; choose another name, or edit it",
                        path);
    return cli_check_writable(path, error);
}

static bool read_table(new_draft *draft, const cli_arguments *arguments, lse_error *error) {
    const char *path = cli_value(arguments, &from_flag);
    if (!path)
        return true;
    if (!strcmp(path, "-"))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--from needs a file, because standard input carries the answers");
    draft->table_path = path;
    draft->encoding = cli_value(arguments, &cli_encoding_flag);
    lse_table_options options = {.encoding = draft->encoding,
                                 .sheet = cli_value(arguments, &cli_sheet_name_flag)};
    cli_progress_reading(path);
    if (!(draft->table = lse_table_read(path, &options, error)) ||
        !new_ask_matrix(draft, options, error))
        return false;
    cli_warn(lse_table_skipped(draft->table));
    return true;
}

static bool interview(new_draft *draft, size_t *import, lse_error *error) {
    new_say("A few questions make a study. Enter takes the answer in [brackets], and every\n"
            "answer can be changed in the file later.\n\n");
    if (!new_ask(draft, "Title (optional)", "", read_title, error) ||
        !(draft->table ? new_ask_from_table : ask_from_scratch)(draft, error) ||
        (!new_is_search(draft) && !ask_reliability(draft, error)))
        return false;
    *import = draft->table && lse_table_rows(draft->table);
    bool ok = true;
    if (*import) {
        new_say("\n");
        ok = new_choose("Record the table's rows as measurements?", "no|yes", import, error);
    }
    ok = ok && (new_is_search(draft) || ask_about_production(draft, error)) &&
         new_ask_slow(draft, error) && new_ask_blocks(draft, error);
    new_say("\n");
    return ok;
}

static bool hand_over(const new_draft *draft, const cli_arguments *arguments, bool import,
                      lse_error *error) {
    cli_say("Wrote %s", arguments->study);
    CLI_SESSION(session);
    lse_import_options options = cli_import_options(arguments);
    options.sheet = import ? lse_table_sheet(draft->table) : NULL;
    options.wide = *draft->wide.name ? draft->wide.name : NULL;
    bool ok = cli_session_open(&session, arguments, error) &&
              (!import || cli_session_import(&session, cli_value(arguments, &from_flag), &options,
                                             LSE_DOUBT_REFUSED, error));
    if (ok) {
        cli_say("Next: levelset open %s", arguments->study);
        cli_say("It suggests a setting: measure there, type the result and press Enter.");
    } else if (import) {
        lse_error_prefix(error, "the study is written, but its rows await 'levelset tell': ");
    }
    return ok;
}

static bool new_study(const cli_arguments *arguments, lse_error *error) {
    new_draft draft = {.path = arguments->study, .alpha = 0.8};
    size_t import = 0;
    bool ok = check_place(draft.path, error) && read_table(&draft, arguments, error) &&
              interview(&draft, &import, error) && new_draft_save(&draft, error) &&
              hand_over(&draft, arguments, import, error);
    lse_table_free(draft.table);
    free(draft.factor);
    return ok;
}

const cli_command cli_new_command = {
    .name = "new",
    .summary = "Write a study by answering a few questions",
    .usage = "STUDY [--from TABLE]",
    .details = "The study is a commented YAML file, such as cure.yaml; an existing file is never\n"
               "overwritten. Answers may be piped in, one a line. With --from, the table's rows\n"
               "can become the first measurements.",
    .flags = (const cli_flag *const[]){&from_flag, &cli_encoding_flag, &cli_sheet_name_flag,
                                       CLI_STUDY_FLAGS, NULL},
    .run = new_study,
};
