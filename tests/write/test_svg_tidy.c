/* Lines as Cairo 1.16 and 1.18 write them, so that both are tested whichever is installed. */
#include <string.h>

#include "present/write/svg_tidy.h"
#include "support/testing.h"

typedef struct example {
    const char *written, *tidied;
} example;

/* They are the lines of one file. */
static void expect_tidied(const example *lines, size_t count)
{
    zp_svg_tidier tidier = {0};
    for (size_t i = 0; i < count; i++) {
        assert_true(zp_tidy_svg_line(&tidier, lines[i].written));
        char *line = strndup(tidier.line.items, tidier.line.count);
        assert_string_equal(line, lines[i].tidied);
        free(line);
    }
    zp_svg_tidier_free(&tidier);
}

static void styles_lose_their_defaults(void **state)
{
    (void)state;
    static const example lines[] = {
        {"<path style=\" stroke:none;fill-rule:nonzero;fill:rgb(100%,20%,0%);fill-opacity:1;\" "
         "d=\"M 1 2 L 3.503906 -4 L 5 6 Z M 1 2 \"/>",
         "<path style=\"fill:#ff3300;\" d=\"M1 2 3.504 -4 5 6Z\"/>"},
        {"<path style=\"fill:none;stroke-linecap:butt;stroke:rgb(0%,0%,40%);stroke-opacity:0.5;"
         "stroke-miterlimit:10;\" transform=\"matrix(1,0,0,1,0,0)\"/>",
         "<path style=\"fill:none;stroke:#000066;stroke-opacity:0.5;\"/>"},
    };
    expect_tidied(lines, ZP_COUNT_OF(lines));
}

static void attributes_lose_their_defaults(void **state)
{
    (void)state;
    static const example lines[] = {
        {"<path fill-rule=\"nonzero\" fill=\"rgb(100%, 20%, 0%)\" fill-opacity=\"1\" "
         "d=\"M 1 2 L 3.503906 -4 L 5 6 Z M 1 2 \"/>",
         "<path fill=\"#ff3300\" d=\"M1 2 3.504 -4 5 6Z\"/>"},
        {"<path fill=\"none\" stroke-linecap=\"butt\" stroke=\"rgb(0%, 0%, 40%)\" "
         "stroke-opacity=\"0.5\" stroke-miterlimit=\"10\" transform=\"matrix(1, 0, 0, 1, 2, 8)\"/>",
         "<path fill=\"none\" stroke=\"#000066\" stroke-opacity=\"0.5\" "
         "transform=\"matrix(1,0,0,1,2,8)\"/>"},
        {"<stop offset=\"0\" stop-color=\"rgb(75.294118%, 0%, 0%)\" stop-opacity=\"1\"/>",
         "<stop offset=\"0\" stop-color=\"#c00000\"/>"},
        {"<path fill-rule=\"evenodd\" fill=\"url(#linear-pattern-0)\" stroke-miterlimit=\"100\"/>",
         "<path fill-rule=\"evenodd\" fill=\"url(#linear-pattern-0)\" stroke-miterlimit=\"100\"/>"},
    };
    expect_tidied(lines, ZP_COUNT_OF(lines));
}

/* Cairo's own numbers depend on how many surfaces other threads have made. */
static void surfaces_are_numbered_as_they_appear(void **state)
{
    (void)state;
    static const example lines[] = {
        {"<image id=\"image90\"/>", "<image id=\"image1\"/>"},
        {"<g id=\"surface12\">", "<g id=\"surface2\">"},
        {"<image id=\"source-47\"/>", "<image id=\"source-3\"/>"},
        {"<use xlink:href=\"#surface12\"/>", "<use xlink:href=\"#surface2\"/>"},
        {"<use xlink:href=\"#source-47\"/>", "<use xlink:href=\"#source-3\"/>"},
        {"<use xlink:href=\"#glyph-0-47\"/>", "<use xlink:href=\"#glyph-0-47\"/>"},
    };
    expect_tidied(lines, ZP_COUNT_OF(lines));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(styles_lose_their_defaults),
        cmocka_unit_test(attributes_lose_their_defaults),
        cmocka_unit_test(surfaces_are_numbered_as_they_appear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
