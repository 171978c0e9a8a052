/* What is amiss with the log itself. */
#include "report/report.h"

#include <string.h>

static bool log_is_amiss(const present_subject *of) {
    return lse_log_warning(of->log) || lse_log_lost(of->log)->count;
}

static void write_warnings(html *page, const present_subject *of) {
    const lse_rows *lost = lse_log_lost(of->log);
    const char *warning = lse_log_warning(of->log), *path = lse_log_path(of->log);
    if (warning) {
        /* As in the page's header, the log goes by its name alone. */
        bool named = strncmp(warning, path, strlen(path)) == 0;
        html_put(page, "<p class='warning'>%s</p>", warning + (named ? basename(path) - path : 0));
    }
    if (lost->count) {
        html_put(page,
                 "<p class='warning'>The log has lost %zu row%s that levelset had recorded, as "
                 "happens when an old copy is saved over it. Nothing in this report uses what is "
                 "listed here. <code>levelset recover</code> puts lost rows back.</p>",
                 lost->count, lse_plural(lost->count));
        report_rows_table(page, of, lost, NULL);
    }
}

const report_section report_warnings = {"warnings", "Log warnings", log_is_amiss,
                                        .write = write_warnings};
