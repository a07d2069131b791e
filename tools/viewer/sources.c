/* Which scene is shown: the first, another demo, dropped files, or the same files read again. */
#include "viewer.h"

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
    named.scenes = (const char **)sources->texts.items;
    named.scene_count = sources->texts.count;
    return scenes_title(&named);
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
    const zp_camera camera = scene->hints.camera;
    const zp_vec3 vectors[] = {camera.eye, camera.target, camera.up, camera.direction};
    const double numbers[] = {camera.projection, camera.fov, camera.ortho_height, camera.near,
                              camera.far};
    return hash_bytes(hash_bytes(HASH_START, vectors, sizeof vectors), numbers, sizeof numbers);
}

static void swap_scene(viewer *self)
{
    loading *loaded = &self->loading;
    pictures_free(&self->pictures);
    live_set_scene(&self->live, loaded->scene);
    loaded->scene = NULL;
    zp_text_release(&self->sources, NULL);
    self->sources = loaded->sources;
    loaded->sources = (path_list){0};

    zp_string_clear(&self->title);
    zp_string_append(&self->title, "%s", title_of(self->options, &self->sources));
    zp_string_clear(&self->problem);
    self->pointer = (pointer_state){0};
    self->fine_frame_ms = guessed_polygon_ms * (double)zp_scene_get_info(self->live.scene).polygons;
    viewer_change(self, STALE_VIEW);
}

static bool take_scene(viewer *self, zp_error *error)
{
    const loading *loaded = &self->loading;
    if (!loaded->scene) {
        *error = loaded->error;
        return false;
    }
    /* A file that is read again keeps its view, unless it is the camera that was edited. */
    const bool same_view = loaded->is_reload && hash_suggested_camera(loaded->scene) ==
                                                    hash_suggested_camera(self->live.scene);
    zp_view_desc style = self->settings.style;
    if (!loaded->is_reload && self->live.scene)
        forget_camera(&style);
    if (!zp_view_resolve(loaded->scene, &(zp_view_desc){.camera = style.camera}, error))
        return false;
    self->settings.style = style;
    swap_scene(self);
    if (!same_view)
        viewer_reset(self, false);
    if (loaded->is_reload)
        viewer_notify(self, "Reloaded");
    return true;
}

/* After a failed reload the files are still watched. */
static bool finish_loading(viewer *self, zp_error *error)
{
    zp_string_clear(&self->notice);
    const bool ok = take_scene(self, error);
    if (ok || self->loading.is_reload) {
        zp_text_release(&self->watch.paths, NULL);
        self->watch = self->loading.watch;
        self->loading.watch = (file_watch){0};
        if (contains_path(&self->sources, "-"))
            zp_text_release(&self->watch.paths, NULL);
    }
    loading_clear(&self->loading);
    return ok;
}

bool open_first_scene(viewer *self, zp_error *error)
{
    const command_options *options = self->options;
    if (!loading_start(&self->loading, options, options->scenes, options->scene_count, error))
        return false;
    while (!task_ends_within(&self->loading.task, progress_every))
        show_progress("reading the scene", self->loading.task.percent / 100.0);
    clear_progress();
    self->demo = demo_index(options->scenes[0]);
    return finish_loading(self, error);
}

static void await_loading(viewer *self, double wait_ms)
{
    zp_error error;
    if (task_ends_within(&self->loading.task, wait_ms) && !finish_loading(self, &error))
        viewer_show_error(self, &error);
}

static void start_loading(viewer *self, const char *const *sources, size_t count, bool is_reload)
{
    zp_error error;
    if (!loading_start(&self->loading, self->options, sources, count, &error))
        viewer_show_error(self, &error);
    self->loading.is_reload = is_reload;
    await_loading(self, quick_load);
}

void open_next_demo(viewer *self, bool backwards)
{
    const size_t count = demo_index("");
    if (backwards)
        self->demo = (self->demo > 0 ? self->demo : count) - 1;
    else
        self->demo = self->demo + 1 < count ? self->demo + 1 : 0;
    const char *source = format_text("demo:%s", zp_demo_at(self->demo)->name);
    start_loading(self, &source, 1, false);
}

void open_dropped_files(viewer *self)
{
    if (self->dropped.texts.count > 0)
        start_loading(self, (const char *const *)self->dropped.texts.items,
                      self->dropped.texts.count, false);
    zp_text_release(&self->dropped, NULL);
}

void reload_scene(viewer *self)
{
    if (contains_path(&self->sources, "-"))
        viewer_notify(self, "Standard input cannot be read again");
    else
        start_loading(self, (const char *const *)self->sources.texts.items,
                      self->sources.texts.count, true);
}

double update_sources(viewer *self)
{
    const loading *load = &self->loading;
    await_loading(self, 0);
    if (!load->task.running && zp_now_ms() >= self->watched_at + watch_every) {
        self->watched_at = zp_now_ms();
        if (files_have_changed(&self->watch))
            reload_scene(self);
    }
    if (load->task.running) {
        viewer_notify(self, "Reading %s: %d%%", title_of(self->options, &load->sources),
                      (int)load->task.percent);
        return progress_every;
    }
    return self->watch.paths.texts.count > 0 ? self->watched_at + watch_every - zp_now_ms()
                                             : INFINITY;
}
