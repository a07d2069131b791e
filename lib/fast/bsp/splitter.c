#include "fast/bsp/splitter.h"

#include "core/base/random.h"
#include "fast/bsp/scoring.h"

enum {
    TEXTBOOK_POLYGONS = 48, /* a scene of no more is split by the textbook's rule throughout */
    FEWEST_FOR_A_CONTEST = 4,
    FEWEST_TO_BALANCE = 13, /* fewer may form a chain of nodes, if that spares a cut */
    FEWEST_FOR_MORE_HEATS = 16,
    LARGEST_SAMPLE = 1024,
    HEAT_SIZE = ZP_BSP_SURVEY_WIDTH,
};

static zp_bsp_splitter splitter_from_face(const zp_bsp_job *job, const zp_bsp_list *list,
                                          size_t index)
{
    const zp_bsp_fragment *face = list->items[index];
    return zp_bsp_splitter_of(job->planes[face->polygon], face, list->smallest);
}

/* The textbook's rule: the face that cuts fewest, then the most even split, then the first. */
static zp_bsp_splitter best_face(const zp_bsp_job *job, const zp_bsp_list *list)
{
    const uint64_t unbeatable = list->count / 2;
    uint64_t lowest = UINT64_MAX;
    size_t best = 0;
    for (size_t i = 0; i < list->count && lowest > unbeatable; i++) {
        const zp_bsp_splitter splitter = splitter_from_face(job, list, i);
        uint64_t sides[ZP_BSP_SPANNING + 1] = {0};
        for (size_t k = 0; k < list->count; k++)
            sides[zp_bsp_classify(job, list->items[k], &splitter)]++;
        const uint64_t cost =
            sides[ZP_BSP_SPANNING] * list->count + ZP_MAX(sides[ZP_BSP_FRONT], sides[ZP_BSP_BACK]);
        if (cost < lowest) {
            lowest = cost;
            best = i;
        }
    }
    return splitter_from_face(job, list, best);
}

/* That rule is too slow for a large scene, and makes a convex mesh one long chain, since each face
 * has all the others behind it. So there, planes of several kinds are drawn by lot and tried on a
 * sample of the fragments, a heat at a time. */
typedef struct contest {
    const zp_bsp_job *job;
    zp_bsp_list sample;
    double count; /* of the whole list */
    zp_random random;
    zp_bsp_splitter winner;
    double lowest_price;
    bool winner_cuts;
} contest;

/* A splitter settles the order of every pair of fragments that it parts. Its price is the work that
 * it causes for each such pair. The weights are those that gave the fewest fragments in trials. */
static double price_of(const contest *game, const zp_bsp_tally *sides, bool is_face)
{
    const double work_to_sort = 0.02, work_to_cut = 1, worth_of_parting = 0.5;
    const double scale = game->count / game->sample.count;
    const double on = is_face ? 1 + ZP_MAX(sides->on - 1, 0) * scale : sides->on * scale;
    const double pairs =
        worth_of_parting * sides->front * sides->back * scale * scale + on * (game->count - on / 2);
    const double work = work_to_cut * sides->spanning * scale + work_to_sort * game->count;
    return pairs > 0 ? work / pairs : INFINITY;
}

/* No splitter can do much better than to halve the list without a cut. */
static bool is_decided(const contest *game)
{
    const double half = game->sample.count / 2.0, near_enough = 1.5;
    const zp_bsp_tally ideal = {.front = half, .back = half};
    return game->lowest_price <= near_enough * price_of(game, &ideal, false);
}

static void run_heat(contest *game, const zp_bsp_splitter *entrants)
{
    zp_bsp_tally tallies[HEAT_SIZE];
    zp_bsp_survey(game->job, &game->sample, entrants, tallies);
    for (int i = 0; i < HEAT_SIZE; i++) {
        const double price = price_of(game, &tallies[i], entrants[i].face);
        if (price < game->lowest_price) {
            game->lowest_price = price;
            game->winner = entrants[i];
            game->winner_cuts = tallies[i].spanning > 0;
        }
    }
}

/* Place `index` of `wanted` that are spread evenly over the list; `phase` is below its count. */
static size_t spread_over(const zp_bsp_list *list, uint32_t index, uint32_t wanted, uint32_t phase)
{
    return (size_t)(((uint64_t)index * list->count + phase) / wanted);
}

static void try_faces(contest *game)
{
    const uint32_t phase = zp_random_below(&game->random, game->sample.count);
    zp_bsp_splitter entrants[HEAT_SIZE];
    for (uint32_t i = 0; i < HEAT_SIZE; i++)
        entrants[i] = splitter_from_face(game->job, &game->sample,
                                         spread_over(&game->sample, i, HEAT_SIZE, phase));
    run_heat(game, entrants);
}

/* An edge of some fragment. */
typedef struct hinge {
    zp_vec3 start, run;
    uint32_t polygon;
} hinge;

static inline hinge any_hinge(contest *game)
{
    const zp_bsp_fragment *fragment =
        game->sample.items[zp_random_below(&game->random, game->sample.count)];
    const uint32_t corner = zp_random_below(&game->random, fragment->corner_count);
    const zp_vec3 start =
        fragment->corners[corner ? corner - 1 : fragment->corner_count - 1u].position;
    return (hinge){start, zp_sub(fragment->corners[corner].position, start), fragment->polygon};
}

/* Through the middle one of three corners, which tends to halve the list. */
static zp_plane plane_across(contest *game, int axis)
{
    const zp_vec3 a = any_hinge(game).start, b = any_hinge(game).start, c = any_hinge(game).start;
    const double x = zp_component(a, axis), y = zp_component(b, axis), z = zp_component(c, axis);
    return (zp_plane){zp_unit_axis(axis), (x < y) == (y < z) ? b : (y < x) == (x < z) ? a : c};
}

/* A plane through an edge spares the fragments along it, and often a whole seam of the mesh. */
typedef enum lean {
    UPRIGHT, /* to the edge's face: halves cones, cylinders and fans at any tilt */
    ALONG_OTHER_EDGE,
    THROUGH_OTHER_CORNER,
} lean;

static zp_plane plane_through_edge(contest *game, lean way)
{
    const hinge edge = any_hinge(game);
    zp_vec3 toward = game->job->planes[edge.polygon].normal;
    if (way == ALONG_OTHER_EDGE)
        toward = any_hinge(game).run;
    else if (way == THROUGH_OTHER_CORNER)
        toward = zp_sub(any_hinge(game).start, edge.start);
    const zp_vec3 normal = zp_unit(zp_cross(edge.run, toward));
    return (zp_plane){zp_is_zero(normal) ? zp_unit_axis(0) : normal, edge.start};
}

static void try_axes_and_edges(contest *game)
{
    static const lean ways[HEAT_SIZE - 3] = {UPRIGHT, UPRIGHT, ALONG_OTHER_EDGE, ALONG_OTHER_EDGE,
                                             THROUGH_OTHER_CORNER};
    zp_bsp_splitter entrants[HEAT_SIZE];
    for (int i = 0; i < HEAT_SIZE; i++)
        entrants[i] = zp_bsp_splitter_of(i < 3 ? plane_across(game, i)
                                               : plane_through_edge(game, ways[i - 3]),
                                         NULL, game->sample.smallest);
    run_heat(game, entrants);
}

static void try_edges(contest *game)
{
    static const lean ways[HEAT_SIZE] = {
        UPRIGHT,          UPRIGHT,          ALONG_OTHER_EDGE,     ALONG_OTHER_EDGE,
        ALONG_OTHER_EDGE, ALONG_OTHER_EDGE, THROUGH_OTHER_CORNER, THROUGH_OTHER_CORNER};
    zp_bsp_splitter entrants[HEAT_SIZE];
    for (int i = 0; i < HEAT_SIZE; i++)
        entrants[i] =
            zp_bsp_splitter_of(plane_through_edge(game, ways[i]), NULL, game->sample.smallest);
    run_heat(game, entrants);
}

/* A plane cuts about the square root of a surface's fragments, so a sample of that order shows it
 * cutting a few. `room` is for LARGEST_SAMPLE. */
static zp_bsp_list sample_of(const zp_bsp_list *list, zp_random *random, zp_bsp_fragment **room)
{
    const uint32_t wanted = (uint32_t)ZP_MIN(10 * sqrt(list->count), LARGEST_SAMPLE);
    if (wanted >= list->count)
        return *list;
    for (uint32_t i = 0; i < wanted; i++)
        room[i] = list->items[spread_over(list, i, wanted, zp_random_below(random, list->count))];
    return (zp_bsp_list){room, wanted, LARGEST_SAMPLE, list->smallest, list->largest};
}

/* Whether each side is sure to get less than the whole list. A survey may be too rough to tell. */
static bool makes_progress(const zp_bsp_job *job, const zp_bsp_list *list,
                           const zp_bsp_splitter *splitter)
{
    bool seen[ZP_BSP_SPANNING + 1] = {[ZP_BSP_ON] = splitter->face != NULL};
    for (size_t i = 0; !seen[ZP_BSP_ON] && !(seen[ZP_BSP_FRONT] && seen[ZP_BSP_BACK]); i++) {
        if (i == list->count)
            return false;
        seen[zp_bsp_classify(job, list->items[i], splitter)] = true;
    }
    return true;
}

static zp_bsp_splitter hold_contest(const zp_bsp_job *job, const zp_bsp_list *list)
{
    zp_bsp_fragment *room[LARGEST_SAMPLE];
    contest game = {
        .job = job,
        .count = list->count,
        .random = {(uint64_t)list->items[0]->polygon << 32 | list->count},
        .lowest_price = INFINITY,
    };
    game.sample = sample_of(list, &game.random, room);

    try_faces(&game);
    const zp_bsp_splitter best_of_faces = game.winner;
    if (game.winner_cuts || list->count >= FEWEST_TO_BALANCE)
        try_axes_and_edges(&game);
    /* The longer the list, the more a good choice saves, and the less a sample costs beside it. */
    for (uint64_t size = FEWEST_FOR_MORE_HEATS; size <= list->count && !is_decided(&game);
         size *= 4) {
        try_edges(&game);
        if (size > FEWEST_FOR_MORE_HEATS) {
            try_axes_and_edges(&game);
            try_faces(&game);
        }
    }
    return makes_progress(job, &game.sample, &game.winner) ? game.winner : best_of_faces;
}

/* A cut across a polygon is only as precise as its far ends. So a vast ground that small things
 * stand on must not be cut by their planes, and goes first. Returns the count if there is none. */
static size_t find_vast_face(const zp_bsp_job *job, const zp_bsp_list *list)
{
    const double vast = 1e8 * list->smallest;
    if (list->largest < vast)
        return list->count;
    size_t small = 0;
    while (list->items[small]->size > list->smallest)
        small++;
    for (size_t i = 0; i < list->count; i++) {
        const zp_bsp_fragment *face = list->items[i];
        const double distance =
            zp_plane_distance(&job->planes[face->polygon], list->items[small]->corners[0].position);
        if (face->size >= vast && fabs(distance) < 1e-6 * face->size)
            return i;
    }
    return list->count;
}

zp_bsp_splitter zp_bsp_choose_splitter(const zp_bsp_job *job, const zp_bsp_list *list)
{
    const size_t vast = find_vast_face(job, list);
    if (vast < list->count)
        return splitter_from_face(job, list, vast);
    if (list->count == 1)
        return splitter_from_face(job, list, 0);
    if (list->count < FEWEST_FOR_A_CONTEST || job->scene->polygons.count <= TEXTBOOK_POLYGONS)
        return best_face(job, list);
    return hold_contest(job, list);
}
