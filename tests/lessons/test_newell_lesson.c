/* The lesson on Newell's algorithm, against scenes whose steps can be worked out on paper. */
#include "support/lessons.h"

static json_t *trace_of(zp_scene *scene, zp_lesson_desc desc)
{
    zp_lesson *lesson = lesson_on(scene, "newell", desc);
    json_t *steps = steps_of(lesson);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
    return steps;
}

/* The steep ramp reaches farthest, so it is P. Each ramp hides half of the other. */
static void two_ramps_are_swapped_and_then_cut(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1, 1}, -0.5, BLUE);
    stage_ramp(scene, (zp_vec2){1, 1}, 1, RED);
    json_t *steps = trace_of(scene, (zp_lesson_desc){.view = view_from_top(0, 0, 4)});

    assert_member(find_step(steps, "sort", 0), "list", "['2','1']");
    assert_member(find_step(steps, "fail", 0), "q", "'1'");
    assert_member(find_step(steps, "swap", 0), "list", "['1','2']");
    assert_contains(caption_of(find_step(steps, "fail", 1)), "pass through each other");
    assert_contains(caption_of(find_step(steps, "cut", 0)), "1 is cut along the plane of 2");
    assert_member(find_step(steps, "cut", 0), "list", "['2','1a','1b']");
    assert_member(find_step(steps, "pass", 0), "test", "3");
    assert_member(find_step(steps, "paint", 0), "list", "['1a','2','1b']");
    assert_member(find_step(steps, "paint", 1), "list", "['2','1b']");
    assert_member(last_step(steps), "swaps", "2");
    assert_member(last_step(steps), "cuts", "1");
    json_decref(steps);
}

static void a_cycle_is_named_and_cards_need_no_cut(void **state)
{
    (void)state;
    json_t *cycle = trace_of(stage_source("demo:cycle"), (zp_lesson_desc){0});
    assert_contains(caption_of(find_step(cycle, "fail", 2)), "a cycle");
    assert_null(find_step(cycle, "cut", 1));
    json_decref(cycle);

    json_t *cards = trace_of(stage_source("demo:cards"), (zp_lesson_desc){0});
    assert_null(find_step(cards, "fail", 0));
    assert_non_null(find_step(cards, "paint", 3));
    json_decref(cards);
}

static void a_large_scene_still_shows_each_test_a_swap_and_a_cut(void **state)
{
    (void)state;
    json_t *steps = trace_of(stage_source("demo:soup"), (zp_lesson_desc){.max_steps = 20});
    unsigned tests = 0;
    for (size_t i = 0; find_step(steps, "pass", i); i++)
        tests |= 1u << (int)json_number_at(find_step(steps, "pass", i), "test");
    assert_int_equal(tests, 0x3e);
    assert_true(find_step(steps, "swap", 0) && find_step(steps, "cut", 0));
    json_decref(steps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_ramps_are_swapped_and_then_cut),
        cmocka_unit_test(a_cycle_is_named_and_cards_need_no_cut),
        cmocka_unit_test(a_large_scene_still_shows_each_test_a_swap_and_a_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
