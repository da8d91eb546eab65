// What differs between Dear ImGui 1.86, which Debian 12 has, and current releases.
#pragma once

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <utility>

#define SUPPLE_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define SUPPLE_IMGUI_KEEPS_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace supple::editor::gui {

/// What the mouse and the modifiers are in this frame.
struct Held {
  ImVec2 mouse = {-1e6F, -1e6F};
  bool buttons[3] = {};
  bool shift = false;
  bool ctrl = false;
  bool alt = false;
};

/// The window hands over input itself, so the back end is left with the clipboard, the cursor and the clock.
inline void start_back_ends(GLFWwindow* window) {
  ImGui_ImplGlfw_InitForOpenGL(window, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
#if SUPPLE_IMGUI_QUEUES_INPUT
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
  ImGui_ImplGlfw_CursorEnterCallback(window, 1);  // Or it would ask for the mouse's place.
#endif
}

/// Only the keys that edit text or close a popup matter to it.
inline void give_key(int key, bool down) {
#if SUPPLE_IMGUI_QUEUES_INPUT
  constexpr std::pair<int, ImGuiKey> keys[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                                               {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                               {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                               {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                               {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                               {GLFW_KEY_HOME, ImGuiKey_Home},
                                               {GLFW_KEY_END, ImGuiKey_End},
                                               {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                               {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                               {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                               {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
                                               {GLFW_KEY_ESCAPE, ImGuiKey_Escape}};
  for (const auto& [code, name] : keys) {
    if (code == key) ImGui::GetIO().AddKeyEvent(name, down);
  }
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
    ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(ImGuiKey_A + key - GLFW_KEY_A), down);
#else
  if (key >= 0 && key <= GLFW_KEY_LAST) ImGui::GetIO().KeysDown[key] = down;
#endif
}

/// After the back end's own start of the frame.
inline void give_state(const Held& held, float wheel) {
  ImGuiIO& io = ImGui::GetIO();
#if SUPPLE_IMGUI_QUEUES_INPUT
  io.AddMousePosEvent(held.mouse.x, held.mouse.y);
  for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, held.buttons[button]);
  io.AddMouseWheelEvent(0, wheel);
  io.AddKeyEvent(ImGuiMod_Shift, held.shift);
  io.AddKeyEvent(ImGuiMod_Ctrl, held.ctrl);
  io.AddKeyEvent(ImGuiMod_Alt, held.alt);
#else
  io.MousePos = held.mouse;
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = held.buttons[button];
  io.MouseWheel = wheel;
  io.KeyShift = held.shift;
  io.KeyCtrl = held.ctrl;
  io.KeyAlt = held.alt;
#endif
}

/// Between frames. `density` is the pixels for each of the window's units. Returns the factor on fonts' sizes that
/// makes them sharp.
inline float clear_fonts([[maybe_unused]] float density, [[maybe_unused]] float size) {
  ImGui::GetIO().Fonts->Clear();
#if SUPPLE_IMGUI_KEEPS_FONTS
  ImGui::GetStyle().FontSizeBase = size;
  return 1;
#else
  ImGui::GetIO().FontGlobalScale = 1 / density;
  return density;
#endif
}

inline void upload_fonts() {
#if !SUPPLE_IMGUI_KEEPS_FONTS
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // The next frame makes them again.
#endif
}

inline void push_font(ImFont* font) {
#if SUPPLE_IMGUI_KEEPS_FONTS
  ImGui::PushFont(font, font->LegacySize);
#else
  ImGui::PushFont(font);
#endif
}

}  // namespace supple::editor::gui
