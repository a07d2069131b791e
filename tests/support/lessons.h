/* Recording lessons, and reading their traces. */
#ifndef ZP_TESTS_LESSONS_H
#define ZP_TESTS_LESSONS_H

#include "support/pictures.h"
#include "support/shell.h"

size_t lesson_count(void);
/* In the library's table; past its end it starts again. */
const char *lesson_name(size_t index);

zp_lesson *lesson_on(const zp_scene *scene, const char *name, zp_lesson_desc desc);
/* The trace's steps, which the caller releases. */
json_t *steps_of(const zp_lesson *lesson);

/* The step's slide as the player gets it, which the caller releases. */
json_t *slide_data(const zp_lesson *lesson, const json_t *step);
/* The sentences of one of its panels, a line each. They last until the next call. */
const char *panel_text(const json_t *slide, size_t side);
zp_image *slide_image(const zp_lesson *lesson, const json_t *step);
const char *caption_of(const json_t *step);

/* Of a 1280x720 slide, whose pixels it shares. */
zp_image picture_in_slide(const zp_image *slide);

/* The step with this action that comes after `skip` others with it, or NULL. */
const json_t *find_step(const json_t *steps, const char *action, size_t skip);
const json_t *last_step(const json_t *steps);

/* `expected` is compact JSON with single quotes. */
void assert_member(const json_t *object, const char *key, const char *expected);

#endif
