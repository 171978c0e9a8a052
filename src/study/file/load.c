#include "base/disk.h"
#include "base/words.h"
#include "study/file/labels.h"
#include "study/file/sections.h"
#include "study/file/tables.h"
#include "study/file/tree.h"
#include "table/dialect.h"

#include <stdlib.h>
#include <string.h>

static const char kind[] = "a study file";

static bool load_title(lse_loader *load) {
    const char *title = "";
    if (!lse_node_text(lse_node_get(load->root, "title"), &title, load->error))
        return false;
    const char *slash = strrchr(load->study->path, '/');
    char *copy = lse_arena_text(&load->whole->arena, *title  ? title
                                                     : slash ? slash + 1
                                                             : load->study->path);
    if (!copy)
        return LSE_NO_MEMORY(load->error);
    char *ending = strrchr(copy, '.');
    if (!*title && ending && ending > copy)
        *ending = '\0';
    load->study->title = copy;
    return true;
}

static bool name_log_columns(lse_loader *load) {
    static const char *const names[][2] = {{"status", "row_status"},
                                           {"sd", "reading_sd"},
                                           {"time", "timestamp"},
                                           {"note", "row_note"},
                                           {"run", "run_number"}};
    lse_study *study = load->study;
    const char **columns[] = {&study->log_columns.status, &study->log_columns.sd,
                              &study->log_columns.time, &study->log_columns.note,
                              &study->log_columns.run};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        *columns[i] = names[i][lse_name_is_taken(study, names[i][0])];
        if (lse_name_is_taken(study, *columns[i]))
            return LSE_REFUSE(lse_node_get(load->root, "design"), load->error,
                              "the log needs a column called %s or %s, and the study uses both "
                              "names; rename one",
                              names[i][0], names[i][1]);
    }
    return true;
}

static bool load_log_encoding(lse_loader *load) {
    const lse_node *node = lse_node_get(load->root, "log_encoding");
    const char *name = NULL;
    if (!lse_node_text(node, &name, load->error))
        return false;
    if (!name || lse_word_among(name, LSE_WORDS("utf-8", "utf8")))
        return true;
    char *nothing = lse_text_to_utf8("", &(size_t){0}, "", name, load->error);
    if (!nothing)
        return LSE_BLAME(node, load->error);
    free(nothing);
    load->study->log_encoding = lse_load_keep(load, name);
    return true;
}

static bool load_tree(lse_loader *load, const char *text, size_t length,
                      const char *const *overrides, size_t override_count) {
    static const char *const keys[] = {
        "title",   "design", "environment",  "response",    "alpha",   "eps",  "eta",
        "beta",    "gamma",  "zeta",         "acquisition", "startup", "seed", "model",
        "sampler", "draws",  "log_encoding", "constraints", "find",    "cost", "cost_unit",
        "blocks",  NULL};
    lse_node *root =
        lse_tree_parse(&load->scratch, text, length, load->study->path, false, load->error);
    if (!root)
        return false;
    if (root->kind != LSE_MAP)
        return LSE_REFUSE(root, load->error,
                          "%s: a study is YAML with the keys design and response; levelset new "
                          "writes one",
                          root->kind == LSE_NOTHING ? "the file is empty" : "this is not a study");
    for (size_t i = 0; i < override_count; i++)
        if (!lse_tree_override(&load->scratch, root, overrides[i], load->error))
            return false;
    load->root = root;
    return lse_node_keys(root, "the study", keys, load->error);
}

/* A line of the file may be at fault only because of an override elsewhere. */
static void mention_overrides(const char *const *overrides, size_t count, lse_error *error) {
    if (!error || error->code != LSE_BAD_INPUT || !strncmp(error->message, "--set ", 6))
        return;
    for (size_t i = 0; i < count; i++)
        lse_error_set(error, error->code, "%s%s --set %.100s%s", error->message,
                      i ? "" : " (read with", overrides[i], i + 1 == count ? ")" : "");
}

lse_study *lse_study_parse(const char *text, size_t length, const char *path,
                           const char *const *overrides, size_t override_count, lse_error *error) {
    if (!lse_disk_within_limit(path, kind, LSE_MAX_STUDY_BYTES, length, error))
        return NULL;
    lse_whole_study *whole = lse_allocate(1, sizeof *whole, error);
    if (!whole)
        return NULL;
    atomic_init(&whole->references, 1);
    lse_loader load = {.whole = whole, .study = &whole->study, .error = error};
    load.study->path = lse_load_keep(&load, path);
    bool ok = load_tree(&load, text, length, overrides, override_count) && load_title(&load) &&
              lse_load_responses(&load) && lse_load_entries(&load) &&
              lse_index_factors(whole, error) && lse_load_constraints(&load) &&
              lse_load_method(&load) && name_log_columns(&load) && lse_load_blocks(&load) &&
              load_log_encoding(&load) && lse_index_entries(whole, error) &&
              lse_load_weights(&load) && lse_load_costs(&load);
    if (ok)
        lse_load_warn_of_dates(&load);
    load.study->warning = *whole->warning ? whole->warning : NULL;
    if (whole->arena.failed || load.scratch.failed)
        ok = LSE_NO_MEMORY(error);
    lse_load_free_tables(&load);
    lse_arena_free(&load.scratch);
    if (ok)
        return load.study;
    mention_overrides(overrides, override_count, error);
    lse_study_free(load.study);
    return NULL;
}

lse_study *lse_study_load(const char *path, const char *const *overrides, size_t override_count,
                          lse_error *error) {
    size_t length = 0;
    char *text = lse_disk_read(path, kind, LSE_MAX_STUDY_BYTES, &length, error);
    lse_study *study =
        text ? lse_study_parse(text, length, path, overrides, override_count, error) : NULL;
    free(text);
    return study;
}

lse_study *lse_study_retain(const lse_study *study) {
    lse_whole_study *whole = (lse_whole_study *)study;
    if (whole)
        atomic_fetch_add(&whole->references, 1);
    return (lse_study *)whole;
}

void lse_study_free(lse_study *study) {
    lse_whole_study *whole = (lse_whole_study *)study;
    if (!whole || atomic_fetch_sub(&whole->references, 1) > 1)
        return;
    for (size_t i = 0; i < study->factors; i++)
        lse_set_free(&whole->factor[i].labels);
    lse_set_free(&whole->names);
    lse_arena_free(&whole->arena);
    free(whole);
}
