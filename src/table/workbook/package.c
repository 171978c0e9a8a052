#include "table/workbook/package.h"

#include <expat.h>
#include <stdio.h>
#include <zip.h>

enum {
    CHUNK = 1 << 14,
    DEEPEST = 64,
    MOST_RELATIONS = 8192,
    LONGEST_PATH = 512,
    LONGEST_TOKEN = 1 << 20
};

bool lse_package_damaged(const lse_package *package, const char *cause) {
    return LSE_FAIL(package->error, LSE_BAD_INPUT,
                    "%s is a damaged workbook (%.200s); copy it again, or open it in a spreadsheet "
                    "and save it as .xlsx",
                    package->name, cause);
}

bool lse_package_fits(const lse_package *package, double bytes) {
    return bytes <= LSE_MAX_TABLE_BYTES ||
           LSE_FAIL(package->error, LSE_BAD_INPUT,
                    "%s is too large once unpacked: the limit for a table is %d MiB; save the "
                    "sheet as CSV, which is smaller",
                    package->name, LSE_MAX_TABLE_BYTES >> 20);
}

bool lse_package_open(lse_package *package, const char *bytes, size_t length, const char *name,
                      lse_error *error) {
    *package = (lse_package){.name = name, .error = error};
    zip_error_t fault;
    zip_error_init(&fault);
    zip_source_t *source = zip_source_buffer_create(bytes, length, 0, &fault);
    package->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &fault) : NULL;
    if (!package->archive) {
        zip_source_free(source);
        lse_package_damaged(package, zip_error_strerror(&fault));
    }
    zip_error_fini(&fault);
    return package->archive != NULL;
}

void lse_package_close(lse_package *package) {
    if (package->archive)
        zip_discard(package->archive);
    lse_arena_free(&package->arena);
}

/* Part names are the same in any letter case, but only an exact one is found without a search. */
static zip_int64_t locate(const lse_package *package, const char *part) {
    zip_int64_t index = zip_name_locate(package->archive, part, 0);
    return index >= 0 ? index : zip_name_locate(package->archive, part, ZIP_FL_NOCASE);
}

bool lse_package_has(const lse_package *package, const char *part) {
    return locate(package, part) >= 0;
}

static const char *after_last(const char *text, char mark) {
    const char *last = strrchr(text, mark);
    return last ? last + 1 : text;
}

const char *lse_xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (!strcmp(after_last(*attributes, ':'), name))
            return attributes[1];
    return "";
}

bool lse_xml_flag(const char **attributes, const char *name) {
    const char *value = lse_xml_attribute(attributes, name);
    return !strcmp(value, "1") || !strcmp(value, "true");
}

typedef struct {
    lse_package *package;
    lse_xml_reader *reader;
    XML_Parser parser;
    lse_growing text;
    size_t depth, tags;
    bool stopped;
} parse;

static void go_on_if(parse *state, bool ok) {
    if (!ok)
        XML_StopParser(state->parser, XML_FALSE);
    state->stopped |= !ok;
}

static void on_open(void *context, const char *element, const char **attributes) {
    parse *state = context;
    state->text.count = 0;
    state->tags++;
    if (!state->stopped)
        go_on_if(state,
                 ++state->depth > DEEPEST
                     ? lse_package_damaged(state->package, "its XML is nested too deep")
                     : state->reader->open(state->reader, after_last(element, ':'), attributes));
}

static void on_text(void *context, const char *text, int length) {
    parse *state = context;
    go_on_if(state, lse_extend(&state->text, text, (size_t)length, 1) ||
                        LSE_NO_MEMORY(state->package->error));
}

static void on_close(void *context, const char *element) {
    parse *state = context;
    state->depth--;
    on_text(state, "", 1);
    if (!state->stopped && state->reader->close)
        go_on_if(state,
                 state->reader->close(state->reader, after_last(element, ':'), state->text.items));
    state->text.count = 0;
}

/* The format forbids one, and its entities could swell without end. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int internal) {
    (void)name, (void)system, (void)public, (void)internal;
    parse *state = context;
    go_on_if(state, lse_package_damaged(state->package, "its XML has a DOCTYPE"));
}

static bool feed(parse *state, zip_file_t *file) {
    lse_package *package = state->package;
    char chunk[CHUNK];
    size_t untagged = 0;
    for (zip_int64_t length = 1; length > 0;) {
        if ((length = zip_fread(file, chunk, sizeof chunk)) < 0)
            return lse_package_damaged(package, zip_file_strerror(file));
        /* The size in the archive's directory may be false. */
        package->unpacked += (size_t)length;
        if (!lse_package_fits(package, (double)package->unpacked))
            return false;
        size_t tags = state->tags;
        if (XML_Parse(state->parser, chunk, (int)length, length == 0) != XML_STATUS_OK)
            return state->stopped ? state->reader->enough
                                  : lse_package_damaged(
                                        package, XML_ErrorString(XML_GetErrorCode(state->parser)));
        /* expat reads an unfinished tag again with each chunk. A cell holds 32,767 characters. */
        untagged = tags == state->tags ? untagged + (size_t)length : 0;
        if (untagged > LONGEST_TOKEN)
            return lse_package_damaged(package, "a value is longer than any cell");
    }
    return true;
}

bool lse_package_read(lse_package *package, const char *part, lse_xml_reader *reader) {
    zip_int64_t index = locate(package, part);
    zip_stat_t about;
    if (index < 0 || zip_stat_index(package->archive, (zip_uint64_t)index, 0, &about) != 0) {
        char cause[LONGEST_PATH];
        snprintf(cause, sizeof cause, "it lacks %s", part);
        return lse_package_damaged(package, cause);
    }
    if (!reader->head_only &&
        !lse_package_fits(package, (double)package->unpacked + (double)about.size))
        return false;
    zip_file_t *file = zip_fopen_index(package->archive, (zip_uint64_t)index, 0);
    if (!file)
        return lse_package_damaged(package, zip_strerror(package->archive));
    parse state = {.package = package, .reader = reader, .parser = XML_ParserCreate(NULL)};
    if (state.parser) {
        XML_SetUserData(state.parser, &state);
        XML_SetElementHandler(state.parser, on_open, on_close);
        XML_SetCharacterDataHandler(state.parser, on_text);
        XML_SetStartDoctypeDeclHandler(state.parser, on_doctype);
    }
    bool ok = state.parser ? feed(&state, file) : LSE_NO_MEMORY(package->error);
    XML_ParserFree(state.parser);
    free(state.text.items);
    zip_fclose(file);
    return ok;
}

typedef struct {
    lse_package *package;
    const char *from;
    lse_growing *relations;
} relation_list;

static bool open_relation(lse_xml_reader *reader, const char *element, const char **attributes) {
    relation_list *list = reader->context;
    if (strcmp(element, "Relationship") != 0)
        return true;
    reader->enough = list->relations->count == MOST_RELATIONS;
    if (reader->enough)
        return false;
    const char *target = lse_xml_attribute(attributes, "Target");
    int folder = *target == '/' ? 0 : (int)(after_last(list->from, '/') - list->from);
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%.*s%s", folder, list->from, target + (*target == '/'));
    lse_arena *arena = &list->package->arena;
    lse_part_link relation = {
        lse_arena_text(arena, lse_xml_attribute(attributes, "Id")),
        lse_arena_text(arena, after_last(lse_xml_attribute(attributes, "Type"), '/')),
        lse_arena_text(arena, path)};
    return (!arena->failed && lse_append(list->relations, &relation, sizeof relation)) ||
           LSE_NO_MEMORY(list->package->error);
}

bool lse_package_relations(lse_package *package, const char *part, lse_growing *relations) {
    const char *file = after_last(part, '/');
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%.*s_rels/%s.rels", (int)(file - part), part, file);
    relation_list list = {package, part, relations};
    return !lse_package_has(package, path) ||
           lse_package_read(package, path,
                            &(lse_xml_reader){.open = open_relation, .context = &list});
}
