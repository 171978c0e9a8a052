/* A box of reliable designs that cannot grow. */
#ifndef LSE_RELIABILITY_ANSWER_WINDOW_H
#define LSE_RELIABILITY_ANSWER_WINDOW_H

#include "base/arena.h"
#include "levelset/answer.h"

/* Round an H design, in the arena, which says if memory ran out. */
lse_window lse_grow_window(const lse_study *study, const lse_verdicts *verdicts, size_t design,
                           lse_arena *arena);

#endif
