/* A BSP painter of your own. You build and walk the tree; zpaint projects and paints its fragments,
 * and counts the wrong pixels. Try another splitter, or leave out the splitting. */
#include <math.h>
#include <stdlib.h>

#include <zpaint/zpaint.h>

/* A convex part of one of the scene's polygons, in a linked list. */
typedef struct fragment {
    struct fragment *next;
    uint32_t polygon;
    zp_plane plane;
    size_t count;
    zp_vec3 vertices[];
} fragment;

typedef struct fragment_list {
    fragment *first, *last;
} fragment_list;

typedef struct node {
    fragment_list coplanar; /* the first is the splitter */
    struct node *front, *back;
} node;

static void *allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        abort();
    return memory;
}

static fragment *new_fragment(uint32_t polygon, zp_plane plane, size_t room)
{
    fragment *made = allocate(sizeof *made + room * sizeof(zp_vec3));
    made->polygon = polygon;
    made->plane = plane;
    return made;
}

static void append(fragment_list *list, fragment *last)
{
    last->next = NULL;
    *(list->last ? &list->last->next : &list->first) = last;
    list->last = last;
}

/* Above 0 in front of the plane. The plane has a thickness, which suits scenes near the origin. */
static double distance(const zp_plane *plane, zp_vec3 p)
{
    const zp_vec3 n = plane->normal, o = plane->point;
    const double exact = n.x * (p.x - o.x) + n.y * (p.y - o.y) + n.z * (p.z - o.z);
    return fabs(exact) < 1e-9 ? 0 : exact;
}

static void split(fragment *whole, const zp_plane *plane, fragment_list *front, fragment_list *back)
{
    fragment *ahead = new_fragment(whole->polygon, whole->plane, 2 * whole->count);
    fragment *behind = new_fragment(whole->polygon, whole->plane, 2 * whole->count);
    for (size_t i = 0; i < whole->count; i++) {
        const zp_vec3 a = whole->vertices[i], b = whole->vertices[(i + 1) % whole->count];
        const double from = distance(plane, a), to = distance(plane, b);
        if (from >= 0)
            ahead->vertices[ahead->count++] = a;
        if (from <= 0)
            behind->vertices[behind->count++] = a;
        if (from * to < 0) {
            const double t = from / (from - to);
            ahead->vertices[ahead->count++] = behind->vertices[behind->count++] =
                (zp_vec3){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
        }
    }
    append(front, ahead);
    append(back, behind);
    free(whole);
}

/* Polygons that tie have the very same plane, although rounding may have left their vertices off
 * it. */
static bool is_same_plane(const zp_plane *a, const zp_plane *b)
{
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z &&
           a->point.x == b->point.x && a->point.y == b->point.y && a->point.z == b->point.z;
}

static node *build(fragment *first, zp_build_stats *stats)
{
    if (!first)
        return NULL;
    const zp_plane splitter = first->plane;
    node *made = allocate(sizeof *made);
    fragment_list front = {0}, back = {0};
    for (fragment *each = first, *next; each; each = next) {
        next = each->next;
        bool any_ahead = false, any_behind = false;
        for (size_t i = 0; i < each->count && !is_same_plane(&each->plane, &splitter); i++) {
            any_ahead |= distance(&splitter, each->vertices[i]) > 0;
            any_behind |= distance(&splitter, each->vertices[i]) < 0;
        }
        if (any_ahead && any_behind) {
            split(each, &splitter, &front, &back);
            stats->fragments++;
        } else {
            append(any_ahead ? &front : any_behind ? &back : &made->coplanar, each);
        }
    }
    stats->nodes++;
    made->front = build(front.first, stats);
    made->back = build(back.first, stats);
    return made;
}

static void release(void *state)
{
    node *tree = state;
    if (!tree)
        return;
    for (fragment *each = tree->coplanar.first, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    release(tree->front);
    release(tree->back);
    free(tree);
}

static bool prepare(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error)
{
    (void)desc;
    fragment_list all = {0};
    bool ok = true;
    for (uint32_t polygon = 0; ok && polygon < zp_scene_get_info(scene).polygons; polygon++) {
        const uint32_t count = zp_scene_get_polygon(scene, polygon).corner_count;
        fragment *whole = new_fragment(polygon, (zp_plane){0}, count);
        for (uint32_t i = 0; i < count; i++)
            whole->vertices[whole->count++] = zp_scene_polygon_corner(scene, polygon, i);
        ok = zp_scene_polygon_plane(scene, polygon, &whole->plane, error);
        append(&all, whole);
    }
    *state = build(all.first, stats);
    if (!ok)
        release(*state);
    return ok;
}

/* From back to front. With `only` other than ZP_NONE, just the fragments of that polygon. */
static bool walk(const void *state, const zp_view *view, uint32_t only, zp_draw_list *list,
                 zp_error *error)
{
    const node *tree = state;
    if (!tree)
        return true;
    const bool eye_in_front = zp_view_is_in_front_of(view, &tree->coplanar.first->plane);
    bool ok = walk(eye_in_front ? tree->back : tree->front, view, only, list, error);
    for (const fragment *each = tree->coplanar.first; ok && each; each = each->next)
        if (only == ZP_NONE || only == each->polygon)
            ok = zp_draw_list_add_part(list, view, each->polygon, each->vertices, each->count,
                                       error);
    return ok && walk(eye_in_front ? tree->front : tree->back, view, only, list, error);
}

static bool order(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    return walk(state, view, ZP_NONE, list, error);
}

static const zp_backend my_bsp = {
    .name = "my-bsp",
    .cuts_polygons = true,
    .prepare = prepare,
    .release = release,
    .order = order,
    .pieces_of = walk, /* so that rounding along a split is not held against it */
};

int main(int argc, char **argv)
{
    zp_error error;
    zp_scene *scene = zp_scene_open(argc > 1 ? argv[1] : "demo:cycle", &error);
    zp_renderer *renderer =
        scene ? zp_renderer_create(scene, &(zp_renderer_desc){.backend = &my_bsp}, &error) : NULL;
    const zp_renderer *const renderers[] = {renderer};
    zp_comparison *comparison =
        renderer
            ? zp_compare(&(zp_compare_desc){.renderers = renderers, .renderer_count = 1}, &error)
            : NULL;
    const zp_verdict *verdict = comparison ? &comparison->verdicts[0] : NULL;
    const bool ok = verdict && zp_image_save(verdict->image, "own-bsp.png", NULL, &error);
    if (ok)
        printf("%zu fragments in %zu nodes, %zu wrong pixels\n", verdict->build.fragments,
               verdict->build.nodes, verdict->wrong_pixels);
    else
        fprintf(stderr, "%s\n", error.message);
    zp_comparison_destroy(comparison);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return ok ? 0 : 1;
}
