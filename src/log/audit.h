/* What the log's rows are, once they have been compared with the journal. */
#ifndef LSE_LOG_AUDIT_H
#define LSE_LOG_AUDIT_H

#include "base/words.h"
#include "log/journal.h"
#include "log/sheet.h"

typedef enum {
    LSE_AS_RECORDED, /* but for rounding and respelling */
    LSE_UNRECORDED,  /* another program added or filled it in; the next write records that */
    /* These wait for the user to decide between the log and the journal: */
    LSE_STALE,   /* an old copy of the log has brought back an earlier status, or lacks late results
                  */
    LSE_CHANGED, /* meanwhile the log's version is used */
    LSE_GARBLED, /* likelier by accident, so meanwhile the journal's version is used */
    LSE_AGREEMENTS,
} lse_agreement;

/* What is known of one row of the log. */
typedef struct {
    size_t state; /* an index into the journal, or LSE_NONE */
    lse_agreement agreement;
    bool mended;    /* the journal had more of it, which the next write puts back */
    bool regrouped; /* it is garbled by the loss of a decimal point, and not by a sort */
    bool aside;     /* it has a level that the study has not */
} lse_finding;

/* Starts zeroed. */
typedef struct {
    lse_arena arena;
    lse_row *row; /* as it is to be used, not snapped */
    lse_finding *finding;
    size_t count[LSE_AGREEMENTS], mended, aside;
    size_t *vanished; /* live states without a row, which fit the study */
    size_t vanished_count;
    char warning[LSE_MESSAGE_SIZE];
} lse_audit;

static inline bool lse_is_changed(const lse_finding *finding) {
    return finding->agreement == LSE_CHANGED || finding->agreement == LSE_GARBLED;
}

/* Fails, with the place, on a row that fits neither the study nor the journal. */
bool lse_audit_log(lse_audit *audit, const lse_sheet *sheet, const lse_journal *journal,
                   lse_error *error);
/* Adds a sentence to the warning. */
#define LSE_AUDIT_WARN(audit, ...)                                                                 \
    lse_list_add((audit)->warning, LSE_MESSAGE_SIZE, ". ", __VA_ARGS__)

#endif
