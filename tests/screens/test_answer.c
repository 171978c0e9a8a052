/* The answer, the runs that confirm it, and the forecast. */
#include "screens/oven.h"

/* Heat 1 fails, and 4 to 6 pass, though 5 has no reading. */
#define WINDOW_ROWS                                                                                \
    OVEN_HEADER                                                                                    \
    "1,1,-3\n1,4,-3\n1,2,-3\n4,1,3\n4,2,3\n4,3,3\n4,4,2.5\n6,1,3\n6,2,3\n6,3,3\n6,4,2.5\n"

TEST(the_answer_is_that_of_status_and_one_key_plans_its_confirmation) {
    bench at = bench_open(OVEN, WINDOW_ROWS);
    json_t *answer =
        json_object_get(expect_json(LEVELSET("status", at.study, "--json")), "recommendation");
    double heat = number_at(json_object_get(answer, "x"), "heat");
    const char *screen = press("A", "to confirm it:"), *rows = bench_rows(at);
    assert_contains(screen, text_format("Run at heat %g °C.", heat));
    assert_contains(line_after(screen, "\n heat °C "), text_format("[%g]", heat));
    assert_contains(screen, "Not yet measured there.");
    const char *listed = prompted(
        text_format("Next: heat %s", line_after(strstr(screen, "to confirm it:"), "heat ")));
    assert_contains(press("c", "Planned"), "Waiting");
    assert_contains(bench_rows(at), text_format("%s%s =  pending\n", rows, listed));
    enter("2.9", "12 measured");
    assert_contains(bench_rows(at), text_format("%s%s = 2.9\n", rows, listed));
    KEYS("u", "u");
    tmux_settle("11 measured");
    tmux_wait_gone("pending");
    assert_null(strstr(bench_rows(at), "pending"));
}

TEST(a_finished_study_opens_on_its_answer_or_its_nearest_miss) {
    bench at = bench_open("design: [{name: heat, values: [1, 2]}]\n"
                          "environment: [{name: damp, values: [1, 2]}]\n" OVEN_REST,
                          OVEN_HEADER "1,1,-3\n1,2,-3\n2,1,-0.5\n2,2,-0.7\n");
    const char *screen = tmux_settle("No design is reliable."), *rows = bench_rows(at);
    assert_contains(screen, "The nearest miss is heat 2.");
    assert_contains(screen, "with the limit grip > -0.");
    press("c", "no reliable design to confirm");
    assert_string_equal(bench_rows(at), rows);
    press("g", "At: heat 2, damp 2");
    enter(":set h -1", "Run at heat 2.");
    press("G", "A shows the answer");
}

TEST(progress_has_the_forecast_of_status) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    json_t *forecast = json_object_get(
        expect_json(LEVELSET("status", at.study, "--json", "--forecast")), "forecast");
    const char *screen = press("P", "40 more");
    for (size_t i = 0; i < LSE_HORIZONS; i++) {
        json_t *horizon = json_array_get(forecast, i),
               *decided = json_object_get(horizon, "decided");
        assert_contains(screen,
                        text_format("%g more  about %g (%g to %g)", number_at(horizon, "more"),
                                    json_number_value(json_array_get(decided, 1)),
                                    json_number_value(json_array_get(decided, 0)),
                                    json_number_value(json_array_get(decided, 2))));
    }
    tmux_resize(60, 16);
    tmux_settle("After 10 more measurements");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_is_that_of_status_and_one_key_plans_its_confirmation),
        cmocka_unit_test(a_finished_study_opens_on_its_answer_or_its_nearest_miss),
        cmocka_unit_test(progress_has_the_forecast_of_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
