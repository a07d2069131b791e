/* Building texts and error messages. */
#ifndef ZPAINT_TEXT_H
#define ZPAINT_TEXT_H

#include "core/base/memory.h"
#include "core/base/text.h"
#include "present/text/words.h"

/* Scratch text has any length, and nobody has to free it, so it can be returned and used in place.
 * It lasts until its thread calls release_scratch_texts. Making it ends the program if there is no
 * memory. */
const char *format_text(const char *format, ...) ZP_PRINTF(1);
const char *format_text_list(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0)));
void release_scratch_texts(void);

/* "1 face" or "1,200 faces" */
const char *counted(size_t count, const char *noun);

/* The library's words as scratch text, with names in full. */
const char *polygon_name(const zp_scene *scene, uint32_t polygon);
const char *object_name(const zp_scene *scene, uint32_t object);
zp_sentences finding_sentences(const zp_explanation *explanation, const zp_finding *finding);

/* Scratch text that is still growing. An append may move `text`. */
typedef struct scratch_text {
    const char *text;
    zp_string storage;
    size_t place; /* among the texts to release */
} scratch_text;

#define EMPTY_TEXT ((scratch_text){.text = ""})

void append_text(scratch_text *to, const char *format, ...) ZP_PRINTF(2);

#define USAGE_ERROR(error, ...) ZP_FAIL(error, ZP_ERROR_ARGUMENT, __VA_ARGS__)

#endif
