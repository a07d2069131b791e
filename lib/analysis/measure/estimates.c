#include "analysis/measure/estimates.h"

#include "core/base/vec.h"

#define LARGEST_SLOPE_ERROR 0.1
#define TWO_DECIMAL_ERROR 0.02
#define LARGEST_BEND                                                                              \
    0.15                  /* the error of a slope, as the points' scatter about its line gives it \
                           */
#define ONE_DIGIT_RANGE 2 /* the ratio of the ends of a range that one number can stand for */

/* Why readings of this uncertainty have settled nothing. */
static zp_support lack_of_support(double uncertainty)
{
    return isinf(uncertainty)                      ? ZP_TOO_FEW_FRAMES
           : uncertainty > ZP_BUSY_UNCERTAINTY / 2 ? ZP_TOO_BUSY
                                                   : ZP_TOO_CLOSE;
}

static double to_one_digit(double value)
{
    const double unit = value >= 10 ? pow(10, floor(log10(value))) : 1;
    return round(value / unit) * unit;
}

static zp_estimate estimate_of(double value)
{
    return (zp_estimate){ZP_SUPPORTED, value, value, value};
}

/* A least-squares slope is the sum of dx * log y over the sum of dx squared, where dx is log x less
 * its mean. So the error of each log y counts dx times. */
zp_slope zp_estimate_slope(const zp_reading *series, size_t count)
{
    zp_vec2 points[ZP_MAX_READINGS] = {0};
    for (size_t i = 0; i < count; i++)
        points[i] = (zp_vec2){series[i].x, series[i].y};
    zp_slope slope = {ZP_NOTHING_TO_FIND, zp_fit_growth(points, count), 0};
    const double exponent = slope.growth.exponent;
    if (isnan(exponent))
        return slope;

    zp_reading used[ZP_MAX_READINGS];
    size_t used_count = 0;
    zp_vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (series[i].x < slope.growth.from_x || !(series[i].y > 0))
            continue;
        used[used_count++] =
            (zp_reading){log(series[i].x), log(series[i].y), series[i].uncertainty};
        sum = (zp_vec2){sum.x + log(series[i].x), sum.y + log(series[i].y)};
    }
    double spread = 0, noise = 0, scatter = 0, worst = 0;
    for (size_t i = 0; i < used_count; i++) {
        const double dx = used[i].x - sum.x / (double)used_count;
        spread += dx * dx;
        noise += pow(dx * used[i].uncertainty, 2);
        scatter += pow(used[i].y - sum.y / (double)used_count - exponent * dx, 2);
        worst = fmax(worst, used[i].uncertainty);
    }
    const double error = sqrt(noise) / spread;
    const double bend = used_count > 2 ? sqrt(scatter / (double)(used_count - 2) / spread) : 0;
    slope.support = worst > ZP_BUSY_UNCERTAINTY || error > LARGEST_SLOPE_ERROR
                        ? lack_of_support(worst)
                    : bend > LARGEST_BEND ? ZP_NO_POWER_LAW
                                          : ZP_SUPPORTED;
    slope.decimals = fmax(error, bend) < TWO_DECIMAL_ERROR ? 2 : 1;
    const double scale = pow(10, slope.decimals);
    /* Adding 0 turns -0 into 0. */
    slope.growth.exponent =
        slope.support == ZP_SUPPORTED ? round(exponent * scale) / scale + 0.0 : NAN;
    return slope;
}

/* Where the lead last changes, once each ratio of the two is moved by `shift` times its
 * uncertainty. With `clear_only`, steps at which that uncertainty is larger than the lead are left
 * out. */
static double cross(const zp_reading *winner, const zp_reading *loser, size_t count, double shift,
                    bool clear_only)
{
    zp_vec2 first[ZP_MAX_READINGS] = {0}, second[ZP_MAX_READINGS] = {0};
    for (size_t i = 0; i < count; i++) {
        const double uncertainty = winner[i].uncertainty + loser[i].uncertainty;
        first[i] = (zp_vec2){winner[i].x, winner[i].y};
        second[i] = (zp_vec2){loser[i].x, loser[i].y};
        if (clear_only)
            first[i].y *=
                fabs(log(winner[i].y / loser[i].y)) > uncertainty &&
                        fmax(winner[i].uncertainty, loser[i].uncertainty) <= ZP_BUSY_UNCERTAINTY
                    ? exp(shift * uncertainty)
                    : 0;
    }
    const zp_crossover found = zp_find_crossover(first, second, count);
    return found.first_lower ? found.x : NAN;
}

zp_estimate zp_estimate_crossover(const zp_reading *winner, const zp_reading *loser, size_t count)
{
    const double x = cross(winner, loser, count, 0, true);
    if (isnan(x)) {
        double worst = 0;
        for (size_t i = 0; i < count; i++)
            worst = fmax(worst, fmax(winner[i].uncertainty, loser[i].uncertainty));
        const bool seems_to = !isnan(cross(winner, loser, count, 0, false));
        return (zp_estimate){seems_to ? lack_of_support(worst) : ZP_NOTHING_TO_FIND, NAN, NAN, NAN};
    }
    const double earliest = cross(winner, loser, count, -1, true);
    const double latest = cross(winner, loser, count, 1, true);
    if (latest <= ONE_DIGIT_RANGE * earliest)
        return estimate_of(to_one_digit(x));

    /* Only the steps on either side are sure. */
    zp_estimate range = {ZP_SUPPORTED, to_one_digit(x), winner[0].x, winner[count - 1].x};
    for (size_t i = 0; i < count; i++) {
        if (winner[i].x <= earliest)
            range.low = winner[i].x;
        if (winner[count - 1 - i].x >= latest)
            range.high = winner[count - 1 - i].x;
    }
    return range;
}

/* The measurement at its slowest for a `sign` of 1, and at its fastest for -1. */
static zp_measurement moved(zp_measurement measured, double sign)
{
    measured.frame_ms.median *= exp(sign * measured.frame_uncertainty);
    measured.build.build_ms *= exp(sign * measured.build_uncertainty);
    return measured;
}

zp_estimate zp_estimate_payback(const zp_measurement *invested, const zp_measurement *other)
{
    const double worst = fmax(invested->frame_uncertainty, other->frame_uncertainty);
    const zp_measurement fast = moved(*invested, -1), slow = moved(*invested, 1);
    const zp_measurement other_fast = moved(*other, -1), other_slow = moved(*other, 1);
    const double soonest = zp_payback_frames(&fast, &other_slow);
    const double latest = zp_payback_frames(&slow, &other_fast);
    if (worst <= ZP_BUSY_UNCERTAINTY && isinf(soonest))
        return estimate_of(INFINITY);
    if (worst > ZP_BUSY_UNCERTAINTY || isinf(latest))
        return (zp_estimate){lack_of_support(worst), NAN, NAN, NAN};
    const double frames = to_one_digit(zp_payback_frames(invested, other));
    if (latest <= ONE_DIGIT_RANGE * fmax(soonest, 1))
        return estimate_of(frames);
    return (zp_estimate){ZP_SUPPORTED, frames, to_one_digit(fmax(soonest, 1)),
                         to_one_digit(latest)};
}
