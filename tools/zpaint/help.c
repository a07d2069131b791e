#include "help.h"

#include <string.h>

#include "names.h"
#include "option_table.h"
#include "outputs.h"
#include "terminal.h"

enum { PAGE_WIDTH = 80, HELP_COLUMN = 27 };

const char scene_help[] =
    "SCENE is a file, - for a triangle list on standard input, demo:NAME, or demo:NAME:N for "
    "about N triangles. Several scenes are drawn together.";

/* The cursor is at column `indent`, where each further line starts too. */
void print_wrapped(FILE *stream, const char *text, int indent)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', stream);
}

static void print_heading(FILE *stream, const char *heading)
{
    fprintf(stream, "\n%s\n", styled(stream, STYLE_BOLD, format_text("%s:", heading)));
}

const char *command_synopsis(const command *chosen)
{
    static const char *const scenes[] = {"", " [SCENE...]", " SCENE..."};
    static const char *const outputs[] = {"", " [-o FILE]", " -o FILE"};
    return format_text("zpaint %s%s%s [OPTION...]", chosen->name,
                       chosen->operands ? format_text(" %s", chosen->operands)
                                        : scenes[chosen->scenes],
                       outputs[chosen->output]);
}

void print_overview(FILE *stream)
{
    fputs("zpaint shows, explains and measures hidden-surface removal.\n\n"
          "Usage: zpaint COMMAND [SCENE...] [OPTION...]\n",
          stream);
    print_heading(stream, "Commands");
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputc('\n', stream);
    print_wrapped(stream, scene_help, 0);
    print_heading(stream, "Start with");
    fputs("  zpaint compare demo:cycle -o cycle.png\n"
          "  zpaint compare --help\n",
          stream);
}

static void print_option(const option_spec *spec)
{
    int column = spec->letter ? printf("  -%c, ", spec->letter) : printf("  ");
    column +=
        printf("--%s%s%s", spec->name, spec->value ? " " : "", spec->value ? spec->value : "");
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(stdout, spec->help, HELP_COLUMN);
}

static void print_options(const command *chosen)
{
    const char *heading = NULL; /* until it has been printed */
    for (const option_spec *spec = option_table; spec->name; spec++) {
        heading = spec->heading ? spec->heading : heading;
        if (!(spec->commands & chosen->id))
            continue;
        if (heading)
            print_heading(stdout, heading);
        heading = NULL;
        print_option(spec);
    }
}

void print_command_help(const command *chosen)
{
    printf("Usage: %s\n\n", command_synopsis(chosen));
    print_wrapped(stdout, chosen->description, 0);
    if (chosen->scenes != NOT_TAKEN) {
        putchar('\n');
        print_wrapped(stdout, scene_help, 0);
    }
    if (chosen->formats)
        printf("\nFormats: %s.\n", format_names(chosen->formats));
    if (find_option("backend")->commands & chosen->id)
        printf("Back ends: %s.\n", choices_text(backend_names()));
    print_options(chosen);

    print_heading(stdout, "Examples");
    for (const char *line = chosen->examples; *line; line += *line == '\n') {
        const int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length;
    }
}
