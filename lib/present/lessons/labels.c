/* Numbers and names in rounded boxes, and finding room for them. */
#include "core/base/context.h"
#include "core/base/vec2.h"
#include "present/lessons/slide.h"

enum { LABEL_HEIGHT = 26, LABEL_PADDING = 6, LABEL_GAP = 2 };

static const zp_text_style label_style = {
    .size = ZP_SMALL_TEXT, .bold = true, .align = ZP_ALIGN_CENTER};

zp_area zp_label_box(cairo_t *cr, const char *text, zp_vec2 center)
{
    const double width =
        fmax(LABEL_HEIGHT, zp_measure_text(cr, text, 0, &label_style).x + 2 * LABEL_PADDING);
    return (zp_area){center.x - width / 2, center.y - LABEL_HEIGHT / 2.0, width, LABEL_HEIGHT};
}

void zp_draw_label(cairo_t *cr, zp_boxed_label label, zp_vec2 center)
{
    const zp_area box = zp_label_box(cr, label.text, center);
    const double radius = box.height / 2;
    const zp_color fill = label.fill ? label.fill : ZP_THEME_PAPER;
    const bool is_dark = zp_channel(fill, ZP_GREEN_SHIFT) < 0x90;
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.x + radius, center.y, radius, M_PI / 2, 3 * M_PI / 2);
    cairo_arc(cr, box.x + box.width - radius, center.y, radius, -M_PI / 2, M_PI / 2);
    cairo_close_path(cr);
    zp_set_color(cr, fill);
    cairo_fill_preserve(cr);

    zp_text_style style = label_style;
    style.color = is_dark ? ZP_THEME_PAPER : label.pending ? ZP_THEME_MUTED : ZP_THEME_INK;
    zp_stroke_with(cr, label.pending ? 1 : 1.5, style.color, label.pending);
    zp_write(cr, label.text, center.x, center.y, style);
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
    const double share = 0.2 * ring;
    return (zp_vec2){middle.x + share * ((a.x + b.x) / 2 - middle.x),
                     middle.y + share * ((a.y + b.y) / 2 - middle.y)};
}

bool zp_place_label(zp_label_placer *placer, zp_boxed_label label, zp_vec2 spot)
{
    const zp_area box = zp_label_box(placer->cr, label.text, spot);
    if (placer->count == ZP_MAX_LABELS || !is_free(placer, box))
        return false;
    placer->taken[placer->count++] = box;
    zp_draw_label(placer->cr, label, spot);
    return true;
}

void zp_place_callout(zp_label_placer *placer, zp_boxed_label label, zp_vec2 anchor)
{
    for (int spot = 0; spot < RINGS * DIRECTIONS; spot++) {
        const int ring = spot / DIRECTIONS;
        const double angle = 2 * M_PI * (spot - 1) / DIRECTIONS, distance = 44 + 24 * ring;
        const zp_vec2 place = {anchor.x + distance * cos(angle), anchor.y + distance * sin(angle)};
        if (is_free(placer, zp_label_box(placer->cr, label.text, place))) {
            zp_draw_segment(placer->cr, anchor, place, 1.5, ZP_THEME_INK);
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
    return ZP_MAX(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) < LABEL_HEIGHT;
}

void zp_label_piece(zp_label_placer *placer, size_t piece, zp_boxed_label label, size_t first_cover,
                    size_t end_cover, bool needed)
{
    const zp_draw_list *list = placer->list;
    const int spots = is_tiny(list, piece) ? 0 : SPOTS;
    for (int attempt = 0; attempt < 2 * spots; attempt++) {
        const zp_vec2 place = spot_on(list, piece, attempt % spots);
        const double clearance = attempt < spots ? 0.75 * LABEL_HEIGHT : 0.33 * LABEL_HEIGHT;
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
