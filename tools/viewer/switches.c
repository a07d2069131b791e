#include "switches.h"

#include "text.h"

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* For a member of the view whose values count from 0. */
#define PLAIN_SWITCH(member, type)                                  \
    static size_t member##_of(const zp_view_desc *view)             \
    {                                                               \
        return (size_t)view->member;                                \
    }                                                               \
    static void choose_##member(zp_view_desc *style, size_t choice) \
    {                                                               \
        style->member = (type)choice;                               \
    }

PLAIN_SWITCH(sort_key, zp_sort_key)
PLAIN_SWITCH(cull_back, bool)
PLAIN_SWITCH(shading, zp_shading)
PLAIN_SWITCH(coloring, zp_coloring)
PLAIN_SWITCH(naive_transparency, bool)

static size_t place_among(const int *values, size_t count, int value)
{
    size_t place = 0;
    while (place < count && values[place] != value)
        place++;
    return place;
}

static const int sample_counts[] = {16, 1, 4};
static const int depth_bit_counts[] = {ZP_FULL_DEPTH, 24, 16, 12, 8, 6, 4};

static size_t samples_of(const zp_view_desc *view)
{
    return place_among(sample_counts, ZP_COUNT_OF(sample_counts), view->samples);
}

static void choose_samples(zp_view_desc *style, size_t choice)
{
    style->samples = sample_counts[choice];
}

static size_t depth_bits_of(const zp_view_desc *view)
{
    return view->depth_bits <= 0
               ? 0
               : place_among(depth_bit_counts, ZP_COUNT_OF(depth_bit_counts), view->depth_bits);
}

static void choose_depth_bits(zp_view_desc *style, size_t choice)
{
    style->depth_bits = depth_bit_counts[choice];
}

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

static const view_switch switches[] = {
    {'k', "sort key", sort_key_of, choose_sort_key,
     CHOICES("average", "nearest", "farthest", "none")},
    {'c', "culling", cull_back_of, choose_cull_back, CHOICES("none", "back")},
    {'g', "shading", shading_of, choose_shading, CHOICES("auto", "flat", "Gouraud")},
    {'l', "light", light_of, choose_light,
     CHOICES("usual", "left", "above", "right", "below", "eye", "none")},
    {'w', "edges", edges_of, choose_edges, CHOICES("off", "on", "dashed")},
    {'f', "colour by", coloring_of, choose_coloring, CHOICES("file", "face", "object")},
    {'a', "samples", samples_of, choose_samples, CHOICES("16", "1", "4")},
    {'t', "blending", naive_transparency_of, choose_naive_transparency, CHOICES("sorted", "naive")},
    {'b', "depth bits", depth_bits_of, choose_depth_bits,
     CHOICES("full", "24", "16", "12", "8", "6", "4")},
};

const view_switch *switch_at(size_t index)
{
    return index < ZP_COUNT_OF(switches) ? &switches[index] : NULL;
}

void step_switch(const view_switch *which, const zp_view_desc *view, bool backwards,
                 zp_view_desc *style)
{
    size_t count = 1;
    while (which->choices[count])
        count++;
    const size_t now = which->current(view);
    which->choose(style, backwards ? (now + count - 1) % count : now + 1 < count ? now + 1 : 0);
}

const char *switch_value(const view_switch *which, const zp_view_desc *view)
{
    /* Only the depth bits can be typed as something that is not listed. */
    const char *listed = which->choices[which->current(view)];
    return listed ? listed : format_text("%d", view->depth_bits);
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
