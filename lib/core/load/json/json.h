/* Taking checked values out of parsed JSON. An error names the value by its path. */
#ifndef ZP_CORE_LOAD_JSON_JSON_H
#define ZP_CORE_LOAD_JSON_JSON_H

#include <jansson.h>

#include "core/load/loader.h"

/* A value, and the way to it. It borrows its parent. */
typedef struct zp_json {
    zp_loader *loader;
    json_t *value; /* NULL if it is absent */
    const struct zp_json *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
} zp_json;

static inline zp_json zp_json_member(const zp_json *object, const char *key)
{
    return (zp_json){object->loader, json_object_get(object->value, key), object, key, 0};
}

static inline zp_json zp_json_item(const zp_json *list, size_t index)
{
    return (zp_json){list->loader, json_array_get(list->value, index), list, NULL, index};
}

/* One document, or several in a row. */
typedef struct zp_json_text {
    zp_loader *loader;
    const char *bytes;
    size_t size, offset;
} zp_json_text;

/* The next document, or NULL with an error. */
json_t *zp_json_parse(zp_json_text *text);
/* The same, but faults in what a city model does not draw are passed over. It may write to the
 * bytes, which must end in a zero. */
json_t *zp_json_parse_past_attributes(zp_json_text *text);
/* Fails with what is wrong with the text after the last document. */
bool zp_json_refuse_rest(const zp_json_text *text);
uint64_t zp_json_line_at(const zp_json_text *text, size_t offset);

static inline bool zp_json_has_more(const zp_json_text *text)
{
    return text->offset < text->size;
}

/* Puts the value's path before the loader's error. */
void zp_json_blame(const zp_json *at);
#define ZP_JSON_FAIL(at, ...) \
    (zp_error_set((at)->loader->error, ZP_ERROR_INPUT, __VA_ARGS__), zp_json_blame(at), false)

/* The item of `list` whose number is `index`; NULL if there is none. */
const json_t *zp_json_item_named_by(const json_t *list, const json_t *index);

/* Whether the value is this string. */
bool zp_json_is(const zp_json *at, const char *text);

/* Fails unless it is an object whose keys are all in `keys` or `more_keys`, which are words with
 * spaces between them. */
bool zp_json_check_keys(const zp_json *at, const char *keys, const char *more_keys);

/* These need the value to be there. */
bool zp_json_list(const zp_json *at, size_t least, size_t *count);
bool zp_json_numbers(const zp_json *at, double *numbers, size_t count);
bool zp_json_point(const zp_json *at, zp_vec3 *point);
bool zp_json_index(const zp_json *at, size_t count, uint32_t *index);
bool zp_json_color(const zp_json *at, zp_color *color);

/* These read a member of `object`, and leave the result as it was if there is none. */
bool zp_json_get_number(const zp_json *object, const char *key, double low, double high,
                        double *number);
bool zp_json_get_positive(const zp_json *object, const char *key, double *number);
bool zp_json_get_whole(const zp_json *object, const char *key, int low, int high, int *number);
bool zp_json_get_point(const zp_json *object, const char *key, zp_vec3 *point);
bool zp_json_get_direction(const zp_json *object, const char *key, zp_vec3 *direction);
bool zp_json_get_flag(const zp_json *object, const char *key, bool *flag);
bool zp_json_get_text(const zp_json *object, const char *key, const char **text);
/* `choice` becomes 1 for the string `first`, and 2 for `second`. */
bool zp_json_get_either(const zp_json *object, const char *key, const char *first,
                        const char *second, int *choice);

#define ZP_JSON_EXTENSIONS "json jsonl cityjson"

/* The loader's open file; `root` is NULL if that is not a scene file. */
bool zp_parse_if_scene_file(zp_loader *loader, json_t **root);

/* The two formats that come as JSON. */
bool zp_read_scene_file(const zp_json *root);
bool zp_read_cityjson(const zp_json *root, zp_json_text *rest);

#endif
