/* zpaint steps */
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "outputs.h"
#include "scenes.h"
#include "slides.h"
#include "terminal.h"
#include "unused_options.h"
#include "view_options.h"

static bool save_trace(const command_options *options, const zp_scene *scene,
                       const zp_lesson *lesson, zp_error *error)
{
    char *text = zp_lesson_trace(lesson, error);
    if (!text)
        return false;
    json_t *trace = json_loads(text, 0, NULL);
    free(text);
    trace = zp_json_set(trace, "scenes", scenes_json(options));
    /* --size is that of a slide, so the picture on it has a view of its own. */
    const zp_view_desc *view = zp_lesson_view(lesson);
    const char *pasted = format_text("%s -b %s", view_options_text(options, scene, view),
                                     chosen_backends(options).items[0]->name);
    json_t *own = zp_json_set(view_json(options, view), "options", zp_json_string(pasted));
    return save_json(zp_json_set(trace, "view", own), options->output, error);
}

static bool save_lesson(const command_options *options, const zp_scene *scene,
                        const zp_lesson *lesson, zp_error *error)
{
    if (options->format == ZP_FORMAT_JSON)
        return save_trace(options, scene, lesson, error);
    zp_deck deck;
    const bool ok = zp_deck_of_lesson(lesson, &deck, error) && save_deck(options, &deck, error);
    free(deck.slides.items);
    return ok;
}

bool resolve_lesson(command_options *options, zp_error *error)
{
    if (!options->steps.topic)
        return true;
    const zp_lesson_desc desc = {.renderer.backend = options->backends.items[0],
                                 .topic = options->steps.topic};
    const zp_lesson_type *type = zp_find_lesson_type(&desc, error);
    if (!type)
        return false;
    options->backends = (backend_list){{zp_backend_named(type->backend)}, 1};
    if (strcmp(type->name, "culling") == 0)
        warn_unused(options, "cull|sort-key", "this lesson always culls, and never sorts");
    if (strcmp(type->name, "precision") == 0 && options->view.depth_bits == ZP_FULL_DEPTH)
        warn_unused(options, "depth-bits", "this lesson needs a number of bits, so it takes 16");
    return true;
}

static bool run_steps(const command_options *options, zp_error *error)
{
    zp_scene *scene =
        check_slide_options(options, error) ? load_scenes(options, NULL, error) : NULL;
    if (!scene)
        return false;
    zp_lesson_desc desc = {.renderer = options->renderer,
                           .view = options->view,
                           .title = scenes_title(options),
                           .max_steps = options->steps.max_steps,
                           .second_eye = options->steps.second_camera.eye,
                           .has_second_eye = options->steps.second_camera.has_eye,
                           .scan_line = options->steps.scan_line,
                           .topic = options->steps.topic};
    desc.renderer.backend = options->backends.items[0];
    zp_lesson *lesson = zp_lesson_create(scene, &desc, error);
    const bool ok = lesson && save_lesson(options, scene, lesson, error);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
    return ok;
}

const command steps_command = {
    .name = "steps",
    .id = FOR_STEPS,
    .summary = "an algorithm, one step a page",
    .description = "Records an algorithm while it draws the scenes: the painter, unless -b names "
                   "another. --lesson culling and --lesson precision show back-face culling and "
                   "the z-buffer's levels. Each step has a caption and its line of pseudocode. A "
                   "pdf is a set of slides, a png or svg is numbered for each step, html is a "
                   "player that works offline, and json is a trace to use as an answer key. "
                   "--size is that of a slide, 1280x720 by default.",
    .examples = "zpaint steps demo:cycle -o painter.pdf\n"
                "zpaint steps demo:floor-plan -b bsp -o bsp.html\n"
                "zpaint steps demo:cross -b zbuffer -o slide-%02d.png\n"
                "zpaint steps demo:z-fight --lesson precision --step 4 -o levels.svg\n"
                "zpaint steps demo:planes -b sbuffer --scan-line 180 -o key.json\n",
    .scenes = REQUIRED,
    .output = REQUIRED,
    .formats = SLIDE_FORMATS | FORMAT(PDF) | FORMAT(HTML) | FORMAT(JSON),
    .width = ZP_SLIDE_WIDTH,
    .height = ZP_SLIDE_HEIGHT,
    .draws_text = true,
    .run = run_steps,
};
