#include "tui/app.h"
#include "tui/feed.h"
#include "tui/knobs.h"

#include <string.h>

static const double watch_interval = 0.4;

static bool same_factor(const lse_factor *a, const lse_factor *b) {
    bool same = strcmp(a->name, b->name) == 0 && strcmp(a->unit, b->unit) == 0 &&
                a->kind == b->kind && a->log == b->log && a->levels == b->levels &&
                a->low == b->low && a->high == b->high && a->entry == b->entry;
    for (size_t i = 0; same && i < a->levels; i++)
        same = a->labels ? strcmp(a->labels[i], b->labels[i]) == 0 : a->values[i] == b->values[i];
    return same;
}

static bool same_response(const lse_response *a, const lse_response *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->unit, b->unit) == 0 && a->aim == b->aim &&
           a->log == b->log && a->pass_fail == b->pass_fail && a->range[0] == b->range[0] &&
           a->range[1] == b->range[1];
}

static bool same_responses(const lse_study *a, const lse_study *b) {
    bool same = a->responses == b->responses;
    for (size_t r = 0; same && r < a->responses; r++)
        same = same_response(&a->response[r], &b->response[r]);
    return same;
}

/* Whether rows, settings and cells of one study mean the same in the other. */
static bool same_space(const lse_study *a, const lse_study *b) {
    bool same = a->factors == b->factors && a->design_factors == b->design_factors &&
                a->designs == b->designs && same_responses(a, b) && a->blocks == b->blocks;
    for (size_t i = 0; same && i < a->blocks; i++)
        same = strcmp(a->block[i], b->block[i]) == 0;
    for (size_t i = 0; same && i < a->factors; i++)
        same = same_factor(&a->factor[i], &b->factor[i]);
    for (size_t i = 0; same && i < a->entries; i++) {
        const lse_entry *one = &a->entry[i], *other = &b->entry[i];
        same = one->rows == other->rows &&
               (!one->rows || memcmp(one->level, other->level,
                                     one->rows * one->factors * sizeof *one->level) == 0);
    }
    /* Other constraints may leave as many designs, and yet other ones. */
    for (size_t cell = 0; same && cell < a->cells; cell += a->environments)
        for (size_t i = 0; same && i < a->design_factors; i++)
            same = lse_cell_level(a, cell, i) == lse_cell_level(b, cell, i);
    return same;
}

/* Loads the study, and the knobs that its file has without the command line's overrides. */
static lse_study *load_study(const tui_options *options, lse_knobs *file_knobs, lse_error *error) {
    lse_study *study =
        lse_study_load(options->study_path, options->overrides, options->override_count, error);
    if (!study)
        return NULL;
    lse_study *plain =
        options->override_count ? lse_study_load(options->study_path, NULL, 0, NULL) : NULL;
    bool alike = plain && plain->responses == study->responses;
    for (size_t r = 0; alike && r < study->responses; r++)
        alike = plain->response[r].aim == study->response[r].aim;
    *file_knobs = alike ? plain->knobs : study->knobs;
    lse_study_free(plain);
    return study;
}

/* Starts afresh on a study with other factors. On failure nothing has changed. */
static bool adopt_space(tui_app *app, lse_study *study, lse_error *error) {
    if (!tui_log_open(app, study, error))
        return false;
    tui_rig_close(&app->rig);
    tui_results_clear(app);
    lse_rows_free(app->entries.last);
    app->entries.last = NULL;
    lse_study *old = app->study;
    app->study = lse_study_retain(study);
    tui_take_rows(app);
    /* Without these nothing can be drawn. */
    app->quit = !tui_cursor_reset(app, old) || !tui_views_reset(app);
    lse_study_free(old);
    return !app->quit || LSE_NO_MEMORY(error);
}

bool tui_files_open(tui_app *app, lse_error *error) {
    tui_file_changed(app->options->study_path, &app->files.study_seen);
    lse_study *study = load_study(app->options, &app->files.knobs, error);
    bool opened = study && adopt_space(app, study, error);
    if (opened) {
        app->knobs = study->knobs;
        tui_refit(app);
        if (study->warning)
            tui_say(app, TUI_WARNING, "%s", study->warning);
    }
    lse_study_free(study);
    return opened;
}

/* Overrides outlive a reload, unless the file has changed that very knob. */
static lse_knobs merge_knobs(const tui_app *app, const lse_study *study, const lse_knobs *file) {
    lse_knobs knobs = *file;
    for (size_t i = 0; i < lse_knob_count(app->study); i++) {
        const lse_knob *old = &app->study->knob[i];
        size_t place = lse_knob_find(study, old->name, NULL);
        const lse_knob *now = place == LSE_NONE ? NULL : &study->knob[place];
        if (now && lse_knob_get(file, now) == lse_knob_get(&app->files.knobs, old) &&
            (now->response == LSE_NONE ||
             study->response[now->response].aim == app->study->response[old->response].aim))
            lse_knob_set(study, &knobs, now->name, lse_knob_get(&app->knobs, old), NULL);
    }
    return knobs;
}

static bool reload(tui_app *app, lse_study *study, const lse_knobs *file_knobs, lse_error *error) {
    lse_knobs knobs = merge_knobs(app, study, file_knobs);
    if (same_space(app->study, study)) {
        lse_study_free(app->study);
        app->study = lse_study_retain(study);
    } else {
        if (!adopt_space(app, study, error))
            return false;
        tui_feed_restart(app);
        if (!tui_rig_open(app, error))
            tui_set_trouble(app, TUI_RIG_TROUBLE, "The evaluator is off: %s", error->message);
    }
    app->knobs = knobs;
    app->files.knobs = *file_knobs;
    tui_refit(app);
    return true;
}

/* Waits while a value is on its way. Returns whether it read the study. */
static bool reload_if_edited(tui_app *app) {
    /* A value on its way is recorded under the study that it was measured for. */
    if (app->input.done || app->shown.panel == &tui_paste_panel || tui_rig_running(app) ||
        !tui_feed_settled(app) ||
        !tui_file_changed(app->options->study_path, &app->files.study_seen))
        return false;
    lse_error error;
    lse_knobs file_knobs;
    lse_study *study = load_study(app->options, &file_knobs, &error);
    if (study && reload(app, study, &file_knobs, &error)) {
        app->notices.trouble[TUI_STUDY_TROUBLE][0] = '\0';
        tui_say(app, TUI_ACCENT, "Reloaded the study, with its %zu measurement%s.",
                app->rows->measurements, lse_plural(app->rows->measurements));
        if (study->warning)
            tui_say(app, TUI_WARNING, "Reloaded the study. %s", study->warning);
    } else {
        tui_set_trouble(app, TUI_STUDY_TROUBLE,
                        "The study cannot be read, so this is its last "
                        "good state: %s",
                        error.message);
    }
    lse_study_free(study);
    return true;
}

void tui_reload(tui_app *app) {
    app->files.study_seen.st_size = -1;
}

void tui_save_command(tui_app *app) {
    char saved[TUI_LINE_SIZE] = "";
    lse_error error;
    /* An edit that has not been noticed yet must not be saved over. */
    reload_if_edited(app);
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        if (tui_knob_overridden(app, &app->study->knob[i]))
            present_append(saved, sizeof saved, "%s%s %g", *saved ? ", " : "",
                           app->study->knob[i].name,
                           lse_knob_get(&app->knobs, &app->study->knob[i]));
    if (!*saved) {
        tui_say(app, TUI_ACCENT, "Nothing to save: the knobs are the study's.");
    } else if (lse_study_save_knobs(app->study, &app->knobs, &error)) {
        app->files.knobs = app->knobs;
        tui_file_changed(app->options->study_path, &app->files.study_seen);
        tui_say(app, TUI_ACCENT, "Saved %s in %s", saved, app->study->path);
    } else {
        tui_refuse(app, "saved", &error);
    }
}

bool tui_files_watch(tui_app *app) {
    if (lse_seconds() < app->files.watch_at)
        return false;
    app->files.watch_at = lse_seconds() + watch_interval;
    bool log_changed = tui_log_watch(app);
    /* A study that the log did not fit may fit it now. */
    if (log_changed && app->notices.trouble[TUI_STUDY_TROUBLE][0])
        tui_reload(app);
    return reload_if_edited(app) || log_changed;
}

void tui_files_free(tui_app *app) {
    app->worker = NULL;
    tui_views_free(app);
    tui_results_clear(app);
    tui_cursor_free(&app->cursor);
    lse_rows_free(app->entries.last);
    lse_rows_free(app->labels.edited);
    lse_rows_free(app->results.rows);
    lse_rows_free(app->rows);
    lse_log_free(app->log.own);
    lse_log_free(app->log.shared);
    lse_study_free(app->study);
}
