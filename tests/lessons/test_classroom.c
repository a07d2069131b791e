/* What a class would stumble over: slides must say all that they show, and show what they say. */
#include <string.h>

#include "present/figure/text.h"
#include "present/lessons/lesson.h"
#include "support/lessons.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/"

typedef struct recorded {
    zp_scene *scene;
    zp_lesson *lesson;
    json_t *steps;
} recorded;

static recorded record(zp_scene *scene, const char *topic, zp_lesson_desc desc)
{
    zp_lesson *lesson = lesson_on(scene, topic, desc);
    return (recorded){scene, lesson, steps_of(lesson)};
}

static recorded record_source(const char *source, const char *topic)
{
    return record(stage_source(source), topic, (zp_lesson_desc){0});
}

static void release(recorded *all)
{
    json_decref(all->steps);
    zp_lesson_destroy(all->lesson);
    zp_scene_destroy(all->scene);
}

static const char *code_of(const recorded *all, const json_t *step)
{
    assert_non_null(step);
    return zp_lesson_step(all->lesson, (size_t)json_number_at(step, "step") - 1).code;
}

/* Columns `left` up to `right`, and rows `top` up to `bottom`, of the slide's right panel. */
static zp_image part_of_right_panel(const zp_image *slide, int left, int top, int right, int bottom)
{
    const zp_image picture = picture_in_slide(slide);
    const int start = ZP_SLIDE_WIDTH - 2 * ZP_SLIDE_PICTURE_X - ZP_SLIDE_PICTURE_WIDTH;
    return (zp_image){right - left, bottom - top, picture.stride,
                      &picture.pixels[(size_t)top * picture.stride + (size_t)(start + left)]};
}

static void the_floor_plan_branches_and_lights_its_recursion(void **state)
{
    (void)state;
    recorded all = record_source("demo:floor-plan", "bsp");
    const json_t *tree = json_object_get(find_step(all.steps, "built", 0), "tree");
    assert_member(json_object_get(tree, "back"), "node", "'4'");
    assert_member(json_object_get(json_object_get(tree, "front"), "front"), "node", "'6'");
    assert_member(json_object_get(json_object_get(tree, "front"), "back"), "node", "'2f'");

    /* Seven nodes have six calls that find something. */
    assert_contains(code_of(&all, find_step(all.steps, "call", 0)), "node.front = build");
    assert_contains(code_of(&all, find_step(all.steps, "call", 5)), "node.back = build");
    assert_contains(code_of(&all, find_step(all.steps, "call", 6)), "walk(the child on the far");
    assert_contains(code_of(&all, find_step(all.steps, "call", 11)), "walk(the child on the eye");
    assert_null(find_step(all.steps, "call", 12));
    assert_contains(code_of(&all, find_step(all.steps, "empty", 0)), "if there are none");
    assert_contains(code_of(&all, find_step(all.steps, "empty", 2)), "if there is no node");
    release(&all);
}

/* A wall from west to east faces south, which on the plan is down. */
static void a_plan_marks_the_front_of_a_wall(void **state)
{
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        zp_scene *scene = stage_empty();
        STAGE_POLYGON(scene, RED, {-way, 0, 0}, {way, 0, 0}, {way, 0, 1}, {-way, 0, 1});
        const zp_camera camera = {.up = {0, 0, 1}, .direction = {1, -2, 1}};
        recorded all = record(scene, "bsp", (zp_lesson_desc){.view.camera = camera});
        zp_image *slide = slide_image(all.lesson, json_array_get(all.steps, 0));
        const zp_image north = part_of_right_panel(slide, 0, 195, 602, 208),
                       south = part_of_right_panel(slide, 0, 222, 602, 235);
        assert_true(count_color(way > 0 ? &south : &north, ZP_THEME_INK) >
                    count_color(way > 0 ? &north : &south, ZP_THEME_INK) + 25);
        zp_image_destroy(slide);
        release(&all);
    }
}

static double lightness(uint32_t color)
{
    return (0.3 * (color >> 16 & 0xff) + 0.59 * (color >> 8 & 0xff) + 0.11 * (color & 0xff)) / 255;
}

/* While a side is found, all of the plan is tinted, and east of the walls only the eye is white. */
static bool eye_is_on_light_side(const zp_image *slide)
{
    const zp_image plan = part_of_right_panel(slide, 0, 0, 308, 430);
    for (int x = plan.width - 1; x >= 0; x--)
        for (int y = 0; y < plan.height; y++)
            if (pixel_at(&plan, x, y) == WHITE)
                return lightness(pixel_at(&plan, x + 8, y)) > 0.9;
    fail();
    return false;
}

/* This eye is in front of every plane, though its line of sight to the middle crosses A's. */
static void the_eye_is_drawn_on_the_side_that_the_caption_says(void **state)
{
    (void)state;
    const zp_camera camera = {.eye = {30, 3, 8}, .target = {5, 5, 1}};
    recorded all =
        record(stage_source(CASES "plan.json"), "bsp", (zp_lesson_desc){.view.camera = camera});
    static const char *const walls[] = {"B", "C", "A", "F"};
    for (size_t i = 0; i < ZP_COUNT_OF(walls); i++) {
        const json_t *step = find_step(all.steps, "side", i);
        assert_contains(caption_of(step), describe("in front of the plane of %s,", walls[i]));
        zp_image *slide = slide_image(all.lesson, step);
        assert_true(eye_is_on_light_side(slide));
        zp_image_destroy(slide);
    }

    recorded other = record_source(CASES "plan.json", "bsp");
    zp_image *one = slide_image(all.lesson, json_array_get(all.steps, 0)),
             *two = slide_image(other.lesson, json_array_get(other.steps, 0));
    const zp_image plan = part_of_right_panel(one, 0, 0, 602, 430),
                   other_plan = part_of_right_panel(two, 0, 0, 602, 430);
    assert_int_equal(count_pixels_apart(&plan, &other_plan, 0), 0);
    zp_image_destroy(one);
    zp_image_destroy(two);
    release(&other);
    release(&all);
}

static void the_tie_rule_is_told(void **state)
{
    (void)state;
    recorded all = record_source(CASES "tie.json", "bsp");
    assert_contains(caption_of(find_step(all.steps, "choose", 0)),
                    "A, E and F tie for the fewest cuts (none), and of those it divides the rest "
                    "most evenly");
    assert_contains(caption_of(find_step(all.steps, "choose", 1)),
                    "every other plane would cut more");
    assert_contains(caption_of(find_step(all.steps, "choose", 3)), "it comes first");
    release(&all);
}

static void a_spans_caption_names_all_that_it_meets(void **state)
{
    (void)state;
    recorded all = record_source("demo:planes", "sbuffer");
    const json_t *step = find_step(all.steps, "cross", 1);
    assert_contains(caption_of(step),
                    describe("crosses polygon 2 at x = %.0f and polygon 1 at x = %.0f",
                             json_number_at(step, "spans.0.kept.1.0"),
                             json_number_at(step, "spans.0.kept.1.1")));
    release(&all);

    zp_scene *scene = stage_empty();
    for (int i = 0; i < 5; i++)
        STAGE_POLYGON(scene, RED, {2 * i, 0, 0}, {2 * i + 1, 0, 0}, {2 * i + 1, 9, 0},
                      {2 * i, 9, 0});
    STAGE_POLYGON(scene, BLUE, {-1, 0, 1}, {10, 0, 1}, {10, 9, 1}, {-1, 9, 1});
    const zp_camera above = {.direction = {0, 0, 1}, .up = {0, 1, 0}};
    all = record(scene, "sbuffer", (zp_lesson_desc){.view.camera = above, .scan_line = 215});
    assert_contains(caption_of(find_step(all.steps, "compare", 0)), "polygons 1, 2, 3, 4 and 5");
    release(&all);
}

static void a_mistakes_caption_names_all_that_is_covered(void **state)
{
    (void)state;
    recorded all = record_source("demo:decal", "painter");
    assert_contains(caption_of(find_step(all.steps, "mistake", 0)),
                    "polygon 1 covers polygons 2, 3, 4, 5 and 6");
    release(&all);
}

static void marks_agree_with_the_numbers_in_the_grid(void **state)
{
    (void)state;
    recorded all = record_source("demo:layers", "zbuffer");
    size_t close_failures = 0;
    for (size_t i = 0; find_step(all.steps, "test", i); i++) {
        json_t *slide = slide_data(all.lesson, find_step(all.steps, "test", i));
        for (const char *at = panel_text(slide, 1); (at = strstr(at, ": ")); at++) {
            char *rest;
            const double tried = strtod(at + 2, &rest);
            const bool is_more = *rest == '+', fails = strncmp(rest + is_more, " fails", 6) == 0;
            const char *old = strstr(rest, "against ");
            if (!fails && strncmp(rest, " passes", 7) != 0)
                continue;
            const double held = strncmp(old + 8, "∞", 3) == 0 ? INFINITY : strtod(old + 8, NULL);
            assert_int_equal(tried > held || (tried == held && is_more), fails);
            close_failures += fails && tried - held < 0.0099;
        }
        json_decref(slide);
    }
    assert_true(close_failures > 0);
    release(&all);
}

static void the_right_picture_comes_before_the_mistake_is_marked(void **state)
{
    (void)state;
    recorded all = record_source("demo:cycle", "painter");
    const size_t marked = (size_t)json_number_at(find_step(all.steps, "mistake", 0), "step");
    zp_renderer *rays = renderer_for(all.scene, "raycast", false);
    zp_image *right = picture_of(rays, zp_lesson_view(all.lesson));
    zp_image *slide = slide_image(all.lesson, json_array_get(all.steps, marked - 2));
    const zp_image canvas = picture_in_slide(slide),
                   beside = part_of_right_panel(slide, 0, 0, 602, 430);
    assert_int_equal(count_pixels_apart(&beside, right, 40), 0);
    assert_int_equal(count_color(&canvas, all.lesson->marks.dark), 0);
    zp_image_destroy(slide);
    zp_image_destroy(right);
    zp_renderer_destroy(rays);
    release(&all);
}

static void the_zbuffers_pseudocode_says_what_is_stored(void **state)
{
    (void)state;
    static const struct {
        const char *demo, *line;
        zp_projection projection;
    } cases[] = {{"demo:z-fight", "d = 1/z, rounded to a level", ZP_PERSPECTIVE},
                 {"demo:cross", "interpolate 1/z", ZP_PERSPECTIVE},
                 {"demo:cross", "d = z, which is linear", ZP_PARALLEL}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        recorded all = record(stage_source(cases[i].demo), "zbuffer",
                              (zp_lesson_desc){.view.camera.projection = cases[i].projection});
        char *trace = zp_lesson_trace(all.lesson, NULL);
        assert_contains(trace, cases[i].line);
        free(trace);
        release(&all);
    }
}

/* Each round adds two polygons, in the very colours that the round before used for its marks. */
static void marks_have_colours_of_their_own_and_differ_in_grey(void **state)
{
    (void)state;
    zp_color colors[8] = {0xff56b4e9, 0xfff0a820};
    for (size_t count = 2; count < ZP_COUNT_OF(colors); count += 2) {
        zp_scene *scene = stage_empty();
        for (int i = 0; i < (int)count; i++)
            STAGE_POLYGON(scene, colors[i], {-2, -2, -i}, {2, -2, -i}, {0, 2, -i});
        zp_lesson_desc desc = {.view = view_from_top(0, 0, 5)};
        recorded all = record(scene, "zbuffer", desc);
        const zp_mark_colors marks = all.lesson->marks;
        for (size_t i = 0; i < count; i++)
            assert_true(color_distance(marks.light, colors[i]) > 30 &&
                        color_distance(marks.dark, colors[i]) > 30);
        assert_true(lightness(marks.light) - lightness(marks.dark) > 0.5);
        for (size_t i = 0; i < 2; i++) { /* the first polygon passes, and the second fails */
            zp_image *slide = slide_image(all.lesson, find_step(all.steps, "test", i));
            const zp_image grid = picture_in_slide(slide);
            assert_true(count_color(&grid, i == 0 ? marks.light : marks.dark) > 1000);
            zp_image_destroy(slide);
        }
        colors[count] = marks.light;
        colors[count + 1] = marks.dark;
        release(&all);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_plan_branches_and_lights_its_recursion),
        cmocka_unit_test(a_plan_marks_the_front_of_a_wall),
        cmocka_unit_test(the_eye_is_drawn_on_the_side_that_the_caption_says),
        cmocka_unit_test(the_tie_rule_is_told),
        cmocka_unit_test(a_spans_caption_names_all_that_it_meets),
        cmocka_unit_test(a_mistakes_caption_names_all_that_is_covered),
        cmocka_unit_test(marks_agree_with_the_numbers_in_the_grid),
        cmocka_unit_test(the_right_picture_comes_before_the_mistake_is_marked),
        cmocka_unit_test(the_zbuffers_pseudocode_says_what_is_stored),
        cmocka_unit_test(marks_have_colours_of_their_own_and_differ_in_grey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
