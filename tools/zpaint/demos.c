/* zpaint demos */
#include "core/demos/demos.h"
#include "command.h"
#include "json.h"
#include "terminal.h"

static bool run_demos(const command_options *options, zp_error *error)
{
    json_t *list = options->json ? json_array() : NULL;
    const zp_demo_info *demo;
    for (size_t i = 0; (demo = zp_demo_at(i)); i++) {
        const bool sized = demo->default_triangles > 0;
        if (options->json)
            list = zp_json_append(list, json_pack("{ss ss sb}", "name", demo->name, "lesson",
                                                  demo->lesson, "takes_size", sized));
        else
            printf("%s %-4s %s\n", styled(stdout, STYLE_BOLD, format_text("%-11s", demo->name)),
                   sized ? "[:N]" : "", demo->lesson);
    }
    return !options->json || print_json(json_pack("{so}", "demos", list), error);
}

const command demos_command = {
    .name = "demos",
    .id = FOR_DEMOS,
    .summary = "the built-in scenes, one line each",
    .description = "Lists the built-in scenes and what each one teaches. Give one to any command "
                   "as demo:NAME. Those marked [:N] take a size, as in demo:city:50000.",
    .examples = "zpaint demos\n"
                "zpaint demos --json\n",
    .run = run_demos,
};
