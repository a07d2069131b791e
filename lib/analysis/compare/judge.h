/* Whether what a back end shows at one pixel is wrong, or differs only by rounding. All of it is
 * worked out along the pixel's ray, and depends only on the polygons there. */
#ifndef ZP_ANALYSIS_COMPARE_JUDGE_H
#define ZP_ANALYSIS_COMPARE_JUDGE_H

#include <zpaint/compare.h>

#include "algorithms/raycast.h"
#include "analysis/compare/truth.h"
#include "backends/renderer.h"
#include "core/view/draw_list.h"

/* In pixels. Snapping corners to the subsample grid moves an edge or a cut by less. */
#define ZP_SNAP_DISTANCE (1.0 / ZP_SUBSAMPLES)

typedef struct zp_eye_edge {
    zp_vec3 from, to; /* in eye space */
} zp_eye_edge;

/* An edge that crosses a row of pixels, or comes close to it. */
typedef struct zp_row_edge {
    zp_eye_edge ends;
    int x0, x1; /* it passes by no centre outside these */
    bool crosses;
    zp_row_crossing crossing;
} zp_row_edge;

typedef struct zp_polygon_row {
    uint32_t cache_key; /* its number + 1 */
    int y;
    double error; /* how far arithmetic may move a corner */
    bool near_clip_plane;
    ZP_ARRAY(zp_row_edge) edges;
} zp_polygon_row;

typedef struct zp_judged_plane {
    uint32_t cache_key;
    zp_eye_plane plane;
    double error; /* how far its corners, or arithmetic, may put the polygon from it */
} zp_judged_plane;

/* A polygon, and the pixels of one row that it may cover. */
typedef struct zp_row_polygon {
    uint32_t polygon;
    int x0, x1;
} zp_row_polygon;

/* One thread's judge. Start from {.view = view}, with one sample a pixel and shared planes. */
typedef struct zp_judge {
    const zp_view *view;
    const zp_renderer *judged; /* or NULL */
    const zp_bvh *bvh;         /* for zp_is_certainly_covered */
    zp_error error;            /* set if memory has run out, after which answers mean nothing */

    /* Neighbouring pixels mostly show the same polygons. */
    zp_judged_plane recent_planes[64];
    zp_polygon_row recent_rows[64];
    zp_draw_list pieces;
    int row_key; /* the row of `in_row`, + 1 */
    ZP_ARRAY(zp_row_polygon) in_row;
} zp_judge;

void zp_judge_free(zp_judge *judge);

static inline bool zp_share_plane(const zp_view *view, uint32_t polygon, uint32_t other)
{
    const uint32_t *plane_of = view->planes->plane_of;
    return plane_of[polygon] != ZP_NONE && plane_of[polygon] == plane_of[other];
}

/* judge.c: depth */

/* Where the pixel's ray meets the polygon's plane. The background is infinitely far. */
double zp_depth_at_pixel(const zp_view *view, uint32_t polygon, int x, int y);

/* True if `upper` is in front of `lower`, by more than the depth epsilon, at the pixel's centre.
 * ZP_NONE is the background. Both are taken to cover the pixel. */
bool zp_is_in_front(zp_judge *judge, uint32_t upper, uint32_t lower, int x, int y);

typedef enum zp_cover {
    ZP_COVER_NONE,
    ZP_COVER_AMBIGUOUS, /* rounding decides */
    ZP_COVER_CERTAIN,
} zp_cover;

/* As far as the near and far planes go. */
zp_cover zp_clip_cover(zp_judge *judge, uint32_t polygon, int x, int y);

/* cover.c: one polygon over one pixel */

zp_cover zp_polygon_cover(zp_judge *judge, uint32_t polygon, int x, int y);
/* It lasts until another polygon is asked for. */
const zp_polygon_row *zp_polygon_in_row(zp_judge *judge, uint32_t polygon, int y);
bool zp_edge_passes_by(const zp_view *view, const zp_polygon_row *row, const zp_row_edge *edge,
                       int x);
/* True if the judged back end cuts the polygon up, and an edge of a piece passes by the centre. */
bool zp_is_on_cut(zp_judge *judge, uint32_t polygon, int x, int y);

/* surfaces.c: several together */

/* True if, however edges round, the pixel is covered by polygons that are in front of `lower`, and
 * none of which was `drawn`. `upper` is one that the ray hits. */
bool zp_is_certainly_covered(zp_judge *judge, uint32_t upper, uint32_t lower,
                             const zp_pixel_fragments *drawn, int x, int y);

/* crossing.c: whether two polygons pass through each other */

/* Touching, along an edge or in one plane, is not crossing. If they do cross, `ends` gets the ends
 * of the line on which they meet, unless it is NULL. `view` has shared planes. */
bool zp_polygons_cross(const zp_view *view, uint32_t polygon, uint32_t other, zp_vec3 *ends);

/* mistakes.c: the wrong pixels of a whole frame */

/* The verdict's `backend` drew `shown` and `layers`, which is NULL if the truth's are. Sets
 * `wrong_pixels`, and `expected` unless that is NULL. */
bool zp_find_mistakes(const zp_truth *truth, const zp_layers *layers, zp_verdict *verdict,
                      zp_error *error);

#endif
