/* The manual's links lead somewhere, and the README leads to every page. */
#include "support/support.h"

#include <ctype.h>
#include <glob.h>

static glob_t pages;

/* Whether a heading has that anchor, as GitHub spells them. */
static bool has_anchor(const char *text, const char *anchor) {
    for (const char *at = text; (at = strstr(at, "# ")); at++) {
        const char *rest = anchor;
        for (at += strlen("# "); *at != '\n'; at++) {
            int letter = *at == ' ' ? '-' : tolower((unsigned char)*at);
            if (letter == *rest)
                rest++;
            else if (isalnum(letter) || letter == '-')
                break;
        }
        if (*at == '\n' && !*rest)
            return true;
    }
    return false;
}

static void check_link(const char *page, const char *link) {
    const char *slash = strrchr(page, '/');
    int folder = slash ? (int)(slash + 1 - page) : 0, file = (int)strcspn(link, "#");
    const char *target = read_file(file ? text_format("%.*s%.*s", folder, page, file, link) : page);
    if (!target || (link[file] && !has_anchor(target, link + file + 1)))
        fail_msg("%s has a broken link: %s", page, link);
}

TEST(every_link_leads_to_a_file_and_a_heading) {
    for (size_t i = 0; i < pages.gl_pathc; i++)
        for (const char *at = read_file(pages.gl_pathv[i]); (at = strstr(at, "]("));) {
            at += strlen("](");
            check_link(pages.gl_pathv[i], text_format("%.*s", (int)strcspn(at, ")"), at));
        }
}

TEST(the_readme_lists_every_page) {
    const char *readme = read_file("README.md");
    for (size_t i = 0; i < pages.gl_pathc; i++)
        if (strcmp(pages.gl_pathv[i], "README.md") != 0)
            assert_contains(readme, text_format("](%s)", pages.gl_pathv[i]));
}

int main(void) {
    if (glob("{README,CHANGELOG,docs/*,docs/*/*}.md", GLOB_BRACE, NULL, &pages) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_leads_to_a_file_and_a_heading),
        cmocka_unit_test(the_readme_lists_every_page),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&pages);
    return failures;
}
