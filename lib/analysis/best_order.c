/* The best order of whole polygons: a topological order of the precedence graph's components.
 *
 * Such an order follows every edge that is not in a ring, which leaves no pixel to blame on a sort
 * key. Many orders do. This starts from the painter's, moves back what it must, and then sifts each
 * polygon to where it loses the fewest pixels to rings and crossings. That part is a heuristic,
 * since the true least is a minimum feedback arc set. */
#include <zpaint/compare.h>

#include "algorithms/algorithms.h"
#include "analysis/best_order.h"
#include "analysis/compare/precedence.h"
#include "core/base/sort.h"
#include "core/view/draw_list.h"
#include "core/view/sprites.h"

enum { SIFTING_ROUNDS = 4 };

/* A link that may be broken, and the pixels gained by passing its other end. */
typedef struct soft_link {
    double place;
    int64_t gain;
} soft_link;

typedef struct planner {
    zp_precedence graph;
    uint32_t shape_count;
    double *places; /* for each shape; the least is painted first */
    zp_ranked *sorted;
    zp_keyed *incoming; /* the links, by the polygon that they lead to */
    ZP_ARRAY(soft_link) soft_links;
} planner;

/* Makes the places whole numbers, with no ties. */
static void renumber(planner *plan)
{
    for (uint32_t shape = 0; shape < plan->shape_count; shape++)
        plan->sorted[shape] = (zp_ranked){plan->places[shape], shape};
    zp_sort_ranked(plan->sorted, plan->shape_count);
    for (uint32_t rank = 0; rank < plan->shape_count; rank++)
        plan->places[plan->sorted[rank].item] = rank;
}

/* Nothing is lost by drawing a hidden polygon earlier, so even its crossings can be obeyed. */
static bool is_hard_link(const zp_precedence *graph, const zp_link *link)
{
    return !graph->visible[link->from] ||
           (!link->crosses && graph->components[link->from] != graph->components[link->to]);
}

/* Each polygon goes just before the first that must follow it, once that one is settled. */
static bool obey_links(planner *plan, zp_error *error)
{
    const zp_precedence *graph = &plan->graph;
    const uint32_t count = graph->polygon_count;
    zp_keyed *last_first = zp_alloc(2 * (size_t)count, sizeof *last_first, error);
    if (!last_first)
        return false;
    for (uint32_t i = 0; i < count; i++)
        last_first[i] = (zp_keyed){graph->visible[i] ? graph->components[i] : ZP_NONE, i};
    zp_sort_keyed(last_first, last_first + count, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t polygon = last_first[i].item;
        for (size_t at = graph->starts[polygon]; at < graph->starts[polygon + 1]; at++)
            if (is_hard_link(graph, &graph->links[at]))
                plan->places[polygon] =
                    fmin(plan->places[polygon], plan->places[graph->links[at].to] - 1.0 / count);
    }
    free(last_first);
    return true;
}

static int by_link_place(const void *left, const void *right)
{
    const soft_link *a = left, *b = right;
    return ZP_COMPARE(a->place, b->place);
}

/* The middle of the best gap between the soft links from `low` to `high`; `now`, if that is as
 * good.
 */
static double best_place(soft_link *soft_links, size_t count, double low, double high, double now)
{
    qsort(soft_links, count, sizeof *soft_links, by_link_place);
    int64_t score = 0, best_score = 0;
    for (size_t i = 0; i < count && soft_links[i].place < now; i++)
        best_score += soft_links[i].gain;
    double best = now;
    for (size_t i = 0; i <= count; i++) {
        const double from = i > 0 ? fmax(low, soft_links[i - 1].place) : low;
        const double to = i < count ? fmin(high, soft_links[i].place) : high;
        const double middle = (from + to) / 2;
        if (score > best_score && from < middle && middle < to) {
            best_score = score;
            best = middle;
        }
        score += i < count ? soft_links[i].gain : 0;
    }
    return best;
}

static bool sift(planner *plan, uint32_t polygon, const zp_keyed *incoming, size_t incoming_count,
                 zp_error *error)
{
    const zp_precedence *graph = &plan->graph;
    const size_t first = graph->starts[polygon], end = graph->starts[polygon + 1];
    if (!ZP_RESERVE(plan->soft_links, incoming_count + end - first + 1, error))
        return false;
    soft_link *soft_links = plan->soft_links.items;
    size_t count = 0;
    double low = -1, high = plan->shape_count;
    for (size_t i = 0; i < incoming_count; i++) {
        const zp_link *link = &graph->links[incoming[i].item];
        if (is_hard_link(graph, link))
            low = fmax(low, plan->places[link->from]);
        else
            soft_links[count++] = (soft_link){plan->places[link->from], link->pixels};
    }
    for (const zp_link *link = &graph->links[first]; link < &graph->links[end]; link++) {
        if (is_hard_link(graph, link))
            high = fmin(high, plan->places[link->to]);
        else
            soft_links[count++] = (soft_link){plan->places[link->to], -(int64_t)link->pixels};
    }
    plan->places[polygon] = best_place(soft_links, count, low, high, plan->places[polygon]);
    return true;
}

static bool sift_all(planner *plan, zp_error *error)
{
    const zp_precedence *graph = &plan->graph;
    const size_t count = graph->starts[graph->polygon_count];
    if (count > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many overlaps to find the best order");
    zp_keyed *incoming = plan->incoming = zp_alloc(2 * count, sizeof *incoming, error);
    if (!incoming)
        return false;
    for (uint32_t i = 0; i < count; i++)
        incoming[i] = (zp_keyed){graph->links[i].to, i};
    zp_sort_keyed(incoming, incoming + count, count);

    for (int round = 0; round < SIFTING_ROUNDS; round++) {
        renumber(plan);
        for (size_t first = 0, end = 0; first < count; first = end) {
            end = zp_keyed_run_end(incoming, first, count);
            if (!sift(plan, incoming[first].key, &incoming[first], end - first, error))
                return false;
        }
    }
    return true;
}

static bool plan_order(planner *plan, const zp_view *view, zp_error *error)
{
    for (uint32_t shape = 0; shape < plan->shape_count; shape++)
        plan->places[shape] =
            -zp_round_sort_key(view, zp_view_sort_key(view, shape, view->desc.sort_key));
    renumber(plan);
    if (!obey_links(plan, error) || !sift_all(plan, error))
        return false;
    for (uint32_t shape = view->polygon_count; shape < plan->shape_count; shape++) {
        const zp_sprite *sprite = zp_view_sprite(view, shape);
        if (sprite->kind == ZP_SPRITE_EDGE && sprite->polygon != ZP_NONE)
            plan->places[shape] = plan->places[sprite->polygon];
    }
    renumber(plan);
    return true;
}

/* `whole` is NULL, or the view of which this one is a part. */
static bool order(const void *whole, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    zp_truth truth = {0};
    planner plan = {.shape_count = zp_view_shape_count(view)};
    plan.places = zp_alloc(plan.shape_count, sizeof *plan.places, error);
    plan.sorted = zp_alloc(plan.shape_count, sizeof *plan.sorted, error);
    bool ok = plan.places && plan.sorted &&
              zp_truth_find(&truth, view->scene, whole ? whole : &view->desc, error) &&
              zp_precedence_build(&plan.graph, &truth, ZP_LINK_ALL, error) &&
              plan_order(&plan, view, error);
    for (uint32_t rank = 0; ok && rank < plan.shape_count; rank++)
        ok = zp_draw_list_add(list, view, plan.sorted[rank].item, error);
    zp_truth_free(&truth);
    zp_precedence_free(&plan.graph);
    free(plan.places);
    free(plan.sorted);
    free(plan.incoming);
    free(plan.soft_links.items);
    return ok;
}

const zp_backend *zp_backend_best_order(void)
{
    static const zp_backend backend = {.name = "best-order",
                                       .title = "Best order of whole faces",
                                       .sorts_by_key = true,
                                       .order = order};
    return &backend;
}

zp_renderer zp_renderer_for_detail(const zp_renderer *renderer, const zp_view_desc *whole)
{
    zp_renderer own = *renderer;
    if (own.desc.backend == zp_backend_best_order())
        own.state = (void *)whole;
    return own;
}
