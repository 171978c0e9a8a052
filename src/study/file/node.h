/* A study file's values, which remember where they stand, so that messages name the place. */
#ifndef LSE_STUDY_FILE_NODE_H
#define LSE_STUDY_FILE_NODE_H

#include "base/arena.h"
#include "levelset/base.h"

typedef enum { LSE_NOTHING, LSE_SCALAR, LSE_LIST, LSE_MAP } lse_node_kind;

/* From 0, in characters. */
typedef struct {
    uint32_t line, column;
} lse_position;

typedef struct lse_node {
    lse_node_kind kind;
    bool quoted, flow;
    const char *text;       /* "" unless a scalar */
    const char *key;        /* what it is the value of: its own key, or its list's */
    struct lse_node *child; /* a list's items; a map's values, each with its key */
    size_t children;
    lse_position key_start, start, end;
    const char *source; /* the file's path, or the text of an override */
    bool overridden;
} lse_node;

/* The value of a map's key in any letter case, even if it is empty; or NULL. map may be NULL. */
lse_node *lse_node_slot(const lse_node *map, const char *key);
/* The same, but NULL for an empty value too. */
const lse_node *lse_node_get(const lse_node *map, const char *key);
/* A list's items, or any other value as a list of one. node may be NULL. */
const lse_node *lse_node_items(const lse_node *node, size_t *count);
/* The item whose `name` is this, or NULL. */
const lse_node *lse_node_named(const lse_node *node, const char *name);

/* Puts the node's place before the message: "FILE:LINE: " or "--set KEY=VALUE: ". */
void lse_node_blame(const lse_node *node, lse_error *error);
#define LSE_BLAME(node, error) (lse_node_blame(node, error), false)
#define LSE_REFUSE(node, error, ...)                                                               \
    (lse_error_set(error, LSE_BAD_INPUT, __VA_ARGS__), LSE_BLAME(node, error))

/* Fails unless the node is a map of these keys, each at most once. `what` names it in messages.
 * Lists of words end in NULL. */
bool lse_node_keys(const lse_node *map, const char *what, const char *const *keys,
                   lse_error *error);
/* Fails if the map has one of these keys: "KEY " and `reason` make the message. */
bool lse_node_without(const lse_node *map, const char *const *keys, const char *reason,
                      lse_error *error);

/* Each of these leaves *value as it is if node is NULL. */
bool lse_node_text(const lse_node *node, const char **value, lse_error *error);
bool lse_node_number(const lse_node *node, double *value, lse_error *error);
/* A number or a percentage. */
bool lse_node_share(const lse_node *node, double *value, lse_error *error);
bool lse_node_whole(const lse_node *node, uint64_t least, uint64_t most, uint64_t *value,
                    lse_error *error);
bool lse_node_flag(const lse_node *node, bool *value, lse_error *error);
bool lse_node_choice(const lse_node *node, const char *const *choices, int *value,
                     lse_error *error);
/* [low, high], ascending. With open_ended, either may be .inf. */
bool lse_node_pair(const lse_node *node, bool open_ended, double value[2], lse_error *error);
/* Fails unless the node is a list with at least one item, and not [1,5, 2,5]. */
bool lse_node_list(const lse_node *node, lse_error *error);

#endif
