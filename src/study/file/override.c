#include "study/file/tree.h"

#include "base/words.h"
#include "levelset/text.h"

#include <stdlib.h>
#include <string.h>

/* An entry by its name, or any item by its place from 0. */
static lse_node *find_item(const lse_node *list, const char *key) {
    const lse_node *named = lse_node_named(list, key);
    if (named)
        return (lse_node *)named;
    char *end = NULL;
    size_t place = strtoul(key, &end, 10);
    return *key && !*end && place < list->children ? &list->child[place] : NULL;
}

/* The child of that key, added if a map lacks it. The children are copied first, because an alias
 * may share them. */
static lse_node *enter(lse_arena *arena, lse_node *node, const char *key, const lse_node *blank,
                       lse_error *error) {
    if (node->kind == LSE_NOTHING)
        node->kind = LSE_MAP;
    if (node->kind == LSE_SCALAR)
        return LSE_NULL(
            LSE_REFUSE(blank, error, "%s is a single value and has no '%s'", node->key, key));
    lse_node *children = LSE_TAKE(arena, lse_node, node->children + 1);
    if (!children)
        return LSE_NULL(LSE_NO_MEMORY(error));
    if (node->children)
        memcpy(children, node->child, node->children * sizeof *children);
    node->child = children;
    lse_node *child = node->kind == LSE_LIST ? find_item(node, key) : lse_node_slot(node, key);
    if (!child && node->kind == LSE_LIST) {
        (void)LSE_REFUSE(blank, error,
                         "%s has no item '%s'; use an entry's name, or a number below %zu",
                         node->key, key, node->children);
    } else if (!child) {
        child = &children[node->children++];
        *child = *blank;
        child->key = key;
    }
    return child;
}

static const lse_node *limit_of(const lse_node *response) {
    const lse_node *limit = NULL;
    for (const char *const *key = LSE_WORDS("above", "below", "between"); *key && !limit; key++)
        limit = lse_node_get(response, *key);
    return limit;
}

/* The response that "response.NAME.KEY" or a knob's "NAME.below" leads to, with *path left at the
 * key; or NULL. A name may itself hold dots. */
static const lse_node *named_response(const lse_node *responses, const char **path) {
    const char *within = lse_name_skip(*path, "response.");
    size_t count = 0;
    const lse_node *item = lse_node_items(responses, &count);
    for (size_t i = 0; i < count; i++) {
        const lse_node *name = lse_node_get(&item[i], "name");
        const char *rest = name ? lse_name_skip(within ? within : *path, name->text) : NULL;
        if (rest && *rest++ == '.' &&
            (!strchr(rest, '.') || lse_name_skip(rest, "between.") ||
             lse_name_skip(rest, "range.")) &&
            (within || lse_word_among(rest, LSE_WORDS("above", "below", "h", "h_upper", "eta")))) {
            *path = rest;
            return &item[i];
        }
    }
    return NULL;
}

/* The one response that a bare h can mean. */
static const lse_node *limited_response(const lse_node *responses, const lse_node *blank,
                                        lse_error *error) {
    size_t count = 0;
    const lse_node *item = lse_node_items(responses, &count), *found = NULL;
    for (size_t i = 0; i < count; i++) {
        const lse_node *limit = limit_of(&item[i]), *name = lse_node_get(&item[i], "name");
        if (limit && found)
            return LSE_NULL(LSE_REFUSE(
                blank, error,
                "several responses have limits, so say whose, as in --set response.%s.%s=...",
                name ? name->text : "NAME", limit->key));
        found = limit ? &item[i] : found;
    }
    if (!found && (count != 1 || lse_node_get(item, "goal")))
        return LSE_NULL(
            LSE_REFUSE(blank, error, "h needs a response with above, below or between"));
    return found ? found : item;
}

/* The path with a response's name, h and h_upper spelled out as places in the file. */
static char *spell_out(lse_arena *arena, const lse_node *root, char *path, const lse_node *blank,
                       lse_error *error) {
    const lse_node *responses = lse_node_get(root, "response");
    const char *key = path;
    const lse_node *response = named_response(responses, &key);
    bool upper = lse_name_same(key, "h_upper");
    if (upper || lse_name_same(key, "h")) {
        if (!response && !(response = limited_response(responses, blank, error)))
            return NULL;
        const lse_node *limit = limit_of(response);
        bool between = limit && limit == lse_node_get(response, "between");
        if (upper && !between)
            return LSE_NULL(LSE_REFUSE(blank, error, "h_upper needs a response with between"));
        key = upper ? "between.1" : between ? "between.0" : limit ? limit->key : "above";
    }
    if (!response)
        return path;
    size_t size = strlen(key) + sizeof "response.." + LSE_NUMBER_SIZE;
    if (!(path = LSE_TAKE(arena, char, size)))
        return LSE_NULL(LSE_NO_MEMORY(error));
    if (response == responses)
        snprintf(path, size, "response.%s", key);
    else
        snprintf(path, size, "response.%td.%s", response - responses->child, key);
    return path;
}

/* A limit replaces another. The only response's goal and limit replace each other too, unless it
 * had both. */
static void drop_other_aims(lse_node *response, const lse_node *kept, bool alone) {
    const char *const *aims = LSE_WORDS("above", "below", "between", "goal");
    if (!lse_word_among(kept->key, aims))
        return;
    for (; *aims; aims++) {
        lse_node *other = lse_node_slot(response, *aims);
        if (other && other != kept &&
            (alone || (!lse_name_same(*aims, "goal") && !lse_name_same(kept->key, "goal"))))
            other->kind = LSE_NOTHING;
    }
}

static bool assign(lse_arena *arena, lse_node *root, char *path, const lse_node *value,
                   const lse_node *blank, lse_error *error) {
    size_t count = 0;
    const lse_node *first = lse_node_items(lse_node_get(root, "response"), &count);
    bool alone = count == 1 && !(lse_node_get(first, "goal") && limit_of(first));
    lse_node *node = root, *parent = NULL;
    for (char *key; node && (key = strsep(&path, "."));) {
        parent = node;
        node = enter(arena, parent, key, blank, error);
    }
    if (!node)
        return false;
    const char *key = node->key;
    *node = *value;
    node->key = key;
    for (size_t i = 0; node->kind == LSE_LIST && i < node->children; i++)
        node->child[i].key = key;
    if (parent != root && lse_name_same(parent->key, "response") && node->kind != LSE_NOTHING)
        drop_other_aims(parent, node, alone);
    return true;
}

bool lse_tree_override(lse_arena *arena, lse_node *root, const char *override, lse_error *error) {
    lse_node blank = {.text = "", .source = override, .overridden = true};
    const char *equals = strchr(override, '=');
    char *path = lse_arena_trimmed(arena, override, strcspn(override, "="));
    if (!path)
        return LSE_NO_MEMORY(error);
    if (!equals || !*path || !equals[1])
        return LSE_REFUSE(&blank, error, "write KEY=VALUE, as in --set eps=0.2");
    if (!(path = spell_out(arena, root, path, &blank, error)))
        return false;
    const lse_node *value =
        lse_tree_parse(arena, equals + 1, strlen(equals + 1), override, true, error);
    return value && assign(arena, root, path, value, &blank, error);
}
