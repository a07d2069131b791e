/* All that the page shows of the viewer. See Frame in protocol.ts. */
#include "calls.h"
#include "core/scene/scene.h"
#include "names.h"
#include "present/figure/text.h"
#include "results.h"
#include "sidebar.h"
#include "switches.h"

static json_t *panel_json(const zp_panel *panel)
{
    return json_pack("{so so so so}", "title", zp_json_string(panel->title), "note",
                     zp_json_string(panel->note), "message", zp_json_string(panel->message),
                     "image", image_json(panel->image));
}

/* Of the polygon that was drawn last. */
static json_t *outline_json(const zp_draw_limit *limit)
{
    json_t *corners = json_array();
    for (size_t i = 0; limit->after <= limit->total && i < limit->corner_count; i++)
        corners = zp_json_append(corners, json_pack("[oo]", zp_json_number(limit->corners[i].x),
                                                    zp_json_number(limit->corners[i].y)));
    return corners;
}

/* Their mean x, as a share of the width. A quick frame has no time for it. */
static double middle_of_errors(const picture_request *request, const zp_verdict *verdict)
{
    if (!verdict || verdict->wrong_pixels == 0 || request->draft)
        return 0.5;
    const size_t width = (size_t)request->view.width, height = (size_t)request->view.height;
    double sum = 0;
    for (size_t i = 0; i < width * height; i++)
        if (verdict->expected[i] != ZP_NONE)
            sum += (double)(i % width);
    return sum / (double)verdict->wrong_pixels / (double)width;
}

static json_t *pairs_json(const pictures *drawn)
{
    json_t *list = json_array();
    for (size_t i = 0; i < drawn->request.backends.count; i++) {
        const panel_pair *pair = &drawn->pairs[i];
        const zp_backend *backend = drawn->request.backends.items[i];
        const bool judged = pair->verdict && pair->verdict->expected;
        list = zp_json_append(
            list, json_pack("{ss so ss so so so so sf}", "backend", backend->name, "heading",
                            zp_json_string(pair->name), "title", backend->title, "picture",
                            panel_json(&pair->picture), "map", panel_json(&pair->map), "outline",
                            outline_json(&pair->limit), "wrongPixels",
                            judged ? zp_json_count(pair->verdict->wrong_pixels) : json_null(),
                            "middleOfErrors", middle_of_errors(&drawn->request, pair->verdict)));
    }
    return list;
}

static json_t *legend_json(const pictures *drawn)
{
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const size_t count = pictures_keys(drawn, keys);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = zp_json_append(
            list, json_pack("{so ss}", "color", color_json(keys[i].color), "label", keys[i].label));
    return list;
}

static json_t *color_bar_json(const pictures *drawn)
{
    enum { STOPS = 9 };
    if (!drawn->heat)
        return json_null();
    json_t *colors = json_array();
    for (int i = 0; i < STOPS; i++)
        colors = zp_json_append(colors, color_json(zp_ramp_color(i / (STOPS - 1.0))));
    return json_pack("{ss so so so}", "label", drawn->bar.label, "from",
                     zp_json_number(drawn->bar.from), "to", zp_json_number(drawn->bar.to), "colors",
                     colors);
}

/* Why each back end that is wrong at the pixel is so, and what would mend it. */
static json_t *reasons_json(const pictures *drawn)
{
    const zp_pixel_history *history = drawn->history;
    json_t *list = json_array();
    for (size_t i = 0; i < history->report_count; i++) {
        if (history->reports[i].expected == ZP_NONE)
            continue;
        const zp_explain_desc desc = {drawn->comparison, i, .one_pixel = true, .x = history->x,
                                      .y = history->y};
        zp_explanation *explanation = zp_explain(&desc, NULL);
        if (explanation && explanation->finding_count > 0) {
            const zp_sentences said = finding_sentences(explanation, &explanation->findings[0]);
            list = zp_json_append(
                list, zp_json_string(format_text("%s %s %s", said.what, said.why, said.fix)));
        }
        zp_explanation_destroy(explanation);
    }
    return list;
}

static json_t *history_json(const viewer *self)
{
    if (!self->pictures.history)
        return json_null();
    const sidebar_text text = history_text(self);
    json_t *rows = json_array();
    for (const sidebar_row *row = &text.rows[1]; row < &text.rows[text.count]; row++)
        rows = zp_json_append(rows, json_pack("{so so sb sb sb}", "lead", zp_json_string(row->lead),
                                              "text", zp_json_string(row->text), "startsGroup",
                                              row->starts_group, "muted", row->muted, "wrong",
                                              row->color == ZP_THEME_WRONG));
    return json_pack("{so so}", "rows", rows, "reasons", reasons_json(&self->pictures));
}

static json_t *settings_json(const viewer *self, const zp_view_desc *view, bool only_changed)
{
    json_t *values = json_object();
    for (const view_switch *which = switches; which->key; which++)
        if (!only_changed || switch_is_changed(which, self->live.scene, view))
            values = zp_json_set(values, which->name, json_string(switch_value(which, view)));
    return values;
}

static json_t *moves_json(const live_scene *live)
{
    json_t *list = json_array();
    const size_t count = live->has_moved ? zp_scene_get_info(live->scene).objects : 0;
    for (uint32_t object = 0; object < count; object++) {
        const zp_transform pose = zp_scene_get_object(live->scene, object).pose;
        const zp_vec3 offset = {pose.m[0][3], pose.m[1][3], pose.m[2][3]};
        if (!zp_is_zero(offset))
            list = zp_json_append(
                list, json_pack("[Ifff]", (json_int_t)object, offset.x, offset.y, offset.z));
    }
    return list;
}

/* As an action, it brings a new viewer of the scene to this view. */
static json_t *state_json(const viewer *self, const zp_view_desc *view)
{
    const backend_list *backends = &self->settings.backends;
    json_t *names = json_array();
    for (size_t i = 0; i < backends->count; i++)
        names = zp_json_append(names, json_string(backends->items[i]->name));
    const orbit *at = &self->orbit;
    return json_pack("{so ss so s[fffffff] sf so}", "backends", names, "map",
                     choice_at(map_names, self->settings.map), "settings",
                     settings_json(self, view, true), "orbit", at->yaw, at->pitch, at->roll,
                     at->zoom, at->shift.x, at->shift.y, at->shift.z, "near", at->near, "moves",
                     moves_json(&self->live));
}

static json_t *scrub_json(const scrubber *scrub)
{
    return json_pack("{so so sb}", "drawn",
                     scrub->drawn == ALL_POLYGONS ? json_null() : zp_json_count(scrub->drawn),
                     "total", zp_json_count(scrub->total), "playing", scrub->playing);
}

json_t *frame_json(viewer *self)
{
    const pictures *drawn = &self->pictures;
    const zp_view_desc view = viewer_view(self);
    json_t *texts =
        json_pack("{so so so}", "caption", zp_json_string(zp_scene_caption(self->live.scene)),
                  "notice", zp_json_string(zp_string_text(&self->notice)), "problem",
                  zp_json_string(zp_string_text(&self->problem)));
    json_t *panels = json_pack("{s[ii] sb so so so}", "size", view.width, view.height, "draft",
                               drawn->request.draft, "pairs", pairs_json(drawn), "legend",
                               legend_json(drawn), "colorBar", color_bar_json(drawn));
    json_t *controls =
        json_pack("{so so sf so so so}", "state", state_json(self, &view), "settings",
                  settings_json(self, &view, false), "near", view.camera.near, "scrub",
                  scrub_json(&self->scrub), "pick",
                  self->pick.is_set ? json_pack("[ii]", self->pick.x, self->pick.y) : json_null(),
                  "history", history_json(self));
    return zp_json_join(zp_json_join(texts, panels), controls);
}
