/* What becomes of the faces and marks that are added to a scene. */
#include "core/base/color.h"
#include "core/base/random.h"
#include "core/scene/tables.h"
#include "support/folder.h"
#include "support/staging.h"

static const zp_vec3 SQUARE[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
static const zp_vec3 NOTCHED[] = {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0}, {2, 1, 0},
                                  {1, 1, 0}, {1, 3, 0}, {0, 3, 0}, {0, 0, 0}};

static zp_scene *scene_of(const zp_vec3 *corners, size_t count, zp_face_desc face)
{
    zp_scene *scene = stage_empty();
    stage_face(scene, corners, count, face);
    return scene;
}

/* Negative where polygons face away from `front`. */
static double area_towards(const zp_scene *scene, zp_vec3 front)
{
    double area = 0;
    for (size_t i = 0; i < scene->polygons.count; i++)
        area += zp_dot(zp_polygon_normal(scene, &scene->polygons.items[i]), front) / 2;
    return area;
}

static double outline_length(const zp_scene *scene)
{
    zp_error error;
    const zp_edges *edges = zp_scene_edges(scene, 1, &error);
    assert_ok(edges, error);
    double length = 0;
    for (const zp_edge *edge = edges->items; edge < edges->items + edges->count; edge++)
        length +=
            zp_length(zp_sub(scene->positions.items[edge->to], scene->positions.items[edge->from]));
    return length;
}

static void expect_shape(zp_scene *scene, double area, double outline)
{
    assert_near(area_towards(scene, (zp_vec3){0, 0, 1}), area, 1e-6);
    assert_near(outline_length(scene), outline, 1e-6);
    zp_scene_destroy(scene);
}

static void rounded_convex_faces_stay_whole(void **state)
{
    (void)state;
    zp_random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        const zp_transform turn = zp_transform_rotation(zp_random_direction(&random), trial * 7);
        zp_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 1, 0}, {2, 2, 0}, {0, 2, 0}};
        for (int i = 0; i < 6; i++)
            corners[i] = zp_transform_point(&turn, corners[i]);
        zp_scene *scene = stage_empty();
        stage_rounded(scene, corners, 6, (zp_rounding){.step = {1e-6, 1e-6, 1e-6}}, 0);
        assert_int_equal(scene->polygons.count, 1);
        assert_int_equal(scene->triangle_count, 4);
        zp_scene_destroy(scene);
    }
}

static void a_bent_quad_becomes_a_fan(void **state)
{
    (void)state;
    const zp_vec3 bent[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0.01}, {0, 2, 0}};
    zp_scene *scene = scene_of(bent, 4, (zp_face_desc){0});
    assert_int_equal(scene->polygons.count, 2);
    assert_memory_equal(scene->corners.items, ((uint32_t[]){0, 1, 2, 0, 2, 3}), 24);
    assert_true(scene->any_flags & ZP_POLYGON_PART);
    expect_shape(scene, 4, 4 + 2 * hypot(2, 0.01));
}

static void a_concave_face_keeps_its_area_at_any_scale_and_place(void **state)
{
    (void)state;
    const double scales[] = {1, 1e-25, 1e25, 1};
    for (int i = 0; i < 4; i++) {
        const double scale = scales[i];
        const zp_transform turn = zp_transform_rotation((zp_vec3){1, 2, 3}, 41 * i);
        const zp_vec3 offset = i == 3 ? (zp_vec3){500000, 5400000, 0} : (zp_vec3){0, 0, 0};
        const zp_transform sized =
            zp_transform_then(turn, zp_transform_scaling((zp_vec3){scale, scale, scale}));
        zp_scene *scene = stage_empty();
        zp_scene_set_placement(scene, zp_transform_then(sized, zp_transform_translation(offset)));
        stage_face(scene, NOTCHED, 9, (zp_face_desc){0});
        const zp_vec3 front = zp_transform_direction(&turn, (zp_vec3){0, 0, 1});
        assert_near(area_towards(scene, front) / scale / scale, 7, 1e-6);
        if (i == 0)
            assert_near(outline_length(scene), 16, 1e-9);
        zp_scene_destroy(scene);
    }
}

/* Bars of whole-number heights side by side: many corners are repeated, or in line. */
static void skylines_keep_their_area_and_outline(void **state)
{
    (void)state;
    enum { BARS = 12 };
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        zp_random random = {seed};
        zp_vec3 corners[2 + 2 * BARS] = {{0, 0, 0}, {BARS, 0, 0}};
        double area = 0, outline = 2 * BARS, before = 0;
        for (int bar = 0; bar < BARS; bar++) {
            const double height = 1 + zp_random_below(&random, 3);
            corners[2 + 2 * bar] = (zp_vec3){BARS - bar, height, 0};
            corners[3 + 2 * bar] = (zp_vec3){BARS - bar - 1, height, 0};
            area += height;
            outline += fabs(height - before);
            before = height;
        }
        expect_shape(scene_of(corners, 2 + 2 * BARS, (zp_face_desc){0}), area, outline + before);
    }
}

static void holes_are_empty_however_they_are_given(void **state)
{
    (void)state;
    const zp_vec3 a = {0, 0, 0}, b = {4, 0, 0}, c = {4, 4, 0}, d = {0, 4, 0};
    const zp_vec3 p = {1, 1, 0}, q = {1, 3, 0}, r = {3, 3, 0}, s = {3, 1, 0};
    const zp_face_desc holed = {.hole_starts = (size_t[]){4}, .hole_count = 1};
    expect_shape(scene_of((zp_vec3[]){a, b, c, d, p, q, r, s}, 8, holed), 12, 24);
    expect_shape(scene_of((zp_vec3[]){a, b, c, d, s, r, q, p}, 8, holed), 12, 24);
    const zp_vec3 keyhole[] = {a, b, c, d, a, p, q, r, s, p};
    expect_shape(scene_of(keyhole, 10, (zp_face_desc){0}), 12, 24);
}

static void a_repeated_loop_covers_its_area_once(void **state)
{
    (void)state;
    zp_vec3 laps[403];
    for (int i = 0; i < 403; i++)
        laps[i] = SQUARE[i % 4];
    for (size_t count = 400; count <= 403; count++)
        expect_shape(scene_of(laps, count, (zp_face_desc){0}), 4, 8);
}

static void colors_are_blended_where_edges_cross(void **state)
{
    (void)state;
    const zp_vec3 bow_tie[] = {{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}};
    const zp_color colors[] = {0xff000000, 0xffc8c800, 0xffc80000, 0xff00c800}; /* 100x, 100y */
    zp_scene *scene = scene_of(bow_tie, 4, (zp_face_desc){.colors = colors});
    assert_int_equal(scene->polygons.count, 2);
    assert_near(fabs(area_towards(scene, (zp_vec3){0, 0, 1})), 2, 1e-6);
    for (size_t corner = 0; corner < 6; corner++) {
        const zp_vec3 at = scene->positions.items[scene->corners.items[corner]];
        const zp_color color = scene->corner_colors.items[corner];
        assert_near(zp_channel(color, ZP_RED_SHIFT), 100 * at.x, 0.5);
        assert_near(zp_channel(color, ZP_GREEN_SHIFT), 100 * at.y, 0.5);
    }
    zp_scene_destroy(scene);
}

static void a_crossing_does_not_shift_the_later_vertices_of_a_file(void **state)
{
    (void)state;
    folder_write("tie.obj", "v 0 0 0\nv 2 2 0\nv 2 0 0\nv 0 2 0\nf 1 2 3 4\n"
                            "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 5 6 7\n");
    zp_scene *scene = stage_source("tie.obj");
    assert_int_equal(scene->polygons.count, 3);
    assert_true(zp_equal(zp_scene_polygon_corner(scene, 2, 0), (zp_vec3){0, 0, 1}));
    zp_scene_destroy(scene);
}

static void large_faces_are_sliced_or_refused(void **state)
{
    (void)state;
    enum { COUNT = 10000 };
    static zp_vec3 ring[COUNT];
    const double step = 2 * M_PI / COUNT;
    for (int i = 0; i < COUNT; i++)
        ring[i] = (zp_vec3){cos(i * step), sin(i * step), 0};
    zp_scene *scene = scene_of(ring, COUNT, (zp_face_desc){0});
    assert_int_equal(scene->polygons.count, 3);
    expect_shape(scene, M_PI, 2 * M_PI);

    /* A crescent: no corner turns right by much, but the bay is deep. */
    for (int i = COUNT / 2; i < COUNT; i++)
        ring[i].y *= -0.5;
    scene = scene_of(ring, COUNT, (zp_face_desc){0});
    assert_int_equal(scene->polygons.count, COUNT - 2);
    assert_near(area_towards(scene, (zp_vec3){0, 0, 1}), M_PI / 4, 1e-6);

    zp_random random = {1};
    for (int i = 0; i < COUNT; i++)
        ring[i] = zp_random_point(&random, 5);
    zp_error error;
    assert_false(zp_scene_add_polygon(scene, ring, COUNT, 0, &error));
    assert_int_equal(error.status, ZP_ERROR_LIMIT);
    assert_int_equal(scene->face_count, 1);
    assert_int_equal(scene->positions.count, COUNT);
    zp_scene_destroy(scene);
}

static void a_face_without_area_is_only_counted(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {0, 0, 0}, {1, 1, 1}, {2, 2, 2});
    STAGE_POLYGON(scene, RED, {0, 0, 0}, {0, 0, 0}, {-1, 0, 0}, {-1, 0, 0});
    const zp_scene_info info = zp_scene_get_info(scene);
    assert_int_equal(info.faces, 2);
    assert_int_equal(info.triangles, 3);
    assert_int_equal(info.polygons, 0);
    assert_true(info.bounds.min.x == -1 && info.bounds.max.z == 2);
    zp_scene_destroy(scene);
}

static void expect_flags(zp_face_desc face, unsigned flags)
{
    for (size_t count = 3; count <= 4; count++) {
        zp_scene *scene = scene_of(SQUARE, count, face);
        assert_int_equal(scene->polygons.items[0].flags, flags);
        assert_int_equal(scene->any_flags, flags);
        assert_int_equal(scene->translucent_count, (flags & ZP_POLYGON_TRANSLUCENT) != 0);
        assert_int_equal(scene->any_uncolored, !face.color && !face.colors);
        zp_scene_destroy(scene);
    }
}

static void attributes_that_say_nothing_are_dropped(void **state)
{
    (void)state;
    const zp_vec3 up = {0, 0, 2}, tilted = {0, 1, 1};
    expect_flags((zp_face_desc){.colors = (zp_color[]){RED, RED, RED, RED}}, 0);
    expect_flags((zp_face_desc){.colors = (zp_color[]){0, RED, 0, RED}}, 0);
    expect_flags((zp_face_desc){.colors = (zp_color[]){RED, RED, 0x80ff0000, RED}},
                 ZP_POLYGON_COLORS | ZP_POLYGON_TRANSLUCENT);
    expect_flags((zp_face_desc){.color = 0x80ff0000}, ZP_POLYGON_TRANSLUCENT);
    expect_flags((zp_face_desc){.normals = (zp_vec3[]){up, up, up, up}, .smooth = true}, 0);
    expect_flags((zp_face_desc){.normals = (zp_vec3[]){up, tilted, {NAN, 0, 0}, up}}, 0);
    expect_flags((zp_face_desc){.normals = (zp_vec3[4]){tilted}, .smooth = true},
                 ZP_POLYGON_SMOOTH);
    expect_flags((zp_face_desc){.normals = (zp_vec3[]){up, tilted, up, up}},
                 ZP_POLYGON_NORMALS | ZP_POLYGON_SMOOTH);
}

static void a_mirror_keeps_fronts_in_front(void **state)
{
    (void)state;
    const zp_vec3 tilted = {1, 0, 1};
    zp_scene *scene = stage_empty();
    zp_scene_set_placement(scene, zp_transform_scaling((zp_vec3){-1, 1, 1}));
    stage_face(scene, SQUARE, 3, (zp_face_desc){.normals = (zp_vec3[]){tilted, tilted, tilted}});
    stage_face(scene, SQUARE, 3, (zp_face_desc){0});
    stage_face(scene, NOTCHED, 9, (zp_face_desc){0});
    assert_near(area_towards(scene, (zp_vec3){0, 0, 1}), 2 + 2 + 7, 1e-9);
    assert_near(scene->corner_normals.items[0].x, -M_SQRT1_2, 1e-6);
    assert_near(scene->corner_normals.items[0].z, M_SQRT1_2, 1e-6);
    zp_scene_destroy(scene);
}

static void each_face_remembers_its_line(void **state)
{
    (void)state;
    const uint32_t lines[] = {1, 4, 7, 10, 11, 12, 13, 0, 0, 0, 90, 80, 70, 5};
    zp_scene *scene = stage_empty();
    for (size_t i = 0; i < ZP_COUNT_OF(lines); i++)
        stage_face(scene, SQUARE, 3, (zp_face_desc){.line = lines[i]});
    for (uint32_t i = 0; i < ZP_COUNT_OF(lines); i++)
        assert_int_equal(zp_scene_get_polygon(scene, i).line, lines[i]);
    assert_int_equal(scene->line_runs.count, 5);
    zp_scene_destroy(scene);
}

static void marks_are_counted_and_bounded(void **state)
{
    (void)state;
    zp_error error;
    zp_scene *scene = stage_empty();
    stage_line(scene, SQUARE, 4, RED, 2);
    assert_ok(zp_scene_add_point(scene, 0, 0, 0, &error) &&
                  zp_scene_add_label(scene, 1, "one", 0, 12, &error) &&
                  zp_scene_add_label(scene, 2, "two", 0, 12, &error) &&
                  zp_scene_add_billboard(scene, 2, (zp_vec2){6, 8}, 0, 0, &error),
              error);
    const zp_scene_info info = zp_scene_get_info(scene);
    assert_true(info.lines == 3 && info.points == 1 && info.labels == 2 && info.billboards == 1);
    assert_string_equal(scene->labels.items[scene->marks.items[5].content].text, "two");
    assert_true(info.bounds.max.x == 7 && info.bounds.min.z == -5);
    zp_scene_destroy(scene);
}

static void bad_faces_and_marks_change_nothing(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_vertices(scene, SQUARE, 4);
    const uint32_t good[] = {0, 1, 2}, bad[] = {0, 4, 2};
    const zp_face_desc faces[] = {
        {.vertices = bad, .count = 3},
        {.vertices = good, .count = 3, .texture = 1},
        {.vertices = good, .count = 3, .hole_starts = (size_t[]){4}, .hole_count = 1},
        {.vertices = good, .count = ZP_MAX_TRIANGLES + 3},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(faces); i++)
        assert_false(zp_scene_add_face(scene, &faces[i], NULL));
    assert_false(zp_scene_add_line(scene, bad, 3, 0, 1, NULL));
    assert_false(zp_scene_add_line(scene, good, 1, 0, 1, NULL));
    assert_false(zp_scene_add_point(scene, 0, 0, NAN, NULL));
    assert_false(zp_scene_add_label(scene, 4, "far", 0, 0, NULL));
    assert_false(zp_scene_add_billboard(scene, 0, (zp_vec2){1, -1}, 0, 0, NULL));
    assert_int_equal(scene->face_count + scene->marks.count + scene->labels.count, 0);
    assert_true(zp_box_is_empty(&scene->bounds));
    zp_scene_destroy(scene);
}

/* Half the corners are on one line, so that many edges overlap along it. */
static void faces_that_retrace_their_edges_are_cut_without_a_crash(void **state)
{
    (void)state;
    zp_random random = {1};
    for (int trial = 0; trial < 6000; trial++) {
        zp_vec3 corners[30];
        for (size_t i = 0; i < ZP_COUNT_OF(corners); i++) {
            const double spread = zp_random_below(&random, 2) * 0.5;
            corners[i].x = zp_random_below(&random, 10);
            corners[i].y = zp_random_below(&random, 4) * spread;
            corners[i].z = zp_random_below(&random, 3) * spread;
        }
        zp_scene *scene = scene_of(corners, ZP_COUNT_OF(corners), (zp_face_desc){0});
        assert_true(scene->polygons.count > 0);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounded_convex_faces_stay_whole),
        cmocka_unit_test(a_bent_quad_becomes_a_fan),
        cmocka_unit_test(a_concave_face_keeps_its_area_at_any_scale_and_place),
        cmocka_unit_test(skylines_keep_their_area_and_outline),
        cmocka_unit_test(holes_are_empty_however_they_are_given),
        cmocka_unit_test(a_repeated_loop_covers_its_area_once),
        cmocka_unit_test(colors_are_blended_where_edges_cross),
        test_in_folder(a_crossing_does_not_shift_the_later_vertices_of_a_file),
        cmocka_unit_test(faces_that_retrace_their_edges_are_cut_without_a_crash),
        cmocka_unit_test(large_faces_are_sliced_or_refused),
        cmocka_unit_test(a_face_without_area_is_only_counted),
        cmocka_unit_test(attributes_that_say_nothing_are_dropped),
        cmocka_unit_test(a_mirror_keeps_fronts_in_front),
        cmocka_unit_test(each_face_remembers_its_line),
        cmocka_unit_test(marks_are_counted_and_bounded),
        cmocka_unit_test(bad_faces_and_marks_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
