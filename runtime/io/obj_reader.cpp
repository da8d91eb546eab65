// OBJ libraries report no line or column, read bad numbers as zero, and round decimals in their own ways, which
// would change a simulation's bits from one version to the next. Checking each token is the whole of parsing it.
#include "obj_reader.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "spelling.h"
#include "supple/io.h"
#include "text_file.h"

namespace supple {
namespace {

struct Token {
  std::string_view text;
  Place place;
};

// Cuts the text into statements: lines, joined where they end in a backslash, without their comments.
class Statements {
 public:
  explicit Statements(std::string_view text) : rest_(text) {}

  bool next(std::vector<Token>& tokens) {
    tokens.clear();
    while (!rest_.empty()) {
      const std::string_view whole = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
      ++line_;
      std::string_view line = whole.substr(0, whole.find('#'));
      line = line.substr(0, line.find_last_not_of(" \t") + 1);
      const bool continued = line.ends_with('\\');
      split(line.substr(0, line.size() - (continued ? 1 : 0)), tokens);
      // A material's folder may end in a backslash too, so only geometry is continued.
      const bool geometry = !tokens.empty() && (tokens[0].text == "f" || tokens[0].text.starts_with('v'));
      if (!tokens.empty() && !(continued && geometry)) break;
    }
    return !tokens.empty();
  }

 private:
  void split(std::string_view line, std::vector<Token>& tokens) const {
    const auto blank = [&](std::size_t at) { return line[at] == ' ' || line[at] == '\t'; };
    for (std::size_t at = 0; at < line.size() && tokens.size() < Mesh::max_face_corners + 2; ++at) {
      const std::size_t start = at;
      while (at < line.size() && !blank(at)) ++at;
      if (at > start)
        tokens.push_back({line.substr(start, at - start), {line_, static_cast<std::uint32_t>(start + 1)}});
    }
  }

  std::string_view rest_;
  std::uint32_t line_ = 0;
};

class ObjReader {
 public:
  ObjReader(const std::filesystem::path& file, Problems& problems) : file_(file), problems_(problems) {}

  std::optional<Mesh> read(std::string_view text) {
    const std::size_t problems_before = problems_.count();
    for (Statements statements(text); !problems_.full() && statements.next(tokens_);) {
      const std::string_view keyword = tokens_[0].text;
      if (keyword == "v" || keyword == "V") add(mesh_.positions, numbers(3, "a vertex"));
      if (keyword == "vn" || keyword == "VN") add(mesh_.normals, normal());
      if (keyword == "vt" || keyword == "VT") add_uv();
      if (keyword == "f" || keyword == "F") add_face();
      if (too_large_) return std::nullopt;
    }
    check_highest(0, mesh_.positions.size());
    drop_dangling(1, mesh_.uvs.size(), &Mesh::Corner::uv);
    drop_dangling(2, mesh_.normals.size(), &Mesh::Corner::normal);
    if (mesh_.face_sizes.empty() && problems_.count() == problems_before) {
      problems_.add(file_, {}, "the mesh has no faces; export it as Wavefront OBJ, with faces ('f' lines)");
    }
    if (problems_.count() != problems_before || problems_.full()) return std::nullopt;
    return std::move(mesh_);
  }

 private:
  static constexpr std::array<std::string_view, 3> kinds = {"vertex", "UV", "normal"};

  void report(const Token& token, std::string_view message) { problems_.add(file_, token.place, message); }

  template <class T>
  void add(std::vector<T>& list, T item) {
    list.push_back(item);
    if (list.size() <= Mesh::max_vertices) return;
    report(tokens_[0], fmt::format("the mesh has more than the limit of {} vertices; decimate it", Mesh::max_vertices));
    too_large_ = true;
  }

  Vec3 numbers(std::size_t needed, std::string_view what) {
    std::array<float, 3> values{};
    for (std::size_t i = 1; i < std::min<std::size_t>(tokens_.size(), 4); ++i) {
      const std::optional<double> value = parse_number(tokens_[i].text);
      if (!value || std::abs(*value) >= 1e15) {
        report(tokens_[i], value ? fmt::format("{} has a coordinate beyond the limit of 1e15", what)
                                 : fmt::format("{} has {}", what, not_a_number(tokens_[i].text)));
        return {};
      }
      values[i - 1] = static_cast<float>(*value);
    }
    if (tokens_.size() <= needed) {
      report(tokens_[0],
             fmt::format("{} needs {}; is the file cut short?", what, counted(needed, "number", "numbers")));
    }
    return {values[0], values[1], values[2]};
  }

  // Exporters write NaN for the normal of a collapsed face. Normals are recomputed, so that does no harm.
  Vec3 normal() {
    for (const Token& token : tokens_) {
      if (lower_case(token.text).find("nan") != std::string::npos) return {};
    }
    return numbers(3, "a normal");
  }

  void add_uv() {
    const Vec3 uv = numbers(1, "a UV");
    add(mesh_.uvs, Vec2{uv.x, uv.y});
  }

  void add_face() {
    if (tokens_.size() < 4) return report(tokens_[0], "a face needs three or more corners; is the file cut short?");
    if (tokens_.size() > Mesh::max_face_corners + 1) {
      return report(tokens_[0], fmt::format("a face has more than the limit of {} corners; triangulate it",
                                            Mesh::max_face_corners));
    }
    const std::array counts = {mesh_.positions.size(), mesh_.uvs.size(), mesh_.normals.size()};
    for (const Token& token : std::span(tokens_).subspan(1)) {
      std::array<std::uint32_t, 3> indices = {no_index, no_index, no_index};
      std::string_view rest = token.text;
      for (std::size_t kind = 0; kind < 3 && !rest.empty(); ++kind) {
        const std::string_view part = kind == 2 ? rest : rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (kind == 0 || !part.empty()) indices[kind] = index(token, part, kind, counts[kind]);
      }
      mesh_.corners.push_back({indices[0], indices[1], indices[2]});
    }
    mesh_.face_sizes.push_back(static_cast<std::uint32_t>(tokens_.size() - 1));
  }

  std::uint32_t index(const Token& token, std::string_view part, std::size_t kind, std::size_t count) {
    std::int32_t number = 0;
    const auto [end, failure] = std::from_chars(part.data(), part.data() + part.size(), number);
    const std::int64_t index = number < 0 ? static_cast<std::int64_t>(count) + number : number - 1;
    if (failure != std::errc() || end != part.data() + part.size() || index < 0) {
      report(token, fmt::format("{} is no {}; count from 1, or back from -1", in_quotes(part), kinds[kind]));
      return no_index;
    }
    // A face may come before its vertices, so the upper limit is checked at the end.
    if (index >= highest_[kind].first) highest_[kind] = {index + 1, token.place};
    return static_cast<std::uint32_t>(index);
  }

  void check_highest(std::size_t kind, std::size_t count) {
    const auto [number, place] = highest_[kind];
    if (number <= static_cast<std::int64_t>(count) || problems_.full()) return;
    problems_.add(file_, place, fmt::format("a face uses {} {}, but the file has only {}", kinds[kind], number, count));
  }

  // Some tools strip the UVs or normals and leave the faces as they were.
  void drop_dangling(std::size_t kind, std::size_t count, std::uint32_t Mesh::Corner::*member) {
    if (count != 0) return check_highest(kind, count);
    for (Mesh::Corner& corner : mesh_.corners) corner.*member = no_index;
  }

  const std::filesystem::path& file_;
  Problems& problems_;
  Mesh mesh_;
  std::vector<Token> tokens_;
  std::array<std::pair<std::int64_t, Place>, 3> highest_{};
  bool too_large_ = false;
};

}  // namespace

std::optional<Mesh> parse_obj(std::string_view text, const std::filesystem::path& file, Problems& problems) {
  return ObjReader(file, problems).read(text);
}

}  // namespace supple
