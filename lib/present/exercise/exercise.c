#include "present/exercise/kind.h"
#include "present/write/json.h"

const zp_exercise_type *zp_type_of_exercise(zp_exercise_kind kind)
{
    return kind == ZP_EXERCISE_BSP       ? &zp_bsp_exercise_type
           : kind == ZP_EXERCISE_PAINTER ? &zp_painter_exercise_type
                                         : &zp_zbuffer_exercise_type;
}

const zp_exercise_words *zp_words_for_exercise(zp_exercise_kind kind)
{
    return &zp_type_of_exercise(kind)->words;
}

/* ---- Text ---- */

zp_number_text zp_paper_number(double value)
{
    zp_number_text number;
    (void)snprintf(number.text, sizeof number.text, "%.10g", round(value * 1000) / 1000 + 0.0);
    return number;
}

void zp_append_formula(zp_half_plane depth, zp_string *text)
{
    const double factors[] = {depth.c, depth.a, depth.b};
    static const char *const variables[] = {"", "x", "y"};
    bool started = false;
    zp_string_append(text, "z =");
    for (size_t i = 0; i < ZP_COUNT_OF(factors); i++) {
        const zp_number_text size = zp_paper_number(fabs(factors[i]));
        if (strcmp(size.text, "0") == 0)
            continue;
        const char *sign = factors[i] < 0 ? (started ? "- " : "-") : (started ? "+ " : "");
        zp_string_append(text, " %s%s%s", sign,
                         i > 0 && strcmp(size.text, "1") == 0 ? "" : size.text, variables[i]);
        started = true;
    }
    zp_string_append(text, "%s", started ? "" : " 0");
}

const char *zp_text_of_string(zp_text_arena *texts, zp_string *string)
{
    const char *text = zp_text_format(texts, "%s", zp_string_text(string));
    texts->failed |= string->failed;
    zp_string_clear(string);
    return text;
}

const char *zp_solution_text(zp_text_arena *texts, const zp_exercise *exercise, size_t question)
{
    zp_string solution = {0};
    zp_type_of_exercise(exercise->kind)->append_solution(exercise, question, &solution);
    return zp_text_of_string(texts, &solution);
}

void zp_append_givens(const zp_exercise *exercise, zp_string *text)
{
    zp_type_of_exercise(exercise->kind)->append_givens(exercise, text);
}

void zp_append_exercise_text(const zp_exercise *exercise, bool key, zp_string *text)
{
    const zp_exercise_type *type = zp_type_of_exercise(exercise->kind);
    const zp_question *questions = type->words.questions;
    zp_string_append(text, "%s%s, no. %u\n", key ? "# Key: " : "", type->words.title,
                     exercise->seed);
    if (!key) {
        zp_string_append(text, "\n%s\n\n", type->words.rules);
        type->append_givens(exercise, text);
    }
    for (size_t i = 0; questions[i].label; i++) {
        if (key) {
            zp_string_append(text, "%s: ", questions[i].label);
            type->append_solution(exercise, i, text);
        } else {
            zp_string_append(text, "\n%zu. %s\nType '%s:' and %s.", i + 1, questions[i].text,
                             questions[i].label, questions[i].form);
        }
        zp_string_append(text, "\n");
    }
}

/* ---- JSON ---- */

json_t *zp_paper_number_json(double value)
{
    const bool whole = fabs(value - round(value)) < ZP_PAPER_EPSILON && fabs(value) < 1e15;
    return whole ? json_integer(llround(value)) : zp_json_number(value);
}

json_t *zp_paper_point_json(zp_vec2 point)
{
    return json_pack("[oo]", zp_paper_number_json(point.x), zp_paper_number_json(point.y));
}

json_t *zp_face_name_json(size_t face)
{
    return json_sprintf("%c", zp_face_letter(face));
}

json_t *zp_paper_faces_json(const zp_paper_faces *faces)
{
    json_t *list = json_array();
    for (size_t i = 0; i < faces->count; i++) {
        const zp_paper_face *face = &faces->items[i];
        json_t *vertices = json_array();
        for (size_t j = 0; j < face->count; j++)
            vertices = zp_json_append(
                vertices,
                zp_json_append(zp_paper_point_json(face->corners[j]),
                               zp_paper_number_json(zp_face_depth(face, face->corners[j]))));
        list = zp_json_append(
            list, json_pack("{so so}", "name", zp_face_name_json(i), "vertices", vertices));
    }
    return list;
}

json_t *zp_exercise_json(const zp_exercise *exercise)
{
    zp_string key = {0};
    zp_append_exercise_text(exercise, true, &key);
    json_t *answer = key.failed ? NULL : zp_json_string(strchr(zp_string_text(&key), '\n') + 1);
    zp_string_clear(&key);
    json_t *result = zp_json_join(json_pack("{so}", "seed", zp_json_count(exercise->seed)),
                                  zp_type_of_exercise(exercise->kind)->json(exercise));
    return zp_json_set(result, "answer", answer);
}

/* ---- Checking ---- */

void zp_set_verdict_message(zp_answer_verdict *verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(verdict->message, sizeof verdict->message, format, arguments);
    va_end(arguments);
}

bool zp_check_answer(const zp_exercise *exercise, const char *answer, zp_answer_verdict *verdict,
                     zp_error *error)
{
    const zp_exercise_type *type = zp_type_of_exercise(exercise->kind);
    const zp_question *questions = type->words.questions;
    char *text = zp_copy_text(answer, error);
    if (!text)
        return false;
    const char *parts[ZP_MAX_QUESTIONS] = {NULL};
    zp_split_answer(text, questions, parts);
    zp_string missing = {0};
    bool any = false;
    for (size_t i = 0; questions[i].label; i++) {
        any |= parts[i] != NULL;
        if (!parts[i])
            zp_string_append(&missing, "%s%s", missing.length ? ", " : "", questions[i].label);
    }

    *verdict = (zp_answer_verdict){false, ""};
    verdict->right = any ? type->check(exercise, parts, verdict)
                         : ZP_MISTAKE(verdict, "There is no answer. Start with '%s:' and %s.",
                                      questions[0].label, questions[0].form);
    if (verdict->right) {
        const zp_answer_verdict remark = *verdict;
        zp_set_verdict_message(verdict, "Right%s%s.%s",
                               missing.length ? " so far. Still to answer: " : "",
                               zp_string_text(&missing), remark.message);
    }
    const bool ok = !missing.failed || ZP_OUT_OF_MEMORY(error);
    zp_string_clear(&missing);
    free(text);
    return ok;
}
