/* What grading a class costs, beside merely decoding its pictures.
 *
 *     grade_speed [SCENE]
 *
 * 200 pictures of 640x480 in each format, of which up to half have a bug. Times are CPU time, and
 * grading includes decoding and all that is done once for the scene. */
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <time.h>

#include <zpaint/zpaint.h>

#include "analysis/grade/grade.h"
#include "core/base/memory.h"

enum { PICTURES = 200, KINDS = 8, WIDTH = 640, HEIGHT = 480, JPEG_QUALITY = 75 };

typedef enum file_format { PNG, JPEG, BMP, PPM, FORMATS } file_format;

typedef struct file {
    char *bytes;
    size_t size;
} file;

static void require(bool succeeded, const zp_error *error)
{
    if (succeeded)
        return;
    fprintf(stderr, "grade_speed: %s\n", error->message);
    exit(EXIT_FAILURE);
}

/* The even kinds are right. The odd ones are: no depth test, one depth for a triangle, four bits of
 * depth, and missing faces, which is no classic bug and so makes the grader try them all. */
static zp_image *draw_kind(const zp_scene *scene, zp_view_desc view, int kind, zp_error *error)
{
    view.samples = kind % 4 == 2 ? 4 : 1;
    view.background = kind < 4 ? 0xff000000 : 0xffffffff;
    view.sort_key = kind == 1 ? ZP_SORT_NONE : ZP_SORT_AVERAGE;
    view.depth_bits = kind == 5 ? 4 : ZP_FULL_DEPTH;
    view.cull_back = kind == 7;
    const zp_renderer_desc desc = {zp_backend_named(kind == 1 || kind == 3 ? "painter" : "zbuffer"),
                                   .threads = 1};
    zp_renderer *renderer = zp_renderer_create(scene, &desc, error);
    zp_image *image = zp_render(renderer, &view, error);
    zp_renderer_destroy(renderer);
    return image;
}

static void write_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

static file encode(const zp_image *image, file_format format)
{
    static uint8_t rgb[3 * WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof rgb; i++)
        rgb[i] = (uint8_t)(image->pixels[i / 3] >> (16 - i % 3 * 8));
    file encoded;
    FILE *stream = open_memstream(&encoded.bytes, &encoded.size);
    if (format == PNG)
        stbi_write_png_to_func(write_bytes, stream, WIDTH, HEIGHT, 3, rgb, 0);
    else if (format == JPEG)
        stbi_write_jpg_to_func(write_bytes, stream, WIDTH, HEIGHT, 3, rgb, JPEG_QUALITY);
    else if (format == BMP)
        stbi_write_bmp_to_func(write_bytes, stream, WIDTH, HEIGHT, 3, rgb);
    else if (fprintf(stream, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0)
        write_bytes(stream, rgb, sizeof rgb);
    fclose(stream);
    return encoded;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double time_decoding(const file *files)
{
    const double start = cpu_seconds();
    for (int i = 0, width, height; i < PICTURES; i++)
        stbi_image_free(stbi_load_from_memory((const stbi_uc *)files[i % KINDS].bytes,
                                              (int)files[i % KINDS].size, &width, &height, NULL,
                                              4));
    return cpu_seconds() - start;
}

static double time_grading(const zp_scene *scene, const zp_view_desc *view, const file *files,
                           int *wrong)
{
    const double start = cpu_seconds();
    zp_error error;
    zp_grader *grader = zp_grader_create(scene, view, false, &error);
    require(grader, &error);
    for (int i = 0; i < PICTURES; i++) {
        zp_grade grade;
        zp_image *picture =
            zp_grade_file(grader, files[i % KINDS].bytes, files[i % KINDS].size, &grade, &error);
        require(picture, &error);
        *wrong += grade.bug != ZP_BUG_NONE;
        zp_image_destroy(picture);
    }
    zp_grader_destroy(grader);
    return cpu_seconds() - start;
}

int main(int argc, char **argv)
{
    zp_error error;
    zp_scene *scene = zp_scene_open(argc > 1 ? argv[1] : "demo:soup:12", &error);
    require(scene, &error);
    const zp_view_desc view = {WIDTH, HEIGHT, .threads = 1};
    file files[FORMATS][KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        zp_image *image = draw_kind(scene, view, kind, &error);
        require(image, &error);
        for (file_format format = PNG; format < FORMATS; format++)
            files[format][kind] = encode(image, format);
        zp_image_destroy(image);
    }

    static const char *const names[FORMATS] = {"PNG", "JPEG", "BMP", "PPM"};
    puts("format  wrong  decoding  grading  ratio");
    for (file_format format = PNG; format < FORMATS; format++) {
        int wrong = 0;
        const double decoding = time_decoding(files[format]);
        const double grading = time_grading(scene, &view, files[format], &wrong);
        printf("%-6s %6d %7.2f s %6.2f s %6.1f\n", names[format], wrong, decoding, grading,
               grading / decoding);
        for (int kind = 0; kind < KINDS; kind++)
            free(files[format][kind].bytes);
    }
    zp_scene_destroy(scene);
    return EXIT_SUCCESS;
}
