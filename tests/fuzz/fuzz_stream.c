/* The input is read as a pasted table, and again as a stream of lines. */
#include "fuzz/cure.h"

static void check_row(const lse_study *study, const lse_row *row) {
    if (row->status == LSE_ROW_EXCLUDED)
        return;
    REQUIRE(lse_setting_plausible(study, row->setting, NULL));
    check_usable(study, row);
}

static void read_pasted(const lse_study *study, const char *text, size_t size) {
    lse_error error = {0};
    lse_rows *rows = lse_rows_parse(study, text, size, NULL, &error);
    if (!rows)
        REQUIRE_REFUSAL(error);
    for (size_t i = 0; rows && i < rows->count; i++)
        check_row(study, &rows->row[i]);
    lse_rows_free(rows);
}

static void read_lines(const lse_study *study, const char *text, size_t size) {
    lse_stream *stream = lse_stream_new(study, NULL);
    REQUIRE(stream);
    for (size_t at = 0; at < size;) {
        const char *newline = memchr(text + at, '\n', size - at);
        size_t length = newline ? (size_t)(newline - text) - at : size - at;
        lse_error error = {0};
        lse_row row;
        lse_stream_result result = lse_stream_line(stream, text + at, length, &row, &error);
        if (result == LSE_STREAM_ROW)
            check_row(study, &row);
        else if (result == LSE_STREAM_BAD)
            REQUIRE_REFUSAL(error);
        at += length + 1;
    }
    lse_stream_free(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < CURE_STUDIES; i++) {
        read_pasted(cure_study(i), (const char *)data, size);
        read_lines(cure_study(i), (const char *)data, size);
    }
    return 0;
}
