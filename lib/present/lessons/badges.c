/* Numbers and names in rounded boxes, and finding room for them. */
#include "core/base/context.h"
#include "core/base/vec2.h"
#include "present/lessons/stage.h"

enum { BADGE_HEIGHT = 26, BADGE_PADDING = 6, BADGE_GAP = 2 };

static const zp_text_style badge_style = {
    .size = ZP_SMALL_TEXT, .bold = true, .align = ZP_ALIGN_CENTER};

zp_area zp_badge_area(cairo_t *cr, const char *text, zp_vec2 center)
{
    const double width =
        fmax(BADGE_HEIGHT, zp_measure_text(cr, text, 0, &badge_style).x + 2 * BADGE_PADDING);
    return (zp_area){center.x - width / 2, center.y - BADGE_HEIGHT / 2.0, width, BADGE_HEIGHT};
}

void zp_draw_badge(cairo_t *cr, zp_badge badge, zp_vec2 center)
{
    const zp_area box = zp_badge_area(cr, badge.text, center);
    const double radius = box.height / 2;
    const zp_color fill = badge.fill ? badge.fill : ZP_THEME_PAPER;
    const bool is_dark = zp_channel(fill, ZP_GREEN_SHIFT) < 0x90;
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.x + radius, center.y, radius, M_PI / 2, 3 * M_PI / 2);
    cairo_arc(cr, box.x + box.width - radius, center.y, radius, -M_PI / 2, M_PI / 2);
    cairo_close_path(cr);
    zp_set_color(cr, fill);
    cairo_fill_preserve(cr);

    zp_text_style style = badge_style;
    style.color = is_dark ? ZP_THEME_PAPER : badge.pending ? ZP_THEME_MUTED : ZP_THEME_INK;
    zp_stroke_with(cr, badge.pending ? 1 : 1.5, style.color, badge.pending);
    zp_write(cr, badge.text, center.x, center.y, style);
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

static bool is_free(const zp_labeller *labeller, zp_area box)
{
    if (box.x < 0 || box.y < 0 || box.x + box.width > ZP_WIDE || box.y + box.height > ZP_HIGH)
        return false;
    for (size_t i = 0; i < labeller->count; i++) {
        const zp_area *other = &labeller->taken[i];
        if (box.x < other->x + other->width + BADGE_GAP &&
            other->x < box.x + box.width + BADGE_GAP &&
            box.y < other->y + other->height + BADGE_GAP &&
            other->y < box.y + box.height + BADGE_GAP)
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

bool zp_label_at(zp_labeller *labeller, zp_badge badge, zp_vec2 spot)
{
    const zp_area box = zp_badge_area(labeller->cr, badge.text, spot);
    if (labeller->count == ZP_MAX_BADGES || !is_free(labeller, box))
        return false;
    labeller->taken[labeller->count++] = box;
    zp_draw_badge(labeller->cr, badge, spot);
    return true;
}

void zp_label_from_afar(zp_labeller *labeller, zp_badge badge, zp_vec2 anchor)
{
    for (int spot = 0; spot < RINGS * DIRECTIONS; spot++) {
        const int ring = spot / DIRECTIONS;
        const double angle = 2 * M_PI * (spot - 1) / DIRECTIONS, distance = 44 + 24 * ring;
        const zp_vec2 place = {anchor.x + distance * cos(angle), anchor.y + distance * sin(angle)};
        if (is_free(labeller, zp_badge_area(labeller->cr, badge.text, place))) {
            zp_draw_segment(labeller->cr, anchor, place, 1.5, ZP_THEME_INK);
            zp_label_at(labeller, badge, place);
            return;
        }
    }
}

/* A badge would hide all of it. */
static bool is_tiny(const zp_draw_list *list, size_t piece)
{
    const zp_piece *own = &list->pieces.items[piece];
    const zp_rect bounds = zp_outline_bounds(zp_piece_points(list, own), own->point_count,
                                             (zp_rect){0, 0, ZP_WIDE, ZP_HIGH});
    return ZP_MAX(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) < BADGE_HEIGHT;
}

void zp_label_piece(zp_labeller *labeller, size_t piece, zp_badge badge, size_t first_cover,
                    size_t end_cover, bool needed)
{
    const zp_draw_list *list = labeller->list;
    const int spots = is_tiny(list, piece) ? 0 : SPOTS;
    for (int attempt = 0; attempt < 2 * spots; attempt++) {
        const zp_vec2 place = spot_on(list, piece, attempt % spots);
        const double clearance = attempt < spots ? 0.75 * BADGE_HEIGHT : 0.33 * BADGE_HEIGHT;
        bool covered = false;
        for (size_t i = first_cover; i < end_cover && !covered; i++)
            covered = i != piece && reaches(list, i, place, clearance);
        if (!covered && zp_label_at(labeller, badge, place))
            return;
    }
    if (!needed)
        return;
    for (int spot = 0; spot < spots; spot++)
        if (zp_label_at(labeller, badge, spot_on(list, piece, spot)))
            return;
    zp_label_from_afar(labeller, badge, spot_on(list, piece, 0));
}
