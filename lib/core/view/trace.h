/* The textbook algorithms tell a tracer what they do, which is how lessons are recorded and steps
 * counted. Nothing depends on it: a reader can skip every ZP_TRACE. */
#ifndef ZP_CORE_VIEW_TRACE_H
#define ZP_CORE_VIEW_TRACE_H

#include "core/base/rect.h"

struct zp_band;
struct zp_bvh_node;
struct zp_fragment;
struct zp_fragment_list;
struct zp_newell;
struct zp_newell_piece;
struct zp_splitter;
struct zp_run_line;

/* Any function may be NULL. With one thread, they are called in the algorithm's own order. */
typedef struct zp_tracer {
    void *user;

    /* The painter */
    void (*keyed)(void *user, uint32_t shape, double key);
    void (*sorted)(void *user, uint64_t comparisons); /* Newell's algorithm too */

    /* Newell's algorithm. `test` is a zp_newell_test, `one` has the number of its whole, and `by`
     * is NULL if no plane made the cut. */
    void (*compared)(void *user, const struct zp_newell *list, const struct zp_newell_piece *p,
                     const struct zp_newell_piece *q, int test);
    void (*cut)(void *user, const struct zp_newell *list, const struct zp_newell_piece *one,
                const struct zp_newell_piece *other, const struct zp_newell_piece *by);
    void (*painted)(void *user, const struct zp_newell *list, const struct zp_newell_piece *p);

    /* The z-buffer. `depth` is what it would store for the nearness at (x, y). */
    void (*tested)(void *user, uint32_t shape, int x, int y, double nearness, double depth,
                   bool passed);
    /* Depth tests of other kinds: a span against a run, or translucent samples. */
    void (*depths_compared)(void *user, int count);

    /* Ray casting */
    void (*box_tested)(void *user, const struct zp_bvh_node *node);
    void (*polygon_tested)(void *user, uint32_t polygon, bool hit);

    /* Building a BSP tree. Nodes come in pre-order, and `side` is a zp_side. */
    void (*choosing)(void *user, const struct zp_fragment_list *list);
    void (*chosen)(void *user, const struct zp_splitter *splitter);
    void (*classified)(void *user, const struct zp_fragment *fragment, int side);
    void (*split)(void *user, const struct zp_fragment *front, const struct zp_fragment *back);

    /* Walking it */
    void (*entered)(void *user, uint32_t node, bool eye_in_front, uint32_t next_rank);
    void (*ranked)(void *user, uint32_t node, uint32_t first_rank);

    /* The span buffers, once a span of one of the band's pieces has met its scan line. The C-buffer
     * first gives each part that it keeps. */
    void (*kept)(void *user, zp_span part);
    void (*inserted)(void *user, const struct zp_band *band, uint32_t piece, zp_span span,
                     const struct zp_run_line *line);
} zp_tracer;

/* `owner` is a view or a BSP builder. */
#define ZP_TRACE(owner, event, ...)                                   \
    (__builtin_expect((owner)->tracer && (owner)->tracer->event, 0)   \
         ? (owner)->tracer->event((owner)->tracer->user, __VA_ARGS__) \
         : (void)0)

#endif
