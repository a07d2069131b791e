/* The one table of options, from which come the parser and the help. */
#ifndef ZPAINT_OPTION_TABLE_H
#define ZPAINT_OPTION_TABLE_H

#include "command.h"

typedef struct option_spec option_spec;

/* Reads `text`, which is NULL for a flag, into the field that the option names. */
typedef bool option_reader(const option_spec *spec, const char *text, void *field, zp_error *error);

struct option_spec {
    const char *name;
    const char *value; /* as help shows it, or NULL for a flag; "a|b" lists the choices */
    const char *help;
    unsigned commands; /* the command_ids that take it */
    char letter;
    /* What render takes is repeated in the options that redraw a picture, unless this says that it
     * does not change the picture, or that the size and camera printed there stand for it. */
    bool not_repeated;
    option_reader *read;
    size_t field;    /* its offset in command_options */
    double min, max; /* of a number */
};

typedef struct option_group {
    const char *heading;
    const option_spec *options; /* ending in one with no name */
} option_group;

/* Both are NULL past the last. option_at counts through all the groups. */
const option_group *option_group_at(size_t index);
const option_spec *option_at(size_t index);

/* For option_at; just past the last if there is none. */
size_t option_index(const char *name);
/* NULL if there is none. */
const option_spec *find_option(const char *name);
/* The value typed for the option called `name`; "" for a flag, and NULL if it was not given. */
const char *typed_value(const command_options *options, const char *name);

#endif
