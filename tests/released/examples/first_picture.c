/* Draws a file, or a demo, with the z-buffer into first.png.
 *
 *     cc first_picture.c $(pkg-config --cflags --libs zpaint) -o first_picture
 */
#include <zpaint/zpaint.h>

int main(int argc, char **argv)
{
    const zp_view_desc view = {.width = 800, .height = 600, .edges = true};
    zp_error error;

    zp_scene *scene = zp_scene_open(argc > 1 ? argv[1] : "demo:cycle", &error);
    zp_renderer *renderer = scene ? zp_renderer_create(scene, NULL, &error) : NULL;
    zp_image *image = renderer ? zp_render(renderer, &view, &error) : NULL;
    const bool ok = image && zp_image_save(image, "first.png", NULL, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    zp_image_destroy(image);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return ok ? 0 : 1;
}
