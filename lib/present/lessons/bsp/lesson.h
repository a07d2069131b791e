/* What the BSP lesson records. A step's `first` is a shown node; in a walk, `end` counts the
 * fragments that have their ranks. */
#ifndef ZP_PRESENT_LESSONS_BSP_LESSON_H
#define ZP_PRESENT_LESSONS_BSP_LESSON_H

#include "algorithms/algorithms.h"
#include "present/lessons/slide.h"

#define ZP_SPANNING_GREY 0xff8c959fu /* between the lesson's light and dark marks */

/* In a step that makes a call, or meets an empty side, the current node is the one that calls. */
enum {
    ZP_BUILD_START,
    ZP_BUILD_CHOOSE,
    ZP_BUILD_SORT,
    ZP_BUILD_CUT,
    ZP_BUILD_LEAF,
    ZP_BUILD_FRONT, /* a whole subtree at once */
    ZP_BUILD_BACK,
    ZP_BUILD_CALL_FRONT,
    ZP_BUILD_CALL_BACK,
    ZP_BUILD_EMPTY_FRONT,
    ZP_BUILD_EMPTY_BACK,
    ZP_BUILD_DONE,
    ZP_FIRST_WALK
};
/* These are added to ZP_FIRST_WALK or ZP_SECOND_WALK. */
enum {
    ZP_WALK_START,
    ZP_WALK_SIDE,
    ZP_WALK_FAR, /* a whole subtree at once */
    ZP_WALK_PAINT,
    ZP_WALK_NEAR,
    ZP_WALK_CALL_FAR, /* only the first walk shows these */
    ZP_WALK_CALL_NEAR,
    ZP_WALK_EMPTY_FAR,
    ZP_WALK_EMPTY_NEAR,
    ZP_WALK_ACTIONS
};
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
typedef struct zp_named_partition {
    zp_name_set sides[ZP_BSP_SIDES];
    zp_name_set made[ZP_BSP_SIDES]; /* by cuts, in front and behind */
    zp_name_set splitter;
    /* The planes that cut fewest, and of those the ones that divide the rest most evenly. */
    zp_name_set fewest_cuts, most_even;
} zp_named_partition;

/* A node that is on the slides. The lowest may stand for all their subtree. */
typedef struct zp_shown_node {
    uint32_t node, parent; /* `parent` is a shown node, or ZP_NONE */
    zp_side side;          /* of its parent */
    int level, column;
    bool is_subtree, is_divided;        /* a leaf is neither */
    zp_name_set names;                  /* of what reaches it */
    size_t count, counts[ZP_BSP_SIDES]; /* of that, and on each side before any cut */
    uint32_t last_node, fragment_count; /* of its subtree */
    const char *label;
    struct {
        bool eye_in_front;
        uint32_t first_rank;
    } walks[2];
} zp_shown_node;

typedef struct zp_bsp_record {
    bool has_names;
    zp_named_fragment named[ZP_MAX_NAMES];
    const zp_fragment_list *list;             /* from which a splitter is being chosen */
    uint32_t node_count, name_count, current; /* `current` was classified last */
    zp_named_partition named_partitions[ZP_MAX_NAMES];
    uint32_t name_of[ZP_MAX_NAMES], kept_count; /* for each fragment of the finished tree */
    ZP_ARRAY(zp_vec3) corners;

    zp_shown_node shown_nodes[ZP_MAX_SHOWN_NODES]; /* in pre-order */
    uint32_t shown_count;
    int levels;
    uint8_t *sides; /* scratch, for each polygon */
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

static inline zp_side zp_eye_side(const zp_shown_node *shown, int eye)
{
    return shown->walks[eye].eye_in_front ? ZP_FRONT : ZP_BACK;
}

static inline zp_side zp_other_side(zp_side side)
{
    return side == ZP_FRONT ? ZP_BACK : ZP_FRONT;
}

static inline zp_color zp_side_color(const zp_slide *slide, zp_side side)
{
    const zp_color colors[] = {ZP_THEME_INK, slide->lesson->marks.light, slide->lesson->marks.dark,
                               ZP_SPANNING_GREY};
    return colors[side];
}

/* The child of a shown node on one side, or NULL. */
const zp_shown_node *zp_shown_child(const zp_bsp_record *record, const zp_shown_node *parent,
                                    zp_side side);
/* The side of its node that a call is for, or ZP_COPLANAR if the step is no call. */
zp_side zp_called_side(const zp_bsp_record *record, const zp_step *step);

/* They add the steps of the build, and of the walk from eye 0 or 1. */
typedef enum zp_bsp_detail {
    ZP_ROOT_SIDE_ONLY, /* a walk finds the eye's side of no other plane in a step of its own */
    ZP_NO_CALLS,
    ZP_FIRST_CALLS, /* the root's, and the first that finds nothing */
    ZP_ALL_CALLS,
} zp_bsp_detail;

void zp_add_build_steps(zp_lesson *lesson, zp_bsp_detail detail);
void zp_add_walk_steps(zp_lesson *lesson, int eye, zp_bsp_detail detail, uint32_t *ranks);

json_t *zp_describe_bsp_step(const zp_lesson *lesson, const zp_step *step);
zp_pane_drawer zp_draw_build_space, zp_draw_build_tree, zp_draw_walk_picture, zp_draw_walk_tree;
zp_pane_drawer zp_draw_from_first_eye, zp_draw_from_second_eye;
/* The tree as it stands at the step, from x = `left` to the pane's right edge. */
void zp_draw_tree(const zp_slide *slide, double left);
/* Whether no two of the shown nodes would touch there. */
bool zp_tree_fits(const zp_lesson *lesson, double left);

/* True if all the polygons are upright walls, so that a plan shows them. */
bool zp_has_plan(const zp_lesson *lesson);
/* In the pane's first `width` units. */
void zp_draw_plan(const zp_slide *slide, double width);
/* Where a plan shows the step's eye: at floor level, and if it is far off then nearer than it is,
 * but on the same side of the planes. `radius` is the plan's, round `center`. */
zp_vec3 zp_eye_on_plan(const zp_slide *slide, zp_vec3 center, zp_vec3 up, double radius);
/* The cell that is being divided, from the first eye, with nothing in it hidden. */
void zp_draw_cell(const zp_slide *slide);
/* The part of a shown node's plane that lies in its cell. */
void zp_draw_splitter(const zp_slide *slide, const zp_viewpoint *from, const zp_shown_node *shown);

/* cells.c: the build's state at a step, and its cells */

/* The nodes below this one have sorted and cut what reached them. */
uint32_t zp_nodes_done(const zp_slide *slide);
/* Whether the piece has been made, and not yet cut, at the slide's step. */
bool zp_piece_exists(const zp_slide *slide, uint32_t name);
/* Whether it is in the cell that is being divided. With no such cell, all are. */
bool zp_piece_is_in_cell(const zp_slide *slide, uint32_t name);
/* Its name, in the colour of its side once that is known. */
zp_boxed_label zp_piece_label(const zp_slide *slide, uint32_t name);

void zp_say_cell(const zp_slide *slide);

/* A convex polygon in space. There is room for a square cut by a box and by every node's plane
 * in a scene with names. */
typedef struct zp_section {
    zp_vec3 corners[ZP_MAX_NAMES + 12];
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
