/* Most edges of a mesh lie between two polygons that go on smoothly. The rest are candidates. Other
 * edges may run along a candidate, at a T-junction, a sliver or a touching solid, so it is cut
 * where they start and end, and each part is judged with all the polygons that meet there. */
#include "vector/strokes/feature_edges.h"

#include "core/base/parallel.h"

/* An edge that runs along part of a candidate. */
typedef struct overlap {
    uint32_t candidate;
    zp_star_corner edge;
    zp_interval part;
} overlap;

typedef ZP_ARRAY(overlap) overlap_array;

typedef struct edge_finder {
    const zp_line_rule *rule;
    const zp_scene *scene;
    /* An edge is a list of polygons' sides, and goes by the first. These are indexed by corner. */
    zp_star_corner *next_side; /* the last has ZP_NONE as its corner */
    bool *starts_edge;

    ZP_ARRAY(zp_star_corner) candidates;
    zp_capsule_array capsules;
    zp_capsule_tree tree;
    overlap_array *found; /* by each thread */
    overlap_array overlaps;

    ZP_ARRAY(double) breaks; /* this and the rest are scratch */
    overlap_array active;
    ZP_ARRAY(zp_star_corner) sides;
    zp_index_array polygons;
} edge_finder;

static void link_sides(void *user, const zp_star *star)
{
    const edge_finder *work = user;
    for (size_t first = 0, end; first < 2 * (size_t)star->count; first = end) {
        end = zp_keyed_run_end(star->spokes, first, 2 * (size_t)star->count);
        if (star->spokes[first].key <= star->vertex) /* its other end sees to it */
            continue;
        zp_star_corner next = {ZP_NONE, ZP_NONE};
        for (size_t i = end; i-- > first;) {
            const zp_star_corner side = zp_spoke_start(star, star->spokes[i].item);
            work->next_side[side.corner] = next;
            next = side;
        }
        work->starts_edge[next.corner] = true;
    }
}

static zp_range sides_of(const edge_finder *work, uint32_t polygon)
{
    return zp_corners_of(work->scene, (zp_range){polygon, polygon + 1});
}

static bool is_candidate(const edge_finder *work, zp_star_corner edge)
{
    bool goes_on = false;
    for (zp_star_corner other = work->next_side[edge.corner]; other.corner != ZP_NONE;
         other = work->next_side[other.corner]) {
        const zp_joint joint = zp_joint_between(work->rule, edge, other);
        if (joint == ZP_JOINT_OTHER)
            return true;
        goes_on |= joint == ZP_JOINT_SMOOTH;
    }
    return !goes_on;
}

static zp_winged_edge bare_edge(const zp_scene *scene, zp_star_corner side)
{
    const uint32_t *vertices = scene->corners.items;
    return (zp_winged_edge){
        .ends = {vertices[side.corner], vertices[zp_corner_after(scene, side)]}};
}

static bool list_candidates(edge_finder *work, zp_error *error)
{
    for (uint32_t polygon = 0; polygon < work->scene->polygons.count; polygon++) {
        const zp_range sides = sides_of(work, polygon);
        for (zp_star_corner edge = {polygon, sides.begin}; edge.corner < sides.end; edge.corner++) {
            if (!work->starts_edge[edge.corner] || !is_candidate(work, edge))
                continue;
            const zp_winged_edge bare = bare_edge(work->scene, edge);
            zp_capsule capsule = zp_polygon_side(work->scene, edge);
            capsule.radius = zp_edge_tolerance(work->rule->view, bare.ends);
            if (!ZP_PUSH(work->candidates, edge, error) || !ZP_PUSH(work->capsules, capsule, error))
                return false;
        }
    }
    return true;
}

/* Is all of a segment that is beside a capsule within it, and more than a point? */
static bool runs_along(const zp_capsule *capsule, const zp_capsule *segment, zp_interval *part)
{
    const zp_vec3 run = zp_sub(capsule->to, capsule->from);
    const zp_vec3 from = zp_sub(segment->from, capsule->from),
                  to = zp_sub(segment->to, capsule->from);
    const double length = zp_length(run);
    const double start = zp_dot(from, run) / (length * length),
                 end = zp_dot(to, run) / (length * length);
    *part = (zp_interval){fmax(fmin(start, end), 0), fmin(fmax(start, end), 1)};
    if (!((part->end - part->start) * length > capsule->radius))
        return false;
    for (int i = 0; i < 2; i++) {
        const double t = i ? part->end : part->start;
        const zp_vec3 beside = zp_lerp(from, to, (t - start) / (end - start));
        if (zp_length(zp_add_scaled(beside, run, -t)) > capsule->radius)
            return false;
    }
    return true;
}

static bool search_along(const edge_finder *work, zp_star_corner edge, zp_index_array *nearby,
                         zp_share *share)
{
    const zp_capsule segment = zp_polygon_side(work->scene, edge);
    bool ok = zp_capsules_along(&work->tree, segment.from, segment.to, 0, nearby, share->error);
    for (size_t i = 0; ok && i < nearby->count; i++) {
        overlap own = {.candidate = nearby->items[i], .edge = edge};
        if (work->candidates.items[own.candidate].corner != edge.corner &&
            runs_along(&work->capsules.items[own.candidate], &segment, &own.part))
            ok = ZP_PUSH(work->found[share->thread], own, share->error);
    }
    return ok;
}

static bool search_polygons(void *context, zp_share *share)
{
    const edge_finder *work = context;
    zp_index_array nearby = {0};
    bool ok = true;
    for (size_t polygon; ok && zp_next_item(share, &polygon);) {
        const zp_range sides = sides_of(work, (uint32_t)polygon);
        for (uint32_t corner = sides.begin; ok && corner < sides.end; corner++)
            if (work->starts_edge[corner])
                ok =
                    search_along(work, (zp_star_corner){(uint32_t)polygon, corner}, &nearby, share);
    }
    free(nearby.items);
    return ok;
}

static int by_candidate_and_start(const void *left, const void *right)
{
    const overlap *a = left, *b = right;
    return a->candidate != b->candidate     ? ZP_COMPARE(a->candidate, b->candidate)
           : a->part.start != b->part.start ? ZP_COMPARE(a->part.start, b->part.start)
                                            : ZP_COMPARE(a->edge.corner, b->edge.corner);
}

static bool find_overlaps(edge_finder *work, zp_error *error)
{
    const int threads = work->rule->view->threads;
    work->found = zp_alloc_zeroed((size_t)threads, sizeof *work->found, error);
    bool ok = work->found && ZP_RESERVE(work->overlaps, 1, error) &&
              zp_capsule_tree_build(&work->tree, work->capsules.items, work->capsules.count, true,
                                    error) &&
              zp_parallel_for(threads, work->scene->polygons.count, ZP_ITEMS_A_CHUNK,
                              search_polygons, work, error);
    for (int thread = 0; work->found && thread < threads; thread++) {
        for (size_t i = 0; ok && i < work->found[thread].count; i++)
            ok = ZP_PUSH(work->overlaps, work->found[thread].items[i], error);
        free(work->found[thread].items);
    }
    free(work->found);
    zp_capsule_tree_free(&work->tree);
    if (ok)
        qsort(work->overlaps.items, work->overlaps.count, sizeof(overlap), by_candidate_and_start);
    return ok;
}

/* Lists where each part of a candidate ends. Places that only rounding parts are one. */
static bool find_breaks(edge_finder *work, const zp_capsule *capsule, const overlap *overlaps,
                        size_t count, zp_error *error)
{
    if (!ZP_RESERVE(work->breaks, 2 * count + 1, error))
        return false;
    double *breaks = work->breaks.items;
    for (size_t i = 0; i < count; i++) {
        breaks[2 * i] = overlaps[i].part.start;
        breaks[2 * i + 1] = overlaps[i].part.end;
    }
    zp_sort_numbers(breaks, 2 * count);
    const double shortest = 2 * capsule->radius / zp_length(zp_sub(capsule->to, capsule->from));
    size_t kept = 0;
    for (size_t i = 0; i < 2 * count; i++)
        if (breaks[i] > (kept ? breaks[kept - 1] : 0) + shortest && breaks[i] < 1 - shortest)
            breaks[kept++] = breaks[i];
    breaks[kept++] = 1;
    work->breaks.count = kept;
    return true;
}

static bool add_sides(edge_finder *work, zp_star_corner edge, zp_error *error)
{
    for (zp_star_corner side = edge; side.corner != ZP_NONE; side = work->next_side[side.corner])
        if (!ZP_PUSH(work->sides, side, error) || !ZP_PUSH(work->polygons, side.polygon, error))
            return false;
    return true;
}

/* Lists the sides at a place along a candidate, and forgets the overlaps that end before it. */
static bool gather_sides(edge_finder *work, uint32_t candidate, double place, zp_error *error)
{
    work->sides.count = work->polygons.count = 0;
    bool ok = add_sides(work, work->candidates.items[candidate], error);
    size_t kept = 0;
    for (size_t i = 0; ok && i < work->active.count; i++)
        if (work->active.items[i].part.end >= place) {
            work->active.items[kept++] = work->active.items[i];
            ok = add_sides(work, work->active.items[i].edge, error);
        }
    work->active.count = kept;
    return ok;
}

static bool visit_parts(edge_finder *work, uint32_t candidate, const overlap *overlaps,
                        size_t count, zp_edge_visitor *visit, void *user, zp_error *error)
{
    const zp_capsule *capsule = &work->capsules.items[candidate];
    if (!find_breaks(work, capsule, overlaps, count, error))
        return false;
    zp_winged_edge edge = bare_edge(work->scene, work->candidates.items[candidate]);
    work->active.count = 0;
    for (size_t i = 0, next = 0; i < work->breaks.count; i++) {
        edge.part = (zp_interval){edge.part.end, work->breaks.items[i]};
        const double middle = (edge.part.start + edge.part.end) / 2;
        for (; next < count && overlaps[next].part.start <= middle; next++)
            if (!ZP_PUSH(work->active, overlaps[next], error))
                return false;
        if (!gather_sides(work, candidate, middle, error))
            return false;
        edge.polygons = work->polygons.items;
        edge.polygon_count = work->polygons.count;
        edge.role =
            zp_role_of_edge(work->rule, capsule, zp_lerp(capsule->from, capsule->to, middle),
                            work->sides.items, work->sides.count);
        if ((edge.role.solid || edge.role.dashed) && !visit(user, &edge, error))
            return false;
    }
    return true;
}

bool zp_visit_feature_edges(const zp_line_rule *rule, zp_edge_visitor *visit, void *user,
                            zp_error *error)
{
    const zp_scene *scene = rule->view->scene;
    edge_finder work = {.rule = rule,
                        .scene = scene,
                        .next_side = zp_alloc(scene->corners.count, sizeof *work.next_side, error),
                        .starts_edge =
                            zp_alloc_zeroed(scene->corners.count, sizeof *work.starts_edge, error)};
    const zp_star_visitor linker = {.visit = link_sides, .user = &work};
    bool ok = work.next_side && work.starts_edge &&
              zp_visit_stars(scene, (zp_range){0, (uint32_t)scene->polygons.count},
                             (zp_range){0, (uint32_t)scene->positions.count}, &linker,
                             rule->view->threads, error) &&
              list_candidates(&work, error) && find_overlaps(&work, error);
    size_t end = 0;
    for (uint32_t candidate = 0; ok && candidate < work.candidates.count; candidate++) {
        const size_t first = end;
        while (end < work.overlaps.count && work.overlaps.items[end].candidate == candidate)
            end++;
        ok = visit_parts(&work, candidate, &work.overlaps.items[first], end - first, visit, user,
                         error);
    }
    free(work.next_side);
    free(work.starts_edge);
    free(work.candidates.items);
    free(work.capsules.items);
    free(work.overlaps.items);
    free(work.breaks.items);
    free(work.active.items);
    free(work.sides.items);
    free(work.polygons.items);
    return ok;
}
