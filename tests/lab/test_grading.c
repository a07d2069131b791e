/* The grader against z-buffers that are written here, over seeded scenes. */
#include <math.h>
#include <stdio.h>

#include "analysis/grade/color_box.h"
#include "core/base/random.h"
#include "core/view/screen_space.h"
#include "present/grade/words.h"
#include "support/student_zbuffer.h"

enum { SCENES = 200, WIDTH = 128, HEIGHT = 96 };

static bool chance(zp_random *random, uint32_t one_in)
{
    return zp_random_below(random, one_in) == 0;
}

static void color_at_random(zp_random *random, lab_vertex triangle[3], bool gouraud)
{
    for (int i = 0; i < 3; i++)
        for (int c = 0; c < 3; c++)
            triangle[i].color[c] =
                gouraud || i == 0 ? 20 + zp_random_below(random, 216) : triangle[0].color[c];
}

/* In the cube from -1 to 1: loose triangles, and sometimes a rough sheet that they pass through. */
static void add_triangles(zp_random *random, lab_scene *scene)
{
    enum { SIDE = 4 };
    const bool gouraud = chance(random, 3), has_sheet = chance(random, 2);
    lab_vertex sheet[SIDE + 1][SIDE + 1];
    for (int row = 0; row <= SIDE; row++)
        for (int column = 0; column <= SIDE; column++)
            sheet[row][column] = (lab_vertex){.x = 1.6 * column / SIDE - 0.8,
                                              .y = 1.6 * row / SIDE - 0.8,
                                              .z = zp_random_between(random, -0.3, 0.3)};
    const size_t loose = has_sheet ? 4 : 4 + zp_random_below(random, 12);
    for (; scene->count < loose + (has_sheet ? 2 * SIDE * SIDE : 0); scene->count++) {
        lab_vertex *triangle = scene->triangles[scene->count];
        const size_t place = scene->count - loose / 2, cell = place / 2;
        for (size_t i = 0; i < 3; i++) {
            const zp_vec3 point = zp_random_point(random, 1);
            triangle[i] = (lab_vertex){.x = point.x, .y = point.y, .z = point.z};
            if (has_sheet && cell < (size_t)SIDE * SIDE)
                triangle[i] = sheet[cell / SIDE + (i == 2 || (i == 1 && place % 2))]
                                   [cell % SIDE + (i == 1 || (i == 2 && place % 2 == 0))];
        }
        color_at_random(random, triangle, gouraud);
    }
}

static void make_scene(zp_random *random, lab_scene *scene)
{
    *scene = (lab_scene){.width = WIDTH, .height = HEIGHT};
    add_triangles(random, scene);
    const bool perspective = chance(random, 3), whole = chance(random, 2);
    const double depth = chance(random, 2) ? 100 : 4;
    if (perspective) {
        scene->fov = zp_random_between(random, 70, 90);
        scene->eye[0] = zp_random_between(random, -0.5, 0.5);
        scene->eye[1] = zp_random_between(random, -0.5, 0.5);
        scene->eye[2] = 6;
    }
    for (size_t i = 0; i < 3 * scene->count; i++) {
        lab_vertex *vertex = &scene->triangles[i / 3][i % 3];
        const double distance = 7 + 5.5 * vertex->z; /* they fill the view, near and far */
        vertex->x = perspective ? distance * vertex->x : (0.5 + 0.53 * vertex->x) * WIDTH;
        vertex->y = perspective ? 0.8 * distance * vertex->y : (0.5 + 0.48 * vertex->y) * HEIGHT;
        vertex->z = perspective ? scene->eye[2] - distance : depth * vertex->z;
        if (whole && !perspective) {
            vertex->x = round(vertex->x);
            vertex->y = round(vertex->y);
        }
    }
}

static student make_student(zp_random *random)
{
    static const uint32_t backgrounds[] = {0x000000, 0xffffff, 0x000000, 0x808080, 0x102040};
    student who = {0};
    bool *const choices[] = {&who.scan_lines, &who.corners, &who.generous, &who.first_wins,
                             &who.affine_colors};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        *choices[i] = chance(random, 2);
    who.anti_aliased = chance(random, 6);
    who.vertices = zp_random_below(random, 3);
    who.shift_x = chance(random, 3) ? (int)zp_random_below(random, 3) - 1 : 0;
    who.shift_y = chance(random, 3) ? (int)zp_random_below(random, 3) - 1 : 0;
    who.background = backgrounds[zp_random_below(random, 5)];
    who.bug_form = (int)zp_random_below(random, 6);
    return who;
}

static zp_grader *create_grader(const lab_scene *lab, zp_scene *scene)
{
    zp_error error;
    for (size_t i = 0; i < lab->count; i++) {
        zp_vec3 corners[3];
        zp_color colors[3];
        for (int j = 0; j < 3; j++) {
            const lab_vertex *own = &lab->triangles[i][j];
            corners[j] = (zp_vec3){own->x, own->y, own->z};
            colors[j] =
                zp_color_rgba(own->color[0] / 255, own->color[1] / 255, own->color[2] / 255, 1);
        }
        uint32_t first;
        assert_ok(zp_scene_add_vertices(scene, corners, 3, &first, &error), error);
        const zp_face_desc face = {(uint32_t[]){first, first + 1, first + 2}, 3, .colors = colors};
        assert_ok(zp_scene_add_face(scene, &face, &error), error);
    }
    zp_view_desc view = {lab->width, lab->height, .light.mode = ZP_UNLIT};
    if (lab->fov > 0)
        view.camera = (zp_camera){.eye = {lab->eye[0], lab->eye[1], lab->eye[2]},
                                  .up = {0, 1, 0},
                                  .fov = lab->fov,
                                  .has_target = true};
    else
        zp_scene_set_screen_space(scene, lab->width, lab->height);
    zp_grader *grader = zp_grader_create(scene, &view, lab->fov == 0, &error);
    assert_ok(grader, error);
    return grader;
}

static zp_grade grade_of(zp_grader *grader, const zp_image *picture)
{
    zp_error error;
    zp_grade grade;
    assert_ok(zp_grade_picture(grader, picture, &grade, &error), error);
    return grade;
}

/* A hundredth of the pixels are plainly unlike all that the same student, without the bug, draws
 * close by. */
static bool differs_visibly(const zp_image *buggy, const zp_image *right)
{
    enum { REACH = 3, PLAINLY = 64, MANY = WIDTH * HEIGHT / 100 };
    int count = 0;
    for (int y = REACH; y < HEIGHT - REACH && count < MANY; y++)
        for (int x = REACH; x < WIDTH - REACH; x++) {
            const uint32_t color = buggy->pixels[y * WIDTH + x];
            bool unlike = color != right->pixels[y * WIDTH + x];
            for (int dy = -REACH; unlike && dy <= REACH; dy++)
                for (int dx = -REACH; unlike && dx <= REACH; dx++)
                    unlike = zp_color_distance(color, right->pixels[(y + dy) * WIDTH + x + dx]) >
                             PLAINLY;
            count += unlike;
        }
    return count >= MANY;
}

typedef struct tally {
    size_t graded[ZP_BUG_COUNT], named[ZP_BUG_COUNT], listed[ZP_BUG_COUNT];
} tally;

static void check_picture(zp_grader *grader, const zp_image *picture, zp_bug bug, int jpeg_quality,
                          unsigned seed, tally *counts)
{
    if (jpeg_quality > 0)
        compress_as_jpeg(picture, jpeg_quality);
    const zp_grade grade = grade_of(grader, picture);
    if ((grade.bug == ZP_BUG_NONE) != (bug == ZP_BUG_NONE))
        fail_msg("seed %u: '%s' is taken for '%s'", seed, zp_words_for_bug(bug)->title,
                 zp_words_for_bug(grade.bug)->title);
    counts->graded[bug]++;
    counts->named[bug] += grade.bug == bug;
    counts->listed[bug] += grade.bug == bug || grade.also_fits >> bug & 1;
}

/* Two students draw each scene rightly, and share the bugs between them. */
static void check_scene(unsigned seed, tally *counts)
{
    zp_random random = {seed};
    lab_scene lab;
    make_scene(&random, &lab);
    zp_scene *scene = zp_scene_create(NULL);
    zp_grader *grader = create_grader(&lab, scene);
    for (zp_bug first = 1; first <= 2; first++) {
        student who = make_student(&random);
        const int jpeg_quality = chance(&random, 6) ? 60 + (int)zp_random_below(&random, 40) : 0;
        zp_image *right = student_draw(&who, &lab);
        for (who.bug = first; who.bug < ZP_BUG_UNKNOWN; who.bug += 2) {
            zp_image *buggy = student_draw(&who, &lab);
            if (differs_visibly(buggy, right))
                check_picture(grader, buggy, who.bug, jpeg_quality, seed, counts);
            zp_image_destroy(buggy);
        }
        check_picture(grader, right, ZP_BUG_NONE, jpeg_quality, seed, counts);
        zp_image_destroy(right);
    }
    zp_grader_destroy(grader);
    zp_scene_destroy(scene);
}

static void right_pictures_pass_and_bugs_get_their_names(void **state)
{
    (void)state;
    tally counts = {0};
    for (unsigned seed = 1; seed <= SCENES; seed++)
        check_scene(seed, &counts);
    size_t graded = 0, named = 0;
    for (zp_bug bug = ZP_BUG_NONE + 1; bug < ZP_BUG_UNKNOWN; bug++) {
        print_message("%s: %zu pictures, %zu named, %zu named or listed\n",
                      zp_words_for_bug(bug)->name, counts.graded[bug], counts.named[bug],
                      counts.listed[bug]);
        assert_true(counts.graded[bug] >= 10);
        graded += counts.graded[bug];
        named += counts.named[bug];
    }
    assert_true(100 * named >= 95 * graded);
}

static zp_grade grade_against(const lab_scene *right, const lab_scene *drawn, student who)
{
    zp_scene *scene = zp_scene_create(NULL);
    zp_grader *grader = create_grader(right, scene);
    zp_image *picture = student_draw(&who, drawn);
    const zp_grade grade = grade_of(grader, picture);
    zp_image_destroy(picture);
    zp_grader_destroy(grader);
    zp_scene_destroy(scene);
    return grade;
}

/* A red triangle before a blue one, which comes later in the file. */
static const lab_scene two_cards = {
    WIDTH,
    HEIGHT,
    {{{10, 10, 20, {200, 0, 0}}, {100, 10, 20, {200, 0, 0}}, {50, 90, 20, {200, 0, 0}}},
     {{30, 20, 10, {0, 0, 200}}, {120, 20, 10, {0, 0, 200}}, {90, 70, 10, {0, 0, 200}}}},
    .count = 2};

static void a_scene_that_cannot_tell_two_bugs_apart_says_so(void **state)
{
    (void)state;
    const zp_grade grade =
        grade_against(&two_cards, &two_cards, (student){.bug = ZP_BUG_REVERSED_DEPTH_TEST});
    assert_int_equal(grade.bug, ZP_BUG_NO_DEPTH_TEST);
    assert_int_equal(grade.also_fits, 1u << ZP_BUG_REVERSED_DEPTH_TEST);
    assert_int_equal(grade.mixup_count, 1);
    assert_int_equal(grade.mixups[0].shown, 1);
    assert_int_equal(grade.mixups[0].expected, 0);
}

/* Truncating moves the line where these cross by less than a pixel. */
static void a_bug_within_the_tolerances_is_found_if_it_fits_to_the_pixel(void **state)
{
    (void)state;
    static const lab_scene steep = {
        WIDTH,
        HEIGHT,
        {{{2, 3, -41, {200, 0, 0}}, {125, 8, 37, {200, 0, 0}}, {60, 94, 22, {200, 0, 0}}},
         {{4, 9, 11, {0, 0, 200}}, {124, 2, 13, {0, 0, 200}}, {70, 93, -9, {0, 0, 200}}}},
        .count = 2};
    for (int i = 0; i < 8; i++) {
        student who = {.scan_lines = i & 1, .corners = i & 2, .first_wins = i & 4};
        assert_int_equal(grade_against(&steep, &steep, who).bug, ZP_BUG_NONE);
        who.bug = ZP_BUG_DEPTH_TRUNCATED;
        assert_int_equal(grade_against(&steep, &steep, who).bug, ZP_BUG_DEPTH_TRUNCATED);
    }
}

/* A sharpening filter overshoots on both sides of an edge. */
static void overshoot_at_edges_is_forgiven(void **state)
{
    (void)state;
    zp_scene *scene = zp_scene_create(NULL);
    zp_grader *grader = create_grader(&two_cards, scene);
    zp_image *picture = student_draw(&(student){.background = 0x404040}, &two_cards);
    for (size_t i = 1; i < (size_t)WIDTH * HEIGHT; i++)
        if (picture->pixels[i] == 0xffc80000 && picture->pixels[i - 1] == 0xff404040)
            picture->pixels[i] = 0xffd80000;
    assert_int_equal(grade_of(grader, picture).bug, ZP_BUG_NONE);
    zp_image_destroy(picture);
    zp_grader_destroy(grader);
    zp_scene_destroy(scene);
}

static void a_mistake_that_is_not_classic_is_unknown(void **state)
{
    (void)state;
    lab_scene missing = two_cards, recolored = two_cards, mirrored = two_cards, blank = two_cards;
    missing.count = 1;
    blank.count = 0;
    for (int i = 0; i < 3; i++) {
        recolored.triangles[0][i].color[1] = 30;
        mirrored.triangles[0][i].x = WIDTH - two_cards.triangles[0][i].x;
        mirrored.triangles[1][i].x = WIDTH - two_cards.triangles[1][i].x;
    }
    const lab_scene *const scenes[] = {&missing, &recolored, &mirrored, &blank};
    for (size_t i = 0; i < sizeof scenes / sizeof(const lab_scene *); i++)
        assert_int_equal(grade_against(&two_cards, scenes[i], (student){0}).bug, ZP_BUG_UNKNOWN);
    assert_int_equal(grade_against(&two_cards, &two_cards, (student){.shift_x = 6}).bug,
                     ZP_BUG_UNKNOWN);
    assert_int_equal(grade_against(&two_cards, &recolored, (student){0}).mixups[0].shown,
                     ZP_FOREIGN_COLOR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_pictures_pass_and_bugs_get_their_names),
        cmocka_unit_test(a_scene_that_cannot_tell_two_bugs_apart_says_so),
        cmocka_unit_test(a_bug_within_the_tolerances_is_found_if_it_fits_to_the_pixel),
        cmocka_unit_test(overshoot_at_edges_is_forgiven),
        cmocka_unit_test(a_mistake_that_is_not_classic_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
