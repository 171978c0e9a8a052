#include "report/report.h"
#include "cli/status.h"

#include <stdlib.h>
#include <string.h>

static const cli_flag output_flag = {.name = "output",
                                     .letter = 'o',
                                     .value = "FILE",
                                     .help = "The page to write, or - for standard output"};

/* The page is made in memory, so that a failure or Ctrl-C on the way leaves nothing behind. */
static bool publish(html *page, const report *r, const char *path, lse_error *error) {
    char *text = NULL;
    size_t length = 0;
    if (!(page->out = open_memstream(&text, &length)))
        return LSE_NO_MEMORY(error);
    cli_progress_busy("drawing the page");
    bool ok = report_write(page, r, error) && (!ferror(page->out) || LSE_NO_MEMORY(error));
    ok = (fclose(page->out) == 0 || LSE_NO_MEMORY(error)) && ok;
    cli_progress_clear();
    if (ok && strcmp(path, "-") == 0)
        fwrite(text, 1, length, stdout);
    else if (ok && (ok = lse_disk_replace(path, text, length, error)))
        cli_say("Wrote %s", path);
    free(text);
    return ok;
}

static bool run_report(const cli_arguments *arguments, lse_error *error) {
    const char *path = cli_value(arguments, &output_flag);
    if (!path)
        return LSE_FAIL(error, LSE_BAD_INPUT, "name the page to write, as in: -o report.html");
    CLI_SESSION(session);
    if (!cli_session_open(&session, arguments, error) ||
        (strcmp(path, "-") != 0 && !report_path_check(path, session.study, session.log, error)))
        return false;
    lse_own_columns *own = lse_log_own_columns(session.log, error);
    if (!own)
        return false;
    html page = {0};
    report r = {cli_subject(&session, &page.scratch), .own = own, .progress = &cli_progress};
    r.of.page = true;
    r.overrides = cli_values(arguments, &cli_set_flag, &r.override_count);
    bool ok = report_replay(&r, error) && cli_assess(&session, &r.of, error) &&
              present_conclude(&r.of, &cli_progress, error);
    lse_error cause = *error;
    /* A log too long for a model can still be listed, and searched for active directions. */
    if (!ok && !r.of.model && cause.code == LSE_BAD_INPUT)
        cli_say("levelset: warning: the report has no model: %s", r.no_model = cause.message);
    ok = (ok || r.no_model) && publish(&page, &r, path, error);
    present_release(&r.of);
    lse_own_columns_free(own);
    return ok;
}

const cli_command cli_report_command = {
    .name = "report",
    .summary = "Write the results as one web page, with plots",
    .usage = "STUDY -o FILE.html",
    .details = "The page opens with a review to sign: the answer, its window and the evidence.\n"
               "An appendix has the study, the plots, the model check and every reading. It\n"
               "needs no network and no other file, and a browser can print it or save it as a\n"
               "PDF. Values given with --set are marked as overrides.",
    .flags = (const cli_flag *const[]){&output_flag, CLI_STUDY_FLAGS, NULL},
    .run = run_report,
};
