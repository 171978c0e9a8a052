#include "tui/layers.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { SAMPLED_CELLS = 1024 };

/* The greatest value, then one a cell. */
static void *run_map(const tui_inputs *in) {
    double *values = lse_arena_take(in->memory, in->study->cells + 1, sizeof *values);
    bool made =
        values && lse_acquisition_map(in->model, &in->knobs, values + 1, in->progress, in->error);
    for (size_t i = 1; made && i <= in->study->cells; i++)
        values[0] = fmax(values[0], values[i]);
    return made ? values : NULL;
}

double tui_layer_value(const tui_layer *layer, size_t cell) {
    if (layer->kind == TUI_PASSING)
        return layer->of.verdicts->passing[cell];
    if (layer->kind == TUI_ACQUISITION)
        return layer->acquisition ? layer->acquisition[cell] : NAN;
    lse_prediction at = present_cell_prediction(&layer->of, cell);
    return layer->kind == TUI_MEAN ? at.mean : at.sd;
}

static void sample_range(tui_layer *layer) {
    size_t cells = layer->of.study->cells;
    /* A large prime step visits every environment, whatever their number. */
    for (size_t i = 0; i < SAMPLED_CELLS && i < cells; i++)
        present_include(&layer->range,
                        tui_layer_value(layer, cells <= SAMPLED_CELLS ? i : i * 1000003 % cells));
    present_include(&layer->range, tui_layer_value(layer, cells - 1));
    present_include(&layer->range, layer->kind == TUI_MEAN ? layer->of.knobs->limit->h : 0);
    if (layer->kind == TUI_MEAN)
        present_include(&layer->range, layer->of.knobs->limit->h_upper);
}

static void measure_digits(tui_layer *layer) {
    char text[LSE_NUMBER_SIZE];
    layer->digits = tui_max(3, (int)strlen(tui_layer_text(layer, layer->range.low, text)));
    layer->digits =
        tui_max(layer->digits, (int)strlen(tui_layer_text(layer, layer->range.high, text)));
}

static void choose_digits(tui_layer *layer) {
    double largest = fmax(fabs(layer->range.low), fabs(layer->range.high)),
           spread = layer->range.high - layer->range.low;
    if (!(spread > 0))
        spread = largest > 0 ? largest : 1;
    if (largest >= 1e5 || (largest > 0 && largest < 0.02))
        layer->power = (int)floor(log10(largest));
    /* A threshold near one end of the range needs finer numbers. */
    double h = layer->of.knobs->limit->h,
           nearer = fmin(h - layer->range.low,
                         fmin(layer->range.high, (h + layer->of.knobs->limit->h_upper) / 2) - h);
    if (layer->kind == TUI_MEAN && nearer > 0)
        spread = fmax(spread / 10, fmin(spread, 4 * nearer));
    layer->decimals = tui_clamp((int)ceil(1.5 - log10(spread) + layer->power), 0, 6);
    measure_digits(layer);
}

void tui_layer_widen(tui_layer *layer, int columns) {
    int added = layer->decimals == 0 ? 2 : 1;
    if (layer->digits < 5 && layer->digits + added <= columns) {
        layer->decimals++;
        layer->digits += added;
    }
}

void tui_layer_narrow(tui_layer *layer, int columns) {
    enum { FEWEST_STEPS = 15 };
    tui_layer coarser = *layer;
    if (layer->digits <= columns || coarser.decimals-- == 0)
        return;
    coarser.kind = TUI_MEAN; /* measured as numbers, whatever is shown */
    measure_digits(&coarser);
    coarser.kind = layer->kind;
    double steps =
        (layer->range.high - layer->range.low) * pow(10, coarser.decimals - layer->power);
    if (coarser.digits <= columns && steps >= FEWEST_STEPS)
        *layer = coarser;
}

tui_layer tui_layer_make(tui_app *app, tui_layer_kind kind) {
    static const tui_task map = {TUI_USES_MODEL | TUI_USES_KNOBS, run_map, NULL};
    tui_layer layer = {.of = tui_subject(app), .kind = kind, .range = present_numbers(NULL, NULL)};
    if (kind == TUI_ACQUISITION) {
        tui_result result = tui_need(app, &map, NULL, 0);
        const double *values = result.value;
        layer.acquisition = values ? values + 1 : NULL;
        layer.remark = result.fresh ? result.error : "updating…";
        if (result.fresh && values && values[0] == 0)
            layer.remark = "is zero everywhere: doubt alone chooses";
        present_include(&layer.range, values ? values[0] : 0);
    }
    /* The passing layer keeps the mean's cell width, so that the grid stays put. */
    layer.kind = kind == TUI_PASSING ? TUI_MEAN : kind;
    sample_range(&layer);
    choose_digits(&layer);
    present_axis values = present_empty_response(&layer.of);
    present_include_all(&values, (double[]){layer.range.low, layer.range.high}, 2);
    layer.scale = present_response_scale(&layer.of, values);
    layer.kind = kind;
    return layer;
}

tui_style tui_passing_tile(int passing) {
    return passing == LSE_SURELY_PASSING ? TUI_PASS_TILE
           : passing == LSE_NOT_PASSING  ? TUI_FAIL_TILE
                                         : TUI_OPEN_TILE;
}

const char *tui_passing_sign(int passing) {
    return passing == LSE_SURELY_PASSING ? "+" : passing == LSE_NOT_PASSING ? "-" : "?";
}

tui_style tui_layer_tile(const tui_layer *layer, double value) {
    if (isnan(value))
        return TUI_DIM;
    if (layer->kind == TUI_PASSING)
        return tui_passing_tile((int)lround(value));
    if (layer->kind != TUI_MEAN)
        return tui_ramp(value / layer->range.high);
    return TUI_HEAT + layer->scale.shade[present_scale_step(&layer->scale, value)];
}

const char *tui_layer_text(const tui_layer *layer, double value, char buffer[LSE_NUMBER_SIZE]) {
    if (isnan(value))
        return "·";
    if (layer->kind == TUI_PASSING)
        return tui_passing_sign((int)lround(value));
    value /= pow(10, layer->power);
    if (fabs(value) < 0.5 * pow(10, -layer->decimals))
        value = 0;
    snprintf(buffer, LSE_NUMBER_SIZE, "%.*f", layer->decimals, value);
    return buffer;
}

static int mean_legend(const tui_layer *layer, tui_area line, int x) {
    char text[LSE_NUMBER_SIZE];
    lse_aim aim = layer->of.study->response->aim;
    int direction = aim == LSE_BELOW ? -1 : 1;
    tui_style first = aim == LSE_BELOW ? TUI_RAMP - 1 : TUI_HEAT;
    bool two = aim == LSE_BETWEEN;
    double h = layer->of.knobs->limit->h;
    /* An end of the range that is only the threshold is no mean of any cell. */
    if (two || layer->range.low < h)
        x = tui_print(line, 0, x, TUI_DIM, "%s ",
                      two ? "fails" : tui_layer_text(layer, layer->range.low, text));
    x = tui_steps(line, x, first, TUI_HEAT_STEPS, direction);
    if (!two)
        x = tui_print(line, 0, x, TUI_BOLD, " %g ", h / pow(10, layer->power));
    x = tui_steps(line, x, first + TUI_HEAT_STEPS * direction, TUI_HEAT_STEPS, direction);
    if (!two && layer->range.high == h)
        return x;
    return tui_print(line, 0, x, TUI_DIM, " %s",
                     two ? "passes" : tui_layer_text(layer, layer->range.high, text));
}

int tui_layer_legend(const tui_layer *layer, tui_area line) {
    static const char *const names[TUI_LAYERS] = {"mean", "doubt (sd)", "passing", "acquisition"};
    static const char *const words[] = {"not", "maybe", "surely"};
    char text[LSE_NUMBER_SIZE];
    int x = tui_print(line, 0, 0, TUI_BOLD, "%s ", names[layer->kind]);
    if (layer->kind == TUI_PASSING) {
        for (int passing = LSE_SURELY_PASSING; passing >= LSE_NOT_PASSING; passing--) {
            x = tui_print(line, 0, x, tui_passing_tile(passing), " %s ", tui_passing_sign(passing));
            x = tui_print(line, 0, x, TUI_DIM, " %s ", words[passing]);
        }
        return x;
    }
    if (layer->kind != TUI_ACQUISITION && layer->range.low == layer->range.high)
        return tui_text(line, 0, x, TUI_DIM, "is not known yet");
    if (layer->power)
        x = tui_print(line, 0, x, TUI_BOLD, "×1e%d ", layer->power);
    if (layer->remark)
        return tui_text(line, 0, x, TUI_WARNING, layer->remark);
    if (layer->kind == TUI_MEAN)
        return mean_legend(layer, line, x);
    x = tui_steps(line, tui_text(line, 0, x, TUI_DIM, "0 "), TUI_RAMP, TUI_RAMP_STEPS, 1);
    return tui_print(line, 0, x, TUI_DIM, " %s", tui_layer_text(layer, layer->range.high, text));
}
