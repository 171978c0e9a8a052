/* Headers that are levels: -40, 25 °C, T=85, "Strength at 125 °C (MPa)", "silane #2". */
#include "base/words.h"
#include "table/matrix.h"

#include <ctype.h>

enum { LONGEST = 240 };

static const char joints[] = " _,:=@/";

/* Overwrites the name with spaces where it stands as a word, or right before a number. */
static bool blank_out(char *text, const char *name) {
    for (char *at = text; *name && *at; at++) {
        const char *rest =
            at == text || !isalnum((unsigned char)at[-1]) ? lse_name_skip(at, name) : NULL;
        if (rest && !isalpha((unsigned char)*rest))
            return memset(at, ' ', (size_t)(rest - at));
    }
    return false;
}

/* Nothing, or what tells replicates apart or gives the readings' unit. */
static bool is_tail(const char *text) {
    text += strspn(text, joints);
    return !*text || strchr("#.([", *text) || lse_name_skip(text, "rep") || lse_is_number(text) ||
           lse_word_among(text, LSE_WORDS("a", "b", "c", "d")) || lse_unit_unmistakable(text);
}

/* Copies the longest unit that text starts with, bare or in brackets, and returns what follows. */
static const char *take_unit(const char *text, const char *wanted, char unit[LSE_UNIT_SIZE]) {
    const char *start = text + strspn(text, " _");
    size_t bracket = *start == '(' || *start == '[';
    start += bracket;
    for (size_t length = strnlen(start, LSE_UNIT_SIZE - 1); length > 0; length--) {
        if (bracket ? !start[length] || !strchr(")]", start[length])
                    : !strchr(" _([#.,", start[length]))
            continue;
        size_t kept = length;
        const char *trimmed = lse_trim(start, &kept);
        snprintf(unit, LSE_UNIT_SIZE, "%.*s", (int)kept, trimmed);
        bool same = *wanted && lse_unit_same(unit, wanted);
        /* In brackets it may as well be the readings' unit. */
        if (same ||
            (bracket ? lse_unit_akin(unit, *wanted ? wanted : "K")
                     : !strpbrk(unit, " ([#.") && lse_unit_known(unit)) ||
            (!bracket && lse_name_skip(unit, "deg") && lse_unit_akin(unit, "K")))
            return start + length + bracket;
    }
    *unit = '\0';
    return text;
}

/* Fills in the level, its unit and *tail if the header holds a number that is one. */
static const char *find_number(const char *header, const char *wanted, lse_arena *arena,
                               lse_level_heading *heading, const char **tail) {
    const char *at = header;
    while (*at && lse_after_number(at) == at)
        at++;
    const char *end = lse_after_number(at);
    char number[LONGEST], unit[LSE_UNIT_SIZE];
    snprintf(number, sizeof number, "%.*s", (int)(end - at), at);
    double value = 0;
    if (!lse_number_parse(number, &value, NULL))
        return NULL;
    *tail = take_unit(end, wanted, unit);
    /* After other words, as in Lot 2, a number needs its unit or a sign. */
    const char *before = at;
    while (before > header && before[-1] == ' ')
        before--;
    bool announced = header + strspn(header, joints) == at || strchr("=@", before[-1]) ||
                     (before - header > 2 && lse_name_skip(before - 3, " at"));
    if (!(announced || *unit) || !is_tail(*tail))
        return NULL;
    lse_dialect_number((lse_dialect){.decimal = '.'}, lse_number_format(value, number), number);
    heading->level = lse_arena_text(arena, number);
    heading->unit = lse_arena_text(arena, unit);
    return at;
}

/* The same for the longest label that the header starts with. */
static const char *find_label(const char *header, const lse_matrix *matrix, lse_arena *arena,
                              lse_level_heading *heading, const char **tail) {
    const char *start = header + strspn(header, joints);
    for (size_t length = strlen(start); length > 0; length--) {
        if (!strchr(" _(.#", start[length]) || !is_tail(start + length))
            continue;
        const char *label = lse_arena_trimmed(arena, start, length);
        if (label && matrix->is_level(matrix->context, label)) {
            heading->level = label;
            *tail = start + length;
            return start;
        }
    }
    return NULL;
}

static const char *find_level(const char *header, const lse_matrix *matrix, lse_arena *arena,
                              lse_level_heading *heading, const char **tail) {
    return matrix->is_level ? find_label(header, matrix, arena, heading, tail)
                            : find_number(header, matrix->unit, arena, heading, tail);
}

static size_t blank_out_result(char *text, const lse_matrix *matrix) {
    size_t found = LSE_NONE;
    char copy[2 * LONGEST];
    /* The longest, as "peak load" is not "load". */
    for (size_t i = 0; i < matrix->results; i++) {
        snprintf(copy, sizeof copy, "%s", text);
        if (blank_out(copy, matrix->result[i]) &&
            (found == LSE_NONE || strlen(matrix->result[i]) > strlen(matrix->result[found])))
            found = i;
    }
    if (found != LSE_NONE)
        blank_out(text, matrix->result[found]);
    return found;
}

static lse_level_heading read_heading(const char *written, const char *group,
                                      const lse_matrix *matrix, lse_arena *arena) {
    lse_level_heading heading = {.unit = "", .result = LSE_NONE};
    char header[LONGEST], words[2 * LONGEST];
    snprintf(header, sizeof header, "%s", lse_csv_unguard(written));
    const char *tail = "";
    /* A label may hold the factor's name. */
    const char *at = matrix->is_level ? find_level(header, matrix, arena, &heading, &tail) : NULL;
    if (!at) {
        heading.result = blank_out_result(header, matrix);
        blank_out(header, matrix->factor);
        at = find_level(header, matrix, arena, &heading, &tail);
    }
    if (!at)
        return heading;
    snprintf(words, sizeof words, "%.200s %.*s", group, (int)(at - header), header);
    heading.lead = lse_arena_trimmed(arena, words, strlen(words));
    snprintf(words + strlen(words), sizeof words - strlen(words), " %s", tail);
    heading.words = lse_arena_trimmed(arena, words, strlen(words));
    if (heading.result == LSE_NONE)
        heading.result = blank_out_result(words, matrix);
    return heading;
}

static bool is_expected(const char *header, const lse_table_options *options) {
    for (size_t i = 0; i < options->expected_count; i++)
        if (lse_header_names(header, options->expected[i]))
            return true;
    return false;
}

lse_level_heading *lse_level_headings(const lse_table *table, const lse_table_options *options,
                                      const lse_records *above, lse_arena *arena) {
    lse_level_heading *heading = LSE_TAKE(arena, lse_level_heading, table->columns);
    const char *group = "";
    for (size_t i = 0; heading && i < table->columns; i++) {
        const char *header = table->column[i].header;
        /* A heading stands over the first of its columns. */
        const char *over = above ? lse_record_field(above, lse_record_at(above, 0), i) : "";
        group = *over ? over : group;
        if (!is_expected(header, options))
            heading[i] = read_heading(header, group, options->matrix, arena);
        group = heading[i].level ? group : "";
    }
    return arena->failed ? NULL : heading;
}

size_t lse_table_level_columns(const lse_table *table, size_t *first, char unit[LSE_NUMBER_SIZE]) {
    LSE_SCRATCH(arena);
    const lse_matrix unknown = {.factor = "", .unit = ""};
    const lse_level_heading *heading =
        lse_level_headings(table, &(lse_table_options){.matrix = &unknown}, NULL, &arena);
    size_t count = 0;
    bool varies = false;
    for (size_t i = 0; heading && i < table->columns; i++) {
        if (!heading[i].level)
            continue;
        *first = count++ ? *first : i;
        const lse_level_heading *model = &heading[*first];
        if (strcmp(heading[i].lead, model->lead) != 0 ||
            !lse_unit_same(heading[i].unit, model->unit))
            return 0;
        varies |= strcmp(heading[i].level, model->level) != 0;
    }
    if (varies)
        snprintf(unit, LSE_NUMBER_SIZE, "%s", heading[*first].unit);
    return varies ? count : 0;
}
