/* A run sheet: planned runs with their numbers, and room for their results. */
#ifndef PRESENT_RUN_SHEET_H
#define PRESENT_RUN_SHEET_H

#include "base/arena.h"
#include "levelset.h"

/* In the arena, whose `failed` the caller looks at. `tell` reads it back. */
lse_form present_run_sheet(const lse_study *study, const double *before, const lse_row *rows,
                           size_t count, lse_arena *arena);

#endif
