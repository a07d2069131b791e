/* The page speaks in the command's own options, and can run any command but `view`. */
#include <getopt.h>
#include <stdlib.h>

#include "calls.h"
#include "command.h"
#include "text.h"
#include "used_files.h"

void command_line_destroy(command_line *line)
{
    if (!line)
        return;
    json_decref(line->words);
    free(line->argv);
    free(line->options.scenes);
    free(line);
}

static bool parse_words(command_line *line, zp_error *error)
{
    const size_t count = json_array_size(line->words);
    line->argv = zp_alloc_zeroed(count + 2, sizeof *line->argv, error);
    if (!line->argv)
        return false;
    line->argv[0] = "zpaint";
    for (size_t i = 0; i < count; i++)
        line->argv[i + 1] = (char *)json_string_value(json_array_get(line->words, i));

    optind = 0; /* getopt starts again */
    forget_used_files();
    return parse_options((int)count + 1, line->argv, &line->options, error) &&
           (line->options.command || USAGE_ERROR(error, "a command is missing")) &&
           resolve_options(&line->options, error);
}

command_line *read_command_line(json_t *words, zp_error *error)
{
    command_line *line = zp_alloc_zeroed(1, sizeof *line, error);
    if (!line)
        return NULL;
    line->words = json_incref(words);
    if (!parse_words(line, error)) {
        command_line_destroy(line);
        return NULL;
    }
    line->options.renderer.listener.progress = tell_progress;
    return line;
}

json_t *run_command_line(json_t *arguments, zp_error *error)
{
    command_line *line = read_command_line(json_object_get(arguments, "words"), error);
    const bool ok = line && line->options.command->run(&line->options, error);
    fflush(stdout);
    command_line_destroy(line);
    return ok ? json_null() : NULL;
}
