#include "controls.h"

#include <math.h>

#include "present/text/words.h"
#include "saving.h"
#include "scenes.h"
#include "scrubbing.h"
#include "sources.h"
#include "switches.h"

static const double key_degrees = 5, drag_degrees = 150; /* a key press; a picture's height */
static const double key_pan = 0.05, notch_push = 0.04;   /* of a picture's height */
static const double zoom_step = 0.2;                     /* doublings */
static const double click_reach = 0.25;                  /* em */

static bool steer_camera(viewer *own, int key, bool shift)
{
    const zp_vec2 arrow = {(key == KEY_RIGHT) - (key == KEY_LEFT),
                           (key == KEY_DOWN) - (key == KEY_UP)};
    const bool is_arrow = arrow.x != 0 || arrow.y != 0;
    if (is_arrow && shift)
        orbit_pan(&own->orbit, (zp_vec2){key_pan * arrow.x, key_pan * arrow.y});
    else if (is_arrow)
        orbit_turn(&own->orbit, (zp_vec2){key_degrees * arrow.x, key_degrees * arrow.y});
    else if (key == 'z' || key == 'x')
        own->orbit.roll += key == 'z' ? key_degrees : -key_degrees;
    else if (key == '+' || key == '=' || key == '-')
        orbit_zoom(&own->orbit, key == '-' ? -zoom_step : zoom_step, (zp_vec2){0, 0});
    else if (key == '[' || key == ']')
        orbit_step_near(&own->orbit, zp_scene_get_info(own->stage.scene).bounds, key == ']');
    else
        return false;
    own->pointer.has_object &= own->pointer.drag == DRAG_OBJECT;
    viewer_move(own, STALE_VIEW);
    return true;
}

static backend_list side_by_side(const command_options *options)
{
    return chosen_backends(options->backends.count > 1 ? options : &(command_options){0});
}

static bool arrange_panels(viewer *own, int key)
{
    viewer_settings *settings = &own->settings;
    const map_kind map = key == 'e'   ? MAP_ERRORS
                         : key == 'd' ? MAP_DEPTH
                         : key == 'o' ? MAP_OVERDRAW
                                      : MAP_NONE;
    if (key == '0')
        settings->backends = side_by_side(own->options);
    else if (numbered_backend(key - '0'))
        settings->backends = (backend_list){{numbered_backend(key - '0')}, 1};
    else if (map != MAP_NONE)
        settings->map = settings->map == map ? MAP_NONE : map;
    else if (key == 'h' || key == '?')
        settings->shows_keys = !settings->shows_keys;
    else
        return false;
    viewer_lay_out(own);
    return true;
}

static bool flip_switch(viewer *own, int key, bool shift)
{
    const view_switch *which;
    for (size_t i = 0; (which = switch_at(i)); i++) {
        if (which->key != key)
            continue;
        const zp_view_desc view = viewer_view(own);
        step_switch(which, &view, shift, &own->settings.style);
        viewer_change(own, STALE_VIEW);
        return true;
    }
    return false;
}

static bool scrub(viewer *own, int key, bool repeated)
{
    if (key == ',' || key == '.' || key == '<' || key == '>')
        scrub_step(own, key == ',' || key == '<', key == '<' || key == '>');
    else if (key == KEY_HOME || key == KEY_END)
        scrub_to(own, key == KEY_END);
    else if (key == ' ' && !repeated)
        scrub_play_or_pause(own);
    else
        return false;
    return true;
}

/* One thing at a time, the latest to have come up first. */
static void dismiss(viewer *own)
{
    if (*zp_string_text(&own->problem))
        zp_string_clear(&own->problem);
    else if (own->pick.is_set)
        own->pick.is_set = false;
    else
        scrub_to(own, 1);
    viewer_change(own, STALE_DETAILS);
}

/* Only steps repeat. A key that is held a little too long must not save twenty files. */
static void press_key(viewer *own, int key, bool shift, bool repeated)
{
    if (steer_camera(own, key, shift) || scrub(own, key, repeated) || repeated ||
        arrange_panels(own, key) || flip_switch(own, key, shift))
        return;
    switch (key) {
    case 'r':
        viewer_reset(own, shift);
        break;
    case 'n':
    case KEY_PAGE_DOWN:
    case KEY_PAGE_UP:
        open_next_demo(own, shift || key == KEY_PAGE_UP);
        break;
    case KEY_RELOAD:
        reload_scene(own);
        break;
    case 's':
        save_picture(own, ZP_FORMAT_PNG);
        break;
    case 'v':
        save_picture(own, shift ? ZP_FORMAT_SVG : ZP_FORMAT_PDF);
        break;
    case 'p':
        print_view_command(own);
        break;
    case KEY_ESCAPE:
        dismiss(own);
        break;
    default:
        break;
    }
}

static picked_pixel pixel_at(const viewer *own, zp_vec2 at)
{
    const zp_area *panel = panel_at(&own->layout, at);
    return panel ? (picked_pixel){true, (int)(at.x - panel->x), (int)(at.y - panel->y)}
                 : (picked_pixel){0};
}

static bool grab_object(viewer *own, zp_vec2 at)
{
    pointer_state *pointer = &own->pointer;
    const picked_pixel pixel = pixel_at(own, at);
    const zp_view_desc view = viewer_view(own);
    pointer->at = at;
    pointer->has_object = pixel.is_set && stage_pick(&own->stage, &view, pixel.x, pixel.y,
                                                     &pointer->object, &pointer->depth);
    if (pointer->has_object)
        viewer_notify(own, "Moving %s; the wheel moves it in depth",
                      zp_object_words(own->stage.scene, pointer->object).text);
    return pointer->has_object;
}

static void shift_object(viewer *own, zp_vec2 offset, double away)
{
    stage_shift_object(&own->stage, own->pointer.object,
                       orbit_offset(&own->orbit, offset, away, own->pointer.depth));
    own->object_moved_at = zp_now_ms();
    viewer_move(own, STALE_VIEW);
}

static void slide_to(viewer *own, zp_vec2 at)
{
    const zp_area track = slider_track(&own->layout);
    scrub_to(own, (at.x - track.x) / track.width);
}

static void press_button(viewer *own, const input *event)
{
    pointer_state *pointer = &own->pointer;
    *pointer = (pointer_state){.at = event->at};
    if (event->other_button) {
        pointer->drag = DRAG_PAN;
    } else if (area_holds(own->layout.slider, event->at)) {
        pointer->drag = DRAG_SLIDER;
        slide_to(own, event->at);
    } else if (event->shift) {
        pointer->drag = grab_object(own, event->at) ? DRAG_OBJECT : DRAG_PAN;
    } else {
        pointer->drag = DRAG_CLICK;
    }
}

static bool has_strayed(const viewer *own, zp_vec2 to)
{
    return hypot(to.x - own->pointer.at.x, to.y - own->pointer.at.y) > click_reach * own->layout.em;
}

static void drag_to(viewer *own, zp_vec2 to)
{
    pointer_state *pointer = &own->pointer;
    const double height = own->layout.pictures[0].height;
    const zp_vec2 offset = {(to.x - pointer->at.x) / height, (to.y - pointer->at.y) / height};
    if (pointer->drag == DRAG_CLICK && has_strayed(own, to))
        pointer->drag = DRAG_TURN;
    switch (pointer->drag) {
    case DRAG_NONE:
    case DRAG_CLICK:
        return;
    case DRAG_TURN:
        orbit_turn(&own->orbit, (zp_vec2){drag_degrees * offset.x, drag_degrees * offset.y});
        viewer_move(own, STALE_VIEW);
        break;
    case DRAG_PAN:
        orbit_pan(&own->orbit, offset);
        viewer_move(own, STALE_VIEW);
        break;
    case DRAG_OBJECT:
        shift_object(own, offset, 0);
        break;
    case DRAG_SLIDER:
        slide_to(own, to);
        break;
    }
    pointer->at = to;
}

static void release_button(viewer *own)
{
    if (own->pointer.drag == DRAG_CLICK) {
        own->pick = pixel_at(own, own->pointer.at);
        own->picked_at = own->pointer.at;
        viewer_change(own, STALE_DETAILS);
    }
    own->pointer.drag = DRAG_NONE;
}

/* An object that is pushed behind another stays the one that is pushed. */
static void turn_wheel(viewer *own, const input *event)
{
    const bool in_hand = own->pointer.has_object && !has_strayed(own, event->at);
    if (own->pointer.drag == DRAG_OBJECT ||
        (event->shift && (in_hand || grab_object(own, event->at)))) {
        shift_object(own, (zp_vec2){0, 0}, notch_push * event->notches);
        return;
    }
    const zp_area *panel = panel_at(&own->layout, event->at);
    const zp_vec2 about =
        panel ? (zp_vec2){(event->at.x - panel->x - panel->width / 2) / panel->height,
                          (event->at.y - panel->y) / panel->height - 0.5}
              : (zp_vec2){0, 0};
    orbit_zoom(&own->orbit, zoom_step * event->notches, about);
    own->pointer.has_object = false;
    viewer_move(own, STALE_VIEW);
}

void handle_input(viewer *own, const input *event)
{
    zp_error error;
    switch (event->kind) {
    case INPUT_KEY:
        press_key(own, event->key, event->shift, event->repeated);
        break;
    case INPUT_PRESS:
        press_button(own, event);
        break;
    case INPUT_MOVE:
        drag_to(own, event->at);
        break;
    case INPUT_RELEASE:
        release_button(own);
        break;
    case INPUT_WHEEL:
        turn_wheel(own, event);
        break;
    case INPUT_RESIZE:
        own->size = event->size;
        viewer_lay_out(own);
        viewer_move(own, STALE_VIEW);
        break;
    case INPUT_DROP:
        if (!add_path(&own->dropped, event->path, &error))
            viewer_complain(own, &error);
        break;
    case INPUT_DROP_END:
        open_dropped_files(own);
        break;
    }
}
