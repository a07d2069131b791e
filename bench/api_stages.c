/* What `zpaint render` does, through the C API, with each stage's milliseconds as JSON.
 *
 *     api_stages SCENE OUTPUT.png */
#include <stdlib.h>

#include <zpaint/zpaint.h>

#include "core/base/system.h"

static double lap_ms(double *since)
{
    const double before = *since;
    *since = zp_now_ms();
    return *since - before;
}

int main(int argc, char **argv)
{
    zp_error error = {.message = "usage: api_stages SCENE OUTPUT.png"};
    double clock = zp_now_ms();
    zp_scene *scene = argc == 3 ? zp_scene_open(argv[1], &error) : NULL;
    const double load = lap_ms(&clock);
    zp_renderer *renderer = scene ? zp_renderer_create(scene, NULL, &error) : NULL;
    const double build = lap_ms(&clock);
    zp_image *image = renderer ? zp_render(renderer, NULL, &error) : NULL;
    const double draw = lap_ms(&clock);
    const bool ok = image && zp_image_save(image, argv[2], NULL, &error);
    if (ok)
        printf("{\"load\": %f, \"build\": %f, \"draw\": %f, \"save\": %f}\n", load, build, draw,
               lap_ms(&clock));
    else
        fprintf(stderr, "%s\n", error.message);
    zp_image_destroy(image);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
