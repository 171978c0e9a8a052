/* Units are never converted. They are recognised, to tell a row of them from data, and compared. */
#include "base/words.h"
#include "table/parts.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { UNIT_SIZE = LSE_UNIT_SIZE, ROWS_CONSULTED = 20 };

/* One spelling for each unit that has several. */
static void respell(const char *unit, char plain[UNIT_SIZE]) {
    static const char *const same[][2] = {
        {"degrees", "°"}, {"degree", "°"},     {"deg.", "°"},     {"deg_", "°"},
        {"deg", "°"},     {"grad", "°"},       {"º", "°"},        {"˚", "°"},
        {"℃", "°C"},      {"℉", "°F"},         {"oC", "°C"},      {"oF", "°F"},
        {"celsius", "C"}, {"fahrenheit", "F"}, {"_per_", "/"},    {" per ", "/"},
        {"_", "/"},       {"percent", "%"},    {"pct", "%"},      {"%RH", "%"},
        {"% RH", "%"},    {"µ", "u"},          {"²", "2"},        {"³", "3"},
        {"^", ""},        {"·", ""},           {"*", ""},         {" ", ""},
        {"ohms", "ohm"},  {"Ω", "ohm"},        {"\u2126", "ohm"}, {"⁻¹", "-1"},
        {"％", "%"},      {"centigrade", "C"}, {"microns", "um"}, {"micron", "um"},
        {"giga", "G"},    {"mega", "M"},       {"kilo", "k"},     {"centi", "c"},
        {"milli", "m"},   {"micro", "u"},      {"pascals", "Pa"}, {"pascal", "Pa"},
        {"newtons", "N"}, {"newton", "N"},     {"meters", "m"},   {"meter", "m"},
        {"metres", "m"},  {"metre", "m"},      {"grams", "g"},    {"gram", "g"},
        {"volts", "V"},   {"volt", "V"},       {"seconds", "s"},  {"second", "s"},
    };
    static const char *const whole[][2] = {
        {"°C", "C"},      {"°F", "F"},      {"kelvin", "K"},    {"sec", "s"},     {"hr", "h"},
        {"hrs", "h"},     {"hours", "h"},   {"minutes", "min"}, {"mins", "min"},  {"days", "d"},
        {"N/mm2", "MPa"}, {"°K", "K"},      {"°С", "C"},        {"secs", "s"},    {"minute", "min"},
        {"hour", "h"},    {"day", "d"},     {"inch", "in"},     {"inches", "in"}, {"lbs", "lb"},
        {"amps", "A"},    {"Nmm-2", "MPa"}, {"MN/m2", "MPa"},   {"ms-1", "m/s"},  {"m/sec", "m/s"},
        {"kph", "km/h"},  {"kmh", "km/h"},  {"N.m", "Nm"},      {"N-m", "Nm"},    {"hPa", "mbar"},
        {"МПа", "MPa"},   {"кПа", "kPa"},   {"мм", "mm"},       {"м/с", "m/s"},
    };
    size_t used = 0;
    while (*unit && used + 4 < UNIT_SIZE) {
        const char *rest = NULL;
        for (size_t i = 0; !rest && i < sizeof same / sizeof *same; i++) {
            bool may_start = (*unit & 0x80) || (*unit | 32) == (same[i][0][0] | 32);
            if (may_start && (rest = lse_name_skip(unit, same[i][0])))
                used += (size_t)snprintf(plain + used, UNIT_SIZE - used, "%s", same[i][1]);
        }
        if (!rest)
            plain[used++] = *unit;
        unit = rest ? rest : unit + 1;
    }
    plain[used] = '\0';
    for (size_t i = 0; i < sizeof whole / sizeof *whole; i++)
        if (lse_word_same(plain, whole[i][0]))
            snprintf(plain, UNIT_SIZE, "%s", whole[i][1]);
}

bool lse_unit_same(const char *a, const char *b) {
    char first[UNIT_SIZE], second[UNIT_SIZE];
    respell(a, first);
    respell(b, second);
    /* A bare percent sign does not say of what, so it agrees with wt% and with vol%. */
    if (strchr(first, '%') && strchr(second, '%') && (!first[1] || !second[1]))
        return !strchr(first, '/') && !strchr(second, '/');
    if (!lse_word_same(first, second))
        return false;
    /* MPA and mpa have merely lost their case, but mPa is not MPa. */
    bool milli_or_mega = tolower((unsigned char)first[0]) == 'm' && first[0] != second[0];
    bool symbol_follows = first[0] && (isupper((unsigned char)first[1]) || first[1] == 'o');
    return !(milli_or_mega && symbol_follows && !strcmp(first + 1, second + 1));
}

/* The symbols of each kind of quantity: first those that take a prefix, then the others. */
static const char *const symbols[][2] = {
    {"", "mph kn kt knots sccm slm lpm gpm cfm fps"}, /* rates, like all that has a slash */
    {"K", "C F"},
    {"s", "min h d weeks months years"},
    {"m", "in ft mil thou Å"},
    {"g", "lb oz"},
    {"Pa bar Torr", "psi psig psia ksi atm mmHg inHg barg"},
    {"N", "lbf kgf gf kip lb"},
    {"Nm", "lbft ftlb inlb lbfft lbfin"},
    {"J Wh cal eV", "BTU"},
    {"W", "hp dBm"},
    {"Hz", "rpm"},
    {"l", "gal cc"},
    {"Pas P St", ""},
    {"rad", "°"},
    {"", "% ppm ppb phr"},
    {"V", ""},
    {"A", ""},
    {"Ah C", ""},
    {"ohm", ""},
    {"F", ""},
    {"S", ""},
    {"T", ""},
    {"H", ""},
    {"mol", "equiv"},
    {"cd lm lx", "lux"},
    {"", "dB"},
    {"", "wt vol"},
    {"", "RH"},
    {"", "au pcs counts cycles"},
};

static bool is_listed(const char *word, const char *list) {
    size_t length = strlen(word);
    for (size_t next; *list; list += next + (list[next] == ' '))
        if ((next = strcspn(list, " ")) == length && !strncasecmp(list, word, length))
            return true;
    return false;
}

/* A bit for each kind of quantity that a symbol may measure. */
static uint32_t kinds_of(const char *word) {
    _Static_assert(sizeof symbols / sizeof *symbols <= 32, "a kind needs a bit");
    uint32_t kinds = 0;
    bool prefix = *word && strchr("pnumcdhkKMG", *word);
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++)
        if (is_listed(word, symbols[i][0]) || is_listed(word, symbols[i][1]) ||
            (prefix && is_listed(word + 1, symbols[i][0])))
            kinds |= 1u << i;
    return kinds;
}

static uint32_t kinds_of_unit(const char *unit) {
    char plain[UNIT_SIZE];
    respell(unit, plain);
    const char *slash = strrchr(plain, '/');
    if (!slash)
        return kinds_of(plain);
    if (lse_word_among(plain,
                       LSE_WORDS("kgf/cm2", "kg/cm2", "kgf/mm2", "N/m2", "lbf/in2", "lb/in2")))
        return kinds_of("Pa");
    return lse_unit_known(slash + 1) ? kinds_of("mph") : 0;
}

bool lse_unit_akin(const char *a, const char *b) {
    return kinds_of_unit(a) & kinds_of_unit(b);
}

static bool is_bracketed(const char *text) {
    size_t length = strlen(text);
    return length >= 2 && ((text[0] == '(' && text[length - 1] == ')') ||
                           (text[0] == '[' && text[length - 1] == ']'));
}

bool lse_unit_known(const char *text) {
    if (is_bracketed(text))
        return true;
    if ((lse_word_means_missing(text) && strcmp(text, "nA") != 0) ||
        (lse_starts_like_number(text) && strncmp(text, "1/", 2) != 0))
        return false;
    char plain[UNIT_SIZE], *rest = NULL;
    respell(text, plain);
    bool any = strchr(plain, '%') != NULL;
    static const char joints[] = "/.-%()0123456789";
    for (char *word = strtok_r(plain, joints, &rest); word; word = strtok_r(NULL, joints, &rest)) {
        if (!kinds_of(word))
            return false;
        any = true;
    }
    return any;
}

bool lse_unit_unmistakable(const char *text) {
    bool signs = strpbrk(text, "%/[") || strstr(text, "°") || text[0] == '(';
    size_t length = strlen(text);
    bool element = length == 2 && isupper((unsigned char)text[0]); /* Mg, Pa */
    bool spelt_out = length > 1 && !element && !strpbrk(text, "0123456789(");
    return (signs || spelt_out) && lse_unit_known(text);
}

bool lse_unit_never_a_word(const char *text) {
    static const char list[] = "mV kV mA uA µA kN mN lbf kgf Nm kW mW kJ mJ Hz kHz MHz rpm Pa kPa "
                               "MPa GPa psi ksi mbar mm cm um µm nm kg mg ms ml mL ppm";
    /* The first asks for a whole word, and the second for its letter case. */
    return is_listed(text, list) && strstr(list, text);
}

bool lse_is_quantity(const char *text) {
    const char *rest = lse_after_number(text);
    size_t length = strlen(rest);
    const char *unit = lse_trim(rest, &length);
    if (rest == text || !length || *unit == '-' || *unit == '(')
        return false;
    if (*rest == '_' || *rest == '^') /* 1_000, 10^3 */
        return lse_is_number(rest + 1);
    if (unit > rest || length > 1)
        return lse_unit_known(unit);
    /* 5A and 0.5L are amounts, but 316L is a steel. */
    bool grade = strspn(text, "0123456789") > 2;
    return strchr(grade ? "%\"CFKVWNkMsmhg" : "%\"CFKVWNkMsmhgAL", *unit) != NULL;
}

static bool is_dash(const char *text) {
    return (*text && !text[strspn(text, "-=")]) || lse_word_among(text, LSE_WORDS("–", "—"));
}

const char *lse_unit_or_none(const char *text) {
    return is_dash(text) || !strcasecmp(text, "n/a") ? "" : text;
}

bool lse_record_is_cut_before_unit(const lse_records *records, const lse_record *header,
                                   size_t column, const char *bytes) {
    const char *unit = lse_record_field(records, header, column);
    char spaced[UNIT_SIZE], quoted[UNIT_SIZE];
    snprintf(spaced, sizeof spaced, ", %s", unit);
    snprintf(quoted, sizeof quoted, "%s\"", unit);
    const char *line = bytes + header->begin;
    size_t length = header->end - header->begin;
    /* Alone, these are what a column is called. */
    if (!lse_unit_known(unit) || memmem(line, length, quoted, strlen(quoted)) ||
        lse_word_among(unit, LSE_WORDS("RH", "%RH", "RH%", "pH", "T", "P", "cycles", "counts")))
        return false;
    return strchr(unit, '/') || strstr(unit, "°") || is_bracketed(unit) ||
           memmem(line, length, spaced, strlen(spaced));
}

static bool has_numbers_below(const lse_records *records, size_t index, size_t column) {
    for (size_t i = index + 1; i < records->records.count && i <= index + ROWS_CONSULTED; i++) {
        const char *field = lse_record_field(records, lse_record_at(records, i), column);
        if (lse_is_number(lse_uncensored(field)))
            return true;
    }
    return false;
}

bool lse_record_has_sure_unit(const lse_records *records, size_t index) {
    const lse_record *record = lse_record_at(records, index);
    bool no_numbers = !lse_record_census(records, record).numbers;
    for (size_t column = 0; no_numbers && column < record->fields; column++)
        if (lse_unit_unmistakable(lse_record_field(records, record, column)) &&
            has_numbers_below(records, index, column))
            return true;
    return false;
}

/* The fields of a record by kind. Each counts under the first that fits. */
typedef struct {
    size_t dashes, sure_units, units, readings, words;
} field_kinds;

static void classify(const char *field, field_kinds *kinds) {
    if (is_dash(field))
        kinds->dashes++;
    else if (lse_unit_unmistakable(field))
        kinds->sure_units++;
    else if (lse_unit_known(field))
        kinds->units++;
    else if (lse_starts_like_number(field) || lse_is_outcome(field) || lse_after_example(field))
        kinds->readings++;
    else if (*field)
        kinds->words++;
}

/* A first row of categories with no reading yet must not pass for units, so what counts is what
 * stands over numbers. One unknown word there is likelier a level, such as none over 5 and 10. */
bool lse_records_are_units(const lse_records *records, size_t index, bool under_header) {
    if (index >= records->records.count)
        return false;
    const lse_record *record = lse_record_at(records, index);
    if (lse_record_census(records, record).numbers)
        return false;
    field_kinds over = {0}, rest = {0};
    for (size_t column = 0; column < record->fields; column++) {
        const char *field = lse_record_field(records, record, column);
        if (*field)
            classify(field, has_numbers_below(records, index, column) ? &over : &rest);
    }
    if (over.sure_units &&
        (under_header || over.sure_units + over.units + over.dashes > over.words))
        return true;
    if (over.readings || rest.readings || (!under_header && over.words))
        return false;
    if (over.units)
        return true;
    bool no_rows = index + 1 == records->records.count;
    return !rest.words &&
           (over.words > 1 || (over.dashes && !over.words) || (no_rows && rest.sure_units));
}
