/* Drawing a scene with one of the back ends. */
#ifndef ZPAINT_RENDER_H
#define ZPAINT_RENDER_H

#include <zpaint/scene.h>

ZP_BEGIN_API

typedef struct zp_backend zp_backend; /* see backend.h */
typedef struct zp_renderer zp_renderer;

/* The built-in back ends. An unknown name gives one that zp_renderer_create refuses. */
const zp_backend *zp_backend_named(const char *name);
bool zp_backend_exists(const char *name);
const zp_backend *zp_backend_at(size_t index); /* NULL past the last */

typedef struct zp_renderer_desc {
    const zp_backend *backend; /* NULL: the z-buffer */
    bool textbook;             /* the plain version: no culling, tiling or vector code */
    bool order_only;           /* skip what only makes pixels fast, as when drawing vectors */
    int threads;               /* for preparing; 0: one a core */
    size_t fragment_budget;    /* the most that cutting may leave; 0: see docs/formats.md */
    zp_listener listener;
    /* How a BSP tree picks its planes: "best", "first", or those to take first, as in "door,3":
     * objects by name, and polygons by number from 1. NULL: "best". It is borrowed. */
    const char *splitter;
} zp_renderer_desc;

/* Does all the work that no camera affects. Borrows `scene`, which must outlive the renderer.
 * `desc` may be NULL. */
zp_renderer *zp_renderer_create(const zp_scene *scene, const zp_renderer_desc *desc,
                                zp_error *error);
void zp_renderer_destroy(zp_renderer *renderer); /* accepts NULL */

/* Catches up with a scene that has changed, redoing only what the back end must. */
bool zp_renderer_update(zp_renderer *renderer, zp_error *error);

typedef struct zp_build_stats {
    double build_ms;  /* with the scene's shared tables that it uses, whoever asked first */
    size_t fragments; /* polygons after any cutting */
    size_t nodes, tree_depth;
    size_t bytes; /* held beyond the scene itself */
} zp_build_stats;

zp_build_stats zp_renderer_stats(const zp_renderer *renderer);

/* The five ways in which Newell's algorithm shows that polygon P may be painted before Q. */
typedef enum zp_newell_test {
    ZP_NEWELL_APART_IN_X,
    ZP_NEWELL_APART_IN_Y,
    ZP_NEWELL_P_BEHIND,   /* Q's plane */
    ZP_NEWELL_Q_IN_FRONT, /* of P's plane */
    ZP_NEWELL_NO_OVERLAP, /* on the screen, or none where P is in front */
    ZP_NEWELL_ALL_FAILED,
} zp_newell_test;

typedef struct zp_newell_stats {
    uint64_t settled_by[ZP_NEWELL_ALL_FAILED]; /* pairs */
    uint64_t swaps;
    uint64_t cuts; /* of polygons; those of lines and labels are not counted */
} zp_newell_stats;

typedef struct zp_frame_stats {
    double frame_ms; /* camera to finished pixels; the three stages are part of it */
    double transform_ms, order_ms, fill_ms;
    size_t pieces_filled;     /* by Cairo or as spans; the tuned z-buffer counts none */
    size_t samples_written;   /* by raw back ends; Cairo does not say */
    size_t spans, span_bytes; /* of the span buffers */
    zp_newell_stats newell;   /* all 0 for any other back end */
} zp_frame_stats;

/* The translucent polygons over each pixel, in the order in which they were blended. */
typedef struct zp_layers zp_layers;

enum { ZP_MAX_LIMIT_CORNERS = 64 };

/* Stops the plain algorithm part of the way through a frame. It counts the polygons, or fragments,
 * that are left after culling, in the order in which the back end takes them. */
typedef struct zp_draw_limit {
    size_t after; /* how many to draw; drawing fills in the rest */
    size_t total;
    uint32_t last_polygon; /* ZP_NONE if none was drawn */
    /* The outline of the last one drawn, in pixels; of a longer outline, evenly spaced corners. */
    size_t corner_count;
    zp_vec2 corners[ZP_MAX_LIMIT_CORNERS];
} zp_draw_limit;

/* Where a frame goes. Any member may be NULL, and then costs nothing. The arrays have one entry for
 * each pixel, row by row, taken at its centre whatever `samples` is; they describe faces only. */
typedef struct zp_target {
    zp_image *image;    /* of the view's size, or giving it if the view does not */
    uint32_t *polygons; /* the opaque polygon shown, or ZP_NONE */
    float *depths;      /* its distance along the view direction, or INFINITY */
    uint16_t *overdraw; /* how often the plain algorithm writes the pixel */
    zp_layers *layers;
    zp_frame_stats *stats;
    zp_draw_limit *limit; /* alone, it only counts */
} zp_target;

/* Several threads may draw with one renderer at once. `view` may be NULL. */
bool zp_renderer_draw(const zp_renderer *renderer, const zp_view_desc *view,
                      const zp_target *target, zp_error *error);

/* Draws into a new image. */
zp_image *zp_render(const zp_renderer *renderer, const zp_view_desc *view, zp_error *error);

zp_layers *zp_layers_create(int width, int height, zp_error *error);
void zp_layers_destroy(zp_layers *layers); /* accepts NULL */
/* Returns how many layers lie over a pixel, and gives the first `capacity`, last blended first. */
size_t zp_layers_at(const zp_layers *layers, int x, int y, uint32_t *polygons, size_t capacity);

ZP_END_API

#endif
