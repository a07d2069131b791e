/* What holds of every lesson. */
#include <string.h>

#include "present/lessons/lesson.h"
#include "support/lessons.h"
#include "support/random_scenes.h"

static zp_image *slide_of(const zp_lesson *lesson, size_t step)
{
    zp_error error;
    zp_image *slide = zp_lesson_slide(lesson, step, &error);
    assert_ok(slide, error);
    return slide;
}

static zp_view_desc slide_view(zp_view_desc view)
{
    view.width = view.height = 0;
    return view;
}

static void the_last_step_shows_what_render_draws(void **state)
{
    (void)state;
    static const char *const names[] = {"painter", "bsp", "zbuffer", "cbuffer", "sbuffer"};
    for (uint64_t seed = 1; seed <= 15; seed++) {
        const char *name = names[seed % ZP_COUNT_OF(names)];
        zp_scene *scene = random_scene(&(random_scene_desc){
            .seed = seed, .objects = 6, .translucent = seed % 3 == 0, .decorated = seed % 2});
        zp_view_desc view = slide_view(random_view(seed));
        view.edges = seed % 4 == 0;
        zp_lesson *lesson = lesson_on(scene, name, (zp_lesson_desc){.view = view});
        zp_image *slide = slide_of(lesson, zp_lesson_step_count(lesson) - 1);

        view.width = ZP_SLIDE_PICTURE_WIDTH;
        view.height = ZP_SLIDE_PICTURE_HEIGHT;
        zp_renderer *renderer = renderer_for(scene, name, true);
        zp_image *rendered = picture_of(renderer, &view);
        const zp_image shown = picture_in_slide(slide);
        if (count_pixels_apart(&shown, rendered, 0) != 0)
            fail_msg("seed %d, %s: the pictures differ", (int)seed, name);
        zp_image_destroy(rendered);
        zp_image_destroy(slide);
        zp_renderer_destroy(renderer);
        zp_lesson_destroy(lesson);
        zp_scene_destroy(scene);
    }
}

static void check_words(const zp_lesson *lesson, size_t step)
{
    const zp_step_info info = zp_lesson_step(lesson, step);
    const size_t length = strlen(info.caption);
    if (length < 20 || length > 260 || info.caption[length - 1] != '.' ||
        strstr(info.caption, ". "))
        fail_msg("not one sentence: %s", info.caption);
    assert_non_null(info.code);
}

/* Small, since only the drawing's own checks matter. */
static void draw_every_step(const zp_scene *scene, const char *name, zp_view_desc view)
{
    view.width = 160;
    view.height = 90;
    zp_lesson *lesson = lesson_on(scene, name, (zp_lesson_desc){.view = view, .max_steps = 24});
    for (size_t step = 0; step < zp_lesson_step_count(lesson); step++) {
        check_words(lesson, step);
        zp_image_destroy(slide_of(lesson, step));
    }
    json_decref(steps_of(lesson));
    zp_lesson_destroy(lesson);
}

static void every_step_has_a_sentence_and_a_slide(void **state)
{
    (void)state;
    static const char *const demos[] = {"demo:floor-plan", "demo:glass", "demo:z-fight",
                                        "demo:soup:200"};
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++) {
        zp_scene *scene = stage_source(demos[i]);
        for (size_t k = 0; k < lesson_count(); k++)
            draw_every_step(scene, lesson_name(k),
                            (zp_view_desc){.samples = 1, .cull_back = i == 3});
        zp_scene_destroy(scene);
    }
}

static void one_polygon_makes_a_lesson_even_out_of_view(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1, 1}, 0, RED);
    for (size_t k = 0; k < lesson_count(); k++) {
        draw_every_step(scene, lesson_name(k), view_from_top(1, 1, 4));
        draw_every_step(scene, lesson_name(k),
                        view_from_eye(1, 1, (zp_vec3){0, 5, 5}, (zp_vec3){0, 9, 9}, 30));
    }
    zp_scene_destroy(scene);
}

/* There are more pieces than polygons, and the near plane clips them. */
static void a_tree_is_built_round_an_eye_that_is_among_its_pieces(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:glass");
    draw_every_step(scene, "bsp",
                    view_from_eye(1, 1, (zp_vec3){0, 0.1, 0.1}, (zp_vec3){0, 9, 9}, 60));
    draw_every_step(scene, "bsp",
                    view_from_eye(1, 1, (zp_vec3){0, 50, 50}, (zp_vec3){0, 90, 90}, 30));
    zp_scene_destroy(scene);
}

static void steps_stay_within_their_limit(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        zp_scene *scene =
            random_scene(&(random_scene_desc){.seed = seed, .objects = 1 + (int)seed % 11});
        const int limit = ZP_MIN_STEPS + (int)(seed / lesson_count() * 3);
        zp_lesson *lesson =
            lesson_on(scene, lesson_name(seed), (zp_lesson_desc){.max_steps = limit});
        if (zp_lesson_step_count(lesson) > (size_t)limit)
            fail_msg("seed %d: %zu steps", (int)seed, zp_lesson_step_count(lesson));
        zp_lesson_destroy(lesson);
        zp_scene_destroy(scene);
    }
}

static void a_large_scene_is_told_in_groups(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:spheres:3000");
    for (size_t k = 0; k < lesson_count(); k++) {
        zp_lesson *lesson = lesson_on(scene, lesson_name(k), (zp_lesson_desc){0});
        assert_in_range(zp_lesson_step_count(lesson), 8, ZP_DEFAULT_STEPS);
        zp_lesson_destroy(lesson);
    }
    zp_scene_destroy(scene);
}

/* Five layers make a level of names such as 5ffbb, too long for one row however many steps there
 * are. */
static void a_tree_is_cut_off_before_its_names_collide(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:layers:5");
    zp_lesson *lesson = lesson_on(scene, "bsp", (zp_lesson_desc){.max_steps = ZP_MAX_STEPS});
    json_t *steps = steps_of(lesson);
    assert_non_null(find_step(steps, "front_subtree", 0));
    json_decref(steps);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
}

static void a_picture_holds_only_what_has_been_drawn(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {-2, -1, 1}, {0.5, -1, 1}, {0.5, 1, 1}, {-2, 1, 1});
    STAGE_POLYGON(scene, GREEN, {-0.5, -1, 0}, {2, -1, 0}, {2, 1, 0}, {-0.5, 1, 0});
    static const struct {
        const char *lesson, *action;
        zp_color drawn, waiting;
    } cases[] = {{"painter", "paint", GREEN, RED},
                 {"bsp", "paint", GREEN, RED},
                 {"zbuffer", "draw", RED, GREEN},
                 {"cbuffer", "draw", RED, GREEN},
                 {"sbuffer", "insert", RED, GREEN}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_lesson *lesson = lesson_on(scene, cases[i].lesson,
                                      (zp_lesson_desc){.view = slide_view(view_from_top(1, 1, 4))});
        json_t *steps = steps_of(lesson);
        zp_image *slide = slide_of(
            lesson, (size_t)json_number_at(find_step(steps, cases[i].action, 0), "step") - 1);
        const zp_image picture = picture_in_slide(slide);
        assert_true(count_color(&picture, cases[i].drawn) > 40000);
        assert_int_equal(count_color(&picture, cases[i].waiting), 0);
        zp_image_destroy(slide);
        json_decref(steps);
        zp_lesson_destroy(lesson);
    }
    zp_scene_destroy(scene);
}

/* Steps come in a jumbled order, so that the kept samples are both added to and thrown away. */
static void a_picture_is_the_plain_algorithms_whatever_came_before(void **state)
{
    (void)state;
    static const char *const names[] = {"zbuffer", "cbuffer", "sbuffer", "bsp"};
    zp_scene *scene = stage_source("demo:soup:150");
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++) {
        zp_lesson *lesson = lesson_on(
            scene, names[i], (zp_lesson_desc){.view.samples = 4, .renderer.textbook = true});
        zp_renderer *renderer = renderer_for(scene, names[i], true);
        size_t checked = 0;
        for (size_t turn = 0; checked < 4 && turn < 100; turn++) {
            const size_t index = turn * 11 % lesson->steps.count;
            const zp_step *step = &lesson->steps.items[index];
            const zp_action *action = zp_step_action(lesson, step);
            /* These have no marks on the picture, but for a scan line. */
            if (!strstr("draw group far_subtree near_subtree", action->name) ||
                step->end - step->first == 1 || strstr(action->part->title, "second"))
                continue;
            zp_image *slide = slide_of(lesson, index);
            zp_image *plain =
                zp_image_create(ZP_SLIDE_PICTURE_WIDTH, ZP_SLIDE_PICTURE_HEIGHT, NULL);
            const zp_target target = {plain, .limit = &(zp_draw_limit){.after = step->shown}};
            assert_true(zp_renderer_draw(renderer, zp_lesson_view(lesson), &target, NULL));
            const zp_image shown = picture_in_slide(slide);
            assert_in_range(count_pixels_apart(&shown, plain, 0), 0,
                            lesson->type->follows_scan_line ? 5 * ZP_SLIDE_PICTURE_WIDTH : 0);
            zp_image_destroy(plain);
            zp_image_destroy(slide);
            checked++;
        }
        assert_int_equal(checked, 4);
        zp_renderer_destroy(renderer);
        zp_lesson_destroy(lesson);
    }
    zp_scene_destroy(scene);
}

static void a_step_past_the_end_is_refused(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cross");
    zp_lesson *lesson = lesson_on(scene, "painter", (zp_lesson_desc){0});
    zp_error error;
    assert_null(zp_lesson_slide(lesson, zp_lesson_step_count(lesson), &error));
    assert_int_equal(error.status, ZP_ERROR_ARGUMENT);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_step_shows_what_render_draws),
        cmocka_unit_test(every_step_has_a_sentence_and_a_slide),
        cmocka_unit_test(one_polygon_makes_a_lesson_even_out_of_view),
        cmocka_unit_test(a_tree_is_built_round_an_eye_that_is_among_its_pieces),
        cmocka_unit_test(steps_stay_within_their_limit),
        cmocka_unit_test(a_large_scene_is_told_in_groups),
        cmocka_unit_test(a_tree_is_cut_off_before_its_names_collide),
        cmocka_unit_test(a_picture_holds_only_what_has_been_drawn),
        cmocka_unit_test(a_picture_is_the_plain_algorithms_whatever_came_before),
        cmocka_unit_test(a_step_past_the_end_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
