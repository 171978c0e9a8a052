/* What the grid's cells show: a layer, its colours, its numbers and its legend. */
#ifndef TUI_LAYERS_H
#define TUI_LAYERS_H

#include "tui/app.h"

typedef enum {
    TUI_MEAN,
    TUI_DOUBT,
    TUI_PASSING,
    TUI_ACQUISITION,
    TUI_LAYERS,
    TUI_LIMITING = TUI_LAYERS, /* stands in for the mean and the doubt of all responses together */
} tui_layer_kind;

typedef struct {
    present_subject of;
    tui_layer_kind kind;
    size_t response;           /* LSE_NONE for all of them */
    const uint8_t *passing;    /* of that response, if it decides */
    const double *acquisition; /* NULL until it is ready */
    const char *remark;        /* why it is missing or old, or NULL */
    present_axis range;        /* of the values, from a sample of the cells */
    present_scale scale;       /* of the mean */
    int power, decimals;       /* numbers are shown over 10^power */
    int digits;                /* the columns that they take */
    int tag_width;             /* of what stands for a limiting response */
    bool tags_by_start;
} tui_layer;

/* Of the response that is shown. */
tui_layer tui_layer_make(tui_app *app, tui_layer_kind kind);
/* The columns that its text could make use of. */
int tui_layer_most_digits(const tui_layer *layer);
/* Call it once the layout is known: whether cells have room for text, or for one character. */
void tui_layer_settle(tui_layer *layer, bool numbers);
/* Adds a decimal to short numbers if they then fit in so many columns. */
void tui_layer_widen(tui_layer *layer, int columns);
/* Gives up a decimal if the numbers then fit in `columns` and still tell the cells apart. */
void tui_layer_narrow(tui_layer *layer, int columns);
/* NAN where nothing is known. */
double tui_layer_value(const tui_layer *layer, size_t cell);
/* The nearer to failing, or the greater doubt or acquisition. Either may be NAN. */
double tui_layer_worse(const tui_layer *layer, double a, double b);
tui_style tui_layer_tile(const tui_layer *layer, double value);
const char *tui_layer_text(const tui_layer *layer, double value, char buffer[TUI_LINE_SIZE]);
/* The one character for a tile without room for more, or "" if its colour says it all. */
const char *tui_layer_sign(const tui_layer *layer, double value, char buffer[TUI_LINE_SIZE]);
/* Returns the column after it. */
int tui_layer_legend(const tui_layer *layer, tui_area line);

/* The tile and the sign of an lse_passing. */
tui_style tui_passing_tile(int passing);
const char *tui_passing_sign(int passing);

#endif
