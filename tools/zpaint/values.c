/* The command never calls setlocale(), so numbers read alike everywhere. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/color.h"
#include "names.h"
#include "option_table.h"
#include "outputs.h"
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

static bool read_number(const option_spec *spec, const char *text, double *number, zp_error *error)
{
    return (parse_numbers(text, number, 1) && *number >= spec->min && *number <= spec->max) ||
           USAGE_ERROR(error, "expected a number from %g to %g, not '%s'", spec->min, spec->max,
                       text);
}

static bool read_whole(const option_spec *spec, const char *text, double *number, zp_error *error)
{
    return (read_number(spec, text, number, error) && *number == floor(*number)) ||
           USAGE_ERROR(error, "expected a whole number from %.0f to %.0f, not '%s'", spec->min,
                       spec->max, text);
}

static bool read_choice(const char *kind, const char *choices, const char *text, unsigned *index,
                        zp_error *error)
{
    const int found = find_name(kind, choices, text, error);
    *index = found < 0 ? 0 : (unsigned)found;
    return found >= 0;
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

static bool read_choice_set(const option_spec *spec, const char *text, unsigned *set,
                            zp_error *error)
{
    do {
        unsigned index;
        if (!read_choice("value", spec->value, take_item(&text), &index, error))
            return false;
        *set |= 1u << index;
    } while (*text++ == ',');
    return true;
}

static bool read_steps(const option_spec *spec, const char *text, sweep_steps *steps,
                       zp_error *error)
{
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

static bool read_vector(const option_spec *spec, const char *text, zp_vec3 *vector, zp_error *error)
{
    double numbers[3];
    if (!parse_numbers(text, numbers, 3))
        return USAGE_ERROR(error, "expected %s, as in 1,-2,0.5, not '%s'", spec->value, text);
    *vector = (zp_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

static bool read_direction(const option_spec *spec, const char *text, zp_vec3 *direction,
                           zp_error *error)
{
    return read_vector(spec, text, direction, error) &&
           (direction->x != 0 || direction->y != 0 || direction->z != 0 ||
            USAGE_ERROR(error, "%s is no direction", text));
}

static bool read_color(const char *text, zp_color *color, zp_error *error)
{
    static const char *const named[][2] = {
        {"none", "#ffffff00"}, {"white", "#ffffff"}, {"black", "#000000"}};
    /* The # is optional, since a shell takes it for a comment unless it is quoted. */
    const char *meant = format_text("#%s", text + (*text == '#'));
    for (size_t i = 0; i < ZP_COUNT_OF(named); i++)
        if (strcasecmp(text, named[i][0]) == 0)
            meant = named[i][1];
    return zp_color_parse(meant, color) ||
           USAGE_ERROR(error, "expected #rrggbb, white, black or none, not '%s'", text);
}

/* `size` holds the numbers that were typed before `unit`. Pixels must be whole. */
static bool apply_unit(const char *unit, picture_size *size)
{
    static const struct {
        const char *name;
        double per_inch; /* 0 for pixels */
    } units[] = {{"", 0}, {"px", 0}, {"mm", 25.4}, {"cm", 2.54}, {"in", 1}, {"pt", 72}};

    for (size_t i = 0; i < ZP_COUNT_OF(units); i++) {
        if (strcasecmp(unit, units[i].name) != 0)
            continue;
        if (units[i].per_inch == 0)
            return size->width == floor(size->width) && size->height == floor(size->height);
        *size =
            (picture_size){size->width / units[i].per_inch, size->height / units[i].per_inch, true};
        return true;
    }
    return false;
}

static bool read_size(const char *text, picture_size *size, zp_error *error)
{
    *size = (picture_size){0};
    const char *rest = text;
    return (take_number(&rest, &size->width) && strncasecmp(rest++, "x", 1) == 0 &&
            take_number(&rest, &size->height) && size->width > 0 && size->height > 0 &&
            apply_unit(rest, size)) ||
           USAGE_ERROR(error, "expected a size such as 800x600, 85x60mm or 3x2in, not '%s'", text);
}

static bool read_length(const char *text, picture_size *size, zp_error *error)
{
    *size = (picture_size){0};
    const char *rest = text;
    return (take_number(&rest, &size->width) && size->width > 0 && apply_unit(rest, size)) ||
           USAGE_ERROR(error, "expected a length such as 1200, 85mm or 3.3in, not '%s'", text);
}

static bool read_pixel(const char *text, pixel_choice *pixel, zp_error *error)
{
    double at[2];
    bool ok = parse_numbers(text, at, 2);
    for (size_t i = 0; ok && i < 2; i++)
        ok = at[i] >= 0 && at[i] < ZP_MAX_IMAGE_SIDE && at[i] == floor(at[i]);
    if (ok)
        *pixel = (pixel_choice){(int)at[0], (int)at[1], true};
    return ok || USAGE_ERROR(error, "expected a column and a row, as in 120,45, not '%s'", text);
}

static bool read_place(const char *text, place_choice *place, zp_error *error)
{
    for (place->count = 2; place->count <= 3; place->count++)
        if (parse_numbers(text, place->coordinates, place->count))
            return true;
    return USAGE_ERROR(error, "expected a pixel X,Y or a point X,Y,Z, not '%s'", text);
}

static bool read_standard_views(const option_spec *spec, const char *text, zp_standard_views *views,
                                zp_error *error)
{
    views->count = 0;
    do {
        const char *name = take_item(&text);
        unsigned index;
        if (!read_choice("view", spec->value, name, &index, error))
            return false;
        const zp_standard_view view = ZP_FROM_FRONT + index;
        for (size_t i = 0; i < views->count; i++)
            if (views->items[i] == view)
                return USAGE_ERROR(error, "'%s' is named twice", name);
        views->items[views->count++] = view;
    } while (*text++ == ',');
    return true;
}

const char *backend_names(void)
{
    scratch_text names = EMPTY_TEXT;
    for (size_t i = 0; zp_backend_at(i); i++)
        append_text(&names, "%s|", zp_backend_at(i)->name);
    return names.text;
}

/* Pasted options may repeat one of the `earlier` back ends, which another -b named. */
static bool add_backend(backend_list *list, size_t earlier, const char *name, zp_error *error)
{
    const size_t most = MAX_BACKENDS - 5; /* compare may add four sort keys and the best order */
    unsigned index;
    if (!read_choice("back end", backend_names(), name, &index, error))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == zp_backend_at(index))
            return i < earlier || USAGE_ERROR(error, "'%s' is named twice", name);
    if (list->count == most)
        return USAGE_ERROR(error, "at most %zu back ends can be named", most);
    list->items[list->count++] = zp_backend_at(index);
    return true;
}

static bool read_backends(const char *text, backend_list *list, zp_error *error)
{
    const size_t earlier = list->count;
    do {
        if (!add_backend(list, earlier, take_item(&text), error))
            return false;
    } while (*text++ == ',');
    return true;
}

bool read_value(const option_spec *spec, const char *text, void *field, zp_error *error)
{
    zp_camera *camera = field;
    zp_light *light = field;
    double number = 0;
    unsigned index = 0;
    bool ok = true;
    switch (spec->kind) {
    case VALUE_FLAG:
        *(bool *)field = true;
        return true;
    case VALUE_TEXT:
        *(const char **)field = text;
        return true;
    case VALUE_NUMBER:
        return read_number(spec, text, field, error);
    case VALUE_POSITIVE:
        ok = parse_numbers(text, &number, 1) && number > 0 && number < spec->max;
        *(double *)field = number;
        return ok || USAGE_ERROR(error, "expected a number above 0 and below %g, not '%s'",
                                 spec->max, text);
    case VALUE_INTEGER:
    case VALUE_DEPTH_BITS:
        number = ZP_FULL_DEPTH;
        ok = (spec->kind == VALUE_DEPTH_BITS && strcasecmp(text, "full") == 0) ||
             read_whole(spec, text, &number, error);
        *(int *)field = ok ? (int)number : 0;
        return ok;
    case VALUE_COUNT:
        ok = read_whole(spec, text, &number, error);
        *(size_t *)field = ok ? (size_t)number : 0;
        return ok;
    case VALUE_CHOICE:
        return read_choice("value", spec->value, text, field, error);
    case VALUE_CHOICE_SET:
        return read_choice_set(spec, text, field, error);
    case VALUE_SWITCH:
        ok = read_choice("value", spec->value, text, &index, error);
        *(bool *)field = index == 1;
        return ok;
    case VALUE_LISTED_INTEGER:
        *(int *)field = (int)strtol(text, NULL, 10);
        return read_choice("value", spec->value, text, &index, error);
    case VALUE_VECTOR:
        return read_vector(spec, text, field, error);
    case VALUE_DIRECTION:
        return read_direction(spec, text, field, error);
    case VALUE_EYE:
        camera->has_eye = true;
        return read_vector(spec, text, &camera->eye, error);
    case VALUE_TARGET:
        camera->has_target = true;
        return read_vector(spec, text, &camera->target, error);
    case VALUE_LIGHT:
        light->mode = strcasecmp(text, "none") == 0 ? ZP_UNLIT : ZP_LIT;
        return light->mode == ZP_UNLIT || read_direction(spec, text, &light->direction, error);
    case VALUE_AMBIENT:
        light->has_ambient = true;
        return read_number(spec, text, &light->ambient, error);
    case VALUE_COLOR:
        return read_color(text, field, error);
    case VALUE_SIZE:
        return read_size(text, field, error);
    case VALUE_LENGTH:
        return read_length(text, field, error);
    case VALUE_STEPS:
        return read_steps(spec, text, field, error);
    case VALUE_PIXEL:
        return read_pixel(text, field, error);
    case VALUE_PLACE:
        return read_place(text, field, error);
    case VALUE_STANDARD_VIEWS:
        return read_standard_views(spec, text, field, error);
    case VALUE_FORMAT:
        ok = read_choice("format", format_choices(~FORMAT(UNKNOWN)), text, &index, error);
        *(zp_format *)field = (zp_format)(index + 1);
        return ok;
    default:
        return read_backends(text, field, error);
    }
}
