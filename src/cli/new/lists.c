/* Answers that list numbers or labels. */
#include "cli/new/scan.h"

#include <string.h>

/* Semicolons, or commas with a space, leave room for decimal commas and for words with spaces. */
static const char *find_separator(const char *answer) {
    char bare[NEW_TEXT_SIZE] = "";
    for (size_t i = 0, quoted = 0; answer[i]; i++) {
        quoted ^= answer[i] == '"';
        bare[i] = (char)(quoted ? '"' : answer[i]);
    }
    if (strchr(bare, ';'))
        return ";";
    if (strstr(bare, ", "))
        return ", ";
    bool numbers = new_starts_with_number(bare);
    return strchr(bare, ' ') && (numbers || !strchr(bare, ',')) ? " " : ",";
}

bool new_split(char *answer, new_list *list, lse_error *error) {
    char *last = strchr(answer, '\0') - (*answer != '\0');
    if (*answer == '[' && *last == ']') {
        *last = '\0';
        answer = new_trim(answer + 1);
    }
    *list = (new_list){.separator = find_separator(answer)};
    size_t width = strlen(list->separator);
    for (char *end; answer; answer = end) {
        bool quoted = false;
        for (end = answer; *end && (quoted || strncmp(end, list->separator, width) != 0); end++)
            quoted ^= *end == '"';
        bool more = *end;
        *end = '\0';
        end = more ? end + width : NULL;
        if (*new_trim(answer) && list->count++ < NEW_MOST_ITEMS)
            list->item[list->count - 1] = new_trim(answer);
    }
    return (list->count && list->count <= NEW_MOST_ITEMS) ||
           LSE_FAIL(error, LSE_BAD_INPUT, "list from 1 to %d values", NEW_MOST_ITEMS);
}

char *new_take_name(char **names) {
    char *name = *names, *end = name;
    if (!name)
        return NULL;
    int depth = 0;
    for (bool quoted = false; *end && (depth > 0 || quoted || !strchr(",;", *end)); end++) {
        depth += (strchr("([", *end) != NULL) - (strchr(")]", *end) != NULL);
        quoted ^= *end == '"';
    }
    *names = *end ? end + 1 : NULL;
    *end = '\0';
    name = new_trim(name);
    char *close = *name == '"' ? strchr(name + 1, '"') : NULL;
    if (close)
        memmove(close, close + 1, strlen(close));
    return name + (close != NULL);
}

/* In "10,20, 30" the first comma may part two numbers. In "0,5 1,5" neither does. */
static bool check_commas(const new_list *list, lse_error *error) {
    size_t numbers = 0, commas = 0, tens = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *comma = strchr(list->item[i], ',');
        numbers += new_starts_with_number(list->item[i]);
        commas += comma != NULL;
        tens += comma && comma[strspn(comma + 1, "0123456789")] == '0';
    }
    return !commas || *list->separator == ';' ||
           (commas == numbers && numbers > 1 && tens < commas) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "a comma here may mark decimals or part two values; write 0.5, 1, 1.5 or 0,5; "
                    "1; 1,5");
}

bool new_read_numbers(const new_list *list, new_scan *scan, new_numbers *numbers,
                      lse_error *error) {
    *numbers = (new_numbers){0};
    if (!check_commas(list, error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        scan->at = list->item[i];
        if (i && i + 1 == list->count)
            new_scan_phrase(scan, "and|or"); /* "20, 40, and 60" */
        /* Spaces may part a number from its unit as well as from the next. */
        char joined[NEW_TEXT_SIZE] = "";
        new_append(joined, "%s", scan->at);
        while (*list->separator == ' ' && i + 1 < list->count &&
               !new_starts_with_number(list->item[i + 1]))
            new_append(joined, " %s", list->item[++i]);
        scan->at = joined;
        bool padded = joined[0] == '0' && joined[1] >= '0' && joined[1] <= '9';
        bool ok = (!padded ||
                   LSE_FAIL(error, LSE_BAD_INPUT,
                            "'%.40s' may be the end of a longer number, or a label", joined)) &&
                  new_scan_number(scan, &numbers->value[numbers->count++], error);
        numbers->with_unit += scan->had_unit;
        if (ok && i + 2 >= list->count && new_scan_phrase(scan, "and|or") &&
            *scan->at) { /* "20, 40 and 60" */
            ok = new_scan_number(scan, &numbers->value[numbers->count++], error);
            numbers->with_unit += scan->had_unit;
        }
        ok = ok && new_scan_end(scan, "20, 40, 60", error);
        scan->at = "";
        if (!ok)
            return false;
    }
    return true;
}

bool new_lists_numbers(const new_list *list) {
    bool all = true;
    for (size_t i = 0; i < list->count; i++)
        all &= new_starts_with_number(list->item[i]);
    /* A list that starts with a number is one of numbers, so a slip in it is caught. */
    return all || lse_number_parse(list->item[0], &(double){0}, NULL) ||
           (*list->separator == ' ' && new_starts_with_number(list->item[0]));
}

/* Whether a label looks like several, or like the way to more. */
static bool is_doubtful(const new_list *list, size_t i) {
    const char *label = list->item[i];
    if (list->count == 1 || strchr(label, '"') || strstr(label, "..") || strstr(label, "…") ||
        (*list->separator == ' ' && new_starts_with_number(label)))
        return true;
    for (const char *comma = label; *list->separator != ';' && (comma = strchr(comma, ','));
         comma++)
        if (!new_starts_with_number(comma + 1))
            return true;
    /* Within a list, "salt and pepper" is one label. */
    bool may_join = *list->separator == ' ' || i + 1 == list->count;
    for (size_t n; may_join && *label; label += n + (label[n] == ' ')) {
        n = strcspn(label, " ");
        if (new_is_among(label, n, "and|or|to|vs|etc|etc.") ||
            (*list->separator == ' ' && new_is_among(label, n, "&|/|-|–")))
            return true;
    }
    return false;
}

bool new_append_labels(char text[NEW_TEXT_SIZE], const new_list *list, lse_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        char *label = list->item[i], *last = strchr(label, '\0') - 1;
        if (*label == '"' && strchr(label + 1, '"') == last) {
            *last = '\0';
            label++;
        } else if (is_doubtful(list, i)) {
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "list every label with commas between, as in: none, silane. If '%.40s' "
                            "is one label, put it in quotes",
                            label);
        }
        new_append(text, i ? ", " : "[");
        new_append_word(text, label);
    }
    new_append(text, "]");
    return true;
}
