/* Lots and shifts, on simulated readings. */
#include "fixture.h"

#include "numeric/random.h"

#define LINE "design: [{name: x, from: 0, to: 10, steps: 11}]\n"
#define SPACE LINE "environment: [{name: w, values: [0, 1, 2]}]\nalpha: 0.9\neps: 0.1\n"
#define ABOVE SPACE "response: {name: f, above: 4.5}\n"
#define BLOCKS "blocks: [lot]\n"

enum { RUNS = 36 };

/* f = x + w / 10, whose designs are LLLLLHHHHHH, with noise of 0.05 and run i off by offset(i). The
 * lot changes every nine runs. The rows are not in run order. */
static fixture simulated(const char *study, double (*offset)(int run)) {
    fixture files = study_of(study);
    lse_random random = lse_random_new(5, 0);
    const char *text = "x,w,f,g,ok,lot,run\n";
    for (int i = 0; i < RUNS; i++) {
        int run = i * 5 % RUNS, x = run * 7 % 11, w = run % 3;
        double f = x + 0.1 * w + offset(run) + 0.05 * lse_random_normal(&random);
        text = text_format("%s%d,%d,%.3f,%.3f,%d of 20,%c,%d\n", text, x, w, f,
                           x + 0.05 * lse_random_normal(&random),
                           (int)lround(20 / (1 + exp((5 - f) / 2))), 'A' + run / 9, run + 1);
    }
    write_file(files.folder, "s.measurements.csv", text);
    return files;
}

static double steady(int run) {
    (void)run;
    return 0;
}

static double stepped(int run) {
    return run >= 20 ? -2 : 0;
}

static double drifting(int run) {
    return 2.0 * run / (RUNS - 1);
}

static double by_lot(int run) {
    return (double[]){0.9, -0.9, 0.3, -0.3}[run / 9];
}

TEST(a_new_lot_that_reads_low_is_found_and_sized) {
    fixture files = study_of(read_file("tests/cli/lots/s.yaml"));
    const char *log = read_file("tests/cli/lots/s.measurements.csv");
    write_file(files.folder, "s.measurements.csv", log);
    const json_t *status = status_of(files);
    assert_string_equal(TEXT(status, "check", "shift", "response"), "shear");
    assert_int_equal(NUMBER(status, "check", "shift", "from_line"), 26);
    assert_near(NUMBER(status, "check", "shift", "size"), -1.5, 0.3);
    assert_contains(LEVELSET("status", files.study).out, "MPa lower from line 26 on");
    assert_contains(LEVELSET("report", files.study, "-o", "-").out, "MPa lower from line 26 on");

    /* The next run is the repeat that the warning names. */
    run_result asked = LEVELSET("ask", files.study, "--json");
    assert_contains(asked.err, "To confirm it, repeat");
    for (int line = 1; line < NUMBER(status, "check", "shift", "repeat_line"); line++)
        log = strchr(log, '\n') + 1;
    const json_t *next = json_array_get(expect_json(asked), 0);
    const char *setting = text_format("%g,%g,%g,%g,", NUMBER(next, "cure"), NUMBER(next, "silver"),
                                      NUMBER(next, "chamber"), NUMBER(next, "rh"));
    assert_memory_equal(log, setting, strlen(setting));
}

TEST(a_steady_log_has_no_shift) {
    const json_t *status = status_of(simulated(ABOVE, steady));
    assert_true(json_is_null(member(status, WORDS("check", "shift"))));
    assert_string_equal(classes_of(status), "LLLLLHHHHHH");
}

TEST(verdicts_hold_on_both_sides_of_a_step_or_a_drift) {
    const json_t *status = status_of(simulated(ABOVE, stepped));
    assert_int_equal(NUMBER(status, "check", "shift", "from_run"), 21);
    assert_near(NUMBER(status, "check", "shift", "size"), -2, 0.1);
    assert_string_equal(classes_of(status), "LLLLLUUHHHH");
    assert_string_equal(TEXT(status, "advice", "stage"), "stuck_on_lots");
    status = status_of(simulated(ABOVE, drifting));
    assert_string_equal(TEXT(status, "check", "shift", "kind"), "drift");
    assert_near(NUMBER(status, "check", "shift", "size"), 2, 0.15);
    assert_string_equal(classes_of(status), "LLLUUHHHHHH");
}

TEST(only_run_numbers_and_times_give_an_order) {
    fixture files = simulated(ABOVE, stepped);
    SHELL("sort -t, -k7,7n -o \"$1\" \"$1\"; sed -i '1s/run/own/' \"$1\"", files.log);
    assert_true(json_is_null(member(status_of(files), WORDS("check", "shift"))));
    const char *day_first =
        "NR == 1 { print $0 \",time\" } "
        "NR > 1 { print $0 \",\" ($7 - 1) % 12 + 1 \"/\" int(($7 - 1) / 12) + 1 \"/2026\" }";
    write_file(files.folder, "s.measurements.csv",
               SHELL("awk -F, \"$1\" \"$2\"", day_first, files.log).out);
    assert_int_equal(NUMBER(status_of(files), "check", "shift", "from_line"), 22);
}

TEST(a_jump_in_a_table_run_in_order_is_no_shift) {
    fixture files = study_of(ABOVE);
    const char *text = "x,w,f,run\n";
    for (int i = 0; i < 33; i++)
        text = text_format("%s%d,%d,%g,%d\n", text, i / 3, i % 3,
                           floor(i / 3.0) + 0.1 * (i % 3) + 0.7 * (i >= 18), i + 1);
    write_file(files.folder, "s.measurements.csv", text);
    assert_true(json_is_null(member(status_of(files), WORDS("check", "shift"))));
}

TEST(a_shift_is_found_in_any_response_and_in_a_search) {
    const json_t *status = status_of(
        simulated(SPACE "response: [{name: g, below: 8.5}, {name: f, above: 4.5}]\n", stepped));
    assert_string_equal(TEXT(status, "check", "shift", "response"), "f");
    assert_string_equal(classes_of(status), "LLLLLUUHHLL");
    status =
        status_of(simulated(SPACE "response: {name: ok, type: pass_fail, above: 0.5}\n", stepped));
    assert_near(NUMBER(status, "check", "shift", "size"), -0.25, 0.1);
    status = status_of(simulated(LINE "response: {name: f, goal: minimize}\n", stepped));
    assert_near(NUMBER(status, "check", "shift", "size"), -2, 0.2);
}

TEST(verdicts_are_about_a_new_lot) {
    const json_t *status = status_of(simulated(ABOVE BLOCKS, by_lot));
    assert_true(json_is_null(member(status, WORDS("check", "shift"))));
    const json_t *lot = member(status, WORDS("check", "blocks", "lot"));
    assert_near(NUMBER(lot, "spread"), 0.85, 0.25);
    assert_string_equal(TEXT(lot, "labels", "1", "label"), "B");
    assert_near(NUMBER(lot, "labels", "1", "offset"), -0.9, 0.1);
    assert_true(NUMBER(status, "check", "noise") < 0.1);
    assert_string_equal(classes_of(status), "LLLUUUUHHHH");
    /* Lots that agree leave the verdicts as sharp as none. */
    assert_string_equal(classes_of(status_of(simulated(ABOVE BLOCKS, steady))), "LLLLLHHHHHH");
}

TEST(one_lot_says_nothing_of_the_next) {
    fixture files = simulated(ABOVE "blocks: [cavity]\n", steady);
    const char *classes = classes_of(status_of(files));
    assert_true(classes[0] == 'L' && classes[4] == 'U' && classes[5] == 'U' && classes[10] == 'H');
    assert_contains(LEVELSET("status", files.study).out, "is assumed to vary");
}

TEST(lots_combine_with_the_other_kinds_of_study) {
    static const char *const studies[] = {
        ABOVE BLOCKS "model: {fit: false, sigma_f: 4, scale: 200, noise: 0.0025}\n",
        LINE "response: {name: f, goal: maximize}\n" BLOCKS,
        "design: [{name: x, from: 0, to: 10, steps: 11, tolerance: 0.3, goal: minimize}]\n"
        "environment: [{name: w, values: [0, 1, 2]}]\nalpha: 0.9\neps: 0.1\nconstraints: ['x <= "
        "9']\n"
        "response: [{name: f, above: 4.5}, {name: ok, type: pass_fail, above: 0.2}]\n" BLOCKS};
    for (size_t i = 0; i < COUNT(studies); i++) {
        fixture files = simulated(studies[i], by_lot);
        const json_t *status = status_of(files);
        assert_near(NUMBER(status, "check", "blocks", "lot", "labels", "0", "offset"), 0.9, 0.15);
        assert_true(i == 1 || (classes_of(status)[5] == 'U' && classes_of(status)[9] == 'H'));
    }
}

TEST(labels_come_from_tell_run_and_a_run_sheet) {
    fixture files = study_of(ABOVE BLOCKS);
    assert_contains(expect_status(LEVELSET("tell", files.study, "x=1", "w=0", "f=1"), 0).err,
                    "run=1 lot=LABEL");
    assert_contains(expect_status(LEVELSET("tell", files.study, "run=1", "Lot=A"), 0).err, "lot A");
    expect_status(
        LEVELSET("run", files.study, "--budget", "2", "--label", "lot=B", "--", "echo", "2"), 0);
    const char *sheet = text_format("%s/sheet.csv", files.folder);
    expect_status(LEVELSET("ask", files.study, "--sheet", sheet), 0);
    assert_contains(read_file(sheet), "run,x,w,f,lot,note");
    SHELL("sed -i 's/,,,/,3,C,/' \"$1\"", sheet);
    expect_status(LEVELSET("tell", files.study, sheet), 0);
    const char *table = write_file(files.folder, "t.csv", "x,w,f,batch\n5,1,4,D\n");
    expect_status(LEVELSET("run", files.study, "--replay", table, "--column", "lot=batch"), 0);
    for (int run = 1; run <= 4; run++)
        assert_contains(read_file(files.log), text_format(",%d,ok,%c,", run, 'A' + run - 1));
    expect_refusal(LEVELSET("run", files.study, "--label", "day=1", "--", "echo", "2"), "no 'day'");
    expect_refusal(LEVELSET("status", files.study, "--set", "blocks=[x]"), "is a factor");
    expect_refusal(LEVELSET("status", files.study, "--set", "blocks=[lot, LOT]"),
                   "a block already");
    expect_refusal(LEVELSET("status", files.study, "--set", "blocks=[{name: lot}]"), "lists names");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_lot_that_reads_low_is_found_and_sized),
        cmocka_unit_test(a_steady_log_has_no_shift),
        cmocka_unit_test(verdicts_hold_on_both_sides_of_a_step_or_a_drift),
        cmocka_unit_test(only_run_numbers_and_times_give_an_order),
        cmocka_unit_test(a_jump_in_a_table_run_in_order_is_no_shift),
        cmocka_unit_test(a_shift_is_found_in_any_response_and_in_a_search),
        cmocka_unit_test(verdicts_are_about_a_new_lot),
        cmocka_unit_test(one_lot_says_nothing_of_the_next),
        cmocka_unit_test(lots_combine_with_the_other_kinds_of_study),
        cmocka_unit_test(labels_come_from_tell_run_and_a_run_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
