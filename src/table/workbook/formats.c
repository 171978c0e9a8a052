#include "table/workbook/formats.h"

#include "table/dialect.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>

enum { MOST_CODES = 4096, LONGEST_LITERAL = 32, DAY = 86400 };

/* ECMA-376, part 1, 18.8.30. The East Asian ones are dates but for 32 and 33. */
static lse_cell_format built_in(unsigned long id) {
    bool clock = (id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47);
    bool either = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return (lse_cell_format){.percent = id == 9 || id == 10,
                             .date = either && !clock,
                             .clock = clock || id == 22,
                             .elapsed = id == 46};
}

/* Only the part for positive numbers is read. */
static lse_cell_format read_code(const char *code, lse_arena *arena) {
    lse_cell_format format = {0};
    char literal[LONGEST_LITERAL] = "";
    size_t used = 0;
    bool quoted = false, months = false;
    for (const char *at = code; *at && (quoted || *at != ';'); at++) {
        bool escaped = !quoted && *at == '\\' && at[1];
        at += escaped;
        if (*at == '"' && !escaped) {
            quoted = !quoted;
        } else if (quoted || escaped || (*at & 0x80) || strchr("CFKNVW/ ", *at)) {
            literal[used] = *at;
            used += used + 1 < sizeof literal;
        } else if (*at == '[') { /* a colour, a condition, a locale, or [h] */
            format.elapsed |= at[1 + strspn(at + 1, "hHmMsS")] == ']';
            at += strcspn(at, "]") - 1;
        } else if (*at == '_' || *at == '*') { /* padding */
            at += at[1] != '\0';
        } else {
            int letter = tolower((unsigned char)*at);
            format.percent |= letter == '%';
            format.date |= letter == 'y' || letter == 'd';
            format.clock |= letter == 'h' || letter == 's';
            months |= letter == 'm';
            used = strchr("0#?", letter) ? 0 : used;
        }
    }
    format.clock |= format.elapsed;
    format.date |= months && !format.clock;
    const char *unit = lse_arena_trimmed(arena, literal, used);
    if (unit && !format.date && !format.clock && !strchr("([", *unit) && lse_unit_known(unit))
        format.unit = unit;
    return format;
}

typedef struct {
    unsigned long id;
    lse_cell_format format;
} custom_format;

typedef struct {
    lse_package *package;
    lse_growing custom, *formats;
    bool in_codes, in_styles; /* both kinds of element stand in other lists too */
} style_sheet;

static bool open_style(lse_xml_reader *reader, const char *element, const char **attributes) {
    style_sheet *styles = reader->context;
    lse_package *package = styles->package;
    unsigned long id = strtoul(lse_xml_attribute(attributes, "numFmtId"), NULL, 10);
    styles->in_codes |= !strcmp(element, "numFmts");
    styles->in_styles |= !strcmp(element, "cellXfs");
    if (styles->in_codes && !strcmp(element, "numFmt")) {
        if (styles->custom.count == MOST_CODES)
            return lse_package_damaged(package, "it has too many number formats");
        custom_format custom = {
            id, read_code(lse_xml_attribute(attributes, "formatCode"), &package->arena)};
        return lse_append(&styles->custom, &custom, sizeof custom) || LSE_NO_MEMORY(package->error);
    }
    if (!styles->in_styles || strcmp(element, "xf") != 0)
        return true;
    if (styles->formats->count > UINT16_MAX)
        return lse_package_damaged(package, "it has too many styles");
    lse_cell_format format = built_in(id);
    const custom_format *custom = styles->custom.items;
    for (size_t i = 0; i < styles->custom.count; i++)
        format = custom[i].id == id ? custom[i].format : format;
    return lse_append(styles->formats, &format, sizeof format) || LSE_NO_MEMORY(package->error);
}

static bool close_style(lse_xml_reader *reader, const char *element, const char *text) {
    (void)text;
    style_sheet *styles = reader->context;
    styles->in_codes &= strcmp(element, "numFmts") != 0;
    styles->in_styles &= strcmp(element, "cellXfs") != 0;
    return true;
}

bool lse_formats_read(lse_package *package, const char *part, lse_growing *formats) {
    style_sheet styles = {.package = package, .formats = formats};
    bool ok = lse_package_read(
        package, part,
        &(lse_xml_reader){.open = open_style, .close = close_style, .context = &styles});
    free(styles.custom.items);
    return ok;
}

static const char *show_time(lse_cell_format format, bool from_1904, double days,
                             char buffer[LSE_NUMBER_SIZE]) {
    long long milliseconds = llround(days * DAY * 1000), seconds = milliseconds / 1000;
    size_t used = 0;
    /* A format may hide the day, or the time of day, that the cell holds. */
    if (!format.elapsed && (days >= 366 || (format.date && (days >= 1 || !format.clock)))) {
        /* Spreadsheets count a 29 February 1900. */
        long long epoch = from_1904 ? 24107 : days < 60 ? 25568 : 25569;
        time_t then = (time_t)(seconds - epoch * DAY);
        struct tm date;
        seconds %= DAY;
        format.clock |= milliseconds % (1000LL * DAY) != 0;
        used = strftime(buffer, LSE_NUMBER_SIZE, format.clock ? "%Y-%m-%d " : "%Y-%m-%d",
                        gmtime_r(&then, &date));
    }
    if (format.clock)
        used += (size_t)snprintf(buffer + used, LSE_NUMBER_SIZE - used, "%02lld:%02lld:%02lld",
                                 seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (milliseconds % 1000)
        snprintf(buffer + used, LSE_NUMBER_SIZE - used, ".%03lld", milliseconds % 1000);
    return buffer;
}

const char *lse_format_show(lse_cell_format format, bool from_1904, double value,
                            char buffer[LSE_NUMBER_SIZE]) {
    static const double last_day = 2958465; /* of the year 9999 */
    if ((format.date || format.clock) && value >= 0 && value < last_day)
        return show_time(format, from_1904, value, buffer);
    snprintf(buffer, LSE_NUMBER_SIZE, "%.15g", format.percent ? 100 * value : value);
    /* A cell's 1.234 is no thousand, whatever the text round it holds. */
    lse_dialect_number((lse_dialect){.decimal = '.'}, buffer, buffer);
    size_t used = strlen(buffer);
    snprintf(buffer + used, LSE_NUMBER_SIZE - used, "%s", format.percent ? "%" : "");
    return buffer;
}
