/* zpaint view. The window is a program of its own, so that no other command loads or needs SDL2. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "core/base/platform.h"
#include "text.h"

static const char viewer_name[] = "zpaint-view";

static bool run_view(const command_options *options, zp_error *error)
{
    char path[PATH_MAX + sizeof viewer_name] = "";
    char *slash = zp_executable_path(path) ? strrchr(path, '/') : NULL;
    if (!slash)
        return ZP_FAIL(error, ZP_ERROR_IO, "cannot find %s: %s", viewer_name, strerror(errno));
    memcpy(slash + 1, viewer_name, sizeof viewer_name);
    execv(path, options->argv);
    if (errno != ENOENT)
        return ZP_FAIL(error, ZP_ERROR_IO, "cannot run %s: %s", path, strerror(errno));
    return ZP_FAIL(
        error, ZP_ERROR_IO,
        "%s is missing; it is built only where SDL2 is installed. 'zpaint compare SCENE -o "
        "FILE.png' writes the same panels to a file",
        path);
}

const command view_command = {
    .name = "view",
    .id = FOR_VIEW,
    .summary = "an interactive window",
    .description =
        "Shows the scenes live with each back end (painter, bsp and zbuffer unless -b names "
        "others), with their error maps. The keys are listed in the window, and the options say "
        "how it starts. --size is that of the window. A file is read again when it changes.",
    .examples = "zpaint view demo:cycle\n"
                "zpaint view demo:city -b painter --edges --size 1600x900\n",
    .scenes = REQUIRED,
    .many_backends = true,
    .run = run_view,
};
