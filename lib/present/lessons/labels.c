/* Outlining the pieces of a list, and finding room for labels on them. */
#include "core/base/vec2.h"
#include "present/lessons/slide.h"

enum { LABEL_GAP = 2 };

void zp_trace_piece(cairo_t *cr, const zp_draw_list *list, size_t piece)
{
    const zp_piece *own = &list->pieces.items[piece];
    zp_trace_polygon(cr, zp_piece_points(list, own), own->point_count);
}

void zp_outline_piece(cairo_t *cr, const zp_draw_list *list, size_t piece)
{
    zp_trace_piece(cr, list, piece);
    zp_stroke_with_halo(cr, 5, 2.5, ZP_THEME_INK);
}

void zp_outline_rest(const zp_slide *slide, const zp_viewpoint *from, size_t first, bool dashed)
{
    const size_t count = from->list.pieces.count;
    for (size_t i = first; count <= ZP_FEW_PIECES && i < count; i++) {
        zp_trace_piece(slide->cr, &from->list, i);
        zp_stroke(slide->cr, 1, zp_with_alpha(from->view.desc.edge_color, 0.45), dashed);
    }
}

/* Whether `point` is on the piece, or within about `reach` of it. */
static bool reaches(const zp_draw_list *list, size_t piece, zp_vec2 point, double reach)
{
    const zp_piece *own = &list->pieces.items[piece];
    const zp_vec2 *points = zp_piece_points(list, own);

    bool left = false, right = false;
    for (uint32_t i = 0; i < own->point_count; i++) {
        const zp_vec2 from = points[i], to = points[(i + 1) % own->point_count];
        const double side = zp_twice_area(from, to, point);
        const double margin = reach * hypot(to.x - from.x, to.y - from.y);
        left |= side > margin;
        right |= side < -margin;
    }
    return !(left && right);
}

static bool is_free(const zp_label_placer *placer, zp_area box)
{
    if (box.x < 0 || box.y < 0 || box.x + box.width > ZP_PANE_WIDTH ||
        box.y + box.height > ZP_PANE_HEIGHT)
        return false;
    for (size_t i = 0; i < placer->count; i++) {
        const zp_area *other = &placer->taken[i];
        if (box.x < other->x + other->width + LABEL_GAP &&
            other->x < box.x + box.width + LABEL_GAP &&
            box.y < other->y + other->height + LABEL_GAP &&
            other->y < box.y + box.height + LABEL_GAP)
            return false;
    }
    return true;
}

enum { DIRECTIONS = 8, RINGS = 4, SPOTS = 1 + RINGS * DIRECTIONS };

/* The middle, and then ever nearer to the corners and the middles of the sides. */
static zp_vec2 spot_on(const zp_draw_list *list, size_t piece, int spot)
{
    const zp_piece *own = &list->pieces.items[piece];
    const zp_vec2 *points = zp_piece_points(list, own);
    zp_vec2 middle = {0, 0};
    for (uint32_t i = 0; i < own->point_count; i++)
        middle = (zp_vec2){middle.x + points[i].x / own->point_count,
                           middle.y + points[i].y / own->point_count};
    if (spot == 0)
        return middle;
    const int ring = (spot - 1) / DIRECTIONS + 1;
    const uint32_t half_side =
        (uint32_t)(spot - 1) % DIRECTIONS * 2 * own->point_count / DIRECTIONS;
    const zp_vec2 a = points[half_side / 2], b = points[(half_side + 1) / 2 % own->point_count];

    return zp_between(middle, zp_between(a, b, 0.5), 0.2 * ring);
}

bool zp_place_label(zp_label_placer *placer, zp_boxed_label label, zp_vec2 spot)
{
    const zp_area box = zp_label_box(placer->slide->cr, label.text, spot);
    if (placer->count == ZP_MAX_LABELS || !is_free(placer, box))
        return false;
    placer->taken[placer->count++] = box;
    zp_draw_label(placer->slide->cr, label, spot);
    return true;
}

void zp_place_callout(zp_label_placer *placer, zp_boxed_label label, zp_vec2 anchor)
{
    for (int spot = 0; spot < RINGS * DIRECTIONS; spot++) {
        const int ring = spot / DIRECTIONS;
        const double angle = 2 * M_PI * (spot - 1) / DIRECTIONS, distance = 44 + 24 * ring;
        const zp_vec2 place = {anchor.x + distance * cos(angle), anchor.y + distance * sin(angle)};
        if (is_free(placer, zp_label_box(placer->slide->cr, label.text, place))) {
            zp_stroke_line(placer->slide->cr, anchor, place, 1.5, 0, ZP_THEME_INK);
            zp_place_label(placer, label, place);
            return;
        }
    }
}

/* A label would hide all of it. */
static bool is_tiny(const zp_draw_list *list, size_t piece)
{
    const zp_piece *own = &list->pieces.items[piece];
    const zp_rect bounds = zp_outline_bounds(zp_piece_points(list, own), own->point_count,
                                             (zp_rect){0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT});
    return ZP_MAX(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) < ZP_LABEL_BOX_HEIGHT;
}

void zp_label_piece(zp_label_placer *placer, size_t piece, zp_boxed_label label, size_t first_cover,
                    size_t end_cover, bool needed)
{
    const zp_draw_list *list = placer->list;
    const int spots = is_tiny(list, piece) ? 0 : SPOTS;
    for (int attempt = 0; attempt < 2 * spots; attempt++) {
        const zp_vec2 place = spot_on(list, piece, attempt % spots);
        const double clearance =
            attempt < spots ? 0.75 * ZP_LABEL_BOX_HEIGHT : 0.33 * ZP_LABEL_BOX_HEIGHT;
        bool covered = false;
        for (size_t i = first_cover; i < end_cover && !covered; i++)
            covered = i != piece && reaches(list, i, place, clearance);
        if (!covered && zp_place_label(placer, label, place))
            return;
    }
    if (!needed)
        return;
    for (int spot = 0; spot < spots; spot++)
        if (zp_place_label(placer, label, spot_on(list, piece, spot)))
            return;
    zp_place_callout(placer, label, spot_on(list, piece, 0));
}

void zp_number_piece(zp_label_placer *placer, size_t piece, zp_color fill, size_t first_cover,
                     size_t end_cover, bool needed)
{
    const zp_number_text number =
        zp_polygon_label(placer->slide->lesson, placer->list->pieces.items[piece].shape);
    zp_label_piece(placer, piece, (zp_boxed_label){number.text, fill, false}, first_cover,
                   end_cover, needed);
}

void zp_mark_subject(zp_label_placer *placer, size_t piece)
{
    const zp_slide *slide = placer->slide;
    const size_t count = placer->list->pieces.count;
    zp_outline_piece(slide->cr, placer->list, piece);
    zp_number_piece(placer, piece, ZP_THEME_INK, 0, count <= ZP_FEW_PIECES ? count : 0, true);
    zp_say(slide, "Polygon %s is outlined.",
           zp_polygon_label(slide->lesson, placer->list->pieces.items[piece].shape).text);
}
