/* A BSP tree of one tile of the screen, and the stack of pieces over each of its leaves. */
#ifndef ZP_VECTOR_VISIBLE_BEAM_TREE_H
#define ZP_VECTOR_VISIBLE_BEAM_TREE_H

#include "core/base/sort.h"
#include "vector/visible/map.h"

enum { ZP_FEW_PIECES = 400 }; /* not worth halving a tile for, or balancing its tree */

typedef enum zp_beam_kind { ZP_BEAM_OPEN, ZP_BEAM_CLOSED, ZP_BEAM_FORK } zp_beam_kind;

typedef struct zp_beam {
    zp_beam_kind kind;
    zp_extent bounds; /* of all that is still open in it, or more */
    union {
        struct { /* of a fork */
            zp_line line;
            uint32_t inside, outside;
        };
        struct {
            zp_convex outline;
            uint32_t last_layer; /* the farthest, or ZP_NONE */
        };
    };
} zp_beam;

/* One piece in a stack. Stacks that have the same pieces in front share those layers. */
typedef struct zp_beam_layer {
    uint32_t piece, nearer;
    uint32_t count;      /* with those in front */
    float transmittance; /* the same */
} zp_beam_layer;

/* Start from {0} and a `desc`. One tile hands its memory on to the next. */
typedef struct zp_beams {
    const zp_map_desc *desc;
    uint32_t next_line; /* a name for a cut that is along no piece's side */
    uint32_t line_step;

    ZP_ARRAY(zp_beam) nodes;
    ZP_ARRAY(zp_beam_layer) layers;
    zp_corner_array corners;
    size_t open_count;
    size_t steps, inserted; /* nodes visited and pieces, in all tiles */

    ZP_ARRAY(zp_line) sides; /* of the piece in hand; this and the rest are scratch */
    zp_corner_array piece;
    ZP_ARRAY(zp_keyed) lengths;
    zp_index_array waiting, visited, behind;
} zp_beams;

void zp_beams_free(zp_beams *beams);

static inline bool zp_beam_is_hidden(const zp_beams *beams, const zp_beam *leaf)
{
    return leaf->last_layer != ZP_NONE &&
           beams->layers.items[leaf->last_layer].transmittance < ZP_MIN_TRANSMITTANCE;
}

/* Makes a leaf a fork if `line` runs through it. Each of `sides`, inside first, gets the leaf that
 * is there, or ZP_NONE. */
bool zp_beam_split(zp_beams *beams, uint32_t leaf, const zp_line *line, uint32_t sides[2],
                   zp_error *error);

/* Puts a piece at the back of a leaf's stack, unless that hides it. */
bool zp_beam_push(zp_beams *beams, uint32_t leaf, uint32_t piece, zp_error *error);

/* True if all over a leaf, its stack hides whatever is no nearer than `depth`. */
bool zp_beam_hides(const zp_beams *beams, const zp_beam *leaf, const zp_depth_plane *depth);

/* Puts a piece that covers a leaf in its place in the stack, and cuts where that place changes. */
bool zp_beam_interleave(zp_beams *beams, uint32_t leaf, uint32_t piece, zp_error *error);

/* Appends the cells of a four-cornered tile to `map`. `pieces` lists the nearest first. */
bool zp_beams_trace(zp_beams *beams, const zp_corner tile[4], const uint32_t *pieces, size_t count,
                    zp_map *map, zp_error *error);

#endif
