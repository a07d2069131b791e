/* An exercise to solve on paper, with its solution. */
#ifndef ZP_ANALYSIS_EXERCISE_EXERCISE_H
#define ZP_ANALYSIS_EXERCISE_EXERCISE_H

#include "analysis/exercise/bsp.h"
#include "analysis/exercise/painter.h"
#include "analysis/exercise/zbuffer.h"

typedef enum zp_exercise_kind {
    ZP_EXERCISE_BSP,
    ZP_EXERCISE_PAINTER,
    ZP_EXERCISE_ZBUFFER,
} zp_exercise_kind;

#define ZP_EXERCISE_NAMES "bsp|painter|zbuffer"

/* With neither a plan nor a scene, the seed makes one up. */
typedef struct zp_exercise_desc {
    zp_exercise_kind kind;
    uint32_t seed;
    const zp_plan *plan;   /* for bsp; the seed places the eye if the plan has none */
    const zp_scene *scene; /* for the others, which look down its z axis */
    int walls;             /* of a plan that is made up; 0: 5 */
    int width, height;     /* of the z-buffer; 0: 8 x 6 */
    bool screen_space;     /* the scene is in the z-buffer's pixels, and is not fitted to them */
} zp_exercise_desc;

typedef struct zp_exercise {
    zp_exercise_kind kind;
    uint32_t seed;
    union {
        zp_bsp_exercise bsp;
        zp_painter_exercise painter;
        zp_zbuffer_exercise zbuffer;
    };
} zp_exercise;

/* The caller frees it. */
zp_exercise *zp_exercise_create(const zp_exercise_desc *desc, zp_error *error);

#endif
