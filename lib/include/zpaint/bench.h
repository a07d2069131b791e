/* Measuring a back end, ours or yours, and reading a series of measurements. */
#ifndef ZPAINT_BENCH_H
#define ZPAINT_BENCH_H

#include <zpaint/render.h>

ZP_BEGIN_API

enum {
    ZP_WARM_UP_FRAMES = 2,
    ZP_MAX_POLYGONS_COUNTED = 250000, /* past this, overdraw comes from a sample of the pixels */
};

typedef struct zp_measure_desc {
    zp_renderer_desc renderer;
    zp_view_desc view; /* here, 0 samples is 1 */
    int frames;        /* timed; 0: as many as fit in `budget_ms`, from 3 to 1000 */
    double budget_ms;  /* 0: 500 */
    bool times_only;   /* count neither overdraw nor wrong pixels */
} zp_measure_desc;

typedef struct zp_spread {
    double min, lower_quartile, median, upper_quartile, max;
} zp_spread;

typedef struct zp_measurement {
    const zp_backend *backend;
    bool textbook;
    size_t triangles;
    zp_view_desc view; /* resolved, with the threads and instruction set that were used */
    /* Unless its status is ZP_OK, the scene is past the back end's limits, and the rest is zero. */
    zp_error refusal;

    zp_build_stats build; /* its `fragments` include those that a frame cuts */
    int frames;
    zp_spread frame_ms;
    zp_frame_stats frame; /* the median frame's stages and counters */
    double cairo_ms;      /* the part of it that a painter spends filling with Cairo */

    /* Resident memory of the whole process; all 0 where the system does not tell. */
    size_t peak_bytes;         /* the most, from the build to the last timed frame */
    size_t backend_bytes;      /* how far that is above the program, the scene and the picture */
    size_t earlier_peak_bytes; /* the high-water mark that measuring has reset */

    bool judged; /* the next two are known */
    size_t covered_pixels, wrong_pixels;
    double overdraw; /* writes by the plain algorithm for each pixel that it writes; NAN: unknown */
    bool overdraw_sampled;

    /* The part of `build_ms` that is no step of the algorithm: finding ties and smooth normals, and
     * for one that builds nothing, the tuned version's tables. */
    double setup_ms;
    /* The times are good to a factor of exp(uncertainty), going by their spread and by how long the
     * process was kept waiting. It is INFINITY with fewer than three frames. */
    double frame_uncertainty, build_uncertainty;
} zp_measurement;

/* Builds a renderer from nothing, warms it up and times it. So that it pays for all that it uses,
 * the tables that the scene keeps are dropped: other renderers then need zp_renderer_update. The
 * process should do nothing else meanwhile. A refusal is a result, not a failure. */
bool zp_measure(zp_scene *scene, const zp_measure_desc *desc, zp_measurement *result,
                zp_error *error);

/* After how many frames `invested` has repaid a longer build than `other`'s with faster frames: 0
 * if it is ahead from the start, and INFINITY if its frames are no faster. */
double zp_payback_frames(const zp_measurement *invested, const zp_measurement *other);

/* A series is points in order of x. Those with a coordinate that is not positive are left out. */

typedef struct zp_growth {
    double exponent;  /* y grows as x to this power; NAN without two points */
    double r_squared; /* 1 if they lie on that line */
    double from_x;    /* the first point used */
} zp_growth;

/* Least squares on log-log axes. Fixed costs hide growth at small x, so it takes the later half of
 * the points, but at least three. */
zp_growth zp_fit_growth(const zp_vec2 *points, size_t count);

typedef struct zp_crossover {
    double x;         /* NAN if the lead never changes */
    bool first_lower; /* from there on */
} zp_crossover;

/* Where the lead last changes between two series over the same x. A lead is at least 5%. */
zp_crossover zp_find_crossover(const zp_vec2 *first, const zp_vec2 *second, size_t count);

ZP_END_API

#endif
