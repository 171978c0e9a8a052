/* The words for what a verdict rests on. */
#include "levelset/verdicts.h"

static const struct {
    const char *name, *text;
} words[] = {
    [LSE_BY_MODEL] = {"", ""},
    [LSE_BY_FAILURES] = {"failed_runs", "rests on runs that gave no reading"},
    [LSE_AWAITS_REPLICATE] = {"suspect_reading", "waits for a suspect reading to be repeated"},
    [LSE_NOT_ALL_AT_ONCE] = {"joint_doubt", "each cell is sure, but not all of them at once"},
    [LSE_BY_SCATTER] = {"part_scatter", "the mean passes, but too many single parts may not"},
    [LSE_BY_TOLERANCE] = {"tolerance", "would be reliable if built exactly"},
};

const char *lse_grounds_name(lse_grounds grounds) {
    return words[grounds].name;
}

const char *lse_grounds_text(lse_grounds grounds) {
    return words[grounds].text;
}
