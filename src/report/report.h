/* The report is a list of sections (page.c), each in a file of its own. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "present/reasons.h"
#include "present/table.h"
#include "present/words.h"
#include "report/plot.h"

enum { REPORT_MAX_STAGES = 5 };

/* The counts on ever shorter first parts of the log. */
typedef struct {
    size_t count;
    size_t measurements[REPORT_MAX_STAGES];
    lse_counts counts[REPORT_MAX_STAGES];
} report_stages;

typedef struct {
    present_subject of;           /* without a model if the log is more than one can take */
    const char *no_model;         /* which then says why */
    const char *const *overrides; /* as given to --set */
    size_t override_count;
    const lse_own_columns *own; /* may be NULL */
    const lse_progress *progress;
    report_stages stages;
} report;

typedef struct {
    const char *id; /* for links */
    const char *title;
    bool (*applies)(const present_subject *of); /* NULL: always */
    /* One of these writes what follows the heading: the second if it has work to do that can fail,
     * or needs more than the subject. */
    void (*write)(html *page, const present_subject *of);
    bool (*work)(html *page, const report *r, lse_error *error);
} report_section;

bool report_has_verdicts(const present_subject *of);

extern const report_section report_answer, report_evidence, report_signatures;
extern const report_section report_maps, report_warnings, report_study, report_window;
extern const report_section report_ranking, report_bounds, report_heat, report_convergence;
extern const report_section report_best, report_history, report_slices;
extern const report_section report_structure, report_check, report_readings, report_costs;

/* page.c */
bool report_write(html *page, const report *r, lse_error *error);
/* style.c: the style sheet, and the patterns that it names. */
void report_style(html *page);
void report_patterns(html *page);

/* convergence.c: fills r->stages. Each costs a fit, so call it before the model takes up memory. */
bool report_replay(report *r, lse_error *error);

/* file.c */
/* Fails if writing there would destroy the study, its measurements or another file of the user's.
 */
bool report_path_check(const char *path, const lse_study *study, const lse_log *log,
                       lse_error *error);

/* values.c */
/* "cure_temp <b>150</b> °C, primer <b>none</b>" in full, for the first `count` factors. */
void report_put_setting(html *page, const lse_study *study, const double *setting, size_t count);
/* Each response's shift, and how much its lots differ. */
void report_lots(html *page, const present_subject *of);
/* Why designs have their class, where that needs saying. Tables refer to the numbers. */
void report_notes(html *page, const present_subject *of, bool numbered);
void report_table(html *page, present_table table);
/* The pattern that stands for a class wherever it is drawn, with its name for the legend. */
plot_style report_class_style(lse_class verdict);

/* readings.c: a table of log rows. `own` may be NULL. */
void report_rows_table(html *page, const present_subject *of, const lse_rows *rows,
                       const lse_own_columns *own);

#endif
