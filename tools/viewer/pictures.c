#include "pictures.h"

#include <stdlib.h>

#include "backends/backends.h"
#include "backends/renderer.h"
#include "present/figure/heat_map.h"
#include "present/text/numbers.h"
#include "present/text/verdicts.h"
#include "text.h"

static void free_panels(pictures *self)
{
    for (size_t i = 0; i < self->request.backends.count; i++) {
        panel_pair *pair = &self->pairs[i];
        zp_image_destroy(pair->picture.owns_image ? pair->picture.image : NULL);
        zp_image_destroy(pair->map.owns_image ? pair->map.image : NULL);
        *pair = (panel_pair){0};
    }
    zp_text_release(&self->texts, NULL);
    zp_image_destroy(self->heat);
    zp_pixel_history_destroy(self->history);
    self->heat = NULL;
    self->history = NULL;
}

void pictures_free(pictures *self)
{
    free_panels(self);
    zp_comparison_destroy(self->comparison);
    self->comparison = NULL;
}

/* A back end that is past its limits in this frame is left out of it. */
static bool compare(pictures *self, live_scene *live, zp_error *error)
{
    const picture_request *request = &self->request;
    zp_comparison_destroy(self->comparison);
    self->comparison = NULL;
    for (size_t i = 0; i < request->backends.count; i++)
        self->refusals[i] = live_slot_of(live, request->backends.items[i])->refusal;

    while (!self->comparison) {
        const zp_renderer *renderers[MAX_BACKENDS];
        size_t places[MAX_BACKENDS], failed = SIZE_MAX;
        zp_compare_desc desc = {.renderers = renderers,
                                .view = request->view,
                                .skip_causes = request->draft,
                                .draft = request->draft,
                                .warm_times = request->warm_times,
                                .failed = &failed};
        for (size_t i = 0; i < request->backends.count; i++) {
            const zp_renderer *renderer = live_slot_of(live, request->backends.items[i])->renderer;
            if (!renderer || self->refusals[i].status != ZP_OK)
                continue;
            places[desc.renderer_count] = i;
            renderers[desc.renderer_count++] = renderer;
        }
        if (desc.renderer_count == 0)
            break;
        self->comparison = zp_compare(&desc, error);
        if (!self->comparison && (failed == SIZE_MAX || error->status != ZP_ERROR_LIMIT))
            return false;
        if (!self->comparison)
            self->refusals[places[failed]] = *error;
    }
    return true;
}

/* Without the error map, the count goes in the picture's title. */
static void label_picture(pictures *self, panel_pair *pair)
{
    const zp_verdict *verdict = pair->verdict;
    pair->name = pair->picture.title = zp_verdict_title(&self->texts, self->comparison, verdict);
    if (self->request.map != MAP_ERRORS && verdict->expected)
        pair->picture.title = zp_text_format(&self->texts, "%s · %s wrong", pair->name,
                                             zp_count_text(verdict->wrong_pixels).text);
    /* The frame's time comes first, since a narrow panel cuts the note short. */
    pair->picture.note =
        zp_text_format(&self->texts, "%s %s · %s", zp_time_text(verdict->frame.frame_ms).text,
                       zp_version_name(verdict->textbook),
                       counted(verdict->build.fragments,
                               verdict->backend->cuts_polygons ? "fragment" : "polygon"));
    if (zp_has_build_step(verdict->backend))
        zp_text_append(&self->texts, &pair->picture.note, " · build %s",
                       zp_time_text(verdict->build.build_ms).text);
}

static bool fill_pair(pictures *self, size_t index, zp_error *error)
{
    const zp_backend *backend = self->request.backends.items[index];
    panel_pair *pair = &self->pairs[index];
    pair->name = pair->picture.title = backend->title;
    for (size_t i = 0; self->comparison && i < self->comparison->verdict_count; i++)
        if (self->comparison->verdicts[i].backend == backend)
            pair->verdict = &self->comparison->verdicts[i];
    if (!pair->verdict) {
        pair->picture.message = zp_text_format(&self->texts, "%s", self->refusals[index].message);
        return true;
    }
    label_picture(self, pair);
    pair->picture.image = pair->verdict->image;
    return self->request.map != MAP_ERRORS ||
           zp_error_panel(self->comparison, pair->verdict, &self->texts, &pair->map, error);
}

static bool fills_faces(const panel_pair *pair)
{
    return pair->verdict && !pair->verdict->backend->hides_nothing;
}

static void label_progress(pictures *self, const zp_scene *scene, panel_pair *pair)
{
    const zp_draw_limit *limit = &pair->limit;
    const size_t drawn = limit->after < limit->total ? limit->after : limit->total;
    pair->picture.title =
        zp_text_format(&self->texts, "%s · %s of %s", pair->verdict->backend->title,
                       zp_count_text(drawn).text, zp_count_text(limit->total).text);
    pair->picture.note = zp_text_format(&self->texts, "%s",
                                        limit->after > limit->total ? "finished"
                                        : drawn == 0                ? "nothing yet"
                                                     : polygon_name(scene, limit->last_polygon));
    if (pair->map.image)
        pair->map.note = "in the finished picture";
}

/* Adds the unfinished picture to what `target` asks for. */
static bool draw_pair(pictures *self, panel_pair *pair, zp_target target, zp_error *error)
{
    const picture_request *request = &self->request;
    const zp_renderer *renderer = pair->verdict->renderer;
    if (request->drawn == ALL_POLYGONS)
        return zp_renderer_draw(renderer, &request->view, &target, error);

    pair->limit.after = request->drawn;
    target.limit = &pair->limit;
    target.image = pair->picture.image =
        zp_image_create(request->view.width, request->view.height, error);
    pair->picture.owns_image = true;
    if (!target.image || !zp_renderer_draw(renderer, &request->view, &target, error))
        return false;
    label_progress(self, zp_renderer_scene(renderer), pair);
    return true;
}

static void label_overdraw(pictures *self, zp_panel *map, const uint16_t *overdraw, size_t pixels)
{
    size_t writes = 0, covered = 0;
    for (size_t i = 0; i < pixels; i++) {
        writes += overdraw[i];
        covered += overdraw[i] > 0;
    }
    map->title = zp_text_format(&self->texts, "Overdraw %.2f",
                                covered ? (double)writes / (double)covered : 0);
    map->note = zp_text_format(&self->texts, "%s writes to %s pixels", zp_count_text(writes).text,
                               zp_count_text(covered).text);
}

/* `all` has the arrays of every pair that can have a map, one after another. */
static bool draw_pairs(pictures *self, zp_target all, size_t pixels, zp_error *error)
{
    for (size_t i = 0; i < self->request.backends.count; i++) {
        panel_pair *pair = &self->pairs[i];
        if (!fills_faces(pair))
            continue;
        if (!draw_pair(self, pair, all, error))
            return false;
        if (all.depths) {
            pair->map.title = "Depth";
            pair->map.note = "of the face that is shown";
            all.depths += pixels;
        } else if (all.overdraw) {
            label_overdraw(self, &pair->map, all.overdraw, pixels);
            all.overdraw += pixels;
        }
    }
    return true;
}

static void share_heat(pictures *self)
{
    zp_image part = *self->heat;
    part.height = self->request.view.height;
    for (size_t i = 0; i < self->request.backends.count; i++) {
        panel_pair *pair = &self->pairs[i];
        if (!fills_faces(pair))
            continue;
        pair->heat = part;
        pair->map.image = &pair->heat;
        part.pixels += part.stride * (size_t)part.height;
    }
}

static bool draw_with_heat(pictures *self, zp_error *error)
{
    const zp_view_desc *view = &self->request.view;
    const size_t pixels = (size_t)view->width * (size_t)view->height;
    int rows = 0;
    for (size_t i = 0; i < self->request.backends.count; i++) {
        if (fills_faces(&self->pairs[i]))
            rows += view->height;
        else if (self->pairs[i].verdict)
            self->pairs[i].map.message = "It fills no faces, so it has no such map.";
    }
    if (rows == 0)
        return true;

    const bool depth = self->request.map == MAP_DEPTH;
    void *values = malloc((size_t)rows * (size_t)view->width * sizeof(float));
    if (!values)
        return ZP_OUT_OF_MEMORY(error);
    const zp_target all = {.depths = depth ? values : NULL, .overdraw = depth ? NULL : values};
    if (draw_pairs(self, all, pixels, error))
        self->heat = depth ? zp_depth_map(values, view->width, rows, &self->bar, error)
                           : zp_overdraw_map(values, view->width, rows, &self->bar, error);
    free(values);
    if (self->heat)
        share_heat(self);
    return self->heat != NULL;
}

static bool fill_panels(pictures *self, zp_error *error)
{
    const picture_request *request = &self->request;
    for (size_t i = 0; i < request->backends.count; i++)
        if (!fill_pair(self, i, error))
            return false;
    if (request->map == MAP_DEPTH || request->map == MAP_OVERDRAW)
        return draw_with_heat(self, error);
    return request->drawn == ALL_POLYGONS || draw_pairs(self, (zp_target){0}, 0, error);
}

static bool explain_pick(pictures *self, zp_error *error)
{
    const picked_pixel pick = self->request.pick;
    if (!pick.is_set || self->request.draft || !self->comparison)
        return true;
    self->history = zp_explain_pixel(self->comparison, pick.x, pick.y, error);
    return self->history != NULL;
}

bool pictures_draw(pictures *self, live_scene *live, const picture_request *request, bool same_view,
                   zp_error *error)
{
    free_panels(self);
    self->request = *request;
    if (((same_view && self->comparison) || compare(self, live, error)) &&
        fill_panels(self, error) && explain_pick(self, error) &&
        (!self->texts.failed || ZP_OUT_OF_MEMORY(error)))
        return true;
    pictures_free(self);
    return false;
}

void pictures_show_progress(pictures *self, live_scene *live)
{
    for (size_t i = 0; i < self->request.backends.count; i++) {
        const zp_backend *backend = self->request.backends.items[i];
        const bool building = live->builder.running && live->built.backend == backend;
        if (slot_is_pending(live_slot_of(live, backend)))
            self->pairs[i].picture.message = zp_text_format(
                &self->texts, "Building the BSP tree\n%d%%", building ? live->builder.percent : 0);
    }
}

static bool is_absent_cause(const zp_comparison *comparison, zp_color color)
{
    zp_cause cause = ZP_CAUSE_INTERSECTION;
    while (cause < ZP_CAUSE_COUNT && zp_cause_color(cause) != color)
        cause++;
    bool absent = cause < ZP_CAUSE_COUNT;
    for (size_t i = 0; absent && i < comparison->verdict_count; i++) {
        const zp_verdict *verdict = &comparison->verdicts[i];
        absent = (verdict->causes ? verdict->cause_pixels[cause] : verdict->wrong_pixels) == 0;
    }
    return absent;
}

size_t pictures_keys(const pictures *self, zp_legend_key keys[ZP_MAX_ERROR_KEYS])
{
    const bool has_maps = self->comparison && self->request.map == MAP_ERRORS;
    const size_t count = has_maps ? zp_error_map_keys(self->comparison, keys) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_absent_cause(self->comparison, keys[i].color))
            keys[kept++] = keys[i];
    return kept > 1 ? kept : 0; /* the halo's alone explains nothing */
}

size_t count_polygons(live_scene *live, const picture_request *request)
{
    size_t most = 0;
    for (size_t i = 0; i < request->backends.count; i++) {
        const zp_renderer *renderer = live_slot_of(live, request->backends.items[i])->renderer;
        zp_draw_limit limit = {0};
        if (renderer &&
            zp_renderer_draw(renderer, &request->view, &(zp_target){.limit = &limit}, NULL))
            most = limit.total > most ? limit.total : most;
    }
    return most;
}
