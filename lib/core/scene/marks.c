/* Adding lines, points, labels and billboards to a scene. */
#include "core/base/vec2.h"
#include "core/scene/ranges.h"

static bool check_size(double size, const char *what, zp_error *error)
{
    return (size >= 0 && size <= ZP_MAX_COORDINATE) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT, "%s must be a number from 0 to 1e30, not %g", what,
                   size);
}

/* The object that `count` more marks will join. */
static zp_object *make_room(zp_scene *scene, size_t count, zp_error *error)
{
    if (count > ZP_MAX_TRIANGLES - scene->marks.count) {
        zp_error_set(error, ZP_ERROR_LIMIT,
                     "a scene holds at most %d segments, points, labels and billboards",
                     ZP_MAX_TRIANGLES);
        return NULL;
    }
    return ZP_RESERVE(scene->marks, scene->marks.count + count, error)
               ? zp_scene_edit_object(scene, error)
               : NULL;
}

static void append(zp_scene *scene, zp_object *object, zp_mark mark)
{
    scene->marks.items[scene->marks.count++] = mark;
    scene->mark_counts[mark.kind]++;
    const zp_box box = zp_mark_bounds(scene, &mark);
    zp_box_include_box(&object->bounds, &box);
    zp_box_include_box(&scene->bounds, &box);
}

static bool add_at_vertex(zp_scene *scene, uint32_t vertex, zp_mark mark, zp_error *error)
{
    if (!zp_scene_check_vertices(scene, &vertex, 1, error))
        return false;
    zp_object *object = make_room(scene, 1, error);
    if (!object)
        return false;
    mark.from = mark.to = vertex;
    append(scene, object, mark);
    return true;
}

zp_box zp_mark_bounds(const zp_scene *scene, const zp_mark *mark)
{
    /* A billboard turns with the camera, so its corners sweep out a ball. */
    const double width = mark->width, height = mark->height;
    const double reach = mark->kind == ZP_MARK_BILLBOARD ? hypot(width, height) / 2 : 0;
    const zp_vec3 from = scene->positions.items[mark->from];
    zp_box box = zp_box_padded((zp_box){from, from}, reach);
    zp_box_include(&box, scene->positions.items[mark->to]);
    return box;
}

bool zp_scene_add_line(zp_scene *scene, const uint32_t *vertices, size_t count, zp_color color,
                       double width, zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    if (count < 2)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a line needs at least two vertices");
    if (!check_size(width, "a line's width", error) ||
        !zp_scene_check_vertices(scene, vertices, count, error))
        return false;
    zp_object *object = make_room(scene, count - 1, error);
    if (!object)
        return false;
    for (size_t i = 1; i < count; i++)
        append(scene, object,
               (zp_mark){.kind = ZP_MARK_SEGMENT,
                         .from = vertices[i - 1],
                         .to = vertices[i],
                         .color = color,
                         .width = (float)width});
    return true;
}

bool zp_scene_add_point(zp_scene *scene, uint32_t vertex, zp_color color, double width,
                        zp_error *error)
{
    const zp_mark mark = {.kind = ZP_MARK_POINT, .color = color, .width = (float)width};
    return ZP_GIVEN(scene, error) && check_size(width, "a point's width", error) &&
           add_at_vertex(scene, vertex, mark, error);
}

static bool check_label(const zp_label_desc *label, zp_error *error)
{
    if (!label->text)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a label needs text");
    if ((unsigned)label->anchor > ZP_ANCHOR_BOTTOM_RIGHT)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a label's anchor is not a zp_anchor");
    return check_size(label->font_size, "a label's font size", error) &&
           check_size(zp_length_2d(label->offset), "the length of a label's offset", error);
}

bool zp_scene_add_styled_label(zp_scene *scene, uint32_t vertex, const zp_label_desc *label,
                               zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(label, error) || !check_label(label, error) ||
        !zp_scene_check_vertices(scene, &vertex, 1, error))
        return false;
    const zp_mark mark = {.kind = ZP_MARK_LABEL,
                          .color = label->color,
                          .height = (float)label->font_size,
                          .content = (uint32_t)scene->labels.count};
    return zp_label_list_add(&scene->labels, label, error) &&
           add_at_vertex(scene, vertex, mark, error);
}

bool zp_scene_add_label(zp_scene *scene, uint32_t vertex, const char *text, zp_color color,
                        double font_size, zp_error *error)
{
    const zp_label_desc label = {.text = text, .color = color, .font_size = font_size};
    return zp_scene_add_styled_label(scene, vertex, &label, error);
}

bool zp_scene_add_billboard(zp_scene *scene, uint32_t vertex, zp_vec2 size, zp_color color,
                            uint32_t texture, zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    if (texture > scene->textures.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no texture %u", texture);
    if (!check_size(size.x, "a billboard's width", error) ||
        !check_size(size.y, "a billboard's height", error))
        return false;
    const zp_mark mark = {.kind = ZP_MARK_BILLBOARD,
                          .color = color,
                          .width = (float)size.x,
                          .height = (float)size.y,
                          .content = texture};
    return add_at_vertex(scene, vertex, mark, error);
}
