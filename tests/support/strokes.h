/* Measuring the ink of a vector drawing. */
#ifndef ZP_TESTS_STROKES_H
#define ZP_TESTS_STROKES_H

#include "support/drawings.h"
#include "vector/drawing/drawing.h"

typedef struct ink {
    size_t runs, segments, closed_runs;
    double length;
} ink;

typedef struct ink_segment {
    zp_vec2 from, to;
} ink_segment;

typedef ZP_ARRAY(ink_segment) ink_segments;

/* In the order in which they are drawn. The caller frees the items. */
ink_segments segments_of(const zp_drawing *drawing, zp_item_kind kind);
double distance_to_segments(const ink_segments *all, zp_vec2 point);

ink ink_in(const zp_drawing *drawing, zp_item_kind kind);
ink strokes_of(const zp_scene *scene, const char *backend, const zp_view_desc *view,
               zp_drawing_desc desc);

double distance_to_strokes(const zp_drawing *drawing, zp_vec2 point);
/* How far the ends and middles of one drawing's strokes get from the other's strokes. */
double farthest_stroke(const zp_drawing *drawing, const zp_drawing *other);

/* As next_version, but only the tuned back ends that make vector drawings. */
bool next_vector_version(version *current);

#endif
