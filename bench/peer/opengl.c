/* Mesa's llvmpipe with no window, and GL2PS on top of it. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <gl2ps.h>
#include <stdlib.h>
#include <string.h>

#include "peer.h"

static void open_context(const job *work)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLContext context = eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL)
                             : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, NULL, NULL, context))
        fail("Mesa gives no OpenGL context without a window");
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (!strstr(renderer, "llvmpipe"))
        fail("Mesa's software renderer is not llvmpipe");
    printf("\"renderer\": \"%s, OpenGL %s\", ", renderer, (const char *)glGetString(GL_VERSION));

    glViewport(0, 0, work->width, work->height);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(work->to_clip[0]);
    glClearColor(1, 1, 1, 1);
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
}

static void attach(const job *work, int samples, GLenum attachment, GLenum format)
{
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     work->width, work->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static GLuint bind_new_framebuffer(const job *work, int samples)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(work, samples, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(work, samples, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("llvmpipe has no such framebuffer");
    return framebuffer;
}

static void add_shader(GLuint program, GLenum stage, bool smooth, const char *rest)
{
    const char *const parts[] = {"#version 130\n", smooth ? "smooth " : "flat ", rest};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void use_least_shaders(bool smooth)
{
    const GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, smooth,
               "out vec4 paint; void main() { gl_Position = ftransform(); paint = gl_Color; }");
    add_shader(program, GL_FRAGMENT_SHADER, smooth,
               "in vec4 paint; void main() { gl_FragColor = paint; }");
    glLinkProgram(program);
    glUseProgram(program); /* an error unless it has linked */
}

static void upload(GLenum target, const void *data, size_t bytes)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
}

static void upload_vertices(const mesh *scene)
{
    upload(GL_ARRAY_BUFFER, scene->vertices, scene->vertex_count * sizeof(vertex));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(vertex), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(vertex), (void *)offsetof(vertex, color));
}

typedef struct framebuffers {
    GLuint pixels, samples; /* the same, without anti-aliasing */
} framebuffers;

static void draw_frame(const job *work, void *state)
{
    const framebuffers *own = state;
    glBindFramebuffer(GL_FRAMEBUFFER, own->samples);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * work->scene.triangle_count), GL_UNSIGNED_INT, NULL);
    if (own->samples != own->pixels) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, own->pixels);
        glBlitFramebuffer(0, 0, work->width, work->height, 0, 0, work->width, work->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFinish();
}

static void read_back(const job *work, GLuint framebuffer)
{
    const size_t width = (size_t)work->width, height = (size_t)work->height;
    uint32_t *pixels = allocate(width * height, sizeof *pixels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, work->width, work->height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    save_picture(work, &pixels[(height - 1) * width], -work->width);
    free(pixels);
}

/* Sharing vertices and uploading them are done once, and not timed. Nor is reading pixels back. */
void run_llvmpipe(const job *work)
{
    open_context(work);
    framebuffers own = {.pixels = bind_new_framebuffer(work, 1)};
    own.samples = work->samples > 1 ? bind_new_framebuffer(work, work->samples) : own.pixels;
    glShadeModel(work->smooth ? GL_SMOOTH : GL_FLAT);
    use_least_shaders(work->smooth);

    const mesh shared = share_vertices(&work->scene, work->smooth);
    upload_vertices(&shared);
    upload(GL_ELEMENT_ARRAY_BUFFER, shared.indices, 3 * shared.triangle_count * sizeof(uint32_t));
    printf("\"vertices\": %zu, ", shared.vertex_count);
    free(shared.vertices);
    free(shared.indices);

    time_frames(work, draw_frame, &own);
    if (work->output)
        read_back(work, own.pixels);
    if (glGetError() != GL_NO_ERROR)
        fail("OpenGL reports an error");
}

/* Its best settings: a BSP tree with a chosen root, and no polygons that are wholly hidden. */
void run_gl2ps(const job *work)
{
    /* Feedback takes 23 floats a triangle, and more if it is clipped. With room to spare, GL2PS
     * never has to start again. */
    const GLint room = (GLint)ZP_MIN(40 * work->scene.triangle_count + 10000, INT32_MAX);
    const GLint options =
        GL2PS_BEST_ROOT | GL2PS_OCCLUSION_CULL | GL2PS_DRAW_BACKGROUND | GL2PS_SILENT;
    FILE *file = work->output ? fopen(work->output, "wb") : NULL;
    if (!file)
        fail("cannot open the output");
    open_context(work);
    bind_new_framebuffer(work, 1);
    upload_vertices(&work->scene);
    /* The shade model stays smooth: with a flat one, GL2PS subdivides clipped triangles. */
    GLint viewport[] = {0, 0, work->width, work->height};
    if (gl2psBeginPage("suite", "zpaint's benchmark", viewport, GL2PS_SVG, GL2PS_BSP_SORT, options,
                       GL_RGBA, 0, NULL, 0, 0, 0, room, file, work->output) != GL2PS_SUCCESS)
        fail("GL2PS cannot begin a page");
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * work->scene.triangle_count));
    if (gl2psEndPage() != GL2PS_SUCCESS || fclose(file) != 0)
        fail("GL2PS cannot finish the page");
    printf("\"gl2ps\": \"%d.%d.%d\", ", GL2PS_MAJOR_VERSION, GL2PS_MINOR_VERSION,
           GL2PS_PATCH_VERSION);
}
