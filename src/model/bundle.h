/* Several dimensions in one pass over some pairs. Among many dimensions the kernel's time goes on
 * memory, and this keeps the squared differences out of it. */
#ifndef LSE_MODEL_BUNDLE_H
#define LSE_MODEL_BUNDLE_H

#include "model/kernel.h"

enum { LSE_BUNDLE = 4 };

/* Adds to each pair's r^2 the part of that many dimensions, from `dimension` on. */
void lse_bundle_add(const lse_kernel *kernel, const lse_pairs *pairs, size_t dimension,
                    double *squares);
/* Adds the derivatives of the sum of by[i] * r^2 with respect to the logarithms of their weights.
 */
void lse_bundle_slopes_add(const lse_kernel *kernel, const lse_pairs *pairs, size_t dimension,
                           const double *by, double *slopes);

#endif
