/* The help, made from the tables of commands and options. */
#ifndef ZPAINT_HELP_H
#define ZPAINT_HELP_H

#include "command.h"
#include "text.h"

extern const char scene_help[];

/* "zpaint render SCENE... -o FILE [OPTION...]" */
const char *command_synopsis(const command *chosen);

/* Ends the line. The cursor is at column `indent`, as every further line will be. */
void print_wrapped(FILE *stream, const char *text, int indent);

void print_overview(FILE *stream);
void print_command_help(const command *chosen);

#endif
