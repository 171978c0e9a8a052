/* The flags that the Makefile finds, where pkg-config says what it says on other systems. */
#include "support/run.h"

static const char *commands(const char *folder) {
    write_file(folder, "ncursesw.pc",
               "Name: n\nDescription: n\nVersion: 6\nCflags: -DNCURSES_WIDECHAR\n");
    const char *const others[] = {"lapacke", "yaml-0.1", "nlopt", "libutf8proc", "jansson",
                                  "libzip",  "zlib",     "expat", "xlsxwriter"};
    for (size_t i = 0; i < COUNT(others); i++)
        write_file(folder, text_format("%s.pc", others[i]),
                   "Name: n\nDescription: n\nVersion: 1\n");
    const char *script = "unset MAKEFLAGS PKG_CONFIG_PATH; export PKG_CONFIG_LIBDIR=$1; "
                         "make -s packages-present && make -n BUILD=$1/build";
    run_result run = SHELL(script, folder);
    assert_string_equal(expect_status(run, 0).err, "");
    return run.out;
}

TEST(the_flags_of_curses_are_kept_and_openblas_needs_no_pkg_config_file) {
    const char *text = commands(scratch_folder());
    assert_contains(text, " -DNCURSES_WIDECHAR ");
    assert_contains(text, " -isystem /usr/include/openblas ");
    assert_contains(text, " -lopenblas ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flags_of_curses_are_kept_and_openblas_needs_no_pkg_config_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
