#include "log/journal.h"

#include "base/sort.h"
#include "base/words.h"
#include "log/fields.h"
#include "log/reading.h"
#include "log/trials.h"
#include "table/dialect.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

/* What a row's record holds for one of the journal's columns. */
typedef struct {
    size_t axis; /* the study's, or LSE_NONE */
    bool factor, response;
    size_t block; /* the study's, or LSE_NONE */
} column;

typedef struct {
    lse_journal *journal;
    const lse_study *study;
    const char *name;
    char *rest;     /* of the record under way */
    size_t version; /* of the columns */
    lse_growing columns;
    bool columns_fit; /* they are the study's factors in some order, and some of its responses */
} reader;

const char *lse_record_word(lse_record_kind kind) {
    static const char *const words[] = {"added", "imported", "changed", "found", "kept", "retired"};
    return words[kind];
}

uint32_t lse_crc32(const char *bytes, size_t length) {
    return (uint32_t)crc32_z(0, (const Bytef *)bytes, length);
}

/* "" past the record's end. */
static const char *next_field(reader *in) {
    char *field = in->rest, *out = field;
    while (*in->rest && *in->rest != '\t') {
        if (in->rest[0] == '\\' && in->rest[1] == 'x' &&
            strspn(in->rest + 2, "0123456789abcdef") >= 2) {
            char digits[] = {in->rest[2], in->rest[3], '\0'};
            *out++ = (char)strtol(digits, NULL, 16);
            in->rest += 4;
        } else {
            *out++ = *in->rest++;
        }
    }
    in->rest += *in->rest == '\t';
    *out = '\0';
    return field;
}

static size_t next_count(reader *in) {
    return strtoull(next_field(in), NULL, 10);
}

static double number_in(const char *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    return end != text && (!*end || *end == ',') && isfinite(number) ? number : NAN;
}

static bool add_column(reader *in, const char *role, const char *name, const char *unit) {
    const lse_study *study = in->study;
    column *added = lse_grow(&in->columns, 1, sizeof *added);
    if (!added)
        return false;
    *added = (column){LSE_NONE, !strcmp(role, "factor"), !strcmp(role, "response"),
                      !strcmp(role, "block") ? lse_block_find(study, name) : LSE_NONE};
    if (added->factor)
        added->axis = lse_factor_find(study, name);
    else if (added->response && lse_response_find(study, name) != LSE_NONE)
        added->axis = study->factors + lse_response_find(study, name);
    if (added->axis != LSE_NONE && *unit)
        in->journal->unit[added->axis] = unit;
    size_t place = added->block != LSE_NONE ? lse_axes(study) + added->block : added->axis;
    in->journal->end.fields_known &=
        place == in->columns.count - 1 && !strcmp(unit, lse_field_unit(study, added->axis));
    return true;
}

static bool columns_fit(const reader *in) {
    const column *columns = in->columns.items;
    bool seen[LSE_MAX_AXES] = {0};
    size_t factors = 0, responses = 0;
    for (size_t i = 0; i < in->columns.count; i++) {
        size_t axis = columns[i].axis;
        if (axis == LSE_NONE ? columns[i].factor : seen[axis])
            return false;
        if (axis != LSE_NONE) {
            seen[axis] = true;
            ++*(columns[i].factor ? &factors : &responses);
        }
    }
    return factors == in->study->factors && responses;
}

/* Version 1 gives bare names, of which the last is the response's. */
static bool read_columns(reader *in, size_t version) {
    in->version = version;
    in->columns.count = 0;
    in->journal->end.fields_known = version == LSE_JOURNAL_VERSION;
    while (*in->rest) {
        const char *first = next_field(in), *name = version > 1 ? next_field(in) : first;
        bool added = version > 1 ? add_column(in, first, name, next_field(in))
                                 : add_column(in, *in->rest ? "factor" : "response", name, "");
        if (!added)
            return false;
    }
    in->columns_fit = columns_fit(in);
    in->journal->end.fields_known &=
        in->columns_fit && in->columns.count == lse_axes(in->study) + in->study->blocks;
    return true;
}

/* A word that the study no longer has, or has in place of numbers, becomes NAN. */
static double read_value(const lse_study *study, size_t factor, const char *text) {
    double value = NAN;
    if (study->factor[factor].kind == LSE_CATEGORY)
        return lse_value_parse(study, factor, text, &value, NULL) ? value : NAN;
    return strspn(text, "0123456789+-.e") == strlen(text) ? number_in(text) : NAN;
}

static void read_status(reader *in, lse_row *row) {
    if (!lse_row_status_parse(next_field(in), &row->status, NULL))
        row->status = LSE_ROW_EXCLUDED;
    /* Rows under other columns are not read, so any of their responses may have a reading. */
    size_t axes = in->columns_fit ? in->study->factors : lse_axes(in->study);
    for (size_t axis = 0; row->status != LSE_ROW_PENDING && axis < axes; axis++)
        in->journal->in_use[axis] = true;
}

static lse_reading read_reading(const reader *in, size_t axis, const char *text) {
    lse_reading reading = {.value = NAN, .failed = !strcmp(text, lse_status_word(LSE_ROW_FAILED))};
    if (in->study->response[axis - in->study->factors].pass_fail)
        lse_trials_parse(text, &reading, NULL);
    else
        reading.value = number_in(lse_censor_parse(text, &reading.censor));
    in->journal->in_use[axis] |= !isnan(reading.value);
    return reading;
}

static double *new_gradient(const reader *in) {
    return LSE_TAKE(&in->journal->arena, double, in->study->factors);
}

static void read_version_1_row(reader *in, lse_row *row, double *setting, lse_reading *readings) {
    const column *columns = in->columns.items;
    size_t factors = in->study->factors;
    for (size_t i = 0; i < factors; i++)
        setting[columns[i].axis] = read_value(in->study, columns[i].axis, next_field(in));
    lse_reading *reading = &readings[columns[factors].axis - factors];
    *reading = read_reading(in, columns[factors].axis, next_field(in));
    read_status(in, row);
    reading->sd = fmax(number_in(next_field(in)), 0);
    row->time = next_field(in);
    row->note = next_field(in);
    double *gradient = *in->rest ? new_gradient(in) : NULL;
    for (size_t i = 0; gradient && i < factors; i++)
        gradient[columns[i].axis] = number_in(next_field(in));
    reading->gradient = gradient;
}

static const double *read_gradient(const reader *in, const char *list) {
    const column *columns = in->columns.items;
    double *gradient = *list ? new_gradient(in) : NULL;
    for (size_t i = 0; gradient && i < in->columns.count; i++)
        if (columns[i].factor) {
            gradient[columns[i].axis] = *list == ',' ? NAN : number_in(list);
            list += strcspn(list, ",");
            list += *list == ',';
        }
    return gradient;
}

static void read_row(reader *in, lse_state *state, double *setting, lse_reading *readings) {
    const column *columns = in->columns.items;
    lse_row *row = &state->row;
    row->run = next_count(in);
    read_status(in, row);
    row->time = next_field(in);
    row->note = next_field(in);
    state->origin.sheet = next_count(in);
    state->origin.run = next_count(in);
    state->origin.line = next_count(in);
    for (size_t i = 0; in->columns_fit && i < in->columns.count; i++) {
        const char *text = next_field(in);
        if (columns[i].factor)
            setting[columns[i].axis] = read_value(in->study, columns[i].axis, text);
        if (columns[i].block != LSE_NONE)
            row->label[columns[i].block] = text;
        if (!columns[i].response)
            continue;
        const char *sd = next_field(in), *gradient = next_field(in);
        if (columns[i].axis == LSE_NONE)
            continue;
        lse_reading *reading = &readings[columns[i].axis - in->study->factors];
        *reading = read_reading(in, columns[i].axis, text);
        reading->sd = fmax(number_in(sd), 0);
        reading->gradient = read_gradient(in, gradient);
    }
}

/* The study may have gained or lost responses since, so the status follows from those it has. */
static bool read_any_row(reader *in, lse_state *state) {
    const lse_study *study = in->study;
    lse_arena *arena = &in->journal->arena;
    lse_reading readings[LSE_MAX_RESPONSES];
    for (size_t r = 0; r < study->responses; r++)
        readings[r] = (lse_reading){.value = NAN};
    double *setting = LSE_TAKE(arena, double, in->columns_fit ? study->factors : 0);
    if (!(state->row.setting = setting))
        return false;
    if (in->version > 1)
        read_row(in, state, setting, readings);
    else if (in->columns_fit)
        read_version_1_row(in, &state->row, setting, readings);
    return lse_row_store(study, &state->row, readings, arena) && !arena->failed;
}

/* The index of the first state whose id is at least this. */
static size_t find_id(const lse_journal *journal, size_t id) {
    size_t first = 0;
    LSE_BISECT(first, journal->states.count, at, lse_state_at(journal, at)->id < id);
    return first;
}

static bool read_state(reader *in, lse_record_kind kind) {
    lse_journal *journal = in->journal;
    size_t id = next_count(in), replaces = next_count(in), index = journal->states.count;
    if (id <= journal->end.last_id)
        return true;
    journal->end.last_id = id;
    lse_state state = {.id = id, .kind = kind, .previous = LSE_NONE};
    size_t previous = replaces ? find_id(journal, replaces) : index;
    if (previous < index && lse_state_at(journal, previous)->id == replaces)
        state.previous = previous;
    if (kind != LSE_RECORD_RETIRED && !read_any_row(in, &state))
        return false;
    if (state.row.run > journal->end.last_run)
        journal->end.last_run = state.row.run;
    return !in->columns_fit || lse_append(&journal->states, &state, sizeof state);
}

static void complete_write(reader *in) {
    lse_journal *journal = in->journal;
    size_t first = find_id(journal, next_count(in)), last_id = next_count(in);
    if (first < journal->unfinished)
        return;
    for (size_t i = first; i < journal->states.count; i++) {
        lse_state *state = lse_state_at(journal, i);
        /* Version 1 does not say which imports were of one table. */
        if (state->kind == LSE_RECORD_IMPORTED && !state->origin.sheet)
            state->origin.sheet = lse_state_at(journal, first)->id;
        state->live = state->kind != LSE_RECORD_RETIRED;
        if (state->previous != LSE_NONE)
            lse_state_at(journal, state->previous)->live = false;
    }
    journal->unfinished = journal->states.count;
    if (last_id > journal->end.last_id)
        journal->end.last_id = last_id;
}

static bool read_record(reader *in, lse_error *error) {
    const char *word = next_field(in);
    if (!strcmp(word, "done")) {
        complete_write(in);
    } else if (!strcmp(word, "columns") || !strcmp(word, "fields")) {
        return read_columns(in, strcmp(word, "fields") != 0 ? 1 : 2) || LSE_NO_MEMORY(error);
    } else if (!strcmp(word, "source")) {
        lse_sheet_source source = {.sheet = next_count(in)};
        source.file = (uint32_t)next_count(in);
        return lse_append(&in->journal->sources, &source, sizeof source) || LSE_NO_MEMORY(error);
    } else if (!strcmp(word, "levelset-journal")) {
        size_t version = next_count(in);
        in->journal->end.versioned = version == LSE_JOURNAL_VERSION;
        /* Should the next `fields` be damaged, its rows are not to be read by older columns. */
        in->columns_fit &= version == in->version;
        if (version > LSE_JOURNAL_VERSION)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s: a later release of levelset wrote this journal; install that one",
                            in->name);
    } else {
        for (lse_record_kind kind = LSE_RECORD_ADDED; kind <= LSE_RECORD_RETIRED; kind++)
            if (!strcmp(word, lse_record_word(kind)))
                return read_state(in, kind) || LSE_NO_MEMORY(error);
    }
    return true;
}

/* Cuts the checksum off a line if it is right. */
static bool take_checksum(char *line, size_t length) {
    enum { DIGITS = 8 };
    length -= length && line[length - 1] == '\r';
    if (length <= DIGITS)
        return false;
    char *digits = line + length - DIGITS, *end = NULL;
    line[length] = '\0';
    if (strtoul(digits, &end, 16) != lse_crc32(line, length - DIGITS) || *end)
        return false;
    *digits = '\0';
    return true;
}

bool lse_journal_parse(lse_journal *journal, const lse_study *study, char *text, size_t length,
                       const char *name, lse_error *error) {
    reader in = {.journal = journal, .study = study, .name = name};
    journal->end.open_line = length && text[length - 1] != '\n';
    journal->unit = LSE_TAKE(&journal->arena, const char *, lse_axes(study));
    journal->in_use = LSE_TAKE(&journal->arena, bool, lse_axes(study));
    bool ok = !journal->arena.failed || LSE_NO_MEMORY(error);
    for (char *line = text, *end = text + length; ok && line < end;) {
        char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t size = (size_t)((newline ? newline : end) - line);
        in.rest = line;
        ok = !take_checksum(line, size) || read_record(&in, error);
        line += size + 1;
    }
    free(in.columns.items);
    return ok;
}

void lse_journal_free(lse_journal *journal) {
    lse_arena_free(&journal->arena);
    free(journal->states.items);
    free(journal->sources.items);
    *journal = (lse_journal){0};
}

bool lse_state_has_been(const lse_journal *journal, const lse_state *state, lse_row_status status) {
    while (state->previous != LSE_NONE && state->row.status != status)
        state = lse_state_at(journal, state->previous);
    return state->row.status == status;
}

lse_origin lse_state_origin(const lse_journal *journal, const lse_state *state) {
    while (state->previous != LSE_NONE && !state->origin.sheet)
        state = lse_state_at(journal, state->previous);
    return state->origin;
}

size_t lse_journal_sheet(const lse_journal *journal, uint32_t file) {
    const lse_sheet_source *sources = journal->sources.items;
    for (size_t i = journal->sources.count; i-- > 0;)
        if (sources[i].file == file)
            return sources[i].sheet;
    return 0;
}

bool lse_journal_check_units(const lse_journal *journal, const lse_study *study, const char *name,
                             lse_error *error) {
    for (size_t axis = 0; journal->in_use && axis < lse_axes(study); axis++) {
        const char *was = journal->unit[axis], *unit = lse_field_unit(study, axis);
        if (journal->in_use[axis] && was && *unit && !lse_unit_same(was, unit))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s: %s was recorded in %.60s, but the study now has it in %.60s, and "
                            "units are not converted. "
                            "Put %.60s back; or, if only the spelling has changed, say so with "
                            "'levelset recover --same-units'",
                            name, lse_axis_name(study, axis), was, unit, was);
    }
    return true;
}
