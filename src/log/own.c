/* The columns that the user has added to the log. */
#include "log/handle.h"

static lse_own_columns copy_columns(const lse_sheet *sheet, lse_arena *arena) {
    size_t width = sheet->table ? lse_table_columns(sheet->table) : 0, count = 0;
    size_t *column = LSE_TAKE(arena, size_t, width);
    for (size_t c = 0; column && c < width; c++)
        if (sheet->layout.field[c] == LSE_NONE)
            column[count++] = c;
    const char **header = LSE_TAKE(arena, const char *, count),
               **text = LSE_TAKE(arena, const char *, (sheet->count * count));
    for (size_t i = 0; !arena->failed && i < count; i++) {
        header[i] = lse_arena_text(arena, lse_table_header(sheet->table, column[i]));
        for (size_t row = 0; row < sheet->count; row++)
            text[row * count + i] =
                lse_arena_text(arena, lse_table_text(sheet->table, row, column[i]));
    }
    return (lse_own_columns){count, header, text};
}

lse_own_columns *lse_log_own_columns(lse_log *log, lse_error *error) {
    lse_files files;
    if (!lse_files_lock(&files, log->path, LSE_TO_READ, error))
        return NULL;
    lse_view view;
    lse_arena arena = {0};
    log->unseen |= !lse_log_is_current(log);
    bool ok = lse_log_load(log, &files, &view, error);
    lse_files_unlock(&files);
    lse_own_columns own = ok ? copy_columns(&view.sheet, &arena) : (lse_own_columns){0};
    lse_view_free(&view);
    return lse_result_new(&own, sizeof own, ok, &arena, error);
}

void lse_own_columns_free(lse_own_columns *columns) {
    lse_result_free(columns);
}
