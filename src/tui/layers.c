#include "tui/layers.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { SAMPLED_CELLS = 1024, SHORTEST_NAME = 2, USUAL_NAME = 4, LONGEST_NAME = 12 };

/* The greatest value, then one a cell. */
static void *run_map(const tui_inputs *in) {
    double *values = lse_arena_take(in->memory, in->study->cells + 1, sizeof *values);
    bool made =
        values && lse_acquisition_map(in->model, &in->knobs, values + 1, in->progress, in->error);
    for (size_t i = 1; made && i <= in->study->cells; i++)
        values[0] = fmax(values[0], values[i]);
    return made ? values : NULL;
}

/* The cell's lse_passing and its response in one number, which is least where it fails. */
static double limiting_value(const tui_layer *layer, size_t cell) {
    size_t response = layer->of.verdicts->limiting[cell];
    const lse_model *model = lse_model_of(layer->of.model, response);
    bool known = layer->passing[cell] != LSE_MAYBE_PASSING ||
                 lse_model_cell_rows(model, cell).readings ||
                 (lse_model_informed(model) && layer->of.rows->measurements);
    return known ? layer->passing[cell] * LSE_MAX_RESPONSES + (double)response : NAN;
}

static int passing_of(const tui_layer *layer, double value) {
    return (int)lround(value) / (layer->kind == TUI_LIMITING ? LSE_MAX_RESPONSES : 1);
}

static size_t response_of(double limiting) {
    return (size_t)lround(limiting) % LSE_MAX_RESPONSES;
}

double tui_layer_value(const tui_layer *layer, size_t cell) {
    if (layer->kind == TUI_LIMITING)
        return limiting_value(layer, cell);
    if (layer->kind == TUI_PASSING)
        return layer->passing[cell];
    if (layer->kind == TUI_ACQUISITION)
        return layer->acquisition ? layer->acquisition[cell] : NAN;
    lse_prediction at = present_cell_prediction(&layer->of, cell);
    return layer->kind == TUI_MEAN ? at.mean : at.sd;
}

double tui_layer_worse(const tui_layer *layer, double a, double b) {
    const lse_response *response = present_response_of(&layer->of);
    if (layer->kind == TUI_PASSING || layer->kind == TUI_LIMITING ||
        (layer->kind == TUI_MEAN && response->aim == LSE_MAXIMIZE))
        return fmin(a, b);
    if (layer->kind != TUI_MEAN || !lse_decides(response) || isnan(a) || isnan(b))
        return fmax(a, b);
    return present_margin(&layer->of, a) < present_margin(&layer->of, b) ? a : b;
}

static void sample_range(tui_layer *layer) {
    size_t cells = layer->of.study->cells;
    /* A large prime step visits every environment, whatever their number. */
    for (size_t i = 0; i < SAMPLED_CELLS && i < cells; i++)
        present_include(&layer->range,
                        tui_layer_value(layer, cells <= SAMPLED_CELLS ? i : i * 1000003 % cells));
    present_include(&layer->range, tui_layer_value(layer, cells - 1));
    present_include(&layer->range, layer->kind == TUI_MEAN ? present_limit(&layer->of).h : 0);
    if (layer->kind == TUI_MEAN)
        present_include(&layer->range, present_limit(&layer->of).h_upper);
}

static void measure_digits(tui_layer *layer) {
    char text[TUI_LINE_SIZE];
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
    double h = present_limit(&layer->of).h,
           nearer = fmin(h - layer->range.low,
                         fmin(layer->range.high, (h + present_limit(&layer->of).h_upper) / 2) - h);
    if (layer->kind == TUI_MEAN && nearer > 0)
        spread = fmax(spread / 10, fmin(spread, 4 * nearer));
    layer->decimals = tui_clamp((int)ceil(1.5 - log10(spread) + layer->power), 0, 6);
    measure_digits(layer);
}

static int longest_name(const lse_study *study) {
    int longest = 1;
    for (size_t r = 0; r < study->responses; r++)
        if (lse_decides(&study->response[r]))
            longest =
                tui_max(longest, (int)present_width(study->response[r].name, present_columns));
    return tui_min(longest, LONGEST_NAME);
}

/* Whether its cells are about all the responses together. */
static bool is_joint(const tui_layer *layer) {
    return layer->response == LSE_NONE && layer->kind != TUI_ACQUISITION;
}

int tui_layer_most_digits(const tui_layer *layer) {
    return is_joint(layer) ? 1 + tui_max(longest_name(layer->of.study), SHORTEST_NAME)
                           : layer->digits;
}

void tui_layer_widen(tui_layer *layer, int columns) {
    int added = layer->decimals == 0 ? 2 : 1;
    if (is_joint(layer))
        layer->digits = tui_clamp(columns, layer->digits, tui_layer_most_digits(layer));
    else if (layer->digits < 5 && layer->digits + added <= columns) {
        layer->decimals++;
        layer->digits += added;
    }
}

void tui_layer_narrow(tui_layer *layer, int columns) {
    enum { FEWEST_STEPS = 15 };
    tui_layer coarser = *layer;
    if (is_joint(layer)) {
        layer->digits = columns > SHORTEST_NAME ? tui_min(layer->digits, columns) : layer->digits;
        return;
    }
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
    layer.response = tui_shown_response(app);
    layer.passing = layer.response == LSE_NONE ? NULL : app->verdicts->passing_by[layer.response];
    layer.passing = layer.passing ? layer.passing : app->verdicts->passing;
    if (is_joint(&layer)) {
        layer.kind = kind == TUI_PASSING ? kind : TUI_LIMITING;
        layer.digits = tui_min(tui_layer_most_digits(&layer), 1 + USUAL_NAME);
        return layer;
    }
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
    if (layer->kind == TUI_PASSING || layer->kind == TUI_LIMITING)
        return tui_passing_tile(passing_of(layer, value));
    if (layer->kind != TUI_MEAN)
        return tui_ramp(value / layer->range.high);
    int shade = layer->scale.shade[present_scale_step(&layer->scale, value)];
    return lse_decides(present_response_of(&layer->of)) ? TUI_HEAT + shade
                                                        : tui_ramp((shade + 0.5) / PRESENT_SHADES);
}

/* The start of a response's name in so many columns, or "" if another's starts the same. */
static const char *own_start(const lse_study *study, size_t response, int columns,
                             char buffer[TUI_LINE_SIZE]) {
    const char *name = study->response[response].name;
    size_t length = 0;
    for (size_t end; name[length]; length = end) {
        end = tui_line_after(name, length);
        snprintf(buffer, TUI_LINE_SIZE, "%.*s", (int)end, name);
        if (present_width(buffer, present_columns) > columns)
            break;
    }
    for (size_t r = 0; name[length] && r < study->responses; r++)
        if (r != response && lse_decides(&study->response[r]) &&
            strncmp(study->response[r].name, name, length) == 0)
            return "";
    snprintf(buffer, TUI_LINE_SIZE, "%.*s", (int)length, name);
    return buffer;
}

/* Whether so many columns tell every response from the others by its start. */
static bool starts_differ(const lse_study *study, int columns) {
    char start[TUI_LINE_SIZE];
    for (size_t r = 0; r < study->responses; r++)
        if (lse_decides(&study->response[r]) && !*own_start(study, r, columns, start))
            return false;
    return true;
}

/* What stands for a response in a cell: the start of its name, or else its place in the study. */
static const char *tag_in(const tui_layer *layer, size_t response, char buffer[TUI_LINE_SIZE]) {
    static const char places[LSE_MAX_RESPONSES + 1] = "123456789abcdefghijklmnopqrstuvw";
    if (layer->tags_by_start)
        return own_start(layer->of.study, response, layer->tag_width, buffer);
    if (layer->tag_width > 1)
        snprintf(buffer, TUI_LINE_SIZE, "%zu", response + 1);
    else
        snprintf(buffer, TUI_LINE_SIZE, "%c", places[response]);
    return buffer;
}

void tui_layer_settle(tui_layer *layer, bool numbers) {
    layer->tag_width = numbers ? layer->digits - 1 : 1;
    layer->tags_by_start =
        layer->kind == TUI_LIMITING && starts_differ(layer->of.study, layer->tag_width);
}

const char *tui_layer_sign(const tui_layer *layer, double value, char buffer[TUI_LINE_SIZE]) {
    if (isnan(value) || layer->kind == TUI_PASSING)
        return tui_layer_text(layer, value, buffer);
    bool open = layer->kind == TUI_LIMITING && passing_of(layer, value) != LSE_SURELY_PASSING;
    return open ? tag_in(layer, response_of(value), buffer) : "";
}

const char *tui_layer_text(const tui_layer *layer, double value, char buffer[TUI_LINE_SIZE]) {
    char tag[TUI_LINE_SIZE];
    if (isnan(value))
        return "·";
    if (layer->kind == TUI_PASSING)
        return tui_passing_sign(passing_of(layer, value));
    if (layer->kind == TUI_LIMITING) {
        snprintf(buffer, TUI_LINE_SIZE, "%s", tui_passing_sign(passing_of(layer, value)));
        present_append(buffer, TUI_LINE_SIZE, "%s", tag_in(layer, response_of(value), tag));
        return buffer;
    }
    /* A chance is never shown as a certainty. */
    if (layer->kind == TUI_MEAN && present_response_of(&layer->of)->pass_fail && layer->decimals)
        value = fmin(value, 1 - pow(10, -layer->decimals - layer->power));
    value /= pow(10, layer->power);
    if (fabs(value) < 0.5 * pow(10, -layer->decimals))
        value = 0;
    snprintf(buffer, TUI_LINE_SIZE, "%.*f", layer->decimals, value);
    return buffer;
}

static int mean_legend(const tui_layer *layer, tui_area line, int x) {
    char text[TUI_LINE_SIZE];
    lse_aim aim = present_response_of(&layer->of)->aim;
    int direction = aim == LSE_BELOW ? -1 : 1;
    tui_style first = aim == LSE_BELOW ? TUI_RAMP - 1 : TUI_HEAT;
    bool two = aim == LSE_BETWEEN;
    double h = present_limit(&layer->of).h;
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

/* The tags that do not speak for themselves. */
static int tags_legend(const tui_layer *layer, tui_area line, int x) {
    const lse_study *study = layer->of.study;
    char tag[TUI_LINE_SIZE];
    bool used[LSE_MAX_RESPONSES] = {false};
    for (size_t cell = 0; cell < study->cells; cell++)
        used[layer->of.verdicts->limiting[cell]] |=
            layer->tag_width > 1 || layer->passing[cell] != LSE_SURELY_PASSING;
    for (size_t r = 0; r < study->responses; r++) {
        if (used[r]) {
            x = tui_text(line, 0, x, TUI_BOLD, tag_in(layer, r, tag));
            x = tui_print(line, 0, x, TUI_DIM, " %s ", study->response[r].name);
        }
    }
    return x;
}

static int passing_legend(tui_area line, int x, const char *const words[3]) {
    for (int passing = LSE_SURELY_PASSING; passing >= LSE_NOT_PASSING; passing--) {
        x = tui_print(line, 0, x, tui_passing_tile(passing), " %s ", tui_passing_sign(passing));
        x = tui_print(line, 0, x, TUI_DIM, " %s ", words[passing]);
    }
    return x;
}

int tui_layer_legend(const tui_layer *layer, tui_area line) {
    static const char *const names[] = {"mean", "doubt (sd)", "passing", "acquisition"};
    const lse_response *response = present_response_of(&layer->of);
    char text[TUI_LINE_SIZE];
    int x = 0;
    if (layer->kind == TUI_LIMITING) {
        static const char *const words[] = {"fails", "may pass", "passes"};
        if (layer->tags_by_start && layer->tag_width > SHORTEST_NAME)
            return tui_text(line, 0, passing_legend(line, 0, words), TUI_DIM,
                            " name: likeliest to fail");
        x = tags_legend(layer, line, tui_text(line, 0, 0, TUI_BOLD, "likeliest to fail: "));
        return x + 36 > line.width ? x : passing_legend(line, x, words);
    }
    if (layer->of.study->responses > 1 && layer->response != LSE_NONE &&
        layer->kind != TUI_ACQUISITION && (layer->kind != TUI_PASSING || lse_decides(response)))
        x = tui_print(tui_part(line, 0, 0, 1, line.width / 3), 0, 0, TUI_BOLD,
                      "%s: ", response->name);
    x = tui_print(line, 0, x, TUI_BOLD, "%s ",
                  layer->kind == TUI_MEAN && response->pass_fail ? "chance of a pass"
                                                                 : names[layer->kind]);
    if (layer->kind == TUI_PASSING)
        return passing_legend(line, x, (const char *[]){"not", "maybe", "surely"});
    if (layer->kind != TUI_ACQUISITION && layer->range.low == layer->range.high)
        return tui_text(line, 0, x, TUI_DIM, "is not known yet");
    if (layer->power)
        x = tui_print(line, 0, x, TUI_BOLD, "×1e%d ", layer->power);
    if (layer->remark)
        return tui_text(line, 0, x, TUI_WARNING, layer->remark);
    if (layer->kind == TUI_MEAN && lse_decides(response))
        return mean_legend(layer, line, x);
    x = tui_print(line, 0, x, TUI_DIM, "%s ",
                  layer->kind == TUI_MEAN ? tui_layer_text(layer, layer->range.low, text) : "0");
    x = tui_steps(line, x, TUI_RAMP, TUI_RAMP_STEPS, 1);
    return tui_print(line, 0, x, TUI_DIM, " %s", tui_layer_text(layer, layer->range.high, text));
}
