/* Measurements: rows in memory, the log and its journal on disk, imports and streams. */
#ifndef LEVELSET_LOG_H
#define LEVELSET_LOG_H

#include "study.h"

typedef enum { LSE_ROW_OK, LSE_ROW_PENDING, LSE_ROW_FAILED, LSE_ROW_EXCLUDED } lse_row_status;

/* "pending", "failed" or "excluded"; "" for a reading in use. */
const char *lse_row_status_name(lse_row_status status);
/* Takes those words in any letter case, and ok, done, planned and cancelled. */
bool lse_row_status_parse(const char *text, lse_row_status *status, lse_error *error);

/* A reading past the instrument's range is known only to lie beyond its value. */
typedef enum { LSE_EXACT, LSE_LESS_THAN, LSE_MORE_THAN } lse_censor;

/* What one run gave for one response. */
typedef struct {
    double value; /* NAN if there is none yet. For pass or fail, the share of trials that passed */
    lse_censor censor;
    double sd;              /* this reading's standard deviation; 0 if not given */
    uint32_t trials;        /* for pass or fail, the specimens; 0 counts as 1 */
    bool failed;            /* the run gave no reading of this response, and never will */
    const double *gradient; /* NULL, or one a factor with NAN where not given */
} lse_reading;

/* Whether it is a reading or a failure, and not a result that is still to come. */
bool lse_reading_known(lse_reading reading);
/* Whether two say the same, whatever their sd and gradient. */
bool lse_same_result(lse_reading a, lse_reading b);

/* One run. A zeroed row with a setting and a value is an ordinary reading of the first response.
 * Its status is LSE_ROW_OK once it has any reading, and LSE_ROW_FAILED if every response failed. */
typedef struct {
    const double *setting; /* as measured; an excluded row may hold NAN where it fits no factor */
    /* The first response's lse_reading. */
    double value;
    lse_censor censor;
    lse_row_status status;
    double sd;
    const double *gradient;
    const char *time; /* NULL in a row to be written: now. "" if a stored row has none */
    const char *note; /* may be NULL in a row to be written. "" if a stored row has none */
    size_t line;      /* in the file that it came from, or 0 */
    size_t run;       /* its number, or 0. The log numbers the rows that it adds */
    uint32_t trials;  /* these two are the rest of the first response's reading */
    bool failed;
    const lse_reading *others;         /* one for each further response, or NULL if none is known */
    const char *label[LSE_MAX_BLOCKS]; /* one for each of the study's blocks; see lse_row_label */
} lse_row;

/* "" if the row has none in that block. */
static inline const char *lse_row_label(const lse_row *row, size_t block) {
    return row->label[block] ? row->label[block] : "";
}

/* Orders labels. Those that differ only in letter case or in leading zeros are equal. */
int lse_label_compare(const char *a, const char *b);
/* "lot B, operator Kim", or "" if the row has no label. Returns buffer. */
const char *lse_labels_describe(const lse_study *study, const lse_row *row, char *buffer,
                                size_t size);

/* Any response's reading. In a failed row every response has failed. */
lse_reading lse_row_reading(const lse_row *row, size_t response);
/* Gives the row one reading a response, which it borrows, and the status that they imply. */
void lse_row_set_readings(const lse_study *study, lse_row *row, const lse_reading *readings);
/* Whether the row is in use, and has neither a reading nor a failure for the response. */
bool lse_row_lacks(const lse_row *row, size_t response);

/* A read-only snapshot of rows. */
typedef struct lse_rows {
    size_t count;
    const lse_row *row;
    size_t measurements, pending, failed, excluded; /* rows of each status */
    const char *skipped; /* what their table held besides data, for the user to hear; or NULL */
    bool by_run;         /* their table had no factors: each is the logged run with its number */
    uint32_t unlogged;   /* a bit for each response that their log has no column for yet */
} lse_rows;

/* A deep copy of `count` rows. */
lse_rows *lse_rows_new(const lse_study *study, const lse_row *rows, size_t count, lse_error *error);
/* Rows are counted references: each retain needs its own free. */
lse_rows *lse_rows_retain(const lse_rows *rows);
void lse_rows_free(lse_rows *rows);

/* The number in "17", "R-17" or "17.0"; 0 if text is no run number. */
size_t lse_run_parse(const char *text);
/* Sets *row to the row with that number, or to NULL. A corrected row shares its number with its
 * correction, so an excluded one is the last choice. Fails if two rows in use have it. */
bool lse_rows_find_run(const lse_rows *rows, size_t run, const lse_row **row, lse_error *error);
/* Whether one row could carry out the other's plan: the nearest cell, or without a grid about the
 * same setting. */
bool lse_same_place(const lse_study *study, const lse_row *a, const lse_row *b);

/* Reads one response's typed result: "22,6", "<0.5", "failed", or for pass or fail "pass", "no",
 * "7/8" or "7 of 8". Refuses what its `range` or `log` rules out. Keeps the sd and the gradient. */
bool lse_response_parse(const lse_study *study, size_t response, const char *text,
                        lse_reading *reading, lse_error *error);
/* "22.6", "<0.5", "pass", "7 of 8", "failed", or "" while it is not known. Returns buffer. */
const char *lse_reading_text(lse_reading reading, char buffer[LSE_NUMBER_SIZE]);

typedef struct {
    const char *encoding;       /* an iconv name; NULL is UTF-8 */
    const char *const *columns; /* "NAME=HEADER": where a factor or a response stands */
    size_t column_count;
    bool force;        /* accept settings far outside their range */
    const char *sheet; /* of a workbook; NULL is the first that holds the table */
    /* For a matrix, the factor whose levels head its columns, or "FACTOR=RESPONSE"; else NULL. */
    const char *wide;
    /* NULL, or the log's rows. A table may then have a column of run numbers in place of factors.
     */
    const lse_rows *logged;
} lse_import_options;

/* Reads a table with the log's columns, all rows or none. "-" is standard input. options may be
 * NULL. */
lse_rows *lse_rows_read(const lse_study *study, const char *path, const lse_import_options *options,
                        lse_error *error);
/* The same for pasted text, which may lack a header: then the columns are the factors and
 * the responses, in order. */
lse_rows *lse_rows_parse(const lse_study *study, const char *text, size_t length,
                         const lse_import_options *options, lse_error *error);
/* Reads a table of settings alone, as pending rows. */
lse_rows *lse_settings_read(const lse_study *study, const char *path,
                            const lse_import_options *options, lse_error *error);

typedef struct lse_log lse_log;

/* Reads the log at path, or beside the study if path is NULL. A log that does not exist yet is
 * empty. Opening, refreshing and asking write nothing. Fails if the study has changed a unit. */
lse_log *lse_log_open(const lse_study *study, const char *path, lse_error *error);
/* Records that the study's units are right for the log as it stands, so that it opens again. */
bool lse_log_accept_units(const lse_study *study, const char *path, lse_error *error);
void lse_log_free(lse_log *log);
const char *lse_log_path(const lse_log *log);
/* The rows as last read or written, valid until the next call that changes the log: retain to keep.
 */
const lse_rows *lse_log_rows(const lse_log *log);
/* Reads the file again if another program changed it; cheap if none did. On failure the rows stay.
 */
bool lse_log_refresh(lse_log *log, bool *changed, lse_error *error);

/* Every write locks, takes in what others wrote, and is on disk when it returns true. When it
 * returns false the log is as it was. */

/* Adds rows, all or none. A reading or a failure ends one pending row of its nearest cell, and
 * takes its run number. Any other row keeps its number if that is free, or gets the next. */
bool lse_log_append(lse_log *log, const lse_row *rows, size_t count, lse_error *error);
/* From now on, a run that gets its first result through this handle has this label in that block,
 * unless it has one of its own. Imports do not. "" is none. */
bool lse_log_use_label(lse_log *log, size_t block, const char *label, lse_error *error);
/* What that last gave, or "". */
const char *lse_log_label_in_use(const lse_log *log, size_t block);
/* For a result that lse_log_append refused and that will not be offered again: keeps it in the
 * journal, as a lost row, whatever state the log is in. */
bool lse_log_keep(lse_log *log, const lse_row *row, lse_error *error);

/* Makes those who plan runs take turns, so that each sees the others' pending rows: waits, then
 * refreshes. The turn lasts until the log is freed, and holds up no measurement. */
bool lse_log_take_turn(lse_log *log, lse_error *error);

/* What to make of a row that could be either a correction of an earlier one or a new reading. */
typedef enum { LSE_DOUBT_REFUSED, LSE_DOUBT_CORRECTS, LSE_DOUBT_REPLICATES } lse_import_doubt;

typedef struct {
    size_t added, corrected;
    size_t filled;            /* rows that had some results, and gained others */
    size_t skipped, excluded; /* rows that the log holds; those of them that it has excluded */
    size_t renumbered;        /* added rows whose run numbers were taken */
    char correction[LSE_MESSAGE_SIZE]; /* the first in plain words, or "" */
} lse_import_result;

/* Adds a table's rows that the log lacks, and takes in its corrections. result may be NULL. */
bool lse_log_import(lse_log *log, const lse_rows *rows, lse_import_doubt doubt,
                    lse_import_result *result, lse_error *error);

/* These find `row` by its content, so it may come from an older snapshot; they fail if it is gone.
 */
/* Excludes a row, cancels a pending one (LSE_ROW_EXCLUDED), or restores one. */
bool lse_log_set_status(lse_log *log, const lse_row *row, lse_row_status status, lse_error *error);
bool lse_log_set_note(lse_log *log, const lse_row *row, const char *note, lse_error *error);
/* Gives the row the note and the labels of `annotated`, except those that are NULL. */
bool lse_log_annotate(lse_log *log, const lse_row *row, const lse_row *annotated, lse_error *error);
/* Excludes row and adds its correction under the same run number, as one write. A pending row,
 * or one that only gains results, is filled in instead. */
bool lse_log_correct(lse_log *log, const lse_row *row, const lse_row *correction, lse_error *error);
/* The same for results alone, one a response. Those that are not known leave the row's as they are.
 */
bool lse_log_fill(lse_log *log, const lse_row *row, const lse_reading *readings, lse_error *error);

/* The run number of the last row that this handle wrote and could undo, or 0. */
size_t lse_log_last_written(const lse_log *log);
/* Takes back this handle's last write, or makes it again. Nothing is deleted: an added row becomes
 * excluded. summary says in plain words what changed. Fails with LSE_BAD_INPUT if there is none. */
bool lse_log_undo(lse_log *log, char summary[LSE_MESSAGE_SIZE], lse_error *error);
bool lse_log_redo(lse_log *log, char summary[LSE_MESSAGE_SIZE], lse_error *error);

/* Acknowledged rows that the journal holds and the log has lost. Never NULL; valid as lse_log_rows.
 */
const lse_rows *lse_log_lost(const lse_log *log);
/* Rows that another program has changed in the log, as the journal has them. Valid likewise. */
const lse_rows *lse_log_changed(const lse_log *log);
/* Puts lost and changed rows back, or with restore false records that the log is right. */
bool lse_log_recover(lse_log *log, bool restore, lse_error *error);
/* Records that the changes were meant, and leaves the lost rows undecided. */
bool lse_log_keep_changes(lse_log *log, lse_error *error);
/* Something else that the user should hear about the log as read (a torn last line), or NULL. */
const char *lse_log_warning(const lse_log *log);
/* The log's columns that are the user's own, and mean nothing to the study. */
typedef struct {
    size_t count;
    const char *const *header;
    const char *const *text; /* rows x count */
} lse_own_columns;
/* Reads the log again, so that they are those of lse_log_rows. */
lse_own_columns *lse_log_own_columns(lse_log *log, lse_error *error);
void lse_own_columns_free(lse_own_columns *columns);
/* Keeps in the journal a line of input that could not be recorded. */
bool lse_log_keep_rejected(lse_log *log, const char *line, const char *reason, lse_error *error);

/* A table that arrives a line at a time. */
typedef struct lse_stream lse_stream;
typedef enum { LSE_STREAM_ROW, LSE_STREAM_SKIPPED, LSE_STREAM_BAD } lse_stream_result;

lse_stream *lse_stream_new(const lse_study *study, lse_error *error);
void lse_stream_free(lse_stream *stream);
/* Takes one line without its newline. Headers, units and empty lines are skipped. *row is valid
 * until the next call. After a bad line, which fills error, the stream goes on. */
lse_stream_result lse_stream_line(lse_stream *stream, const char *line, size_t length, lse_row *row,
                                  lse_error *error);

#endif
