#include "obj_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <utility>

#include "spelling.h"
#include "supple/files/text_file.h"
#include "supple/mesh.h"

namespace supple {
namespace {

constexpr std::size_t most_obj_materials = 65536;
constexpr std::size_t most_obj_names = 4'000'000;

struct Token {
  std::string_view text;
  Place place;
};

// Cuts the text into statements: lines, joined where they end in a backslash, without their comments.
class Statements {
 public:
  explicit Statements(std::string_view text) : rest_(text) {}

  bool next() {
    tokens.clear();
    while (!rest_.empty()) {
      line_ = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
      ++number_;
      const std::string_view line = trimmed(line_.substr(0, start_of_comment(line_)));
      const bool continued = line.ends_with('\\');
      split(line.substr(0, line.size() - (continued ? 1 : 0)));
      if (tokens.empty()) continue;
      keyword = lower_case(tokens[0].text);
      // A material's folder may end in a backslash too, so only geometry is continued.
      if (!continued || (keyword != "f" && !keyword.starts_with('v'))) break;
    }
    return !tokens.empty();
  }

  // All that follows the keyword. 3ds Max has names such as `Material #25`, so a comment here needs a space after it.
  std::string_view name() const {
    std::string_view rest = line_.substr(tokens[0].place.column - 1 + tokens[0].text.size());
    rest = trimmed(rest.substr(0, rest.find(" # ")));
    return rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size()));
  }

  std::vector<Token> tokens;
  std::string keyword;

 private:
  static std::string_view trimmed(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

  // Microsoft's library has written what is not a number as 1.#IND or 1.#QNAN.
  static std::size_t start_of_comment(std::string_view line) {
    std::size_t at = line.find('#');
    while (at != std::string_view::npos && line.substr(0, at).ends_with("1.")) at = line.find('#', at + 1);
    return at;
  }

  void split(std::string_view line) {
    const auto blank = [&](std::size_t at) { return line[at] == ' ' || line[at] == '\t'; };
    for (std::size_t at = 0; at < line.size() && tokens.size() < Mesh::max_face_corners + 2; ++at) {
      const std::size_t start = at;
      while (at < line.size() && !blank(at)) ++at;
      if (at > start)
        tokens.push_back({line.substr(start, at - start), {number_, static_cast<std::uint32_t>(start + 1)}});
    }
  }

  std::string_view rest_;
  std::string_view line_;
  std::uint32_t number_ = 0;
};

// The library knows no typeset minus, and overflows on an exponent that a long run of zeros makes up for.
void append_number(std::string_view text, double value, std::string& out) {
  out += ' ';
  if (text.size() <= 32 && text[0] != '\xe2' && std::abs(value) > 1e-30) {
    out += text;
  } else {
    out += fmt::format("{}", static_cast<float>(value));
  }
}

// Three numbers from 0 to 255, or nothing.
bool append_color(std::span<const Token> tokens, std::string& out) {
  std::string color;
  for (const Token& token : tokens.first(3)) {
    const std::optional<double> value = parse_number(token.text);
    if (!value || *value < 0 || *value > 255) return false;
    append_number(token.text, *value, color);
  }
  out += color;
  return true;
}

class ObjScreen {
 public:
  ObjScreen(std::string_view text, const std::filesystem::path& file, Problems& problems)
      : in_(text), file_(file), problems_(problems) {
    out_.text.reserve(text.size());
  }

  std::optional<ScreenedObj> run() {
    const std::size_t problems_before = problems_.count();
    while (!problems_.full() && !too_large_ && in_.next()) take_statement();
    if (too_large_) return std::nullopt;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) check_highest(kind);
    if (out_.face_sizes.empty() && problems_.count() == problems_before)
      problems_.add(file_, {}, "the mesh has no faces; export it as Wavefront OBJ, with faces ('f' lines)");
    if (problems_.count() != problems_before || problems_.full()) return std::nullopt;
    return std::move(out_);
  }

 private:
  static constexpr std::array<std::string_view, 3> kinds = {"vertex", "UV", "normal"};

  void report(const Token& token, std::string_view message) { problems_.add(file_, token.place, message); }

  void take_statement() {
    const std::string& keyword = in_.keyword;
    if (keyword == "v") return take_numbers(0, 3);
    if (keyword == "vt") return take_numbers(1, 1);
    if (keyword == "vn") return take_numbers(2, 3);
    if (keyword == "f") return take_face();
    if (keyword == "s") return take_smoothing();
    if (keyword == "mtllib") out_.material_files.push_back(in_.name());
    if (keyword == "o") names_ = {in_.name(), {}, names_.material};
    if (keyword == "g") names_.groups = in_.name();
    if (keyword == "usemtl") names_.material = in_.name();
    renamed_ = renamed_ || keyword == "o" || keyword == "g" || keyword == "usemtl";
  }

  void take_numbers(std::size_t kind, std::size_t needed) {
    const std::span<const Token> tokens = in_.tokens;
    if (++counts_[kind] > Mesh::max_vertices) return refuse_size(Mesh::max_vertices, "vertices; decimate it");
    out_.text += in_.keyword;
    // Exporters write NaN for the normal of a collapsed face. Normals are recomputed, so that does no harm.
    const auto is_nan = [](const Token& token) {
      return lower_case(token.text).find("nan") != std::string::npos || token.text.find('#') != std::string_view::npos;
    };
    if (kind == 2 && std::ranges::any_of(tokens, is_nan)) {
      out_.text += " 0 0 0\n";
      return;
    }
    for (const Token& token : tokens.subspan(1, std::min<std::size_t>(tokens.size() - 1, 3))) {
      const std::optional<double> value = parse_number(token.text);
      if (!value) return report(token, fmt::format("a {} has {}", kinds[kind], not_a_number(token.text)));
      if (std::abs(*value) >= 1e15)
        return report(token, fmt::format("a {} has a coordinate beyond the limit of 1e15", kinds[kind]));
      append_number(token.text, *value, out_.text);
    }
    if (tokens.size() <= needed) {
      report(tokens[0],
             fmt::format("a {} needs {}; is the file cut short?", kinds[kind], counted(needed, "number", "numbers")));
    }
    if (kind == 0 && tokens.size() >= 7 && append_color(tokens.subspan(4), out_.text)) ++out_.colored_vertices;
    out_.text += '\n';
  }

  void take_smoothing() {
    const std::string group = in_.tokens.size() > 1 ? lower_case(in_.tokens[1].text) : "";
    std::uint32_t number = group == "on" ? 1 : 0;
    const bool is_number = std::from_chars(group.data(), group.data() + group.size(), number).ec == std::errc();
    if (!is_number && group != "on" && group != "off") return;
    // 3ds Max numbers them by bits, up to the 32nd, and the library reads an int.
    out_.text += fmt::format("s {}\n", number == 0 ? 0 : (number - 1) % 0x7ffffff0 + 1);
    shaded_ = true;
  }

  void take_face() {
    const std::span<const Token> corners = std::span(in_.tokens).subspan(1);
    if (corners.size() < 3) return report(in_.tokens[0], "a face needs three or more corners; is the file cut short?");
    if (corners.size() > Mesh::max_face_corners) {
      return report(in_.tokens[0], fmt::format("a face has more than the limit of {} corners; triangulate it",
                                               Mesh::max_face_corners));
    }
    if (std::exchange(renamed_, false)) {
      if (out_.names.size() == most_obj_names) return refuse_size(most_obj_names, "groups; export it without them");
      out_.text += fmt::format("g {}\n", out_.names.size());
      out_.names.push_back(names_);
    }
    out_.text += 'f';
    for (const Token& corner : corners) {
      std::string_view rest = corner.text;
      for (std::size_t kind = 0; kind < 3 && !rest.empty(); ++kind) {
        const std::string_view part = kind == 2 ? rest : rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (kind == 0 || !part.empty()) check_index(corner, part, kind);
      }
      out_.text += ' ';
      out_.text += corner.text.substr(0, corner.text.find_last_not_of('/') + 1);
    }
    out_.text += '\n';
    out_.face_sizes.push_back(static_cast<std::uint32_t>(corners.size()));
    out_.unshaded_faces += shaded_ ? 0 : 1;
  }

  void check_index(const Token& token, std::string_view part, std::size_t kind) {
    std::int32_t number = 0;
    const auto [end, failure] = std::from_chars(part.data(), part.data() + part.size(), number);
    const std::int64_t index = number < 0 ? static_cast<std::int64_t>(counts_[kind]) + number : number - 1;
    if (failure != std::errc() || end != part.data() + part.size() || index < 0) {
      if (!is_utf8(part)) return report(token, "a face has " + not_a_number(part));
      return report(token, fmt::format("{} is no {}; count from 1, or back from -1", in_quotes(part), kinds[kind]));
    }
    // A face may come before its vertices, so the upper limit is checked at the end.
    if (index >= highest_[kind].first) highest_[kind] = {index + 1, token.place};
  }

  // Some tools strip the UVs or normals and leave the faces as they were.
  void check_highest(std::size_t kind) {
    const auto [number, place] = highest_[kind];
    if (number <= static_cast<std::int64_t>(counts_[kind]) || (kind != 0 && counts_[kind] == 0)) return;
    problems_.add(file_, place,
                  fmt::format("a face uses {} {}, but the file has only {}", kinds[kind], number, counts_[kind]));
  }

  void refuse_size(std::size_t limit, std::string_view what) {
    report(in_.tokens[0], fmt::format("the mesh has more than the limit of {} {}", limit, what));
    too_large_ = true;
  }

  Statements in_;
  const std::filesystem::path& file_;
  Problems& problems_;
  ScreenedObj out_;
  ObjNames names_;
  std::array<std::size_t, 3> counts_{};
  std::array<std::pair<std::int64_t, Place>, 3> highest_{};
  bool renamed_ = true;
  bool shaded_ = false;
  bool too_large_ = false;
};

}  // namespace

std::optional<ScreenedObj> screen_obj(std::string_view text, const std::filesystem::path& file, Problems& problems) {
  return ObjScreen(text, file, problems).run();
}

std::string obj_statements(std::string_view text) {
  std::string out;
  for (Statements in(text); in.next(); out += '\n') {
    for (const Token& token : in.tokens) out.append(token.text) += ' ';
  }
  return out;
}

ScreenedMtl screen_mtl(std::string_view text) {
  ScreenedMtl out;
  std::string_view name;
  std::string color;
  const auto finish_material = [&] {
    if (name.empty() || color.empty()) return;
    out.text += fmt::format("newmtl {}\nKd{}\n", out.names.size(), color);
    out.names.push_back(name);
  };
  for (Statements in(text); out.names.size() < most_obj_materials && in.next();) {
    if (in.keyword == "newmtl") {
      finish_material();
      name = in.name();
      color.clear();
    }
    if (in.keyword == "map_kd") name = {};  // Its colour is then a placeholder.
    if (in.keyword != "kd" || !color.empty()) continue;
    if (in.tokens.size() == 2) in.tokens.resize(4, Token(in.tokens[1]));  // A grey.
    if (in.tokens.size() >= 4) append_color(std::span(in.tokens).subspan(1), color);
  }
  finish_material();
  return out;
}

}  // namespace supple
