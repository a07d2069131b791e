/* A z-buffer fits if it draws the picture's wrong pixels, and the picture has that z-buffer's wrong
 * pixels too. Both are checked on samples, so no picture is ever drawn whole. */
#include "analysis/grade/diagnosis.h"

enum { MAX_SYMPTOMS = 256, SEARCH_POINTS = 40000, VISIBLE_EXCESS = 8, LEAST_LEAD = 4 };

#define NEIGHBORHOOD 1.5       /* pixels by which conventions may move a buggy picture */
#define UNEXPLAINED_CLUES 0.25 /* the largest shares that a z-buffer which fits may leave */
#define UNEXPLAINED_PIXELS 0.15
#define INEXACT_COST 0.25 /* of a pixel that only a neighbouring point explains */
#define CLOSE_COST \
    0.05 /* of the wrong pixels: with a smaller lead, two bugs are compared directly */
#define FITTING_COST \
    0.08 /* of them: with numbers that are fitted, a z-buffer can mimic other bugs */

/* In pixels, as estimated from the samples. */
typedef struct misfit {
    double unexplained, inexact;
} misfit;

static void compare_pixel(const zp_buggy_zbuffer *zbuffer, const zp_marking *marking,
                          zp_pixel pixel, double weight, misfit *sum)
{
    static const int offsets[9][2] = {{0, 0},  {-1, -1}, {1, 1},  {-1, 1}, {1, -1},
                                      {-1, 0}, {1, 0},   {0, -1}, {0, 1}};
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, pixel.x, pixel.y);
    const zp_vec2 center = zp_pixel_center(pixel.x, pixel.y);
    zp_color_box box = ZP_EMPTY_COLOR_BOX;
    for (size_t i = 0; i < ZP_COUNT_OF(offsets); i++) {
        const zp_vec2 point = {center.x + NEIGHBORHOOD * offsets[i][0],
                               center.y + NEIGHBORHOOD * offsets[i][1]};
        const zp_color_box drawn = zp_draw_buggy_point(zbuffer, grid, cell, point);
        zp_color_box_include(&box, &drawn);
        if (zp_shows(marking, pixel, box)) {
            sum->inexact += i > 0 ? weight : 0;
            return;
        }
    }
    sum->unexplained += weight;
}

static bool is_symptom(const zp_buggy_zbuffer *zbuffer, const zp_reference *reference, int x, int y)
{
    const zp_triangle_grid *grid = &reference->grid;
    const zp_color_box *allowed = &reference->allowed[zp_pixel_index(reference, x, y)];
    const zp_color_box drawn =
        zp_draw_buggy_point(zbuffer, grid, zp_grid_cell_at(grid, x, y), zp_pixel_center(x, y));
    if (drawn.background)
        return !allowed->background;
    bool outside = false;
    for (int c = 0; c < 3; c++)
        outside |= drawn.low[c] > allowed->high[c] + VISIBLE_EXCESS ||
                   drawn.high[c] < allowed->low[c] - VISIBLE_EXCESS;
    return outside && !allowed->background;
}

static int search_step(const zp_triangle_grid *grid)
{
    return (int)ceil(sqrt((double)grid->width * grid->height / SEARCH_POINTS));
}

static bool find_symptoms(const zp_buggy_zbuffer *zbuffer, const zp_reference *reference,
                          zp_symptoms *symptoms, zp_error *error)
{
    const int width = reference->grid.width, height = reference->grid.height;
    const int step = search_step(&reference->grid);
    symptoms->sample.count = 0;
    for (int y = step / 2; y < height; y += step)
        for (int x = step / 2; x < width; x += step)
            if (is_symptom(zbuffer, reference, x, y) &&
                !ZP_PUSH(symptoms->sample, ((zp_pixel){(uint16_t)x, (uint16_t)y}), error))
                return false;
    symptoms->pixels = (double)symptoms->sample.count * step * step;
    zp_thin_out(&symptoms->sample, MAX_SYMPTOMS);
    symptoms->known = true;
    return true;
}

/* The least cost of each bug so far; infinite while no z-buffer with it fits. */
typedef struct search {
    const zp_marking *marking;
    const zp_evidence *evidence;
    double costs[ZP_BUG_COUNT];
    zp_buggy_zbuffer best[ZP_BUG_COUNT];
} search;

static bool try_zbuffer(search *state, const zp_buggy_zbuffer *zbuffer, double handicap,
                        zp_symptoms *symptoms, zp_error *error)
{
    enum { CLUE_STRIDE = 8 }; /* so that a few clues from all over the picture come first */
    const zp_marking *marking = state->marking;
    const zp_evidence *evidence = state->evidence;
    const double wrong = (double)marking->wrong.count;
    misfit sum = {0, 0};
    for (size_t first = 0, tried = 0; first < CLUE_STRIDE; first++) {
        for (size_t i = first; i < evidence->count; i += CLUE_STRIDE, tried++)
            compare_pixel(zbuffer, marking, evidence->clues[i].pixel,
                          wrong / (double)evidence->count, &sum);
        const double share_tried = (double)tried / (double)evidence->count;
        if (sum.unexplained > UNEXPLAINED_CLUES * wrong ||
            (tried >= 32 && sum.unexplained > 2 * UNEXPLAINED_CLUES * wrong * share_tried))
            return true;
    }

    if (!symptoms->known && !find_symptoms(zbuffer, marking->reference, symptoms, error))
        return false;
    for (size_t i = 0; i < symptoms->sample.count; i++) {
        const zp_pixel pixel = symptoms->sample.items[i];
        if (zp_is_judged(marking, pixel.x, pixel.y) && !zp_is_marked(marking, pixel.x, pixel.y))
            compare_pixel(zbuffer, marking, pixel,
                          symptoms->pixels / (double)symptoms->sample.count, &sum);
    }
    const double cost = sum.unexplained + INEXACT_COST * sum.inexact + handicap * wrong;
    if (sum.unexplained <= UNEXPLAINED_PIXELS * (wrong + symptoms->pixels) &&
        cost < state->costs[zbuffer->bug]) {
        state->costs[zbuffer->bug] = cost;
        state->best[zbuffer->bug] = *zbuffer;
    }
    return true;
}

static bool try_fitted(search *state, const zp_buggy_zbuffer *zbuffer, zp_error *error)
{
    zp_symptoms symptoms = {0};
    const bool ok = try_zbuffer(state, zbuffer, FITTING_COST, &symptoms, error);
    free(symptoms.sample.items);
    return ok;
}

static double least_cost(const search *state)
{
    double least = INFINITY;
    for (zp_bug bug = ZP_BUG_NONE; bug < ZP_BUG_COUNT; bug++)
        least = fmin(least, state->costs[bug]);
    return least;
}

static bool try_other_depths(search *state, bool screen_space, zp_error *error)
{
    const zp_triangle_grid *grid = &state->marking->reference->grid;
    const zp_evidence *evidence = state->evidence;
    zp_buggy_zbuffer fitted;
    if (!screen_space && zp_fit_cleared_depth(grid, evidence, &fitted) &&
        !try_fitted(state, &fitted, error))
        return false;
    const zp_bug_form last =
        grid->projection.perspective ? ZP_FORM_NEARNESS_FLOORED : ZP_FORM_FLOORED;
    for (zp_bug_form form = ZP_FORM_FLOORED; form <= last; form++)
        for (int range = 0; range < ZP_UNIT_RANGES; range++)
            if (zp_fit_truncated_depth(grid, evidence, form, range, &fitted) &&
                !try_fitted(state, &fitted, error))
                return false;
    return true;
}

/* Pixels that one of two z-buffers draws as the picture has them, and the other does not. */
typedef struct votes {
    int all[2];
    int firm[2]; /* the other does not draw that nearby either */
} votes;

static votes take_votes(const zp_marking *marking, const zp_buggy_zbuffer *const zbuffers[2])
{
    const zp_triangle_grid *grid = &marking->reference->grid;
    const int step = search_step(grid);
    votes taken = {0};
    for (int y = marking->judged.y0; y < marking->judged.y1; y += step)
        for (int x = marking->judged.x0; x < marking->judged.x1; x += step) {
            const zp_grid_cell cell = zp_grid_cell_at(grid, x, y);
            const zp_pixel pixel = {(uint16_t)x, (uint16_t)y};
            bool draws[2];
            for (int i = 0; i < 2; i++)
                draws[i] =
                    zp_shows(marking, pixel,
                             zp_draw_buggy_point(zbuffers[i], grid, cell, zp_pixel_center(x, y)));
            if (draws[0] == draws[1])
                continue;
            misfit of_loser = {0, 0};
            compare_pixel(zbuffers[draws[0]], marking, pixel, 1, &of_loser);
            taken.all[draws[1]]++;
            taken.firm[draws[1]] += of_loser.unexplained > 0;
        }
    return taken;
}

static bool leads(const int counts[2], int side)
{
    return counts[side] >= 2 * counts[!side] + LEAST_LEAD;
}

/* The earliest bug stands until another leads it. One is ruled out only by firm votes. */
static void choose_bug(const search *state, zp_grade *grade)
{
    const double close = least_cost(state) + CLOSE_COST * (double)state->marking->wrong.count;
    grade->bug = ZP_BUG_UNKNOWN;
    for (zp_bug bug = ZP_BUG_NONE; isfinite(close) && bug < ZP_BUG_UNKNOWN; bug++) {
        if (state->costs[bug] > close)
            continue;
        if (grade->bug == ZP_BUG_UNKNOWN) {
            grade->bug = bug;
            continue;
        }
        const votes taken =
            take_votes(state->marking,
                       (const zp_buggy_zbuffer *[]){&state->best[grade->bug], &state->best[bug]});
        if (leads(taken.firm, 0))
            continue;
        grade->also_fits =
            leads(taken.firm, 1) ? 0 : grade->also_fits | 1u << grade->bug | 1u << bug;
        grade->bug = leads(taken.firm, 1) || leads(taken.all, 1) ? bug : grade->bug;
        grade->also_fits &= ~(1u << grade->bug);
    }
}

bool zp_diagnose(zp_candidates *candidates, const zp_marking *marking, const zp_evidence *evidence,
                 bool screen_space, zp_grade *grade, zp_error *error)
{
    const zp_buggy_zbuffers *zbuffers = &candidates->zbuffers;
    search state = {.marking = marking, .evidence = evidence};
    for (zp_bug bug = ZP_BUG_NONE; bug < ZP_BUG_COUNT; bug++)
        state.costs[bug] = INFINITY;
    for (size_t i = 0; i < zbuffers->count; i++)
        if (!try_zbuffer(&state, &zbuffers->items[i], 0, &candidates->symptoms[i], error))
            return false;
    const double wrong = (double)marking->wrong.count;
    if (least_cost(&state) > FITTING_COST * wrong && !try_other_depths(&state, screen_space, error))
        return false;

    choose_bug(&state, grade);
    return true;
}

bool zp_candidates_init(zp_candidates *candidates, const zp_triangle_grid *grid, zp_error *error)
{
    *candidates = (zp_candidates){0};
    if (zp_list_buggy_zbuffers(grid, &candidates->zbuffers, error))
        candidates->symptoms =
            zp_alloc_zeroed(candidates->zbuffers.count, sizeof(zp_symptoms), error);
    return candidates->symptoms != NULL;
}

void zp_candidates_free(zp_candidates *candidates)
{
    for (size_t i = 0; candidates->symptoms && i < candidates->zbuffers.count; i++)
        free(candidates->symptoms[i].sample.items);
    free(candidates->symptoms);
    free(candidates->zbuffers.items);
}
