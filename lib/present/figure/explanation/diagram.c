#include "present/figure/explanation/diagram.h"

#include "core/base/color.h"

enum { CLEAR_DIFFERENCE = 70 }; /* in one channel */

const zp_ring_step *zp_diagram_step(const zp_diagram *diagram, size_t index)
{
    const zp_finding *finding = diagram->finding;
    return &finding->ring[index + 1 == diagram->count ? 0 : finding->ring_length - 1 - index];
}

static bool differ(zp_color a, zp_color b)
{
    for (int shift = 0; shift < ZP_ALPHA_SHIFT; shift += 8)
        if (abs((int)zp_channel(a, shift) - (int)zp_channel(b, shift)) > CLEAR_DIFFERENCE)
            return true;
    return false;
}

/* Faces keep their own colours if those tell them apart, since names often go by them. */
static void choose_colors(zp_diagram *diagram)
{
    bool distinct = true;
    for (size_t i = 0; i < diagram->count; i++) {
        zp_diagram_face *face = &diagram->faces[i];
        const zp_color own = diagram->view.scene->polygons.items[face->found.polygon].color;
        face->color = own | 0xff000000;
        distinct &= own != 0 && differ(own, ZP_THEME_PAPER) && differ(own, ZP_THEME_INK);
        for (size_t j = 0; j < i; j++)
            distinct &= differ(own, diagram->faces[j].color);
    }
    for (size_t i = 0; !distinct && i < diagram->count; i++)
        diagram->faces[i].color = zp_palette_color(i);
}

static void list_faces(zp_diagram *diagram)
{
    const zp_finding *finding = diagram->finding;
    if (finding->ring) {
        diagram->count = ZP_MIN(finding->ring_length, ZP_MAX_DIAGRAM_FACES);
        for (size_t i = 0; i < diagram->count; i++)
            diagram->faces[i].found = zp_diagram_step(diagram, i)->face;
        return;
    }
    if (finding->shown.polygon != ZP_NONE && finding->shown.polygon != finding->expected.polygon)
        diagram->faces[diagram->count++].found = finding->shown;
    diagram->faces[diagram->count++].found = finding->expected;
}

bool zp_diagram_init(zp_diagram *diagram, const zp_explanation *explanation,
                     const zp_finding *finding, zp_text_arena *texts, zp_error *error)
{
    zp_view_desc desc = explanation->comparison->view;
    desc.samples = 1;
    *diagram = (zp_diagram){explanation, finding, .em = fmin(desc.width / 36.0, desc.height / 22.0),
                            .texts = texts};
    if (!zp_view_init(&diagram->view, explanation->comparison->scene, &desc, ZP_VIEW_PLANES, error))
        return false;
    list_faces(diagram);
    choose_colors(diagram);
    zp_draw_list *outlines = &diagram->outlines;
    for (size_t i = 0; i < diagram->count; i++) {
        zp_diagram_face *face = &diagram->faces[i];
        outlines->pieces.count = 0;
        if (!zp_draw_list_add(outlines, &diagram->view, face->found.polygon, error))
            return false;
        if (outlines->pieces.count > 0)
            face->piece = outlines->pieces.items[0];
        face->letter[0] = (char)('A' + i);
        face->depth = zp_view_depth_plane(&diagram->view, face->found.polygon);
    }
    return true;
}

void zp_diagram_free(zp_diagram *diagram)
{
    zp_view_free(&diagram->view);
    zp_draw_list_free(&diagram->outlines);
}
