/* The fields of a row, each of which may have a column in a table. */
#ifndef LSE_LOG_FIELDS_H
#define LSE_LOG_FIELDS_H

#include "log/results.h"

/* Fields are numbered kind by kind, so the first are the row's axes. */
typedef enum {
    LSE_FIELD_FACTOR,   /* one a factor */
    LSE_FIELD_RESPONSE, /* one a response */
    LSE_FIELD_STATUS,
    LSE_FIELD_SD,    /* one a response */
    LSE_FIELD_LABEL, /* one a block */
    LSE_FIELD_TIME,
    LSE_FIELD_NOTE,
    LSE_FIELD_RUN,
    LSE_FIELD_GRADIENT, /* for each response, one a factor */
    LSE_FIELD_END,
} lse_field_kind;

/* The number of a kind's first field. */
size_t lse_field(const lse_study *study, lse_field_kind kind);

/* What a field is of. Where that is no response, no factor or no block, LSE_NONE. */
typedef struct {
    lse_field_kind kind;
    size_t response, factor, block;
} lse_field_role;
/* The field LSE_NONE has the kind LSE_FIELD_END. */
lse_field_role lse_field_role_of(const lse_study *study, size_t field);

/* A field's header. That of an sd or a gradient names its response if `qualified`: sd_warp and
 * d_warp_melt for sd and d_melt. NULL without memory. */
const char *lse_field_name(const lse_study *study, size_t field, bool qualified, lse_arena *arena);
/* The unit that the study gives a field, or "". */
const char *lse_field_unit(const lse_study *study, size_t field);
/* Whether a field holds measured numbers. */
bool lse_field_is_numeric(const lse_study *study, size_t field);

#endif
