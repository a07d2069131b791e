/* glTF, and Collada for the other formats that Assimp reads. */
#include <unistd.h>

#include "binary_samples.h"
#include "core/scene/rounding.h"
#include "support/shell.h"

/* In these ' stands for ". Accessors: 0 a triangle, 1 its indices, 2 indices out of range, 3
 * texture coordinates, 4 joints, 5 weights and 6 a matrix that moves by -1 in z. */
#define GLTF                                                                                    \
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'scene': 0, 'nodes': [%s],"      \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 3%s}%s}]%s}],"     \
    "'buffers': [{'uri': 'a.bin', 'byteLength': 168}],"                                         \
    "'bufferViews': [{'buffer': 0, 'byteLength': 168}], 'accessors': ["                         \
    "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"                     \
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': 3, 'type': 'SCALAR'}," \
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': 6, 'type': 'SCALAR'}," \
    "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"                     \
    "{'bufferView': 0, 'byteOffset': 44, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"   \
    "{'bufferView': 0, 'byteOffset': 56, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"   \
    "{'bufferView': 0, 'byteOffset': 104, 'componentType': 5126, 'count': 1, 'type': 'MAT4'}]%s}"

typedef struct gltf {
    const char *nodes, *attributes, *primitive, *mesh, *more;
} gltf;

static const char *write_quoted(const char *name, char *text)
{
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    folder_write(name, text);
    return name;
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

static const char *write_gltf(gltf parts)
{
    blob buffer = {0};
    put_floats(&buffer, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9);
    put_bits(&buffer, 0x090100020100, 8);
    buffer.size += 12;
    put_floats(&buffer, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 12);
    put_floats(&buffer, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1}, 16);
    save_blob("a.bin", buffer);

    char text[4096];
    snprintf(text, sizeof text, GLTF, parts.nodes ? parts.nodes : "{'mesh': 0}",
             or_nothing(parts.attributes), or_nothing(parts.primitive), or_nothing(parts.mesh),
             or_nothing(parts.more));
    return write_quoted("a.GLTF", text);
}

#define DRACO ", 'extensionsUsed': ['KHR_draco_mesh_compression']"

static void needs_assimp(void)
{
    zp_error error;
    zp_scene *scene = try_loading(write_gltf((gltf){.more = DRACO}), &error);
    zp_scene_destroy(scene);
    if (!scene && strstr(error.message, "built without"))
        skip();
}

static void expect_gltf_bounds(gltf parts, zp_vec3 min, zp_vec3 max)
{
    zp_scene *scene = load_file(write_gltf(parts));
    expect_bounds(scene, min, max);
    zp_scene_destroy(scene);
}

static void nodes_place_and_name_their_meshes(void **state)
{
    (void)state;
    zp_scene *scene = load_file(write_gltf(
        (gltf){"{'translation': [0,0,5], 'children': [1, 2]}, {'name': 'big', 'mesh': 0, 'scale': "
               "[2,3,1]}, {'mesh': 0, 'rotation': [0,0,1,0]}",
               .primitive = ", 'indices': 1"}));
    expect_counts(scene, 2, 2, 0, 0);
    expect_bounds(scene, (zp_vec3){-1, -1, 5}, (zp_vec3){2, 3, 5});
    assert_string_equal(zp_scene_get_object(scene, 0).name, "big");
    assert_int_equal(face_color(scene, 0), 0);
    zp_scene_destroy(scene);
}

static void skins_and_morphs_are_posed(void **state)
{
    (void)state;
    expect_gltf_bounds(
        (gltf){"{'children': [1, 2]}, {'mesh': 0, 'skin': 0, 'translation': [9,9,9]},"
               "{'name': 'joint', 'translation': [0,0,4]}",
               ", 'JOINTS_0': 4, 'WEIGHTS_0': 5",
               .more = ", 'skins': [{'joints': [2], 'inverseBindMatrices': 6}]"},
        (zp_vec3){0, 0, 3}, (zp_vec3){1, 1, 3});
    expect_gltf_bounds((gltf){.primitive = ", 'targets': [{'POSITION': 0}]", ", 'weights': [0.5]"},
                       (zp_vec3){0, 0, 0}, (zp_vec3){1.5, 1.5, 0});
}

static void with_draco_the_rest_is_read_or_warned_of(void **state)
{
    (void)state;
    needs_assimp();
    expect_gltf_bounds(
        (gltf){"{'children': [1, 2]}, {'mesh': 0, 'skin': 0}, {'name': 'joint', 'scale': [2,2,2]}",
               ", 'JOINTS_0': 4, 'WEIGHTS_0': 5",
               .more = DRACO ", 'skins': [{'joints': [2], 'inverseBindMatrices': 6}]"},
        (zp_vec3){0, 0, -2}, (zp_vec3){2, 2, -2});
    assert_non_null(strstr(load_warnings(), "skins"));
    write_bytes("a b.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\xff\xff\xff", 21);
    zp_scene *scene = load_file(write_gltf(
        (gltf){.primitive = ", 'material': 0",
               .more = DRACO
               ", 'images': [{'uri': 'a%20b.tga'}], 'textures': [{'source': 0, 'sampler': 0}],"
               "'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}],"
               "'materials': [{'emissiveFactor': [1, 0, 0], 'pbrMetallicRoughness': {"
               "'baseColorTexture': {'index': 0}}}]"}));
    assert_non_null(strstr(load_warnings(), "emission"));
    assert_int_equal(scene->textures.count, 1);
    const zp_sampler expected = {ZP_WRAP_CLAMP, ZP_WRAP_MIRROR, ZP_FILTER_NEAREST};
    assert_memory_equal(&scene->textures.items[0].sampler, &expected, sizeof expected);
    zp_scene_destroy(scene);
}

static void lines_and_points_are_kept(void **state)
{
    (void)state;
    static const struct {
        const char *mode;
        size_t lines, points;
    } cases[] = {{", 'mode': 0", 0, 3},
                 {", 'mode': 2", 3, 0},
                 {", 'mode': 3", 2, 0},
                 {", 'mode': 2, 'indices': 1", 3, 0}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = load_file(write_gltf((gltf){.primitive = cases[i].mode}));
        expect_counts(scene, 0, 0, cases[i].lines, cases[i].points);
        zp_scene_destroy(scene);
    }
}

static void alpha_modes_apply_to_color_and_texture(void **state)
{
    (void)state;
    static const struct {
        const char *mode;
        zp_color color;
        uint32_t texel;
    } cases[] = {{"'OPAQUE'", 0xffffbc00, WHITE},
                 {"'BLEND'", 0xccffbc00, 0x80808080},
                 {"'MASK', 'alphaCutoff': 0.3", 0xffffbc00, WHITE},
                 {"'MASK', 'alphaCutoff': 0.45", 0xffffbc00, 0}};
    write_bytes("a b.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\xff\xff\xff\x80", 22);
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        char more[400];
        snprintf(more, sizeof more,
                 ", 'images': [{'uri': 'a%%20b.tga'}], 'textures': [{'source': 0}], 'materials': [{"
                 "'alphaMode': %s, 'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0, 0.8],"
                 "'baseColorTexture': {'index': 0}}}]",
                 cases[i].mode);
        zp_scene *scene =
            load_file(write_gltf((gltf){.primitive = ", 'material': 0", .more = more}));
        assert_int_equal(face_color(scene, 0), cases[i].color);
        assert_int_equal(scene->textures.count, 1);
        assert_int_equal(scene->textures.items[0].image->pixels[0], cases[i].texel);
        assert_near(scene->corner_uvs.items[0].y, 1, 0); /* glTF's origin is the top left */
        zp_scene_destroy(scene);
    }
}

static void what_would_be_dropped_is_refused_by_name(void **state)
{
    (void)state;
    expect_file_refused(
        write_gltf((gltf){
            .more =
                ", 'extensionsUsed': ['KHR_draco_mesh_compression', 'EXT_mesh_gpu_instancing']"}),
        "a.GLTF:", "EXT_mesh_gpu_instancing");
    expect_file_refused(
        write_gltf((gltf){.more = ", 'extensionsRequired': ['EXT_meshopt_compression']"}),
        "a.GLTF:", "EXT_meshopt_compression");
    expect_file_refused(write_gltf((gltf){.nodes = "{'mesh': 0, 'weights': [1]}", .more = DRACO}),
                        "a.GLTF:", "morph");

    needs_assimp();
    expect_file_refused(write_gltf((gltf){.primitive = ", 'indices': 2"}),
                        "a.GLTF:", "out of range");
}

static void broken_files_do_no_harm(void **state)
{
    (void)state;
    write_bytes("a.glb", "glTF\2\0\0\0\xff\0\0\0\4\0\0\0JSON{}  ", 24);
    expect_file_refused("a.glb", "a.glb: byte 24:", "cut short");
    expect_refused("a.gltf", "{\n\"asset\": ", "a.gltf:2:", "cut short");
    needs_assimp();
    expect_file_refused(write_gltf((gltf){.nodes = "{'mesh': 0, 'children': [0]}"}),
                        "a.GLTF:", "loop");
    write_gltf((gltf){0});
    assert_int_equal(unlink("a.bin"), 0);
    expect_file_refused("a.GLTF", "a.GLTF:", "a.bin");
    expect_refused("a.fbx", "no model at all", "a.fbx:", "Assimp");
}

#define COLLADA                                                                                  \
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.01'/>"                  \
    "<up_axis>Z_UP</up_axis></asset><library_effects><effect id='e'><profile_COMMON>"            \
    "<technique sid='t'><lambert><diffuse><color>0.2 0.4 1 1</color></diffuse></lambert>"        \
    "</technique></profile_COMMON></effect></library_effects><library_materials>"                \
    "<material id='m'><instance_effect url='#e'/></material></library_materials>"                \
    "<library_geometries><geometry id='g'><mesh><source id='p'><float_array id='f' count='12'>"  \
    "%s</float_array><technique_common>"                                                         \
    "<accessor source='#f' count='4' stride='3'><param name='X' type='float'/>"                  \
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>" \
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"              \
    "<polylist material='s' count='1'><input semantic='VERTEX' source='#v' offset='0'/>"         \
    "<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>"         \
    "<library_visual_scenes><visual_scene id='w'><node id='n'><translate>0 7 0</translate>%s"    \
    "<instance_geometry url='#g'><bind_material><technique_common>"                              \
    "<instance_material symbol='s' target='#m'/></technique_common></bind_material>"             \
    "</instance_geometry></node></visual_scene></library_visual_scenes>"                         \
    "<scene><instance_visual_scene url='#w'/></scene></COLLADA>"

static void collada_stays_in_its_own_coordinates(void **state)
{
    (void)state;
    needs_assimp();
    write_formatted("a.dae", COLLADA, "0 0 0 1 0 0 1 0 2 0 0 2", "");
    zp_scene *scene = load_file("a.dae");
    expect_counts(scene, 1, 2, 0, 0);
    expect_bounds(scene, (zp_vec3){0, 7, 0}, (zp_vec3){1, 7, 2});
    assert_near(scene->hints.camera.up.z, 1, 1e-9);
    assert_int_equal(face_color(scene, 0), 0xff3366ff);
    zp_scene_destroy(scene);

    /* A node that holds itself overflows Assimp's stack. */
    write_formatted("a.dae", COLLADA, "0 0 0 1 0 0 1 0 2 0 0 2", "<instance_node url='#n'/>");
    expect_file_refused("a.dae", "a.dae:", "Assimp");
}

static void expect_rounding_in_x(const char *path, double expected)
{
    zp_scene *scene = load_file(path);
    assert_near(zp_rounding_along(scene, (uint32_t[]){0, 1, 2}, 3, (zp_vec3){1, 0, 0}), expected,
                1e-6 * expected);
    zp_scene_destroy(scene);
}

static void rounding_is_carried_through_nodes_and_skins(void **state)
{
    (void)state;
    needs_assimp();
    expect_rounding_in_x(write_gltf((gltf){0}), 0x1p-24);
    expect_rounding_in_x(
        write_gltf((gltf){.nodes = "{'mesh': 0, 'scale': [3,1,1], 'translation': [4096,0,0]}"}),
        3 * 0x1p-24);
    expect_rounding_in_x(
        write_gltf((gltf){"{'children': [1, 2]}, {'mesh': 0, 'skin': 0},"
                          "{'name': 'joint', 'scale': [100,1,1], 'translation': [-50,0,0]}",
                          ", 'JOINTS_0': 4, 'WEIGHTS_0': 5",
                          .more = ", 'skins': [{'joints': [2], 'inverseBindMatrices': 6}]"}),
        100 * 0x1p-24);

    write_formatted("a.dae", COLLADA, "0.123 0.432 0 1.964 1.217 0 1.964 1.217 2 0.123 0.432 2",
                    "<scale>10 1 1</scale>");
    expect_rounding_in_x("a.dae", 10 * (0.0005 + 0x1p-24)); /* text, and then a float */
    ;
    write_formatted("a.dae", COLLADA, "0 0 0 1.25 0 0 1.25 0 2 0 0 2", "");
    expect_rounding_in_x("a.dae", 0x1p-24);
    write_formatted(
        "a.dae", COLLADA,
        "1.123456 1.432763 0 1.964324 1.217655 0 1.964324 1.217655 2 1.123456 1.432763 2", "");
    expect_rounding_in_x("a.dae", 0.5e-6 + 0x1p-24);
}

/* The mesh is stored plainly, but on such a grid as Draco decodes to. */
static void draco_rounds_to_its_grid(void **state)
{
    (void)state;
    needs_assimp();
    const char *path = write_gltf((gltf){.more = DRACO});
    expect_rounding_in_x(path, 0x1p-24);
    const float step = 3.0f / 2047;
    blob buffer = {0};
    put_floats(&buffer, (float[]){1, 0, 0, 4, 700 * step, 0, 1 + 33 * step, 1201 * step, 0}, 9);
    buffer.size = 168;
    save_blob("a.bin", buffer);
    expect_rounding_in_x(path, step / 2 + 0x1p-22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(nodes_place_and_name_their_meshes),
        test_in_folder(skins_and_morphs_are_posed),
        test_in_folder(with_draco_the_rest_is_read_or_warned_of),
        test_in_folder(lines_and_points_are_kept),
        test_in_folder(alpha_modes_apply_to_color_and_texture),
        test_in_folder(what_would_be_dropped_is_refused_by_name),
        test_in_folder(broken_files_do_no_harm),
        test_in_folder(collada_stays_in_its_own_coordinates),
        test_in_folder(rounding_is_carried_through_nodes_and_skins),
        test_in_folder(draco_rounds_to_its_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
