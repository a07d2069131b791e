/* The kit in data/lab does what its handout says. */
#include <stdio.h>

#include "present/grade/words.h"
#include "support/shell.h"
#include "support/student_zbuffer.h"

#define KIT ZP_SOURCE_DIR "/data/lab/"

static const struct {
    const char *name;
    zp_bug bugs[2];
} ladder[] = {
    {"1-triangle", {ZP_BUG_FLIPPED_Y, ZP_BUG_CHANNELS_SWAPPED}},
    {"2-fan", {ZP_BUG_CRACKS}},
    {"3-cards", {ZP_BUG_NO_DEPTH_TEST, ZP_BUG_REVERSED_DEPTH_TEST}},
    {"4-below-zero", {ZP_BUG_DEPTH_CLEARED_TO_ZERO}},
    {"5-crossing", {ZP_BUG_ONE_DEPTH_PER_TRIANGLE}},
    {"6-leaning", {ZP_BUG_DEPTH_NOT_STEPPED}},
    {"7-close", {ZP_BUG_DEPTH_TRUNCATED}},
    {"8-colours", {ZP_BUG_COLOR_NOT_INTERPOLATED}},
    {"9-perspective", {ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE}},
};

enum { RUNGS = sizeof ladder / sizeof *ladder };

static void read_rung(size_t rung, lab_scene *scene)
{
    *scene = (lab_scene){320, 240, .fov = rung == RUNGS - 1 ? 60 : 0, .eye = {0, 0, 8}};
    char *at = (char *)shell_ok("cat '" KIT "%s.tri'", ladder[rung].name);
    for (; at[0] && at[1]; scene->count++)
        for (size_t i = 0; i < 3; i++) {
            lab_vertex *own = &scene->triangles[scene->count][i];
            double *const values[] = {&own->x,        &own->y,        &own->z,
                                      &own->color[0], &own->color[1], &own->color[2]};
            for (size_t j = 0; j < 6; j++)
                *values[j] = strtod(at, &at);
        }
}

/* A student who has passed the scenes before meets one new bug on each, and it gets its name. */
static void each_scene_exposes_its_own_bug_and_no_later_one(void **state)
{
    (void)state;
    for (size_t rung = 0; rung < RUNGS; rung++) {
        lab_scene scene;
        read_rung(rung, &scene);
        zp_bug expected[2 * RUNGS];
        size_t count = 0;
        for (size_t i = 2 * rung; i < 2 * (size_t)RUNGS; i++) {
            const student who = {.bug = ladder[i / 2].bugs[i % 2], .first_wins = rung % 2};
            if (who.bug == ZP_BUG_NONE && i / 2 != rung)
                continue;
            zp_image *picture = student_draw(&who, &scene);
            char path[16];
            snprintf(path, sizeof path, "%02zu.ppm", count);
            assert_true(zp_image_save(picture, path, NULL, NULL));
            zp_image_destroy(picture);
            expected[count++] = i / 2 == rung ? who.bug : ZP_BUG_NONE;
        }
        json_t *result =
            shell_json("zpaint grade '" KIT "%s.tri' . --json %s && rm *.ppm", ladder[rung].name,
                       scene.fov > 0 ? "--eye 0,0,8 --target 0,0,0 --fov 60" : "--screen-space");
        for (size_t i = 0; i < count; i++) {
            const json_t *row = json_array_get(json_object_get(result, "pictures"), i);
            const char *diagnosis = json_string_value(json_object_get(row, "diagnosis"));
            assert_string_equal(diagnosis ? diagnosis : "", zp_words_for_bug(expected[i])->name);
            assert_int_equal(json_array_size(json_object_get(row, "also_fits")), 0);
        }
        json_decref(result);
        shell_ok("grep -q '`%s.tri`' '" KIT "handout.md'", ladder[rung].name);
    }
}

static void the_starter_marks_the_vertices_and_leaves_the_rest(void **state)
{
    (void)state;
    if (shell_run("python3 --version")->status != 0)
        skip();
    shell_ok("python3 '" KIT "starter.py' '" KIT "1-triangle.tri' mine.ppm");
    size_t size;
    char *file = folder_read("mine.ppm", &size);
    const char *pixels = file + size - 3 * (size_t)320 * 240;
    assert_memory_equal(&pixels[3 * (size_t)((239 - 30) * 320 + 40)], "\xe6\x82\x14", 3);
    free(file);
    assert_contains(shell_ok("zpaint grade '" KIT "1-triangle.tri' mine.ppm --screen-space"),
                    "1 wrong");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(each_scene_exposes_its_own_bug_and_no_later_one),
        test_in_folder(the_starter_marks_the_vertices_and_leaves_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
