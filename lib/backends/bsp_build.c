#include "backends/bsp_build.h"

#include <string.h>

#include "core/scene/ranges.h"
#include "fast/bsp/build.h"

/* `context` has each polygon's place among the names, or ZP_NONE. */
static zp_splitter choose_named(const zp_fragment_list *list, const void *context)
{
    const uint32_t *places = context;
    size_t first = 0;
    for (size_t i = 1; i < list->count; i++)
        if (places[list->items[i]->polygon] < places[list->items[first]->polygon])
            first = i;
    return zp_splitter_along(list, first);
}

/* A name is an object's or, failing that, a polygon's number from 1, as on the slides. */
static bool give_place(const zp_scene *scene, const char *name, size_t length, uint32_t place,
                       uint32_t *places, zp_error *error)
{
    bool found = false;
    for (size_t i = 0; length > 0 && i < scene->objects.count; i++) {
        const char *own = scene->objects.items[i].name;
        if (strncmp(own, name, length) != 0 || own[length])
            continue;
        found = true;
        const zp_range polygons = zp_object_polygons(scene, i);
        for (uint32_t polygon = polygons.begin; polygon < polygons.end; polygon++)
            places[polygon] = ZP_MIN(places[polygon], place);
    }
    const unsigned long number = strspn(name, "0123456789") == length ? strtoul(name, NULL, 10) : 0;
    if (found || number == 0 || number > scene->polygons.count)
        return found || ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                                "the splitter '%.*s' is not best, first, an object's name, or a "
                                "polygon's number from 1 to %zu",
                                (int)length, name, scene->polygons.count);
    places[number - 1] = ZP_MIN(places[number - 1], place);
    return true;
}

static uint32_t *read_names(const zp_scene *scene, const char *names, zp_error *error)
{
    uint32_t *places = zp_alloc(scene->polygons.count, sizeof *places, error);
    if (!places)
        return NULL;
    memset(places, 0xff, scene->polygons.count * sizeof *places);
    for (uint32_t place = 0;; place++) {
        names += strspn(names, " ");
        const size_t end = strcspn(names, ",");
        size_t length = end;
        while (length > 0 && names[length - 1] == ' ')
            length--;
        if (!give_place(scene, names, length, place, places, error)) {
            free(places);
            return NULL;
        }
        if (!names[end])
            return places;
        names += end + 1;
    }
}

bool zp_wants_best_splitter(const zp_renderer_desc *desc)
{
    return !desc->splitter || strcmp(desc->splitter, "best") == 0;
}

zp_bsp *zp_bsp_build(const zp_scene *scene, const zp_renderer_desc *desc, const zp_tracer *tracer,
                     zp_error *error)
{
    zp_splitter_rule rule = zp_best_splitter_rule(scene);
    uint32_t *places = NULL;
    if (zp_wants_best_splitter(desc)) {
        if (!desc->textbook && !tracer)
            return zp_bsp_build_in_parallel(scene, desc, rule, error);
    } else if (strcmp(desc->splitter, "first") == 0) {
        rule = (zp_splitter_rule){zp_choose_first, NULL};
    } else {
        places = read_names(scene, desc->splitter, error);
        if (!places)
            return NULL;
        rule = (zp_splitter_rule){choose_named, places};
    }
    zp_bsp_builder builder;
    const bool begun = zp_bsp_builder_begin(&builder, scene, desc, error);
    builder.tracer = tracer;
    zp_bsp *tree = zp_bsp_builder_end(&builder, begun && zp_bsp_build_tree(&builder, rule));
    free(places);
    return tree;
}
