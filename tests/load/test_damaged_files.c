/* Every sample, cut short at each byte and with seeded damage, gives a sound scene or an error. */
#include "binary_samples.h"
#include "core/base/random.h"
#include "core/load/loader.h"

enum { SEEDS = 300 };

typedef struct sample {
    const char *name;
    zp_reader *read;
    bool knows_its_end; /* by a count or a closing word, so that a cut cannot go unseen */
    blob content;
} sample;

static sample from_file(const char *name, zp_reader *read, bool knows_its_end)
{
    sample own = {name, read, knows_its_end, {0}};
    char path[4096];
    snprintf(path, sizeof path, SAMPLES "%s", name);
    char *text = folder_read(path, &own.content.size);
    assert_true(own.content.size < sizeof own.content.bytes);
    memcpy(own.content.bytes, text, own.content.size);
    free(text);
    return own;
}

static bool sample_at(size_t index, sample *found)
{
    const sample all[] = {
        from_file("pair.csv", zp_read_triangle_list, false),
        from_file("hut.obj", zp_read_obj, false),
        from_file("tent.ply", zp_read_ply, true),
        from_file("wedge.stl", zp_read_stl, true),
        from_file("roof.off", zp_read_off, true),
        from_file("yard.dxf", zp_read_dxf, true),
        from_file("bracket.3mf", zp_read_3mf, true),
        from_file("town.city.json", zp_read_json, true),
        from_file("everything.json", zp_read_json, true),
        from_file("../../cases/formats/skin_ushort.gltf", zp_read_gltf, true),
        {"big.ply", zp_read_ply, true, binary_tent(true, "\n", true)},
        {"little.ply", zp_read_ply, true, binary_tent(false, "\n", false)},
        {"binary.stl", zp_read_stl, true, binary_wedge("solid", 2, 0x8123)},
    };
    if (index < ZP_COUNT_OF(all))
        *found = all[index];
    return index < ZP_COUNT_OF(all);
}

/* The number of shapes; 0 if it is refused. */
static size_t load_checked(const sample *own, const blob *content, const char *damage, size_t which)
{
    zp_scene *scene = stage_empty();
    zp_error error = {0};
    const bool loaded =
        zp_load_bytes(scene, own->name, content->bytes, content->size, own->read, NULL, &error);
    const zp_scene_info info = zp_scene_get_info(scene);
    zp_scene_destroy(scene);
    if (loaded && !(zp_in_range(info.bounds.min) && zp_in_range(info.bounds.max)))
        fail_msg("%s, %s %zu: the bounds are not finite", own->name, damage, which);
    if (!loaded && (error.status == ZP_OK || error.status == ZP_ERROR_ARGUMENT ||
                    strncmp(error.message, own->name, strlen(own->name)) != 0))
        fail_msg("%s, %s %zu: %s", own->name, damage, which, error.message);
    return loaded ? info.faces + info.lines + info.points : 0;
}

static void a_cut_never_loses_shapes_unseen(void **state)
{
    (void)state;
    sample own;
    for (size_t i = 0; sample_at(i, &own); i++) {
        const size_t whole = load_checked(&own, &own.content, "whole", 0);
        assert_true(whole > 0);
        for (blob cut = own.content; cut.size-- > 0;) {
            const size_t shapes = load_checked(&own, &cut, "cut at", cut.size);
            if (own.knows_its_end && shapes != 0 && shapes != whole)
                fail_msg("%s, cut at %zu: %zu of %zu shapes", own.name, cut.size, shapes, whole);
        }
    }
}

static void damage(blob *content, zp_random *random)
{
    static const char likely[] = "0123456789-.e \n/,[]\\";
    const size_t at = zp_random_below(random, (uint32_t)content->size);
    const uint32_t kind = zp_random_below(random, 4);
    if (kind == 0)
        memmove(content->bytes + at, content->bytes + at + 1, --content->size - at);
    else if (kind == 1)
        content->bytes[at] = (unsigned char)zp_random_bits(random);
    else
        content->bytes[at] = (unsigned char)likely[zp_random_below(random, sizeof likely)];
}

static void damaged_bytes_give_a_scene_or_an_error(void **state)
{
    (void)state;
    sample own;
    for (size_t i = 0; sample_at(i, &own); i++) {
        size_t refused = 0;
        for (size_t seed = 1; seed <= SEEDS; seed++) {
            zp_random random = {seed};
            blob content = own.content;
            for (size_t n = 0; n <= seed % 3; n++)
                damage(&content, &random);
            refused += load_checked(&own, &content, "seed", seed) == 0;
        }
        assert_true(refused > 0 && refused < SEEDS);
    }
}

static void a_file_that_cannot_be_read_is_named(void **state)
{
    (void)state;
    expect_file_refused("gone.obj", "gone.obj:", "No such file");
    expect_file_refused(".", ".:", "directory");
    expect_refused("notes.doc", "text", "notes.doc:", "no known format");
    expect_refused("obj", "text", "obj:", "no known format");
    expect_refused("a.glb", "", "a.glb:", "empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_never_loses_shapes_unseen),
        cmocka_unit_test(damaged_bytes_give_a_scene_or_an_error),
        test_in_folder(a_file_that_cannot_be_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
