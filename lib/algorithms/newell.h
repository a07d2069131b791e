/* The list that Newell's algorithm works on. See newell.c, and algorithms.h for the words. */
#ifndef ZP_ALGORITHMS_NEWELL_H
#define ZP_ALGORITHMS_NEWELL_H

#include "core/view/cutter.h"

/* In samples. An overlap, or a part in front of a plane, that is narrower than this is rounding
 * error. It is far below the 1/256 to which vertices are rounded for filling. */
#define ZP_NEWELL_TOLERANCE (1.0 / 4096)

/* A piece in the list. Its depths are nearnesses, so the larger is the nearer. */
typedef struct zp_newell_piece {
    zp_extent extent;         /* in x and y, as far as it is on the screen */
    double farthest, nearest; /* a part keeps the `farthest` of its whole, and so its place */
    zp_piece outline;
    uint32_t next;               /* in the list */
    uint32_t untested;           /* once they have begun, the piece that its tests have come to */
    uint32_t waiting;            /* if it is marked, the piece that it was moved ahead of */
    bool begun, marked, painted; /* P is marked too, and so are painted pieces */
    zp_depth_plane plane;
} zp_newell_piece;

/* How much nearer P's plane is than Q's, over the screen: 0 on the line where the two cross. Faces
 * that tie have the very same plane, and then the later one counts as nearer. */
static inline zp_half_plane zp_newell_lead(const zp_newell_piece *p, const zp_newell_piece *q)
{
    zp_half_plane lead = {p->plane.a - q->plane.a, p->plane.b - q->plane.b,
                          p->plane.c - q->plane.c};
    if (lead.a == 0 && lead.b == 0 && lead.c == 0)
        lead.c = p->outline.shape > q->outline.shape ? 1 : -1;
    return lead;
}

/* Where P's tests may go on, once they have come to piece `q`: at `q` itself, at a later piece, or
 * at ZP_NONE. The tuned version passes over pieces that are far from P on the screen. */
typedef uint32_t zp_newell_shortcut(void *context, const zp_newell_piece *p, uint32_t q);

/* Set the first three members, and clear the rest. */
typedef struct zp_newell {
    const zp_view *view;
    size_t fragment_budget; /* 0: the default */
    zp_error *error;

    zp_newell_shortcut *shortcut; /* NULL in the plain version */
    void *context;

    ZP_ARRAY(zp_newell_piece) pieces; /* whole ones in sorted order, then parts */
    uint32_t first;                   /* of the list that is not painted yet */
    zp_index_array painted;
    zp_cutter cutter;
    ZP_ARRAY(zp_vec2) part_in_front; /* scratch */
    uint64_t steps;                  /* along the list, which the budget limits */
    zp_newell_stats stats;
} zp_newell;

/* The two halves of the algorithm. Free the list also after a failure. */
bool zp_newell_sort(zp_newell *list);
bool zp_newell_resolve(zp_newell *list, zp_draw_list *order);

static inline void zp_newell_free(zp_newell *list)
{
    free(list->pieces.items);
    free(list->painted.items);
    free(list->part_in_front.items);
    zp_cutter_free(&list->cutter);
}

#endif
