/* Which known row each row of an imported table is, though its reading may have changed. */
#ifndef LSE_LOG_IDENTITY_H
#define LSE_LOG_IDENTITY_H

#include "log/overlap.h"
#include "log/runs.h"

typedef enum {
    LSE_REPEATS,     /* it says nothing new */
    LSE_REPLACES,    /* it carries out a plan, or corrects a result */
    LSE_MAY_REPLACE, /* or it may be a replicate */
} lse_relation;

typedef struct {
    size_t *known;          /* of each row of the table: an index, or LSE_NONE */
    lse_relation *relation; /* of each row that has one */
    size_t sheet;           /* the earlier table that this one is, or 0 */
} lse_identity;

/* In the overlap's arena. With its `replicates`, no row is LSE_MAY_REPLACE. */
lse_identity lse_identify(const lse_overlap *with);
/* The same for a table by run. Fails if the log has lost one of those runs since it was read. */
bool lse_identify_by_run(const lse_overlap *with, const lse_run_index *runs, lse_identity *identity,
                         lse_error *error);

#endif
