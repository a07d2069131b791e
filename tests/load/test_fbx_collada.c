/* What FBX and Collada say of visibility, names and colour, which Assimp alone would lose. */
#include <stdlib.h>
#include <string.h>

#include "support/loading.h"

#define CASES ZP_SOURCE_DIR "/tests/cases/formats/"

static void needs_assimp(void)
{
    zp_error error;
    zp_scene *scene = try_loading(CASES "named.dae", &error);
    zp_scene_destroy(scene);
    if (!scene && strstr(error.message, "built without"))
        skip();
}

/* Copies a case to `name`, with one piece replaced. */
static const char *edited(const char *path, const char *name, const char *old, const char *new)
{
    char *text = folder_read(path, NULL);
    const char *at = strstr(text, old);
    assert_non_null(at);
    write_formatted(name, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    free(text);
    return name;
}

static void hidden_models_are_left_out(void **state)
{
    (void)state;
    needs_assimp();
    static const char *const hidden[] = {CASES "hidden.fbx", CASES "hidden_binary.fbx"};
    for (size_t i = 0; i < ZP_COUNT_OF(hidden); i++) {
        expect_file_refused(hidden[i], hidden[i], "nothing to draw");
        assert_non_null(strstr(load_warnings(), "1 hidden mesh"));
    }
    zp_scene *scene = load_file(edited(CASES "hidden.fbx", "a.fbx", "\"A\",0", "\"A\",1"));
    expect_counts(scene, 1, 2, 0, 0);
    assert_string_equal(load_warnings(), "");
    zp_scene_destroy(scene);
}

static void a_node_goes_by_its_name_or_else_its_id(void **state)
{
    (void)state;
    needs_assimp();
    zp_scene *scene = load_file(CASES "named.dae");
    assert_string_equal(zp_scene_get_object(scene, 0).name, "Kitchen table");
    zp_scene_destroy(scene);
    scene = load_file(edited(CASES "named.dae", "a.dae", "name=\"Kitchen table\"", ""));
    assert_string_equal(zp_scene_get_object(scene, 0).name, "ID42");
    zp_scene_destroy(scene);
}

static void a_skin_finds_a_joint_whose_name_is_shared(void **state)
{
    (void)state;
    needs_assimp();
    zp_scene *scene = load_file(CASES "skin_same_names.dae");
    expect_bounds(scene, (zp_vec3){4, -1, 0}, (zp_vec3){6, 1, 0});
    zp_scene_destroy(scene);

    /* The matrix is optional, but not every version of Assimp knows that. */
    zp_error error;
    scene = try_loading(
        edited(CASES "skin_same_names.dae", "a.dae",
               "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>", ""),
        &error);
    if (scene)
        expect_bounds(scene, (zp_vec3){4, -1, 0}, (zp_vec3){6, 1, 0});
    else
        assert_non_null(strstr(error.message, "bind shape matrix"));
    zp_scene_destroy(scene);
}

static void a_constant_material_has_its_emission(void **state)
{
    (void)state;
    needs_assimp();
    zp_scene *scene = load_file(CASES "constant.dae");
    assert_int_equal(face_color(scene, 0), 0xffff0000);
    zp_scene_destroy(scene);
}

static void what_may_be_missing_is_warned_of(void **state)
{
    (void)state;
    needs_assimp();
    zp_scene_destroy(
        load_file(edited(CASES "named.dae", "a.dae", "</library_geometries>",
                         "<geometry id='c'><spline/></geometry></library_geometries>")));
    assert_string_equal(load_warnings(), "a.dae: splines are left out\n");
    zp_scene_destroy(load_text(
        "a.ac", "AC3Db\nMATERIAL \"\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\n"
                "OBJECT poly\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\nnumsurf 1\nSURF 0x0\nmat 0\nrefs "
                "3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"));
    assert_non_null(strstr(load_warnings(), "may be missing"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(hidden_models_are_left_out),
        test_in_folder(a_node_goes_by_its_name_or_else_its_id),
        test_in_folder(a_skin_finds_a_joint_whose_name_is_shared),
        test_in_folder(a_constant_material_has_its_emission),
        test_in_folder(what_may_be_missing_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
