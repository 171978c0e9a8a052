/* Does what the README, the guide and the how-tos tell a reader to do. A block that follows
 * "`NAME`:" is saved under that name, a `console` block is an interview, and each line of an `sh`
 * block runs. */
#include "support/tmux.h"

static const char *cut_line(const char **text) {
    int length = (int)strcspn(*text, "\n");
    const char *line = text_format("%.*s", length, *text);
    *text += length + ((*text)[length] == '\n');
    return line;
}

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A script for a reader who has installed levelset. */
static const char *installed(const char *folder, const char *command) {
    static const char prefix[] = "/usr/local/lib/levelset";
    const char *at = strstr(command, prefix);
    if (at)
        command =
            text_format("%.*s\"$BUILD_DIR\"%s", (int)(at - command), command, at + strlen(prefix));
    return text_format("levelset() { \"$LEVELSET\" \"$@\"; }; cd '%s' && {\n%s\n}", folder,
                       command);
}

static run_result run_in(const char *folder, const char *command, const char *input) {
    run_result run =
        finish_program(start_program(input, WORDS("sh", "-c", installed(folder, command))));
    if (run.status != 0 || strstr(run.err, "warning"))
        fail_msg("%s\ngave status %d and:\n%s", command, run.status, run.err);
    return run;
}

/* Each line is a question, a colon and the answer. They must be asked in that order, once each. */
static void hold_interview(const char *folder, const char *block) {
    const char *command = cut_line(&block) + strlen("$ "), *answers = "";
    for (const char *rest = block; *rest;) {
        const char *answer = strchr(cut_line(&rest), ':') + 1;
        answers = text_format("%s%s\n", answers, answer + strspn(answer, " "));
    }
    const char *said = run_in(folder, text_format("%s 2>&1", command), answers).out;
    assert_null(strstr(said, "will not do"));
    while (*block) {
        const char *line = text_format("\n%s", cut_line(&block));
        assert_contains(said, line);
        said = strstr(said, line) + strlen(line);
    }
}

/* With a simulator, one key makes a run. The others are made in one batch, which takes one fit. */
static void use_screen(const char *folder, const char *command) {
    tmux_start(folder, 100, 26, installed(folder, command));
    tmux_settle("Next: ");
    bool simulated = strstr(command, " -- ") != NULL;
    if (simulated) {
        KEYS("s");
        tmux_settle(" 1 measured");
    }
    tmux_quit();
    if (simulated)
        run_in(folder,
               text_format("levelset run --set startup=40 --budget 40 --batch 39 %s",
                           command + strlen("levelset open")),
               NULL);
}

static void run_commands(const char *folder, const char *block) {
    while (*block) {
        const char *command = cut_line(&block);
        if (starts(command, "make ") || starts(command, "sudo make "))
            continue;
        const char *second = strchr(command, ' ') + 1;
        if (starts(second, "open ") || starts(second + strcspn(second, ". "), ".yaml"))
            use_screen(folder, command);
        else
            run_in(folder, command, NULL);
    }
}

static void follow(const char *folder, const char *page) {
    const char *text = read_file(page), *before = "";
    assert_non_null(text);
    while (*text) {
        const char *line = cut_line(&text);
        if (!starts(line, "```")) {
            before = *line ? line : before;
            continue;
        }
        const char *block = text_format("%.*s", (int)(strstr(text, "```") - text), text);
        text += strlen(block) + strlen("```");
        const char *end = strstr(before, "`:"),
                   *name = end ? memrchr(before, '`', end - before) : NULL;
        if (strcmp(line, "```sh") == 0)
            run_commands(folder, block);
        else if (strcmp(line, "```console") == 0)
            hold_interview(folder, block);
        else if (name)
            write_file(folder, text_format("%.*s", (int)(end - name - 1), name + 1), block);
        else
            fail_msg("%s does not say where to save:\n%s", page, block);
    }
}

static const char *followed(const char *page) {
    const char *folder = scratch_folder();
    follow(folder, page);
    return folder;
}

static const char *file_in(const char *folder, const char *name) {
    const char *text = read_file(text_format("%s/%s", folder, name));
    assert_non_null(text);
    return text;
}

TEST(the_readme_leads_to_a_report) {
    assert_contains(file_in(followed("README.md"), "cure.html"), "strength");
}

TEST(the_guide_ends_in_a_report_to_sign_and_its_study_serves_two_how_tos) {
    const char *folder = followed("docs/guide.md"), *report = file_in(folder, "housing.html");
    assert_contains(report, "with 40 measurements");
    assert_contains(report, "Run at melt ");
    assert_contains(report, "Approved by");
    follow(folder, "docs/how-to/tolerances.md");
    follow(folder, "docs/how-to/alpha-eps-eta.md");
}

TEST(passes_fails_and_counts_are_recorded) {
    const char *log = file_in(followed("docs/how-to/pass-fail.md"), "drop.measurements.csv");
    assert_int_equal(count_of(log, ",ok,"), 3);
    assert_contains(log, ",7 of 8,");
}

TEST(the_week_leaves_its_sheets_and_its_late_results) {
    const char *folder = followed("docs/how-to/slow-chamber.md");
    const char *log = file_in(folder, "bond.measurements.csv");
    assert_int_equal(count_of(log, ",ok,"), 2);
    assert_int_equal(count_of(log, ",excluded,"), 1);
    assert_int_equal(count_of(log, ",pending,"), 6 + 4 + 8 - 3);
    assert_contains(file_in(folder, "thursday.html"), "chamber");
}

TEST(old_rows_and_the_matrix_are_imported) {
    const char *folder = followed("docs/how-to/old-data.md");
    assert_int_equal(count_of(file_in(folder, "cure.measurements.csv"), ",ok,"), 6 + 4);
    assert_contains(file_in(folder, "cure.yaml"), "environment:\n  - {name: Humidity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_leads_to_a_report),
        cmocka_unit_test(the_guide_ends_in_a_report_to_sign_and_its_study_serves_two_how_tos),
        cmocka_unit_test(passes_fails_and_counts_are_recorded),
        cmocka_unit_test(the_week_leaves_its_sheets_and_its_late_results),
        cmocka_unit_test(old_rows_and_the_matrix_are_imported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
