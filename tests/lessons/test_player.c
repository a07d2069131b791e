/* The page that plays a lesson, in a real browser. Starting one is slow, so one test does it all.
 */
#include "support/browser.h"

static int step_count;

static void expect_step(int step)
{
    assert_int_equal(browser_number("document.getElementById('slider').value"), step);
    assert_int_equal(browser_number("document.getElementById('link').hash.slice(1)"), step);
}

static void check_keys(void)
{
    expect_step(1);
    browser_press("ArrowLeft");
    expect_step(1);
    browser_press("ArrowRight");
    browser_press("PageDown");
    expect_step(3);
    browser_press("End");
    browser_press("ArrowRight");
    expect_step(step_count);
    browser_press("PageUp");
    expect_step(step_count - 1);
    browser_press("Home");
    expect_step(1);
}

static void check_buttons_and_slider(void)
{
    browser_click("#last", 0.5, 0.5);
    browser_click("#back", 0.5, 0.5);
    expect_step(step_count - 1);
    browser_click("#first", 0.5, 0.5);
    browser_click("#next", 0.5, 0.5);
    expect_step(2);
    browser_click("#slider", 0.99, 0.5);
    expect_step(step_count);
    browser_press("ArrowLeft"); /* once, though the slider has the focus */
    expect_step(step_count - 1);
}

/* The page's timers are noted, and those of a second or more run a hundred times as fast. */
static void check_autoplay(void)
{
    browser_text("window.waits = [], window.plainTimeout = setTimeout,"
                 "window.setTimeout = (f, ms) => ms < 1000 ? plainTimeout(f, ms) :"
                 "  (waits.push([ms, document.querySelector('.slide-caption').textContent]),"
                 "   plainTimeout(f, ms / 100))");
    browser_click("#play", 0.5, 0.5);
    browser_wait_for("document.getElementById('play').textContent === 'Play'");
    expect_step(step_count);
    assert_true(browser_number("waits.length > 0 && waits.every(([ms, caption]) =>"
                               "  caption.split(' ').length / (ms / 60000) < 150)"));

    browser_text("window.setTimeout = plainTimeout");
    browser_press(" ");
    expect_step(1);
    assert_string_equal(browser_text("document.getElementById('play').textContent"), "Pause");
    browser_press("ArrowRight");
    assert_string_equal(browser_text("document.getElementById('play').textContent"), "Play");
    browser_wait_for("location.hash === '#2'");
}

static void check_that_space_pauses_after_a_pace_is_picked(void)
{
    browser_text("document.getElementById('pace').focus()");
    browser_press("ArrowDown");
    assert_string_equal(browser_text("document.getElementById('pace').selectedOptions[0].text"),
                        "Quick");
    browser_click("#play", 0.5, 0.5);
    assert_string_equal(browser_text("document.getElementById('play').textContent"), "Pause");
    browser_press(" ");
    assert_string_equal(browser_text("document.getElementById('play').textContent"), "Play");
}

static void check_links(void)
{
    browser_open("lesson.html#4");
    expect_step(4);
    browser_text("location.hash = '#999'");
    browser_wait_for("document.getElementById('next').ariaDisabled === 'true'");
    expect_step(step_count);
    browser_open("lesson.html#nonsense");
    expect_step(1);
}

static void check_layout(void)
{
    assert_true(browser_number(
        "[document.documentElement, ...document.querySelectorAll('.slide-caption, .slide-code, "
        "nav')]"
        ".every(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)"));
    assert_true(
        browser_number("[...document.querySelectorAll('header, .slide-panels, .slide-code, nav')]"
                       ".map(e => e.getBoundingClientRect())"
                       ".every((box, i, all) => i === 0 || box.top >= all[i - 1].bottom)"));
}

static double panel_box(int side, const char *member)
{
    return browser_number("document.querySelectorAll('.slide img')[%d].getBoundingClientRect().%s",
                          side, member);
}

static void check_phone_and_projector(void)
{
    browser_resize(390, 720);
    assert_true(panel_box(0, "width") > 340 && panel_box(1, "top") >= panel_box(0, "bottom"));
    assert_true(
        browser_number("document.documentElement.scrollWidth <= 390 &&"
                       "document.getElementById('next').getBoundingClientRect().bottom <= 720"));
    browser_resize(3840, 2160);
    check_layout();
    assert_true(panel_box(0, "width") > 1600 && panel_box(1, "top") == panel_box(0, "top"));
    assert_true(
        browser_number(
            "parseFloat(getComputedStyle(document.querySelector('.slide-caption')).fontSize)") >
        40);
    browser_resize(1280, 720);
}

static void check_screen_reader(void)
{
    browser_open("lesson.html#2");
    char *tree = json_dumps(browser_command("Accessibility.getFullAXTree", NULL), JSON_COMPACT);
    assert_contains(tree, "The line's runs, before: none.");
    assert_contains(tree, "The line's runs, after: polygon 1 from x = ");
    free(tree);
    assert_true(browser_number("document.querySelector('.slide-text').offsetWidth") < 30);
    browser_press("t");
    assert_true(browser_number("document.querySelector('.slide-text').offsetWidth") > 300);
}

static void check_every_step(const json_t *trace)
{
    for (int i = 0; i < step_count; i++) {
        const json_t *step = json_array_get(json_object_get(trace, "steps"), (size_t)i);
        assert_string_equal(browser_text("document.querySelector('.slide-caption').textContent"),
                            json_string_value(json_object_get(step, "caption")));
        assert_int_equal(browser_number("[...document.querySelectorAll('.slide-code "
                                        "li')].findIndex(e => e.ariaCurrent) + 1"),
                         json_integer_value(json_object_get(step, "line")));
        assert_true(browser_number(
            "Promise.all([...document.images].map(e => e.decode())).then(() => "
            "document.images.length === 2 && [...document.images].every(e => "
            "e.src.startsWith('data:image/svg+xml') && !e.src.includes('%%3Cimage')))"));
        check_layout();
        browser_press("ArrowRight");
    }
}

static void check_that_names_stay_text(void)
{
    static const char name[] = "</script><b>$1 &amp; <!--";
    folder_write("odd.obj", "o </script><b>$1 &amp; <!--\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    shell_ok("zpaint steps odd.obj --title '%s\xff' -b zbuffer -o odd.html", name);
    browser_open("odd.html#2");
    assert_contains(browser_text("document.querySelector('.slide-caption').textContent"), name);
    assert_contains(browser_text("document.title"), name);
    assert_int_equal(browser_number("document.querySelectorAll('b').length"), 0);
}

static void the_player_works(void **state)
{
    (void)state;
    shell_ok("zpaint steps demo:planes -b sbuffer --samples 1 -o lesson.html");
    browser_open("lesson.html");
    json_t *trace = shell_json("zpaint steps demo:planes -b sbuffer -o - --format json");
    step_count = (int)json_array_size(json_object_get(trace, "steps"));
    check_keys();
    check_buttons_and_slider();
    check_autoplay();
    check_that_space_pauses_after_a_pace_is_picked();
    check_links();
    check_every_step(trace);
    browser_resize(1920, 1080);
    check_layout();
    check_phone_and_projector();
    check_screen_reader();
    check_that_names_stay_text();
    json_decref(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_with_browser(the_player_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
