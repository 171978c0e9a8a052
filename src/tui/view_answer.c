/* The answer: the set-point and its window, or the nearest miss, and the runs that would confirm
 * it. */
#include "present/answer.h"
#include "tui/design.h"
#include "tui/knobs.h"
#include "tui/words.h"

enum { MOST_TEXT = 110, LEAST_PICTURE = 10 };

/* It has its own verdicts, so that while a newer one is awaited it still agrees with itself. */
typedef struct {
    present_subject of;
    lse_knobs knobs;
    lse_arena scratch;
} conclusion;

static void free_conclusion(void *value) {
    conclusion *made = value;
    present_release(&made->of);
    lse_model_free((lse_model *)made->of.model);
}

static void *run_conclusion(const tui_inputs *in) {
    conclusion *made = LSE_TAKE(in->memory, conclusion, 1);
    if (!made)
        return NULL;
    made->knobs = in->knobs;
    made->of = present_subject_of(lse_model_study(in->model), lse_model_rows(in->model),
                                  &made->knobs, &made->scratch);
    made->of.model = lse_model_retain(in->model);
    if ((made->of.verdicts = lse_judge(in->model, &in->knobs, in->error)) &&
        present_rank(&made->of, in->progress, in->error) &&
        present_conclude(&made->of, in->progress, in->error))
        return made;
    free_conclusion(made);
    return NULL;
}

static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_conclusion, free_conclusion};

static tui_result need_conclusion(tui_app *app) {
    tui_result result = tui_need(app, &task, NULL, 0);
    result.fresh &= !app->results.stale;
    return result;
}

/* Lines are counted from the top of the whole text, and drawn where the area shows them. */
typedef struct {
    const present_subject *of;
    tui_area area;
    int y;
    bool fresh, roomy;
} page;

static void write_sentences(page *out) {
    present_sentences all = present_answer(out->of);
    for (size_t i = 0; i < all.count; i++) {
        tui_style style = !out->fresh                           ? TUI_DIM
                          : all.line[i].tone == PRESENT_DOUBTED ? TUI_WARNING
                          : all.line[i].tone != PRESENT_STRONG  ? TUI_PLAIN
                          : out->of->answer->reliable           ? TUI_PASS | TUI_BOLD
                                                                : TUI_BOLD;
        out->y += tui_wrap(out->area, out->y, style, all.line[i].text) + out->roomy;
    }
}

/* A factor's levels, with the window's filled and the set-point's in brackets. */
static void write_levels(page *out, size_t factor, int left) {
    const lse_study *study = out->of->study;
    const lse_answer *answer = out->of->answer;
    const lse_factor *f = &study->factor[factor];
    present_slots slots = present_level_slots(out->of, factor, SIZE_MAX, false);
    size_t own = lse_cell_level(study, answer->design * study->environments, factor);
    tui_tab *tabs = LSE_TAKE(out->of->scratch, tui_tab, f->levels);
    char text[TUI_LINE_SIZE];
    if (!tabs || !slots.slot)
        return;
    for (size_t i = 0; i < f->levels; i++) {
        tui_tab *tab = &tabs[slots.slot[i]];
        snprintf(tab->text, sizeof tab->text, i == own ? "[%s]" : "%s",
                 lse_value_format(study, factor, f->values[i], text));
        tab->style = !answer->window.holds[factor][i] ? TUI_DIM
                     : i == own                       ? TUI_PASS_TILE | TUI_BOLD
                                                      : TUI_PASS_TILE;
    }
    tui_field(out->area, out->y, 0, left - 1, TUI_LEFT, TUI_PLAIN,
              present_with_unit(f->name, f->unit, text));
    if (out->y >= 0)
        tui_tabs(tui_part(out->area, out->y, left, 1, out->area.width), tabs, f->levels,
                 slots.slot[own]);
    out->y++;
}

static void write_window(page *out) {
    enum { MOST_LEVELS = 2000 };
    const lse_study *study = out->of->study;
    char title[TUI_LINE_SIZE];
    int left = 0;
    for (size_t f = 0; f < study->design_factors; f++)
        left = tui_max(left,
                       tui_width(out->area.look, present_with_unit(study->factor[f].name,
                                                                   study->factor[f].unit, title)));
    for (size_t f = 0; f < study->design_factors; f++)
        if (study->factor[f].levels > 1 && study->factor[f].levels <= MOST_LEVELS)
            write_levels(out, f, tui_min(left, out->area.width / 3) + 2);
}

static void write_confirmations(const tui_app *app, page *out) {
    const lse_answer *answer = out->of->answer;
    char text[TUI_TEXT_SIZE];
    double setting[LSE_MAX_FACTORS];
    if (!answer->confirmations) {
        tui_text(
            out->area, out->y++, 0, TUI_DIM,
            app->log.awaiting
                ? "No further run is needed to confirm it, once those that are waiting are made."
                : "No further run is needed to confirm it.");
        return;
    }
    tui_print(out->area, out->y++, 0, TUI_ACCENT | TUI_BOLD,
              "c plans %zu run%s to confirm it:", answer->confirmations,
              lse_plural(answer->confirmations));
    for (size_t i = 0; i < answer->confirmations; i++) {
        lse_cell_setting(app->study, answer->confirmation[i], setting);
        tui_text(out->area, out->y++, 2, TUI_PLAIN,
                 tui_setting_text(app, setting, 0, app->study->factors, out->area.width - 2, text));
    }
}

static void write_page(const tui_app *app, page *out) {
    write_sentences(out);
    if (out->of->answer->reliable) {
        out->y += !out->roomy;
        write_window(out);
        out->y++;
        write_confirmations(app, out);
    }
    if (out->of->verdicts->done)
        out->y += tui_wrap(out->area, out->y, TUI_ACCENT,
                           tui_has_overrides(app)
                               ? "For a page to sign, :save the knobs, and then run: levelset "
                                 "report STUDY -o FILE.html"
                               : "For a page to sign, run: levelset report STUDY -o FILE.html");
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *first = own;
    tui_result result = need_conclusion(app);
    const conclusion *made = result.value;
    if (!made) {
        tui_placeholder(area, result.error ? result.error : "Working out the answer…");
        return;
    }
    present_subject of = made->of;
    of.scratch = &app->scratch;
    bool roomy = area.height > 24;
    area = tui_part(area, area.height > 12, 0, area.height, area.width);
    int width = tui_min(area.width - 2, MOST_TEXT);
    page measure = {&of, tui_part(area, 0, 0, 0, width), 0, result.fresh, roomy};
    write_page(app, &measure);
    *first = tui_scroll_limit(*first, (size_t)measure.y, area.height);
    write_page(app, &(page){&of, tui_part(area, 0, 0, area.height, width), -(int)*first,
                            result.fresh, roomy});
    tui_scrollbar(area, *first, (size_t)measure.y);
    /* Room to spare shows that design, at the place where it is weakest. */
    tui_area rest = area.width - width > 60 && area.height - measure.y < 2 * LEAST_PICTURE
                        ? tui_part(area, 0, width + 3, area.height, area.width)
                        : tui_part(area, measure.y + 1, 0, area.height, area.width);
    if (of.answer->design == LSE_NONE || rest.height < LEAST_PICTURE)
        return;
    present_subject now = tui_subject(app);
    tui_design design = tui_design_at(&now, of.answer->worst.cell);
    if (design.count)
        tui_design_draw(app, &now, &design, rest);
}

/* The answer on the screen, if it is up to date and names a design; otherwise says why not. */
static const lse_answer *current_answer(tui_app *app) {
    tui_result result = need_conclusion(app);
    const conclusion *made = result.fresh ? result.value : NULL;
    if (made && made->of.answer->design != LSE_NONE)
        return made->of.answer;
    tui_say(app, TUI_WARNING, "%s",
            made ? "No design can be named yet."
                 : "The answer is not up to date yet: try again in a moment.");
    return NULL;
}

static bool is_unconfirmed(const tui_app *app) {
    const conclusion *made = tui_worker_last(app->worker, &task).value;
    return !made || !made->of.answer->reliable || made->of.answer->confirmations > 0;
}

static void plan_confirmation(tui_app *app) {
    const lse_answer *answer = current_answer(app);
    if (!answer)
        return;
    size_t count = answer->reliable ? answer->confirmations : 0, factors = app->study->factors;
    if (!count) {
        tui_say(app, TUI_WARNING, "There is no reliable design to confirm.");
        return;
    }
    lse_error error;
    double settings[LSE_MOST_CONFIRMATIONS * LSE_MAX_FACTORS];
    lse_suggestion runs[LSE_MOST_CONFIRMATIONS];
    for (size_t i = 0; i < count; i++) {
        lse_cell_setting(app->study, answer->confirmation[i], settings + i * factors);
        runs[i] = (lse_suggestion){.setting = settings + i * factors};
    }
    if (!lse_runs_arrange(app->study, lse_run_before(app->rows), runs, count, &(double){0}, &error))
        tui_complain(app, &error);
    else if (tui_reserve_runs(app, runs, count, "confirms the answer"))
        tui_say(app, TUI_ACCENT, "Planned %zu run%s; type the results as they come. u undoes it.",
                count, lse_plural(count));
}

static void go_to_answer(tui_app *app) {
    const lse_answer *answer = current_answer(app);
    if (answer)
        tui_go_to_cell(app, answer->worst.cell);
}

static const tui_action actions[] = {
    {{'c'},
     NULL,
     "confirm",
     "Plan the runs that would confirm the answer",
     plan_confirmation,
     is_unconfirmed},
    {{'g'},
     NULL,
     "go to",
     "Move the cursor to that design, where it is weakest",
     go_to_answer,
     NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_answer_view = {
    .name = "Answer",
    .key = 'A',
    .help = "The set-point and its window, or the nearest miss",
    .applies = tui_has_specification,
    .state_size = sizeof(size_t),
    .draw = draw,
    .needs_model = true,
    .move = tui_scroll_move,
    .actions = actions,
};
