/* The paths of a drawing, against the ray caster and the z-buffer. */
#include <math.h>

#include "core/base/color.h"
#include "core/base/context.h"
#include "support/drawings.h"
#include "support/random_scenes.h"
#include "vector/drawing/drawing.h"
#include "vector/visible/map.h"

static const zp_drawing_desc usual = {0};

static int winding_round(const zp_path_store *store, zp_path path, zp_vec2 point)
{
    int winding = 0;
    for (uint32_t i = 0; i < path.run_count; i++) {
        const zp_subpath *run = &store->runs.items[path.first_run + i];
        for (uint32_t k = 0; k < run->count; k++) {
            const zp_vec2 a = zp_point_position(store->points.items[run->first + k]);
            const zp_vec2 b =
                zp_point_position(store->points.items[run->first + (k + 1) % run->count]);
            if ((a.y <= point.y) != (b.y <= point.y) &&
                a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x)
                winding += b.y > a.y ? 1 : -1;
        }
    }
    return winding;
}

/* The background, or the one fill over a point; 0 if fills overlap there. */
static zp_color fill_at(const zp_drawing *drawing, zp_vec2 point)
{
    zp_color color = drawing->background;
    int covers = 0;
    const zp_item_array *fills = &drawing->groups[0].passes[ZP_FILLS];
    for (size_t i = 0; i < fills->count; i++) {
        const int winding = winding_round(&drawing->paths, fills->items[i].path, point);
        covers += abs(winding);
        color = winding != 0 ? fills->items[i].color : color;
    }
    return covers > 1 ? 0 : color;
}

static void expect_colors_as_cast(const zp_scene *scene, const zp_view_desc *view,
                                  const char *backend, uint64_t seed)
{
    ray_caster *caster = ray_caster_create(scene, view);
    if (!zp_backend_named(backend)->compares_depths)
        ray_caster_act_as_painter(caster, ZP_SORT_AVERAGE);
    zp_drawing *drawing = drawing_of(scene, backend, view, usual);
    for (int i = 1; i <= 600; i++) {
        /* Evenly spread, and on no grid. */
        const zp_vec2 at = {fmod(i * 0.7548776662, 1) * view->width,
                            fmod(i * 0.5698402910, 1) * view->height};
        const uint32_t expected = cast_color(scene, caster, at.x, at.y);
        if (color_distance(fill_at(drawing, at), expected) > 3 &&
            ray_caster_is_clear_cut(caster, at.x, at.y, 0.02))
            fail_msg("seed %d, %s: %08x for %08x at %g,%g", (int)seed, backend,
                     fill_at(drawing, at), expected, at.x, at.y);
    }
    zp_drawing_destroy(drawing);
    ray_caster_destroy(caster);
}

static void every_point_has_the_color_that_a_ray_finds(void **state)
{
    (void)state;
    static const char *const backends[] = {"bsp", "zbuffer", "painter"};
    for (uint64_t seed = 1; seed <= 36; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){seed, .translucent = seed % 4 == 0});
        const zp_view_desc view = random_view(seed);
        for (size_t i = 0; i < ZP_COUNT_OF(backends); i++)
            expect_colors_as_cast(scene, &view, backends[i], seed);
        zp_scene_destroy(scene);
    }
}

static void cells_cover_the_picture_exactly_once(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:soup:3000");
    zp_renderer *renderer = renderer_for(scene, "bsp", false);
    const zp_view_desc view = {.width = 301, .height = 207};
    zp_draw_list list = {0};
    zp_map map = {0};
    zp_error error;
    assert_ok(zp_renderer_order(renderer, &view, &list, &error), error);
    float *clearness = must_allocate(list.pieces.count, sizeof *clearness);
    assert_ok(
        zp_map_build(&map, &(zp_map_desc){&list, clearness, NULL, 301, 207, 2, false}, &error),
        error);

    double area = 0;
    for (size_t i = 0; i < map.cells.count; i++) {
        const zp_cell *cell = &map.cells.items[i];
        const double own = zp_convex_area(zp_cell_corners(&map, cell), cell->outline.count);
        assert_true(own > 0);
        area += own;
    }
    assert_true(map.cells.count > 3000);
    assert_near(area, 301 * 207, 1e-6);
    free(clearness);
    zp_map_free(&map);
    zp_draw_list_free(&list);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static void faces_that_were_cut_are_one_path_again(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:sphere:10000",   "demo:spheres:10000",
                                          "demo:soup:10000",     "demo:city:10000",
                                          "demo:surfaces:10000", "demo:layers:200"};
    const zp_view_desc view = {.coloring = ZP_COLOR_FACE, .shading = ZP_SHADING_FLAT};
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++) {
        zp_scene *scene = stage_source(sources[i]);
        const zp_drawing_info info = info_of(scene, &view, usual);
        if (info.visible_faces < 50 || 2 * info.paths > 3 * info.visible_faces)
            fail_msg("%s: %zu paths for %zu faces", sources[i], info.paths, info.visible_faces);
        zp_scene_destroy(scene);
    }
}

static void flat_neighbors_of_one_color_become_one_outline(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 40; x++)
            STAGE_POLYGON(scene, RED, {x, y, 0}, {x + 1, y, 0}, {x + 1, y + 1, 0}, {x, y + 1, 0});
    zp_view_desc view = view_from_eye(300, 200, (zp_vec3){70, -50, 80}, (zp_vec3){20, 20, 0}, 40);
    view.background = ZP_TRANSPARENT;
    const zp_drawing_info info = info_of(scene, &view, usual);
    assert_int_equal(info.visible_faces, 1600);
    assert_int_equal(info.paths, 1);
    assert_int_equal(info.points, 4);
    zp_scene_destroy(scene);
}

static zp_drawing_info spheres_and_a_wall(int count)
{
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, BLUE, {0, -2, 3}, {15, -2, 3}, {15, 2, 3}, {0, 2, 3});
    for (int i = 0; i < count; i++) {
        zp_scene_set_placement(scene, zp_transform_translation((zp_vec3){3 * i - 13.5, 0, 0}));
        stage_sphere(scene, 32, 16, zp_palette_color((size_t)i));
    }
    zp_view_desc view = view_from_top(640, 160, 8);
    view.light.mode = ZP_LIT;
    const zp_drawing_info info = info_of(scene, &view, usual);
    zp_scene_destroy(scene);
    return info;
}

static void spheres_behind_a_wall_add_nothing(void **state)
{
    (void)state;
    const zp_drawing_info five = spheres_and_a_wall(5), ten = spheres_and_a_wall(10);
    assert_true(five.paths > spheres_and_a_wall(4).paths);
    assert_int_equal(ten.visible_faces, five.visible_faces);
    assert_int_equal(ten.paths, five.paths);
}

/* With no background, any paint outside the faces shows, and so does any hole within them. */
static void enlarging_shows_no_holes_and_no_growth(void **state)
{
    (void)state;
    enum { ZOOM = 8 };
    zp_scene *scene = stage_source("demo:knot:3000");
    zp_view_desc view = {.width = 120, .height = 90, .background = ZP_TRANSPARENT, .samples = 1};
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, usual);
    zp_image *image = drawn_by_cairo(drawing, ZOOM, CAIRO_ANTIALIAS_DEFAULT);
    const reference expected = reference_for(scene, view, ZOOM);
    for (int y = 1; y < image->height - 1; y++)
        for (int x = 1; x < image->width - 1; x++) {
            int covered = 0;
            for (int j = -1; j <= 1; j++)
                for (int i = -1; i <= 1; i++)
                    covered += pixel_at(expected.image, x + i, y + j) != 0;
            const uint32_t alpha = pixel_at(image, x, y) >> 24;
            if ((covered == 0 && alpha > 8) || (covered == 9 && alpha < 200))
                fail_msg("alpha %u at %d,%d", alpha, x, y);
        }
    reference_free(&expected);
    zp_image_destroy(image);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void corner_colors_keep_their_perspective_up_to_the_horizon(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    const zp_vec3 floor[] = {{-30, -2, 0}, {30, -2, 0}, {30, 60, 0}, {0, 70, 0}, {-30, 60, 0}};
    const zp_color colors[] = {RED, GREEN, BLUE, BLACK, GREY};
    stage_face(scene, floor, 5, (zp_face_desc){.colors = colors});
    const zp_view_desc view = view_from_eye(200, 150, (zp_vec3){3, 0, 1.7}, (zp_vec3){0, 9, 0}, 80);
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, usual);
    zp_image *image = drawn_by_cairo(drawing, 3, CAIRO_ANTIALIAS_DEFAULT);
    const reference expected = reference_for(scene, view, 3);
    /* At the far end, whole colours change within a pixel, and anti-aliasing blurs that. */
    assert_near(share_wrong(&expected, image), 0, 0.002);
    assert_int_equal(zp_drawing_get_info(drawing).images, 0);
    reference_free(&expected);
    zp_image_destroy(image);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void flattening_changes_nothing_on_white(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){seed, 8, true, true, NULL});
        zp_view_desc view = random_view(seed);
        zp_drawing *plain = drawing_of(scene, "bsp", &view, usual);
        zp_drawing *flat = drawing_of(scene, "bsp", &view, (zp_drawing_desc){.flatten = true});
        zp_image *a = drawn_by_cairo(plain, 2, CAIRO_ANTIALIAS_NONE);
        zp_image *b = drawn_by_cairo(flat, 2, CAIRO_ANTIALIAS_NONE);
        assert_true(count_pixels_apart(a, b, 8) < pixels_in(&view) / 25);
        assert_false(zp_drawing_get_info(flat).laid_on_white);
        zp_image_destroy(a);
        zp_image_destroy(b);
        zp_drawing_destroy(plain);
        zp_drawing_destroy(flat);
        zp_scene_destroy(scene);
    }
}

/* By way of a finer image, since Cairo moves letters onto whole pixels. */
static zp_image *drawn_smoothly(const zp_drawing *drawing)
{
    zp_image *fine = drawn_by_cairo(drawing, 4, CAIRO_ANTIALIAS_DEFAULT);
    zp_error error;
    zp_image *image = zp_image_create(fine->width / 4, fine->height / 4, &error);
    assert_ok(image, error);
    cairo_t *cr = zp_image_context(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    zp_draw_image(cr, fine, (zp_area){0, 0, image->width, image->height});
    cairo_destroy(cr);
    zp_image_destroy(fine);
    return image;
}

/* Edges are anti-aliased differently, so this finds only what is missing or out of place. */
static void scenes_with_everything_look_as_they_do_in_pixels(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){seed, 8, seed % 2, true, NULL});
        zp_view_desc view = random_view(seed);
        view.samples = 16;
        view.background = seed % 3 ? WHITE : ZP_TRANSPARENT;
        view.light.mode = seed % 5 ? ZP_LIT : ZP_UNLIT;
        zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
        zp_image *expected = picture_of(renderer, &view);
        zp_drawing *drawing = drawing_of(scene, seed % 4 < 2 ? "bsp" : "zbuffer", &view, usual);
        zp_image *image = drawn_smoothly(drawing);
        const size_t apart = count_pixels_apart(image, expected, 80);
        if (apart > pixels_in(&view) / 100)
            fail_msg("seed %d: %zu pixels are far out", (int)seed, apart);
        view.edges = view.dash_hidden = true;
        const zp_drawing_desc style = {.line_art = seed % 2, .flatten = seed % 5 == 0};
        assert_true(info_of(scene, &view, style).points > 0);
        zp_image_destroy(image);
        zp_image_destroy(expected);
        zp_drawing_destroy(drawing);
        zp_renderer_destroy(renderer);
        zp_scene_destroy(scene);
    }
}

static void a_callers_context_keeps_its_state(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){9, 9}, 0, RED);
    stage_line(scene, (zp_vec3[]){{-9, 0, 1}, {9, 0, 1}}, 2, BLUE, 4);
    const zp_view_desc view = view_from_top(20, 20, 2);
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, usual);
    zp_image image = {60, 60, 60, must_allocate((size_t)60 * 60, sizeof(uint32_t))};
    cairo_t *cr = zp_image_context(&image);
    cairo_translate(cr, 10, 10);
    cairo_scale(cr, 2, 2);
    cairo_set_line_width(cr, 7);
    cairo_set_dash(cr, (double[]){1, 5}, 2, 0);
    zp_error error;
    assert_ok(zp_drawing_draw(drawing, cr, &error), error);
    assert_near(cairo_get_line_width(cr), 7, 0);
    assert_int_equal(cairo_get_dash_count(cr), 2);
    cairo_destroy(cr);
    assert_int_equal(count_color(&image, BLUE), 40 * 8);
    assert_int_equal(count_color(&image, RED), 40 * 32);
    assert_int_equal(count_color(&image, 0), 60 * 60 - 40 * 40);
    free(image.pixels);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void an_empty_scene_is_a_blank_page(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    const zp_view_desc view = {.width = 30, .height = 20, .edges = true};
    const zp_drawing_info info = info_of(scene, &view, usual);
    assert_int_equal(info.paths, 1);
    assert_near(info.bounds.width, 30, 0);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_point_has_the_color_that_a_ray_finds),
        cmocka_unit_test(cells_cover_the_picture_exactly_once),
        cmocka_unit_test(faces_that_were_cut_are_one_path_again),
        cmocka_unit_test(flat_neighbors_of_one_color_become_one_outline),
        cmocka_unit_test(spheres_behind_a_wall_add_nothing),
        cmocka_unit_test(enlarging_shows_no_holes_and_no_growth),
        cmocka_unit_test(corner_colors_keep_their_perspective_up_to_the_horizon),
        cmocka_unit_test(flattening_changes_nothing_on_white),
        cmocka_unit_test(scenes_with_everything_look_as_they_do_in_pixels),
        cmocka_unit_test(a_callers_context_keeps_its_state),
        cmocka_unit_test(an_empty_scene_is_a_blank_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
