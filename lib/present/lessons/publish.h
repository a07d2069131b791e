/* Slides as data, for a page that lays them out itself: see player/slide.js. */
#ifndef ZP_PRESENT_LESSONS_PUBLISH_H
#define ZP_PRESENT_LESSONS_PUBLISH_H

#include "present/lessons/deck.h"

/* A new object with the words of a slide, and each pane as an SVG and as text. Here steps count
 * from 0. */
json_t *zp_describe_slide(const zp_lesson *lesson, size_t step, zp_error *error);

/* One HTML file that needs nothing else. The caller checks the stream for errors. */
bool zp_write_player(const zp_deck *deck, const zp_listener *listener, FILE *stream,
                     zp_error *error);

json_t *zp_describe_code(const char *const *code);

#endif
