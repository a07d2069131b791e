/* The materials of an OBJ file, from its MTL libraries. */
#ifndef ZP_CORE_LOAD_OBJ_MTL_H
#define ZP_CORE_LOAD_OBJ_MTL_H

#include "core/load/text/rows.h"

/* An image, and the options of the statement that names it. */
typedef struct zp_map {
    char *path; /* from the OBJ file's folder; NULL if there is none */
    zp_vec2 offset, scale;
    bool clamped;
    char channel; /* the letter after -imfchan, or 0 */
} zp_map;

typedef struct zp_material {
    double diffuse[3], opacity;
    bool has_diffuse, has_dissolve, used;
    zp_map diffuse_map, opacity_map;
} zp_material;

/* Start from {0}. */
typedef struct zp_materials {
    ZP_ARRAY(zp_material) list;
    json_t *by_name, *libraries; /* JSON objects, used as hash tables */
    bool warned;
} zp_materials;

/* What a face gets from its material. */
typedef struct zp_coat {
    zp_color color; /* 0: there is no material */
    double opacity;
    uint32_t texture;
    bool texture_has_colors; /* and is not just a mask */
    zp_vec2 uv_offset, uv_scale;
} zp_coat;

/* `names` is the rest of an "mtllib" line. A missing library is a warning. */
bool zp_read_libraries(zp_loader *loader, zp_materials *materials, zp_word names);
/* A missing material or texture is a warning. */
bool zp_use_material(zp_loader *loader, zp_materials *materials, const char *name, zp_coat *coat);
void zp_materials_free(zp_materials *materials);

/* The reader of one library, which is the loader's file. `folder` leads to it from the OBJ file. */
bool zp_read_mtl(zp_loader *loader, zp_materials *materials, zp_word folder);

#endif
