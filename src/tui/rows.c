#include "tui/app.h"

#include <math.h>

bool tui_same_setting(const lse_study *study, const double *a, const double *b) {
    for (size_t i = 0; i < study->factors; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

bool tui_setting_whole(const lse_study *study, const double *setting) {
    for (size_t i = 0; i < study->factors; i++)
        if (isnan(setting[i]))
            return false;
    return true;
}

static bool same_reading(lse_reading a, lse_reading b) {
    if (isnan(a.value) || isnan(b.value))
        return isnan(a.value) && isnan(b.value) && a.failed == b.failed;
    return a.value == b.value && a.censor == b.censor && a.sd == b.sd && a.trials == b.trials;
}

bool tui_same_row(const lse_study *study, const lse_row *a, const lse_row *b) {
    bool same = a->status == b->status && tui_same_setting(study, a->setting, b->setting);
    for (size_t r = 0; same && r < study->responses; r++)
        same = same_reading(lse_row_reading(a, r), lse_row_reading(b, r));
    return same;
}

bool tui_row_awaits(const lse_study *study, const lse_row *row) {
    for (size_t r = 0; r < study->responses; r++)
        if (lse_row_lacks(row, r))
            return true;
    return false;
}

const lse_row *tui_awaiting_at(const tui_app *app, const double *setting, bool begun) {
    bool any = app->log.awaiting > (begun ? app->rows->pending : 0);
    for (size_t i = 0; any && i < app->rows->count; i++) {
        const lse_row *row = &app->rows->row[i];
        if ((!begun || row->status == LSE_ROW_OK) &&
            tui_same_setting(app->study, row->setting, setting) && tui_row_awaits(app->study, row))
            return row;
    }
    return NULL;
}

void tui_row_readings(const lse_study *study, const lse_row *row, lse_reading *readings) {
    for (size_t r = 0; r < study->responses; r++)
        readings[r] = row ? lse_row_reading(row, r) : (lse_reading){.value = NAN};
}

const lse_row *tui_find_row(const tui_app *app, const lse_row *like) {
    const lse_row *found = NULL;
    if (like->run && lse_rows_find_run(app->rows, like->run, &found, NULL) && found)
        return found;
    found = NULL;
    for (const lse_row *row = app->rows->row; row < app->rows->row + app->rows->count; row++)
        if ((!found || found->line != like->line) && tui_same_row(app->study, row, like))
            found = row;
    return found;
}
