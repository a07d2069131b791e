/* Readers of option values, each with the type of the field that it fills. */
#ifndef ZPAINT_VALUES_H
#define ZPAINT_VALUES_H

#include "option_table.h"

option_reader read_flag; /* bool */
option_reader read_text; /* const char * */

option_reader read_number;     /* double, from min to max */
option_reader read_positive;   /* double, above 0 and below max */
option_reader read_integer;    /* int, from min to max */
option_reader read_count;      /* size_t, from min to max */
option_reader read_depth_bits; /* int, from min to max, or ZP_FULL_DEPTH */

/* Of the choices that the option's value lists as "a|b|c". */
option_reader read_choice;         /* an enum that is in the same order */
option_reader read_choice_set;     /* unsigned: a bit for each of a comma list */
option_reader read_switch;         /* bool: the second of two */
option_reader read_listed_integer; /* int */

option_reader read_vector, read_direction; /* zp_vec3 */
option_reader read_eye, read_target;       /* zp_camera */
option_reader read_light, read_ambient;    /* zp_light */
option_reader read_color;                  /* zp_color */
option_reader read_size;                   /* picture_size */
option_reader read_steps;                  /* sweep_steps */
option_reader read_pixel;                  /* pixel_choice */
option_reader read_format;                 /* zp_format */
option_reader read_backends;               /* backend_list */

/* One of those that the option lists; NULL past the last. */
const char *option_choice(const option_spec *spec, size_t index);

#endif
