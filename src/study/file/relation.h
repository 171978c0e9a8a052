/* Linear relations as people write them: "2*a + b <= 80", "10 ≤ (a + b)/2 ≤ 20". */
#ifndef LSE_STUDY_FILE_RELATION_H
#define LSE_STUDY_FILE_RELATION_H

#include "base/arena.h"
#include "levelset/study.h"

/* Adds a constraint for each <=, >= or = to `constraints`, which has room for LSE_MAX_CONSTRAINTS.
 * They borrow the text. The message gives the cause and the fix; the caller adds the place. */
bool lse_relation_parse(const lse_study *study, const char *text, lse_constraint *constraints,
                        size_t *count, lse_arena *arena, lse_error *error);

#endif
