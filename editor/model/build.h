// A document, loaded and cooked the way that a game would, with what the editor needs to show it.
#pragma once

#include <set>

#include "parts.h"
#include "supple/io.h"
#include "welded_points.h"

namespace supple::editor {

struct Problem {
  fs::path file;
  std::size_t line = 0;  ///< Zero if it is about no file.
  std::string message;
  bool is_note = false;
};

/// From lines of the form FILE:LINE:COLUMN: message.
std::vector<Problem> problems_in(std::string_view lines);

struct Build {
  struct Actor {
    std::shared_ptr<const WeldedPoints> welded;
    Surface surface;         ///< At rest.
    std::vector<Vec3> rest;  ///< Of the welded points, in the blueprint's space.
    Pose pose;               ///< Of that space.
    float spacing = 0;       ///< The mean length of the edges between them.
  };
  struct Body {
    std::size_t item = 0;                  ///< Its place in the file's list, where one item may repeat.
    std::shared_ptr<const Surface> solid;  ///< Null for a plane.
  };

  std::uint64_t revision = 0;
  std::vector<Problem> problems;
  /// Every file that was asked for, as it was then.
  std::map<fs::path, Stamp> files;
  std::map<fs::path, std::shared_ptr<const Mesh>> meshes;

  // The rest is empty if it did not load.
  std::optional<Scene> scene;
  std::vector<Actor> actors;
  std::vector<Body> bodies;
  std::vector<std::shared_ptr<const Surface>> drains;  ///< Null for a plane.
  /// Stands for everything that a running solver cannot be told.
  std::string structure;
  /// Stands for where things start and what holds them.
  std::string staging;
};

/// Keeps meshes, and what it works out from them, from one build to the next.
class Kitchen {
 public:
  /// `progress` may return false to give up. The document is a copy that no other thread uses.
  Build build(const Document& document, const std::function<bool(std::string_view)>& progress = {});

 private:
  std::shared_ptr<const WeldedPoints> net_for(const Scene::Actor& actor);

  Workspace workspace_;
  std::map<fs::path, Stamp> stamps_;
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const WeldedPoints>> welded_meshes_;
};

}  // namespace supple::editor
