/* Builds two squares that pass through each other, and draws them as paths on a Cairo page of our
 * own, page.pdf: by the painter on the left, and rightly by the BSP on the right. */
#include <cairo-pdf.h>
#include <zpaint/zpaint.h>

static bool add_squares(zp_scene *scene, zp_error *error)
{
    const zp_vec3 level[] = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    const zp_vec3 upright[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    return zp_scene_add_polygon(scene, level, 4, 0xffe69f00, error) &&
           zp_scene_add_polygon(scene, upright, 4, 0xff56b4e9, error);
}

static bool draw_with(const char *backend, const zp_scene *scene, cairo_t *cr, zp_error *error)
{
    const zp_renderer_desc desc = {.backend = zp_backend_named(backend)};
    const zp_view_desc view = {
        .width = 200, .height = 200, .camera.direction = {2, 1.5, 3}, .background = ZP_TRANSPARENT};
    zp_renderer *renderer = zp_renderer_create(scene, &desc, error);
    zp_drawing *drawing = renderer ? zp_drawing_create(renderer, &view, NULL, error) : NULL;
    const bool ok = drawing && zp_drawing_draw(drawing, cr, error);
    zp_drawing_destroy(drawing);
    zp_renderer_destroy(renderer);

    cairo_move_to(cr, 80, 215);
    cairo_show_text(cr, backend);
    return ok;
}

int main(void)
{
    cairo_surface_t *page = cairo_pdf_surface_create("page.pdf", 400, 230);
    cairo_t *cr = cairo_create(page);
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);

    bool ok = scene && add_squares(scene, &error) && draw_with("painter", scene, cr, &error);
    cairo_translate(cr, 200, 0);
    ok = ok && draw_with("bsp", scene, cr, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    zp_scene_destroy(scene);
    cairo_destroy(cr);
    cairo_surface_destroy(page);
    return ok ? 0 : 1;
}
