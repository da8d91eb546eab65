// Plays a glTF file as its specification says, with none of the project's code, and checks its rules on the way.
#pragma once

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "test.h"

class PlayedGltf {
 public:
  explicit PlayedGltf(const std::string& file) {
    if (file.starts_with("glTF")) {
      const auto length = number_at<std::uint32_t>(file, 12);
      REQUIRE(number_at<std::uint32_t>(file, 8) == file.size());
      REQUIRE(length % 4 == 0);
      root = nlohmann::json::parse(file.substr(20, length));
      bytes_ = file.substr(28 + length);
    } else {
      root = nlohmann::json::parse(file);
      const std::string uri = root["buffers"][0]["uri"];
      const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
      std::size_t bits = 0;
      for (std::size_t at = uri.find(',') + 1, held = 0; at < uri.size() && uri[at] != '='; ++at) {
        bits = bits << 6 | digits.find(uri[at]);
        if ((held += 6) >= 8) bytes_.push_back(static_cast<char>(bits >> (held -= 8)));
      }
    }
    REQUIRE(root["buffers"][0]["byteLength"] == bytes_.size());
  }

  /// The corners of every triangle that shows at a time, in the world, by the name of its topmost node.
  std::map<std::string, Points> triangles_at(double time) const {
    std::map<std::string, Points> shown;
    for (const nlohmann::json& top : root["scenes"][0]["nodes"]) {
      const nlohmann::json& node = root["nodes"][top.get<std::size_t>()];
      for (const nlohmann::json& part : node.value("children", nlohmann::json::array({top})))
        add_triangles(part, time, shown[node["name"]]);
    }
    return shown;
  }

  std::vector<double> values(const nlohmann::json& index) const {
    const nlohmann::json& accessor = root["accessors"][index.get<std::size_t>()];
    const nlohmann::json& view = root["bufferViews"][accessor["bufferView"].get<std::size_t>()];
    const std::string type = accessor["type"];
    const int component = accessor["componentType"];
    const std::size_t size = component == 5123 ? 2 : 4;
    const std::size_t offset = view["byteOffset"];
    std::vector<double> all(accessor["count"].get<std::size_t>() * (type == "SCALAR" ? 1 : std::stoul(type.substr(3))));
    REQUIRE(
        (offset % 4 == 0 && view["byteLength"] == all.size() * size && offset + all.size() * size <= bytes_.size()));
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::size_t at = offset + i * size;
      all[i] = component == 5126   ? double{number_at<float>(bytes_, at)}
               : component == 5123 ? number_at<std::uint16_t>(bytes_, at)
                                   : number_at<std::uint32_t>(bytes_, at);
    }
    return all;
  }

  nlohmann::json root;

 private:
  template <class T>
  static T number_at(const std::string& bytes, std::size_t at) {
    T number{};
    std::memcpy(&number, bytes.data() + at, sizeof number);
    return number;
  }

  std::vector<double> property(std::size_t node, const std::string& path, double time,
                               const std::vector<double>& usual) const {
    if (!root.contains("animations")) return root["nodes"][node].value(path, usual);
    const nlohmann::json& animation = root["animations"][0];
    for (const nlohmann::json& channel : animation["channels"]) {
      if (channel["target"]["node"] != node || channel["target"]["path"] != path) continue;
      const nlohmann::json& sampler = animation["samplers"][channel["sampler"].get<std::size_t>()];
      const std::vector<double> times = values(sampler["input"]);
      const std::vector<double> keys = values(sampler["output"]);
      REQUIRE(std::ranges::adjacent_find(times, std::greater_equal()) == times.end());
      REQUIRE(keys.size() == times.size() * usual.size());
      std::size_t key = 0;
      while (key + 1 < times.size() && times[key + 1] <= time) ++key;
      const bool blends = sampler["interpolation"] == "LINEAR" && key + 1 < times.size() && time > times[key];
      std::vector<double> now(usual.size());
      for (std::size_t i = 0; i < now.size(); ++i) {
        now[i] = keys[key * now.size() + i];
        if (blends)
          now[i] =
              std::lerp(now[i], keys[(key + 1) * now.size() + i], (time - times[key]) / (times[key + 1] - times[key]));
      }
      return now;
    }
    return root["nodes"][node].value(path, usual);
  }

  void add_triangles(std::size_t node, double time, Points& corners) const {
    if (property(node, "scale", time, {1, 1, 1})[0] == 0) return;
    const nlohmann::json& primitive = root["meshes"][root["nodes"][node]["mesh"].get<std::size_t>()]["primitives"][0];
    std::vector<double> p = values(primitive["attributes"]["POSITION"]);
    const nlohmann::json targets = primitive.value("targets", nlohmann::json::array());
    const std::vector<double> weights = property(node, "weights", time, std::vector<double>(targets.size()));
    for (std::size_t target = 0; target < weights.size(); ++target) {
      if (weights[target] == 0) continue;
      const std::vector<double> offsets = values(targets[target]["POSITION"]);
      for (std::size_t i = 0; i < p.size(); ++i) p[i] += weights[target] * offsets.at(i);
    }
    const std::vector<double> t = property(node, "translation", time, {0, 0, 0});
    const std::vector<double> q = property(node, "rotation", time, {0, 0, 0, 1});
    const DVec3 axis = {q[0], q[1], q[2]};
    for (const double index : values(primitive["indices"])) {
      const std::size_t at = 3 * static_cast<std::size_t>(index);
      const DVec3 v = {p.at(at), p.at(at + 1), p.at(at + 2)};
      corners.push_back(v + cross(axis, cross(axis, v) + v * q[3]) * 2.0 + DVec3{t[0], t[1], t[2]});
    }
  }

  std::string bytes_;
};
