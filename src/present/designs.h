/* Designs by their verdicts: in order, and on a map of the window. */
#ifndef LSE_PRESENT_DESIGNS_H
#define LSE_PRESENT_DESIGNS_H

#include "present/levels.h"

/* The classes as they are listed and stacked, from the best to the worst. */
enum { PRESENT_CLASSES = 3 };
extern const lse_class present_classes[PRESENT_CLASSES];
size_t present_class_count(lse_counts counts, lse_class verdict);
/* "reliable", "undecided" or "unreliable". */
const char *present_class_name(lse_class verdict);

/* From the most to the least promising: by class with `first` leading, then by rank, the chance of
 * being reliable (if the outlooks are known) and the bounds. */
void present_sort_designs(const present_subject *of, lse_class first, size_t *designs,
                          size_t count);
/* Every design in that order, H first. NULL without memory. */
size_t *present_by_promise(const present_subject *of);
/* The answer's design if there is one, and else the first of them. */
size_t present_foremost(const present_subject *of);

/* The first and last of `width` columns that a design's bounds cover on a scale from 0 to 1, and
 * the column of alpha, which only an undecided design's bounds reach. */
typedef struct {
    int from, to, alpha;
} present_bar;
present_bar present_bounds_bar(const lse_verdict *verdict, double alpha, int width);

/* A tile holds any number of designs, and is only ever called H or L if all of them are. */
typedef enum {
    PRESENT_NO_DESIGN,
    PRESENT_ALL_H,
    PRESENT_SOME_H,
    PRESENT_SOME_U,
    PRESENT_ALL_L,
    PRESENT_TILES,
} present_tile;
extern const char *const present_tile_sign[PRESENT_TILES], *const present_tile_name[PRESENT_TILES];

enum { PRESENT_ACROSS, PRESENT_UP };
typedef struct {
    present_slots side[2]; /* numbers rise towards the top, and words read down */
    /* One a tile, row by row from the top. */
    uint8_t *kind;
    size_t *design; /* one of the best class there */
    size_t used;    /* the tiles that hold a design */
} present_map;

/* Fills in the design factors, those with the most levels first. Returns how many of them vary. */
size_t present_map_factors(const lse_study *study, size_t factors[LSE_MAX_FACTORS]);
/* Swaps the two if the first is a category: words are easier to read down the side. */
void present_map_orient(const lse_study *study, size_t factor[2]);
/* Of the designs that have the values in `held`, in which NAN leaves a factor free. Either factor
 * may be LSE_NONE. */
present_map present_map_of(const present_subject *of, const size_t factor[2], const size_t most[2],
                           const double *held);
size_t present_map_slot(const lse_study *study, const present_slots *side, size_t design);

#endif
