/* From loose segments to the long runs that a pen would draw. */
#ifndef ZP_VECTOR_STROKES_POLYLINES_H
#define ZP_VECTOR_STROKES_POLYLINES_H

#include "vector/visible/paths.h"

typedef struct zp_joining {
    double widest_gap; /* between loose ends that are joined, in pixels */
    double shortest;   /* run that is kept */
} zp_joining;

/* Appends a path of the builder's segments, in which every run has some length, and empties it. */
bool zp_join_segments(zp_path_builder *builder, zp_joining joining, zp_path_store *store,
                      zp_path *path, zp_error *error);

/* Reorders the runs from `first_run` on, and turns them round, so that a pen which starts at `pen`
 * travels little between them. It leaves `pen` at the end of the last. */
bool zp_order_for_pen(zp_path_store *store, size_t first_run, zp_vec2 *pen, zp_error *error);

#endif
