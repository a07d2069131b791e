#include "analysis/exercise/exercise.h"

#include "core/base/memory.h"

enum { USUAL_WALLS = 5, USUAL_WIDTH = 8, USUAL_HEIGHT = 6 };

static bool set_bsp(zp_bsp_exercise *bsp, const zp_exercise_desc *desc, zp_random *random,
                    zp_error *error)
{
    if (desc->plan) {
        bsp->plan = *desc->plan;
        if (!bsp->plan.has_eye)
            zp_place_eye(&bsp->plan, random);
    } else if (!zp_make_up_plan(&bsp->plan, desc->walls ? desc->walls : USUAL_WALLS, random,
                                error)) {
        return false;
    }
    zp_solve_bsp(bsp);
    return true;
}

static bool set_painter(zp_painter_exercise *painter, const zp_exercise_desc *desc,
                        zp_random *random, zp_error *error)
{
    if (!desc->scene)
        zp_make_up_painter(painter, random);
    else if (!zp_faces_of_scene(desc->scene, &painter->faces, error))
        return false;
    zp_solve_painter(painter);
    return true;
}

static bool set_zbuffer(zp_zbuffer_exercise *zbuffer, const zp_exercise_desc *desc,
                        zp_random *random, zp_error *error)
{
    zbuffer->width = desc->width ? desc->width : USUAL_WIDTH;
    zbuffer->height = desc->height ? desc->height : USUAL_HEIGHT;
    if (ZP_MIN(zbuffer->width, zbuffer->height) < ZP_MIN_GRID_SIDE ||
        ZP_MAX(zbuffer->width, zbuffer->height) > ZP_MAX_GRID_SIDE)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a z-buffer to fill in has from %d to %d pixels a side, not %dx%d",
                       ZP_MIN_GRID_SIDE, ZP_MAX_GRID_SIDE, zbuffer->width, zbuffer->height);
    if (!desc->scene)
        zp_make_up_zbuffer(zbuffer, random);
    else if (!zp_faces_of_scene(desc->scene, &zbuffer->faces, error))
        return false;
    if (desc->scene && !desc->screen_space)
        zp_fit_faces_to_grid(zbuffer);
    return zp_solve_zbuffer(zbuffer) > 0 ||
           ZP_FAIL(error, ZP_ERROR_INPUT, "no face covers the centre of any of the %dx%d pixels",
                   zbuffer->width, zbuffer->height);
}

zp_exercise *zp_exercise_create(const zp_exercise_desc *desc, zp_error *error)
{
    zp_exercise *exercise = zp_alloc_zeroed(1, sizeof *exercise, error);
    if (!exercise)
        return NULL;
    exercise->kind = desc->kind;
    exercise->seed = desc->seed;
    zp_random random = {zp_mix_bits(desc->seed)};
    if (desc->kind == ZP_EXERCISE_BSP       ? set_bsp(&exercise->bsp, desc, &random, error)
        : desc->kind == ZP_EXERCISE_PAINTER ? set_painter(&exercise->painter, desc, &random, error)
                                            : set_zbuffer(&exercise->zbuffer, desc, &random, error))
        return exercise;
    free(exercise);
    return NULL;
}
