#include "viewer.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "saving.h"
#include "scenes.h"
#include "scrubbing.h"
#include "sources.h"
#include "terminal.h"

/* Milliseconds. */
static const double rest_after = 200, progress_every = 100, notice_lasts = 6000;
/* While things move, frames that are slower than these get 4 samples and no causes; or 1 sample. */
static const double slow_frame = 10, very_slow_frame = 200;

static const window_size first_size = {1280, 720, 1};

static viewer_settings first_settings(const command_options *options)
{
    return (viewer_settings){chosen_backends(options), MAP_ERRORS, true, options->view};
}

viewer *viewer_create(const command_options *options, zp_error *error)
{
    viewer *own = zp_alloc_zeroed(1, sizeof *own, error);
    if (!own)
        return NULL;
    own->options = own->stage.options = options;
    own->settings = first_settings(options);
    own->size = first_size;
    own->moved_at = own->object_moved_at = -INFINITY;
    viewer_lay_out(own);
    if (open_first_scene(own, error))
        return own;
    viewer_destroy(own);
    return NULL;
}

void viewer_destroy(viewer *own)
{
    if (!own)
        return;
    pictures_free(&own->pictures);
    loading_clear(&own->loading);
    stage_set_scene(&own->stage, NULL);
    free_paths(&own->sources);
    free_paths(&own->dropped);
    free_paths(&own->watch.paths);
    zp_string_clear(&own->title);
    zp_string_clear(&own->problem);
    zp_string_clear(&own->notice);
    free(own->copied);
    free(own);
}

void viewer_change(viewer *own, staleness stale)
{
    own->stale = stale > own->stale ? stale : own->stale;
}

void viewer_move(viewer *own, staleness stale)
{
    own->moved_at = zp_now_ms();
    viewer_change(own, stale);
}

static zp_view_desc sized_for_panel(const viewer *own, zp_view_desc view)
{
    view.width = (int)fmin(own->layout.pictures[0].width, ZP_MAX_IMAGE_SIDE);
    view.height = (int)fmin(own->layout.pictures[0].height, ZP_MAX_IMAGE_SIDE);
    return view;
}

/* Finds where the camera starts from, in a panel of the present size. */
static void fit_camera(viewer *own)
{
    zp_view_desc view = sized_for_panel(own, own->settings.style);
    if (zp_view_resolve(own->stage.scene, &view, NULL))
        own->orbit.home = view.camera;
}

void viewer_lay_out(viewer *own)
{
    const viewer_settings *settings = &own->settings;
    const zp_area was = own->layout.pictures[0], *now = &own->layout.pictures[0];
    own->layout =
        lay_out_window(own->size, settings->backends.count, settings->map, settings->shows_keys);
    own->layout_revision++;
    viewer_change(own, STALE_VIEW);
    if (!own->stage.scene || (now->width == was.width && now->height == was.height))
        return;
    own->pick.is_set = own->pointer.has_object = false;
    if (!own->stage.has_moved) /* else the fit would follow the moved object */
        fit_camera(own);
}

void viewer_reset(viewer *own, bool settings)
{
    stage_put_objects_back(&own->stage);
    own->orbit = (orbit){.home = own->orbit.home};
    own->scrub = (scrubber){.drawn = ALL_POLYGONS};
    own->pick = (picked_pixel){0};
    own->pointer = (pointer_state){0};
    if (settings) {
        const viewer_settings was = own->settings;
        own->settings = first_settings(own->options);
        own->settings.shows_keys = was.shows_keys;
        own->settings.style.camera = was.style.camera;
        own->settings.style.rotate = was.style.rotate;
    }
    viewer_lay_out(own);
    fit_camera(own);
}

/* If it cannot be resolved, drawing it will say why. */
zp_view_desc viewer_view(const viewer *own)
{
    zp_view_desc view = sized_for_panel(own, own->settings.style);
    view.camera = orbit_camera(&own->orbit);
    view.rotate = (zp_vec3){0, 0, 0};
    zp_view_resolve(own->stage.scene, &view, NULL);
    return view;
}

picture_request viewer_request(const viewer *own)
{
    return (picture_request){.view = viewer_view(own),
                             .backends = own->settings.backends,
                             .map = own->settings.map,
                             .drawn = own->scrub.drawn,
                             .pick = own->pick};
}

void viewer_notify(viewer *own, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zp_string_clear(&own->notice);
    zp_string_append_list(&own->notice, format, arguments);
    va_end(arguments);
    own->notice_ends_at = zp_now_ms() + notice_lasts;
    viewer_change(own, STALE_TEXT);
}

void viewer_complain(viewer *own, const zp_error *error)
{
    if (strcmp(zp_string_text(&own->problem), error->message) != 0)
        print_error("%s", error->message);
    zp_string_clear(&own->problem);
    zp_string_append(&own->problem, "%s", error->message);
    viewer_change(own, STALE_TEXT);
}

void viewer_draw_pictures(viewer *own, bool draft)
{
    picture_request request = viewer_request(own);
    const int draft_samples = own->fine_frame_ms > very_slow_frame ? 1 : 4;
    request.draft = draft;
    if (draft && request.view.samples > draft_samples)
        request.view.samples = draft_samples;

    const bool same_view = own->stale < STALE_VIEW && (draft || !own->pictures.request.draft);
    const double start = zp_now_ms();
    zp_error error;
    if (!pictures_draw(&own->pictures, &own->stage, &request, same_view, &error))
        viewer_complain(own, &error);
    const double spent = zp_now_ms() - start;
    if (!same_view)
        own->frame_ms = spent;
    if (!draft && (!same_view || spent > own->fine_frame_ms))
        own->fine_frame_ms = spent;
    scrub_follow_pictures(own);
    own->stale = STALE_TEXT;
}

static double update_stage(viewer *own)
{
    const backend_list *backends = &own->settings.backends;
    if (stage_prepare(&own->stage, backends, zp_now_ms() < own->object_moved_at + rest_after))
        viewer_change(own, STALE_VIEW);
    if (stage_is_busy(&own->stage, backends)) {
        viewer_change(own, STALE_TEXT);
        return progress_every;
    }
    if (own->waiting_save)
        save_picture(own, own->waiting_save);
    return INFINITY;
}

static double update_pictures(viewer *own)
{
    const double start = zp_now_ms();
    if (own->stale == STALE_VIEW && own->fine_frame_ms > very_slow_frame)
        own->moved_at = start; /* so that a quick frame answers first */
    const bool moving = start < own->moved_at + rest_after;
    if (own->stale >= STALE_DETAILS || (own->pictures.request.draft && !moving)) {
        viewer_draw_pictures(own, moving && own->fine_frame_ms > slow_frame);
        if (moving) /* the time spent drawing is no sign of rest */
            own->moved_at += zp_now_ms() - start;
    }
    pictures_show_progress(&own->pictures, &own->stage);
    return own->pictures.request.draft ? own->moved_at + rest_after - zp_now_ms() : INFINITY;
}

static double update_notice(viewer *own)
{
    if (*zp_string_text(&own->notice) && zp_now_ms() >= own->notice_ends_at) {
        zp_string_clear(&own->notice);
        viewer_change(own, STALE_TEXT);
    }
    return *zp_string_text(&own->notice) ? own->notice_ends_at - zp_now_ms() : INFINITY;
}

double viewer_update(viewer *own)
{
    double wait = update_sources(own);
    wait = fmin(wait, update_stage(own));
    wait = fmin(wait, update_scrubbing(own));
    wait = fmin(wait, update_pictures(own));
    return fmax(fmin(wait, update_notice(own)), 0);
}
