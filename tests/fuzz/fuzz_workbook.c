/* A changed byte fails an archive's checksum, so an input that is none gives the XML parts instead,
 * one a line. */
#include "fuzz/fuzz.h"

#include "table/packed.h"

static void read_workbook(const char *bytes, size_t length, size_t variant) {
    static const char *const names[] = {"temp", "primer", "strength"}, *const units[] = {"MPa"};
    const lse_matrix matrix = {
        .factor = "primer", .unit = "°C", .results = 1, .result = names + 2, .result_unit = units};
    lse_table_options options = {.expected = names,
                                 .expected_count = variant % 3 ? 3 : 0,
                                 .result_count = variant % 3 > 0,
                                 .matrix = variant % 3 == 2 ? &matrix : NULL};
    lse_error error = {0};
    lse_table *table = lse_table_parse(bytes, length, "t.xlsx", &options, &error);
    if (!table)
        REQUIRE_REFUSAL(error);
    for (size_t row = 0; table && row < lse_table_rows(table); row++)
        for (size_t column = 0; column < lse_table_columns(table); column++) {
            double value = NAN;
            if (lse_table_number(table, row, column, &value, &error))
                REQUIRE(isfinite(value));
            else
                REQUIRE_REFUSAL(error);
        }
    lse_table_free(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size && data[0] == 'P') {
        read_workbook((const char *)data, size, size);
        return 0;
    }
    char *text = input_text(data, size), *rest = text;
    const char *part[PARTS];
    for (size_t i = 0; i < PARTS; i++)
        part[i] = strsep(&rest, "\n");
    size_t length = 0;
    char *bytes = pack_workbook(part, &length);
    read_workbook(bytes, length, size);
    free(bytes);
    free(text);
    return 0;
}
