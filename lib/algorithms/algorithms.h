/* The plain algorithms, one to a file. Each decides what is in front, and nothing else: camera,
 * clipping, scan conversion and colour are done for it, in lib/core. This page tells what
 * painter.c, newell.c, zbuffer.c and bsp.c use of those.
 *
 * In every file
 *   view        one frame's camera, and its settings in view->desc
 *   depth, z    distance from the eye along the view direction: larger is farther
 *   shape       a number below zp_view_shape_count. First come the scene's convex polygons, as
 *               given (the "scene order"); then its lines, points and labels, as flat shapes
 *   piece       a shape, or a part of one, once it is clipped and projected onto the screen
 *   draw list   pieces in painting order. The 2D library Cairo fills each over those before it
 *   error       a function that fails returns false or NULL, and says why in here
 *   ZP_NONE     the number that means "none"
 *   zp_alloc    room for count * size bytes, not cleared; NULL only on failure
 *   ZP_TRACE    records a step for `zpaint steps` and `zpaint bench`; skip it when reading
 *
 * For the painter
 *   zp_view_sort_key    one depth for a shape: the mean of its vertices' or, if the view asks,
 *                       the nearest or the farthest
 *   zp_round_sort_key   rounds that to a float, measured from the front of the scene, so that
 *                       two keys which differ only by rounding error become equal
 *   zp_draw_list_add    clips and projects a shape, and appends what is left of it, if anything
 *
 * For Newell's algorithm, whose list is in newell.h
 *   plane               a piece's nearness (see below) as ax + by + c over the screen
 *   zp_half_plane       any such ax + by + c; zp_range_over gives its least and greatest value
 *   zp_outlines_overlap do two convex outlines share some area?
 *   zp_cut_piece        cuts an outline in two along a line, and remembers the new vertices
 *   zp_cutter_copy      appends a piece to a draw list, with those that lie on its edges: no cracks
 *
 * For the z-buffer
 *   sample      a point where visibility is decided: one in each pixel, or 4 or 16 for smooth
 *               edges. x and y count samples
 *   band        a few rows of samples (band->area), with the pieces that reach into them in
 *               scene order. Drawing band by band keeps the buffer small
 *   span        the samples x0 <= x < x1 of row y
 *   nearness    what is stored in place of z: 1/z in perspective, -z in a parallel view
 *   zp_band_scan_piece     gives a piece's spans, and in `depth` its nearness: ax + by + c
 *   zp_depth_at            works that out at a point of the screen
 *   zp_backdrop            one sample of a z-buffer: the nearness so far, and whose it is
 *   zp_band_index          where sample (x, y) is in an array that holds the band row by row
 *   zp_depth_format        the bits of a stored nearness: all, unless --depth-bits asks for few
 *   zp_quantize            rounds a nearness to those. Few bits show z-fighting
 *   zp_band_write_sample   gives a sample the piece's colour there, blended if it is translucent
 *   zp_blend_translucent   sorts and blends the band's translucent pieces at each sample, in
 *                          front of the z-buffer. It needs that buffer's shapes to decide ties
 *
 * For the BSP tree
 *   fragment    a polygon, or a part split from one, with `vertex_count` vertices
 *   zp_vertex   a position and a number. The builder numbers new ones, to close cracks later
 *   splitter    a plane, whose normal points to its front. splitter->fragment is the one that
 *               it was taken from, or NULL: `--splitter best` also offers other planes
 *   zp_side     ZP_FRONT, ZP_BACK, ZP_COPLANAR or ZP_SPANNING: 0 up to ZP_SIDE_COUNT - 1
 *   tree        nodes.items[root] and those below it. A node has a plane, the numbers of its
 *               `front` and `back` children, and a run of fragments that lie in its plane
 *   builder     the tree so far, and the `error`. It owns all fragments, so a failure leaks none
 *   zp_thick_plane_for       a splitter as a fragment meets it: with a thickness that suits it
 *   zp_signed_distance       of a vertex from that: above 0 in front, below 0 behind, 0 within
 *   zp_splitter_along        the splitter in the plane of a list's fragment number i
 *   zp_bsp_add_node          a node with no children or fragments yet. It fails if the tree has
 *                            grown too deep for the stack, or has too many fragments
 *   zp_bsp_store             copies a fragment into the newest node, and recycles its memory
 *   zp_bsp_new_part          an empty fragment of the same polygon, with room for any split
 *   zp_bsp_new_vertex        the vertex at a + t(b - a)
 *   zp_view_is_in_front_of   is the eye in front of a plane? In a parallel view it is infinitely
 *                            far off. If it is in the plane, either answer gives a right order
 *   zp_bsp_list_pieces       projects fragments in a given order. Lines, points and labels are
 *                            not in the tree: it sends them down it, to find their places */
#ifndef ZP_ALGORITHMS_ALGORITHMS_H
#define ZP_ALGORITHMS_ALGORITHMS_H

#include "core/bsp_tree/builder.h"
#include "core/raster/bands.h"
#include "core/view/trace.h"

/* Painters fill `list` from back to front. */
bool zp_painter_order(const zp_view *view, zp_draw_list *list, zp_error *error);
bool zp_bsp_order(const zp_bsp *tree, const zp_view *view, zp_draw_list *list, zp_error *error);
bool zp_wireframe_order(const zp_view *view, zp_draw_list *list, zp_error *error);

/* The others write the samples of a band. `context` is for back ends from outside, which have the
 * same form. */
bool zp_zbuffer_draw_band(zp_band *band, const void *context, zp_error *error);
bool zp_cbuffer_draw_band(zp_band *band, const void *context, zp_error *error);
bool zp_sbuffer_draw_band(zp_band *band, const void *context, zp_error *error);

/* A way to choose the splitter for a list that is not empty. Each side of it must get fewer
 * fragments than the list has. `context` is for a rule that needs data, such as the names after
 * --splitter. */
typedef struct zp_splitter_rule {
    zp_splitter (*choose)(const zp_fragment_list *list, const void *context);
    const void *context;
} zp_splitter_rule;

zp_splitter zp_choose_first(const zp_fragment_list *list, const void *context);
zp_splitter zp_choose_fewest_splits(const zp_fragment_list *list, const void *context);

/* Builds the tree of builder->polygons, which are all the scene's. */
bool zp_bsp_build_tree(zp_bsp_builder *builder, zp_splitter_rule rule);
/* Fills `order` with the numbers of all the tree's fragments, from back to front. */
void zp_bsp_walk(const zp_bsp *tree, const zp_view *view, uint32_t *order);

#endif
