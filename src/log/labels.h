/* A row's labels: one for each of the study's blocks. */
#ifndef LSE_LOG_LABELS_H
#define LSE_LOG_LABELS_H

#include "levelset/log.h"

/* To the letter. */
bool lse_labels_same(const lse_row *a, const lse_row *b);
/* Whether in some block both rows have a label, and not the same one. */
bool lse_labels_clash(const lse_row *a, const lse_row *b);
/* Lends the row the other's label wherever it has none. */
void lse_labels_merge(lse_row *row, const lse_row *other);

#endif
