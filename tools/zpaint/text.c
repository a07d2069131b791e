#include "text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct scratch_node {
    zp_string string;
    struct scratch_node *next;
} scratch_node;

static _Thread_local scratch_node *scratch_nodes;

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
    while (scratch_nodes) {
        scratch_node *node = scratch_nodes;
        scratch_nodes = node->next;
        zp_string_clear(&node->string);
        free(node);
    }
}

__attribute__((format(printf, 2, 0))) static void
append_text_list(scratch_text *to, const char *format, va_list arguments)
{
    if (!to->storage)
        to->storage = new_storage();
    if (to->storage)
        zp_string_append_list(to->storage, format, arguments);
    if (!to->storage || to->storage->failed) {
        fputs("zpaint: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    to->text = to->storage->chars;
}

void append_text(scratch_text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_text_list(to, format, arguments);
    va_end(arguments);
}

const char *format_text_list(const char *format, va_list arguments)
{
    scratch_text made = EMPTY_TEXT;
    append_text_list(&made, format, arguments);
    return made.text;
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
