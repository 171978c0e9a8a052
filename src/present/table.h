/* Tables, made a row at a time so that a million designs are never held as text. */
#ifndef LSE_PRESENT_TABLE_H
#define LSE_PRESENT_TABLE_H

#include "present/designs.h"

typedef enum {
    PRESENT_FIGURE, /* stands to the right */
    PRESENT_WORD,
    PRESENT_PROSE,   /* may wrap */
    PRESENT_REMARK,  /* takes the place of the rest of the row */
    PRESENT_SHARE,   /* a figure with a bar of `share` */
    PRESENT_CLASS,   /* the name of the table's `verdict` */
    PRESENT_BOUNDS,  /* a picture of that verdict against alpha */
    PRESENT_SETTING, /* on a page, the table's `setting` when its factors are too many for columns
                      */
} present_kind;

typedef struct {
    present_kind kind;
    const char *head, *unit;
    const char *text;
    char room[PRESENT_LABEL_SIZE];
} present_cell;

static inline bool present_is_figure(const present_cell *cell) {
    return cell->kind == PRESENT_FIGURE || cell->kind == PRESENT_SHARE;
}

typedef enum { PRESENT_USUAL, PRESENT_STRONG, PRESENT_QUIET, PRESENT_DOUBTED } present_tone;

/* A row has room for a column a factor, and these others, of which some may be the user's own. */
enum {
    PRESENT_MOST_OWN_COLUMNS = 24,
    PRESENT_MOST_OTHER_COLUMNS = 16 + 2 * LSE_MAX_RESPONSES + PRESENT_MOST_OWN_COLUMNS,
};

typedef struct present_table present_table;
/* Adds the cells of one item. */
typedef void present_lister(present_table *table, size_t item);

struct present_table {
    const present_subject *of;
    present_lister *lister;
    const size_t *items; /* NULL: 0, 1, 2 ... */
    size_t rows;
    const void *context; /* for the lister */

    /* The latest row. */
    size_t columns;
    present_cell *cell;
    present_tone tone;
    const lse_verdict *verdict;
    double *setting, share;
    size_t factors; /* of that setting */
};

/* Of the first `count` items, but no more than `most`. */
present_table present_table_of(const present_subject *of, present_lister *lister,
                               const size_t *items, size_t count, size_t most);
void present_table_row(present_table *table, size_t row);
/* Makes the latest row one that has every column, for their heads. */
void present_table_heads(present_table *table);

/* For listers. */
void present_add(present_table *table, present_kind kind, const char *head, const char *unit,
                 const char *format, ...) PRESENT_FORMAT(5);
/* Text of any length, which must outlast the row. */
void present_add_prose(present_table *table, const char *head, const char *text);
/* A row's run number, or an empty cell. */
void present_add_run(present_table *table, const lse_row *row);
void present_add_setting(present_table *table, const double *setting, size_t factors);

/* Of designs (design_lists.c): their bounds, the ranking of those that are H, the chances of
 * those that are not, and all that is known of any. */
present_lister present_list_bounds, present_list_ranking, present_list_chances,
    present_list_verdicts;
/* Of a goal: first the responses, and then the factors by importance. */
present_lister present_list_best;
static inline size_t present_best_items(const lse_study *study) {
    return study->responses + study->factors;
}
/* Of a structure: by lse_method, and by factor. */
present_lister present_list_methods, present_list_corners;

#endif
