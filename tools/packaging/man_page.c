/* Writes zpaint.1 from the tables that the help and the parser come from. */
#include <stdlib.h>

#include "core/demos/demos.h"
#include "help.h"
#include "option_table.h"
#include "outputs.h"
#include "present/write/output.h"

/* Writes one line of `text`, so that roff takes none of it for a request, and returns the next. */
static const char *put_line(FILE *page, const char *text)
{
    fputs("\\&", page);
    for (; *text && *text != '\n'; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        if (escape)
            fputs(escape, page);
        else
            fputc(*text, page);
    }
    fputc('\n', page);
    return text + (*text == '\n');
}

static void put_entry(FILE *page, const char *term, const char *meaning)
{
    fputs(".TP\n.B\n", page);
    put_line(page, term);
    put_line(page, meaning);
}

static void put_command(FILE *page, const command *listed)
{
    put_entry(page, command_synopsis(listed), listed->description);
    if (listed->formats)
        fprintf(page, "Formats: %s.\n", format_names(listed->formats));
    fputs(".IP\n.EX\n", page);
    for (const char *line = listed->examples; *line;)
        line = put_line(page, line);
    fputs(".EE\n", page);
}

static const char *commands_taking(const option_spec *spec)
{
    scratch_text names = EMPTY_TEXT;
    for (size_t i = 0; commands[i]; i++)
        if (spec->commands & commands[i]->id)
            append_text(&names, "%s%s", names.text[0] ? ", " : "", commands[i]->name);
    return names.text;
}

static void put_option(FILE *page, const option_spec *spec)
{
    scratch_text term = EMPTY_TEXT;
    if (spec->letter)
        append_text(&term, "-%c, ", spec->letter);
    append_text(&term, "--%s %s", spec->name, spec->value ? spec->value : "");
    put_entry(page, term.text, spec->help);
    fprintf(page, ".br\n.I \"(%s)\"\n", commands_taking(spec));
}

static void put_tables(FILE *page)
{
    fputs(".SH COMMANDS\n", page);
    for (size_t i = 0; commands[i]; i++)
        put_command(page, commands[i]);

    fputs(".SH OPTIONS\nUnder each option are the commands that take it.\n", page);
    for (const option_spec *spec = option_table; spec->name; spec++) {
        if (spec->heading)
            fprintf(page, ".SS %s\n", spec->heading);
        put_option(page, spec);
    }
    fputs(".SH BACK ENDS\n", page);
    for (size_t i = 0; zp_backend_at(i); i++)
        put_entry(page, zp_backend_at(i)->name, zp_backend_at(i)->title);
    fputs(".SH DEMOS\n", page);
    for (size_t i = 0; zp_demo_at(i); i++)
        put_entry(page, zp_demo_at(i)->name, zp_demo_at(i)->lesson);
}

static void put_page(FILE *page)
{
    fprintf(page, ".TH ZPAINT 1 \"\" \"zpaint %s\"\n.nh\n.ad l\n", zp_version());
    fputs(".SH NAME\nzpaint \\- show, explain and measure hidden-surface removal\n"
          ".SH SYNOPSIS\n.B zpaint\nCOMMAND [SCENE...] [OPTION...]\n"
          ".SH DESCRIPTION\nzpaint draws one scene with several hidden-surface algorithms, and\n"
          "marks, counts and explains the pixels that each gets wrong.\n.PP\n",
          page);
    put_line(page, scene_help);
    put_tables(page);

    fputs(".SH EXIT STATUS\n", page);
    put_entry(page, "0", "done");
    put_entry(page, "1", "bad input or a failure; no partial file is left");
    put_entry(page, "2", "wrong usage");
    fputs(".SH ENVIRONMENT\n", page);
    put_entry(page, "NO_COLOR", "if set and not empty, messages have no colour");
    fputs(".SH SEE ALSO\nThe manual, which starts at share/doc/zpaint/README.md.\n", page);
}

int main(int argc, char **argv)
{
    zp_error error = {.message = "usage: zpaint_man_page FILE"};
    zp_output *output = argc == 2 ? zp_output_open(argv[1], &error) : NULL;
    if (output)
        put_page(zp_output_stream(output));
    if (output && zp_output_commit(output, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
