/* Choosing good splitters in a large scene. The textbook's rule is too slow there, and makes a
 * convex mesh one long chain, since each face has all the others behind it. So candidate planes of
 * several kinds are drawn at random, and scored on a sample of the fragments, a round at a time. */
#include "core/base/random.h"
#include "fast/bsp/build.h"
#include "fast/bsp/scoring.h"

enum {
    TEXTBOOK_POLYGONS = 48, /* a scene of no more is split by the textbook's rule throughout */
    FEWEST_TO_SCORE = 4,
    FEWEST_TO_BALANCE = 13, /* fewer may form a chain of nodes, if that spares a cut */
    FEWEST_FOR_MORE_ROUNDS = 16,
    LARGEST_SAMPLE = 1024,
    ROUND_SIZE = ZP_CANDIDATES_AT_ONCE,
};

typedef struct search {
    zp_fragment_list sample;
    double count; /* of the whole list */
    zp_random random;
    zp_splitter best;
    double lowest_cost;
    bool best_cuts;
} search;

/* A splitter settles the order of every pair of fragments that it parts. Its cost is the work that
 * it causes for each such pair. The weights are those that gave the fewest fragments in trials. */
static double cost_of(const search *scores, const zp_side_counts *sides, bool is_face)
{
    const double work_to_sort = 0.02, work_to_cut = 1, worth_of_parting = 0.5;
    const double scale = scores->count / (double)scores->sample.count;
    const double on = is_face ? 1 + ZP_MAX(sides->on - 1, 0) * scale : sides->on * scale;
    const double pairs = worth_of_parting * sides->front * sides->back * scale * scale +
                         on * (scores->count - on / 2);
    const double work = work_to_cut * sides->spanning * scale + work_to_sort * scores->count;
    return pairs > 0 ? work / pairs : INFINITY;
}

/* No splitter can do much better than to halve the list without a cut. */
static bool is_decided(const search *scores)
{
    const double half = (double)scores->sample.count / 2, near_enough = 1.5;
    const zp_side_counts ideal = {.front = half, .back = half};
    return scores->lowest_cost <= near_enough * cost_of(scores, &ideal, false);
}

static void score_candidates(search *scores, const zp_splitter *candidates)
{
    zp_side_counts counts[ROUND_SIZE];
    const zp_simd simd = zp_simd_best();
    ZP_PICK_KERNEL(simd, zp_count_sides)(&scores->sample, candidates, counts);
    for (int i = 0; i < ROUND_SIZE; i++) {
        const double cost = cost_of(scores, &counts[i], candidates[i].fragment);
        if (cost < scores->lowest_cost) {
            scores->lowest_cost = cost;
            scores->best = candidates[i];
            scores->best_cuts = counts[i].spanning > 0;
        }
    }
}

/* Place `index` of `wanted` that are spread evenly over the list; `phase` is below its count. */
static size_t spread_over(const zp_fragment_list *list, uint32_t index, uint32_t wanted,
                          uint32_t phase)
{
    return (size_t)(((uint64_t)index * list->count + phase) / wanted);
}

static void try_faces(search *scores)
{
    const uint32_t phase = zp_random_below(&scores->random, (uint32_t)scores->sample.count);
    zp_splitter candidates[ROUND_SIZE];
    for (uint32_t i = 0; i < ROUND_SIZE; i++)
        candidates[i] =
            zp_splitter_along(&scores->sample, spread_over(&scores->sample, i, ROUND_SIZE, phase));
    score_candidates(scores, candidates);
}

/* An edge of some fragment. */
typedef struct fragment_edge {
    zp_vec3 start, run, normal;
} fragment_edge;

static inline fragment_edge any_edge(search *scores)
{
    const zp_fragment *fragment =
        scores->sample.items[zp_random_below(&scores->random, (uint32_t)scores->sample.count)];
    const uint32_t corner = zp_random_below(&scores->random, fragment->vertex_count);
    const zp_vec3 start =
        fragment->vertices[corner ? corner - 1 : fragment->vertex_count - 1u].position;
    return (fragment_edge){start, zp_sub(fragment->vertices[corner].position, start),
                           fragment->plane->normal};
}

/* Through the middle one of three corners, which tends to halve the list. */
static zp_plane plane_across(search *scores, int axis)
{
    const zp_vec3 a = any_edge(scores).start, b = any_edge(scores).start,
                  c = any_edge(scores).start;
    const double x = zp_component(a, axis), y = zp_component(b, axis), z = zp_component(c, axis);
    return (zp_plane){zp_unit_axis(axis), (x < y) == (y < z) ? b : (y < x) == (x < z) ? a : c};
}

/* A plane through an edge spares the fragments along it, and often a whole seam of the mesh. */
typedef enum edge_plane_kind {
    UPRIGHT, /* to the edge's face: halves cones, cylinders and fans at any tilt */
    ALONG_OTHER_EDGE,
    THROUGH_OTHER_CORNER,
} edge_plane_kind;

static zp_plane plane_through_edge(search *scores, edge_plane_kind kind)
{
    const fragment_edge edge = any_edge(scores);
    zp_vec3 toward = edge.normal;
    if (kind == ALONG_OTHER_EDGE)
        toward = any_edge(scores).run;
    else if (kind == THROUGH_OTHER_CORNER)
        toward = zp_sub(any_edge(scores).start, edge.start);
    const zp_vec3 normal = zp_unit(zp_cross(edge.run, toward));
    return (zp_plane){zp_is_zero(normal) ? zp_unit_axis(0) : normal, edge.start};
}

static void try_axes_and_edges(search *scores)
{
    static const edge_plane_kind kinds[ROUND_SIZE - 3] = {UPRIGHT, UPRIGHT, ALONG_OTHER_EDGE,
                                                          ALONG_OTHER_EDGE, THROUGH_OTHER_CORNER};
    zp_splitter candidates[ROUND_SIZE];
    for (int i = 0; i < ROUND_SIZE; i++)
        candidates[i] = zp_splitter_in(i < 3 ? plane_across(scores, i)
                                             : plane_through_edge(scores, kinds[i - 3]),
                                       NULL, scores->sample.smallest);
    score_candidates(scores, candidates);
}

static void try_edges(search *scores)
{
    static const edge_plane_kind kinds[ROUND_SIZE] = {
        UPRIGHT,          UPRIGHT,          ALONG_OTHER_EDGE,     ALONG_OTHER_EDGE,
        ALONG_OTHER_EDGE, ALONG_OTHER_EDGE, THROUGH_OTHER_CORNER, THROUGH_OTHER_CORNER};
    zp_splitter candidates[ROUND_SIZE];
    for (int i = 0; i < ROUND_SIZE; i++)
        candidates[i] =
            zp_splitter_in(plane_through_edge(scores, kinds[i]), NULL, scores->sample.smallest);
    score_candidates(scores, candidates);
}

/* A plane cuts about the square root of a surface's fragments, so a sample of that order shows it
 * cutting a few. `room` is for LARGEST_SAMPLE. */
static zp_fragment_list sample_of(const zp_fragment_list *list, zp_random *random,
                                  zp_fragment **room)
{
    const uint32_t wanted = (uint32_t)ZP_MIN(10 * sqrt((double)list->count), LARGEST_SAMPLE);
    if (wanted >= list->count)
        return *list;
    for (uint32_t i = 0; i < wanted; i++)
        room[i] = list->items[spread_over(list, i, wanted,
                                          zp_random_below(random, (uint32_t)list->count))];
    return (zp_fragment_list){room, wanted, LARGEST_SAMPLE, list->smallest, list->largest};
}

/* Whether each side is sure to get less than the whole list. Scoring may be too rough to tell. */
static bool makes_progress(const zp_fragment_list *list, const zp_splitter *splitter)
{
    bool seen[ZP_SPANNING + 1] = {[ZP_COPLANAR] = splitter->fragment != NULL};
    for (size_t i = 0; !seen[ZP_COPLANAR] && !(seen[ZP_FRONT] && seen[ZP_BACK]); i++) {
        if (i == list->count)
            return false;
        seen[zp_fast_classify(list->items[i], splitter)] = true;
    }
    return true;
}

static zp_splitter choose_by_scoring(const zp_fragment_list *list)
{
    zp_fragment *room[LARGEST_SAMPLE];
    search scores = {
        .count = (double)list->count,
        .random = {(uint64_t)list->items[0]->polygon << 32 | list->count},
        .lowest_cost = INFINITY,
    };
    scores.sample = sample_of(list, &scores.random, room);

    try_faces(&scores);
    const zp_splitter best_of_faces = scores.best;
    if (scores.best_cuts || list->count >= FEWEST_TO_BALANCE)
        try_axes_and_edges(&scores);
    /* The longer the list, the more a good choice saves, and the less a sample costs beside it. */
    for (uint64_t size = FEWEST_FOR_MORE_ROUNDS; size <= list->count && !is_decided(&scores);
         size *= 4) {
        try_edges(&scores);
        if (size > FEWEST_FOR_MORE_ROUNDS) {
            try_axes_and_edges(&scores);
            try_faces(&scores);
        }
    }
    return makes_progress(&scores.sample, &scores.best) ? scores.best : best_of_faces;
}

/* A cut across a polygon is only as precise as its far ends. So a vast ground that small things
 * stand on must not be cut by their planes, and goes first. Returns the count if there is none. */
static size_t find_vast_face(const zp_fragment_list *list)
{
    const double vast = 1e8 * list->smallest;
    if (list->largest < vast)
        return list->count;
    size_t small = 0;
    while (list->items[small]->size > list->smallest)
        small++;
    for (size_t i = 0; i < list->count; i++) {
        const zp_fragment *face = list->items[i];
        const double distance =
            zp_plane_distance(face->plane, list->items[small]->vertices[0].position);
        if (face->size >= vast && fabs(distance) < 1e-6 * face->size)
            return i;
    }
    return list->count;
}

/* `context` is the scene. Each side of the splitter gets fewer fragments than the list has, so the
 * build ends. */
static zp_splitter choose_best(const zp_fragment_list *list, const void *context)
{
    const zp_scene *scene = context;
    const size_t vast = find_vast_face(list);
    if (vast < list->count)
        return zp_splitter_along(list, vast);
    if (list->count == 1)
        return zp_choose_first(list, NULL);
    if (list->count < FEWEST_TO_SCORE || scene->polygons.count <= TEXTBOOK_POLYGONS)
        return zp_choose_fewest_splits(list, NULL);
    return choose_by_scoring(list);
}

zp_splitter_rule zp_best_splitter_rule(const zp_scene *scene)
{
    return (zp_splitter_rule){choose_best, scene};
}
