/* Any unit that a header states is checked. */
#include "table/files.h"

/* What becomes of a column with that header, if the user points to it. */
static const char *pointed_to(const char *unit, const char *header) {
    return imported(
        text_format(GOAL_STUDY("{name: x, from: 0, to: 9}", "name: y, unit: \"%s\""), unit),
        text_format("x\t%s\n1\t2\n", header), text_format("y=%s", header));
}

TEST(a_unit_is_checked_however_it_is_written) {
    static file_case in_celsius[] = {
        {"Temp, °F (LGR S/N: 111, SEN S/N: 111)", "!is in °F"},
        {"Temp (LGR S/N: 111) °F", "!is in °F"},
        {"Temp (ch 1) (°F)", "!is in °F"},
        {"Temp (°F, ch 1)", "!is in °F"},
        {"Temp (in °F)", "!is in °F"},
        {"Temp {K}", "!is in K"},
        {"温度（℉）", "!is in ℉"},
        {"Temp°F", "!is in °F"},
        {"Temp: °F", "!is in °F"},
        {"Temp - °F", "!is in °F"},
        {"Temp in K", "!is in K"},
        {"T/K", "!is in K"},
        {"T / K", "!is in K"},
        {"Temp. Deg F", "!is in Deg F"},
        {"temp_degF", "!is in degF"},
        {"temp_F", "!is in F"},
        {"temp.F", "!is in F"},
        {"TempF", "!is in F"},
        {"Temp_F_Avg", "!is in F"},
        {"Temperature Fahrenheit", "!is in Fahrenheit"},
        {"Temp °F probe 2", "!is in °F"},
        {"°F", "!is in °F"},
        {"Temp (Rankine)", "!is in Rankine"},
        {"Temp, °C (LGR S/N: 111)", "2"},
        {"Temp (LGR S/N: 111)", "2"},
        {"Temp (sensor 1)", "2"},
        {"Temp (avg)", "2"},
        {"Temp. Deg C", "2"},
        {"Temp (degrees Celsius)", "2"},
        {"Temp (*C)", "2"},
        {"temp_deg_C", "2"},
        {"AirTC_Avg", "2"},
        {"Sensor A", "2"},
        {"T_in", "2"},
        {"Temp min", "2"},
        {"K type probe", "2"},
        {"T/°C", "2"},
    };
    assert_files(in_celsius, pointed_to("°C", text));
    static const char *const others[][3] = {
        {"mV", "Ewe/V", "!is in V"},
        {"MPa", "Peak <psi>", "!is in psi"},
        {"MPa", "Peak..psi.", "!is in psi"},
        {"MPa", "PeakPSI", "!is in PSI"},
        {"MPa", "psi peak", "!is in psi"},
        {"MPa", "[psi] Peak", "!is in psi"},
        {"MPa", "Peak=psi", "!is in psi"},
        {"MPa", "Peak kilopascal", "!is in kilopascal"},
        {"MPa", "Peak megapascals", "2"},
        {"MPa", "Peak load/kN", "!is in kN"},
        {"MPa", "Peak lbf", "!is in lbf"},
        {"MPa", "Peak (MPa) x10", "!is in MPa x10"},
        {"MPa", "Stress at 5%", "2"},
        {"MPa", "Stress at 5 mm", "2"},
        {"MPa", "Peak (mean, MPa)", "2"},
        {"MPa", "Peak (N mm-2)", "2"},
        {"MPa", "Peak cal", "2"},
        {"MPa", "Peak N", "!is in N"},
        {"MPa", "max_force_N", "!is in N"},
        {"MPa", "Wall N", "2"},
        {"N", "Peak N", "2"},
        {"min", "time/s", "!is in s"},
        {"mA", "<I>/mA", "2"},
        {"min", "Cure time/h", "!is in h"},
        {"MPa", "Stress psi", "!is in psi"},
        {"MPa", "Stress, kgf/cm²", "!is in kgf/cm²"},
        {"MPa", "Stress N/mm²", "2"},
        {"m/s", "wind_km_h", "!is in km_h"},
        {"m/s", "wind_m_s", "2"},
        {"m/s", "Wind mph", "!is in mph"},
        {"m/s", "speed/(m/s)", "2"},
        {"L/min", "DryCal smL/min", "!is in smL/min"},
        {"smL/min", "DryCal smL/min", "2"},
        {"bar", "Pressure mBar", "!is in mBar"},
        {"mm", "depth in sample", "2"},
        {"mm", "Thickness_in", "!is in in"},
        {"%", "Silver (wt%)", "2"},
        {"%", "CO2 ppm", "!is in ppm"},
        {"%", "RH%", "2"},
        {"N", "Force (max) [kN]", "!is in kN"},
        {"mm", "Thickness (min) (mm)", "2"},
    };
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT(others); i++)
        wrong +=
            !is_as_expected(others[i][1], pointed_to(others[i][0], others[i][1]), others[i][2]);
    assert_int_equal(wrong, 0);
}

TEST(a_column_is_found_by_its_name_before_any_unit) {
    static file_case cases[] = {
        {"\"t, mm\",stress in MPa\n0.1,2\n", "2"},
        {"t/mm;stress, MPa (cell 2)\n0,1;2\n", "2"},
        {"t/in,stress\n0.1,2\n", "!is in in"},
        {"t,stress in psi\n0.1,2\n", "!is in psi"},
        {"t,stress %,stress\n0.1,50,2\n", "2"},
        {"mm,MPa\nt,stress\n0.1,2\n", "2"},
        {"Unit,mm,psi\nid,t,stress\n1,0.1,2\n", "!is in psi"},
        {"t,stress\nthickness,stress at break\nmm,psi\n0.1,2\n", "!is in psi"},
        {"t,stress (psi)\nmm,MPa\n0.1,2\n", "!psi"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

TEST(a_unit_counts_wherever_the_file_states_it) {
    static file_case cases[] = {
        {"t;stress (n=3, psi)\n0.1;2\n", "!is in psi"},
        {"t,stress (lbf/in 2)\n0.1,2\n", "!is in lbf/in 2"},
        {"t,stress (unit: psi)\n0.1,2\n", "!is in psi"},
        {"t,stress (#1) in psi\n0.1,2\n", "!is in psi"},
        {"t,stress (MPa x 10)\n0.1,2\n", "!x 10"},
        {"t,stress\nin mm,in MPa\n0.1,2\n", "2"},
        {"Units: psi\nt,stress\n0.1,2\n", "!t.csv:1: this line says that column stress is in psi"},
        {"Unit,psi\n\nt,stress\n0.1,2\n", "!is in psi"},
        {"Setting,Result (psi)\nt,stress\n0.1,2\n", "!is in psi"},
        {"t,stress\n0.1,2\n\nstress: at break (psi)\n", "!t.csv:4: this line says"},
        {"t,stress\n,Unit: psi\n0.1,2\n", "!is in psi"},
        {"t,stress,stress_unit\n0.1,2,psi\n", "!is in psi"},
        {"t,stress,\n0.1,2,psi\n", "!is in psi"},
        {"t,stress,who,Unit\n0.1,2,JK,psi\n", "!is in psi"},
        {"t,stress,Unit\n0.1,2,kN\n", "!is in kN"},
        {"t,Unit,stress\n0.1,MPa,2\n", "2"},
        {"t,stress,Unit\n0.1,2,A\n", "2"},
        {"Units: psi\nt,stress (MPa)\n0.1,2\n", "2"},
        {"Units: mm, MPa\nt,stress\n0.1,2\n", "2"},
        {"Stress test on a bar of steel\nGrips at 80 psi\nPre-stress: 5 psi\nt,stress\n0.1,2\n",
         "2"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

TEST(a_study_may_give_its_factors_names_that_end_like_units) {
    assert_string_equal(
        imported(
            GOAL_STUDY(
                "{name: d_in, from: 0, to: 9, unit: mm}, {name: T_f, from: 0, to: 9, unit: °C}",
                "name: cost/kg, unit: EUR"),
            "d_in,T_f,cost/kg\n1,2,3\n", NULL),
        "3");
}

TEST(a_field_record_is_held_to_the_unit_too) {
    const char *logger = "\"#\",\"Date Time, GMT+00:00\",\"Temp, °F (LGR S/N: 111, SEN S/N: "
                         "111)\",\"RH, % (LGR S/N: 111, SEN S/N: 111)\"\n"
                         "1,01.02.24 10:00:00,59.0,41.0\n2,01.02.24 11:00:00,60.8,44.5\n3,01.02.24 "
                         "12:00:00,64.4,62.0\n4,01.02.24 13:00:00,66.2,78.5\n";
    static file_case cases[] = {
        {"name: rh, unit: \"%\", column: \"RH, %\"", "0.5 0.25 0.25"},
        {"name: rh, unit: \"%\"", "0.5 0.25 0.25"},
        {"name: temp, unit: °C, column: \"Temp, °F (LGR S/N: 111, SEN S/N: 111)\"", "!is in °F"},
        {"name: temp, unit: °C", "!is in °F"},
    };
    assert_files(cases,
                 weighed(text_format("%s, values: [40, 60, 80], samples: t.csv", text), logger));
    assert_contains(weighed("table: t.csv, columns: [time/s], unit: min", "time/s\n1\n2\n"),
                    "is in s");
}

TEST(a_header_is_parted_into_name_and_unit_only_where_that_is_sure) {
    static const char *const cases[][3] = {
        {"time/s", "time", "s"},
        {"Wind, m/s", "Wind", "m/s"},
        {"Temp °F", "Temp", "°F"},
        {"Force in kN", "Force", "kN"},
        {"RH, % (S/N: 1)", "RH", "%"},
        {"f(x) [mm]", "f(x)", "mm"},
        {"C/N", "C/N", ""},
        {"Buffer pH", "Buffer pH", ""},
        {"CO/CO2", "CO/CO2", ""},
        {"Date Time, GMT", "Date Time, GMT", ""},
        {"flow gal/min", "flow", "gal/min"},
        {"Degree of cure", "Degree of cure", ""},
        {"Steel grade", "Steel grade", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *text = text_format("x;%s\n1;2\n", cases[i][0]);
        lse_table *table = lse_table_parse(text, strlen(text), "t.csv", NULL, NULL);
        assert_non_null(table);
        assert_string_equal(lse_table_name(table, 1), cases[i][1]);
        assert_string_equal(lse_table_unit(table, 1), cases[i][2]);
        lse_table_free(table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_is_checked_however_it_is_written),
        cmocka_unit_test(a_column_is_found_by_its_name_before_any_unit),
        cmocka_unit_test(a_unit_counts_wherever_the_file_states_it),
        cmocka_unit_test(a_study_may_give_its_factors_names_that_end_like_units),
        cmocka_unit_test(a_field_record_is_held_to_the_unit_too),
        cmocka_unit_test(a_header_is_parted_into_name_and_unit_only_where_that_is_sure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
