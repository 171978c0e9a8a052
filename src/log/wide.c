#include "log/wide.h"

#include "base/words.h"

#include <string.h>

typedef struct {
    lse_matrix matrix;
    const lse_study *study;
    size_t factor;
    const char *result[LSE_MAX_RESPONSES], *result_unit[LSE_MAX_RESPONSES];
} study_matrix;

static bool is_level(const void *context, const char *text) {
    const study_matrix *of = context;
    return lse_value_parse(of->study, of->factor, text, &(double){0}, NULL);
}

const lse_matrix *lse_wide_matrix(lse_layout *layout, const char *wide, lse_error *error) {
    const lse_study *study = layout->study;
    const char *equals = strchr(wide, '=');
    char name[LSE_MESSAGE_SIZE], hint[LSE_MESSAGE_SIZE / 2];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(wide, "="), wide);
    study_matrix *of = LSE_TAKE(&layout->arena, study_matrix, 1);
    if (!of)
        return LSE_NULL(LSE_NO_MEMORY(error));
    *of = (study_matrix){.study = study, .factor = lse_factor_find(study, name)};
    if (of->factor == LSE_NONE)
        return LSE_NULL(
            LSE_FAIL(error, LSE_BAD_INPUT, "--wide: the study has no factor '%.80s'; %s", name,
                     lse_word_hint(name, layout->name, study->factors, hint, sizeof hint)));
    /* The responses' fields follow the factors'. */
    size_t results = study->responses;
    for (size_t i = 0; i < results; i++) {
        of->result[i] = layout->name[study->factors + i];
        of->result_unit[i] = study->response[i].unit;
    }
    size_t unnamed = equals ? lse_response_find(study, equals + 1) : results == 1 ? 0 : LSE_NONE;
    if (equals && unnamed == LSE_NONE)
        return LSE_NULL(LSE_FAIL(
            error, LSE_BAD_INPUT, "--wide: the study has no response '%.80s'; %s", equals + 1,
            lse_word_hint(equals + 1, of->result, results, hint, sizeof hint)));
    const lse_factor *factor = &study->factor[of->factor];
    of->matrix = (lse_matrix){.factor = layout->name[of->factor],
                              .unit = factor->unit,
                              .is_level = factor->kind == LSE_CATEGORY ? is_level : NULL,
                              .context = of,
                              .results = results,
                              .result = of->result,
                              .result_unit = of->result_unit,
                              .unnamed = unnamed};
    return &of->matrix;
}

void lse_wide_hint(const lse_study *study, const lse_table *table, lse_error *error) {
    size_t absent = 0, factor = 0, column = LSE_NONE;
    for (size_t f = 0; f < study->factors; f++)
        if (lse_table_find(table, study->factor[f].name, "", &column, NULL) && column == LSE_NONE &&
            !absent++)
            factor = f;
    size_t levels = lse_table_level_columns(table, &column, (char[LSE_NUMBER_SIZE]){0});
    for (size_t i = 0; study->factor[factor].labels && i < lse_table_columns(table); i++)
        levels += lse_value_parse(study, factor, lse_table_name(table, i), &(double){0}, NULL);
    if (error && absent == 1 && levels > 1)
        lse_error_set(error, error->code, "%s, or if the columns are its levels, add --wide %s",
                      error->message, study->factor[factor].name);
}
