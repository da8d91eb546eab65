// Small controls that the panes share. Text is drawn as it is: nothing in it is taken for a format or an ID.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "theme.h"

namespace supple::editor {

/// Where a control was drawn in this frame, for `--report`.
struct Landmark {
  std::string name;
  ImVec2 low;
  ImVec2 high;
};
std::vector<Landmark>& landmarks();
/// For the last control, if it can be seen.
void landmark(const std::string& name);

void label(const std::string& text, const ImVec4* color = nullptr);
inline void dim_label(const std::string& text) { label(text, &colors::dim); }
void paragraph(const std::string& text, const ImVec4& color = colors::dim);
void title(const std::string& text);
/// For the last control.
void tooltip(const std::string& text);

struct Look {
  Icon icon = Icon::none;
  std::string tip;
  bool lit = false;
  bool enabled = true;
  bool icon_only = false;
  float width = 0;
};
bool button(const std::string& text, const Look& look = {});
bool checkbox(const std::string& text, bool& value, const std::string& tip = {});
bool menu(const std::string& text, bool enabled = true);
bool menu_item(const std::string& text, const char* keys = nullptr, bool ticked = false, bool enabled = true);
/// One line of a list. Push an ID first if two may have the same text.
bool list_row(const std::string& text, bool selected, Icon icon = Icon::none, float width = 0);
bool section(const std::string& text, bool open = true);

/// Buttons side by side across the pane, of which one is lit.
bool segments(std::span<const char* const> names, int& chosen);
template <class Enum>
bool segments(std::initializer_list<const char*> names, Enum& chosen) {
  int index = static_cast<int>(chosen);
  const bool changed = segments(std::span(names.begin(), names.size()), index);
  chosen = static_cast<Enum>(index);
  return changed;
}

/// Draws a name at the left, and makes the next control fill the rest of the line but for `spare`.
void field_name(const std::string& text, const std::string& tip = {}, bool bright = true, float spare = 0);
std::optional<std::string> choose(const std::string& name, const std::string& shown,
                                  std::span<const std::string> choices);
/// Gives the text once typing in it has ended.
std::optional<std::string> text_box(const std::string& name, const std::string& text, const std::string& hint = {});

struct Span {
  double min = 0;
  double max = 1;
  std::string unit;
  bool whole = false;
};
/// Drag it, or click and type. Gives each value of a drag, but a typed one only when it is complete.
std::optional<double> number_box(const std::string& name, double value, const Span& span);
/// A named line with a `number_box`.
bool number_row(const std::string& text, float& value, const Span& span, const std::string& tip = {});

/// "bend_compliance" becomes "Bend compliance".
std::string spoken(std::string_view key);

}  // namespace supple::editor
