/* The order of designs, their chances and the window, on verdicts that are made up. */
#include "present/designs.h"
#include "present/ranges.h"
#include "present/reasons.h"
#include "support/support.h"

enum { MOST_DESIGNS = 4000 };

static lse_arena scratch;
static lse_verdict *verdict;
static lse_verdicts verdicts;

static present_subject subject_of(const char *design) {
    const char *text = text_format("design: [%s]\nenvironment: [{name: w, values: [1, 2]}]\n"
                                   "response: {name: y, above: 0}\nalpha: 0.5\neps: 0\n",
                                   design);
    lse_error error;
    lse_study *study = lse_study_parse(text, strlen(text), "s.yaml", NULL, 0, &error);
    assert_ok(study, error);
    return (present_subject){.study = study, .scratch = &scratch, .verdicts = &verdicts};
}

static void release(present_subject of) {
    lse_study_free((lse_study *)of.study);
    lse_arena_free(&scratch);
}

TEST(designs_go_by_class_rank_chance_and_bounds) {
    present_subject of = subject_of("{name: a, from: 0, to: 7, steps: 8}");
    const char *classes = "LUHUHULL";
    const double upper[] = {0.1, 0.9, 1, 0.8, 1, 1, 0.3, 0.3};
    const lse_outlook outlooks[] = {[1] = {.p_reliable = 0.5}, {1, .rank = 2},
                                    {.p_reliable = 0.7},       {0.99, .rank = 1},
                                    {.p_reliable = 0.5},       [7] = {0}};
    for (size_t d = 0; d < 8; d++)
        verdict[d] = (lse_verdict){.verdict = (lse_class)classes[d], .upper = upper[d]};
    of.outlooks = outlooks;
    size_t *order = present_by_promise(&of);
    assert_memory_equal(order, ((size_t[]){4, 2, 3, 5, 1, 6, 7, 0}), 8 * sizeof *order);
    present_sort_designs(&of, LSE_UNDECIDED, order, 8);
    assert_memory_equal(order, ((size_t[]){3, 5, 1, 4, 2, 6, 7, 0}), 8 * sizeof *order);
    release(of);
}

TEST(a_tile_is_h_or_l_only_if_all_of_it_is) {
    present_subject of = subject_of("{name: a, from: 1, to: 1000, steps: 40, log: true}, {name: b, "
                                    "values: [5, 1, 3, 9, 2]}, {name: c, values: [p, q, r]}");
    unsigned short seed[3] = {4, 5, 6};
    for (int trial = 0; trial < 200; trial++) {
        double common = erand48(seed), held[] = {NAN, NAN, trial % 2 ? 1 : NAN};
        for (size_t d = 0; d < of.study->designs; d++)
            verdict[d].verdict =
                present_classes[erand48(seed) < common ? trial % 3 : nrand48(seed) % 3];
        size_t most[] = {1 + nrand48(seed) % 50, 1 + nrand48(seed) % 6}, designs[200] = {0},
               reliable[200] = {0}, unreliable[200] = {0};
        present_map map = present_map_of(&of, (size_t[]){0, 1}, most, held);
        assert_true(map.side[0].count <= most[0] && map.side[1].count <= most[1]);
        for (size_t d = trial % 2; d < of.study->designs; d += trial % 2 ? 3 : 1) {
            size_t at = present_map_slot(of.study, &map.side[1], d) * map.side[0].count +
                        present_map_slot(of.study, &map.side[0], d);
            designs[at]++;
            reliable[at] += verdict[d].verdict == LSE_RELIABLE;
            unreliable[at] += verdict[d].verdict == LSE_UNRELIABLE;
        }
        for (size_t at = 0; at < map.side[0].count * map.side[1].count; at++)
            assert_string_equal(present_tile_sign[map.kind[at]], !designs[at]                  ? ""
                                                                 : reliable[at] == designs[at] ? "H"
                                                                 : reliable[at]                ? "+"
                                                                 : unreliable[at] == designs[at]
                                                                     ? "L"
                                                                     : "U");
    }
    release(of);
}

/* Whether a reader finds the design in the box: a number by the ends of its range alone. */
static bool box_holds(const present_subject *of, const present_ranges *all, size_t box,
                      size_t design) {
    for (size_t f = 0; f < of->study->design_factors; f++) {
        double value = present_cell_value(of->study, design * of->study->environments, f);
        bool below = false, above = false, same = false;
        for (size_t i = 0; i < of->study->factor[f].levels; i++) {
            bool held = all->box[box]->holds[f][i];
            below |= held && of->study->factor[f].values[i] <= value;
            above |= held && of->study->factor[f].values[i] >= value;
            same |= held && of->study->factor[f].values[i] == value;
        }
        if (of->study->factor[f].labels ? !same : !below || !above)
            return false;
    }
    return true;
}

static void check_ranges(present_subject of, unsigned short seed[3]) {
    for (int trial = 0; trial < 100; trial++) {
        double share = trial ? erand48(seed) : 1;
        verdicts.counts.reliable = 0;
        for (size_t d = 0; d < of.study->designs; d++) {
            bool reliable = erand48(seed) < share;
            verdict[d].verdict = present_classes[reliable ? 0 : 1 + nrand48(seed) % 2];
            verdicts.counts.reliable += reliable;
        }
        present_ranges all = present_ranges_of(&of);
        size_t held[PRESENT_MOST_BOXES] = {0}, left_out = 0;
        for (size_t d = 0; d < of.study->designs; d++) {
            bool covered = false;
            for (size_t box = 0; box < all.count; box++) {
                bool inside = box_holds(&of, &all, box, d);
                held[box] += inside;
                covered |= inside;
            }
            assert_true(!covered || verdict[d].verdict == LSE_RELIABLE);
            left_out += !covered && verdict[d].verdict == LSE_RELIABLE;
        }
        assert_int_equal(all.left_out, left_out);
        assert_true(!left_out || all.count == PRESENT_MOST_BOXES);
        for (size_t box = 0; box < all.count; box++) {
            assert_int_equal(all.box[box]->designs, held[box]);
            assert_true(box < 2 || held[box] <= held[box - 1]);
        }
        present_ranges_free(&all);
    }
    release(of);
}

TEST(a_range_of_the_window_holds_only_reliable_designs) {
    unsigned short seed[3] = {1, 2, 3};
    check_ranges(
        subject_of("{name: a, from: 1, to: 12, steps: 12}, {name: b, values: [5, 1, 3, 9, 2]}, "
                   "{name: c, values: [p, q, r]}"),
        seed);
    const char *rows = "a,b,c\n";
    for (int i = 0; i < 120; i++)
        if (erand48(seed) < 0.6)
            rows = text_format("%s%d,%d,%c\n", rows, i % 8, i / 8 % 5, 'p' + i / 40);
    check_ranges(subject_of(text_format("{table: '%s', columns: [a, b, c]}",
                                        write_file(scratch_folder(), "t.csv", rows))),
                 seed);
}

TEST(no_chance_is_shown_beside_both_an_h_and_a_u) {
    enum { STEPS = 1024 };
    static char shown[2][STEPS + 1][LSE_NUMBER_SIZE];
    lse_outlook outlook;
    present_subject of = {.verdicts = &verdicts, .outlooks = &outlook};
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i <= STEPS; i++) {
            char text[LSE_NUMBER_SIZE];
            verdict[0].verdict = present_classes[k];
            outlook.p_reliable = (double)i / STEPS;
            snprintf(shown[k][i], LSE_NUMBER_SIZE, "%s", present_chance(&of, 0, text));
            assert_true(strtod(shown[k][i], NULL) <= 100 * outlook.p_reliable);
            for (int j = 0; k && j <= STEPS; j++)
                assert_true(strcmp(shown[k][i], shown[0][j]) != 0);
        }
    }
    assert_string_equal(shown[0][1001], "97.7%");
    assert_string_equal(shown[1][1000], "97%");
    assert_string_equal(shown[0][STEPS], ">99%");
    assert_string_equal(shown[1][0], "<1%");
}

TEST(a_class_that_its_cells_or_its_chance_belie_has_a_note) {
    present_subject of = subject_of("{name: a, from: 0, to: 5, steps: 6}");
    const lse_outlook outlooks[] = {{1, 0, 0},   {0.8, 0, 0}, {0.8, 0, 0},
                                    {0.9, 0, 0}, {0, 0, 0},   {0.9, 0, 0}};
    const lse_grounds grounds[] = {[3] = LSE_NOT_ALL_AT_ONCE, LSE_BY_FAILURES, LSE_NOT_ALL_AT_ONCE};
    for (size_t d = 0; d < 6; d++)
        verdict[d] = (lse_verdict){.verdict = (lse_class) "HHUULU"[d], .grounds = grounds[d]};
    of.knobs = &(lse_knobs){.beta = 4, .limit[0].eta = 0.5};
    of.outlooks = outlooks;
    present_gather_notes(&of);
    const size_t numbers[] = {0, 1, 0, 2, 3, 2};
    for (size_t d = 0; d < 6; d++)
        assert_int_equal(present_note_number(&of, d), numbers[d]);
    char text[LSE_MESSAGE_SIZE];
    assert_contains(present_note_text(&of, 0, false, text),
                    "1 reliable design: only because a miss of up to eta");
    assert_contains(present_note_text(&of, 1, true, text),
                    "[2] 2 undecided designs: each cell is sure");
    release(of);
}

TEST(only_an_undecided_bar_reaches_alpha) {
    unsigned short seed[3] = {7, 8, 9};
    for (int trial = 0; trial < 5000; trial++) {
        double a = erand48(seed), b = erand48(seed), alpha = erand48(seed);
        lse_verdict v = {.lower = fmin(a, b), .upper = fmax(a, b)};
        v.verdict = v.lower > alpha   ? LSE_RELIABLE
                    : v.upper > alpha ? LSE_UNDECIDED
                                      : LSE_UNRELIABLE;
        int width = 9 + trial % 40;
        present_bar bar = present_bounds_bar(&v, alpha, width);
        assert_true(0 <= bar.from && bar.from <= bar.to && bar.to < width);
        assert_int_equal(bar.from > bar.alpha ? 'H' : bar.to < bar.alpha ? 'L' : 'U', v.verdict);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(designs_go_by_class_rank_chance_and_bounds),
        cmocka_unit_test(a_tile_is_h_or_l_only_if_all_of_it_is),
        cmocka_unit_test(a_range_of_the_window_holds_only_reliable_designs),
        cmocka_unit_test(no_chance_is_shown_beside_both_an_h_and_a_u),
        cmocka_unit_test(a_class_that_its_cells_or_its_chance_belie_has_a_note),
        cmocka_unit_test(only_an_undecided_bar_reaches_alpha),
    };
    verdicts.design = verdict = calloc(MOST_DESIGNS, sizeof *verdict);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
