#include "cli/sheets.h"

#include "present/run_sheet.h"
#include "report/run_sheet.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { CSV, WORKBOOK, PAGE, UNKNOWN } sheet_kind;

static sheet_kind kind_of(const char *path) {
    static const char *const endings[] = {".csv", ".xlsx", ".html"};
    const char *ending = strrchr(path, '.');
    sheet_kind kind = CSV;
    while (kind < UNKNOWN && (!ending || strcasecmp(ending, endings[kind]) != 0))
        kind++;
    return kind;
}

bool cli_sheets_check(const char *const *paths, size_t count, lse_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (kind_of(paths[i]) == UNKNOWN)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "--sheet %s: end the name in .xlsx or .csv for a sheet to fill in, or "
                            "in .html for one to print",
                            paths[i]);
        if (lstat(paths[i], &(struct stat){0}) == 0)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s already exists, and may hold readings; choose another name",
                            paths[i]);
        if (!cli_check_writable(paths[i], error))
            return false;
    }
    return true;
}

static bool cannot_write(const char *path, lse_error *error) {
    return LSE_FAIL(error, errno == EEXIST ? LSE_BAD_INPUT : LSE_FAILED, "cannot write %s: %s",
                    path, strerror(errno));
}

/* The file is made first, so that none is ever replaced. */
static bool write_sheet(const char *path, const lse_form *form, lse_error *error) {
    FILE *out = fopen(path, "wx");
    if (!out)
        return cannot_write(path, error);
    sheet_kind kind = kind_of(path);
    if (kind != WORKBOOK)
        (kind == CSV ? lse_form_write_csv : report_run_sheet)(form, out);
    bool ok = (fflush(out) == 0 && !ferror(out)) || cannot_write(path, error);
    ok = (fclose(out) == 0 || cannot_write(path, error)) && ok &&
         (kind != WORKBOOK || lse_form_write_workbook(form, path, error));
    if (!ok)
        unlink(path);
    return ok;
}

bool cli_sheets_write(const char *const *paths, size_t count, const lse_study *study,
                      const double *before, const lse_row *rows, size_t row_count,
                      lse_error *error) {
    LSE_SCRATCH(arena);
    lse_form form = present_run_sheet(study, before, rows, row_count, &arena);
    if (arena.failed)
        return LSE_NO_MEMORY(error);
    size_t written = 0;
    while (written < count && write_sheet(paths[written], &form, error))
        written++;
    for (size_t i = 0; i < written; i++) {
        if (written < count)
            unlink(paths[i]);
        else if (kind_of(paths[i]) == PAGE)
            cli_say("Wrote %s to print", paths[i]);
        else
            cli_say("Wrote %s. As it fills: levelset tell %s %s", paths[i], study->path, paths[i]);
    }
    return written == count;
}
