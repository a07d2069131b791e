#include "vector/strokes/wings.h"

#include "core/base/color.h"
#include "core/base/parallel.h"
#include "core/scene/tables/coplanar.h"
#include "core/scene/tables/lies_on.h"
#include "core/scene/ties/rule.h"
#include "core/view/paint.h"

#define USUAL_CREASE 42.0     /* degrees, as for smooth shading: a ten-sided prism is round */
#define STEEPEST_EDGE_ON 0.05 /* a sine */
#define SAME_WING 0.05        /* radians */
/* In errors of a vertex. Rounding cannot tilt a polygon that is wider by more than 20 degrees. */
#define WIDEST_SLIVER 6.0
#define LEAST_TOLERANCE 0.01 /* pixels: no file admits to every error that it has */

enum { COLOR_STEP = 16 }; /* in 255: as much as a gradient may change from face to face */
enum { MAX_WINGS = 16, SAMPLED_CORNERS = 8 };

static zp_vec3 across(zp_vec3 vector, zp_vec3 axis)
{
    return zp_add_scaled(vector, axis, -zp_dot(vector, axis));
}

/* Also if only rounding gives it any width in the picture. */
static bool is_edge_on(const zp_view *view, uint32_t polygon, const zp_plane *plane, zp_vec3 to_eye)
{
    const double height = fabs(zp_dot(plane->normal, to_eye));
    if (height > STEEPEST_EDGE_ON * zp_length(to_eye))
        return false;
    const zp_scene *scene = view->scene;
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    double length = 0;
    for (uint32_t i = 1; i < own->corner_count; i++) {
        const zp_vec3 chord = zp_sub(scene->positions.items[ring[i]], zp_first_corner(scene, own));
        const double seen = zp_length(across(chord, zp_unit(to_eye)));
        length = ZP_MAX(length, seen); /* fmax here crashes GCC 12 for Arm */
    }
    const double depth =
        view->projection.perspective ? zp_view_sort_key(view, polygon, ZP_SORT_NEAREST) : 1;
    const double width = height / depth * zp_length(zp_polygon_normal(scene, own)) / length;
    return depth > 0 && width <= fmax(4 * zp_position_error(scene, ring, own->corner_count),
                                      LEAST_TOLERANCE * depth / view->focal);
}

static bool find_facings(void *context, zp_share *share)
{
    const zp_line_rule *rule = context;
    const zp_scene *scene = rule->view->scene;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_plane plane = zp_own_plane(scene, (uint32_t)i);
        const zp_vec3 to_eye = zp_towards_eye(&rule->view->projection, plane.point);
        const int facing = ZP_COMPARE(zp_dot(plane.normal, to_eye), 0);
        rule->normals[i] = zp_narrow(plane.normal);
        rule->facings[i] =
            (int8_t)(is_edge_on(rule->view, (uint32_t)i, &plane, to_eye) ? 0 : facing);
    }
    return true;
}

bool zp_line_rule_init(zp_line_rule *rule, const zp_view *view, double crease_angle,
                       zp_error *error)
{
    /* A prism whose faces turn by just that angle has no creases, however they round. */
    *rule =
        (zp_line_rule){view, cos(zp_radians(crease_angle > 0 ? crease_angle : USUAL_CREASE)) - 1e-5,
                       zp_alloc(view->polygon_count, sizeof *rule->normals, error),
                       zp_alloc(view->polygon_count, sizeof *rule->facings, error)};
    return rule->normals && rule->facings &&
           zp_parallel_for(view->threads, view->polygon_count, ZP_ITEMS_A_CHUNK, find_facings, rule,
                           error);
}

void zp_line_rule_free(zp_line_rule *rule)
{
    free(rule->normals);
    free(rule->facings);
}

static bool colors_are_close(zp_color a, zp_color b)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)zp_channel(a, shift) - (int)zp_channel(b, shift)) > COLOR_STEP)
            return false;
    return true;
}

/* A colour that varies over a face has no border. */
bool zp_polygons_look_alike(const zp_view *view, uint32_t polygon, uint32_t other)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *a = &scene->polygons.items[polygon], *b = &scene->polygons.items[other];
    if (a->face == b->face)
        return true;
    if (view->desc.coloring == ZP_COLOR_FACE ||
        zp_scene_object_of(scene, polygon) != zp_scene_object_of(scene, other))
        return false;
    return view->desc.coloring == ZP_COLOR_OBJECT ||
           (zp_polygon_texture(view, polygon) == zp_polygon_texture(view, other) &&
            (colors_are_close(a->color, b->color) || (a->flags | b->flags) & ZP_POLYGON_COLORS));
}

static double cosine_of_fronts(const zp_line_rule *rule, uint32_t polygon, uint32_t other)
{
    return zp_dot(zp_widen(rule->normals[polygon]), zp_widen(rule->normals[other]));
}

double zp_cosine_between(const zp_line_rule *rule, uint32_t polygon, uint32_t other)
{
    return cosine_of_fronts(rule, polygon, other) * rule->facings[polygon] * rule->facings[other];
}

zp_joint zp_joint_between(const zp_line_rule *rule, zp_star_corner side, zp_star_corner other)
{
    const zp_scene *scene = rule->view->scene;
    const bool same_direction =
        zp_equal(zp_polygon_side(scene, side).from, zp_polygon_side(scene, other).from);
    const int sign = same_direction ? -1 : 1;
    const double cosine = sign * cosine_of_fronts(rule, side.polygon, other.polygon);
    if (!zp_polygons_look_alike(rule->view, side.polygon, other.polygon))
        return ZP_JOINT_OTHER;
    if (cosine < -cos(SAME_WING))
        return ZP_JOINT_COINCIDENT;
    const bool goes_on = rule->facings[side.polygon] == sign * rule->facings[other.polygon];
    return goes_on && cosine >= rule->crease_cosine ? ZP_JOINT_SMOOTH : ZP_JOINT_OTHER;
}

double zp_edge_tolerance(const zp_view *view, const uint32_t ends[2])
{
    const zp_view_projection *projection = &view->projection;
    const zp_vec3 from = view->scene->positions.items[ends[0]],
                  to = view->scene->positions.items[ends[1]];
    const double pixel = fmin(zp_eye_w(projection, zp_to_eye_space(projection, from)),
                              zp_eye_w(projection, zp_to_eye_space(projection, to))) /
                         view->focal;
    const double tolerance =
        fmax(WIDEST_SLIVER * zp_position_error(view->scene, ends, 2), LEAST_TOLERANCE * pixel);
    return fmin(tolerance, ZP_WIDEST_TIE * zp_length(zp_sub(to, from)));
}

/* Its vectors are across the edge. */
typedef struct wing {
    zp_star_corner side; /* of its last polygon, which is the one that shows */
    zp_vec3 root;        /* from the edge to that side */
    zp_vec3 direction;
    double error; /* the angle by which rounding may have turned that */
    double skew;  /* and its root */
    int count;    /* of its polygons */
    bool mixed;   /* they do not look alike */
} wing;

typedef struct cross_section {
    const zp_line_rule *rule;
    zp_vec3 point, axis;
    double tolerance, vertex_error;
    zp_vec3 to_eye, to_right; /* across the edge */
    wing wings[MAX_WINGS];
    size_t count;
} cross_section;

/* Of every so many corners, the one that is farthest from the line of a side; from its start. */
static zp_vec3 far_corner(const zp_scene *scene, uint32_t polygon, const zp_capsule *side,
                          uint32_t stride)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    zp_vec3 farthest = {0, 0, 0};
    double most = 0;
    for (uint32_t i = 0; i < own->corner_count; i += stride) {
        const zp_vec3 offset = zp_sub(scene->positions.items[ring[i]], side->from);
        const zp_vec3 area = zp_cross(offset, zp_sub(side->to, side->from));
        if (zp_dot(area, area) > most) {
            most = zp_dot(area, area);
            farthest = offset;
        }
    }
    return farthest;
}

/* False for a sliver. */
static bool make_wing(const cross_section *section, zp_star_corner side, wing *made)
{
    const zp_scene *scene = section->rule->view->scene;
    const zp_capsule line = zp_polygon_side(scene, side);
    const zp_vec3 run = zp_sub(line.to, line.from), start = zp_sub(line.from, section->point);
    const zp_vec3 root =
        zp_add_scaled(start, run, -zp_dot(start, section->axis) / zp_dot(run, section->axis));

    const uint32_t corners = scene->polygons.items[side.polygon].corner_count;
    const zp_vec3 axis = zp_unit(run);
    zp_vec3 corner = far_corner(scene, side.polygon, &line, corners / SAMPLED_CORNERS + 1);
    if (corners >= SAMPLED_CORNERS && zp_length(across(corner, axis)) < 100 * section->tolerance)
        corner = far_corner(scene, side.polygon, &line, 1);
    const zp_vec3 tip = across(zp_add(root, across(corner, axis)), section->axis);

    /* An error in a short side counts many times over at a corner that is far along it. */
    const double leverage = fmax(1, fabs(zp_dot(corner, axis)) / zp_length(run));
    const double error = 2 * leverage * section->vertex_error;
    *made = (wing){.side = side,
                   .root = root,
                   .direction = zp_unit(tip),
                   .error = error / zp_length(tip),
                   .skew = zp_length(root) / zp_length(tip),
                   .count = 1};
    return zp_length(tip) > section->tolerance;
}

/* False if there is no room for it. */
static bool add_wing(cross_section *section, wing added)
{
    for (size_t i = 0; i < section->count; i++) {
        wing *known = &section->wings[i];
        if (zp_length(zp_sub(known->direction, added.direction)) >
            fmin(known->error + known->skew + added.error + added.skew, 0.5) + SAME_WING)
            continue;
        wing both = added.side.polygon > known->side.polygon ? added : *known;
        both.count = known->count + 1;
        both.mixed =
            known->mixed ||
            !zp_polygons_look_alike(section->rule->view, known->side.polygon, added.side.polygon);
        *known = both;
        return true;
    }
    if (section->count == MAX_WINGS)
        return false;
    section->wings[section->count++] = added;
    return true;
}

/* 1 or -1 for the side of the edge that it is on in the picture, or 0 if that is in doubt. */
static int side_in_picture(const cross_section *section, const wing *own)
{
    const double sine = zp_dot(own->direction, section->to_right);
    if (section->rule->facings[own->side.polygon] == 0)
        return 0;
    return (sine > own->error / 2) - (sine < -own->error / 2);
}

static bool is_outline(const cross_section *section, const wing *a, const wing *b)
{
    const int8_t *facings = section->rule->facings;
    if (facings[a->side.polygon] == 0 && facings[b->side.polygon] == 0)
        return zp_dot(a->direction, b->direction) > 0;
    return side_in_picture(section, a) * side_in_picture(section, b) != -1;
}

/* A step may be as low as a sliver is wide, and still be more than rounding. */
static bool has_step(const cross_section *section, const wing *a, const wing *b)
{
    const zp_scene *scene = section->rule->view->scene;
    const zp_vec3 gap = zp_sub(b->root, a->root);
    if (zp_length(gap) <= section->tolerance / WIDEST_SLIVER / 2)
        return false;
    const zp_vec3 normal = zp_widen(section->rule->normals[a->side.polygon]);
    const uint32_t ends[] = {scene->corners.items[b->side.corner],
                             scene->corners.items[zp_corner_after(scene, b->side)]};
    const double bend =
        zp_length(zp_cross(normal, zp_widen(section->rule->normals[b->side.polygon])));
    return fabs(zp_dot(gap, normal)) >
           bend * zp_length(gap) + zp_contact_error(scene, a->side.polygon, normal, ends);
}

static bool has_line_between(const cross_section *section, const wing *a, const wing *b)
{
    const double bend = zp_length(zp_add(a->direction, b->direction));
    const bool crease = -zp_dot(a->direction, b->direction) < section->rule->crease_cosine &&
                        bend > a->error + a->skew + b->error + b->skew;
    return crease || is_outline(section, a, b) || has_step(section, a, b) ||
           !zp_polygons_look_alike(section->rule->view, a->side.polygon, b->side.polygon);
}

/* Where two solids touch, their faces lie back to back, and are inside the body that they make. */
static bool is_hidden_line(const cross_section *section)
{
    int fewest = INT32_MAX;
    for (size_t i = 0; i < section->count; i++)
        fewest = ZP_MIN(fewest, section->wings[i].count);
    bool all_inside = true;
    const wing *outer[MAX_WINGS];
    size_t count = 0;
    for (size_t i = 0; i < section->count; i++) {
        const wing *own = &section->wings[i];
        all_inside &= own->count == 2 && !own->mixed;
        if (section->count < 3 || own->count == fewest || own->mixed)
            outer[count++] = own;
    }
    if (all_inside && section->count >= 3)
        return false;
    return count != 2 || has_line_between(section, outer[0], outer[1]);
}

/* It grows with the angle from the eye, round the edge. */
static double bearing_of(const cross_section *section, const wing *own)
{
    return atan2(-zp_dot(own->direction, section->to_right),
                 -zp_dot(own->direction, section->to_eye));
}

zp_line_role zp_role_of_edge(const zp_line_rule *rule, const zp_capsule *edge, zp_vec3 point,
                             const zp_star_corner *sides, size_t count)
{
    const zp_scene *scene = rule->view->scene;
    const uint32_t *vertex = &scene->corners.items[sides[0].corner];
    cross_section section = {.vertex_error = zp_position_error(scene, vertex, 1),
                             .rule = rule,
                             .point = point,
                             .axis = zp_unit(zp_sub(edge->to, edge->from)),
                             .tolerance = edge->radius};
    section.to_eye = zp_unit(across(zp_towards_eye(&rule->view->projection, point), section.axis));
    section.to_right = zp_cross(section.axis, section.to_eye);
    for (size_t i = 0; i < count; i++) {
        wing own;
        if (make_wing(&section, sides[i], &own) && !add_wing(&section, own))
            return (zp_line_role){.solid = true, .dashed = true};
    }
    if (section.count < 2)
        return (zp_line_role){.solid = true, .dashed = true, .outline = true};

    /* The eye sees only the two wings that it is between. */
    const wing *first = &section.wings[0], *last = first;
    for (size_t i = 1; i < section.count; i++) {
        const wing *own = &section.wings[i];
        first = bearing_of(&section, own) < bearing_of(&section, first) ? own : first;
        last = bearing_of(&section, own) > bearing_of(&section, last) ? own : last;
    }
    return (zp_line_role){.solid = has_line_between(&section, first, last),
                          .dashed = is_hidden_line(&section),
                          .outline = is_outline(&section, first, last)};
}
