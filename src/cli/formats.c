#include "cli/cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *cli_real(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *cli_string(const char *text) {
    char mended[LSE_MESSAGE_SIZE];
    json_t *string = text ? json_string(text) : json_null();
    /* A file's name need not be UTF-8. */
    return string || !text ? string : json_string(lse_printable(text, mended, sizeof mended));
}

json_t *cli_push(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *cli_put(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *cli_put_each(json_t *object, const lse_study *study, json_t *each) {
    if (study->responses > 1)
        return cli_put(object, "responses", each);
    json_decref(each);
    return object;
}

json_t *cli_put_prediction(json_t *object, lse_prediction at) {
    object = cli_put(cli_put(object, "mean", cli_real(at.mean)), "sd", cli_real(at.sd));
    return cli_put(cli_put(object, "low", cli_real(at.low)), "high", cli_real(at.high));
}

json_t *cli_reals(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = cli_push(array, cli_real(values[i]));
    return array;
}

json_t *cli_json_value(const lse_factor *factor, double value) {
    return factor->labels ? cli_string(factor->labels[(size_t)value]) : cli_real(value);
}

json_t *cli_json_setting(const lse_study *study, const double *setting, size_t count) {
    json_t *object = json_object();
    for (const lse_factor *f = study->factor; f < study->factor + count; f++, setting++)
        object = cli_put(object, f->name, cli_json_value(f, *setting));
    return object;
}

/* jansson 2.14 writes a level of 0.1 as 0.10000000000000001, and 120 as 120.0, so each number is
 * written alone, as the study spells it. Text goes out in ASCII, which cannot steer a terminal. */
static bool dump(json_t *value, const char *gap, bool close) {
    char number[LSE_NUMBER_SIZE];
    bool ok = true, object = json_is_object(value);
    if (json_is_real(value))
        return fputs(lse_number_format(json_real_value(value), number), stdout) >= 0 ||
               ferror(stdout);
    if (!object && !json_is_array(value))
        return json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0 ||
               ferror(stdout);
    putchar(object ? '{' : '[');
    void *member = json_object_iter(value);
    for (size_t i = 0; ok && (member || i < json_array_size(value)); i++) {
        fputs(i ? gap : "", stdout);
        json_t *key = member ? json_string_nocheck(json_object_iter_key(member)) : NULL;
        ok = !member || dump(key, "", true);
        fputs(member ? ": " : "", stdout);
        ok = ok &&
             dump(member ? json_object_iter_value(member) : json_array_get(value, i), ", ", true);
        member = json_object_iter_next(value, member);
        json_decref(key);
    }
    fputs(!close ? "" : object ? "}" : "]", stdout);
    return ok;
}

static bool print_piece(const char *before, json_t *value, const char *gap, bool close,
                        lse_error *error) {
    cli_progress_yield();
    fputs(before, stdout);
    bool ok = dump(value, gap, close);
    json_decref(value);
    return ok || LSE_NO_MEMORY(error);
}

bool cli_json_print(json_t *value, const char *gap, lse_error *error) {
    bool ok = print_piece("", value, gap, true, error);
    putchar('\n');
    return ok;
}

bool cli_json_print_long(json_t *object, const cli_json_list *lists, size_t count,
                         lse_error *error) {
    bool ok = print_piece("", object, ",\n ", false, error);
    for (const cli_json_list *list = lists; ok && list < lists + count; list++) {
        printf(",\n \"%s\": [", list->key);
        for (size_t i = 0; ok && i < list->count; i++)
            ok = print_piece(i ? ",\n  " : "\n  ", list->item(list->context, i), ", ", true, error);
        putchar(']');
    }
    puts("}");
    return ok;
}

/* Even a pipe may end at a terminal. */
static void csv_text(const char *text) {
    char *shown = strdup(text);
    lse_csv_write_text(stdout, shown ? lse_printable(text, shown, strlen(text) + 1) : text);
    free(shown);
}

void cli_csv_names(const lse_study *study, size_t count) {
    for (size_t f = 0; f < count; f++) {
        fputs(f ? "," : "", stdout);
        csv_text(study->factor[f].name);
    }
}

void cli_csv_value(const lse_study *study, size_t factor, double value) {
    char buffer[LSE_NUMBER_SIZE];
    const char *text = lse_value_format(study, factor, value, buffer);
    if (study->factor[factor].labels)
        csv_text(text);
    else
        fputs(text, stdout);
}

void cli_csv_setting(const lse_study *study, const double *setting, size_t count) {
    for (size_t f = 0; f < count; f++) {
        fputs(f ? "," : "", stdout);
        cli_csv_value(study, f, setting[f]);
    }
}

void cli_csv_text(const char *format, ...) {
    char text[LSE_MESSAGE_SIZE];
    PRESENT_PRINT(text, sizeof text, format);
    putchar(',');
    if (*text)
        csv_text(text);
}

void cli_csv_number(double value) {
    char text[LSE_NUMBER_SIZE];
    printf(",%s", isfinite(value) ? lse_number_format(value, text) : "");
}
