/* Files in the layouts that instruments, loggers and programs save. All readings are simulated. */
#include "table/files.h"

static file_case results[] = {
    /* A tensile tester's results, with its statistics below */
    {"\"Results Table 1\"\n"
     ",Specimen label,t,stress\n"
     ",,(mm),(MPa)\n"
     "\"1\",\"A-1\",\"0.10\",\"11.2\"\n"
     "\"2\",\"A-2\",\"0.10\",\"11.8\"\n"
     "\"3\",\"A-3\",\"0.20\",\"12.6\"\n"
     "\"Mean\",\"\",\"0.13\",\"11.87\"\n"
     "\"Standard deviation\",\"\",\"0.058\",\"0.70\"\n"
     "\"Coefficient of variation\",\"\",\"43.30\",\"5.92\"\n"
     "\"Mean + 2 SD\",\"\",\"0.25\",\"13.27\"\n",
     "11.2 11.8 12.6 | 4"},
    /* A German tester: a second block with a header of its own */
    {"Kunde;Muster GmbH\n"
     "Prüfnorm;DIN EN ISO 527\n"
     "\n"
     "Nr;t;stress\n"
     ";mm;N/mm²\n"
     "1;0,10;11,2\n"
     "2;0,10;11,8\n"
     "3;0,20;12,6\n"
     "\n"
     "Serie;t;stress\n"
     "n = 3;mm;N/mm²\n"
     "x;0,13;11,9\n"
     "s;0,06;0,70\n"
     "ν;43,30;5,92\n",
     "11.2 11.8 12.6 | 5"},
    /* Minitab's worksheet */
    {"StdOrder\tRunOrder\tCenterPt\tBlocks\tt\tstress\n"
     "1\t3\t1\t1\t0.1\t11\n"
     "2\t1\t1\t1\t0.3\t13\n"
     "3\t2\t0\t1\t0.2\t12\n",
     "11 13 12"},
    /* Design-Expert's two header rows */
    {"\t\tFactor 1\tResponse 1\n"
     "Std\tRun\tt\tstress\n"
     "\t\tmm\tMPa\n"
     "1\t2\t0.1\t11\n"
     "2\t1\t0.3\t13\n",
     "11 13"},
    /* pandas, with its index */
    {",t,stress\n"
     "0,0.1,11.0\n"
     "1,0.3,13.0\n"
     "2,0.2,12.0\n",
     "11 13 12"},
    /* pandas, with describe() appended */
    {",t,stress\n"
     "0,0.1,11.0\n"
     "1,0.3,13.5\n"
     "2,0.2,12.0\n"
     "count,3.0,3.0\n"
     "mean,0.2,12.166667\n"
     "std,0.1,1.258306\n"
     "min,0.1,11.0\n"
     "25%,0.15,11.5\n"
     "50%,0.2,12.0\n"
     "75%,0.25,12.75\n"
     "max,0.3,13.5\n",
     "11 13.5 12 | 8"},
    /* R's write.csv2 */
    {"\"\";\"t\";\"stress\"\n"
     "\"1\";0,1;11,2\n"
     "\"2\";0,2;12\n",
     "11.2 12"},
    /* NumPy's savetxt */
    {"# t,stress\n"
     "1.000000e-01,1.120000e+01\n"
     "2.000000e-01,1.260000e+01\n"
     "# end of run, 2 points\n",
     "11.2 12.6 | 1"},
    /* Origin's three header rows */
    {"t\tstress\n"
     "mm\tMPa\n"
     "film\tat break\n"
     "0.1\t11.2\n"
     "0.2\t12.6\n",
     "11.2 12.6 | 1"},
    /* A Markdown table */
    {"| t | stress |\n"
     "|---|---|\n"
     "| 0.1 | 11.2 |\n"
     "| 0.2 | 12.6 |\n",
     "11.2 12.6"},
    /* A Markdown table, aligned and with a bold mean */
    {"| id | t (mm) | stress |\n"
     "|:--|--:|:-:|\n"
     "| a | 0.1 | 11.2 |\n"
     "| b | 0.2 | 12.6 |\n"
     "| **Mean** | 0.15 | 11.9 |\n",
     "11.2 12.6 | 2"},
    /* psql's output */
    {" t   | stress\n"
     "-----+--------\n"
     " 0.1 |   11.2\n"
     " 0.2 |   12.6\n"
     "(2 rows)\n",
     "11.2 12.6 | 2"},
    /* A pivot table */
    {"Row Labels,t,stress\n"
     "Lot A,0.1,11.2\n"
     "Lot B,0.2,12.6\n"
     "Grand Total,0.3,23.8\n",
     "11.2 12.6 | 1"},
    /* Excel's subtotals */
    {"lot,t,stress\n"
     "A,0.1,11.2\n"
     "A Total,0.1,11.2\n"
     "B,0.2,12.6\n"
     "B,0.2,12.8\n"
     "B Total,0.4,25.4\n"
     "Grand Total,0.5,36.6\n",
     "11.2 12.6 12.8 | 3"},
    /* A sheet with its statistics at the side */
    {"t,stress,,,\n"
     "0.1,11.2,,Mean,11.87\n"
     "0.1,11.8,,SD,0.70\n"
     "0.2,12.6,,,\n",
     "11.2 11.8 12.6"},
    /* The same, where a reading happens to be the mean */
    {"t,stress,,,\n"
     "0.1,11.0,,,\n"
     "0.3,13.4,,,\n"
     "0.2,12.2,,Mean,12.2\n",
     "11 13.4 12.2"},
    /* A label beside the result */
    {"id,t,stress\n"
     "1,0.1,11.2\n"
     "2,0.2,12.6\n"
     ",Average:,11.9\n",
     "11.2 12.6 | 1"},
    /* A French form */
    {"Essai de traction;;\n"
     "Opérateur : MD;;\n"
     ";;\n"
     "Éprouvette;t (mm);stress (MPa)\n"
     "Ép. 1;0,1;11,2\n"
     "Ép. 2;0,2;12,6\n"
     "Moyenne;0,15;11,9\n"
     "Écart-type;0,07;0,99\n"
     ";;\n"
     "Visa :;;\n",
     "11.2 12.6 | 3"},
    /* A Japanese tester */
    {"名前,t,stress\n"
     "単位,mm,N/mm2\n"
     "1 _ 1,0.1,11.2\n"
     "1 _ 2,0.2,12.6\n"
     "平均,0.15,11.9\n"
     "標準偏差,0.07,0.99\n"
     "範囲,0.1,1.4\n",
     "11.2 12.6 | 3"},
    /* An inspection sheet with its limits on top */
    {"Part,t,stress\n"
     "Nominal,0.15,12\n"
     "USL,0.25,14\n"
     "LSL,0.05,10\n"
     "1,0.1,11.2\n"
     "2,0.2,12.6\n"
     "3,0.2,12.4\n",
     "11.2 12.6 12.4 | 3"},
    /* A certificate with numbered footnotes */
    {"Sample,t,stress,remark\n"
     "1,0.1,11.2,1)\n"
     "2,0.2,12.6,\n"
     ",,,\n"
     "1) broke near the grip,,,\n"
     "\"This report may not be copied, except in full.\",,,\n"
     "Page 1 of 1,,,\n",
     "11.2 12.6 | 3"},
    /* Days as headings, in a column of the user's own */
    {"day,t,stress\n"
     "Monday,,\n"
     ",0.1,11.2\n"
     "Tuesday,,\n"
     ",0.2,12.6\n",
     "11.2 12.6"},
    /* A plan that is being filled in */
    {"run,t,stress,by\n"
     "1,0.1,11,JK\n"
     "2,0.2,12,JK\n"
     "3,0.3,,\n"
     "4,0.4,,\n",
     "11 12 - -"},
    /* Whole numbers throughout */
    {"t,stress,cavity,shot\n"
     "1,11,1,1\n"
     "1,12,2,1\n"
     "0,13,1,2\n",
     "11 12 13"},
    /* Dated rows and a dated mean */
    {"date,t,stress\n"
     "2026-03-01,0.1,11.2\n"
     "2026-03-02,0.2,12.6\n"
     "Mean (2026),0.15,11.9\n",
     "11.2 12.6 | 1"},
    /* Several lots, each with its mean */
    {"lot,no,t,stress\n"
     "A,1,0.1,11.2\n"
     "A,2,0.2,11.8\n"
     "A,mean,0.15,11.5\n"
     "B,1,0.1,12.6\n"
     "B,2,0.2,13.0\n"
     "B,mean,0.15,12.8\n",
     "11.2 11.8 12.6 13 | 2"},
    /* The same with names, and a deviation */
    {"lot,t,stress\n"
     "A,0.1,11\n"
     "A,0.1,12\n"
     "A,0.1,14\n"
     "mean,0.1,12.3\n"
     "sd,0,1.5\n"
     "B,0.2,13\n"
     "B,0.2,15\n"
     "mean,0.2,14\n"
     "sd,0,1.4\n",
     "11 12 14 13 15 | 4"},
};

TEST(results_are_imported_as_they_were_saved) {
    assert_files(results, imported(TENSILE, text, NULL));
}

#define THIRDS "0.33 0.33 0.33"

static const char *const records[][3] = {
    /* A Campbell logger */
    {"column: AirTC_Avg",
     "\"TOA5\",\"Roof\",\"CR1000\",\"1234\",\"CR1000.Std.32\",\"CPU:met.CR1\",\"5678\","
     "\"Hourly\"\n"
     "\"TIMESTAMP\",\"RECORD\",\"AirTC_Avg\",\"RH\"\n"
     "\"TS\",\"RN\",\"Deg C\",\"%\"\n"
     "\"\",\"\",\"Avg\",\"Smp\"\n"
     "\"2026-03-01 01:00:00\",0,1.5,90\n"
     "\"2026-03-01 02:00:00\",1,11.2,80\n"
     "\"2026-03-01 03:00:00\",2,19,60\n",
     THIRDS " | warned"},
    /* The same in Fahrenheit */
    {"column: AirTC_Avg",
     "\"TIMESTAMP\",\"RECORD\",\"AirTC_Avg\"\n"
     "\"TS\",\"RN\",\"Deg F\"\n"
     "\"\",\"\",\"Avg\"\n"
     "\"2026-03-01 01:00:00\",0,20.5\n",
     "!is in Deg F"},
    /* A USB logger that gives its serial number once */
    {"column: Celsius",
     "Shed,Time,Celsius(°C),Humidity(%rh),Serial Number\n"
     "1,2026-03-01 01:00:00,1,90,010012345\n"
     "2,2026-03-01 02:00:00,11.5,80\n"
     "3,2026-03-01 03:00:00,19,60\n",
     THIRDS},
    /* A logger whose unit is a column */
    {"column: Value",
     "1-Wire/iButton Part Number: DS1921G\n"
     "Sample Rate:  every 60 minute(s)\n"
     "\n"
     "Date/Time,Unit,Value\n"
     "01/03/26 01:00:01,C,1.5\n"
     "01/03/26 02:00:01,C,11\n"
     "01/03/26 03:00:01,C,19.5\n",
     THIRDS},
    /* The same in Fahrenheit */
    {"column: Value",
     "Date/Time,Unit,Value\n"
     "01/03/26 01:00:01,F,15.5\n"
     "01/03/26 02:00:01,F,19\n",
     "!is in F"},
    /* The same with decimal commas */
    {"column: Value",
     "Date/Time,Unit,Value\n"
     "01.03.26 01:00:01,C,1,5\n"
     "01.03.26 02:00:01,C,11\n",
     "!this row has 4 fields"},
    /* LabVIEW's measurement file */
    {"",
     "LabVIEW Measurement\t\n"
     "Writer_Version\t2\n"
     "Separator\tTab\n"
     "***End_of_Header***\t\n"
     "\n"
     "Channels\t1\t\n"
     "Samples\t3\t\n"
     "X0\t0,0E+0\t\n"
     "***End_of_Header***\t\t\n"
     "X_Value\tTemp\tComment\n"
     "0,000000\t1,500000\n"
     "1,000000\t11,200000\n"
     "2,000000\t19,000000\n",
     THIRDS},
    /* A weather service's export */
    {"column: temperature_2m",
     "latitude,longitude,elevation\n"
     "52.5,13.4,38.0\n"
     "\n"
     "time,temperature_2m (°C)\n"
     "2026-03-01T00:00,1.5\n"
     "2026-03-01T01:00,11.2\n"
     "2026-03-01T02:00,19.0\n",
     THIRDS},
    /* A typical year, with its legend */
    {"column: T2m",
     "Latitude (decimal degrees): 45.000\n"
     "month,year\n"
     "1,2018\n"
     "2,2007\n"
     "time(UTC),T2m,RH\n"
     "20180101:0000,2.04,94.38\n"
     "20180101:0100,11.98,95.45\n"
     "20180101:0200,19.92,96.51\n"
     "\n"
     "T2m: 2-m air temperature (degree Celsius)\n"
     "RH: relative humidity (%)\n"
     "\n"
     "The Service (c) Somebody, 2001-2026\n",
     THIRDS " | warned"},
    /* A scanner with alarms */
    {"column: 101 <Oven>",
     "Name:,Data 1\n"
     "Total Channels:,1\n"
     "Scan,Time,101 <Oven> (C),Alarm 101\n"
     "1,3/1/2026 01:00:00:012,1.5,0\n"
     "2,3/1/2026 02:00:00:011,11.2,0\n"
     "3,3/1/2026 03:00:00:011,19,0\n",
     THIRDS},
    /* A cold-chain logger with its summary on top */
    {"",
     "Maximum,19.0\n"
     "Minimum,1.5\n"
     "Average,10.6\n"
     "\n"
     "No.,Time,Temp°C\n"
     "1,01:00,1.5\n"
     "2,02:00,11.2\n"
     "3,03:00,19.0\n"
     "*** End of record ***\n",
     THIRDS " | warned"},
    /* A weather station's daily table */
    {"",
     "Day;Temp, °C;Rain, mm\n"
     "Mon;1,5;0\n"
     "Tue;11,2;2,5\n"
     "Wed;19;0\n"
     "Mean;10,6;0,8\n"
     "Sum;;2,5\n",
     THIRDS " | warned"},
    /* A logger with quality flags */
    {"",
     "time,temp,flag\n"
     "01:00,1,\n"
     "02:00,11,\n"
     "03:00,19.5,2\n",
     THIRDS},
};

TEST(field_records_are_counted_as_they_were_saved) {
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT(records); i++) {
        const char *entry = text_format(
            "name: temp, unit: °C, values: [0, 10, 20], samples: t.csv, %s", records[i][0]);
        wrong += !is_as_expected(records[i][1], weighed(entry, records[i][1]), records[i][2]);
    }
    assert_int_equal(wrong, 0);
}

TEST(a_label_is_one_level_however_it_was_typed) {
    static file_case cases[] = {
        {"s\n\u00E9ther\ne\u0301ther\nwater\n", "0.5 0.5"},
        {"s\nＴＨＦ\nTHF\nwater\n", "0.5 0.5"},
        {"s\nTHF.\nTHF\nwater\n", "!differ only in a full stop"},
        {"s\nTHF\nTHF.\nwater\n", "!differ only in a full stop"},
    };
    assert_files(cases, weighed("table: t.csv, columns: [s]", text));
    assert_string_equal(weighed("name: H\u00E4rte, values: [\u00E9ther, b], samples: t.csv",
                                "Ha\u0308rte\ne\u0301ther\n"),
                        "1 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_imported_as_they_were_saved),
        cmocka_unit_test(field_records_are_counted_as_they_were_saved),
        cmocka_unit_test(a_label_is_one_level_however_it_was_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
