// What an OBJ file says beyond its vertices and faces.
#include <numbers>

#include "figures.h"
#include "folder.h"
#include "supple/io.h"
#include "supple/saving.h"
#include "test.h"

namespace {

Result<Mesh> load_obj(const std::string& text, const std::string& part = "", const std::string& materials = "") {
  const Folder folder;
  if (!materials.empty()) folder.write("my paints.mtl", materials);
  return load_mesh(folder.write("a.obj", text).string() + part);
}

// Two quads that meet along the Y axis. A hard crease doubles the two vertices there.
bool is_drawn_hard(double degrees, const std::string& first, const std::string& second) {
  const std::string end = "v " + std::to_string(std::cos(degrees * std::numbers::pi / 180)) + " Y " +
                          std::to_string(-std::sin(degrees * std::numbers::pi / 180)) + "\n";
  const Mesh mesh = must(load_obj("v -1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\n" + replaced(end, "Y", "0") +
                                  replaced(end, "Y", "1") + first + "\nf 1 2 3 4\n" + second + "\nf 2 5 6 3\n"));
  return Surface(must(cook({.mesh = mesh}))).vertices().size() == 8;
}

// Three triangles in a row, each 1 m wide.
const std::string outfit = R"(mtllib my paints.mtl
v 0 0 0
v 1 0 0
v 0 1 0
v 2 0 0
v 1 1 0
v 3 0 0
v 2 1 0
o Long coat
g front cloth
usemtl Material #25
f 1 2 3
g back cloth
usemtl Blue
f 2 4 5
o Hat
f 4 6 7
)";
const std::string paints = "newmtl Material #25\nKd 1 0 0\nnewmtl Blue\nKd 0 0 0.5\n";

}  // namespace

TEST_CASE("Smoothing groups say which creases are hard") {
  CHECK(is_drawn_hard(30, "s off", ""));
  CHECK(is_drawn_hard(30, "s 0", ""));
  CHECK(is_drawn_hard(30, "s 1", "s 2"));
  CHECK(is_drawn_hard(30, "s 1", "s 2147483648"));
  CHECK(!is_drawn_hard(90, "s 1", ""));
  CHECK(!is_drawn_hard(90, "s on", "g other"));
  CHECK(!is_drawn_hard(0, "s off", ""));
  CHECK(!is_drawn_hard(30, "", ""));
  CHECK(is_drawn_hard(90, "", ""));
  const Mesh with_normals = must(load_obj("vn 0 0 1\ns off\n" + replaced(square_obj, "f 1 4 3", "f 1//1 4//1 3//1")));
  CHECK(with_normals.normals[with_normals.corners[0].normal] == Vec3{0, 0, 1});
}

TEST_CASE("A name takes an object, a group or a material of an OBJ file") {
  const auto span_of = [](const std::string& name) {
    const Mesh mesh = must(load_obj(outfit, "#" + name));
    const auto [low, high] = std::ranges::minmax(mesh.positions, {}, &Vec3::x);
    CHECK(must(cook({.mesh = mesh})).particle_count() == mesh.positions.size());
    return std::pair(low.x, high.x);
  };
  CHECK(span_of("Long coat") == std::pair(0.0F, 2.0F));
  CHECK(span_of("Hat") == std::pair(2.0F, 3.0F));
  CHECK(span_of("back") == std::pair(1.0F, 2.0F));
  CHECK(span_of("cloth") == std::pair(0.0F, 2.0F));
  CHECK(span_of("Material #25") == std::pair(0.0F, 1.0F));
  CHECK(span_of("Blue") == std::pair(1.0F, 3.0F));
  CHECK(has(load_obj(outfit, "#Hta").error().message, "did you mean 'Hat'"));
}

TEST_CASE("A mesh has its vertices' colours, or else its materials'") {
  CHECK(must(load_obj(outfit)).colors.empty());
  const Mesh painted = must(load_obj(outfit, "", paints));
  CHECK(painted.colors.at(2) == Vec3{1, 0, 0});
  CHECK(painted.colors.at(3) == Vec3{0, 0, 0.5F});
  CHECK(must(load_obj(outfit, "", paints + "map_Kd denim.png\n")).colors.at(3) == Vec3{1, 1, 1});
  CHECK(must(load_obj(outfit, "", replaced(paints, "0.5", "0,5"))).colors.at(3) == Vec3{1, 1, 1});
  CHECK(must(load_obj(outfit, "", replaced(paints, "0 0 0.5", "0.5"))).colors.at(3) == Vec3{0.5F, 0.5F, 0.5F});
  for (const std::string green : {"0 1 0", "0 255 0"}) {
    const Mesh mesh = must(load_obj(replaced(outfit, "v 0 0 0", "v 0 0 0 " + green), "", paints));
    CHECK(mesh.colors.at(0) == Vec3{0, 1, 0});
    CHECK(mesh.colors.at(1) == Vec3{1, 0, 0});
  }
}

TEST_CASE("A mesh's colours stay on its corners through cooking, a cooked file and a cut") {
  Blueprint blueprint = bare_sheet(5, 1);
  for (std::uint32_t corner = 0; corner < blueprint.mesh.corners.size(); ++corner)
    blueprint.mesh.colors.push_back(blueprint.mesh.positions[blueprint.mesh.corners[corner].position] +
                                    Vec3{0, corner < 24 ? 1.0F : 0.0F, 0});
  const Cooked cooked = must(read_cooked(cooked_bytes(must(cook(blueprint))), "a"));
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(cooked));
  CHECK(must(solver.cut(actor, Blade{{{{0.5, -1, -3}, {0.5, -1, 3}, {0.5, 9, 0}}}})) > 0);
  const Surface surface = surface_of(solver, actor, cooked);
  REQUIRE(surface.colors().size() == surface.vertices().size());
  for (std::size_t i = 0; i < surface.indices().size(); ++i)
    CHECK(surface.colors()[surface.indices()[i]] == blueprint.mesh.colors[surface.corner_at_index(i)]);
}

TEST_CASE("A face keeps each of its 1,000 corners, and decimals read as their nearest floats") {
  Random random(3);
  std::string text;
  std::string face = "f";
  std::vector<Vec3> expected;
  for (int i = 1; i <= 1000; ++i) {
    const Vec3 p = expected.emplace_back(random.in_cube(i % 2 == 0 ? 100 : 1e-3F));
    std::ostringstream line;
    line.precision(9);
    line << "v " << p.x << ' ' << p.y << ' ' << p.z << '\n';
    text += line.str();
    face += " " + std::to_string(i);
  }
  const Mesh mesh = must(load_obj(text + face + "\nf 3 2 1\n"));
  CHECK(mesh.positions == expected);
  CHECK(mesh.face_sizes == std::vector<std::uint32_t>{1000, 3});
  CHECK(mesh.corners.at(1000).position == 2);
}
