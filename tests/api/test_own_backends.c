/* Back ends that know only the public headers: those of the example, and one that blends. */
#include "support/pictures.h"
#include "support/random_scenes.h"

int example_main(int argc, char **argv);
#define main example_main
#include "../../docs/examples/own_backend.c" // NOLINT(bugprone-suspicious-include)
#undef main

static zp_renderer *renderer_of(const zp_scene *scene, const zp_backend *backend)
{
    zp_error error;
    zp_renderer *renderer =
        zp_renderer_create(scene, &(zp_renderer_desc){.backend = backend}, &error);
    assert_ok(renderer, error);
    return renderer;
}

static void expect_same_picture(const zp_renderer *mine, const zp_renderer *ours,
                                const zp_view_desc *view, uint64_t seed)
{
    zp_image *actual = picture_of(mine, view), *expected = picture_of(ours, view);
    const size_t apart = count_pixels_apart(actual, expected, 0);
    if (apart > 0)
        fail_msg("seed %d: %zu pixels differ", (int)seed, apart);
    zp_image_destroy(actual);
    zp_image_destroy(expected);
}

static void a_raw_one_draws_all_that_the_z_buffer_does(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        zp_scene *scene = random_scene(
            &(random_scene_desc){.seed = seed, .translucent = seed % 2, .decorated = true});
        zp_view_desc view = random_view(seed);
        view.samples = seed % 3 ? 4 : 16;
        zp_renderer *mine = renderer_of(scene, &my_zbuffer);
        zp_renderer *ours = renderer_for(scene, "zbuffer", true);
        expect_same_picture(mine, ours, &view, seed);
        assert_int_equal(wrong_pixels_of(mine, &view), 0);
        zp_renderer_destroy(mine);
        zp_renderer_destroy(ours);
        zp_scene_destroy(scene);
    }
}

static bool blend_band(zp_band *band, const void *state, zp_error *error)
{
    (void)state;
    (void)error;
    for (size_t i = 0; i < zp_band_piece_count(band); i++) {
        const zp_scanned_piece piece = zp_band_scan_piece(band, i);
        for (const zp_span *span = piece.spans; span < piece.spans + piece.span_count; span++)
            for (int x = span->x0; x < span->x1; x++)
                zp_band_blend(band, piece.shape, x, span->y, zp_band_color(band, x, span->y));
    }
    return true;
}

static bool blend_in_file_order(const void *state, const zp_view *view, const zp_target *target,
                                zp_error *error)
{
    return zp_draw_all_in_bands(view, target, blend_band, state, error);
}

static void a_raw_one_can_blend_for_itself(void **state)
{
    (void)state;
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);
    const zp_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    assert_ok(zp_scene_add_polygon(scene, corners, 3, 0x80ff0000, &error) &&
                  zp_scene_add_polygon(scene, corners, 3, 0x800000ff, &error),
              error);
    const zp_backend blender = {.name = "blender", .draw = blend_in_file_order};
    zp_renderer *renderer = renderer_of(scene, &blender);
    const zp_view_desc view = {
        .width = 40, .height = 40, .light.mode = ZP_UNLIT, .camera.direction = {0, 0, 1}};
    zp_image *image = picture_of(renderer, &view);
    expect_color(image, 20, 20, 0xff7f3fbf, 1, "blue over red over white");
    zp_image_destroy(image);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static void their_pixels_are_explained(void **state)
{
    (void)state;
    zp_error error;
    zp_scene *scene = zp_scene_open("demo:cycle", &error);
    assert_ok(scene, error);
    zp_renderer *painter = renderer_of(scene, &my_painter), *raw = renderer_of(scene, &my_zbuffer);
    const zp_renderer *const renderers[] = {painter, raw};
    zp_comparison *comparison = zp_compare(
        &(zp_compare_desc){
            .renderers = renderers, .renderer_count = 2, .view = {.width = 100, .height = 100}},
        &error);
    assert_ok(comparison, error);
    assert_true(comparison->verdicts[0].cause_pixels[ZP_CAUSE_CYCLE] > 0);

    int at = 0;
    while (comparison->verdicts[0].causes[at] != ZP_CAUSE_CYCLE)
        at++;
    zp_pixel_history *history = zp_explain_pixel(comparison, at % 100, at / 100, &error);
    assert_ok(history, error);
    assert_int_equal(history->reports[0].turns[0].fate, ZP_FATE_HIDDEN);
    assert_int_equal(history->reports[1].turns[0].fate, ZP_FATE_SHOWN);
    zp_pixel_history_destroy(history);
    zp_comparison_destroy(comparison);
    zp_renderer_destroy(painter);
    zp_renderer_destroy(raw);
    zp_scene_destroy(scene);
}

static void one_without_a_name_or_a_way_to_draw_is_refused(void **state)
{
    (void)state;
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);
    const zp_backend lacking[] = {{.draw = draw}, {.name = "idle"}};
    for (int i = 0; i < 2; i++) {
        assert_null(zp_renderer_create(scene, &(zp_renderer_desc){.backend = &lacking[i]}, &error));
        assert_int_equal(error.status, ZP_ERROR_ARGUMENT);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_raw_one_draws_all_that_the_z_buffer_does),
        cmocka_unit_test(a_raw_one_can_blend_for_itself),
        cmocka_unit_test(their_pixels_are_explained),
        cmocka_unit_test(one_without_a_name_or_a_way_to_draw_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
