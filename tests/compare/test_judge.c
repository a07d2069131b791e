/* The judge, against back ends that are broken on purpose. */
#include <math.h>

#include "core/base/vec.h"
#include "core/scene/scene.h"
#include "support/pictures.h"

typedef enum fault {
    NO_FAULT,
    REVERSED_TEST,
    FLOAT_DEPTH,
    DROPS_SHAPES,  /* those from `first_dropped` on */
    SHIFTED_SPANS, /* by three samples */
} fault;

static fault current_fault;
static uint32_t first_dropped;

static double nearness_of(const zp_view *view, const zp_scanned_piece *piece, int x, int y)
{
    const double nearness = zp_depth_at(&piece->depth, x + 0.5, y + 0.5);
    if (current_fault == FLOAT_DEPTH)
        return -(float)zp_view_eye_depth(view, nearness);
    return current_fault == REVERSED_TEST ? -nearness : nearness;
}

static bool draw_band(zp_band *band, const void *view, zp_error *error)
{
    const zp_rect area = zp_band_area(band);
    const int width = area.x1 - area.x0, size = width * (area.y1 - area.y0);
    zp_backdrop *cells = must_allocate((size_t)size, sizeof *cells);
    for (int i = 0; i < size; i++)
        cells[i] = (zp_backdrop){-INFINITY, ZP_NONE};
    for (size_t i = 0; i < zp_band_piece_count(band); i++) {
        const zp_scanned_piece piece = zp_band_scan_piece(band, i);
        if (piece.translucent || (current_fault == DROPS_SHAPES && piece.shape >= first_dropped))
            continue;
        const int shift = current_fault == SHIFTED_SPANS && piece.shape > 0 ? 3 : 0;
        for (const zp_span *span = piece.spans; span < piece.spans + piece.span_count; span++)
            for (int x = span->x0 + shift; x < span->x1 + shift; x++) {
                zp_backdrop *cell = &cells[(span->y - area.y0) * width + x - area.x0];
                const double nearness = nearness_of(view, &piece, x, span->y);
                if (nearness >= cell->nearness) {
                    *cell = (zp_backdrop){nearness, piece.shape};
                    zp_band_write(band, piece.shape, (zp_span){span->y, x, x + 1});
                }
            }
    }
    const bool ok = zp_band_blend_translucent(band, cells, error);
    free(cells);
    return ok;
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    (void)state;
    return zp_draw_all_in_bands(view, target, draw_band, view, error);
}

static const zp_backend faulty = {.name = "faulty", .compares_depths = true, .draw = draw};

/* Only the counts are left of the verdict. */
static zp_verdict judged(const zp_scene *scene, const zp_backend *backend, zp_view_desc view)
{
    zp_error error;
    zp_renderer *renderer =
        zp_renderer_create(scene, &(zp_renderer_desc){.backend = backend}, &error);
    const zp_renderer *const renderers[] = {renderer};
    zp_comparison *comparison =
        renderer ? zp_compare(&(zp_compare_desc){renderers, 1, view, .counts_only = true}, &error)
                 : NULL;
    assert_ok(comparison, error);
    const zp_verdict verdict = comparison->verdicts[0];
    zp_comparison_destroy(comparison);
    zp_renderer_destroy(renderer);
    return verdict;
}

static void expect_wrong(const zp_scene *scene, fault given, zp_view_desc view, zp_cause cause,
                         size_t pixels)
{
    current_fault = given;
    const zp_verdict verdict = judged(scene, &faulty, view);
    assert_int_equal(verdict.wrong_pixels, pixels);
    assert_int_equal(verdict.cause_pixels[cause], pixels);
}

static void stage_card(zp_scene *scene, double reach, double z, zp_color color)
{
    STAGE_POLYGON(scene, color, {-reach, -reach, z}, {reach, -reach, z}, {reach, reach, z},
                  {-reach, reach, z});
}

static void a_reversed_depth_test_is_not_blamed_on_precision(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cards");
    const zp_view_desc view = {.width = 150, .height = 100};
    ray_caster *caster = ray_caster_create(scene, &view);
    size_t overlaps = 0, ambiguous = 0;
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            ray_hit hits[8];
            const bool clear = ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.01);
            overlaps += clear && ray_caster_all_hits(caster, x + 0.5, y + 0.5, hits) > 1;
            ambiguous += !clear;
        }
    current_fault = REVERSED_TEST;
    const zp_verdict verdict = judged(scene, &faulty, view);
    assert_true(overlaps > 50 * ambiguous);
    assert_in_range(verdict.wrong_pixels, overlaps, overlaps + ambiguous);
    assert_int_equal(verdict.cause_pixels[ZP_CAUSE_FARTHER_FACE], verdict.wrong_pixels);
    ray_caster_destroy(caster);
    zp_scene_destroy(scene);
}

/* Ten pixels a unit, from where floats are a unit apart. The nearer card comes first, so it loses a
 * false tie. */
static void a_small_gap_counts_however_coarse_the_file_or_wide_the_ground(void **state)
{
    (void)state;
    for (int ground = 0; ground < 2; ground++) {
        zp_scene *scene = stage_empty();
        stage_card(scene, 1, 0.1, RED);
        stage_card(scene, 2, 0, BLUE);
        if (ground)
            stage_card(scene, 1e9, -100, GREY);
        assert_true(zp_scene_set_rounding(scene, 0, (zp_rounding){.step = {1, 1, 1}}, NULL));
        zp_scene_set_ties(scene, ZP_TIES_EXACT);
        zp_view_desc view = view_from_top(60, 60, 6);
        view.camera.eye.z = 1e7;
        expect_wrong(scene, FLOAT_DEPTH, view, ZP_CAUSE_PRECISION, 400);
        expect_wrong(scene, NO_FAULT, view, ZP_CAUSE_NONE, 0);
        zp_scene_destroy(scene);
    }
}

static void few_depth_bits_do_not_explain_a_wide_gap(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_card(scene, 1, 1, RED);
    stage_card(scene, 2, 0, BLUE);
    zp_view_desc view = view_from_top(60, 60, 6);
    view.depth_bits = 8;
    expect_wrong(scene, REVERSED_TEST, view, ZP_CAUSE_FARTHER_FACE, 400);
    zp_scene_destroy(scene);
}

static void glass_is_not_blamed_for_what_goes_wrong_behind_it(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_card(scene, 2, 2, 0x80ff0000);
    stage_card(scene, 2, 0, BLUE);
    stage_card(scene, 1, 1, RED);
    first_dropped = 2;
    expect_wrong(scene, DROPS_SHAPES, view_from_top(60, 60, 6), ZP_CAUSE_FARTHER_FACE, 400);
    first_dropped = 1;
    expect_wrong(scene, DROPS_SHAPES, view_from_top(60, 60, 6), ZP_CAUSE_COVERAGE, 1600);
    zp_scene_destroy(scene);
}

static void a_face_drawn_beside_itself_is_wrong_over_another_too(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_card(scene, 2, 0, BLUE);
    stage_card(scene, 1, 1, RED);
    current_fault = SHIFTED_SPANS;
    const zp_verdict verdict = judged(scene, &faulty, view_from_top(60, 60, 6));
    assert_int_equal(verdict.cause_pixels[ZP_CAUSE_COVERAGE], 3 * 20);
    assert_int_equal(verdict.wrong_pixels, 2 * 3 * 20);
    zp_scene_destroy(scene);
}

/* Round each centre of 4 x 4 pixels, a patch whose triangles are smaller than snapping moves them.
 */
static void stage_fine_patches(zp_scene *scene)
{
    enum { SIDE = 12 };
    const double step = 0.002;
    for (int pixel = 0; pixel < 16; pixel++)
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            const int pixel_row = pixel / 4, row = cell / SIDE, column = cell % SIDE;
            const zp_vec2 corner = {pixel % 4 - 1.5 - 6.3 * step, pixel_row - 1.5 - 5.6 * step};
            const double x0 = corner.x + column * step, x1 = corner.x + (column + 1) * step;
            const double y0 = corner.y + row * step, y1 = corner.y + (row + 1) * step;
            STAGE_POLYGON(scene, RED, {x0, y0, 1}, {x1, y0, 1}, {x1, y1, 1});
            STAGE_POLYGON(scene, RED, {x0, y0, 1}, {x0, y1, 1}, {x1, y1, 1});
        }
}

static void tiny_triangles_excuse_no_hole_and_no_wrong_face(void **state)
{
    (void)state;
    const zp_view_desc view = view_from_top(4, 4, 4);
    for (first_dropped = 0; first_dropped < 2; first_dropped++) {
        zp_scene *scene = stage_empty();
        if (first_dropped)
            stage_card(scene, 3, 0, BLUE);
        stage_fine_patches(scene);
        expect_wrong(scene, DROPS_SHAPES, view,
                     first_dropped ? ZP_CAUSE_FARTHER_FACE : ZP_CAUSE_COVERAGE, 16);
        expect_wrong(scene, NO_FAULT, view, ZP_CAUSE_NONE, 0);
        zp_scene_destroy(scene);
    }
}

/* The card's sides miss a column of centres by `miss` pixels, on the inside. */
static void only_a_centre_within_snapping_of_a_border_is_forgiven(void **state)
{
    (void)state;
    const double misses[] = {0.001, 0.01};
    for (size_t i = 0; i < ZP_COUNT_OF(misses); i++) {
        zp_scene *scene = stage_empty();
        stage_ramp(scene, (zp_vec2){1.5 + misses[i], 2}, 0, RED);
        first_dropped = 0;
        expect_wrong(scene, DROPS_SHAPES, view_from_top(6, 6, 6), ZP_CAUSE_COVERAGE, i ? 16 : 8);
        zp_scene_destroy(scene);
    }
}

/* Panes lie between the strips wherever two overlap, and cross each of them. */
static void a_ring_is_found_in_a_long_fragment_list(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    for (int pane = 0; pane < 70; pane++)
        stage_card(scene, 4, (pane - 35) * 0.002, 0x200000ff);
    for (int turn = 0; turn < 3; turn++) {
        zp_scene_set_placement(scene, zp_transform_rotation((zp_vec3){0, 0, 1}, 120.0 * turn));
        STAGE_POLYGON(scene, 0x80ff0000, {-3, -1.3, -.5}, {3, -1.3, .5}, {3, -.7, .5},
                      {-3, -.7, -.5});
    }
    const zp_verdict verdict =
        judged(scene, zp_backend_sorting_by(ZP_SORT_NONE), view_from_top(60, 60, 8));
    assert_true(verdict.cause_pixels[ZP_CAUSE_CYCLE] > 0);
    assert_int_equal(verdict.cause_pixels[ZP_CAUSE_SORT_KEY], 0);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reversed_depth_test_is_not_blamed_on_precision),
        cmocka_unit_test(a_small_gap_counts_however_coarse_the_file_or_wide_the_ground),
        cmocka_unit_test(few_depth_bits_do_not_explain_a_wide_gap),
        cmocka_unit_test(glass_is_not_blamed_for_what_goes_wrong_behind_it),
        cmocka_unit_test(a_face_drawn_beside_itself_is_wrong_over_another_too),
        cmocka_unit_test(tiny_triangles_excuse_no_hole_and_no_wrong_face),
        cmocka_unit_test(only_a_centre_within_snapping_of_a_border_is_forgiven),
        cmocka_unit_test(a_ring_is_found_in_a_long_fragment_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
