/* Room for a face's corners while a reader gathers them. */
#include "core/load/loader.h"

/* The four arrays share one allocation, widest items first. */
bool zp_corners_reserve(zp_corners *corners, size_t count, zp_error *error)
{
    if (corners->normals && count <= corners->capacity)
        return true;
    const size_t capacity = count + count / 2 + 8;
    const size_t each = sizeof(zp_vec3) + sizeof(zp_vec2) + sizeof(uint32_t) + sizeof(zp_color);
    zp_vec3 *normals = zp_alloc(capacity, each, error);
    if (!normals)
        return false;
    zp_corners_free(corners);
    zp_vec2 *uvs = (zp_vec2 *)(void *)(normals + capacity);
    uint32_t *vertices = (uint32_t *)(void *)(uvs + capacity);
    *corners = (zp_corners){vertices, vertices + capacity, normals, uvs, capacity};
    return true;
}

void zp_corners_free(zp_corners *corners)
{
    free(corners->normals);
}
