/* The screen: the study and its results, which every part reads, and each part's own state. */
#ifndef LSE_TUI_APP_H
#define LSE_TUI_APP_H

#include "tui/batch.h"
#include "tui/cursor.h"
#include "tui/entry.h"
#include "tui/files.h"
#include "tui/input.h"
#include "tui/labels.h"
#include "tui/notices.h"
#include "tui/results.h"
#include "tui/rig.h"
#include "tui/rows.h"

typedef enum { TUI_STUDY_ORDER, TUI_BEST_FIRST, TUI_UNDECIDED_FIRST, TUI_ORDERS } tui_order;

/* The designs as the grid and the bounds list them. */
typedef struct {
    tui_order order;
    lse_class only; /* 0: every class */
    size_t *design; /* by place */
    size_t *place;  /* by design; LSE_NONE if filtered out */
    size_t count;
    uint64_t judged, ranked; /* what it was made from */
} tui_listing;

struct tui_app {
    const tui_options *options;
    lse_study *study;
    lse_knobs knobs;
    lse_rows *rows; /* the log as it is now */
    lse_model *model;
    lse_verdicts *verdicts; /* of that model; always NULL with a goal */

    tui_terminal terminal;
    tui_worker *worker;
    tui_files files;
    tui_log log;
    tui_results results;
    tui_cursor cursor;
    tui_batch batch;
    tui_listing listing;
    tui_shown shown;
    tui_notices notices;
    tui_input input;
    tui_entries entries;
    tui_labels labels;
    tui_rig rig;
    struct tui_feed *feed;
    lse_arena scratch; /* for what is worked out to draw one frame */

    int key;              /* the key being handled, or 0 for a command */
    const char *argument; /* the text after a command, or "" */
    bool quit, mouse;
};

#endif
