/* levelset report, as a user runs it. */
#include "support/run.h"

#include <sys/stat.h>
#include <unistd.h>

/* Levels this far apart are unrelated in the fixed model, so the verdicts follow from the log. */
#define KNOBS "alpha: 0.5\neps: 0.1\nmodel: {fit: false}\n"
#define ABOVE_ZERO "response: {name: y, unit: N, above: 0}\n" KNOBS
#define ONE_FACTOR                                                                                 \
    "design: [{name: x, values: [50, 10, 20, 30, 40], unit: mm}]\n"                                \
    "environment: [{name: w, values: [0, 10], weights: [1, 3]}]\n" ABOVE_ZERO
#define ITS_LOG                                                                                    \
    "x,w,y,status,note\n"                                                                          \
    "10,0,-1,,\n10,10,1,,\n20,0,1,,\n20,10,0.5,,\n30,10,-1,,\n50,0,1,,\n50,10,1,,\n"               \
    "40,0,,pending,\n30,0,,failed,never cured\n40,10,9,excluded,\n"

static const char *folder;

static const char *in_folder(const char *name) {
    return text_format("%s/%s", folder, name);
}

static const char *study_with(const char *study, const char *log) {
    folder = scratch_folder();
    if (log)
        write_file(folder, "s.measurements.csv", log);
    return write_file(folder, "s.yaml", study);
}

static const char *checked(run_result result) {
    const char *page = expect_status(result, 0).out;
    assert_contains(page, "</html>");
    assert_int_equal(count_of(page, "<svg"), count_of(page, "</svg>"));
    for (const char *const *bad = WORDS("nan ", "nan'", "nan<", "inf ", "inf'", "inf<"); *bad;
         bad++)
        assert_int_equal(count_of(page, *bad), 0);
    return page;
}

static const char *page_of(const char *study, const char *log) {
    return checked(LEVELSET("report", study_with(study, log), "-o", "-"));
}

/* One section, with a space in the place of each run of tags. */
static const char *words_of(const char *page, const char *id) {
    const char *c = strstr(page, text_format("<section id='%s'>", id));
    assert_non_null(c);
    char *words = (char *)text_format("%s", c), *out = words;
    for (const char *end = strstr(c, "</section>"); c < end; c++) {
        bool gap = strchr("< \n", *c);
        if (*c == '<')
            c = strchr(c, '>');
        if (!gap || out == words || out[-1] != ' ')
            *out++ = (char)(gap ? ' ' : *c);
    }
    *out = '\0';
    return words;
}

TEST(it_tells_what_the_log_shows) {
    const char *page = page_of(ONE_FACTOR, ITS_LOG);
    assert_contains(words_of(page, "answer"), "H 3 reliable U 1 undecided L 1 unreliable");
    assert_contains(words_of(page, "answer"), "Run at x 50 mm.");
    assert_contains(words_of(page, "window"),
                    "x 50 &nbsp;mm (1 design) x 10 to 20 &nbsp;mm (2 designs)");
    assert_contains(words_of(page, "window"), "H H L U H");
    assert_contains(words_of(page, "ranking"), "2 20 &#62;99% any w 10 +0.50 2 "
                                               "3 10 &#62;99% 0.500 w 0 -1.00 2");
    assert_contains(words_of(page, "bounds"),
                    "10 H reliable 0.700 0.700 &#62;99% 20 H reliable 1.000");
    assert_contains(words_of(page, "bounds"), "40 U undecided 0.000 1.000");
    assert_contains(words_of(page, "heat"), "-1.00 1.00 1.00 0.50");
    assert_contains(words_of(page, "readings"), "7 in use, 1 pending, 1 failed and 1 excluded");
    assert_contains(words_of(page, "readings"), "10 30 0 failed never cured");
    assert_null(strstr(page, folder));
    assert_null(strstr(page, "overridden"));
}

TEST(overrides_are_marked_and_obeyed) {
    const char *study = study_with(ONE_FACTOR, ITS_LOG);
    const char *page =
        checked(LEVELSET("report", study, "-o", "-", "--set", "eps=0.6", "--set", "eta=0.25"));
    assert_contains(page, "departs from the study file: <code>eps=0.6</code>");
    assert_contains(words_of(page, "study"), "eps 0.6 (overridden)");
    assert_int_equal(count_of(page, "(overridden)"), 2);
    assert_contains(words_of(page, "answer"), "H 2 reliable");
    assert_contains(words_of(page, "evidence"), "may miss it by up to 0.25 N");
}

TEST(an_empty_log_claims_nothing) {
    const char *page = page_of(ONE_FACTOR, NULL);
    assert_contains(words_of(page, "answer"), "No design is shown to be reliable yet");
    assert_null(strstr(page, "nearest"));
    assert_contains(words_of(page, "readings"), "The log is empty");
    assert_null(read_file(in_folder("s.measurements.csv")));
}

TEST(a_tile_is_reliable_only_if_all_its_designs_are) {
    const char *page = page_of("design:\n"
                               "  - {name: a, values: [0, 10, 20, 30]}\n"
                               "  - {name: b, values: [0, 10, 20, 30]}\n"
                               "  - {name: c, values: [0, 10, 20, 30]}\n"
                               "  - {name: d, values: [0, 10, 20, 30]}\n" ABOVE_ZERO,
                               "a,b,c,d,y\n0,0,0,0,1\n");
    assert_int_equal(count_of(page, ">+</text>"), 6);
    assert_null(strstr(words_of(page, "maps"), " H "));
}

TEST(a_slanting_window_is_given_as_ranges_that_hold_only_reliable_designs) {
    const char *log = "a,b,c,y\n";
    for (int i = 0; i < 18; i++)
        log = text_format("%s%d,%d,%d,%g\n", log, i % 3 * 10, i / 3 % 3 * 10, i / 9 * 10,
                          1.5 - abs(i % 3 - i / 3 % 3) * 0.9 - i % 3 * 0.1);
    const char *page =
        page_of("design: [{name: a, values: [0, 10, 20]}, {name: b, values: [0, 10, 20]},\n"
                "         {name: c, values: [0, 10]}]\n" ABOVE_ZERO,
                log);
    assert_contains(words_of(page, "window"),
                    "lines. a 0 to 20 , b 10 , c 0 to 10 (6 designs) "
                    "a 0 to 10 , b 0 to 10 , c 0 to 10 (8 designs) "
                    "a 10 to 20 , b 10 to 20 , c 0 to 10 (8 designs) c 0 ");
}

TEST(categories_and_table_rows_get_a_map_for_each_level) {
    const char *study = study_with("design: [{table: t.csv, columns: [glue, a, b]}]\n"
                                   "response: {name: y, between: [-1, 1]}\n" KNOBS,
                                   "glue,a,b,y\nepoxy,0,0,0\nurea,10,0,2\n");
    write_file(folder, "t.csv", "glue,a,b\nepoxy,0,0\nurea,10,0\nhide,20,10\n");
    const char *page = checked(LEVELSET("report", study, "-o", "-"));
    assert_contains(words_of(page, "window"), "glue epoxy , a 0 , b 0 (1 design)");
    assert_contains(words_of(page, "maps"), "b 0 epoxy urea hide glue 0 10 20 a H L b 10 ");
}

TEST(a_slip_in_the_log_is_pointed_out) {
    const char *log = "x,y\n";
    for (int x = 0; x < 30; x++)
        log = text_format("%s%d,%.2f\n", log, x, (x == 17 ? 100 : 10) * (2 + sin(x / 6.0)));
    const char *page = page_of("design: [{name: x, from: 0, to: 29, steps: 30}]\n"
                               "response: {name: y, above: 20}\nalpha: 0.5\neps: 0\n",
                               log);
    assert_contains(words_of(page, "check"), "deviations 19 17 230.34");
    assert_contains(words_of(page, "readings"), "19 17 230.34 suspect");
    assert_contains(words_of(page, "answer"), "line 19: x 17: y 230.34");
    assert_contains(strstr(page, "id='answer'"), "<a href='#check'>");
}

TEST(a_verdict_that_rests_on_failures_says_so) {
    const char *page = page_of(ONE_FACTOR, "x,w,y,status\n10,10,,failed\n50,0,1,\n50,10,1,\n");
    for (const char *const *id = WORDS("answer", "bounds", "heat"); *id; id++)
        assert_contains(words_of(page, *id),
                        "1 unreliable design: rests on runs that gave no reading");
    assert_contains(words_of(page, "bounds"), "1% [1] 20 U");
}

TEST(rows_have_their_run_numbers_and_a_changed_one_is_warned_of) {
    const char *study = study_with(ONE_FACTOR, NULL);
    expect_status(LEVELSET("tell", study, "run=17", "x=40", "w=10", "y=0.375"), 0);
    expect_status(SHELL("sed -i s/0.375/7.5/ \"$1\"", in_folder("s.measurements.csv")), 0);
    const char *page = checked(LEVELSET("report", study, "-o", "-"));
    assert_contains(words_of(page, "readings"), "line run x ");
    assert_contains(words_of(page, "readings"), "2 17 40 10 7.5");
    assert_contains(words_of(page, "answer"), "1 row that another program has changed");
    assert_contains(words_of(page, "warnings"), "0.375");
}

TEST(lost_rows_are_listed) {
    const char *study = study_with(ONE_FACTOR, ITS_LOG);
    expect_status(LEVELSET("tell", study, "x=40", "w=10", "y=0.375"), 0);
    write_file(folder, "s.measurements.csv", ITS_LOG);
    const char *page = checked(LEVELSET("report", study, "-o", "-"));
    assert_contains(words_of(page, "answer"), "leave out 1 row lost");
    assert_contains(words_of(page, "warnings"), "40 10 0.375");
}

TEST(a_large_grid_makes_a_small_page_that_keeps_its_marks) {
    const char *page = page_of("design: [{name: a, from: 0, to: 1, steps: 150},\n"
                               "         {name: b, from: 0, to: 1, steps: 2}]\n"
                               "environment: [{name: w, from: 0, to: 1, steps: 150}]\n" ABOVE_ZERO,
                               "a,b,w,y,status\n0,0,0,3,\n0,0,1,3,\n1,1,1,-3,\n0,1,0,,failed\n");
    assert_contains(words_of(page, "heat"), "the worst of up to 4 neighbouring cells");
    assert_contains(words_of(page, "heat"), "designs, the best at the top");
    assert_contains(strstr(page, "id='heat'"), "class='cross black' d='M");
    assert_true(strlen(page) < 300000);
}

TEST(a_log_too_long_for_a_model_is_still_listed) {
    const char *study = study_with("design: [{name: x, from: 0, to: 6000}]\n"
                                   "response: {name: y, goal: maximize}\n",
                                   NULL);
    expect_status(
        SHELL("{ echo x,y; seq 5001 | sed 's/.*/&,&/'; } >\"$1\"", in_folder("s.measurements.csv")),
        0);
    const char *page = checked(LEVELSET("report", study, "-o", "-"));
    assert_contains(page, "No model was fitted");
    assert_contains(words_of(page, "readings"), " 5002 5001 5001 ");
}

TEST(it_replaces_only_a_page) {
    const char *study = study_with(ONE_FACTOR, ITS_LOG);
    expect_status(LEVELSET("tell", study, "x=40", "w=10", "y=1"), 0);
    assert_int_equal(symlink("s.measurements.csv", in_folder("link.html")), 0);
    const char *listing = "cd \"$1\" && ls -A && ls -A | xargs cat";
    const char *before = SHELL(listing, folder).out;

    char *names = (char *)SHELL("ls -A \"$1\"", folder).out;
    assert_true(count_of(names, "\n") >= 4); /* the journal is among them */
    for (char *name; (name = strsep(&names, "\n")) && *name;)
        expect_refusal(LEVELSET("report", study, "-o", in_folder(name)), "give -o ");
    expect_refusal(
        LEVELSET("report", study, "--log", in_folder("new.html"), "-o", in_folder("./new.html")),
        "is the log");
    expect_refusal(LEVELSET("report", study, "-o", in_folder("none/r.html")), "cannot write");
    expect_refusal(LEVELSET("report", study), "-o report.html");
    assert_string_equal(SHELL(listing, folder).out, before);
}

TEST(a_failed_write_keeps_the_old_page) {
    const char *study = study_with(ONE_FACTOR, ITS_LOG),
               *path = write_file(folder, "r.html", "old");
    assert_int_equal(chmod(path, 0640), 0);
    run_result full = SHELL("ulimit -f 4; \"$LEVELSET\" report \"$1\" -o \"$2\"", study, path);
    assert_contains(expect_status(full, 1).err, "cannot write");
    assert_string_equal(read_file(path), "old");
    assert_string_equal(SHELL("ls -A \"$1\"", folder).out, "r.html\ns.measurements.csv\ns.yaml\n");

    assert_string_equal(expect_status(LEVELSET("report", study, "-o", path), 0).out, "");
    assert_contains(read_file(path), "</html>");
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_tells_what_the_log_shows),
        cmocka_unit_test(overrides_are_marked_and_obeyed),
        cmocka_unit_test(an_empty_log_claims_nothing),
        cmocka_unit_test(a_tile_is_reliable_only_if_all_its_designs_are),
        cmocka_unit_test(a_slanting_window_is_given_as_ranges_that_hold_only_reliable_designs),
        cmocka_unit_test(categories_and_table_rows_get_a_map_for_each_level),
        cmocka_unit_test(a_slip_in_the_log_is_pointed_out),
        cmocka_unit_test(a_verdict_that_rests_on_failures_says_so),
        cmocka_unit_test(rows_have_their_run_numbers_and_a_changed_one_is_warned_of),
        cmocka_unit_test(lost_rows_are_listed),
        cmocka_unit_test(a_large_grid_makes_a_small_page_that_keeps_its_marks),
        cmocka_unit_test(a_log_too_long_for_a_model_is_still_listed),
        cmocka_unit_test(it_replaces_only_a_page),
        cmocka_unit_test(a_failed_write_keeps_the_old_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
