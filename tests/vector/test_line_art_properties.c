/* Seeded solids: their line art does not depend on their mesh, and agrees with rays. */
#include "core/base/random.h"
#include "support/strokes.h"

enum { SEEDS = 30, GRID = 3, MAX_CORNERS = 32 };

static const zp_drawing_desc line_art = {.line_art = true};

typedef enum change {
    SPLIT = 1,
    T_JUNCTIONS = 2,
    DUPLICATE = 4,
    FLIP = 8,
    UNWELD = 16, /* by as little as a float can tell */
    ROUND = 32,
    ALL_CHANGES = 63,
    SEPARATE_CUBES = 64,
} change;

typedef struct mesher {
    zp_scene *scene;
    zp_random random;
    unsigned changes;
    zp_transform turn;
} mesher;

static bool does(mesher *work, change which)
{
    return work->changes & which && zp_random_between(&work->random, 0, 1) < 0.4;
}

static void add_face(mesher *work, const zp_vec3 *corners, size_t count)
{
    zp_vec3 placed[MAX_CORNERS];
    const bool flip = does(work, FLIP);
    for (size_t i = 0; i < count; i++) {
        placed[i] = zp_transform_direction(&work->turn, corners[flip ? count - 1 - i : i]);
        if (does(work, UNWELD))
            placed[i].x += zp_random_between(&work->random, -2e-8, 2e-8);
    }
    if (work->changes & ROUND)
        stage_rounded(work->scene, placed, count, (zp_rounding){.step = {1e-4, 1e-4, 1e-4}}, GREY);
    else
        stage_face(work->scene, placed, count, (zp_face_desc){.color = GREY});
}

static void add_convex(mesher *work, const zp_vec3 *corners, size_t count, int depth)
{
    for (int copies = 1 + does(work, DUPLICATE); copies > 0; copies--) {
        if (depth > 0 && does(work, T_JUNCTIONS)) {
            const zp_vec3 a =
                zp_lerp(corners[count - 1], corners[0], zp_random_between(&work->random, 0.1, 0.9));
            const zp_vec3 b =
                zp_lerp(corners[0], corners[1], zp_random_between(&work->random, 0.1, 0.9));
            zp_vec3 rest[MAX_CORNERS] = {b};
            memcpy(&rest[1], &corners[1], (count - 1) * sizeof *corners);
            rest[count] = a;
            add_convex(work, (zp_vec3[]){a, corners[0], b}, 3, depth - 1);
            add_convex(work, rest, count + 1, depth - 1);
        } else if (depth > 0 && does(work, SPLIT)) {
            const zp_vec3 hub = zp_lerp(zp_lerp(corners[0], corners[1], 0.5), corners[2], 0.4);
            for (size_t i = 0; i < count; i++)
                add_convex(work, (zp_vec3[]){hub, corners[i], corners[(i + 1) % count]}, 3,
                           depth - 1);
        } else {
            add_face(work, corners, count);
        }
    }
}

/* Stacks of unit cubes that get no higher along x or y, so that no two touch along an edge alone.
 */
typedef struct stairs {
    int heights[GRID][GRID];
} stairs;

static stairs stairs_of(uint64_t seed)
{
    zp_random random = {seed};
    stairs made;
    for (int x = 0; x < GRID; x++)
        for (int y = 0; y < GRID; y++) {
            const int most =
                ZP_MIN(x ? made.heights[x - 1][y] : GRID, y ? made.heights[x][y - 1] : GRID);
            made.heights[x][y] = ZP_MAX(0, most - (zp_random_between(&random, 0, 1) < 0.5));
        }
    return made;
}

static bool is_filled(const stairs *solid, zp_vec3 point)
{
    return fmin(fmin(point.x, point.y), point.z) > 0 && fmax(point.x, point.y) < GRID &&
           point.z < solid->heights[(int)point.x][(int)point.y];
}

static zp_vec3 grid_point(int index, int side)
{
    const int row = index / side, layer = row / side;
    return (zp_vec3){index % side, row % side, layer};
}

static void add_stairs(mesher *work, const stairs *solid)
{
    for (int i = 0; i < 6 * GRID * GRID * GRID; i++) {
        const zp_vec3 middle = zp_add(grid_point(i / 6, GRID), (zp_vec3){0.5, 0.5, 0.5});
        const zp_vec3 out = zp_scale(zp_unit_axis(i % 3), i % 2 ? 1 : -1);
        const zp_vec3 u = zp_scale(zp_unit_axis((i + 1) % 3), 0.5), v = zp_cross(out, u);
        const zp_vec3 at = zp_add_scaled(middle, out, 0.5);
        if (is_filled(solid, middle) &&
            (work->changes & SEPARATE_CUBES || !is_filled(solid, zp_add(middle, out))))
            add_convex(work,
                       (zp_vec3[]){zp_sub(zp_sub(at, u), v), zp_sub(zp_add(at, u), v),
                                   zp_add(zp_add(at, u), v), zp_add(zp_sub(at, u), v)},
                       4, 2);
    }
}

/* It has silhouettes, and a bore. */
static void add_tube(mesher *work, int sides)
{
    static const zp_vec2 profile[] = {{0.8, 0}, {1.5, 0}, {1.5, 2}, {0.8, 2}};
    for (int i = 0; i < 4 * sides; i++) {
        zp_vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            const zp_vec2 at = profile[(i + k / 2) % 4];
            const int step = (i / 4 + (k == 1 || k == 2)) % sides;
            const double angle = 2 * M_PI * step / sides;
            corners[k] = (zp_vec3){at.x * cos(angle), at.x * sin(angle), at.y};
        }
        add_convex(work, corners, 4, 2);
    }
}

static zp_transform turn_of(uint64_t seed)
{
    return zp_transform_rotation_xyz(seed % 4 < 2 ? (zp_vec3){0, 0, 0}
                                                  : (zp_vec3){17, (double)seed, 40});
}

static zp_scene *solid_of(uint64_t seed, unsigned changes)
{
    mesher work = {stage_empty(), {seed + 1000}, changes, turn_of(seed)};
    const stairs solid = stairs_of(seed);
    if (seed % 2)
        add_stairs(&work, &solid);
    else
        add_tube(&work, 12 + (int)(seed % 13));
    return work.scene;
}

/* Of three seeds, one looks exactly along an axis of the solid, and one has perspective. */
static zp_view_desc view_of(uint64_t seed, zp_transform turn)
{
    zp_random random = {seed + 2000};
    zp_vec3 towards = {zp_random_between(&random, -1, 1), zp_random_between(&random, -1, 1),
                       zp_random_between(&random, -1, 1)};
    zp_vec3 up = {0, 0, 1};
    if (seed % 3 == 0) {
        const int axis = zp_main_axis(towards);
        towards = zp_scale(zp_unit_axis(axis), zp_component(towards, axis));
        up = zp_unit_axis((axis + 1) % 3);
    }
    const zp_vec3 target = zp_transform_direction(&turn, (zp_vec3){0.8, 0.8, 1.2});
    const zp_vec3 eye = zp_add_scaled(target, zp_transform_direction(&turn, zp_unit(towards)), 12);
    zp_view_desc view = view_from_eye(500, 500, eye, target, 35);
    view.camera.up = zp_transform_direction(&turn, up);
    if (seed % 3 != 1)
        view.camera = (zp_camera){eye, target, view.camera.up, .ortho_height = 7};
    view.dash_hidden = true;
    return view;
}

static void expect_same_ink(uint64_t seed, unsigned changes)
{
    const zp_view_desc view = view_of(seed, turn_of(seed));
    zp_scene *scenes[] = {solid_of(seed, 0), solid_of(seed, changes)};
    double solid[2], dashed[2];
    for (int i = 0; i < 2; i++) {
        zp_drawing *drawing = drawing_of(scenes[i], seed % 5 ? "bsp" : "zbuffer", &view, line_art);
        solid[i] = ink_in(drawing, ZP_ITEM_STROKE).length;
        dashed[i] = ink_in(drawing, ZP_ITEM_DASHES).length;
        zp_drawing_destroy(drawing);
        zp_scene_destroy(scenes[i]);
    }
    assert_true(solid[0] > 400);
    if (fabs(solid[1] - solid[0]) > 0.01 * solid[0] ||
        fabs(dashed[1] - dashed[0]) > 0.01 * dashed[0] + 1)
        fail_msg("seed %d, changes %u: %.1f and %.1f became %.1f and %.1f", (int)seed, changes,
                 solid[0], dashed[0], solid[1], dashed[1]);
}

static void a_solid_has_the_same_ink_however_it_is_meshed(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        expect_same_ink(seed, ALL_CHANGES);
        expect_same_ink(seed, zp_mix_bits(seed) & ALL_CHANGES);
        if (seed % 2)
            expect_same_ink(seed, SEPARATE_CUBES | (zp_mix_bits(seed) & (ALL_CHANGES - DUPLICATE)));
    }
}

/* Do the rays through two points meet one plane, or both miss? */
static bool show_one_plane(const zp_scene *scene, const ray_caster *caster, zp_vec2 a, zp_vec2 b)
{
    const ray_hit first = ray_caster_front_hit(caster, a.x, a.y),
                  second = ray_caster_front_hit(caster, b.x, b.y);
    if (first.polygon == ZP_NONE || second.polygon == ZP_NONE)
        return first.polygon == second.polygon;
    zp_plane plane, other;
    assert_true(zp_scene_polygon_plane(scene, first.polygon, &plane, NULL));
    assert_true(zp_scene_polygon_plane(scene, second.polygon, &other, NULL));
    return fabs(zp_dot(plane.normal, other.normal)) > 0.999 &&
           fabs(zp_plane_distance(&plane, second.point)) < 1e-6;
}

/* Returns how many borders the rays found. */
static size_t expect_none_missing(const zp_scene *scene, const ray_caster *caster,
                                  const ink_segments *strokes, uint64_t seed)
{
    enum { STEP = 14, STEPS = 35 };
    size_t borders = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        const zp_vec3 place = grid_point(i, STEPS);
        zp_vec2 a = {place.x * STEP + 0.37, place.y * STEP + 0.61},
                b = {a.x + STEP, a.y + STEP * 0.7};
        if (show_one_plane(scene, caster, a, b))
            continue;
        for (int halving = 0; halving < 9; halving++) {
            const zp_vec2 middle = zp_between(a, b, 0.5);
            *(show_one_plane(scene, caster, a, middle) ? &a : &b) = middle;
        }
        borders++;
        if (distance_to_segments(strokes, a) > 0.5)
            fail_msg("seed %d: no stroke at %.2f,%.2f", (int)seed, a.x, a.y);
    }
    return borders;
}

static void expect_none_spurious(const zp_scene *scene, const ray_caster *caster,
                                 const ink_segments *strokes, uint64_t seed)
{
    for (const ink_segment *own = strokes->items; own < strokes->items + strokes->count; own++) {
        const double length = zp_distance_2d(own->from, own->to);
        const zp_vec2 along = zp_direction_2d(zp_sub_2d(own->to, own->from));
        for (int i = 0; 0.7 + 9 * i < length - 0.5; i++) {
            const zp_vec2 at = zp_between(own->from, own->to, (0.7 + 9 * i) / length);
            bool is_border = false;
            for (int k = 1; k <= 30 && !is_border; k += k < 3 ? 1 : 3) {
                const zp_vec2 aside = {-along.y * 0.01 * k, along.x * 0.01 * k};
                is_border =
                    !show_one_plane(scene, caster, zp_add_2d(at, aside), zp_sub_2d(at, aside));
            }
            if (!is_border)
                fail_msg("seed %d: no border at %.2f,%.2f", (int)seed, at.x, at.y);
        }
    }
}

/* The share of the ink that runs within a fifth of a pixel of other ink. */
static double share_doubled(const zp_drawing *drawing)
{
    ink_segments all = segments_of(drawing, ZP_ITEM_STROKE);
    const ink_segments dashes = segments_of(drawing, ZP_ITEM_DASHES);
    for (size_t i = 0; i < dashes.count; i++)
        assert_true(ZP_PUSH(all, dashes.items[i], NULL));
    double samples = 0, doubled = 0;
    for (const ink_segment *own = all.items; own < all.items + all.count; own++) {
        const zp_vec2 run = zp_sub_2d(own->to, own->from);
        for (int i = 0; i + 1 < zp_length_2d(run); i++) {
            const zp_vec2 at = zp_between(own->from, own->to, (i + 0.5) / zp_length_2d(run));
            samples++;
            for (const ink_segment *other = all.items; other < own; other++)
                doubled +=
                    zp_distance_to_segment(at, other->from, other->to) < 0.2 &&
                    fabs(zp_cross_2d(zp_direction_2d(run),
                                     zp_direction_2d(zp_sub_2d(other->to, other->from)))) < 0.1;
        }
    }
    free(all.items);
    free(dashes.items);
    return doubled / samples;
}

/* Their corners are on a grid, so they touch, overlap and lie flush with each other. */
static zp_scene *boxes_of(uint64_t seed)
{
    zp_random random = {seed};
    zp_scene *scene = stage_empty();
    for (int i = 0; i < 7; i++) {
        const zp_vec3 low = zp_scale(grid_point((int)zp_random_between(&random, 0, 64), 4), 0.5);
        const zp_vec3 size =
            zp_add(grid_point((int)zp_random_between(&random, 0, 27), 3), (zp_vec3){1, 1, 1});
        stage_box(scene, low, zp_add_scaled(low, size, 0.5), GREY);
    }
    return scene;
}

static void strokes_are_where_rays_find_a_border_and_nowhere_else(void **state)
{
    (void)state;
    size_t borders = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        zp_scene *scene = boxes_of(seed);
        const zp_view_desc view = view_of(seed, turn_of(0));
        zp_drawing *drawing = drawing_of(scene, seed % 2 ? "bsp" : "zbuffer", &view, line_art);
        ray_caster *caster = ray_caster_create(scene, &view);
        const ink_segments strokes = segments_of(drawing, ZP_ITEM_STROKE);
        borders += expect_none_missing(scene, caster, &strokes, seed);
        expect_none_spurious(scene, caster, &strokes, seed);
        if (share_doubled(drawing) >= 0.005)
            fail_msg("seed %d: %.2f%% is doubled", (int)seed, 100 * share_doubled(drawing));
        free(strokes.items);
        ray_caster_destroy(caster);
        zp_drawing_destroy(drawing);
        zp_scene_destroy(scene);
    }
    assert_true(borders > 40 * (size_t)SEEDS);
}

/* An edge of the grid is an edge of the solid if one or three of the cubes round it are filled. */
static ink_segments true_edges(const stairs *solid, const ray_caster *caster, zp_transform turn)
{
    ink_segments edges = {0};
    for (int i = 0; i < 3 * (GRID + 1) * (GRID + 1) * (GRID + 1); i++) {
        const zp_vec3 from = grid_point(i / 3, GRID + 1), to = zp_add(from, zp_unit_axis(i % 3));
        int filled = 0;
        for (int k = 0; k < 4; k++) {
            const zp_vec3 beside =
                zp_add_scaled(zp_lerp(from, to, 0.5), zp_unit_axis((i + 1) % 3), k % 2 - 0.5);
            filled +=
                is_filled(solid, zp_add_scaled(beside, zp_unit_axis((i + 2) % 3), (k >= 2) - 0.5));
        }
        const ink_segment edge = {ray_caster_project(caster, zp_transform_direction(&turn, from)),
                                  ray_caster_project(caster, zp_transform_direction(&turn, to))};
        if (filled % 2)
            assert_true(ZP_PUSH(edges, edge, NULL));
    }
    return edges;
}

static void expect_covered(const ink_segments *lines, const ink_segments *by,
                           const ink_segments *or_by, uint64_t seed)
{
    for (size_t i = 0; i < lines->count; i++)
        for (int k = 0; k <= 8; k++) {
            const zp_vec2 at = zp_between(lines->items[i].from, lines->items[i].to, k / 8.0);
            if (fmin(distance_to_segments(by, at), distance_to_segments(or_by, at)) > 1.1)
                fail_msg("seed %d: no match for the line at %.2f,%.2f", (int)seed, at.x, at.y);
        }
}

static void every_edge_of_a_solid_is_drawn_or_dashed_and_nothing_else(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed += 2) {
        const stairs solid = stairs_of(seed);
        zp_scene *scene = solid_of(seed, ALL_CHANGES);
        const zp_view_desc view = view_of(seed, turn_of(seed));
        zp_drawing *drawing = drawing_of(scene, "bsp", &view, line_art);
        ray_caster *caster = ray_caster_create(scene, &view);
        const ink_segments edges = true_edges(&solid, caster, turn_of(seed));
        const ink_segments strokes = segments_of(drawing, ZP_ITEM_STROKE),
                           dashes = segments_of(drawing, ZP_ITEM_DASHES);
        expect_covered(&edges, &strokes, &dashes, seed);
        expect_covered(&strokes, &edges, &edges, seed);
        expect_covered(&dashes, &edges, &edges, seed);
        assert_true(share_doubled(drawing) < 0.005);
        free(edges.items);
        free(strokes.items);
        free(dashes.items);
        ray_caster_destroy(caster);
        zp_drawing_destroy(drawing);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_has_the_same_ink_however_it_is_meshed),
        cmocka_unit_test(strokes_are_where_rays_find_a_border_and_nowhere_else),
        cmocka_unit_test(every_edge_of_a_solid_is_drawn_or_dashed_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
