#include "study/file/node.h"

#include "base/number.h"
#include "base/words.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HINT_SIZE = 400 };

lse_node *lse_node_slot(const lse_node *map, const char *key) {
    for (size_t i = 0; map && map->kind == LSE_MAP && i < map->children; i++)
        if (lse_name_same(map->child[i].key, key))
            return &map->child[i];
    return NULL;
}

const lse_node *lse_node_get(const lse_node *map, const char *key) {
    const lse_node *node = lse_node_slot(map, key);
    return node && node->kind != LSE_NOTHING ? node : NULL;
}

const lse_node *lse_node_items(const lse_node *node, size_t *count) {
    bool list = node && node->kind == LSE_LIST;
    *count = list ? node->children : node != NULL;
    return list ? node->child : node;
}

const lse_node *lse_node_named(const lse_node *node, const char *name) {
    size_t count = 0;
    const lse_node *item = lse_node_items(node, &count);
    for (size_t i = 0; i < count; i++) {
        const lse_node *own = lse_node_get(&item[i], "name");
        if (own && lse_name_same(own->text, name))
            return &item[i];
    }
    return NULL;
}

void lse_node_blame(const lse_node *node, lse_error *error) {
    if (node->overridden)
        lse_error_prefix(error, "--set %.200s: ", node->source);
    else
        lse_error_prefix(error, "%s:%u: ", node->source, node->key_start.line + 1);
}

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

static size_t find_word(const char *text, const char *const *words) {
    for (size_t i = 0; words[i]; i++)
        if (lse_name_same(text, words[i]))
            return i;
    return LSE_NONE;
}

static bool refuse_key(const lse_node *node, const char *what, const char *const *keys,
                       lse_error *error) {
    char hint[HINT_SIZE];
    const char *advice = lse_word_hint(node->key, keys, count_words(keys), hint, sizeof hint);
    if (node->kind == LSE_NOTHING && !node->overridden && lse_starts_like_number(node->key))
        advice = "inside { } a comma ends a value, so write decimals with a point";
    else if (lse_name_same(node->key, "step") && find_word("steps", keys) != LSE_NONE)
        advice = "did you mean 'steps'? That is the number of levels with both ends, not the gap "
                 "between them";
    else if (strpbrk(node->key, ":="))
        advice = "write key: value, with a space after the colon";
    return LSE_REFUSE(node, error, "unknown key '%.60s' in %s; %s", node->key, what, advice);
}

bool lse_node_keys(const lse_node *map, const char *what, const char *const *keys,
                   lse_error *error) {
    if (map->kind != LSE_MAP)
        return LSE_REFUSE(map, error, "%s must hold keys and values, as in {%s: ...}", what,
                          keys[0]);
    for (size_t i = 0; i < map->children; i++) {
        const lse_node *node = &map->child[i], *first = lse_node_slot(map, node->key);
        if (find_word(node->key, keys) == LSE_NONE)
            return refuse_key(node, what, keys, error);
        if (first != node)
            return LSE_REFUSE(node, error, "the key '%s' is repeated (first on line %u); keep one",
                              node->key, first->key_start.line + 1);
    }
    return true;
}

bool lse_node_without(const lse_node *map, const char *const *keys, const char *reason,
                      lse_error *error) {
    for (; *keys; keys++) {
        const lse_node *node = lse_node_get(map, *keys);
        if (node)
            return LSE_REFUSE(node, error, "%s %s", *keys, reason);
    }
    return true;
}

bool lse_node_text(const lse_node *node, const char **value, lse_error *error) {
    if (!node)
        return true;
    if (node->kind == LSE_NOTHING)
        return LSE_REFUSE(node, error, "%s has an empty item; remove it, or put quotes round it",
                          node->key);
    if (node->kind != LSE_SCALAR)
        return LSE_REFUSE(node, error,
                          "%s must be a single value; put quotes round text that holds [ ], { } "
                          "or a colon",
                          node->key);
    *value = node->text;
    return true;
}

static bool read_number(const lse_node *node, bool share, double *value, lse_error *error) {
    const char *text = NULL;
    if (!lse_node_text(node, &text, error))
        return false;
    if (!text || (share ? lse_share_parse : lse_number_parse)(text, value, error))
        return true;
    lse_error_prefix(error, "%s: ", node->key);
    return LSE_BLAME(node, error);
}

bool lse_node_number(const lse_node *node, double *value, lse_error *error) {
    return read_number(node, false, value, error);
}

bool lse_node_share(const lse_node *node, double *value, lse_error *error) {
    return read_number(node, true, value, error);
}

bool lse_node_whole(const lse_node *node, uint64_t least, uint64_t most, uint64_t *value,
                    lse_error *error) {
    double number = 0;
    if (!node)
        return true;
    if (!lse_node_number(node, &number, error))
        return false;
    /* A seed may have more digits than a double keeps. */
    char *end = NULL;
    errno = 0;
    uint64_t whole = strtoull(node->text, &end, 10);
    bool fits = number >= 0 && (*end ? number == floor(number) && number < 0x1p64 : errno == 0);
    if (fits && *end)
        whole = (uint64_t)number;
    if (!fits || whole < least || whole > most)
        return LSE_REFUSE(node, error,
                          "%s must be a whole number from %d to the limit of %s, not %.40s",
                          node->key, (int)least, LSE_COUNT_TEXT(most), node->text);
    *value = whole;
    return true;
}

bool lse_node_choice(const lse_node *node, const char *const *choices, int *value,
                     lse_error *error) {
    const char *text = NULL;
    if (!lse_node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    size_t found = find_word(text, choices);
    char hint[HINT_SIZE];
    if (found == LSE_NONE)
        return LSE_REFUSE(node, error, "%s cannot be '%.60s'; %s", node->key, text,
                          lse_word_hint(text, choices, count_words(choices), hint, sizeof hint));
    *value = (int)found;
    return true;
}

bool lse_node_flag(const lse_node *node, bool *value, lse_error *error) {
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    if (!node)
        return true;
    size_t found = find_word(node->text, words);
    if (found == LSE_NONE)
        return LSE_REFUSE(node, error, "%s must be true or false", node->key);
    *value = found % 2 == 0;
    return true;
}

static bool touch(const lse_node *a, const lse_node *b) {
    return a->end.line == b->start.line && a->end.column + 1 == b->start.column;
}

/* The 000 of 1,000 or the 05 of 0,05. */
static bool is_padded(const char *digits) {
    return digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
}

bool lse_node_list(const lse_node *node, lse_error *error) {
    if (node->kind != LSE_LIST || node->children == 0)
        return LSE_REFUSE(node, error, "%s must be a list of at least one item, as in [a, b]",
                          node->key);
    const lse_node *suspect = NULL;
    bool spaced = false, chained = false;
    for (size_t i = 1; i < node->children; i++) {
        const lse_node *item = &node->child[i];
        bool touching = touch(item - 1, item);
        spaced |= !touching;
        bool halves = touching && !item->quoted && lse_could_be_decimals(item[-1].text, item->text);
        if (halves && is_padded(item->text) && !is_padded(node->child[0].text))
            return LSE_REFUSE(item, error,
                              "%s: is %.20s,%.20s one number? In a list a comma parts items; write "
                              "decimals with a point and thousands without a mark, or put a space "
                              "after every comma",
                              node->key, item[-1].text, item->text);
        chained |= touching && i > 1 && touch(item - 2, item - 1);
        if (halves && !suspect)
            suspect = item - 1;
    }
    if (suspect && spaced && !chained)
        return LSE_REFUSE(suspect, error,
                          "%s: is %.20s,%.20s one number with a decimal comma? In a list a comma "
                          "parts items; write %.20s.%.20s, or put a space after every comma",
                          node->key, suspect[0].text, suspect[1].text, suspect[0].text,
                          suspect[1].text);
    return true;
}

bool lse_node_pair(const lse_node *node, bool open_ended, double value[2], lse_error *error) {
    static const char *const endless[2][4] = {{"-.inf", "-inf", NULL},
                                              {".inf", "inf", "+.inf", NULL}};
    if (!node)
        return true;
    if (node->kind == LSE_LIST && node->children > 1 && !lse_node_list(node, error))
        return false;
    if (node->kind != LSE_LIST || node->children != 2)
        return LSE_REFUSE(node, error, "%s needs two numbers, as in [1.5, 2]", node->key);
    for (size_t i = 0; i < 2; i++) {
        if (open_ended && lse_word_among(node->child[i].text, endless[i]))
            value[i] = i ? INFINITY : -INFINITY;
        else if (!lse_node_number(&node->child[i], &value[i], error))
            return false;
    }
    return value[0] < value[1] ||
           LSE_REFUSE(node, error, "%s needs two different numbers, the lower first", node->key);
}
