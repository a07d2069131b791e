/* What a picture shows: camera, light, size and style. All back ends obey it alike. */
#ifndef ZPAINT_VIEW_H
#define ZPAINT_VIEW_H

#include <zpaint/base.h>

ZP_BEGIN_API

typedef struct zp_scene zp_scene;

typedef enum zp_projection {
    ZP_PROJECTION_DEFAULT, /* follows from `fov` or `ortho_height`, or else from the scene */
    ZP_PERSPECTIVE,
    ZP_PARALLEL,
} zp_projection;

/* With z up, the front is seen from -y; otherwise from +z. ISO is from the front, right and top. */
typedef enum zp_standard_view {
    ZP_FROM_DEFAULT,
    ZP_FROM_FRONT,
    ZP_FROM_BACK,
    ZP_FROM_LEFT,
    ZP_FROM_RIGHT,
    ZP_FROM_TOP,
    ZP_FROM_BOTTOM,
    ZP_FROM_ISO,
} zp_standard_view;

/* As gluLookAt, in the scene's own coordinates. What is left zero comes from the camera that the
 * scene suggests, or is chosen so that the scene fits. The `has_` flags say that a zero is meant.
 */
typedef struct zp_camera {
    zp_vec3 eye, target, up;
    zp_vec3 direction; /* from the target towards an eye that is left to be fitted */
    zp_projection projection;
    double fov;          /* vertical, in degrees */
    double ortho_height; /* of a parallel view, in scene units */
    double near, far;    /* distances from the eye; 0: cut nothing in front of it */
    bool has_eye, has_target;
    /* In place of `eye` and `direction`, and of all that the scene suggests but its up. The view is
     * parallel unless it has a `fov`. */
    zp_standard_view from;
} zp_camera;

/* Magnifies the picture and leaves the camera as it is. Lines and labels keep their size. */
typedef struct zp_zoom {
    double factor; /* 0: 1 */
    /* What comes to the middle: this point of the scene, if `has_point`, or else the place that is
     * `offset` right of and below the middle of the unzoomed picture, in its heights. */
    zp_vec3 point;
    bool has_point;
    zp_vec2 offset;
} zp_zoom;

typedef enum zp_lighting { ZP_LIGHTING_DEFAULT, ZP_LIT, ZP_UNLIT } zp_lighting;

typedef struct zp_light {
    zp_lighting mode;
    zp_vec3 direction; /* towards the light, in camera space: (0, 0, 1) is from the viewer */
    double ambient;    /* 0 to 1 */
    bool has_ambient;  /* an ambient of 0 is meant */
    bool one_sided;    /* light a face by its winding, whichever side is seen */
} zp_light;

typedef enum zp_shading {
    ZP_SHADING_DEFAULT, /* Gouraud on faces that have normals or are marked smooth */
    ZP_SHADING_FLAT,
    ZP_SHADING_GOURAUD,
} zp_shading;

typedef enum zp_coloring {
    ZP_COLOR_FILE, /* with a palette where the file has none */
    ZP_COLOR_FACE,
    ZP_COLOR_OBJECT,
} zp_coloring;

typedef enum zp_sort_key {
    ZP_SORT_AVERAGE,
    ZP_SORT_NEAREST,
    ZP_SORT_FARTHEST,
    ZP_SORT_NONE, /* file order */
} zp_sort_key;

/* The result never depends on this. An instruction set that the CPU lacks is an error. */
typedef enum zp_simd {
    ZP_SIMD_BEST,
    ZP_SIMD_OFF,
    ZP_SIMD_128, /* SSE2 or NEON */
    ZP_SIMD_AVX2,
    ZP_SIMD_AVX512,
} zp_simd;

#define ZP_FULL_DEPTH (-1) /* as depth_bits: full precision, whatever the scene suggests */

typedef struct zp_line_style {
    zp_color color;
    double width; /* pixels */
} zp_line_style;

typedef struct zp_view_desc {
    int width, height; /* pixels; 0: 1280 x 720 */
    int samples;       /* 1, 4 or 16 a pixel; 0: 16, or 4 past four megapixels */
    zp_camera camera;
    zp_zoom zoom;
    zp_vec3 rotate; /* turns the scene about its centre: degrees about x, then y, then z */
    zp_light light;
    zp_shading shading;
    zp_coloring coloring;
    zp_color background; /* 0: white; ZP_TRANSPARENT for none */
    bool cull_back;      /* counter-clockwise is the front */
    bool edges;          /* outline the faces as they were given */
    bool dash_hidden;    /* draw the hidden parts of lines and edges, dashed */
    zp_color edge_color; /* 0: near black, or near white on a dark background */
    double line_width;   /* pixels, of edges and of lines without their own; 0: suits the size */
    double font_size;    /* pixels, of labels without their own; 0: suits the size */
    /* Of the edges on rims and silhouettes, and of hidden edges. What is left 0 is as for the other
     * edges, but hidden ones are half as wide. */
    zp_line_style outline, hidden;

    zp_sort_key sort_key;    /* the painter's */
    int depth_bits;          /* 1 to 32: a fixed-point z-buffer; 0: full, or as the scene says */
    bool naive_transparency; /* the z-buffer blends in file order and writes depth, as a lesson */

    int threads; /* 0: one a core; never changes the picture */
    zp_simd simd;
} zp_view_desc;

/* Checks `desc`, replaces each default by its value for this scene, and folds `rotate` into the
 * camera. Drawing does this too; do it first to learn the camera, or to fit it only once. */
bool zp_view_resolve(const zp_scene *scene, zp_view_desc *desc, zp_error *error);

ZP_END_API

#endif
