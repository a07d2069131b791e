#include "present/write/export.h"

#include <float.h>

#include "core/view/triangles.h"

typedef struct exporter {
    const zp_export_desc *desc;
    const zp_view *view;
    FILE *stream;
    uint32_t object; /* of the last triangle */
    size_t triangles;
} exporter;

/* A scene's own numbers get the fewest digits that read back as the same. Projected ones get a
 * fixed count, from which a reader learns how they were rounded, and so which faces tie. */
static void write_coordinate(const exporter *to, double value, const char *after)
{
    char text[64];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && !to->desc->project; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        if (strtod(text, NULL) == value)
            break;
    }
    if (to->desc->project)
        fprintf(to->stream, "%.6f%s", fabs(value) < 5e-7 ? 0 : value, after);
    else
        fprintf(to->stream, "%s%s", text, after);
}

static void write_vertex(const exporter *to, zp_vec3 position, const zp_rgba *color)
{
    static const int order[] = {2, 1, 0, 3};
    const bool obj = to->desc->format == ZP_FORMAT_OBJ;
    const char *separator = to->desc->format == ZP_FORMAT_CSV ? "," : " ";
    const int channels = to->view->scene->translucent_count > 0 && !obj ? 4 : 3;
    fputs(obj ? "v " : "", to->stream);
    write_coordinate(to, position.x, separator);
    write_coordinate(to, position.y, separator);
    write_coordinate(to, position.z, separator);
    for (int i = 0; i < channels; i++) {
        const double level = floor(color->channel[order[i]] + 0.5);
        fprintf(to->stream, "%.4g%s", obj ? level / 255 : level,
                i + 1 < channels ? separator : "\n");
    }
}

/* A name ends at the line's end, and a backslash there would join the next line to it. */
static void write_object_name(const exporter *to)
{
    const char *name = zp_scene_get_object(to->view->scene, to->object).name;
    fputs(*name ? "o " : "o object", to->stream);
    for (; *name; name++)
        fputc((unsigned char)*name < ' ' || *name == '\\' ? '_' : *name, to->stream);
    fputc('\n', to->stream);
}

static void write_triangle(exporter *to, uint32_t polygon, const zp_vec3 positions[3],
                           const zp_rgba colors[3])
{
    const bool obj = to->desc->format == ZP_FORMAT_OBJ;
    const uint32_t object = zp_scene_object_of(to->view->scene, polygon);
    if (obj && object != to->object) {
        to->object = object;
        write_object_name(to);
    }
    for (int i = 0; i < 3; i++)
        write_vertex(to, positions[i], &colors[i]);
    const size_t last = 3 * ++to->triangles;
    if (obj)
        fprintf(to->stream, "f %zu %zu %zu\n", last - 2, last - 1, last);
}

static void write_unprojected(exporter *to)
{
    const zp_scene *scene = to->view->scene;
    for (uint32_t polygon = 0; polygon < scene->polygons.count; polygon++) {
        const uint32_t *ring = zp_polygon_vertices(scene, &scene->polygons.items[polygon]);
        const zp_vec3 *all = scene->positions.items;
        for (uint32_t i = 0; i < zp_paint_triangle_count(to->view, polygon); i++) {
            zp_paint paint;
            zp_paint_triangle(to->view, polygon, i, &paint);
            write_triangle(to, polygon,
                           (zp_vec3[]){all[ring[0]], all[ring[i + 1]], all[ring[i + 2]]},
                           paint.colors);
        }
    }
}

/* z is 0 at the target, where its unit is a pixel too. In perspective it goes with 1 / depth, which
 * is linear on the screen. */
static zp_vec3 projected(const exporter *to, const zp_screen_vertex *vertex)
{
    const zp_view *view = to->view;
    const double target = zp_to_eye_space(&view->projection, view->desc.camera.target).z;
    const double nearer =
        view->projection.perspective ? target / vertex->depth - 1 : target - vertex->depth;
    const double y = vertex->position.y;
    return (zp_vec3){vertex->position.x, to->desc->y_down ? y : view->desc.height - y,
                     view->focal * nearer};
}

static bool write_projected(exporter *to, zp_error *error)
{
    zp_screen_triangles list = {0};
    const bool ok = zp_view_triangles(to->view, 0, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        const zp_screen_vertex *own = list.items[i].vertices;
        const double least_area = 1e-6; /* less would be lost in the digits */
        if (fabs(zp_twice_area(own[0].position, own[1].position, own[2].position)) > least_area)
            write_triangle(
                to, list.items[i].polygon,
                (zp_vec3[]){projected(to, &own[0]), projected(to, &own[1]), projected(to, &own[2])},
                (zp_rgba[]){own[0].color, own[1].color, own[2].color});
    }
    free(list.items);
    return ok;
}

bool zp_export_scene(const zp_scene *scene, const zp_view_desc *view, const zp_export_desc *desc,
                     FILE *stream, size_t *triangles, zp_error *error)
{
    zp_view_desc resolved = *view;
    resolved.samples = 1;
    if (!zp_view_resolve(scene, &resolved, error))
        return false;
    zp_view camera;
    exporter to = {desc, &camera, stream, .object = ZP_NONE};
    bool ok = zp_view_init(&camera, scene, &resolved, ZP_VIEW_PICTURE, error);
    /* Six numbers need no header, and a student's program is simpler without one. */
    if (ok && desc->format == ZP_FORMAT_CSV)
        fprintf(stream, "x,y,z,r,g,b%s\n", scene->translucent_count > 0 ? ",a" : "");
    else if (ok && desc->format != ZP_FORMAT_OBJ && scene->translucent_count > 0)
        fputs("x y z r g b a\n", stream);
    if (ok && desc->project)
        ok = write_projected(&to, error);
    else if (ok)
        write_unprojected(&to);
    zp_view_free(&camera);
    *triangles = to.triangles;
    return ok;
}
