#include "stage.h"

#include <math.h>

#include "core/base/system.h"
#include "scenes.h"

/* A tree that takes no longer than this is waited for, so that it follows a dragged object. */
static const double quick_build_ms = 40;

stage_slot *stage_slot_of(stage *own, const zp_backend *backend)
{
    stage_slot *slot = own->slots;
    while (slot->backend && slot->backend != backend)
        slot++;
    slot->backend = backend;
    return slot;
}

bool slot_is_pending(const stage_slot *slot)
{
    return !slot->renderer && slot->refusal.status == ZP_OK;
}

static void build(const command_options *options, const zp_scene *scene, stage_slot *slot)
{
    const double start = zp_now_ms();
    slot->renderer = create_renderer(options, scene, slot->backend, &slot->refusal);
    slot->build_ms = zp_now_ms() - start;
    if (slot->renderer || slot->refusal.status == ZP_ERROR_CANCELLED)
        slot->refusal.status = ZP_OK;
}

static void *build_in_background(void *data)
{
    stage *own = data;
    command_options options = *own->options;
    options.renderer.listener = task_listener(&own->builder);
    if (options.renderer.threads == 0) /* one core is left for drawing */
        options.renderer.threads = (int)fmax(zp_thread_count(0) - 1, 1);
    build(&options, own->scene, &own->built);
    return NULL;
}

static bool collect_build(stage *own, double wait_ms)
{
    if (!task_ends_within(&own->builder, wait_ms))
        return false;
    stage_slot *slot = stage_slot_of(own, own->built.backend);
    if (slot_is_pending(&own->built))
        own->built.build_ms = fmax(own->built.build_ms, slot->build_ms);
    *slot = own->built;
    return true;
}

/* True if the scene may now be changed. */
static bool drop_renderers(stage *own, double wait_ms)
{
    task_cancel(&own->builder);
    collect_build(own, wait_ms);
    if (own->builder.running)
        return false;
    for (stage_slot *slot = own->slots; slot->backend; slot++) {
        zp_renderer_destroy(slot->renderer);
        slot->renderer = NULL;
        slot->refusal.status = ZP_OK;
    }
    return true;
}

void stage_set_scene(stage *own, zp_scene *scene)
{
    drop_renderers(own, INFINITY);
    zp_scene_destroy(own->scene);
    *own = (stage){.options = own->options, .scene = scene};
}

/* A pose that the scene refuses, such as one out of range, leaves the object where it was. */
static bool make_move(stage *own, double wait_ms)
{
    if (!own->move_waits || !drop_renderers(own, wait_ms))
        return false;
    own->has_moved |= zp_scene_move_object(own->scene, own->moved_object, own->pose, NULL);
    own->move_waits = false;
    return true;
}

void stage_shift_object(stage *own, uint32_t object, zp_vec3 offset)
{
    if (object != own->moved_object)
        make_move(own, INFINITY);
    if (!own->move_waits)
        own->pose = zp_scene_get_object(own->scene, object).pose;
    own->pose = zp_transform_then(own->pose, zp_transform_translation(offset));
    own->moved_object = object;
    own->move_waits = true;
}

void stage_put_objects_back(stage *own)
{
    own->move_waits = false;
    if (!own->has_moved)
        return;
    drop_renderers(own, INFINITY);
    const size_t count = zp_scene_get_info(own->scene).objects;
    for (uint32_t object = 0; object < count; object++)
        zp_scene_move_object(own->scene, object, zp_transform_identity(), NULL);
    own->has_moved = false;
}

static bool prepare_slot(stage *own, stage_slot *slot, bool still_moving)
{
    if (!slot->backend->cuts_polygons) {
        build(own->options, own->scene, slot);
        return true;
    }
    const bool quick = slot->build_ms <= quick_build_ms;
    if (own->builder.running || own->move_waits || (still_moving && !quick))
        return false;
    own->built = (stage_slot){.backend = slot->backend};
    return !task_start(&own->builder, build_in_background, own, &slot->refusal) ||
           collect_build(own, quick ? quick_build_ms : 0);
}

/* A tree that is no longer shown goes on being built, unless another is waiting. */
static void make_way(stage *own, const backend_list *backends)
{
    for (size_t i = 0; i < backends->count; i++)
        if (backends->items[i] == own->built.backend)
            return;
    if (stage_is_busy(own, backends))
        task_cancel(&own->builder);
}

bool stage_prepare(stage *own, const backend_list *backends, bool still_moving)
{
    bool changed = make_move(own, quick_build_ms);
    changed |= collect_build(own, 0);
    for (size_t i = 0; i < backends->count; i++) {
        stage_slot *slot = stage_slot_of(own, backends->items[i]);
        if (slot_is_pending(slot))
            changed |= prepare_slot(own, slot, still_moving);
    }
    make_way(own, backends);
    return changed;
}

bool stage_is_busy(stage *own, const backend_list *backends)
{
    bool busy = own->move_waits;
    for (size_t i = 0; i < backends->count; i++)
        busy |= slot_is_pending(stage_slot_of(own, backends->items[i]));
    return busy;
}

int stage_percent(const stage *own, const zp_backend *backend)
{
    return own->builder.running && own->built.backend == backend ? own->builder.percent : 0;
}

bool stage_pick(stage *own, const zp_view_desc *view, int x, int y, uint32_t *object, double *depth)
{
    stage_slot *slot = stage_slot_of(own, zp_backend_named("zbuffer"));
    if (slot_is_pending(slot))
        build(own->options, own->scene, slot);
    const zp_renderer *zbuffer = slot->renderer;
    const zp_compare_desc desc = {&zbuffer, 1, *view, .counts_only = true, .skip_causes = true};
    zp_comparison *comparison = zbuffer ? zp_compare(&desc, NULL) : NULL;
    zp_pixel_history *history = comparison ? zp_explain_pixel(comparison, x, y, NULL) : NULL;
    const bool found = history && history->face_count > 0;
    if (found) {
        *object = zp_scene_get_polygon(own->scene, history->faces[0].polygon).object;
        *depth = history->faces[0].depth;
    }
    zp_pixel_history_destroy(history);
    zp_comparison_destroy(comparison);
    return found;
}
