/* Whole slides: those of one lesson, or of the lecture. */
#ifndef ZP_PRESENT_LESSONS_DECK_H
#define ZP_PRESENT_LESSONS_DECK_H

#include "present/lessons/slide.h"

/* All that is on a slide. It borrows from the lesson. */
typedef struct zp_slide_content {
    const zp_lesson *lesson;
    const zp_step *step;
    const char *title, *part; /* the two halves of its heading */
    const char *subtitle;     /* the scene's name, or the part of the lecture */
    const char *section;      /* slides that share this are one entry in a list of contents */
    size_t number, count;     /* from 1, and of all the slides */
    const char *caption;
    bool is_mistake;
    const char *const *code; /* NULL: none, and the caption takes its room */
    int line;                /* from 1; 0: none is lit */
    zp_pane_drawer *panes[2];
    const void *context; /* for those */
    bool ends_lesson;    /* so that the pictures which it has kept can go */
} zp_slide_content;

typedef struct zp_deck {
    const char *title;
    ZP_ARRAY(zp_slide_content) slides;
} zp_deck;

/* frame.c */

/* Steps count from 0. */
bool zp_get_slide_content(const zp_lesson *lesson, size_t step, zp_slide_content *content,
                          zp_error *error);
/* Starts a deck with all the lesson's slides. Free `slides.items` even after a failure. */
bool zp_deck_of_lesson(const zp_lesson *lesson, zp_deck *deck, zp_error *error);

/* At the size that its lesson was asked for: as an image, or on a page. */
zp_image *zp_slide_image(const zp_slide_content *content, zp_error *error);
bool zp_draw_slide(const zp_slide_content *content, cairo_t *cr, zp_error *error);

/* pane.c */

/* For a page or a screen, whose size is not known. Pictures that are not paths are sharp at
 * 3840x2160 in a small scene, and at least at 1920x1080 in any. */
static inline double zp_projector_resolution(const zp_lesson *lesson)
{
    return fmax(zp_slide_scale(lesson), zp_is_small_lesson(lesson) ? 3 : 1.5);
}

/* Draws the left pane (0) or the right one (1) at the origin, and fills in `pane`, whose words
 * go in `texts`. The caller clears its text. */
bool zp_draw_pane(const zp_slide_content *content, int side, cairo_t *cr, double resolution,
                  zp_pane *pane, zp_text_arena *texts, zp_error *error);

#endif
