/* A scene as the rest of the library reads it: flat arrays, in the file's own coordinates. */
#ifndef ZP_CORE_SCENE_SCENE_H
#define ZP_CORE_SCENE_SCENE_H

#include <zpaint/scene.h>

#include "core/base/memory.h"
#include "core/base/vec.h"
#include "core/scene/labels.h"

enum { ZP_MAX_POLYGON_CORNERS = 4096 }; /* a convex face with more becomes several polygons */

typedef enum zp_polygon_flag {
    ZP_POLYGON_COLORS = 1 << 0,   /* its corners differ in colour: see corner_colors */
    ZP_POLYGON_NORMALS = 1 << 1,  /* see corner_normals */
    ZP_POLYGON_SMOOTH = 1 << 2,   /* Gouraud by default, with normals given or not */
    ZP_POLYGON_TEXTURED = 1 << 3, /* see corner_uvs and polygon_textures */
    ZP_POLYGON_PART = 1 << 4,     /* one of several that follow each other: see corner_diagonals */
    ZP_POLYGON_TRANSLUCENT = 1 << 5,
} zp_polygon_flag;

/* Convex and planar, with at least three corners and some area. Colours and texture are
 * interpolated over the fan of triangles from its first corner. */
typedef struct zp_polygon {
    uint32_t first_corner;
    uint16_t corner_count;
    uint16_t flags;
    uint32_t face;
    zp_color color; /* with ZP_POLYGON_COLORS, the first corner's */
} zp_polygon;

typedef enum zp_mark_kind {
    ZP_MARK_SEGMENT,
    ZP_MARK_POINT,
    ZP_MARK_LABEL,
    ZP_MARK_BILLBOARD,
} zp_mark_kind;

/* Something that has a place, but no outline until there is a camera. */
typedef struct zp_mark {
    zp_mark_kind kind;
    /* Vertices; the same but for a segment, and a line's segments are in order. */
    uint32_t from, to;
    zp_color color;
    /* In pixels, or for a billboard scene units. A label's height is its font size. */
    float width, height;
    uint32_t content; /* a billboard's texture, or a label's place in `labels` */
} zp_mark;

typedef enum zp_wrap { ZP_WRAP_REPEAT, ZP_WRAP_CLAMP, ZP_WRAP_MIRROR } zp_wrap;
typedef enum zp_filter { ZP_FILTER_LINEAR, ZP_FILTER_NEAREST } zp_filter;

/* How a texture is looked up. Zero repeats, and is bilinear. */
typedef struct zp_sampler {
    uint8_t wrap_u, wrap_v; /* each a zp_wrap */
    uint8_t filter;         /* a zp_filter */
} zp_sampler;

typedef struct zp_texture {
    zp_image *image;
    bool translucent;
    zp_sampler sampler;
} zp_texture;

/* Its faces, polygons and marks run up to the next object's first. */
typedef struct zp_object {
    char *name;
    uint32_t first_face, first_polygon, first_mark;
    zp_box bounds;
    zp_transform pose;
    struct zp_rest_pose *rest; /* NULL until it is first moved; one allocation */
} zp_object;

/* Faces from `first_face` on stand `step` lines apart in their file. */
typedef struct zp_line_run {
    uint32_t first_face, first_line, step;
} zp_line_run;

/* Vertices from `first_vertex` on came into the scene in one way: see vertices.h. */
typedef struct zp_vertex_run {
    uint32_t first_vertex;
    uint32_t moved_object; /* whose copies they are, or ZP_NONE */
    zp_rounding rounding;
    zp_transform placement;
    bool placed;             /* that is not the identity */
    zp_vec3 inverse_rows[3]; /* undo its turn and scale, if it is `invertible` */
    bool invertible;
} zp_vertex_run;

typedef struct zp_float3 {
    float x, y, z;
} zp_float3;

typedef struct zp_float2 {
    float x, y;
} zp_float2;

static inline zp_vec3 zp_widen(zp_float3 a)
{
    return (zp_vec3){a.x, a.y, a.z};
}

static inline zp_float3 zp_narrow(zp_vec3 a)
{
    return (zp_float3){(float)a.x, (float)a.y, (float)a.z};
}

/* How a scene would like to be seen, where a zp_view_desc leaves it open. */
typedef struct zp_scene_hints {
    zp_camera camera;
    zp_light light;
    zp_shading shading;
    zp_color background;
    int depth_bits;
} zp_scene_hints;

struct zp_scene {
    ZP_ARRAY(zp_vec3) positions;
    zp_index_array corners; /* a vertex for each corner of each polygon */
    ZP_ARRAY(zp_polygon) polygons;
    ZP_ARRAY(zp_mark) marks;
    ZP_ARRAY(zp_object) objects;
    ZP_ARRAY(zp_texture) textures; /* texture n is item n - 1 */
    zp_label_list labels;
    ZP_ARRAY(zp_line_run) line_runs;
    ZP_ARRAY(zp_vertex_run) vertex_runs;

    /* Indexed like `corners` or `polygons`, but set only where a polygon's flag says so. */
    ZP_ARRAY(zp_color) corner_colors;
    ZP_ARRAY(zp_float3) corner_normals;
    ZP_ARRAY(zp_float2) corner_uvs;
    ZP_ARRAY(bool) corner_diagonals; /* the edge to the next corner is inside the face */
    zp_index_array polygon_textures;

    size_t face_count, triangle_count, translucent_count;
    size_t mark_counts[ZP_MARK_BILLBOARD + 1];
    unsigned any_flags; /* of all polygons together */
    bool any_uncolored, any_rounded;
    zp_ties ties;
    zp_box bounds;
    uint64_t revision; /* grows with every change to what is drawn */

    zp_transform placement;
    bool placement_moves, placement_mirrors;
    bool run_is_open; /* the last of `vertex_runs` suits the next vertex */
    zp_scene_hints hints;
    char *caption;
    struct zp_tables *tables; /* see tables.h */
};

static inline const uint32_t *zp_polygon_vertices(const zp_scene *scene, const zp_polygon *polygon)
{
    return &scene->corners.items[polygon->first_corner];
}

static inline zp_vec3 zp_first_corner(const zp_scene *scene, const zp_polygon *polygon)
{
    return scene->positions.items[*zp_polygon_vertices(scene, polygon)];
}

/* Twice the area, along the normal of the front. */
static inline zp_vec3 zp_ring_normal(const zp_vec3 *positions, const uint32_t *ring, size_t count)
{
    const zp_vec3 hub = positions[ring[0]];
    zp_vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++)
        sum = zp_add(
            sum, zp_cross(zp_sub(positions[ring[i - 1]], hub), zp_sub(positions[ring[i]], hub)));
    return sum;
}

static inline zp_vec3 zp_polygon_normal(const zp_scene *scene, const zp_polygon *polygon)
{
    return zp_ring_normal(scene->positions.items, zp_polygon_vertices(scene, polygon),
                          polygon->corner_count);
}

static inline zp_vec3 zp_transform_column(const zp_transform *transform, int j)
{
    return (zp_vec3){transform->m[0][j], transform->m[1][j], transform->m[2][j]};
}

static inline bool zp_same_transform(const zp_transform *a, const zp_transform *b)
{
    bool same = true;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 4; j++)
            same &= a->m[i][j] == b->m[i][j];
    return same;
}

zp_box zp_mark_bounds(const zp_scene *scene, const zp_mark *mark);

uint32_t zp_scene_object_of(const zp_scene *scene, uint32_t polygon);

/* For the functions that add to a scene: the object to add to, begun now if there is none. It also
 * marks the scene as changed. */
zp_object *zp_scene_edit_object(zp_scene *scene, zp_error *error);
bool zp_scene_check_vertices(const zp_scene *scene, const uint32_t *vertices, size_t count,
                             zp_error *error);

/* Applied to the vertices and normals added from now on. A mirror keeps fronts in front. */
void zp_scene_set_placement(zp_scene *scene, zp_transform placement);

/* One line on what the scene shows. It is copied; the default is "". */
bool zp_scene_set_caption(zp_scene *scene, const char *caption, zp_error *error);
const char *zp_scene_caption(const zp_scene *scene);

typedef struct zp_tie_info {
    size_t faces;       /* that tie with another */
    double largest_gap; /* between two of them */
} zp_tie_info;

bool zp_scene_get_ties(const zp_scene *scene, zp_tie_info *info, zp_error *error);

#endif
