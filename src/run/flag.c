#include "levelset/loop.h"
#include "levelset/text.h"

#include <math.h>
#include <string.h>

static const char flag[] = "flagged: far from the expected";

/* "warp 0.31 ± 0.04", without the name if the study has one response. */
static void add_expectation(const lse_model *model, const lse_row *row, char *text, size_t size) {
    const lse_study *study = lse_model_study(model);
    char expected[2 * LSE_NUMBER_SIZE] = "value";
    lse_prediction at;
    if (lse_model_informed(model) && lse_model_predict(model, row->setting, 1, 0, &at, NULL))
        snprintf(expected, sizeof expected, "%.4g ± %.2g", at.mean, 2 * hypot(at.sd, at.noise));
    size_t used = strlen(text);
    bool named = study->responses > 1;
    snprintf(text + used, size - used, "%s%s%s%s", used ? ", " : "",
             named ? study->response[lse_model_response(model)].name : "", named ? " " : "",
             expected);
}

bool lse_row_flag(const lse_model *model, lse_row *row, char note[LSE_MESSAGE_SIZE]) {
    char expected[LSE_MESSAGE_SIZE / 2] = "";
    for (size_t r = 0; model && r < lse_model_study(model)->responses; r++)
        if (lse_model_doubts(lse_model_of(model, r), row))
            add_expectation(lse_model_of(model, r), row, expected, sizeof expected);
    if (!*expected)
        return false;
    const char *own = row->note ? row->note : "";
    /* A note of the user's is never cut short to make room. */
    if (snprintf(note, LSE_MESSAGE_SIZE, "%s %s%s%s", flag, expected, *own ? "; " : "", own) <
        LSE_MESSAGE_SIZE)
        row->note = note;
    return true;
}

bool lse_row_flagged(const lse_row *row) {
    return row->status == LSE_ROW_OK && row->note && !strncmp(row->note, flag, sizeof flag - 1);
}
