/* The grid's tiles and their marks. A tile of several cells shows the worst of them, so that
 * shrinking the grid hides no failure. */
#include "tui/grid.h"
#include "tui/words.h"

#include <math.h>

enum { SAMPLES_A_SIDE = 4 };

/* The greatest that applies is the one to show. */
typedef int mark;
enum { NO_MARK, MEASURED, PENDING, SUSPECT, FAILED, SUGGESTED, MARKS };
static const char *const glyphs[MARKS] = {"", "•", "○", "!", "×", "◆"};

/* For LSE_NONE, the most important among the responses that decide. */
static mark mark_of(const tui_app *app, const tui_checks *checks, size_t response, size_t cell) {
    static const mark marks[PRESENT_MARKS] = {NO_MARK, MEASURED, PENDING, FAILED};
    bool all = response == LSE_NONE;
    uint32_t suspect = checks ? checks->suspect[cell] : 0;
    mark found = (all ? suspect : suspect >> response & 1) ? SUSPECT : NO_MARK;
    for (size_t r = all ? 0 : response; r < (all ? app->study->responses : response + 1); r++)
        if (!all || lse_decides(&app->study->response[r]))
            found = tui_max(found, marks[present_cell_mark(lse_model_of(app->model, r), cell)]);
    return found;
}

const char *tui_cell_glyph(const tui_app *app, const tui_checks *checks, size_t response,
                           size_t cell) {
    return glyphs[mark_of(app, checks, response, cell)];
}

/* Places in the listing, and environments; the ends are left out. */
typedef struct {
    size_t place, place_end, environment, environment_end;
} block;

static bool holds(const tui_app *app, const tui_grid *grid, const block *part, size_t cell) {
    if (cell == LSE_NONE)
        return false;
    size_t place = grid->list->place[cell / app->study->environments];
    size_t environment = cell % app->study->environments;
    return place >= part->place && place < part->place_end && environment >= part->environment &&
           environment < part->environment_end;
}

static size_t stride(size_t from, size_t to) {
    return (to - from + SAMPLES_A_SIDE - 1) / SAMPLES_A_SIDE;
}

/* Also raises *found to the block's most important mark. Predictions cost too much to make for
 * every cell in each frame, so they are of a sample and of the cell that is least sure to pass. */
static double worst_of(const tui_app *app, const tui_grid *grid, block part, mark *found) {
    const uint8_t *passing = grid->layer.passing;
    size_t weakest = LSE_NONE, environments = app->study->environments;
    for (size_t p = part.place; p < part.place_end; p++) {
        size_t first = grid->list->design[p] * environments;
        for (size_t cell = first + part.environment; cell < first + part.environment_end; cell++) {
            *found = tui_max(*found, mark_of(app, grid->checks, grid->layer.response, cell));
            weakest = weakest == LSE_NONE || passing[cell] < passing[weakest] ? cell : weakest;
        }
    }
    double worst = tui_layer_value(&grid->layer, weakest);
    for (size_t p = part.place; p < part.place_end; p += stride(part.place, part.place_end))
        for (size_t e = part.environment; e < part.environment_end;
             e += stride(part.environment, part.environment_end))
            worst = tui_layer_worse(
                &grid->layer, worst,
                tui_layer_value(&grid->layer, grid->list->design[p] * environments + e));
    return worst;
}

static void paint_number(const tui_grid *grid, int y, int x, tui_style style, double value,
                         mark found) {
    char buffer[TUI_LINE_SIZE];
    const char *text = tui_layer_text(&grid->layer, value, buffer);
    int width = grid->tile_width, digits = tui_min(grid->layer.digits, width - 1);
    int margin = (width - digits) / 2;
    bool sign = grid->layer.kind == TUI_PASSING || isnan(value);
    tui_fill(grid->cells, y, x, width, style, " ");
    /* The range was sampled, so a number may be wider than expected. */
    if (tui_width(grid->cells.look, text) > digits)
        tui_text(grid->cells, y, x + tui_max(0, margin - 1), style, text);
    else
        tui_field(grid->cells, y, x + margin, digits,
                  sign                               ? TUI_CENTRE
                  : grid->layer.kind == TUI_LIMITING ? TUI_LEFT
                                                     : TUI_RIGHT,
                  style, text);
    tui_text(grid->cells, y, x + margin + digits, style, glyphs[found]);
}

static void paint_plain(const tui_grid *grid, int y, int x, const double value[2], mark found) {
    char buffer[TUI_LINE_SIZE];
    const tui_layer *layer = &grid->layer;
    double both = tui_layer_worse(layer, value[0], value[1]);
    bool halves =
        !isnan(value[0] + value[1]) && !grid->cells.look->ascii && grid->cells.look->colours == 256;
    tui_style style = tui_layer_tile(layer, both);
    for (int i = 0; i < grid->tile_width; i++)
        tui_halves(grid->cells, y, x + i, halves ? tui_layer_tile(layer, value[0]) : style,
                   halves ? tui_layer_tile(layer, value[1]) : style);
    int middle = x + (grid->tile_width - 1) / 2;
    const char *sign = tui_layer_sign(layer, both, buffer);
    if (found)
        tui_text(grid->cells, y, middle, style | TUI_BOLD, glyphs[found]);
    else
        tui_text(grid->cells, y, middle, style, sign);
}

static void paint_cursor(const tui_grid *grid, int y, int x, double value, mark found) {
    tui_style style = TUI_CURSOR | TUI_BOLD;
    int width = grid->tile_width;
    /* The brackets take their place from the neighbours if the tile is too narrow. */
    int inside = grid->numbers ? grid->layer.digits : 1;
    int left = width >= inside + 2 ? x : x - 1;
    int right = tui_max(x + width - 1, left + inside + 1);
    if (grid->numbers) {
        paint_number(grid, y, x, style, value, found == SUGGESTED ? NO_MARK : found);
    } else {
        tui_fill(grid->cells, y, x, width, style, " ");
        tui_text(grid->cells, y, x + (width - 1) / 2, style, glyphs[found]);
    }
    tui_area wider = grid->cells;
    wider.left--;
    wider.width += 2;
    tui_text(wider, y, left + 1, style, "[");
    tui_text(wider, y, right + 1, style, "]");
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void paint_line(tui_app *app, const tui_grid *grid, int y) {
    const tui_cursor *cursor = &app->cursor;
    size_t environments = app->study->environments,
           place = (grid->first_line + (size_t)y) * grid->designs_a_line;
    size_t end = least(place + grid->designs_a_line, grid->list->count);
    size_t half = least(place + (grid->designs_a_line + 1) / 2, end);
    int cursor_x = -1;
    double cursor_value = NAN;
    mark cursor_mark = NO_MARK;
    size_t first = grid->first_tile * grid->environments_a_tile;
    for (int x = 0; x + grid->tile_width <= grid->cells.width && first < environments;
         x += grid->tile_width, first += grid->environments_a_tile) {
        size_t last = least(first + grid->environments_a_tile, environments);
        block whole = {place, end, first, last};
        mark found = !cursor->next_awaited && holds(app, grid, &whole, cursor->next_cell)
                         ? SUGGESTED
                         : NO_MARK;
        double value[2];
        value[0] = worst_of(app, grid, (block){place, half, first, last}, &found);
        value[1] =
            half < end ? worst_of(app, grid, (block){half, end, first, last}, &found) : value[0];
        if (grid->numbers)
            paint_number(grid, y, x, tui_layer_tile(&grid->layer, value[0]), value[0], found);
        else
            paint_plain(grid, y, x, value, found);
        if (tui_clicked(app, grid->cells, y, x, grid->tile_width))
            tui_go_to_cell(app, grid->list->design[place] * environments + first);
        if (cursor->placed && !cursor->awaiting && holds(app, grid, &whole, cursor->cell)) {
            cursor_x = x;
            cursor_value = value[0];
            cursor_mark = found;
        }
    }
    if (cursor_x >= 0)
        paint_cursor(grid, y, cursor_x, cursor_value, cursor_mark);
}

void tui_grid_paint(tui_app *app, const tui_grid *grid) {
    for (int y = 0; y < grid->cells.height; y++)
        paint_line(app, grid, y);
}

void tui_grid_marks_legend(const tui_app *app, const tui_grid *grid, tui_area line, int x) {
    bool failed = app->rows->failed > 0;
    for (size_t r = 0; app->study->responses > 1 && r < app->study->responses; r++)
        for (size_t i = 0; !failed && i < app->rows->count; i++)
            failed = app->rows->row[i].status != LSE_ROW_EXCLUDED &&
                     lse_row_reading(&app->rows->row[i], r).failed;
    const char *const words[MARKS] = {
        [MEASURED] = present_mark_name[PRESENT_MEASURED],
        [PENDING] = app->log.awaiting ? present_mark_name[PRESENT_PENDING] : NULL,
        [FAILED] = failed ? tui_status_name(app, LSE_ROW_FAILED) : NULL,
        [SUSPECT] = grid->checks && grid->checks->doubts.suspects ? "suspect" : NULL,
        [SUGGESTED] = "next"};
    for (int i = 0; i < MARKS; i++) {
        const char *word = words[i];
        if (word && x + 4 + tui_width(line.look, word) <= line.width) {
            x = tui_text(line, 0, x + 2, TUI_PLAIN, glyphs[i]);
            x = tui_text(line, 0, x + 1, TUI_DIM, word);
        }
    }
}
