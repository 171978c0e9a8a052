#include "cli/structure.h"

/* "key": [values], "ends_key": [[low, high], ...], for intervals `stride` bytes apart. */
static json_t *put_intervals(json_t *all, const char *key, const char *ends_key,
                             const lse_interval *first, size_t count, size_t stride) {
    json_t *values = json_array(), *ends = json_array();
    for (size_t i = 0; i < count; i++) {
        const lse_interval *x = (const lse_interval *)((const char *)first + i * stride);
        values = cli_push(values, cli_real(x->value));
        ends = cli_push(ends, cli_reals((double[]){x->low, x->high}, 2));
    }
    return cli_put(cli_put(all, key, values), ends_key, ends);
}

static json_t *json_effect(const lse_factor *factor, const lse_effect *e) {
    static const char *const shapes[] = {
        [LSE_NO_EFFECT] = "none",   [LSE_RISES] = "rises", [LSE_FALLS] = "falls",
        [LSE_PEAKS] = "peaks",      [LSE_DIPS] = "dips",   [LSE_WAVES] = "waves",
        [LSE_BY_LEVEL] = "by_level"};
    json_t *at = json_array();
    for (size_t i = 0; i < e->points; i++)
        at = cli_push(at, cli_json_value(factor, e->value[i]));
    return json_pack("{so so ss sb so so}", "size", cli_real(e->size), "margin",
                     cli_real(e->margin), "shape", shapes[e->shape], "joint", e->joint, "at", at,
                     "mean", cli_reals(e->mean, e->points));
}

static json_t *json_factors(const lse_study *study, const lse_structure *s) {
    static const char *const standings[] = {
        [LSE_FACTOR_FREE] = "free", [LSE_FACTOR_HELD] = "constant", [LSE_FACTOR_TIED] = "tied"};
    json_t *factors = json_array();
    for (size_t f = 0; f < study->factors; f++) {
        const lse_influence *factor = &s->factor[f];
        json_t *one = json_pack("{so ss ss so sb}", "name", cli_string(study->factor[f].name),
                                "role", f < study->design_factors ? "design" : "environment",
                                "standing", standings[factor->standing], "share",
                                cli_real(factor->share), "drives", factor->drives);
        one = cli_put(one, "effect", json_effect(&study->factor[f], &factor->effect));
        for (size_t a = 0; a < s->directions && factor->place[a]; a++)
            one = cli_put(one, a ? "second_places" : "places",
                          cli_reals(factor->place[a], study->factor[f].levels));
        factors = cli_push(factors, one);
    }
    return factors;
}

static json_t *json_methods(const lse_study *study, const lse_structure *s) {
    json_t *methods = json_object();
    for (lse_method m = 0; m < LSE_METHODS; m++) {
        const lse_comparison *c = &s->comparison[m];
        json_t *one = json_pack("{so so}", "explained", cli_reals(c->explained, 2), "skipped",
                                cli_string(c->skipped));
        if (!c->skipped)
            one = cli_put(cli_put(one, "direction", cli_reals(c->direction, study->factors)),
                          "distance", cli_real(c->distance));
        methods = cli_put(methods, lse_method_name(m), one);
    }
    return methods;
}

static json_t *json_corner(const lse_study *study, const lse_corner *corner) {
    json_t *uncertain = json_array();
    for (size_t f = 0; f < study->factors; f++)
        if (!corner->sure[f])
            uncertain = cli_push(uncertain, cli_string(study->factor[f].name));
    return json_pack("{so so}", "x", cli_json_setting(study, corner->setting, study->factors),
                     "uncertain", uncertain);
}

json_t *cli_structure_json(const lse_study *study, const lse_structure *s) {
    static const char *const shapes[] = {[LSE_ONE_DIRECTION] = "one",
                                         [LSE_TWO_DIRECTIONS] = "two",
                                         [LSE_NO_STRUCTURE] = "none",
                                         [LSE_TOO_FEW_SAMPLES] = "too_few_samples"};
    static const char *const scatters[] = {[LSE_SCATTER_NONE] = "none",
                                           [LSE_SCATTER_NOISE] = "noise",
                                           [LSE_SCATTER_DIRECTIONS] = "other_directions",
                                           [LSE_SCATTER_SAMPLES] = "too_few_samples",
                                           [LSE_SCATTER_UNKNOWN] = "unknown"};
    static const char *const sources[] = {[LSE_NOISE_REPLICATES] = "replicates",
                                          [LSE_NOISE_STATED] = "sd",
                                          [LSE_NOISE_DIFFERENCES] = "differences",
                                          [LSE_NOISE_TRIALS] = "trials"};
    json_t *notes = json_array(), *points = json_array();
    for (size_t i = 0; i < s->notes; i++)
        notes = cli_push(notes, cli_string(s->note[i]));
    for (const lse_summary_point *at = s->point; at < s->point + s->points; at++)
        points = cli_push(points, cli_reals((double[]){at->along[0], at->along[1], at->value}, 3));
    json_t *all = json_pack("{ss sb so ss si si}", "verdict", shapes[s->shape], "found",
                            lse_structure_found(s), "summary", cli_string(s->verdict), "method",
                            lse_method_name(s->method), "measurements", (int)s->readings,
                            "settings", (int)s->points);
    all = cli_put(all, "response", cli_string(study->response[s->response].name));
    all = put_intervals(all, "direction", "direction_intervals", &s->factor->weight[0],
                        study->factors, sizeof *s->factor);
    if (s->directions == 2)
        all = put_intervals(all, "second_direction", "second_direction_intervals",
                            &s->factor->weight[1], study->factors, sizeof *s->factor);
    all = put_intervals(all, "eigenvalues", "eigenvalue_intervals", s->eigenvalue, s->eigenvalues,
                        sizeof *s->eigenvalue);
    all = cli_put(all, "eigenvalue_method", cli_string(lse_method_name(s->eigenvalue_method)));
    all = cli_put(all, "explained", cli_real(s->explained));
    all = cli_put(all, "distance", cli_real(s->distance.value));
    all = cli_put(all, "distance_interval",
                  cli_reals((double[]){s->distance.low, s->distance.high}, 2));
    all = cli_put(all, "resamples", json_integer((json_int_t)s->resamples));
    all = cli_put(all, "scatter", cli_string(scatters[s->scatter]));
    all = cli_put(all, "noise", cli_real(s->noise));
    all = cli_put(all, "noise_source", cli_string(sources[s->noise_source]));
    all = cli_put(all, "factors", json_factors(study, s));
    all = cli_put(all, "design_share", cli_real(s->design_share));
    all = cli_put(all, "environment_share", cli_real(s->environment_share));
    all = cli_put(all, "methods", json_methods(study, s));
    all = cli_put(all, "model_gradients", json_boolean(s->model_gradients));
    all = cli_put(all, "monotone", json_boolean(s->monotone));
    all = cli_put(all, "monotone_p", cli_real(s->monotone_p));
    all =
        cli_put(all, "corners",
                !s->has_corners ? json_null()
                                : json_pack("{so so}", "lowest", json_corner(study, &s->corner[0]),
                                            "highest", json_corner(study, &s->corner[1])));
    return cli_put(cli_put(all, "notes", notes), "points", points);
}
