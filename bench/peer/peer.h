/* What people use instead of zpaint, on the same triangles and camera: unlit, unculled, on white.
 * A process does one job and leaves its memory to the system. */
#ifndef ZP_BENCH_PEER_H
#define ZP_BENCH_PEER_H

#include <stddef.h>

#include "core/base/vec.h"

typedef struct vertex {
    float position[3];
    uint8_t color[4];
} vertex;

typedef struct mesh {
    vertex *vertices;
    uint32_t *indices; /* NULL: each three vertices are a triangle */
    size_t vertex_count, triangle_count;
} mesh;

typedef struct camera {
    zp_vec3 eye, target, up;
    double fov, near, far;
} camera;

typedef struct job {
    mesh scene;
    int width, height;
    float to_clip[4][4]; /* column by column, as OpenGL has it */
    int frames;          /* timed, after the warm-up; 0: draw just once */
    int samples;
    bool smooth;        /* interpolate the corners' colours */
    const char *output; /* may be NULL */
} job;

_Noreturn void fail(const char *reason);
void *allocate(size_t count, size_t size); /* zeroed */

/* Prints the median as a member of the JSON result. */
void time_frames(const job *work, void (*draw)(const job *work, void *state), void *state);
/* From 0xAARRGGBB pixels, if the job has an output. */
void save_picture(const job *work, const uint32_t *top_row, ptrdiff_t stride);

void aim_camera(job *work, const camera *view);

mesh read_triangle_list(const char *path);
/* The indexed mesh that an OpenGL program would draw, with as few vertices as can be shared. */
mesh share_vertices(const mesh *list, bool smooth);

void run_llvmpipe(const job *work);
void run_gl2ps(const job *work);
void run_plain_cairo(const job *work);

#endif
