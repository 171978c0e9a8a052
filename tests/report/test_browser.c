/* The report as Chromium renders it. Skipped if there is no chromium on PATH. */
#include "support/run.h"

#include <unistd.h>

#define MARKUP "</title></svg><script>ran=1</script><img src=x onerror=ran=1>"
#define LONG_NAME "tris(2,4,6-trimethoxyphenyl)phosphine-on-a-very-long-and-unbroken-support-"

/* Replaces the page by a list of what the browser made of it. */
static const char probe[] =
    "<script>onload = () => {"
    "const all = q => [...document.querySelectorAll(q)], box = e => e.getBoundingClientRect();"
    "const width = document.documentElement.clientWidth, text = q => all(q).map(e => "
    "e.textContent);"
    "const outside = t => { const b = box(t), s = box(t.ownerSVGElement);"
    "  return b.left < s.left - 9 || b.right > s.right + 9 || b.bottom > s.bottom + 4; };"
    "const facts = {"
    "  ran: typeof ran, scripts: all('script').length - 1,"
    "  fetches: all('[src],link,iframe,object').length,"
    "  brokenLinks: all('a').filter(a => !document.getElementById(a.hash.slice(1))).length,"
    "  title: document.title, heading: text('h1')[0], lead: text('.lead')[0],"
    "  sections: all('main>section').map(s => s.id).join(' '),"
    "  plotted: all('main>section').filter(s => [...s.querySelectorAll('figure>svg>path')]"
    "    .some(p => box(p).width > 20)).map(s => s.id).join(' '),"
    "  sideways: document.documentElement.scrollWidth - width,"
    "  scrolled: all('.scroll').filter(e => e.scrollWidth > e.clientWidth + 1).length,"
    "  strayLabels: all('figure>svg text').filter(outside).map(t => t.textContent).join('|'),"
    "  classes: text('#bounds td>span').join(''),"
    "  tiles: text('#window figure text').filter(t => /^[HLU]$/.test(t)).join(''),"
    "  rows: all('#readings tbody tr').length,"
    "  study: text('#study')[0], notes: text('#readings td.text').join('').trim()};"
    "document.documentElement.textContent = 'facts ' + JSON.stringify(facts).replace(/[<>&]/g,"
    "  c => '\\\\u00' + c.charCodeAt().toString(16));"
    "}</script>";

/* The page's own ban on scripts is taken out, both to let the probe run and so that the escaping
 * is tested without it. */
static json_t *render(const char *folder, const char *study) {
    if (SHELL("command -v \"$1\"", "chromium").status != 0)
        skip();
    const char *page = expect_status(LEVELSET("report", study, "-o", "-"), 0).out;
    const char *ban = strstr(page, "<meta http-equiv='Content-Security-Policy'");
    assert_non_null(ban);
    const char *path =
        write_file(folder, "page.html",
                   text_format("%.*s%s%s", (int)(ban - page), page, probe, strchr(ban, '>') + 1));
    run_result browser = finish_program(start_program(
        NULL, WORDS("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                    "--disable-background-networking", "--disable-component-update",
                    "--disable-sync", "--window-size=900,700",
                    text_format("--user-data-dir=%s/profile", folder), "--dump-dom",
                    text_format("file://%s", path), geteuid() == 0 ? "--no-sandbox" : NULL)));
    const char *facts = strstr(expect_status(browser, 0).out, ">facts {");
    assert_non_null(facts);
    json_t *parsed = json_loads(strchr(facts, '{'), JSON_DISABLE_EOF_CHECK, NULL);
    assert_non_null(parsed);
    return parsed;
}

static const char *fact(const json_t *facts, const char *key) {
    const char *text = json_string_value(json_object_get(facts, key));
    assert_non_null(text);
    return text;
}

TEST(the_page_renders_whole_and_users_text_stays_text) {
    const char *folder = scratch_folder();
    const char *study = write_file(
        folder, "s.yaml",
        "title: '" MARKUP "'\n"
        "design:\n"
        "  - {name: ligand, values: ['" MARKUP "', '" LONG_NAME LONG_NAME "A']}\n"
        "  - {name: x, values: [10, 20], unit: '<i>\"&amp;'}\n"
        "environment: [{name: w, values: ['" LONG_NAME "B', \"'><b>\"], weights: [1, 3]}]\n"
        "response: {name: y, unit: '" MARKUP "', above: 0}\n"
        "alpha: 0.5\neps: 0.1\nmodel: {fit: false}\n");
    write_file(folder, "s.measurements.csv",
               "ligand,x,w,y,note\n"
               "\"" MARKUP "\",10,\"" LONG_NAME "B\",1,\"" MARKUP "\"\n"
               "\"" MARKUP "\",10,'><b>,1,\n"
               "\"" MARKUP "\",20,'><b>,-1,\n");
    json_t *facts = render(folder, study);

    assert_string_equal(fact(facts, "ran"), "undefined");
    assert_true(number_at(facts, "scripts") == 0 && number_at(facts, "fetches") == 0);
    assert_string_equal(fact(facts, "title"), MARKUP);
    assert_string_equal(fact(facts, "heading"), MARKUP);
    assert_string_equal(fact(facts, "notes"), MARKUP);
    assert_contains(fact(facts, "study"), "#1 " MARKUP);
    assert_contains(fact(facts, "study"), "x (<i>\"&amp;)");

    assert_contains(fact(facts, "lead"), "Run at ligand " MARKUP ", x 10 ");
    assert_contains(fact(facts, "sections"),
                    "answer window evidence sign study ranking bounds heat convergence");
    assert_contains(fact(facts, "plotted"), "window evidence study heat convergence");
    assert_string_equal(fact(facts, "classes"), "HLUU");
    assert_string_equal(fact(facts, "tiles"), "HLUU");
    assert_true(number_at(facts, "rows") == 3);

    assert_true(number_at(facts, "brokenLinks") == 0);
    assert_true(number_at(facts, "sideways") == 0);
    assert_true(number_at(facts, "scrolled") == 0);
    assert_string_equal(fact(facts, "strayLabels"), "");
    json_decref(facts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_renders_whole_and_users_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
