/* Several responses and tolerances in the study file. */
#include "study/studies.h"

#define KNOBS "alpha: 0.8\neps: 0.1\n"
#define LIST(items) DESIGN KNOBS "response: [" items "]\n"
#define TOLERANT(keys) "design: [{name: x, " keys "}]\n" SPECIFICATION

static const char moulding[] = DESIGN KNOBS "response:\n"
                                            "  - {name: mass, unit: g}\n"
                                            "  - {name: warp, unit: mm, below: 0.4}  # ours\n"
                                            "  - name: gap max.\n"
                                            "    between:\n"
                                            "      - 1\n"
                                            "      - 2\n"
                                            "  - name: sealed\n"
                                            "    above: 95% # theirs\n"
                                            "    type: pass_fail\n"
                                            "  - {name: clicks, type: pass_fail}\n";
static const char one_limit[] = LIST("{name: mass}, {name: warp, below: 0.4}");

static const char *knob_names(const char *text) {
    lse_study *study = study_in(".", text);
    const char *names = "";
    for (size_t i = 0; i < lse_knob_count(study); i++) {
        assert_int_equal(lse_knob_find(study, study->knob[i].name, NULL), i);
        names = text_format("%s %s", names, study->knob[i].name);
    }
    lse_study_free(study);
    return names;
}

static const char *described(const char *text, const char *override) {
    lse_error error;
    char words[LSE_MESSAGE_SIZE];
    lse_study *study =
        lse_study_parse(text, strlen(text), "s.yaml", &override, override != NULL, &error);
    assert_ok(study, error);
    lse_study_describe(study, NULL, words, sizeof words);
    lse_study_free(study);
    return text_format("%s", words);
}

TEST(knobs_are_named_by_response_only_where_several_have_limits) {
    assert_string_equal(knob_names(one_limit), " alpha eps eta zeta beta gamma h");
    assert_string_equal(knob_names(LIST("{name: ok, type: pass_fail}")),
                        " alpha eps zeta beta gamma");
    assert_string_equal(knob_names(moulding),
                        " alpha eps zeta beta gamma warp.below warp.eta gap max..h "
                        "gap max..h_upper gap max..eta sealed.above sealed.eta");
}

TEST(a_knob_moves_its_own_response) {
    lse_study *study = study_in(".", moulding);
    lse_knobs knobs = study->knobs;
    lse_error error;
    assert_ok(lse_knob_set(study, &knobs, "response.Warp.h", 0.5, &error), error);
    assert_ok(lse_knob_set(study, &knobs, "sealed.eta", 0.01, &error), error);
    assert_true(knobs.limit[1].h == 0.5 && knobs.limit[3].eta == 0.01 && knobs.limit[1].eta == 0);
    assert_false(lse_knob_set(study, &knobs, "sealed.above", 95, &error));
    assert_contains(error.message, "95% is 0.95");
    assert_false(lse_knob_set(study, &knobs, "gap max..h", 2, &error));
    assert_false(lse_knob_set(study, &knobs, "h", 1, &error));
    assert_contains(error.message, "say whose h, as in warp.below");
    lse_study_free(study);
    study = study_in(".", text_format("%seta: 0.1", one_limit));
    assert_true(study->knobs.limit[1].eta == 0.1 && study->knobs.limit[0].eta == 0);
    lse_study_free(study);
}

TEST(overrides_reach_a_response_by_name) {
    assert_string_equal(described(moulding, NULL),
                        "warp < 0.4 mm, 1 < gap max. < 2, P(sealed) > 95%, clicks passes");
    assert_contains(described(moulding, "response.warp.below=0.5"), "warp < 0.5 mm,");
    assert_contains(described(moulding, "warp.above=0.1"), "warp > 0.1 mm,");
    assert_contains(described(moulding, "response.gap_max..h_upper=3"), "1 < gap max. < 3");
    assert_contains(described(moulding, "response.mass.below=9"), "mass < 9 g, warp");
    assert_string_equal(described(one_limit, "h=2"), "warp < 2");
    assert_string_equal(described(DESIGN SPECIFICATION, "response.f.below=2"), "f < 2");
    assert_contains(refusal_in(".", moulding, "h=1"),
                    "several responses have limits, so say whose");
    assert_contains(refusal_in(".", moulding, "eta=1"), "write --set response.warp.eta=");
    assert_contains(refusal_in(".", moulding, "response.wrap.below=1"), "no item 'wrap'");
    assert_contains(refusal_in(".", text_format("%seta: 1", moulding), NULL),
                    ":15: several responses have limits, and eta is in the unit of one; move it");
    assert_contains(refusal_in(".", LIST("{name: f, above: 1, eta: 2}") "eta: 1", NULL),
                    "also given in the entry of f");
}

TEST(each_limit_and_eta_is_saved_in_its_entry) {
    static const char *const cases[][3] = {
        {moulding, "warp.below", "below: 0.25}  # ours\n"},
        {moulding, "warp.eta", "below: 0.4, eta: 0.25}  # ours\n"},
        {moulding, "gap max..h", "between:\n      - 0.25\n      - 2\n"},
        {moulding, "gap max..eta", "  - eta: 0.25\n    name: gap max.\n"},
        {moulding, "sealed.eta", "    above: 95% # theirs\n    eta: 0.25\n    type"},
        {one_limit, "eta", "below: 0.4, eta: 0.25}]"},
        {DESIGN KNOBS "response: {name: f, eta: 1, above: 1}", "eta", "f, eta: 0.25, above"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *path = write_file(scratch_folder(), "s.yaml", cases[i][0]);
        lse_error error;
        lse_study *study = lse_study_load(path, NULL, 0, &error);
        lse_knobs knobs = study->knobs;
        assert_ok(lse_knob_set(study, &knobs, cases[i][1], 0.25, &error), error);
        assert_ok(lse_study_save_knobs(study, &knobs, &error), error);
        assert_contains(read_file(path), cases[i][2]);
        lse_study_free(study);
    }
}

TEST(tolerances_go_to_their_factors) {
    const char *folder = scratch_folder();
    write_file(folder, "t.csv", "a,b,c,d,kind\n1,2,3,4,wet\n2,3,4,5,dry\n");
    lse_study *study = study_in(
        folder, "design:\n"
                "- {name: x, values: [10, 20], tolerance: ±5%, unit: '%'}\n"
                "- {table: t.csv, columns: [a, b], tolerance: {b: 3}, distribution: uniform}\n"
                "- {table: t.csv, columns: [c, kind, d], tolerance: 0.5,\n"
                "   distribution: {d: uniform}}\n" SPECIFICATION);
    const lse_tolerance expected[] = {{0.05, true, false}, {0, false, false}, {3, false, true},
                                      {0.5, false, false}, {0, false, false}, {0.5, false, true}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        lse_tolerance own = study->factor[i].tolerance;
        assert_true(own.width == expected[i].width && own.relative == expected[i].relative &&
                    own.uniform == expected[i].uniform);
    }
    assert_contains(study->warning, "for percentage points");
    lse_study_free(study);
}

TEST(a_tolerance_that_means_nothing_is_refused) {
    static const char *const cases[][2] = {
        {TOLERANT("values: [a, b], tolerance: 1"), ":1: x is a category"},
        {TOLERANT("values: [1, 2], tolerance: -1"), "must be at least 0"},
        {TOLERANT("values: [1, 2], tolerance: 3 mm"), "must be one number"},
        {TOLERANT("values: [2, 1], tolerance: 1, log: true"), "takes its level 1 to 0"},
        {TOLERANT("values: [1, 2], distribution: uniform"), "x has none"},
        {TOLERANT("values: [1, 2], tolerance: 1, distribution: flat"), "normal or uniform"},
        {TOLERANT("values: [1, 2], tolerance: {y: 1}"), "unknown key 'y'"},
        {TOLERANT("values: [1, 2], tolerance: 1") "acquisition: paper", "the published method"},
        {"design: [{name: x, from: 0, to: 1, tolerance: 1}]\n" GOAL, "bears on verdicts"},
        {DESIGN SPECIFICATION "environment: [{name: w, values: [1], tolerance: 1}]",
         ":5: tolerance applies only to a design factor"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_in(".", cases[i][0], NULL), cases[i][1]);
    const char *text = SPECIFICATION "design:\n";
    for (int i = 0; i < LSE_MAX_TOLERANCES; i++)
        text = text_format("%s- {name: x%d, values: [1], tolerance: 1}\n", text, i);
    lse_study_free(study_in(".", text));
    text = text_format("%s- {name: y, values: [1], tolerance: 1}\n", text);
    assert_contains(refusal_in(".", text, NULL), "the limit is 16");
}

TEST(a_goal_beside_limits_ranks_verdicts_or_makes_a_search) {
    static const struct {
        const char *text, *words;
        size_t lead, response, factor;
        lse_find find;
        bool searches;
    } cases[] = {
        {LIST("{name: cost, goal: minimize}, {name: f, above: 1}"), "minimize cost, f > 1", 1, 0,
         LSE_NONE, LSE_FIND_BEST, false},
        {LIST("{name: f, goal: maximize, below: 2}") "find: one", "maximize f, f < 2", 0, 0,
         LSE_NONE, LSE_FIND_ONE, false},
        {TOLERANT("values: [1, 2], goal: minimise"), "minimize x, f > 1", 0, LSE_NONE, 0,
         LSE_FIND_BEST, false},
        {DESIGN "response: [{name: ok, type: pass_fail}, {name: f, goal: maximize}]",
         "maximize f, ok passes", 1, 1, LSE_NONE, LSE_FIND_BEST, true},
        {"design: [{name: w, values: [1]}, {name: x, from: 0, to: 1, goal: maximize}]\n"
         "response: [{name: g}, {name: f, above: 1}]",
         "maximize x, f > 1", 1, LSE_NONE, 1, LSE_FIND_BEST, true},
        {DESIGN SPECIFICATION, "f > 1", 0, LSE_NONE, LSE_NONE, LSE_FIND_ALL, false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lse_study *study = study_in(".", cases[i].text);
        assert_string_equal(described(cases[i].text, NULL), cases[i].words);
        assert_true(study->lead == cases[i].lead && study->find == cases[i].find);
        assert_true(!study->goal.sign || (study->goal.response == cases[i].response &&
                                          study->goal.factor == cases[i].factor));
        assert_int_equal(lse_study_has_goal(study), cases[i].searches);
        lse_study_free(study);
    }
    assert_string_equal(described(cases[1].text, "h=3"), "maximize f, f < 3");
    assert_string_equal(described(cases[0].text, "cost.below=3"), "minimize cost, cost < 3, f > 1");
}

TEST(a_goal_that_means_nothing_is_refused) {
    static const char *const cases[][2] = {
        {LIST("{name: f, goal: minimize}, {name: g, goal: maximize}"), "has a goal already"},
        {"design: [{name: x, values: [1], goal: minimize}]\n" GOAL, "has a goal already"},
        {TOLERANT("values: [a, b], goal: minimize"), "x is a category"},
        {TOLERANT("from: 0, to: 1, goal: minimize"), "without environment, alpha and eps"},
        {"design: [{name: x, values: [1], goal: minimize}]\nresponse: {name: f}", "needs above"},
        {DESIGN SPECIFICATION "find: best", ":5: find: best needs goal"},
        {DESIGN SPECIFICATION "find: some", "all, one or best"},
        {DESIGN GOAL "find: all", "needs a response with a limit"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_in(".", cases[i][0], NULL), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knobs_are_named_by_response_only_where_several_have_limits),
        cmocka_unit_test(a_knob_moves_its_own_response),
        cmocka_unit_test(overrides_reach_a_response_by_name),
        cmocka_unit_test(each_limit_and_eta_is_saved_in_its_entry),
        cmocka_unit_test(tolerances_go_to_their_factors),
        cmocka_unit_test(a_tolerance_that_means_nothing_is_refused),
        cmocka_unit_test(a_goal_beside_limits_ranks_verdicts_or_makes_a_search),
        cmocka_unit_test(a_goal_that_means_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
