/* What the page's menus offer, from the library's own tables. */
#include "calls.h"
#include "core/demos/demos.h"
#include "core/load/loader.h"
#include "names.h"
#include "present/lessons/lesson.h"
#include "switches.h"

static json_t *demos_json(void)
{
    json_t *list = json_array();
    const zp_demo_info *demo;
    for (size_t i = 0; (demo = zp_demo_at(i)); i++)
        list = zp_json_append(list, json_pack("{ss so}", "name", demo->name, "triangles",
                                              zp_json_count(demo->default_triangles)));
    return list;
}

static json_t *backends_json(void)
{
    json_t *list = json_array();
    const zp_backend *backend;
    for (size_t i = 0; (backend = zp_backend_at(i)); i++)
        list = zp_json_append(list,
                              json_pack("{ss ss}", "name", backend->name, "title", backend->title));
    return list;
}

static json_t *settings_json(void)
{
    json_t *list = json_array();
    for (const view_switch *which = switches; which->key; which++) {
        json_t *choices = json_array();
        for (size_t i = 0; choice_at(which->choices, i); i++)
            choices = zp_json_append(choices, json_string(choice_at(which->choices, i)));
        list = zp_json_append(list, json_pack("{ss ss# so}", "name", which->name, "key",
                                              &which->key, 1, "choices", choices));
    }
    return list;
}

static json_t *lessons_json(void)
{
    json_t *list = json_array();
    for (const zp_lesson_type *const *type = zp_lesson_types; *type; type++)
        list = zp_json_append(list, json_pack("{ss ss ss}", "name", (*type)->name, "title",
                                              (*type)->title, "demo", (*type)->demo));
    return list;
}

static json_t *extensions_json(void)
{
    json_t *list = json_array();
    for (size_t i = 0; zp_format_extensions(i); i++)
        list = zp_json_append(list, json_string(zp_format_extensions(i)));
    return list;
}

json_t *list_contents(json_t *arguments, zp_error *error)
{
    (void)arguments;
    (void)error;
    return json_pack("{so so so so so}", "demos", demos_json(), "backends", backends_json(),
                     "settings", settings_json(), "lessons", lessons_json(), "extensions",
                     extensions_json());
}
