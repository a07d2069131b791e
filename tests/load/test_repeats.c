/* Models and textures that a scene names many times, and scenes that multiply past the limits. */
#include <string.h>
#include <sys/stat.h>

#include "core/scene/rounding.h"
#include "support/loading.h"
#include "support/pictures.h"

#define FORMATS ZP_SOURCE_DIR "/tests/cases/formats/"

static void copy_file(const char *from, const char *to)
{
    size_t size;
    char *bytes = folder_read(from, &size);
    write_bytes(to, bytes, size);
    free(bytes);
}

static const char *const placements[] = {
    "\"translate\": [0, 3, 0]",
    "\"rotate\": [20, 30, 40], \"scale\": 0.7, \"name\": \"turned\"",
    "\"translate\": [3, 0, 0], \"color\": \"#0072b2\"",
    "\"translate\": [0, -3, 0], \"alpha\": 0.5",
    "\"translate\": [-3, 0, 0], \"scale\": [1, 2, 0.5]",
    "\"translate\": [-3, 3, 0], \"scale\": [-1, 1, 1]",
    "\"translate\": [3, 3, 0], \"scale\": [1, 1, 0]",
    "\"translate\": [1, 1, 1], \"scale\": 1e-20",
};

/* Each placement names the same file, or else its own copy, in a folder of that number. */
static zp_scene *place_everywhere(const char *name, bool one_file)
{
    FILE *file = fopen("placed.json", "w");
    assert_non_null(file);
    fputs("{\"version\": 1, \"objects\": [", file);
    for (size_t i = 0; i < ZP_COUNT_OF(placements); i++)
        fprintf(file, "%s{\"model\": \"%zu/%s\", %s}", i ? ", " : "", one_file ? 0 : i, name,
                placements[i]);
    fputs("]}", file);
    fclose(file);
    return load_file("placed.json");
}

static void copy_to_each_folder(const char *source)
{
    for (size_t i = 0; i < ZP_COUNT_OF(placements); i++) {
        mkdir(describe("%zu", i), 0700);
        copy_file(source, describe("%zu%s", i, strrchr(source, '/')));
    }
}

static void expect_same_polygon(const zp_scene *copied, const zp_scene *read, uint32_t polygon)
{
    const zp_polygon_info a = zp_scene_get_polygon(copied, polygon);
    const zp_polygon_info b = zp_scene_get_polygon(read, polygon);
    assert_int_equal(a.object, b.object);
    assert_int_equal(a.face, b.face);
    assert_int_equal(a.line, b.line);
    assert_int_equal(a.color, b.color);
    assert_int_equal(a.corner_count, b.corner_count);
    assert_int_equal(copied->polygons.items[polygon].flags, read->polygons.items[polygon].flags);
    for (uint32_t i = 0; i < a.corner_count; i++)
        assert_near(zp_length(zp_sub(zp_scene_polygon_corner(copied, polygon, i),
                                     zp_scene_polygon_corner(read, polygon, i))),
                    0, 1e-8);
    const zp_vec3 slant = {0.48, 0.6, 0.64};
    assert_near(zp_rounding_along(copied,
                                  zp_polygon_vertices(copied, &copied->polygons.items[polygon]),
                                  a.corner_count, slant),
                zp_rounding_along(read, zp_polygon_vertices(read, &read->polygons.items[polygon]),
                                  a.corner_count, slant),
                1e-12);
}

static zp_image *picture(const zp_scene *scene)
{
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    zp_image *image = picture_of(renderer, &(zp_view_desc){160, 120, 1, .threads = 1});
    zp_renderer_destroy(renderer);
    return image;
}

static void a_copy_is_what_reading_again_gives(void **state)
{
    (void)state;
    folder_write("wood.obj",
                 "mtllib wood.mtl\nusemtl wood\nv 0 0 0\nv 1.001 0 0\nv 0 1 0.125\n"
                 "vt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\nvn 0 0.6 0.8\nf 1/1/1 2/2/2 3/3/1\n");
    folder_write("wood.mtl", "newmtl wood\nmap_Kd bricks.ppm\n");
    const char *const beside[] = {SAMPLES "hut.mtl", SAMPLES "bricks.ppm", "./wood.mtl"};
    for (size_t i = 0; i < ZP_COUNT_OF(beside); i++)
        copy_to_each_folder(beside[i]);
    const char *const models[] = {"./wood.obj",
                                  SAMPLES "hut.obj",
                                  SAMPLES "tent.ply",
                                  SAMPLES "wedge.stl",
                                  SAMPLES "roof.off",
                                  SAMPLES "yard.dxf",
                                  SAMPLES "bracket.3mf",
                                  SAMPLES "everything.json",
                                  SAMPLES "town.city.json",
                                  FORMATS "skin_shared_mesh.gltf"};
    for (size_t m = 0; m < ZP_COUNT_OF(models); m++) {
        copy_to_each_folder(models[m]);
        const char *name = strrchr(models[m], '/') + 1;
        zp_scene *copied = place_everywhere(name, true), *read = place_everywhere(name, false);
        const zp_scene_info a = zp_scene_get_info(copied), b = zp_scene_get_info(read);
        expect_counts(copied, b.faces, a.triangles, b.lines, b.points);
        /* A hole that is read where it collapses is never bridged, by two more triangles. */
        assert_in_range(a.triangles, b.triangles, b.triangles + 2);
        assert_int_equal(a.polygons, b.polygons);
        assert_int_equal(a.objects, b.objects);
        assert_int_equal(a.translucent_polygons, b.translucent_polygons);
        assert_true(zp_equal(copied->hints.camera.up, read->hints.camera.up));
        for (uint32_t i = 0; i < a.objects; i++)
            assert_string_equal(zp_scene_get_object(copied, i).name,
                                zp_scene_get_object(read, i).name);
        for (uint32_t i = 0; i < a.polygons; i++)
            expect_same_polygon(copied, read, i);
        zp_image *first = picture(copied), *second = picture(read);
        assert_int_equal(count_pixels_apart(first, second, 1), 0);
        zp_image_destroy(first);
        zp_image_destroy(second);
        zp_scene_destroy(copied);
        zp_scene_destroy(read);
    }
}

/* Its warning comes each time that it is read. */
static void a_model_is_read_once_however_its_path_is_spelt(void **state)
{
    (void)state;
    mkdir("in", 0700);
    folder_write("a.obj", "usemtl unknown\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder_write("in/b.json", "{\"version\": 1, \"objects\": [{\"model\": \"../a.obj\"}]}");
    zp_scene *scene = load_text("c.json", "{\"version\": 1, \"objects\": [{\"model\": \"a.obj\"}, "
                                          "{\"model\": \"in/b.json\"}, {\"model\": \"./a.obj\"}]}");
    expect_counts(scene, 3, 3, 0, 0);
    const char *warning = strstr(load_warnings(), "is not defined");
    assert_non_null(warning);
    assert_null(strstr(warning + 1, "is not defined"));
    zp_scene_destroy(scene);
}

#define BILLBOARD(texture) "{\"billboard\": [0, 0, 0], \"texture\": " texture "}"
#define PATTERN(color) "{\"pattern\": [\"a \"], \"colors\": {\"a\": \"" color "\"}}"

static void equal_textures_are_held_once(void **state)
{
    (void)state;
    copy_file(SAMPLES "bricks.ppm", "a.ppm");
    copy_file(SAMPLES "bricks.ppm", "b.ppm");
    folder_write("wall.mtl", "newmtl plain\nmap_Kd a.ppm\nnewmtl edged\nmap_Kd -clamp on a.ppm\n");
    folder_write("wall.obj", "mtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                             "usemtl plain\nf 1/1 2/1 3/1\nusemtl edged\nf 1/1 2/1 3/1\n");
    write_formatted("all.json", "{\"version\": 1, \"objects\": [%s, %s, %s, %s, %s, %s, %s, %s]}",
                    BILLBOARD("\"a.ppm\""), BILLBOARD("\"b.ppm\""), BILLBOARD(PATTERN("#ff0000")),
                    BILLBOARD(PATTERN("#FF0000")), BILLBOARD(PATTERN("#ff0000")),
                    BILLBOARD(PATTERN("#ff0001")), "{\"model\": \"wall.obj\"}",
                    "{\"model\": \"wall.obj\", \"scale\": -1}");
    zp_scene *scene = load_file("all.json");
    assert_int_equal(zp_scene_get_info(scene).textures, 4);
    static const uint32_t same_as[] = {0, 0, 2, 2, 2, 5};
    const zp_mark *marks = scene->marks.items;
    for (size_t i = 0; i < ZP_COUNT_OF(same_as); i++)
        for (size_t j = 0; j < i; j++)
            assert_int_equal(marks[i].content == marks[j].content, same_as[i] == same_as[j]);
    const uint32_t *textures = scene->polygon_textures.items;
    assert_int_equal(textures[0], marks[0].content);
    assert_int_equal(scene->textures.items[textures[1] - 1].sampler.wrap_u, ZP_WRAP_CLAMP);
    assert_memory_equal(textures, textures + 2, 2 * sizeof *textures);
    zp_scene_destroy(scene);
}

static void expect_refused_unbuilt(const char *path, const char *cause)
{
    zp_scene *scene = stage_empty();
    zp_error error;
    assert_false(zp_scene_load(scene, path, NULL, &error));
    assert_int_equal(error.status, ZP_ERROR_LIMIT);
    if (!strstr(error.message, cause))
        fail_msg("%s", error.message);
    assert_int_equal(zp_scene_get_info(scene).vertices, 0);
    zp_scene_destroy(scene);
}

/* Two files on each level name both of those below. */
static const char *write_doublings(const char *object, int levels)
{
    for (const char *side = "ab"; *side; side++) {
        write_formatted(describe("%c0.json", *side), "{\"version\": 1, \"objects\": [%s]}", object);
        for (int below = 0; below < levels; below++)
            write_formatted(describe("%c%d.json", *side, below + 1),
                            "{\"version\": 1, \"objects\": [{\"model\": \"a%d.json\"}, "
                            "{\"objects\": [{\"model\": \"b%d.json\"}]}]}",
                            below, below);
    }
    return describe("a%d.json", levels);
}

static void a_scene_that_multiplies_past_a_limit_is_refused_unbuilt(void **state)
{
    (void)state;
    expect_refused_unbuilt(write_doublings("{\"sphere\": [0, 0, 0], \"segments\": 1024}", 8),
                           "200000000 triangles");
    expect_refused_unbuilt(write_doublings("{\"point\": [0, 0, 0]}", 25), "100000 files");

    FILE *file = fopen("strip.obj", "w");
    assert_non_null(file);
    fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\n", file);
    for (int i = 0; i < 13000; i++)
        fputs("f 1 2 3\n", file);
    fclose(file);
    expect_refused_unbuilt(write_doublings("{\"model\": \"strip.obj\"}", 14),
                           "200000000 triangles");

    zp_scene *scene = load_file(write_doublings("{\"cone\": [[0, 0, 0], [0, 0, 1]]}", 3));
    assert_int_equal(zp_scene_get_info(scene).triangles, 8 * 62);
    zp_scene_destroy(scene);
}

/* Accessors with no buffer hold zeros. */
static void gltf_instances_past_the_limit_are_refused_unbuilt(void **state)
{
    (void)state;
    folder_write("many.gltf",
                 "{\"asset\": {\"version\": \"2.0\"}, \"accessors\": ["
                 "{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": 60000}], "
                 "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], "
                 "\"nodes\": [{\"mesh\": 0, \"extensions\": {\"EXT_mesh_gpu_instancing\": "
                 "{\"attributes\": {\"TRANSLATION\": 0}}}}]}");
    expect_refused_unbuilt("many.gltf", "200000000 triangles");
}

/* One template of 20,000 quadrilaterals at level 2. An object that `has_finer` is not drawn by it.
 */
static const char *write_city(bool is_sequence, int instances, bool has_finer)
{
    FILE *file = fopen("trees.json", "w");
    assert_non_null(file);
    fputs("{\"type\": \"CityJSON\", \"vertices\": [[0, 0, 0]], \"geometry-templates\": {"
          "\"vertices-templates\": [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], "
          "\"templates\": [{\"type\": \"Solid\", \"lod\": 2, \"boundaries\": [[",
          file);
    for (int i = 0; i < 20000; i++)
        fprintf(file, "%s[[0, 1, 2, 3]]", i ? ", " : "");
    fputs("]]}]}, \"CityObjects\": {", file);
    const char *next_feature =
        "}}\n{\"type\": \"CityJSONFeature\", \"vertices\": [[0, 0, 0]], \"CityObjects\": {";
    const char *finer = ", {\"type\": \"MultiPoint\", \"lod\": 3, \"boundaries\": [0]}";
    for (int i = 0; i < instances; i++) {
        if (is_sequence || i > 0)
            fputs(is_sequence ? next_feature : ", ", file);
        fprintf(file,
                "\"%d\": {\"geometry\": [{\"type\": \"GeometryInstance\", \"template\": 0, "
                "\"boundaries\": [0], \"transformationMatrix\": "
                "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}%s]}",
                i, has_finer ? finer : "");
    }
    fputs("}}\n", file);
    fclose(file);
    return "trees.json";
}

static void city_instances_past_the_limit_are_refused_unbuilt(void **state)
{
    (void)state;
    for (int is_sequence = 0; is_sequence < 2; is_sequence++) {
        expect_refused_unbuilt(write_city(is_sequence, 5001, false), "200000000 triangles");
        zp_scene *scene = load_file(write_city(is_sequence, 5001, true));
        expect_counts(scene, 0, 0, 0, 5001);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_copy_is_what_reading_again_gives),
        test_in_folder(a_model_is_read_once_however_its_path_is_spelt),
        test_in_folder(equal_textures_are_held_once),
        test_in_folder(a_scene_that_multiplies_past_a_limit_is_refused_unbuilt),
        test_in_folder(gltf_instances_past_the_limit_are_refused_unbuilt),
        test_in_folder(city_instances_past_the_limit_are_refused_unbuilt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
