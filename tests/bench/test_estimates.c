/* A figure is given only as far as its readings support it. No reading here is timed. */
#include <math.h>

#include "analysis/measure/estimates.h"
#include "support/testing.h"

enum { STEPS = 7 };

/* y = factor * x ^ exponent at x = 100, 316, ... 100,000 */
static void fill_series(zp_reading series[STEPS], double factor, double exponent,
                        double uncertainty)
{
    for (int i = 0; i < STEPS; i++) {
        const double x = 100 * pow(10, i / 2.0);
        series[i] = (zp_reading){x, factor * pow(x, exponent), uncertainty};
    }
}

static void a_slope_is_rounded_to_its_error(void **state)
{
    (void)state;
    static const struct {
        double exponent, uncertainty, shown;
        int decimals;
    } cases[] = {
        {1.0837, 0, 1.08, 2}, {1.0837, 0.03, 1.08, 2}, {1.0837, 0.2, 1.1, 1}, {-0.02, 0.2, 0, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        zp_reading series[STEPS];
        fill_series(series, 3, cases[i].exponent, cases[i].uncertainty);
        const zp_slope slope = zp_estimate_slope(series, STEPS);
        assert_int_equal(slope.support, ZP_SUPPORTED);
        assert_near(slope.growth.exponent, cases[i].shown, 1e-12);
        assert_false(signbit(slope.growth.exponent));
        assert_int_equal(slope.decimals, cases[i].decimals);
    }
}

static void noise_or_a_bend_supports_no_slope(void **state)
{
    (void)state;
    zp_reading series[STEPS];
    fill_series(series, 1, 1, 0.03);
    series[0].uncertainty = 2; /* which the fit does not use */
    assert_int_equal(zp_estimate_slope(series, STEPS).support, ZP_SUPPORTED);
    series[5].uncertainty = 0.7;
    assert_int_equal(zp_estimate_slope(series, STEPS).support, ZP_TOO_BUSY);
    assert_true(isnan(zp_estimate_slope(series, STEPS).growth.exponent));
    series[5] = (zp_reading){series[5].x, 5 * series[5].y, 0.03};
    assert_int_equal(zp_estimate_slope(series, STEPS).support, ZP_NO_POWER_LAW);
    fill_series(series, 1, 1, INFINITY);
    assert_int_equal(zp_estimate_slope(series, STEPS).support, ZP_TOO_FEW_FRAMES);
    assert_int_equal(zp_estimate_slope(series, 1).support, ZP_NOTHING_TO_FIND);
}

static zp_estimate crossover_at_5700(double exponent, double uncertainty)
{
    zp_reading flat[STEPS], rising[STEPS];
    fill_series(flat, 1, 0, uncertainty);
    fill_series(rising, pow(5700, -exponent), exponent, uncertainty);
    assert_int_equal(zp_estimate_crossover(rising, flat, STEPS).support, ZP_NOTHING_TO_FIND);
    return zp_estimate_crossover(flat, rising, STEPS);
}

static void a_crossover_is_one_digit_or_a_range_or_unknown(void **state)
{
    (void)state;
    const zp_estimate sharp = crossover_at_5700(1, 0.03);
    assert_int_equal(sharp.support, ZP_SUPPORTED);
    assert_true(sharp.value == 6000 && sharp.low == 6000 && sharp.high == 6000);

    /* The ratio is good to exp(0.2), which at this slope is a factor of 1.95 in x. */
    const zp_estimate shallow = crossover_at_5700(0.3, 0.1);
    assert_int_equal(shallow.support, ZP_SUPPORTED);
    assert_near(shallow.low, 1000, 1e-6);
    assert_near(shallow.high, 31623, 1);

    assert_int_equal(crossover_at_5700(1, 0.5).support, ZP_TOO_BUSY);
    assert_int_equal(crossover_at_5700(0.03, 0.1).support, ZP_TOO_CLOSE);
}

static zp_estimate payback_of(double frame_ms, double uncertainty)
{
    const zp_measurement tree = {.build.build_ms = 1000,
                                 .frame_ms.median = frame_ms,
                                 .frame_uncertainty = uncertainty,
                                 .build_uncertainty = 0.1};
    const zp_measurement sorter = {.frame_ms.median = 5, .frame_uncertainty = uncertainty};
    return zp_estimate_payback(&tree, &sorter);
}

static void a_payback_needs_a_saving_beyond_the_noise(void **state)
{
    (void)state;
    const zp_estimate clear = payback_of(2, 0.03); /* 334 frames */
    assert_true(clear.support == ZP_SUPPORTED && clear.low == 300 && clear.high == 300);
    const zp_estimate rough = payback_of(4, 0.08); /* it saves from 0.28 to 1.72 ms */
    assert_true(rough.support == ZP_SUPPORTED && rough.low == 500 && rough.high == 4000);
    assert_true(isinf(payback_of(9, 0.03).value));
    assert_int_equal(payback_of(4.9, 0.03).support, ZP_TOO_CLOSE);
    assert_int_equal(payback_of(5.1, 0.03).support, ZP_TOO_CLOSE);
    assert_int_equal(payback_of(1, 0.5).support, ZP_TOO_BUSY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slope_is_rounded_to_its_error),
        cmocka_unit_test(noise_or_a_bend_supports_no_slope),
        cmocka_unit_test(a_crossover_is_one_digit_or_a_range_or_unknown),
        cmocka_unit_test(a_payback_needs_a_saving_beyond_the_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
