/* What the steps that turn a tree into a study share. */
#ifndef LSE_STUDY_FILE_LOADER_H
#define LSE_STUDY_FILE_LOADER_H

#include "base/grow.h"
#include "base/words.h"
#include "study/file/node.h"
#include "study/space.h"

typedef struct {
    lse_whole_study *whole;
    lse_study *study;
    lse_factor *factor; /* the study's own arrays, writable */
    lse_entry *entry;
    lse_slow *slow;
    const lse_node *root;
    const lse_node **entry_node;
    const double **entry_weights; /* from a table's `weight`, one a row; else NULL */
    size_t levels;                /* held by all entries so far */
    lse_arena scratch;            /* lives until the study is loaded */
    lse_growing tables;
    lse_error *error;
} lse_loader;

/* A copy that lives as long as the study. If memory runs out it is "", and loading fails later. */
const char *lse_load_keep(lse_loader *load, const char *text);
/* Adds a sentence to the study's warning. */
#define LSE_LOAD_WARN(load, ...)                                                                   \
    lse_list_add((load)->whole->warning, LSE_MESSAGE_SIZE, ". ", __VA_ARGS__)
/* Checks the name of a factor or the response, and keeps it. */
bool lse_load_name(lse_loader *load, const lse_node *node, const char **name);
/* Adds a factor of that name to the last entry; NULL on failure. */
lse_factor *lse_load_factor(lse_loader *load, const lse_node *name);
/* What a key of an entry says of one of its factors: the value under the factor's name if the key
 * holds a map, or else its whole value. NULL if nothing. */
const lse_node *lse_load_by_factor(const lse_node *value, const lse_factor *factor);
/* Fails if such a map names anything but factors of the last entry, or one twice. */
bool lse_load_check_by_factor(lse_loader *load, const lse_node *value);
/* Whether the file has constraints, which may leave fewer designs than the entries combine to. */
bool lse_load_is_constrained(const lse_loader *load);
/* Whether every combination of the entries' rows is a cell. */
bool lse_load_is_whole_grid(const lse_loader *load);
/* The limits on both. The caller adds the place. */
bool lse_size_check(double cells, double environments, lse_error *error);
/* Checks the limits, before the last entry is given that many rows. */
bool lse_load_admit(lse_loader *load, const lse_node *node, uint64_t rows);
/* The product of the rows of entries first to end - 1. A double cannot wrap round as 2^64 would. */
double lse_load_combinations(const lse_study *study, size_t first, size_t end);

/* How the weights so far were written. Starts zeroed. */
typedef struct {
    bool percentages, counts;
} lse_weight_forms;

/* Fails on a negative weight, and on 50 beside 30%. The caller adds the place. */
bool lse_weight_check(lse_weight_forms *forms, const char *text, double value, lse_error *error);
/* Whether that many shares add up to 1, but for rounding to whole percentages. */
bool lse_weights_are_whole(double sum, size_t count);

/* A factor's distinct values, in the order met. Starts zeroed but for `factor`. */
typedef struct {
    lse_factor *factor;
    lse_set numbers;
    lse_growing values, labels;
} lse_levels;

/* Each sets *level to the value's index, adding it if it is new. The caller adds the place. */
bool lse_levels_number(lse_loader *load, lse_levels *levels, double value, size_t *level);
bool lse_levels_label(lse_loader *load, lse_levels *levels, const char *text, bool any_case,
                      size_t *level);
/* Gives the factor its levels, and frees the rest. */
bool lse_levels_finish(lse_loader *load, lse_levels *levels);

#endif
