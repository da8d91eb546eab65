// The system's window, its OpenGL context and its input.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <vector>

#include "imgui_versions.h"
#include "supple/result.h"

namespace supple::editor {

struct KeyPress {
  int key = 0;  ///< GLFW's code. A letter is the one on the key, whatever the layout.
  bool ctrl = false;
  bool shift = false;
  bool operator==(const KeyPress&) const = default;
};

/// Input is queued and let through a little in each frame, so no click is lost or misplaced however slow the frames
/// are.
class Window {
 public:
  /// A `scale` of zero takes the display's.
  static Result<std::unique_ptr<Window>> open(float scale);
  Window(GLFWwindow* handle, float scale);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until something happens or the time is up, and says whether there is something to draw.
  bool wait(double seconds);
  bool has_input() const { return !events_.empty(); }
  void begin_frame();
  /// Draws the interface over whatever has been presented.
  void end_frame();

  void set_title(const std::string& title);
  /// Whether OpenGL is done by the CPU.
  bool is_software() const { return software_; }

  // Of this frame.
  std::optional<KeyPress> key;
  std::vector<ImVec2> trail;  ///< Where the mouse has been since the last one.
  // These stay until they are taken.
  std::vector<std::filesystem::path> dropped;
  bool close_asked = false;

 private:
  struct Event {
    enum class Kind { move, button, key, character, wheel };
    Kind kind;
    int code = 0;
    bool down = false;
    int modifiers = 0;
    ImVec2 at;
  };

  void listen();
  void feed();
  bool take_key(const Event& event);

  GLFWwindow* handle_;
  float fixed_scale_;
  float scale_ = 0;
  bool software_ = false;
  bool damaged_ = true;
  std::string title_;
  std::deque<Event> events_;
  gui::Held held_;
};

}  // namespace supple::editor
