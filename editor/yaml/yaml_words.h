// Values as tidy YAML.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "supple/math.h"

namespace supple::editor {

/// To six digits, or for a large number to a ten-thousandth.
std::string yaml_number(double value);
std::string yaml_vector(DVec3 value);
inline std::string yaml_vector(Vec3 value) { return yaml_vector(widen(value)); }
/// In quotes if it could be taken for anything but text.
std::string yaml_word(std::string_view text);

// Long lists have a fixed count to a line, so that a changed value changes one line.

std::string yaml_list(std::span<const std::uint32_t> values);
std::string yaml_list(std::span<const float> values);
std::string yaml_list(std::span<const Vec3> values);

/// To the nearest multiple of `step`.
inline double snapped(double value, double step) { return std::round(value / step) * step + 0.0; }
inline DVec3 snapped(DVec3 v, double step) { return {snapped(v.x, step), snapped(v.y, step), snapped(v.z, step)}; }
double to_digits(double value, int digits);

}  // namespace supple::editor
