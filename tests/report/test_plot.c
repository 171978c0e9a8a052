/* The HTML writer and the plotting, without a study. */
#include "report/plot.h"
#include "support/run.h"

static char *written;
static size_t written_size;

static html page_open(void) {
    return (html){.out = open_memstream(&written, &written_size)};
}

static const char *page_close(html *page) {
    fclose(page->out);
    assert_false(page->scratch.failed);
    lse_arena_free(&page->scratch);
    const char *text = text_format("%s", written);
    free(written);
    return text;
}

static present_axis range(double low, double high, bool log) {
    present_axis axis = present_numbers("x", NULL);
    axis.log = log;
    axis.tight = true;
    present_include_all(&axis, (double[]){low, high}, 2);
    return axis;
}

TEST(arguments_are_escaped_and_the_format_is_not) {
    html page = page_open();
    html_put(&page, "<p title='%s'>%c%s %zu %d%% %.1f %.*g %.10g", "'\"%s", '<', "a&b>\n",
             (size_t)7, -3, 0.26, 2, 1234.0, 1.0000001);
    assert_string_equal(page_close(&page),
                        "<p title='&#39;&#34;%s'>&#60;a&#38;b&#62;  7 -3% 0.3 1.2e+03 1.0000001");
}

TEST(broken_bytes_and_controls_do_not_reach_the_page) {
    html page = page_open();
    html_put(&page, "%s", "°C\xff\x1b<end");
    const char *text = page_close(&page);
    assert_null(strpbrk(text, "\xff\x1b<"));
    assert_contains(text, "°C");
    assert_contains(text, "&#60;end");
}

TEST(long_labels_keep_both_ends_and_whole_characters) {
    char text[PRESENT_LABEL_SIZE], clean[PRESENT_LABEL_SIZE];
    const char *name = "first ääääääääää 界界界界界界界界界界 üüüüüüüüüü last";
    assert_string_equal(present_shorten(name, INFINITY, plot_pixels, text), name);
    for (int width = 20; width < 300; width++) {
        assert_true(present_width(present_shorten(name, width, plot_pixels, text), plot_pixels) <=
                    width);
        assert_string_equal(text, lse_printable(text, clean, sizeof clean));
    }
    assert_contains(text, "first");
    assert_contains(text, "last");
}

static bool is_blue(const present_scale *scale, double value) {
    long colour = strtol(plot_colour(scale, present_scale_step(scale, value)) + 1, NULL, 16);
    return (colour & 0xff) > colour >> 16;
}

TEST(colours_change_side_exactly_at_the_limits) {
    const double limits[][2] = {{3, INFINITY}, {-INFINITY, 3}, {3, 4}, {900, INFINITY}};
    for (size_t i = 0; i < 2 * COUNT(limits); i++) {
        double low = limits[i / 2][0], high = limits[i / 2][1];
        lse_aim aim = isinf(low) ? LSE_BELOW : isinf(high) ? LSE_ABOVE : LSE_BETWEEN;
        lse_limit limit = {.h = aim == LSE_BELOW ? high : low,
                           .h_upper = aim == LSE_BETWEEN ? high : NAN};
        present_scale scale = present_diverging(range(0.5, 60, i % 2), aim, limit);
        for (size_t k = 2; k < scale.steps; k++)
            assert_true(scale.edge[k] > scale.edge[k - 1]);
        const double values[] = {0.5, 3 - 1e-9, 3, 3 + 1e-9, 4 - 1e-9, 4, 60, 900, 1e4};
        for (size_t k = 0; k < COUNT(values); k++)
            assert_int_equal(is_blue(&scale, values[k]), values[k] > low && values[k] < high);
    }
}

TEST(data_lands_where_the_axes_say) {
    html page = page_open();
    plot p = plot_begin(&page, "", PLOT_FULL, 100, range(1, 100, true), range(0, 10, false));
    assert_near(plot_x(&p, 10), p.left + p.width / 2, 1e-9);
    assert_near(plot_x(&p, -INFINITY), p.left, 1e-9);
    assert_near(plot_y(&p, 7.5), p.top + 25, 1e-9);
    plot_line(&p, (double[]){1, 10, 10, 100}, (double[]){10, NAN, 0, 0}, 4,
              (plot_style){PLOT_LINE, PLOT_BLUE, "<fit>"});
    plot_end(&p);
    const char *text = page_close(&page);
    assert_contains(text, text_format("d='M%.1f 8.0M%.1f 108.0L%.1f 108.0'", p.left,
                                      p.left + p.width / 2, p.left + p.width));
    assert_contains(text, "</svg>&#60;fit&#62;</li>");
}

TEST(a_crowd_of_points_stays_small) {
    enum { POINTS = 200000 };
    static double x[POINTS], y[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        x[i] = y[i] = (double)i / POINTS;
    html page = page_open();
    plot p = plot_begin(&page, "", PLOT_HALF, 200, range(0, 1, false), range(0, 1, false));
    plot_points(&p, x, y, POINTS, (plot_style){PLOT_DOT, PLOT_BLUE, NULL});
    plot_end(&p);
    assert_in_range(count_of(page_close(&page), ".01 0z"), 100, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_escaped_and_the_format_is_not),
        cmocka_unit_test(broken_bytes_and_controls_do_not_reach_the_page),
        cmocka_unit_test(long_labels_keep_both_ends_and_whole_characters),
        cmocka_unit_test(colours_change_side_exactly_at_the_limits),
        cmocka_unit_test(data_lands_where_the_axes_say),
        cmocka_unit_test(a_crowd_of_points_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
