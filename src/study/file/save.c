/* Knobs are saved by splicing the file's text, since writing the tree out would lose its comments.
 */
#include "base/disk.h"
#include "base/lines.h"
#include "base/words.h"
#include "study/file/sections.h"
#include "study/file/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    char *text;
    size_t length;
    bool changed;
    lse_error *error;
} draft;

/* libyaml counts columns in characters, skips a BOM, and knows five line breaks. */
static size_t offset_of(const draft *file, lse_position wanted) {
    size_t at = lse_bom_length(file->text, file->length);
    for (lse_position here = {0};
         at < file->length && (here.line < wanted.line || here.column < wanted.column);) {
        uint32_t c = 0;
        size_t step = lse_utf8_decode(file->text + at, file->length - at, &c);
        at += c == '\r' && file->text[at + 1] == '\n' ? 2 : step ? step : 1;
        bool line_break = c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
        here = line_break ? (lse_position){here.line + 1, 0}
                          : (lse_position){here.line, here.column + 1};
    }
    return at;
}

static bool splice(draft *file, size_t begin, size_t end, const char *insert) {
    char *text = NULL;
    int length = asprintf(&text, "%.*s%s%s", (int)begin, file->text, insert, file->text + end);
    if (length < 0)
        return LSE_NO_MEMORY(file->error);
    free(file->text);
    file->text = text;
    file->changed = true;
    file->length = (size_t)length;
    return true;
}

static bool replace_value(draft *file, const lse_node *node, const char *value) {
    size_t begin = offset_of(file, node->start), end = offset_of(file, node->end);
    char text[LSE_NUMBER_SIZE + 1];
    snprintf(text, sizeof text, "%s%s", begin == end && file->text[begin - 1] == ':' ? " " : "",
             value);
    return splice(file, begin, end, text);
}

/* Adds a key to a map: after the value `near`, or before its key. */
static bool add_key(draft *file, const lse_node *map, const lse_node *near, bool after,
                    const char *name, const char *value) {
    const char *ending = strpbrk(file->text, "\r\n");
    const char *newline = !ending || *ending == '\n' ? "\n" : ending[1] == '\n' ? "\r\n" : "\r";
    char joint[128], text[256];
    snprintf(joint, sizeof joint, "%s%*s", map->flow ? ", " : newline,
             map->flow ? 0 : (int)map->child[0].key_start.column, "");
    size_t at = offset_of(file, after ? near->end : near->key_start);
    if (after && !map->flow)
        at += strcspn(file->text + at, "\r\n");
    snprintf(text, sizeof text, "%s%s: %s%s", after ? joint : "", name, value, after ? "" : joint);
    return splice(file, at, at, text);
}

static const lse_node *last_knob(const lse_node *root) {
    const lse_node *last = NULL;
    for (size_t i = 0; i < root->children; i++)
        for (size_t kind = 0; kind < LSE_KNOB_KINDS; kind++)
            if (lse_name_same(root->child[i].key, lse_knob_kinds[kind].name))
                last = &root->child[i];
    return last;
}

/* Where a knob stands in the file, or else where it would be added. */
typedef struct {
    const lse_node *node, *map, *after;
} place;

/* The map is NULL if the file no longer gives the knob's response that kind of limit. */
static place find_place(const lse_node *root, const lse_study *study, const lse_knob *knob) {
    place top = {lse_node_slot(root, lse_knob_kinds[knob->kind].name), root, last_knob(root)};
    if (knob->response == LSE_NONE)
        return top;
    const lse_response *response = &study->response[knob->response];
    const lse_node *responses = lse_node_get(root, "response");
    const lse_node *entry = lse_node_named(responses, response->name);
    if (!entry && responses && responses->kind == LSE_MAP && study->responses == 1)
        entry = responses;
    const lse_node *limit = lse_node_get(entry, lse_limit_key(response->aim));
    if (knob->kind == LSE_KNOB_ETA) {
        const lse_node *own = lse_node_slot(entry, "eta");
        if (top.node ? !lse_node_get(entry, "eta") : !own && entry && entry == responses)
            return top;
        return (place){own, entry, limit && (limit->flow || !limit->children) ? limit : NULL};
    }
    if (limit && response->aim == LSE_BETWEEN)
        limit = limit->children == 2 ? &limit->child[knob->kind == LSE_KNOB_H_UPPER] : NULL;
    return (place){limit, limit ? entry : NULL, NULL};
}

static bool save_knob(draft *file, const lse_node *root, const lse_study *study,
                      const lse_knob *knob, double value) {
    place at = find_place(root, study, knob);
    const lse_node *node = at.node;
    bool as_loaded = value == lse_knob_get(&study->knobs, knob);
    if (!at.map)
        return as_loaded || LSE_FAIL(file->error, LSE_BAD_INPUT,
                                     "the file has another kind of specification than the one in "
                                     "use; edit its response by hand");
    double saved = knob->preset;
    if (node && node->kind != LSE_NOTHING && !lse_knob_parse(study, knob, node->text, &saved, NULL))
        saved = NAN;
    bool automatic = study->eps_auto && as_loaded && knob->kind == LSE_KNOB_EPS;
    if (automatic ? node && lse_word_same(node->text, "auto") : saved == value)
        return true;
    char number[LSE_NUMBER_SIZE];
    const char *text = automatic ? "auto" : lse_number_format(value, number);
    return node ? replace_value(file, node, text)
                : add_key(file, at.map, at.after ? at.after : at.map->child, at.after,
                          lse_knob_kinds[knob->kind].name, text);
}

/* Each edit moves what follows it, so the text is parsed anew for each knob. */
static bool edit(draft *file, const lse_study *study, const lse_knobs *knobs) {
    bool ok = true;
    for (size_t i = 0; ok && i < lse_whole(study)->knobs; i++) {
        const lse_knob *knob = &study->knob[i];
        LSE_SCRATCH(arena);
        const lse_node *root =
            lse_tree_parse(&arena, file->text, file->length, file->path, false, file->error);
        ok = root &&
             ((root->kind == LSE_MAP && root->children) ||
              LSE_REFUSE(root, file->error, "the file is no longer a study")) &&
             save_knob(file, root, study, knob, lse_knob_get(knobs, knob));
    }
    return ok;
}

/* The knob of `study` that a knob of the saved file stands for, or NULL. */
static const lse_knob *counterpart(const lse_study *study, const lse_study *saved,
                                   const lse_knob *knob) {
    size_t response = LSE_NONE;
    if (knob->response != LSE_NONE) {
        const lse_response *own = &saved->response[knob->response];
        response = study->responses == 1 && saved->responses == 1
                       ? 0
                       : lse_response_find(study, own->name);
        if (response == LSE_NONE || study->response[response].aim != own->aim)
            return NULL;
    }
    for (size_t i = 0; i < lse_whole(study)->knobs; i++)
        if (study->knob[i].kind == knob->kind && study->knob[i].response == response)
            return &study->knob[i];
    return NULL;
}

static bool still_loads(const draft *file, const lse_study *study, const lse_knobs *knobs) {
    lse_study *saved = lse_study_parse(file->text, file->length, file->path, NULL, 0, file->error);
    if (!saved)
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < lse_whole(saved)->knobs; i++) {
        const lse_knob *knob = &saved->knob[i], *wanted = counterpart(study, saved, knob);
        ok = !wanted || (saved->eps_auto && knob->kind == LSE_KNOB_EPS) ||
             lse_knob_get(&saved->knobs, knob) == lse_knob_get(knobs, wanted) ||
             LSE_FAIL(file->error, LSE_BAD_INPUT,
                      "%s cannot be changed in this layout; edit the file by hand", knob->name);
    }
    lse_study_free(saved);
    return ok;
}

bool lse_study_save_knobs(const lse_study *study, const lse_knobs *knobs, lse_error *error) {
    draft file = {.path = study->path, .error = error};
    file.text =
        lse_disk_read(study->path, "a study file", LSE_MAX_STUDY_BYTES, &file.length, error);
    bool ok =
        file.text &&
        (strlen(file.text) == file.length ||
         LSE_FAIL(error, LSE_BAD_INPUT, "%s is not UTF-8 text; save it as such", file.path)) &&
        edit(&file, study, knobs) &&
        (!file.changed || (still_loads(&file, study, knobs) &&
                           lse_disk_replace(file.path, file.text, file.length, error)));
    free(file.text);
    if (!ok)
        lse_error_prefix(error, "not saved: ");
    return ok;
}
