#include "tui/feed.h"
#include "tui/app.h"
#include "tui/inlet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 2048, HEADER_LINES = 4, FLOOD_BYTES = 1 << 14 };
static const double batch_seconds = 0.02, least_rest = 0.03, retry_seconds = 2;
/* The first rows wait so long for a model of the earlier ones, which can tell a surprise. */
static const double first_fit_seconds = 2;
/* The model waits so long for the end of a flood: a fit of its first rows would be wasted. */
static const double flood_seconds = 2;
static const double last_check_seconds = 0.5;

typedef struct tui_feed {
    lse_stream *stream;
    char *header[HEADER_LINES]; /* the first lines skipped, to tell a new stream */
    tui_inlet inlet;
    char doubted[TUI_LINE_SIZE]; /* a row that may be part of a line, until the user is asked */
    const char *doubt;
    bool flood;     /* rows come faster than they can be checked */
    bool unchecked; /* it is waiting for the first model */
    double ready_at;
    size_t lines, recorded, rejected;

    lse_rows *owner[BATCH_ROWS];
    lse_row batch[BATCH_ROWS];
    size_t waiting, journaled; /* rows; those of them that the journal holds as text */
    char bad[TUI_INLET_SIZE + 1], reason[LSE_MESSAGE_SIZE]; /* this batch's bad lines */
    size_t bad_length;
} tui_feed;

bool tui_feed_open(tui_app *app, lse_error *error) {
    if (!app->terminal.piped)
        return true;
    app->feed = lse_allocate(1, sizeof *app->feed, error);
    if (!app->feed)
        return false;
    tui_inlet_open(&app->feed->inlet);
    app->feed->unchecked = app->rows->measurements > 0;
    app->feed->ready_at = app->feed->unchecked ? lse_seconds() + first_fit_seconds : 0;
    app->feed->stream = lse_stream_new(app->study, error);
    return app->feed->stream != NULL;
}

void tui_feed_restart(tui_app *app) {
    tui_feed *feed = app->feed;
    if (!feed)
        return;
    lse_stream_free(feed->stream);
    feed->stream = lse_stream_new(app->study, NULL);
    lse_row row;
    lse_error error;
    for (size_t i = 0; feed->stream && i < HEADER_LINES && feed->header[i]; i++)
        lse_stream_line(feed->stream, feed->header[i], strlen(feed->header[i]), &row, &error);
}

static void reject(tui_app *app, const char *line, size_t length, const char *reason) {
    tui_feed *feed = app->feed;
    if (feed->bad_length == 0)
        snprintf(feed->reason, sizeof feed->reason, "%s", reason);
    else
        feed->bad[feed->bad_length++] = '\n';
    for (size_t i = 0; i < length; i++)
        feed->bad[feed->bad_length++] = (char)(line[i] ? line[i] : ' ');
    feed->rejected++;
    tui_set_trouble(app, TUI_BAD_LINE, "Not recorded from the pipe: \"%.*s\": %s",
                    (int)(length < 60 ? length : 60), line, reason);
}

/* 24.1 cut short is 2, and 150 joined late is 50, which read as well. */
static void doubt(tui_app *app, const char *line, size_t length, tui_line_kind kind) {
    tui_feed *feed = app->feed;
    feed->doubt = kind == TUI_JOINED_LINE
                      ? "The port was already sending, so this row may lack its start"
                      : "The pipe ended in mid-line, so this row may be cut short";
    reject(app, line, length, feed->doubt);
    if (length < sizeof feed->doubted)
        snprintf(feed->doubted, sizeof feed->doubted, "%.*s", (int)length, line);
}

static void remember_header(tui_feed *feed, const char *line, size_t length) {
    size_t i = 0;
    while (i < HEADER_LINES && feed->header[i])
        i++;
    if (i < HEADER_LINES && length > 1)
        feed->header[i] = strndup(line, length);
}

static void take_line(tui_app *app, const char *line, size_t length, tui_line_kind kind,
                      bool check) {
    tui_feed *feed = app->feed;
    lse_row row;
    lse_error error = {LSE_FAILED, "out of memory"};
    char note[LSE_MESSAGE_SIZE];
    feed->lines++;
    lse_stream_result result =
        feed->stream ? lse_stream_line(feed->stream, line, length, &row, &error) : LSE_STREAM_BAD;
    if (result == LSE_STREAM_SKIPPED) {
        remember_header(feed, line, length);
        return;
    }
    if (kind == TUI_JOINED_LINE) /* a fragment must not settle how later lines are read */
        tui_feed_restart(app);
    if (result == LSE_STREAM_ROW && kind != TUI_WHOLE_LINE) {
        doubt(app, line, length, kind);
        return;
    }
    if (result == LSE_STREAM_ROW && check && lse_row_flag(app->model, &row, note))
        tui_tell_if_flagged(app, &row);
    lse_rows *copy = result == LSE_STREAM_ROW ? lse_rows_new(app->study, &row, 1, &error) : NULL;
    if (copy) {
        feed->owner[feed->waiting] = copy;
        feed->batch[feed->waiting++] = *copy->row;
    } else {
        reject(app, line, length, error.message);
    }
}

/* Comparing a row with the model takes time. In a flood, rows are left to the model check. */
static void take_lines(tui_app *app, double until, double check_until) {
    tui_feed *feed = app->feed;
    const char *line;
    size_t length;
    for (tui_line_kind kind;
         feed->waiting < BATCH_ROWS &&
         (kind = tui_inlet_line(&feed->inlet, &line, &length)) != TUI_NO_LINE;) {
        if (kind == TUI_OVERLONG_LINE)
            reject(app, line, length, "the line is too long");
        else
            take_line(app, line, length, kind, lse_seconds() < check_until);
        if (lse_seconds() > until)
            break;
    }
}

/* A write costs more the longer the log is, so a flood goes in few, large ones. There is room for
 * only one inlet of bad lines. */
static void take_flood(tui_app *app, double start) {
    tui_feed *feed = app->feed;
    do
        take_lines(app, INFINITY, start + batch_seconds);
    while (feed->waiting < BATCH_ROWS && feed->bad_length == 0 &&
           lse_seconds() < start + 2 * batch_seconds &&
           tui_inlet_receive(&feed->inlet, TUI_INLET_SIZE) > 0);
}

static void forget_batch(tui_feed *feed) {
    while (feed->waiting > 0)
        lse_rows_free(feed->owner[--feed->waiting]);
    feed->journaled = 0;
}

/* Rows that wait for the log must outlast a crash. As text, they are not offered back twice. */
static void journal_waiting(tui_app *app) {
    tui_feed *feed = app->feed;
    char *lines = feed->journaled < feed->waiting ? calloc(feed->waiting, TUI_ROW_SIZE) : NULL;
    if (!lines)
        return;
    for (size_t i = feed->journaled, end = 0; i < feed->waiting; i++) {
        end += strlen(tui_row_text(app, &feed->batch[i], lines + end));
        lines[end++] = i + 1 < feed->waiting ? '\n' : '\0';
    }
    if (lse_log_keep_rejected(app->log.shared, lines, "waiting for the log to be mended", NULL))
        feed->journaled = feed->waiting;
    free(lines);
}

static bool write_batch(tui_app *app) {
    tui_feed *feed = app->feed;
    lse_error error;
    feed->bad[feed->bad_length] = '\0';
    if (feed->bad_length > 0 &&
        !lse_log_keep_rejected(app->log.shared, feed->bad, feed->reason, &error))
        present_append(app->notices.trouble[TUI_BAD_LINE], TUI_TEXT_SIZE,
                       " (nor in the journal: %s)", error.message);
    feed->bad_length = 0;
    if (feed->waiting == 0)
        return true;
    if (!lse_log_append(app->log.shared, feed->batch, feed->waiting, &error)) {
        tui_set_trouble(app, TUI_WRITE_TROUBLE, "%zu piped row%s NOT recorded, still trying: %s",
                        feed->waiting, lse_plural(feed->waiting), error.message);
        journal_waiting(app);
        return false;
    }
    app->notices.trouble[TUI_WRITE_TROUBLE][0] = '\0';
    tui_take_rows(app);
    /* Rows that were waiting at the start belong in the first suggestion. */
    if (!app->cursor.placed && (feed->recorded == 0 || lse_seconds() < app->results.held_until))
        tui_refit(app);
    feed->recorded += feed->waiting;
    forget_batch(feed);
    return true;
}

static bool has_work(const tui_feed *feed) {
    return feed->waiting > 0 || tui_inlet_has_line(&feed->inlet);
}

static bool rested(const tui_app *app) {
    return app->feed->ready_at == 0 || (app->feed->unchecked && !app->results.fitting);
}

bool tui_feed_listens(const tui_app *app) {
    const tui_feed *feed = app->feed;
    return feed && !feed->inlet.ended && !has_work(feed) && rested(app);
}

double tui_feed_due(const tui_app *app) {
    return app->feed && app->feed->ready_at > 0 ? app->feed->ready_at : INFINITY;
}

void tui_feed_work(tui_app *app, bool readable) {
    tui_feed *feed = app->feed;
    double start = lse_seconds();
    if (!feed || (start < feed->ready_at && !rested(app)))
        return;
    feed->ready_at = 0;
    feed->unchecked = false;
    /* While the log refuses rows, later ones must still reach the journal. */
    if ((readable || feed->waiting > 0) &&
        tui_inlet_receive(&feed->inlet, TUI_INLET_SIZE) > FLOOD_BYTES && !feed->flood) {
        feed->flood = true;
        app->results.held_until = start + flood_seconds;
    }
    if (!feed->flood && !has_work(feed))
        return;
    if (feed->flood)
        take_flood(app, start);
    else
        take_lines(app, start + batch_seconds, INFINITY);
    bool written = write_batch(app);
    feed->flood &= written && (has_work(feed) || tui_inlet_unread(&feed->inlet) > 0);
    if (!feed->flood)
        app->results.held_until = 0;
    double now = lse_seconds();
    feed->ready_at = now + (feed->flood ? 0
                            : written   ? fmax(least_rest, 3 * (now - start))
                                        : retry_seconds);
}

static bool record_doubted(tui_app *app, const char *text) {
    tui_feed *feed = app->feed;
    size_t rejected = feed->rejected--;
    app->notices.trouble[TUI_BAD_LINE][0] = '\0';
    take_line(app, text, strlen(text), TUI_WHOLE_LINE, true);
    if (!write_batch(app))
        feed->ready_at = lse_seconds() + retry_seconds;
    return feed->rejected < rejected;
}

bool tui_feed_ask(tui_app *app) {
    tui_feed *feed = app->feed;
    const tui_input *input = &app->input;
    if (!feed || !*feed->doubted || feed->waiting > 0 || input->done || input->pasting ||
        app->shown.panel)
        return false;
    app->notices.trouble[TUI_BAD_LINE][0] = '\0';
    tui_prompt(app, record_doubted, feed->doubted, "line> ");
    tui_ask(app, record_doubted, "record it",
            "%s. Record it as it is? Otherwise it is kept only in the journal.", feed->doubt);
    feed->doubted[0] = '\0';
    return true;
}

bool tui_feed_settled(const tui_app *app) {
    return !app->feed || app->feed->waiting == 0;
}

const char *tui_feed_status(const tui_app *app, char buffer[TUI_LINE_SIZE]) {
    const tui_feed *feed = app->feed;
    if (!feed || (feed->inlet.ended && feed->lines == 0))
        return NULL;
    snprintf(buffer, TUI_LINE_SIZE, "pipe%s: %zu row%s",
             feed->inlet.ended && !has_work(feed) ? " ended" : "", feed->recorded,
             lse_plural(feed->recorded));
    if (feed->rejected)
        present_append(buffer, TUI_LINE_SIZE, ", %zu bad", feed->rejected);
    return buffer;
}

static void write_or_print_batch(tui_app *app) {
    char text[TUI_ROW_SIZE];
    if (write_batch(app))
        return;
    tui_print_unsaved(app, app->notices.trouble[TUI_WRITE_TROUBLE]);
    for (size_t i = 0; i < app->feed->waiting; i++) {
        const lse_row *row = &app->feed->batch[i];
        tui_print_left_out(lse_log_keep(app->log.shared, row, NULL)
                               ? "kept in the journal, for 'levelset recover': "
                               : "",
                           tui_row_text(app, row, text));
    }
    forget_batch(app->feed);
}

/* Takes what has been sent so far, and does not wait for more. */
static void drain(tui_app *app) {
    tui_feed *feed = app->feed;
    double check_until = lse_seconds() + last_check_seconds;
    tui_inlet *inlet = &feed->inlet;
    /* One byte more shows a file's end. */
    for (size_t left = tui_inlet_unread(inlet) + 1, got = 1; got > 0 || has_work(feed);) {
        take_lines(app, INFINITY, check_until);
        write_or_print_batch(app);
        got = left > 0 && !has_work(feed) ? tui_inlet_receive(inlet, left) : 0;
        left -= got;
    }
    inlet->file &= inlet->ended;
    inlet->ended = true;
    take_lines(app, INFINITY, check_until);
    write_or_print_batch(app);
    if (*feed->doubted)
        tui_print_left_out("a piped line may not be whole, and is kept only in the journal: ",
                           feed->doubted);
}

void tui_feed_finish(tui_app *app) {
    tui_feed *feed = app->feed;
    if (!feed)
        return;
    drain(app);
    for (size_t i = 0; i < HEADER_LINES; i++)
        free(feed->header[i]);
    tui_inlet_close(&feed->inlet);
    lse_stream_free(feed->stream);
    free(feed);
}
