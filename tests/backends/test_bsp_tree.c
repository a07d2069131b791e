/* The trees that the build makes: their shape, their fragments, and the order that they give. */
#include "core/base/random.h"
#include "support/bsp_checks.h"
#include "support/random_scenes.h"
#include "support/ray_caster.h"
#include "support/staging.h"

static zp_bsp *checked_tree(const zp_scene *scene)
{
    zp_bsp *tree = build_tree(scene, 1);
    check_tree(scene, tree);
    return tree;
}

static void discard(zp_bsp *tree, zp_scene *scene)
{
    zp_bsp_destroy(tree);
    zp_scene_destroy(scene);
}

static void an_empty_scene_has_no_nodes(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    zp_bsp *tree = checked_tree(scene);
    assert_int_equal(tree->nodes.count, 0);
    discard(tree, scene);
}

static void of_two_crossing_quads_the_first_cuts_the_second(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, RED);
    stage_ramp(scene, (zp_vec2){2, 1}, -0.5, BLUE);
    zp_bsp *tree = checked_tree(scene);
    assert_int_equal(tree->fragments.count, 3);
    assert_memory_equal(tree->polygon_of.items, ((uint32_t[]){0, 1, 1}), 3 * sizeof(uint32_t));
    assert_int_equal(tree->depth, 2);
    for (uint32_t i = 0; i < 4; i++)
        assert_true(zp_equal(tree->positions.items[tree->corners.items[i]],
                             zp_scene_polygon_corner(scene, 0, i)));
    discard(tree, scene);
}

static void a_small_scene_takes_the_face_that_cuts_fewest_and_splits_most_evenly(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {0, 0, 9}, {0, 1, 9}, {0, 0, 10}); /* its plane cuts all the rest */
    for (int z = 0; z < 6; z++)
        STAGE_POLYGON(scene, BLUE, {-1, 0, z}, {1, 0, z}, {0, 1, z});
    zp_bsp *tree = checked_tree(scene);
    assert_int_equal(tree->nodes.count, 7);
    assert_int_equal(tree->fragments.count, 7);
    assert_int_equal(tree->polygon_of.items[0], 4);
    assert_int_equal(tree->depth, 3);
    discard(tree, scene);
}

static void check_order(const zp_scene *scene, const zp_bsp *tree, zp_vec3 eye, zp_vec3 target)
{
    enum { SIDE = 12 };
    const zp_view_desc view = view_from_eye(SIDE, SIDE, eye, target, 50);
    ray_caster *caster = ray_caster_create(scene, &view);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const ray_hit hit = ray_caster_front_hit(caster, x + 0.5, y + 0.5);
            if (hit.polygon != ZP_NONE)
                assert_int_equal(tree_shows(tree, eye, hit.point), hit.polygon);
        }
    }
    ray_caster_destroy(caster);
}

static void the_order_agrees_with_a_ray_caster_from_any_eye(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){seed, .objects = seed % 3 ? 0 : 40});
        zp_bsp *tree = checked_tree(scene);
        zp_random random = {seed};
        for (int i = 0; i < 4; i++) {
            const zp_vec3 eye = zp_scale(zp_random_direction(&random), i % 2 ? 4 : 0.6);
            check_order(scene, tree, eye, zp_random_point(&random, 0.2));
        }
        discard(tree, scene);
    }
}

static zp_transform any_turn(zp_random *random)
{
    return zp_transform_rotation_xyz(zp_random_point(random, 180));
}

/* Spheres and boxes that run through each other, with each face given vertices of its own. */
static zp_scene *crossing_solids(uint64_t seed, uint32_t columns, zp_transform placement)
{
    zp_scene *scene = stage_empty();
    zp_random random = {seed};
    for (int i = 0; i < 6; i++) {
        const zp_transform turn = seed % 2 ? any_turn(&random) : zp_transform_identity();
        const zp_transform shift = zp_transform_translation(zp_random_point(&random, 0.7));
        zp_scene_set_placement(scene, zp_transform_then(zp_transform_then(turn, shift), placement));
        if (i % 2)
            stage_sphere(scene, columns, columns / 2, RED);
        else
            stage_box(scene, (zp_vec3){-1.5, -0.5, -0.2}, (zp_vec3){1.5, 0.5, 0.2}, BLUE);
    }
    return scene;
}

static void closed_meshes_stay_closed(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        zp_scene *scene = crossing_solids(seed, 2 + 2 * (uint32_t)seed, zp_transform_identity());
        zp_bsp *tree = checked_tree(scene);
        assert_true(tree->fragments.count > scene->polygons.count);
        check_tree_is_closed(tree);
        discard(tree, scene);
    }
}

static void any_scale_and_place_will_do(void **state)
{
    (void)state;
    const zp_transform placements[] = {
        zp_transform_scaling((zp_vec3){1e-20, 1e-20, 1e-20}),
        zp_transform_scaling((zp_vec3){1e20, 1e20, 1e20}),
        zp_transform_translation((zp_vec3){500000, 5400000, 0}),
    };
    for (size_t i = 0; i < ZP_COUNT_OF(placements); i++) {
        zp_scene *scene = crossing_solids(1, 12, placements[i]);
        zp_bsp *tree = checked_tree(scene);
        check_tree_is_closed(tree);
        check_order(scene, tree, zp_transform_point(&placements[i], (zp_vec3){3, 2, 1}),
                    zp_transform_point(&placements[i], (zp_vec3){0, 0, 0}));
        discard(tree, scene);
    }
}

/* A square in the plane z = 0, turned, and then written with six decimals. */
static void add_rounded_square(zp_scene *scene, const zp_transform *turn, zp_vec3 center,
                               double reach)
{
    zp_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const zp_vec3 out = {i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1, 0};
        corners[i] = zp_transform_point(turn, zp_add_scaled(center, out, reach));
    }
    stage_rounded(scene, corners, 4, (zp_rounding){.step = {1e-6, 1e-6, 1e-6}}, RED);
}

/* Each tile shares a plane with its decal only, so the others' planes all but coincide with it. */
static void decals_stay_on_top_of_rounded_tiles(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        zp_random random = {seed};
        const zp_transform turn = any_turn(&random);
        const uint32_t side = seed % 2 ? 3 : 7;
        zp_vec3 centers[7 * 7];
        zp_scene *scene = stage_empty();
        for (uint32_t i = 0; i < side * side; i++) {
            const div_t place = div((int)i, (int)side);
            centers[i] = (zp_vec3){place.quot, place.rem, 0};
            add_rounded_square(scene, &turn, centers[i], 0.45);
            add_rounded_square(scene, &turn, centers[i], 0.2);
        }
        zp_bsp *tree = checked_tree(scene);
        for (uint32_t i = 0; i < 4 * side * side; i++) {
            const zp_vec3 spot = zp_add(centers[i / 4], zp_random_point(&random, 0.19));
            const zp_vec3 eye = zp_transform_point(&turn, (zp_vec3){1, 2, i % 2 ? 5 : -5});
            const zp_vec3 point = zp_transform_point(&turn, (zp_vec3){spot.x, spot.y, 0});
            assert_int_equal(tree_shows(tree, eye, point), i / 4 * 2 + 1);
        }
        discard(tree, scene);
    }
}

/* The cards float well within the tolerance of so wide a scene, and the ground comes last. */
static void small_things_stay_above_a_huge_ground(void **state)
{
    (void)state;
    for (uint32_t cards = 1; cards <= 81; cards *= 3) {
        zp_scene *scene = stage_empty();
        for (uint32_t i = 0; i < cards; i++)
            STAGE_POLYGON(scene, RED, {i, 0, 0.01}, {i + 0.1, 0, 0.01}, {i, 0.1, 0.01});
        stage_ramp(scene, (zp_vec2){1e5, 1e5}, 0, GREY);
        zp_bsp *tree = checked_tree(scene);
        for (uint32_t i = 0; i < cards; i++) {
            const zp_vec3 point = {i + 0.03, 0.03, 0.01};
            assert_int_equal(tree_shows(tree, (zp_vec3){i, 0, 1}, point), i);
            assert_int_equal(tree_shows(tree, (zp_vec3){i, 0, -1}, point), cards);
        }
        discard(tree, scene);
    }
}

/* The slats cut the side of a box so often that the faces next to it get too many corners. */
static void a_fragment_never_has_too_many_corners(void **state)
{
    (void)state;
    enum { SLATS = ZP_MAX_POLYGON_CORNERS + 500 };
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){SLATS, 400, 400}, GREY);
    for (int i = 0; i < SLATS; i++) {
        const zp_vec3 corners[] = {{i + 0.5, 150, 390}, {i + 0.5, 250, 390}, {i + 0.5, 200, 410}};
        STAGE_POLYGON(scene, RED, corners[0], corners[1], corners[2]);
        STAGE_POLYGON(scene, RED, corners[2], corners[1], corners[0]);
    }
    zp_bsp *tree = checked_tree(scene);
    check_tree_is_closed(tree);
    discard(tree, scene);
}

#define assert_same_array(a, b)                                                   \
    do {                                                                          \
        assert_int_equal((a).count, (b).count);                                   \
        assert_memory_equal((a).items, (b).items, (a).count * sizeof *(a).items); \
    } while (0)

static void the_tree_is_the_same_on_any_number_of_threads(void **state)
{
    (void)state;
    zp_scene *scene = crossing_solids(3, 56, zp_transform_identity());
    zp_bsp *alone = build_tree(scene, 1);
    for (int threads = 2; threads <= 4; threads += 2) {
        zp_bsp *together = build_tree(scene, threads);
        assert_same_array(alone->nodes, together->nodes);
        assert_same_array(alone->positions, together->positions);
        assert_same_array(alone->corners, together->corners);
        assert_same_array(alone->fragments, together->fragments);
        assert_same_array(alone->polygon_of, together->polygon_of);
        zp_bsp_destroy(together);
    }
    discard(alone, scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_scene_has_no_nodes),
        cmocka_unit_test(of_two_crossing_quads_the_first_cuts_the_second),
        cmocka_unit_test(a_small_scene_takes_the_face_that_cuts_fewest_and_splits_most_evenly),
        cmocka_unit_test(the_order_agrees_with_a_ray_caster_from_any_eye),
        cmocka_unit_test(closed_meshes_stay_closed),
        cmocka_unit_test(any_scale_and_place_will_do),
        cmocka_unit_test(decals_stay_on_top_of_rounded_tiles),
        cmocka_unit_test(small_things_stay_above_a_huge_ground),
        cmocka_unit_test(a_fragment_never_has_too_many_corners),
        cmocka_unit_test(the_tree_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
