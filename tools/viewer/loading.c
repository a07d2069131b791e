#include "loading.h"

#include <math.h>

#include "scenes.h"

static void hear_opening(void *user, const char *path)
{
    _Static_assert(offsetof(loading, task) == 0, "the listener knows only the task");
    watch_file(&((loading *)user)->watch, path);
}

/* The scene keeps the tables that a z-buffer builds, and every frame needs them. */
static bool build_tables(loading *own)
{
    zp_renderer *zbuffer = create_renderer(&own->options, own->scene, NULL, &own->error);
    zp_renderer_destroy(zbuffer);
    return zbuffer != NULL;
}

static void *load(void *data)
{
    loading *own = data;
    own->scene = load_sources(&own->options, (const char *const *)own->sources.items,
                              own->sources.count, &own->error);
    if (own->scene && (own->task.cancelled || !build_tables(own))) {
        zp_scene_destroy(own->scene);
        own->scene = NULL;
    }
    release_scratch_texts();
    return NULL;
}

bool loading_start(loading *own, const command_options *options, const char *const *sources,
                   size_t count, zp_error *error)
{
    loading_clear(own);
    own->options = *options;
    own->options.renderer.listener = task_listener(&own->task);
    own->options.renderer.listener.opening = hear_opening;
    for (size_t i = 0; i < count; i++)
        if (!add_path(&own->sources, sources[i], error))
            return false;
    return task_start(&own->task, load, own, error);
}

void loading_clear(loading *own)
{
    task_cancel(&own->task);
    task_ends_within(&own->task, INFINITY);
    zp_scene_destroy(own->scene);
    free_paths(&own->sources);
    free_paths(&own->watch.paths);
    *own = (loading){0};
}
