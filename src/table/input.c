#include "table/input.h"
#include "base/lines.h"
#include "table/workbook/workbook.h"

/* More than the search for the header looks at. */
enum { FIRST_BYTES = 2 << 20 };

/* Gives the source the whole lines that have been read. False if there are no new ones. */
static bool take_lines(lse_table_input *input) {
    lse_table_source *source = &input->source;
    size_t start = source->end, end = input->length;
    if (input->file && !input->file->ended) {
        end -= source->bytes[end - 1] == '\r'; /* its line feed may be still to come */
        while (end > start && !lse_newline_length(source->bytes, end - 1, end))
            end--;
    }
    if (lse_table_check_text(source->bytes, start, end, input->name, input->encoding_option,
                             &input->fault))
        source->end = end;
    return source->end > start;
}

static bool read_on(lse_table_source *source) {
    lse_table_input *input = (lse_table_input *)source;
    lse_disk_input *file = input->file;
    while (file && !file->ended && !input->fault.code) {
        bool read = lse_disk_read_on(file, file->length + file->length / 4, &input->fault);
        source->bytes = file->bytes;
        input->length = file->length;
        if (read && take_lines(input))
            return true;
    }
    return false;
}

/* The one step that knows the kind of file. `text` gets no items if the bytes serve as they are. */
static bool make_text(lse_table *table, lse_disk_input *file, const lse_table_options *options,
                      lse_growing *text, lse_error *error) {
    bool workbook = lse_is_workbook(file->bytes, file->length);
    if (workbook && options->every_row)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s is a workbook, but a log is CSV; save it as CSV in UTF-8", table->file);
    if (!workbook && options->sheet)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s is no .xlsx workbook, so it has no sheet '%.80s'; leave that out",
                        table->file, options->sheet);
    if (!workbook && !options->encoding)
        return true;
    if (!lse_disk_read_on(file, SIZE_MAX, error))
        return false;
    if (workbook)
        return lse_workbook_rows(table, file->bytes, file->length, options, text, error);
    text->count = file->length;
    text->items =
        lse_text_to_utf8(file->bytes, &text->count, table->file, options->encoding, error);
    return text->items != NULL;
}

bool lse_table_input_start(lse_table_input *input, lse_table *table, lse_disk_input *file,
                           const lse_table_options *options, lse_error *error) {
    *input = (lse_table_input){.encoding_option = options->encoding_option};
    if (!lse_disk_read_on(file, FIRST_BYTES, error) ||
        !make_text(table, file, options, &input->text, error))
        return false;
    const char *bytes = input->text.items ? input->text.items : file->bytes;
    input->file = input->text.items ? NULL : file;
    input->length = input->text.items ? input->text.count : file->length;
    input->name = table->file;
    size_t bom = lse_bom_length(bytes, input->length);
    table->dialect.bom = bom;
    input->source = (lse_table_source){
        bytes, bom, bom, 1, table->sheet ? LSE_SHEET_SEPARATOR : '\0', .read_on = read_on};
    if (!take_lines(input))
        read_on(&input->source);
    return true;
}
