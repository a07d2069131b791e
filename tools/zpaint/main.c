#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "help.h"
#include "present/figure/text.h"
#include "terminal.h"
#include "unused_options.h"

static void *preload_fonts(void *unused)
{
    zp_preload_fonts();
    return unused;
}

/* Finding fonts takes longer than drawing a small scene, so it goes on while the scene loads. */
static bool run_command(const command_options *options, zp_error *error)
{
    warn_of_unused_options(options);
    pthread_t loader;
    const bool preloading = options->command->draws_text && options->output &&
                            options->view.threads != 1 &&
                            pthread_create(&loader, NULL, preload_fonts, NULL) == 0;
    const bool ok = options->command->run(options, error);
    if (preloading)
        pthread_join(loader, NULL);
    clear_progress();
    return ok;
}

static bool dispatch(command_options *options, zp_error *error)
{
    if (options->version)
        printf("zpaint %s\n", zp_version());
    else if (options->help && options->command)
        print_command_help(options->command);
    else if (options->help)
        print_overview(stdout);
    else if (!options->command)
        return USAGE_ERROR(error, "a command is missing; 'zpaint --help' lists them");
    else
        return resolve_options(options, error) && run_command(options, error);
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    terminal_start();
    command_options options;
    zp_error error = {0};
    const bool ok =
        parse_options(argc, argv, &options, &error) && dispatch(&options, &error) &&
        ((fflush(stdout) == 0 && !ferror(stdout)) ||
         ZP_FAIL(&error, ZP_ERROR_IO, "standard output: cannot write: %s", strerror(errno)));
    free(options.scenes);
    release_scratch_texts();
    return ok ? EXIT_SUCCESS : report_failure(&error);
}
