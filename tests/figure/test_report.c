/* The HTML report, in a browser. Any error in the page, or any request, fails the test. */
#include <math.h>

#include "support/browser.h"
#include "support/pictures.h"

#define MARKUP "</script><img src=x onerror=window.broken=1><!--"
#define READOUT "document.getElementById('readout').textContent"
#define MISTAKE "document.getElementById('mistake').innerText"
#define FOCUS "document.activeElement.id"

/* The later ramp is in front on the left of the picture, and the painter shows it on both sides. */
static void open_report(void)
{
    folder_write(
        "ramps.json",
        "{\"version\": 1, \"caption\": \"" MARKUP "\", \"objects\": ["
        "{\"name\": \"" MARKUP "\", \"polygon\": [[-2,-1,-1], [2,-1,1], [2,1,1], [-2,1,-1]]},"
        "{\"name\": \"later\", \"polygon\": [[-2,-1,1], [2,-1,-1], [2,1,-1], [-2,1,1]]}]}");
    shell_ok("zpaint compare ramps.json -b painter,wireframe,zbuffer --size 100x60 --eye 0,0,9 "
             "--up 0,1,0 --ortho 3 --title '" MARKUP "' -o report.html");
    browser_open("report.html");
}

/* The left and the right one of the pictures, and then of the maps. */
static const char *caption(int index)
{
    return browser_text("document.querySelectorAll('figcaption span')[%d].textContent", index);
}

static const char *place_of_images(void)
{
    return browser_text("[...new Set([...document.querySelectorAll('.pane img')].map((image) => {"
                        "  const own = image.getBoundingClientRect();"
                        "  const pane = image.closest('.pane').getBoundingClientRect();"
                        "  return (own.width / pane.width).toFixed(1) + ' ' +"
                        "         Math.abs((own.left - pane.left) / own.width).toFixed(2);"
                        "}))].join()");
}

static void it_shows_the_counts_and_keeps_names_as_text(void **state)
{
    (void)state;
    open_report();
    browser_wait_for("[...document.images].every((image) => image.naturalWidth === 100)");
    assert_true(browser_number("document.images.length") == 4);
    assert_string_equal(browser_text("typeof window.broken"), "undefined");
    assert_string_equal(browser_text("document.querySelector('h1').textContent"), MARKUP);
    assert_contains(browser_text("document.getElementById('findings').textContent"), MARKUP);
    assert_contains(browser_text("document.getElementById('command').textContent"),
                    "zpaint compare ramps.json -b painter,");
    assert_contains(browser_text("document.getElementById('counts').innerText"),
                    "Painter\t1,600\t50%\t1,600\t0\t0\t2");

    browser_resize(360, 640);
    assert_true(browser_number("document.documentElement.scrollWidth") <= 360);
}

static void the_pointer_finds_the_cause(void **state)
{
    (void)state;
    open_report();
    browser_click("#maps", 0.705, 0.51);
    assert_contains(browser_text(READOUT), "Pixel 70,30Painter: intersection; it shows \"later\"");
    assert_contains(browser_text(READOUT), "Z-buffer: right");
    browser_click("#pictures", 0.305, 0.51);
    assert_contains(browser_text(READOUT), "Pixel 30,30Painter: right");

    browser_click("#findings button", 0.5, 0.5);
    assert_contains(browser_text(MISTAKE), "1,600 pixels, intersection");
    assert_contains(browser_text(MISTAKE), MARKUP);
}

static void press_until_focus(const char *id)
{
    for (int i = 0; i < 10 && browser_number("+(" FOCUS " === '%s')", id) == 0; i++)
        browser_press("Tab");
    assert_string_equal(browser_text(FOCUS), id);
}

static void the_keyboard_does_everything(void **state)
{
    (void)state;
    open_report();
    press_until_focus("right");
    browser_press("ArrowUp");
    assert_string_equal(caption(3), "Wireframe: not judged");
    press_until_focus("wipe");
    browser_press("Home");
    browser_press("ArrowRight");
    press_until_focus("pictures");
    browser_press("]");
    assert_contains(
        browser_text("getComputedStyle(document.querySelector('#maps .right')).clipPath"), "6%");

    browser_press("ArrowLeft");
    assert_contains(browser_text(READOUT), "Pixel 49,30Painter: right");
    browser_press("ArrowRight");
    assert_contains(browser_text(READOUT), "Pixel 50,30Painter: intersection");
    assert_string_equal(place_of_images(), "1.0 0.00");
    browser_press("+");
    assert_string_equal(place_of_images(), "2.0 0.25");
    browser_press("0");
    assert_string_equal(place_of_images(), "1.0 0.00");
}

static void send_mouse(const char *type, double across)
{
    const char *const box = "document.getElementById('pictures').getBoundingClientRect()";
    const double x = browser_number("%s.left + %g * %s.width", box, across, box);
    const double y = browser_number("%s.top + 100", box);
    browser_command("Input.dispatchMouseEvent",
                    json_pack("{ss sf sf ss si si si}", "type", type, "x", x, "y", y, "button",
                              "left", "clickCount", 1, "deltaX", 0, "deltaY", -250));
}

static void drag(double from, double to)
{
    send_mouse("mousePressed", from);
    send_mouse("mouseMoved", to);
    send_mouse("mouseReleased", to);
}

static void the_mouse_wipes_zooms_and_pans(void **state)
{
    (void)state;
    open_report();
    drag(browser_number("+document.getElementById('wipe').value") / 100, 0.2);
    assert_string_equal(browser_text("document.getElementById('wipe').value"), "20");
    send_mouse("mouseWheel", 0.8);
    browser_wait_for("document.getElementById('zoom').textContent === '2×'");
    assert_string_equal(place_of_images(), "2.0 0.40");
    drag(0.5, 0.9);
    assert_string_equal(place_of_images(), "2.0 0.20");
}

static void open_demo(const char *arguments)
{
    shell_ok("zpaint compare demo:%s -o report.html", arguments);
    browser_open("report.html");
}

/* `side` is left, right, top, bottom, width or height. */
static double box_of(const char *selector, const char *side)
{
    return browser_number("document.querySelector('%s').getBoundingClientRect().%s", selector,
                          side);
}

static void assert_within(const char *inner, const char *outer)
{
    assert_true(box_of(inner, "left") >= box_of(outer, "left") &&
                box_of(inner, "right") <= box_of(outer, "right") &&
                box_of(inner, "top") >= box_of(outer, "top") &&
                box_of(inner, "bottom") <= box_of(outer, "bottom"));
}

static void touch(const char *type, const zp_vec2 *fingers, size_t count)
{
    json_t *points = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            points, json_pack("{sf sf si}", "x", fingers[i].x, "y", fingers[i].y, "id", (int)i));
    browser_command("Input.dispatchTouchEvent",
                    json_pack("{ss so}", "type", type, "touchPoints", points));
}

/* Each finger moves by `step`, `steps` times. A second one goes the other way. */
static void swipe(zp_vec2 from, size_t count, zp_vec2 step, int steps)
{
    for (int i = 0; i <= steps; i++) {
        const zp_vec2 fingers[] = {{from.x + i * step.x, from.y + i * step.y},
                                   {from.x - 40 - i * step.x, from.y - i * step.y}};
        touch(i == 0 ? "touchStart" : "touchMove", fingers, count);
    }
    touch("touchEnd", NULL, 0);
}

static void a_phone_shows_all_of_it_and_takes_taps_pinches_and_swipes(void **state)
{
    (void)state;
    open_demo("city:2000 --best-order");
    browser_resize(390, 720);
    browser_command("Emulation.setTouchEmulationEnabled", json_pack("{sb}", "enabled", true));
    assert_string_equal(
        browser_text(
            "[...document.querySelectorAll('td, button, select, .number')].filter((part) =>"
            "  part.getBoundingClientRect().right > 390 ||"
            "  part.scrollWidth > part.clientWidth + 1 && part.matches('td')).join()"),
        "");
    assert_contains(browser_text("document.getElementById('counts').innerText"), "tuned");

    const zp_vec2 finger = {150, box_of("#pictures", "top") + 120};
    swipe(finger, 1, (zp_vec2){0, 0}, 0);
    browser_wait_for(READOUT ".startsWith('Pixel')");
    assert_in_range(box_of("#readout", "bottom"), box_of("#pictures", "bottom") + 50, 721);

    swipe(finger, 2, (zp_vec2){10, 0}, 4); /* from 40 pixels apart to 120 */
    browser_wait_for("document.getElementById('zoom').textContent === '3×'");
    swipe(finger, 1, (zp_vec2){0, -25}, 6);
    browser_wait_for("scrollY > 50");
}

static void a_lone_painter_opens_on_its_mistake_beside_the_right_picture(void **state)
{
    (void)state;
    open_demo("wrong-key -b painter");
    assert_string_equal(caption(0), "Painter");
    assert_string_equal(caption(1), "The right picture");
    assert_contains(browser_text("document.getElementById('legend').innerText"), "halo");
    const double wipe = browser_number("+document.getElementById('wipe').value") / 100;
    browser_click("#pictures", wipe - 0.1, 0.5);
    assert_contains(browser_text(READOUT), "Painter: sort key");

    /* The right picture is the z-buffer's, but for the rounding of edges. */
    browser_wait_for("[...document.images].every((image) => image.complete)");
    const char *color = "(() => { const canvas = new OffscreenCanvas(600, 375).getContext('2d');"
                        "  canvas.drawImage(document.images[1], 0, 0);"
                        "  const [r, g, b] = canvas.getImageData(380, 200, 1, 1).data;"
                        "  return r << 16 | g << 8 | b; })()";
    const uint32_t shown = 0xff000000 | (uint32_t)browser_number("%s", color);
    shell_ok("zpaint render demo:wrong-key --size 600x375 -o right.png");
    assert_true(count_color_in_png("right.png", shown) > 50000);

    browser_resize(1920, 1080);
    assert_true(browser_number("parseFloat(getComputedStyle(document.body).fontSize)") >= 24);
    assert_true(box_of("#pictures", "width") > 900);
}

static void a_mistake_is_fitted_and_stays_outlined_until_a_pixel_is_chosen(void **state)
{
    (void)state;
    open_demo("city:2000 -b painter,zbuffer");
    browser_click("#findings button", 0.5, 0.5);
    for (int mistake = 0; mistake < 3; mistake++) {
        const char *outline = "#pictures .wrong-pixels";
        assert_within(outline, "#pictures");
        assert_true(box_of(outline, "right") <= box_of("#pictures .divider", "right"));
        assert_true(fmax(box_of(outline, "width") / box_of("#pictures", "width"),
                         box_of(outline, "height") / box_of("#pictures", "height")) > 0.15);
        assert_true(box_of("#pictures .shown", "height") > 0 &&
                    box_of("#pictures .expected", "height") > 0);
        browser_click("#next-mistake", 0.5, 0.5);
    }
    send_mouse("mouseMoved", 0.1);
    assert_contains(browser_text(MISTAKE), "Mistake 4 of 10");
    assert_true(browser_number("document.querySelectorAll('.wrong-pixels').length") == 2);

    /* The zoom is on the pixel, wherever the mouse has gone since. */
    browser_click("#reset", 0.5, 0.5);
    browser_click("#pictures", 0.8, 0.7);
    assert_true(browser_number("document.querySelectorAll('.wrong-pixels').length") == 0);
    const double across = box_of("#pictures .pointer", "left");
    send_mouse("mouseMoved", 0.1);
    browser_click("#zoom-in", 0.5, 0.5);
    assert_near(box_of("#pictures .pointer", "left"), across, 2);
    assert_string_equal(place_of_images(), "2.0 0.40");
}

static void back_restores_the_menus_and_the_pictures(void **state)
{
    (void)state;
    open_demo("glass --size 80x50 --naive-transparency");
    assert_string_equal(caption(1), "BSP painter");
    press_until_focus("right");
    browser_press("ArrowDown");
    browser_leave_and_go_back();
    assert_string_equal(caption(1), "Z-buffer, naive transparency");
    assert_true(browser_number("document.getElementById('right').selectedIndex") == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_with_browser(it_shows_the_counts_and_keeps_names_as_text),
        test_with_browser(the_pointer_finds_the_cause),
        test_with_browser(the_keyboard_does_everything),
        test_with_browser(the_mouse_wipes_zooms_and_pans),
        test_with_browser(a_phone_shows_all_of_it_and_takes_taps_pinches_and_swipes),
        test_with_browser(a_lone_painter_opens_on_its_mistake_beside_the_right_picture),
        test_with_browser(a_mistake_is_fitted_and_stays_outlined_until_a_pixel_is_chosen),
        test_with_browser(back_restores_the_menus_and_the_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
