/* The table of built-in scenes. */
#include <stdio.h>
#include <string.h>

#include <zpaint/load.h>

#include "core/base/memory.h"
#include "core/base/random.h"
#include "core/demos/demos.h"
#include "core/demos/generators.h"
#include "core/load/loader.h"
#include "core/scene/scene.h"
#include "demo_files.h"

#define AMBIENT 0.5 /* enough that faces in the shade keep their hues */

/* Either a scene file from data/, or a generator and the view that suits it. */
typedef struct demo {
    zp_demo_info info;
    const char *text;
    zp_generator *generate;
    zp_seeded_generator *generate_seeded; /* in its place, if chance has a part in the scene */
    zp_vec3 direction;
    double fov;
} demo;

/* Those of the lecture come first, in the order in which it meets them. */
static const demo demos[] = {
    {{"cards", CARDS_JSON_CAPTION, 0}, .text = CARDS_JSON},
    {{"wrong-key", WRONG_KEY_JSON_CAPTION, 0}, .text = WRONG_KEY_JSON},
    {{"cycle", CYCLE_JSON_CAPTION, 0}, .text = CYCLE_JSON},
    {{"cross", CROSS_JSON_CAPTION, 0}, .text = CROSS_JSON},
    {{"floor-plan", FLOOR_PLAN_JSON_CAPTION, 0}, .text = FLOOR_PLAN_JSON},
    {{"planes", PLANES_JSON_CAPTION, 0}, .text = PLANES_JSON},
    {{"z-fight", Z_FIGHT_JSON_CAPTION, 0}, .text = Z_FIGHT_JSON},
    {{"glass", GLASS_JSON_CAPTION, 0}, .text = GLASS_JSON},
    {{"decal", DECAL_JSON_CAPTION, 0}, .text = DECAL_JSON},
    {{"orbit", ORBIT_JSON_CAPTION, 0}, .text = ORBIT_JSON},
    {{"labels", LABELS_JSON_CAPTION, 0}, .text = LABELS_JSON},
    {{"textured", "Textures keep their perspective, and show no trace of a BSP tree's cuts.", 0},
     .generate = zp_generate_textured,
     .direction = {0.1, 0.5, 1},
     .fov = 55},
    {{"sphere", "On a convex body, no face that looks at the eye can hide another.", 576},
     .generate = zp_generate_sphere,
     .direction = {0.5, 0.55, 1}},
    {{"spheres", "Where smooth bodies meet, sorting whole faces leaves a ragged seam.", 3072},
     .generate_seeded = zp_generate_spheres,
     .direction = {0.77, 0.6, 1}},
    {{"city", "Wings run through towers, so no order of whole walls is right.", 700},
     .generate_seeded = zp_generate_city,
     .direction = {0.55, 0.55, 1}},
    {{"surfaces", "Two plots cross along a curve; the painter can only follow their grids.", 576},
     .generate = zp_generate_surfaces,
     .direction = {0.77, 0.85, 1}},
    {{"knot", "Small faces that never cross sort well, however tangled the body.", 2592},
     .generate = zp_generate_knot,
     .direction = {0.2, 0.25, 1}},
    {{"soup", "Loose triangles cross at random: errors for the painter, cuts for the tree.", 120},
     .generate_seeded = zp_generate_soup,
     .direction = {0.5, 0.4, 1}},
    {{"layers", "Large faces that all cross: much overdraw, and a BSP tree's worst case.", 12},
     .generate_seeded = zp_generate_layers,
     .direction = {0.5, 0.3, 1}},
};

const zp_demo_info *zp_demo_at(size_t index)
{
    return index < ZP_COUNT_OF(demos) ? &demos[index].info : NULL;
}

bool zp_demo_takes_seed(size_t index)
{
    return index < ZP_COUNT_OF(demos) && demos[index].generate_seeded;
}

static const demo *find_demo(const char *name, zp_error *error)
{
    char names[256] = "";
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++) {
        if (strcmp(demos[i].info.name, name) == 0)
            return &demos[i];
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                       demos[i].info.name);
    }
    zp_error_set(error, ZP_ERROR_INPUT, "there is no demo '%.64s'; the demos are %s", name, names);
    return NULL;
}

static bool generate(zp_scene *scene, const demo *chosen, size_t triangles, uint32_t seed,
                     zp_error *error)
{
    const zp_scene_info before = zp_scene_get_info(scene);
    if (triangles > ZP_MAX_TRIANGLES - before.triangles)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "demo '%s': a scene holds at most %d triangles",
                       chosen->info.name, ZP_MAX_TRIANGLES);

    if (before.objects == 0) {
        const zp_camera camera = {
            .up = {0, 1, 0}, .direction = chosen->direction, .fov = chosen->fov};
        scene->hints = (zp_scene_hints){.camera = camera, .light.ambient = AMBIENT};
        if (!zp_scene_set_caption(scene, chosen->info.lesson, error))
            return false;
    }
    return chosen->generate ? chosen->generate(scene, triangles, error)
                            : chosen->generate_seeded(scene, triangles, zp_mix_bits(seed), error);
}

bool zp_scene_load_demo(zp_scene *scene, const char *name, size_t triangles, uint32_t seed,
                        zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(name, error))
        return false;
    const demo *chosen = find_demo(name, error);
    if (!chosen)
        return false;
    if (triangles && !chosen->info.default_triangles)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "demo '%s' has one size only; leave the size out",
                       name);
    if (chosen->text)
        return zp_load_bytes(scene, name, chosen->text, strlen(chosen->text), zp_read_json, NULL,
                             error);
    return generate(scene, chosen, triangles ? triangles : chosen->info.default_triangles, seed,
                    error);
}
