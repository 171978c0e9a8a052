/* The input is a log, and after a form feed the records of its journal, which are given their
 * checksums. Whatever opens must take a row, and open again after that and after a recovery. */
#include "fuzz/cure.h"

#include "log/journal.h"

#include <unistd.h>

/* In memory, since every write is synced. */
static char folder[] = "/dev/shm/levelset-fuzz-XXXXXX", log_path[64], journal_path[64];

static void clear_up(void) {
    unlink(log_path);
    unlink(journal_path);
    rmdir(folder);
}

static void write_files(const char *text, const char *end) {
    const char *feed = memchr(text, '\f', (size_t)(end - text));
    FILE *log = fopen(log_path, "w"), *journal = fopen(journal_path, "w");
    REQUIRE(log && journal);
    fwrite(text, 1, (size_t)((feed ? feed : end) - text), log);
    for (text = feed ? feed + 1 : end; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        size_t length = (size_t)((newline ? newline : end) - text);
        fwrite(text, 1, length, journal);
        fprintf(journal, "%08x\n", (unsigned)lse_crc32(text, length));
        text += length + (newline != NULL);
    }
    REQUIRE(fclose(log) == 0 && fclose(journal) == 0);
}

/* Returns the number of rows. */
static size_t check_opens(const lse_study *study) {
    lse_log *log = lse_log_open(study, log_path, NULL);
    REQUIRE(log);
    const lse_rows *rows = lse_log_rows(log);
    for (size_t i = 0; i < rows->count; i++)
        if (rows->row[i].status != LSE_ROW_EXCLUDED)
            check_usable(study, &rows->row[i]);
    size_t count = rows->count;
    lse_log_free(log);
    return count;
}

static void use_log(const lse_study *study) {
    lse_error error = {0};
    lse_log *log = lse_log_open(study, log_path, &error);
    if (!log) {
        REQUIRE_REFUSAL(error);
        return;
    }
    size_t count = check_opens(study);
    lse_row row = {.setting = (const double[]){150, 1}, .value = 22.625};
    if (!lse_log_append(log, &row, 1, &error))
        REQUIRE_REFUSAL(error);
    REQUIRE(check_opens(study) >= count);
    if (!lse_log_recover(log, true, &error))
        REQUIRE_REFUSAL(error);
    REQUIRE(check_opens(study) >= count);
    lse_log_free(log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*log_path) {
        REQUIRE(mkdtemp(folder) && atexit(clear_up) == 0);
        snprintf(log_path, sizeof log_path, "%s/s.csv", folder);
        snprintf(journal_path, sizeof journal_path, "%s/s.csv.journal", folder);
    }
    for (size_t i = 0; i < CURE_STUDIES; i++) {
        write_files((const char *)data, (const char *)data + size);
        use_log(cure_study(i));
    }
    return 0;
}
