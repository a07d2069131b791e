/* The plain BSP of algorithms/bsp.c, its ways to choose a splitter, and its tuned twin. */
#include <pthread.h>
#include <string.h>

#include "backends/bsp_build.h"
#include "support/bsp_checks.h"
#include "support/pictures.h"
#include "support/random_scenes.h"
#include "support/shell.h"

static zp_bsp *plain_tree(const zp_scene *scene, const char *splitter)
{
    zp_error error;
    zp_bsp *tree = zp_bsp_build(scene, &(zp_renderer_desc){.textbook = true, .splitter = splitter},
                                NULL, &error);
    assert_ok(tree, error);
    check_tree(scene, tree);
    return tree;
}

/* Worked by hand. Walls stand on the plane z = 0, with their fronts to the right of their way:
 *
 *     west    x = -2, from y = -1 to 1, facing +x
 *     long    y = 0,  from x = -1 to 3, facing -y
 *     middle  x = 1,  from y =  1 to 2, facing +x
 */
static zp_scene *three_walls(void)
{
    static const struct {
        const char *name;
        zp_vec2 from, to;
    } walls[] = {
        {"west", {-2, -1}, {-2, 1}}, {"long", {-1, 0}, {3, 0}}, {"middle", {1, 1}, {1, 2}}};
    zp_scene *scene = stage_empty();
    for (size_t i = 0; i < ZP_COUNT_OF(walls); i++) {
        const zp_vec2 a = walls[i].from, b = walls[i].to;
        assert_true(zp_scene_begin_object(scene, walls[i].name, NULL));
        STAGE_POLYGON(scene, RED, {a.x, a.y, 0}, {b.x, b.y, 0}, {b.x, b.y, 1}, {a.x, a.y, 1});
    }
    return scene;
}

/* A node is its polygon's number from 1 and then, unless it is a leaf, "(front back)". */
static void write_tree(const zp_bsp *tree, uint32_t id, FILE *text)
{
    if (id == ZP_NONE) {
        fputc('-', text);
        return;
    }
    const zp_bsp_node *node = &tree->nodes.items[id];
    fprintf(text, "%u", tree->polygon_of.items[node->first_fragment] + 1);
    if (node->front == ZP_NONE && node->back == ZP_NONE)
        return;
    fputc('(', text);
    write_tree(tree, node->front, text);
    fputc(' ', text);
    write_tree(tree, node->back, text);
    fputc(')', text);
}

static void splitters_give_the_trees_that_pencil_and_paper_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"first", "1(2(- 3) -)"},
        {"best", "1(2(- 3) -)"},
        {"long", "2(1 1(3 -))"},
        {"middle", "3(2 1(2 -))"},
        {"middle, long", "3(2 2(1 1))"},
        {"3,2", "3(2 2(1 1))"},
        {"long,middle,west", "2(1 3(- 1))"},
    };
    zp_scene *scene = three_walls();
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_bsp *tree = plain_tree(scene, cases[i][0]);
        char written[64] = "";
        FILE *text = fmemopen(written, sizeof written, "w");
        write_tree(tree, tree->root, text);
        assert_int_equal(fclose(text), 0);
        assert_string_equal(written, cases[i][1]);
        zp_bsp_destroy(tree);
    }
    zp_scene_destroy(scene);
}

static void unknown_splitters_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"west,lnog", "'lnog'"}, {"4", "'4'"}, {"0", "'0'"}, {"west,", "''"}, {"wes", "'wes'"}};
    zp_scene *scene = three_walls();
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_error error;
        assert_null(
            zp_bsp_build(scene, &(zp_renderer_desc){.splitter = cases[i][0]}, NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
    zp_scene_destroy(scene);
}

static void any_splitter_shows_the_nearest_faces(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 60; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const zp_view_desc view = random_view(seed);
        const zp_renderer_desc desc = {zp_backend_named(seed % 4 ? "bsp" : "cbuffer"),
                                       .textbook = seed % 2,
                                       .splitter = seed % 3 ? "first" : "2,1"};
        zp_error error;
        zp_renderer *renderer = zp_renderer_create(scene, &desc, &error);
        assert_ok(renderer, error);
        ray_caster *caster = ray_caster_create(scene, &view);
        uint32_t *shown = polygons_shown(renderer, &view), *expected = ray_caster_polygons(caster);
        for (int i = 0; i < view.width * view.height; i++)
            if (shown[i] != expected[i] &&
                !ray_caster_allows(caster, i % view.width, i / view.width, shown[i]))
                fail_msg("seed %u: pixel %d shows %d, not %d", seed, i, (int)shown[i],
                         (int)expected[i]);
        free(shown);
        free(expected);
        ray_caster_destroy(caster);
        zp_renderer_destroy(renderer);
        zp_scene_destroy(scene);
    }
}

static void closed_meshes_stay_closed(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    for (int i = 0; i < 3; i++) {
        zp_scene_set_placement(
            scene, zp_transform_then(zp_transform_rotation_xyz((zp_vec3){17.0 * i, 31, 5.0 * i}),
                                     zp_transform_translation((zp_vec3){0.7 * i, 0.2 * i, 0})));
        stage_sphere(scene, 12, 7, RED);
    }
    for (int first = 0; first < 2; first++) {
        zp_bsp *tree = plain_tree(scene, first ? "first" : "best");
        assert_true(tree->fragments.count > scene->polygons.count);
        check_tree_is_closed(tree);
        zp_bsp_destroy(tree);
    }
    zp_scene_destroy(scene);
}

/* In a small scene the choice of splitter does not depend on where an outline starts. */
static void tuned_builder_and_walk_agree_with_the_plain_ones(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 100; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed, .objects = 5});
        assert_in_range(scene->polygons.count, 1, 48);
        const zp_view_desc view = random_view(seed);
        zp_draw_list lists[2] = {0};
        for (int textbook = 0; textbook < 2; textbook++) {
            zp_renderer *renderer = renderer_for(scene, "bsp", textbook);
            assert_true(zp_renderer_order(renderer, &view, &lists[textbook], NULL));
            zp_renderer_destroy(renderer);
        }
        assert_int_equal(lists[0].pieces.count, lists[1].pieces.count);
        for (size_t i = 0; i < lists[0].pieces.count; i++) {
            assert_int_equal(lists[0].pieces.items[i].shape, lists[1].pieces.items[i].shape);
            assert_int_equal(lists[0].pieces.items[i].fragment, lists[1].pieces.items[i].fragment);
        }
        zp_draw_list_free(&lists[0]);
        zp_draw_list_free(&lists[1]);
        zp_scene_destroy(scene);
    }
}

typedef struct convex_build {
    uint32_t columns;
    zp_build_stats stats;
    zp_error error;
} convex_build;

static void *build_and_draw_convex_mesh(void *user)
{
    convex_build *job = user;
    zp_scene *scene = stage_empty();
    stage_sphere(scene, job->columns, 20, RED);
    zp_renderer *renderer = zp_renderer_create(
        scene,
        &(zp_renderer_desc){zp_backend_named("bsp"), true, .threads = 1, .splitter = "first"},
        &job->error);
    zp_draw_list list = {0};
    if (renderer && zp_renderer_order(renderer, NULL, &list, &job->error))
        job->stats = zp_renderer_stats(renderer);
    zp_draw_list_free(&list);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return NULL;
}

/* That of a second thread on macOS; but AddressSanitizer pads every frame. */
#ifdef __SANITIZE_ADDRESS__
enum { SMALL_STACK = 4 << 20 };
#else
enum { SMALL_STACK = 512 << 10 };
#endif

static void convex_mesh_becomes_a_list_or_is_refused(void **state)
{
    (void)state;
    convex_build jobs[] = {{.columns = 50}, {.columns = 500}};
    for (size_t i = 0; i < ZP_COUNT_OF(jobs); i++) {
        pthread_attr_t small_stack;
        pthread_t thread;
        assert_int_equal(pthread_attr_init(&small_stack), 0);
        assert_int_equal(pthread_attr_setstacksize(&small_stack, SMALL_STACK), 0);
        assert_int_equal(
            pthread_create(&thread, &small_stack, build_and_draw_convex_mesh, &jobs[i]), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
        pthread_attr_destroy(&small_stack);
    }
    assert_int_equal(jobs[0].stats.fragments, 50 * 20);
    assert_int_equal(jobs[0].stats.tree_depth, 50 * 20);
    assert_int_equal(jobs[1].error.status, ZP_ERROR_LIMIT);
    assert_contains(jobs[1].error.message, "levels deep");
}

static void the_command_and_its_lesson_follow_the_splitter(void **state)
{
    (void)state;
    folder_write("walls.obj", "v -2 -1 0\nv -2 1 0\nv -2 1 1\nv -1 0 0\nv 3 0 0\nv 3 0 1\n"
                              "o west\nf 1 2 3\no long\nf 4 5 6\n");
    static const char *const splitters[] = {"first", "long"};
    for (size_t i = 0; i < ZP_COUNT_OF(splitters); i++) {
        json_t *result =
            shell_json("zpaint compare walls.obj -b bsp --splitter %s --json", splitters[i]);
        assert_int_equal(json_number_at(result, "backends.bsp.fragments"), 2 + i);
        json_decref(result);
    }
    assert_contains(
        shell_ok("zpaint steps walls.obj -b bsp --splitter long -o a.json && cat a.json"),
        "Polygon 2 is the splitter");
    assert_contains(shell_run("zpaint compare walls.obj -b zbuffer --splitter first")->err,
                    "--splitter has no effect");
    shell_fails(2, "'door'", "zpaint compare walls.obj --splitter door");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splitters_give_the_trees_that_pencil_and_paper_do),
        cmocka_unit_test(unknown_splitters_are_named),
        cmocka_unit_test(any_splitter_shows_the_nearest_faces),
        cmocka_unit_test(closed_meshes_stay_closed),
        cmocka_unit_test(tuned_builder_and_walk_agree_with_the_plain_ones),
        cmocka_unit_test(convex_mesh_becomes_a_list_or_is_refused),
        test_in_folder(the_command_and_its_lesson_follow_the_splitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
