#include "text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct scratch_node {
    zp_string string;
    struct scratch_node *next;
} scratch_node;

static _Thread_local scratch_node *scratch_nodes; /* texts that still grow */
static _Thread_local zp_text_arena scratch;

static void exit_if_lost(bool lost)
{
    if (!lost)
        return;
    fputs("zpaint: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static const char *checked(const char *text)
{
    exit_if_lost(scratch.failed);
    return text;
}

static zp_string *new_storage(void)
{
    scratch_node *node = malloc(sizeof *node);
    if (!node)
        return NULL;
    *node = (scratch_node){.next = scratch_nodes};
    scratch_nodes = node;
    return &node->string;
}

void release_scratch_texts(void)
{
    zp_text_release(&scratch, NULL);
    while (scratch_nodes) {
        scratch_node *node = scratch_nodes;
        scratch_nodes = node->next;
        zp_string_clear(&node->string);
        free(node);
    }
}

void append_text(scratch_text *to, const char *format, ...)
{
    if (!to->storage)
        to->storage = new_storage();
    exit_if_lost(!to->storage);
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(to->storage, format, arguments);
    va_end(arguments);
    exit_if_lost(to->storage->failed);
    to->text = to->storage->chars;
}

const char *format_text_list(const char *format, va_list arguments)
{
    return checked(zp_text_format_list(&scratch, format, arguments));
}

const char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text_list(format, arguments);
    va_end(arguments);
    return text;
}

void append_choice(scratch_text *to, const char *item, size_t index, bool last)
{
    append_text(to, "%s%s", index == 0 ? "" : last ? " or " : ", ", item);
}

const char *polygon_name(const zp_scene *scene, uint32_t polygon)
{
    return checked(zp_polygon_name(&scratch, scene, polygon, ZP_WHOLE_NAME));
}

const char *object_name(const zp_scene *scene, uint32_t object)
{
    return checked(zp_object_name(&scratch, scene, object, ZP_WHOLE_NAME));
}

zp_sentences finding_sentences(const zp_explanation *explanation, const zp_finding *finding)
{
    const zp_sentences sentences =
        zp_finding_sentences(&scratch, explanation, finding, ZP_WHOLE_NAME);
    exit_if_lost(scratch.failed);
    return sentences;
}
