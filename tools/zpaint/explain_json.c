/* An explanation, and a pixel's history, as JSON. */
#include "names.h"
#include "option_table.h"
#include "results.h"

static json_t *polygon_json(const zp_scene *scene, uint32_t polygon)
{
    if (polygon == ZP_NONE)
        return json_null();
    const zp_polygon_info info = zp_scene_get_polygon(scene, polygon);
    const zp_object_info object = zp_scene_get_object(scene, info.object);
    return json_pack("{so so so so so}", "name", zp_json_string(polygon_name(scene, polygon)),
                     "object", zp_json_string(object.name), "face",
                     zp_json_count(info.face - object.first_face + 1), "line",
                     count_or_null(info.line > 0, info.line), "polygon", zp_json_count(polygon));
}

static json_t *finding_face_json(const zp_scene *scene, const zp_finding_face *face, double depth)
{
    if (face->polygon == ZP_NONE)
        return json_null();
    return zp_json_join(polygon_json(scene, face->polygon),
                        json_pack("{so so so}", "depth", zp_json_number(depth), "sort_key",
                                  zp_json_number(face->sort_key), "turn",
                                  count_or_null(face->turn > 0, face->turn)));
}

static json_t *with_evidence(json_t *object, const zp_scene *scene, const zp_finding *finding)
{
    if (finding->cause == ZP_CAUSE_INTERSECTION)
        return zp_json_set(object, "intersection",
                           json_pack("[oo]", zp_json_vector(finding->crossing[0]),
                                     zp_json_vector(finding->crossing[1])));
    if (finding->cause != ZP_CAUSE_CYCLE && finding->cause != ZP_CAUSE_SORT_KEY)
        return object;
    json_t *items = json_array();
    for (const zp_ring_step *step = finding->ring;
         step && step < finding->ring + finding->ring_length; step++)
        items =
            zp_json_append(items, zp_json_set(finding_face_json(scene, &step->face, step->depth),
                                              "pixel", json_pack("[ii]", step->x, step->y)));
    for (zp_sort_key key = 0; !finding->ring && key <= ZP_SORT_NONE; key++)
        if (finding->better_keys >> key & 1)
            items = zp_json_append(items,
                                   zp_json_string(choice_at(find_option("sort-key")->value, key)));
    return zp_json_set(object, finding->ring ? "ring" : "better_keys", items);
}

static json_t *findings_json(const zp_explanation *explanation)
{
    const zp_scene *scene = explanation->comparison->scene;
    json_t *findings = json_array();
    for (size_t i = 0; i < explanation->finding_count; i++) {
        const zp_finding *finding = &explanation->findings[i];
        const zp_sentences words = finding_sentences(explanation, finding);
        json_t *object = json_pack(
            "{ss so s[ii] so so sb so so so}", "cause", zp_cause_name(finding->cause), "pixels",
            zp_json_count(finding->pixels), "pixel", finding->x, finding->y, "shown",
            finding_face_json(scene, &finding->shown, finding->shown_depth), "expected",
            finding_face_json(scene, &finding->expected, finding->expected_depth), "coplanar",
            finding->coplanar, "what", zp_json_string(words.what), "why", zp_json_string(words.why),
            "fix", zp_json_string(words.fix));
        findings = zp_json_append(findings, with_evidence(object, scene, finding));
    }
    return findings;
}

static json_t *object_name_json(const zp_scene *scene, uint32_t object)
{
    return object == ZP_NONE ? json_null()
                             : zp_json_string(zp_scene_get_object(scene, object).name);
}

static json_t *objects_json(const zp_explanation *explanation)
{
    const zp_scene *scene = explanation->comparison->scene;
    json_t *objects = json_array();
    for (size_t i = 0; i < explanation->object_finding_count; i++) {
        const zp_object_finding *lost = &explanation->object_findings[i];
        objects =
            zp_json_append(objects, json_pack("{ss so so so}", "cause", zp_cause_name(lost->cause),
                                              "pixels", zp_json_count(lost->pixels), "shown",
                                              object_name_json(scene, lost->shown), "expected",
                                              object_name_json(scene, lost->expected)));
    }
    return objects;
}

static json_t *report_json(const zp_pixel_report *report, size_t face_count)
{
    static const char *const fates[] = {"hidden", "shown", "blended"};
    json_t *turns = json_array();
    for (size_t i = 0; i < face_count; i++)
        turns = zp_json_append(
            turns, json_pack("{so ss}", "turn",
                             count_or_null(report->turns[i].number > 0, report->turns[i].number),
                             "fate", fates[report->turns[i].fate]));
    const bool wrong = report->expected != ZP_NONE;
    return json_pack("{sb ss? so so}", "wrong", wrong, "cause",
                     wrong ? zp_cause_name(report->cause) : NULL, "turn_count",
                     count_or_null(report->turn_count > 0, report->turn_count), "faces", turns);
}

static json_t *history_json(const zp_scene *scene, const zp_pixel_history *history)
{
    json_t *faces = json_array(), *backends = json_object();
    for (size_t i = 0; i < history->face_count; i++) {
        const zp_pixel_face *face = &history->faces[i];
        json_t *depths = json_pack("{so so}", "depth", zp_json_number(face->depth), "sort_key",
                                   zp_json_number(face->sort_key));
        faces = zp_json_append(faces, zp_json_join(polygon_json(scene, face->polygon), depths));
    }
    for (size_t i = 0; i < history->report_count; i++) {
        const zp_pixel_report *report = &history->reports[i];
        backends =
            zp_json_set(backends, report->backend->name,
                        report->turns ? report_json(report, history->face_count) : json_null());
    }
    return json_pack("{si si so so}", "x", history->x, "y", history->y, "faces", faces, "backends",
                     backends);
}

json_t *explanation_json(const explain_results *results)
{
    const zp_explanation *explanation = results->explanation;
    const zp_comparison *comparison = explanation->comparison;
    const zp_verdict *verdict = explanation->verdict;
    json_t *result =
        json_pack("{so so ss so so so so so}", "scenes", scenes_json(results->options), "view",
                  view_json(results->options, &comparison->view), "backend", verdict->backend->name,
                  "covered_pixels", zp_json_count(comparison->covered_pixels), "wrong_pixels",
                  zp_json_count(verdict->wrong_pixels), "causes", causes_json(verdict), "findings",
                  findings_json(explanation), "objects", objects_json(explanation));
    return results->history
               ? zp_json_set(result, "pixel", history_json(comparison->scene, results->history))
               : result;
}
