#include "sources.h"

#include <math.h>

#include "core/demos/demos.h"
#include "core/scene/scene.h"
#include "hash.h"
#include "scenes.h"
#include "terminal.h"

/* Milliseconds. */
static const double quick_load = 60, progress_every = 100, watch_every = 250;
static const double guessed_polygon_ms = 0.001; /* until a frame has been timed */

static const char *title_of(const command_options *options, const path_list *sources)
{
    command_options named = *options;
    named.scenes = (const char **)sources->items;
    named.scene_count = sources->count;
    return scenes_title(&named);
}

static void take_watch(viewer *own)
{
    free_paths(&own->watch.paths);
    own->watch = own->loading.watch;
    own->loading.watch = (file_watch){0};
    if (holds_path(&own->sources, "-"))
        free_paths(&own->watch.paths);
}

/* A camera, and the depth bits that go with its range, suit only the scene they were chosen for. */
static void forget_camera(zp_view_desc *style)
{
    style->camera = (zp_camera){0};
    style->rotate = (zp_vec3){0, 0, 0};
    style->depth_bits = 0;
}

static uint64_t hash_suggested_camera(const zp_scene *scene)
{
    const zp_camera camera = zp_scene_get_hints(scene).camera;
    const zp_vec3 vectors[] = {camera.eye, camera.target, camera.up, camera.direction};
    const double numbers[] = {camera.projection, camera.fov, camera.ortho_height, camera.near,
                              camera.far};
    return hash_bytes(hash_bytes(HASH_START, vectors, sizeof vectors), numbers, sizeof numbers);
}

/* A file that is read again keeps its view, unless it is the camera that was edited. */
static bool keeps_view(const viewer *own)
{
    return own->loading.is_reload &&
           hash_suggested_camera(own->loading.scene) == hash_suggested_camera(own->stage.scene);
}

static void swap_scene(viewer *own)
{
    loading *loaded = &own->loading;
    pictures_free(&own->pictures);
    stage_set_scene(&own->stage, loaded->scene);
    loaded->scene = NULL;
    free_paths(&own->sources);
    own->sources = loaded->sources;
    loaded->sources = (path_list){0};

    zp_string_clear(&own->title);
    zp_string_append(&own->title, "%s", title_of(own->options, &own->sources));
    zp_string_clear(&own->problem);
    own->pointer = (pointer_state){0};
    own->fine_frame_ms = guessed_polygon_ms * (double)zp_scene_get_info(own->stage.scene).polygons;
    viewer_change(own, STALE_VIEW);
}

static bool take_scene(viewer *own, zp_error *error)
{
    const loading *loaded = &own->loading;
    if (!loaded->scene) {
        *error = loaded->error;
        return false;
    }
    const bool same_view = keeps_view(own);
    zp_view_desc style = own->settings.style;
    if (!loaded->is_reload && own->stage.scene)
        forget_camera(&style);
    if (!zp_view_resolve(loaded->scene, &(zp_view_desc){.camera = style.camera}, error))
        return false;
    own->settings.style = style;
    swap_scene(own);
    if (!same_view)
        viewer_reset(own, false);
    if (loaded->is_reload)
        viewer_notify(own, "Reloaded");
    return true;
}

/* After a failed reload the files are watched for the mending. */
static bool finish_loading(viewer *own, zp_error *error)
{
    zp_string_clear(&own->notice);
    const bool ok = take_scene(own, error);
    if (ok || own->loading.is_reload)
        take_watch(own);
    loading_clear(&own->loading);
    return ok;
}

bool open_first_scene(viewer *own, zp_error *error)
{
    const command_options *options = own->options;
    if (!loading_start(&own->loading, options, options->scenes, options->scene_count, error))
        return false;
    while (!task_ends_within(&own->loading.task, progress_every))
        show_progress("reading the scene", own->loading.task.percent / 100.0);
    clear_progress();
    own->demo = demo_index(options->scenes[0]);
    return finish_loading(own, error);
}

static void await_loading(viewer *own, double wait_ms)
{
    zp_error error;
    if (task_ends_within(&own->loading.task, wait_ms) && !finish_loading(own, &error))
        viewer_complain(own, &error);
}

static void start_loading(viewer *own, const char *const *sources, size_t count, bool is_reload)
{
    zp_error error;
    if (!loading_start(&own->loading, own->options, sources, count, &error))
        viewer_complain(own, &error);
    own->loading.is_reload = is_reload;
    await_loading(own, quick_load);
}

void open_next_demo(viewer *own, bool backwards)
{
    const size_t count = demo_index("");
    if (backwards)
        own->demo = (own->demo > 0 ? own->demo : count) - 1;
    else
        own->demo = own->demo + 1 < count ? own->demo + 1 : 0;
    const char *source = format_text("demo:%s", zp_demo_at(own->demo)->name);
    start_loading(own, &source, 1, false);
}

void open_dropped_files(viewer *own)
{
    if (own->dropped.count > 0)
        start_loading(own, (const char *const *)own->dropped.items, own->dropped.count, false);
    free_paths(&own->dropped);
}

void reload_scene(viewer *own)
{
    if (holds_path(&own->sources, "-"))
        viewer_notify(own, "Standard input cannot be read again");
    else
        start_loading(own, (const char *const *)own->sources.items, own->sources.count, true);
}

double update_sources(viewer *own)
{
    const loading *load = &own->loading;
    await_loading(own, 0);
    if (!load->task.running && zp_now_ms() >= own->watched_at + watch_every) {
        own->watched_at = zp_now_ms();
        if (files_have_changed(&own->watch))
            reload_scene(own);
    }
    if (load->task.running) {
        viewer_notify(own, "Reading %s: %d%%", title_of(own->options, &load->sources),
                      (int)load->task.percent);
        return progress_every;
    }
    return own->watch.paths.count > 0 ? own->watched_at + watch_every - zp_now_ms() : INFINITY;
}
