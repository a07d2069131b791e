/* The real window, under Xvfb, with real key and mouse events. */
#include <string.h>
#include <unistd.h>

#include "layout.h"
#include "present/figure/text.h"
#include "support/display.h"
#include "support/pictures.h"
#include "text.h"

static const window_size whole_display = {DISPLAY_WIDTH, DISPLAY_HEIGHT, 1};
static const zp_color red = 0xffff0000, green = 0xff00ff00, blue = 0xff0000ff;

static zp_image shown_in(zp_area area)
{
    const zp_image *all = display_image();
    return (zp_image){(int)area.width, (int)area.height, all->stride,
                      &all->pixels[(size_t)area.y * all->stride + (size_t)area.x]};
}

static double pixels_of(zp_color color, zp_area area)
{
    const zp_image part = shown_in(area);
    size_t count = 0;
    for (size_t y = 0; y < (size_t)part.height; y++)
        count += count_equal(&part.pixels[y * part.stride], (size_t)part.width, color);
    return (double)count;
}

/* An error map is grey but for its wrong pixels. */
static double colored_pixels(zp_area area)
{
    const zp_image part = shown_in(area);
    double count = 0;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            count += (pixel_at(&part, x, y) & 0xffffff) % 0x010101 != 0;
    return count;
}

static bool shows(const zp_image *expected, zp_area area)
{
    const zp_image part = shown_in(area);
    for (size_t y = 0; y < (size_t)part.height; y++)
        if (memcmp(&part.pixels[y * part.stride], &expected->pixels[y * expected->stride],
                   (size_t)part.width * sizeof *part.pixels) != 0)
            return false;
    return true;
}

/* Waits for `area` to hold exactly what `zpaint render` makes of the options. */
static void wait_for_render(zp_area area, const char *options)
{
    shell_ok("zpaint render %s --size %.0fx%.0f -o expected.png", options, area.width, area.height);
    zp_image *expected = folder_read_png("expected.png");
    wait_until(shows(expected, area));
    zp_image_destroy(expected);
}

static void point_at(zp_area area, double across, double down)
{
    shell_ok("xdotool mousemove %.0f %.0f", area.x + across * area.width,
             area.y + down * area.height);
}

/* Presses P, and returns the line that it prints. */
static const char *printed_command(void)
{
    const size_t known = strlen(shell_ok("cat out"));
    shell_ok("xdotool key p");
    const char *all;
    wait_until(strchr(&(all = shell_ok("cat out"))[known], '\n'));
    return format_text("%s", &all[known]);
}

static void wait_for_printed_picture(zp_area area)
{
    shell_ok("%s", printed_command());
    zp_image *expected = folder_read_png("zpaint-1.png");
    assert_int_equal(expected->width, area.width);
    wait_until(shows(expected, area));
    zp_image_destroy(expected);
    unlink("zpaint-1.png");
}

static void keys_and_mouse_steer_the_picture(void **state)
{
    (void)state;
    display_open_viewer("demo:cycle");
    const window_layout three = lay_out_window(whole_display, 3, MAP_ERRORS, true);
    wait_for_render(three.pictures[0], "demo:cycle -b painter");
    wait_for_render(three.pictures[1], "demo:cycle -b bsp");
    wait_for_render(three.pictures[2], "demo:cycle -b zbuffer");

    const zp_area one = lay_out_window(whole_display, 1, MAP_NONE, false).pictures[0];
    shell_ok("xdotool key 2 e h k w a");
    wait_for_render(one, "demo:cycle -b painter --sort-key nearest --edges --samples 1");

    point_at(one, 0.4, 0.4);
    static const char *const moves[] = {
        "key Right Up",
        "key z",
        "key plus",
        "key shift+Left",
        "key bracketright",
        "click 4",
        "mousedown 1 mousemove_relative 40 25 mouseup 1",
        "mousedown 3 mousemove_relative 20 0 mouseup 3",
    };
    const char *before = printed_command();
    for (size_t i = 0; i < ZP_COUNT_OF(moves); i++) {
        shell_ok("xdotool %s", moves[i]);
        const char *after = printed_command();
        assert_string_not_equal(after, before);
        before = after;
    }
    wait_for_printed_picture(one);

    shell_ok("xdotool key shift+r");
    wait_for_render(lay_out_window(whole_display, 3, MAP_ERRORS, false).pictures[0],
                    "demo:cycle -b painter");
    shell_ok("xdotool windowsize %ld 800 500 key n", display_window());
    wait_for_render(lay_out_window((window_size){800, 500, 1}, 3, MAP_ERRORS, false).pictures[1],
                    "demo:cross -b bsp");

    shell_ok("xdotool key s q");
    assert_int_equal(display_viewer_status(), 0);
    zp_image_destroy(folder_read_png("zpaint-1.png"));
    assert_file_holds("err", "");
}

/* A level card on the left, and a slanted one on the right. */
static void write_cards(const char *level_color)
{
    folder_write("cards.json",
                 describe("{\"version\": 1, \"light\": \"none\", \"camera\": {\"eye\": [0, 0, 9], "
                          "\"target\": [0, 0, 0], \"ortho_height\": 6}, \"objects\": ["
                          "{\"color\": \"%s\", \"polygon\": [[-3,-1,0], [-1,-1,0], [-1,1,0], "
                          "[-3,1,0]]}, {\"color\": \"#00f\", \"polygon\": [[1,-2,-1], [3,-2,1], "
                          "[3,2,1], [1,2,-1]]}]}",
                          level_color));
}

/* Numbers past 9 are X's key codes, which name places: 24 is a US keyboard's Q, and 45 its K. */
static void press_in_layout(const char *layout, const char *places_of_e_h_k_w_a, int place_of_q)
{
    if (shell_run("command -v setxkbmap")->status != 0)
        skip();
    display_open_viewer("demo:cycle");
    const zp_area one = lay_out_window(whole_display, 1, MAP_NONE, false).pictures[0];
    shell_ok("xdotool key 2 && setxkbmap %s && xdotool key %s", layout, places_of_e_h_k_w_a);
    wait_for_render(one, "demo:cycle -b painter --sort-key nearest --edges --samples 1");
    shell_run("xdotool key %d", place_of_q);
    assert_int_equal(display_viewer_status(), 0);
}

static void russian_keys_go_by_their_places(void **state)
{
    (void)state;
    press_in_layout("ru", "26 43 45 25 38", 24);
}

static void greek_keys_go_by_their_places(void **state)
{
    (void)state;
    press_in_layout("gr", "26 43 45 25 38", 24);
}

static void azerty_keys_go_by_their_letters(void **state)
{
    (void)state;
    press_in_layout("fr", "26 43 45 52 24", 38);
}

static void dvorak_keys_go_by_their_letters(void **state)
{
    (void)state;
    press_in_layout("us -variant dvorak", "24 40 44 55 59 38", 53); /* 24 must not quit */
}

static void a_lecture_on_two_cards(void **state)
{
    (void)state;
    write_cards("#f00");
    display_open_viewer("cards.json");
    const window_layout layout = lay_out_window(whole_display, 3, MAP_ERRORS, true);
    const zp_area painter = layout.pictures[0], bsp = layout.pictures[1];
    wait_for_render(layout.pictures[2], "cards.json");
    const double card = pixels_of(red, layout.pictures[2]);
    const double unit = painter.height / 6 / painter.width;

    shell_ok("xdotool key Home");
    wait_until(pixels_of(red, painter) + pixels_of(blue, painter) == 0);
    shell_ok("xdotool key period");
    wait_until((pixels_of(red, painter) > 0) != (pixels_of(blue, painter) > 0));
    point_at(layout.slider, 0.999, 0.5);
    shell_ok("xdotool click 1");
    wait_for_render(painter, "cards.json -b painter");

    /* Through the other card, which then hides half of it, but not in the painter's picture. */
    point_at(painter, 0.5 - 2 * unit, 0.5);
    shell_ok("xdotool keydown shift mousedown 1");
    point_at(painter, 0.5 + 2 * unit, 0.5);
    shell_ok("xdotool mouseup 1 keyup shift");
    wait_until(pixels_of(red, bsp) > 0.4 * card && pixels_of(red, bsp) < 0.6 * card);
    wait_until(pixels_of(red, painter) > 0.9 * card || pixels_of(red, painter) < 0.1 * card);
    wait_until(colored_pixels(layout.maps[0]) > 0.4 * card);
    assert_int_equal(colored_pixels(layout.maps[1]), 0);

    assert_int_equal(pixels_of(ZP_THEME_WRONG, layout.sidebar), 0);
    point_at(painter, 0.5 + (pixels_of(red, painter) > card / 2 ? 2.5 : 1.5) * unit, 0.5);
    shell_ok("xdotool click 1");
    wait_until(pixels_of(ZP_THEME_WRONG, layout.sidebar) > 0); /* "Painter is wrong" */
    shell_ok("xdotool key Escape");

    folder_write("cards.json", "{\"version\": 1, \"objects\": [");
    wait_until(strstr(shell_ok("cat err"), "cards.json:1"));
    wait_until(pixels_of(ZP_THEME_PAPER, layout.header) < layout.header.width * 10);
    wait_until(pixels_of(red, bsp) > 0);
    write_cards("#0f0");
    wait_until(pixels_of(green, bsp) == card);
}

/* A thread that spins or a loop that polls would use some ticks in every half second. */
static bool is_still(void)
{
    const long before = display_viewer_ticks();
    usleep(500000);
    return display_viewer_ticks() == before;
}

static void it_answers_during_a_build_and_then_idles(void **state)
{
    (void)state;
    display_open_viewer("demo:layers:600 --samples 1 -b painter,bsp");
    const window_layout layout = lay_out_window(whole_display, 2, MAP_ERRORS, true);
    shell_ok("xdotool key k");
    wait_for_render(layout.pictures[0],
                    "demo:layers:600 -b painter --sort-key nearest --samples 1");
    wait_until(pixels_of(ZP_THEME_SHADE, layout.pictures[1]) > 1000);
    shell_ok("xdotool key n");
    wait_for_render(layout.pictures[1], "demo:cards -b bsp --samples 1");
    wait_until(is_still());
}

static void with_no_display_it_points_to_compare(void **state)
{
    (void)state;
    if (access(ZP_BIN_DIR "/zpaint-view", X_OK) != 0)
        skip();
    shell_fails(1, "no display to open a window on; 'zpaint compare",
                "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "
                "DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: "
                "zpaint view demo:cycle");
}

static void the_command_does_without_sdl(void **state)
{
    (void)state;
    assert_null(strstr(shell_ok("ldd '%s/zpaint'", ZP_BIN_DIR), "SDL"));
    shell_fails(1, "built only where SDL2 is installed",
                "cp '%s/zpaint' . && ./zpaint view demo:cycle", ZP_BIN_DIR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_on_display(keys_and_mouse_steer_the_picture),
        test_on_display(russian_keys_go_by_their_places),
        test_on_display(greek_keys_go_by_their_places),
        test_on_display(azerty_keys_go_by_their_letters),
        test_on_display(dvorak_keys_go_by_their_letters),
        test_on_display(a_lecture_on_two_cards),
        test_on_display(it_answers_during_a_build_and_then_idles),
        test_in_folder(with_no_display_it_points_to_compare),
        test_in_folder(the_command_does_without_sdl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
