#include "option_table.h"

#include <string.h>

#include "core/view/zoom.h"
#include "text.h"

const command *const commands[] = {&compare_command, &render_command, &explain_command,
                                   &sweep_command,   &steps_command,  &view_command,
                                   &bench_command,   &grade_command,  &export_command,
                                   &info_command,    &demos_command,  NULL};

enum {
    FOR_PICTURES = FOR_COMPARE | FOR_RENDER | FOR_EXPLAIN | FOR_SWEEP | FOR_STEPS | FOR_VIEW,
    FOR_DRAWING = FOR_PICTURES | FOR_BENCH,
    FOR_CAMERAS = FOR_DRAWING | FOR_GRADE | FOR_EXPORT,
    FOR_FILES = FOR_CAMERAS & ~FOR_VIEW,
    FOR_RESULTS =
        FOR_GRADE | FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP | FOR_BENCH | FOR_INFO | FOR_DEMOS,
    FOR_ALL = FOR_CAMERAS | FOR_INFO | FOR_DEMOS,
};

#define INTO(value_kind, member) .kind = (value_kind), .field = offsetof(command_options, member)
#define NOT_REPEATED .not_repeated = true
#define WITHIN(low, high) .min = (low), .max = (high)

const option_spec option_table[] = {
    {"output", "FILE", "the file to write; its extension picks the format", FOR_FILES,
     INTO(VALUE_TEXT, output), .letter = 'o', NOT_REPEATED, .heading = "Output"},
    {"format", "NAME", "the format, for an output with no extension, such as - for standard output",
     FOR_FILES, INTO(VALUE_FORMAT, format), NOT_REPEATED},
    {"json", NULL, "print the result as one JSON object", FOR_RESULTS | FOR_RENDER,
     INTO(VALUE_FLAG, json), NOT_REPEATED},
    {"size", "WxH", "of one picture, in pixels; or on paper, as in 85x60mm or 3x2in", FOR_CAMERAS,
     INTO(VALUE_SIZE, size), NOT_REPEATED},
    {"dpi", "N", "pixels an inch, for a size on paper (default 300)",
     FOR_DRAWING &FOR_FILES & ~FOR_BENCH, INTO(VALUE_NUMBER, dpi), WITHIN(1, 100000)},
    {"crop", NULL, "trim the picture to what is drawn", FOR_RENDER, INTO(VALUE_FLAG, crop)},
    {"depth-map", "FILE",
     "also write the depth buffer, with a legend; PFM and CSV hold the raw numbers", FOR_RENDER,
     INTO(VALUE_TEXT, depth_map), NOT_REPEATED},
    {"overdraw-map", "FILE", "also write how often each pixel is drawn, with a legend", FOR_RENDER,
     INTO(VALUE_TEXT, overdraw_map), NOT_REPEATED},
    {"title", "TEXT", "the figure's title (default: the scenes' names)",
     FOR_GRADE | FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP | FOR_STEPS | FOR_BENCH,
     INTO(VALUE_TEXT, title)},
    {"no-times", NULL, "leave out the times, so that every run gives the same bytes", FOR_COMPARE,
     INTO(VALUE_FLAG, hide_times)},

    {"backend", "NAME", "the back end; a comma list where several are drawn", FOR_DRAWING,
     INTO(VALUE_BACKENDS, backends), .letter = 'b', NOT_REPEATED, .heading = "Algorithm"},
    {"sort-key", "average|nearest|farthest|none",
     "the depth by which the painter sorts; none is file order", FOR_DRAWING,
     INTO(VALUE_CHOICE, view.sort_key)},
    {"depth-bits", "N|full", "give the z-buffer fixed-point depth between --near and --far",
     FOR_DRAWING, INTO(VALUE_DEPTH_BITS, view.depth_bits), WITHIN(1, 32)},
    {"naive-transparency", NULL, "make the z-buffer blend in file order and write depth",
     FOR_DRAWING, INTO(VALUE_FLAG, view.naive_transparency)},
    {"textbook", NULL, "the plain algorithm, with no culling, tiling or vector code", FOR_DRAWING,
     INTO(VALUE_FLAG, renderer.textbook)},
    {"ties", "rounding|exact",
     "which faces lie in one plane: those whose gap rounding explains, or only those with none",
     FOR_GRADE | FOR_DRAWING | FOR_INFO, INTO(VALUE_CHOICE, ties)},
    {"splitter", "best|first|NAME,...",
     "how a BSP tree picks its planes: for few splits, the first polygon in each list, or these "
     "objects or polygon numbers first",
     FOR_DRAWING, INTO(VALUE_TEXT, renderer.splitter)},
    {"fragment-budget", "N", "the most fragments that a BSP tree, or a frame of newell, may hold",
     FOR_DRAWING, INTO(VALUE_COUNT, renderer.fragment_budget), WITHIN(1, 4e9)},

    {"insets", "N", "magnify the N worst regions, in a row under the error maps", FOR_COMPARE,
     INTO(VALUE_INTEGER, explain.insets), WITHIN(0, ZP_MAX_INSETS), .heading = "Finding out why"},
    {"sort-keys", NULL, "show the painter once for each sort key", FOR_COMPARE,
     INTO(VALUE_FLAG, explain.sort_keys)},
    {"best-order", NULL,
     "add the best order of whole faces: only intersections and cycles are left", FOR_COMPARE,
     INTO(VALUE_FLAG, explain.best_order)},
    {"worst-view", NULL, "sweep first, and look from where the painter is worst",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER, INTO(VALUE_FLAG, explain.worst_view), NOT_REPEATED},
    {"views", "N",
     "about how many views a sweep measures (default: 600 to 6000, by the scene's size)",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER | FOR_SWEEP, INTO(VALUE_COUNT, explain.views),
     WITHIN(10, 1e6), NOT_REPEATED},
    {"top", "N", "how many pairs and rings to list (default 5) and to draw (default 3)",
     FOR_EXPLAIN, INTO(VALUE_COUNT, explain.top), WITHIN(1, 1000)},
    {"pixel", "X,Y", "give this pixel's history; 0,0 is the top left one", FOR_EXPLAIN,
     INTO(VALUE_PIXEL, explain.pixel)},

    {"lesson", "NAME", "culling or precision, which are no back end's own; or as after -b",
     FOR_STEPS, INTO(VALUE_TEXT, steps.topic), NOT_REPEATED, .heading = "Lesson"},
    {"max-steps", "N", "group polygons to keep within this many steps (default 60)", FOR_STEPS,
     INTO(VALUE_INTEGER, steps.max_steps), WITHIN(ZP_MIN_STEPS, ZP_MAX_STEPS)},
    {"step", "N", "write only this step's slide", FOR_STEPS, INTO(VALUE_INTEGER, steps.only_step),
     WITHIN(1, ZP_MAX_STEPS)},
    {"second-eye", "X,Y,Z", "where the bsp lesson looks from next (default: the other side)",
     FOR_STEPS, INTO(VALUE_EYE, steps.second_camera)},
    {"scan-line", "N", "the row that a lesson on spans follows (default: the most telling)",
     FOR_STEPS, INTO(VALUE_INTEGER, steps.scan_line), WITHIN(1, ZP_SLIDE_PICTURE_HEIGHT)},

    {"screen-space", NULL,
     "x and y are pixels of --size from the bottom left, and a larger z is nearer; unlit, and one "
     "sample a pixel",
     FOR_COMPARE | FOR_RENDER | FOR_EXPLAIN | FOR_GRADE, INTO(VALUE_FLAG, lab.screen_space),
     .heading = "Lab"},
    {"y-down", NULL, "screen space, with y from the top",
     FOR_COMPARE | FOR_RENDER | FOR_EXPLAIN | FOR_GRADE | FOR_EXPORT, INTO(VALUE_FLAG, lab.y_down)},
    {"project", NULL, "write what the camera sees, clipped, in screen space", FOR_EXPORT,
     INTO(VALUE_FLAG, lab.project)},
    {"seed", "N", "another scene of its kind, for a demo that is made at random",
     FOR_CAMERAS | FOR_INFO, INTO(VALUE_COUNT, lab.seed), WITHIN(0, UINT32_MAX)},
    {"feedback", "FOLDER",
     "write a page there for each picture, with the evidence and what to check", FOR_GRADE,
     INTO(VALUE_TEXT, lab.feedback)},

    {"eye", "X,Y,Z", "where the camera is (default: where the scene fits)", FOR_CAMERAS,
     INTO(VALUE_EYE, view.camera), NOT_REPEATED, .heading = "Camera"},
    {"target", "X,Y,Z", "the point that it looks at", FOR_CAMERAS, INTO(VALUE_TARGET, view.camera),
     NOT_REPEATED},
    {"up", "X,Y,Z", "the direction that is up in the picture", FOR_CAMERAS,
     INTO(VALUE_DIRECTION, view.camera.up), NOT_REPEATED},
    {"from", "front|back|left|right|top|bottom|iso", "a standard parallel view that fits the scene",
     FOR_DRAWING, INTO(VALUE_STANDARD_VIEWS, from), NOT_REPEATED},
    {"zoom", "FACTOR", "magnify the picture, from the same camera",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER, INTO(VALUE_NUMBER, view.zoom.factor),
     WITHIN(1 / ZP_MAX_ZOOM, ZP_MAX_ZOOM)},
    {"zoom-at", "X,Y[,Z]", "bring this pixel, or this point of the scene, to the middle",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER, INTO(VALUE_PLACE, zoom_at)},
    {"fov", "DEGREES", "the vertical field of a perspective view", FOR_CAMERAS,
     INTO(VALUE_POSITIVE, view.camera.fov), WITHIN(0, 180), NOT_REPEATED},
    {"ortho", "HEIGHT", "a parallel view, this many scene units high", FOR_CAMERAS,
     INTO(VALUE_POSITIVE, view.camera.ortho_height), WITHIN(0, ZP_MAX_COORDINATE), NOT_REPEATED},
    {"near", "DISTANCE",
     "cut away what is nearer to the eye; in a parallel view it may be negative", FOR_CAMERAS,
     INTO(VALUE_NUMBER, view.camera.near), WITHIN(-ZP_MAX_COORDINATE, ZP_MAX_COORDINATE),
     NOT_REPEATED},
    {"far", "DISTANCE", "cut away what is farther from the eye", FOR_CAMERAS,
     INTO(VALUE_POSITIVE, view.camera.far), WITHIN(0, ZP_MAX_COORDINATE), NOT_REPEATED},
    {"rotate", "RX,RY,RZ", "turn the scene about its centre: degrees about x, then y, then z",
     FOR_CAMERAS, INTO(VALUE_VECTOR, view.rotate), NOT_REPEATED},
    {"cull", "none|back", "leave out faces that are seen from behind", FOR_CAMERAS,
     INTO(VALUE_SWITCH, view.cull_back)},

    {"light", "X,Y,Z|none",
     "the direction towards the light; 0,0,1 is from the viewer, and none shows colours as given",
     FOR_CAMERAS, INTO(VALUE_LIGHT, view.light), .heading = "Light and style"},
    {"ambient", "A", "the light that every face gets, from 0 to 1", FOR_CAMERAS,
     INTO(VALUE_AMBIENT, view.light), WITHIN(0, 1)},
    {"one-sided", NULL, "light a face by its winding, whichever side is seen", FOR_CAMERAS,
     INTO(VALUE_FLAG, view.light.one_sided)},
    {"shading", "auto|flat|gouraud", "light each face, or each vertex; auto follows the file",
     FOR_CAMERAS, INTO(VALUE_CHOICE, view.shading)},
    {"color", "file|face|object", "the file's colours, or one for each face or object", FOR_CAMERAS,
     INTO(VALUE_CHOICE, view.coloring)},
    {"background", "COLOUR", "#rrggbb, or none for a transparent one (default #ffffff)",
     FOR_DRAWING, INTO(VALUE_COLOR, view.background)},
    {"edges", NULL, "outline the faces as the file gave them", FOR_DRAWING,
     INTO(VALUE_FLAG, view.edges)},
    {"edge-color", "COLOUR", "of edges (default: near black, or near white on a dark background)",
     FOR_DRAWING, INTO(VALUE_COLOR, view.edge_color)},
    {"hidden-lines", "none|dashed", "what becomes of hidden lines and edges", FOR_DRAWING,
     INTO(VALUE_SWITCH, view.dash_hidden)},
    {"line-art", NULL, "no fills: only the rims, silhouettes and creases that show", FOR_RENDER,
     INTO(VALUE_FLAG, drawing.line_art)},
    {"crease-angle", "DEGREES", "line art draws an edge where faces turn by more (default 42)",
     FOR_RENDER, INTO(VALUE_POSITIVE, drawing.crease_angle), WITHIN(0, 180)},
    {"line-width", "W", "of edges and lines, in pixels; in points with a size on paper",
     FOR_DRAWING, INTO(VALUE_POSITIVE, view.line_width), WITHIN(0, 1000)},
    {"font-size", "S", "of labels and captions, in the same unit", FOR_DRAWING,
     INTO(VALUE_POSITIVE, view.font_size), WITHIN(0, 1000)},
    {"samples", "1|4|16", "anti-aliasing samples a pixel; 1 is the pixel's centre", FOR_DRAWING,
     INTO(VALUE_LISTED_INTEGER, view.samples)},

    {"sweep", "triangles|resolution|depth|threads|detail",
     "vary this and fit growth rates; a comma list", FOR_BENCH,
     INTO(VALUE_CHOICE_SET, bench.sweeps), .heading = "Benchmark"},
    {"at", "N,N,...", "the sweep's steps: triangles, heights in pixels, layers or threads",
     FOR_BENCH, INTO(VALUE_STEPS, bench.steps), WITHIN(1, ZP_MAX_TRIANGLES)},
    {"charts", "frame|order|fill|counts|samples|fragments|build|memory",
     "which charts -o draws; a comma list", FOR_BENCH, INTO(VALUE_CHOICE_SET, bench.charts)},
    {"with-textbook", NULL, "time the textbook versions beside the tuned ones, also with -b",
     FOR_BENCH, INTO(VALUE_FLAG, bench.with_textbook)},
    {"together", NULL, "time the scenes as one, not one by one", FOR_BENCH,
     INTO(VALUE_FLAG, bench.together)},
    {"times-only", NULL, "count neither steps, overdraw nor wrong pixels", FOR_BENCH,
     INTO(VALUE_FLAG, bench.times_only)},

    {"frames", "N", "how many frames: to time, or of a turntable",
     FOR_BENCH | FOR_COMPARE | FOR_RENDER, INTO(VALUE_INTEGER, frames), WITHIN(1, 1e6),
     NOT_REPEATED, .heading = "General"},
    {"fps", "N", "frames a second, in a GIF or a WebP (default 20)", FOR_COMPARE | FOR_RENDER,
     INTO(VALUE_NUMBER, frames_per_second), WITHIN(0.1, 50), NOT_REPEATED},
    {"threads", "N", "never changes the picture (default: one a core)", FOR_DRAWING | FOR_INFO,
     INTO(VALUE_INTEGER, view.threads), WITHIN(1, 256), NOT_REPEATED},
    {"simd", "best|off|128|avx2|avx512", "the vector instructions; never changes the picture",
     FOR_DRAWING, INTO(VALUE_CHOICE, view.simd), NOT_REPEATED},
    {"help", NULL, "show this help", FOR_ALL, INTO(VALUE_FLAG, help), .letter = 'h', NOT_REPEATED},
    {"version", NULL, "show the version", FOR_ALL, INTO(VALUE_FLAG, version), NOT_REPEATED},
    {0},
};

_Static_assert(ZP_COUNT_OF(option_table) <= MAX_OPTIONS, "raise MAX_OPTIONS");

const option_spec *find_option(const char *name)
{
    const option_spec *spec = option_table;
    while (spec->name && strcmp(spec->name, name) != 0)
        spec++;
    return spec;
}

const char *typed_value(const command_options *options, const char *name)
{
    return options->typed[find_option(name) - option_table];
}
