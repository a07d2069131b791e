/* What the files of the CityJSON reader share. A key that any of them looks up must also be listed
 * in city_attributes.c. */
#ifndef ZP_CORE_LOAD_JSON_CITYJSON_H
#define ZP_CORE_LOAD_JSON_CITYJSON_H

#include "core/load/json/json.h"

typedef enum zp_city_primitive { ZP_CITY_POINT, ZP_CITY_LINE, ZP_CITY_SURFACE } zp_city_primitive;

typedef struct zp_city_kind {
    const char *type;
    zp_city_primitive primitive;
    int depth; /* of the lists round each primitive */
} zp_city_kind;

/* NULL if there is none. */
static inline const char *zp_city_type(const json_t *object)
{
    return json_string_value(json_object_get(object, "type"));
}

/* NULL for an instance, or an unknown type. */
const zp_city_kind *zp_city_kind_of(const json_t *geometry);

double zp_city_level_of_detail(const json_t *templates, const json_t *geometry);

/* The level at which one of `objects` is drawn. NaN if it is not. */
double zp_city_drawn_level(const json_t *templates, const json_t *objects, const json_t *object);

/* For a kind of CityGML object or surface, which may be NULL; `otherwise` if it is unknown. */
zp_color zp_city_color(const char *type, zp_color otherwise);

/* Counts the word, so it may be too many. */
size_t zp_city_count_instances(const zp_json_text *text);

/* Refuses a header whose templates would take the scene past a limit, with their instances in it
 * and in the features that follow. Those have at most `later_instances`. */
bool zp_city_check_size(const zp_json *header, const json_t *templates, zp_json_text features,
                        size_t later_instances);

#endif
