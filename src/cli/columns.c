#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR = 15, WIDEST = 160 };

/* The bounds on F from 0 to 1, with a mark at alpha. */
static void draw_bounds(const present_table *table, char *text) {
    present_bar bar = present_bounds_bar(table->verdict, table->of->knobs->alpha, BAR);
    bool utf8 = cli_utf8();
    for (int i = 0; i < BAR; i++)
        text = stpcpy(text, i == bar.alpha               ? (utf8 ? "│" : "|")
                            : i < bar.from || i > bar.to ? (utf8 ? "·" : ".")
                                                         : (utf8 ? "■" : "#"));
}

/* Returns its width. */
static int cell_text(const present_table *table, size_t column, bool head, char text[WIDEST]) {
    const present_cell *cell = &table->cell[column];
    char raw[PRESENT_LABEL_SIZE];
    if (head)
        present_with_unit(cell->head, cell->unit, raw);
    else if (cell->kind == PRESENT_BOUNDS)
        draw_bounds(table, raw);
    else
        snprintf(raw, sizeof raw, "%s", cell->text);
    return (int)present_width(lse_printable(raw, text, WIDEST), present_columns);
}

static bool takes_colour(FILE *out) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(out)) && !(no_colour && *no_colour) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

/* Prints the table's latest row, or its heads. Unless `print`, it only widens the columns. */
static void set_row(const present_table *table, bool head, int *widths, bool print) {
    int owed = 0; /* spaces are written only before text, so none trail */
    for (size_t column = 0; column < table->columns; column++) {
        char text[WIDEST];
        present_kind kind = table->cell[column].kind;
        int slack = widths[column] - cell_text(table, column, head, text);
        bool right = present_is_figure(&table->cell[column]);
        if (slack < 0 && kind != PRESENT_REMARK)
            widths[column] -= slack;
        owed += 2 + (right ? slack : 0);
        if (print && *text) {
            printf("%*s%s", owed, "", text);
            owed = 0;
        }
        owed += right ? 0 : slack;
    }
}

void cli_table_print(present_table table, size_t count) {
    static const char *const styles[] = {
        [PRESENT_STRONG] = "1;36", [PRESENT_QUIET] = "2", [PRESENT_DOUBTED] = "33"};
    int widths[LSE_MAX_FACTORS + PRESENT_MOST_OTHER_COLUMNS] = {0};
    bool colour = takes_colour(stdout);
    cli_progress_yield();
    for (int print = 0; print < 2; print++) {
        present_table_heads(&table);
        for (size_t row = 0; table.rows && row <= table.rows; row++) {
            if (row)
                present_table_row(&table, row - 1);
            const char *style = !print || !colour ? NULL : row ? styles[table.tone] : "1";
            if (style)
                printf("\033[%sm", style);
            set_row(&table, !row, widths, print);
            fputs(style ? "\033[m\n" : print ? "\n" : "", stdout);
        }
    }
    if (count > table.rows)
        printf("  and %zu more\n", count - table.rows);
    putchar('\n');
}
