/* What keys and the mouse do. */
#include "viewer.h"

#include <math.h>

#include "scenes.h"
#include "switches.h"

static const double key_degrees = 5, drag_degrees = 150; /* a key press; a picture's height */
static const double key_pan = 0.05, notch_push = 0.04;   /* of a picture's height */
static const double zoom_step = 0.2;                     /* doublings */
static const double click_radius = 0.25;                 /* em */

static bool move_camera(viewer *self, int key, bool shift)
{
    const zp_vec2 arrow = {(key == KEY_RIGHT) - (key == KEY_LEFT),
                           (key == KEY_DOWN) - (key == KEY_UP)};
    const bool is_arrow = arrow.x != 0 || arrow.y != 0;
    if (is_arrow && shift)
        orbit_pan(&self->orbit, (zp_vec2){key_pan * arrow.x, key_pan * arrow.y});
    else if (is_arrow)
        orbit_turn(&self->orbit, (zp_vec2){key_degrees * arrow.x, key_degrees * arrow.y});
    else if (key == 'z' || key == 'x')
        self->orbit.roll += key == 'z' ? key_degrees : -key_degrees;
    else if (key == '+' || key == '=' || key == '-')
        orbit_zoom(&self->orbit, key == '-' ? -zoom_step : zoom_step, (zp_vec2){0, 0});
    else if (key == '[' || key == ']')
        orbit_step_near(&self->orbit, zp_scene_get_info(self->live.scene).bounds, key == ']');
    else
        return false;
    self->pointer.has_object &= self->pointer.drag == DRAG_OBJECT;
    viewer_move(self, STALE_VIEW);
    return true;
}

static bool arrange_panels(viewer *self, int key)
{
    viewer_settings *settings = &self->settings;
    const map_kind map = key == 'e'   ? MAP_ERRORS
                         : key == 'd' ? MAP_DEPTH
                         : key == 'o' ? MAP_OVERDRAW
                                      : MAP_NONE;
    if (key == '0')
        settings->backends = chosen_backends(
            self->options->backends.count > 1 ? self->options : &(command_options){0});
    else if (numbered_backend(key - '0'))
        settings->backends = (backend_list){{numbered_backend(key - '0')}, 1};
    else if (map != MAP_NONE)
        settings->map = settings->map == map ? MAP_NONE : map;
    else if (key == 'h' || key == '?')
        settings->shows_keys = !settings->shows_keys;
    else
        return false;
    viewer_lay_out(self);
    return true;
}

static bool flip_switch(viewer *self, int key, bool shift)
{
    for (const view_switch *which = switches; which->key; which++) {
        if (which->key != key)
            continue;
        const zp_view_desc view = viewer_view(self);
        step_switch(which, &view, shift, &self->settings.style);
        viewer_change(self, STALE_VIEW);
        return true;
    }
    return false;
}

static bool scrub(viewer *self, int key, bool repeated)
{
    if (key == ',' || key == '.' || key == '<' || key == '>')
        scrub_step(self, key == ',' || key == '<', key == '<' || key == '>');
    else if ((key == KEY_PAGE_UP || key == KEY_PAGE_DOWN) && self->scrub.drawn != ALL_POLYGONS)
        scrub_step(self, key == KEY_PAGE_UP, false); /* as a clicker does in a lesson */
    else if (key == KEY_HOME || key == KEY_END)
        scrub_to(self, key == KEY_END);
    else if (key == ' ' && !repeated)
        scrub_play_or_pause(self);
    else
        return false;
    return true;
}

/* One thing at a time, the latest to have come up first. */
static void dismiss(viewer *self)
{
    if (*zp_string_text(&self->problem))
        zp_string_clear(&self->problem);
    else if (self->pick.is_set)
        self->pick.is_set = false;
    else
        scrub_to(self, 1);
    viewer_change(self, STALE_DETAILS);
}

/* Only steps repeat. A key that is held a little too long must not save twenty files. */
static void press_key(viewer *self, int key, bool shift, bool repeated)
{
    if (move_camera(self, key, shift) || scrub(self, key, repeated) || repeated ||
        arrange_panels(self, key) || flip_switch(self, key, shift))
        return;
    switch (key) {
    case 'r':
        viewer_reset(self, shift);
        break;
    case 'n':
    case KEY_PAGE_DOWN:
    case KEY_PAGE_UP:
        open_next_demo(self, shift || key == KEY_PAGE_UP);
        break;
    case 'i':
        self->hides_caption = !self->hides_caption;
        viewer_change(self, STALE_TEXT);
        break;
    case KEY_RELOAD:
        reload_scene(self);
        break;
    case 's':
        save_picture(self, ZP_FORMAT_PNG);
        break;
    case 'v':
        save_picture(self, shift ? ZP_FORMAT_SVG : ZP_FORMAT_PDF);
        break;
    case 'p':
        print_view_command(self);
        break;
    case KEY_ESCAPE:
        dismiss(self);
        break;
    default:
        break;
    }
}

static picked_pixel pixel_at(const viewer *self, zp_vec2 at)
{
    const zp_area *panel = panel_at(&self->layout, at);
    return panel ? (picked_pixel){true, (int)(at.x - panel->x), (int)(at.y - panel->y)}
                 : (picked_pixel){0};
}

static bool grab_object(viewer *self, zp_vec2 at)
{
    pointer_state *pointer = &self->pointer;
    const picked_pixel pixel = pixel_at(self, at);
    const zp_view_desc view = viewer_view(self);
    pointer->at = at;
    pointer->has_object = pixel.is_set && live_pick(&self->live, &view, pixel.x, pixel.y,
                                                    &pointer->object, &pointer->depth);
    if (pointer->has_object)
        viewer_notify(self, "Moving %s; the wheel moves it in depth",
                      object_name(self->live.scene, pointer->object));
    return pointer->has_object;
}

static void shift_object(viewer *self, zp_vec2 offset, double away)
{
    live_shift_object(&self->live, self->pointer.object,
                      orbit_offset(&self->orbit, offset, away, self->pointer.depth));
    self->object_moved_at = zp_now_ms();
    viewer_move(self, STALE_VIEW);
}

bool nudge_object(viewer *self, zp_vec3 steps)
{
    if (!self->pointer.has_object && !(self->pick.is_set && grab_object(self, self->picked_at)))
        return false;
    shift_object(self, (zp_vec2){key_pan * steps.x, key_pan * steps.y}, notch_push * steps.z);
    return true;
}

static void slide_to(viewer *self, zp_vec2 at)
{
    const zp_area track = slider_track(&self->layout);
    scrub_to(self, (at.x - track.x) / track.width);
}

static void press_button(viewer *self, const input *event)
{
    pointer_state *pointer = &self->pointer;
    *pointer = (pointer_state){.at = event->at};
    if (event->other_button) {
        pointer->drag = DRAG_PAN;
    } else if (area_contains(self->layout.slider, event->at)) {
        pointer->drag = DRAG_SLIDER;
        slide_to(self, event->at);
    } else if (event->shift) {
        pointer->drag = grab_object(self, event->at) ? DRAG_OBJECT : DRAG_PAN;
    } else {
        pointer->drag = DRAG_CLICK;
    }
}

static bool is_past_click(const viewer *self, zp_vec2 to)
{
    return hypot(to.x - self->pointer.at.x, to.y - self->pointer.at.y) >
           click_radius * self->layout.em;
}

static void drag_to(viewer *self, zp_vec2 to)
{
    pointer_state *pointer = &self->pointer;
    const double height = self->layout.pictures[0].height;
    const zp_vec2 offset = {(to.x - pointer->at.x) / height, (to.y - pointer->at.y) / height};
    if (pointer->drag == DRAG_CLICK && is_past_click(self, to))
        pointer->drag = DRAG_TURN;
    switch (pointer->drag) {
    case DRAG_NONE:
    case DRAG_CLICK:
        return;
    case DRAG_TURN:
        orbit_turn(&self->orbit, (zp_vec2){drag_degrees * offset.x, drag_degrees * offset.y});
        viewer_move(self, STALE_VIEW);
        break;
    case DRAG_PAN:
        orbit_pan(&self->orbit, offset);
        viewer_move(self, STALE_VIEW);
        break;
    case DRAG_OBJECT:
        shift_object(self, offset, 0);
        break;
    case DRAG_SLIDER:
        slide_to(self, to);
        break;
    }
    pointer->at = to;
}

void pick_pixel(viewer *self, zp_vec2 at)
{
    self->pick = pixel_at(self, at);
    self->picked_at = at;
    self->pointer.has_object = false;
    viewer_change(self, STALE_DETAILS);
}

static void release_button(viewer *self)
{
    if (self->pointer.drag == DRAG_CLICK)
        pick_pixel(self, self->pointer.at);
    self->pointer.drag = DRAG_NONE;
}

/* An object that is pushed behind another stays the one that is pushed. */
static void turn_wheel(viewer *self, const input *event)
{
    const bool held = self->pointer.has_object && !is_past_click(self, event->at);
    if (self->pointer.drag == DRAG_OBJECT ||
        (event->shift && (held || grab_object(self, event->at)))) {
        shift_object(self, (zp_vec2){0, 0}, notch_push * event->notches);
        return;
    }
    const zp_area *panel = panel_at(&self->layout, event->at);
    const zp_vec2 about =
        panel ? (zp_vec2){(event->at.x - panel->x - panel->width / 2) / panel->height,
                          (event->at.y - panel->y) / panel->height - 0.5}
              : (zp_vec2){0, 0};
    orbit_zoom(&self->orbit, zoom_step * event->notches, about);
    self->pointer.has_object = false;
    viewer_move(self, STALE_VIEW);
}

void handle_input(viewer *self, const input *event)
{
    zp_error error;
    switch (event->kind) {
    case INPUT_KEY:
        press_key(self, event->key, event->shift, event->repeated);
        break;
    case INPUT_PRESS:
        press_button(self, event);
        break;
    case INPUT_MOVE:
        drag_to(self, event->at);
        break;
    case INPUT_RELEASE:
        release_button(self);
        break;
    case INPUT_WHEEL:
        turn_wheel(self, event);
        break;
    case INPUT_RESIZE:
        self->size = event->size;
        viewer_lay_out(self);
        viewer_move(self, STALE_VIEW);
        break;
    case INPUT_DROP:
        if (!add_path(&self->dropped, event->path, &error))
            viewer_show_error(self, &error);
        break;
    case INPUT_DROP_END:
        open_dropped_files(self);
        break;
    }
}
