/* Slivers, fans and huge faces: the work of finding what shows, counted, and the result. */
#include <math.h>

#include "core/base/color.h"
#include "support/strokes.h"
#include "vector/drawing/cell_color.h"
#include "vector/strokes/stroker.h"

typedef enum part { CYLINDER, TUBE, CONE, DISC } part;

static zp_vec3 rim(int i, int count, double z)
{
    const double angle = 2 * M_PI * (i % count) / count;
    return (zp_vec3){cos(angle), sin(angle), z};
}

static void add_triangle(zp_scene *scene, zp_vec3 a, zp_vec3 b, zp_vec3 c)
{
    const size_t number = zp_scene_get_info(scene).faces;
    stage_face(scene, (zp_vec3[]){a, b, c}, 3, (zp_face_desc){.color = zp_palette_color(number)});
}

/* As CAD programs export them, with neighbours in other colours. */
static zp_scene *stage_part(part kind, int count)
{
    zp_scene *scene = stage_empty();
    for (int i = 0; kind != DISC && i < count; i++) {
        const zp_vec3 a = rim(i, count, 0), b = rim(i + 1, count, 0);
        add_triangle(scene, a, b, kind == CONE ? (zp_vec3){0, 0, 3} : rim(i + 1, count, 3));
        if (kind == CONE)
            add_triangle(scene, b, a, (zp_vec3){0, 0, 0});
        else
            add_triangle(scene, a, rim(i + 1, count, 3), rim(i, count, 3));
    }
    for (int i = 1; kind == CYLINDER && i + 1 < count; i++) {
        add_triangle(scene, rim(0, count, 0), rim(i + 1, count, 0), rim(i, count, 0));
        add_triangle(scene, rim(0, count, 3), rim(i, count, 3), rim(i + 1, count, 3));
    }
    if (kind == DISC) {
        zp_vec3 *corners = must_allocate((size_t)count, sizeof *corners);
        for (int i = 0; i < count; i++)
            corners[i] = rim(i, count, 1.5);
        stage_face(scene, corners, (size_t)count, (zp_face_desc){.color = RED});
        free(corners);
    }
    return scene;
}

/* The cells cover the picture, and show what a ray through their middle finds. */
static void expect_cells_as_cast(const zp_visible_set *visible, const zp_scene *scene,
                                 const zp_view_desc *view)
{
    const zp_map *map = &visible->map;
    ray_caster *caster = ray_caster_create(scene, view);
    double area = 0;
    size_t checked = 0;
    for (size_t i = 0; i < map->cells.count; i++) {
        const zp_cell *cell = &map->cells.items[i];
        const zp_vec2 at = zp_cell_middle(map, cell);
        area += zp_convex_area(zp_cell_corners(map, cell), cell->outline.count);
        if (i % (map->cells.count / 100 + 1) != 0 ||
            !ray_caster_is_clear_cut(caster, at.x, at.y, 0.002))
            continue;
        checked++;
        assert_in_range(color_distance(zp_straight_color(zp_cell_color(visible, cell, 0, at)),
                                       cast_color(scene, caster, at.x, at.y)),
                        0, 1);
    }
    assert_true(checked > 20);
    assert_near(area, view->width * view->height, 0.01);
    ray_caster_destroy(caster);
}

typedef struct cost {
    size_t steps, corners;
} cost;

static cost cost_of(part kind, int count, const char *backend, zp_vec3 eye, bool checked)
{
    zp_scene *scene = stage_part(kind, count);
    const zp_view_desc view = view_from_eye(640, 480, eye, (zp_vec3){0, 0, 1.5}, 30);
    zp_renderer *renderer = renderer_for(scene, backend, false);
    zp_visible_set visible;
    zp_error error;
    assert_ok(zp_visible_set_init(&visible, renderer, &view, &(zp_drawing_desc){0}, &error), error);
    if (checked)
        expect_cells_as_cast(&visible, scene, &view);
    const cost result = {visible.map.steps, visible.map.corners.count};
    zp_visible_set_free(&visible);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return result;
}

/* Work that grew as the square would be 64 times as much. */
static void eight_times_the_slivers_take_far_less_than_the_square(void **state)
{
    (void)state;
    const zp_vec3 eyes[] = {{6, -4, 6}, {-3, 7, -3}};
    for (part kind = 0; kind < DISC; kind++)
        for (size_t i = 0; i < ZP_COUNT_OF(eyes); i++) {
            const char *backend = (i + kind) % 2 ? "zbuffer" : "bsp";
            const cost small = cost_of(kind, 1000, "bsp", eyes[i], true);
            const cost large = cost_of(kind, 8000, backend, eyes[i], false);
            if (large.steps > 32 * small.steps || large.corners > 16 * small.corners)
                fail_msg("part %d, eye %zu: %zu and %zu steps, %zu and %zu corners", (int)kind, i,
                         small.steps, large.steps, small.corners, large.corners);
        }
}

static void giving_up_on_depths_leaves_the_picture_right(void **state)
{
    (void)state;
    cost_of(CYLINDER, 1500, "zbuffer", (zp_vec3){6, -4, 6}, true);
}

static void a_face_of_many_corners_is_whole(void **state)
{
    (void)state;
    cost_of(DISC, 500, "bsp", (zp_vec3){6, -4, 6}, true);
    zp_scene *scene = stage_part(DISC, 500);
    zp_view_desc view = view_from_top(400, 400, 2.5);
    view.background = ZP_TRANSPARENT;
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, (zp_drawing_desc){0});
    assert_int_equal(zp_drawing_get_info(drawing).paths, 1);
    zp_image *image = drawn_by_cairo(drawing, 1, CAIRO_ANTIALIAS_NONE);
    assert_near((double)count_color(image, RED), M_PI * 160 * 160, 100);
    zp_image_destroy(image);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void a_short_line_finds_the_slivers_that_it_meets_and_few_others(void **state)
{
    (void)state;
    enum { LINES = 100 };
    zp_scene *scene = stage_part(CONE, 3000);
    const zp_view_desc view = view_from_eye(640, 480, (zp_vec3){2, -1, 9}, (zp_vec3){0, 0, 1}, 20);
    zp_renderer *renderer = renderer_for(scene, "bsp", false);
    zp_visible_set visible;
    zp_cell_index index = {0};
    zp_index_array found = {0};
    zp_error error;
    assert_ok(zp_visible_set_init(&visible, renderer, &view, &(zp_drawing_desc){0}, &error) &&
                  zp_cell_index_build(&index, &visible.map, 2, &error),
              error);
    ray_caster *caster = ray_caster_create(scene, &view);
    const zp_vec2 tip = ray_caster_project(caster, (zp_vec3){0, 0, 3});
    ray_caster_destroy(caster);
    for (int at_tips = 0; at_tips < 2; at_tips++) {
        const zp_vec2 center = at_tips ? tip : (zp_vec2){320, 240};
        const double length = at_tips ? 0.01 : 1;
        size_t all_found = 0, all_met = 0;
        for (int i = 0; i < LINES; i++) {
            const zp_vec3 place = zp_scale(rim(i, LINES, 0), at_tips ? 0.5 : 40 + i);
            const zp_vec2 from = {center.x + place.x, center.y + place.y};
            const zp_vec2 to = {from.x + length, from.y + 0.7 * length};
            found.count = 0;
            assert_ok(zp_cells_near(&index, from, to, 0.01, SIZE_MAX, &found, &error), error);
            for (uint32_t k = 0; k < visible.map.cells.count; k++) {
                const zp_cell *cell = &visible.map.cells.items[k];
                if (zp_convex_trim(zp_cell_corners(&visible.map, cell), cell->outline.count, 0.005,
                                   from, to, &(zp_interval){0, 1})) {
                    assert_int_equal(count_equal(found.items, found.count, k), 1);
                    all_met++;
                }
            }
            all_found += found.count;
        }
        assert_in_range(all_found, LINES, 4 * all_met);
    }
    free(found.items);
    free(index.cells);
    free(index.boxes);
    zp_visible_set_free(&visible);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static const zp_vec3 sliver_eye = {6, -4, 4}, sliver_target = {0, 0, 1.5};

/* The line runs into the part, through it, and out again; or it only grazes it. */
static void a_line_among_slivers_shows_where_no_ray_meets_a_face_first(void **state)
{
    (void)state;
    const zp_view_desc view = view_from_eye(400, 400, sliver_eye, sliver_target, 40);
    line_check check = {.steps = 150, .least_lead = 0.02};
    for (int seed = 0; seed < 12; seed++) {
        zp_scene *scene = stage_part((part)(seed % 3), 1000);
        const zp_vec3 ends[] = {{-1 + 0.17 * seed, -1.6, 0.2 + 0.1 * seed},
                                {1.5, 0.9 + sin(seed), 1.5 + cos(seed)}};
        expect_line_as_cast(scene, &view, ends, seed, &check);
        zp_scene_destroy(scene);
    }
    assert_true(check.shown > 300 && check.hidden > 300);
}

/* It runs outwards from the cone's axis, and comes out at a radius of 2/3. */
static void a_line_under_slivers_is_followed_only_from_where_it_comes_out(void **state)
{
    (void)state;
    zp_scene *scene = stage_part(CONE, 3000);
    const zp_view_desc view = view_from_eye(400, 400, sliver_eye, sliver_target, 40);
    zp_renderer *renderer = renderer_for(scene, "bsp", false);
    zp_visible_set visible;
    zp_stroker stroker = {.visible = &visible};
    zp_error error;
    assert_ok(zp_visible_set_init(&visible, renderer, &view, &(zp_drawing_desc){0}, &error) &&
                  zp_cell_index_build(&stroker.index, &visible.map, 1, &error),
              error);
    const zp_view_projection *projection = &visible.view.projection;
    const zp_vec3 from = zp_to_eye_space(projection, (zp_vec3){0, 0, 1});
    const zp_vec3 to = zp_to_eye_space(projection, (zp_vec3){1, 0, 1});
    const zp_screen_line line = {.from = zp_to_screen(projection, from),
                                 .to = zp_to_screen(projection, to),
                                 .from_nearness = zp_nearness(projection, from.z),
                                 .to_nearness = zp_nearness(projection, to.z)};
    assert_ok(zp_find_exposed_parts(&stroker, &line, (zp_interval){0, 1}, 1e-3, &error), error);
    assert_int_equal(stroker.exposed.count, 1);
    assert_near(stroker.exposed.items[0].start, 2 * to.z / (from.z + 2 * to.z), 0.005);
    assert_near(stroker.exposed.items[0].end, 1, 0);
    free(stroker.exposed.items);
    free(stroker.occluders);
    free(stroker.index.cells);
    free(stroker.index.boxes);
    zp_visible_set_free(&visible);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

/* Its overlaps are specks, each of which takes one colour from a few samples. */
static void much_glass_looks_as_it_does_in_pixels(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    for (int i = 0; i < 5; i++) {
        zp_scene_set_placement(scene, zp_transform_translation(zp_scale(rim(i, 5, i % 2), 0.5)));
        stage_sphere(scene, 24, 12, (zp_palette_color((size_t)i) & 0xffffff) | 0x66000000);
    }
    const zp_view_desc view = {
        .width = 120, .height = 120, .shading = ZP_SHADING_GOURAUD, .samples = 1};
    zp_drawing *drawing = drawing_of(scene, "zbuffer", &view, (zp_drawing_desc){0});
    zp_image *image = drawn_by_cairo(drawing, 4, CAIRO_ANTIALIAS_NONE);
    const reference expected = reference_for(scene, view, 4);
    assert_true(count_pixels_apart(image, expected.image, 5) < 480 * 480 / 500);
    reference_free(&expected);
    zp_image_destroy(image);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_times_the_slivers_take_far_less_than_the_square),
        cmocka_unit_test(giving_up_on_depths_leaves_the_picture_right),
        cmocka_unit_test(a_short_line_finds_the_slivers_that_it_meets_and_few_others),
        cmocka_unit_test(a_line_among_slivers_shows_where_no_ray_meets_a_face_first),
        cmocka_unit_test(a_line_under_slivers_is_followed_only_from_where_it_comes_out),
        cmocka_unit_test(much_glass_looks_as_it_does_in_pixels),
        cmocka_unit_test(a_face_of_many_corners_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
