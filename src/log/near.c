#include "log/near.h"

#include "base/sort.h"
#include "log/reading.h"
#include "log/results.h"

#include <float.h>
#include <math.h>

typedef struct {
    lse_pairing *pairing;
    lse_accept *accept;
    size_t *node;    /* right rows */
    size_t *singles; /* in the subtree of each node */
    double *key;     /* of each right row: what it was last sorted by */
    size_t *axis;    /* of each node: the one that it splits */
    size_t axes;
    /* The search under way: */
    size_t left, tries, best;
    double best_distance;
    double centre[LSE_MAX_AXES], reach[LSE_MAX_AXES];
} tree;

/* A missing number lies far from all others. */
static double coordinate(const tree *in, const lse_row *row, size_t axis) {
    double number = lse_row_number(in->pairing->study, row, axis);
    return isnan(number) ? -DBL_MAX / 2 : number;
}

/* The next axis that tells some of the rows apart. On any other, a search must go both ways. */
static size_t choose_axis(const tree *in, size_t begin, size_t end, size_t next) {
    const lse_row *const *row = in->pairing->right.row;
    for (size_t step = 0; step < in->axes; step++) {
        size_t axis = (next + step) % in->axes;
        for (size_t i = begin + 1; isfinite(in->reach[axis]) && i < end; i++)
            if (coordinate(in, row[in->node[i]], axis) !=
                coordinate(in, row[in->node[begin]], axis))
                return axis;
    }
    return next % in->axes;
}

static void build(tree *in, size_t begin, size_t end, size_t next) {
    if (begin == end)
        return;
    size_t middle = begin + (end - begin) / 2, axis = choose_axis(in, begin, end, next);
    for (size_t i = begin; i < end; i++)
        in->key[in->node[i]] = coordinate(in, in->pairing->right.row[in->node[i]], axis);
    lse_sort_by(in->node + begin, end - begin, in->key);
    in->axis[middle] = axis;
    in->singles[middle] = end - begin;
    build(in, begin, middle, axis + 1);
    build(in, middle + 1, end, axis + 1);
}

static void consider(tree *in, size_t position) {
    size_t right = in->node[position];
    if (!lse_is_single(&in->pairing->right, right))
        return;
    double distance = 0;
    for (size_t axis = 0; axis < in->axes; axis++) {
        double gap = fabs(coordinate(in, in->pairing->right.row[right], axis) - in->centre[axis]);
        if (gap > in->reach[axis])
            return;
        distance += gap > 0 ? gap / in->reach[axis] : 0;
    }
    in->tries++;
    bool better = distance < in->best_distance ||
                  (distance == in->best_distance && right < in->node[in->best]);
    if (better && (!in->accept || in->accept(in->pairing, in->left, right))) {
        in->best = position;
        in->best_distance = distance;
    }
}

static void search(tree *in, size_t begin, size_t end) {
    size_t middle = begin + (end - begin) / 2;
    if (begin == end || !in->singles[middle] || in->tries == LSE_PAIR_TRIES)
        return;
    size_t axis = in->axis[middle];
    consider(in, middle);
    if (in->key[in->node[middle]] >= in->centre[axis] - in->reach[axis])
        search(in, begin, middle);
    if (in->key[in->node[middle]] <= in->centre[axis] + in->reach[axis])
        search(in, middle + 1, end);
}

static void take(tree *in, size_t position, size_t end) {
    lse_pair(in->pairing, in->left, in->node[position]);
    for (size_t begin = 0; !in->pairing->shared && begin < end;) {
        size_t middle = begin + (end - begin) / 2;
        in->singles[middle]--;
        if (position <= middle)
            end = middle;
        if (position >= middle)
            begin = middle + 1;
    }
}

static size_t list_singles(const lse_side *side, size_t *index) {
    size_t count = 0;
    for (size_t i = 0; i < side->count; i++)
        if (lse_is_single(side, i))
            index[count++] = i;
    return count;
}

static void aim(tree *in, size_t left, lse_reach *reach) {
    const lse_row *row = in->pairing->left.row[left];
    for (size_t axis = 0; axis < in->axes; axis++) {
        in->centre[axis] = coordinate(in, row, axis);
        in->reach[axis] = reach(in->pairing, axis, lse_row_number(in->pairing->study, row, axis));
    }
    in->left = left;
    in->tries = in->best = 0;
    in->best_distance = INFINITY;
}

/* The logarithm of the volume within reach. */
static double leniency(const tree *in) {
    double sum = 0;
    for (size_t axis = 0; axis < in->axes; axis++)
        if (in->reach[axis] > 0 && isfinite(in->reach[axis]))
            sum += ilogb(in->reach[axis]);
    return sum;
}

void lse_pair_near(lse_pairing *pairing, lse_reach *reach, lse_accept *accept) {
    LSE_SCRATCH(arena);
    tree in = {.pairing = pairing,
               .accept = accept,
               .axes = lse_axes(pairing->study),
               .node = LSE_TAKE(&arena, size_t, pairing->right.count),
               .singles = LSE_TAKE(&arena, size_t, pairing->right.count),
               .axis = LSE_TAKE(&arena, size_t, pairing->right.count),
               .key = LSE_TAKE(&arena, double, pairing->right.count)};
    size_t *seekers = LSE_TAKE(&arena, size_t, pairing->left.count);
    double *lenient = LSE_TAKE(&arena, double, pairing->left.count);
    pairing->arena->failed |= arena.failed;
    size_t seeking = arena.failed ? 0 : list_singles(&pairing->left, seekers);
    size_t count = seeking ? list_singles(&pairing->right, in.node) : 0;
    seeking = count ? seeking : 0;
    for (size_t i = 0; i < seeking; i++) {
        aim(&in, seekers[i], reach);
        lenient[seekers[i]] = leniency(&in);
    }
    lse_sort_by(seekers, seeking, lenient);
    /* Any aim shows which axes are ignored. */
    build(&in, 0, count, 0);
    for (size_t i = 0; i < seeking; i++) {
        aim(&in, seekers[i], reach);
        search(&in, 0, count);
        if (in.best_distance < INFINITY)
            take(&in, in.best, count);
    }
}

/* Without a grid, "about that setting" is within a fortieth of each factor's range. */
static double place_reach(const lse_factor *factor, double number) {
    if (factor->kind == LSE_CATEGORY)
        return 0;
    double range = lse_factor_unit_slope(factor, number);
    return fmax(range / fmax(40, 2 * (double)factor->levels), factor->resolution / 2);
}

static double plan_reach(const lse_pairing *pairing, size_t axis, double number) {
    const lse_study *study = pairing->study;
    return axis >= study->factors ? INFINITY : place_reach(&study->factor[axis], number);
}

bool lse_same_place(const lse_study *study, const lse_row *a, const lse_row *b) {
    if (study->cells)
        return lse_row_is_placed(study, a) && lse_rows_agree(study, a, b, LSE_SAME_CELL);
    for (size_t f = 0; f < study->factors; f++)
        if (!(fabs(a->setting[f] - b->setting[f]) <= place_reach(&study->factor[f], a->setting[f])))
            return false;
    return true;
}

bool lse_pair_is_in_place(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_same_place(pairing->study, pairing->left.row[left], pairing->right.row[right]);
}

void lse_pair_plans(lse_pairing *pairing, lse_accept *accept) {
    lse_pair_equal(
        pairing, LSE_SAME_RUN | (pairing->study->cells ? LSE_SAME_CELL : LSE_SAME_SETTING), accept);
    lse_pair_equal(pairing, LSE_SAME_SETTING, accept);
    if (pairing->study->cells)
        lse_pair_equal(pairing, LSE_SAME_CELL, accept);
    else
        lse_pair_near(pairing, plan_reach, accept);
}
