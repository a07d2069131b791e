/* The shapes and textures that an object in a scene file may hold. */
#ifndef ZP_CORE_LOAD_JSON_SCENE_SHAPES_H
#define ZP_CORE_LOAD_JSON_SCENE_SHAPES_H

#include "core/load/json/json.h"

enum { ZP_MAX_OBJECT_DEPTH = 64 };

/* What an object hands down to its shape and to the objects inside it. */
typedef struct zp_inherited {
    const char *name;
    zp_transform placement;
    zp_color color;
    uint32_t texture;
    bool textured; /* also when the texture's file is missing */
} zp_inherited;

typedef struct zp_shape_kind {
    const char *key;
    const char *keys; /* its own, and those that go with it */
    bool (*add)(const zp_json *object, const zp_json *shape, const zp_inherited *from);
} zp_shape_kind;

/* NULL past the last. */
const zp_shape_kind *zp_shape_kind_at(size_t index);

/* About what the object's own shape adds to a scene, unless that is a model. Any value will do. */
zp_load_size zp_size_of_shape(const json_t *object);

bool zp_add_pattern_texture(const zp_json *at, uint32_t *texture);

#endif
