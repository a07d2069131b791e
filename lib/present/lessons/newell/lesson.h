/* Newell's algorithm: the five tests on each pair, the swaps and the cuts. The trace makes the
 * steps as it comes. A step's `first` and `end` are a copy of the head of the list at that moment,
 * in which P is the first entry; Q is the entry at `end`. A cut has its two parts there. */
#ifndef ZP_PRESENT_LESSONS_NEWELL_LESSON_H
#define ZP_PRESENT_LESSONS_NEWELL_LESSON_H

#include "algorithms/newell.h"
#include "core/base/convex_outline.h"
#include "present/lessons/slide.h"

enum { START, SORT, PASS, FAIL, SWAP, CUT, PAINT, RESULT };
enum { LIST_ROWS = 12, TESTS_TOP = 238, FEW_POLYGONS = 8 };
/* Kinds of event, after the five tests. The first of each is always told, in so many steps. */
enum { SWAPPING = ZP_NEWELL_ALL_FAILED, CUTTING, PAINTING, KINDS, RESERVED_STEPS = KINDS + 3 };

typedef struct entry {
    const char *name;
    zp_newell_piece piece; /* its outline is among the record's `points` */
    zp_newell_test test;   /* of a Q: the one that let P go first */
} entry;

typedef struct newell_record {
    ZP_ARRAY(entry) entries;
    ZP_ARRAY(zp_vec2) points;
    ZP_ARRAY(const char *) suffixes; /* of each piece of the list: "" for a whole one */
    uint32_t p;
    bool told[KINDS], is_telling, has_skipped;
    zp_newell_stats stats;
    const char *tree_cuts;
} newell_record;

static inline zp_convex_outline outline_of(const zp_lesson *lesson, size_t index)
{
    const newell_record *record = lesson->state;
    const zp_piece *own = &record->entries.items[index].piece.outline;
    return (zp_convex_outline){&record->points.items[own->first_point], own->point_count};
}

static inline bool share_plane(const zp_newell_piece *p, const zp_newell_piece *q)
{
    return p->plane.a == q->plane.a && p->plane.b == q->plane.b && p->plane.c == q->plane.c;
}

zp_pane_drawer zp_draw_newell_screen, zp_draw_newell_list, zp_draw_newell_tests;

#endif
