/* What the BSP lesson records. A step's `first` is a shown node; in a walk, `end` counts the
 * fragments that have their ranks. */
#ifndef ZP_PRESENT_LESSONS_BSP_LESSON_H
#define ZP_PRESENT_LESSONS_BSP_LESSON_H

#include "algorithms/algorithms.h"
#include "present/lessons/slide.h"

#define ZP_FRONT_COLOR ZP_THEME_RIGHT
#define ZP_BACK_COLOR ZP_THEME_WRONG
#define ZP_SPANNING_COLOR 0xff7b3fa0u

enum {
    ZP_BUILD_START,
    ZP_BUILD_CHOOSE,
    ZP_BUILD_SORT,
    ZP_BUILD_CUT,
    ZP_BUILD_LEAF,
    ZP_BUILD_FRONT,
    ZP_BUILD_BACK,
    ZP_BUILD_DONE,
    ZP_FIRST_WALK
};
/* These are added to ZP_FIRST_WALK or ZP_SECOND_WALK. */
enum { ZP_WALK_START, ZP_WALK_SIDE, ZP_WALK_FAR, ZP_WALK_PAINT, ZP_WALK_NEAR, ZP_WALK_ACTIONS };
enum {
    ZP_SECOND_WALK = ZP_FIRST_WALK + ZP_WALK_ACTIONS,
    ZP_BSP_RESULT = ZP_SECOND_WALK + ZP_WALK_ACTIONS
};

enum { ZP_MAX_NAMES = 64, ZP_MAX_SHOWN_NODES = 24, ZP_BSP_SIDES = ZP_SPANNING + 1 };

/* In a small scene each polygon and each cut piece has a name, such as 2fb. */
typedef struct zp_named_fragment {
    const char *name;
    uint32_t polygon;
    size_t first_corner, corner_count;
    uint32_t made_at, cut_at; /* nodes, or ZP_NONE */
    const void *address;      /* while the build holds it */
} zp_named_fragment;

typedef uint64_t zp_name_set;

/* How one node divided what reached it. */
typedef struct zp_node_partition {
    uint32_t counts[ZP_BSP_SIDES];
    uint32_t face; /* the polygon whose plane it has, or ZP_NONE */
} zp_node_partition;

typedef struct zp_named_partition {
    zp_name_set sides[ZP_BSP_SIDES];
    zp_name_set made[ZP_BSP_SIDES]; /* by cuts, in front and behind */
    zp_name_set splitter;
} zp_named_partition;

/* A node that is on the slides. The lowest may stand for all their subtree. */
typedef struct zp_shown_node {
    uint32_t node, parent; /* `parent` is a shown node, or ZP_NONE */
    zp_side side;          /* of its parent */
    int level, column;
    bool is_subtree, is_divided; /* a leaf is neither */
    zp_name_set names;           /* of what reaches it */
    size_t count;
    uint32_t last_node, fragment_count; /* of its subtree */
    const char *label;
    struct {
        bool eye_in_front;
        uint32_t first_rank;
    } walks[2];
} zp_shown_node;

typedef struct zp_bsp_record {
    ZP_ARRAY(zp_node_partition) partitions; /* for each node */

    bool has_names;
    zp_named_fragment named[ZP_MAX_NAMES];
    uint32_t name_count, current; /* `current` was classified last */
    zp_named_partition named_partitions[ZP_MAX_NAMES];
    uint32_t name_of[ZP_MAX_NAMES], kept_count; /* for each fragment of the finished tree */
    ZP_ARRAY(zp_vec3) corners;

    zp_shown_node shown_nodes[ZP_MAX_SHOWN_NODES]; /* in pre-order */
    uint32_t shown_count;
    int levels;
} zp_bsp_record;

/* Builds the lesson's tree. */
bool zp_record_build(zp_lesson *lesson);
/* Chooses to show the tree's top levels. False if they would not fit on a slide. */
bool zp_choose_shown_nodes(zp_lesson *lesson, int levels);

/* As in "1, 2f and 3", or else with spaces alone. */
const char *zp_list_names(zp_text_arena *texts, const zp_bsp_record *record, zp_name_set names,
                          bool as_prose);

/* The fragments that a shown node paints at once. */
static inline uint32_t zp_painted_at_once(const zp_lesson *lesson, const zp_shown_node *shown)
{
    return shown->is_subtree ? shown->fragment_count
                             : lesson->tree->nodes.items[shown->node].fragment_count;
}

static inline int zp_step_eye(const zp_step *step)
{
    return step->action >= ZP_SECOND_WALK && step->action < ZP_BSP_RESULT;
}

/* Negative during the build. */
static inline int zp_walk_action(const zp_step *step)
{
    return step->action - (zp_step_eye(step) ? ZP_SECOND_WALK : ZP_FIRST_WALK);
}

/* The shown node that a step is about, or NULL. */
static inline const zp_shown_node *zp_current_node(const zp_slide *slide)
{
    const zp_step *step = slide->step;
    const bool has_none = step->action == ZP_BUILD_START || step->action == ZP_BUILD_DONE ||
                          zp_walk_action(step) == ZP_WALK_START;
    const zp_bsp_record *record = slide->lesson->state;
    return has_none || step->first >= record->shown_count ? NULL
                                                          : &record->shown_nodes[step->first];
}

static inline zp_color zp_side_color(zp_side side)
{
    const zp_color colors[] = {ZP_THEME_INK, ZP_FRONT_COLOR, ZP_BACK_COLOR, ZP_SPANNING_COLOR};
    return colors[side];
}

json_t *zp_describe_bsp_step(const zp_lesson *lesson, const zp_step *step);
void zp_draw_bsp_step(const zp_slide *slide);
/* The tree as it stands at the step, from x = `left` to the pane's right edge. */
void zp_draw_tree(const zp_slide *slide, double left);
/* Whether no two of the shown nodes would touch there. */
bool zp_tree_fits(const zp_lesson *lesson, double left);

/* True if all the polygons are upright walls, so that a plan shows them. */
bool zp_has_plan(const zp_lesson *lesson);
/* In the pane's first `width` units. */
void zp_draw_plan(const zp_slide *slide, double width);
/* The cell that is being divided, from the first eye, with nothing in it hidden. */
void zp_draw_cell(const zp_slide *slide);
/* The part of a shown node's plane that lies in its cell. */
void zp_draw_splitter(const zp_slide *slide, const zp_viewpoint *from, const zp_shown_node *shown);

/* cells.c: the build's state at a step, and its cells */

/* Whether the piece has been made, and not yet cut, at the slide's step. */
bool zp_piece_exists(const zp_slide *slide, uint32_t name);
/* Whether it is in the cell that is being divided. With no such cell, all are. */
bool zp_piece_is_in_cell(const zp_slide *slide, uint32_t name);
/* Its name, in the colour of its side once that is known. */
zp_boxed_label zp_piece_label(const zp_slide *slide, uint32_t name);

/* A convex polygon in space. There is room for a square cut by a box and by every shown node's
 * plane. */
typedef struct zp_section {
    zp_vec3 corners[ZP_MAX_SHOWN_NODES + 12];
    size_t count;
} zp_section;

/* A square in `plane`, around the point nearest to `center`. */
zp_section zp_square_in(const zp_plane *plane, zp_vec3 center, double reach);
void zp_keep_side(zp_section *section, const zp_plane *plane, zp_side side);
/* Keeps what lies in the shown node's cell. */
void zp_keep_cell(zp_section *section, const zp_lesson *lesson, const zp_shown_node *shown);

static inline const zp_plane *zp_splitting_plane(const zp_lesson *lesson,
                                                 const zp_shown_node *shown)
{
    return &lesson->tree->nodes.items[shown->node].plane;
}

#endif
