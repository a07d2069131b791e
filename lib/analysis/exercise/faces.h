/* A few convex faces seen down the z axis, with x to the right and y up. A larger z is nearer. */
#ifndef ZP_ANALYSIS_EXERCISE_FACES_H
#define ZP_ANALYSIS_EXERCISE_FACES_H

#include <zpaint/scene.h>

#include "core/base/clipping.h"
#include "core/base/random.h"

enum { ZP_MAX_PAPER_FACES = 12, ZP_MAX_PAPER_CORNERS = 8 };

/* Sums of a few small numbers that differ by less are equal. */
#define ZP_PAPER_EPSILON 1e-9

typedef struct zp_paper_face {
    zp_vec2 corners[ZP_MAX_PAPER_CORNERS]; /* counter-clockwise */
    size_t count;
    zp_half_plane depth; /* z = a * x + b * y + c */
} zp_paper_face;

/* They are named A, B, C ... */
typedef struct zp_paper_faces {
    zp_paper_face items[ZP_MAX_PAPER_FACES];
    size_t count;
} zp_paper_faces;

static inline char zp_face_letter(size_t face)
{
    return (char)('A' + face);
}

static inline double zp_face_depth(const zp_paper_face *face, zp_vec2 point)
{
    return face->depth.a * point.x + face->depth.b * point.y + face->depth.c;
}

/* How far a point is inside the nearest edge; negative if it is outside the face. */
double zp_face_inset(const zp_paper_face *face, zp_vec2 point);
zp_extent zp_faces_extent(const zp_paper_faces *faces);

/* Leaves out the faces that are seen edge-on. */
bool zp_faces_of_scene(const zp_scene *scene, zp_paper_faces *faces, zp_error *error);

zp_paper_face zp_rectangle_face(zp_extent extent);
/* A rectangle with whole corners within `size`, or half of one. */
zp_paper_face zp_random_face(zp_random *random, int least_side, int width, int height);
/* Slopes of -1, 0 or 1, so that its farthest corner has a z from 1 to `highest`. */
void zp_tilt_at_random(zp_paper_face *face, int highest, zp_random *random);

#endif
