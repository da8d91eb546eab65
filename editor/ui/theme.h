// Fonts, colours and icons.
#pragma once

#include <imgui.h>

#include <string>

namespace supple::editor {

/// Between frames. `scale` is the size of everything, and `density` the pixels for each of the window's units.
void apply_theme(float scale, float density);
/// A length that is `units` on an ordinary display.
float px(float units);
ImFont* title_font();

namespace colors {
inline const ImVec4 gap = {0.085F, 0.09F, 0.105F, 1};
inline const ImVec4 accent = {0.24F, 0.5F, 0.82F, 1};
inline const ImVec4 dim = {0.58F, 0.61F, 0.66F, 1};
inline const ImVec4 error = {0.96F, 0.47F, 0.43F, 1};
inline const ImVec4 warning = {0.96F, 0.76F, 0.35F, 1};
}  // namespace colors

/// Font Awesome's code points.
enum class Icon : unsigned {
  none = 0,
  select = 0xf245,
  move = 0xf047,
  turn = 0xf021,
  scale = 0xf065,
  paint = 0xf1fc,
  path = 0xf040,
  grab = 0xf255,
  knife = 0xf0c4,
  play = 0xf04b,
  pause = 0xf04c,
  step = 0xf051,
  reset = 0xf049,
  undo = 0xf0e2,
  redo = 0xf01e,
  add = 0xf067,
  remove = 0xf014,
  pin = 0xf08d,
  folder = 0xf07b,
  file = 0xf016,
  up = 0xf062,
  scene = 0xf0ac,
  cloth = 0xf024,
  rope = 0xf0c1,
  body = 0xf1b2,
  soft = 0xf111,
  joint = 0xf013,
  zone = 0xf1ce,
  cue = 0xf017,
  person = 0xf183,
  drop = 0xf043,
  eye = 0xf06e,
  error = 0xf057,
  warning = 0xf071,
  note = 0xf05a,
};

/// The icon and the text. If there is no font for icons, the text alone, or with none `otherwise`.
std::string with_icon(Icon icon, const std::string& text = {}, const char* otherwise = "");

}  // namespace supple::editor
