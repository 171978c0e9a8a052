/* Writing a table for people to fill in. */
#include "levelset/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xlsxwriter.h>

enum { HEADER_ROW = 3, A4 = 9, ROW_HEIGHT = 24, NARROWEST = 8, WIDEST = 40, TO_WRITE_IN = 16 };

static const char *field_at(const lse_form *form, size_t row, size_t column) {
    return form->field[row * form->columns + column];
}

void lse_form_write_csv(const lse_form *form, FILE *out) {
    fputs("\xEF\xBB\xBF", out); /* or Excel takes the file for Windows-1252 */
    for (size_t row = 0; row <= form->rows; row++)
        for (size_t i = 0; i < form->columns; i++) {
            const char *text = row ? field_at(form, row - 1, i) : form->column[i].header;
            if (row && form->column[i].numeric)
                fputs(text, out);
            else
                lse_csv_write_text(out, text);
            fputc(i + 1 < form->columns ? ',' : '\n', out);
        }
}

static lxw_format *boxed(lxw_workbook *book, bool text) {
    lxw_format *format = workbook_add_format(book);
    if (format) {
        format_set_border(format, LXW_BORDER_THIN);
        format_set_align(format, LXW_ALIGN_CENTER);
        format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
        /* What is typed into such a cell stays as typed: 7/8 becomes no date. */
        format_set_num_format(format, text ? "@" : "General");
    }
    return format;
}

static double column_width(const lse_form *form, size_t column) {
    size_t width = form->column[column].blank ? TO_WRITE_IN : NARROWEST;
    for (size_t row = 0; row <= form->rows; row++) {
        const char *text = row ? field_at(form, row - 1, column) : form->column[column].header;
        width = strlen(text) + 3 > width ? strlen(text) + 3 : width;
    }
    return column + 1 == form->columns ? WIDEST : fmin((double)width, WIDEST);
}

static lxw_error fill_sheet(lxw_workbook *book, const lse_form *form) {
    lxw_worksheet *sheet = workbook_add_worksheet(book, "Runs");
    lxw_format *title = workbook_add_format(book), *header = boxed(book, true);
    lxw_format *text = boxed(book, true), *number = boxed(book, false);
    if (!sheet || !title || !header || !text || !number)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    format_set_bold(title);
    format_set_font_size(title, 14);
    format_set_bold(header);
    format_set_bg_color(header, 0xE3E6E9);
    worksheet_freeze_panes(sheet, HEADER_ROW + 1, 0);
    worksheet_repeat_rows(sheet, HEADER_ROW, HEADER_ROW);
    worksheet_set_landscape(sheet);
    worksheet_set_paper(sheet, A4);
    worksheet_fit_to_pages(sheet, 1, 0);
    lxw_error fault = worksheet_write_string(sheet, 0, 0, form->title, title);
    fault = fault ? fault : worksheet_write_string(sheet, 1, 0, form->remark, NULL);
    for (lxw_col_t i = 0; !fault && i < form->columns; i++) {
        worksheet_set_column(sheet, i, i, column_width(form, i), NULL);
        fault = worksheet_write_string(sheet, HEADER_ROW, i, form->column[i].header, header);
    }
    for (size_t row = 0; !fault && row < form->rows; row++) {
        lxw_row_t at = (lxw_row_t)(HEADER_ROW + 1 + row);
        fault = worksheet_set_row(sheet, at, ROW_HEIGHT, NULL);
        for (lxw_col_t i = 0; !fault && i < form->columns; i++) {
            const char *field = field_at(form, row, i);
            bool numeric = form->column[i].numeric;
            fault = numeric && *field
                        ? worksheet_write_number(sheet, at, i, strtod(field, NULL), number)
                        : worksheet_write_string(sheet, at, i, field, numeric ? number : text);
        }
    }
    return fault;
}

bool lse_form_write_workbook(const lse_form *form, const char *path, lse_error *error) {
    lxw_workbook *book = workbook_new(path);
    if (!book)
        return LSE_NO_MEMORY(error);
    lxw_error fault = fill_sheet(book, form);
    if (fault)
        lxw_workbook_free(book);
    else
        fault = workbook_close(book);
    return !fault || LSE_FAIL(error, LSE_FAILED, "cannot write %s: %s", path, lxw_strerror(fault));
}
