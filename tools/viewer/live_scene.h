/* The scene that is shown, and a renderer for each back end that has been asked for.
 *
 * One thread calls all of these, and draws. Trees are built on another, which only reads the scene,
 * and the scene changes only after that thread has ended. */
#ifndef ZPAINT_VIEWER_LIVE_SCENE_H
#define ZPAINT_VIEWER_LIVE_SCENE_H

#include "options.h"
#include "task.h"

/* With neither a renderer nor a refusal, it is still to be built. */
typedef struct renderer_slot {
    const zp_backend *backend;
    zp_renderer *renderer;
    zp_error refusal;
    double build_ms; /* how long it took last time, or ran before it was cancelled */
} renderer_slot;

typedef struct live_scene {
    const command_options *options;
    zp_scene *scene;
    renderer_slot slots[MAX_BACKENDS];
    bool has_moved;

    task builder;
    renderer_slot built; /* the builder's own */

    /* A move that waits for the builder to end. */
    bool move_waits;
    uint32_t moved_object;
    zp_transform pose;
} live_scene;

/* Takes over `scene`, and destroys the last one. NULL leaves nothing to free. */
void live_set_scene(live_scene *self, zp_scene *scene);

renderer_slot *live_slot_of(live_scene *self, const zp_backend *backend);
bool slot_is_pending(const renderer_slot *slot);

/* Makes any move, and gets the renderers ready or on their way; it waits only briefly for a tree.
 * While the user is `still_moving` things, slow builds are put off. True if anything changed. */
bool live_prepare(live_scene *self, const backend_list *backends, bool still_moving);
/* Whether live_prepare has more to do. */
bool live_is_busy(live_scene *self, const backend_list *backends);
/* Waits until each of these has a renderer or a refusal. */
void live_await(live_scene *self, const backend_list *backends);

void live_shift_object(live_scene *self, uint32_t object, zp_vec3 offset);
void live_reset_objects(live_scene *self);

/* The frontmost object at a pixel and its depth there. False if there is none. */
bool live_pick(live_scene *self, const zp_view_desc *view, int x, int y, uint32_t *object,
               double *depth);

#endif
