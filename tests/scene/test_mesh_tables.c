/* Welds, smooth normals, edges and hosts, against arithmetic and brute force. */
#include "core/base/random.h"
#include "core/scene/ranges.h"
#include "core/scene/tables.h"
#include "core/scene/tables/lies_on.h"
#include "support/staging.h"

static const void *present(const void *table)
{
    if (!table) {
        fail_msg("a table could not be built");
        abort();
    }
    return table;
}

static zp_vec3 on_sphere(int columns, int rows, int column, int row)
{
    const double around = 2 * M_PI * (column % columns) / columns, down = M_PI * row / rows;
    const double ring = row % rows ? sin(down) : 0;
    return (zp_vec3){ring * cos(around), ring * sin(around), cos(down)};
}

/* Quads that share no vertices, each wound either way. */
static zp_scene *untidy_sphere(int columns, int rows, bool smooth)
{
    zp_scene *scene = stage_empty();
    zp_random random = {1};
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns, flip = (int)zp_random_below(&random, 2);
        const zp_vec3 quad[] = {on_sphere(columns, rows, column, row),
                                on_sphere(columns, rows, column + flip, row + 1 - flip),
                                on_sphere(columns, rows, column + 1, row + 1),
                                on_sphere(columns, rows, column + 1 - flip, row + flip)};
        stage_face(scene, quad, 4, (zp_face_desc){.smooth = smooth});
    }
    return scene;
}

static void welds_find_the_first_vertex_at_each_place(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    zp_random random = {1};
    for (int i = 0; i < 3000; i++) {
        const zp_vec3 at = zp_random_point(&random, 5);
        stage_vertices(scene, &(zp_vec3){round(at.x), round(at.y), round(at.z)}, 1); /* and -0 */
    }
    const zp_welds *welds = present(zp_scene_welds(scene, 0, NULL));
    for (uint32_t vertex = 0; vertex < 3000; vertex++) {
        uint32_t first = 0;
        while (!zp_equal(scene->positions.items[first], scene->positions.items[vertex]))
            first++;
        assert_int_equal(welds->first_at[vertex], first);
    }
    zp_scene_destroy(scene);
}

static void tables_are_kept_until_the_scene_changes(void **state)
{
    (void)state;
    zp_scene *scene = untidy_sphere(16, 8, false);
    const zp_welds *welds = present(zp_scene_welds(scene, 0, NULL));
    const zp_edges *edges = present(zp_scene_edges(scene, 0, NULL));
    assert_ptr_equal(zp_scene_edges(scene, 0, NULL), edges);
    assert_true(edges->cost.ms > welds->cost.ms && edges->cost.bytes > 0);
    const size_t before = edges->count;
    STAGE_POLYGON(scene, RED, {2, 0, 0}, {3, 0, 0}, {2, 1, 0});
    edges = present(zp_scene_edges(scene, 0, NULL));
    assert_int_equal(edges->count, before + 3);

    /* A vertex that nothing uses yet has a weld too. */
    const uint32_t added = stage_vertices(scene, &(zp_vec3){0, 0, 1}, 1);
    welds = present(zp_scene_welds(scene, 0, NULL));
    assert_int_equal(welds->first_at[added], 0);
    zp_scene_destroy(scene);
}

typedef enum ideal { FLAT, RADIAL } ideal;

/* Destroys the scene. */
static void expect_normals(zp_scene *scene, ideal expected, double tolerance)
{
    const zp_smooth_normals *normals = present(zp_scene_smooth_normals(scene, 2, NULL));
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        const zp_vec3 own = zp_unit(zp_polygon_normal(scene, polygon));
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            const zp_vec3 at = zp_scene_polygon_corner(scene, i, k);
            const zp_vec3 right =
                expected == FLAT ? own : zp_scale(at, copysign(1, zp_dot(at, own)));
            const zp_vec3 found = zp_widen(normals->of_corner[polygon->first_corner + k]);
            assert_near(zp_length(zp_sub(found, right)), 0, tolerance);
        }
    }
    zp_scene_destroy(scene);
}

static void a_sphere_is_smooth_however_it_is_wound(void **state)
{
    (void)state;
    expect_normals(untidy_sphere(16, 8, false), RADIAL, 0.03);
    expect_normals(untidy_sphere(3000, 8, false), RADIAL, 0.03);
    expect_normals(untidy_sphere(5, 3, true), RADIAL, 0.15);
    expect_normals(untidy_sphere(4, 2, true), RADIAL, 1e-6);
}

static void creases_stay_sharp(void **state)
{
    (void)state;
    expect_normals(untidy_sphere(4, 2, false), FLAT, 1e-6);
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 2, 3}, RED);
    /* A blade, whose sides would pass for one smooth surface if winding were ignored. */
    STAGE_POLYGON(scene, RED, {5, 0, 0}, {5, 1, 0}, {4, 0, 0.1});
    STAGE_POLYGON(scene, RED, {5, 1, 0}, {5, 0, 0}, {4, 0, -0.1});
    expect_normals(scene, FLAT, 1e-6);
}

static void given_normals_are_turned_to_the_front(void **state)
{
    (void)state;
    const zp_vec3 corners[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    zp_scene *scene = stage_empty();
    stage_face(scene, corners, 3, (zp_face_desc){.normals = corners});
    stage_face(scene, corners, 3,
               (zp_face_desc){.normals = (zp_vec3[]){{-2, 0, 0}, {0, -2, 0}, {0, 0, -2}}});
    expect_normals(scene, RADIAL, 1e-6);
}

/* Counts the polygons that run from `from` to `to`. */
static int count_along(const zp_scene *scene, zp_range polygons, zp_vec3 from, zp_vec3 to)
{
    int count = 0;
    for (uint32_t i = polygons.begin; i < polygons.end; i++) {
        const uint32_t corners = scene->polygons.items[i].corner_count;
        for (uint32_t k = 0; k < corners; k++)
            count += zp_equal(zp_scene_polygon_corner(scene, i, k), from) &&
                     zp_equal(zp_scene_polygon_corner(scene, i, (k + 1) % corners), to);
    }
    return count;
}

static void edges_know_their_polygons(void **state)
{
    (void)state;
    zp_scene *scene = untidy_sphere(12, 6, false);
    STAGE_POLYGON(scene, RED, on_sphere(12, 6, 0, 2), on_sphere(12, 6, 0, 3),
                  {3, 0, 0}); /* a fin */
    const zp_range all = {0, (uint32_t)scene->polygons.count};
    const zp_edges *edges = present(zp_scene_edges(scene, 0, NULL));
    assert_int_equal(edges->count, 12 * 6 + 12 * 5 + 2);
    for (const zp_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        const zp_vec3 from = scene->positions.items[edge->from];
        const zp_vec3 to = scene->positions.items[edge->to];
        const uint32_t first = edge->polygons[0], second = edge->polygons[1];
        assert_true(edge == edges->items || first >= edge[-1].polygons[0]);
        assert_int_equal(count_along(scene, (zp_range){first, first + 1}, from, to), 1);
        const int sides = count_along(scene, all, from, to) + count_along(scene, all, to, from);
        assert_int_equal(second != ZP_NONE, sides == 2);
        if (second != ZP_NONE)
            assert_int_equal(count_along(scene, (zp_range){second, second + 1}, to, from),
                             !edge->same_direction);
    }
    zp_scene_destroy(scene);
}

static uint32_t host_count(const zp_scene *scene, size_t mark)
{
    const zp_host_polygons *hosts = present(zp_scene_host_polygons(scene, 0, NULL));
    return hosts->starts[mark + 1] - hosts->starts[mark];
}

static void marks_know_the_polygons_that_they_lie_on(void **state)
{
    (void)state;
    const struct {
        zp_vec3 ends[2];
        uint32_t hosts;
    } cases[] = {
        {{{0.2, 0.2, 1}, {0.8, 0.7, 1}}, 1},       /* on the lid */
        {{{-9, 0.5, 1.000002}, {9, 0.5, 1}}, 1},   /* across it and far beyond */
        {{{0, 0, 1}, {1, 0, 1}}, 2},               /* along an edge, touching two more sides */
        {{{1, 1, 1}, {1, 1, 1}}, 3},               /* a point on a corner */
        {{{0.5, 0.5, 0.5}, {0.5, 0.5, 2}}, 0},     /* piercing */
        {{{0.1, 0.5, 0.95}, {0.9, 0.5, 1.05}}, 0}, /* piercing at a slant */
        {{{0.5, 0.5, 1}, {0.5, 0.5, 1.001}}, 0},   /* standing on it */
        {{{0.2, 0.2, 1.1}, {0.8, 0.7, 1.1}}, 0},   /* hovering */
        {{{1, 0.5, 1}, {2, 0.5, 1}}, 0},           /* in its plane, but beside it */
    };
    for (size_t i = 0; i < 10 * ZP_COUNT_OF(cases); i++) {
        const size_t turn = i / ZP_COUNT_OF(cases), which = i % ZP_COUNT_OF(cases);
        zp_scene *scene = stage_empty();
        zp_scene_set_placement(scene, zp_transform_rotation((zp_vec3){1, 2, 3}, 41 * (double)turn));
        stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1, 1}, RED);
        stage_line(scene, cases[which].ends, 2, BLUE, 3);
        if (host_count(scene, 0) != cases[which].hosts)
            fail_msg("case %zu, turn %zu: %u hosts", which, turn, host_count(scene, 0));
        zp_scene_destroy(scene);
    }
}

static void a_curve_lies_on_the_facets_of_its_surface(void **state)
{
    (void)state;
    zp_scene *scene = untidy_sphere(128, 64, false);
    zp_vec3 circle[301];
    for (int i = 0; i <= 300; i++)
        circle[i] = (zp_vec3){cos(i / 48.0), 0.6 * sin(i / 48.0), 0.8 * sin(i / 48.0)};
    stage_line(scene, circle, 301, BLUE, 3);
    for (size_t mark = 0; mark < 300; mark++)
        assert_in_range(host_count(scene, mark), 1, 4);
    zp_scene_destroy(scene);
}

static void the_tree_finds_every_host(void **state)
{
    (void)state;
    zp_scene *scene = untidy_sphere(24, 12, false);
    zp_random random = {1};
    for (int i = 0; i < 2100; i++) {
        const uint32_t polygon = zp_random_below(&random, 24 * 12);
        const zp_vec3 a = zp_scene_polygon_corner(scene, polygon, 0);
        const zp_vec3 b = zp_scene_polygon_corner(scene, polygon, 1 + (uint32_t)i % 2);
        const zp_vec3 ends[] = {zp_lerp(a, b, zp_random_between(&random, -3, 0.3)),
                                zp_lerp(a, b, zp_random_between(&random, 0.7, 3))};
        stage_line(scene, ends, 2, BLUE, 1);
    }
    for (int power = 1; power <= 12; power++) { /* and far outside the bulk of the scene */
        const double r = pow(10, power);
        STAGE_POLYGON(scene, RED, {r, 0, 3 * r}, {2 * r, r, r}, {3 * r, -r, 2 * r});
        stage_line(scene, (zp_vec3[]){{r, 0, 3 * r}, {2.5 * r, 0, 1.5 * r}}, 2, BLUE, 1);
    }
    const zp_host_polygons *hosts = present(zp_scene_host_polygons(scene, 2, NULL));
    for (size_t mark = 0; mark < scene->marks.count; mark++) {
        const zp_rough_segment segment = zp_rough_segment_of(scene, &scene->marks.items[mark]);
        zp_contact contact;
        uint32_t next = hosts->starts[mark];
        for (uint32_t i = 0; i < scene->polygons.count; i++)
            if (zp_lies_on(scene, segment, zp_rough_polygon_of(scene, i), &contact))
                assert_int_equal(hosts->contacts[next++].polygon, i);
        assert_true(next > hosts->starts[mark]);
        assert_int_equal(next, hosts->starts[mark + 1]);
    }
    zp_scene_destroy(scene);
}

static void a_lone_point_has_no_host(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    assert_true(
        zp_scene_add_point(scene, stage_vertices(scene, &(zp_vec3){1, 2, 3}, 1), 0, 0, NULL));
    assert_int_equal(host_count(scene, 0), 0);
    present(zp_scene_smooth_normals(scene, 0, NULL));
    present(zp_scene_edges(scene, 0, NULL));
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(welds_find_the_first_vertex_at_each_place),
        cmocka_unit_test(tables_are_kept_until_the_scene_changes),
        cmocka_unit_test(a_sphere_is_smooth_however_it_is_wound),
        cmocka_unit_test(creases_stay_sharp),
        cmocka_unit_test(given_normals_are_turned_to_the_front),
        cmocka_unit_test(edges_know_their_polygons),
        cmocka_unit_test(marks_know_the_polygons_that_they_lie_on),
        cmocka_unit_test(a_curve_lies_on_the_facets_of_its_surface),
        cmocka_unit_test(the_tree_finds_every_host),
        cmocka_unit_test(a_lone_point_has_no_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
