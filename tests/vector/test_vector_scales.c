/* Vector files of small things in large scenes, and of things thinner than a pixel. */
#include <math.h>

#include "core/base/color.h"
#include "support/strokes.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/"

static const zp_drawing_desc usual = {0}, line_art = {.line_art = true};

static zp_image *viewed(const zp_renderer *renderer, const zp_view_desc *view, viewer which,
                        int zoom)
{
    zp_error error;
    zp_drawing *drawing = zp_drawing_create(
        renderer, view, &(zp_drawing_desc){.flatten = which == EPS_VIEWER}, &error);
    assert_ok(drawing, error);
    assert_ok(zp_drawing_save(drawing, viewer_file(which), NULL, &error), error);
    zp_drawing_destroy(drawing);
    return seen_in_viewer(which, zoom);
}

/* Returns how many of the pixels that were checked are red. */
static size_t expect_colors_as_cast(const zp_scene *scene, const zp_view_desc *view,
                                    const char *what)
{
    ray_caster *caster = ray_caster_create(scene, view);
    uint32_t *polygons = ray_caster_polygons(caster);
    const size_t width = (size_t)view->width;
    uint32_t *colors = must_allocate(pixels_in(view), sizeof *colors); /* 0 near an edge */
    for (size_t y = 2; y + 2 < (size_t)view->height; y += 2)
        for (size_t x = 2; x + 2 < width; x += 2) {
            size_t same = 0;
            for (size_t row = y - 2; row <= y + 2; row++)
                same += count_equal(&polygons[row * width + x - 2], 5, polygons[y * width + x]);
            if (same == 25)
                colors[y * width + x] = cast_color(scene, caster, (double)x + 0.5, (double)y + 0.5);
        }
    for (version v = {.scene = scene}; next_vector_version(&v);)
        for (viewer which = 0; which <= PDF_VIEWER; which++) {
            zp_image *image = viewed(v.renderer, view, which, 1);
            const char *who = describe("%s, %s, %s", what, v.name, viewer_file(which));
            for (int y = 0; y < view->height; y++)
                for (int x = 0; x < view->width; x++)
                    if (colors[y * view->width + x])
                        expect_color(image, x, y, colors[y * view->width + x], 2, who);
            zp_image_destroy(image);
        }
    const size_t red = count_equal(colors, pixels_in(view), RED);
    free(colors);
    free(polygons);
    ray_caster_destroy(caster);
    return red;
}

static void thin_layers_show_in_files(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        zp_vec3 eye, target; /* both zero for the usual view */
    } cases[] = {{CASES "sign.json", {4, -7, 2}, {3, 1, 1.5}},
                 {.path = CASES "sheet.obj"},
                 {.path = CASES "carpet.obj"},
                 {.path = CASES "panel.obj"},
                 {CASES "satellite.obj", {8, -6771020, 6}, {0, -6771000, 0}}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = stage_source(cases[i].path);
        zp_view_desc view = view_from_eye(160, 120, cases[i].eye, cases[i].target, 30);
        if (zp_is_zero(cases[i].eye))
            view.camera = (zp_camera){.up = view.camera.up};
        assert_true(expect_colors_as_cast(scene, &view, cases[i].path) > 10);
        zp_scene_destroy(scene);
    }
}

/* The red card comes first, so a tie would hide it. */
static void the_least_gap_decides_a_fill(void **state)
{
    (void)state;
    for (int turn = 0; turn < 16; turn++) {
        const zp_transform placement =
            zp_transform_rotation((zp_vec3){1, 2, 3}, 6 * (turn - turn % 4));
        const double gap = turn % 2 ? 1e-7 : 1e-10;
        zp_scene *scene = stage_empty();
        zp_scene_set_placement(scene, placement);
        STAGE_POLYGON(scene, RED, {-1, -1, gap}, {1, -1, gap}, {1, 1, gap}, {-1, 1, gap});
        for (int i = 0; i < 3; i++) /* so that a tile is covered before the card's turn */
            STAGE_POLYGON(scene, BLUE, {-9, -9, -i * gap}, {9, -9, -i * gap}, {9, 9, -i * gap},
                          {-9, 9, -i * gap});
        zp_view_desc view = view_from_top(40, 40, 4);
        view.camera.eye = zp_transform_point(&placement, (zp_vec3){0, 0, 7});
        view.camera.projection = turn % 4 < 2 ? ZP_PARALLEL : ZP_PERSPECTIVE;
        view.camera.ortho_height *= turn % 4 < 2;
        for (version v = {.scene = scene}; next_vector_version(&v);) {
            zp_drawing *drawing = drawing_of(scene, v.backend->name, &view, usual);
            zp_image *image = drawn_by_cairo(drawing, 1, CAIRO_ANTIALIAS_NONE);
            const zp_image middle = {10, 10, image->stride,
                                     &image->pixels[15 * image->stride + 15]};
            if (count_color(&middle, RED) < 100)
                fail_msg("turn %d, %s: the card is hidden", turn, v.name);
            zp_image_destroy(image);
            zp_drawing_destroy(drawing);
        }
        zp_scene_destroy(scene);
    }
}

/* Points a fraction of a pixel apart along the edges that rays reach. */
typedef ZP_ARRAY(zp_vec2) point_array;

static point_array visible_edge_points(const zp_scene *scene, const zp_view_desc *view)
{
    enum { STEPS = 2000 };
    const zp_vec3 forward = zp_unit(zp_sub(view->camera.target, view->camera.eye));
    ray_caster *caster = ray_caster_create(scene, view);
    point_array points = {0};
    for (uint32_t side = 0; side < 4 * zp_scene_get_info(scene).polygons; side++) {
        const zp_vec3 from = zp_scene_polygon_corner(scene, side / 4, side % 4);
        const zp_vec3 to = zp_scene_polygon_corner(scene, side / 4, (side + 1) % 4);
        for (int step = 0; step < STEPS; step++) {
            const zp_vec3 point = zp_lerp(from, to, (step + 0.5) / STEPS);
            const double depth = zp_dot(zp_sub(point, view->camera.eye), forward);
            const zp_vec2 at = ray_caster_project(caster, point);
            if (depth <= 0 || at.x < 0 || at.y < 0 || at.x >= view->width || at.y >= view->height)
                continue;
            const ray_hit hit = ray_caster_front_hit(caster, at.x, at.y);
            if (hit.polygon == ZP_NONE || hit.depth > depth * (1 - 1e-7))
                assert_true(ZP_PUSH(points, at, NULL));
        }
    }
    ray_caster_destroy(caster);
    return points;
}

/* Every point has ink within two pixels, and there is no other ink. Destroys the image. */
static void expect_ink_along(zp_image *image, point_array points, const char *who)
{
    const int width = image->width, height = image->height;
    bool *near = must_allocate((size_t)width * (size_t)height, sizeof *near);
    for (size_t i = 0; i < points.count; i++) {
        bool inked = false;
        for (int k = 0; k < 25; k++) {
            const int x = ZP_CLAMP((int)points.items[i].x + k % 5 - 2, 0, width - 1);
            const int y = ZP_CLAMP((int)points.items[i].y + k / 5 - 2, 0, height - 1);
            near[y * width + x] = true;
            inked |= zp_channel(pixel_at(image, x, y), ZP_GREEN_SHIFT) < 120;
        }
        if (!inked)
            fail_msg("%s: no ink at %g, %g", who, points.items[i].x, points.items[i].y);
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!near[y * width + x] && zp_channel(pixel_at(image, x, y), ZP_GREEN_SHIFT) < 120)
                fail_msg("%s: stray ink at %d, %d", who, x, y);
    free(near);
    zp_image_destroy(image);
}

static void expect_visible_edges_in_files(const zp_scene *scene, const zp_view_desc *view,
                                          const char *arguments)
{
    const point_array points = visible_edge_points(scene, view);
    assert_true(points.count > 1000);
    for (version v = {.scene = scene}; next_vector_version(&v);)
        for (viewer which = 0; which <= PDF_VIEWER + 1; which++) {
            const char *file = which <= PDF_VIEWER ? viewer_file(which) : "figure.png";
            shell_ok(
                "zpaint render %s --up 0,0,1 --size %dx%d --light none --line-width 2 -b %s -o %s",
                arguments, view->width, view->height, v.backend->name, file);
            expect_ink_along(which <= PDF_VIEWER ? seen_in_viewer(which, 1) : folder_read_png(file),
                             points, describe("%s, %s", v.name, file));
        }
    free(points.items);
}

static void a_house_on_a_wide_ground_hides_its_cupboard(void **state)
{
    (void)state;
    zp_scene *scene = stage_source(CASES "cupboard.json");
    zp_view_desc view = view_from_eye(300, 225, (zp_vec3){4, -7, 2}, (zp_vec3){3, 1, 1.5}, 50);
    expect_visible_edges_in_files(scene, &view, "'" CASES "cupboard.json' --fov 50 --line-art");
    expect_visible_edges_in_files(scene, &view, "'" CASES "cupboard.json' --fov 50 --edges");
    /* One wall's four sides, and the horizon to its left and right: no stubs. */
    for (version v = {.scene = scene}; next_vector_version(&v);) {
        view.edges = false;
        assert_int_equal(strokes_of(scene, v.backend->name, &view, line_art).segments, 6);
        view.edges = true;
        assert_int_equal(strokes_of(scene, v.backend->name, &view, usual).segments, 6);
    }
    zp_scene_destroy(scene);
}

static void a_cube_on_a_wide_ground_has_nine_edges(void **state)
{
    (void)state;
    zp_scene *scene = stage_source(CASES "cube-on-wide-ground.obj");
    zp_view_desc view = view_from_eye(600, 450, (zp_vec3){4, -3, 2.5}, (zp_vec3){0.5, 0.5, 0.5}, 0);
    view.camera.projection = ZP_PARALLEL;
    view.camera.ortho_height = 2.2;
    expect_visible_edges_in_files(
        scene, &view,
        "'" CASES
        "cube-on-wide-ground.obj' --line-art --eye 4,-3,2.5 --target .5,.5,.5 --ortho 2.2");
    /* Three edges run along each axis, foreshortened by the sine of its angle to the view. */
    const double length = 3 * (2 * sqrt(1 - 3.5 * 3.5 / 28.5) + sqrt(1 - 4 / 28.5)) * 450 / 2.2;
    for (version v = {.scene = scene}; next_vector_version(&v);) {
        const ink strokes = strokes_of(scene, v.backend->name, &view, line_art);
        assert_int_equal(strokes.segments, 9);
        assert_near(strokes.length, length, 0.1);
    }
    zp_scene_destroy(scene);
}

static size_t reddish_pixels(zp_image *image)
{
    size_t count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint32_t color = pixel_at(image, x, y);
            count += zp_channel(color, ZP_RED_SHIFT) > zp_channel(color, ZP_GREEN_SHIFT) + 60;
        }
    zp_image_destroy(image);
    return count;
}

static void a_thin_pole_is_in_every_file(void **state)
{
    (void)state;
    for (viewer which = 0; which < VIEWER_COUNT; which++) {
        shell_ok("zpaint render '" CASES
                 "pole.json' --eye 9,-2,5 --up 0,0,1 --ortho 3 --size 85x60mm -o %s",
                 viewer_file(which));
        assert_true(reddish_pixels(seen_in_viewer(which, 3)) >
                    300); /* it is over 100 points tall */
    }
}

enum { UPRIGHT_LINE, LEVEL_LINE, HIDDEN_LINE, POINT, SLIVER, BILLBOARD, THIN_KINDS };

static void stage_thin_thing(zp_scene *scene, int kind, zp_vec3 at)
{
    const double width = 0.25, x = at.x, y = at.y;
    zp_error error;
    if (kind == HIDDEN_LINE)
        STAGE_POLYGON(scene, WHITE, {x - 2, y - 2, 1}, {x + 2, y - 2, 1}, {x + 2, y + 4, 1},
                      {x - 2, y + 4, 1});
    if (kind <= HIDDEN_LINE)
        stage_line(scene,
                   (zp_vec3[]){at, {x + 2 * (kind == LEVEL_LINE), y + 2 * (kind != LEVEL_LINE), 0}},
                   2, RED, width);
    else if (kind == POINT)
        assert_ok(zp_scene_add_point(scene, stage_vertices(scene, &at, 1), RED, 2 * width, &error),
                  error);
    else if (kind == SLIVER)
        STAGE_POLYGON(scene, RED, at, {x + width, y, 0}, {x + width, y + 2, 0}, {x, y + 2, 0});
    else
        assert_ok(zp_scene_add_billboard(scene, stage_vertices(scene, &at, 1), (zp_vec2){width, 2},
                                         RED, 0, &error),
                  error);
}

/* A pixel is one unit. Each column is an eighth of a pixel further from the pixels' centres. */
static void nothing_thin_slips_between_pixels(void **state)
{
    (void)state;
    enum { PLACES = 8, PITCH = 8, SIDE = PLACES * PITCH, ZOOM = 8, BOX = PITCH * ZOOM };
    zp_scene *scene = stage_empty();
    for (int kind = 0; kind < THIN_KINDS; kind++)
        for (int i = 0; i < PLACES; i++) {
            const double shift = 3 + (double)i / PLACES - SIDE / 2.0;
            stage_thin_thing(scene, kind, (zp_vec3){i * PITCH + shift, kind * PITCH + shift, 0});
        }
    zp_view_desc view = view_from_top(SIDE, SIDE, SIDE);
    view.dash_hidden = true;
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_vector_version(&v);)
        for (viewer which = 0; which < VIEWER_COUNT; which++) {
            zp_image *image = viewed(v.renderer, &view, which, ZOOM);
            for (size_t i = 0; i < (size_t)THIN_KINDS * PLACES; i++) {
                const size_t top = (PLACES - 1 - i / PLACES) * BOX, left = i % PLACES * BOX;
                const zp_image box = {BOX, BOX, image->stride,
                                      &image->pixels[top * image->stride + left]};
                if (count_color(&box, WHITE) == (size_t)BOX * BOX)
                    fail_msg("%s, %s: kind %zu is lost at place %zu", v.name, viewer_file(which),
                             i / PLACES, i % PLACES);
            }
            zp_image_destroy(image);
        }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(thin_layers_show_in_files),
        cmocka_unit_test(the_least_gap_decides_a_fill),
        test_in_folder(a_house_on_a_wide_ground_hides_its_cupboard),
        test_in_folder(a_cube_on_a_wide_ground_has_nine_edges),
        test_in_folder(a_thin_pole_is_in_every_file),
        test_in_folder(nothing_thin_slips_between_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
