/* Instances let a small city grow past any limit, so they are counted before they are built.
 * Whatever is malformed counts as nothing here, and is named by the reader. */
#include <string.h>

#include "core/load/json/cityjson.h"

typedef struct census {
    const json_t *templates;
    zp_load_size *sizes; /* of each */
    zp_load_size total;
} census;

static void add_ring(zp_load_size *size, const json_t *ring, zp_city_primitive primitive)
{
    const double corners = (double)json_array_size(ring);
    size->vertices += corners;
    if (primitive == ZP_CITY_SURFACE)
        size->triangles += fmax(corners - 2, 0);
    else
        size->marks += primitive == ZP_CITY_LINE ? fmax(corners - 1, 0) : corners;
}

static void add_rings(zp_load_size *size, const json_t *list, zp_city_primitive primitive,
                      int depth)
{
    if (depth == 0)
        add_ring(size, list, primitive);
    for (size_t i = 0; depth > 0 && i < json_array_size(list); i++)
        add_rings(size, json_array_get(list, i), primitive, depth - 1);
}

/* A ring is a list of vertices: many points, one line, or a part of a surface. */
static zp_load_size size_of(const json_t *template)
{
    const zp_city_kind *kind = zp_city_kind_of(template);
    zp_load_size size = {0};
    if (kind)
        add_rings(&size, json_object_get(template, "boundaries"), kind->primitive,
                  kind->depth + (kind->primitive == ZP_CITY_SURFACE) -
                      (kind->primitive == ZP_CITY_POINT));
    return size;
}

static void add_instances(census *count, const json_t *document)
{
    json_t *objects = json_object_get(document, "CityObjects");
    for (void *it = json_object_iter(objects); it; it = json_object_iter_next(objects, it)) {
        const json_t *object = json_object_iter_value(it);
        const json_t *shapes = json_object_get(object, "geometry");
        const double level = zp_city_drawn_level(count->templates, objects, object);
        for (size_t i = 0; i < json_array_size(shapes); i++) {
            const json_t *shape = json_array_get(shapes, i);
            const json_t *number = json_object_get(shape, "template");
            if (zp_json_item_named_by(count->templates, number) &&
                zp_city_level_of_detail(count->templates, shape) == level)
                zp_load_size_add(&count->total, &count->sizes[(size_t)json_number_value(number)],
                                 1);
        }
    }
}

/* Up to the next header. */
static bool add_features(census *count, zp_json_text *features)
{
    for (bool is_header = false; !is_header && zp_json_has_more(features);) {
        json_t *document = zp_json_parse_past_attributes(features);
        if (!document)
            return false;
        const char *type = zp_city_type(document);
        is_header = type && strcmp(type, "CityJSON") == 0;
        if (!is_header)
            add_instances(count, document);
        json_decref(document);
    }
    return true;
}

size_t zp_city_count_instances(const zp_json_text *text)
{
    size_t count = 0;
    for (const char *at = text->bytes + text->offset; (at = strstr(at, "GeometryInstance")); at++)
        count++;
    return count;
}

bool zp_city_check_size(const zp_json *header, const json_t *templates, zp_json_text features,
                        size_t later_instances)
{
    const zp_loader *loader = header->loader;
    const size_t template_count = json_array_size(templates);
    if (template_count == 0)
        return true;
    census count = {templates, zp_alloc(template_count, sizeof *count.sizes, loader->error),
                    zp_load_size_of(loader->scene)};
    if (!count.sizes)
        return false;
    double most_vertices = 0;
    for (size_t i = 0; i < template_count; i++) {
        count.sizes[i] = size_of(json_array_get(templates, i));
        most_vertices = fmax(most_vertices, count.sizes[i].vertices);
    }
    add_instances(&count, header->value);
    /* Counting the features means parsing them twice, which an ordinary city is spared. */
    const bool surely_fit =
        count.total.vertices + most_vertices * (double)later_instances <= ZP_MAX_TRIANGLES;
    const bool ok =
        (surely_fit || add_features(&count, &features)) && zp_load_check_size(loader, &count.total);
    free(count.sizes);
    return ok;
}
