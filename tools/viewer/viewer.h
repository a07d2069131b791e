/* The viewer's whole state. It knows no window system, and one thread owns it. */
#ifndef ZPAINT_VIEWER_VIEWER_H
#define ZPAINT_VIEWER_VIEWER_H

#include "layout.h"
#include "loading.h"
#include "orbit.h"
#include "text.h"

/* What the keys switch. */
typedef struct viewer_settings {
    backend_list backends;
    map_kind map;
    bool shows_keys;
    zp_view_desc style; /* not resolved, so that each scene's own hints apply */
} viewer_settings;

typedef struct scrubber {
    size_t drawn; /* or ALL_POLYGONS */
    size_t total; /* the most that any back end takes, unless it is ALL_POLYGONS that are drawn */
    bool playing;
    double stepped_at; /* ms */
} scrubber;

typedef enum drag_kind {
    DRAG_NONE,
    DRAG_CLICK, /* it has not gone far enough to be anything else */
    DRAG_TURN,
    DRAG_PAN,
    DRAG_OBJECT,
    DRAG_SLIDER,
} drag_kind;

typedef struct pointer_state {
    drag_kind drag;
    zp_vec2 at;
    bool has_object; /* it stays held until the pointer goes elsewhere */
    uint32_t object;
    double depth;
} pointer_state;

/* What must be drawn again. Each includes those before it. */
typedef enum staleness { FRESH, STALE_TEXT, STALE_DETAILS, STALE_VIEW } staleness;

typedef struct viewer {
    const command_options *options;
    path_list sources, dropped;
    zp_string title;
    size_t demo; /* the last one asked for; past them all if there was none */
    file_watch watch;
    loading loading;
    live_scene live;

    viewer_settings settings;
    bool hides_caption; /* it may give the answer away */
    orbit orbit;
    scrubber scrub;
    picked_pixel pick;
    zp_vec2 picked_at; /* in the window */
    pointer_state pointer;
    zp_format waiting_save; /* for a tree that is being built */

    window_size size;
    bool is_one_panel;
    window_layout layout;
    uint64_t layout_revision;
    pictures pictures;
    staleness stale;
    double moved_at, object_moved_at, watched_at; /* ms */
    double frame_ms, fine_frame_ms;               /* of the last frame; of the last fine one */

    zp_string problem; /* it stays until a scene loads or the user dismisses it */
    zp_string notice;
    double notice_ends_at;
    char *copied; /* text for the clipboard; whoever takes it frees it */
} viewer;

/* Loads the options' scenes. Borrows `options`. */
viewer *viewer_create(const command_options *options, zp_error *error);
void viewer_destroy(viewer *self); /* accepts NULL */

/* Catches up with background work and the clock, and draws the pictures if they are stale. Returns
 * how many milliseconds may pass before the next call, if there is no input; often INFINITY. */
double viewer_update(viewer *self);

/* The part of that which draws. A `draft` has fewer samples and no causes. */
void viewer_draw_pictures(viewer *self, bool draft);

/* For the controls: */

void viewer_change(viewer *self, staleness stale);
/* A change that more will probably follow, so that a quick frame is better than a fine one. */
void viewer_move(viewer *self, staleness stale);
/* After the size or the settings have changed. */
void viewer_lay_out(viewer *self);
/* The camera and the objects; with `settings`, those too. */
void viewer_reset(viewer *self, bool settings);

/* The view of each panel now, resolved. */
zp_view_desc viewer_view(const viewer *self);
picture_request viewer_request(const viewer *self);

/* Shown for a few seconds. */
void viewer_notify(viewer *self, const char *format, ...) ZP_PRINTF(2);
/* In the window and on standard error. */
void viewer_show_error(viewer *self, const zp_error *error);

/* In controls.c, what keys and the mouse do: */

/* It changes the state and marks what is stale; viewer_update then draws. */
void handle_input(viewer *self, const input *event);
/* As a click there does. Outside the panels it closes the history. */
void pick_pixel(viewer *self, zp_vec2 at);
/* Moves the object that was last dragged, or else the one at the picked pixel, by so many key
 * presses: right, down, and away from the eye. False if there is no such object. */
bool nudge_object(viewer *self, zp_vec3 steps);

/* In sources.c, which scene is shown: */

bool open_first_scene(viewer *self, zp_error *error);

/* These only start the loading. If it fails, the last good scene stays. */
void open_next_demo(viewer *self, bool backwards);
void open_dropped_files(viewer *self);
void reload_scene(viewer *self);

/* Takes up a scene that has loaded, and watches the files. Returns a wait as viewer_update does. */
double update_sources(viewer *self);

/* In scrubbing.c, going through the drawing, a polygon at a time: */

/* From the finished picture, a step back shows the last polygon and a step on the first. A `leap`
 * is a twentieth of the way. */
void scrub_step(viewer *self, bool backwards, bool leap);
/* From 0, before the first polygon, to 1, the finished picture. */
void scrub_to(viewer *self, double share);
void scrub_play_or_pause(viewer *self);

/* Plays on. Returns a wait as viewer_update does. */
double update_scrubbing(viewer *self);

/* In saving.c, taking the view away: */

/* In the format that the extension names, with the renderers that are ready. */
bool write_view(viewer *self, const char *path, zp_error *error);
/* To the first of zpaint-1, zpaint-2 and so on that is free in the current folder. */
void save_picture(viewer *self, zp_format format);

/* The command that draws the panels, as scratch text. */
const char *view_command_text(const viewer *self);
/* On standard output, and for the clipboard. */
void print_view_command(viewer *self);

#endif
