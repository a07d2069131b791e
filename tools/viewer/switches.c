#include "switches.h"

#include <string.h>
#include <strings.h>

#include "names.h"
#include "view_options.h"

/* The first is the scene's own direction, and the last is no light. */
static const zp_vec3 lights[] = {{0, 0, 0},    {-1, 0, 0.3}, {0, 1, 0.3}, {1, 0, 0.3},
                                 {0, -1, 0.3}, {0, 0, 1},    {0, 0, 0}};
enum { NO_LIGHT = ZP_COUNT_OF(lights) - 1 };

static size_t light_of(const zp_view_desc *view)
{
    const zp_vec3 to = view->light.direction;
    if (view->light.mode == ZP_UNLIT)
        return NO_LIGHT;
    for (size_t i = 1; i < NO_LIGHT; i++)
        if (to.x == lights[i].x && to.y == lights[i].y && to.z == lights[i].z)
            return i;
    return 0;
}

static void choose_light(zp_view_desc *style, size_t choice)
{
    style->light.mode = choice == NO_LIGHT ? ZP_UNLIT : ZP_LIT;
    style->light.direction = lights[choice];
}

static size_t edges_of(const zp_view_desc *view)
{
    return view->edges ? 1 + (size_t)view->dash_hidden : 0;
}

static void choose_edges(zp_view_desc *style, size_t choice)
{
    style->edges = choice > 0;
    style->dash_hidden = choice == 2;
}

static size_t blending_of(const zp_view_desc *view)
{
    return view->naive_transparency;
}

static void choose_blending(zp_view_desc *style, size_t choice)
{
    style->naive_transparency = choice == 1;
}

const view_switch switches[] = {
    {'k', "sort key", "average|nearest|farthest|none", .option = "sort-key"},
    {'c', "culling", "none|back", .option = "cull"},
    {'g', "shading", "auto|flat|Gouraud", .option = "shading"},
    {'l', "light", "usual|left|above|right|below|eye|none", NULL, light_of, choose_light},
    {'w', "edges", "off|on|dashed", NULL, edges_of, choose_edges},
    {'f', "colour by", "file|face|object", .option = "color"},
    {'a', "samples", "16|1|4", .option = "samples"},
    {'t', "blending", "sorted|naive", NULL, blending_of, choose_blending},
    {'b', "depth bits", "full|24|16|12|8|6|4", .option = "depth-bits"},
    {0},
};

/* One past the last choice if a value was typed that is none of them. */
static size_t place_of(const view_switch *which, const zp_view_desc *view)
{
    if (!which->option)
        return which->current(view);
    const char *value = view_value(find_option(which->option), view), *choice;
    size_t place = 0;
    while ((choice = choice_at(which->choices, place)) && strcasecmp(choice, value) != 0)
        place++;
    return place;
}

void step_switch(const view_switch *which, const zp_view_desc *view, bool backwards,
                 zp_view_desc *style)
{
    size_t count = 1;
    while (choice_at(which->choices, count))
        count++;
    const size_t now = place_of(which, view);
    set_switch(which, backwards ? (now + count - 1) % count : now + 1 < count ? now + 1 : 0, style);
}

void set_switch(const view_switch *which, size_t choice, zp_view_desc *style)
{
    const option_spec *spec = which->option ? find_option(which->option) : NULL;
    if (spec)
        read_value(spec, choice_at(which->choices, choice), (char *)style + view_offset(spec),
                   NULL);
    else
        which->choose(style, choice);
}

const char *switch_value(const view_switch *which, const zp_view_desc *view)
{
    const char *listed = choice_at(which->choices, place_of(which, view));
    return listed ? listed : view_value(find_option(which->option), view);
}

bool switch_is_changed(const view_switch *which, const zp_scene *scene, const zp_view_desc *view)
{
    zp_view_desc usual = {.width = view->width, .height = view->height, .camera = view->camera};
    zp_view_resolve(scene, &usual, NULL);
    return strcmp(switch_value(which, view), switch_value(which, &usual)) != 0;
}

const zp_backend *numbered_backend(int number)
{
    const zp_backend *wireframe = zp_backend_named("wireframe"), *backend = NULL;
    if (number == 1)
        return wireframe;
    for (size_t i = 0; number > 1 && number <= 9 && (backend = zp_backend_at(i)); i++)
        number -= backend != wireframe;
    return backend;
}
