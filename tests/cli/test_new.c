#include "fixture.h"

static const char *new_path(void) {
    return text_format("%s/made.yaml", scratch_folder());
}

static lse_study *load(const char *path) {
    lse_error error;
    lse_study *study = lse_study_load(path, NULL, 0, &error);
    assert_ok(study, error);
    return study;
}

TEST(the_answers_become_a_commented_study) {
    const char *path = new_path();
    const char *answers = "Cure: \"A\" #1\nstrength (MPa)\n> 22,5 MPa\n"
                          "cure temp [°C]\n120 to 180 in 13\nprimer\nnone, 2% silane, null\n\n"
                          "humidity (%)\n20 40 60\n1, 2, 1\n\n"
                          "p\n90%\n0.2\n";
    assert_null(strstr(expect_status(LEVELSET_FED(answers, "new", path), 0).err, "will not do"));
    assert_true(count_of(read_file(path), "\n# ") >= 5);
    lse_study *study = load(path);
    assert_string_equal(study->title, "Cure: \"A\" #1");
    assert_string_equal(study->factor[0].name, "cure temp");
    assert_string_equal(study->factor[0].unit, "°C");
    assert_string_equal(study->factor[1].labels[1], "2% silane");
    assert_int_equal(study->designs, 39);
    assert_near(study->weights[1], 0.5, 1e-15);
    assert_true(study->response->aim == LSE_ABOVE && study->response->product_scatter);
    assert_true(study->knobs.limit->h == 22.5 && study->knobs.alpha == 0.9 &&
                study->knobs.eps == 0.2);
    lse_study_free(study);
    expect_status(LEVELSET("ask", path), 0);
}

TEST(a_limit_is_no_name_and_lots_become_blocks) {
    const char *path = new_path();
    const char *answers =
        "\n> 58\nstrength > 58 MPa\nstrength>58\nbits >5um\n< 3\n< 0.1\nx\n1, 2\n\n\n\n\n\n"
        "yes\nlot, x\nresin lot, operator\n";
    const char *said = expect_status(LEVELSET_FED(answers, "new", path), 0).err;
    assert_int_equal(count_of(said, "give the name alone"), 4);
    assert_int_equal(count_of(said, "will not do"), 6);
    lse_study *study = load(path);
    assert_string_equal(study->response->name, "bits >5um");
    assert_int_equal(study->blocks, 2);
    assert_string_equal(study->block[0], "resin lot");
    lse_study_free(study);
}

TEST(a_goal_has_continuous_factors_and_no_environment) {
    const char *path = new_path();
    run_result made = LEVELSET_FED("\nloss\nMin\nrate\n0.001 to 1 log\n", "new", path);
    assert_null(strstr(expect_status(made, 0).err, "alpha"));
    lse_study *study = load(path);
    assert_int_equal(study->response->aim, LSE_MINIMIZE);
    assert_true(study->factor[0].kind == LSE_CONTINUOUS && study->factor[0].log);
    lse_study_free(study);
}

TEST(several_responses_pass_or_fail_and_tolerances) {
    const char *path = new_path();
    const char *answers =
        "\nstrength (MPa), \"1,3-diol\" (%); sealed, clicks, mass (g)\n"
        "> 58\n< 0,4\npass\npass > 95\npass > 95%\nrecorded\n"
        "melt (°C)\n220 to 260 in 5\nresin\nPA, PP\nglass (%)\n10 20\npack\n60 70\n\n\n"
        "product\n0.9\nyes\n-3\n± 3 °C\n2%\n2\n5%\n";
    assert_int_equal(
        count_of(expect_status(LEVELSET_FED(answers, "new", path), 0).err, "will not do"), 3);
    char text[LSE_MESSAGE_SIZE];
    lse_study *study = load(path);
    assert_string_equal(lse_study_describe(study, NULL, text, sizeof text),
                        "strength > 58 MPa, 1,3-diol < 0.4 %, sealed passes, P(clicks) > 95%");
    assert_true(study->responses == 5 && study->response[1].product_scatter);
    const lse_factor *f = study->factor;
    assert_true(f[0].tolerance.width == 3 && f[2].tolerance.width == 2 && !f[2].tolerance.relative);
    assert_true(f[3].tolerance.width == 0.05 && f[3].tolerance.relative);
    assert_true(study->knobs.alpha == 0.9);
    lse_study_free(study);
}

TEST(a_goal_beside_a_limit_is_a_search_or_ranks_reliable_designs) {
    for (int judged = 0; judged < 2; judged++) {
        const char *path = new_path();
        const char *answers =
            text_format("\nf, cost\n> 1\nmin\n%s\nx\n0 to 1\n", judged ? "r" : "");
        expect_status(LEVELSET_FED(answers, "new", path), 0);
        lse_study *study = load(path);
        assert_true(study->goal.response == 1 && lse_study_has_goal(study) == !judged);
        assert_int_equal(study->designs, judged ? 7 : 0);
        lse_study_free(study);
    }
}

TEST(a_tolerance_brings_the_question_of_alpha) {
    const char *path = new_path();
    expect_status(LEVELSET_FED("\nf\n> 1\nx\n1 2\n\n\n\ny\n0.1\n99%\n", "new", path), 0);
    lse_study *study = load(path);
    assert_true(study->factor->tolerance.width == 0.1 && study->knobs.alpha == 0.99);
    lse_study_free(study);
}

TEST(a_tables_passes_and_fails_are_recognised) {
    const char *text = "bolt,foam (mm),height,survived,sealed\n";
    for (int i = 0; i < 12; i++)
        text = text_format("%s%s,%d,%d,%d/8,%s\n", text, i % 2 ? "1/4" : "3/8", 20 + 10 * (i % 3),
                           1 + i / 6, i * 5 % 9, i % 5 ? "Pass" : "FAIL");
    const char *table = write_file(scratch_folder(), "drops.csv", text), *path = new_path();
    assert_contains(expect_status(LEVELSET("new", path, "--from", table), 0).err, "(12 measured)");
    lse_study *study = load(path);
    assert_true(study->factors == 3 && study->responses == 1 && study->response->aim == LSE_PASS);
    assert_string_equal(study->response->name, "sealed");
    lse_study_free(study);

    path = new_path();
    run_result made = LEVELSET_FED("\nsurvived, sealed\n", "new", path, "--from", table);
    assert_contains(expect_status(made, 0).err, "(12 measured)");
    study = load(path);
    assert_true(study->factors == 3 && study->response[0].pass_fail &&
                study->response[1].pass_fail);
    lse_study_free(study);
}

TEST(a_bad_answer_is_asked_for_again) {
    const char *path = new_path();
    const char *answers = "\n\ngap\nsmall\n2 to 1\n1 to 2\n"
                          "\ngap\nx\n\n1, 2, 3x\n1 1\n0 to 1 in 2.5\n1,5; 2,5\nX\n\n"
                          "w\n1,2\n1 2 3\n\n\n"
                          "maybe\n\n1.5\n0.7\n3\n0\n";
    assert_int_equal(
        count_of(expect_status(LEVELSET_FED(answers, "new", path), 0).err, "will not do"), 14);
    lse_study *study = load(path);
    assert_true(study->knobs.limit->h == 1 && study->knobs.limit->h_upper == 2 &&
                study->factor[0].high == 2.5);
    assert_true(study->cells == 4 && study->knobs.alpha == 0.7);
    lse_study_free(study);
}

TEST(nothing_is_overwritten_or_left_half_made) {
    fixture files = grid_study();
    const char *before = read_file(files.study), *path = new_path();
    expect_refusal(LEVELSET_FED("\nf\n>1\nx\n1 2\n", "new", files.study), "already exists");
    assert_string_equal(read_file(files.study), before);
    expect_refusal(LEVELSET_FED("\nf\n>1\n", "new", path), "nothing was written");
    expect_refusal(SHELL("yes '' | $LEVELSET new $1", path), "nothing was written");
    expect_refusal(LEVELSET("new", text_format("%s/deeper/s.yaml", path)), "cannot write");
    assert_null(read_file(path));
}

static const char *lab_table(void) {
    const char *text = "Run;Temp (°C);Dose;Primer;Rig;Strength (MPa);note\n";
    for (int i = 0; i < 30; i++)
        text = text_format("%s%d;%d;%d,5;%s;A;%d,25;\n", text, i + 1, 120 + 20 * (i % 3),
                           10 + 2 * i, i % 2 ? "none" : "silane", 10 + i % 7);
    return write_file(scratch_folder(), "lab.csv", text);
}

TEST(a_table_proposes_every_answer) {
    const char *path = new_path();
    assert_contains(expect_status(LEVELSET("new", path, "--from", lab_table()), 0).err,
                    "(30 measured)");
    lse_study *study = load(path);
    assert_string_equal(study->response->name, "Strength");
    assert_string_equal(study->response->unit, "MPa");
    assert_int_equal(study->factors, 3);
    assert_int_equal(study->factor[0].levels, 3);
    assert_true(study->factor[1].low == 10.5 && study->factor[1].high == 68.5);
    assert_int_equal(study->factor[1].levels, 11);
    assert_int_equal(study->factor[2].kind, LSE_CATEGORY);
    lse_study_free(study);
}

TEST(its_proposals_can_be_changed) {
    const char *path = new_path();
    const char *answers =
        "\nforce\nstrength\n< 12\n\ne\nd\ni\n\n10 to 70 in 4\n\n1 1 2\n\n\n\nno\n";
    expect_status(LEVELSET_FED(answers, "new", path, "--from", lab_table()), 0);
    lse_study *study = load(path);
    assert_true(study->designs == 4 && study->environments == 3 &&
                study->response->aim == LSE_BELOW);
    lse_study_free(study);
    assert_int_equal(number_at(expect_json(LEVELSET("status", path, "--json")), "measurements"), 0);
}

TEST(a_study_made_for_an_existing_log_does_not_double_it) {
    const char *folder = scratch_folder(), *path = text_format("%s/s.yaml", folder);
    const char *log = write_file(folder, "s.measurements.csv", "x,f\n1,2\n2,3\n2,3\n");
    assert_contains(expect_status(LEVELSET("new", path, "--from", log), 0).err, "(3 measured)");
}

TEST(a_sparse_table_becomes_the_list_of_designs) {
    const char *folder = scratch_folder(), *path = text_format("%s/s.yaml", folder);
    const char *text = "beam (m),draught,speed,drag\n";
    for (int hull = 0; hull < 5; hull++)
        for (int speed = 1; speed <= 3; speed++)
            text = text_format("%s%d,%d,%d,%d\n", text, 3 + hull, 1 + hull * 2 % 5, speed,
                               hull + speed);
    const char *table = write_file(folder, "hulls, 2.csv", text), *roles = "\n\n< 4\nd\nd\ne\n";
    assert_contains(expect_status(LEVELSET_FED(roles, "new", path, "--from", table), 0).err,
                    "5 of the 25 combinations");
    assert_contains(read_file(path), "{table: \"hulls, 2.csv\", columns: [beam, draught]}");
    lse_study *study = load(path);
    assert_true(study->designs == 5 && study->environments == 3);
    assert_string_equal(study->factor[0].unit, "m");
    lse_study_free(study);

    path = text_format("%s/built.yaml", folder);
    const char *tolerant = text_format("%s\n\n\n\n\n\n\nyes\n0.1 m\n2%%\n", roles);
    expect_status(LEVELSET_FED(tolerant, "new", path, "--from", table), 0);
    assert_contains(read_file(path), "draught], tolerance: {beam: 0.1, draught: 2%}}");

    path = new_path();
    expect_status(LEVELSET_FED(text_format("%sgrid\n", roles), "new", path, "--from", table), 0);
    study = load(path);
    assert_int_equal(study->designs, 25);
    lse_study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_is_no_name_and_lots_become_blocks),
        cmocka_unit_test(the_answers_become_a_commented_study),
        cmocka_unit_test(a_goal_has_continuous_factors_and_no_environment),
        cmocka_unit_test(several_responses_pass_or_fail_and_tolerances),
        cmocka_unit_test(a_goal_beside_a_limit_is_a_search_or_ranks_reliable_designs),
        cmocka_unit_test(a_tolerance_brings_the_question_of_alpha),
        cmocka_unit_test(a_tables_passes_and_fails_are_recognised),
        cmocka_unit_test(a_bad_answer_is_asked_for_again),
        cmocka_unit_test(nothing_is_overwritten_or_left_half_made),
        cmocka_unit_test(a_table_proposes_every_answer),
        cmocka_unit_test(its_proposals_can_be_changed),
        cmocka_unit_test(a_study_made_for_an_existing_log_does_not_double_it),
        cmocka_unit_test(a_sparse_table_becomes_the_list_of_designs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
