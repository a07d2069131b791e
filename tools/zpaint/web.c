/* zpaint web: a copy of the live page, with scenes inside. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/platform.h"
#include "core/load/loader.h"
#include "option_table.h"
#include "outputs.h"
#include "present/write/json.h"
#include "present/write/output.h"
#include "present/write/page.h"
#include "scenes.h"
#include "used_files.h"

enum { MAX_SCENE_MEGABYTES = 256 }; /* as for files that are dropped on the page */

/* The data that the scenes replace: see tools/web/page/index.html. */
static const char no_scenes[] = "{\"scenes\":[]}";

/* With a NUL after its `size` bytes. The caller frees it. */
static char *read_file(const char *path, size_t *size, zp_error *error)
{
    zp_loader loader = {.path = path, .error = error};
    char *bytes = zp_loader_open(&loader) ? zp_loader_read_all(&loader, size) : NULL;
    zp_loader_close(&loader, bytes != NULL);
    return bytes;
}

/* It is beside the program where that was built, and in share/zpaint where it is installed. */
static const char *find_page(zp_error *error)
{
    static const char *const places[] = {"zpaint.html", "../share/zpaint/zpaint.html"};
    char program[PATH_MAX] = "";
    const char *slash = zp_executable_path(program) ? strrchr(program, '/') : NULL;
    for (size_t i = 0; slash && i < ZP_COUNT_OF(places); i++) {
        const char *path = format_text("%.*s/%s", (int)(slash - program), program, places[i]);
        if (access(path, F_OK) == 0)
            return path;
    }
    zp_error_set(
        error, ZP_ERROR_IO,
        "the live page has not been built: run 'tools/quickstart web' in zpaint's sources, "
        "or put a zpaint.html from there beside this program");
    return NULL;
}

static void on_opening(void *opened, const char *path)
{
    note_input(NULL, path);
    zp_text_format(opened, "%s", path);
}

/* The page keeps no name of a folder above the scene's. A file that was named by its full path goes
 * beside the scene, where the readers look next. */
static const char *name_in_page(const char *source, const char *path)
{
    const char *slash = strrchr(source, '/');
    const size_t folder = slash ? (size_t)(slash + 1 - source) : 0;
    if (path[0] == '/' && (folder == 0 || strncmp(path, source, folder) != 0))
        return strrchr(path, '/') + 1;
    return path + folder;
}

static bool add_file(json_t *files, const char *source, const char *path, size_t *total,
                     zp_error *error)
{
    if (zp_needs_assimp(path))
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "%s: this format needs Assimp, which the page does not have; save the model "
                       "as OBJ or glTF",
                       path);
    struct stat status;
    if (stat(path, &status) != 0) /* a material or texture, of which its reader has warned */
        return true;
    *total += (size_t)status.st_size;
    if (*total >> 20 >= MAX_SCENE_MEGABYTES)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "%s: a page holds at most %d MB of scenes", path,
                       MAX_SCENE_MEGABYTES);
    size_t size;
    char *bytes = read_file(path, &size, error);
    if (!bytes)
        return false;
    json_t *name = zp_json_string(name_in_page(source, path));
    const bool ok =
        json_object_set_new(files, json_string_value(name), zp_base64_json("", bytes, size)) == 0;
    json_decref(name);
    free(bytes);
    return ok || ZP_OUT_OF_MEMORY(error);
}

/* What the page gives to `zpaint view`. */
static json_t *view_words(const command_options *options, const char *name)
{
    json_t *words = json_array();
    for (size_t i = 0; option_table[i].name; i++) {
        const option_spec *spec = &option_table[i];
        if (options->typed[i] && (spec->commands & FOR_VIEW))
            words = zp_json_append(
                words, zp_json_string(format_text("--%s%s%s", spec->name, spec->value ? "=" : "",
                                                  options->typed[i])));
    }
    return zp_json_append(zp_json_append(words, json_string("--")), zp_json_string(name));
}

/* Loading the scene shows that it is sound, and which files it needs. */
static json_t *scene_json(const command_options *options, const char **source, size_t *total,
                          zp_error *error)
{
    zp_text_arena opened = {0};
    command_options one = *options;
    one.scenes = source;
    one.scene_count = 1;
    one.renderer.listener.opening = on_opening;
    one.renderer.listener.user = &opened;
    zp_view_desc view;
    zp_scene *scene = load_scenes(&one, &view, error);
    bool ok = scene != NULL;
    zp_scene_destroy(scene);

    json_t *files = json_object();
    for (size_t i = 0; ok && i < opened.texts.count; i++)
        ok = add_file(files, *source, opened.texts.items[i], total, error);
    const char *name = name_in_page(*source, *source);
    json_t *json = zp_text_release(&opened, error) && ok
                       ? json_pack("{so so sO}", "name", zp_json_string(name), "words",
                                   view_words(options, name), "files", files)
                       : NULL;
    json_decref(files);
    if (ok && !json)
        (void)ZP_OUT_OF_MEMORY(error);
    return json;
}

static json_t *own_scenes_json(const command_options *options, zp_error *error)
{
    json_t *scenes = json_array();
    size_t total = 0;
    for (size_t i = 0; i < options->scene_count; i++) {
        json_t *scene = scene_json(options, &options->scenes[i], &total, error);
        if (!scene) {
            json_decref(scenes);
            return NULL;
        }
        scenes = zp_json_append(scenes, scene);
    }
    json_t *json = json_pack("{so so}", "scenes", scenes, "title", zp_json_string(options->title));
    if (!json)
        (void)ZP_OUT_OF_MEMORY(error);
    return json;
}

static bool write_page(const char *page, const char *gap, const json_t *scenes, const char *path,
                       zp_error *error)
{
    zp_output *output = zp_output_open(path, error);
    if (!output)
        return false;
    FILE *stream = zp_output_stream(output);
    fwrite(page, 1, (size_t)(gap - page), stream);
    if (!zp_write_page_json(scenes, stream, error)) {
        zp_output_discard(output);
        return false;
    }
    fputs(gap + strlen(no_scenes), stream);
    return zp_output_commit(output, error);
}

static bool check_scenes(const command_options *options, zp_error *error)
{
    for (size_t i = 0; i < options->scene_count; i++)
        if (strcmp(options->scenes[i], "-") == 0)
            return USAGE_ERROR(error, "a page takes files, not standard input");
    for (size_t i = 0; options->scene_count == 0 && option_table[i].name; i++)
        if (options->typed[i] && (option_table[i].commands & FOR_VIEW))
            return USAGE_ERROR(error, "--%s needs a scene: a file, or a demo such as demo:cycle",
                               option_table[i].name);
    return true;
}

static bool run_web(const command_options *options, zp_error *error)
{
    const char *path = check_scenes(options, error) ? find_page(error) : NULL;
    if (!path)
        return false;
    note_input(NULL, path);
    size_t size;
    char *page = check_inputs(error) ? read_file(path, &size, error) : NULL;
    if (!page)
        return false;
    const char *gap = strstr(page, no_scenes);
    json_t *scenes =
        gap || ZP_FAIL(error, ZP_ERROR_INPUT, "%s is not as 'tools/quickstart web' wrote it", path)
            ? own_scenes_json(options, error)
            : NULL;
    const bool ok = scenes && write_page(page, gap, scenes, options->output, error);
    json_decref(scenes);
    free(page);
    return ok;
}

const command web_command = {
    .name = "web",
    .id = FOR_WEB,
    .summary = "the live page, with your own scenes inside",
    .description =
        "Writes zpaint as one HTML file that runs in any browser, with nothing installed. Each "
        "scene, with the materials and textures that it names, is an entry of the page's menu, and "
        "the page opens on the first. The options say how they start. It needs the page that "
        "'tools/quickstart web' builds.",
    .examples = "zpaint web model.obj demo:cycle -o class.html\n"
                "zpaint web model.obj -b painter,zbuffer --edges --title 'Week 5' -o week5.html\n",
    .scenes = OPTIONAL,
    .output = REQUIRED,
    .formats = FORMAT(HTML),
    .many_backends = true,
    .run = run_web,
};
