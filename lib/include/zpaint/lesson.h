/* An algorithm at work, step by step: as slides, as a page that plays them, and as a trace.
 * The steps are recorded from the textbook code while it draws the scene. */
#ifndef ZPAINT_LESSON_H
#define ZPAINT_LESSON_H

#include <stdio.h>

#include <zpaint/figure.h>

ZP_BEGIN_API

/* A slide and the scene's picture in it. They are scaled together to any other size. */
enum { ZP_SLIDE_WIDTH = 1280, ZP_SLIDE_HEIGHT = 720 };
enum {
    ZP_SLIDE_PICTURE_X = 28,
    ZP_SLIDE_PICTURE_Y = 92,
    ZP_SLIDE_PICTURE_WIDTH = 602,
    ZP_SLIDE_PICTURE_HEIGHT = 430,
};

enum { ZP_MIN_STEPS = 20, ZP_DEFAULT_STEPS = 60, ZP_MAX_STEPS = 999 };

typedef struct zp_lesson zp_lesson;

typedef struct zp_lesson_desc {
    zp_renderer_desc renderer; /* its back end picks the lesson; NULL: the painter */
    zp_view_desc view;         /* its size is that of a slide */
    const char *title;         /* of the scene; copied, and may be NULL */
    int max_steps;             /* polygons are grouped to keep within it; 0: ZP_DEFAULT_STEPS */

    zp_vec3 second_eye; /* of the BSP lesson; if not given, one across the root's plane */
    bool has_second_eye;
    int scan_line; /* of a lesson that follows one: a row, from 1; 0: the most telling */

    const char *topic; /* a lesson by name, such as "culling"; NULL: the back end's own */
} zp_lesson_desc;

/* Borrows `scene`, which must stay as it is while the lesson lives. */
zp_lesson *zp_lesson_create(const zp_scene *scene, const zp_lesson_desc *desc, zp_error *error);
void zp_lesson_destroy(zp_lesson *lesson); /* accepts NULL */

size_t zp_lesson_step_count(const zp_lesson *lesson);

/* Here steps count from 0. */
typedef struct zp_step_info {
    const char *part;    /* of the lesson, as in "walking it" */
    const char *caption; /* one sentence */
    const char *code;    /* the current line of pseudocode */
} zp_step_info;

/* The texts last as long as the lesson. Past its last step they are empty. */
zp_step_info zp_lesson_step(const zp_lesson *lesson, size_t step);

/* One slide, of the size that was asked for: as an image, or on a page. There the text, the
 * diagrams and a small scene are vectors. Slides are quickest to draw in their order. */
zp_image *zp_lesson_slide(const zp_lesson *lesson, size_t step, zp_error *error);
bool zp_lesson_draw(const zp_lesson *lesson, size_t step, cairo_t *cr, zp_error *error);

/* One HTML file that needs nothing else. The caller checks the stream for errors. */
bool zp_lesson_write_player(const zp_lesson *lesson, FILE *stream, zp_error *error);

/* The text of a JSON object with every step's facts, which the caller frees. */
char *zp_lesson_trace(const zp_lesson *lesson, zp_error *error);

ZP_END_API

#endif
