/* Culling, clipping and projecting shapes into a list of pieces. */
#ifndef ZP_CORE_VIEW_DRAW_LIST_H
#define ZP_CORE_VIEW_DRAW_LIST_H

#include "core/base/clipping.h"
#include "core/scene/mesh.h"
#include "core/view/view.h"

static inline const zp_vec2 *zp_piece_points(const zp_draw_list *list, const zp_piece *piece)
{
    return &list->points.items[piece->first_point];
}

/* It keeps its memory. */
static inline void zp_draw_list_clear(zp_draw_list *list)
{
    list->pieces.count = list->points.count = 0;
}

/* The samples that an outline may cover. */
zp_rect zp_outline_bounds(const zp_vec2 *points, size_t count, zp_rect within);

/* Writes the part of an outline where `side` has this sign, and returns how many corners it has.
 * `part` has room for twice `count`. */
static inline size_t zp_cut_outline(const zp_vec2 *points, size_t count, const zp_depth_plane *side,
                                    double sign, zp_vec2 *part)
{
    const zp_half_plane kept = {sign * side->a, sign * side->b, sign * side->c};
    return zp_clip_to_half_plane(points, count, kept, part);
}

/* Appends polygon `fragment` of `mesh`, which is a part of the scene's polygon `polygon`. */
bool zp_draw_list_add_fragment(zp_draw_list *list, const zp_view *view, const zp_mesh *mesh,
                               uint32_t fragment, uint32_t polygon, zp_error *error);

/* Appends a piece that is on the screen already. `points` must not be the list's own. */
bool zp_draw_list_add_outline(zp_draw_list *list, uint32_t shape, const zp_vec2 *points,
                              size_t count, zp_error *error);

static inline bool zp_draw_list_copy(zp_draw_list *list, const zp_draw_list *from,
                                     const zp_piece *piece, zp_error *error)
{
    return zp_draw_list_add_outline(list, piece->shape, zp_piece_points(from, piece),
                                    piece->point_count, error);
}

/* Appends every shape in file order, skipping whole objects that are out of view. */
bool zp_draw_list_add_all(zp_draw_list *list, const zp_view *view, zp_error *error);

bool zp_draw_list_add_sprites(zp_draw_list *list, const zp_view *view, zp_error *error);

/* The pieces that come before `limit`, which it fills in; all of them if that is NULL. A back end
 * that reads its list `backwards` gets the end. The result shares the list's memory. */
zp_draw_list zp_draw_list_until(const zp_draw_list *list, const zp_view *view, zp_draw_limit *limit,
                                bool backwards);

/* Appends the pieces for items `first` up to `end` of some sequence. */
typedef bool zp_list_builder(const void *context, size_t first, size_t end, zp_draw_list *list,
                             zp_error *error);

/* Appends the pieces for `count` items in order, sharing the work among the view's threads. */
bool zp_draw_list_build(zp_draw_list *list, const zp_view *view, size_t count,
                        zp_list_builder *build, const void *context, zp_error *error);

#endif
