#include "window.h"

#include <glad/gl.h>

#include <algorithm>

#include "theme.h"

namespace supple::editor {
namespace {

Window& owner_of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

Error window_failure(const std::string& what) {
  const char* why = nullptr;
  glfwGetError(&why);
  Error error = {ErrorCode::unsupported, what + (why != nullptr ? " (" + std::string(why) + ")" : ""), {}};
  glfwTerminate();
  return error;
}

int key_by_layout(int key) {
  const char* name = key >= 0 && key < GLFW_KEY_ESCAPE && key != GLFW_KEY_SPACE ? glfwGetKeyName(key, 0) : nullptr;
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + GLFW_KEY_A : key;
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(float scale) {
  if (glfwInit() == GLFW_FALSE)
    return window_failure("there is no display to open a window on; `supple run` and `supple render` work without one");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  int width = 1440;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    float zoom = scale;
    int room_across = 0;
    int room_down = 0;
    if (zoom == 0) glfwGetMonitorContentScale(monitor, &zoom, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_across, &room_down);
    width = std::clamp(room_across, 640, std::max(static_cast<int>(static_cast<float>(width) * zoom), 640));
    height = std::clamp(room_down, 480, std::max(static_cast<int>(static_cast<float>(height) * zoom), 480));
  }
  GLFWwindow* handle = glfwCreateWindow(width, height, "Supple", nullptr, nullptr);
  // Only the GPU back end needs more than this.
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  if (handle == nullptr) handle = glfwCreateWindow(width, height, "Supple", nullptr, nullptr);
  if (handle != nullptr) glfwMakeContextCurrent(handle);
  if (handle == nullptr || gladLoadGL(glfwGetProcAddress) == 0)
    return window_failure("cannot open a window with OpenGL 3.3; install a driver, such as Mesa's");
  return std::make_unique<Window>(handle, scale);
}

Window::Window(GLFWwindow* handle, float scale) : handle_(handle), fixed_scale_(scale) {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  software_ = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(handle_, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle editor drawing.
  gui::start_back_ends(handle_);
  listen();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  // GLFW is left for the exit to end. Ending it unloads Mesa, whose own memory a leak checker then reports.
  glfwDestroyWindow(handle_);
}

void Window::listen() {
  using enum Event::Kind;
  glfwSetWindowUserPointer(handle_, this);
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* from, double x, double y) {
    owner_of(from).events_.push_back({.kind = move, .at = {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* from, int code, int action, int modifiers) {
    if (code < 3) owner_of(from).events_.push_back({button, code, action != GLFW_RELEASE, modifiers});
  });
  glfwSetKeyCallback(handle_, [](GLFWwindow* from, int code, int /*scancode*/, int action, int modifiers) {
    // Undo is worth repeating. Text repeats through its characters, and ImGui's own clock.
    const int named = key_by_layout(code);
    if (action == GLFW_REPEAT && (named != GLFW_KEY_Z || !owner_of(from).events_.empty())) return;
    owner_of(from).events_.push_back({Event::Kind::key, named, action != GLFW_RELEASE, modifiers});
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* from, unsigned code) {
    owner_of(from).events_.push_back({character, static_cast<int>(code)});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* from, double /*x*/, double y) {
    owner_of(from).events_.push_back({.kind = wheel, .at = {0, static_cast<float>(y)}});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* from, int count, const char** paths) {
    owner_of(from).dropped.insert(owner_of(from).dropped.end(), paths, paths + count);
  });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* from) { owner_of(from).close_asked = true; });
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* from) { owner_of(from).damaged_ = true; });
  glfwSetFramebufferSizeCallback(
      handle_, [](GLFWwindow* from, int /*width*/, int /*height*/) { owner_of(from).damaged_ = true; });
}

bool Window::wait(double seconds) {
  seconds > 0 && events_.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  return std::exchange(damaged_, false) || has_input() || close_asked || !dropped.empty();
}

// Returns whether the key needs a frame to itself.
bool Window::take_key(const Event& event) {
  const auto is = [&](int left, int right) { return event.code == left || event.code == right; };
  bool* const modifier = is(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT)       ? &held_.shift
                         : is(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL) ? &held_.ctrl
                         : is(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT)         ? &held_.alt
                                                                             : nullptr;
  if (modifier != nullptr) {
    *modifier = event.down;
    return false;
  }
  const bool typed =
      event.code < GLFW_KEY_ESCAPE && ImGui::GetIO().WantTextInput && (event.modifiers & GLFW_MOD_CONTROL) == 0;
  gui::give_key(event.code, event.down && !typed);
  if (event.down && !typed)
    key = {event.code, (event.modifiers & GLFW_MOD_CONTROL) != 0, (event.modifiers & GLFW_MOD_SHIFT) != 0};
  return !typed;
}

void Window::feed() {
  using Kind = Event::Kind;
  key.reset();
  trail.clear();
  float wheel = 0;
  bool typed = false;
  for (bool full = false; !full && !events_.empty(); events_.pop_front()) {
    const Event& event = events_.front();
    // A click must find the mouse already there, and Enter the text already typed.
    const bool acts = event.kind == Kind::button ||
                      (event.kind == Kind::key && event.code >= GLFW_KEY_ESCAPE && event.code < GLFW_KEY_LEFT_SHIFT) ||
                      (event.kind == Kind::key && (event.modifiers & GLFW_MOD_CONTROL) != 0);
    if (acts && (typed || !trail.empty())) break;
    switch (event.kind) {
      case Kind::move: trail.push_back(held_.mouse = event.at); break;
      case Kind::wheel: wheel += event.at.y; break;
      case Kind::key: full = take_key(event); break;
      case Kind::character:
        ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(event.code));
        typed = true;
        break;
      case Kind::button:
        held_.buttons[event.code] = event.down;
        full = true;
        break;
    }
  }
  gui::give_state(held_, wheel);
}

void Window::begin_frame() {
  int width = 0;
  int pixels = 0;
  float zoom = 1;
  glfwGetWindowSize(handle_, &width, nullptr);
  glfwGetFramebufferSize(handle_, &pixels, nullptr);
  glfwGetWindowContentScale(handle_, &zoom, nullptr);
  const float density = width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
  const float scale = fixed_scale_ != 0 ? fixed_scale_ : zoom / density;
  if (std::exchange(scale_, scale * density) != scale * density) apply_theme(scale, density);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  feed();
  ImGui::NewFrame();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearColor(colors::gap.x, colors::gap.y, colors::gap.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Window::end_frame() {
  ImGui::Render();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(handle_);
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

}  // namespace supple::editor
