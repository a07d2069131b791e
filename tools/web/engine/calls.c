/* The way in from the page's worker, and the way out for pictures and progress. */
#include "calls.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/color.h"
#include "text.h"

static const struct {
    const char *name;
    page_call *answer;
} calls[] = {
    {"contents", list_contents}, {"run", run_command_line}, {"open", open_scene},
    {"frame", next_frame},       {"save", save_view},       {"command", view_command_line},
    {"lesson", open_lesson},     {"slide", lesson_slide},   {"plan", draw_plan},
    {"exercise", show_exercise},
};

static char *last_answer;
static ZP_ARRAY(uint32_t *) lent_pixels;

/* In imports.js. */
void page_progress(const char *work, double done);

bool tell_progress(void *unused, const char *work, double done)
{
    (void)unused;
    page_progress(work, done);
    return true;
}

/* A canvas takes the bytes R, G, B and A, not premultiplied. */
static void to_canvas_row(const uint32_t *restrict from, uint32_t *restrict to, size_t count)
{
    uint32_t common_bits = UINT32_MAX;
    for (size_t x = 0; x < count; x++) {
        common_bits &= from[x];
        to[x] = (from[x] & 0xff00ff00) | (from[x] >> 16 & 0xff) | (from[x] & 0xff) << 16;
    }
    for (size_t x = 0; common_bits >> 24 != 0xff && x < count; x++)
        to[x] = zp_unpremultiply(to[x]);
}

json_t *image_json(const zp_image *image)
{
    if (!image)
        return json_null();
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    uint32_t *pixels = zp_alloc(width * height, sizeof *pixels, NULL);
    if (!pixels || !ZP_PUSH(lent_pixels, pixels, NULL)) {
        free(pixels);
        return NULL;
    }
    for (size_t y = 0; y < height; y++)
        to_canvas_row(&image->pixels[y * image->stride], &pixels[y * width], width);
    return json_pack("{sI si si}", "pixelsAt", (json_int_t)(uintptr_t)pixels, "width", image->width,
                     "height", image->height);
}

json_t *color_json(zp_color color)
{
    return json_sprintf("#%06x", color & 0xffffff);
}

double number_at(const json_t *array, size_t index)
{
    return json_number_value(json_array_get(array, index));
}

static json_t *dispatch(const char *name, json_t *arguments, zp_error *error)
{
    for (size_t i = 0; i < ZP_COUNT_OF(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].answer(arguments, error);
    zp_error_set(error, ZP_ERROR_ARGUMENT, "there is no call named '%s'", name);
    return NULL;
}

const char *answer_call(const char *name, const char *arguments)
{
    free(last_answer);
    while (lent_pixels.count > 0)
        free(lent_pixels.items[--lent_pixels.count]);

    /* JSON that could not be built has said nothing of why. */
    zp_error error = {ZP_ERROR_MEMORY, "out of memory"};
    json_t *parsed = json_loads(arguments, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *result = dispatch(name, parsed, &error);
    json_t *answer = result ? json_pack("{so}", "result", result)
                            : json_pack("{so sb}", "error", zp_json_string(error.message),
                                        "outOfMemory", error.status == ZP_ERROR_MEMORY);
    last_answer = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    json_decref(parsed);
    release_scratch_texts();
    return last_answer;
}
