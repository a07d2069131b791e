/* An exercise that is made up from its kind and seed. */
#include "present/exercise/exercise.h"
#include "calls.h"
#include "core/base/context.h"
#include "names.h"

enum { PIXELS_A_POINT = 3, MARGIN = 6 };

static zp_exercise *create_exercise(const json_t *arguments, zp_error *error)
{
    const char *name = json_string_value(json_object_get(arguments, "kind"));
    const int kind = find_name("exercise", ZP_EXERCISE_NAMES, name ? name : "", error);
    const double seed = json_number_value(json_object_get(arguments, "seed"));
    const zp_exercise_desc desc = {(zp_exercise_kind)kind,
                                   .seed = (uint32_t)ZP_CLAMP(seed, 0, UINT32_MAX)};
    return kind < 0 ? NULL : zp_exercise_create(&desc, error);
}

static json_t *figure_json(const zp_exercise *exercise, bool key, zp_error *error)
{
    const zp_vec2 size = {ZP_FIGURE_WIDTH + 2 * MARGIN,
                          zp_exercise_figure_height(exercise->kind) + 2 * MARGIN};
    zp_image *image =
        zp_image_create((int)size.x * PIXELS_A_POINT, (int)size.y * PIXELS_A_POINT, error);
    if (!image)
        return NULL;
    cairo_t *cr = zp_image_context(image);
    cairo_scale(cr, PIXELS_A_POINT, PIXELS_A_POINT);
    zp_fill_area(cr, (zp_area){0, 0, size.x, size.y}, 0xffffffff);
    cairo_translate(cr, MARGIN, MARGIN);
    const bool drawn = zp_draw_exercise_figure(cr, exercise, key, error);
    cairo_destroy(cr);
    json_t *figure = drawn ? image_json(image) : NULL;
    zp_image_destroy(image);
    return figure;
}

json_t *show_exercise(json_t *arguments, zp_error *error)
{
    zp_exercise *exercise = create_exercise(arguments, error);
    if (!exercise)
        return NULL;
    const zp_exercise_words *words = zp_words_for_exercise(exercise->kind);
    json_t *questions = json_array();
    for (const zp_question *own = words->questions; own->label; own++)
        questions = zp_json_append(questions, json_pack("{ss ss ss}", "label", own->label, "text",
                                                        own->text, "form", own->form));
    zp_string givens = {0}, key = {0};
    zp_append_givens(exercise, &givens);
    zp_append_exercise_text(exercise, true, &key);
    json_t *result = json_pack(
        "{ss so ss ss so}", "rules", words->rules, "questions", questions, "givens",
        givens.failed ? NULL : givens.chars, "key", key.failed ? NULL : key.chars, "figure",
        figure_json(exercise, json_is_true(json_object_get(arguments, "solved")), error));
    zp_string_clear(&givens);
    zp_string_clear(&key);
    free(exercise);
    return result;
}
