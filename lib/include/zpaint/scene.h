/* Building a scene, asking what is in it, and moving its objects.
 *
 * A *face* is a polygon as it was given. The scene keeps a convex, planar face whole and cuts any
 * other into triangles; these convex pieces are its *polygons*, which back ends draw. Both are
 * numbered from 0 in the order given. Any number of threads may read a scene that none changes. */
#ifndef ZPAINT_SCENE_H
#define ZPAINT_SCENE_H

#include <zpaint/view.h>

ZP_BEGIN_API

zp_scene *zp_scene_create(zp_error *error);
void zp_scene_destroy(zp_scene *scene); /* accepts NULL */

/* What is added from now on belongs to a new object. `name` is copied, and may be NULL. An object
 * that is still empty is replaced. */
bool zp_scene_begin_object(zp_scene *scene, const char *name, zp_error *error);

/* Vertices are numbered across the scene; `first`, unless NULL, gets the first new number. */
bool zp_scene_add_vertices(zp_scene *scene, const zp_vec3 *positions, size_t count, uint32_t *first,
                           zp_error *error);

/* How coordinates were rounded before they came here. The coarser of `step` and `digits` counts,
 * and `single_precision` adds to it, as when floats are printed as text. */
typedef struct zp_rounding {
    zp_vec3 step;          /* to multiples of this on each axis: 0.001 for three decimals */
    int digits;            /* to this many significant decimal digits */
    bool single_precision; /* to floats */
} zp_rounding;

/* Vertices are exact unless this says otherwise. It applies to those that the scene has now, from
 * `first_vertex` on. Say it before adding their faces. */
bool zp_scene_set_rounding(zp_scene *scene, uint32_t first_vertex, zp_rounding rounding,
                           zp_error *error);

/* Copies `image`. `texture` gets its number, which is never 0. Textures repeat. */
bool zp_scene_add_texture(zp_scene *scene, const zp_image *image, uint32_t *texture,
                          zp_error *error);

typedef struct zp_face_desc {
    const uint32_t *vertices;  /* the outline, counter-clockwise from the front; then the holes */
    size_t count;              /* of all the rings together */
    const size_t *hole_starts; /* where each hole starts in `vertices` */
    size_t hole_count;

    /* Each is NULL, or has `count` entries. */
    const zp_color *colors; /* in place of `color` */
    const zp_vec3 *normals;
    const zp_vec2 *uvs; /* (0, 0) is the texture's bottom left corner */

    zp_color color;   /* 0: from the palette */
    uint32_t texture; /* multiplies the colour; needs `uvs` */
    bool smooth;      /* without normals: shade smoothly into its neighbours */
    uint32_t line;    /* where its file gives it, for explanations; 0: unknown */
} zp_face_desc;

/* Repeated corners are dropped. A face with no area is counted, and never shows. A face whose
 * edges cross adds vertices of its own to the scene. */
bool zp_scene_add_face(zp_scene *scene, const zp_face_desc *face, zp_error *error);
/* Adds vertices and one face through them. */
bool zp_scene_add_polygon(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_color color,
                          zp_error *error);

/* Widths and sizes are in pixels. For those and for colours, 0 takes the view's. */
bool zp_scene_add_line(zp_scene *scene, const uint32_t *vertices, size_t count, zp_color color,
                       double width, zp_error *error);
bool zp_scene_add_point(zp_scene *scene, uint32_t vertex, zp_color color, double width,
                        zp_error *error);
/* UTF-8 text, centred on the vertex and facing the camera. */
bool zp_scene_add_label(zp_scene *scene, uint32_t vertex, const char *text, zp_color color,
                        double font_size, zp_error *error);

/* Which point of a label's text is at its vertex. Lines are aligned on that side too. */
typedef enum zp_anchor {
    ZP_ANCHOR_CENTER,
    ZP_ANCHOR_LEFT,
    ZP_ANCHOR_RIGHT,
    ZP_ANCHOR_TOP,
    ZP_ANCHOR_BOTTOM,
    ZP_ANCHOR_TOP_LEFT,
    ZP_ANCHOR_TOP_RIGHT,
    ZP_ANCHOR_BOTTOM_LEFT,
    ZP_ANCHOR_BOTTOM_RIGHT,
} zp_anchor;

typedef struct zp_label_desc {
    const char *text; /* required */
    zp_color color;
    double font_size;
    const char *font; /* a family; NULL, or one that is not installed: DejaVu Sans */
    bool bold, italic;
    zp_anchor anchor;
    zp_vec2 offset; /* from the vertex, in pixels to the right and up */
    bool on_top;    /* nothing hides it */
} zp_label_desc;

/* Copies the text and the font's name. */
bool zp_scene_add_styled_label(zp_scene *scene, uint32_t vertex, const zp_label_desc *label,
                               zp_error *error);

/* A rectangle of `size` scene units, centred on the vertex and facing the camera. `texture` may be
 * 0. */
bool zp_scene_add_billboard(zp_scene *scene, uint32_t vertex, zp_vec2 size, zp_color color,
                            uint32_t texture, zp_error *error);

/* Which overlapping faces count as lying in one plane, where the later one wins. */
typedef enum zp_ties {
    ZP_TIES_ROUNDING, /* those whose gap the rounding of their coordinates explains; the default */
    ZP_TIES_EXACT,    /* those that double precision cannot tell apart */
} zp_ties;

/* Call zp_renderer_update before drawing again. */
void zp_scene_set_ties(zp_scene *scene, zp_ties ties);

typedef struct zp_scene_info {
    size_t objects, vertices, faces, polygons;
    size_t triangles; /* the faces, once triangulated */
    size_t lines;     /* straight segments */
    size_t points, labels, billboards, textures;
    size_t translucent_polygons;
    zp_box bounds; /* of what is drawn */
} zp_scene_info;

zp_scene_info zp_scene_get_info(const zp_scene *scene);

typedef struct zp_object_info {
    const char *name; /* "" if it has none */
    uint32_t first_face, face_count;
    uint32_t first_polygon, polygon_count;
    zp_box bounds;
    zp_transform pose; /* as last given to zp_scene_move_object */
} zp_object_info;

/* One that the scene does not have is empty, and starts at ZP_NONE. */
zp_object_info zp_scene_get_object(const zp_scene *scene, uint32_t object);

typedef struct zp_polygon_info {
    uint32_t object, face;
    uint32_t line; /* in its file; 0: unknown */
    uint32_t corner_count;
    zp_color color; /* 0: from the palette */
    bool translucent;
} zp_polygon_info;

/* One that the scene does not have, such as ZP_NONE, has no corners, and ZP_NONE as its object and
 * face. A corner that it does not have is NAN. */
zp_polygon_info zp_scene_get_polygon(const zp_scene *scene, uint32_t polygon);
zp_vec3 zp_scene_polygon_corner(const zp_scene *scene, uint32_t polygon, uint32_t corner);

/* The plane that gives its depth. Polygons that tie get the very same one, whose normal may then
 * point to either side. */
bool zp_scene_polygon_plane(const zp_scene *scene, uint32_t polygon, zp_plane *plane,
                            zp_error *error);

/* Puts an object at `pose`, which maps from where it was added. Call zp_renderer_update before
 * drawing again. */
bool zp_scene_move_object(zp_scene *scene, uint32_t object, zp_transform pose, zp_error *error);

ZP_END_API

#endif
