/* What the process that runs Assimp tells the one that wants the scene.
 *
 * On a broken file Assimp may crash, loop or ask for all the memory there is, and it is slow to
 * link. So it is loaded into a child process, under limits, which sends plain meshes down a pipe.
 */
#ifndef ZP_CORE_LOAD_ASSIMP_WIRE_H
#define ZP_CORE_LOAD_ASSIMP_WIRE_H

#include "core/load/texture.h"

typedef enum zp_message_kind {
    ZP_MESSAGE_WARNING,      /* text */
    ZP_MESSAGE_OPENED,       /* the path of a file that Assimp reads */
    ZP_MESSAGE_FAILURE,      /* text; the last message */
    ZP_MESSAGE_TEXTURE_NAME, /* a zp_texture_rule and a path */
    ZP_MESSAGE_TEXTURE_FILE, /* a zp_texture_rule and an image file's bytes */
    ZP_MESSAGE_MESH,         /* a zp_wire_mesh, its vertices, and its faces */
    ZP_MESSAGE_END,          /* a zp_vec3: the way up */
} zp_message_kind;

typedef struct zp_message {
    uint64_t kind, size; /* of what follows */
} zp_message;

typedef struct zp_wire_vertex {
    zp_vec3 position;
    float normal[3], uv[2];
    zp_color color;
} zp_wire_vertex;

/* A face is a uint32_t that counts its vertices, and then one for each. */
typedef struct zp_wire_mesh {
    char name[1024]; /* as long as Assimp's own */
    zp_transform placement;
    zp_vec3 step; /* these three are a zp_rounding's */
    int32_t digits;
    uint32_t single_precision;
    uint32_t vertex_count, has_normals, has_colors;
    uint32_t texture; /* counting the texture messages from 1; 0: none */
    zp_color color, textured_color;
} zp_wire_mesh;

typedef struct zp_gltf_info {
    int version;
    double buffer_bytes; /* that it says it has, here or in other files */
    bool packed_uvs;     /* texture coordinates as whole numbers, which Assimp misreads */
    bool draco;          /* compression, which rounds positions to a grid */
} zp_gltf_info;

/* Fails, naming the feature, if the file cannot be drawn right. */
bool zp_inspect_gltf(zp_loader *loader, const json_t *root, zp_gltf_info *info);
/* Version 1 and Draco compression do. */
bool zp_gltf_needs_assimp(const json_t *root);
bool zp_read_gltf_with_assimp(zp_loader *loader, const json_t *root);

typedef struct zp_import {
    const char *path;
    zp_gltf_info gltf;     /* zero for other formats */
    double seconds, bytes; /* the limits on processor time and memory */
} zp_import;

/* The whole life of the child process. */
_Noreturn void zp_import_in_child(const zp_import *import, int pipe_end);

/* Adds a mesh message to the scene. `textures` has the scene's number for each one sent. */
bool zp_receive_mesh(zp_loader *loader, const void *message, size_t size,
                     const zp_index_array *textures);

#endif
