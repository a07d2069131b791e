/* Inside the child process. It ends without freeing anything, and on any failure at once. */
#ifndef ZP_CORE_LOAD_ASSIMP_CHILD_CHILD_H
#define ZP_CORE_LOAD_ASSIMP_CHILD_CHILD_H

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include "core/load/assimp/wire.h"

typedef struct zp_child {
    const zp_import *import;
    FILE *pipe;
    const struct aiScene *scene;
    uint32_t textures_sent;
    bool rereading;        /* so the file's warnings have been sent */
    json_t *embedded_sent; /* from an embedded image and alpha rule to its texture */

    __typeof__(aiGetMaterialFloatArray) *material_floats;
    __typeof__(aiGetMaterialIntegerArray) *material_integers;
    __typeof__(aiGetMaterialString) *material_string;
} zp_child;

/* A message in two parts. More may be written to the pipe if `more` bytes are announced. */
void zp_send(zp_child *child, zp_message_kind kind, const void *start, size_t size, size_t more);
void zp_send_text(zp_child *child, zp_message_kind kind, const char *text);
_Noreturn void zp_child_finish(zp_child *child);
_Noreturn void zp_child_fail(zp_child *child, const char *text);
void *zp_child_alloc(zp_child *child, size_t count, size_t size); /* zeroed */

/* Opens files for Assimp, and tells the parent of each. */
struct aiFileIO zp_child_files(zp_child *child);

/* Sees, and may mend, the bytes of a file on their way to Assimp, which reads FBX and Collada
 * whole. */
void zp_prepare_bytes(zp_child *child, unsigned char *bytes, size_t size);
/* By FBX's visibility, its own or inherited. */
bool zp_node_is_hidden(const struct aiNode *node);
const char *zp_node_name(const struct aiNode *node);

typedef struct zp_material {
    bool known, has_color;
    double rgba[4];
    zp_texture_rule alpha;
    uint32_t texture, uv_set;
} zp_material;

/* Of the material at `index`. Sends its texture, if it has one. */
zp_material zp_material_of(zp_child *child, unsigned index);
/* The material's colour, or with `vertex` the colour at that vertex. */
zp_color zp_material_color(const zp_child *child, const zp_material *material,
                           const struct aiColor4D *vertex);

/* How the file rounded its coordinates before Assimp made floats of them, if it is text. */
zp_rounding zp_text_rounding(zp_child *child);
/* Of the grid that Draco compression put the mesh on; 0 if none shows. */
double zp_draco_step(const struct aiMesh *mesh);

/* Sends every mesh of every node, and returns the way up. */
zp_vec3 zp_send_meshes(zp_child *child);

#endif
