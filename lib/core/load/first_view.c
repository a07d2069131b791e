/* Guessing which way is up, in formats that do not say. */
#include "core/load/loader.h"

/* From the south-west, high enough to see into the streets, and with light in the shadows. */
void zp_load_suggest_map_view(zp_loader *loader)
{
    loader->hints.camera = (zp_camera){.up = ZP_Z_UP, .direction = {-1, -1, 1}};
    loader->hints.light = (zp_light){.direction = {-0.5, 0.55, 0.65}, .ambient = 0.55};
}

/* In a national grid or UTM, both x and y are tens of kilometres or more, and dwarf any height. */
static bool lies_on_map(const zp_box *bounds)
{
    const zp_vec3 center = zp_box_center(bounds);
    const double height = fmax(fabs(bounds->min.z), fabs(bounds->max.z));
    return fmin(fabs(center.x), fabs(center.y)) > fmax(1e4, 4 * height);
}

/* A model is made standing on the ground, over the origin. */
static bool stands_on_z(const zp_box *bounds)
{
    const zp_vec3 size = zp_sub(bounds->max, bounds->min), center = zp_box_center(bounds);
    return fabs(bounds->min.z) < 0.02 * size.z && fabs(center.y) < 0.1 * size.y;
}

bool zp_load_guess_view(zp_loader *loader)
{
    if (!zp_load_flush(loader))
        return false;
    loader->view_is_guessed = true;
    const zp_box bounds = zp_scene_get_info(loader->scene).bounds;
    if (lies_on_map(&bounds))
        zp_load_suggest_map_view(loader);
    else
        loader->hints.camera.up = stands_on_z(&bounds) ? ZP_Z_UP : ZP_Y_UP;
    return true;
}
