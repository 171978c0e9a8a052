/* Small studies that the command line's tests share. Each call makes a new folder. */
#ifndef TESTS_CLI_FIXTURE_H
#define TESTS_CLI_FIXTURE_H

#include "support/run.h"

typedef struct {
    const char *folder, *study, *log;
} fixture;

static inline fixture study_of(const char *text) {
    const char *folder = scratch_folder();
    return (fixture){folder, write_file(folder, "s.yaml", text),
                     text_format("%s/s.measurements.csv", folder)};
}

/* Units and a category, with the default model. */
static inline fixture cure_study(void) {
    return study_of("title: Cure\n"
                    "design:\n"
                    "  - {name: temp, from: 120, to: 180, steps: 4, unit: °C}\n"
                    "  - {name: primer, values: [none, silane]}\n"
                    "environment:\n"
                    "  - {name: humidity, values: [20, 40, 60], unit: '%'}\n"
                    "response: {name: strength, unit: MPa, above: 22}\n"
                    "alpha: 0.5\neps: 0.1\n");
}

/* The cells are all but independent, so a design is decided only by measuring it. */
static inline fixture grid_study(void) {
    return study_of("design: [{name: x, from: 1, to: 6, steps: 6}]\n"
                    "environment: [{name: w, values: [1, 2, 3]}]\n"
                    "response: {name: f, above: 0}\n"
                    "alpha: 0.5\neps: 0.1\n"
                    "model: {fit: false, sigma_f: 5, scale: 0.1}\n");
}

static inline fixture goal_study(void) {
    return study_of("design: [{name: x, from: 0, to: 1}]\nresponse: {name: f, goal: minimize}\n");
}

/* Every cell of grid_study, whose designs are then LLLHHH. */
static inline const char *grid_table(fixture files, const char *name) {
    const char *text = "x,w,f\n";
    for (int x = 1; x <= 6; x++)
        for (int w = 1; w <= 3; w++)
            text = text_format("%s%d,%d,%g\n", text, x, w, x - 3.5 + 0.125 * (w - 2));
    return write_file(files.folder, name, text);
}

/* The same function as a command. */
#define GRID_COMMAND "--", "awk", "BEGIN { print {x} - 3.5 + 0.125 * ({w} - 2) }"

/* A script for sh as the command, with the study's folder as $0 and the setting as $1 and $2. */
#define SCRIPT(files, text) "--", "sh", "-c", text, (files).folder, "{x}", "{w}"

static inline json_t *status_of(fixture files) {
    return expect_json(LEVELSET("status", files.study, "--json"));
}

static inline const char *classes_of(const json_t *status) {
    const json_t *designs = json_object_get(status, "designs");
    const char *classes = "";
    for (size_t d = 0; d < json_array_size(designs); d++)
        classes =
            text_format("%s%s", classes,
                        json_string_value(json_object_get(json_array_get(designs, d), "class")));
    return classes;
}

/* What a path of keys and indices leads to, which must be there. */
static inline const json_t *member(const json_t *json, const char *const *path) {
    for (; *path; path++)
        json = json_is_array(json) ? json_array_get(json, strtoul(*path, NULL, 10))
                                   : json_object_get(json, *path);
    assert_non_null(json);
    return json;
}
#define TEXT(json, ...) json_string_value(member(json, WORDS(__VA_ARGS__)))
#define NUMBER(json, ...) json_number_value(member(json, WORDS(__VA_ARGS__)))

#define assert_count(files, key, count) assert_int_equal(number_at(status_of(files), key), count)

#endif
