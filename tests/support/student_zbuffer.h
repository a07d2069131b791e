/* Z-buffers as students write them, with their conventions and their bugs. They share no code with
 * zpaint. */
#ifndef ZP_TESTS_STUDENT_ZBUFFER_H
#define ZP_TESTS_STUDENT_ZBUFFER_H

#include "analysis/grade/grade.h"
#include "support/testing.h"

enum { MAX_LAB_TRIANGLES = 128 };

typedef struct lab_vertex {
    double x, y, z, color[3];
} lab_vertex;

typedef struct lab_scene {
    int width, height;
    lab_vertex triangles[MAX_LAB_TRIANGLES][3];
    size_t count;
    /* With no field of view, x and y are pixels and a larger z is nearer. Otherwise the eye looks
     * at the origin, with y up. */
    double fov, eye[3];
} lab_scene;

typedef enum vertex_rule { KEEP_VERTICES, ROUND_VERTICES, TRUNCATE_VERTICES } vertex_rule;

typedef struct student {
    bool scan_lines;    /* or else edge functions */
    bool corners;       /* samples a pixel's corner and not its centre */
    bool generous;      /* edges belong to both sides, and spans are rounded outwards */
    bool first_wins;    /* tests with > and not >= */
    bool affine_colors; /* in perspective too */
    bool anti_aliased;
    vertex_rule vertices;
    int shift_x, shift_y;
    uint32_t background;
    zp_bug bug;
    int bug_form; /* picks among ways to write it */
} student;

zp_image *student_draw(const student *who, const lab_scene *scene);
/* Encodes it and decodes it again, in place. */
void compress_as_jpeg(const zp_image *image, int quality);

#endif
