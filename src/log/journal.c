#include "log/journal.h"

#include "base/words.h"
#include "log/layout.h"
#include "log/reading.h"

#include <math.h>
#include <string.h>

/* What a row's record holds for one of the journal's columns. */
typedef struct {
    size_t axis; /* the study's factor, study->factors for its response, or LSE_NONE */
    bool factor, response;
} column;

typedef struct {
    lse_journal *journal;
    const lse_study *study;
    const char *name;
    char *rest;     /* of the record under way */
    size_t version; /* of the columns */
    lse_growing columns;
    bool columns_fit; /* they are the study's factors in some order, and its response is there */
} reader;

const char *lse_record_word(lse_record_kind kind) {
    static const char *const words[] = {"added", "imported", "changed", "found", "kept", "retired"};
    return words[kind];
}

/* The CRC of zlib and PNG, four bits at a time. */
uint32_t lse_crc32(const char *bytes, size_t length) {
    static const uint32_t table[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC,
                                       0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
                                       0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                       0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        crc ^= (unsigned char)bytes[i];
        crc = crc >> 4 ^ table[crc & 15];
        crc = crc >> 4 ^ table[crc & 15];
    }
    return ~crc;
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
    double number = *text ? strtod(text, NULL) : NAN;
    return isfinite(number) ? number : NAN;
}

static bool add_column(reader *in, const char *role, const char *name, const char *unit) {
    const lse_study *study = in->study;
    column *added = lse_grow(&in->columns, 1, sizeof *added);
    if (!added)
        return false;
    *added = (column){LSE_NONE, !strcmp(role, "factor"), !strcmp(role, "response")};
    if (added->factor)
        added->axis = lse_factor_find(study, name);
    else if (added->response && lse_name_same(name, study->response->name))
        added->axis = study->factors;
    if (added->axis != LSE_NONE && *unit)
        in->journal->unit[added->axis] = unit;
    in->journal->end.fields_known &=
        added->axis == in->columns.count - 1 && !strcmp(unit, lse_field_unit(study, added->axis));
    return true;
}

static bool columns_fit(const reader *in) {
    const column *columns = in->columns.items;
    bool seen[LSE_MAX_FACTORS + 1] = {0};
    size_t found = 0;
    for (size_t i = 0; i < in->columns.count; i++) {
        size_t axis = columns[i].axis;
        if (axis == LSE_NONE ? columns[i].factor : seen[axis])
            return false;
        if (axis != LSE_NONE)
            found += seen[axis] = true;
    }
    return found == in->study->factors + 1;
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
    in->journal->end.fields_known &= in->columns_fit;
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
    in->journal->has_results |= row->status != LSE_ROW_PENDING;
}

static void read_version_1_row(reader *in, lse_row *row, double *numbers) {
    const column *columns = in->columns.items;
    size_t factors = in->study->factors;
    for (size_t i = 0; i < factors; i++)
        numbers[columns[i].axis] = read_value(in->study, columns[i].axis, next_field(in));
    row->value = number_in(lse_censor_parse(next_field(in), &row->censor));
    read_status(in, row);
    row->sd = fmax(number_in(next_field(in)), 0);
    row->time = next_field(in);
    row->note = next_field(in);
    row->gradient = *in->rest ? numbers + factors : NULL;
    for (size_t i = 0; row->gradient && i < factors; i++)
        numbers[factors + columns[i].axis] = number_in(next_field(in));
}

static void read_gradient(const reader *in, const char *list, double *gradient) {
    const column *columns = in->columns.items;
    for (size_t i = 0; i < in->columns.count; i++)
        if (columns[i].factor) {
            gradient[columns[i].axis] = *list == ',' ? NAN : number_in(list);
            list += strcspn(list, ",");
            list += *list == ',';
        }
}

static void read_row(reader *in, lse_state *state, double *numbers) {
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
            numbers[columns[i].axis] = read_value(in->study, columns[i].axis, text);
        if (!columns[i].response)
            continue;
        const char *sd = next_field(in), *gradient = next_field(in);
        if (columns[i].axis == LSE_NONE)
            continue;
        row->value = number_in(lse_censor_parse(text, &row->censor));
        row->sd = fmax(number_in(sd), 0);
        if (*gradient) {
            row->gradient = numbers + in->study->factors;
            read_gradient(in, gradient, numbers + in->study->factors);
        }
        /* The row's status may be that of another response. */
        if (row->status == LSE_ROW_OK && isnan(row->value))
            row->status = strcmp(text, lse_status_word(LSE_ROW_FAILED)) != 0 ? LSE_ROW_PENDING
                                                                             : LSE_ROW_FAILED;
    }
}

/* The index of the first state whose id is at least this. */
static size_t find_id(const lse_journal *journal, size_t id) {
    size_t low = 0, high = journal->states.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (lse_state_at(journal, middle)->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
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
    if (kind != LSE_RECORD_RETIRED) {
        double *numbers =
            LSE_TAKE(&journal->arena, double, in->columns_fit ? 2 * in->study->factors : 0);
        if (!(state.row.setting = numbers))
            return false;
        if (in->version > 1)
            read_row(in, &state, numbers);
        else if (in->columns_fit)
            read_version_1_row(in, &state.row, numbers);
    }
    if (state.row.run > journal->end.last_run)
        journal->end.last_run = state.row.run;
    if (!in->columns_fit)
        return true;
    lse_state *room = lse_grow(&journal->states, 1, sizeof *room);
    if (room)
        *room = state;
    return room != NULL;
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
    journal->unit = LSE_TAKE(&journal->arena, const char *, study->factors + 1);
    bool ok = journal->unit || LSE_NO_MEMORY(error);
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

bool lse_journal_check_units(const lse_journal *journal, const lse_study *study, const char *name,
                             lse_error *error) {
    for (size_t axis = 0; journal->has_results && axis <= study->factors; axis++) {
        const char *was = journal->unit[axis], *unit = lse_field_unit(study, axis);
        if (was && *unit && !lse_unit_same(was, unit))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s: %s was recorded in %.60s, but the study now has it in %.60s, and "
                "units are not converted. "
                "Put %.60s back; or, if only the spelling has changed, say so with "
                "'levelset recover --same-units'",
                name, axis < study->factors ? study->factor[axis].name : study->response->name, was,
                unit, was);
    }
    return true;
}
