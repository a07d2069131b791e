/* Which polygons a painter must draw after which, in one view.
 *
 * A link runs from B to A when A is the right polygon at a pixel that B covers. The links between
 * polygons that do not cross are the graph's edges. A painter is right if it follows them all, and
 * it can unless they form a ring. */
#ifndef ZP_ANALYSIS_COMPARE_PRECEDENCE_H
#define ZP_ANALYSIS_COMPARE_PRECEDENCE_H

#include "analysis/compare/truth.h"

typedef struct zp_link {
    uint32_t from, to;
    uint32_t pixels : 30; /* at stake; a pair may be listed more than once, each with a share */
    uint32_t crosses : 1;
    uint32_t certain : 1; /* `to` is in front by more than rounding; always, in a finished graph */
} zp_link;

typedef struct zp_precedence {
    /* The right picture with its edges snapped as a painter's are, which is the one that it can aim
     * at. That is the z-buffer's if the rays find no fault in it, and otherwise their own. */
    zp_truth snapped;
    uint32_t polygon_count;
    bool *visible;  /* for each polygon: it is right at some pixel, or translucent */
    zp_link *links; /* polygon i is left by links[starts[i]] up to links[starts[i + 1]] */
    size_t *starts;

    /* For each polygon, its strongly connected component: the set of those that must each follow
     * all the others. Every edge leads to the same number or a lower one. */
    uint32_t *components;
} zp_precedence;

typedef enum zp_link_scope {
    ZP_LINK_VISIBLE, /* nothing leads to a hidden polygon, so these hold every ring */
    ZP_LINK_ALL,
} zp_link_scope;

/* Free it even after a failure. */
bool zp_precedence_build(zp_precedence *graph, const zp_truth *truth, zp_link_scope scope,
                         zp_error *error);
void zp_precedence_free(zp_precedence *graph);

/* Sets `components`. */
bool zp_find_components(zp_precedence *graph, zp_error *error);

/* The polygons on a shortest path of edges between two of one component, from `to` back to `from`.
 * The caller frees them. */
uint32_t *zp_find_path(const zp_precedence *graph, uint32_t from, uint32_t to, size_t *length,
                       zp_error *error);

#endif
