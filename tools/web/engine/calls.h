/* What the page can ask of the library. To add a call, define it in a file of its own, and list it
 * here, in calls.c, and with its types in page/engine/protocol.ts. */
#ifndef ZPAINT_WEB_CALLS_H
#define ZPAINT_WEB_CALLS_H

#include "present/write/json.h"
#include "viewer.h"

/* It runs in a new folder that holds the files sent with it, and any that it writes there are sent
 * back. Returns the result, or NULL after a failure. */
typedef json_t *page_call(json_t *arguments, zp_error *error);

page_call list_contents, run_command_line, open_scene, next_frame, save_view, view_command_line,
    open_lesson, lesson_slide, draw_plan, show_exercise;

/* The module's one export: JSON in, and {"result": ...} or {"error": ...} out. The answer, and the
 * pixels that it points to, last until the next call. */
const char *answer_call(const char *name, const char *arguments);

/* The page gets it as an ImageData. A NULL image is JSON's null. */
json_t *image_json(const zp_image *image);
/* As in CSS: "#rrggbb". */
json_t *color_json(zp_color color);
/* Item `index` of an array of numbers; 0 if there is none. */
double number_at(const json_t *array, size_t index);

/* A listener's `progress`, which the page shows. It cancels by stopping the whole module. */
bool tell_progress(void *unused, const char *work, double done);

/* A parsed command line, with the texts that it points into. */
typedef struct command_line {
    json_t *words;
    char **argv;
    command_options options;
} command_line;

/* In command_line.c. `words` come after "zpaint". */
command_line *read_command_line(json_t *words, zp_error *error);
void command_line_destroy(command_line *line); /* accepts NULL */

/* In scene.c: the viewer of the scene that is open, or NULL and an error. */
viewer *open_viewer(zp_error *error);
/* In actions.c. A part that fails is the viewer's problem, and the rest still count. */
void apply_action(viewer *self, const json_t *action);
/* In frame.c. */
json_t *frame_json(viewer *self);
/* In lesson.c. A lesson borrows the scene, so call this before that changes. */
void close_lesson(void);

/* By the names that the page has for them. */
extern const char map_names[];

#endif
