/* Which polygons share a plane, as exporters write them. */
#include "core/base/random.h"
#include "core/scene/tables.h"
#include "core/scene/tables/coplanar.h"
#include "support/staging.h"

typedef enum rounding { EXACT, SIX_DECIMALS, SIX_DIGITS, SINGLE, ROUNDING_COUNT } rounding;

typedef struct exporter {
    zp_scene *scene;
    zp_transform turn;
    rounding digits;
    uint64_t seed;
} exporter;

/* Seed 0 is upright and exact. */
static exporter begin_export(uint64_t seed)
{
    zp_random random = {seed};
    const zp_vec3 axis = zp_random_direction(&random);
    const double degrees = seed ? zp_random_between(&random, 0, 360) : 0;
    return (exporter){stage_empty(), zp_transform_rotation(axis, degrees),
                      (rounding)(seed % ROUNDING_COUNT), seed};
}

static void export_face(const exporter *out, const zp_vec3 *corners, size_t count)
{
    static const zp_rounding roundings[] = {[SIX_DECIMALS] = {.step = {1e-6, 1e-6, 1e-6}},
                                            [SIX_DIGITS] = {.digits = 6},
                                            [SINGLE] = {.single_precision = true}};
    zp_vec3 turned[4];
    for (size_t i = 0; i < count; i++)
        turned[i] = zp_transform_point(&out->turn, corners[i]);
    stage_rounded(out->scene, turned, count, roundings[out->digits], 0);
}

static void export_card(const exporter *out, zp_vec3 at, double reach)
{
    const double x0 = at.x - reach, x1 = at.x + reach, y0 = at.y - reach, y1 = at.y + reach;
    export_face(out, (zp_vec3[]){{x0, y0, at.z}, {x1, y0, at.z}, {x1, y1, at.z}, {x0, y1, at.z}},
                4);
}

/* A point of a grid over [-4, 4]², on the bowl z = curve * r². */
static zp_vec3 grid_point(int cells, double curve, double column, double row)
{
    const double x = 8 * column / cells - 4, y = 8 * row / cells - 4;
    return (zp_vec3){x, y, curve * (x * x + y * y)};
}

static void export_grid(const exporter *out, int cells, double curve)
{
    for (int row = 0; row < cells; row++) {
        for (int column = 0; column < cells; column++) {
            const zp_vec3 a = grid_point(cells, curve, column, row);
            const zp_vec3 c = grid_point(cells, curve, column + 1, row + 1);
            export_face(out, (zp_vec3[]){a, grid_point(cells, curve, column + 1, row), c}, 3);
            export_face(out, (zp_vec3[]){a, c, grid_point(cells, curve, column, row + 1)}, 3);
        }
    }
}

static void export_cone(const exporter *out, int count, double height)
{
    for (int i = 0; i < count; i++) {
        const double a = 2 * M_PI * i / count, b = 2 * M_PI * (i + 1) / count;
        export_face(out, (zp_vec3[]){{0, 0, height}, {cos(a), sin(a), 0}, {cos(b), sin(b), 0}}, 3);
    }
}

/* Also checks that every polygon is close to the plane that it gets. */
static const zp_shared_planes *planes_of(const zp_scene *scene, int threads)
{
    zp_error error;
    const zp_shared_planes *shared = zp_scene_shared_planes(scene, threads, &error);
    assert_ok(shared, error);
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const zp_plane plane = zp_polygon_plane(scene, shared, i);
        assert_near(zp_length(plane.normal), 1, 1e-12);
        assert_near(zp_plane_misfit(scene, &plane, i), 0, 4e-5);
    }
    return shared;
}

static void expect_sharing(const exporter *out, const zp_shared_planes *shared, size_t a, size_t b)
{
    if (shared->plane_of[a] == ZP_NONE || shared->plane_of[a] != shared->plane_of[b])
        fail_msg("seed %d: polygons %zu and %zu share no plane", (int)out->seed, a, b);
}

static void expect_one_plane(const exporter *out)
{
    const zp_shared_planes *shared = planes_of(out->scene, 0);
    for (size_t i = 1; i < out->scene->polygons.count; i++)
        expect_sharing(out, shared, 0, i);
    zp_scene_destroy(out->scene);
}

static void expect_no_plane(zp_scene *scene)
{
    assert_int_equal(planes_of(scene, 0)->count, 0);
    zp_scene_destroy(scene);
}

static void decals_of_all_sizes_share_the_plane_of_their_floor(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        const exporter out = begin_export(seed);
        export_card(&out, (zp_vec3){0, 0, 0}, 4);
        export_card(&out, (zp_vec3){0, 2.5, 0}, 0.5);
        export_card(&out, (zp_vec3){-3, -3, 0}, 0.03);
        export_card(&out, (zp_vec3){3, -1, 0}, 0.002);
        export_face(&out, (zp_vec3[]){{-3, -2, 0}, {3, -2.5, 0}, {3, -2.49, 0}}, 3);
        expect_one_plane(&out);
    }
}

static void a_decal_shares_with_all_the_triangles_beneath_it(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const exporter out = begin_export(seed);
        export_grid(&out, 16, 0);
        export_card(&out, (zp_vec3){0, 0, 0}, 3.9);
        expect_one_plane(&out);
    }
}

static void two_meshes_of_one_floor_share_a_plane(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        exporter out = begin_export(seed);
        export_grid(&out, 7 + 10 * (int)(seed % 3), 0);
        /* Turned, so that the two have no edge in common that would part them into two sets. */
        out.turn = zp_transform_then(zp_transform_rotation((zp_vec3){0, 0, 1}, 90), out.turn);
        export_grid(&out, 31, 0);
        expect_one_plane(&out);
    }
}

static void a_fan_of_needles_shares_the_plane_of_its_floor(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDING_COUNT; seed++) {
        const exporter out = begin_export(seed);
        export_card(&out, (zp_vec3){0, 0, 0}, 4);
        export_cone(&out, 20000, 0);
        expect_one_plane(&out);
    }
}

/* Were it not found as a whole, its needles would be compared in pairs, and none would share. */
static void a_fan_among_other_faces_is_found_as_a_whole(void **state)
{
    (void)state;
    enum { NEEDLES = 5000 };
    const exporter out = begin_export(ROUNDING_COUNT);
    export_cone(&out, NEEDLES, 0);
    zp_random random = {1};
    for (int i = 0; i < 3000; i++) {
        const zp_vec3 at = zp_random_point(&random, 1);
        STAGE_POLYGON(out.scene, RED, at, zp_add(at, zp_random_point(&random, 0.1)),
                      zp_add(at, zp_random_point(&random, 0.1)));
    }
    const zp_shared_planes *shared = planes_of(out.scene, 0);
    size_t alone = 0;
    for (size_t i = 0; i < NEEDLES; i++)
        alone += shared->plane_of[i] == ZP_NONE;
    assert_in_range(alone, 0, 16);
    assert_int_equal(shared->count, 1);
    zp_scene_destroy(out.scene);
}

static void doubled_and_back_to_back_faces_share_their_planes(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        exporter out = begin_export(seed);
        export_grid(&out, 12, 0.1);
        export_cone(&out, 500, 1);
        const uint32_t count = (uint32_t)out.scene->polygons.count;
        for (uint32_t i = 0; i < count; i++)
            STAGE_POLYGON(out.scene, RED, zp_scene_polygon_corner(out.scene, i, 1),
                          zp_scene_polygon_corner(out.scene, i, i % 2 ? 2 : 0),
                          zp_scene_polygon_corner(out.scene, i, i % 2 ? 0 : 2));
        const zp_shared_planes *shared = planes_of(out.scene, 0);
        for (uint32_t i = 0; i < count; i++)
            expect_sharing(&out, shared, i, count + i);
        zp_scene_destroy(out.scene);
    }
}

static void decals_stay_with_their_faces_on_a_gentle_curve(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDING_COUNT; seed++) {
        const exporter out = begin_export(seed);
        export_grid(&out, 50, 1e-4);
        const uint32_t count = (uint32_t)out.scene->polygons.count;
        for (uint32_t i = 0; i < count; i++) {
            zp_vec3 corners[3], decal[3];
            for (uint32_t k = 0; k < 3; k++)
                corners[k] = zp_scene_polygon_corner(out.scene, i, k);
            for (int k = 0; k < 3; k++)
                decal[k] = zp_lerp(corners[k], corners[(k + 1) % 3], 0.5);
            export_face(&(exporter){out.scene, zp_transform_identity(), out.digits, seed}, decal,
                        3);
        }
        const zp_shared_planes *shared = planes_of(out.scene, 0);
        for (uint32_t i = 0; i < count; i++)
            expect_sharing(&out, shared, i, count + i);
        zp_scene_destroy(out.scene);
    }
}

static void near_misses_share_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        exporter out = begin_export(seed * ROUNDING_COUNT);
        export_card(&out, (zp_vec3){0, 0, 0}, 5e4);
        export_card(&out, (zp_vec3){3, 4, 0.2}, 0.5);
        expect_no_plane(out.scene);

        out.scene = stage_empty();
        out.turn = zp_transform_then(out.turn, zp_transform_translation((zp_vec3){5e5, 5.4e6, 0}));
        export_card(&out, (zp_vec3){0, 0, 0}, 5);
        export_card(&out, (zp_vec3){0, 0, 0.2}, 2);
        expect_no_plane(out.scene);

        out = begin_export(seed);
        export_grid(&out, 8, 0);
        export_card(&out, (zp_vec3){0, 0, 0.001}, 1);
        export_face(&out, (zp_vec3[]){{2, 2, -0.01}, {3, 2, 0.01}, {3, 3, 0.01}}, 3);
        expect_no_plane(out.scene);
    }
    expect_no_plane(stage_empty());
}

/* As in a drawing whose x and y are pixels, and whose z only numbers its layers. */
static void level_layers_tie_only_at_the_same_number(void **state)
{
    (void)state;
    static const struct {
        double reach, first, second;
        bool shared;
    } pairs[] = {{1000, 0.002, 0.001, false}, {1e4, 0.01, 0, false},  {1000, 100.001, 100, false},
                 {0.5, 1e-6, 0, false},       {1000, 0.5, 0.5, true}, {1, 0.1 + 0.2, 0.3, true}};
    for (size_t i = 0; i < ROUNDING_COUNT * ZP_COUNT_OF(pairs); i++) {
        const size_t pair = i / ROUNDING_COUNT;
        exporter out = begin_export(0);
        out.digits = (rounding)(i % ROUNDING_COUNT);
        export_card(&out, (zp_vec3){0, 0, pairs[pair].first}, pairs[pair].reach / 4);
        export_card(&out, (zp_vec3){0, 0, pairs[pair].second}, pairs[pair].reach);
        if (pairs[pair].shared)
            expect_one_plane(&out);
        else
            expect_no_plane(out.scene);
    }
}

/* Cards on a few shelves, whose overlaps are plain arithmetic. */
static void random_cards_share_as_their_rectangles_overlap(void **state)
{
    (void)state;
    enum { CARDS = 600 };
    for (uint64_t seed = 0; seed < 12; seed++) {
        const exporter out = begin_export(seed);
        zp_random random = {seed};
        zp_vec3 at[CARDS];
        double reach[CARDS];
        for (int i = 0; i < CARDS; i++) {
            at[i] = zp_random_point(&random, 4);
            at[i].z = round(at[i].z / 2) / 100;
            reach[i] = zp_random_between(&random, 0.02, 0.4);
            export_card(&out, at[i], reach[i]);
        }
        assert_int_equal(out.scene->polygons.count, CARDS);
        const zp_shared_planes *shared = planes_of(out.scene, 0);
        for (size_t a = 0; a < CARDS; a++) {
            bool alone = true;
            for (size_t b = 0; b < CARDS; b++) {
                const zp_vec3 apart = zp_sub(at[a], at[b]);
                const double gap = fmax(fabs(apart.x), fabs(apart.y)) - reach[a] - reach[b];
                alone &= a == b || apart.z != 0 || gap > 1e-3;
                if (a != b && apart.z == 0 && gap < -1e-3)
                    expect_sharing(&out, shared, a, b);
            }
            assert_true(!alone || shared->plane_of[a] == ZP_NONE);
        }
        zp_scene_destroy(out.scene);
    }
}

/* Two meshes of one bowl overlap in a chain that no plane fits. */
static void threads_change_nothing_when_sets_must_be_cut(void **state)
{
    (void)state;
    const exporter outs[2] = {begin_export(SIX_DIGITS), begin_export(SIX_DIGITS)};
    for (int i = 0; i < 2; i++) {
        export_grid(&outs[i], 80, 3e-4);
        export_grid(&outs[i], 63, 3e-4);
    }
    const zp_shared_planes *one = planes_of(outs[0].scene, 1), *many = planes_of(outs[1].scene, 3);
    assert_in_range(one->count, 16, 2000);
    assert_int_equal(one->count, many->count);
    assert_memory_equal(one->planes, many->planes, one->count * sizeof *one->planes);
    assert_memory_equal(one->plane_of, many->plane_of, outs[0].scene->polygons.count * 4);
    for (int i = 0; i < 2; i++)
        zp_scene_destroy(outs[i].scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decals_of_all_sizes_share_the_plane_of_their_floor),
        cmocka_unit_test(a_decal_shares_with_all_the_triangles_beneath_it),
        cmocka_unit_test(two_meshes_of_one_floor_share_a_plane),
        cmocka_unit_test(a_fan_of_needles_shares_the_plane_of_its_floor),
        cmocka_unit_test(a_fan_among_other_faces_is_found_as_a_whole),
        cmocka_unit_test(doubled_and_back_to_back_faces_share_their_planes),
        cmocka_unit_test(decals_stay_with_their_faces_on_a_gentle_curve),
        cmocka_unit_test(near_misses_share_nothing),
        cmocka_unit_test(level_layers_tie_only_at_the_same_number),
        cmocka_unit_test(random_cards_share_as_their_rectangles_overlap),
        cmocka_unit_test(threads_change_nothing_when_sets_must_be_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
