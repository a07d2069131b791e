#include "live_scene.h"

#include <math.h>

#include "core/base/system.h"
#include "scenes.h"

/* A tree that takes no longer than this is waited for, so that it follows a dragged object. */
static const double quick_build_ms = 40;

renderer_slot *live_slot_of(live_scene *self, const zp_backend *backend)
{
    renderer_slot *slot = self->slots;
    while (slot->backend && slot->backend != backend)
        slot++;
    slot->backend = backend;
    return slot;
}

bool slot_is_pending(const renderer_slot *slot)
{
    return !slot->renderer && slot->refusal.status == ZP_OK;
}

static void build(const command_options *options, const zp_scene *scene, renderer_slot *slot)
{
    const double start = zp_now_ms();
    slot->renderer = create_renderer(options, scene, slot->backend, &slot->refusal);
    slot->build_ms = zp_now_ms() - start;
    if (slot->renderer || slot->refusal.status == ZP_ERROR_CANCELLED)
        slot->refusal.status = ZP_OK;
}

static void build_in_background(void *data)
{
    live_scene *self = data;
    command_options options = *self->options;
    options.renderer.listener = task_listener(&self->builder);
    if (options.renderer.threads == 0) /* one core is left for drawing */
        options.renderer.threads = (int)fmax(zp_thread_count(0) - 1, 1);
    build(&options, self->scene, &self->built);
}

static bool collect_build(live_scene *self, double wait_ms)
{
    if (!task_ends_within(&self->builder, wait_ms))
        return false;
    renderer_slot *slot = live_slot_of(self, self->built.backend);
    if (slot_is_pending(&self->built))
        self->built.build_ms = fmax(self->built.build_ms, slot->build_ms);
    *slot = self->built;
    return true;
}

/* True if the scene may now be changed. */
static bool drop_renderers(live_scene *self, double wait_ms)
{
    self->builder.cancelled = true;
    collect_build(self, wait_ms);
    if (self->builder.running)
        return false;
    for (renderer_slot *slot = self->slots; slot->backend; slot++) {
        zp_renderer_destroy(slot->renderer);
        slot->renderer = NULL;
        slot->refusal.status = ZP_OK;
    }
    return true;
}

void live_set_scene(live_scene *self, zp_scene *scene)
{
    drop_renderers(self, INFINITY);
    zp_scene_destroy(self->scene);
    *self = (live_scene){.options = self->options, .scene = scene};
}

/* A pose that the scene refuses, such as one out of range, leaves the object where it was. */
static bool make_move(live_scene *self, double wait_ms)
{
    if (!self->move_waits || !drop_renderers(self, wait_ms))
        return false;
    self->has_moved |= zp_scene_move_object(self->scene, self->moved_object, self->pose, NULL);
    self->move_waits = false;
    return true;
}

void live_shift_object(live_scene *self, uint32_t object, zp_vec3 offset)
{
    if (object != self->moved_object)
        make_move(self, INFINITY);
    if (!self->move_waits)
        self->pose = zp_scene_get_object(self->scene, object).pose;
    self->pose = zp_transform_then(self->pose, zp_transform_translation(offset));
    self->moved_object = object;
    self->move_waits = true;
}

void live_reset_objects(live_scene *self)
{
    self->move_waits = false;
    if (!self->has_moved)
        return;
    drop_renderers(self, INFINITY);
    const size_t count = zp_scene_get_info(self->scene).objects;
    for (uint32_t object = 0; object < count; object++)
        zp_scene_move_object(self->scene, object, zp_transform_identity(), NULL);
    self->has_moved = false;
}

static bool prepare_slot(live_scene *self, renderer_slot *slot, bool still_moving)
{
    if (!slot->backend->cuts_polygons) {
        build(self->options, self->scene, slot);
        return true;
    }
    const bool quick = slot->build_ms <= quick_build_ms;
    if (self->builder.running || self->move_waits || (still_moving && !quick))
        return false;
    self->built = (renderer_slot){.backend = slot->backend};
    return !task_start(&self->builder, build_in_background, self, &slot->refusal) ||
           collect_build(self, quick ? quick_build_ms : 0);
}

/* A tree that is no longer shown goes on being built, unless another is waiting. */
static void cancel_unwanted_build(live_scene *self, const backend_list *backends)
{
    for (size_t i = 0; i < backends->count; i++)
        if (backends->items[i] == self->built.backend)
            return;
    if (live_is_busy(self, backends))
        self->builder.cancelled = true;
}

bool live_prepare(live_scene *self, const backend_list *backends, bool still_moving)
{
    bool changed = make_move(self, quick_build_ms);
    changed |= collect_build(self, 0);
    for (size_t i = 0; i < backends->count; i++) {
        renderer_slot *slot = live_slot_of(self, backends->items[i]);
        if (slot_is_pending(slot))
            changed |= prepare_slot(self, slot, still_moving);
    }
    cancel_unwanted_build(self, backends);
    return changed;
}

bool live_is_busy(live_scene *self, const backend_list *backends)
{
    bool busy = self->move_waits;
    for (size_t i = 0; i < backends->count; i++)
        busy |= slot_is_pending(live_slot_of(self, backends->items[i]));
    return busy;
}

void live_await(live_scene *self, const backend_list *backends)
{
    while (live_is_busy(self, backends)) {
        live_prepare(self, backends, false);
        collect_build(self, INFINITY);
    }
}

bool live_pick(live_scene *self, const zp_view_desc *view, int x, int y, uint32_t *object,
               double *depth)
{
    renderer_slot *slot = live_slot_of(self, zp_backend_named("zbuffer"));
    if (slot_is_pending(slot))
        build(self->options, self->scene, slot);
    const zp_renderer *zbuffer = slot->renderer;
    const zp_compare_desc desc = {&zbuffer, 1, *view, .counts_only = true, .skip_causes = true};
    zp_comparison *comparison = zbuffer ? zp_compare(&desc, NULL) : NULL;
    zp_pixel_history *history = comparison ? zp_explain_pixel(comparison, x, y, NULL) : NULL;
    const bool found = history && history->face_count > 0;
    if (found) {
        *object = zp_scene_get_polygon(self->scene, history->faces[0].polygon).object;
        *depth = history->faces[0].depth;
    }
    zp_pixel_history_destroy(history);
    zp_comparison_destroy(comparison);
    return found;
}
