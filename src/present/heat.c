#include "present/heat.h"

#include "base/sort.h"

#include <math.h>

enum { SIDE = PRESENT_SHADES / 2 };

const char *const present_mark_name[PRESENT_MARKS] = {"", "measured", "pending", "failed"};

lse_prediction present_cell_prediction(const present_subject *of, size_t cell) {
    bool informed = lse_model_informed(of->model) && lse_model_rows(of->model)->measurements;
    return informed || lse_model_cell_rows(of->model, cell).readings
               ? lse_model_cell(of->model, cell, of->knobs->beta)
               : present_no_prediction;
}

present_mark present_cell_mark(const lse_model *model, size_t cell) {
    lse_cell_rows rows = lse_model_cell_rows(model, cell);
    return rows.failed     ? PRESENT_FAILED
           : rows.pending  ? PRESENT_PENDING
           : rows.readings ? PRESENT_MEASURED
                           : PRESENT_NO_MARK;
}

double present_margin(const present_subject *of, double value) {
    lse_limit limit = present_limit(of);
    return present_response_of(of)->aim == LSE_BELOW ? limit.h - value
                                                     : fmin(value - limit.h, limit.h_upper - value);
}

present_scale present_sequential(present_axis values) {
    values.tight = true;
    present_axis_settle(&values);
    present_ticks ticks = present_axis_ticks(&values, 6.5);
    present_scale scale = {.name = values.name, .unit = values.unit, .pass = {NAN, NAN}};
    for (size_t i = 0; i < ticks.count && scale.steps + 1 < PRESENT_SHADES; i++)
        if (ticks.at[i] > values.low && ticks.at[i] < values.high)
            scale.edge[++scale.steps] = ticks.at[i];
    for (size_t i = 0; i <= scale.steps; i++)
        scale.shade[i] = scale.steps ? (int)(i * (PRESENT_SHADES - 1) / scale.steps) : SIDE;
    scale.steps++;
    return scale;
}

/* The edge `k` of `steps` from a limit, on the side of `direction`. Each side has a step of its
 * own, because a limit often lies near one end of the values. */
static double edge_from(const present_axis *values, double limit, double direction, size_t k,
                        size_t steps) {
    double end = direction > 0 ? values->high : values->low;
    if (!k)
        return limit;
    if (values->log && limit > 0) {
        double reach = fmax(direction * log(end / limit), 0.05 * log(values->high / values->low));
        double edge = limit * exp(direction * reach * (double)k / (double)steps);
        double unit = pow(10, floor(log10(edge * fmin(reach / (double)steps, 1) / 2)));
        return round(edge / unit) * unit;
    }
    double reach = fmax(direction * (end - limit), 0.05 * (values->high - values->low));
    double step = present_round_step(reach / (1.4 * (double)steps));
    double edge = limit + direction * step * (double)k;
    return fabs(edge) < 1e-9 * step ? 0 : edge;
}

present_scale present_diverging(present_axis values, lse_aim aim, lse_limit limit) {
    bool between = aim == LSE_BETWEEN;
    double low = limit.h, high = between ? limit.h_upper : low;
    present_include_all(&values, (double[]){low, high}, 2);
    values.tight = true;
    present_axis_settle(&values);
    present_scale scale = {
        values.name, values.unit, PRESENT_SHADES,
        .pass = {aim == LSE_BELOW ? -INFINITY : low, aim == LSE_ABOVE ? INFINITY : high}};
    size_t side = between ? 3 : SIDE;
    for (size_t k = 0; k < side; k++) {
        size_t down = side - k, up = PRESENT_SHADES - side + k;
        int depth = (int)(between ? 2 * k : k);
        scale.edge[down] = edge_from(&values, low, -1, k, side);
        scale.edge[up] = edge_from(&values, high, 1, k, side);
        scale.shade[down - 1] = aim == LSE_BELOW ? SIDE + depth : SIDE - 1 - depth;
        scale.shade[up] = aim == LSE_ABOVE ? SIDE + depth : SIDE - 1 - depth;
    }
    for (size_t k = 0; between && k < 4; k++) {
        scale.edge[side + k] = low + (high - low) * (double)k / 4;
        scale.shade[side + k] = SIDE + (k == 0 || k == 3 ? 1 : 3);
    }
    return scale;
}

present_scale present_response_scale(const present_subject *of, present_axis values) {
    lse_aim aim = present_response_of(of)->aim;
    if (!lse_decides(present_response_of(of)))
        return present_sequential(values);
    return present_diverging(values, aim == LSE_PASS ? LSE_ABOVE : aim, present_limit(of));
}

size_t present_scale_step(const present_scale *scale, double value) {
    size_t step = 0;
    /* Limits are strict: a value on either one takes the colour outside. */
    while (step + 1 < scale->steps && (value > scale->edge[step + 1] ||
                                       (value == scale->edge[step + 1] && value == scale->pass[1])))
        step++;
    return step;
}

static void add_cell(const present_subject *of, present_heat_map *m, size_t tile, size_t cell) {
    double mean = present_cell_prediction(of, cell).mean;
    present_mark mark = present_cell_mark(of->model, cell);
    if (mark > m->marks[tile])
        m->marks[tile] = (uint8_t)mark;
    const uint8_t *passing = of->verdicts->passing_by[of->response];
    if (passing && passing[cell] < m->passing[tile])
        m->passing[tile] = passing[cell];
    if (of->verdicts->passing[cell] < m->all_passing[tile]) {
        m->all_passing[tile] = of->verdicts->passing[cell];
        m->limiting[tile] = of->verdicts->limiting[cell];
    }
    if (isnan(m->mean[tile]) || present_margin(of, mean) < present_margin(of, m->mean[tile]))
        m->mean[tile] = mean;
}

/* Rows in order of several factors sweep the last one again and again, so the worst of any few
 * neighbours would be bad. Sorted by merit, neighbours are alike. It is the lead's merit, so that
 * every response's map has the same rows. */
static void sort_by_merit(const present_subject *any, present_heat_map *m) {
    const present_subject lead = present_focus(any, any->study->lead), *of = &lead;
    double *shortfall = LSE_TAKE(of->scratch, double, of->study->cells);
    for (size_t i = 0; shortfall && i < m->rows.count; i++)
        for (size_t j = 0, first = m->rows.cell[i]; j < m->columns.count; j++)
            shortfall[first] -= present_margin(of, lse_model_cell(of->model, first + j, 0).mean);
    lse_sort_by(m->rows.cell, shortfall ? m->rows.count : 0, shortfall);
}

present_heat_map present_heat_map_of(const present_subject *of, size_t most_down,
                                     size_t most_across) {
    const lse_study *study = of->study;
    size_t split = study->design_factors;
    /* With no environments to run across the map, the last design factors do. */
    if (study->environments == 1 && study->design_entries > 1)
        split = study->entry[study->design_entries - 1].first_factor;
    present_heat_map m = {.rows = present_combine(of, 0, split),
                          .columns = present_combine(of, split, study->factors - split)};
    m.rows_a_tile = (m.rows.count - 1) / most_down + 1;
    m.columns_a_tile = (m.columns.count - 1) / most_across + 1;
    m.down = (m.rows.count - 1) / m.rows_a_tile + 1;
    m.across = (m.columns.count - 1) / m.columns_a_tile + 1;
    m.rows_are_designs = split == study->design_factors && m.rows_a_tile == 1;
    m.rows_by_merit = m.rows_a_tile > 1 && m.rows.factors > 1;
    size_t tiles = m.down * m.across;
    m.mean = LSE_TAKE(of->scratch, double, tiles);
    m.passing = LSE_TAKE(of->scratch, uint8_t, tiles);
    m.all_passing = LSE_TAKE(of->scratch, uint8_t, tiles);
    m.limiting = LSE_TAKE(of->scratch, uint8_t, tiles);
    m.marks = LSE_TAKE(of->scratch, uint8_t, tiles);
    m.within = LSE_TAKE(of->scratch, uint8_t, tiles);
    if (of->scratch->failed)
        return m;
    if (m.rows_by_merit)
        sort_by_merit(of, &m);
    for (size_t i = 0; i < tiles; i++) {
        m.mean[i] = NAN;
        m.passing[i] = m.all_passing[i] = LSE_SURELY_PASSING;
    }
    for (size_t i = 0; i < m.rows.count; i++)
        for (size_t j = 0; j < m.columns.count; j++)
            add_cell(of, &m, i / m.rows_a_tile * m.across + j / m.columns_a_tile,
                     m.rows.cell[i] + m.columns.cell[j]);
    present_axis values = present_empty_response(of);
    for (size_t i = 0; i < tiles; i++) {
        m.within[i] = present_margin(of, m.mean[i]) > 0;
        present_include(&values, m.mean[i]);
    }
    m.scale = present_response_scale(of, values);
    return m;
}
