#include "option_table.h"

#include <string.h>

#include "text.h"
#include "values.h"

enum {
    FOR_PICTURES = FOR_COMPARE | FOR_RENDER | FOR_EXPLAIN | FOR_SWEEP | FOR_STEPS | FOR_VIEW,
    FOR_DRAWING = FOR_PICTURES | FOR_BENCH,
    FOR_FILES = FOR_DRAWING & ~FOR_VIEW,
    FOR_RESULTS = FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP | FOR_BENCH | FOR_INFO | FOR_DEMOS,
    FOR_ALL = FOR_DRAWING | FOR_INFO | FOR_DEMOS,
};

#define INTO(reader, member) .read = (reader), .field = offsetof(command_options, member)
#define NOT_REPEATED .not_repeated = true
#define WITHIN(low, high) .min = (low), .max = (high)

static const option_spec output_options[] = {
    {"output", "FILE", "the file to write; its extension picks the format", FOR_FILES,
     INTO(read_text, output), .letter = 'o', NOT_REPEATED},
    {"format", "NAME", "the format, for an output with no extension, such as - for standard output",
     FOR_FILES, INTO(read_format, format), NOT_REPEATED},
    {"json", NULL, "print the result as one JSON object", FOR_RESULTS | FOR_RENDER,
     INTO(read_flag, json), NOT_REPEATED},
    {"size", "WxH", "of one picture, in pixels; or on paper, as in 85x60mm or 3x2in", FOR_DRAWING,
     INTO(read_size, size), NOT_REPEATED},
    {"dpi", "N", "pixels an inch, for a size on paper (default 300)", FOR_FILES & ~FOR_BENCH,
     INTO(read_number, dpi), WITHIN(1, 100000)},
    {"crop", NULL, "trim the picture to what is drawn", FOR_RENDER, INTO(read_flag, crop)},
    {"depth-map", "FILE", "also write the depth buffer, with a legend", FOR_RENDER,
     INTO(read_text, depth_map), NOT_REPEATED},
    {"overdraw-map", "FILE", "also write how often each pixel is drawn, with a legend", FOR_RENDER,
     INTO(read_text, overdraw_map), NOT_REPEATED},
    {"title", "TEXT", "the figure's title (default: the scenes' names)",
     FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP | FOR_STEPS | FOR_BENCH, INTO(read_text, title)},
    {"no-times", NULL, "leave out the times, so that every run gives the same bytes", FOR_COMPARE,
     INTO(read_flag, hide_times)},
    {0},
};

static const option_spec algorithm_options[] = {
    {"backend", "NAME", "the back end; a comma list where several are drawn", FOR_DRAWING,
     INTO(read_backends, backends), .letter = 'b', NOT_REPEATED},
    {"sort-key", "average|nearest|farthest|none",
     "the depth by which the painter sorts; none is file order", FOR_DRAWING,
     INTO(read_choice, view.sort_key)},
    {"depth-bits", "N|full", "give the z-buffer fixed-point depth between --near and --far",
     FOR_DRAWING, INTO(read_depth_bits, view.depth_bits), WITHIN(1, 32)},
    {"naive-transparency", NULL, "make the z-buffer blend in file order and write depth",
     FOR_DRAWING, INTO(read_flag, view.naive_transparency)},
    {"textbook", NULL, "the plain algorithm, with no culling, tiling or vector code", FOR_DRAWING,
     INTO(read_flag, renderer.textbook)},
    {"ties", "rounding|exact",
     "which faces lie in one plane: those whose gap rounding explains, or only those with none",
     FOR_DRAWING | FOR_INFO, INTO(read_choice, ties)},
    {"splitter", "best|first|NAME,...",
     "how a BSP tree picks its planes: for few splits, the first polygon in each list, or these "
     "objects or polygon numbers first",
     FOR_DRAWING, INTO(read_text, renderer.splitter)},
    {"fragment-budget", "N", "the most fragments that a BSP tree may hold", FOR_DRAWING,
     INTO(read_count, renderer.fragment_budget), WITHIN(1, 4e9)},
    {0},
};

static const option_spec cause_options[] = {
    {"insets", "N", "magnify the N worst regions, in a row under the error maps", FOR_COMPARE,
     INTO(read_integer, explain.insets), WITHIN(0, ZP_MAX_INSETS)},
    {"sort-keys", NULL, "show the painter once for each sort key", FOR_COMPARE,
     INTO(read_flag, explain.sort_keys)},
    {"best-order", NULL,
     "add the best order of whole faces: only intersections and cycles are left", FOR_COMPARE,
     INTO(read_flag, explain.best_order)},
    {"worst-view", NULL, "sweep first, and look from where the painter is worst",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER, INTO(read_flag, explain.worst_view), NOT_REPEATED},
    {"views", "N",
     "about how many views a sweep measures (default: 600 to 6000, by the scene's size)",
     FOR_COMPARE | FOR_EXPLAIN | FOR_RENDER | FOR_SWEEP, INTO(read_count, explain.views),
     WITHIN(10, 1e6), NOT_REPEATED},
    {"top", "N", "how many pairs and rings to list (default 5) and to draw (default 3)",
     FOR_EXPLAIN, INTO(read_count, explain.top), WITHIN(1, 1000)},
    {"pixel", "X,Y", "give this pixel's history; 0,0 is the top left one", FOR_EXPLAIN,
     INTO(read_pixel, explain.pixel)},
    {0},
};

static const option_spec lesson_options[] = {
    {"max-steps", "N", "group polygons to keep within this many steps (default 60)", FOR_STEPS,
     INTO(read_integer, steps.max_steps), WITHIN(ZP_MIN_STEPS, ZP_MAX_STEPS)},
    {"step", "N", "write only this step's slide", FOR_STEPS, INTO(read_integer, steps.only_step),
     WITHIN(1, ZP_MAX_STEPS)},
    {"second-eye", "X,Y,Z", "where the bsp lesson looks from next (default: the other side)",
     FOR_STEPS, INTO(read_eye, steps.second_camera)},
    {"scan-line", "N", "the row that a span buffer's lesson follows (default: the most telling)",
     FOR_STEPS, INTO(read_integer, steps.scan_line), WITHIN(1, ZP_SLIDE_PICTURE_HEIGHT)},
    {0},
};

static const option_spec camera_options[] = {
    {"eye", "X,Y,Z", "where the camera is (default: where the scene fits)", FOR_DRAWING,
     INTO(read_eye, view.camera), NOT_REPEATED},
    {"target", "X,Y,Z", "the point that it looks at", FOR_DRAWING, INTO(read_target, view.camera),
     NOT_REPEATED},
    {"up", "X,Y,Z", "the direction that is up in the picture", FOR_DRAWING,
     INTO(read_direction, view.camera.up), NOT_REPEATED},
    {"fov", "DEGREES", "the vertical field of a perspective view", FOR_DRAWING,
     INTO(read_positive, view.camera.fov), WITHIN(0, 180), NOT_REPEATED},
    {"ortho", "HEIGHT", "a parallel view, this many scene units high", FOR_DRAWING,
     INTO(read_positive, view.camera.ortho_height), WITHIN(0, ZP_MAX_COORDINATE), NOT_REPEATED},
    {"near", "DISTANCE",
     "cut away what is nearer to the eye; in a parallel view it may be negative", FOR_DRAWING,
     INTO(read_number, view.camera.near), WITHIN(-ZP_MAX_COORDINATE, ZP_MAX_COORDINATE),
     NOT_REPEATED},
    {"far", "DISTANCE", "cut away what is farther from the eye", FOR_DRAWING,
     INTO(read_positive, view.camera.far), WITHIN(0, ZP_MAX_COORDINATE), NOT_REPEATED},
    {"rotate", "RX,RY,RZ", "turn the scene about its centre: degrees about x, then y, then z",
     FOR_DRAWING, INTO(read_vector, view.rotate), NOT_REPEATED},
    {"cull", "none|back", "leave out faces that are seen from behind", FOR_DRAWING,
     INTO(read_switch, view.cull_back)},
    {0},
};

static const option_spec style_options[] = {
    {"light", "X,Y,Z|none",
     "the direction towards the light; 0,0,1 is from the viewer, and none shows colours as given",
     FOR_DRAWING, INTO(read_light, view.light)},
    {"ambient", "A", "the light that every face gets, from 0 to 1", FOR_DRAWING,
     INTO(read_ambient, view.light), WITHIN(0, 1)},
    {"one-sided", NULL, "light a face by its winding, whichever side is seen", FOR_DRAWING,
     INTO(read_flag, view.light.one_sided)},
    {"shading", "auto|flat|gouraud", "light each face, or each vertex; auto follows the file",
     FOR_DRAWING, INTO(read_choice, view.shading)},
    {"color", "file|face|object", "the file's colours, or one for each face or object", FOR_DRAWING,
     INTO(read_choice, view.coloring)},
    {"background", "COLOUR", "#rrggbb, or none for a transparent one (default #ffffff)",
     FOR_DRAWING, INTO(read_color, view.background)},
    {"edges", NULL, "outline the faces as the file gave them", FOR_DRAWING,
     INTO(read_flag, view.edges)},
    {"edge-color", "COLOUR", "of edges (default: near black, or near white on a dark background)",
     FOR_DRAWING, INTO(read_color, view.edge_color)},
    {"hidden-lines", "none|dashed", "what becomes of hidden lines and edges", FOR_DRAWING,
     INTO(read_switch, view.dash_hidden)},
    {"line-art", NULL, "no fills: only the rims, silhouettes and creases that show", FOR_RENDER,
     INTO(read_flag, drawing.line_art)},
    {"crease-angle", "DEGREES", "line art draws an edge where faces turn by more (default 42)",
     FOR_RENDER, INTO(read_positive, drawing.crease_angle), WITHIN(0, 180)},
    {"line-width", "W", "of edges and lines, in pixels; in points with a size on paper",
     FOR_DRAWING, INTO(read_positive, view.line_width), WITHIN(0, 1000)},
    {"font-size", "S", "of labels and captions, in the same unit", FOR_DRAWING,
     INTO(read_positive, view.font_size), WITHIN(0, 1000)},
    {"samples", "1|4|16", "anti-aliasing samples a pixel; 1 is the pixel's centre", FOR_DRAWING,
     INTO(read_listed_integer, view.samples)},
    {0},
};

static const option_spec benchmark_options[] = {
    {"sweep", "triangles|resolution|depth|threads", "vary this and fit growth rates; a comma list",
     FOR_BENCH, INTO(read_choice_set, bench.sweeps)},
    {"at", "N,N,...", "the sweep's steps: triangles, heights in pixels, layers or threads",
     FOR_BENCH, INTO(read_steps, bench.steps), WITHIN(1, ZP_MAX_TRIANGLES)},
    {"with-textbook", NULL, "time the textbook versions beside the tuned ones", FOR_BENCH,
     INTO(read_flag, bench.with_textbook)},
    {"together", NULL, "time the scenes as one, not one by one", FOR_BENCH,
     INTO(read_flag, bench.together)},
    {"times-only", NULL, "count neither overdraw nor wrong pixels", FOR_BENCH,
     INTO(read_flag, bench.times_only)},
    {0},
};

static const option_spec general_options[] = {
    {"frames", "N", "how many frames: to time, or of a turntable",
     FOR_BENCH | FOR_COMPARE | FOR_RENDER, INTO(read_integer, frames), WITHIN(1, 1e6),
     NOT_REPEATED},
    {"fps", "N", "frames a second, in a GIF or a WebP (default 20)", FOR_COMPARE | FOR_RENDER,
     INTO(read_number, frames_per_second), WITHIN(0.1, 50), NOT_REPEATED},
    {"threads", "N", "never changes the picture (default: one a core)", FOR_DRAWING | FOR_INFO,
     INTO(read_integer, view.threads), WITHIN(1, 256), NOT_REPEATED},
    {"simd", "best|off|128|avx2|avx512", "the vector instructions; never changes the picture",
     FOR_DRAWING, INTO(read_choice, view.simd), NOT_REPEATED},
    {"help", NULL, "show this help", FOR_ALL, INTO(read_flag, help), .letter = 'h', NOT_REPEATED},
    {"version", NULL, "show the version", FOR_ALL, INTO(read_flag, version), NOT_REPEATED},
    {0},
};

static const option_group groups[] = {
    {"Output", output_options},         //
    {"Algorithm", algorithm_options},   //
    {"Finding out why", cause_options}, //
    {"Lesson", lesson_options},         //
    {"Camera", camera_options},         //
    {"Light and style", style_options}, //
    {"Benchmark", benchmark_options},   //
    {"General", general_options},       //
};

const option_group *option_group_at(size_t index)
{
    return index < ZP_COUNT_OF(groups) ? &groups[index] : NULL;
}

const option_spec *option_at(size_t index)
{
    for (size_t i = 0; i < ZP_COUNT_OF(groups); i++)
        for (const option_spec *spec = groups[i].options; spec->name; spec++)
            if (index-- == 0)
                return spec;
    return NULL;
}

size_t option_index(const char *name)
{
    size_t index = 0;
    while (option_at(index) && strcmp(option_at(index)->name, name) != 0)
        index++;
    return index;
}

const option_spec *find_option(const char *name)
{
    return option_at(option_index(name));
}

const char *typed_value(const command_options *options, const char *name)
{
    return options->typed[option_index(name)];
}
