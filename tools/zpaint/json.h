/* Results as JSON. */
#ifndef ZPAINT_JSON_H
#define ZPAINT_JSON_H

#include "options.h"
#include "present/write/json.h"

json_t *milliseconds_json(double milliseconds);
json_t *count_or_null(bool known, size_t count);
json_t *scenes_json(const command_options *options);
/* The size and camera of a resolved view. */
json_t *view_json(const command_options *options, const zp_view_desc *view);

bool save_json(json_t *value, const char *path, zp_error *error);
bool print_json(json_t *value, zp_error *error);
/* The size and camera alone. */
json_t *camera_json(const zp_view_desc *view);

#endif
