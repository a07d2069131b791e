/* What the user does on the page, as input for the viewer. See Action in protocol.ts. */
#include <string.h>

#include "calls.h"
#include "core/base/vec.h"
#include "names.h"
#include "scenes.h"
#include "switches.h"

const char map_names[] = "none|errors|depth|overdraw"; /* in the order of map_kind */

enum { SWEPT_VIEWS = 600, SWEPT_WIDTH = 320 };

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static zp_vec2 vec2_of(const json_t *pair)
{
    return (zp_vec2){number_at(pair, 0), number_at(pair, 1)};
}

static zp_vec3 vec3_from(const json_t *numbers, size_t first)
{
    return (zp_vec3){number_at(numbers, first), number_at(numbers, first + 1),
                     number_at(numbers, first + 2)};
}

/* Keys and the pointer */

static int key_code(const char *name)
{
    static const char special[] = /* in the order of special_key */
        "ArrowLeft|ArrowRight|ArrowUp|ArrowDown|Home|End|PageUp|PageDown|Escape";
    zp_error unknown;
    const int place = find_name("key", special, name, &unknown);
    return place >= 0 ? KEY_LEFT + place : name[0];
}

static bool send_input(viewer *self, const json_t *event, zp_error *error)
{
    static const char kinds[] = "key|press|move|release|wheel"; /* in the order of input_kind */
    const int kind = find_name("input", kinds, text_of(json_object_get(event, "kind")), error);
    if (kind < 0)
        return false;
    handle_input(self, &(input){.kind = (input_kind)kind,
                                .key = key_code(text_of(json_object_get(event, "key"))),
                                .shift = json_is_true(json_object_get(event, "shift")),
                                .other_button = json_is_true(json_object_get(event, "pans")),
                                .repeated = json_is_true(json_object_get(event, "repeated")),
                                .at = vec2_of(json_object_get(event, "at")),
                                .notches = json_number_value(json_object_get(event, "notches"))});
    return true;
}

static bool resize(viewer *self, const json_t *size, zp_error *error)
{
    (void)error;
    const zp_vec2 was = {self->size.width, self->size.height};
    const picked_pixel pick = self->pick;
    self->size =
        (window_size){(int)number_at(size, 0), (int)number_at(size, 1), number_at(size, 2)};
    viewer_lay_out(self);
    if (pick.is_set)
        pick_pixel(self, (zp_vec2){(pick.x + 0.5) * self->size.width / was.x,
                                   (pick.y + 0.5) * self->size.height / was.y});
    return true;
}

static bool pick(viewer *self, const json_t *at, zp_error *error)
{
    (void)error;
    pick_pixel(self, vec2_of(at));
    return true;
}

static bool scrub(viewer *self, const json_t *share, zp_error *error)
{
    (void)error;
    scrub_to(self, json_number_value(share));
    return true;
}

static bool nudge(viewer *self, const json_t *steps, zp_error *error)
{
    return nudge_object(self, vec3_from(steps, 0)) ||
           USAGE_ERROR(error, "first drag an object, or pick a pixel of it");
}

/* The state that an address keeps */

static bool set_backends(viewer *self, const json_t *names, zp_error *error)
{
    backend_list list = {0};
    for (; list.count < ZP_MIN(json_array_size(names), MAX_BACKENDS - 1); list.count++) {
        const char *name = text_of(json_array_get(names, list.count));
        if (!zp_backend_exists(name))
            return USAGE_ERROR(error, "there is no back end named '%s'", name);
        list.items[list.count] = zp_backend_named(name);
    }
    if (list.count > 0)
        self->settings.backends = list;
    viewer_change(self, STALE_VIEW);
    return true;
}

static bool set_map(viewer *self, const json_t *name, zp_error *error)
{
    const int map = find_name("map", map_names, text_of(name), error);
    if (map >= 0)
        self->settings.map = (map_kind)map;
    viewer_change(self, STALE_VIEW);
    return map >= 0;
}

static bool set_settings(viewer *self, const json_t *values, zp_error *error)
{
    viewer_change(self, STALE_VIEW);
    for (const view_switch *which = switches; which->key; which++) {
        const json_t *value = json_object_get(values, which->name);
        if (!value)
            continue;
        const int choice = find_name(which->name, which->choices, text_of(value), error);
        if (choice < 0)
            return false;
        set_switch(which, (size_t)choice, &self->settings.style);
    }
    return true;
}

/* A camera that cannot be resolved would leave nothing to look at, so it is refused. */
static bool try_orbit(viewer *self, orbit wanted, zp_error *error)
{
    if (!zp_view_resolve(self->live.scene, &(zp_view_desc){.camera = orbit_camera(&wanted)}, error))
        return false;
    self->orbit = wanted;
    viewer_change(self, STALE_VIEW);
    return true;
}

static bool set_orbit(viewer *self, const json_t *numbers, zp_error *error)
{
    return try_orbit(self,
                     (orbit){.home = self->orbit.home,
                             .yaw = number_at(numbers, 0),
                             .pitch = number_at(numbers, 1),
                             .roll = number_at(numbers, 2),
                             .zoom = number_at(numbers, 3),
                             .shift = vec3_from(numbers, 4),
                             .near = self->orbit.near},
                     error);
}

static bool set_near(viewer *self, const json_t *distance, zp_error *error)
{
    orbit wanted = self->orbit;
    wanted.near = json_number_value(distance);
    return try_orbit(self, wanted, error);
}

static bool move_objects(viewer *self, const json_t *moves, zp_error *error)
{
    const size_t count = zp_scene_get_info(self->live.scene).objects;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        const double object = number_at(move, 0);
        if (!(object >= 0 && object < (double)count))
            return USAGE_ERROR(error, "the scene has no object %g to move", object);
        live_shift_object(&self->live, (uint32_t)object, vec3_from(move, 1));
    }
    return true;
}

/* Work that may take long */

static bool build(viewer *self, const json_t *unused, zp_error *error)
{
    (void)unused;
    (void)error;
    live_await(&self->live, &self->settings.backends);
    viewer_change(self, STALE_VIEW);
    return true;
}

/* The pair of the first back end that is wrong somewhere, or NULL. */
static const panel_pair *first_mistaken(const viewer *self)
{
    for (size_t i = 0; i < self->pictures.request.backends.count; i++) {
        const panel_pair *pair = &self->pictures.pairs[i];
        if (pair->verdict && pair->verdict->wrong_pixels > 0)
            return pair;
    }
    return NULL;
}

/* The pictures may be of a quick frame, or of renderers that an earlier action has dropped. */
static void draw_finely(viewer *self)
{
    if (live_prepare(&self->live, &self->settings.backends, false))
        viewer_change(self, STALE_VIEW);
    viewer_draw_pictures(self, false);
}

/* In the midst of the worst mistake, or else of the picture. */
static bool pick_mistake(viewer *self, const json_t *unused, zp_error *error)
{
    (void)unused;
    draw_finely(self);
    const zp_comparison *comparison = self->pictures.comparison;
    const panel_pair *pair = first_mistaken(self);
    zp_vec2 at = {self->size.width / 2.0, self->size.height / 2.0};
    if (pair) {
        const zp_explain_desc desc = {comparison, (size_t)(pair->verdict - comparison->verdicts),
                                      .most = 1};
        zp_explanation *explanation = zp_explain(&desc, error);
        if (!explanation)
            return false;
        if (explanation->finding_count > 0)
            at = (zp_vec2){explanation->findings[0].x, explanation->findings[0].y};
        zp_explanation_destroy(explanation);
    }
    pick_pixel(self, at);
    return true;
}

/* That of the first back end that is wrong now, or else of the painter. */
static bool go_to_worst_view(viewer *self, const json_t *unused, zp_error *error)
{
    (void)unused;
    draw_finely(self);
    const panel_pair *pair = first_mistaken(self);
    const backend_list swept = {{pair ? pair->verdict->backend : zp_backend_named("painter")}, 1};
    live_await(&self->live, &swept);

    const zp_camera *home = &self->orbit.home;
    zp_sweep_desc desc = {live_slot_of(&self->live, swept.items[0])->renderer, self->settings.style,
                          SWEPT_VIEWS, (zp_listener){.progress = tell_progress}};
    desc.view.width = SWEPT_WIDTH;
    desc.view.height = SWEPT_WIDTH * self->size.height / self->size.width;
    desc.view.rotate = (zp_vec3){0, 0, 0};
    desc.view.camera = (zp_camera){
        .up = home->up, .projection = home->projection, .fov = home->fov, .near = self->orbit.near};
    zp_sweep *sweep = zp_sweep_run(&desc, error);
    if (!sweep)
        return false;
    const zp_view_desc worst = worst_view_of(sweep);
    if (sweep->views[sweep->worst].wrong_pixels > 0)
        orbit_match(&self->orbit, &worst.camera);
    else
        viewer_notify(self, "%s: right from all %zu directions that were tried.",
                      swept.items[0]->title, sweep->view_count);
    zp_sweep_destroy(sweep);
    viewer_change(self, STALE_VIEW);
    return true;
}

void apply_action(viewer *self, const json_t *action)
{
    static const struct {
        const char *name;
        bool (*apply)(viewer *self, const json_t *value, zp_error *error);
    } kinds[] = {
        {"size", resize},
        {"input", send_input},
        {"pick", pick},
        {"scrub", scrub},
        {"nudge", nudge},
        {"backends", set_backends},
        {"map", set_map},
        {"settings", set_settings},
        {"orbit", set_orbit},
        {"near", set_near},
        {"moves", move_objects},
        {"build", build},
        {"pickMistake", pick_mistake},
        {"worstView", go_to_worst_view},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(kinds); i++) {
        const json_t *value = json_object_get(action, kinds[i].name);
        zp_error error;
        if (value && !kinds[i].apply(self, value, &error))
            viewer_show_error(self, &error);
    }
}
