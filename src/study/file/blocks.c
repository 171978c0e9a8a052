/* The columns of the log whose labels may shift the responses. */
#include "base/words.h"
#include "study/file/sections.h"

/* What else the name stands for, or NULL. */
static const char *taken_by(const lse_study *study, const char *name) {
    if (lse_factor_find(study, name) != LSE_NONE)
        return "a factor, which is chosen and not just recorded";
    if (lse_response_find(study, name) != LSE_NONE)
        return "a response";
    if (lse_block_find(study, name) != LSE_NONE)
        return "a block already";
    return lse_word_among(name, LSE_WORDS(study->log_columns.status, study->log_columns.sd,
                                          study->log_columns.time, study->log_columns.note,
                                          study->log_columns.run))
               ? "one of the log's own columns"
               : NULL;
}

bool lse_load_blocks(lse_loader *load) {
    lse_study *study = load->study;
    size_t count = 0;
    const lse_node *list = lse_node_get(load->root, "blocks"), *item = lse_node_items(list, &count);
    if (count > LSE_MAX_BLOCKS)
        return LSE_REFUSE(list, load->error, "a study has at most %d blocks", LSE_MAX_BLOCKS);
    for (size_t i = 0; i < count; i++, study->blocks++) {
        if (item[i].kind != LSE_SCALAR)
            return LSE_REFUSE(&item[i], load->error,
                              "blocks lists names of the log's columns, as in blocks: [lot, "
                              "operator]; their labels need not be listed");
        if (!lse_load_name(load, &item[i], &study->block[i]))
            return false;
        const char *other = taken_by(study, study->block[i]);
        if (other)
            return LSE_REFUSE(&item[i], load->error,
                              "'%s' is %s; a block needs a column of its own, such as lot",
                              study->block[i], other);
    }
    return true;
}
