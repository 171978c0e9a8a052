/* What the model of a study with a goal makes of its readings. */
#include "support/goal_lab.h"

#include "numeric/random.h"

#define LINE "design: [{name: x, from: 0, to: 1}]\n"
#define MAXIMIZE "response: {name: y, goal: maximize}\n"

static double arch(double x) {
    return 10 - 40 * (x - 0.4) * (x - 0.4);
}

static void tell_arch(lab *l, size_t count, double noise) {
    lse_random random = lse_random_new(1, 1);
    for (size_t i = 0; i < count; i++) {
        double x = (double)i / (double)(count - 1);
        lab_tell(l, &x, arch(x) + noise * lse_random_normal(&random));
    }
}

TEST(with_noise_the_believed_best_is_not_the_lucky_reading) {
    lab *l = lab_open(NULL, LINE MAXIMIZE);
    tell_arch(l, 41, 0.5);
    l->row[23].value = 11; /* at 0.575, where the truth is 8.8 */
    const lse_optimum *optimum = lab_optimum(l);
    assert_int_equal(lse_best_row(l->study, lse_model_rows(l->model)), 23);
    assert_near(arch(optimum->setting[0]), 10, 0.3);
    assert_true(optimum->prediction.low < 10 && optimum->prediction.high > 10);
    assert_near(optimum->prediction.noise, 0.55, 0.25);
    lab_close(l);
}

TEST(many_readings_are_all_used) {
    lab *l = lab_open(NULL, LINE MAXIMIZE "model: {kernel: gaussian, warp: false}");
    tell_arch(l, 600, 1);
    const lse_optimum *optimum = lab_optimum(l);
    assert_near(optimum->prediction.mean, 10, 0.2);
    assert_near(optimum->prediction.noise, 1, 0.1);
    assert_true(optimum->prediction.sd < 0.1);
    lab_close(l);
}

TEST(a_readings_own_sd_and_a_pinned_noise_set_its_weight) {
    lab *l = lab_open(NULL, LINE MAXIMIZE "model: {noise: 0.01, kernel: matern52}");
    tell_arch(l, 11, 0);
    assert_near(lab_predict(l, &(double){0.3}).noise, 0.1, 1e-9);
    assert_string_equal(lab_optimum(l)->kernel, "matern52");
    double before = lab_predict(l, &(double){0.45}).mean;
    lse_row *low = lab_tell(l, &(double){0.45}, before - 0.25);
    assert_true(lab_predict(l, low->setting).mean < before - 0.05);
    low->sd = 5;
    assert_near(lab_predict(l, low->setting).mean, before, 0.005);
    lab_close(l);
}

TEST(replicates_measure_the_noise_and_a_clash_is_suspect) {
    lab *l = lab_open(NULL, LINE MAXIMIZE "model: {warp: false}");
    lse_random random = lse_random_new(2, 2);
    for (size_t i = 0; i < 100; i++) {
        double x = (double)(i % 5) / 4;
        lab_tell(l, &x, arch(x) + 0.2 * lse_random_normal(&random));
    }
    lse_prediction at = lab_predict(l, &(double){0.5});
    assert_near(at.noise, 0.2, 0.04);
    assert_near(at.sd, 0.2 / sqrt(20), 0.01);
    l->row[42].value += 3;
    lse_error error;
    lse_check *check = lse_model_check(lab_fit(l), &error);
    assert_ok(check, error);
    assert_int_equal(check->suspects, 1);
    assert_int_equal(check->residual[0].row, 42);
    assert_near(check->residual[0].expected, arch(0.5), 0.15);
    assert_true(check->residual[0].deviations > 5);
    lse_check_free(check);
    lab_close(l);
}

TEST(a_censored_reading_lies_beyond_its_limit) {
    for (int sign = -1; sign <= 1; sign += 2) {
        lab *l =
            lab_open(NULL, sign > 0 ? LINE MAXIMIZE : LINE "response: {name: y, goal: minimize}");
        tell_arch(l, 21, 0);
        for (size_t i = 0; i < l->count; i++) {
            if (l->row[i].value > 8.5)
                l->row[i].censor = sign > 0 ? LSE_MORE_THAN : LSE_LESS_THAN;
            l->row[i].value = sign * fmin(l->row[i].value, 8.5);
        }
        const lse_optimum *optimum = lab_optimum(l);
        assert_near(optimum->setting[0], 0.4, 0.05);
        assert_near(sign * optimum->prediction.mean, 10, 0.9);
        lab_close(l);
    }
}

TEST(the_best_reading_allows_for_the_goal_status_and_censoring) {
    lab *l = lab_open(NULL, LINE "response: {name: y, goal: minimize}");
    const double values[] = {1, 5, 0, 3, 3, 3};
    for (size_t i = 0; i < COUNT(values); i++)
        lab_tell(l, &(double){1 - 0.1 * (double)i}, values[i]);
    l->row[0].censor = LSE_MORE_THAN;
    l->row[2].status = LSE_ROW_EXCLUDED;
    l->row[4].censor = LSE_LESS_THAN;
    size_t best[5];
    lse_best_so_far(l->study, lse_model_rows(lab_fit(l)), best);
    assert_memory_equal(best, ((size_t[]){0, 1, 3, 4, 4}), sizeof best);
    assert_int_equal(lse_best_row(l->study, lse_model_rows(l->model)), 4);
    lab_close(l);
}

static double decades(const double *x) {
    return pow(10, 8 * pow(x[0] - 0.7, 2) - 5);
}

TEST(a_logarithmic_response_is_resolved_at_its_small_end) {
    lab *l = lab_open(NULL, LINE "response: {name: y, goal: minimize, log: true}");
    lab_run(l, decades, 1, 8);
    const lse_optimum *optimum = lab_optimum(l);
    assert_near(optimum->setting[0], 0.7, 0.02);
    assert_near(optimum->prediction.mean, 1e-5, 1e-6);
    assert_true(lab_predict(l, &(double){0}).low > 0);
    lab_close(l);
}

TEST(the_papers_model_keeps_its_raw_units) {
    lab *l =
        lab_open(NULL, "design: [{name: x, from: 0, to: 10}]\nresponse: {name: y, goal: minimize}\n"
                       "model: {fit: false, sigma_f: 2, scale: 8, noise: 0.5, mean: 3}");
    lab_tell(l, &(double){4}, 1);
    double covariance = 4 * exp(-4. / 8);
    lse_prediction at = lab_predict(l, &(double){6});
    assert_near(at.mean, 3 + covariance / 4.5 * (1 - 3), 1e-8);
    assert_near(at.sd, sqrt(4 - covariance * covariance / 4.5), 1e-8);
    lab_close(l);
}

static double two_of_five(const double *x) {
    return 2 * sin(3 * x[1]) + 0.5 * log10(x[3]);
}

#define FIVE                                                                                       \
    "design: [{name: a, from: 0, to: 1}, {name: b, from: 0, to: 1}, {name: c, values: [p, q]},\n"  \
    "  {name: d, from: 1, to: 100, log: true}, {name: e, from: 0, to: 1}]\n"

TEST(importance_and_gradients_are_those_of_the_function) {
    lab *l = lab_open(NULL, FIVE "response: {name: y, goal: minimize}");
    lab_run(l, two_of_five, 1, 48);
    const lse_optimum *optimum = lab_optimum(l);
    double first = 2 - sin(6) / 3 - pow(2 * (1 - cos(3)) / 3, 2), second = 1. / 12;
    assert_int_equal(optimum->order[0], 1);
    assert_int_equal(optimum->order[1], 3);
    assert_near(optimum->importance[1], first / (first + second), 0.03);
    assert_near(optimum->importance[0] + optimum->importance[2] + optimum->importance[4], 0, 0.005);

    l->row[5].status = LSE_ROW_EXCLUDED;
    double gradients[48][5];
    lse_error error;
    assert_ok(
        lse_model_gradients(l->study, 0, lse_model_rows(lab_fit(l)), *gradients, NULL, &error),
        error);
    assert_true(isnan(gradients[5][0]) && isnan(gradients[0][2]));
    for (size_t i = 6; i < 48; i++) {
        const double *x = l->row[i].setting;
        assert_near(gradients[i][0], 0, 0.05);
        assert_near(gradients[i][1], 6 * cos(3 * x[1]), 0.2);
        assert_near(gradients[i][3] * x[3], 0.5 / M_LN10, 0.02);
    }
    lab_close(l);
}

TEST(a_slice_holds_the_models_predictions_and_peaks_at_the_suggestion) {
    lab *l = lab_open(NULL, FIVE MAXIMIZE);
    lab_run(l, two_of_five, 1, 9);
    const lse_suggestion *next = lab_ask(l, (lse_request){0})->suggestion;
    lse_error error;
    lse_slice *slice = lse_slice_new(l->model, next->setting, (size_t[]){1, 2}, (size_t[]){201, 9},
                                     4, NULL, &error);
    assert_ok(slice, error);
    assert_true(slice->count[0] == 201 && slice->count[1] == 2);
    double highest = 0, setting[5];
    for (size_t i = 0; i < 402; i++)
        highest = fmax(highest, slice->acquisition[i]);
    assert_near(highest, next->worth, 0.01 * highest);
    memcpy(setting, next->setting, sizeof setting);
    setting[1] = 0.25;
    setting[2] = 1;
    assert_near(slice->prediction[201 + 50].mean, lab_predict(l, setting).mean, 1e-9);
    lse_slice_free(slice);
    lab_close(l);
}

static double cooled(const char *model, size_t readings, double *doubt) {
    lab *l = lab_open(NULL, text_format(LINE MAXIMIZE "model: {%s}", model));
    tell_arch(l, readings, 0.3);
    double base = lab_optimum(l)->cooldown;
    *doubt = l->optimum->prediction.sd;
    lab_close(l);
    return base;
}

TEST(cool_downs_follow_their_schedules) {
    double plain, on_prior, on_fitted, unused;
    assert_near(cooled("cooldown: none", 35, &plain), 1, 0);
    assert_near(cooled("cooldown: fixed", 14, &unused), 1, 0);
    assert_near(cooled("cooldown: fixed", 35, &on_prior), 0.343, 1e-12);
    assert_near(cooled("cooldown: fixed, cooldown_on: fitted", 35, &on_fitted), 0.343, 1e-12);
    assert_true(plain != on_prior);
    assert_true(plain < on_fitted);
    assert_near(cooled("cooldown: growing", 35, &unused), 0.5, 1e-12);
    assert_true(cooled("cooldown: ratio, cooldown_on: fitted, cooldown_ratio: 1.01", 35, &unused) <
                1);
}

TEST(settings_that_differ_by_rounding_are_replicates) {
    double sd[2];
    for (size_t rounded = 0; rounded < 2; rounded++) {
        lab *l = lab_open(NULL, LINE MAXIMIZE);
        tell_arch(l, 8, 0.3);
        lab_tell(l, (double[]){0.3}, 1);
        lab_tell(l, (double[]){rounded ? 0.3 : nextafter(0.3, 1)}, 1.2);
        sd[rounded] = lab_predict(l, (double[]){0.3}).sd;
        lab_close(l);
    }
    assert_near(sd[0], sd[1], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_noise_the_believed_best_is_not_the_lucky_reading),
        cmocka_unit_test(many_readings_are_all_used),
        cmocka_unit_test(a_readings_own_sd_and_a_pinned_noise_set_its_weight),
        cmocka_unit_test(replicates_measure_the_noise_and_a_clash_is_suspect),
        cmocka_unit_test(a_censored_reading_lies_beyond_its_limit),
        cmocka_unit_test(the_best_reading_allows_for_the_goal_status_and_censoring),
        cmocka_unit_test(a_logarithmic_response_is_resolved_at_its_small_end),
        cmocka_unit_test(the_papers_model_keeps_its_raw_units),
        cmocka_unit_test(importance_and_gradients_are_those_of_the_function),
        cmocka_unit_test(a_slice_holds_the_models_predictions_and_peaks_at_the_suggestion),
        cmocka_unit_test(cool_downs_follow_their_schedules),
        cmocka_unit_test(settings_that_differ_by_rounding_are_replicates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
