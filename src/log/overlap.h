/* What a table that is being imported has in common with the rows that the log knows. */
#ifndef LSE_LOG_OVERLAP_H
#define LSE_LOG_OVERLAP_H

#include "log/near.h"
#include "log/rounding.h"
#include "log/view.h"

enum { LSE_NOW, LSE_AS_IMPORTED, LSE_AT_FIRST, LSE_VERSIONS };

/* A row of the log, or after those one that has vanished from it. */
typedef struct {
    const lse_row *version[LSE_VERSIONS]; /* snapped; NULL where it is the same as now */
    lse_origin origin;
    size_t series; /* an index; 0 for all rows that came from no table */
    size_t twin;   /* its like in the table, or LSE_NONE */
    uint32_t late; /* a bit for each response that its first results lacked */
} lse_known;

/* The rows that came from one table, over all of its imports. */
typedef struct {
    size_t sheet;
    size_t rows, twins;
    size_t witnesses;       /* twins other than a blank row of the table for a run that is done */
    size_t lowest, highest; /* of the twins' places in the table */
    size_t first_run, last_run;
    bool first_twinned, last_twinned, moved; /* moved: a twin is on another line than it was */
    bool reordered;                          /* the twins are in another order than in the log */
    bool apart;                              /* its run numbers and the table's do not meet */
    bool same;                               /* the table is this one again */
    bool rolling;   /* and has dropped rows at one end as it gained others */
    bool named;     /* it is the latest from the table's file */
    bool planned;   /* some of its rows have no result yet */
    bool doubted;   /* it agrees with the table only as passes and fails may by chance */
    bool dismissed; /* and that is taken to be chance */
} lse_import_series;

typedef struct {
    const lse_view *view;
    lse_arena *arena;
    const lse_row *rows; /* the table's */
    size_t count, known_count, series_count;
    bool replicates; /* what is in doubt is new */
    lse_known *known;
    lse_import_series *series;
    lse_rounding *rounding; /* of the table's rows */
} lse_overlap;

/* rows are prepared. The arena says whether memory ran out. */
lse_overlap lse_overlap_find(lse_arena *arena, const lse_view *view, const lse_row *rows,
                             size_t count, bool replicates);
/* Whether a row of the table has another's results, but for rounding and for those that either
 * lacks. *shared says that they have one in common. */
bool lse_overlap_fits(const lse_overlap *with, const lse_row *row, const lse_row *known,
                      bool *shared);
/* The same with one in common, and with its setting too. */
bool lse_overlap_alike(const lse_overlap *with, const lse_row *row, const lse_row *known);
/* Whether a row of the table holds only results that the known row was first recorded without. */
bool lse_overlap_is_late(const lse_overlap *with, const lse_row *row, const lse_known *known);
/* Pairs the table's rows (left) with the known rows (right) that they repeat. Rows are counted, not
 * merely looked for: a table with three equal rows adds one to a log that has two. */
void lse_overlap_pair(const lse_overlap *with, lse_pairing *pairing);

#endif
