/* A PLY file's header: its elements, and which of their properties we draw with. */
#ifndef ZP_CORE_LOAD_PLY_PLY_HEADER_H
#define ZP_CORE_LOAD_PLY_PLY_HEADER_H

#include "core/load/loader.h"

typedef enum zp_ply_type {
    ZP_PLY_NO_TYPE,
    ZP_PLY_INT8,
    ZP_PLY_UINT8,
    ZP_PLY_INT16,
    ZP_PLY_UINT16,
    ZP_PLY_INT32,
    ZP_PLY_UINT32,
    ZP_PLY_INT64,
    ZP_PLY_UINT64,
    ZP_PLY_FLOAT,
    ZP_PLY_DOUBLE,
} zp_ply_type;

static inline size_t zp_ply_type_size(zp_ply_type type)
{
    static const unsigned char sizes[] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[type];
}

typedef enum zp_ply_role {
    ZP_PLY_UNUSED,
    ZP_PLY_X,
    ZP_PLY_Y,
    ZP_PLY_Z,
    ZP_PLY_NX,
    ZP_PLY_NY,
    ZP_PLY_NZ,
    ZP_PLY_RED,
    ZP_PLY_GREEN,
    ZP_PLY_BLUE,
    ZP_PLY_ALPHA,
    ZP_PLY_U,
    ZP_PLY_V,
    ZP_PLY_FROM,
    ZP_PLY_TO,
    ZP_PLY_TEXTURE,
    ZP_PLY_INDICES, /* this and the next are lists */
    ZP_PLY_UVS,
    ZP_PLY_ROLES,
} zp_ply_role;

typedef struct zp_ply_property {
    zp_ply_type type;
    zp_ply_type length_type; /* of a list; otherwise none */
    zp_ply_role role;
} zp_ply_property;

typedef struct zp_ply_element {
    enum { ZP_PLY_OTHER, ZP_PLY_VERTICES, ZP_PLY_FACES, ZP_PLY_STRIPS, ZP_PLY_EDGES } kind;
    char name[32];
    uint64_t count, line;
    ZP_ARRAY(zp_ply_property) properties;
    zp_ply_type types[ZP_PLY_ROLES]; /* none for a role that no property has */
} zp_ply_element;

typedef struct zp_ply_header {
    enum { ZP_PLY_NO_FORMAT, ZP_PLY_ASCII, ZP_PLY_LITTLE_ENDIAN, ZP_PLY_BIG_ENDIAN } format;
    ZP_ARRAY(zp_ply_element) elements;
    zp_index_array textures; /* from "comment TextureFile" lines */
    uint64_t size;           /* bytes */
} zp_ply_header;

/* Leaves the file at the first byte of data. Start from {0}, and free it whatever the result. */
bool zp_read_ply_header(zp_loader *loader, zp_ply_header *header);
void zp_ply_header_free(zp_ply_header *header);

#endif
