#include "log/sheet.h"

#include "base/lines.h"
#include "base/words.h"

#include <string.h>

static bool is_blank(const char *text, size_t length) {
    size_t bom = lse_bom_length(text, length);
    return bom + strspn(text + bom, " \t\r\n") >= length;
}

static bool decode_rows(lse_sheet *sheet, lse_error *error) {
    sheet->row = LSE_TAKE(&sheet->arena, lse_row, sheet->count);
    sheet->faulty = LSE_TAKE(&sheet->arena, bool, sheet->count);
    if (sheet->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0, field = 0; i < sheet->count; i++) {
        lse_cells cells = lse_sheet_cells(sheet, i);
        sheet->faulty[i] = !lse_row_decode(&cells, LSE_EXCUSE_EXCLUDED, &sheet->arena,
                                           &sheet->row[i], &field, NULL);
        if (sheet->faulty[i] &&
            !lse_row_decode(&cells, LSE_EXCUSE_ALL, &sheet->arena, &sheet->row[i], &field, error))
            return lse_cell_blame(&cells, field, error);
    }
    return true;
}

bool lse_sheet_parse(lse_sheet *sheet, const lse_study *study, const char *text, size_t length,
                     const char *name, lse_error *error) {
    lse_layout *layout = &sheet->layout;
    if (!lse_layout_init(layout, study, error))
        return false;
    if (is_blank(text, length)) {
        for (size_t field = 0; field <= lse_field(study, LSE_FIELD_RUN); field++)
            if (lse_field_role_of(study, field).kind != LSE_FIELD_SD)
                lse_layout_add(layout, field);
        return true;
    }
    lse_table_options options = lse_layout_options(layout);
    options.encoding_option = "the study's key log_encoding";
    options.every_row = true;
    options.stamp_columns = LSE_WORDS(study->log_columns.time, study->log_columns.run);
    sheet->table = lse_table_parse(text, length, name, &options, error);
    if (!sheet->table || !lse_layout_find(layout, sheet->table, error))
        return false;
    sheet->count = lse_table_rows(sheet->table);
    return decode_rows(sheet, error);
}

void lse_sheet_free(lse_sheet *sheet) {
    lse_table_free(sheet->table);
    lse_arena_free(&sheet->layout.arena);
    lse_arena_free(&sheet->arena);
    *sheet = (lse_sheet){0};
}
