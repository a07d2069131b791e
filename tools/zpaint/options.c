/* Reading the command line with getopt_long. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "names.h"
#include "option_table.h"
#include "text.h"

enum { FIRST_LONG_CODE = 256, CODE_OPERAND = 1 };

typedef struct option_parser {
    struct option long_options[MAX_OPTIONS + 1];
    scratch_text letters;
} option_parser;

static void describe_options(option_parser *parser)
{
    /* Operands come in their place, and a missing value differs from an unknown option. */
    append_text(&parser->letters, "-:");
    const option_spec *spec;
    for (size_t i = 0; i < MAX_OPTIONS && (spec = option_at(i)); i++) {
        parser->long_options[i] =
            (struct option){spec->name, spec->value ? required_argument : no_argument, NULL,
                            spec->letter ? spec->letter : FIRST_LONG_CODE + (int)i};
        if (spec->letter)
            append_text(&parser->letters, "%c%s", spec->letter, spec->value ? ":" : "");
    }
}

/* MAX_OPTIONS if there is none. */
static size_t index_of_code(const option_parser *parser, int code)
{
    for (size_t i = 0; parser->long_options[i].name; i++)
        if (parser->long_options[i].val == code)
            return i;
    return MAX_OPTIONS;
}

static const char *option_name(const void *unused, size_t index)
{
    (void)unused;
    return option_at(index) ? option_at(index)->name : NULL;
}

static bool refuse_option(const option_parser *parser, const char *typed, zp_error *error)
{
    const option_spec *spec = option_at(index_of_code(parser, optopt));
    if (spec && spec->value)
        return USAGE_ERROR(error, "--%s needs a value: %s", spec->name, spec->value);
    if (spec)
        return USAGE_ERROR(error, "--%s takes no value", spec->name);

    const int dashes = (int)strspn(typed, "-");
    const char *guess =
        closest_name(&(name_list){"option", option_name, NULL},
                     format_text("%.*s", (int)strcspn(typed + dashes, "="), typed + dashes));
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
    options->command = find_command(operand, error);
    return options->command != NULL;
}

static bool take_option(const option_parser *parser, int code, command_options *options,
                        zp_error *error)
{
    const size_t index = index_of_code(parser, code);
    const option_spec *spec = option_at(index);
    options->typed[index] = spec->value ? optarg : "";
    return spec->read(spec, optarg, (char *)options + spec->field, error) ||
           USAGE_ERROR(error, "--%s: %s", spec->name, error->message);
}

static bool check_options_suit_command(const command_options *options, zp_error *error)
{
    const command *chosen = options->command;
    for (size_t i = 0; i < MAX_OPTIONS; i++)
        if (options->typed[i] && !(option_at(i)->commands & chosen->id))
            return USAGE_ERROR(error, "%s does not take --%s; see 'zpaint %s --help'", chosen->name,
                               option_at(i)->name, chosen->name);
    return true;
}

bool parse_options(int argc, char *const *argv, command_options *options, zp_error *error)
{
    *options = (command_options){.argc = argc, .argv = argv};
    options->scenes = calloc((size_t)argc + 1, sizeof *options->scenes);
    if (!options->scenes)
        return ZP_OUT_OF_MEMORY(error);

    option_parser parser = {.letters = EMPTY_TEXT};
    describe_options(&parser);
    for (;;) {
        const char *typed = argv[optind];
        const int code = getopt_long(argc, argv, parser.letters.text, parser.long_options, NULL);
        if (code == -1)
            break;
        if (code == '?' || code == ':')
            return refuse_option(&parser, typed, error);
        if (!(code == CODE_OPERAND ? take_operand(options, optarg, error)
                                   : take_option(&parser, code, options, error)))
            return false;
    }
    for (int i = optind; i < argc; i++) /* those after "--" */
        if (!take_operand(options, argv[i], error))
            return false;
    return !options->command || options->help || check_options_suit_command(options, error);
}
