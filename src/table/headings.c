/* The unit that a header states, however it is written. */
#include "base/words.h"
#include "table/parts.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_HEADER = 240, LONGEST_UNIT = 24 };

static const char *const brackets[][2] = {{"[", "]"}, {"(", ")"}, {"{", "}"}, {"（", "）"}};

typedef struct {
    const char *open, *inside, *close, *after;
} bracketed;

static bool starts_with(const char *text, const char *start) {
    return *text == *start && !strncmp(text, start, strlen(start));
}

/* The first pair of brackets from `text` on; `open` is NULL if there is none. */
static bracketed next_brackets(const char *text) {
    bracketed found = {0};
    size_t depth = 0;
    for (const char *at = text; *at; at++)
        for (size_t i = 0; i < sizeof brackets / sizeof *brackets; i++) {
            if (starts_with(at, brackets[i][0]) && depth++ == 0)
                found = (bracketed){.open = at, .inside = at + strlen(brackets[i][0])};
            if (depth && starts_with(at, brackets[i][1]) && --depth == 0)
                return (bracketed){found.open, found.inside, at, at + strlen(brackets[i][1])};
        }
    return (bracketed){0};
}

static const char *copy_between(lse_arena *arena, const char *begin, const char *end) {
    const char *copy = lse_arena_trimmed(arena, begin, (size_t)(end - begin));
    return copy ? copy : "";
}

static const char *without_in(const char *text) {
    const char *rest = lse_name_skip(text, "in ");
    return rest && lse_unit_known(rest) && !lse_name_skip(rest, "lb") ? rest : text;
}

/* A serial number, a channel or a statistic. Anything else in brackets may be an unusual unit. */
static bool is_annotation(const char *text) {
    const char *last = strrchr(text, ' ');
    return strpbrk(text, ":#=") || (lse_is_number(text) && strcmp(text, "1") != 0) ||
           (last && lse_is_number(last + 1)) || lse_statistic_naming(text) == LSE_IS_STATISTIC ||
           (lse_name_skip(text, "ch") && lse_is_number(text + 2)) ||
           lse_word_among(text, LSE_WORDS("max", "measured", "actual", "set", "setpoint"));
}

/* The unit among the parts of "°F, ch 1", "n=3, psi" or "unit: K", or "". */
static const char *listed_unit(lse_arena *arena, const char *list) {
    for (const char *at = list, *end; at - list < LONGEST_HEADER; at = end + 1) {
        end = at + strcspn(at, ",;:=");
        const char *part = without_in(copy_between(arena, at, end));
        bool key = *end == ':' || *end == '=';
        if (!key && !is_annotation(part) &&
            (at == list ? lse_unit_known : lse_unit_unmistakable)(part))
            return part;
        if (!*end)
            break;
    }
    return "";
}

/* The first familiar unit in brackets, or else "" and in *unusual what may be an unfamiliar one. */
static const char *bracketed_unit(lse_arena *arena, const char *header, const char **unusual) {
    const char *unit = "";
    size_t tried = 0;
    for (bracketed pair = next_brackets(header); pair.open && tried++ < 8;
         pair = next_brackets(pair.after)) {
        const char *whole = without_in(copy_between(arena, pair.inside, pair.close));
        const char *first = listed_unit(arena, whole);
        bool square = *pair.open == '[';
        if (*first)
            unit = !*unit || square || !strcmp(unit, "min") ? first : unit;
        else if ((!**unusual || square) && !is_annotation(whole))
            *unusual = lse_unit_or_none(whole);
    }
    return unit;
}

static bool is_joint(char c) {
    return c && strchr(" _/,:;.-\n\r", c);
}

static bool starts_with_sign(const char *text) {
    return lse_sign_length(text, LSE_WORDS("%", "°", "º", "℃", "℉"));
}

/* A unit may start after a joint, at a sign, or at the capital of TempF. */
static bool may_start_unit(const char *header, const char *at) {
    if (at == header || is_joint(*at))
        return !is_joint(*at);
    return is_joint(at[-1]) || starts_with_sign(at) ||
           (islower((unsigned char)at[-1]) && isupper((unsigned char)*at) && at - header > 2 &&
            !is_joint(at[-2]) && !is_joint(at[-3]) && (!at[1] || at[1] == '_' || at[1] == ' '));
}

/* The number that stands right before `at`, or NULL. */
static const char *number_before(const char *text, const char *at) {
    at -= at > text && at[-1] == ' ';
    const char *start = at;
    while (start > text && strchr("0123456789.,-", start[-1]))
        start--;
    return start < at && isdigit((unsigned char)at[-1]) ? start : NULL;
}

/* The % of "Stress at 5%" is a condition of the test, and not the column's unit. */
static bool is_condition(const char *header, const char *at) {
    static const char *const leads[] = {" at ", " after ", " bei ", "@ ", "@", NULL};
    const char *number = number_before(header, at);
    for (const char *word = header; number && word < number; word++)
        for (const char *const *lead = leads; *lead; lead++)
            if (lse_name_skip(word, *lead) == number)
                return true;
    return false;
}

/* Where the unit starts in "Wind, m/s", "time/s", "Temp °F" or "Force in kN"; NULL if it may as
 * well be part of the name, as in "Sensor A", "C/N" or "Buffer pH". *name_end is set with it. */
static const char *plain_unit(const char *stem, const char **name_end) {
    size_t length = strlen(stem);
    for (const char *at = stem + (length > LONGEST_UNIT ? length - LONGEST_UNIT : 1);
         at < stem + length; at++) {
        if (!may_start_unit(stem, at) || is_condition(stem, at))
            continue;
        const char *end = at, *unit = without_in(at);
        while (end > stem && is_joint(end[-1]))
            end--;
        size_t joint = (size_t)(at - end), name = (size_t)(end - stem);
        bool slash =
            memchr(end, '/', joint) && (joint > 1 || (name > 1 && !memchr(stem, ' ', name)));
        bool signs = starts_with_sign(at) || lse_name_skip(at, "deg") || strchr(at, '/');
        if (name && (slash || memchr(end, ',', joint) || unit != at || signs) &&
            lse_unit_known(unit)) {
            *name_end = end;
            return unit;
        }
    }
    return NULL;
}

/* A row of units may start with "Units:" or "# ". */
static const char *without_label(const char *field) {
    field += strspn(field, "# ");
    const char *rest = lse_name_skip(field, "units");
    rest = rest ? rest : lse_name_skip(field, "unit");
    return rest && (!*rest || *rest == ':') ? rest + strspn(rest, ": ") : field;
}

void lse_heading_read(lse_arena *arena, lse_column *column, const char *unit_field) {
    const char *header = column->name, *unusual = "", *name_end = NULL;
    bracketed first = next_brackets(*header ? header + 1 : header);
    const char *square = strchr(header, '[');
    /* f(x) [mm] is called f(x). */
    const char *stem_end = first.open && square > first.open ? square : first.open;
    if (stem_end)
        column->name = copy_between(arena, header, stem_end);
    column->stem = column->name;

    unit_field = without_label(unit_field);
    bracketed row = next_brackets(unit_field);
    column->unit = without_in(lse_unit_or_none(
        row.open == unit_field ? copy_between(arena, row.inside, row.close) : unit_field));
    column->second_unit = first.open ? bracketed_unit(arena, first.open, &unusual) : "";
    column->unit = *column->unit ? column->unit : column->second_unit;
    const char *plain = *column->unit ? NULL : plain_unit(column->stem, &name_end);
    if (plain)
        column->name = copy_between(arena, column->stem, name_end);
    else if (!*column->unit && first.open &&
             lse_unit_unmistakable(first.after + (*first.after == ' ')))
        column->unit = first.after + (*first.after == ' ');
    column->unit = plain ? plain : *column->unit ? column->unit : unusual;
    column->unit_apart = *column->unit && !plain;
}

bool lse_heading_is_tail(const char *rest) {
    size_t length = strlen(rest);
    const char *unit = lse_trim(rest, &length);
    while (is_joint(*unit))
        unit++;
    bracketed pair = next_brackets(unit);
    if (!length || pair.open == unit)
        return true;
    char bare[LSE_UNIT_SIZE];
    snprintf(bare, sizeof bare, "%.*s", pair.open ? (int)(pair.open - unit) : LONGEST_UNIT, unit);
    return (unit > rest || starts_with_sign(unit)) && lse_unit_known(without_in(bare));
}

static bool is_fence(char c) {
    return !c || strchr("()[]{}<>=|@#\"\t", c);
}

/* Looser than may_start_unit, since only a unit of the wanted kind counts: <psi>, PeakPsi. */
static bool may_start_word(const char *text, const char *at) {
    if (is_fence(*at) || may_start_unit(text, at))
        return !is_fence(*at);
    return at > text && !is_joint(*at) &&
           (is_fence(at[-1]) ||
            (at - text > 3 && islower((unsigned char)at[-1]) && islower((unsigned char)at[-2]) &&
             isupper((unsigned char)*at) && isalpha((unsigned char)at[1])));
}

/* The F of F_max is a name, "depth in sample" is not in inches, and a title's 10 s is no column's
 * unit. */
static bool may_be_unit(const char *text, const char *at, const char *words, bool note) {
    const char *after = at + strlen(words);
    bool last = is_fence(after[strspn(after, " .,;")]);
    if (note ? number_before(text, at) != NULL : is_condition(text, at))
        return false;
    if (!last && lse_word_among(words, LSE_WORDS("in", "min")))
        return false;
    if (at == text)
        return lse_unit_never_a_word(words) || (!*after && lse_unit_unmistakable(words));
    /* Within a sentence, bar and a are words. */
    return !note || lse_unit_never_a_word(words) || starts_with_sign(words) ||
           ((last || strchr(",;", *after)) && at[-1] != '/');
}

/* The N of "Peak N" is a unit, but "Wall N" faces north and "Sensor A" is the first. */
static bool is_measured_in_letter(const char *text, const char *at) {
    static const char *const quantities[][2] = {
        {"peak", "NVWJg"},  {"max", "NVWJg"},    {"mean", "NVWJg"},    {"avg", "NVWJg"},
        {"value", "NVWJg"}, {"result", "NVWJg"}, {"reading", "NVWJg"}, {"output", "NVWJ"},
        {"load", "Ng"},     {"force", "Ng"},     {"weight", "Ng"},     {"mass", "g"},
        {"voltage", "V"},   {"current", "A"},    {"power", "W"},       {"energy", "J"},
        {"time", "sh"},     {"length", "m"}};
    for (size_t i = 0; !at[1] && i < sizeof quantities / sizeof *quantities; i++) {
        size_t length = strlen(quantities[i][0]) + 1;
        if ((size_t)(at - text) >= length && strchr(quantities[i][1], *at) &&
            lse_name_skip(at - length, quantities[i][0]))
            return true;
    }
    return false;
}

bool lse_text_contradicts(const char *text, const char *unit, bool note,
                          char other[LSE_UNIT_SIZE]) {
    size_t length = strnlen(text, LONGEST_HEADER);
    *other = '\0';
    for (size_t begin = 0, taken = 0; begin < length; begin++) {
        if (begin < taken || !may_start_word(text, text + begin))
            continue;
        for (size_t end = length - begin > LONGEST_UNIT ? begin + LONGEST_UNIT : length;
             end > begin; end--) {
            if (is_joint(text[end - 1]) || !(is_fence(text[end]) || strchr(" _,;.", text[end])))
                continue;
            char words[LSE_UNIT_SIZE];
            snprintf(words, sizeof words, "%.*s", (int)(end - begin), text + begin);
            if (!may_be_unit(text, text + begin, words, note))
                continue;
            if (lse_unit_same(unit, words))
                return false;
            bool foreign =
                !note && !text[end] &&
                (lse_unit_never_a_word(words) || is_measured_in_letter(text, text + begin)) &&
                lse_unit_known(unit);
            if ((foreign || lse_unit_akin(unit, words)) && (!*other || lse_unit_known(words))) {
                memcpy(other, words, sizeof words);
                taken = lse_unit_known(words) ? end : taken;
            }
        }
    }
    return *other;
}

const char *lse_heading_multiplier(const char *header) {
    for (const char *at = header; *at && at - header < LONGEST_HEADER; at++) {
        const char *number = starts_with(at, "×")       ? at + strlen("×")
                             : *at == 'x' || *at == '*' ? at + 1
                                                        : NULL;
        if (number && at > header && (*at != 'x' || is_joint(at[-1]) || is_fence(at[-1])) &&
            starts_with(number + (*number == ' '), "10"))
            return at;
    }
    return NULL;
}
