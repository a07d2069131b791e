/* The program that `zpaint view` becomes. It gets the same command line. */
#include <stdlib.h>

#include "command.h"
#include "terminal.h"
#include "unused_options.h"
#include "window.h"

static bool view(const command_options *options, zp_error *error)
{
    viewer *state = open_display(error) ? viewer_create(options, error) : NULL;
    if (state)
        warn_of_options_unused_in(options, state->live.scene);
    const bool ok = state && run_window(state, error);
    viewer_destroy(state);
    return ok;
}

int main(int argc, char **argv)
{
    terminal_start();
    command_options options;
    zp_error error = {0};
    const bool ok =
        parse_options(argc, argv, &options, &error) &&
        (options.command == &view_command || USAGE_ERROR(&error, "run this as 'zpaint view'")) &&
        resolve_options(&options, &error) && view(&options, &error);
    free(options.scenes);
    return ok ? EXIT_SUCCESS : report_failure(&error);
}
