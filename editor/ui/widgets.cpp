#include "widgets.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "imgui_versions.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

// What is being typed, until its box loses the keyboard. The next box may gain that in the same frame.
template <class T>
std::optional<T> when_typed(ImGuiID id, bool changed, const T& value) {
  static std::vector<std::pair<ImGuiID, T>> drafts;
  const auto drop = [&] { std::erase_if(drafts, [&](const auto& draft) { return draft.first == id; }); };
  if (changed || ImGui::IsItemActivated()) drop();
  if (changed) drafts.emplace_back(id, value);
  const auto draft = std::ranges::find(drafts, id, &std::pair<ImGuiID, T>::first);
  if (ImGui::IsItemActive() || draft == drafts.end()) return std::nullopt;
  const T done = draft->second;
  drop();
  return done;
}

// ImGui hides whatever follows two hashes in a label, so they are parted by a space.
std::string literal(std::string text) {
  for (std::size_t at = text.find("##"); at != std::string::npos; at = text.find("##", at)) text.insert(at + 1, " ");
  return text;
}

}  // namespace

std::vector<Landmark>& landmarks() {
  static std::vector<Landmark> all;
  return all;
}

void landmark(const std::string& name) {
  if (ImGui::IsItemVisible()) landmarks().push_back({name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

void label(const std::string& text, const ImVec4* color) {
  if (color != nullptr) ImGui::PushStyleColor(ImGuiCol_Text, *color);
  ImGui::TextUnformatted(text.c_str());
  if (color != nullptr) ImGui::PopStyleColor();
}

void paragraph(const std::string& text, const ImVec4& color) {
  ImGui::PushTextWrapPos(0);
  label(text, &color);
  ImGui::PopTextWrapPos();
}

void title(const std::string& text) {
  gui::push_font(title_font());
  label(text);
  ImGui::PopFont();
}

void tooltip(const std::string& text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(340));
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const std::string& text, const Look& look) {
  const std::string shown = look.icon_only ? with_icon(look.icon, "", text.c_str()) : with_icon(look.icon, text);
  ImGui::BeginDisabled(!look.enabled);
  if (look.lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, colors::accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colors::accent);
  }
  const bool pressed = ImGui::Button(literal(shown).c_str(), {look.width, 0});
  ImGui::PopStyleColor(look.lit ? 2 : 0);
  ImGui::EndDisabled();
  if (look.enabled) landmark(text);
  tooltip(look.tip);
  return pressed;
}

bool checkbox(const std::string& text, bool& value, const std::string& tip) {
  const bool changed = ImGui::Checkbox(literal(text).c_str(), &value);
  landmark(text);
  tooltip(tip);
  return changed;
}

bool menu(const std::string& text, bool enabled) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  landmarks().push_back({text, at, {at.x + size.x, at.y + size.y}});
  return ImGui::BeginMenu(text.c_str(), enabled);
}

bool menu_item(const std::string& text, const char* keys, bool ticked, bool enabled) {
  const bool chosen = ImGui::MenuItem(literal(text).c_str(), keys, ticked, enabled);
  if (enabled) landmark(text);
  return chosen;
}

bool list_row(const std::string& text, bool selected, Icon icon, float width) {
  ImGui::PushStyleColor(ImGuiCol_Header, {colors::accent.x, colors::accent.y, colors::accent.z, 0.55F});
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushID(literal(text).c_str());
  const bool clicked = ImGui::Selectable("##row", selected, 0, {width, 0});
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), with_icon(icon, text).c_str());
  ImGui::PopStyleColor();
  landmark(text);
  return clicked;
}

bool section(const std::string& text, bool open) {
  ImGui::Spacing();
  const bool is_open = ImGui::CollapsingHeader(literal(text).c_str(), open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  landmark(text);
  return is_open;
}

bool segments(std::span<const char* const> names, int& chosen) {
  const auto count = static_cast<float>(names.size());
  const float width = std::floor((ImGui::GetContentRegionAvail().x - px(2) * (count - 1)) / count);
  const int before = chosen;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int i = 0; const char* name : names) {
    if (i != 0) ImGui::SameLine(0, px(2));
    if (button(name, {.lit = i == before, .width = width})) chosen = i;
    ++i;
  }
  ImGui::PopStyleVar();
  return chosen != before;
}

void field_name(const std::string& text, const std::string& tip, bool bright, float spare) {
  const float column = std::round(ImGui::GetWindowWidth() * 0.42F);
  const ImVec2 corner = ImGui::GetWindowPos();
  ImGui::AlignTextToFramePadding();
  ImGui::PushClipRect(corner, {corner.x + column - px(4), corner.y + ImGui::GetWindowHeight()}, true);
  label(text, bright ? nullptr : &colors::dim);
  ImGui::PopClipRect();
  tooltip(tip);
  ImGui::SameLine(column);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - spare);
}

std::optional<std::string> choose(const std::string& name, const std::string& shown,
                                  std::span<const std::string> choices) {
  std::optional<std::string> chosen;
  if (!ImGui::BeginCombo(("##" + name).c_str(), literal(shown).c_str(), ImGuiComboFlags_HeightLarge)) {
    landmark(name);
    return chosen;
  }
  for (int id = 0; const std::string& choice : choices) {
    ImGui::PushID(id++);
    if (list_row(choice, choice == shown)) chosen = choice;
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<std::string> text_box(const std::string& name, const std::string& text, const std::string& hint) {
  const std::string id = "##" + name;
  std::string typed = text;
  const bool changed = ImGui::InputTextWithHint(id.c_str(), hint.c_str(), &typed, ImGuiInputTextFlags_AutoSelectAll);
  landmark(name);
  const std::optional<std::string> done = when_typed(ImGui::GetID(id.c_str()), changed, typed);
  return done != text ? done : std::nullopt;
}

std::optional<double> number_box(const std::string& name, double value, const Span& span) {
  const std::string id = "##" + name;
  // 0.1 1/s would read as 0.11.
  const std::string format = (span.whole ? "%.0f " : "%g ") + span.unit.substr(span.unit.starts_with("1/") ? 1 : 0);
  // Most of these cover many powers of ten, so a drag changes them in proportion.
  const double least = span.whole     ? 0.1
                       : span.min < 0 ? 0.01
                       : span.min > 0 ? span.min / 100
                       : value != 0   ? 1e-12
                                      : 0.001;
  const double speed =
      span.max <= 2 && span.min <= 0 ? 0.004 : std::max(std::abs(value) * (span.min < 0 ? 0.003 : 0.008), least);
  double now = value;
  const bool changed = ImGui::DragScalar(id.c_str(), ImGuiDataType_Double, &now, static_cast<float>(speed), &span.min,
                                         &span.max, format.c_str(), span.whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
  landmark(name);
  const bool dragged = changed && !ImGui::GetIO().WantTextInput;
  const std::optional<double> typed = when_typed(ImGui::GetID(id.c_str()), changed && !dragged, now);
  if (!dragged && (!typed || !std::isfinite(*typed))) return std::nullopt;
  const double tidy = !dragged ? *typed : span.min < 0 ? snapped(now, 0.001) : to_digits(now, 4);
  return std::clamp(span.whole ? std::round(tidy) : tidy, span.min, span.max);
}

bool number_row(const std::string& text, float& value, const Span& span, const std::string& tip) {
  field_name(text, tip);
  const std::optional<double> changed = number_box(text, to_digits(value, 6), span);
  if (changed) value = static_cast<float>(*changed);
  return changed.has_value();
}

std::string spoken(std::string_view key) {
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace supple::editor
