/* The commands. To add one, define it in a file of its own and list it in option_table.c. */
#ifndef ZPAINT_COMMAND_H
#define ZPAINT_COMMAND_H

#include "options.h"

/* One bit each, so that an option can name the commands that take it. */
typedef enum command_id {
    FOR_COMPARE = 1 << 0,
    FOR_RENDER = 1 << 1,
    FOR_EXPLAIN = 1 << 2,
    FOR_SWEEP = 1 << 3,
    FOR_STEPS = 1 << 4,
    FOR_VIEW = 1 << 5,
    FOR_BENCH = 1 << 6,
    FOR_INFO = 1 << 7,
    FOR_DEMOS = 1 << 8,
    FOR_WEB = 1 << 9,
    FOR_LECTURE = 1 << 20,
    FOR_GRADE = 1 << 12,
    FOR_EXPORT = 1 << 13,
    FOR_EXERCISE = 1 << 14,
} command_id;

typedef enum command_need { NOT_TAKEN, OPTIONAL, REQUIRED } command_need;

#define FORMAT(name) (1u << ZP_FORMAT_##name)

typedef struct command {
    const char *name;
    command_id id;
    const char *operands;    /* as help shows them; NULL: scenes alone */
    const char *summary;     /* a few words */
    const char *description; /* a paragraph, which help wraps */
    const char *examples;    /* one command a line, each ending in a newline */

    command_need scenes, output;
    unsigned formats; /* of -o: FORMAT(PNG) | ... */
    bool many_backends;
    int width, height; /* without --size; 0: the library's */
    bool draws_text;   /* when it writes a file, so that fonts are worth loading early */

    /* A ZP_ERROR_ARGUMENT ends in exit status 2, and any other error in 1. */
    bool (*run)(const command_options *options, zp_error *error);
} command;

extern const command compare_command, render_command, explain_command, sweep_command, steps_command,
    view_command, web_command, bench_command, info_command, demos_command, grade_command,
    export_command, exercise_command, lecture_command;

/* In the order of the help, and ending in NULL. */
extern const command *const commands[];

#endif
