/* Reading the command line with getopt_long. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "names.h"
#include "option_table.h"
#include "text.h"

enum { FIRST_LONG_CODE = 256, CODE_OPERAND = 1 };

static int code_of(const option_spec *spec)
{
    return spec->letter ? spec->letter : FIRST_LONG_CODE + (int)(spec - option_table);
}

/* Returns the short options. */
static const char *describe_options(struct option *long_options)
{
    /* Operands come in their place, and a missing value differs from an unknown option. */
    const char *letters = "-:";
    for (const option_spec *spec = option_table; spec->name; spec++) {
        *long_options++ = (struct option){spec->name, spec->value ? required_argument : no_argument,
                                          NULL, code_of(spec)};
        if (spec->letter)
            letters = format_text("%s%c%s", letters, spec->letter, spec->value ? ":" : "");
    }
    return letters;
}

static const option_spec *option_of(int code)
{
    const option_spec *spec = option_table;
    while (spec->name && code_of(spec) != code)
        spec++;
    return spec;
}

static bool refuse_option(const char *typed, zp_error *error)
{
    const option_spec *spec = option_of(optopt);
    if (spec->value)
        return USAGE_ERROR(error, "--%s needs a value: %s", spec->name, spec->value);
    if (spec->name)
        return USAGE_ERROR(error, "--%s takes no value", spec->name);

    scratch_text names = EMPTY_TEXT;
    for (spec = option_table; spec->name; spec++)
        append_text(&names, "%s|", spec->name);
    const int dashes = (int)strspn(typed, "-");
    const char *guess = closest_name(
        names.text, format_text("%.*s", (int)strcspn(typed + dashes, "="), typed + dashes));
    if (guess)
        return USAGE_ERROR(error, "unknown option '%s'; did you mean '--%s'?", typed, guess);
    return USAGE_ERROR(error, "unknown option '%s'; --help lists the options", typed);
}

static bool take_operand(command_options *options, const char *operand, zp_error *error)
{
    if (options->command) {
        options->scenes[options->scene_count++] = operand;
        return true;
    }
    if (strcmp(operand, "help") == 0) {
        options->help = true;
        return true;
    }
    scratch_text names = EMPTY_TEXT;
    for (size_t i = 0; commands[i]; i++)
        append_text(&names, "%s|", commands[i]->name);
    const int index = find_name("command", names.text, operand, error);
    options->command = index < 0 ? NULL : commands[index];
    return index >= 0;
}

static bool take_option(const option_spec *spec, command_options *options, zp_error *error)
{
    options->typed[spec - option_table] = spec->value ? optarg : "";
    return read_value(spec, optarg, (char *)options + spec->field, error) ||
           USAGE_ERROR(error, "--%s: %s", spec->name, error->message);
}

bool parse_options(int argc, char *const *argv, command_options *options, zp_error *error)
{
    *options = (command_options){.argc = argc, .argv = argv};
    options->scenes = calloc((size_t)argc + 1, sizeof *options->scenes);
    if (!options->scenes)
        return ZP_OUT_OF_MEMORY(error);

    struct option long_options[MAX_OPTIONS] = {{0}};
    const char *letters = describe_options(long_options);
    for (;;) {
        const char *typed = argv[optind];
        const int code = getopt_long(argc, argv, letters, long_options, NULL);
        if (code == -1)
            break;
        if (code == '?' || code == ':')
            return refuse_option(typed, error);
        if (!(code == CODE_OPERAND ? take_operand(options, optarg, error)
                                   : take_option(option_of(code), options, error)))
            return false;
    }
    for (int i = optind; i < argc; i++) /* those after "--" */
        if (!take_operand(options, argv[i], error))
            return false;
    const command *chosen = options->command;
    for (size_t i = 0; chosen && !options->help && option_table[i].name; i++)
        if (options->typed[i] && !(option_table[i].commands & chosen->id))
            return USAGE_ERROR(error, "%s does not take --%s; see 'zpaint %s --help'", chosen->name,
                               option_table[i].name, chosen->name);
    return true;
}
