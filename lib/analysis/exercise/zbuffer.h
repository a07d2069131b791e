/* A z-buffer that is small enough to fill in by hand. */
#ifndef ZP_ANALYSIS_EXERCISE_ZBUFFER_H
#define ZP_ANALYSIS_EXERCISE_ZBUFFER_H

#include "analysis/exercise/faces.h"

enum { ZP_MIN_GRID_SIDE = 3, ZP_MAX_GRID_SIDE = 16, ZP_NO_FACE = -1 };

/* Pixel (x, y) has its centre at (x + 0.5, y + 0.5), and y runs up. */
typedef struct zp_zbuffer_exercise {
    int width, height;
    zp_paper_faces faces;
    int shown[ZP_MAX_GRID_SIDE][ZP_MAX_GRID_SIDE]; /* by y and x: a face, or ZP_NO_FACE */
} zp_zbuffer_exercise;

/* A centre on an edge goes to the face below it or to its right, as in zpaint's pictures. */
bool zp_face_covers_pixel(const zp_paper_face *face, int x, int y);

static inline double zp_face_depth_at_pixel(const zp_paper_face *face, int x, int y)
{
    return zp_face_depth(face, (zp_vec2){x + 0.5, y + 0.5});
}

/* All need the size. */
void zp_make_up_zbuffer(zp_zbuffer_exercise *zbuffer, zp_random *random);
/* Scales x and y, unless the faces are in the grid's pixels already. */
void zp_fit_faces_to_grid(zp_zbuffer_exercise *zbuffer);
/* Of two faces at one depth, the later wins. Returns how many pixels are covered. */
int zp_solve_zbuffer(zp_zbuffer_exercise *zbuffer);

#endif
