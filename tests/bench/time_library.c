/* time_library STUDY BATCH: prints each library call's seconds and CPU seconds, for
 * bench_speed_commands.py. */
#include "levelset.h"

#include <stdlib.h>
#include <time.h>

static lse_error error;

/* Of the call since the last lap. */
static void lap(const char *call, bool ok) {
    static double wall, cpu;
    if (!ok) {
        fprintf(stderr, "time_library: %s\n", error.message);
        exit(1);
    }
    double used = (double)clock() / CLOCKS_PER_SEC;
    if (call)
        printf("%s\t%f\t%f\n", call, lse_seconds() - wall, used - cpu);
    wall = lse_seconds();
    cpu = used;
}

static void time_suggestion(const char *call, const lse_model *model, size_t count) {
    lse_plan *plan = lse_suggest(model, NULL, &(lse_request){.count = count}, NULL, &error);
    lap(call, plan);
    lse_plan_free(plan);
}

static void time_answer(const lse_model *model) {
    lse_verdicts *verdicts = lse_judge(model, NULL, &error);
    lap("lse_judge", verdicts);
    lse_outlook *outlooks = lse_allocate(lse_model_study(model)->designs, sizeof *outlooks, &error);
    lap("lse_outlooks", outlooks && lse_outlooks(model, verdicts, outlooks, NULL, &error));
    lse_answer *answer = lse_answer_of(model, verdicts, outlooks, NULL, &error);
    lap("lse_answer_of", answer);
    lap("lse_advise", lse_advise(model, verdicts, &(lse_advice){0}, &error));
    lse_answer_free(answer);
    free(outlooks);
    lse_verdicts_free(verdicts);
}

int main(int argc, char **argv) {
    lap(NULL, argc == 3 || LSE_FAIL(&error, LSE_BAD_INPUT, "give a study and a batch's size"));
    lse_study *study = lse_study_load(argv[1], NULL, 0, &error);
    lse_log *log = study ? lse_log_open(study, NULL, &error) : NULL;
    lap(NULL, log);
    lse_model *model = lse_model_fit(study, lse_log_rows(log), NULL, NULL, &error);
    lap("lse_model_fit", model);
    time_answer(model);
    time_suggestion("lse_suggest", model, 1);
    time_suggestion("lse_suggest, 8", model, strtoul(argv[2], NULL, 10));
    lse_forecast forecast[LSE_HORIZONS];
    lap("lse_forecast_of", lse_forecast_of(model, NULL, forecast, NULL, &error));
    lse_model_free(model);
    lse_log_free(log);
    lse_study_free(study);
    return 0;
}
