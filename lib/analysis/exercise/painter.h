/* The painter's algorithm on a few faces: its keys, its order, and where it goes wrong. */
#ifndef ZP_ANALYSIS_EXERCISE_PAINTER_H
#define ZP_ANALYSIS_EXERCISE_PAINTER_H

#include <zpaint/compare.h>

#include "analysis/exercise/faces.h"

/* Convex, with room for what clipping a face by another and by a line can leave. */
typedef struct zp_paper_region {
    zp_vec2 corners[4 * ZP_MAX_PAPER_CORNERS];
    size_t count; /* 0 if it has no area */
} zp_paper_region;

/* Where the two overlap and `near` is the nearer. */
zp_paper_region zp_region_in_front(const zp_paper_face *near, const zp_paper_face *far);

/* `covering` is painted later, over a part of `covered` that is nearer. */
typedef struct zp_painter_mistake {
    size_t covering, covered;
    zp_cause cause; /* intersection, cycle or sort key */
    zp_vec2 point;  /* within that part; a grid point if there is one */
} zp_painter_mistake;

typedef struct zp_painter_mistakes {
    zp_painter_mistake items[ZP_MAX_PAPER_FACES * (ZP_MAX_PAPER_FACES - 1) / 2];
    size_t count;
} zp_painter_mistakes;

void zp_find_painter_mistakes(const zp_paper_faces *faces, const size_t *order,
                              zp_painter_mistakes *mistakes);

typedef struct zp_painter_exercise {
    zp_paper_faces faces;
    double keys[ZP_MAX_PAPER_FACES];  /* the mean z of each face's corners */
    size_t order[ZP_MAX_PAPER_FACES]; /* the farthest first, and of equals the earlier */
    zp_painter_mistakes mistakes;
} zp_painter_exercise;

double zp_painter_key(const zp_paper_face *face);
void zp_make_up_painter(zp_painter_exercise *painter, zp_random *random);
void zp_solve_painter(zp_painter_exercise *painter);

#endif
