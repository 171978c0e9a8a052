#include "structure/neighbours.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

enum { AT_A_TIME = 64 };

bool lse_neighbours_init(lse_neighbours *neighbours, const double *rows, size_t count,
                         size_t columns, lse_subset from, lse_arena *arena) {
    size_t held = lse_least(AT_A_TIME, from.count);
    *neighbours = (lse_neighbours){rows,
                                   count,
                                   columns,
                                   from,
                                   LSE_NONE,
                                   LSE_TAKE(arena, double, count),
                                   LSE_TAKE(arena, double, (held * columns)),
                                   LSE_TAKE(arena, double, (held * count))};
    for (size_t i = 0; !arena->failed && i < count; i++)
        neighbours->length[i] = lse_dot(rows + i * columns, rows + i * columns, columns);
    return !arena->failed;
}

const double *lse_distances_from(lse_neighbours *self, size_t i) {
    size_t first = i - i % AT_A_TIME, held = lse_least(AT_A_TIME, self->from.count - first);
    size_t n = self->count, p = self->columns;
    if (first == self->first)
        return self->distance + (i - first) * n;
    for (size_t k = 0; k < held; k++) {
        size_t row = self->from.index[first + k];
        double own = self->length[row];
        memcpy(self->picked + k * p, self->rows + row * p, p * sizeof *self->rows);
#pragma omp simd
        for (size_t j = 0; j < n; j++)
            self->distance[k * n + j] = own + self->length[j];
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)held, (int)n, (int)p, -2,
                self->picked, (int)p, self->rows, (int)p, 1, self->distance, (int)n);
    self->first = first;
    return self->distance + (i - first) * n;
}

size_t lse_nearest_to(lse_neighbours *neighbours, size_t i) {
    const double *distance = lse_distances_from(neighbours, i);
    size_t own = neighbours->from.index[i], nearest = own;
    double least = INFINITY;
    for (size_t j = 0; j < neighbours->count; j++)
        if (distance[j] < least && j != own) {
            least = distance[j] - 1e-12;
            nearest = j;
        }
    return nearest;
}
