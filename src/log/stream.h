/* What pasted blocks need of a stream beyond log.h. */
#ifndef LSE_LOG_STREAM_H
#define LSE_LOG_STREAM_H

#include "base/grow.h"
#include "log/layout.h"

enum { LSE_STREAM_SHAPES = 32 };

struct lse_stream {
    lse_study *study;
    lse_layout layout; /* without a header: the factors in order, then the responses */
    char separator;    /* of the header or the last row, a space for any blanks; 0 before either */
    char decimal;      /* once a number has shown it */
    bool headed, units_may_follow;
    bool force;        /* accept settings far outside their range */
    bool knows_runs;   /* as in a layout, for a stream that only looks for a header */
    lse_error blocked; /* why rows cannot be read until the next header; LSE_OK if they can */
    lse_table *table;  /* the last row's */
    /* The header and the first row of each shape, as a table against which to judge a new shape. */
    lse_growing earlier;
    size_t shapes;
    uint64_t shape[LSE_STREAM_SHAPES];
    lse_arena arena; /* the last row's */
    double setting[LSE_MAX_FACTORS];
};

#endif
