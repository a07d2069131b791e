/* The plain algorithms, one to a file. Each decides what is in front, and nothing else: camera,
 * clipping, scan conversion and colour are done for it, in lib/core. This page is all that you need
 * to know of those to read painter.c, zbuffer.c and bsp.c.
 *
 * In every file
 *   view             one frame's camera and settings (view->desc)
 *   shape            a number: one of the scene's convex polygons in the order of its file or,
 *                    after those, a line, point or label turned to face the camera
 *   piece            a shape, or a part of one, clipped and projected onto the screen
 *   draw list        pieces in painting order; Cairo fills each over those before it
 *   ZP_NONE          the number that means "none"
 *   error            a function that fails returns false or NULL, and says why in here
 *   zp_alloc         calloc's arguments, but the memory is not cleared; release it with free
 *   array.items      a growing array of array.count items
 *   ZP_TRACE         tells a lesson what happens, if one is being recorded; skip it when reading
 *
 * For the painter
 *   zp_view_sort_key   the mean depth of a shape's vertices or, as asked, the nearest or farthest
 *   zp_round_sort_key  a key as a float, in the same order, so that keys tie which only arithmetic
 *                      made unequal
 *   zp_draw_list_add   clips and projects a shape, and appends it unless it is culled
 *
 * For the z-buffer
 *   sample           a point where visibility is decided: a pixel's centre, or one of 4 or 16 in it
 *   band             some rows of samples (band->area), with the pieces that reach into them in the
 *                    order of the file. A picture is drawn band by band
 *   span             the samples x0 <= x < x1 of row y
 *   nearness         what stands for depth: 1/z in perspective, -z in a parallel view. Larger is
 *                    nearer, and across a polygon it is linear on the screen, as z is not
 *   zp_band_scan_piece    gives a piece's spans, and its nearness as a plane: a * x + b * y + c
 *   zp_depth_at           that plane's value at a point of the screen
 *   zp_backdrop           one sample of a z-buffer: a nearness, and the shape that it belongs to
 *   zp_band_index         where sample (x, y) is in an array that holds the band row by row
 *   zp_quantize           rounds a nearness to --depth-bits; without that it changes nothing
 *   zp_band_write_sample  gives a sample the piece's colour there, blended if it is translucent
 *   zp_blend_translucent  blends the band's translucent pieces from far to near, leaving out what
 *                         the z-buffer hides
 *
 * For the BSP tree
 *   fragment         a polygon, or a part cut from one: vertices[0 .. vertex_count - 1]
 *   splitter         the plane that divides a cell of space. Its normal points to its front, and
 *                    splitter->fragment is the one whose plane it is, if any
 *   tree             tree->nodes, each with a plane, the numbers of its `front` and `back` child,
 *                    and the fragments in its plane: `fragment_count` from `first_fragment` on
 *   builder          the tree so far, and the memory for fragments
 *   zp_distance_from       how to measure one fragment's vertices from a splitter
 *   zp_signed_distance     a vertex's distance: above 0 in front, below 0 behind, and exactly 0 if
 *                          it is so near that only rounding could say which
 *   zp_splitter_along      the splitter in the plane of a list's fragment
 *   zp_bsp_add_node        a node with no children or fragments yet. It fails if the tree has grown
 *                          too deep for the stack, or has too many fragments
 *   zp_bsp_append          puts a fragment at the end of a list
 *   zp_bsp_store           puts a fragment in the newest node, and frees it
 *   zp_bsp_new_part        an empty fragment of the same polygon, with room for half of a split
 *   zp_bsp_new_vertex      the vertex a share t of the way from one vertex to another
 *   zp_bsp_list_pieces     projects fragments in a given order, and fits the lines and labels in */
#ifndef ZP_ALGORITHMS_ALGORITHMS_H
#define ZP_ALGORITHMS_ALGORITHMS_H

#include "core/bsp_tree/builder.h"
#include "core/raster/bands.h"
#include "core/view/trace.h"

/* The painters append every shape to `list`, the first to be painted first. */
bool zp_painter_order(const zp_view *view, zp_draw_list *list, zp_error *error);
bool zp_bsp_order(const zp_bsp *tree, const zp_view *view, zp_draw_list *list, zp_error *error);
bool zp_wireframe_order(const zp_view *view, zp_draw_list *list, zp_error *error);

/* The others write the samples of one band. None uses its `context`. */
zp_band_drawer zp_zbuffer_draw_band, zp_cbuffer_draw_band, zp_sbuffer_draw_band;

/* A way to choose the splitter for a list that is not empty. `context` is the function's own. */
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
