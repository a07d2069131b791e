/* Edges, lines, points and labels, which are stroked or written over the fills. */
#ifndef ZP_VECTOR_DRAWING_INK_H
#define ZP_VECTOR_DRAWING_INK_H

#include "vector/drawing/drawing.h"
#include "vector/drawing/sight.h"
#include "vector/visible/cell_index.h"

/* Something to be inked, before it is known what hides it. */
typedef struct zp_pen {
    zp_vec2 from, to;
    double from_nearness, to_nearness; /* on the scale of the surfaces' `depth` */
    const zp_edge *edge;               /* or NULL */
    zp_color color;
    float width;
    double error; /* of an edge's ends: see zp_position_error */
} zp_pen;

/* A visible part of one. The item has no path yet. */
typedef struct zp_dab {
    zp_item item;
    zp_vec2 from, to;
    zp_vec2 reach; /* across and down, from any point between those */
    double from_nearness, to_nearness;
} zp_dab;

typedef ZP_ARRAY(zp_dab) zp_dab_array;

/* The plane of a surface, and the most that it can be off. */
typedef struct zp_surface_plane {
    zp_plane plane;
    double error;
} zp_surface_plane;

typedef struct zp_inker {
    const zp_sight *sight;
    zp_drawing *drawing;
    zp_cell_index index;
    zp_dab_array dabs, dashes;
    zp_surface_plane *planes; /* of each surface, while edges are judged by depth */

    zp_index_array nearby; /* cells; this and the rest are scratch */
    ZP_ARRAY(struct zp_stretch) stretches;
    ZP_ARRAY(double) breaks;
    ZP_ARRAY(zp_color) colors;
    zp_corner_array corners;
    ZP_ARRAY(zp_convex) parts;
    ZP_ARRAY(zp_keyed) order;
    zp_path_builder builder;
} zp_inker;

bool zp_add_ink(const zp_sight *sight, zp_drawing *drawing, zp_error *error);

bool zp_ink_edges(zp_inker *inker, zp_error *error);

/* Free `planes` in any case. */
bool zp_find_surface_planes(zp_inker *inker, zp_error *error);

/* What a surface's nearness may be off by, where it has this value. */
double zp_surface_depth_error(const zp_inker *inker, const zp_surface *surface, double nearness);

/* Does an edge lie on a surface, although it is `lead` behind it where it has this nearness? */
bool zp_edge_lies_on(const zp_inker *inker, const zp_pen *pen, const zp_surface *surface,
                     double nearness, double lead);

/* How ink looks under a cell's first `layers`; 0 if they hide it. */
zp_color zp_ink_color(zp_inker *inker, const zp_cell *cell, uint32_t layers, zp_color color,
                      zp_vec2 point);

/* The part of a line from `start` to `end`, which are shares of its length. */
zp_dab zp_dab_of(const zp_pen *pen, double start, double end, zp_color color);

/* Judges a line by its centre. Adds dabs for its visible parts if `solid`, and dashes for the rest
 * if the view has them. */
bool zp_ink_line(zp_inker *inker, const zp_pen *pen, bool solid, zp_error *error);

/* Judges all that a dab covers, and adds it with a clip if some of that is hidden. */
bool zp_ink_area(zp_inker *inker, const zp_dab *dab, const zp_depth_plane *depth, zp_error *error);

/* Joins dabs into as few items as keep nearer ones on top. */
bool zp_stack_dabs(zp_inker *inker, zp_dab_array *dabs, zp_error *error);

#endif
