/* What the XML of a 3MF file defines. Everything is defined before it is used. */
#ifndef ZP_CORE_LOAD_3MF_MODEL_H
#define ZP_CORE_LOAD_3MF_MODEL_H

#include "core/load/3mf/zip.h"

/* A colour, or a place in a texture. */
typedef struct zp_3mf_property {
    zp_color color;
    uint32_t texture;
    zp_vec2 uv;
} zp_3mf_property;

typedef struct zp_3mf_triangle {
    uint32_t vertices[3];   /* counting from the object's first */
    uint32_t properties[3]; /* the model's property 0 is no colour */
} zp_3mf_triangle;

/* A placed object: a component of another, or an item of the build. */
typedef struct zp_3mf_instance {
    size_t object;
    zp_transform transform;
} zp_3mf_instance;

typedef struct zp_3mf_span {
    size_t first, count;
} zp_3mf_span;

typedef struct zp_3mf_object {
    char name[256];
    zp_3mf_span vertices, triangles, components;
    double size; /* its vertices, triangles and components, with those of its components */
    int height;  /* of the nesting within it */
} zp_3mf_object;

typedef struct zp_3mf_model {
    ZP_ARRAY(zp_vec3) vertices;
    ZP_ARRAY(zp_3mf_triangle) triangles;
    ZP_ARRAY(zp_3mf_property) properties;
    ZP_ARRAY(zp_3mf_object) objects;
    ZP_ARRAY(zp_3mf_instance) components, items;
    zp_rounding rounding;
} zp_3mf_model;

/* Fills a zeroed model from one of the archive's members. Its textures go into the scene. */
bool zp_3mf_parse(const zp_zip *zip, const zp_zip_member *part, zp_3mf_model *model);

#endif
