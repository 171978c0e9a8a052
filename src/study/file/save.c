/* Knobs are saved by splicing the file's text, since writing the tree out would lose its comments.
 */
#include "base/disk.h"
#include "base/words.h"
#include "levelset/study.h"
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
    size_t at = strncmp(file->text, "\uFEFF", 3) ? 0 : 3;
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

/* After the last knob that is there, or else before the first key. */
static bool add_key(draft *file, const lse_node *root, const char *name, const char *value) {
    const lse_node *last = NULL;
    for (size_t i = 0; i < root->children; i++)
        for (size_t knob = 0; knob < LSE_KNOBS; knob++)
            if (lse_name_same(root->child[i].key, lse_knob_table[knob].name))
                last = &root->child[i];
    const char *ending = strpbrk(file->text, "\r\n");
    const char *newline = !ending || *ending == '\n' ? "\n" : ending[1] == '\n' ? "\r\n" : "\r";
    char joint[128], text[256];
    snprintf(joint, sizeof joint, "%s%*s", root->flow ? ", " : newline,
             root->flow ? 0 : (int)root->child[0].key_start.column, "");
    size_t at = offset_of(file, last ? last->end : root->child[0].key_start);
    if (last && !root->flow)
        at += strcspn(file->text + at, "\r\n");
    snprintf(text, sizeof text, "%s%s: %s%s", last ? joint : "", name, value, last ? "" : joint);
    return splice(file, at, at, text);
}

static const lse_node *threshold_node(const lse_node *root, lse_aim aim, bool upper) {
    const char *key = aim == LSE_ABOVE ? "above" : aim == LSE_BELOW ? "below" : "between";
    const lse_node *node = lse_node_get(lse_node_get(root, "response"), key);
    if (node && aim == LSE_BETWEEN)
        return node->children == 2 ? &node->child[upper] : NULL;
    return node;
}

static bool save_knob(draft *file, const lse_node *root, const lse_study *study, size_t knob,
                      double value) {
    const char *name = lse_knob_table[knob].name;
    bool threshold = knob >= LSE_KNOB_H;
    const lse_node *node =
        threshold ? threshold_node(root, study->response->aim, knob == LSE_KNOB_H_UPPER)
                  : lse_node_slot(root, name);
    bool as_loaded = value == lse_knob_get(&study->knobs, knob);
    if (threshold && !node)
        return as_loaded || LSE_FAIL(file->error, LSE_BAD_INPUT,
                                     "the file has another kind of specification than the one in "
                                     "use; edit its response by hand");
    double saved = lse_knob_table[knob].preset;
    if (node && node->kind != LSE_NOTHING && !lse_share_parse(node->text, &saved, NULL))
        saved = NAN;
    bool automatic = study->eps_auto && as_loaded && knob == LSE_KNOB_EPS;
    if (automatic ? node && lse_word_same(node->text, "auto") : saved == value)
        return true;
    char number[LSE_NUMBER_SIZE];
    const char *text = automatic ? "auto" : lse_number_format(value, number);
    return node ? replace_value(file, node, text) : add_key(file, root, name, text);
}

/* Each edit moves what follows it, so the text is parsed anew for each knob. */
static bool edit(draft *file, const lse_study *study, lse_knobs knobs) {
    bool ok = true;
    for (size_t knob = 0; ok && knob < LSE_KNOBS; knob++) {
        double value = lse_knob_get(&knobs, knob);
        if (isnan(value) || (lse_study_has_goal(study) && knob <= LSE_KNOB_EPS))
            continue;
        LSE_SCRATCH(arena);
        const lse_node *root =
            lse_tree_parse(&arena, file->text, file->length, file->path, false, file->error);
        ok = root &&
             ((root->kind == LSE_MAP && root->children) ||
              LSE_REFUSE(root, file->error, "the file is no longer a study")) &&
             save_knob(file, root, study, knob, value);
    }
    return ok;
}

static bool still_loads(const draft *file, const lse_study *study, lse_knobs knobs) {
    lse_study *saved = lse_study_parse(file->text, file->length, file->path, NULL, 0, file->error);
    if (!saved)
        return false;
    bool ok = true;
    for (size_t knob = 0; ok && knob < LSE_KNOBS; knob++) {
        const char *name = lse_knob_table[knob].name;
        double wanted = lse_knob_get(&knobs, knob);
        bool left_alone = isnan(wanted) ||
                          (knob >= LSE_KNOB_H && saved->response->aim != study->response->aim) ||
                          (saved->eps_auto && knob == LSE_KNOB_EPS);
        ok = left_alone || lse_knob_get(&saved->knobs, knob) == wanted ||
             LSE_FAIL(file->error, LSE_BAD_INPUT,
                      "%s cannot be changed in this layout; edit the file by hand", name);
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
        edit(&file, study, *knobs) &&
        (!file.changed || (still_loads(&file, study, *knobs) &&
                           lse_disk_replace(file.path, file.text, file.length, error)));
    free(file.text);
    if (!ok)
        lse_error_prefix(error, "not saved: ");
    return ok;
}
