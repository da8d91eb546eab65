// Changing a saved file's bytes, and using what then opens.
#pragma once

#include <filesystem>
#include <fstream>

#include <bit>
#include <cstring>

#include "envelope.h"
#include "supple/saving.h"
#include "supple/surface.h"
#include "test.h"

using Bytes = std::vector<std::byte>;

/// Changes a few bytes after the header, and makes the checksum right again.
inline Bytes forged(Bytes bytes, Random& random) {
  constexpr std::array<std::uint32_t, 10> words = {0,          1,          2,          16,      0xffffffff,
                                                   0x7fc00000, 0x7f7fffff, 0xbf800000, 0x10000, 0x1e3ce508};
  for (std::uint32_t left = 1 + random.below(2); left > 0; --left) {
    const std::size_t place = FileKind::header_size + random.below(bytes.size() - FileKind::header_size - 4);
    const std::uint32_t how = random.below(3);
    if (how == 0) std::memcpy(&bytes[place], &words[random.below(words.size())], 4);
    if (how == 1) bytes[place] ^= std::byte{1} << random.below(8);
    if (how == 2)
      bytes[place] = static_cast<std::byte>(static_cast<int>(bytes[place]) + (random.below(2) == 0 ? 1 : -1));
  }
  seal(bytes);
  return bytes;
}

/// Hangs it over a ball, winches, cuts or fills it as its type allows, and gives a hash of its steps and its surface.
inline std::uint64_t put_through_its_paces(const Cooked& cooked, int steps) {
  Solver solver = must(Solver::create(wakeful(3)));
  must(solver.add_collider({{{0.1, -0.1, 0.1}}, {}, must(Shape::sphere(0.1F))}));
  const ActorId actor = must(solver.add_actor(cooked));
  static_cast<void>(solver.attach({{actor, "start"}}));
  static_cast<void>(solver.fill(actor, {{}, {0.06F, 0.06F, 0.06F}}));
  static_cast<void>(solver.pose_skin(actor, {}, std::vector<Transform>(cooked.joints().size())));
  Surface surface(cooked);
  ParticlePositions particles;
  std::uint64_t hash = 0;
  for (int step = 0; step < steps; ++step) {
    solver.step();
    must(solver.read_positions(actor, particles));
    must(surface.update(particles));
    for (const Surface::Vertex& vertex : surface.vertices())
      hash = hash * 31 + std::bit_cast<std::uint32_t>(vertex.position.y + vertex.normal.x + vertex.uv.x);
    if (step != 0) continue;
    static_cast<void>(solver.winch(actor, {.speed = 1}));
    static_cast<void>(solver.cut(actor, Blade{{{{0.13, -1, -1}, {0.13, 1, -1}, {0.13, 0, 1}}}}));
  }
  return hash ^ solver.hash();
}

inline const std::filesystem::path stored_folder = std::filesystem::path(SUPPLE_ROOT) / "tests/saving/stored";

inline Bytes stored_bytes(const std::filesystem::path& file) {
  Bytes bytes(std::filesystem::file_size(file));
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}
