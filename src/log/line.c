#include "log/line.h"

#include "base/number.h"
#include "log/trials.h"
#include "table/dialect.h"

#include <ctype.h>
#include <string.h>

static size_t count_length(const lse_line *line, size_t at) {
    char text[LSE_NUMBER_SIZE] = "";
    memcpy(text, line->text + at,
           line->length - at < sizeof text ? line->length - at : sizeof text - 1);
    return lse_trials_length(text);
}

/* A unit in brackets stays with the name before it, unless the line is all units. So does
 * a count such as 7 of 8 stay together. */
void lse_line_tabulate(lse_line *line) {
    bool quoted = false;
    size_t count_end = 0;
    for (size_t i = 0; i < line->length; i++) {
        char c = line->text[i];
        int next = i + 1 < line->length ? (unsigned char)line->text[i + 1] : ' ';
        int last = line->tabbed_length ? line->tabbed[line->tabbed_length - 1] : '\t';
        quoted ^= c == '"';
        if (i >= count_end && isdigit((unsigned char)c) && last == '\t')
            count_end = i + count_length(line, i);
        if (quoted || i < count_end || !isblank((unsigned char)c))
            line->tabbed[line->tabbed_length++] = c;
        else if (line->tabbed_length && !isblank(next))
            line->tabbed[line->tabbed_length++] =
                (next == '(' || next == '[') && last != ')' && last != ']' ? ' ' : '\t';
    }
}

/* A date or a time of day is no measurement. */
bool lse_line_is_title(const lse_line *line) {
    size_t numbers = 0;
    for (const char *at = line->tabbed; *(at += strcspn(at, "0123456789"));) {
        size_t length = strspn(at, "0123456789.:/-T"), marks = 0;
        for (size_t i = 0; i < length; i++)
            marks += at[i] == ':' ? 2 : !isdigit((unsigned char)at[i]);
        numbers += marks < 2;
        at += length;
    }
    return numbers < 2 && !lse_starts_like_number(line->tabbed);
}

lse_line_census lse_line_count(const lse_table *table) {
    lse_line_census seen = {0};
    for (size_t i = 0; table && lse_table_rows(table) && i < lse_table_columns(table); i++) {
        const char *text = lse_table_text(table, 0, i);
        seen.width = *text ? i + 1 : seen.width;
        if (lse_unit_known(text))
            seen.units++;
        else if (!strcmp(text, "-"))
            continue;
        else if (lse_starts_like_number(text))
            seen.numbers++;
        else
            seen.words += *text != '\0';
    }
    return seen;
}
