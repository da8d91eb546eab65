// Loads a scene from text, and checks what is said of its faults.
#pragma once

#include "folder.h"
#include "supple/io.h"
#include "test.h"

inline Result<Scene> load_text(const std::string& text) {
  const Folder folder;
  folder.write("a.yaml", text);
  return load_scene(folder / "a.yaml");
}

inline void check_fault(const std::string& text, int line, const std::string& cause) {
  const Result<Scene> scene = load_text(text);
  INFO(text << scene.error().message);
  REQUIRE(!scene);
  CHECK(has(scene.error().message, "a.yaml:" + std::to_string(line) + ":"));
  CHECK(has(scene.error().message, cause));
}
