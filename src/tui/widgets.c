/* Small pictures that several views share: bars, intervals and scroll bars. */
#include "tui/draw.h"

#include <math.h>
#include <string.h>

/* A bar from the left over a share of `width`, to an eighth of a column. */
static void draw_bar(tui_area area, int y, int x, int width, tui_style style, double share) {
    static const char *const parts[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int eighths = share > 0 ? (int)lround(fmin(share, 1) * width * 8) : 0;
    tui_fill(area, y, x, eighths / 8, style, "█");
    tui_text(area, y, x + eighths / 8, style, parts[eighths % 8]);
}

void tui_interval(tui_area area, int y, int x, int width, const lse_verdict *design, double alpha) {
    present_bar bar = present_bounds_bar(design, alpha, width);
    tui_fill(area, y, x + bar.from, bar.to - bar.from + 1,
             tui_class_ink(design->verdict) | TUI_BOLD, bar.from == bar.to ? "●" : "━");
    tui_text(area, y, x + bar.alpha, TUI_PLAIN, design->verdict == LSE_UNDECIDED ? "╋" : "│");
}

void tui_shares(tui_area area, int y, int x, int width, lse_counts counts) {
    const lse_class *classes = present_classes;
    double total = fmax(1, (double)(counts.reliable + counts.undecided + counts.unreliable)),
           sum = 0;
    for (int i = 0, from = 0; i < PRESENT_CLASSES; i++) {
        sum += (double)present_class_count(counts, classes[i]);
        int to = (int)lround(sum / total * width);
        const char letter[] = {(char)classes[i], '\0'};
        tui_fill(area, y, x + from, to - from, tui_class_tile(classes[i]),
                 area.look->colours            ? " "
                 : classes[i] == LSE_UNDECIDED ? "."
                                               : letter);
        const char *name = present_class_name(classes[i]);
        name = area.look->colours && to - from >= (int)strlen(name) + 2 ? name : letter;
        if (to > from)
            tui_text(area, y, x + (from + to - (int)strlen(name)) / 2, tui_class_tile(classes[i]),
                     name);
        from = to;
    }
}

enum { MOST_TABLE_COLUMNS = 8, SHARE_WIDTH = 4, MOST_SHARE_BAR = 20, INNER_BAR = 11 };

/* A head goes on two lines, parted before its last word or its unit. */
static const char *head_line(const present_cell *cell, int line, char text[PRESENT_LABEL_SIZE]) {
    char *gap = strrchr(present_with_unit(cell->head, cell->unit, text), ' ');
    if (gap)
        *gap = '\0';
    return gap ? (line ? gap + 1 : text) : line ? text : "";
}

static void draw_cells(tui_area line, const present_table *table, const int *widths, int head) {
    static const tui_style tones[] = {TUI_PLAIN, TUI_ACCENT | TUI_BOLD, TUI_DIM, TUI_WARNING};
    char text[PRESENT_LABEL_SIZE];
    for (int i = 0, x = 0; i < (int)table->columns; x += widths[i++] + 2) {
        const present_cell *cell = &table->cell[i];
        /* A share's bar runs on from the last column, and takes its room within any other. */
        bool bar = cell->kind == PRESENT_SHARE, last = i + 1 == (int)table->columns;
        int width = !bar   ? widths[i]
                    : last ? (head < 0 ? SHARE_WIDTH : widths[i])
                           : widths[i] - INNER_BAR;
        if (cell->kind == PRESENT_REMARK)
            tui_text(line, 0, x, tones[table->tone], cell->text);
        else
            tui_field(line, 0, x, width, cell->kind == PRESENT_WORD ? TUI_LEFT : TUI_RIGHT,
                      head < 0 ? tones[table->tone] : TUI_BOLD,
                      head < 0 ? cell->text : head_line(cell, head, text));
        if (bar && head < 0)
            draw_bar(line, 0, x + width + 1,
                     last ? tui_min(line.width - x - width - 2, MOST_SHARE_BAR) : INNER_BAR - 1,
                     TUI_ACCENT, table->share);
    }
}

int tui_table(tui_area area, present_table table, size_t first) {
    int widths[MOST_TABLE_COLUMNS] = {0}, total = -2;
    char text[PRESENT_LABEL_SIZE];
    for (size_t row = 0; row < table.rows; row++) {
        present_table_row(&table, row);
        for (size_t i = 0; i < table.columns && table.cell[i].kind != PRESENT_REMARK; i++)
            for (int line = -1; line < 2; line++)
                widths[i] =
                    tui_max(widths[i],
                            tui_width(area.look, line < 0 ? table.cell[i].text
                                                          : head_line(&table.cell[i], line, text)));
    }
    present_table_heads(&table);
    for (size_t i = 0; i < table.columns; i++) {
        widths[i] += table.cell[i].kind == PRESENT_SHARE && i + 1 < table.columns ? INNER_BAR : 0;
        total += widths[i] + 2;
    }
    for (size_t widest = 0; total >= area.width; total--, widths[widest]--)
        for (size_t i = 0; i < table.columns; i++)
            widest = widths[i] > widths[widest] ? i : widest;
    for (int y = 0; y < area.height && first + (size_t)y < table.rows + 2; y++) {
        if (y >= 2)
            present_table_row(&table, first + (size_t)y - 2);
        draw_cells(tui_part(area, y, 0, 1, area.width), &table, widths, y < 2 ? y : -1);
    }
    tui_scrollbar(tui_part(area, 2, 0, area.height, area.width), first, table.rows);
    return total;
}

static int label_start(const tui_strip *strip, int centre, int width) {
    return tui_clamp(centre - (width - 1) / 2, 0, strip->line.width - width);
}

tui_strip tui_strip_begin(tui_area line, int most, int centre, const char *selected) {
    tui_strip strip = {.line = line, .most = most};
    int width = tui_min(tui_width(line.look, selected), most);
    strip.selected_from = label_start(&strip, centre, width);
    strip.selected_to = strip.selected_from + width;
    tui_field(line, 0, strip.selected_from, width, TUI_LEFT, TUI_SELECTED | TUI_BOLD, selected);
    return strip;
}

void tui_strip_add(tui_strip *strip, int centre, const char *text) {
    int width = tui_min(tui_width(strip->line.look, text), strip->most);
    int start = label_start(strip, centre, width);
    if (width == 0)
        return;
    /* Labels with others left out between them need more air. */
    if (start < strip->free_from + strip->skipped) {
        strip->skipped = true;
        return;
    }
    strip->skipped = false;
    strip->free_from = start + width + 1;
    if (start > strip->selected_to || start + width < strip->selected_from)
        tui_field(strip->line, 0, start, width, TUI_LEFT, TUI_PLAIN, text);
}

int tui_tabs(tui_area line, tui_tab *tabs, size_t count, size_t selected) {
    enum { ARROWS = 2 };
    int total = 0, x = 0;
    for (size_t i = 0; i < count; i++)
        total += tabs[i].width = tui_width(line.look, tabs[i].text) + 2;
    int room = line.width - (total > line.width ? ARROWS : 0) - tabs[selected].width;
    size_t first = selected, end = selected + 1;
    for (bool grew = true; grew;) {
        bool right = end < count && tabs[end].width <= room;
        room -= right ? tabs[end++].width : 0;
        bool left = first > 0 && tabs[first - 1].width <= room;
        room -= left ? tabs[--first].width : 0;
        grew = left || right;
    }
    if (first > 0)
        x = tui_text(line, 0, x, tabs[first - 1].style, "‹");
    for (size_t i = 0; i < count; i++) {
        tabs[i].x = x;
        if (i >= first && i < end)
            x = tui_print(line, 0, x, tabs[i].style, " %s ", tabs[i].text);
        tabs[i].width = x - tabs[i].x;
    }
    return end < count ? tui_text(line, 0, x, tabs[end].style, "›") : x;
}

size_t tui_scroll(size_t first, size_t selected, size_t count, int visible) {
    size_t shown = (size_t)tui_max(visible, 1), margin = shown > 6 ? 1 : 0;
    if (count <= shown)
        return 0;
    if (selected + 2 < first || selected > first + shown + 1)
        first = selected > shown / 2 ? selected - shown / 2 : 0;
    else if (selected < first + margin)
        first = selected > margin ? selected - margin : 0;
    else if (selected + margin >= first + shown)
        first = selected + margin + 1 - shown;
    return tui_scroll_limit(first, count, visible);
}

size_t tui_scroll_limit(size_t first, size_t count, int visible) {
    size_t shown = (size_t)tui_max(visible, 1);
    return count <= shown ? 0 : first < count - shown ? first : count - shown;
}

void tui_scrollbar(tui_area area, size_t first, size_t count) {
    size_t height = (size_t)area.height;
    if (count <= height)
        return;
    size_t size = height * height / count + 1;
    size_t start = (first * (height - size) + (count - height) / 2) / (count - height);
    for (size_t y = 0; y < height; y++) {
        bool thumb = y >= start && y < start + size;
        tui_text(area, (int)y, area.width - 1, thumb ? TUI_ACCENT : TUI_DIM, thumb ? "┃" : "┊");
    }
}

size_t tui_step(size_t index, int step, size_t count) {
    long long moved = (long long)index + step;
    return moved < 0 || count == 0 ? 0 : (size_t)moved >= count ? count - 1 : (size_t)moved;
}

int tui_steps(tui_area line, int x, tui_style from, int count, int direction) {
    for (int i = 0; i < count; i++)
        x = tui_text(line, 0, x, from + i * direction, tui_shade(line.look, from + i * direction));
    return x;
}
