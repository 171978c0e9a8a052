/* The tuning panel: the knobs, a sentence on each, and what turning one would buy. */
#include "tui/app.h"
#include "tui/knobs.h"

#include <math.h>

enum { VALUE_COLUMNS = 15, SWEEP_POINTS = 7, MEANING_LINES = 3 };

typedef struct {
    size_t knob, count;
    lse_knobs knobs; /* with the swept one zeroed, so that turning it keeps the sweep */
    double value[SWEEP_POINTS];
} sweep_request;

typedef struct {
    sweep_request request;
    lse_counts counts[SWEEP_POINTS];
} sweep;

static bool count_at(const tui_inputs *in, const lse_knobs *knobs, lse_counts *counts,
                     const lse_progress *progress, lse_error *error) {
    if (!lse_model_suits(in->model, knobs))
        return lse_counts_after(in->study, in->rows, knobs, in->rows->measurements, counts,
                                progress, error);
    lse_verdicts *verdicts = lse_judge(in->model, knobs, error);
    if (verdicts)
        *counts = verdicts->counts;
    bool judged = verdicts != NULL;
    lse_verdicts_free(verdicts);
    return judged;
}

static void *run_sweep(const tui_inputs *in) {
    sweep *result = lse_arena_take(in->memory, 1, sizeof *result);
    const sweep_request *request = in->arguments;
    bool made = result != NULL;
    for (size_t i = 0; made && i < request->count; i++) {
        lse_knobs knobs = request->knobs;
        lse_knob_put(&knobs, &lse_model_study(in->model)->knob[request->knob], request->value[i]);
        result->request = *request;
        made = in->progress->report(in->progress->context, "trying the knob",
                                    (double)i / SWEEP_POINTS) &&
               count_at(in, &knobs, &result->counts[i], in->progress, in->error);
    }
    return made ? result : NULL;
}

/* The seconds that choosing a run takes: exactly, then with zeta. */
static void *run_timing(const tui_inputs *in) {
    double *seconds = lse_arena_take(in->memory, 2, sizeof *seconds), began = lse_seconds();
    bool made = seconds != NULL;
    /* The best of a few tries, as far as a second allows. */
    for (int i = 0; made && i < 10 && (i < 2 || lse_seconds() < began + 1); i++) {
        lse_knobs knobs = in->knobs;
        knobs.zeta *= i % 2;
        double start = lse_seconds();
        lse_plan *plan = lse_suggest(in->model, &knobs, NULL, in->progress, in->error);
        seconds[i % 2] = fmin(i < 2 ? INFINITY : seconds[i % 2], lse_seconds() - start);
        made = plan != NULL;
        lse_plan_free(plan);
    }
    return made ? seconds : NULL;
}

/* A round step of the response: about a fiftieth of the readings' spread. */
static double response_step(const tui_app *app, const lse_knob *knob) {
    present_axis range = present_response_axis(
        &(present_subject){app->study, app->rows, &app->files.knobs, .response = knob->response});
    double spread = range.high > range.low ? range.high - range.low
                    : range.low != 0       ? fabs(range.low)
                                           : 1;
    return present_round_step(spread / 100);
}

/* The next round value in a direction. */
static double turned(const tui_app *app, const lse_knob *knob, int direction) {
    double value = lse_knob_get(&app->knobs, knob);
    if (knob->kind == LSE_KNOB_ZETA || knob->kind == LSE_KNOB_GAMMA) {
        double power = value > 0 ? log10(value) : -13;
        power = direction > 0 ? floor(power + 1e-9) + 1 : ceil(power - 1e-9) - 1;
        return power < -12 ? 0 : present_tidy(pow(10, power));
    }
    double step = knob->kind == LSE_KNOB_ALPHA || knob->kind == LSE_KNOB_EPS ? 0.01
                  : knob->kind == LSE_KNOB_BETA                              ? 0.5
                                                : response_step(app, knob);
    double steps = direction > 0 ? floor(value / step + 1e-6) + 1 : ceil(value / step - 1e-6) - 1;
    return present_tidy(steps * step);
}

static sweep_request plan_sweep(const tui_app *app, const lse_knob *knob) {
    static const double stops[][SWEEP_POINTS] = {
        [LSE_KNOB_ALPHA] = {0.2, 0.4, 0.5, 0.7, 0.8, 0.9, 0.95},
        [LSE_KNOB_EPS] = {0, 0.05, 0.1, 0.2, 0.4, 0.8, 2},
        [LSE_KNOB_ETA] = {0, 0.25, 0.5, 1, 2, 5, 10},
        [LSE_KNOB_BETA] = {0.5, 1, 2, 4, 6, 9, 16},
        [LSE_KNOB_H] = {-15, -10, -5, 0, 5, 10, 15},
        [LSE_KNOB_H_UPPER] = {-15, -10, -5, 0, 5, 10, 15},
    };
    sweep_request request = {.knob = (size_t)(knob - app->study->knob), .knobs = app->knobs};
    double step =
        knob->kind == LSE_KNOB_ETA || knob->kind >= LSE_KNOB_H ? response_step(app, knob) : 1;
    double origin = knob->kind >= LSE_KNOB_H ? lse_knob_get(&app->files.knobs, knob) : 0;
    for (size_t i = 0; i < SWEEP_POINTS; i++) {
        lse_knobs trial = app->knobs;
        double value = present_tidy(origin + stops[knob->kind][i] * step);
        if (lse_knob_set(app->study, &trial, knob->name, value, NULL))
            request.value[request.count++] = value;
    }
    lse_knob_put(&request.knobs, knob, 0);
    return request;
}

/* Returns the sweep if it is fresh. */
static const sweep *draw_sweep(tui_app *app, const lse_knob *knob, tui_area area) {
    static const tui_task task = {TUI_USES_MODEL, run_sweep, NULL};
    enum { VALUE_WIDTH = 9 };
    sweep_request request = plan_sweep(app, knob);
    tui_result result = tui_need(app, &task, &request, sizeof request);
    const sweep *made = result.value;
    if (!made || made->request.knob != request.knob) {
        tui_text(area, 1, 2, TUI_DIM, result.error ? result.error : "Trying other values…");
        return NULL;
    }
    int each = snprintf(NULL, 0, "%zu", app->study->designs) + 1;
    int bar = tui_min(area.width - VALUE_WIDTH - 3 * each - 2, 60), x = VALUE_WIDTH + bar + 1;
    int y = area.height > (int)made->request.count;
    tui_style style = result.fresh ? TUI_PLAIN : TUI_DIM;
    if (y) {
        tui_print(area, 0, 0, TUI_BOLD, "%*s", VALUE_WIDTH - 1, knob->name);
        tui_print(area, 0, x, TUI_BOLD, "%*s%*s%*s", each, "H", each, "U", each, "L");
    }
    for (size_t i = 0; i < made->request.count; i++, y++) {
        lse_counts counts = made->counts[i];
        bool present = made->request.value[i] == lse_knob_get(&app->knobs, knob);
        tui_print(area, y, 0, present ? TUI_ACCENT | TUI_BOLD : style, "%*g", VALUE_WIDTH - 1,
                  made->request.value[i]);
        tui_shares(area, y, VALUE_WIDTH, bar, counts);
        tui_print(area, y, x, style, "%*zu%*zu%*zu", each, counts.reliable, each, counts.undecided,
                  each, counts.unreliable);
    }
    return result.fresh ? made : NULL;
}

static void explain_eta(const tui_app *app, const lse_knob *knob, const sweep *made, char *text,
                        size_t size) {
    const char *unit = app->study->response[knob->response].unit;
    size_t undecided = app->verdicts->counts.undecided, strict = made->counts[0].undecided;
    double now = lse_knob_get(&app->knobs, knob), eta = now;
    size_t settled = strict > undecided ? strict - undecided : 0;
    for (size_t i = 1; eta == 0 && i < made->request.count; i++) {
        if (made->counts[i].undecided < strict) {
            eta = made->request.value[i];
            settled = strict - made->counts[i].undecided;
        }
    }
    if (eta > 0)
        snprintf(text, size, "%s %zu design%s, for a shortfall of up to %g%s%s.",
                 now > 0 ? "It settles" : "It would settle", settled, lse_plural(settled), eta,
                 present_gap(unit), unit);
}

static void draw_zeta(tui_app *app, tui_area area) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_timing, NULL};
    double zeta = app->knobs.zeta;
    size_t undecided = app->verdicts->counts.undecided;
    if (undecided == 0) {
        tui_wrap(area, 0, TUI_PLAIN, "Every design is decided, so there are no runs to score.");
        return;
    }
    char text[TUI_TEXT_SIZE];
    snprintf(text, sizeof text,
             "A run's score is off by at most %.2g designs (zeta for each "
             "of the %zu undecided).",
             zeta * (double)undecided, undecided);
    int y =
        tui_wrap(area, 0, TUI_PLAIN, zeta > 0 ? text : "Scores are exact, and no time is saved.") +
        1;
    if (zeta == 0)
        return;
    if (app->cursor.has_next && isnan(app->cursor.worth) && !app->cursor.better) {
        tui_wrap(area, y, TUI_PLAIN, "No time is saved yet: this run was not chosen by its score.");
        return;
    }
    tui_result result = tui_need(app, &task, NULL, 0);
    const double *seconds = result.value;
    if (!result.fresh || !seconds) {
        tui_text(area, y, 0, TUI_DIM, result.error ? result.error : "Timing it…");
        return;
    }
    snprintf(text, sizeof text,
             "Time saved: %.0f%%. Choosing a run takes %.3g ms, against %.3g ms "
             "with zeta 0.",
             fmax(0, 100 * (1 - seconds[1] / seconds[0])), 1000 * seconds[1], 1000 * seconds[0]);
    tui_wrap(area, y, TUI_PLAIN, text);
}

/* Those that seldom need turning are listed last. */
static const lse_knob *knob_at(const lse_study *study, size_t place) {
    const lse_knob *end = study->knob + lse_knob_count(study);
    for (int late = 0; late < 2; late++)
        for (const lse_knob *knob = study->knob; knob < end; knob++)
            if ((knob->kind >= LSE_KNOB_ZETA && knob->kind < LSE_KNOB_H) == late && place-- == 0)
                return knob;
    return study->knob;
}

/* Returns its width. */
static int draw_list(tui_app *app, size_t *chosen, tui_area area) {
    size_t count = lse_knob_count(app->study), first = tui_scroll(0, *chosen, count, area.height);
    int names = tui_min(tui_knob_names_width(app), area.width / 4), end = names + 3 + VALUE_COLUMNS;
    for (size_t i = first; i < count; i++) {
        const lse_knob *knob = knob_at(app->study, i);
        int y = (int)(i - first);
        if (y < area.height && tui_clicked(app, area, y, 0, end))
            *chosen = i;
        bool selected = i == *chosen, overridden = tui_knob_overridden(app, knob);
        tui_style style = selected ? TUI_SELECTED | TUI_BOLD : overridden ? TUI_WARNING : TUI_PLAIN;
        char value[TUI_LINE_SIZE];
        tui_fill(area, y, 0, end + 1, style, " ");
        tui_field(area, y, 1, names, TUI_LEFT, style, knob->name);
        tui_text(area, y, names + 2, style, selected ? "‹" : "");
        tui_field(area, y, names + 3, VALUE_COLUMNS - 1, TUI_CENTRE, style,
                  tui_knob_text(app, knob, value));
        tui_text(area, y, end - 1, style, selected ? "›" : "");
    }
    tui_scrollbar(tui_part(area, 0, 0, area.height, end + 2), first, count);
    return end + 2;
}

static int height(const tui_app *app) {
    return tui_max(SWEEP_POINTS + 2, (int)lse_knob_count(app->study)) + MEANING_LINES;
}

/* It opens on the knob that the advice names. */
static void enter(tui_app *app, void *own) {
    const lse_knob *advised = present_advised_knob(app->study, tui_need_advice(app));
    for (size_t i = 0; advised && i < lse_knob_count(app->study); i++)
        if (knob_at(app->study, i) == advised)
            *(size_t *)own = i;
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *chosen = own;
    char bought[TUI_TEXT_SIZE] = "";
    int top = tui_max(tui_min(area.height, height(app)) - MEANING_LINES, SWEEP_POINTS);
    int left = draw_list(app, chosen, tui_part(area, 0, 0, top, area.width));
    tui_area right = tui_part(area, 0, left + 1, top, area.width);
    const lse_knob *knob = knob_at(app->study, *chosen);
    if (!app->verdicts) {
        tui_text(right, 1, 2, TUI_DIM, "Fitting the model…");
    } else if (knob->kind == LSE_KNOB_ZETA) {
        draw_zeta(app, right);
    } else if (knob->kind == LSE_KNOB_GAMMA) {
        tui_wrap(right, 0, TUI_PLAIN, "It changes only which run is suggested, never a verdict.");
    } else {
        const sweep *made = draw_sweep(app, knob, right);
        if (made && knob->kind == LSE_KNOB_ETA)
            explain_eta(app, knob, made, bought, sizeof bought);
    }
    tui_area below = tui_part(area, top, 0, area.height, area.width);
    int y = tui_min(tui_lines(below, knob->meaning), below.height - (*bought != '\0'));
    tui_wrap(tui_part(below, 0, 0, y, below.width), 0, TUI_PLAIN, knob->meaning);
    tui_wrap(below, y, TUI_ACCENT, bought);
}

static const lse_knob *selected_knob(const tui_app *app) {
    return knob_at(app->study, *(const size_t *)tui_state(app, &tui_tune_panel));
}

static void move(tui_app *app, void *own, int down, int right) {
    size_t *chosen = own;
    *chosen = tui_step(*chosen, down, lse_knob_count(app->study));
    if (right)
        tui_knob_turn(app, selected_knob(app), turned(app, selected_knob(app), right));
}

static bool take_value(tui_app *app, const char *text) {
    return !*text || tui_knob_type(app, selected_knob(app), text);
}

static void type(tui_app *app, void *own) {
    (void)own;
    tui_prompt(app, take_value, "", "%s> ", selected_knob(app)->name);
}

static void reset(tui_app *app) {
    const lse_knob *knob = selected_knob(app);
    tui_knob_turn(app, knob, lse_knob_get(&app->files.knobs, knob));
}

static const tui_action actions[] = {
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT},
     NULL,
     "turn, or type",
     "Turn the knob, or type its value",
     tui_arrow,
     NULL},
    {{'r'}, NULL, "reset", "Take back this knob's override", reset, NULL},
    {{'w'}, NULL, "write to study", "Write the overrides into the study", tui_save_command, NULL},
    {{TUI_KEY_ENTER}, NULL, NULL, "Close the panel", tui_close_panel, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_tune_panel = {
    .name = "Tune",
    .applies = tui_has_specification,
    .state_size = sizeof(size_t),
    .enter = enter,
    .draw = draw,
    .move = move,
    .actions = actions,
    .height = height,
    .type = type,
};
