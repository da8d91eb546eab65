#include "headless_context.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace supple::view {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
  constexpr std::array<EGLint, 7> attributes = {
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  // Mesa has a platform with no surfaces. Other drivers offer their default display.
  for (const bool surfaceless : {true, false}) {
    EGLDisplay display = surfaceless
                             ? eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)
                             : eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    auto made = std::make_unique<HeadlessContext>(display, context);
    if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
        gladLoadGL(eglGetProcAddress) != 0) {
      return made;
    }
  }
  return Error{ErrorCode::unsupported,
               "cannot start OpenGL 3.3 through EGL; install a driver, such as Mesa's (libgl1-mesa-dri)",
               {}};
}

// The display is left initialised: the whole process shares it.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
}

}  // namespace supple::view
