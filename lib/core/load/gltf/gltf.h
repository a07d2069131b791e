/* glTF 2: a JSON document of lists whose items name each other by number, and buffers of bytes. */
#ifndef ZP_CORE_LOAD_GLTF_GLTF_H
#define ZP_CORE_LOAD_GLTF_GLTF_H

#include "core/load/json/json.h"

enum { ZP_GLTF_NEAREST = 9728, ZP_GLTF_CLAMP = 33071, ZP_GLTF_MIRROR = 33648 };

typedef struct zp_gltf_bytes {
    unsigned char *at;
    size_t size;
} zp_gltf_bytes;

/* Colours are linear light. */
typedef struct zp_gltf_material {
    bool known, has_color;
    double base[4], emission[3];
    bool blends;    /* without that, alpha below the cutoff is clear and the rest opaque */
    double cutoff;  /* 0 for an opaque material */
    double opacity; /* that its transmission leaves */
    uint32_t texture;
    int uv_set;
    double uv_transform[2][3];
} zp_gltf_material;

typedef struct zp_gltf_node {
    zp_transform world;
    bool has_parent, placed, visible;
} zp_gltf_node;

typedef struct zp_gltf_mesh_tally {
    bool used;
    zp_load_size size;
} zp_gltf_mesh_tally;

typedef struct zp_gltf {
    zp_loader *loader;
    zp_json accessors, buffers, views, images, materials, meshes, nodes, samplers, scenes, skins,
        textures;
    zp_gltf_bytes binary_chunk;

    /* One for each item of the list. Buffers and materials are read when they are first used. */
    zp_gltf_bytes *buffer_bytes;
    zp_gltf_material *known_materials;
    zp_gltf_node *placed_nodes;

    /* While the copies of meshes are counted, before any is made. */
    zp_gltf_mesh_tally *mesh_tallies;
    zp_load_size copies;

    json_t *embedded; /* from an embedded image and its rule to the texture */
} zp_gltf;

static inline size_t zp_gltf_count(const zp_json *list)
{
    return json_array_size(list->value);
}

/* The item of `list` whose number is the member `key` of `object`. It has no value if that member
 * is absent, which only zp_gltf_need takes for an error. */
bool zp_gltf_find(const zp_json *list, const zp_json *object, const char *key, zp_json *item);
bool zp_gltf_need(const zp_json *list, const zp_json *object, const char *key, zp_json *item);
/* Leaves `numbers` as they were if the member is absent. */
bool zp_gltf_get_numbers(const zp_json *object, const char *key, double *numbers, size_t count);
zp_json zp_gltf_extension(const zp_json *object, const char *name);

/* ---- buffers.c ---- */

bool zp_gltf_is_data_uri(const char *uri);
/* The bytes that it holds or names. The caller frees them, even after a failure. */
bool zp_gltf_read_uri(const zp_json *object, const char *uri, zp_gltf_bytes *bytes);
/* In a URI %20 is a space. */
void zp_gltf_decode_uri(char *uri);
/* The same on a copy, which the caller frees. */
char *zp_gltf_uri_to_path(const char *uri, zp_error *error);
/* The part of a buffer that a buffer view shows. */
bool zp_gltf_view_bytes(zp_gltf *gltf, const zp_json *view, zp_gltf_bytes *bytes);

/* ---- accessors.c ---- */

typedef struct zp_gltf_array {
    double *values; /* `width` for each item; NULL if there is no such accessor */
    size_t count, width;
    double step; /* between the values that whole numbers can hold; 0 for floats */
} zp_gltf_array;

/* Reads the accessor that `key` of `object` names, if any. Its items must have `least_width`
 * numbers or more, and there must be `count` of them unless that is 0. The caller frees the values,
 * even after a failure. */
bool zp_gltf_read_array(zp_gltf *gltf, const zp_json *object, const char *key, size_t least_width,
                        size_t count, zp_gltf_array *array);

/* ---- materials.c ---- */

bool zp_gltf_material_of(zp_gltf *gltf, const zp_json *primitive, zp_gltf_material *material);
/* At a vertex that has the colour `rgba`. */
zp_color zp_gltf_color(const zp_gltf_material *material, const double rgba[4]);

/* ---- primitives.c ---- */

/* How a node shows its mesh. */
typedef struct zp_gltf_pose {
    const char *name;
    zp_transform placement;
    const json_t *morph_weights;
    const zp_transform *joints; /* NULL without a skin */
    size_t joint_count;
} zp_gltf_pose;

/* What the file says, unchecked: of the accessor that `index` names, and of a mesh. */
double zp_gltf_stated_count(const zp_gltf *gltf, const json_t *index);
zp_load_size zp_gltf_stated_size(const zp_gltf *gltf, const json_t *mesh);

bool zp_gltf_add_primitive(zp_gltf *gltf, const zp_json *source, const zp_gltf_pose *pose);

/* ---- nodes.c ---- */

bool zp_gltf_add_scene(zp_gltf *gltf, const zp_json *root);

#endif
