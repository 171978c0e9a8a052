#include "study/studies.h"

static const char cure[] = "title: Cure window\n"
                           "design:\n"
                           "  - {name: cure_temp, from: 120, to: 180, steps: 13, unit: °C}\n"
                           "  - {name: primer, values: [none, silane]}\n"
                           "environment:\n"
                           "  - {name: humidity, values: [20, 40, 60, 80], weights: [1, 3, 3, 1]}\n"
                           "response: {name: strength, unit: MPa, above: 22}\n"
                           "alpha: 0.8\n"
                           "eps: 0.1\n";

static const char *described(const lse_study *study) {
    char text[80];
    return text_format("%s", lse_study_describe(study, NULL, text, sizeof text));
}

TEST(a_study_gets_its_grid_and_the_defaults) {
    lse_study *study = study_in(".", cure);
    assert_string_equal(study->title, "Cure window");
    assert_string_equal(described(study), "strength > 22 MPa");
    assert_true(study->designs == 26 && study->environments == 4 && study->cells == 104);
    assert_true(study->design_factors == 2 && study->factor[1].kind == LSE_CATEGORY);
    assert_near(study->weights[1], 0.375, 0);
    lse_knobs knobs = study->knobs;
    assert_true(knobs.limit->eta == 0 && knobs.beta == 4 && knobs.gamma == 1e-3 &&
                knobs.zeta == 1e-6);
    assert_true(study->model.fit && study->model.kernel == LSE_ANY_KERNEL &&
                isnan(study->model.noise));
    assert_true(study->acquisition == LSE_SETTLE && study->startup == LSE_NONE);
    lse_study_free(lse_study_retain(study));
    assert_string_equal(study->log_columns.time, "time");
    lse_study_free(study);
}

TEST(the_papers_model_and_the_keys_of_a_goal) {
    lse_study *study = study_in(".", DESIGN SPECIFICATION
                                "model: {fit: false, scale: 2}\nseed: 18446744073709551615");
    lse_model_options model = study->model;
    assert_true(model.kernel == LSE_GAUSSIAN && model.sigma_f == 1 && model.scale == 2);
    assert_true(model.noise == 1e-4 && model.mean == 0 && study->startup == 5);
    assert_true(study->seed == UINT64_MAX && study->environments == 1 && study->weights[0] == 1);
    assert_string_equal(study->title, "s");
    lse_study_free(study);

    study = study_in(".", "design: [{name: x, from: 1, to: 9, log: yes, resolution: 0.1}]\n"
                          "response: {name: cost, goal: Minimise, range: [0, .inf]}\n"
                          "acquisition: ucb\nsampler: lattice\ndraws: 512\n"
                          "model: {lengthscales: likelihood, cooldown: ratio, cooldown_on: fitted, "
                          "winsorize: true, warp: no}");
    model = study->model;
    assert_string_equal(described(study), "minimize cost");
    assert_true(study->cells == 0 && study->factor[0].kind == LSE_CONTINUOUS &&
                study->factor[0].log);
    assert_true(study->acquisition == LSE_UCB && study->sampler == LSE_LATTICE &&
                study->draws == 512);
    assert_true(model.likelihood_only && model.cooldown == LSE_COOLDOWN_RATIO && model.winsorize);
    assert_true(model.unwarped && model.cooldown_on_fitted && model.cooldown_ratio == 1.5);
    assert_true(study->response->range[0] == 0 && isinf(study->response->range[1]));
    lse_study_free(study);
}

TEST(a_factor_may_take_the_name_of_a_log_column) {
    lse_study *study = study_in(
        ".", "design: [{name: Time, values: &both [1, 2]}, {name: status, values: *both}]\n"
             "response: {name: sd, goal: minimize}");
    assert_string_equal(study->log_columns.time, "timestamp");
    assert_string_equal(study->log_columns.status, "row_status");
    assert_string_equal(study->log_columns.sd, "reading_sd");
    assert_string_equal(study->log_columns.note, "note");
    assert_int_equal(study->cells, 4);
    lse_study_free(study);
}

#define ENTRY(keys) "design:\n  - {name: x, " keys "}\n" SPECIFICATION
#define ENVIRONMENT(keys)                                                                          \
    DESIGN "environment: [{name: w, values: [1, 2], " keys "}]\n" SPECIFICATION
#define RESPONSE(keys) DESIGN "response: {name: f, " keys "}\nalpha: 0.8\neps: 0.1"

TEST(each_mistake_gets_its_line_and_its_fix) {
    static const char *const cases[][2] = {
        {"", "s.yaml:1: the file is empty"},
        {"x,f\n1,2\n", "s.yaml:1: this is not a study"},
        {DESIGN SPECIFICATION "alhpa: 1",
         "s.yaml:5: unknown key 'alhpa' in the study; did you mean 'alpha'?"},
        {DESIGN SPECIFICATION "eps: 0.2", "s.yaml:5: the key 'eps' is repeated (first on line 4)"},
        {DESIGN SPECIFICATION "---\neps: 0.2", "s.yaml:6: a second document"},
        {DESIGN SPECIFICATION "model:\n\tfit: no", "s.yaml:6: not valid YAML"},
        {"title:\u00A0x\n" DESIGN SPECIFICATION, "no-break spaces"},
        {DESIGN SPECIFICATION "title: \xB0", "s.yaml:5: not valid YAML"},
        {DESIGN SPECIFICATION "model: &m {fit: *m}", "s.yaml:5: the alias *m"},
        {DESIGN SPECIFICATION "beta: .nan", "s.yaml:5: beta: '.nan' is not a number"},
        {DESIGN SPECIFICATION "zeta: -1", "s.yaml:5: zeta must be at least 0"},
        {DESIGN SPECIFICATION "startup: 2.5", "startup must be a whole number"},
        {DESIGN SPECIFICATION "seed: -1", "seed must be a whole number"},
        {DESIGN SPECIFICATION "acquisition: setle", "did you mean 'settle'?"},
        {DESIGN SPECIFICATION "acquisition: ei", "is for a study with a goal"},
        {DESIGN SPECIFICATION "model: {sigma_f: 2}", "add fit: false"},
        {DESIGN SPECIFICATION "model: {noise: -1}", "noise is a variance"},
        {DESIGN SPECIFICATION "model: {cooldown: fixed}",
         "cooldown applies only to a search for a goal"},
        {DESIGN GOAL "alpha: 0.5", "s.yaml:3: alpha does not go with a goal"},
        {DESIGN GOAL "model: {cooldown_ratio: 1}", "cooldown_ratio must be above 1"},
        {DESIGN "response: {name: f, above: 1}\neps: 0", "alpha is missing; add"},
        {DESIGN "response: {name: f, above: 1}\nalpha: 0.5", "eps is missing; add"},
        {DESIGN "response: {name: f, above: 1}\nalpha: 80\neps: 0",
         "s.yaml:3: alpha must be above 0 and below 1"},
        {DESIGN "response: {name: f, above: 1}\nalpha: 0.5\neps: auto",
         "s.yaml:4: eps: auto needs"},
        {SPECIFICATION, "design is missing"},
        {"design: {name: x}\n" SPECIFICATION, "design must be a list"},
        {RESPONSE("unit: J"), "s.yaml:2: the response needs above, below, between or goal"},
        {RESPONSE("above: 1, below: 2"), "write between"},
        {RESPONSE("between: [2, 1]"), "the lower first"},
        {RESPONSE("above: 0, log: true"), "must be above 0"},
        {RESPONSE("above: 120, range: [0, 100]"), "outside the range"},
        {RESPONSE("above: 1,5"), "write decimals with a point"},
        {RESPONSE("above: 1, unit: %"), "put quotes round"},
        {ENTRY("from: 0, to: 1"), "s.yaml:2: x needs steps"},
        {ENTRY("from: 0, to: 1, step: 3"), "did you mean 'steps'?"},
        {ENTRY("from: 1, to: 1, steps: 3"), "from and to must differ"},
        {ENTRY("from: 0, to: 1, steps: 3, log: true"), "must be above 0"},
        {ENTRY("from: 1e16, to: 1.00000000000001e16, steps: 999"), "too close"},
        {ENTRY("from: 0, to: 1, steps: 3, resolution: 0.1"), "only to a continuous factor"},
        {ENTRY("values: [1,5, 2,6]"), "is 1,5 one number with a decimal comma?"},
        {ENTRY("values: [1,5,2,5]"),
         "the level 5 of x is repeated; remove it, or if you meant a decimal comma"},
        {ENTRY("values: [10, 2O, 30]"), "'2O' stands among the numbers"},
        {ENTRY("values: [a, a]"), "repeated"},
        {ENTRY("values: []"), "at least one item"},
        {ENTRY("values: [1], from: 0"), "from does not go with values"},
        {ENTRY("values: [1, 2], weights: [1, 1]"), "only to an environment"},
        {ENVIRONMENT("weights: [1]"), "s.yaml:2: there are 1 weights for 2 levels"},
        {ENVIRONMENT("weights: [0, 0]"), "all 0"},
        {ENVIRONMENT("weights: [2, -1]"), "at least 0"},
        {ENVIRONMENT("weights: [1, 1], samples: a.csv"), "keep one"},
        {ENVIRONMENT("samples: absent.csv"), "s.yaml:2: cannot read ./absent.csv"},
        {DESIGN "environment: [{name: X, values: [1]}]\n" SPECIFICATION,
         "already used by another factor"},
        {"design: [{name: F, values: [1]}]\n" SPECIFICATION, "already used by the response"},
        {"design: [{name: a=b, values: [1]}]\n" SPECIFICATION, "cannot be a name"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_in(".", cases[i][0], NULL), cases[i][1]);
}

/* `count` design entries with these keys. */
static const char *many_entries(size_t count, const char *keys, const char *rest) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    fprintf(out, "%sdesign:\n", rest);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "- {name: x%zu, %s}\n", i, keys);
    fclose(out);
    const char *kept = text_format("%s", text);
    free(text);
    return kept;
}

TEST(each_limit_is_reached_and_named_when_passed) {
    const char *const cases[][2] = {
        {many_entries(64, "values: [0, 1]", SPECIFICATION), "the limit is 1,000,000"},
        {many_entries(4, "from: 0, to: 1, steps: 65536", SPECIFICATION), "the limit is 1,000,000"},
        {ENTRY("from: 0, to: 1, steps: 18446744073709551616"), "the limit of 1,000,000"},
        {DESIGN "environment: [{name: w, from: 0, to: 1, steps: 4097}]\n" SPECIFICATION,
         "the limit is 4,096"},
        {many_entries(1001, "from: 0, to: 1", GOAL), "the limit is 1,000"},
        {"title: [[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]", "the limit is 16"},
        {text_format("#%*s", LSE_MAX_STUDY_BYTES, ""), "the limit for a study file is 1 MiB"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_in(".", cases[i][0], NULL), cases[i][1]);
    lse_study *study = study_in(".", many_entries(2, "from: 0, to: 1, steps: 1000", SPECIFICATION));
    assert_int_equal(study->cells, LSE_MAX_CELLS);
    lse_study_free(study);
    study = study_in(".", many_entries(1000, "values: [0, 1]", GOAL));
    assert_true(study->factors == 1000 && study->cells == 0);
    lse_study_free(study);
}

static lse_study *overridden(const char *first, const char *second) {
    lse_error error;
    lse_study *study =
        lse_study_parse(cure, strlen(cure), "s.yaml", (const char *[]){first, second}, 2, &error);
    assert_ok(study, error);
    return study;
}

TEST(overrides_reach_any_key) {
    lse_study *study = overridden("eps=0,2", "model.fit=false");
    assert_true(study->knobs.eps == 0.2 && !study->model.fit);
    lse_study_free(study);
    study = overridden("beta=97.5%", "alpha=90%");
    assert_true(study->knobs.beta == 3.841 && study->knobs.alpha == 0.9);
    lse_study_free(study);
    study = overridden("response.below=30", "h=25");
    assert_string_equal(described(study), "strength < 25 MPa");
    lse_study_free(study);
    study = overridden("response.between=[1, 2]", "h_upper=3");
    assert_string_equal(described(study), "1 < strength < 3 MPa");
    lse_study_free(study);
    study = overridden("design.cure_temp.steps=7", "environment.0.weights=null");
    assert_true(study->designs == 14 && study->weights[0] == 0.25);
    lse_study_free(study);
}

TEST(a_bad_override_is_named) {
    static const char *const cases[][2] = {
        {"eps", "--set eps: write KEY=VALUE"},
        {"eps=3", "--set eps=3: eps must be from 0 to 2"},
        {"beta=50%", "above 50% and below 100%"},
        {"esp=1", "--set esp=1: unknown key 'esp'"},
        {"h=abc", "--set h=abc: above: 'abc' is not a number"},
        {"h_upper=3", "--set h_upper=3: h_upper needs a response with between"},
        {"eps.x=1", "--set eps.x=1: eps is a single value"},
        {"design.nope.steps=2", "design has no item 'nope'"},
        {"model={fit: ", "--set model={fit: : not valid YAML"},
        {"design.0.steps=500000", "(read with --set design.0.steps=500000)"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_in(".", cure, cases[i][0]), cases[i][1]);
}

TEST(knobs_keep_to_their_ranges) {
    lse_study *study = study_in(".", RESPONSE("between: [1, 2]"));
    lse_knobs knobs = study->knobs;
    lse_error error;
    assert_ok(lse_knob_set(study, &knobs, "H", 1.5, &error), error);
    assert_false(lse_knob_set(study, &knobs, "h_upper", 1.5, &error));
    assert_false(lse_knob_set(study, &knobs, "alpha", 1, &error));
    assert_false(lse_knob_set(study, &knobs, "eta", NAN, &error));
    assert_false(lse_knob_set(study, &knobs, "gama", 1, &error));
    assert_contains(error.message, "did you mean 'gamma'?");
    assert_true(knobs.limit->h == 1.5 && knobs.limit->h_upper == 2 && knobs.alpha == 0.8);
    lse_study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_study_gets_its_grid_and_the_defaults),
        cmocka_unit_test(the_papers_model_and_the_keys_of_a_goal),
        cmocka_unit_test(a_factor_may_take_the_name_of_a_log_column),
        cmocka_unit_test(each_mistake_gets_its_line_and_its_fix),
        cmocka_unit_test(each_limit_is_reached_and_named_when_passed),
        cmocka_unit_test(overrides_reach_any_key),
        cmocka_unit_test(a_bad_override_is_named),
        cmocka_unit_test(knobs_keep_to_their_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
