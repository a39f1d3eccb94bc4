// The particle frame through EGL and the driver API. State is set once, and nothing waits between frames.
#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include "cuda_peer.h"

// After cuda.h and gl.h.
#include <cudaGL.h>

enum { SIDE = 1024, N = SIDE * SIDE, CHECKED_FRAMES = 200, RUNS = 5, FRAMES = 300 };

static GLuint particles;
static CUgraphicsResource resource;

// A context with no surface, on the GPU that is CUDA's first.
static void open_gl(void) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICEATTRIBEXTPROC ask = (PFNEGLQUERYDEVICEATTRIBEXTPROC)eglGetProcAddress("eglQueryDeviceAttribEXT");
    EGLDeviceEXT devices[32];
    EGLint count = 0;
    CHECK(!list(32, devices, &count));
    EGLDisplay display = EGL_NO_DISPLAY;
    for (int i = 0; i < count && display == EGL_NO_DISPLAY; i++) {
        EGLAttrib ordinal;
        if (ask(devices[i], EGL_CUDA_DEVICE_NV, &ordinal) && ordinal == 0) {
            display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        }
    }
    CHECK(!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    CHECK(context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static void attach(GLuint program, GLenum stage, const char *path) {
    const char *source = read_source(path);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_up_drawing(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram(), picture, canvas, layout;
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    glUseProgram(program);

    glCreateTextures(GL_TEXTURE_2D, 1, &picture);
    glTextureStorage2D(picture, 1, GL_RGBA8, SIDE, SIDE);
    glCreateFramebuffers(1, &canvas);
    glNamedFramebufferTexture(canvas, GL_COLOR_ATTACHMENT0, picture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas);
    glViewport(0, 0, SIDE, SIDE);
    glClearColor(0, 0, 0, 1);

    glCreateBuffers(1, &particles);
    glNamedBufferData(particles, N * 4 * sizeof(float), NULL, GL_DYNAMIC_DRAW);
    glCreateVertexArrays(1, &layout);
    glVertexArrayVertexBuffer(layout, 0, particles, 0, 4 * sizeof(float));
    glVertexArrayAttribFormat(layout, 0, 4, GL_FLOAT, GL_FALSE, 0);
    glEnableVertexArrayAttrib(layout, 0);
    glBindVertexArray(layout);
    CHECK(glGetError());
    CHECK(cuGraphicsGLRegisterBuffer(&resource, particles, CU_GRAPHICS_REGISTER_FLAGS_NONE));
}

static void launch(CUfunction function) {
    CUdeviceptr address;
    size_t bytes;
    CHECK(cuGraphicsMapResources(1, &resource, stream));
    CHECK(cuGraphicsResourceGetMappedPointer(&address, &bytes, resource));
    CHECK(cuLaunchKernel(function, N / 256, 1, 1, 256, 1, 1, 0, stream, (void *[]){&address}, NULL));
    CHECK(cuGraphicsUnmapResources(1, &resource, stream));
}

// The mean time of a frame.
static double run_frames(int count) {
    CUfunction move = kernel("move");
    double start = now();
    for (int frame = 0; frame < count; frame++) {
        launch(move);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, N);
    }
    glFinish();
    return (now() - start) / count;
}

// Every number of the particles and of the picture (top row first), weighted by its position.
static long long checksum(void) {
    static float numbers[N * 4];
    static unsigned char pixels[SIDE][SIDE * 4];
    glGetNamedBufferSubData(particles, 0, sizeof numbers, numbers);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    CHECK(glGetError());
    long long sum = 0;
    for (int i = 0; i < N * 4; i++) {
        sum += (i % 1021 + 1) * ((long long)(numbers[i] * 65536) + pixels[SIDE - 1 - i / (SIDE * 4)][i % (SIDE * 4)]);
    }
    return sum;
}

int main(int argc, char **argv) {
    CHECK(argc != 4);
    open_cuda(argv[1]);
    open_gl();
    set_up_drawing(argv[2], argv[3]);
    launch(kernel("setup"));
    run_frames(CHECKED_FRAMES);
    long long result = checksum();
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) times[run] = run_frames(FRAMES);
    printf("frame %g %lld\n", median(times, RUNS), result);
}
