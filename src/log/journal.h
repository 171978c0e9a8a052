/* The journal's records, which later releases must still read: see docs/developers/journal.md. */
#ifndef LSE_LOG_JOURNAL_H
#define LSE_LOG_JOURNAL_H

#include "base/arena.h"
#include "base/grow.h"
#include "levelset/log.h"

typedef enum {
    LSE_RECORD_ADDED,
    LSE_RECORD_IMPORTED,
    LSE_RECORD_CHANGED,
    LSE_RECORD_FOUND,   /* in the log, where another program put it */
    LSE_RECORD_KEPT,    /* a result that the log could not take */
    LSE_RECORD_RETIRED, /* no row: the one that it replaces is no longer missed */
} lse_record_kind;

/* Where an imported row came from. */
typedef struct {
    size_t sheet; /* the same for every import of one table as it grows; 0 if it came from none */
    size_t run, line; /* its number and its line there, or 0 */
} lse_origin;

/* The file that a sheet was imported from. */
typedef struct {
    size_t sheet;
    uint32_t file; /* the CRC of its full path; 0 if it was no file */
} lse_sheet_source;

/* One state of one row. */
typedef struct {
    lse_row row; /* as written in the log, not snapped */
    size_t id;
    lse_record_kind kind;
    lse_origin origin;
    size_t previous; /* the index of the state that it replaced, or LSE_NONE */
    bool live;       /* its write was completed, and nothing has replaced it */
} lse_state;

/* What a writer must know of the journal's end. */
typedef struct {
    size_t last_id, last_run;
    bool versioned; /* in this release's version */
    bool open_line;
    bool fields_known; /* the last `fields` record is the study's, to the letter */
} lse_journal_end;

/* Starts zeroed. It holds the states recorded under the study's factors and any of its responses.
 */
typedef struct {
    lse_arena arena;
    lse_growing states, sources;
    size_t unfinished; /* no write was completed after the state at this index began */
    const char **unit; /* of each axis, as last recorded; NULL if never */
    bool *in_use;      /* of each axis: a result has been recorded with a number on it */
    lse_journal_end end;
} lse_journal;

/* Cuts text into fields in place, and points into it. A damaged record is passed over. */
bool lse_journal_parse(lse_journal *journal, const lse_study *study, char *text, size_t length,
                       const char *name, lse_error *error);
void lse_journal_free(lse_journal *journal);

static inline lse_state *lse_state_at(const lse_journal *journal, size_t index) {
    return (lse_state *)journal->states.items + index;
}

/* Whether a row has that status in this state, or had it in an earlier one. */
bool lse_state_has_been(const lse_journal *journal, const lse_state *state, lse_row_status status);
/* Where the row came from, by this state or an earlier one. */
lse_origin lse_state_origin(const lse_journal *journal, const lse_state *state);
/* The sheet that was last imported from that file, or 0. */
size_t lse_journal_sheet(const lse_journal *journal, uint32_t file);
/* Fails if the study gives a column another unit than results were recorded in. name is the log's.
 */
bool lse_journal_check_units(const lse_journal *journal, const lse_study *study, const char *name,
                             lse_error *error);

enum { LSE_JOURNAL_VERSION = 2 };
const char *lse_record_word(lse_record_kind kind);
uint32_t lse_crc32(const char *bytes, size_t length);

#endif
