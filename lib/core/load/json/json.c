#include "core/load/json/json.h"

#include <errno.h>

#include "core/base/color.h"
#include "core/base/text.h"
#include "core/load/text/text.h"

uint64_t zp_json_line_at(const zp_json_text *text, size_t offset)
{
    uint64_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text->bytes[i] == '\n';
    return line;
}

/* The slips that people make when they edit JSON by hand. */
static const char *advice_on(const json_error_t *problem, const char *text, size_t size)
{
    if (memchr(text, '\0', ZP_MIN(size, 4)))
        return "; if the file is UTF-16 (\"Unicode\"), save it as UTF-8";
    if (json_error_code(problem) == json_error_invalid_utf8)
        return "; save the file as UTF-8";
    if (json_error_code(problem) == json_error_premature_end_of_input)
        return "; the file is cut short, or a bracket is missing";
    return "";
}

static bool refuse_comment(const zp_json_text *text, size_t offset)
{
    text->loader->line = zp_json_line_at(text, offset);
    return ZP_BAD_INPUT(text->loader, "this line has a comment, and JSON has no comments; remove "
                                      "it, or write it as \"comment\": \"...\"");
}

static bool refuse_comma(const zp_json_text *text, size_t offset)
{
    text->loader->line = zp_json_line_at(text, offset);
    return ZP_BAD_INPUT(text->loader, "this line has a comma with nothing after it, and JSON "
                                      "allows no comma after the last item; remove it");
}

bool zp_json_refuse_rest(const zp_json_text *text)
{
    const char first = text->bytes[text->offset];
    if (first == '/' || first == '#')
        return refuse_comment(text, text->offset);
    if (first == ',' && zp_ends_line(text->bytes[text->offset + 1]))
        return refuse_comma(text, text->offset);
    text->loader->line = zp_json_line_at(text, text->offset);
    return ZP_BAD_INPUT(text->loader, "text follows the last closing bracket");
}

/* Whether the parser stopped at a closing bracket that follows a comma, and where that is. */
static bool find_trailing_comma(const zp_json_text *text, size_t stop, size_t *comma)
{
    if (stop < 2 || (text->bytes[stop - 1] != ']' && text->bytes[stop - 1] != '}'))
        return false;
    *comma = stop - 2;
    while (*comma > 0 && zp_ends_word(text->bytes[*comma]))
        --*comma;
    return text->bytes[*comma] == ',';
}

/* Jansson pulls the text in small pieces, which lets a long parse be watched and cancelled. */
typedef struct feed {
    const zp_json_text *text;
    size_t offset;
    bool cancelled;
} feed;

static size_t feed_parser(void *buffer, size_t room, void *state)
{
    enum { REPORT_BYTES = 1 << 18 };
    feed *from = state;
    const size_t count = ZP_MIN(room, from->text->size - from->offset);
    memcpy(buffer, from->text->bytes + from->offset, count);
    from->offset += count;
    if (from->offset % REPORT_BYTES < count && !from->cancelled)
        from->cancelled = !zp_loader_progress(from->text->loader, from->offset);
    return from->cancelled ? (size_t)-1 : count;
}

static void explain(const zp_json_text *text, const json_error_t *problem)
{
    zp_loader *loader = text->loader;
    /* Jansson reports most failed allocations as faults in the text, or not at all. */
    if (errno == ENOMEM || !problem->text[0]) {
        zp_error_set(loader->error, ZP_ERROR_MEMORY, "out of memory");
        return;
    }
    const size_t stop = ZP_MIN(text->offset + (size_t)problem->position, text->size);
    size_t comma;
    if (strstr(problem->text, "near '/'") || strstr(problem->text, "near '#'")) {
        refuse_comment(text, stop);
        return;
    }
    if (json_error_code(problem) == json_error_invalid_syntax &&
        find_trailing_comma(text, stop, &comma)) {
        refuse_comma(text, comma);
        return;
    }
    loader->line = zp_json_line_at(text, text->offset) + (uint64_t)ZP_MAX(problem->line, 1) - 1;
    zp_error_set(loader->error, ZP_ERROR_INPUT, "column %d: %s%s", problem->column, problem->text,
                 advice_on(problem, text->bytes, text->size));
}

json_t *zp_json_parse(zp_json_text *text)
{
    text->offset += zp_mark_length(text->bytes + text->offset, text->size - text->offset);
    feed from = {text, text->offset, false};
    json_error_t problem;
    errno = 0;
    json_t *root = json_load_callback(feed_parser, &from,
                                      JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK, &problem);
    if (!root) {
        if (!from.cancelled)
            explain(text, &problem);
        return NULL;
    }
    text->offset += (size_t)problem.position;
    while (zp_json_has_more(text) && zp_ends_word(text->bytes[text->offset]))
        text->offset++;
    return root;
}

static void write_path(const zp_json *at, zp_string *path)
{
    if (!at->parent)
        return;
    write_path(at->parent, path);
    if (at->key)
        zp_string_append(path, "%s%s", path->length > 0 ? "." : "", at->key);
    else
        zp_string_append(path, "[%zu]", at->index);
}

void zp_json_blame(const zp_json *at)
{
    zp_string path = {0};
    write_path(at, &path);
    if (path.length > 0 && !path.failed)
        zp_error_prefix(at->loader->error, "%s", path.chars);
    zp_string_clear(&path);
}

const json_t *zp_json_item_named_by(const json_t *list, const json_t *index)
{
    const double number = json_is_number(index) ? json_number_value(index) : -1;
    return zp_is_index(number, json_array_size(list)) ? json_array_get(list, (size_t)number) : NULL;
}

bool zp_json_is(const zp_json *at, const char *text)
{
    return json_is_string(at->value) && strcmp(json_string_value(at->value), text) == 0;
}

static bool is_listed(const char *key, const char *list)
{
    while (*list) {
        const zp_word word = zp_take_word(&list);
        if (strncmp(key, word.text, word.length) == 0 && key[word.length] == '\0')
            return true;
    }
    return false;
}

static bool expected(const zp_json *at, const char *what)
{
    return ZP_JSON_FAIL(at, "%s %s", at->value ? "expected" : "missing; expected", what);
}

bool zp_json_check_keys(const zp_json *at, const char *keys, const char *more_keys)
{
    if (!json_is_object(at->value))
        return expected(at, "an object, in { }");
    for (void *it = json_object_iter(at->value); it; it = json_object_iter_next(at->value, it)) {
        const char *key = json_object_iter_key(it);
        if (!is_listed(key, keys) && !is_listed(key, more_keys) && strcmp(key, "comment") != 0)
            return ZP_JSON_FAIL(at, "unknown key \"%.*s\"; the keys here are: %s%s%s",
                                zp_quoted_length((zp_word){key, strlen(key)}), key, keys,
                                *more_keys ? " " : "", more_keys);
    }
    return true;
}

bool zp_json_list(const zp_json *at, size_t least, size_t *count)
{
    *count = json_array_size(at->value);
    if (!json_is_array(at->value))
        return expected(at, "a list, in [ ]");
    return *count >= least ||
           ZP_JSON_FAIL(at, "expected at least %zu items, not %zu", least, *count);
}

bool zp_json_numbers(const zp_json *at, double *numbers, size_t count)
{
    bool fits = json_array_size(at->value) == count;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(at->value, i);
        numbers[i] = json_number_value(item);
        fits = fits && json_is_number(item);
        if (fabs(numbers[i]) > ZP_MAX_COORDINATE)
            return ZP_JSON_FAIL(at, "a number is beyond the limit of 1e30");
    }
    return fits || ZP_JSON_FAIL(at, "%sexpected a list of %zu numbers",
                                at->value ? "" : "missing; ", count);
}

bool zp_json_point(const zp_json *at, zp_vec3 *point)
{
    double xyz[3];
    if (!zp_json_numbers(at, xyz, 3))
        return false;
    *point = (zp_vec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

bool zp_json_index(const zp_json *at, size_t count, uint32_t *index)
{
    if (!json_is_number(at->value))
        return expected(at, "an index");
    const double value = json_number_value(at->value);
    if (!zp_is_index(value, count))
        return ZP_JSON_FAIL(at, "index %.15g is out of range: there are %zu, numbered from 0",
                            value, count);
    *index = (uint32_t)value;
    return true;
}

bool zp_json_color(const zp_json *at, zp_color *color)
{
    return (json_is_string(at->value) && zp_color_parse(json_string_value(at->value), color)) ||
           expected(at, "a colour: \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"");
}

bool zp_json_get_number(const zp_json *object, const char *key, double low, double high,
                        double *number)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    *number = json_number_value(at.value);
    return (json_is_number(at.value) && *number >= low && *number <= high) ||
           ZP_JSON_FAIL(&at, "expected a number from %g to %g", low, high);
}

bool zp_json_get_positive(const zp_json *object, const char *key, double *number)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    *number = json_number_value(at.value);
    return (*number > 0 && *number <= ZP_MAX_COORDINATE) || expected(&at, "a number above 0");
}

bool zp_json_get_whole(const zp_json *object, const char *key, int low, int high, int *number)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    const double value = json_number_value(at.value);
    if (!json_is_number(at.value) || value < low || value > high || value != floor(value))
        return ZP_JSON_FAIL(&at, "expected a whole number from %d to %d", low, high);
    *number = (int)value;
    return true;
}

bool zp_json_get_point(const zp_json *object, const char *key, zp_vec3 *point)
{
    const zp_json at = zp_json_member(object, key);
    return !at.value || zp_json_point(&at, point);
}

bool zp_json_get_direction(const zp_json *object, const char *key, zp_vec3 *direction)
{
    const zp_json at = zp_json_member(object, key);
    return !at.value || (zp_json_point(&at, direction) &&
                         (zp_length(*direction) > 0 || expected(&at, "a direction, not zero")));
}

bool zp_json_get_flag(const zp_json *object, const char *key, bool *flag)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    *flag = json_is_true(at.value);
    return json_is_boolean(at.value) || expected(&at, "true or false");
}

bool zp_json_get_text(const zp_json *object, const char *key, const char **text)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    if (!json_is_string(at.value))
        return expected(&at, "text, in quotes");
    *text = json_string_value(at.value);
    return true;
}

bool zp_json_get_either(const zp_json *object, const char *key, const char *first,
                        const char *second, int *choice)
{
    const zp_json at = zp_json_member(object, key);
    if (!at.value)
        return true;
    *choice = zp_json_is(&at, first) ? 1 : zp_json_is(&at, second) ? 2 : 0;
    return *choice != 0 || ZP_JSON_FAIL(&at, "expected \"%s\" or \"%s\"", first, second);
}
