/* Results as JSON. Like Jansson's own, these take over the values given to them and accept NULL,
 * so one check at the end finds any allocation that failed. */
#ifndef ZPAINT_JSON_H
#define ZPAINT_JSON_H

#include "options.h"
#include <jansson.h>

json_t *text_json(const char *text); /* any bytes */
json_t *count_json(size_t count);
json_t *number_json(double number); /* null unless it is finite */
json_t *milliseconds_json(double milliseconds);
json_t *vector_json(zp_vec3 vector);
json_t *texts_json(const char *const *texts, size_t count);
/* The size and camera of a resolved view. */
json_t *view_json(const command_options *options, const zp_view_desc *view);

/* These return their first argument, or release it and return NULL. */
json_t *with_member(json_t *object, const char *key, json_t *value);
json_t *with_members(json_t *object, json_t *more);
json_t *with_item(json_t *array, json_t *value);

bool save_json(json_t *value, const char *path, zp_error *error);
bool print_json(json_t *value, zp_error *error);

#endif
