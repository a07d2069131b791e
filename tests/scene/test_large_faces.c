/* Concave faces of so many corners that they are parted before they are cut into triangles. */
#include <math.h>

#include "core/base/vec2.h"
#include "core/scene/outline/outline.h"
#include "support/pictures.h"

enum { CORNERS = 12000 };

typedef zp_vec2 curve(int corner);

static zp_vec2 polar(double radius, double angle)
{
    return (zp_vec2){radius * cos(angle), radius * sin(angle)};
}

static zp_vec2 coast(int corner)
{
    const double angle = 2 * M_PI * corner / CORNERS;
    return polar(1 + 0.2 * sin(5 * angle) + 0.1 * sin(61 * angle) + 0.03 * sin(997 * angle), angle);
}

/* Out along one side of a band of ten turns, and back along the other. */
static zp_vec2 spiral(int corner)
{
    const bool back = corner >= CORNERS / 2;
    const double turns = 20.0 * (back ? CORNERS - 1 - corner : corner) / CORNERS;
    return polar(0.1 * (turns + (back ? 1 : 1.5)), 2 * M_PI * turns);
}

/* On a grid, so that very many corners are in line. */
static zp_vec2 comb(int corner)
{
    const int step = corner / 2;
    const bool at_spine = corner == 0 || corner == CORNERS - 1;
    return (zp_vec2){-step / 4096.0, at_spine ? -1 : (corner + 1) / 2 % 2};
}

static zp_scene *stage_curve(curve *shape, double *area)
{
    zp_vec3 *corners = must_allocate(CORNERS, sizeof *corners);
    *area = 0;
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = (zp_vec3){shape(i).x, shape(i).y, 0};
        *area += zp_cross_2d(shape(i), shape((i + 1) % CORNERS)) / 2;
    }
    zp_scene *scene = stage_empty();
    stage_face(scene, corners, CORNERS, (zp_face_desc){.color = RED});
    free(corners);
    return scene;
}

static void the_triangles_cover_the_face_and_keep_its_outline(void **state)
{
    (void)state;
    curve *const shapes[] = {coast, spiral, comb};
    for (size_t n = 0; n < ZP_COUNT_OF(shapes); n++) {
        double area, covered = 0;
        zp_scene *scene = stage_curve(shapes[n], &area);
        size_t outline_edges = 0;
        for (size_t i = 0; i < scene->polygons.count; i++) {
            const zp_polygon *polygon = &scene->polygons.items[i];
            const uint32_t *ring = zp_polygon_vertices(scene, polygon);
            covered += fabs(zp_polygon_normal(scene, polygon).z) / 2;
            for (uint32_t k = 0; k < 3; k++) {
                const bool on_outline = (ring[k] + 1) % CORNERS == ring[(k + 1) % 3];
                assert_int_equal(scene->corner_diagonals.items[polygon->first_corner + k],
                                 !on_outline);
                outline_edges += on_outline;
            }
        }
        assert_near(covered, area, 1e-9);
        assert_int_equal(outline_edges, CORNERS);
        zp_scene_destroy(scene);
    }
}

static void a_winding_ring_has_an_even_diagonal(void **state)
{
    (void)state;
    zp_outline_corner *corners = must_allocate(CORNERS, sizeof *corners);
    uint32_t *places = must_allocate(CORNERS, sizeof *places), ends[2];
    curve *const shapes[] = {coast, spiral};
    for (size_t n = 0; n < ZP_COUNT_OF(shapes); n++) {
        for (uint32_t i = 0; i < CORNERS; i++)
            corners[places[i] = i].flat = shapes[n]((int)i);
        assert_true(zp_find_diagonal(&(zp_outline_ring){corners, places, CORNERS}, ends));
        assert_in_range(ends[1] - ends[0], CORNERS / 4, 3 * CORNERS / 4);
    }
    free(corners);
    free(places);
}

/* Its slivers are not compared with each other, but still with other faces. */
static void a_decal_on_such_a_face_ties_with_it(void **state)
{
    (void)state;
    double area;
    zp_scene *scene = stage_curve(coast, &area);
    zp_tie_info ties;
    zp_error error;
    assert_ok(zp_scene_get_ties(scene, &ties, &error), error);
    assert_int_equal(ties.faces, 0);

    STAGE_POLYGON(scene, BLUE, {-0.5, -0.5, -1e-17}, {0.5, -0.5, -1e-17}, {0, 0.5, -2e-17});
    assert_ok(zp_scene_get_ties(scene, &ties, &error), error);
    assert_int_equal(ties.faces, 2);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_triangles_cover_the_face_and_keep_its_outline),
        cmocka_unit_test(a_winding_ring_has_an_even_diagonal),
        cmocka_unit_test(a_decal_on_such_a_face_ties_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
