/* A list of vertices, and faces that number them from 0: what PLY and OFF have in common. */
#ifndef ZP_CORE_LOAD_MESH_H
#define ZP_CORE_LOAD_MESH_H

#include "core/load/loader.h"

/* As the file gives it: from 0 to 1, or from 0 to 255. */
typedef struct zp_raw_color {
    float rgb[3], alpha; /* an alpha of 1 is opaque on either scale */
} zp_raw_color;

/* Anything that is no colour becomes 0 or very bright. */
static inline float zp_to_float(double channel)
{
    return channel > 0 ? (float)ZP_MIN(channel, 1e6) : 0;
}

/* What a file's colours have shown so far. "1 0 0" is red unless others run to 255, and alphas
 * that are all 0 mean only that the exporter never filled them in. */
typedef struct zp_color_conventions {
    bool bytes, fractions, opacity;
} zp_color_conventions;

/* Every vertex of a mesh has the same attributes. */
typedef struct zp_mesh_vertex {
    zp_vec3 position;
    const zp_raw_color *color;
    const zp_vec3 *normal;
    const zp_vec2 *uv;
    const char *line; /* that it was read from; NULL in a binary file */
} zp_mesh_vertex;

/* One vertex is a point, and two are a line. */
typedef struct zp_mesh_face {
    const double *indices;
    const double *uvs; /* NULL, or two for each index, in place of the vertices' */
    size_t count;
    bool has_raw_color;
    zp_raw_color raw_color;
    zp_color color; /* without a raw one */
    uint32_t texture;
} zp_mesh_face;

/* Start with the loader, and the rest zero. */
typedef struct zp_mesh_builder {
    zp_loader *loader;
    uint32_t first_vertex;
    size_t vertex_count;
    zp_index_array in_scene; /* empty while no sample is missing, and all follow `first_vertex` */
    size_t empty_faces;
    ZP_ARRAY(zp_raw_color) raw_colors;
    zp_color *colors;
    ZP_ARRAY(zp_vec3) normals;
    ZP_ARRAY(zp_vec2) uvs;
    zp_color_conventions vertex_conventions, face_conventions;
    bool vertices_ended, colors_differ, has_faces;

    /* Faces that came before the vertices, or whose colours are still in doubt. */
    ZP_ARRAY(struct zp_waiting_face) waiting;
    ZP_ARRAY(double) waiting_numbers;
} zp_mesh_builder;

bool zp_mesh_add_vertex(zp_mesh_builder *mesh, const zp_mesh_vertex *vertex);
bool zp_mesh_end_vertices(zp_mesh_builder *mesh);
bool zp_mesh_add_face(zp_mesh_builder *mesh, const zp_mesh_face *face);
/* Whether a triangle with no colour of its own has no normals or texture either, and can be added
 * by zp_mesh_add_bare_triangle. */
static inline bool zp_mesh_is_bare(const zp_mesh_builder *mesh)
{
    return mesh->vertices_ended && mesh->normals.count + mesh->uvs.count == 0 &&
           mesh->waiting.count == 0 && mesh->in_scene.count == 0;
}

static inline bool zp_mesh_add_bare_triangle(zp_mesh_builder *mesh, uint32_t a, uint32_t b,
                                             uint32_t c)
{
    const uint32_t first = mesh->first_vertex;
    mesh->has_faces = true;
    const zp_color *colors = mesh->colors;
    const zp_plain_triangle triangle = {
        .vertices = {first + a, first + b, first + c},
        .colors = {colors ? colors[a] : 0, colors ? colors[b] : 0, colors ? colors[c] : 0},
        .line = (uint32_t)mesh->loader->line,
    };
    return zp_load_triangle(mesh->loader, &triangle);
}

/* A mesh with no faces becomes a point cloud. */
bool zp_mesh_finish(zp_mesh_builder *mesh);
void zp_mesh_free(zp_mesh_builder *mesh);

#endif
