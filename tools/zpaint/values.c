/* The command never calls setlocale(), so numbers read alike everywhere. */
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/color.h"
#include "names.h"
#include "present/write/format.h"
#include "text.h"

/* Moves `*text` past one number. strtod() alone would also take "nan", and "0x5" from a size. */
static bool take_number(const char **text, double *number)
{
    char *end;
    *text += strspn(*text, " ");
    const size_t length = strspn(*text, "0123456789+-.eE");
    if (length == 0)
        return false;
    *number = strtod(format_text("%.*s", (int)length, *text), &end);
    *text += length + strspn(*text + length, " ");
    return *end == '\0' && isfinite(*number);
}

/* Exactly `count` finite decimal numbers, with commas between them. */
static bool parse_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((i > 0 && *text++ != ',') || !take_number(&text, &numbers[i]))
            return false;
    return *text == '\0';
}

bool read_flag(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec, (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool read_text(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec, (void)error;
    *(const char **)field = text;
    return true;
}

bool read_number(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    double *number = field;
    return (parse_numbers(text, number, 1) && *number >= spec->min && *number <= spec->max) ||
           USAGE_ERROR(error, "expected a number from %g to %g, not '%s'", spec->min, spec->max,
                       text);
}

bool read_positive(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    double *number = field;
    return (parse_numbers(text, number, 1) && *number > 0 && *number < spec->max) ||
           USAGE_ERROR(error, "expected a number above 0 and below %g, not '%s'", spec->max, text);
}

static bool read_whole(const option_spec *spec, const char *text, double *number, zp_error *error)
{
    return (read_number(spec, text, number, error) && *number == floor(*number)) ||
           USAGE_ERROR(error, "expected a whole number from %.0f to %.0f, not '%s'", spec->min,
                       spec->max, text);
}

bool read_integer(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    double number;
    if (!read_whole(spec, text, &number, error))
        return false;
    *(int *)field = (int)number;
    return true;
}

bool read_depth_bits(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    *(int *)field = ZP_FULL_DEPTH;
    return strcasecmp(text, "full") == 0 || read_integer(spec, text, field, error);
}

bool read_count(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    double number;
    if (!read_whole(spec, text, &number, error))
        return false;
    *(size_t *)field = (size_t)number;
    return true;
}

const char *option_choice(const option_spec *spec, size_t index)
{
    const char *rest = spec->value;
    for (; index > 0 && *rest; index--) {
        rest += strcspn(rest, "|");
        rest += *rest == '|';
    }
    return *rest ? format_text("%.*s", (int)strcspn(rest, "|"), rest) : NULL;
}

static const char *choice_at(const void *spec, size_t index)
{
    return option_choice(spec, index);
}

bool read_choice(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    size_t index;
    if (!find_name(&(name_list){"value", choice_at, spec}, text, &index, error))
        return false;
    *(unsigned *)field = (unsigned)index;
    return true;
}

/* Takes the next item of a comma list, and leaves `*text` at the comma or the end. */
static const char *take_item(const char **text)
{
    *text += strspn(*text, " ");
    const size_t length = strcspn(*text, ",");
    const char *item = format_text("%.*s", (int)length, *text);
    *text += length;
    return item;
}

bool read_choice_set(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    do {
        unsigned index;
        if (!read_choice(spec, take_item(&text), &index, error))
            return false;
        *(unsigned *)field |= 1u << index;
    } while (*text++ == ',');
    return true;
}

bool read_steps(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    sweep_steps *steps = field;
    steps->count = 0;
    do {
        double step;
        if (!read_whole(spec, take_item(&text), &step, error))
            return false;
        if (steps->count == MAX_SWEEP_STEPS)
            return USAGE_ERROR(error, "a sweep has at most %d steps", MAX_SWEEP_STEPS);
        if (steps->count > 0 && step <= steps->items[steps->count - 1])
            return USAGE_ERROR(error, "each step must be larger than the one before");
        steps->items[steps->count++] = step;
    } while (*text++ == ',');
    return true;
}

bool read_switch(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    unsigned index;
    if (!read_choice(spec, text, &index, error))
        return false;
    *(bool *)field = index == 1;
    return true;
}

bool read_listed_integer(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    unsigned index;
    if (!read_choice(spec, text, &index, error))
        return false;
    *(int *)field = (int)strtol(text, NULL, 10);
    return true;
}

bool read_vector(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    double numbers[3];
    if (!parse_numbers(text, numbers, 3))
        return USAGE_ERROR(error, "expected %s, as in 1,-2,0.5, not '%s'", spec->value, text);
    *(zp_vec3 *)field = (zp_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool read_direction(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    const zp_vec3 *direction = field;
    return read_vector(spec, text, field, error) &&
           (direction->x != 0 || direction->y != 0 || direction->z != 0 ||
            USAGE_ERROR(error, "%s is no direction", text));
}

bool read_eye(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    zp_camera *camera = field;
    camera->has_eye = true;
    return read_vector(spec, text, &camera->eye, error);
}

bool read_target(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    zp_camera *camera = field;
    camera->has_target = true;
    return read_vector(spec, text, &camera->target, error);
}

bool read_light(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    zp_light *light = field;
    light->mode = strcasecmp(text, "none") == 0 ? ZP_UNLIT : ZP_LIT;
    return light->mode == ZP_UNLIT || read_direction(spec, text, &light->direction, error);
}

bool read_ambient(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    zp_light *light = field;
    light->has_ambient = true;
    return read_number(spec, text, &light->ambient, error);
}

bool read_color(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec;
    static const char *const named[][2] = {
        {"none", "#ffffff00"}, {"white", "#ffffff"}, {"black", "#000000"}};
    /* The # is optional, since a shell takes it for a comment unless it is quoted. */
    const char *meant = format_text("#%s", text + (*text == '#'));
    for (size_t i = 0; i < ZP_COUNT_OF(named); i++)
        if (strcasecmp(text, named[i][0]) == 0)
            meant = named[i][1];
    return zp_color_parse(meant, field) ||
           USAGE_ERROR(error, "expected #rrggbb, white, black or none, not '%s'", text);
}

bool read_size(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec;
    static const struct {
        const char *name;
        double per_inch; /* 0 for pixels */
    } units[] = {{"", 0}, {"px", 0}, {"mm", 25.4}, {"cm", 2.54}, {"in", 1}, {"pt", 72}};

    double width = 0, height = 0;
    const char *rest = text;
    const bool two_numbers = take_number(&rest, &width) && strncasecmp(rest++, "x", 1) == 0 &&
                             take_number(&rest, &height) && width > 0 && height > 0;
    for (size_t i = 0; two_numbers && i < ZP_COUNT_OF(units); i++) {
        const bool physical = units[i].per_inch > 0;
        const double scale = physical ? units[i].per_inch : 1;
        if (strcasecmp(rest, units[i].name) == 0 &&
            (physical || (width == floor(width) && height == floor(height)))) {
            *(picture_size *)field = (picture_size){width / scale, height / scale, physical};
            return true;
        }
    }
    return USAGE_ERROR(error, "expected a size such as 800x600, 85x60mm or 3x2in, not '%s'", text);
}

static const char *format_name(const void *unused, size_t index)
{
    (void)unused;
    return index + 1 < ZP_FORMAT_COUNT ? zp_format_name((zp_format)(index + 1)) : NULL;
}

bool read_pixel(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec;
    double at[2];
    bool ok = parse_numbers(text, at, 2);
    for (size_t i = 0; ok && i < 2; i++)
        ok = at[i] >= 0 && at[i] < ZP_MAX_IMAGE_SIDE && at[i] == floor(at[i]);
    if (ok)
        *(pixel_choice *)field = (pixel_choice){(int)at[0], (int)at[1], true};
    return ok || USAGE_ERROR(error, "expected a column and a row, as in 120,45, not '%s'", text);
}

bool read_format(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec;
    size_t index;
    if (!find_name(&(name_list){"format", format_name, NULL}, text, &index, error))
        return false;
    *(zp_format *)field = (zp_format)(index + 1);
    return true;
}

static const char *backend_name(const void *unused, size_t index)
{
    (void)unused;
    return zp_backend_at(index) ? zp_backend_at(index)->name : NULL;
}

/* Pasted options may repeat one of the `earlier` back ends, which another -b named. */
static bool add_backend(backend_list *list, size_t earlier, const char *name, zp_error *error)
{
    const size_t most = MAX_BACKENDS - 5; /* compare may add four sort keys and the best order */
    size_t index;
    if (!find_name(&(name_list){"back end", backend_name, NULL}, name, &index, error))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == zp_backend_at(index))
            return i < earlier || USAGE_ERROR(error, "'%s' is named twice", name);
    if (list->count == most)
        return USAGE_ERROR(error, "at most %zu back ends can be named", most);
    list->items[list->count++] = zp_backend_at(index);
    return true;
}

bool read_backends(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    (void)spec;
    const size_t earlier = ((const backend_list *)field)->count;
    do {
        if (!add_backend(field, earlier, take_item(&text), error))
            return false;
    } while (*text++ == ',');
    return true;
}
