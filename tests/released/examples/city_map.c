/* A city map: Cairo draws a name on a wall, and a route that passes behind the buildings.
 *
 *     city_map OUTPUT.png */
#include <math.h>
#include <stdlib.h>

#include <zpaint/zpaint.h>

/* In metres: x is east, y is north and z is up. */
static const struct {
    double x, y, width, depth, height;
    zp_color color;
} buildings[] = {
    {8, 8, 24, 14, 13, 0xffe8c9a0},   {48, 8, 14, 14, 24, 0xffb9c7d6},
    {78, 8, 16, 14, 16, 0x7056b4e9},  {8, 38, 22, 16, 18, 0xffc9b8d0},
    {48, 40, 14, 14, 10, 0xffe8c9a0}, {78, 38, 16, 16, 28, 0xffb9c7d6},
};

static bool add_building(zp_scene *scene, size_t index, zp_error *error)
{
    const double west = buildings[index].x, east = west + buildings[index].width;
    const double south = buildings[index].y, north = south + buildings[index].depth;
    const double top = buildings[index].height;
    const zp_vec3 roof[] = {
        {west, south, top}, {east, south, top}, {east, north, top}, {west, north, top}};
    bool ok = zp_scene_add_polygon(scene, roof, 4, buildings[index].color, error);
    for (int i = 0; ok && i < 4; i++) {
        const zp_vec3 a = roof[i], b = roof[(i + 1) % 4];
        const zp_vec3 wall[] = {b, a, {a.x, a.y, 0}, {b.x, b.y, 0}};
        ok = zp_scene_add_polygon(scene, wall, 4, buildings[index].color, error);
    }
    return ok;
}

static bool paint_ground(cairo_t *cr, const void *user, zp_error *error)
{
    (void)user;
    cairo_rectangle(cr, 0, 26, 116, 8); /* the streets */
    cairo_rectangle(cr, 36, 0, 8, 62);
    cairo_rectangle(cr, 66, 0, 8, 62);
    cairo_set_source_rgb(cr, 0.97, 0.96, 0.92);
    cairo_fill(cr);

    cairo_move_to(cr, 40, 58);
    cairo_line_to(cr, 40, 36);
    cairo_curve_to(cr, 40, 32, 42, 30, 46, 30);
    cairo_line_to(cr, 108, 30);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_source_rgb(cr, 0.84, 0.37, 0);
    cairo_set_line_width(cr, 2.2);
    cairo_stroke(cr);
    return zp_cairo_check(cr, error);
}

static bool paint_name(cairo_t *cr, const void *name, zp_error *error)
{
    cairo_select_font_face(cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    cairo_set_font_size(cr, 4.2);
    cairo_move_to(cr, 2, 6);
    cairo_show_text(cr, name);
    return zp_cairo_check(cr, error);
}

/* A pin stands at the end of the route. It is drawn in pixels, all at the depth of its foot. */
static bool paint_pin(cairo_t *cr, const void *user, zp_error *error)
{
    const zp_vec3 *foot = user;
    cairo_move_to(cr, foot->x, foot->y);
    cairo_arc(cr, foot->x, foot->y - 40, 18, 0.85 * M_PI, 2.15 * M_PI);
    cairo_set_source_rgb(cr, 0, 0.45, 0.7);
    cairo_fill(cr);
    return zp_cairo_check(cr, error);
}

static double pin_depth(double x, double y, const void *foot)
{
    (void)x, (void)y;
    return ((const zp_vec3 *)foot)->z;
}

static zp_image *draw_map(zp_scene *scene, zp_error *error)
{
    const zp_vec3 ground[] = {{0, 0, 0}, {116, 0, 0}, {116, 62, 0}, {0, 62, 0}};
    bool ok = zp_scene_add_polygon(scene, ground, 4, 0xffdde5d5, error);
    for (size_t i = 0; ok && i < sizeof buildings / sizeof *buildings; i++)
        ok = add_building(scene, i, error);

    const zp_view_desc view = {.width = 960,
                               .height = 540,
                               .camera = {.direction = {0.15, -1, 0.65}, .up = {0, 0, 1}},
                               .light = {.ambient = 0.6}};
    zp_vec3 foot = {108, 32, 0};
    if (!ok || !zp_project_points(scene, &view, &foot, 1, error))
        return NULL;

    /* A plane is its top left corner, a step to the right, a step down, and its size in steps. */
    const zp_sketch sketches[] = {
        {.paint = paint_ground, .plane = {{0, 62, 0}, {1, 0, 0}, {0, -1, 0}, 116, 62}},
        {.paint = paint_name,
         .user = "STATION",
         .plane = {{8, 8, 13}, {1, 0, 0}, {0, 0, -1}, 24, 13}},
        {.paint = paint_pin, .user = &foot, .depth = pin_depth},
    };
    return zp_render_with_sketches(scene, &view, sketches, 3, error);
}

int main(int argc, char **argv)
{
    zp_error error = {.message = "usage: city_map OUTPUT.png"};
    zp_scene *scene = argc == 2 ? zp_scene_create(&error) : NULL;
    zp_image *image = scene ? draw_map(scene, &error) : NULL;
    const bool ok = image && zp_image_save(image, argv[1], NULL, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    zp_image_destroy(image);
    zp_scene_destroy(scene);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
