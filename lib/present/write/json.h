/* Building JSON. These take over both values, accept NULL, and return the first or else NULL. So
 * one check at the end finds any allocation that failed. */
#ifndef ZP_PRESENT_WRITE_JSON_H
#define ZP_PRESENT_WRITE_JSON_H

#include <jansson.h>

static inline json_t *zp_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static inline json_t *zp_json_join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

#endif
