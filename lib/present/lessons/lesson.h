/* What all lessons share. Each has two halves: one records the algorithm and turns its events
 * into steps, and the other draws a step. */
#ifndef ZP_PRESENT_LESSONS_LESSON_H
#define ZP_PRESENT_LESSONS_LESSON_H

#include <jansson.h>
#include <zpaint/lesson.h>

#include "core/bsp_tree/tree.h"
#include "core/raster/bands.h"
#include "core/view/trace.h"
#include "present/text/words.h"
#include "present/write/json.h"

enum { ZP_MAX_LISTED = 1000 }; /* polygons or spans in one step of a trace */

#define ZP_EVERYTHING SIZE_MAX

typedef struct zp_part {
    const char *title;
    const char *const *code; /* up to seven lines of pseudocode, and then NULL */
} zp_part;

/* A kind of step. */
typedef struct zp_action {
    const char *name;
    const zp_part *part;
    int line; /* of its pseudocode, from 1 */
    bool is_mistake;
} zp_action;

typedef struct zp_step {
    int action;        /* in the lesson's table */
    size_t first, end; /* what it deals with, among the things that the lesson has recorded */
    size_t shown;      /* the polygons or fragments that the picture has, or ZP_EVERYTHING */
    const char *caption;
} zp_step;

/* The scene from one camera: faces only, with one sample a pixel, on one thread. */
typedef struct zp_viewpoint {
    zp_view view;
    zp_draw_list list;
    uint32_t *places; /* of each polygon in the list, or with a tree each fragment; or ZP_NONE */
} zp_viewpoint;

struct zp_slide;

typedef struct zp_lesson_type {
    const char *name, *title;
    const zp_action *actions;
    size_t state_size; /* the state starts zeroed */

    zp_band_drawer *fill; /* the algorithm's own; with none, Cairo paints the list */
    bool reads_backwards;

    void (*record)(zp_lesson *lesson);
    void (*release)(void *state);
    void (*draw)(const struct zp_slide *slide);
    /* A new object with a step's own data, or NULL for want of memory. */
    json_t *(*describe)(const zp_lesson *lesson, const zp_step *step);
} zp_lesson_type;

extern const zp_lesson_type zp_painter_lesson, zp_bsp_lesson, zp_zbuffer_lesson;
extern const zp_lesson_type zp_cbuffer_lesson, zp_sbuffer_lesson;

struct zp_lesson {
    const zp_lesson_type *type;
    const zp_scene *scene;
    zp_lesson_desc desc; /* with no defaults left */
    zp_bsp *tree;        /* or NULL */
    zp_viewpoint viewpoints[2];
    void *state;
    ZP_ARRAY(zp_step) steps;
    zp_text_arena texts; /* the captions, and what they are made from */
    zp_error error;      /* a tracer cannot return one, so recording leaves it here */
};

static inline bool zp_lesson_failed(const zp_lesson *lesson)
{
    return lesson->error.status != ZP_OK;
}

#define ZP_RECORD(lesson, array, item) ((void)ZP_PUSH(array, item, &(lesson)->error))

/* How much a slide is enlarged to fit the size that was asked for. */
static inline double zp_slide_scale(const zp_lesson *lesson)
{
    const zp_view_desc *page = &lesson->desc.view;
    return fmin((double)page->width / ZP_SLIDE_WIDTH, (double)page->height / ZP_SLIDE_HEIGHT);
}

/* The view that was asked for, at the size of the picture in a slide. */
zp_view_desc zp_lesson_picture_view(const zp_lesson *lesson);

/* Sets a viewpoint up and lists its polygons, with `tracer`, which may be NULL. */
bool zp_lesson_init_view(zp_lesson *lesson, zp_viewpoint *from, zp_view_desc desc,
                         const zp_tracer *tracer);
/* Runs the lesson's `fill` on the viewpoint's list, for the tracer alone. */
bool zp_lesson_trace_fill(zp_lesson *lesson, const zp_viewpoint *from, const zp_tracer *tracer);

/* In the order that the algorithm takes them: the tree's, the file's or the painter's. */
bool zp_lesson_list(const zp_lesson *lesson, const zp_view *view, zp_draw_list *list,
                    zp_error *error);

/* Adds a step, with a caption made as by printf. */
void zp_lesson_add(zp_lesson *lesson, zp_step step, const char *format, ...) ZP_PRINTF(3);

static inline const zp_action *zp_step_action(const zp_lesson *lesson, const zp_step *step)
{
    return &lesson->type->actions[step->action];
}

/* Whether the algorithm leaves translucent polygons until the opaque ones are done. */
static inline bool zp_defers_translucent(const zp_lesson *lesson)
{
    const bool naive = lesson->type == &zp_zbuffer_lesson && lesson->desc.view.naive_transparency;
    return lesson->scene->translucent_count > 0 && lesson->type->fill && !naive;
}

/* One thing to a group, if there is `room` for so many. Larger groups all look much alike, so they
 * take only half of it. */
static inline size_t zp_group_count(size_t count, size_t room)
{
    return count <= room ? count : ZP_MAX(room / 2, 1);
}

/* Whether thing `index` is the last of its group, when `count` make `groups` of even size. */
static inline bool zp_ends_group(size_t index, size_t count, size_t groups)
{
    return (index + 1) * groups / count > index * groups / count;
}

/* Students know polygons by their place in the file, from 1. */
static inline zp_number_text zp_polygon_number(uint32_t polygon)
{
    return zp_count_text((size_t)polygon + 1);
}

/* With the digits that tell the scene's depths apart. */
zp_number_text zp_depth_text(const zp_view *view, double depth);

/* Of the picture in a 1280x720 slide; resolved. */
const zp_view_desc *zp_lesson_view(const zp_lesson *lesson);

#endif
