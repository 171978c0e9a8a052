#include "study/file/tables.h"

#include "base/words.h"
#include "study/file/watch.h"
#include "table/dialect.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    dev_t device;
    ino_t inode;
    const char *sheet; /* as the entry names it, or "" */
    lse_table *table;
} known_table;

static const char *beside_study(lse_loader *load, const char *name) {
    const char *study = load->study->path, *slash = strrchr(study, '/');
    size_t folder = slash && *name != '/' ? (size_t)(slash - study) + 1 : 0;
    /* "./" keeps a file called "-" from meaning standard input. */
    const char *here = !folder && !strcmp(name, "-") ? "./" : "";
    size_t size = folder + strlen(here) + strlen(name) + 1;
    char *path = LSE_TAKE(&load->scratch, char, size);
    if (path)
        snprintf(path, size, "%.*s%s%s", (int)folder, study, here, name);
    return path;
}

static const char *sheet_of(const lse_node *entry) {
    const lse_node *sheet = lse_node_get(entry, "sheet");
    return sheet ? sheet->text : "";
}

static const lse_node *names_of(const lse_node *entry) {
    const lse_node *names = lse_node_get(entry, "columns");
    names = names ? names : lse_node_get(entry, "column");
    return names ? names : lse_node_get(entry, "name");
}

static void expect(const lse_node *names, lse_headers *headers) {
    size_t count = 0, room = sizeof headers->name / sizeof *headers->name;
    const lse_node *name = lse_node_items(names, &count);
    for (size_t i = 0; i < count && headers->count < room; i++)
        headers->name[headers->count++] = name[i].text;
}

/* A file is read once, so the columns of all entries that name it count. `first` is the one that
 * is being loaded. */
static void expect_all(const lse_loader *load, const lse_node *first, const char *file,
                       lse_headers *expected, lse_table_watch *watch) {
    const lse_node *lists[] = {lse_node_get(load->root, "design"),
                               lse_node_get(load->root, "environment")};
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; lists[i] && j < lists[i]->children; j++) {
            const lse_node *entry = &lists[i]->child[j];
            const lse_node *table = lse_node_get(entry, "table"),
                           *samples = lse_node_get(entry, "samples");
            if (!lse_word_same(sheet_of(entry), sheet_of(first)))
                continue;
            bool levels = table && !strcmp(table->text, file);
            if (levels || (samples && !strcmp(samples->text, file)))
                expect(names_of(entry), expected);
            if (!levels)
                continue;
            expect(lse_node_get(entry, "weight"), expected);
            if (entry == first || lse_load_is_whole_grid(load))
                expect(names_of(entry), &watch->cells.columns);
            if (i == 1)
                expect(names_of(entry), &watch->environments.columns);
        }
}

static lse_table *read_table(lse_loader *load, const lse_node *entry, const lse_node *file,
                             const char *path) {
    lse_table_watch watch = {0};
    lse_headers expected = {0};
    lse_table_options options = {.encoding_option = "the entry's key encoding",
                                 .expected = expected.name,
                                 .admit = lse_table_watch_admit,
                                 .watch = &watch,
                                 .context = load->study};
    expect_all(load, entry, file->text, &expected, &watch);
    options.expected_count = expected.count;
    /* The labels are not known while the table is what gives them. */
    if (!watch.cells.columns.count)
        options.is_label = lse_study_has_label;
    if (!lse_node_text(lse_node_get(entry, "encoding"), &options.encoding, load->error) ||
        !lse_node_text(lse_node_get(entry, "sheet"), &options.sheet, load->error))
        return NULL;
    lse_table *table = lse_table_read(path, &options, load->error);
    lse_table_watch_free(&watch);
    if (!table)
        lse_node_blame(file, load->error);
    else if (*lse_table_skipped(table))
        LSE_LOAD_WARN(load, "%s", lse_table_skipped(table));
    return table;
}

const lse_table *lse_load_table(lse_loader *load, const lse_node *entry, const char *key) {
    const lse_node *node = lse_node_get(entry, key);
    const char *name = "";
    if (!lse_node_text(node, &name, load->error))
        return NULL;
    const char *path = beside_study(load, name);
    struct stat info = {0};
    if (path && stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return LSE_NULL(LSE_REFUSE(
            node, load->error, "%s is not an ordinary file; name a CSV file or a workbook", path));
    const known_table *known = load->tables.items;
    for (size_t i = 0; i < load->tables.count; i++)
        if (known[i].device == info.st_dev && known[i].inode == info.st_ino &&
            lse_word_same(known[i].sheet, sheet_of(entry)))
            return known[i].table;
    known_table *next = path ? lse_grow(&load->tables, 1, sizeof *next) : NULL;
    if (!next)
        return LSE_NULL(LSE_NO_MEMORY(load->error));
    *next = (known_table){info.st_dev, info.st_ino, sheet_of(entry),
                          read_table(load, entry, node, path)};
    return next->table;
}

bool lse_load_column(lse_loader *load, const lse_table *table, const lse_node *node,
                     const char *name, const char *unit, size_t *column) {
    bool own_name = lse_factor_find(load->study, name) != LSE_NONE;
    if (!(own_name ? lse_table_find : lse_table_find_header)(table, name, unit, column,
                                                             load->error))
        return false;
    if (*column != LSE_NONE)
        return true;
    const char **names = LSE_TAKE(&load->scratch, const char *, lse_table_columns(table));
    size_t count = 0;
    for (size_t i = 0; names && i < lse_table_columns(table); i++)
        if (*lse_table_name(table, i))
            names[count++] = lse_table_name(table, i);
    char hint[LSE_MESSAGE_SIZE / 2];
    return LSE_REFUSE(node, load->error, "%s has no column '%s' in its header on line %zu; %s%s",
                      lse_table_file(table), name, lse_table_header_line(table),
                      lse_word_hint(name, names, count, hint, sizeof hint),
                      lse_name_same(node->key, "samples") ? " (column: HEADER says which)" : "");
}

void lse_load_free_tables(lse_loader *load) {
    for (size_t i = 0; i < load->tables.count; i++)
        lse_table_free(((known_table *)load->tables.items)[i].table);
    free(load->tables.items);
}
