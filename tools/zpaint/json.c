#include "json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "present/write/output.h"
#include "terminal.h"
#include "view_options.h"

json_t *text_json(const char *text)
{
    char *repaired = zp_repaired_copy(text, NULL);
    json_t *value = repaired ? json_string(repaired) : NULL;
    free(repaired);
    return value;
}

json_t *count_json(size_t count)
{
    return json_integer((json_int_t)count);
}

json_t *number_json(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *milliseconds_json(double milliseconds)
{
    /* A binary fraction prints short. */
    return number_json(round(milliseconds * 1024) / 1024);
}

json_t *vector_json(zp_vec3 vector)
{
    return json_pack("[ooo]", number_json(vector.x), number_json(vector.y), number_json(vector.z));
}

json_t *texts_json(const char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = with_item(array, text_json(texts[i]));
    return array;
}

json_t *view_json(const command_options *options, const zp_view_desc *view)
{
    const zp_camera *camera = &view->camera;
    const bool parallel = camera->projection == ZP_PARALLEL;
    return json_pack("{si si so so so so ss}", "width", view->width, "height", view->height, "eye",
                     vector_json(camera->eye), "target", vector_json(camera->target), "up",
                     vector_json(camera->up), parallel ? "ortho" : "fov",
                     number_json(parallel ? camera->ortho_height : camera->fov), "options",
                     redraw_options_text(options, view).text);
}

json_t *with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *with_members(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *with_item(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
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
    char *text = value ? json_dumps(value, JSON_INDENT(2)) : NULL;
    json_decref(value);
    if (!text)
        return OUT_OF_MEMORY(error);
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
