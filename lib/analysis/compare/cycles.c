/* The rings in a precedence graph. */
#include <string.h>

#include "analysis/compare/precedence.h"

/* Strongly connected components (Tarjan, 1972). A depth-first search numbers the polygons as it
 * meets them. One that cannot get back to an earlier, still open polygon heads a component, which
 * is all that has been opened since. The path is an array, since it can be as long as the scene. */
typedef struct step {
    uint32_t polygon, earliest; /* the lowest number that it can get back to */
    size_t next_link;
} step;

typedef struct search {
    zp_precedence *graph;
    uint32_t *numbers; /* from 1; 0: not met yet */
    uint32_t *open;
    step *path;
    uint32_t met, open_count, depth, component_count;
} search;

static void enter(search *at, uint32_t polygon)
{
    at->numbers[polygon] = ++at->met;
    at->open[at->open_count++] = polygon;
    at->graph->components[polygon] = ZP_NONE;
    at->path[at->depth++] = (step){polygon, at->met, at->graph->starts[polygon]};
}

static void leave(search *at)
{
    const step last = at->path[--at->depth];
    if (last.earliest < at->numbers[last.polygon]) {
        step *before = &at->path[at->depth - 1];
        before->earliest = ZP_MIN(before->earliest, last.earliest);
        return;
    }
    uint32_t member;
    do {
        member = at->open[--at->open_count];
        at->graph->components[member] = at->component_count;
    } while (member != last.polygon);
    at->component_count++;
}

static void search_from(search *at, uint32_t root)
{
    const zp_precedence *graph = at->graph;
    enter(at, root);
    while (at->depth > 0) {
        step *last = &at->path[at->depth - 1];
        if (last->next_link == graph->starts[last->polygon + 1]) {
            leave(at);
            continue;
        }
        const zp_link *link = &graph->links[last->next_link++];
        if (link->crosses)
            continue;
        if (at->numbers[link->to] == 0)
            enter(at, link->to);
        else if (graph->components[link->to] == ZP_NONE)
            last->earliest = ZP_MIN(last->earliest, at->numbers[link->to]);
    }
}

bool zp_find_components(zp_precedence *graph, zp_error *error)
{
    const uint32_t count = graph->polygon_count;
    graph->components = zp_alloc(count, sizeof *graph->components, error);
    search at = {.graph = graph,
                 .numbers = zp_alloc_zeroed(count, sizeof *at.numbers, error),
                 .open = zp_alloc(count, sizeof *at.open, error),
                 .path = zp_alloc(count, sizeof *at.path, error)};
    const bool ok = graph->components && at.numbers && at.open && at.path;
    for (uint32_t root = 0; ok && root < count; root++)
        if (at.numbers[root] == 0)
            search_from(&at, root);
    free(at.numbers);
    free(at.open);
    free(at.path);
    return ok;
}

/* Breadth first, until `to` has a polygon `before` it. */
static void search_breadth_first(const zp_precedence *graph, uint32_t from, uint32_t to,
                                 uint32_t *before, uint32_t *queue)
{
    memset(before, 0xff, graph->polygon_count * sizeof *before);
    queue[0] = before[from] = from;
    for (size_t head = 0, tail = 1; head < tail && before[to] == ZP_NONE; head++)
        for (size_t i = graph->starts[queue[head]]; i < graph->starts[queue[head] + 1]; i++) {
            const zp_link *link = &graph->links[i];
            if (link->crosses || before[link->to] != ZP_NONE ||
                graph->components[link->to] != graph->components[to])
                continue;
            before[link->to] = link->from;
            queue[tail++] = link->to;
        }
}

uint32_t *zp_find_path(const zp_precedence *graph, uint32_t from, uint32_t to, size_t *length,
                       zp_error *error)
{
    uint32_t *before = zp_alloc(graph->polygon_count, sizeof *before, error);
    uint32_t *path = before ? zp_alloc(graph->polygon_count, sizeof *path, error) : NULL;
    if (path) {
        search_breadth_first(graph, from, to, before, path);
        *length = 0;
        for (uint32_t at = to; at != from && at != ZP_NONE; at = before[at])
            path[(*length)++] = at;
        path[(*length)++] = from;
    }
    free(before);
    return path;
}
