#include "cli/structure.h"

#include "present/effects.h"

#include <string.h>

enum { MOST_FACTORS = 30, MOST_EIGENVALUES = 5, WIDTH = 66, HEIGHT = 15, MARGIN = 10 };

/* Enough digits to tell the ends of an axis apart. */
static const char *end_of(const present_axis *axis, bool high, char text[LSE_NUMBER_SIZE]) {
    double value = high ? axis->high : axis->low;
    return present_number(value, (axis->log ? value : axis->high - axis->low) / 100, text);
}

static void print_canvas(const present_chart *chart, char canvas[HEIGHT][WIDTH]) {
    bool utf8 = cli_utf8();
    char text[LSE_NUMBER_SIZE];
    for (int row = HEIGHT - 1; row >= 0; row--) {
        int length = WIDTH;
        while (length && canvas[row][length - 1] == ' ')
            length--;
        printf("%*s %s%.*s\n", MARGIN, row % (HEIGHT - 1) ? "" : end_of(&chart->y, row, text),
               utf8 ? "│" : "|", length, canvas[row]);
    }
    printf("%*s %s", MARGIN, "", utf8 ? "└" : "+");
    for (int column = 0; column < WIDTH; column++)
        fputs(utf8 ? "─" : "-", stdout);
    printf("\n%*s  %-*.2f%s%*.2f\n\n", MARGIN, "", WIDTH / 2 - 7, chart->x.low, chart->x.name,
           WIDTH / 2 - 8, chart->x.high);
}

/* In plain characters, so that it survives a pipe or a pasted message. */
static void print_plot(const present_subject *of, size_t directions) {
    const lse_response *response = present_response_of(of);
    present_chart chart = present_directions_chart(of, directions);
    char canvas[HEIGHT][WIDTH], low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
    double sum[HEIGHT][WIDTH] = {{0}}, count[HEIGHT][WIDTH] = {{0}},
           many = 1 + (double)of->structure->points / 400;
    memset(canvas, ' ', sizeof canvas);
    for (present_role role = PRESENT_GUIDE; role <= PRESENT_READING; role++) {
        const present_series *s = &chart.series[role];
        for (size_t i = 0; i < s->count; i++) {
            int y = present_axis_step(&chart.y, s->y[i], HEIGHT),
                x = present_axis_step(&chart.x, s->x[i], WIDTH);
            if (role == PRESENT_SHADED)
                canvas[y][x] =
                    (char)('0' +
                           present_axis_step(&chart.z, (sum[y][x] += s->z[i]) / ++count[y][x], 10));
            else
                canvas[y][x] = (char)(role == PRESENT_GUIDE  ? '.'
                                      : ++count[y][x] > many ? 'O'
                                                             : 'o');
        }
    }
    if (directions == 1)
        cli_line(stdout, "%s%s%s%s against the first direction (o runs, O many, . the fit)",
                 response->name, *response->unit ? " in " : "", response->unit,
                 response->log ? ", on a log scale," : "");
    else
        cli_line(stdout, "%s over the first and second directions (0 is %s, 9 is %s%s%s)",
                 response->name, end_of(&chart.z, false, low), end_of(&chart.z, true, high),
                 present_gap(response->unit), response->unit);
    print_canvas(&chart, canvas);
}

static void list_factor(present_table *table, size_t f) {
    const lse_influence *influence = &table->of->structure->factor[f];
    const lse_factor *factor = &table->of->study->factor[f];
    const char *role = f >= table->of->study->design_factors ? "environment" : "";
    char one[LSE_NUMBER_SIZE], other[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_WORD, "factor", "", "%s", factor->name);
    for (size_t a = 0; a < table->of->structure->directions; a++) {
        const lse_interval *weight = &influence->weight[a];
        present_add(table, PRESENT_FIGURE, a ? "second" : "weight", "", "%s",
                    present_number(weight->value, 0.001, one));
        present_add(table, PRESENT_FIGURE, "95% interval", "", "%6s to %6s",
                    present_number(weight->low, 0.001, one),
                    present_number(weight->high, 0.001, other));
    }
    if (influence->standing != LSE_FACTOR_FREE)
        role = influence->standing == LSE_FACTOR_HELD ? "constant" : "tied to others";
    if (influence->standing == LSE_FACTOR_FREE && influence->place[0])
        present_add(table, PRESENT_WORD, "", "", "%s%s%.32s to %.32s", role, *role ? ", " : "",
                    factor->labels[influence->end_level[0]],
                    factor->labels[influence->end_level[1]]);
    else
        present_add_prose(table, "", role);
}

static void list_eigenvalue(present_table *table, size_t i) {
    const lse_structure *s = table->of->structure;
    const lse_interval *e = &s->eigenvalue[i];
    present_add(table, PRESENT_FIGURE, "eigenvalues of", lse_method_name(s->eigenvalue_method),
                "%.4g", e->value);
    present_add(table, PRESENT_WORD, "95% interval", "", "%.3g to %.3g", e->low, e->high);
}

void cli_structure_text(const present_subject *of) {
    const lse_structure *s = of->structure;
    size_t factors = of->study->factors, method = s->method;
    char text[LSE_MESSAGE_SIZE];
    cli_paragraph(stdout, "%s", present_effects_lead(of, text));
    putchar('\n');
    cli_table_print(present_table_of(of, present_list_effects, s->by_effect, factors, MOST_FACTORS),
                    factors);
    cli_paragraph(stdout, "%s", present_effects_meaning);
    for (size_t i = 0; i < s->notes; i++)
        cli_paragraph(stdout, "Note: %s", s->note[i]);
    putchar('\n');
    cli_paragraph(stdout, "%s", present_directions_meaning);
    putchar('\n');
    cli_paragraph(stdout, "%s %s", s->verdict, s->scatter_text);
    putchar('\n');
    for (size_t directions = 1; directions <= s->directions; directions++)
        print_plot(of, directions);
    cli_paragraph(stdout, "%s%s", s->drivers_text,
                  lse_structure_found(s) ? "" : " The weights are only a guess.");
    cli_table_print(present_table_of(of, list_factor, s->ranking, factors, MOST_FACTORS), factors);
    cli_paragraph(stdout, "%s", present_steadiness(s, text));
    puts("Variance predicted in held-out runs, and the angle to the direction above:");
    cli_table_print(present_table_of(of, present_list_methods, s->compared ? NULL : &method,
                                     s->compared ? LSE_METHODS : 1, SIZE_MAX),
                    0);
    cli_table_print(present_table_of(of, list_eigenvalue, NULL, s->eigenvalues, MOST_EIGENVALUES),
                    s->eigenvalues);
    cli_paragraph(stdout, "%s", s->monotone_text);
    if (s->has_corners) {
        cli_table_print(present_table_of(of, present_list_corners, NULL, factors, MOST_FACTORS),
                        factors);
        puts("A ? marks a side that is uncertain. --queue-corners adds both runs as pending.");
    }
}
