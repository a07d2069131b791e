/* Building JSON. Like Jansson's own, these take over the values given to them, accept NULL, and
 * give NULL on failure. So one check at the end finds any allocation that failed. */
#ifndef ZP_PRESENT_WRITE_JSON_H
#define ZP_PRESENT_WRITE_JSON_H

#include <jansson.h>
#include <math.h>

#include "core/base/memory.h"
#include "core/base/text.h"

/* From any bytes. NULL is "". */
static inline json_t *zp_json_string(const char *text)
{
    char *repaired = zp_repaired_copy(text ? text : "", NULL);
    json_t *value = repaired ? json_string(repaired) : NULL;
    free(repaired);
    return value;
}

static inline json_t *zp_json_count(size_t count)
{
    return json_integer((json_int_t)count);
}

static inline json_t *zp_json_number(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static inline json_t *zp_json_vector(zp_vec3 vector)
{
    return json_pack("[ooo]", zp_json_number(vector.x), zp_json_number(vector.y),
                     zp_json_number(vector.z));
}

static inline json_t *zp_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static inline json_t *zp_json_set(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static inline json_t *zp_json_join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

/* For members that are sometimes left out. json_pack's "o*" would also leave out one that failed.
 */
static inline json_t *zp_json_drop_nulls(json_t *object)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (object, next, key, value)
        if (json_is_null(value))
            json_object_del(object, key);
    return object;
}

/* The caller frees it, and keeps `value`. json_dumps would drop a key for which it has no room. */
static inline char *zp_json_text(const json_t *value, size_t flags, zp_error *error)
{
    const size_t length = json_dumpb(value, NULL, 0, flags);
    char *text = length > 0 ? zp_alloc_zeroed(length + 1, 1, error) : NULL;
    if ((text && json_dumpb(value, text, length, flags) == length) || ZP_OUT_OF_MEMORY(error))
        return text;
    free(text);
    return NULL;
}

#endif
