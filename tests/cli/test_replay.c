/* `run --replay` */
#include "fixture.h"

/* The log's settings and readings, without its times. */
static const char *readings_of(fixture files) {
    return SHELL("cut -d, -f1-3 $1", files.log).out;
}

static run_result replay(fixture files, const char *flag, const char *value) {
    const char *table = grid_table(files, "table.csv");
    return expect_status(LEVELSET("run", files.study, "--trace", "--replay", table, flag, value),
                         0);
}

static void assert_line_for_each(const char *trace, size_t first, size_t last) {
    assert_int_equal(count_of(trace, "\n"), last - first + 1);
    for (size_t n = first; n <= last; n++, trace = strchr(trace, '\n') + 1) {
        json_t *step = json_loads(trace, JSON_DISABLE_EOF_CHECK, NULL);
        assert_int_equal(number_at(step, "measurements"), n);
        json_decref(step);
    }
}

TEST(the_trace_follows_a_study_to_its_end) {
    fixture files = grid_study();
    run_result run = replay(files, NULL, NULL);
    assert_line_for_each(run.out, 0, (size_t)number_at(status_of(files), "measurements"));
    assert_contains(run.out, "{\"measurements\": 0, \"classes\": \"UUUUUU\"}\n");
    assert_int_equal(count_of(run.out, "LLLHHH"), 1);
    assert_contains(run.err, "3 reliable   3 unreliable   0 undecided");
}

TEST(a_run_in_parts_measures_what_a_whole_run_does) {
    fixture whole = grid_study(), parts = grid_study();
    replay(whole, "--budget", "9");
    assert_line_for_each(replay(parts, "--budget", "4").out, 0, 4);
    assert_line_for_each(replay(parts, "--budget", "2").out, 4, 4);
    assert_line_for_each(replay(parts, "--budget", "9").out, 4, 9);
    assert_string_equal(readings_of(parts), readings_of(whole));
}

TEST(jobs_are_a_batch_of_what_ask_suggests) {
    fixture batch = grid_study(), jobs = grid_study();
    const char *asked = LEVELSET("ask", batch.study, "-n", "4").out;
    const char *trace = replay(batch, "--batch", "4").out;
    assert_line_for_each(trace, 0, (size_t)number_at(status_of(batch), "measurements"));
    assert_string_equal(replay(jobs, "--jobs", "4").out, trace);
    assert_string_equal(SHELL("cut -d, -f1-2 $1 | head -n 5", batch.log).out, asked);
}

TEST(a_batch_stops_at_the_budget) {
    fixture files = grid_study();
    assert_line_for_each(replay(files, "--batch=4", "--budget=6").out, 0, 6);
}

TEST(each_row_is_used_once_even_across_runs) {
    fixture files = grid_study();
    const char *table = write_file(files.folder, "table.csv",
                                   "x,w,f,status\n1,1,0.001,\n2,2,,failed\n3,3,7,excluded\n"
                                   "4,1,-0.001,\n4.4,1,9,\n5.1,2,3,\n60,1,9,\n");
    for (int pass = 0; pass < 2; pass++) {
        run_result run = expect_status(LEVELSET("run", files.study, "--replay", table), 0);
        assert_contains(run.out, "3 measured, 1 failed\n");
        assert_contains(run.out, "no rows left");
    }
    assert_contains(read_file(files.log), "5.1,2,3");
}

TEST(a_table_that_misses_the_study_is_refused) {
    fixture files = grid_study();
    const char *table = write_file(files.folder, "table.csv", "x,w,f\n1000,1,2\n");
    expect_refusal(LEVELSET("run", files.study, "--replay", table), "no reading lies within");
    assert_null(read_file(files.log));
}

TEST(pending_rows_are_left_alone_unless_asked_for) {
    fixture files = grid_study();
    expect_status(LEVELSET("ask", files.study, "-n", "18", "--reserve"), 0);
    size_t reserved = (size_t)number_at(status_of(files), "pending");
    assert_contains(replay(files, NULL, NULL).err, "--pending");
    assert_count(files, "pending", reserved);
    assert_contains(replay(files, "--pending", NULL).out, "LLLHHH");
    assert_count(files, "pending", 0);
}

TEST(a_goal_takes_the_nearest_rows_and_traces_the_best) {
    fixture files = goal_study();
    const char *table = write_file(files.folder, "table.csv", "x,f\n0.1,3\n0.4,1\n0.8,2\n");
    run_result run = expect_status(LEVELSET("run", files.study, "--replay", table, "--trace"), 0);
    assert_line_for_each(run.out, 0, 3);
    assert_contains(run.out, "{\"measurements\": 0, \"best\": null}\n");
    assert_contains(run.out,
                    "{\"measurements\": 3, \"best\": {\"x\": {\"x\": 0.4}, \"value\": 1}}\n");
}

TEST(a_trace_that_cannot_be_written_stops_the_run) {
    fixture files = grid_study();
    expect_status(SHELL("$LEVELSET run $1 --replay $2 --trace >/dev/full", files.study,
                        grid_table(files, "table.csv")),
                  1);
    assert_null(read_file(files.log));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trace_follows_a_study_to_its_end),
        cmocka_unit_test(a_run_in_parts_measures_what_a_whole_run_does),
        cmocka_unit_test(jobs_are_a_batch_of_what_ask_suggests),
        cmocka_unit_test(a_batch_stops_at_the_budget),
        cmocka_unit_test(each_row_is_used_once_even_across_runs),
        cmocka_unit_test(a_table_that_misses_the_study_is_refused),
        cmocka_unit_test(pending_rows_are_left_alone_unless_asked_for),
        cmocka_unit_test(a_goal_takes_the_nearest_rows_and_traces_the_best),
        cmocka_unit_test(a_trace_that_cannot_be_written_stops_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
