/* The whole lecture: a lesson for each part, and after it a question for the class. */
#ifndef ZP_PRESENT_LESSONS_LECTURE_H
#define ZP_PRESENT_LESSONS_LECTURE_H

#include "present/lessons/deck.h"

typedef enum zp_lecture_length {
    ZP_LECTURE_90,
    ZP_LECTURE_50,
    ZP_LECTURE_LENGTHS
} zp_lecture_length;

typedef struct zp_lecture_part {
    const char *title;
    const char *demo, *topic;
    int minutes[ZP_LECTURE_LENGTHS];   /* 0: it is left out */
    int max_steps[ZP_LECTURE_LENGTHS]; /* 0: as usual */
    bool cull_back, naive_transparency;
    zp_pane_drawer *picture; /* beside the question; NULL: that of the last step */
    const char *point, *question, *answer;
} zp_lecture_part;

enum { ZP_MAX_LECTURE_PARTS = 13 }; /* the first slide has room to list so many */

/* In lecture_parts.c. They end in one with no title. */
extern const zp_lecture_part zp_lecture_parts[ZP_MAX_LECTURE_PARTS + 1];

typedef struct zp_lecture {
    zp_deck deck;
    zp_lecture_length length;
    size_t part_count;
    const zp_lecture_part *parts[ZP_MAX_LECTURE_PARTS];
    zp_scene *scenes[ZP_MAX_LECTURE_PARTS];
    zp_lesson *lessons[ZP_MAX_LECTURE_PARTS];
    zp_text_arena texts;
} zp_lecture;

/* `common` gives the size of a slide and the threads. Free it even after a failure, and do not move
 * it: its slides point to it. */
bool zp_lecture_init(zp_lecture *lecture, zp_lecture_length length, const zp_lesson_desc *common,
                     zp_error *error);
void zp_lecture_free(zp_lecture *lecture);

#endif
