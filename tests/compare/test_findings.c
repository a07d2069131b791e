/* The findings of an explanation, against a ray caster, and their figure. */
#include "core/base/vec.h"
#include "core/scene/scene.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static double depth_as_cast(const ray_caster *caster, uint32_t polygon, int x, int y)
{
    ray_hit hits[400];
    for (size_t i = ray_caster_all_hits(caster, x + 0.5, y + 0.5, hits); i > 0; i--)
        if (hits[i - 1].polygon == polygon)
            return hits[i - 1].depth;
    return NAN; /* only rounding covers the pixel */
}

static void expect_depth(const ray_caster *caster, uint32_t polygon, int x, int y, double depth)
{
    const double cast = depth_as_cast(caster, polygon, x, y);
    if (isnan(cast))
        assert_false(ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.02));
    else
        assert_near(depth, cast, 1e-6);
}

static void expect_in_plane(const zp_scene *scene, uint32_t polygon, zp_vec3 point)
{
    const zp_vec3 a = zp_scene_polygon_corner(scene, polygon, 0),
                  b = zp_scene_polygon_corner(scene, polygon, 1),
                  c = zp_scene_polygon_corner(scene, polygon, 2);
    assert_near(zp_dot(zp_unit(zp_cross(zp_sub(b, a), zp_sub(c, a))), zp_sub(point, a)), 0, 1e-6);
}

static void expect_closed_ring(const zp_finding *finding, const ray_caster *caster)
{
    const size_t count = finding->ring_length;
    assert_true(count >= 3);
    assert_int_equal(finding->ring[0].face.polygon, finding->expected.polygon);
    assert_int_equal(finding->ring[count - 1].face.polygon, finding->shown.polygon);
    for (size_t i = 0; i < count; i++) {
        const zp_ring_step *step = &finding->ring[i];
        expect_depth(caster, step->face.polygon, step->x, step->y, step->depth);
        expect_depth(caster, finding->ring[(i + count - 1) % count].face.polygon, step->x, step->y,
                     step->covered_depth);
        assert_true(step->depth < step->covered_depth);
    }
}

static void check_finding(const zp_explanation *explanation, const zp_finding *finding,
                          const ray_caster *caster)
{
    const zp_comparison *comparison = explanation->comparison;
    const size_t at = (size_t)finding->y * (size_t)comparison->view.width + (size_t)finding->x;
    assert_int_equal(explanation->verdict->shown[at], finding->shown.polygon);
    assert_int_equal(explanation->verdict->expected[at], finding->expected.polygon);
    expect_depth(caster, finding->shown.polygon, finding->x, finding->y, finding->shown_depth);
    expect_depth(caster, finding->expected.polygon, finding->x, finding->y,
                 finding->expected_depth);
    assert_true(finding->shown.turn > finding->expected.turn);
    assert_false(finding->better_keys >> comparison->view.sort_key & 1);
    assert_int_equal(finding->better_keys >> ZP_SORT_NONE,
                     finding->expected.polygon > finding->shown.polygon);
    for (int end = 0; finding->cause == ZP_CAUSE_INTERSECTION && end < 2; end++) {
        expect_in_plane(comparison->scene, finding->shown.polygon, finding->crossing[end]);
        expect_in_plane(comparison->scene, finding->expected.polygon, finding->crossing[end]);
    }
    if (finding->cause == ZP_CAUSE_CYCLE)
        expect_closed_ring(finding, caster);
}

static void expect_a_figure(const zp_explanation *explanation)
{
    zp_error error;
    zp_sheet *sheet =
        zp_explanation_sheet(&(zp_explanation_sheet_desc){explanation, .most = 2}, &error);
    zp_image *image = sheet ? zp_sheet_render(sheet, &error) : NULL;
    assert_ok(image, error);
    zp_image_destroy(image);
    zp_sheet_destroy(sheet);
}

static void check_scene(zp_scene *scene, zp_view_desc view, size_t *seen)
{
    zp_error error;
    const zp_renderer *painter = renderer_for(scene, "painter", false);
    zp_comparison *comparison = zp_compare(&(zp_compare_desc){&painter, 1, .view = view}, &error);
    zp_explanation *explanation =
        comparison ? zp_explain(&(zp_explain_desc){comparison, .most = 100000}, &error) : NULL;
    assert_ok(explanation, error);

    ray_caster *caster = ray_caster_create(scene, &view);
    size_t by_face[ZP_CAUSE_COUNT] = {0}, by_object[ZP_CAUSE_COUNT] = {0};
    for (size_t i = 0; i < explanation->finding_count; i++) {
        const zp_finding *finding = &explanation->findings[i];
        check_finding(explanation, finding, caster);
        assert_true(i == 0 || finding->pixels <= finding[-1].pixels);
        by_face[finding->cause] += finding->pixels;
        seen[finding->cause]++;
    }
    for (size_t i = 0; i < explanation->object_finding_count; i++)
        by_object[explanation->object_findings[i].cause] += explanation->object_findings[i].pixels;
    assert_memory_equal(by_face, comparison->verdicts->cause_pixels, sizeof by_face);
    assert_memory_equal(by_object, by_face, sizeof by_face);
    expect_a_figure(explanation);

    ray_caster_destroy(caster);
    zp_explanation_destroy(explanation);
    zp_comparison_destroy(comparison);
    zp_renderer_destroy((zp_renderer *)painter);
    zp_scene_destroy(scene);
}

static void findings_are_true_and_add_up(void **state)
{
    (void)state;
    size_t seen[ZP_CAUSE_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 24; seed++) {
        zp_view_desc view = random_view(seed);
        view.sort_key = (zp_sort_key)(seed / 6 % 4);
        check_scene(random_scene(&(random_scene_desc){.seed = seed, .translucent = seed % 5 == 1}),
                    view, seen);
    }
    assert_true(seen[ZP_CAUSE_INTERSECTION] > 20 && seen[ZP_CAUSE_SORT_KEY] > 20);
}

static void a_ring_of_any_length_is_one_finding(void **state)
{
    (void)state;
    const int lengths[] = {3, 7, 40};
    for (size_t i = 0; i < ZP_COUNT_OF(lengths); i++) {
        const double reach = 1.8 * tan(M_PI / lengths[i]), width = fmin(0.2, reach / 2);
        zp_scene *scene = stage_empty();
        for (int turn = 0; turn < lengths[i]; turn++) {
            zp_scene_set_placement(
                scene, zp_transform_rotation((zp_vec3){0, 0, 1}, 360.0 * turn / lengths[i]));
            STAGE_POLYGON(scene, GREY, {-reach, -1, -.5}, {reach, -1, .5}, {reach, width - 1, .5},
                          {-reach, width - 1, -.5});
        }
        size_t seen[ZP_CAUSE_COUNT] = {0};
        zp_view_desc view = view_from_top(200, 200, 2 * hypot(1, reach));
        view.sort_key = ZP_SORT_NONE;
        check_scene(scene, view, seen);
        assert_int_equal(seen[ZP_CAUSE_CYCLE], 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_are_true_and_add_up),
        cmocka_unit_test(a_ring_of_any_length_is_one_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
