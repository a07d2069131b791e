/* One pixel's history: every polygon over it, and when each back end came to it. */
#include <zpaint/explain.h>

#include "analysis/compare/causes.h"
#include "analysis/compare/judge.h"
#include "backends/backends.h"
#include "core/raster/scan.h"
#include "core/view/draw_list.h"

typedef struct candidate {
    zp_pixel_face face;
    size_t plain_turn; /* in the plain z-buffer */
} candidate;

typedef struct inquiry {
    const zp_comparison *comparison;
    zp_view view;
    const zp_bvh *bvh;
    int x, y;
    ZP_ARRAY(candidate) found; /* in file order */
    size_t plain_turn_count;
} inquiry;

static bool covers(const inquiry *about, const zp_draw_list *list, const zp_piece *piece)
{
    zp_span span;
    const zp_rect pixel = {about->x, about->y, about->x + 1, about->y + 1};
    return piece->shape < about->view.polygon_count &&
           zp_scan_outline(zp_piece_points(list, piece), piece->point_count, ZP_RULE_TOP_LEFT,
                           pixel, &span) > 0;
}

/* A polygon that the ray just misses is listed too, if rounding has made a back end show it. */
static bool meets_pixel(const inquiry *about, uint32_t polygon, double *depth)
{
    const zp_view *view = &about->view;
    const zp_ray ray = zp_ray_through(view, about->x, about->y);
    if (zp_ray_hits_polygon(view, about->bvh, &ray, polygon, depth))
        return true;
    for (size_t i = 0; i < about->comparison->verdict_count; i++) {
        const zp_verdict *verdict = &about->comparison->verdicts[i];
        const size_t at = zp_pixel_index(&view->desc, about->x, about->y);
        if (verdict->shown && verdict->shown[at] == polygon && verdict->expected[at] != polygon) {
            *depth = zp_depth_at_pixel(view, polygon, about->x, about->y);
            return isfinite(*depth);
        }
    }
    return false;
}

/* Of the polygons that are translucent, or of the others. */
static bool find_candidates(inquiry *about, const zp_draw_list *list, bool translucent,
                            zp_error *error)
{
    for (size_t i = 0; i < list->pieces.count; i++) {
        const zp_piece *piece = &list->pieces.items[i];
        const bool put_off = !about->view.desc.naive_transparency &&
                             zp_view_is_translucent(&about->view, piece->shape);
        if (put_off != translucent)
            continue;
        about->plain_turn_count++;
        candidate met = {.face.polygon = piece->shape, .plain_turn = about->plain_turn_count};
        if (!meets_pixel(about, piece->shape, &met.face.depth))
            continue;
        met.face.sort_key = zp_view_sort_key(&about->view, piece->shape, about->view.desc.sort_key);
        if (!ZP_PUSH(about->found, met, error))
            return false;
    }
    return true;
}

/* Of two in one plane, the later is in front. */
static int front_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->face.depth != b->face.depth)
        return a->face.depth < b->face.depth ? -1 : 1;
    return a->face.polygon > b->face.polygon ? -1 : 1;
}

static bool find_faces(inquiry *about, zp_pixel_history *history, zp_error *error)
{
    zp_draw_list list = {0};
    const bool ok = zp_draw_list_add_all(&list, &about->view, error) &&
                    find_candidates(about, &list, false, error) &&
                    find_candidates(about, &list, true, error);
    zp_draw_list_free(&list);
    history->faces = ok ? zp_alloc(about->found.count, sizeof *history->faces, error) : NULL;
    if (!history->faces)
        return false;
    history->face_count = about->found.count;
    if (about->found.count > 0)
        qsort(about->found.items, about->found.count, sizeof *about->found.items, front_first);
    for (size_t i = 0; i < about->found.count; i++)
        history->faces[i] = about->found.items[i].face;
    return true;
}

static bool number_by_order(const inquiry *about, const zp_renderer *renderer,
                            zp_pixel_account *account, zp_error *error)
{
    zp_draw_list list = {0};
    const bool ok = zp_renderer_order(renderer, &about->comparison->view, &list, error);
    account->turn_count = list.pieces.count;
    for (size_t rank = 0; ok && rank < list.pieces.count; rank++) {
        const zp_piece *piece = &list.pieces.items[rank];
        if (!covers(about, &list, piece))
            continue;
        for (size_t i = 0; i < about->found.count; i++)
            if (about->found.items[i].face.polygon == piece->shape)
                account->turns[i].number = rank + 1;
    }
    zp_draw_list_free(&list);
    return ok;
}

static bool number_turns(const inquiry *about, const zp_verdict *verdict, zp_pixel_account *account,
                         zp_error *error)
{
    if (verdict->backend->order)
        return number_by_order(about, verdict->renderer, account, error);
    if (zp_decides_by_depth(verdict->backend) && !verdict->backend->cuts_polygons &&
        verdict->backend != &zp_raycast_backend) {
        account->turn_count = about->plain_turn_count;
        for (size_t i = 0; i < about->found.count; i++)
            account->turns[i].number = about->found.items[i].plain_turn;
    }
    return true;
}

/* A verdict keeps no layers, so where there may be some the frame is drawn again. */
static bool read_drawn_pile(const inquiry *about, const zp_verdict *verdict, zp_pile *pile,
                            zp_error *error)
{
    const zp_view_desc *view = &about->comparison->view;
    const size_t at = zp_pixel_index(view, about->x, about->y);
    if (about->view.scene->translucent_count == 0)
        return zp_pile_read(pile, NULL, verdict->shown[at], about->x, about->y, error);
    const zp_target target = {
        .polygons = zp_alloc(zp_pixel_count(view), sizeof *target.polygons, error),
        .layers = zp_layers_create(view->width, view->height, error),
    };
    const bool ok =
        target.polygons && target.layers &&
        zp_renderer_draw(verdict->renderer, view, &target, error) &&
        zp_pile_read(pile, target.layers, target.polygons[at], about->x, about->y, error);
    free(target.polygons);
    zp_layers_destroy(target.layers);
    return ok;
}

static bool find_fates(const inquiry *about, const zp_verdict *verdict, zp_pixel_turn *turns,
                       zp_error *error)
{
    zp_pile pile = {0};
    const bool ok = read_drawn_pile(about, verdict, &pile, error);
    for (size_t i = 0; ok && i < about->found.count; i++) {
        const uint32_t polygon = about->found.items[i].face.polygon;
        if (zp_pile_holds(&pile, polygon))
            turns[i].fate = polygon == pile.items[pile.count - 1] ? ZP_FATE_SHOWN : ZP_FATE_BLENDED;
    }
    free(pile.items);
    return ok;
}

static bool give_account(const inquiry *about, const zp_verdict *verdict, zp_pixel_account *account,
                         zp_error *error)
{
    *account =
        (zp_pixel_account){.backend = verdict->backend, .shown = ZP_NONE, .expected = ZP_NONE};
    if (!verdict->expected)
        return true;
    const size_t at = zp_pixel_index(&about->comparison->view, about->x, about->y);
    account->shown = verdict->shown[at];
    account->expected = verdict->expected[at];
    account->cause = verdict->causes ? verdict->causes[at] : ZP_CAUSE_NONE;
    account->turns = zp_alloc_zeroed(about->found.count, sizeof *account->turns, error);
    return account->turns && number_turns(about, verdict, account, error) &&
           find_fates(about, verdict, account->turns, error);
}

static bool trace(inquiry *about, zp_pixel_history *history, zp_error *error)
{
    const zp_comparison *comparison = about->comparison;
    zp_view_desc centers = comparison->view;
    centers.samples = 1;
    history->accounts =
        zp_alloc_zeroed(comparison->verdict_count, sizeof *history->accounts, error);
    about->bvh = zp_scene_bvh(comparison->scene, centers.threads, error);
    if (!history->accounts || !about->bvh ||
        !zp_view_init(&about->view, comparison->scene, &centers, ZP_VIEW_PLANES, error) ||
        !find_faces(about, history, error))
        return false;
    history->account_count = comparison->verdict_count;
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (!give_account(about, &comparison->verdicts[i], &history->accounts[i], error))
            return false;
    return true;
}

zp_pixel_history *zp_explain_pixel(const zp_comparison *comparison, int x, int y, zp_error *error)
{
    if (!ZP_GIVEN(comparison, error))
        return NULL;
    if (!zp_check_pixel(&comparison->view, x, y, error))
        return NULL;
    zp_pixel_history *history = zp_alloc_zeroed(1, sizeof *history, error);
    if (!history)
        return NULL;
    history->x = x;
    history->y = y;
    inquiry about = {.comparison = comparison, .x = x, .y = y};
    const bool ok = trace(&about, history, error);
    zp_view_free(&about.view);
    free(about.found.items);
    if (ok)
        return history;
    zp_pixel_history_destroy(history);
    return NULL;
}

void zp_pixel_history_destroy(zp_pixel_history *history)
{
    if (!history)
        return;
    for (size_t i = 0; i < history->account_count; i++)
        free(history->accounts[i].turns);
    free(history->accounts);
    free(history->faces);
    free(history);
}
