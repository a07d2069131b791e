/* The viewer without a window: input goes in, and its state and pictures are checked. */
#include <getopt.h>
#include <math.h>
#include <unistd.h>

#include "core/base/random.h"
#include "screen.h"
#include "sidebar.h"
#include "support/display.h"
#include "support/pictures.h"

static command_options options;
static viewer *shown;

#define test_with_viewer(test) cmocka_unit_test_setup_teardown(test, folder_enter, close_viewer)

static bool has_settled(void)
{
    viewer_update(shown);
    return !shown->loading.task.running && !live_is_busy(&shown->live, &shown->settings.backends);
}

static void settle(void)
{
    wait_until(has_settled());
    viewer_draw_pictures(shown, false);
}

static void open_viewer(char *scene)
{
    static char *arguments[] = {"zpaint", "view", NULL, NULL};
    arguments[2] = scene;
    optind = 1;
    zp_error error;
    assert_ok(parse_options(3, arguments, &options, &error) && resolve_options(&options, &error),
              error);
    shown = viewer_create(&options, &error);
    assert_ok(shown, error);
    handle_input(shown, &(input){INPUT_RESIZE, .size = {640, 400, 1}});
}

static int close_viewer(void **state)
{
    viewer_destroy(shown);
    free(options.scenes);
    shown = NULL;
    options.scenes = NULL;
    return folder_leave(state);
}

static void press(int key, bool shift)
{
    handle_input(shown, &(input){INPUT_KEY, .key = key, .shift = shift});
}

static void type(const char *keys)
{
    for (; *keys; keys++)
        press(*keys, false);
    settle();
}

static void drag(zp_vec2 from, zp_vec2 by, input buttons)
{
    buttons.kind = INPUT_PRESS;
    buttons.at = from;
    handle_input(shown, &buttons);
    handle_input(shown, &(input){INPUT_MOVE, .at = {from.x + by.x, from.y + by.y}});
    handle_input(shown, &(input){.kind = INPUT_RELEASE});
}

static void drop(char *path)
{
    handle_input(shown, &(input){INPUT_DROP, .path = path});
}

static const zp_image *first_picture(void)
{
    return shown->pictures.pairs[0].picture.image;
}

/* The middle of the pixels of a colour in the first picture, in the window's coordinates. */
static zp_vec2 place_of(zp_color color)
{
    settle();
    const zp_image *image = first_picture();
    const double count = (double)count_color(image, color);
    zp_vec2 place = {shown->layout.pictures[0].x + 0.5, shown->layout.pictures[0].y + 0.5};
    assert_true(count > 0);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (pixel_at(image, x, y) == color)
                place = (zp_vec2){place.x + x / count, place.y + y / count};
    return place;
}

static const zp_color red = 0xffff0000, green = 0xff00ff00;

/* Red is at the target, and green is nearer to the eye and to the right. */
static void open_two_cards(void)
{
    folder_write("two.json",
                 "{\"version\": 1, \"light\": \"none\", \"camera\": {\"eye\": [0, 0, 12], "
                 "\"target\": [0, 0, 0]}, \"objects\": ["
                 "{\"name\": \"red\", \"color\": \"#f00\", "
                 "\"polygon\": [[-1,-1,0], [1,-1,0], [1,1,0], [-1,1,0]]},"
                 "{\"name\": \"green\", \"color\": \"#0f0\", "
                 "\"polygon\": [[1.5,-0.5,3], [2.5,-0.5,3], [2.5,0.5,3], [1.5,0.5,3]]}]}");
    open_viewer("two.json");
    type("4e");
}

static void the_front_of_the_scene_follows_the_arrows(void **state)
{
    (void)state;
    open_two_cards();
    for (int quarter = 0; quarter < 4; quarter++) { /* however it has been turned about z */
        const zp_vec2 start = place_of(green);
        press(KEY_RIGHT, false);
        assert_true(place_of(green).x > start.x + 3);
        press(KEY_LEFT, false);
        press(KEY_UP, false);
        assert_true(place_of(green).y < start.y - 3);
        press(KEY_DOWN, false);
        assert_near(place_of(green).x, start.x, 0.1);
        type("zzzzzzzzzzzzzzzzzz");
        assert_true(quarter > 0 || place_of(green).y < place_of(red).y - 30);
    }
}

static void what_is_under_the_pointer_stays_there(void **state)
{
    (void)state;
    open_two_cards();
    const zp_vec2 by = {-31, 17}, card = place_of(green);
    zp_vec2 target = place_of(red);
    drag(card, (zp_vec2){0, 60}, (input){.shift = true});
    assert_near(place_of(green).x, card.x, 1);
    assert_near(place_of(green).y, card.y + 60, 1);
    assert_near(place_of(red).y, target.y, 0.1);

    drag(target, by, (input){.other_button = true});
    target = (zp_vec2){target.x + by.x, target.y + by.y};
    assert_near(place_of(red).x, target.x, 1);
    const double size = (double)count_color(first_picture(), red);
    handle_input(shown, &(input){INPUT_WHEEL, .at = target, .notches = -5});
    assert_near(place_of(red).x, target.x, 1);
    assert_near(place_of(red).y, target.y, 1);
    assert_near((double)count_color(first_picture(), red) / size, 0.25, 0.03);

    type("r");
    assert_near(place_of(green).y, card.y, 0.1);
}

static void an_object_pushed_behind_another_stays_in_hand(void **state)
{
    (void)state;
    open_two_cards();
    const zp_vec2 from = place_of(green), to = place_of(red);
    drag(from, (zp_vec2){to.x - from.x, 0}, (input){.shift = true});
    for (int i = 0; i < 20; i++) {
        handle_input(shown, &(input){INPUT_WHEEL, .shift = true, .at = to, .notches = 1});
        settle();
    }
    assert_int_equal(count_color(first_picture(), green), 0);
    assert_near(zp_scene_get_object(shown->live.scene, 0).bounds.min.z, 0, 0);
}

static void the_near_plane_passes_through_the_scene_and_back(void **state)
{
    (void)state;
    open_two_cards();
    type("]]");
    assert_int_equal(count_color(first_picture(), green), 0);
    assert_true(count_color(first_picture(), red) > 0);
    type("]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]");
    assert_int_equal(count_color(first_picture(), red), 0);
    type("[[[[[[[[[[[[[[[[[[[[[[[[");
    assert_true(count_color(first_picture(), green) > 0);
}

static void the_printed_command_gives_the_same_picture(void **state)
{
    (void)state;
    static const char keys[] = "kcglwfatbbb[]zx+-23456";
    zp_random random = {7};
    open_viewer("demo:decal");
    type("4e");
    for (int round = 0; round < 6; round++) {
        press('n', false);
        settle();
        for (int i = 0; i < 12; i++)
            press(keys[zp_random_below(&random, sizeof keys - 1)], zp_random_below(&random, 2));
        press(KEY_LEFT + (int)zp_random_below(&random, 4), round % 2);
        type("p");
        shell_ok("%s", shown->copied);
        zp_image *expected = folder_read_png("zpaint-1.png");
        if (count_pixels_apart(expected, first_picture(), 0) > 0)
            fail_msg("another picture from: %s", shown->copied);
        zp_image_destroy(expected);
        unlink("zpaint-1.png");
    }
}

static void the_command_undoes_what_the_scene_suggests(void **state)
{
    (void)state;
    open_viewer("demo:z-fight");
    press('b', true);
    press('b', true);
    type("4gg");
    press('l', true);
    type("p");
    assert_int_equal(shown->pictures.comparison->verdicts[0].wrong_pixels, 0);
    assert_contains(shown->copied, "--depth-bits full");
    assert_contains(shown->copied, "--light none");
    assert_contains(shell_ok("%s --json", shown->copied), "\"wrong_pixels\": 0");
}

static void the_legend_has_the_causes_that_show(void **state)
{
    (void)state;
    open_viewer("demo:z-fight");
    type("4");
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    assert_int_equal(pictures_keys(&shown->pictures, keys), 2);
    assert_int_equal(keys[0].color, zp_cause_color(ZP_CAUSE_PRECISION));
    type("3");
    assert_int_equal(pictures_keys(&shown->pictures, keys), 0);
}

static void scrubbing_goes_a_polygon_at_a_time(void **state)
{
    (void)state;
    open_viewer("demo:cycle");
    type(".");
    assert_string_equal(shown->pictures.pairs[0].picture.title, "Painter · 1 of 3");
    type("..,");
    assert_string_equal(shown->pictures.pairs[2].picture.title, "Z-buffer · 2 of 3");
    assert_contains(shown->pictures.pairs[2].picture.note, "orange strip");
    type(",,,");
    assert_int_equal(count_color(first_picture(), 0xffffffff),
                     pixels_in(&shown->pictures.request.view));

    press(KEY_END, false);
    type(",");
    const panel_pair *bsp = &shown->pictures.pairs[1];
    assert_int_equal(bsp->limit.after, bsp->verdict->build.fragments);
    assert_int_equal(count_pixels_apart(bsp->picture.image, bsp->verdict->image, 0), 0);
    type(" ");
    wait_until(has_settled() && !shown->scrub.playing);
    assert_int_equal(shown->scrub.drawn, ALL_POLYGONS);
}

static void a_teacher_can_hide_the_caption_and_scrub_with_a_clicker(void **state)
{
    (void)state;
    open_viewer("demo:cycle");
    screen screens[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        type(i == 0 ? "" : "i");
        assert_true(draw_screen(&screens[i], shown, NULL));
    }
    const zp_area header = shown->layout.header;
    for (size_t i = 0; i < 2; i++) {
        zp_image caption = *screens[i].image;
        caption.pixels += caption.stride * (size_t)(header.y + 0.6 * header.height);
        caption.width = (int)header.width;
        caption.height = (int)(0.3 * header.height);
        const size_t pixels = (size_t)caption.width * (size_t)caption.height;
        assert_int_equal(count_color(&caption, 0xffffffff) == pixels, i == 1);
        zp_image_destroy(screens[i].image);
    }

    type(".");
    press(KEY_PAGE_DOWN, false);
    settle();
    assert_string_equal(shown->pictures.pairs[0].picture.title, "Painter · 2 of 3");
}

static void a_back_end_that_refuses_a_frame_leaves_the_other_panels(void **state)
{
    (void)state;
    open_viewer("demo:layers:20");
    options.renderer.fragment_budget = 25;
    shown->settings.backends =
        (backend_list){{zp_backend_named("newell"), zp_backend_named("zbuffer")}, 2};
    type("r");
    assert_string_equal(zp_string_text(&shown->problem), "");
    assert_contains(shown->pictures.pairs[0].picture.message, "25");
    assert_non_null(shown->pictures.pairs[1].picture.image);
}

static void a_click_tells_who_drew_what(void **state)
{
    (void)state;
    open_two_cards();
    const zp_vec2 from = place_of(green), to = place_of(red);
    drag(from, (zp_vec2){to.x - from.x, 0}, (input){.shift = true});
    type("0");
    drag(place_of(green), (zp_vec2){1, 1}, (input){0});
    settle();
    const sidebar_text history = history_text(shown);
    scratch_text all = EMPTY_TEXT;
    for (size_t i = 0; i < history.count; i++)
        append_text(&all, "%s|%s\n", history.rows[i].lead, history.rows[i].text);
    assert_contains(all.text, "green\"");
    assert_contains(all.text, "|depth 9.00 · key 9.00\nB|");
    assert_contains(all.text, "Painter is right|\n|takes B, A; shows A\n");
}

static bool has_faces(size_t count)
{
    return has_settled() && zp_scene_get_info(shown->live.scene).faces == count;
}

static void dropped_files_open_and_are_watched(void **state)
{
    (void)state;
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    folder_write("a.obj", triangle);
    folder_write("b.obj", triangle);
    folder_write("outer.json", "{\"version\": 1, \"objects\": [{\"model\": \"b.obj\"}]}");
    open_viewer("demo:cycle");
    drop("missing.obj");
    handle_input(shown, &(input){.kind = INPUT_DROP_END});
    wait_until(has_faces(3));
    assert_contains(zp_string_text(&shown->problem), "missing.obj");

    drop("a.obj");
    drop("outer.json");
    handle_input(shown, &(input){.kind = INPUT_DROP_END});
    wait_until(has_faces(2));
    assert_string_equal(zp_string_text(&shown->title), "a.obj + outer.json");
    assert_string_equal(zp_string_text(&shown->problem), "");
    const zp_vec3 eye = viewer_view(shown).camera.eye;

    unlink("b.obj");
    wait_until(has_faces(2) && *zp_string_text(&shown->problem));
    shell_ok("(cat a.obj; echo v 9 9 9; echo f 1 2 4) >new && mv new b.obj");
    wait_until(has_faces(3));
    assert_string_equal(zp_string_text(&shown->problem), "");
    assert_near(viewer_view(shown).camera.eye.z, eye.z, 0);
}

/* This tree would take many seconds. */
static void frames_and_moves_do_not_wait_for_a_tree(void **state)
{
    (void)state;
    open_viewer("demo:layers:600");
    press('a', false);
    viewer_update(shown);
    const zp_area panel = shown->layout.pictures[0];
    const zp_vec2 middle = {panel.x + panel.width / 2, panel.y + panel.height / 2};
    assert_true(shown->live.builder.running && shown->pictures.pairs[2].picture.image);
    assert_contains(shown->pictures.pairs[1].picture.message, "Building");

    drag(middle, (zp_vec2){9, 0}, (input){.shift = true});
    wait_until(viewer_update(shown) >= 0 && shown->live.has_moved);
    assert_true(slot_is_pending(live_slot_of(&shown->live, zp_backend_named("bsp"))));
    wait_until(viewer_update(shown) >= 0 && shown->live.builder.running);
    press('s', false);
    assert_int_equal(folder_entry_count(), 0);
    press('4', false);
    wait_until(has_settled() && folder_entry_count() == 1);
}

static void a_refused_tree_leaves_the_other_panels(void **state)
{
    (void)state;
    open_viewer("demo:cycle");
    options.renderer.fragment_budget = 3;
    type("s");
    assert_contains(shown->pictures.pairs[1].picture.message, "budget");
    assert_true(shown->pictures.pairs[0].verdict->wrong_pixels > 0);
    assert_int_equal(folder_entry_count(), 1);
}

static void saving_keeps_earlier_files(void **state)
{
    (void)state;
    folder_write("zpaint-1.png", "mine");
    open_two_cards();
    type("s");
    assert_file_holds("zpaint-1.png", "mine");
    zp_image *saved = folder_read_png("zpaint-2.png");
    assert_true(saved->width >= ZP_PANEL_WIDTH && count_color(saved, green) > 0);
    zp_image_destroy(saved);
    handle_input(shown, &(input){INPUT_KEY, .key = 's', .repeated = true});
    assert_int_equal(folder_entry_count(), 3);
}

static void a_painter_is_saved_as_paths(void **state)
{
    (void)state;
    open_two_cards();
    type("3");
    press('v', true);
    type("0ev");
    shell_ok("grep -q '<path' zpaint-1.svg && ! grep -q '<image' zpaint-1.svg");
    assert_string_equal(shell_ok("head -c 4 zpaint-1.pdf"), "%PDF");
}

static void a_camera_that_is_edited_in_the_file_is_taken_up(void **state)
{
    (void)state;
    open_two_cards();
    type("z");
    shell_ok("sed -i 's/0, 0, 12/0, 0, 20/' two.json");
    wait_until(has_settled() && viewer_view(shown).camera.eye.z == 20);
}

static void act_at_random(zp_random *random)
{
    static const char keys[] = "0123456edohkw,.<nrz";
    const zp_vec2 at = {zp_random_between(random, 0, 640), zp_random_between(random, 0, 400)};
    const bool shift = zp_random_below(random, 2);
    const uint32_t choice = zp_random_below(random, 12);
    if (choice < 3)
        drag(at, (zp_vec2){choice ? 0 : 20, 0}, (input){.shift = shift && choice == 0});
    else if (choice == 3)
        press(KEY_ESCAPE, false);
    else if (choice == 4)
        handle_input(shown, &(input){INPUT_RESIZE, .size = {(int)at.x / 2 + 1, (int)at.y + 1, 1}});
    else
        press(keys[zp_random_below(random, sizeof keys - 1)], false);
}

static void a_screen_that_is_reused_equals_a_new_one(void **state)
{
    (void)state;
    zp_random random = {1};
    screen reused[2] = {{0}};
    open_viewer("demo:cards");
    for (int step = 0; step < 150; step++) {
        if (step % 5 == 0)
            handle_input(shown, &(input){INPUT_RESIZE, .size = {640, 400, 1}});
        act_at_random(&random);
        viewer_update(shown);
        screen fresh = {0};
        zp_error error;
        assert_ok(draw_screen(&reused[step % 2], shown, &error) &&
                      draw_screen(&fresh, shown, &error),
                  error);
        assert_string_equal(zp_string_text(&shown->problem), "");
        /* In a window below the least size, parts overlap. It only has to be survived. */
        if (shown->size.width == 640 && count_pixels_apart(fresh.image, reused[step % 2].image, 0))
            fail_msg("step %d: the screens differ", step);
        zp_image_destroy(fresh.image);
    }
    zp_image_destroy(reused[0].image);
    zp_image_destroy(reused[1].image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_with_viewer(the_front_of_the_scene_follows_the_arrows),
        test_with_viewer(what_is_under_the_pointer_stays_there),
        test_with_viewer(an_object_pushed_behind_another_stays_in_hand),
        test_with_viewer(the_near_plane_passes_through_the_scene_and_back),
        test_with_viewer(the_printed_command_gives_the_same_picture),
        test_with_viewer(the_command_undoes_what_the_scene_suggests),
        test_with_viewer(the_legend_has_the_causes_that_show),
        test_with_viewer(scrubbing_goes_a_polygon_at_a_time),
        test_with_viewer(a_teacher_can_hide_the_caption_and_scrub_with_a_clicker),
        test_with_viewer(a_back_end_that_refuses_a_frame_leaves_the_other_panels),
        test_with_viewer(a_click_tells_who_drew_what),
        test_with_viewer(dropped_files_open_and_are_watched),
        test_with_viewer(frames_and_moves_do_not_wait_for_a_tree),
        test_with_viewer(a_refused_tree_leaves_the_other_panels),
        test_with_viewer(saving_keeps_earlier_files),
        test_with_viewer(a_painter_is_saved_as_paths),
        test_with_viewer(a_camera_that_is_edited_in_the_file_is_taken_up),
        test_with_viewer(a_screen_that_is_reused_equals_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
