/* The command line, parsed. To add an option, add a field here and a row in option_table.c. */
#ifndef ZPAINT_OPTIONS_H
#define ZPAINT_OPTIONS_H

#include <zpaint/zpaint.h>

#include "core/view/multiview.h"

enum { MAX_OPTIONS = 128, MAX_BACKENDS = 16, CSS_DPI = 96 };

typedef struct backend_list {
    const zp_backend *items[MAX_BACKENDS];
    size_t count;
} backend_list;

typedef struct picture_size {
    double width, height; /* pixels, or else inches; 0: not given */
    bool physical;
} picture_size;

enum { MAX_SWEEP_STEPS = 32 };

typedef struct sweep_steps {
    double items[MAX_SWEEP_STEPS]; /* whole, and rising */
    size_t count;
} sweep_steps;

typedef struct bench_options {
    unsigned sweeps; /* a bit for each bench_axis */
    unsigned charts; /* a bit for each choice of --charts; 0: the usual ones */
    sweep_steps steps;
    bool with_textbook, together, times_only;
} bench_options;

typedef struct steps_options {
    const char *topic;
    int minutes, only_step, max_steps, scan_line;
    zp_camera second_camera; /* its eye alone */
} steps_options;

typedef struct pixel_choice {
    int x, y;
    bool given;
} pixel_choice;

/* A pixel, or a point of the scene. */
typedef struct place_choice {
    double coordinates[3];
    size_t count; /* 0: not given */
} place_choice;

typedef struct explain_options {
    bool sort_keys, best_order, worst_view;
    int insets;
    size_t top, views;
    pixel_choice pixel;
} explain_options;

typedef struct lab_options {
    bool screen_space, y_down, project;
    size_t seed;
    const char *feedback;

    const char *key, *answer, *answer_file;
    size_t count;
    int walls;
} lab_options;

/* Of compare's figure. */
typedef struct figure_options {
    picture_size width; /* its height is 0 */
    zp_maps maps;
    bool bare;
    place_choice inset_at;
    double inset_zoom;
} figure_options;

typedef struct command_options {
    const struct command *command;
    int argc; /* the whole command line, as typed */
    char *const *argv;
    const char *typed[MAX_OPTIONS]; /* by table row: the last value, "" for a flag, or NULL */
    const char **scenes;
    size_t scene_count;
    zp_ties ties;
    bool help, version;

    const char *output; /* NULL: none. It has been checked, and `format` suits the command. */
    zp_format format;
    bool json;

    zp_view_desc view;         /* in pixels, whatever the units typed */
    zp_renderer_desc renderer; /* all but the back end */
    backend_list backends;     /* may be empty; see chosen_backends */

    zp_standard_views from;
    place_choice zoom_at;

    picture_size size;
    double dpi;        /* pixels an inch; 0 unless typed or needed */
    zp_vec2 page_size; /* in points, of a vector file or a physical size; else 0 */

    bool crop;
    zp_drawing_desc drawing; /* all but `flatten` */
    const char *depth_map, *overdraw_map;

    const char *title;
    bool hide_times;

    explain_options explain;
    figure_options figure;

    int frames;
    double frames_per_second;
    zp_animation *animation; /* while a turntable is drawn: it takes the pictures for `output` */
    bench_options bench;
    steps_options steps;
    lab_options lab;
} command_options;

/* Free `options->scenes` afterwards, also on failure. */
bool parse_options(int argc, char *const *argv, command_options *options, zp_error *error);

/* Works out sizes and the format, and checks what no single option can. */
bool resolve_options(command_options *options, zp_error *error);
/* In steps.c: --lesson stands for the back end that the lesson shows. */
bool resolve_lesson(command_options *options, zp_error *error);
/* Raises a page of paths, and its resolved view, to the resolution of print. */
void resolve_for_pixels(command_options *options, zp_view_desc *view);

#endif
