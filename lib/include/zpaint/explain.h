/* Saying why: one pixel's history, and the polygons behind a back end's worst mistakes. */
#ifndef ZPAINT_EXPLAIN_H
#define ZPAINT_EXPLAIN_H

#include <zpaint/compare.h>

ZP_BEGIN_API

/* A few words or sentences for people. They hold names from the scene, which may be any bytes.
 * So that they fit, a name ends in an ellipsis past 60 bytes; zp_scene_get_object has all of it.
 * They are empty if memory runs out. */
typedef struct zp_words {
    char text[1024];
} zp_words;

/* As in: face 3 of "roof" (line 41). ZP_NONE is "the background". */
zp_words zp_polygon_words(const zp_scene *scene, uint32_t polygon);
/* What a cause means, in a clause. */
const char *zp_cause_meaning(zp_cause cause);

/* A pixel's history */

typedef struct zp_pixel_face {
    uint32_t polygon;
    double depth;    /* along the view direction, at the pixel's centre */
    double sort_key; /* the painter's, with the view's key */
} zp_pixel_face;

typedef enum zp_fate {
    ZP_FATE_HIDDEN,
    ZP_FATE_SHOWN,
    ZP_FATE_BLENDED, /* translucent, and part of the colour */
} zp_fate;

/* When a back end came to one face at this pixel, and what became of it. */
typedef struct zp_pixel_turn {
    size_t number; /* from 1, among the `turn_count`; 0: never, or the back end does not say */
    zp_fate fate;
} zp_pixel_turn;

typedef struct zp_pixel_report {
    const zp_backend *backend;
    /* The pieces in its order. One that compares depths takes them as the plain z-buffer does. */
    size_t turn_count;
    zp_pixel_turn *turns;     /* one for each face; NULL for a back end that hides nothing */
    uint32_t shown, expected; /* as in its verdict */
    zp_cause cause;
} zp_pixel_report;

typedef struct zp_pixel_history {
    int x, y;
    size_t face_count;
    zp_pixel_face *faces; /* all that the pixel's ray hits or a back end shows, front first */
    size_t report_count;
    zp_pixel_report *reports; /* one for each verdict */
} zp_pixel_history;

/* (0, 0) is the top left pixel. It costs a frame or two of each of the comparison's renderers,
 * which must still exist. */
zp_pixel_history *zp_explain_pixel(const zp_comparison *comparison, int x, int y, zp_error *error);
void zp_pixel_history_destroy(zp_pixel_history *history); /* accepts NULL */

/* The worst mistakes */

typedef struct zp_finding_face {
    uint32_t polygon; /* ZP_NONE for the background */
    double sort_key;  /* the painter's, with the view's key */
    size_t turn;      /* in the back end's order, from 1; 0 if it has none */
} zp_finding_face;

/* A polygon of a ring, and a pixel where it covers the one before it. */
typedef struct zp_ring_step {
    zp_finding_face face;
    int x, y;
    double depth, covered_depth;
} zp_ring_step;

/* One face shown in place of another. A painter sorts the parts of a concave or bent face one by
 * one; their pixels are added up here, and the two parts that lose most stand for them. */
typedef struct zp_finding {
    zp_cause cause;
    size_t pixels;
    size_t polygon_pairs; /* how many are added up */
    zp_finding_face shown, expected;
    int x, y;                           /* a pixel in the midst of those lost */
    double shown_depth, expected_depth; /* there, along the view direction */

    bool coplanar, keys_tie;
    unsigned better_keys; /* bit k is set if zp_sort_key k puts the two in the right order */
    zp_vec3 crossing[2];  /* of an intersection: the ends of its line */

    /* Of a cycle: a shortest ring, from `expected` to `shown`. Each polygon covers part of the one
     * before it, and the first covers the last. `pixels` is for all of the ring. */
    zp_ring_step *ring;
    size_t ring_length;
} zp_finding;

typedef struct zp_object_finding {
    uint32_t shown, expected; /* objects, or ZP_NONE for the background */
    zp_cause cause;
    size_t pixels;
} zp_object_finding;

typedef struct zp_explanation {
    const zp_comparison *comparison;
    const zp_verdict *verdict;
    size_t pair_count; /* of faces that are wrong somewhere */
    size_t finding_count, object_finding_count;
    zp_finding *findings; /* both the worst first */
    zp_object_finding *object_findings;
} zp_explanation;

typedef struct zp_explain_desc {
    const zp_comparison *comparison; /* with causes; it and its renderers outlive the result */
    size_t verdict;                  /* which of them */
    size_t most;                     /* findings; 0: five */
    bool one_pixel;                  /* only the finding that pixel (x, y) is part of, if any */
    int x, y;
} zp_explain_desc;

zp_explanation *zp_explain(const zp_explain_desc *desc, zp_error *error);
void zp_explanation_destroy(zp_explanation *explanation); /* accepts NULL */

/* A finding in plain sentences. */
typedef struct zp_finding_words {
    zp_words what, why, fix;
} zp_finding_words;

zp_finding_words zp_describe_finding(const zp_explanation *explanation, const zp_finding *finding);

ZP_END_API

#endif
