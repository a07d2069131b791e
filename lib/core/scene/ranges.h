/* Where an object lies: in the scene's arrays, and in space. */
#ifndef ZP_CORE_SCENE_RANGES_H
#define ZP_CORE_SCENE_RANGES_H

#include "core/scene/mesh.h"

typedef struct zp_range {
    uint32_t begin, end;
} zp_range;

static inline bool zp_range_holds(zp_range range, uint32_t value)
{
    return value - range.begin < range.end - range.begin;
}

static inline zp_range zp_object_polygons(const zp_scene *scene, size_t object)
{
    const zp_object *own = &scene->objects.items[object];
    const bool last = object + 1 == scene->objects.count;
    return (zp_range){own->first_polygon,
                      last ? (uint32_t)scene->polygons.count : own[1].first_polygon};
}

static inline zp_range zp_object_marks(const zp_scene *scene, size_t object)
{
    const zp_object *own = &scene->objects.items[object];
    const bool last = object + 1 == scene->objects.count;
    return (zp_range){own->first_mark, last ? (uint32_t)scene->marks.count : own[1].first_mark};
}

static inline zp_range zp_corners_of(const zp_scene *scene, zp_range polygons)
{
    if (polygons.begin == polygons.end)
        return (zp_range){0, 0};
    const zp_polygon *last = &scene->polygons.items[polygons.end - 1];
    return (zp_range){scene->polygons.items[polygons.begin].first_corner,
                      last->first_corner + last->corner_count};
}

static inline zp_box zp_polygon_bounds(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    return zp_vertex_bounds(scene->positions.items, zp_polygon_vertices(scene, own),
                            own->corner_count);
}

/* Is it at one number along some axis? */
static inline bool zp_polygon_is_level(const zp_scene *scene, uint32_t polygon)
{
    const zp_box box = zp_polygon_bounds(scene, polygon);
    return box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z;
}

/* Appends the object's polygons whose boxes meet `zone`. */
bool zp_list_polygons_in(const zp_scene *scene, size_t object, const zp_box *zone,
                         zp_index_array *list, zp_error *error);

#endif
