/* What the readers say of their files' rounding, against the arithmetic of each notation. */
#include "binary_samples.h"
#include "core/base/random.h"
#include "core/scene/rounding.h"

enum { SUBJECT = 12 }; /* vertices: a wall, and two decals on it */

static const zp_vec3 along_x = {1, 0, 0}, along_y = {0, 1, 0}, along_z = {0, 0, 1};

static void expect_error(const zp_scene *scene, uint32_t vertex, zp_vec3 direction, double expected,
                         const char *what)
{
    const double error = zp_rounding_along(scene, &vertex, 1, direction);
    if (fabs(error - expected) > 1e-9 * expected)
        fail_msg("%s: vertex %u is said to be off by %g, not %g", what, vertex, error, expected);
}

static void expect_text_error(const char *name, const char *text, uint32_t vertex, double expected)
{
    zp_scene *scene = load_text(name, text);
    expect_error(scene, vertex, along_x, expected, text);
    zp_scene_destroy(scene);
}

static void turned_wall(uint64_t seed, double size, zp_vec3 *corners)
{
    zp_random random = {seed};
    const zp_vec3 origin = zp_random_point(&random, size), across = zp_random_point(&random, size);
    const zp_vec3 up = zp_random_point(&random, size);
    for (int i = 0; i < SUBJECT; i++) {
        const int face = i / 4;
        corners[i] =
            zp_add_scaled(zp_add_scaled(origin, across, ((i + 1) & 2 ? 1 : -1) / (face + 1.0)), up,
                          (i & 2 ? 1 : -1) / (face + 1.5));
    }
}

static void print_corners(FILE *file, const char *start, const char *notation,
                          const zp_vec3 *corners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(start, file);
        for (int axis = 0; axis < 3; axis++) {
            fprintf(file, notation, zp_component(corners[i], axis));
            fputc(axis < 2 ? ' ' : '\n', file);
        }
    }
}

static zp_scene *load_written(const char *name, const char *notation, const zp_vec3 *corners)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    if (strstr(name, ".ply"))
        fprintf(file,
                "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float "
                "y\nproperty float z\nend_header\n",
                SUBJECT);
    if (strstr(name, ".off"))
        fprintf(file, "OFF\n%d 0 0\n", SUBJECT);
    if (strstr(name, ".stl")) {
        for (size_t i = 0; i < SUBJECT; i += 3) {
            fputs("solid\nfacet\n", file);
            print_corners(file, "vertex ", notation, corners + i, 3);
            fputs("endfacet\nendsolid\n", file);
        }
    } else {
        print_corners(file, strstr(name, ".obj") ? "v " : "", notation, corners, SUBJECT);
    }
    fclose(file);
    return load_file(name);
}

static void expect_notation(const zp_scene *scene, char kind, int length, const char *what)
{
    for (uint32_t i = 0; i < SUBJECT; i++) {
        const double decade = floor(log10(fabs(scene->positions.items[i].x)));
        expect_error(scene, i, along_x, pow(10, kind == 'f' ? -length : decade + 1 - length) / 2,
                     what);
    }
}

static void every_text_format_tells_its_notation(void **state)
{
    (void)state;
    static const char *const names[] = {"a.obj", "a.stl", "a.ply", "a.off", "a.tri"};
    uint64_t seed = 0;
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++)
        for (const char *kind = "fge"; *kind; kind++)
            for (int length = 3; length <= 12; length++) {
                char notation[16];
                zp_vec3 corners[SUBJECT];
                snprintf(notation, sizeof notation, "%%.%d%c", length - (*kind == 'e'), *kind);
                turned_wall(seed++, 8, corners);
                zp_scene *scene = load_written(names[i], notation, corners);
                expect_notation(scene, *kind, length, notation);
                zp_scene_destroy(scene);
            }
}

static void what_is_appended_changes_nothing(void **state)
{
    (void)state;
    enum { DOME = 600 };
    for (uint64_t seed = 0; seed < 60; seed++) {
        const char *notation = seed % 2 ? "%.3f" : "%.6g";
        const char *const dome_notations[] = {"%.0f", notation, "%.17g"};
        zp_vec3 corners[SUBJECT], dome[DOME];
        zp_random random = {seed};
        turned_wall(seed, 8, corners);
        for (size_t i = 0; i < DOME; i++)
            dome[i] = zp_scale(zp_random_direction(&random), pow(10, 3 + (double)(seed % 10)));
        FILE *file = fopen("a.obj", "w");
        assert_non_null(file);
        print_corners(file, "v ", notation, corners, SUBJECT);
        fputs("f 1 2 3 4\n", file);
        print_corners(file, "v ", dome_notations[seed % 3], dome, DOME);
        fclose(file);
        zp_scene *scene = load_file("a.obj");
        expect_notation(scene, seed % 2 ? 'f' : 'g', seed % 2 ? 3 : 6, dome_notations[seed % 3]);
        if (seed % 3 == 2)
            expect_error(scene, (uint32_t)scene->positions.count - 1, along_x, 0, "the dome");
        zp_scene_destroy(scene);
    }
}

static void long_files_are_judged_by_all_their_numbers(void **state)
{
    (void)state;
    enum { PART = 6000 };
    static const char *const parts[][2] = {
        {"%.0f", "%.3f"}, {"%.3f", "%.17g"}, {"%.6g", "%.17g"}, {"%.6g", "%.6g"}};
    static const double errors[][2] = {{-1, 5e-4}, {5e-4, 0}, {5e-6, 0}, {5e-6, 5e-4}};
    for (size_t i = 0; i < ZP_COUNT_OF(parts); i++) {
        zp_random random = {i};
        FILE *file = fopen("a.obj", "w");
        assert_non_null(file);
        for (int k = 0; k < 2 * PART; k++) {
            const zp_vec3 near = zp_add(zp_random_point(&random, 3), (zp_vec3){5, 5, 5});
            const zp_vec3 corner = zp_scale(near, k < PART ? 1 : 100);
            print_corners(file, "v ", parts[i][k / PART], &corner, 1);
        }
        fclose(file);
        zp_scene *scene = load_file("a.obj");
        for (uint32_t k = errors[i][0] < 0 ? PART : 0; k < 2 * PART; k += 101)
            if (errors[i][k / PART] > 0)
                expect_error(scene, k, along_x, errors[i][k / PART], parts[i][k / PART]);
            else
                assert_true(zp_rounding_along(scene, &k, 1, along_x) < 1e-12);
        zp_scene_destroy(scene);
    }
}

static void floats_in_text_need_evidence(void **state)
{
    (void)state;
    static const struct {
        const char *notation;
        double error; /* if the numbers were doubles */
    } cases[] = {{"%.6f", 0.5e-6}, {"%.9g", 0.5e-6}, {"%.17g", 0}};
    for (uint64_t seed = 0; seed < 30; seed++) {
        zp_vec3 corners[SUBJECT];
        turned_wall(seed, 8, corners);
        for (size_t i = 0; i < SUBJECT; i++)
            corners[i] = zp_add(corners[i], (zp_vec3){200, 50, 0});
        const char *notation = cases[seed % 3].notation;
        zp_scene *scene = load_written("a.obj", notation, corners);
        expect_error(scene, 0, along_x, cases[seed % 3].error, notation);
        zp_scene_destroy(scene);

        for (size_t i = 0; i < SUBJECT; i++) {
            const volatile float x = (float)corners[i].x, y = (float)corners[i].y,
                                 z = (float)corners[i].z;
            corners[i] = (zp_vec3){x, y, z};
        }
        scene = load_written("a.obj", notation, corners);
        /* 200 is between 2^7 and 2^8, and printing rounds the float once more. */
        expect_error(scene, 0, along_x, 0x1p-17 + cases[seed % 3].error, notation);
        zp_scene_destroy(scene);
    }
}

static void vertices_that_come_after_a_rounding_are_exact(void **state)
{
    (void)state;
    zp_scene *scene = zp_scene_create(NULL);
    const zp_vec3 point = {1, 2, 3};
    const zp_rounding tenths = {.step = {0.1, 0.1, 0.1}};
    assert_true(zp_scene_add_vertices(scene, &point, 1, NULL, NULL));
    assert_true(zp_scene_set_rounding(scene, 0, tenths, NULL));
    assert_true(zp_scene_add_vertices(scene, &point, 1, NULL, NULL));
    zp_scene_set_placement(scene, (zp_transform){{{3, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
    assert_true(zp_scene_add_vertices(scene, &point, 1, NULL, NULL));
    assert_true(zp_scene_set_rounding(scene, 2, tenths, NULL));
    expect_error(scene, 0, along_x, 0.05, "rounded");
    expect_error(scene, 1, along_x, 0, "added later");
    expect_error(scene, 2, along_x, 0.15, "rounded and stretched");
    zp_scene_destroy(scene);
}

static void typed_numbers_are_exact(void **state)
{
    (void)state;
    expect_text_error("a.obj", "v -10000 -12345 0\nv 10000 -10000 0\nv 1 1 1\n", 0, 0);
    expect_text_error("a.tri", "0.5 1.25 2.01\n1.001 2.75 1.002\n1.003 0.125 0.375\n", 0, 0);
    expect_text_error("a.obj", "v 1.230000 4.560000 7.890000\nv 3.140000 2.720000 1.410000\n", 0,
                      0);
    expect_text_error("a.obj", "v 5000000.5 5000001.5 5000002.5\nv 1.00390625 0.015625 0\n", 0, 0);
    expect_text_error("a.json",
                      "{\"version\": 1, \"objects\": [{\"polygon\": [[0.123, 0.432, 0], [1.964, "
                      "1.217, 0], [0, 0, 1]]}]}",
                      0, 0);

    expect_text_error("a.obj", "v 5.257310e-01 0.000000e+00 -8.506510e-01\n", 0, 0.5e-6);
    expect_text_error("a.obj", "v 0.707107 0.707107 0.000000\n", 0, 0.5e-6);
    expect_text_error("a.obj", "v 0.123 0.432 0.078\nv 0.123 0.433 0.078\nv 1.964 1.214 1.078\n", 0,
                      0.0005);
    expect_text_error("a.obj", "v 1.183 3.055 350.777\nv 0.011 5.816 350.779\nv 3.69 7.379 350.7\n",
                      2, 0.0005);
}

static void binary_numbers_are_as_their_type_says(void **state)
{
    (void)state;
    zp_scene *scene = load_file(save_blob("a.stl", binary_wedge("", 2, 0)));
    expect_error(scene, 1, along_y, 0x1p-24, "STL");
    expect_error(scene, 2, along_x, 0x1p-23, "STL");
    zp_scene_destroy(scene);

    static const char *const types[] = {"float", "double", "int"};
    for (size_t i = 0; i < ZP_COUNT_OF(types); i++) {
        blob file = {0};
        file.size = (size_t)snprintf((char *)file.bytes, sizeof file.bytes,
                                     "ply\nformat binary_little_endian 1.0\nelement vertex "
                                     "1\nproperty %s x\nproperty %s y\nproperty %s z\nend_header\n",
                                     types[i], types[i], types[i]);
        for (int axis = 0; axis < 3; axis++)
            if (i == 1)
                put_double(&file, 5.121 + 0.001 * axis);
            else
                put_floats(&file, &(float){5.121f}, 1);
        scene = load_file(save_blob("a.ply", file));
        expect_error(scene, 0, along_x, i == 0 ? 0x1p-22 : 0, types[i]);
        zp_scene_destroy(scene);
    }
}

static void cityjson_is_rounded_to_its_scale(void **state)
{
    (void)state;
    zp_scene *scene = load_file(SAMPLES "town.city.json");
    const uint32_t in_tree = (uint32_t)scene->positions.count - 1; /* moves with its anchor */
    expect_error(scene, 0, along_x, 0.25, "a building");
    expect_error(scene, 0, along_z, 0.125, "a building");
    expect_error(scene, in_tree, along_x, 0.25, "a template");
    expect_error(scene, in_tree, along_z, 0.125, "a template");
    zp_scene_destroy(scene);

    const char *city = "{\"type\": \"CityJSON\", \"vertices\": [[1.23, 14.56, 7.89]], "
                       "\"CityObjects\": {\"a\": {\"geometry\": ["
                       "{\"type\": \"GeometryInstance\", \"template\": 0, \"boundaries\": [0], "
                       "\"transformationMatrix\": [0,20,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1]}]}},"
                       "\"geometry-templates\": {\"templates\": [{\"type\": \"MultiPoint\", "
                       "\"boundaries\": [0]}], \"vertices-templates\": [[1.231, 0.452, 7.893]]}}";
    expect_text_error("a.json", city, 0, 0.005);
    expect_text_error("a.json", city, 1, 0.005 + 20 * 0.0005);
}

static void included_files_keep_their_own_rounding(void **state)
{
    (void)state;
    folder_write("coarse.obj", "v 0.123 0.432 0.078\nv 1.964 1.214 1.078\n");
    folder_write("typed.obj", "v 0.5 1 2\n");
    folder_write("digits.off", "OFF 2 0 0\n123.4 1.235 12.36\n0.1237 45.68 3.141\n");
    zp_scene *scene = load_text(
        "a.json",
        "{\"version\": 1, \"objects\": [{\"model\": \"coarse.obj\", \"scale\": [10, 1, 1], "
        "\"rotate\": [0, 0, 30]},"
        "{\"model\": \"typed.obj\"}, {\"model\": \"digits.off\", \"translate\": [500000, 0, 0]}, "
        "{\"polygon\": [[0.123, 0.432, 0], [1.964, 1.217, 0], [0, 0, 1]]}]}");
    expect_error(scene, 1, along_x, 0.0005 * (10 * cos(M_PI / 6) + sin(M_PI / 6)), "turned");
    expect_error(scene, 2, along_x, 0, "typed");
    expect_error(scene, 3, along_x, 0.05, "moved");
    expect_error(scene, 4, along_x, 0.00005, "moved");
    expect_error(scene, 5, along_x, 0, "the scene file's own");
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_text_format_tells_its_notation),
        test_in_folder(what_is_appended_changes_nothing),
        test_in_folder(long_files_are_judged_by_all_their_numbers),
        test_in_folder(floats_in_text_need_evidence),
        test_in_folder(typed_numbers_are_exact),
        cmocka_unit_test(vertices_that_come_after_a_rounding_are_exact),
        test_in_folder(binary_numbers_are_as_their_type_says),
        test_in_folder(cityjson_is_rounded_to_its_scale),
        test_in_folder(included_files_keep_their_own_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
