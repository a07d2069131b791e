/* Recording a lesson. Each has two halves: one runs the algorithm and turns what it does into
 * steps, with what is here, and the other draws a step's two panes, with what is in slide.h.
 * culling/ is a short example. */
#ifndef ZP_PRESENT_LESSONS_LESSON_H
#define ZP_PRESENT_LESSONS_LESSON_H

#include <jansson.h>
#include <zpaint/lesson.h>

#include "core/bsp_tree/tree.h"
#include "core/raster/bands.h"
#include "core/view/trace.h"
#include "present/text/words.h"
#include "present/write/json.h"

enum { ZP_PANE_WIDTH = ZP_SLIDE_PICTURE_WIDTH, ZP_PANE_HEIGHT = ZP_SLIDE_PICTURE_HEIGHT };
enum { ZP_MAX_LISTED = 1000 };   /* polygons or spans in one step of a trace */
enum { ZP_MAX_SPELLED_OUT = 8 }; /* polygons that one caption names */
enum { ZP_MAX_VIEWPOINTS = 3, ZP_MAX_CODE_LINES = 8 };

#define ZP_EVERYTHING SIZE_MAX

typedef struct zp_slide zp_slide;

/* Draws from (0, 0) to ZP_PANE_SIZE. */
typedef void zp_pane_drawer(const zp_slide *slide);

typedef struct zp_part {
    const char *title;
    const char *const *code; /* lines of pseudocode of up to 52 characters, and then NULL */
    zp_pane_drawer *left, *right;
} zp_part;

/* A kind of step. */
typedef struct zp_action {
    const char *name;
    const zp_part *part;
    int line;                     /* of its pseudocode, from 1 */
    zp_pane_drawer *left, *right; /* NULL: the part's */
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

typedef struct zp_lesson_type {
    const char *name, *title;
    const char *demo;    /* the one to start with */
    const char *backend; /* whose work it shows */
    const zp_action *actions;
    size_t state_size; /* the state starts zeroed */
    bool follows_scan_line, has_second_eye;

    /* How its pictures are drawn. The list is in the order of the lesson's tree if it has one, or
     * else in this one. With no `fill`, Cairo paints it. */
    bool (*order)(const zp_view *view, zp_draw_list *list, zp_error *error); /* NULL: the file's */
    zp_band_drawer *fill;
    bool reads_backwards;

    void (*record)(zp_lesson *lesson);
    /* A new object with a step's own data for the trace, or NULL for want of memory. */
    json_t *(*describe)(const zp_lesson *lesson, const zp_step *step);
} zp_lesson_type;

/* In catalog.c: all of them, in the lecture's order, and then NULL. */
extern const zp_lesson_type *const zp_lesson_types[];
/* The one that `desc` asks for. */
const zp_lesson_type *zp_find_lesson_type(const zp_lesson_desc *desc, zp_error *error);

/* A light colour for what passes or is in front, and a dark one for what fails, is behind or is
 * wrong. No polygon of the scene has either. */
typedef struct zp_mark_colors {
    zp_color light, dark;
} zp_mark_colors;

struct zp_lesson {
    const zp_lesson_type *type;
    const zp_scene *scene;
    zp_lesson_desc desc; /* with no defaults left */
    zp_bsp *tree;        /* or NULL */
    zp_viewpoint viewpoints[ZP_MAX_VIEWPOINTS];
    const char *const *code; /* for all parts, where it depends on the view; else NULL */
    bool uses_object_names;  /* for polygons, in place of numbers */
    zp_mark_colors marks;

    void *state;
    ZP_ARRAY(zp_step) steps;
    ZP_ARRAY(void *) blocks; /* from zp_lesson_alloc */
    ZP_ARRAY(void *) arrays; /* the `items` members that ZP_RECORD has filled */
    zp_text_arena texts;     /* the captions, and what they are made from */
    zp_error error;          /* a tracer cannot return one, so recording leaves it here */
    struct zp_picture_cache *pictures;
};

static inline bool zp_lesson_failed(const zp_lesson *lesson)
{
    return lesson->error.status != ZP_OK;
}

/* Memory that is freed with the lesson: a zeroed block, or NULL; and one more item in a ZP_ARRAY
 * that is part of the lesson's state. */
void *zp_lesson_alloc(zp_lesson *lesson, size_t count, size_t size);
#define ZP_RECORD(lesson, array, item)                                               \
    ((void)(((array).items ||                                                        \
             ZP_PUSH((lesson)->arrays, (void *)&(array).items, &(lesson)->error)) && \
            ZP_PUSH(array, item, &(lesson)->error)))

/* How much a slide is enlarged to fit the size that was asked for. */
static inline double zp_slide_scale(const zp_lesson *lesson)
{
    const zp_view_desc *page = &lesson->desc.view;
    return fmin((double)page->width / ZP_SLIDE_WIDTH, (double)page->height / ZP_SLIDE_HEIGHT);
}

/* The view that was asked for, at the size of the picture in a slide. */
zp_view_desc zp_lesson_picture_view(const zp_lesson *lesson);
/* The first viewpoint's; resolved. */
const zp_view_desc *zp_lesson_view(const zp_lesson *lesson);

/* Sets a viewpoint up and lists its polygons, with `tracer`, which may be NULL. */
bool zp_lesson_init_view(zp_lesson *lesson, zp_viewpoint *from, zp_view_desc desc,
                         const zp_tracer *tracer);
/* Runs the lesson's `fill` on the viewpoint's list, for the tracer alone. */
bool zp_lesson_trace_fill(zp_lesson *lesson, const zp_viewpoint *from, const zp_tracer *tracer);

/* In the order that the algorithm takes them. */
bool zp_lesson_list(const zp_lesson *lesson, const zp_view *view, zp_draw_list *list,
                    zp_error *error);

/* What a piece of the viewpoint's list covers of row `y`. It may be empty. */
zp_span zp_piece_span(const zp_viewpoint *from, size_t place, int y);

/* Adds a step, with a caption of one sentence, made as by printf. */
void zp_lesson_add(zp_lesson *lesson, zp_step step, const char *format, ...) ZP_PRINTF(3);

/* How many more steps there may be, if `reserved` are kept back. */
static inline size_t zp_steps_left(const zp_lesson *lesson, size_t reserved)
{
    const size_t limit = (size_t)lesson->desc.max_steps;
    return limit - ZP_MIN(lesson->steps.count + reserved, limit);
}

static inline const zp_action *zp_step_action(const zp_lesson *lesson, const zp_step *step)
{
    return &lesson->type->actions[step->action];
}

static inline const char *const *zp_step_code(const zp_lesson *lesson, const zp_step *step)
{
    return lesson->code ? lesson->code : zp_step_action(lesson, step)->part->code;
}

/* Whether the algorithm leaves translucent polygons until the opaque ones are done. */
static inline bool zp_defers_translucent(const zp_lesson *lesson)
{
    const bool naive =
        lesson->desc.renderer.backend->has_zbuffer && lesson->desc.view.naive_transparency;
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

/* names.c: the words of captions */

/* Whether each polygon is an object with a short name of its own, such as A. */
bool zp_names_suit_labels(const zp_scene *scene);
/* That name, or else its place in the file, from 1. */
zp_number_text zp_polygon_label(const zp_lesson *lesson, uint32_t polygon);
/* Between the word "polygon" and a verb: that label, and then the name of a numbered polygon. */
const char *zp_polygon_in_full(zp_text_arena *texts, const zp_lesson *lesson, uint32_t polygon);
/* "polygons 1, 4 and 2", or "40 polygons" if there are too many to name. */
const char *zp_polygon_list(zp_text_arena *texts, const zp_lesson *lesson, const uint32_t *polygons,
                            size_t count);
const char *zp_polygon_object(const zp_lesson *lesson, uint32_t polygon); /* its name */

/* What goes before item `index` of a list in a sentence: nothing, a comma or "and". */
static inline const char *zp_list_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

/* With the digits that tell the scene's depths apart. */
zp_number_text zp_depth_text(const zp_view *view, double depth);

#endif
