/* Constraints in the study file, and the designs that they leave. */
#include "study/studies.h"

#include "numeric/random.h"

#define RESPONSE "response: {name: y, above: 1}\nalpha: 0.8\neps: 0.1\n"

static const char *study_with(const char *constraints) {
    return text_format("design:\n"
                       "- {name: a, from: 0, to: 40, steps: 5, unit: mm}\n"
                       "- {name: kind, values: [wet, dry]}\n"
                       "- {name: b, values: [20, 0, 10]}\n"
                       "- {name: a b (g), values: [0.3, 0.2, 0.1]}\n"
                       "- {name: 2-propanol, values: [1]}\n"
                       "environment: [{name: w, values: [1, 2], weights: [1, 3]}]\n" RESPONSE
                       "constraints:\n%s\n",
                       constraints);
}

TEST(relations_are_read_as_people_write_them) {
    static const struct {
        const char *text;
        double weight[5], low, high;
    } cases[] = {
        {"2*a + b <= 80", {2, 0, 1}, -INFINITY, 80},
        {"2 A+b≤80", {2, 0, 1}, -INFINITY, 80},
        {"2a + b*1 =< 8e1", {2, 0, 1}, -INFINITY, 80},
        {"a/2 ≥ b − 5", {0.5, 0, -1}, -5, INFINITY},
        {"-(a - 2(b + 5)) == -.5e1 × 2", {-1, 0, 2}, -20, -20},
        {"a b (g) + 2-propanol + a_b_(g) >= 0a", {0, 0, 0, 2, 1}, 0, INFINITY},
        {"10 <= (a + b)/2 <= 20", {0.5, 0, 0.5}, -INFINITY, 20},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lse_study *study = study_in(".", study_with(text_format("- '%s'", cases[i].text)));
        const lse_constraint *last = &study->constraint[study->constraints - 1];
        for (size_t f = 0; f < study->design_factors; f++)
            assert_near(last->weight[f], cases[i].weight[f], 0);
        assert_true(last->low == cases[i].low && last->high == cases[i].high);
        lse_study_free(study);
    }
}

TEST(a_bad_constraint_gets_its_line_and_its_fix) {
    static const char *const cases[][2] = {
        {"a + c <= 4", ":13: the constraint 'a + c <= 4': there is no factor 'c'"},
        {"a + w <= 4", "w is an environment"},
        {"a + kind <= 4", "kind is a category"},
        {"y <= 4", "y is a response"},
        {"a * b <= 4", "not linear"},
        {"a / b <= 4", "as a <= 2*b"},
        {"a^2 <= 4", "not linear"},
        {"a² <= 4", "not linear"},
        {"sqrt(a) <= 4", "not linear"},
        {"a < 4", "only <=, >= and ="},
        {"a + b", "<=, >= or = with a number is missing at the end"},
        {"a + <= 4", "a factor or a number is missing before '<= 4'"},
        {"(a + b <= 4", "a closing bracket is missing"},
        {"a <= 1,5", "decimals with a point"},
        {"a <= 1 000", "a sign is missing before '000'"},
        {"a <= 4 mm", "leave out the unit mm"},
        {"a <= 40%", "leave out the %"},
        {"a/0 <= 4", "divides by 0"},
        {"a <= 1e999", "too large"},
        {"a - a <= 4", "names no factor"},
        {"a + b >= 70",
         ":13: the constraint 'a + b >= 70' leaves no design: the nearest misses it by 10"},
        {"a + b >= 55", ":13: the constraint 'a + b >= 55' leaves no design together with those"},
        {"a + b = 25", "choose levels or resolutions that add up"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *list = text_format("- a + b <= 50\n- '%s'\n- b >= 0", cases[i][0]);
        assert_contains(refusal_in(".", study_with(list), NULL), cases[i][1]);
    }
}

TEST(the_designs_are_those_that_keep_to_them_in_the_usual_order) {
    lse_study *whole = study_in(".", study_with(""));
    for (uint64_t seed = 0; seed < 200; seed++) {
        lse_random random = lse_random_new(seed, 0);
        double setting[6], own[6];
        int weight[2][3], bound[2];
        const char *list = "";
        lse_cell_setting(whole, lse_random_below(&random, whole->cells), setting);
        for (size_t k = 0; k < 2; k++) {
            int *w = weight[k];
            for (size_t i = 0; i < 3; i++)
                w[i] = (int)lse_random_below(&random, 5) - 2;
            w[1] += !w[1];
            bound[k] = (int)lround(w[0] * setting[0] + w[1] * setting[2] + 100 * w[2] * setting[3]);
            list = text_format("%s- %d a + %d b + %d00 a b (g) %s %d\n", list, w[0], w[1], w[2],
                               k && seed % 2 ? "=" : "<=", bound[k]);
        }
        lse_study *study = study_in(".", study_with(list));
        size_t kept = 0;
        for (size_t cell = 0; cell < whole->cells; cell++) {
            bool keeps = true, exact = false;
            lse_cell_setting(whole, cell, setting);
            for (size_t k = 0; k < 2; k++) {
                const int *w = weight[k];
                long sum = lround(w[0] * setting[0] + w[1] * setting[2] + 100 * w[2] * setting[3]);
                keeps &= k && seed % 2 ? sum == bound[k] : sum <= bound[k];
            }
            size_t found = lse_setting_cell(study, setting, &exact);
            assert_int_equal(exact, keeps);
            assert_int_equal(!lse_setting_breaks(study, setting, false), keeps);
            if (keeps) {
                assert_int_equal(found, kept++);
                lse_cell_setting(study, found, own);
                assert_memory_equal(own, setting, sizeof own);
            }
        }
        assert_int_equal(study->cells, kept);
        assert_near(study->weights[1], 0.75, 1e-15);
        lse_study_free(study);
    }
    lse_study_free(whole);
}

static const char *mixture(int parts, const char *keys, const char *sum, const char *response) {
    const char *text = "design:\n", *terms = "0";
    for (int i = 0; i < parts; i++) {
        text = text_format("%s- {name: x%d, from: 0, %s}\n", text, i, keys);
        terms = text_format("%s + x%d", terms, i);
    }
    return text_format("%sconstraints: %s %s\n%s", text, terms, sum, response);
}

static size_t count_designs(const char *text) {
    lse_study *study = study_in(".", text);
    size_t designs = study->designs;
    lse_study_free(study);
    return designs;
}

TEST(only_the_designs_that_are_left_count_against_the_limit) {
    assert_int_equal(count_designs(mixture(6, "to: 100, steps: 21", "= 100", RESPONSE)), 53130);
    assert_int_equal(count_designs(mixture(3, "to: 1, steps: 301", "= 1", RESPONSE)), 45451);
    assert_int_equal(count_designs(mixture(6, "to: 100, steps: 101", "= 100", GOAL)), 0);
    assert_contains(refusal_in(".", mixture(6, "to: 100, steps: 101", "= 100", RESPONSE), NULL),
                    "too many cells");
    assert_contains(refusal_in(".", mixture(12, "to: 100, steps: 51", "= 101", RESPONSE), NULL),
                    "leaves no design");
    assert_contains(refusal_in(".", mixture(4, "to: 99, resolution: 0.3", "= 100", GOAL), NULL),
                    "leaves no design");
    assert_contains(refusal_in(".", mixture(101, "to: 1", "= 1", GOAL), NULL), "too many factors");
}

TEST(a_constraint_on_one_factor_leaves_each_setting_its_cell) {
    lse_study *study = study_in(".", study_with("- 10 <= a <= 30"));
    double setting[6];
    bool exact = false;
    for (size_t cell = 0; cell < study->cells; cell++) {
        lse_cell_setting(study, cell, setting);
        assert_int_equal(lse_setting_cell(study, setting, &exact), cell);
        assert_true(exact);
    }
    setting[0] = 40;
    assert_int_equal(lse_setting_cell(study, setting, &exact), study->cells - 1);
    assert_false(exact);
    lse_cell_setting(study, 0, setting);
    assert_near(setting[0], 10, 0);
    lse_study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constraint_on_one_factor_leaves_each_setting_its_cell),
        cmocka_unit_test(relations_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_constraint_gets_its_line_and_its_fix),
        cmocka_unit_test(the_designs_are_those_that_keep_to_them_in_the_usual_order),
        cmocka_unit_test(only_the_designs_that_are_left_count_against_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
