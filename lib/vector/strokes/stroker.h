/* Edges, lines, points and labels, which are stroked or written over the fills. */
#ifndef ZP_VECTOR_STROKES_STROKER_H
#define ZP_VECTOR_STROKES_STROKER_H

#include "vector/drawing/drawing.h"
#include "vector/drawing/visible_set.h"
#include "vector/strokes/feature_edges.h"
#include "vector/visible/cell_index.h"

/* In pixels. */
#define ZP_SAME_DEPTH (1.0 / 64) /* measured along the view direction */
#define ZP_CELL_REACH 1e-3       /* a cell judges this far beyond itself, so no line slips by */
#define ZP_SHORTEST_PART 0.05    /* less of a line is rounding where it touches something */

/* A line to be stroked, before it is known what hides it. */
typedef struct zp_screen_line {
    zp_vec2 from, to;
    double from_nearness, to_nearness; /* on the scale of the surfaces' `depth` */
    zp_line_style style;
    zp_line_role role;
    bool of_faces;              /* and not one of the scene's own lines */
    const zp_winged_edge *edge; /* or NULL */
    double error;               /* of an edge's ends: see zp_position_error */
    double margin;              /* at which flanks.c looks beside it, in pixels; 0: it does not */
} zp_screen_line;

static inline double zp_line_nearness(const zp_screen_line *line, double t)
{
    return line->from_nearness + (line->to_nearness - line->from_nearness) * t;
}

/* A part of one that does not simply have its own colour; 0 if it is hidden. */
typedef struct zp_line_part {
    double start, end;
    zp_color color;
} zp_line_part;

#define ZP_NO_LINE 1u /* in place of that colour: neither drawn nor dashed */

/* A visible part of a line. The item has no path yet. */
typedef struct zp_visible_segment {
    zp_item item;
    zp_vec2 from, to;
    zp_vec2 reach; /* across and down, from any point between those */
    double from_nearness, to_nearness;
    bool of_faces; /* and not tinted by glass, so its order among other such does not matter */
    bool is_outline;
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
    zp_visible_segments segments;
    zp_line_rule rule;             /* for line art */
    zp_vec2 pen;                   /* where the last path ended */
    zp_surface_plane *planes;      /* of each surface, while edges are judged by depth */
    struct zp_occluder *occluders; /* for each node of `index`; NULL until one is needed */

    zp_index_array nearby; /* cells; this and the rest are scratch */
    ZP_ARRAY(zp_interval) exposed;
    ZP_ARRAY(zp_line_part) line_parts;
    ZP_ARRAY(struct zp_flank) flanks;
    ZP_ARRAY(double) breaks;
    ZP_ARRAY(zp_color) colors;
    zp_corner_array corners;
    ZP_ARRAY(zp_convex) parts;
    ZP_ARRAY(zp_keyed) order;
    zp_path_builder builder;
} zp_stroker;

/* In line art, a face that is seen edge-on hides nothing and crosses nothing. */
static inline bool zp_is_mere_line(const zp_stroker *stroker, const zp_surface *surface)
{
    return stroker->rule.facings && surface->shape < stroker->visible->view.polygon_count &&
           stroker->rule.facings[surface->shape] == 0;
}

bool zp_add_strokes(const zp_visible_set *visible, zp_drawing *drawing, zp_error *error);

bool zp_stroke_edges(zp_stroker *stroker, zp_error *error);
bool zp_stroke_crossings(zp_stroker *stroker, zp_error *error);

bool zp_add_line_part(zp_stroker *stroker, zp_line_part part, zp_error *error);

/* Sets `nearby`, and may add `line_parts` that are hidden. Where an end is left out of the search,
 * `judged` is narrowed. */
bool zp_find_nearby_cells(zp_stroker *stroker, const zp_screen_line *line, zp_interval *judged,
                          zp_error *error);

/* Sets `exposed` to the parts of `searched` where a line may show, in order and apart. Elsewhere
 * every cell within `reach` hides it. */
bool zp_find_exposed_parts(zp_stroker *stroker, const zp_screen_line *line, zp_interval searched,
                           double reach, zp_error *error);

/* Adds `line_parts` where the cells that are `nearby` show one surface on both sides of an edge. */
bool zp_judge_by_flanks(zp_stroker *stroker, const zp_screen_line *line, zp_error *error);

/* In pixels: beyond the cracks and slivers that an error in a vertex leaves at this nearness. */
double zp_rounding_margin(const zp_view *view, double error, double nearness);

/* Free `planes` in any case. */
bool zp_find_surface_planes(zp_stroker *stroker, zp_error *error);

static inline const zp_surface_plane *zp_plane_of_surface(const zp_stroker *stroker,
                                                          const zp_surface *surface)
{
    return &stroker->planes[surface - stroker->visible->surfaces.items];
}

/* What a surface's nearness may be off by, where it has this value. */
double zp_surface_depth_error(const zp_stroker *stroker, const zp_surface *surface,
                              double nearness);

/* Does an edge lie on a surface, although it is `lead` behind it where it has this nearness? */
bool zp_edge_lies_on(const zp_stroker *stroker, const zp_screen_line *line,
                     const zp_surface *surface, double nearness, double lead);

/* How a stroke looks under a cell's first `layers`; 0 if they hide it. */
zp_color zp_stroke_color(zp_stroker *stroker, const zp_cell *cell, uint32_t layers, zp_color color,
                         zp_vec2 point);

void zp_sort_intervals(zp_interval *intervals, size_t count); /* by their starts */

/* The part of a line from `start` to `end`, which are shares of its length. */
zp_visible_segment zp_visible_part(const zp_screen_line *line, double start, double end,
                                   zp_color color);

zp_visible_segment zp_part_of_segment(const zp_visible_segment *whole, double start, double end);

/* Judges a line by its centre, and adds the segments that its role calls for. */
bool zp_stroke_thin(zp_stroker *stroker, const zp_screen_line *line, zp_error *error);

/* Judges all that a segment covers, and adds it with a clip if some of that is hidden. */
bool zp_stroke_wide(zp_stroker *stroker, const zp_visible_segment *segment,
                    const zp_depth_plane *depth, zp_error *error);

/* In pixels. Two such strokes that are no farther apart look like one. */
static inline double zp_widest_gap(const zp_item *stroke)
{
    return stroke->kind == ZP_ITEM_DASHES ? stroke->size : fmin(stroke->size / 4, 0.5);
}

/* Leaves no segment on top of another that looks the same, and no dashes on top of any. The dashes
 * then come last. */
bool zp_merge_coincident(zp_visible_segments *segments, zp_error *error);

/* Joins the stroker's segments into as few items as keep nearer ones on top. */
bool zp_add_stroke_items(zp_stroker *stroker, zp_error *error);

#endif
