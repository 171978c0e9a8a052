/* Reading and writing files through the library, at one size and at ten times. The rows are
 * simulated. An argument picks the scene whose title starts with it. */
#include "support/support.h"

#include <time.h>

enum { MOST_LAPS = 16, APPENDS = 100, BATCH = 1000 };

/* One run of a scene. */
typedef struct {
    const char *folder;
    size_t size, laps;
    double since;
    struct lap {
        const char *what;
        double ms, most; /* of CPU time; and how many times that ten times the size may take */
    } lap[MOST_LAPS];
} run;

/* Sorting and caches add a little to work that is in proportion to its size. */
static const double in_proportion = 15, constant = 2;

static lse_error error;

static void need(bool ok) {
    if (!ok) {
        fprintf(stderr, "bench_log: %s\n", error.message);
        exit(1);
    }
}

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void start(run *on) {
    on->since = cpu_ms();
}

static void lap(run *on, const char *what, double most) {
    on->lap[on->laps++] = (struct lap){what, cpu_ms() - on->since, most};
    start(on);
}

static const char *path(const run *on, const char *name) {
    return text_format("%s/%s", on->folder, name);
}

static FILE *create(const run *on, const char *name) {
    FILE *out = fopen(path(on, name), "w");
    need(out);
    return out;
}

static lse_study *load(const run *on, const char *text) {
    lse_study *study = lse_study_parse(text, strlen(text), path(on, "s.yaml"), NULL, 0, &error);
    need(study);
    return study;
}

static lse_log *reopen(const lse_study *study, lse_log *log) {
    lse_log_free(log);
    log = lse_log_open(study, NULL, &error);
    need(log);
    return log;
}

static lse_import_result import(const lse_study *study, lse_log *log, const char *file) {
    lse_import_result result = {0};
    lse_rows *rows =
        lse_rows_read(study, file, &(lse_import_options){.logged = lse_log_rows(log)}, &error);
    need(rows && lse_log_import(log, rows, LSE_DOUBT_REFUSED, &result, &error));
    lse_rows_free(rows);
    return result;
}

static const char two_factors[] =
    "design: [{name: x, from: 0, to: 10}, {name: y, from: 0, to: 10}]\n"
    "response: [{name: f, goal: maximize}, {name: g}]\n";

static double number(size_t row, size_t column) {
    return 5 + 5 * sin((double)row * (0.3 + 0.7 * (double)column));
}

static void write_rows(const run *on, const char *name, size_t count, int digits, bool reversed) {
    FILE *out = create(on, name);
    fputs("x,y,f\n", out);
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < 3; column++)
            fprintf(out, "%.*f%c", digits, number(reversed ? count - 1 - i : i, column),
                    ",,\n"[column]);
    need(fclose(out) == 0);
}

static void long_log(run *on) {
    size_t count = on->size - APPENDS;
    lse_study *study = load(on, two_factors);
    lse_log *log = reopen(study, NULL);
    write_rows(on, "table.csv", count, 9, false);
    start(on);
    need(import(study, log, path(on, "table.csv")).added == count);
    lap(on, "import them all", in_proportion);
    need(import(study, log, path(on, "table.csv")).skipped == count);
    lap(on, "import them again", in_proportion);
    log = reopen(study, log);
    lap(on, "open", in_proportion);
    for (int i = 0; i < APPENDS; i++)
        need(lse_log_append(log, &(lse_row){.setting = (double[]){1, 2}, .value = i}, 1, &error));
    lap(on, "append 100 rows, one at a time", constant);
    need(lse_log_set_status(log, lse_log_rows(log)->row, LSE_ROW_EXCLUDED, &error));
    lap(on, "exclude one row", in_proportion);
    need(lse_log_undo(log, NULL, &error));
    lap(on, "undo that", in_proportion);
    write_rows(on, "s.measurements.csv", count, 3, true);
    start(on);
    log = reopen(study, log);
    need(lse_log_lost(log)->count == APPENDS && !lse_log_warning(log));
    lap(on, "open a stale copy, rounded and reordered", in_proportion);
    need(lse_log_recover(log, true, &error) && lse_log_rows(log)->count == on->size);
    lap(on, "recover its lost rows", in_proportion);
    lse_log_free(log);
    lse_study_free(study);
}

/* Writes the runs as a workbook, with their first `results` responses. */
static void write_sheet(const run *on, size_t results) {
    enum { COLUMNS = 5 };
    static const lse_form_column column[COLUMNS] = {
        {"run", true}, {"x", true}, {"y", true}, {"f", true}, {"g", true}};
    char(*text)[LSE_NUMBER_SIZE] = calloc(on->size * COLUMNS, sizeof *text);
    const char **field = calloc(on->size * COLUMNS, sizeof *field);
    need(text && field);
    for (size_t i = 0; i < on->size * COLUMNS; i++) {
        size_t row = i / COLUMNS, at = i % COLUMNS;
        field[i] = text[i];
        if (at < COLUMNS - 2 + results)
            snprintf(text[i], sizeof *text, "%.6g", at ? number(row, at) : (double)row + 1);
    }
    need(lse_form_write_workbook(&(lse_form){"Runs", "", COLUMNS, on->size, column, field},
                                 path(on, "sheet.xlsx"), &error));
    free(text);
    free(field);
}

static void run_sheet(run *on) {
    lse_study *study = load(on, two_factors);
    lse_log *log = reopen(study, NULL);
    start(on);
    write_sheet(on, 0);
    lap(on, "write it", in_proportion);
    need(import(study, log, path(on, "sheet.xlsx")).added == on->size);
    lap(on, "import it as planned runs", in_proportion);
    write_sheet(on, 1);
    start(on);
    import(study, log, path(on, "sheet.xlsx"));
    need(lse_log_rows(log)->measurements == on->size);
    lap(on, "import it again, filled in", in_proportion);
    FILE *out = create(on, "late.csv");
    fputs("run,g\n", out);
    for (size_t i = on->size; i > 0; i--)
        fprintf(out, "%zu,%.4f\n", i, number(i, 4));
    need(fclose(out) == 0);
    start(on);
    need(import(study, log, path(on, "late.csv")).filled == on->size);
    lap(on, "import late results by run number", in_proportion);
    need(lse_log_undo(log, NULL, &error));
    lap(on, "undo that", in_proportion);
    lse_log_free(log);
    lse_study_free(study);
}

/* Takes lines until it has a batch of rows, or the text ends. */
static const char *record_batch(const lse_study *study, lse_stream *stream, lse_log *log,
                                const char *text) {
    static lse_row batch[BATCH];
    static lse_rows *owner[BATCH];
    size_t count = 0;
    for (size_t length; *text && count < BATCH; text += length + 1) {
        length = strcspn(text, "\n");
        if (lse_stream_line(stream, text, length, &batch[count], &error) != LSE_STREAM_ROW)
            continue;
        need((owner[count] = lse_rows_new(study, &batch[count], 1, &error)));
        batch[count] = *owner[count]->row;
        count++;
    }
    need(lse_log_append(log, batch, count, &error));
    while (count)
        lse_rows_free(owner[--count]);
    return text;
}

static void piped_rows(run *on) {
    lse_study *study = load(on, two_factors);
    lse_log *log = reopen(study, NULL);
    lse_stream *stream = lse_stream_new(study, &error);
    write_rows(on, "lines", on->size, 4, false);
    const char *text = read_file(path(on, "lines"));
    need(stream && text);
    start(on);
    for (const char *rest = text; *rest;)
        rest = record_batch(study, stream, log, rest);
    need(lse_log_rows(log)->count == on->size);
    lap(on, "read and record, 1,000 at a time", 12);
    lse_rows_free(lse_rows_parse(study, text, strlen(text), NULL, &error));
    lap(on, "read them as a pasted block", in_proportion);
    lse_stream_free(stream);
    lse_log_free(log);
    lse_study_free(study);
}

static void time_loading(run *on, const char *what, const char *keys) {
    const char *text = text_format("%sresponse: {name: f, above: 1}\nalpha: 0.8\n", keys);
    start(on);
    lse_study_free(load(on, text));
    lap(on, what, in_proportion);
}

static void large_study(run *on) {
    FILE *out = create(on, "table.csv");
    fputs("time,part,x,load\n", out);
    for (size_t i = 0; i < on->size; i++) {
        char date[LSE_NUMBER_SIZE];
        time_t when = (time_t)(1800000000 + 60 * i);
        strftime(date, sizeof date, "%d/%m/%Y %H:%M", gmtime(&when));
        fprintf(out, "%s,part %zu,%.5f,%.2f\n", date, i / 10, number(i, 1), number(i / 50, 0));
    }
    need(fclose(out) == 0);
    time_loading(on, "designs from a table",
                 "design: [{table: table.csv, columns: [part, x]}]\neps: 0.1\n");
    time_loading(on, "weights and eps from timed samples",
                 "design: [{name: d, values: [1, 2]}]\neps: auto\nenvironment:\n"
                 "- {name: load, from: 0, to: 10, steps: 11, samples: table.csv}\n");
    time_loading(on, "designs that constraints leave",
                 text_format("design:\n- {name: a, from: 0, to: 1, steps: 100}\n"
                             "- {name: b, from: 0, to: 1, steps: 20}\n"
                             "- {name: c, from: 0, to: 1, steps: %zu}\n"
                             "constraints: [a + b + c <= 1.5]\neps: 0.1\n",
                             on->size / 1000));
}

static void many_factors(run *on) {
    enum { ROWS = 100 };
    FILE *yaml = create(on, "s.yaml"), *out = create(on, "table.csv");
    fputs("response: [{name: f, goal: maximize}, {name: g}, {name: h}]\ndesign:\n", yaml);
    for (size_t f = 0; f < on->size; f++) {
        fprintf(yaml, "- {name: length_%zu, unit: mm, from: 0, to: 10}\n", f);
        fprintf(out, "length_%zu,d_f_length_%zu,", f, f);
    }
    fputs("f\n", out);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t column = 0; column <= 2 * on->size; column++)
            fprintf(out, "%.4f%c", number(row + 1, column), column < 2 * on->size ? ',' : '\n');
    need(fclose(yaml) == 0 && fclose(out) == 0);
    start(on);
    lse_study *study = lse_study_load(path(on, "s.yaml"), NULL, 0, &error);
    need(study);
    lap(on, "load the study", in_proportion);
    lse_log *log = reopen(study, NULL);
    need(import(study, log, path(on, "table.csv")).added == ROWS);
    lap(on, "import 100 rows with gradients", in_proportion);
    need(import(study, log, path(on, "table.csv")).skipped == ROWS);
    lap(on, "import them again", in_proportion);
    log = reopen(study, log);
    lap(on, "open the log", in_proportion);
    lse_log_free(log);
    lse_study_free(study);
}

typedef struct {
    const char *title;
    void (*play)(run *on);
    size_t size, repeats;
} scene;

/* The least time of each lap. */
static run best_run(const scene *of, size_t size) {
    run best = {0};
    for (size_t i = 0; i < of->repeats; i++) {
        run next = {.folder = scratch_folder(), .size = size};
        of->play(&next);
        for (size_t k = 0; k < best.laps; k++)
            next.lap[k].ms = fmin(next.lap[k].ms, best.lap[k].ms);
        best = next;
    }
    return best;
}

static bool compare_sizes(const scene *of) {
    run usual = best_run(of, of->size), large = best_run(of, 10 * of->size);
    bool all_met = true;
    printf("\n%-44s %9zu %9zu %7s\n", of->title, usual.size, large.size, "times");
    for (size_t k = 0; k < usual.laps; k++) {
        const struct lap *lap = &usual.lap[k];
        double times = large.lap[k].ms / lap->ms;
        printf("  %-42s %6.1f ms %6.1f ms %7.1f  at most %-3g %s\n", lap->what, lap->ms,
               large.lap[k].ms, times, lap->most, times <= lap->most ? "met" : "MISSED");
        all_met &= times <= lap->most;
    }
    return all_met;
}

int main(int count, char **arguments) {
    static const scene scenes[] = {{"Rows in a log (CPU time)", long_log, 2000, 3},
                                   {"Up to the limit on rows", long_log, LSE_MAX_ROWS / 10, 1},
                                   {"Workbook of runs", run_sheet, 2000, 3},
                                   {"Piped rows", piped_rows, 2000, 3},
                                   {"Study with so many rows", large_study, 50000, 2},
                                   {"Factors", many_factors, LSE_MAX_FACTORS / 10, 2}};
    bool met = true;
    for (const scene *of = scenes; of < scenes + COUNT(scenes); of++)
        if (count < 2 || !strncmp(of->title, arguments[1], strlen(arguments[1])))
            met &= compare_sizes(of);
    return !met;
}
