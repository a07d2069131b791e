/* The HTML report. Everything from the scene goes into one block of JSON, which the page's script
 * shows as text. */
#include <string.h>

#include "analysis/compare/tally.h"
#include "analysis/compare/truth.h"
#include "page_files.h"
#include "present/figure/error_map.h"
#include "present/figure/report/findings.h"
#include "present/text/words.h"
#include "present/write/json.h"
#include "present/write/page.h"
#include "report_files.h"

/* All of these give NULL if memory runs out, and Jansson passes that on. */

static json_t *color_json(zp_color color)
{
    return json_sprintf("#%06x", color & 0xffffff);
}

static json_t *legend_json(const zp_comparison *comparison)
{
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const size_t count = zp_error_map_keys(comparison, keys);
    json_t *legend = json_array();
    for (size_t i = 0; i < count; i++)
        legend = zp_json_append(legend, json_pack("{so ss}", "color", color_json(keys[i].color),
                                                  "label", keys[i].label));
    return legend;
}

static json_t *causes_json(const zp_comparison *comparison)
{
    json_t *causes = json_array();
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        if (zp_is_cause_listed(comparison, cause))
            causes = zp_json_append(causes, json_pack("{si ss so}", "id", (int)cause, "title",
                                                      zp_cause_title(cause), "color",
                                                      color_json(zp_cause_color(cause))));
    return causes;
}

/* The names of the polygons that are ever wrong, each given once. */
static bool add_name(json_t *names, const zp_scene *scene, uint32_t polygon)
{
    char key[16];
    snprintf(key, sizeof key, "%u", polygon);
    if (json_object_get(names, key))
        return true;
    zp_text_arena texts = {0};
    json_t *name = zp_json_string(zp_polygon_name(&texts, scene, polygon, ZP_WHOLE_NAME));
    const bool added = json_object_set_new(names, key, name) == 0;
    return zp_text_release(&texts, NULL) && added;
}

/* Three numbers for each pair: shown, expected and cause. */
static json_t *pairs_json(const zp_scene *scene, const zp_tallies *pairs, json_t *names)
{
    json_t *numbers = json_array();
    for (const zp_tally *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        const bool named =
            add_name(names, scene, pair->shown) && add_name(names, scene, pair->expected);
        numbers = zp_json_append(zp_json_append(numbers, zp_json_count(pair->shown)),
                                 zp_json_count(pair->expected));
        numbers = zp_json_append(numbers, named ? zp_json_count(pair->cause) : NULL);
    }
    return numbers;
}

static zp_tally pair_at(const zp_verdict *verdict, size_t pixel)
{
    const uint32_t expected = verdict->expected[pixel];
    return (zp_tally){expected == ZP_NONE ? ZP_NONE : verdict->shown[pixel], expected,
                      .cause = verdict->causes[pixel]};
}

/* Two numbers for each run of pixels: its length, and its pair from 1, or 0 if it is right. */
static json_t *runs_json(const zp_verdict *verdict, size_t pixels, const zp_tallies *pairs)
{
    json_t *numbers = json_array();
    for (size_t start = 0, end = 0; start < pixels; start = end) {
        const zp_tally here = pair_at(verdict, start);
        for (zp_tally next = here; zp_tally_order(&here, &next) == 0 && ++end < pixels;)
            next = pair_at(verdict, end);
        const zp_tally *found =
            bsearch(&here, pairs->items, pairs->count, sizeof here, zp_tally_order);
        numbers = zp_json_append(zp_json_append(numbers, zp_json_count(end - start)),
                                 zp_json_count(found ? (size_t)(found - pairs->items) + 1 : 0));
    }
    return numbers;
}

static json_t *errors_json(const zp_comparison *comparison, size_t index, json_t *names,
                           zp_error *error)
{
    const zp_verdict *verdict = &comparison->verdicts[index];
    if (!verdict->expected)
        return json_null();
    json_t *by_cause = json_array(), *errors = NULL;
    for (zp_cause cause = 0; cause < ZP_CAUSE_COUNT; cause++)
        by_cause = zp_json_append(by_cause, zp_json_count(verdict->cause_pixels[cause]));
    zp_tallies pairs = {0};
    zp_image *map = zp_error_map(comparison, verdict, error);
    if (map && zp_tally_polygons(comparison, verdict, &pairs, error))
        errors = json_pack("{so sO so so so so}", "pixels", zp_json_count(verdict->wrong_pixels),
                           "byCause", by_cause, "map", zp_image_url(map, error), "pairs",
                           pairs_json(comparison->scene, &pairs, names), "runs",
                           runs_json(verdict, zp_pixel_count(&comparison->view), &pairs),
                           "findings", zp_findings_json(comparison, index, &pairs, error));
    json_decref(by_cause);
    zp_image_destroy(map);
    free(pairs.items);
    return errors;
}

static json_t *cost_json(const zp_verdict *verdict, bool hide_times)
{
    json_t *times = hide_times ? json_array()
                               : json_pack("[sss]", zp_time_text(verdict->build.build_ms).text,
                                           zp_time_text(verdict->frame.frame_ms).text,
                                           zp_version_name(verdict->textbook));
    return json_pack("{so so}", "fragments", zp_json_count(verdict->build.fragments), "times",
                     times);
}

static json_t *backend_json(const zp_report_desc *desc, size_t index, json_t *names,
                            zp_error *error)
{
    const zp_verdict *verdict = &desc->comparison->verdicts[index];
    zp_text_arena texts = {0};
    json_t *title = zp_json_string(zp_verdict_title(&texts, desc->comparison, verdict));
    if (!zp_text_release(&texts, error)) {
        json_decref(title);
        return NULL;
    }
    return json_pack("{so so so so}", "title", title, "picture",
                     zp_image_url(verdict->image, error), "cost",
                     cost_json(verdict, desc->hide_times), "errors",
                     errors_json(desc->comparison, index, names, error));
}

/* To wipe against, when every back end is wrong. It looks like a back end that has no cost. */
static json_t *right_picture_json(const zp_comparison *comparison, zp_error *error)
{
    const zp_view_desc *view = &comparison->view;
    const zp_renderer_desc desc = {.backend = zp_backend_named("raycast"),
                                   .threads = view->threads};
    zp_renderer *renderer = zp_renderer_create(comparison->scene, &desc, error);
    zp_image *picture = renderer ? zp_image_create(view->width, view->height, error) : NULL;
    const bool drawn =
        picture && zp_renderer_draw(renderer, view, &(zp_target){.image = picture}, error);
    zp_image *map = drawn ? zp_faded_copy(picture, view->background, error) : NULL;
    json_t *result = NULL;
    if (map)
        result = json_pack("{ss so sn s{si s[] so s[] s[] s[]}}", "title", "The right picture",
                           "picture", zp_image_url(picture, error), "cost", "errors", "pixels", 0,
                           "byCause", "map", zp_image_url(map, error), "pairs", "runs", "findings");
    zp_image_destroy(map);
    zp_image_destroy(picture);
    zp_renderer_destroy(renderer);
    return result;
}

static json_t *backends_json(const zp_report_desc *desc, json_t *names, zp_error *error)
{
    const zp_comparison *comparison = desc->comparison;
    json_t *backends = json_array();
    bool any_right = false;
    for (size_t i = 0; backends && i < comparison->verdict_count; i++) {
        backends = zp_json_append(backends, backend_json(desc, i, names, error));
        any_right |= comparison->verdicts[i].expected && comparison->verdicts[i].wrong_pixels == 0;
    }
    return any_right || !backends ? backends
                                  : zp_json_append(backends, right_picture_json(comparison, error));
}

static json_t *report_json(const zp_report_desc *desc, zp_error *error)
{
    const zp_comparison *comparison = desc->comparison;
    json_t *names = json_object(), *refusals = json_array();
    for (size_t i = 0; i < desc->refusal_count; i++)
        refusals = zp_json_append(
            refusals, json_pack("{so so}", "title",
                                zp_json_string(zp_backend_title(desc->refusals[i].backend)),
                                "reason", zp_json_string(desc->refusals[i].reason.message)));
    json_t *backends = backends_json(desc, names, error);
    return json_pack(
        "{so so so so ss si si so so so so so so}", "title", zp_json_string(desc->title), "caption",
        zp_json_string(zp_scene_caption(comparison->scene)), "command",
        zp_json_string(desc->command), "viewOptions", zp_json_string(desc->view_options), "version",
        zp_version(), "width", comparison->view.width, "height", comparison->view.height, "covered",
        zp_json_count(comparison->covered_pixels), "causes", causes_json(comparison), "legend",
        legend_json(comparison), "backends", backends, "refusals", refusals, "names", names);
}

bool zp_write_report(const zp_report_desc *desc, FILE *stream, zp_error *error)
{
    if (!ZP_GIVEN(stream, error) || !ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->comparison, error))
        return false;
    for (size_t i = 0; i < desc->comparison->verdict_count; i++) {
        const zp_verdict *verdict = &desc->comparison->verdicts[i];
        if (!verdict->image || (verdict->expected && !verdict->causes))
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "a report needs a comparison with images and causes");
    }
    zp_error cause = {ZP_ERROR_MEMORY, "out of memory"};
    json_t *report = report_json(desc, &cause);
    if (!report)
        return ZP_FAIL(error, cause.status, "%s", cause.message);

    fputs(REPORT_HTML "<style>\n" PAGE_CSS PANE_CSS REPORT_CSS
                      "</style>\n<script id=\"data\" type=\"application/json\">",
          stream);
    const bool ok = zp_write_page_json(report, stream, error);
    fputs("</script>\n<script>\n" DATA_JS VIEWPORT_JS OUTLINES_JS TABLES_JS REPORT_JS "</script>\n",
          stream);
    json_decref(report);
    return ok;
}
