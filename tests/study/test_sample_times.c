/* A field record is weighed by time. All records are simulated. */
#include "table/files.h"

#include "numeric/random.h"

#include <time.h>

#define RH "name: rh, values: [20, 80], samples: t.csv"

TEST(a_reading_counts_for_as_long_as_it_lasted) {
    static file_case cases[] = {
        /* Every two hours, and every half hour while it is wet. */
        {"time,rh\n00:00,20\n02:00,21\n04:00,21\n06:00,80\n06:30,80\n07:00,81\n07:30,79\n",
         "0.75 0.25 | warned"},
        {"time,rh\n07:30,79\n07:00,81\n06:30,80\n06:00,80\n04:00,21\n02:00,21\n00:00,20\n",
         "0.75 0.25 | warned"},
        {"at,rh\n8:00 PM,20\n10:00 PM,21\n12:00 AM,21\n2:00 AM,80\n2:30 AM,80\n3:00 AM,81\n"
         "3:30 AM,79\n",
         "0.75 0.25 | warned"},
        {"Elapsed (s),rh\n0,20\n4,21\n8,21\n12,80\n13,80\n14,81\n15,79\n", "0.75 0.25 | warned"},
        /* On change. */
        {"time,rh\n0,20\n50,80\n53,20\n90,80\n94,20\n97,80\n", "0.9 0.1 | warned"},
        {"time,rh\n0,20\n96,40\n97,60\n98,80\n99,60\n", "0.97 0.03 | warned"},
    };
    assert_files(cases, weighed(RH, text));
}

TEST(an_even_record_is_counted_whatever_befell_the_logger) {
    static file_case cases[] = {
        {"time,rh\n0,20\n10,20\n20,80\n5000,20\n5010,21\n5020,80\n5030,22\n5040,20\n", "0.75 0.25"},
        {"time,rh\n0,20.3\n10,20.1\n20,80\n5000,20\n5010,21\n5020,80\n5030,22\n5040,20\n",
         "0.75 0.25 | warned"}, /* no reading repeats, so it may have logged on change */
        {"time,rh\n0,20\n10,20\n20,80\n30,\n40,\n50,20\n60,21\n70,80\n80,22\n90,20\n", "0.75 0.25"},
        {"time,rh\n0,20\n10,20\n20,80\n30,20\n0,21\n10,80\n20,22\n30,20\n", "0.75 0.25"},
        {"time,rh\n0,20\n61,20\n119,80\n181,20\n", "0.75 0.25"},
        {"time,rh\n10:00,80\n10:01,20\n10:01,20\n10:01,20\n10:02,20\n10:02,20\n10:02,20\n10:03,"
         "80\n",
         "0.75 0.25"},
        {"date,rh\n2026-03-01,80\n2026-03-02,20\n2026-03-02,20\n2026-03-09,20\n", "0.75 0.25"},
        /* Sorted by the reading. */
        {"time,rh\n2026-03-01 01:00,20\n2026-03-01 04:00,20\n2026-03-01 02:00,21\n"
         "2026-03-01 03:00,80\n",
         "0.75 0.25"},
        /* No clock. */
        {"time,rh\n30,20\n5,20\n90,80\n2,20\n", "0.75 0.25"},
        {"id,rh\n1,20\n2,20\n3,80\n900,20\n", "0.75 0.25"},
    };
    assert_files(cases, weighed(RH, text));
}

TEST(dates_are_read_in_any_spelling) {
    static const char *const formats[] = {"%Y-%m-%d %H:%M,",      "%Y-%m-%dT%H:%M:%S.250+01:00,",
                                          "%d.%m.%Y %H:%M:%S,",   "%d/%m/%y %H:%M,",
                                          "%m/%d/%Y %I:%M %p,",   "%d %b %Y %H:%M,",
                                          "\"%b %d, %Y %H:%M\",", "%Y-%m-%d-%H-%M-%S,",
                                          "%Y%m%d%H%M,",          "%d.%m.%Y,%H:%M",
                                          "%H:%M,%m/%d/%y",       "%s,"};
    static const int hours[] = {0, 50, 53, 90, 94, 97};
    for (size_t i = 0; i < COUNT(formats); i++) {
        const char *text = "time,at,rh\n";
        for (size_t j = 0; j < COUNT(hours); j++) {
            char when[64];
            time_t then = 1772323200 + 3600 * hours[j]; /* 1 March 2026 */
            strftime(when, sizeof when, formats[i], gmtime(&then));
            text = text_format("%s%s,%d\n", text, when, j % 2 ? 80 : 20);
        }
        assert_true(is_as_expected(text, weighed(RH, text), "0.9 0.1 | warned"));
    }
}

TEST(the_entry_may_say_how_time_counts) {
    static file_case cases[] = {
        {"time: Stamp", "0.9 0.1"},
        {"time: none", "0.5 0.5"},
        {"max_gap: 40 min", "0.81 0.19"},
        {"time: n", "0.5 0.5"},
        {"time: who", "!column who of"},
        {"time: when", "!has no column 'when'"},
        {"max_gap: 10", "!such as 90 s"},
        {"time: n, max_gap: 2 h", "!in the unit of the record's times"},
        {"time: none, max_gap: 2 h", "!needs the record's times"},
    };
    const char *record = "n,who,Stamp,rh\n1,a,0:00,20\n2,a,0:50,80\n3,a,0:53,20\n4,a,1:30,80\n"
                         "5,a,1:34,20\n6,a,1:37,80\n";
    assert_files(cases, weighed(text_format(RH ", %s", text), record));
    assert_contains(weighed("name: rh, values: [1, 2], time: t", ""), "this entry has none");
}

/* Wet a fifth of the time, in spells. A row is written at each change, and each minute while wet.
 */
TEST(eps_of_an_uneven_record_covers_the_truth) {
    enum { RECORDS = 40, MINUTES = 20000 };
    const char *folder = scratch_folder();
    lse_random random = lse_random_new(7, 0);
    size_t covered = 0;
    for (int i = 0; i < RECORDS; i++) {
        FILE *file = fopen(text_format("%s/t.csv", folder), "w");
        assert_non_null(file);
        fputs("minutes,rh\n", file);
        bool wet = false;
        for (int minute = 0; minute < MINUTES; minute += wet ? 1 : 10) {
            wet = lse_random_uniform(&random) < (wet ? 0.98 : 0.05);
            fprintf(file, "%d,%d\n", minute, wet ? 80 : 20);
        }
        fclose(file);
        lse_study *study = study_in(folder, DESIGN "environment: [{" RH "}]\n"
                                                   "response: {name: f, above: 1}\n"
                                                   "alpha: 0.8\neps: auto\n");
        covered += 2 * fabs(study->weights[1] - 0.2) <= study->knobs.eps;
        assert_true(study->knobs.eps < 0.6);
        lse_study_free(study);
    }
    assert_true(covered >= 0.95 * RECORDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reading_counts_for_as_long_as_it_lasted),
        cmocka_unit_test(an_even_record_is_counted_whatever_befell_the_logger),
        cmocka_unit_test(dates_are_read_in_any_spelling),
        cmocka_unit_test(the_entry_may_say_how_time_counts),
        cmocka_unit_test(eps_of_an_uneven_record_covers_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
