#include "text.h"

#include <stdio.h>
#include <stdlib.h>

#include "present/text/numbers.h"

static _Thread_local zp_text_arena scratch;

static const char *checked(const char *text)
{
    if (!scratch.failed)
        return text;
    fputs("zpaint: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void release_scratch_texts(void)
{
    zp_text_release(&scratch, NULL);
}

void append_text(scratch_text *to, const char *format, ...)
{
    if (!to->storage.chars) {
        to->place = scratch.texts.count;
        scratch.failed |= !ZP_PUSH(scratch.texts, NULL, NULL);
    }
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(&to->storage, format, arguments);
    va_end(arguments);
    scratch.failed |= to->storage.failed;
    to->text = checked(to->storage.chars);
    scratch.texts.items[to->place] = to->storage.chars;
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

const char *counted(size_t count, const char *noun)
{
    return format_text("%s %s%s", zp_count_text(count).text, noun, count == 1 ? "" : "s");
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
    checked(sentences.what);
    return sentences;
}
