#include "json.h"

#include <math.h>
#include <stdlib.h>

#include "multiview_sheet.h"
#include "present/write/output.h"
#include "terminal.h"
#include "view_options.h"

json_t *milliseconds_json(double milliseconds)
{
    /* A binary fraction prints short. */
    return zp_json_number(round(milliseconds * 1024) / 1024);
}

json_t *count_or_null(bool known, size_t count)
{
    return known ? zp_json_count(count) : json_null();
}

json_t *scenes_json(const command_options *options)
{
    json_t *array = json_array();
    for (size_t i = 0; i < options->scene_count; i++)
        array = zp_json_append(array, zp_json_string(options->scenes[i]));
    return array;
}

json_t *camera_json(const zp_view_desc *view)
{
    const zp_camera *camera = &view->camera;
    const bool parallel = camera->projection == ZP_PARALLEL;
    return json_pack("{si si so so so so}", "width", view->width, "height", view->height, "eye",
                     zp_json_vector(camera->eye), "target", zp_json_vector(camera->target), "up",
                     zp_json_vector(camera->up), parallel ? "ortho" : "fov",
                     zp_json_number(parallel ? camera->ortho_height : camera->fov));
}

json_t *view_json(const command_options *options, const zp_view_desc *view)
{
    json_t *seen = wants_sheet(options)
                       ? json_pack("{si si}", "width", view->width, "height", view->height)
                       : camera_json(view);
    return zp_json_join(seen, json_pack("{ss}", "options", redraw_options_text(options, view)));
}

/* JSON allows DEL and the C1 controls in a string, but a terminal may obey them. */
static void write_escaped(FILE *stream, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] < 0xa0)
            fprintf(stream, "\\u%04X", *++at);
        else if (*at == 0x7f)
            fputs("\\u007F", stream);
        else
            fputc(*at, stream);
    }
    fputc('\n', stream);
}

bool save_json(json_t *value, const char *path, zp_error *error)
{
    char *text = zp_json_text(value, JSON_INDENT(2), NULL);
    json_decref(value);
    if (!text)
        return ZP_OUT_OF_MEMORY(error);
    zp_output *output = zp_output_open(path, error);
    if (output)
        write_escaped(zp_output_stream(output), text);
    const bool ok = output && zp_output_commit(output, error);
    free(text);
    return ok;
}

bool print_json(json_t *value, zp_error *error)
{
    clear_progress();
    return save_json(value, "-", error);
}
