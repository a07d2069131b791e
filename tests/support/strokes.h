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

/* Where a line is checked against rays, and how many of its points showed and were hidden. */
typedef struct line_check {
    int steps;
    double least_lead; /* a point that is closer to a face in depth is skipped */
    double clearance;  /* and so is one within this many pixels of an edge; 0: none is */
    size_t shown, hidden;
} line_check;

/* Adds a line to the scene, which the BSP painter must stroke just where no face is in front. */
void expect_line_as_cast(zp_scene *scene, const zp_view_desc *view, const zp_vec3 ends[2], int seed,
                         line_check *check);

/* As next_version, but only the tuned back ends that make vector drawings. */
bool next_vector_version(version *current);

#endif
