#include "scenes.h"

#include <string.h>

#include "backends/renderer.h"
#include "command.h"
#include "core/demos/demos.h"
#include "core/view/screen_space.h"
#include "names.h"
#include "terminal.h"
#include "unused_options.h"
#include "used_files.h"

static const char demo_prefix[] = "demo:";

static bool is_demo(const char *source)
{
    return strncmp(source, demo_prefix, sizeof demo_prefix - 1) == 0;
}

size_t demo_index(const char *source)
{
    size_t index = 0;
    for (; zp_demo_at(index); index++) {
        const char *name = format_text("%s%s", demo_prefix, zp_demo_at(index)->name);
        if (strncmp(source, name, strlen(name)) == 0 && strchr(":", source[strlen(name)]))
            break;
    }
    return index;
}

static bool check_demo_name(const char *source, zp_error *error)
{
    scratch_text names = EMPTY_TEXT;
    for (size_t i = 0; zp_demo_at(i); i++)
        append_text(&names, "%s|", zp_demo_at(i)->name);
    const char *start = source + sizeof demo_prefix - 1;
    return find_name("demo", names.text, format_text("%.*s", (int)strcspn(start, ":"), start),
                     error) >= 0;
}

/* A file's faults are never the command line's. A missing one may be a demo without its prefix. */
static void explain_load_error(const char *path, zp_error *error)
{
    if (error->status == ZP_ERROR_ARGUMENT)
        error->status = ZP_ERROR_INPUT;
    for (size_t i = 0; zp_demo_at(i); i++)
        if (strcmp(path, zp_demo_at(i)->name) == 0)
            zp_error_set(error, error->status, "%s; did you mean 'demo:%s'?", error->message, path);
}

zp_scene *load_sources(const command_options *options, const char *const *sources, size_t count,
                       zp_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (is_demo(sources[i]) && !check_demo_name(sources[i], error))
            return NULL;

    const zp_load_desc desc = {.listener = options->renderer.listener,
                               .threads = options->view.threads,
                               .seed = (uint32_t)options->lab.seed};
    zp_scene *scene = zp_scene_create(error);
    bool ok = scene != NULL;
    if (ok)
        zp_scene_set_ties(scene, options->ties);
    if (ok && options->lab.y_down)
        zp_scene_set_y_down(scene, options->view.height);
    for (size_t i = 0; ok && i < count; i++) {
        ok = zp_scene_load(scene, sources[i], &desc, error);
        if (!ok && !is_demo(sources[i]))
            explain_load_error(sources[i], error);
    }
    if (ok && options->lab.screen_space)
        zp_scene_set_screen_space(scene, options->view.width, options->view.height);
    if (ok && check_inputs(error))
        return scene;
    zp_scene_destroy(scene);
    return NULL;
}

zp_scene *load_scenes(const command_options *options, zp_view_desc *view, zp_error *error)
{
    zp_scene *scene = load_sources(options, options->scenes, options->scene_count, error);
    if (scene && options->command->id != FOR_INFO)
        warn_of_options_unused_in(options, scene);
    if (!scene || !view)
        return scene;
    *view = options->view;
    if (zp_view_resolve(scene, view, error))
        return scene;
    zp_scene_destroy(scene);
    return NULL;
}

const char *scenes_title(const command_options *options)
{
    if (options->title)
        return options->title;
    scratch_text title = EMPTY_TEXT;
    for (size_t i = 0; i < options->scene_count; i++) {
        const char *source = options->scenes[i], *slash = strrchr(source, '/');
        const char *name = slash ? slash + 1 : source;
        append_text(&title, "%s%s", i > 0 ? " + " : "",
                    strcmp(source, "-") == 0 ? "standard input" : name);
    }
    return title.text;
}

backend_list chosen_backends(const command_options *options)
{
    if (options->backends.count > 0)
        return options->backends;
    return (backend_list){
        {zp_backend_named("painter"), zp_backend_named("bsp"), zp_backend_named("zbuffer")}, 3};
}

const zp_backend *backend_beside(const zp_backend *swept)
{
    const zp_backend *zbuffer = zp_backend_named("zbuffer");
    return swept == zbuffer ? zp_backend_named("painter") : zbuffer;
}

/* The four keys take the painter's place, and the best order follows the last painter. */
backend_list backends_to_compare(const command_options *options)
{
    const zp_backend *painter = zp_backend_named("painter");
    backend_list given = chosen_backends(options), all = {0};
    if (options->backends.count == 0 && options->explain.sort_keys)
        given = (backend_list){{painter, zp_backend_named("zbuffer")},
                               options->explain.best_order ? 1 : 2};
    size_t place = 0;
    while (place < given.count && given.items[place] != painter)
        place++;
    for (size_t i = 0; i <= given.count; i++) {
        if (i < given.count && !(i == place && options->explain.sort_keys))
            all.items[all.count++] = given.items[i];
        for (zp_sort_key key = 0; i == place && options->explain.sort_keys && key <= ZP_SORT_NONE;
             key++)
            all.items[all.count++] = zp_backend_sorting_by(key);
        if (i == place && options->explain.best_order)
            all.items[all.count++] = zp_backend_best_order();
    }
    return all;
}

zp_renderer *create_renderer(const command_options *options, const zp_scene *scene,
                             const zp_backend *backend, zp_error *error)
{
    zp_renderer_desc desc = options->renderer;
    desc.backend = backend;
    return zp_renderer_create(scene, &desc, error);
}

bool is_refusal(const zp_error *error)
{
    return error->status == ZP_ERROR_LIMIT || error->status == ZP_ERROR_MEMORY;
}

static void warn_of(const zp_refusal *refusal)
{
    print_warning("%s is left out: %s", refusal->backend->name, refusal->reason.message);
}

bool create_renderers(const command_options *options, const zp_scene *scene,
                      const backend_list *backends, renderer_set *set, zp_error *error)
{
    set->count = set->refusal_count = 0;
    for (size_t i = 0; i < backends->count; i++) {
        zp_renderer *renderer = create_renderer(options, scene, backends->items[i], error);
        if (renderer)
            set->renderers[set->count++] = renderer;
        else if (is_refusal(error))
            set->refusals[set->refusal_count++] = (zp_refusal){backends->items[i], i, *error};
        else
            return false;
    }
    for (size_t i = 0; set->count > 0 && i < set->refusal_count; i++)
        warn_of(&set->refusals[i]);
    return set->count > 0;
}

static void refuse(renderer_set *set, size_t index, const zp_error *reason)
{
    zp_refusal refusal = {zp_renderer_backend(set->renderers[index]), index, *reason};
    size_t at = 0;
    for (; at < set->refusal_count && set->refusals[at].position <= refusal.position; at++)
        refusal.position++;
    for (size_t i = set->refusal_count++; i > at; i--)
        set->refusals[i] = set->refusals[i - 1];
    set->refusals[at] = refusal;
    warn_of(&refusal);

    zp_renderer_destroy(set->renderers[index]);
    for (set->count--; index < set->count; index++)
        set->renderers[index] = set->renderers[index + 1];
}

zp_comparison *compare_renderers(renderer_set *set, zp_compare_desc desc, bool may_refuse,
                                 zp_error *error)
{
    for (;;) {
        size_t failed = SIZE_MAX;
        desc.renderers = (const zp_renderer *const *)set->renderers;
        desc.renderer_count = set->count;
        desc.failed = &failed;
        zp_comparison *comparison = zp_compare(&desc, error);
        if (comparison || !may_refuse || failed == SIZE_MAX || set->count == 1 ||
            !is_refusal(error))
            return comparison;
        refuse(set, failed, error);
    }
}

void destroy_renderers(renderer_set *set)
{
    while (set->count > 0)
        zp_renderer_destroy(set->renderers[--set->count]);
}
