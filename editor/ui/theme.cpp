#include "theme.h"

#include <array>
#include <cmath>
#include <filesystem>
#include <system_error>

#include "imgui_versions.h"
#include "shipped.h"

namespace supple::editor {
namespace {

// ImGui has one context, and these go with it.
float theme_scale = 1;
ImFont* theme_title_font = nullptr;
bool theme_has_icons = false;

// The first of these that came with the editor or is on the system, or nothing.
std::string find_font(std::initializer_list<std::string_view> names) {
  std::error_code failure;
  for (const std::string_view name : names) {
    for (const fs::path& folder : {shipped_folder() / "fonts", {"/usr/share/fonts"}, {"/usr/local/share/fonts"}}) {
      for (fs::recursive_directory_iterator at(folder, failure); at != fs::recursive_directory_iterator();
           at.increment(failure)) {
        if (at->path().filename() == name && fs::is_regular_file(at->path(), failure)) return at->path().string();
      }
    }
  }
  return {};
}

void load_fonts(float size, float density) {
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> letters = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
  static constexpr std::array<ImWchar, 3> icons = {0xf000, 0xf260, 0};
  static const std::string regular = find_font({"Roboto-Regular.ttf", "NotoSans-Regular.ttf", "DejaVuSans.ttf"});
  static const std::string medium = find_font({"Roboto-Medium.ttf", "NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf"});
  static const std::string symbols = find_font({"fontawesome-webfont.ttf"});
  size *= gui::clear_fonts(density, size);
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const auto load = [&](const std::string& file, float height) {
    ImFontConfig config;
    config.SizePixels = std::round(height);
    return file.empty() ? atlas.AddFontDefault(&config)
                        : atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, nullptr, letters.data());
  };
  load(regular, size);
  theme_has_icons = !symbols.empty();
  if (theme_has_icons) {
    ImFontConfig config;
    config.MergeMode = true;
    config.GlyphMinAdvanceX = size;
    atlas.AddFontFromFileTTF(symbols.c_str(), std::round(size * 0.87F), &config, icons.data());
  }
  theme_title_font = load(medium.empty() ? regular : medium, size * 1.3F);
  gui::upload_fonts();
}

void set_colors(ImGuiStyle& style) {
  ImGui::StyleColorsDark(&style);
  const auto grey = [](float level) { return ImVec4(level, level * 1.05F, level * 1.18F, 1); };
  const auto set = [&](const ImVec4& color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = color;
  };
  set({0.89F, 0.9F, 0.92F, 1}, {ImGuiCol_Text});
  set(colors::dim, {ImGuiCol_TextDisabled});
  set(grey(0.135F), {ImGuiCol_WindowBg, ImGuiCol_Tab});
  set(grey(0.16F), {ImGuiCol_PopupBg});
  set(colors::gap, {ImGuiCol_MenuBarBg, ImGuiCol_FrameBg});
  set(grey(0.2F),
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Header, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(grey(0.22F), {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  set(grey(0.28F), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
  set(colors::accent, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  set({0.45F, 0.7F, 1, 1}, {ImGuiCol_CheckMark});
  set({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
  set({0, 0, 0, 0.5F}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale, float density) {
  theme_scale = scale;
  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 11;
  style.FrameRounding = style.PopupRounding = style.GrabRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
  set_colors(style);
  ImGui::GetStyle() = style;
  load_fonts(px(15), density);
}

float px(float units) { return std::round(units * theme_scale); }
ImFont* title_font() { return theme_title_font; }

std::string with_icon(Icon icon, const std::string& text, const char* otherwise) {
  if (!theme_has_icons || icon == Icon::none) return text.empty() ? otherwise : text;
  const auto code = static_cast<unsigned>(icon);
  const std::string glyph = {static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f)),
                             static_cast<char>(0x80 | (code & 0x3f))};
  return text.empty() ? glyph : glyph + "  " + text;
}

}  // namespace supple::editor
