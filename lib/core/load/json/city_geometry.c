/* The kinds of geometry in CityJSON, and which of an object's are drawn. */
#include "core/load/json/cityjson.h"
#include "core/load/text/text.h"

const zp_city_kind *zp_city_kind_of(const json_t *geometry)
{
    static const zp_city_kind kinds[] = {
        {"MultiPoint", ZP_CITY_POINT, 1},      {"MultiLineString", ZP_CITY_LINE, 1},
        {"MultiSurface", ZP_CITY_SURFACE, 1},  {"CompositeSurface", ZP_CITY_SURFACE, 1},
        {"Solid", ZP_CITY_SURFACE, 2},         {"MultiSolid", ZP_CITY_SURFACE, 3},
        {"CompositeSolid", ZP_CITY_SURFACE, 3}};
    const char *type = zp_city_type(geometry);
    for (size_t i = 0; type && i < ZP_COUNT_OF(kinds); i++)
        if (strcmp(type, kinds[i].type) == 0)
            return &kinds[i];
    return NULL;
}

/* A number in version 1.0, and text such as "2.2" since. An instance has its template's. */
double zp_city_level_of_detail(const json_t *templates, const json_t *geometry)
{
    const json_t *number = json_object_get(geometry, "template");
    if (number)
        geometry = zp_json_item_named_by(templates, number);
    const json_t *given = json_object_get(geometry, "lod");
    double level = json_number_value(given);
    if (json_is_string(given))
        zp_parse_number(json_string_value(given), &level);
    return level;
}

static double highest_level(const json_t *templates, const json_t *object)
{
    const json_t *shapes = json_object_get(object, "geometry");
    double highest = -INFINITY;
    for (size_t i = 0; i < json_array_size(shapes); i++)
        highest = fmax(highest, zp_city_level_of_detail(templates, json_array_get(shapes, i)));
    return highest;
}

/* A building may have only a footprint, and leave its shape to its parts. Any other geometry of its
 * own is the portion that is in no part, whatever their levels. */
double zp_city_drawn_level(const json_t *templates, const json_t *objects, const json_t *object)
{
    const double level = highest_level(templates, object);
    const json_t *children = json_object_get(object, "children");
    for (size_t i = 0; level < 1 && i < json_array_size(children); i++) {
        const char *id = json_string_value(json_array_get(children, i));
        const json_t *child = id ? json_object_get(objects, id) : NULL;
        const char *type = zp_city_type(child);
        if (type && strstr(type, "Part") && highest_level(templates, child) >= 1)
            return NAN;
    }
    return level;
}
