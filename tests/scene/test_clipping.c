/* The clippers that everything else shares, against areas and lengths worked out by hand. */
#include "core/base/clipping.h"
#include "support/testing.h"

static const zp_vec2 square[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};

static void assert_clipped(zp_half_plane side, size_t count, double area)
{
    zp_vec2 flat[8];
    zp_vec3 solid[8], raised[4];
    for (size_t i = 0; i < 4; i++)
        raised[i] = (zp_vec3){square[i].x, square[i].y, 1};
    const zp_plane plane = {zp_unit((zp_vec3){side.a, side.b, side.c}), {0, 0, 0}};
    assert_int_equal(zp_clip_to_half_plane(square, 4, side, flat), count);
    assert_int_equal(zp_clip_to_half_space(raised, 4, &plane, solid), count);

    double flat_area = 0, solid_area = 0;
    for (size_t i = 2; i < count; i++) {
        flat_area += zp_twice_area(flat[0], flat[i - 1], flat[i]) / 2;
        solid_area += zp_cross(zp_sub(solid[i - 1], solid[0]), zp_sub(solid[i], solid[0])).z / 2;
    }
    assert_true(fabs(flat_area - area) < 1e-12 && fabs(solid_area - area) < 1e-12);
}

static void a_polygon_keeps_what_is_inside(void **state)
{
    (void)state;
    assert_clipped((zp_half_plane){1, 0, 1}, 4, 4);
    assert_clipped((zp_half_plane){1, 0, -3}, 0, 0);
    assert_clipped((zp_half_plane){1, 1, -1}, 5, 3.5);
    assert_clipped((zp_half_plane){-1, -1, 1}, 3, 0.5);
}

static void a_vertex_on_the_boundary_is_kept_once(void **state)
{
    (void)state;
    assert_clipped((zp_half_plane){1, -1, 0}, 3, 2);
    assert_clipped((zp_half_plane){-1, 0, 0}, 2, 0);
}

static void an_interval_only_narrows(void **state)
{
    (void)state;
    zp_interval part = {0, 1};
    zp_interval_keep_positive(&part, -1, 3);
    zp_interval_keep_positive(&part, 1, -1);
    zp_interval_keep_positive(&part, -1, 7);
    assert_true(part.start == 0.25 && part.end == 0.5);
    zp_interval_keep_positive(&part, -1, -1);
    zp_interval_keep_positive(&part, 1, 1);
    assert_true(part.start > part.end);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_keeps_what_is_inside),
        cmocka_unit_test(a_vertex_on_the_boundary_is_kept_once),
        cmocka_unit_test(an_interval_only_narrows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
