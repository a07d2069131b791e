/* Scene files and CityJSON. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/load/json/cityjson.h"
#include "core/scene/scene.h"
#include "support/loading.h"

/* In these tests ' stands for ". */
static const char *write_json(const char *name, const char *start, const char *middle,
                              const char *end)
{
    char text[2048];
    snprintf(text, sizeof text, "%s%s%s", start, middle, end);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    folder_write(name, text);
    return name;
}

static const char *write_scene(const char *name, const char *objects)
{
    return write_json(name, "{'version': 1, 'objects': [", objects, "]}");
}

static void a_scene_file_holds_one_of_everything(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "everything.json");
    const zp_scene_info info = zp_scene_get_info(scene);
    expect_counts(scene, 1 + 6 + 18 + 7 + 5 + 2 + 1, 8 + 12 + 24 + 16 + 6 + 2 + 1, 3 + 8, 3);
    assert_true(info.labels == 1 && info.billboards == 1 && info.textures == 1);
    assert_int_equal(info.translucent_polygons, 6 + 1);
    assert_int_equal(face_color(scene, 1), 0x80e69f00);
    assert_int_equal(face_color(scene, 7), 0xffe69f00);
    assert_string_equal(zp_scene_get_object(scene, 0).name, "frame");
    assert_string_equal(zp_scene_caption(scene), "One of each");

    const zp_image *pattern = scene->textures.items[0].image;
    assert_int_equal(pattern->pixels[0], WHITE);
    assert_int_equal(pattern->pixels[pattern->width / 4], 0);
    assert_int_equal(pattern->pixels[pattern->stride * (size_t)(pattern->height - 1)], BLACK);

    const zp_scene_hints hints = scene->hints;
    assert_true(hints.camera.has_target && hints.camera.fov == 40 && hints.camera.eye.y == -9);
    assert_true(hints.light.has_ambient && hints.light.one_sided && hints.light.mode == ZP_LIT);
    assert_int_equal(hints.shading, ZP_SHADING_GOURAUD);
    assert_int_equal(hints.background, 0xff112233);
    zp_scene_destroy(scene);
}

static void transforms_nest_and_have_one_order(void **state)
{
    (void)state;
    zp_scene *scene = load_file(write_scene(
        "a.json",
        "{'matrix': [[1,0,0,0], [0,1,0,0], [0,0,-1,100], [0,0,0,1]], 'objects': ["
        "{'translate': [10,0,0], 'rotate': [0,0,90], 'scale': [2,3,4], 'point': [1,1,1]}]}"));
    expect_bounds(scene, (zp_vec3){7, 2, 96}, (zp_vec3){7, 2, 96});
    assert_true(zp_same_transform(&scene->placement, (zp_transform[]){zp_transform_identity()}));
    zp_scene_destroy(scene);
}

/* By the divergence theorem, which needs a closed surface whose fronts are outside. */
static void solids_are_closed_and_face_outwards(void **state)
{
    (void)state;
    static const struct {
        const char *object;
        double volume;
    } solids[] = {
        {"{'box': [[3,2,1], [1,1,4]], 'scale': [-1,1,1]}", 6},
        {"{'sphere': [5,6,7], 'radius': 2, 'segments': 128}", 32 * M_PI / 3},
        {"{'cylinder': [[1,1,1], [1,4,1]], 'segments': 128}", 3 * M_PI},
        {"{'cone': [[1,1,1], [3,3,2]], 'segments': 128}", M_PI},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(solids); i++) {
        zp_scene *scene = load_file(write_scene("a.json", solids[i].object));
        double volume = 0;
        for (uint32_t p = 0; p < scene->polygons.count; p++)
            volume += zp_dot(zp_polygon_normal(scene, &scene->polygons.items[p]),
                             zp_scene_polygon_corner(scene, p, 0)) /
                      6;
        assert_near(volume, solids[i].volume, 0.002 * solids[i].volume);
        zp_scene_destroy(scene);
    }
}

static void models_are_placed_named_and_recolored(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "village.json");
    expect_counts(scene, 3 + 5 + 2, 5 + 6 + 2, 2 + 1, 1);
    expect_bounds(scene, (zp_vec3){0, 0, -2}, (zp_vec3){5, 2.5, 2});
    assert_int_equal(face_color(scene, 3), 0x80ff0000);
    assert_int_equal(face_color(scene, 4), 0x80ff0000);
    assert_int_equal(face_color(scene, 9), 0xff0072b2);
    assert_string_equal(zp_scene_get_object(scene, 2).name, "tent.ply");
    assert_string_equal(zp_scene_get_object(scene, 3).name, "ramp/wedge");
    zp_scene_destroy(scene);

    assert_int_equal(mkdir("parts", 0700), 0);
    write_json("parts/b.json", "{'version': 1, 'caption': 'inner', 'light': 'none', 'objects': [",
               "{'model': '../c.tri', 'translate': [1,0,0]}", "]}");
    folder_write("c.tri", "0 0 0\n1 0 0\n0 1 0\n");
    scene = load_file(write_scene("a.json", "{'model': 'parts/b.json', 'scale': 2}"));
    expect_bounds(scene, (zp_vec3){2, 0, 0}, (zp_vec3){4, 2, 0});
    assert_int_equal(scene->hints.light.mode, ZP_LIGHTING_DEFAULT);
    assert_string_equal(zp_scene_caption(scene), "");
    zp_scene_destroy(scene);
}

static void faults_in_a_scene_file_are_named_with_their_path(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"{}, {'objects': [{'sphere': [0,0,0], 'raduis': 2}]}",
         "a.json: objects[1].objects[0]:", "unknown key \"raduis\""},
        {"{'box': [[0,0,0], [1,1,1]], 'radius': 2}", "a.json: objects[0]:", "\"radius\""},
        {"{'box': [], 'point': []}", "a.json: objects[0]:", "one shape"},
        {"{'line': [[0,0,0], [1,1]]}", "a.json: objects[0].line[1]:", "3 numbers"},
        {"{'point': [0,0,0], 'color': 'reddish'}", "a.json: objects[0].color:", "#rrggbb"},
        {"{'mesh': [[0,0,0], [1,0,0], [0,1,0]], 'faces': [[1,2,3]]}",
         "a.json: objects[0].faces[0][2]:", "out of range"},
        {"{'label': 'A'}", "a.json: objects[0].at:", "missing"},
        {"{'model': 'gone.obj'}", "a.json: objects[0].model: gone.obj:", "No such file"},
        {"{'model': '.'}", "a.json: objects[0].model:", "directory"},
        {"{'model': './a.json'}", "a.json: objects[0].model:", "includes itself"},
        {"\n{'point': [0,0,0]},\n", "a.json:2:", "no comma"},
        {"{'name': 'a', 'name': 'b'}", "a.json:1:", "duplicate"},
        {"", "a.json: ", "nothing to draw"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_file_refused(write_scene("a.json", cases[i][0]), cases[i][1], cases[i][2]);
    expect_refused("a.json", "{\"version\": 2, \"new\": 1}", "a.json: version:", "version 1");
    expect_refused("a.json", "{\"type\": \"FeatureCollection\"}", "a.json:", "neither");
    expect_refused("a.json", "{\"version\": 1, \"camera\": {\"zoom\": 2}}",
                   "a.json: camera:", "zoom");
}

static void includes_cannot_loop_or_nest_without_end(void **state)
{
    (void)state;
    write_scene("b.json", "{'model': 'a.json'}");
    expect_file_refused(write_scene("a.json", "{'model': 'b.json'}"), "a.json:", "includes itself");
    for (int i = 0; i < 40; i++) {
        char name[32], next[64];
        snprintf(name, sizeof name, "%d.json", i);
        snprintf(next, sizeof next, "{'model': '%d.json'}", i + 1);
        write_scene(name, next);
    }
    expect_file_refused("0.json", "0.json:", "nested more than");
}

static void a_city_shows_its_highest_detail_in_map_coordinates(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "town.city.json");
    expect_counts(scene, 3, 8 + 2 + 1, 2, 1);
    expect_bounds(scene, (zp_vec3){2600000, 1200000, 400}, (zp_vec3){2600013, 1200004, 406});
    assert_string_equal(zp_scene_get_object(scene, 0).name, "wing");
    assert_int_equal(face_color(scene, 0), zp_city_color("RoofSurface", 1));
    assert_int_equal(face_color(scene, 1), zp_city_color("WallSurface", 1));
    assert_int_equal(face_color(scene, 2), zp_city_color("SolitaryVegetationObject", 1));
    assert_near(scene->hints.camera.up.z, 1, 0);

    double roof_area = 0;
    for (const zp_polygon *polygon = scene->polygons.items; polygon->face == 0; polygon++)
        roof_area += zp_polygon_normal(scene, polygon).z / 2;
    assert_near(roof_area, 4 * 4 - 1, 1e-9);
    zp_scene_destroy(scene);
}

#define CITY_HEAD                                                                             \
    "{'type': 'CityJSON', 'version': '2.0', 'CityObjects': {}, 'vertices': [], 'transform': " \
    "{'scale': [2,2,2], 'translate': [0,0,7]}}\n"
#define FEATURE(ring)                                                                            \
    "{'type': 'CityJSONFeature', 'vertices': [[0,0,0], [1,0,0], [0,1,0]], 'CityObjects': {'a': " \
    "{'geometry': [{'type': 'MultiSolid', 'lod': 1, 'boundaries': [[[[" ring "]]]]}]}}}\n"

static void a_city_may_come_one_feature_to_a_line(void **state)
{
    (void)state;
    zp_scene *scene =
        load_file(write_json("a.city.jsonl", CITY_HEAD, FEATURE("[0,1,2]"), FEATURE("[2,1,0]")));
    expect_counts(scene, 2, 2, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 7}, (zp_vec3){2, 2, 7});
    zp_scene_destroy(scene);

    expect_file_refused(
        write_json("a.jsonl", CITY_HEAD, FEATURE("[0,1,2]"), FEATURE("[0,1,3]")),
        "a.jsonl:3: CityObjects.a.geometry[0].boundaries[0][0][0][0][2]:", "out of range");
    expect_file_refused(write_json("a.jsonl", "", FEATURE("[0,1,2]"), ""), "a.jsonl:", "header");
}

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"

static void a_house_stays_beside_its_more_detailed_annex(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "annex.city.json");
    expect_counts(scene, 12, 24, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){14, 10, 10});
    zp_scene_destroy(scene);
}

static void joined_sequences_keep_their_own_transforms(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "two_tiles.city.jsonl");
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){110, 10, 10});
    zp_scene_destroy(scene);

    scene = load_file(write_json("a.jsonl", CITY_HEAD FEATURE("[0,1,2]"),
                                 "{'type': 'CityJSON', 'CityObjects': {}, 'vertices': []}\n",
                                 FEATURE("[0,1,2]")));
    expect_bounds(scene, (zp_vec3){0, 0, 0}, (zp_vec3){2, 2, 7});
    zp_scene_destroy(scene);
}

static void a_mirrored_template_faces_outwards(void **state)
{
    (void)state;
    zp_scene *scene = load_file(CASES "template_mirror.city.json");
    expect_bounds(scene, (zp_vec3){-10, 0, 0}, (zp_vec3){0, 10, 10});
    for (size_t i = 0; i < scene->polygons.count; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        const zp_vec3 corner = scene->positions.items[scene->corners.items[polygon->first_corner]];
        assert_true(zp_dot(zp_polygon_normal(scene, polygon), zp_sub(corner, (zp_vec3){-5, 5, 5})) >
                    0);
    }
    zp_scene_destroy(scene);
}

#define CITY_START "{'type': 'CityJSON', 'vertices': [[0,0,0], [1,0,0], [0,1,0]], 'CityObjects': {"
#define TRIANGLE "'geometry': [{'type': 'MultiSurface', 'lod': 1, 'boundaries': [[[0,1,2]]]}]"

static void attributes_never_cost_a_city(void **state)
{
    (void)state;
    static const char *const files[] = {CASES "big_integer.city.json",
                                        CASES "nul_attribute.city.json",
                                        CASES "duplicate_attribute.city.json"};
    for (size_t i = 0; i < ZP_COUNT_OF(files); i++) {
        zp_scene *scene = load_file(files[i]);
        expect_counts(scene, 6, 12, 0, 0);
        zp_scene_destroy(scene);
    }
    static const char *const objects[] = {
        "'a': {'attributes': {'h': NaN, 'w': -Infinity, 'd': 1e999}, " TRIANGLE "}",
        "'a': {" TRIANGLE ", 'attributes': {'street': 'Stra\xdf \\'}] \\ud800'}, 'x': 1, 'x': 2}",
        "'attributes': {" TRIANGLE ", 'address': [{'a\\u0000': 1}]}, 'b': {'height': NaN}",
    };
    for (size_t i = 0; i < ZP_COUNT_OF(objects); i++)
        for (int later = 0; later < 2; later++) {
            zp_scene *scene = load_file(
                write_json("a.jsonl", later ? CITY_HEAD CITY_START : CITY_START, objects[i], "}}"));
            expect_counts(scene, 1, 1, 0, 0);
            zp_scene_destroy(scene);
        }
}

static void faults_in_what_a_city_draws_are_still_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"'a': {'attributes': {'h':\nNaN}, " TRIANGLE "}, 'a': {}", "duplicate"},
        {"'a': {'type': 'Road', 'attributes': {'h':\nNaN}, 'geometry': NaN}", "NaN"},
        {"'a': {'type': 'Road', 'attributes': {'h':\n1} " TRIANGLE "}", "expected"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_file_refused(write_json("a.json", CITY_START, cases[i][0], "}}"),
                            "a.json:2:", cases[i][1]);
}

static void a_citys_own_materials_are_warned_of(void **state)
{
    (void)state;
    zp_scene_destroy(load_file(write_json("a.json", CITY_START, "'a': {" TRIANGLE "}",
                                          "}, 'appearance': {'materials': [{'name': 'red'}]}}")));
    assert_non_null(strstr(load_warnings(), "materials and textures are not read"));
}

static void comments_and_trailing_commas_are_called_so(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"/* mine */\n{'version': 1}", "a.json:1: this line has a comment", "remove"},
        {"{\n'version': 1, // mine\n'objects': []}", "a.json:2: this line has a comment", "remove"},
        {"{'version': 1}\n\n# mine", "a.json:3: this line has a comment", "remove"},
        {"{'version': 1,\n\n}", "a.json:1: this line has a comma", "remove"},
        {"{'objects': [\n{},\n]}", "a.json:2: this line has a comma", "remove"},
        {"{'version': 1\n},\n", "a.json:2: this line has a comma", "remove"},
        {"{'objects': ]}", "a.json:1: column", "unexpected"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++)
        expect_file_refused(write_json("a.json", cases[i][0], "", ""), cases[i][1], cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_file_holds_one_of_everything),
        test_in_folder(transforms_nest_and_have_one_order),
        test_in_folder(solids_are_closed_and_face_outwards),
        test_in_folder(models_are_placed_named_and_recolored),
        test_in_folder(faults_in_a_scene_file_are_named_with_their_path),
        test_in_folder(includes_cannot_loop_or_nest_without_end),
        cmocka_unit_test(a_city_shows_its_highest_detail_in_map_coordinates),
        test_in_folder(a_city_may_come_one_feature_to_a_line),
        cmocka_unit_test(a_house_stays_beside_its_more_detailed_annex),
        test_in_folder(joined_sequences_keep_their_own_transforms),
        cmocka_unit_test(a_mirrored_template_faces_outwards),
        test_in_folder(attributes_never_cost_a_city),
        test_in_folder(faults_in_what_a_city_draws_are_still_refused),
        test_in_folder(a_citys_own_materials_are_warned_of),
        test_in_folder(comments_and_trailing_commas_are_called_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
