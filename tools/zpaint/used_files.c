#include "used_files.h"

#include <jansson.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"

/* From a file's identity to the path of an output, or to true for an input. */
static json_t *used_files;
static zp_error input_problem;

static const char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return format_text("%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

/* Where a file would be created: a symbolic link may point to one that is not there yet. */
static const char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MAX_LINKS && (length = readlink(path, target, sizeof target)) > 0; i++)
        path = format_text("%s%.*s", target[0] == '/' ? "" : folder_of(path), (int)length, target);
    return path;
}

/* The same for every link to a file and every spelling of its path. Until it exists, a file is
 * known by its folder and name. NULL for a pipe or a device, in which nothing is replaced. */
static const char *identity_of(const char *path, int standard_stream)
{
    struct stat status;
    const char *name = "";
    if (strcmp(path, "-") == 0 ? fstat(standard_stream, &status) == 0 : stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode))
            return NULL;
    } else {
        path = follow_links(path);
        const char *folder = folder_of(path);
        name = path + strlen(folder);
        if (stat(format_text("%s.", folder), &status) != 0)
            return NULL;
    }
    return format_text("%ju:%ju/%s", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino, name);
}

static bool remember(const char *identity, json_t *use, zp_error *error)
{
    if (!used_files)
        used_files = json_object();
    return json_object_set_new_nocheck(used_files, identity, use) == 0 || ZP_OUT_OF_MEMORY(error);
}

static bool refuse_to_replace(const char *output, zp_error *error)
{
    return USAGE_ERROR(error, "%s: the output would replace a scene, or a file that a scene reads",
                       output);
}

void note_input(void *unused, const char *path)
{
    (void)unused;
    const char *identity = identity_of(path, STDIN_FILENO);
    if (!identity)
        return;
    const char *output = json_string_value(json_object_get(used_files, identity));
    if (output)
        refuse_to_replace(output, &input_problem);
    else
        remember(identity, json_true(), &input_problem);
}

bool check_inputs(zp_error *error)
{
    if (input_problem.status != ZP_OK)
        *error = input_problem;
    return input_problem.status == ZP_OK;
}

bool claim_output(const char *path, zp_error *error)
{
    const char *identity = identity_of(path, STDOUT_FILENO);
    if (!identity)
        return true;
    const json_t *use = json_object_get(used_files, identity);
    if (json_is_string(use))
        return USAGE_ERROR(error, "%s: two outputs cannot share a file", path);
    return use ? refuse_to_replace(path, error)
               : remember(identity, json_string_nocheck(path), error);
}

void forget_used_files(void)
{
    json_object_clear(used_files);
    input_problem.status = ZP_OK;
}
