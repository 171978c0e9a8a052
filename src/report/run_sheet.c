#include "report/run_sheet.h"

#include "present/text.h"
#include "report/html.h"

#include <math.h>
#include <string.h>

/* In millimetres: what A4 and US Letter have in common within the margins, what the title and the
 * header take of it, and the room that handwriting needs. */
static const double short_side = 186, long_side = 255, head = 48;
static const double to_write_in = 24, for_a_note = 36, lowest_row = 7, highest_row = 14;
static const double letter_width = 2.2, padding = 4, longest_word = 18;

/* A header may break between its words, and a very long label anywhere. */
static double column_width(const lse_form *form, size_t column) {
    double letters = fmin((double)strcspn(form->column[column].header, " "), longest_word);
    for (size_t row = 0; row < form->rows; row++) {
        const char *text = form->field[row * form->columns + column];
        letters = fmax(letters, fmin(present_width(text, present_columns), longest_word));
    }
    double least = column + 1 == form->columns  ? for_a_note
                   : form->column[column].blank ? to_write_in
                                                : 0;
    return fmax(least, letter_width * letters + padding);
}

static void write_style(html *page, const lse_form *form, double width) {
    bool upright = width <= short_side;
    double room = (upright ? long_side : short_side) - head;
    double row = fmax(lowest_row, fmin(room / (double)form->rows, highest_row));
    html_put(
        page,
        "<style>@page{size:%s;margin:12mm}\n"
        "body{font:10pt/1.25 system-ui,'Liberation Sans',sans-serif;color:#000;background:#fff;"
        "margin:0;overflow-wrap:anywhere}\n"
        "@media screen{body{max-width:%.0fmm;margin:12mm auto}}\n"
        "h1{font-size:15pt;margin:0}p{margin:2mm 0;font-size:9pt}\n"
        ".by{display:flex;gap:8mm;margin:6mm 0 4mm}.by span{flex:1;border-bottom:1px solid}\n"
        "table{border-collapse:collapse;table-layout:fixed;width:100%%;font-size:%.1fpt}\n"
        "th,td{border:1px solid #444;padding:0 .3em;text-align:center;box-sizing:border-box}\n"
        "th{padding:1.5mm .3em;border-bottom-width:2px}td{height:%.1fmm}\n"
        "td:first-child{font-weight:700}tr{break-inside:avoid}</style>\n",
        upright ? "portrait" : "landscape", upright ? short_side : long_side,
        fmax(5, 10 * fmin(1, long_side / width)), row);
}

void report_run_sheet(const lse_form *form, FILE *out) {
    html *page = &(html){.out = out};
    double width = 0;
    for (size_t i = 0; i < form->columns; i++)
        width += column_width(form, i);
    html_begin(page, form->title);
    write_style(page, form, width);
    html_put(page,
             "</head><body>\n<h1>%s</h1>\n<p>%s</p>\n"
             "<p class='by'><span>Date</span><span>Operator</span></p>\n<table><thead><tr>",
             form->title, form->remark);
    for (size_t i = 0; i < form->columns; i++)
        html_put(page, "<th style='width:%.2f%%'>%s</th>", 100 * column_width(form, i) / width,
                 form->column[i].header);
    html_put(page, "</tr></thead><tbody>\n");
    for (size_t row = 0; row < form->rows; row++) {
        html_put(page, "<tr>");
        for (size_t i = 0; i < form->columns; i++)
            html_put(page, "<td>%s</td>", form->field[row * form->columns + i]);
        html_put(page, "</tr>\n");
    }
    html_put(page, "</tbody></table>\n</body></html>\n");
}
