/* The settings that `predict` is asked about. */
#include "cli/predict.h"

#include <math.h>

enum { MOST_SETTINGS = 20000 };

/* How many factors a setting with NAN for the others gives: all, or the design's alone. */
static bool count_factors(const lse_study *study, const double *given, size_t *factors,
                          lse_error *error) {
    char names[LSE_MESSAGE_SIZE];
    *factors = study->design_factors;
    for (size_t f = study->design_factors; f < study->factors; f++)
        *factors = isnan(given[f]) ? *factors : study->factors;
    return !*cli_factor_names(study, *factors, given, names) ||
           LSE_FAIL(error, LSE_BAD_INPUT, "there is no value for %s; give every factor%s", names,
                    study->factors > study->design_factors ? ", or those of the design alone" : "");
}

/* Snaps a setting to the levels, and refuses one that looks mistyped. */
static bool admit(const lse_study *study, double *setting, size_t factors, bool force,
                  lse_error *error) {
    double whole[LSE_MAX_FACTORS];
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        whole[f] = f < factors ? (setting[f] = lse_value_snap(study, f, setting[f])) : factor->low;
    }
    return force || lse_setting_plausible(study, whole, error);
}

static bool read_pairs(const lse_study *study, const cli_arguments *arguments,
                       cli_settings *settings, lse_arena *arena, lse_error *error) {
    double *value = settings->value = LSE_TAKE(arena, double, study->factors);
    if (!value)
        return LSE_NO_MEMORY(error);
    for (size_t f = 0; f < study->factors; f++)
        value[f] = NAN;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (cli_pair_read(study, arguments->operands[i], value, error) == LSE_NONE) {
            lse_error_prefix(error, "%.100s: ", arguments->operands[i]);
            return false;
        }
    settings->count = 1;
    return count_factors(study, value, &settings->factors, error) &&
           admit(study, value, settings->factors, cli_has(arguments, &cli_force_flag), error);
}

static bool is_label(const void *context, const char *text) {
    const lse_study *study = context;
    for (size_t f = 0; f < study->factors; f++)
        if (study->factor[f].labels && lse_value_parse(study, f, text, &(double){0}, NULL))
            return true;
    return false;
}

static bool read_rows(const lse_study *study, const cli_arguments *arguments,
                      const lse_table *table, cli_settings *settings, lse_arena *arena,
                      lse_error *error) {
    const char *path = arguments->operands[0];
    size_t column[LSE_MAX_FACTORS] = {0};
    double given[LSE_MAX_FACTORS];
    for (size_t f = 0; f < study->factors; f++) {
        if (!lse_table_find(table, study->factor[f].name, study->factor[f].unit, &column[f], error))
            return false;
        given[f] = column[f] == LSE_NONE ? NAN : 0;
    }
    if (!count_factors(study, given, &settings->factors, error)) {
        lse_error_prefix(error, "%s: ", path);
        return false;
    }
    settings->count = lse_table_rows(table);
    settings->value = LSE_TAKE(arena, double, (settings->count * settings->factors));
    for (size_t i = 0; settings->value && i < settings->count; i++) {
        double *setting = settings->value + i * settings->factors;
        for (size_t f = 0; f < settings->factors; f++)
            if (!lse_table_value(study, f, table, i, column[f], &setting[f], error))
                return false;
        if (!admit(study, setting, settings->factors, cli_has(arguments, &cli_force_flag), error)) {
            lse_error_prefix(error, "%s:%zu: ", path, lse_table_line(table, i));
            return false;
        }
    }
    return settings->value || LSE_NO_MEMORY(error);
}

static bool read_table(const lse_study *study, const cli_arguments *arguments,
                       cli_settings *settings, lse_arena *arena, lse_error *error) {
    const char *names[LSE_MAX_FACTORS];
    for (size_t f = 0; f < study->design_factors; f++)
        names[f] = study->factor[f].name;
    lse_table_options options = {.encoding = cli_value(arguments, &cli_encoding_flag),
                                 .expected = names,
                                 .expected_count = study->design_factors,
                                 .max_rows = MOST_SETTINGS,
                                 .is_label = is_label,
                                 .context = study,
                                 .sheet = cli_value(arguments, &cli_sheet_name_flag)};
    cli_progress_reading(arguments->operands[0]);
    lse_table *table = lse_table_read(arguments->operands[0], &options, error);
    if (table)
        cli_warn(lse_table_skipped(table));
    bool ok = table && read_rows(study, arguments, table, settings, arena, error);
    lse_table_free(table);
    return ok;
}

static void warn_of_reach(const lse_study *study, const cli_settings *settings) {
    const lse_constraint *broken = NULL;
    const lse_factor *outside = NULL;
    for (size_t i = 0; i < settings->count; i++) {
        const double *setting = settings->value + i * settings->factors;
        broken = broken ? broken : lse_setting_breaks(study, setting, true);
        for (size_t f = 0; !outside && f < settings->factors; f++)
            if (setting[f] < study->factor[f].low || setting[f] > study->factor[f].high)
                outside = &study->factor[f];
    }
    if (outside)
        cli_say(
            "levelset: warning: %s is outside its range in the study, where the model only guesses",
            outside->name);
    if (broken)
        cli_say("levelset: warning: a setting breaks the constraint %s", broken->text);
}

bool cli_settings_read(const lse_study *study, const cli_arguments *arguments,
                       cli_settings *settings, lse_arena *arena, lse_error *error) {
    if (!(cli_names_table(arguments) ? read_table : read_pairs)(study, arguments, settings, arena,
                                                                error))
        return false;
    warn_of_reach(study, settings);
    return true;
}
