/* Spreads, growth rates, crossovers and pay-back. */
#include "analysis/measure/measure.h"
#include "core/base/memory.h"
#include "core/base/sort.h"
#include "core/base/vec.h"

enum { FEWEST_FITTED = 3 };
#define SMALLEST_LEAD 1.05

static double quantile(const double *sorted, size_t count, double share)
{
    const double place = share * (double)(count - 1);
    const size_t below = (size_t)place, above = ZP_MIN(below + 1, count - 1);
    return sorted[below] + (sorted[above] - sorted[below]) * (place - (double)below);
}

zp_spread zp_spread_of(double *values, size_t count)
{
    if (count == 0)
        return (zp_spread){NAN, NAN, NAN, NAN, NAN};
    zp_sort_numbers(values, count);
    return (zp_spread){values[0], quantile(values, count, 0.25), quantile(values, count, 0.5),
                       quantile(values, count, 0.75), values[count - 1]};
}

double zp_payback_frames(const zp_measurement *invested, const zp_measurement *other)
{
    const double saved = other->frame_ms.median - invested->frame_ms.median;
    const double owed = invested->build.build_ms - other->build.build_ms;
    return saved > 0 ? ceil(fmax(owed, 0) / saved) : INFINITY;
}

static bool has_logarithm(zp_vec2 point)
{
    return point.x > 0 && point.y > 0;
}

zp_growth zp_fit_growth(const zp_vec2 *points, size_t count)
{
    size_t usable = 0;
    for (size_t i = 0; i < count; i++)
        usable += has_logarithm(points[i]);
    const size_t wanted = ZP_MAX((usable + 1) / 2, FEWEST_FITTED);

    /* Running means and sums of squares (Welford, 1962). */
    zp_growth growth = {NAN, NAN, NAN};
    zp_vec2 mean = {0, 0};
    double xx = 0, xy = 0, yy = 0;
    for (size_t i = count, used = 0; i-- > 0 && used < wanted;) {
        if (!has_logarithm(points[i]))
            continue;
        const double x = log(points[i].x), y = log(points[i].y), dx = x - mean.x, dy = y - mean.y;
        used++;
        mean = (zp_vec2){mean.x + dx / (double)used, mean.y + dy / (double)used};
        xx += dx * (x - mean.x);
        xy += dx * (y - mean.y);
        yy += dy * (y - mean.y);
        growth.from_x = points[i].x;
    }
    if (xx > 0) {
        growth.exponent = xy / xx;
        growth.r_squared = yy > 0 ? xy * xy / (xx * yy) : 1;
    }
    return growth;
}

zp_crossover zp_find_crossover(const zp_vec2 *first, const zp_vec2 *second, size_t count)
{
    zp_crossover found = {.x = NAN};
    zp_vec2 last = {0, 0}; /* log x, and the log of the ratio, where one last had a lead */
    for (size_t i = 0; i < count; i++) {
        if (!has_logarithm(first[i]) || !has_logarithm(second[i]))
            continue;
        const zp_vec2 now = {log(first[i].x), log(first[i].y / second[i].y)};
        if (fabs(now.y) < log(SMALLEST_LEAD))
            continue;
        if (now.y * last.y < 0)
            found = (zp_crossover){exp(last.x + (now.x - last.x) * last.y / (last.y - now.y)),
                                   now.y < 0};
        last = now;
    }
    return found;
}
