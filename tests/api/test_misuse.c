/* A wrong call gives an error or an empty answer, and never a crash or some other result. */
#include <math.h>
#include <string.h>

#include "analysis/measure/measure.h"
#include "backends/renderer.h"
#include "core/base/context.h"
#include "core/view/orbit.h"
#include "present/figure/error_map.h"
#include "present/figure/text.h"
#include "present/write/output.h"
#include "present/write/raster.h"
#include "support/pictures.h"
#include "support/shell.h"

static zp_error error;
static const zp_view_desc small = {.width = 40, .height = 30, .samples = 1};

static void check_refused(bool succeeded, const char *phrase, const char *call)
{
    if (succeeded || error.status != ZP_ERROR_ARGUMENT || !strstr(error.message, phrase))
        fail_msg("%s should be refused with \"%s\", but gave \"%s\"", call, phrase, error.message);
    error = (zp_error){ZP_OK, ""};
}
#define assert_refused(call, phrase) check_refused(call, phrase, #call)

static void a_misspelt_back_end_is_not_the_default(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cycle");
    const zp_renderer_desc typo = {.backend = zp_backend_named("paintr")};
    zp_measurement measured;
    assert_refused(zp_renderer_create(scene, &typo, &error),
                   "no such back end; the names are painter, bsp");
    assert_null(zp_renderer_create(scene, &typo, NULL));
    assert_refused(zp_measure(scene, &(zp_measure_desc){.renderer = typo}, &measured, &error),
                   "no such back end");
    assert_refused(zp_lesson_create(scene, &(zp_lesson_desc){.renderer = typo}, &error),
                   "unknown back end");
    const zp_renderer_desc bad_key = {.backend = zp_backend_sorting_by((zp_sort_key)9)};
    assert_refused(zp_renderer_create(scene, &bad_key, &error), "no such back end");
    assert_true(zp_backend_exists("painter"));
    assert_false(zp_backend_exists("paintr") || zp_backend_exists(NULL));

    zp_renderer *usual = zp_renderer_create(scene, &(zp_renderer_desc){.threads = 1}, &error);
    assert_string_equal(zp_renderer_backend(usual)->name, "zbuffer");
    zp_renderer_destroy(usual);
    zp_scene_destroy(scene);
}

static void queries_out_of_range_give_empty_answers(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    for (int i = 0; i < 3; i++) {
        const zp_scene *asked = i == 2 ? NULL : scene;
        const uint32_t missing = i == 0 ? ZP_NONE : 1;
        assert_int_equal(zp_scene_get_polygon(asked, missing).face, ZP_NONE);
        assert_int_equal(zp_scene_get_polygon(asked, missing).corner_count, 0);
        assert_int_equal(zp_scene_get_object(asked, missing).polygon_count, 0);
        assert_string_equal(zp_scene_get_object(asked, missing).name, "");
        assert_true(isnan(zp_scene_polygon_corner(asked, missing, 0).x));
    }
    assert_true(isnan(zp_scene_polygon_corner(scene, 0, 3).x));
    assert_contains(zp_polygon_words(scene, 7).text, "not in the scene");
    assert_int_equal(zp_scene_get_info(NULL).polygons, 0);
    assert_string_equal(zp_cause_name(ZP_CAUSE_COUNT), "unknown");
    assert_int_equal(zp_cause_color((zp_cause)99), ZP_THEME_WRONG);
    assert_string_equal(zp_lesson_step(NULL, 0).caption, "");
    assert_true(isnan(zp_spread_of(NULL, 0).median));

    zp_layers *layers = zp_layers_create(4, 3, &error);
    assert_int_equal(zp_layers_at(layers, 0, 100000000, NULL, 0) +
                         zp_layers_at(layers, -100000000, 0, NULL, 0),
                     0);
    zp_layers_destroy(layers);
    zp_scene_destroy(scene);
}

static void the_null_of_a_failed_call_is_refused(void **state)
{
    (void)state;
    static const char null[] = "is NULL";
    const zp_vec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    zp_view_desc view = small;
    zp_draw_list list = {0};
    zp_orbit orbit;
    zp_measurement measured;
    assert_refused(zp_scene_open(NULL, &error), null);
    assert_refused(zp_scene_load(NULL, "demo:cycle", NULL, &error), null);
    assert_refused(zp_scene_begin_object(NULL, "a", &error), null);
    assert_refused(zp_scene_add_polygon(NULL, corners, 3, RED, &error), null);
    assert_refused(zp_scene_add_label(NULL, 0, "a", 0, 0, &error), null);
    assert_refused(zp_scene_move_object(NULL, 0, zp_transform_identity(), &error), null);
    assert_refused(zp_view_resolve(NULL, &view, &error), null);
    assert_refused(zp_orbit_all_round(NULL, &view, &orbit, &error), null);
    assert_refused(zp_measure(NULL, &(zp_measure_desc){.frames = 1}, &measured, &error), null);
    assert_refused(zp_lesson_create(NULL, &(zp_lesson_desc){.title = ""}, &error), null);
    assert_refused(zp_render_with_sketches(NULL, NULL, NULL, 0, &error), null);
    assert_refused(zp_renderer_create(NULL, NULL, &error), null);

    assert_refused(zp_render(NULL, NULL, &error), null);
    assert_refused(zp_renderer_update(NULL, &error), null);
    assert_refused(zp_renderer_draw(NULL, NULL, &(zp_target){0}, &error), null);
    assert_refused(zp_renderer_order(NULL, NULL, &list, &error), null);
    assert_refused(zp_drawing_create(NULL, NULL, NULL, &error), null);
    assert_refused(zp_sweep_run(&(zp_sweep_desc){0}, &error), null);
    const zp_renderer *const renderers[] = {NULL};
    assert_refused(zp_compare(&(zp_compare_desc){renderers, .renderer_count = 1}, &error), null);

    assert_refused(zp_explain(&(zp_explain_desc){0}, &error), null);
    assert_refused(zp_explain_pixel(NULL, 0, 0, &error), null);
    assert_refused(zp_comparison_sheet(&(zp_comparison_sheet_desc){0}, &error), null);
    assert_refused(zp_explanation_sheet(&(zp_explanation_sheet_desc){0}, &error), null);
    assert_refused(zp_sweep_sheet(&(zp_sweep_sheet_desc){0}, &error), null);
    assert_refused(zp_write_report(&(zp_report_desc){0}, stdout, &error), null);
    assert_refused(zp_figure_add_panel(NULL, &(zp_panel){.title = "a"}, &error), null);
    assert_refused(zp_sheet_render(NULL, &error), null);
    assert_refused(zp_lesson_slide(NULL, 0, &error), null);
    assert_refused(zp_lesson_trace(NULL, &error), null);

    assert_refused(zp_image_save(NULL, "a.png", NULL, &error), null);
    assert_refused(zp_drawing_save(NULL, "a.svg", NULL, &error), null);
    assert_refused(zp_animation_commit(NULL, &error), null);
    assert_refused(zp_document_commit(NULL, &error), null);
    assert_refused(zp_output_commit(NULL, &error), null);
    assert_int_equal(folder_entry_count(), 0);
}

static void bad_images_are_refused(void **state)
{
    (void)state;
    uint32_t pixels[4] = {0}, texture;
    const zp_image bad[] = {
        {0, 0, 0, pixels}, {-2, 2, 2, pixels}, {2, 2, 1, pixels}, {2, 2, 2, NULL}};
    zp_scene *scene = stage_empty();
    folder_write("a.png", "old");
    for (size_t i = 0; i < ZP_COUNT_OF(bad); i++) {
        assert_refused(zp_image_save(&bad[i], "a.png", NULL, &error), "image");
        assert_refused(zp_image_save(&bad[i], "a.ppm", NULL, &error), "image");
        assert_refused(zp_scene_add_texture(scene, &bad[i], &texture, &error), "image");
        zp_animation *animation = zp_animation_open("a.gif", NULL, &error);
        assert_refused(zp_animation_add(animation, &bad[i], &error), "image");
        zp_animation_discard(animation);
        assert_int_equal(zp_image_crop(&bad[i], 0).width, 0);

        cairo_t *cr = zp_image_context(&(zp_image){2, 2, 2, pixels});
        zp_draw_image(cr, &bad[i], (zp_area){0, 0, 2, 2});
        assert_false(zp_cairo_check(cr, NULL));
        cairo_destroy(cr);
    }
    assert_file_holds("a.png", "old");
    assert_int_equal(folder_entry_count(), 1);
    zp_scene_destroy(scene);
}

static void bad_enums_and_sizes_are_refused(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cycle");
    zp_view_desc *const views[] = {&(zp_view_desc){.sort_key = (zp_sort_key)4},
                                   &(zp_view_desc){.shading = (zp_shading)-1},
                                   &(zp_view_desc){.coloring = (zp_coloring)3},
                                   &(zp_view_desc){.light.mode = (zp_lighting)3},
                                   &(zp_view_desc){.camera.projection = (zp_projection)3},
                                   NULL};
    for (size_t i = 0; views[i]; i++)
        assert_refused(zp_view_resolve(scene, views[i], &error), "enum");
    zp_orbit orbit;
    assert_refused(zp_orbit_turntable(scene, &small, 0, &orbit, &error), "0 frames");
    assert_refused(zp_layers_create(-1, -1, &error), "-1x-1");
    assert_refused(zp_scene_add_face(scene, &(zp_face_desc){.count = 3}, &error), "NULL");
    assert_refused(zp_scene_add_face(
                       scene, &(zp_face_desc){(uint32_t[]){0, 1, 2}, 3, .hole_count = 1}, &error),
                   "hole_starts");
    zp_scene_destroy(scene);
}

static enum {
    NO_MISTAKE,
    BAD_PIECE,
    BAD_SHAPE,
    SPAN_TOO_WIDE,
    SPAN_REVERSED,
    SAMPLE_OUTSIDE,
    MISTAKES
} mistake;

static bool draw_band(zp_band *band, const void *context, zp_error *failure)
{
    (void)context;
    (void)failure;
    const zp_rect area = zp_band_area(band);
    const zp_scanned_piece piece =
        zp_band_scan_piece(band, mistake == BAD_PIECE ? zp_band_piece_count(band) : 0);
    for (size_t i = 0; i < piece.span_count; i++)
        zp_band_write(band, mistake == BAD_SHAPE ? ZP_NONE : piece.shape, piece.spans[i]);
    if (mistake == SPAN_TOO_WIDE || mistake == SPAN_REVERSED)
        zp_band_write(band, 0, (zp_span){area.y0, 1, mistake == SPAN_REVERSED ? 0 : area.x1 + 1});
    if (mistake == SAMPLE_OUTSIDE)
        zp_band_blend(band, 0, 0, area.y1, zp_band_color(band, 0, 100000000));
    return true;
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *failure)
{
    return zp_draw_all_in_bands(view, target, draw_band, state, failure);
}

static bool order_one_too_many(const void *state, const zp_view *view, zp_draw_list *list,
                               zp_error *failure)
{
    (void)state;
    const uint32_t shape = zp_view_shape_count(view);
    assert_true(isnan(zp_view_sort_key(view, shape, ZP_SORT_AVERAGE)));
    assert_true(isnan(zp_view_depth_plane(view, ZP_NONE).c));
    return zp_draw_list_add(list, view, shape, failure);
}

static void a_back_ends_mistakes_fail_the_frame(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cycle");
    const zp_backend painter = {"mine", .order = order_one_too_many};
    zp_renderer *renderer =
        zp_renderer_create(scene, &(zp_renderer_desc){.backend = &painter}, &error);
    assert_refused(zp_render(renderer, &small, &error), "there is no shape");
    zp_renderer_destroy(renderer);

    const zp_backend raw = {"mine", .compares_depths = true, .draw = draw};
    renderer = zp_renderer_create(scene, &(zp_renderer_desc){.backend = &raw}, &error);
    zp_image_destroy(picture_of(renderer, &small));
    for (mistake = BAD_PIECE; mistake < MISTAKES; mistake++)
        assert_refused(zp_render(renderer, &small, &error), mistake == BAD_PIECE ? "piece"
                                                            : mistake == BAD_SHAPE
                                                                ? "shape"
                                                                : "outside its band");

    assert_false(zp_can_draw_paths(&raw, &small));
    assert_refused(zp_drawing_create(renderer, &small, NULL, &error), "needs `order`");
    for (size_t i = 0; zp_backend_at(i); i++)
        assert_true(zp_can_draw_paths(zp_backend_at(i), &small));
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_back_end_is_not_the_default),
        cmocka_unit_test(queries_out_of_range_give_empty_answers),
        test_in_folder(the_null_of_a_failed_call_is_refused),
        test_in_folder(bad_images_are_refused),
        cmocka_unit_test(bad_enums_and_sizes_are_refused),
        cmocka_unit_test(a_back_ends_mistakes_fail_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
