#include "log/labels.h"

#include "base/words.h"

#include <ctype.h>
#include <string.h>

/* A spreadsheet saves the label 007 as 7. */
static const char *without_zeros(const char *label) {
    while (label[0] == '0' && isdigit((unsigned char)label[1]))
        label++;
    return label;
}

int lse_label_compare(const char *a, const char *b) {
    return lse_word_compare(without_zeros(a), without_zeros(b));
}

bool lse_labels_same(const lse_row *a, const lse_row *b) {
    for (size_t i = 0; i < LSE_MAX_BLOCKS; i++)
        if (a->label[i] != b->label[i] && strcmp(lse_row_label(a, i), lse_row_label(b, i)) != 0)
            return false;
    return true;
}

bool lse_labels_clash(const lse_row *a, const lse_row *b) {
    for (size_t i = 0; i < LSE_MAX_BLOCKS; i++)
        if (*lse_row_label(a, i) && *lse_row_label(b, i) &&
            lse_label_compare(a->label[i], b->label[i]) != 0)
            return true;
    return false;
}

void lse_labels_merge(lse_row *row, const lse_row *other) {
    for (size_t i = 0; i < LSE_MAX_BLOCKS; i++)
        if (!*lse_row_label(row, i))
            row->label[i] = other->label[i];
}

const char *lse_labels_describe(const lse_study *study, const lse_row *row, char *buffer,
                                size_t size) {
    char shown[LSE_MESSAGE_SIZE / 8];
    buffer[0] = '\0';
    for (size_t b = 0; b < study->blocks; b++)
        if (*lse_row_label(row, b))
            lse_list_add(buffer, size, ", ", "%s %s", study->block[b],
                         lse_printable(row->label[b], shown, sizeof shown));
    return buffer;
}
