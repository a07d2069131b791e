/* Moving objects, and the tables that follow them. */
#include "core/base/random.h"
#include "core/scene/ranges.h"
#include "fast/clusters.h"
#include "support/staging.h"

enum { FLOOR, BALL, FIRST_BOX, OBJECT_COUNT = FIRST_BOX + 4 };

static void begin(zp_scene *scene)
{
    assert_true(zp_scene_begin_object(scene, NULL, NULL));
}

static void move(zp_scene *scene, uint32_t object, zp_transform pose)
{
    zp_error error;
    assert_ok(zp_scene_move_object(scene, object, pose, &error), error);
}

/* Boxes that stand on a floor, each with a line on its lid, and a line on the floor. */
static zp_scene *yard(void)
{
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){8, 8}, 0, GREY);
    stage_line(scene, (zp_vec3[]){{-3, 0.5, 0}, {3, 0.5, 0}}, 2, BLUE, 2);
    begin(scene);
    stage_sphere(scene, 24, 12, GREEN);
    for (int i = 0; i < OBJECT_COUNT - FIRST_BOX; i++) {
        begin(scene);
        stage_box(scene, (zp_vec3){i, 0, 0}, (zp_vec3){i + 1, 2, 1}, RED);
        stage_line(scene, (zp_vec3[]){{i + 0.2, 0.5, 1}, {i + 0.8, 1.5, 1}}, 2, BLUE, 2);
    }
    return scene;
}

static void a_move_leaves_shared_vertices_and_never_drifts(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {0.1, 0, 0}, {1, 0.3, 0}, {0, 1, 0.7});
    begin(scene);
    const zp_face_desc twin = {.vertices = (uint32_t[]){0, 1, 2}, .count = 3};
    assert_true(zp_scene_add_face(scene, &twin, NULL) && zp_scene_add_point(scene, 1, 0, 0, NULL));
    const zp_box before = scene->bounds;

    move(scene, 1, zp_transform_translation((zp_vec3){10, 0, 0}));
    assert_true(zp_scene_polygon_corner(scene, 0, 1).x == 1);
    assert_true(zp_scene_polygon_corner(scene, 1, 1).x == 11);
    assert_true(scene->positions.items[scene->marks.items[0].from].x == 11);
    assert_true(zp_scene_get_object(scene, 1).bounds.min.x == 10 && scene->bounds.max.x == 11);

    for (int i = 0; i < 1000; i++)
        move(scene, 1, zp_transform_rotation((zp_vec3){1, 2, 3}, i * 7.3));
    move(scene, 1, zp_transform_identity());
    for (uint32_t k = 0; k < 3; k++)
        assert_true(
            zp_equal(zp_scene_polygon_corner(scene, 1, k), zp_scene_polygon_corner(scene, 0, k)));
    assert_memory_equal(&scene->bounds, &before, sizeof before);
    assert_int_equal(scene->positions.count, 6);
    zp_scene_destroy(scene);
}

static zp_scene *placed_bent_quad(zp_transform placement)
{
    const zp_vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 1}, {0, 2, 0}};
    const zp_vec3 normals[] = {{0, 1, 1}, {1, 0, 1}, {1, 1, 1}, {0, 0, 1}};
    zp_scene *scene = stage_empty();
    zp_scene_set_placement(scene, placement);
    stage_face(scene, corners, 4,
               (zp_face_desc){.normals = normals, .colors = (zp_color[]){RED, GREEN, BLUE, GREY}});
    return scene;
}

static void a_pose_acts_as_a_placement_does(void **state)
{
    (void)state;
    zp_scene *moved = placed_bent_quad(zp_transform_identity());
    for (int i = 1; i <= 6; i++) {
        const bool mirrors = i % 3 != 0;
        const zp_transform pose =
            zp_transform_then(zp_transform_scaling((zp_vec3){mirrors ? -2 : 2, 1, 3}),
                              zp_transform_rotation((zp_vec3){1, 2, 3}, 41 * i));
        move(moved, 0, pose);
        zp_scene *placed = placed_bent_quad(pose);
        for (uint32_t corner = 0; corner < 6; corner++) {
            const uint32_t twin = mirrors ? (corner + 3) % 6 : corner; /* the fan runs backwards */
            assert_true(zp_equal(zp_scene_polygon_corner(moved, corner / 3, corner % 3),
                                 zp_scene_polygon_corner(placed, twin / 3, twin % 3)));
            assert_int_equal(moved->corner_colors.items[corner], placed->corner_colors.items[twin]);
            assert_int_equal(moved->corner_diagonals.items[corner],
                             placed->corner_diagonals.items[twin]);
            assert_near(zp_dot(zp_widen(moved->corner_normals.items[corner]),
                               zp_widen(placed->corner_normals.items[twin])),
                        1, 1e-6);
        }
        zp_scene_destroy(placed);
    }
    zp_scene_destroy(moved);
}

static void a_bad_pose_changes_nothing(void **state)
{
    (void)state;
    const zp_transform poses[] = {
        zp_transform_translation((zp_vec3){0, NAN, 0}),
        zp_transform_translation((zp_vec3){2e30, 0, 0}),
        zp_transform_scaling((zp_vec3){1, INFINITY, 1}),
        zp_transform_scaling((zp_vec3){1, 0, 1}),
        {{{1, 2, 3, 0}, {0.1, 0.2, 0.3, 0}, {0, 0, 1, 0}}},
    };
    zp_scene *scene = yard();
    const uint64_t revision = scene->revision;
    const size_t vertices = scene->positions.count;
    for (size_t i = 0; i < ZP_COUNT_OF(poses); i++)
        assert_false(zp_scene_move_object(scene, BALL, poses[i], NULL));
    assert_false(zp_scene_move_object(scene, OBJECT_COUNT, zp_transform_identity(), NULL));
    assert_true(scene->revision == revision && scene->positions.count == vertices);
    zp_scene_destroy(scene);
}

typedef struct tables {
    const zp_shared_planes *shared;
    const zp_smooth_normals *normals;
    const zp_edges *edges;
    const zp_host_polygons *hosts;
    const zp_clusters *clusters;
} tables;

static tables tables_of(const zp_scene *scene)
{
    zp_error error;
    const tables all = {zp_scene_shared_planes(scene, 0, &error),
                        zp_scene_smooth_normals(scene, 0, &error), zp_scene_edges(scene, 0, &error),
                        zp_scene_host_polygons(scene, 0, &error),
                        zp_scene_clusters(scene, 0, &error)};
    assert_ok(all.shared && all.normals && all.edges && all.hosts && all.clusters, error);
    return all;
}

static void expect_clusters_to_fit(const zp_scene *scene, const zp_clusters *clusters)
{
    for (size_t i = 0; i < clusters->count * ZP_CLUSTER_SIZE; i++) {
        const zp_cluster *cluster = &clusters->items[i / ZP_CLUSTER_SIZE];
        const zp_cluster_info *info = &clusters->infos[i / ZP_CLUSTER_SIZE];
        const size_t slot = i % ZP_CLUSTER_SIZE;
        const uint32_t ring[] = {cluster->vertices[0][slot], cluster->vertices[1][slot],
                                 cluster->vertices[2][slot]};
        const zp_polygon *polygon = &scene->polygons.items[cluster->polygons[slot]];
        assert_int_equal(ring[0], zp_polygon_vertices(scene, polygon)[0]);
        assert_true(zp_dot(zp_ring_normal(scene->positions.items, ring, 3),
                           zp_polygon_normal(scene, polygon)) > 0);
        for (int k = 0; k < 9; k++) {
            const zp_vec3 offset = zp_sub(scene->positions.items[ring[k / 3]], info->center);
            assert_true(fabs(zp_component(offset, k % 3)) <= info->reach[k % 3]);
        }
    }
}

static void expect_same_tables(const zp_scene *scene, const zp_scene *twin)
{
    const tables a = tables_of(scene), b = tables_of(twin);
    assert_int_equal(a.shared->count, b.shared->count);
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const zp_plane own = zp_polygon_plane(scene, a.shared, i);
        const zp_plane other = zp_polygon_plane(twin, b.shared, i);
        assert_memory_equal(&own, &other, sizeof own);
    }
    assert_memory_equal(a.normals->of_corner, b.normals->of_corner,
                        scene->corners.count * sizeof(zp_float3));
    assert_int_equal(a.edges->count, b.edges->count);
    for (size_t i = 0; i < a.edges->count; i++)
        assert_memory_equal(&a.edges->items[i], &b.edges->items[i],
                            offsetof(zp_edge, same_direction) + 1);
    assert_memory_equal(a.hosts->starts, b.hosts->starts, (scene->marks.count + 1) * 4);
    for (uint32_t i = 0; i < a.hosts->starts[scene->marks.count]; i++)
        assert_int_equal(a.hosts->contacts[i].polygon, b.hosts->contacts[i].polygon);
    expect_clusters_to_fit(scene, a.clusters);
}

/* Whole steps and quarter turns, so that faces often meet in one plane and part again. */
static void move_at_random(zp_scene *scene, uint64_t seed)
{
    zp_random random = {seed};
    const zp_vec3 step = zp_random_point(&random, 2);
    const zp_transform mirror = zp_transform_scaling((zp_vec3){seed % 7 ? 1 : -1, 1, 1});
    const zp_transform turn =
        zp_transform_rotation((zp_vec3){0, 0, 1}, 90 * zp_random_below(&random, 4));
    const zp_transform shift =
        zp_transform_translation((zp_vec3){round(step.x), round(step.y), round(step.z / 2)});
    move(scene, zp_random_below(&random, OBJECT_COUNT),
         zp_transform_then(zp_transform_then(mirror, turn), shift));
}

static void tables_that_follow_moves_match_fresh_ones(void **state)
{
    (void)state;
    zp_scene *scene = yard();
    tables_of(scene);
    for (uint64_t seed = 1; seed <= 150; seed++) {
        move_at_random(scene, seed);
        if (seed % 4 == 0)
            continue; /* so that some follow two moves at once */
        zp_scene *fresh = yard();
        for (uint64_t earlier = 1; earlier <= seed; earlier++)
            move_at_random(fresh, earlier);
        expect_same_tables(scene, fresh);
        zp_scene_destroy(fresh);
    }
    zp_scene_destroy(scene);
}

static void a_move_rebuilds_no_table(void **state)
{
    (void)state;
    zp_scene *scene = yard();
    move(scene, FIRST_BOX, zp_transform_translation((zp_vec3){0, 3, 1}));
    const tables before = tables_of(scene);

    /* Nonsense, far from the move, that a rebuild would put right. */
    const size_t last_corner = scene->corners.count - 1;
    before.normals->of_corner[last_corner].x = 7;
    before.edges->items[0].from = 7;
    before.shared->plane_of[1] = before.shared->plane_of[0];
    before.hosts->contacts[0].polygon = 7;

    move(scene, FIRST_BOX, zp_transform_translation((zp_vec3){0, 4, 2}));
    const tables after = tables_of(scene);
    assert_true(after.normals->of_corner[last_corner].x == 7 && after.edges->items[0].from == 7);
    assert_int_not_equal(after.shared->plane_of[1], ZP_NONE);
    assert_int_equal(after.hosts->contacts[0].polygon, 7);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_leaves_shared_vertices_and_never_drifts),
        cmocka_unit_test(a_pose_acts_as_a_placement_does),
        cmocka_unit_test(a_bad_pose_changes_nothing),
        cmocka_unit_test(tables_that_follow_moves_match_fresh_ones),
        cmocka_unit_test(a_move_rebuilds_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
