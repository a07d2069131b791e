#include "loading.h"

#include <math.h>

#include "scenes.h"

static void on_opening(void *user, const char *path)
{
    _Static_assert(offsetof(loading, task) == 0, "the listener knows only the task");
    watch_file(&((loading *)user)->watch, path);
}

static void load(void *data)
{
    loading *self = data;
    self->scene = load_sources(&self->options, (const char *const *)self->sources.texts.items,
                               self->sources.texts.count, &self->error);
    /* The scene keeps the tables that a z-buffer builds, and every frame needs them. */
    zp_renderer *zbuffer = self->scene && !self->task.cancelled
                               ? create_renderer(&self->options, self->scene, NULL, &self->error)
                               : NULL;
    const bool ok = zbuffer != NULL;
    zp_renderer_destroy(zbuffer);
    if (!ok) {
        zp_scene_destroy(self->scene);
        self->scene = NULL;
    }
    release_scratch_texts();
}

bool loading_start(loading *self, const command_options *options, const char *const *sources,
                   size_t count, zp_error *error)
{
    loading_clear(self);
    self->options = *options;
    self->options.renderer.listener = task_listener(&self->task);
    self->options.renderer.listener.opening = on_opening;
    for (size_t i = 0; i < count; i++)
        if (!add_path(&self->sources, sources[i], error))
            return false;
    return task_start(&self->task, load, self, error);
}

void loading_clear(loading *self)
{
    self->task.cancelled = true;
    task_ends_within(&self->task, INFINITY);
    zp_scene_destroy(self->scene);
    zp_text_release(&self->sources, NULL);
    zp_text_release(&self->watch.paths, NULL);
    *self = (loading){0};
}
