#include "viewer.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/vec.h"
#include "scenes.h"
#include "terminal.h"

/* Milliseconds. */
static const double rest_after = 200, progress_every = 100, notice_lasts = 6000;
/* While things move, frames that are slower than these get 4 samples and no causes; or 1 sample. */
static const double slow_frame = 10, very_slow_frame = 200;

static viewer_settings first_settings(const command_options *options)
{
    return (viewer_settings){chosen_backends(options), MAP_ERRORS, true, options->view};
}

viewer *viewer_create(const command_options *options, zp_error *error)
{
    viewer *self = zp_alloc_zeroed(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->options = self->live.options = options;
    self->settings = first_settings(options);
    self->size = (window_size){1280, 720, 1};
    self->moved_at = self->object_moved_at = -INFINITY;
    viewer_lay_out(self);
    if (open_first_scene(self, error))
        return self;
    viewer_destroy(self);
    return NULL;
}

void viewer_destroy(viewer *self)
{
    if (!self)
        return;
    pictures_free(&self->pictures);
    loading_clear(&self->loading);
    live_set_scene(&self->live, NULL);
    zp_text_release(&self->sources, NULL);
    zp_text_release(&self->dropped, NULL);
    zp_text_release(&self->watch.paths, NULL);
    zp_string_clear(&self->title);
    zp_string_clear(&self->problem);
    zp_string_clear(&self->notice);
    free(self->copied);
    free(self);
}

void viewer_change(viewer *self, staleness stale)
{
    self->stale = stale > self->stale ? stale : self->stale;
}

void viewer_move(viewer *self, staleness stale)
{
    self->moved_at = zp_now_ms();
    viewer_change(self, stale);
}

static zp_view_desc sized_for_panel(const viewer *self, zp_view_desc view)
{
    view.width = (int)fmin(self->layout.pictures[0].width, ZP_MAX_IMAGE_SIDE);
    view.height = (int)fmin(self->layout.pictures[0].height, ZP_MAX_IMAGE_SIDE);
    return view;
}

/* Finds where the camera starts from, in a panel of the present size. */
static void fit_camera(viewer *self)
{
    zp_view_desc view = sized_for_panel(self, self->settings.style);
    if (zp_view_resolve(self->live.scene, &view, NULL))
        self->orbit.home = view.camera;
}

void viewer_lay_out(viewer *self)
{
    const viewer_settings *settings = &self->settings;
    const zp_area was = self->layout.pictures[0], *now = &self->layout.pictures[0];
    self->layout = self->is_one_panel ? lay_out_one_panel(self->size)
                                      : lay_out_window(self->size, settings->backends.count,
                                                       settings->map, settings->shows_keys);
    self->layout_revision++;
    viewer_change(self, STALE_VIEW);
    if (!self->live.scene || (now->width == was.width && now->height == was.height))
        return;
    self->pick.is_set = self->pointer.has_object = false;
    if (!self->live.has_moved) /* else the fit would follow the moved object */
        fit_camera(self);
}

void viewer_reset(viewer *self, bool settings)
{
    live_reset_objects(&self->live);
    self->orbit = (orbit){.home = self->orbit.home};
    self->scrub = (scrubber){.drawn = ALL_POLYGONS};
    self->pick = (picked_pixel){0};
    self->pointer = (pointer_state){0};
    if (settings) {
        const viewer_settings was = self->settings;
        self->settings = first_settings(self->options);
        self->settings.shows_keys = was.shows_keys;
        self->settings.style.camera = was.style.camera;
        self->settings.style.rotate = was.style.rotate;
    }
    viewer_lay_out(self);
    fit_camera(self);
}

/* If it cannot be resolved, drawing it will say why. */
zp_view_desc viewer_view(const viewer *self)
{
    zp_view_desc view = sized_for_panel(self, self->settings.style);
    view.camera = orbit_camera(&self->orbit);
    view.rotate = (zp_vec3){0, 0, 0};
    zp_view_resolve(self->live.scene, &view, NULL);
    return view;
}

picture_request viewer_request(const viewer *self)
{
    return (picture_request){.view = viewer_view(self),
                             .backends = self->settings.backends,
                             .map = self->settings.map,
                             .drawn = self->scrub.drawn,
                             .pick = self->pick};
}

void viewer_notify(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zp_string_clear(&self->notice);
    zp_string_append_list(&self->notice, format, arguments);
    va_end(arguments);
    self->notice_ends_at = zp_now_ms() + notice_lasts;
    viewer_change(self, STALE_TEXT);
}

void viewer_show_error(viewer *self, const zp_error *error)
{
    if (strcmp(zp_string_text(&self->problem), error->message) != 0)
        print_message(STYLE_ERROR, "%s", error->message);
    zp_string_clear(&self->problem);
    zp_string_append(&self->problem, "%s", error->message);
    viewer_change(self, STALE_TEXT);
}

void viewer_draw_pictures(viewer *self, bool draft)
{
    picture_request request = viewer_request(self);
    const int draft_samples = self->fine_frame_ms > very_slow_frame ? 1 : 4;
    request.draft = draft;
    /* Where it costs little. In a browser a first frame's time is mostly that of compiling. */
    request.warm_times =
        self->fine_frame_ms < slow_frame && zp_now_ms() > self->moved_at + rest_after;
    if (draft && request.view.samples > draft_samples)
        request.view.samples = draft_samples;

    const bool same_view = self->stale < STALE_VIEW && (draft || !self->pictures.request.draft);
    const double start = zp_now_ms();
    zp_error error;
    if (!pictures_draw(&self->pictures, &self->live, &request, same_view, &error))
        viewer_show_error(self, &error);
    const double spent = zp_now_ms() - start;
    if (!same_view)
        self->frame_ms = spent;
    if (!draft && (!same_view || spent > self->fine_frame_ms))
        self->fine_frame_ms = spent;
    self->scrub.total = 0;
    for (size_t i = 0; i < request.backends.count; i++)
        self->scrub.total = ZP_MAX(self->scrub.total, self->pictures.pairs[i].limit.total);
    self->stale = STALE_TEXT;
}

static double update_renderers(viewer *self)
{
    const backend_list *backends = &self->settings.backends;
    if (live_prepare(&self->live, backends, zp_now_ms() < self->object_moved_at + rest_after))
        viewer_change(self, STALE_VIEW);
    if (live_is_busy(&self->live, backends)) {
        viewer_change(self, STALE_TEXT);
        return progress_every;
    }
    if (self->waiting_save)
        save_picture(self, self->waiting_save);
    return INFINITY;
}

static double update_pictures(viewer *self)
{
    const double start = zp_now_ms();
    if (self->stale == STALE_VIEW && self->fine_frame_ms > very_slow_frame)
        self->moved_at = start; /* so that a quick frame answers first */
    const bool moving = start < self->moved_at + rest_after;
    if (self->stale >= STALE_DETAILS || (self->pictures.request.draft && !moving)) {
        viewer_draw_pictures(self, moving && self->fine_frame_ms > slow_frame);
        if (moving) /* the time spent drawing is no sign of rest */
            self->moved_at += zp_now_ms() - start;
    }
    pictures_show_progress(&self->pictures, &self->live);
    return self->pictures.request.draft ? self->moved_at + rest_after - zp_now_ms() : INFINITY;
}

static double update_notice(viewer *self)
{
    if (*zp_string_text(&self->notice) && zp_now_ms() >= self->notice_ends_at) {
        zp_string_clear(&self->notice);
        viewer_change(self, STALE_TEXT);
    }
    return *zp_string_text(&self->notice) ? self->notice_ends_at - zp_now_ms() : INFINITY;
}

double viewer_update(viewer *self)
{
    double wait = update_sources(self);
    wait = fmin(wait, update_renderers(self));
    wait = fmin(wait, update_scrubbing(self));
    wait = fmin(wait, update_pictures(self));
    return fmax(fmin(wait, update_notice(self)), 0);
}
