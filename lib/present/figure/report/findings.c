#include "present/figure/report/findings.h"

#include "present/figure/explanation/diagram.h"
#include "present/write/json.h"

enum { FINDINGS = 10 };

static bool is_in_ring(const zp_finding *finding, const zp_tally *pair)
{
    for (size_t i = 1; i < finding->ring_length; i++)
        if (pair->shown == finding->ring[i - 1].face.polygon &&
            pair->expected == finding->ring[i].face.polygon)
            return true;
    return false;
}

static bool same_face(const zp_scene *scene, uint32_t a, uint32_t b)
{
    return zp_group_of(scene, a, ZP_BY_FACE) == zp_group_of(scene, b, ZP_BY_FACE);
}

static bool is_part_of(const zp_scene *scene, const zp_tally *pair, const zp_finding *finding)
{
    return pair->cause == finding->cause &&
           ((same_face(scene, pair->shown, finding->shown.polygon) &&
             same_face(scene, pair->expected, finding->expected.polygon)) ||
            is_in_ring(finding, pair));
}

static json_t *parts_json(const zp_scene *scene, const zp_tallies *pairs, const zp_finding *finding)
{
    json_t *parts = json_array();
    for (size_t i = 0; i < pairs->count; i++)
        if (is_part_of(scene, &pairs->items[i], finding))
            parts = zp_json_append(parts, zp_json_count(i));
    return parts;
}

static json_t *face_json(const zp_diagram *diagram, const zp_diagram_face *face)
{
    json_t *corners = json_array();
    for (size_t i = 0; i < face->piece.point_count; i++) {
        const zp_vec2 corner = zp_piece_points(&diagram->outlines, &face->piece)[i];
        corners = zp_json_append(zp_json_append(corners, zp_json_number(corner.x)),
                                 zp_json_number(corner.y));
    }
    const char *name =
        zp_polygon_name(diagram->texts, diagram->view.scene, face->found.polygon, ZP_SHORT_NAME);
    return json_pack("{so so}", "name", zp_json_string(name), "corners", corners);
}

static json_t *faces_json(const zp_explanation *explanation, const zp_finding *finding,
                          zp_text_arena *texts, zp_error *error)
{
    zp_diagram diagram;
    json_t *faces =
        zp_diagram_init(&diagram, explanation, finding, texts, error) ? json_array() : NULL;
    for (size_t i = 0; faces && i < diagram.count; i++)
        faces = zp_json_append(faces, face_json(&diagram, &diagram.faces[i]));
    zp_diagram_free(&diagram);
    return faces;
}

json_t *zp_findings_json(const zp_comparison *comparison, size_t verdict, const zp_tallies *pairs,
                         zp_error *error)
{
    zp_explanation *explanation =
        zp_explain(&(zp_explain_desc){comparison, verdict, .most = FINDINGS}, error);
    zp_text_arena texts = {0};
    json_t *findings = explanation ? json_array() : NULL;
    for (size_t i = 0; explanation && i < explanation->finding_count; i++) {
        const zp_finding *finding = &explanation->findings[i];
        const zp_sentences words =
            zp_finding_sentences(&texts, explanation, finding, ZP_WHOLE_NAME);
        findings = zp_json_append(
            findings, json_pack("{si so so so so so so}", "cause", (int)finding->cause, "pixels",
                                zp_json_count(finding->pixels), "pairs",
                                parts_json(comparison->scene, pairs, finding), "faces",
                                faces_json(explanation, finding, &texts, error), "what",
                                zp_json_string(words.what), "why", zp_json_string(words.why), "fix",
                                zp_json_string(words.fix)));
    }
    zp_explanation_destroy(explanation);
    if (zp_text_release(&texts, error))
        return findings;
    json_decref(findings);
    return NULL;
}
