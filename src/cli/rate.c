#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

static const cli_flag sampler_flag = {
    .name = "sampler", .value = "sobol|lattice|iid", .help = "The draws; the study's by default"};
static const cli_flag samples_flag = {
    .name = "samples", .value = "N", .help = "Draws in each of 16 rounds; 4096 by default"};

static bool print(const lse_study *study, const lse_rating *rating, size_t count, bool json,
                  lse_error *error) {
    const char *unit = present_goal_unit(study), *gap = present_gap(unit);
    if (json)
        return cli_json_print(json_pack("{so so so si si si}", "qei", cli_real(rating->qei),
                                        "error", cli_real(rating->error), "best",
                                        cli_real(rating->best), "settings", (int)count, "samples",
                                        (int)rating->draws, "rounds", LSE_RATING_ROUNDS),
                              ", ", error);
    cli_line(stdout, "q-EI %.5g%s%s, standard error %.2g", rating->qei, gap, unit, rating->error);
    cli_paragraph(stdout,
                  "That is by how much %s %zu setting%s can be expected to improve on %s %.5g%s%s.",
                  count == 1 ? "this" : "the best of these", count, lse_plural(count),
                  lse_goal_name(study), rating->best, gap, unit);
    return true;
}

static bool rate_batch(cli_session *session, const cli_arguments *arguments, const lse_rows *batch,
                       lse_error *error) {
    const lse_study *study = session->study;
    size_t sampler = study->sampler, draws = 0, factors = study->factors;
    if (!cli_choice(arguments, &sampler_flag, &sampler, error) ||
        !cli_count(arguments, &samples_flag, 1, LSE_MAX_DRAWS, &draws, error))
        return false;
    if (batch->count == 0 || batch->count > LSE_MAX_RATED)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s holds %zu settings; give from 1 to 1,000",
                        arguments->operands[0], batch->count);
    double *settings = lse_allocate(batch->count * factors, sizeof *settings, error);
    for (size_t i = 0; settings && i < batch->count; i++)
        memcpy(settings + i * factors, batch->row[i].setting, factors * sizeof *settings);
    lse_rating rating;
    bool ok = settings && cli_session_fit(session, error) &&
              lse_rate(session->model, settings, batch->count, (lse_sampler)sampler, draws, &rating,
                       &cli_progress, error);
    ok = ok && print(study, &rating, batch->count, cli_has(arguments, &cli_json_flag), error);
    free(settings);
    return ok;
}

static bool rate(const cli_arguments *arguments, lse_error *error) {
    if (!arguments->operand_count)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "rate needs a table of settings: levelset rate STUDY BATCH.csv");
    CLI_SESSION(session);
    lse_import_options options = cli_import_options(arguments);

    if (!cli_session_open(&session, arguments, error) || !lse_need_goal(session.study, error))
        return false;
    cli_progress_reading(arguments->operands[0]);
    lse_rows *batch = lse_settings_read(session.study, arguments->operands[0], &options, error);
    if (batch)
        cli_warn(batch->skipped);
    bool ok = batch && rate_batch(&session, arguments, batch, error);
    lse_rows_free(batch);
    return ok;
}

const cli_command cli_rate_command = {
    .name = "rate",
    .summary = "Rate a batch of settings by its expected improvement",
    .usage = "STUDY BATCH.csv [--sampler sobol|lattice|iid] [--samples N] [--json]",
    .details = "For a study with a goal. BATCH.csv has a column for each factor, as 'ask' prints\n"
               "it; - is standard input. The rating (q-EI) is how much the best of the batch is\n"
               "expected to improve on the best so far, in the response's unit.",
    .flags =
        (const cli_flag *const[]){&sampler_flag, &samples_flag, &cli_json_flag, &cli_encoding_flag,
                                  &cli_sheet_name_flag, CLI_STUDY_FLAGS, NULL},
    .operands = 1,
    .run = rate,
};
