/* A look at a glTF file before Assimp gets it, for what Assimp would get wrong without a word. */
#ifndef ZP_CORE_LOAD_ASSIMP_GLTF_H
#define ZP_CORE_LOAD_ASSIMP_GLTF_H

#include "core/load/loader.h"

typedef struct zp_gltf_info {
    int version;
    double buffer_bytes; /* that it says it has, here or in other files */
    bool packed_uvs;     /* texture coordinates as whole numbers, which Assimp misreads */
    bool draco;          /* compression, which rounds positions to a grid */
} zp_gltf_info;

/* Fails, naming the feature, if the file cannot be drawn right. */
bool zp_inspect_gltf(zp_loader *loader, zp_gltf_info *info);

#endif
