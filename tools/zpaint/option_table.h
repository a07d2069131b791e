/* The one table of options, from which come the parser and the help. */
#ifndef ZPAINT_OPTION_TABLE_H
#define ZPAINT_OPTION_TABLE_H

#include "command.h"

/* How a value is typed, and the type of the field that it fills. */
typedef enum value_kind {
    VALUE_FLAG,           /* bool */
    VALUE_TEXT,           /* const char * */
    VALUE_NUMBER,         /* double, from min to max */
    VALUE_POSITIVE,       /* double, above 0 and below max */
    VALUE_INTEGER,        /* int, from min to max */
    VALUE_COUNT,          /* size_t, from min to max */
    VALUE_DEPTH_BITS,     /* int, from min to max, or ZP_FULL_DEPTH */
    VALUE_CHOICE,         /* an enum that is in the order of the choices */
    VALUE_CHOICE_SET,     /* unsigned: a bit for each choice of a comma list */
    VALUE_SWITCH,         /* bool: the second of two choices */
    VALUE_LISTED_INTEGER, /* int: one of the choices */
    VALUE_VECTOR,         /* zp_vec3 */
    VALUE_DIRECTION,      /* zp_vec3 */
    VALUE_EYE,            /* zp_camera */
    VALUE_TARGET,         /* zp_camera */
    VALUE_LIGHT,          /* zp_light */
    VALUE_AMBIENT,        /* zp_light */
    VALUE_COLOR,          /* zp_color */
    VALUE_SIZE,           /* picture_size */
    VALUE_LENGTH,         /* picture_size: its width alone */
    VALUE_STEPS,          /* sweep_steps */
    VALUE_PIXEL,          /* pixel_choice */
    VALUE_PLACE,          /* place_choice */
    VALUE_STANDARD_VIEWS, /* zp_standard_views */
    VALUE_FORMAT,         /* zp_format */
    VALUE_BACKENDS,       /* backend_list */
} value_kind;

typedef struct option_spec {
    const char *name;
    const char *value; /* as help shows it, or NULL for a flag; "a|b" lists the choices */
    const char *help;
    unsigned commands; /* the command_ids that take it */
    char letter;
    /* What render takes is repeated in the options that redraw a picture, unless this says that it
     * does not change the picture, or that the size and camera printed there stand for it. */
    bool not_repeated;
    value_kind kind;
    size_t field;        /* its offset in command_options */
    double min, max;     /* of a number */
    const char *heading; /* of the group that starts with it */
} option_spec;

/* It ends in a row with no name, which find_option gives if there is no such option. */
extern const option_spec option_table[];
const option_spec *find_option(const char *name);
/* The value typed for the option called `name`; "" for a flag, and NULL if it was not given. */
const char *typed_value(const command_options *options, const char *name);

/* In values.c. `text` is NULL for a flag. */
bool read_value(const option_spec *spec, const char *text, void *field, zp_error *error);
/* "painter|bsp|..." */
const char *backend_names(void);

#endif
