/* The cells that a line is compared with. Among slivers, most that it passes are left out. */
#include "vector/strokes/stroker.h"

enum { MANY_CELLS = 128, CELLS_AT_A_HUB = 16 }; /* along a line; round one point */

static double reach_of(const zp_screen_line *line)
{
    return fmax(ZP_CELL_REACH, line->margin);
}

static bool add_cells_near(zp_stroker *stroker, const zp_screen_line *line, zp_interval part,
                           size_t enough, zp_error *error)
{
    return zp_cells_near(&stroker->index, zp_between(line->from, line->to, part.start),
                         zp_between(line->from, line->to, part.end), reach_of(line), enough,
                         &stroker->nearby, error);
}

/* Moves `*t` away from an end while it is among crowded cells, but no farther than the stroke's own
 * cap reaches. */
static bool leave_hub(zp_stroker *stroker, const zp_screen_line *line, double end, double *t,
                      zp_error *error)
{
    const double farthest =
        fmin(line->style.width / 2 / zp_distance_2d(line->from, line->to), 0.25);
    while (*t != end && fabs(*t - end) * M_SQRT2 <= farthest) {
        stroker->nearby.count = 0;
        if (!add_cells_near(stroker, line, (zp_interval){*t, *t}, CELLS_AT_A_HUB, error))
            return false;
        if (stroker->nearby.count < CELLS_AT_A_HUB)
            break;
        *t = end + (*t - end) * M_SQRT2;
    }
    return true;
}

/* Lists the cells where the line may show, and adds the parts between those as hidden. */
static bool find_cells_among_slivers(zp_stroker *stroker, const zp_screen_line *line,
                                     zp_interval searched, zp_error *error)
{
    if (!zp_find_exposed_parts(stroker, line, searched, reach_of(line), error))
        return false;
    stroker->nearby.count = 0;
    double hidden_from = searched.start;
    for (size_t i = 0; i <= stroker->exposed.count; i++) {
        const bool is_last = i == stroker->exposed.count;
        const zp_interval part =
            is_last ? (zp_interval){searched.end, searched.end} : stroker->exposed.items[i];
        if ((part.start > hidden_from &&
             !zp_add_line_part(stroker, (zp_line_part){hidden_from, part.start, 0}, error)) ||
            (!is_last && !add_cells_near(stroker, line, part, SIZE_MAX, error)))
            return false;
        hidden_from = part.end;
    }
    return true;
}

/* All the cells of a fan touch the end of each spoke. What is too short to keep is not searched. */
bool zp_find_nearby_cells(zp_stroker *stroker, const zp_screen_line *line, zp_interval *judged,
                          zp_error *error)
{
    const double length = zp_distance_2d(line->from, line->to);
    const double spared = length > 1 && line->margin == 0 ? 0.9 * ZP_SHORTEST_PART / length : 0;
    zp_interval searched = {spared, 1 - spared};
    stroker->nearby.count = 0;
    if (!add_cells_near(stroker, line, searched, MANY_CELLS, error))
        return false;
    if (stroker->nearby.count < MANY_CELLS)
        return true;
    if (!leave_hub(stroker, line, 0, &searched.start, error) ||
        !leave_hub(stroker, line, 1, &searched.end, error))
        return false;
    if (searched.start < judged->end && judged->start < searched.end)
        *judged =
            (zp_interval){fmax(judged->start, searched.start), fmin(judged->end, searched.end)};
    return find_cells_among_slivers(stroker, line, searched, error);
}
