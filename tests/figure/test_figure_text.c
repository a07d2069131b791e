#include <string.h>

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "present/figure/text.h"
#include "present/text/numbers.h"
#include "present/write/raster.h"
#include "support/testing.h"

#define REPLACEMENT "\xef\xbf\xbd"

static void broken_bytes_are_replaced(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Zürich 東京 \xf0\x9f\x8f\xa0", "Zürich 東京 \xf0\x9f\x8f\xa0"},
        {"Z\xfcrich", "Z" REPLACEMENT "rich"},                 /* Latin-1 */
        {"\xe6\x9d", REPLACEMENT REPLACEMENT},                 /* cut short */
        {"\xc0\xaf", REPLACEMENT REPLACEMENT},                 /* overlong */
        {"\xed\xa0\x80", REPLACEMENT REPLACEMENT REPLACEMENT}, /* a surrogate */
        {"\xef\xbf\xbf", REPLACEMENT},                         /* a noncharacter */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *repaired = zp_repaired_copy(cases[i][0], NULL);
        assert_string_equal(repaired, cases[i][1]);
        free(repaired);
    }
}

static void any_bytes_stay_in_their_column(void **state)
{
    (void)state;
    enum { SIDE = 240, LEFT = 40, TOP = 40, MARGIN = 3 };
    static uint32_t pixels[SIDE * SIDE];
    const zp_image image = {SIDE, SIDE, SIDE, pixels};
    for (unsigned seed = 1; seed <= 60; seed++) {
        zp_random random = {seed};
        char text[200] = "W";
        for (size_t i = 1, length = zp_random_below(&random, sizeof text); i < length; i++)
            text[i] = (char)(1 + zp_random_below(&random, 255));
        const zp_text_style style = {
            .size = 12, .align = seed % 3, .max_lines = (int)(seed % 5), .shrink = seed % 2};
        const double width = zp_random_between(&random, 20, 150);

        memset(pixels, 0, sizeof pixels);
        cairo_t *cr = zp_image_context(&image);
        const double height = zp_draw_text(cr, text, LEFT, TOP, width, &style);
        assert_true(zp_cairo_check(cr, NULL));
        assert_near(zp_measure_text(cr, text, width, &style).y, height, 0);
        cairo_destroy(cr);

        const zp_image ink = zp_image_crop(&image, ZP_TRANSPARENT);
        const int top = (int)(ink.pixels - pixels) / SIDE, left = (int)(ink.pixels - pixels) % SIDE;
        if (left < LEFT - MARGIN || left + ink.width > LEFT + width + MARGIN ||
            top < TOP - MARGIN || top + ink.height > TOP + height + MARGIN ||
            height > 4 * 12 * ZP_LINE_HEIGHT + 1e-9)
            fail_msg("seed %u: the text leaves its column", seed);
    }
}

static void lines_break_between_words(void **state)
{
    (void)state;
    cairo_t *cr = zp_image_context(&(zp_image){1, 1, 1, (uint32_t[]){0}});
    const zp_text_style style = {.size = 10, .max_lines = 9};
    const double word = zp_measure_text(cr, "hidden", 0, &style).x;
    const zp_vec2 wrapped = zp_measure_text(cr, "hidden hidden hidden", 1.7 * word, &style);
    cairo_destroy(cr);
    assert_near(wrapped.x, word, 1e-9);
    assert_near(wrapped.y, 3 * 10 * ZP_LINE_HEIGHT, 1e-9);
}

static void numbers_are_short_and_never_mislead(void **state)
{
    (void)state;
    assert_string_equal(zp_count_text(0).text, "0");
    assert_string_equal(zp_count_text(1234567).text, "1,234,567");
    assert_string_equal(zp_share_text(0, 0).text, "0%");
    assert_string_equal(zp_share_text(1, 2).text, "50.0%");
    assert_string_equal(zp_share_text(1, 400000).text, "0.00025%");
    assert_string_equal(zp_share_text(399999, 400000).text, "99.9%");
    assert_string_equal(zp_time_text(0.054).text, "0.05 ms");
    assert_string_equal(zp_time_text(123.4).text, "123 ms");
    assert_string_equal(zp_time_text(2340).text, "2.3 s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_bytes_are_replaced),
        cmocka_unit_test(any_bytes_stay_in_their_column),
        cmocka_unit_test(lines_break_between_words),
        cmocka_unit_test(numbers_are_short_and_never_mislead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
