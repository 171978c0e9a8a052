#include "study/file/labels.h"

#include "base/number.h"
#include "base/words.h"
#include "table/dialect.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

static bool has_letter(const char *text, int (*is_kind)(int)) {
    while (*text && !is_kind((unsigned char)*text))
        text++;
    return *text;
}

/* "10 20 30", "10 mm; 20 mm" or, if it is the only item, "10..30" and "10 to 30 step 5". */
static bool holds_several_numbers(const char *text, bool only) {
    size_t numbers = 0;
    for (const char *at = text; *at;) {
        size_t length = strcspn(at, " ;\t");
        char word[LSE_NUMBER_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)(length - (length > 1 && at[length - 1] == ',')),
                 at);
        if (lse_is_number(word) || lse_is_quantity(word))
            numbers++;
        else if (!lse_unit_known(word) &&
                 !(only &&
                   lse_word_among(word, LSE_WORDS("to", "step", "steps", "by", "and", "or"))))
            return only && lse_starts_like_number(text) && !has_letter(text, isalpha);
        at += length + strspn(at + length, " ;\t");
    }
    return numbers > 1;
}

/* Text that runs over two lines, or the one item of "a; b", "- a, b", "low mid high" or "NBR EPDM".
 */
static bool holds_several_words(const lse_node *item, bool only) {
    const char *text = item->text, *space = strchr(text, ' ');
    bool words = space && (strchr(space + 1, ' ') ||
                           (!has_letter(text, islower) && !has_letter(text, isdigit)));
    return item->start.line != item->end.line || strstr(text, "，") || strstr(text, "、") ||
           (only && (words || strchr(text, ';') || strstr(text, ", ")));
}

bool lse_label_is_slip(const char *text) {
    /* This makes plain digits and signs of full-width ones, of ½ and of an ellipsis. */
    char *plain = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)text);
    bool numeric = lse_resembles_number(plain ? plain : text);
    free(plain);
    const char *last_word = strrchr(text, ' ');
    return numeric || !strcmp(text, "O") || lse_word_among(text, LSE_WORDS("etc", "etc.")) ||
           (last_word && lse_is_number(last_word + 1));
}

bool lse_labels_check(const lse_node *list, const char *factor, lse_error *error) {
    bool only = list->children == 1;
    size_t quantities = 0;
    for (const lse_node *item = list->child; item < list->child + list->children; item++) {
        if (item->quoted)
            continue;
        if (holds_several_numbers(item->text, only) || holds_several_words(item, only))
            return LSE_REFUSE(item, error,
                              "'%.60s' would be one level of %s; part levels with commas, as in "
                              "values: [10, 20, 30], or put quotes round it if it is one label",
                              item->text, factor);
        quantities += lse_is_quantity(item->text);
    }
    return quantities < list->children ||
           LSE_REFUSE(
               list, error,
               "the levels of %s, such as '%.60s', are not plain numbers; write digits alone "
               "and give the unit apart, as in values: [10, 20], unit: \"%%\", or put quotes "
               "round every level to make a category",
               factor, list->child[0].text);
}

void lse_load_warn_of_one_level(lse_loader *load, const lse_node *list, const char *factor) {
    if (list->children > 1 || list->child->quoted || !strpbrk(list->child->text, " /|"))
        return;
    LSE_LOAD_WARN(load,
                  "%s has the one level '%.60s'; part levels with commas, or put quotes round it",
                  factor, list->child->text);
}

static bool is_month(const char *word, size_t length) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (size_t i = 0; length >= 3 && i < sizeof months / sizeof *months; i++)
        if (!strncasecmp(word, months[i], length) &&
            (length == 3 || !months[i][length] || (i == 8 && length == 4)))
            return true;
    return false;
}

/* 1-2, 3/4, 1.2.3, 2026-03, Mar-1, 1 Mar, SEPT2, 1:1, 9 am and 5 A, but not 20-30 or 50/50. */
static bool reads_as_date(const char *text) {
    size_t numbers = 0, months = 0, small = 0, colons = 0, joints = 0, points = 0;
    while (*text) {
        size_t digits = strspn(text, "0123456789"), letters = 0;
        while (isalpha((unsigned char)text[letters]))
            letters++;
        long value = digits && digits <= 4 ? strtol(text, NULL, 10) : -1;
        if (letters && numbers && lse_word_among(text, LSE_WORDS("am", "pm", "a", "p")))
            return text[-1] == ' ' && small;
        if (letters  ? !is_month(text, letters)
            : digits ? value < 0 || value > 2199 || (value > 99 && value < 1900)
                     : !strchr("-/.: ", *text))
            return false;
        numbers += digits > 0;
        months += letters > 0;
        small += value >= 1 && value <= 12;
        colons += *text == ':';
        points += *text == '.';
        joints += *text == '-' || *text == '/';
        text += digits + letters + !(digits + letters);
    }
    if (months || numbers > 3)
        return months == 1 && numbers >= 1 && numbers <= 2;
    return numbers > 1 && (colons || (small && (joints || points == 2)));
}

void lse_load_warn_of_dates(lse_loader *load) {
    const lse_study *study = load->study;
    for (const lse_factor *f = study->factor; f < study->factor + study->factors; f++)
        for (size_t i = 0; f->labels && i < f->levels; i++) {
            if (!reads_as_date(f->labels[i]))
                continue;
            LSE_LOAD_WARN(
                load,
                "a spreadsheet would turn the level '%.40s' of %s into a date or a time; add a "
                "word to such labels, as in 'type %.40s'",
                f->labels[i], f->name, f->labels[i]);

            break;
        }
}
