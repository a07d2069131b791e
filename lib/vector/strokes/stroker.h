/* Edges, lines, points and labels, which are stroked or written over the fills. */
#ifndef ZP_VECTOR_STROKES_STROKER_H
#define ZP_VECTOR_STROKES_STROKER_H

#include "vector/drawing/drawing.h"
#include "vector/drawing/visible_set.h"
#include "vector/visible/cell_index.h"

/* A line to be stroked, before it is known what hides it. */
typedef struct zp_screen_line {
    zp_vec2 from, to;
    double from_nearness, to_nearness; /* on the scale of the surfaces' `depth` */
    const zp_edge *edge;               /* or NULL */
    zp_color color;
    float width;
    double error; /* of an edge's ends: see zp_position_error */
} zp_screen_line;

static inline double zp_line_nearness(const zp_screen_line *line, double t)
{
    return line->from_nearness + (line->to_nearness - line->from_nearness) * t;
}

/* A visible part of one. The item has no path yet. */
typedef struct zp_visible_segment {
    zp_item item;
    zp_vec2 from, to;
    zp_vec2 reach; /* across and down, from any point between those */
    double from_nearness, to_nearness;
} zp_visible_segment;

typedef ZP_ARRAY(zp_visible_segment) zp_visible_segments;

/* The plane of a surface, and the most that it can be off. */
typedef struct zp_surface_plane {
    zp_plane plane;
    double error;
} zp_surface_plane;

typedef struct zp_stroker {
    const zp_visible_set *visible;
    zp_drawing *drawing;
    zp_cell_index index;
    zp_visible_segments segments, dashes;
    zp_surface_plane *planes; /* of each surface, while edges are judged by depth */

    zp_index_array nearby; /* cells; this and the rest are scratch */
    ZP_ARRAY(struct zp_line_part) line_parts;
    ZP_ARRAY(double) breaks;
    ZP_ARRAY(zp_color) colors;
    zp_corner_array corners;
    ZP_ARRAY(zp_convex) parts;
    ZP_ARRAY(zp_keyed) order;
    zp_path_builder builder;
} zp_stroker;

bool zp_add_strokes(const zp_visible_set *visible, zp_drawing *drawing, zp_error *error);

bool zp_stroke_edges(zp_stroker *stroker, zp_error *error);

/* Free `planes` in any case. */
bool zp_find_surface_planes(zp_stroker *stroker, zp_error *error);

/* What a surface's nearness may be off by, where it has this value. */
double zp_surface_depth_error(const zp_stroker *stroker, const zp_surface *surface,
                              double nearness);

/* Does an edge lie on a surface, although it is `lead` behind it where it has this nearness? */
bool zp_edge_lies_on(const zp_stroker *stroker, const zp_screen_line *line,
                     const zp_surface *surface, double nearness, double lead);

/* How a stroke looks under a cell's first `layers`; 0 if they hide it. */
zp_color zp_stroke_color(zp_stroker *stroker, const zp_cell *cell, uint32_t layers, zp_color color,
                         zp_vec2 point);

/* The part of a line from `start` to `end`, which are shares of its length. */
zp_visible_segment zp_visible_part(const zp_screen_line *line, double start, double end,
                                   zp_color color);

/* Judges a line by its centre. Adds segments for its visible parts if `solid`, and dashes for the
 * rest if the view has them. */
bool zp_stroke_thin(zp_stroker *stroker, const zp_screen_line *line, bool solid, zp_error *error);

/* Judges all that a segment covers, and adds it with a clip if some of that is hidden. */
bool zp_stroke_wide(zp_stroker *stroker, const zp_visible_segment *segment,
                    const zp_depth_plane *depth, zp_error *error);

/* Joins segments into as few items as keep nearer ones on top. */
bool zp_merge_segments(zp_stroker *stroker, zp_visible_segments *segments, zp_error *error);

#endif
