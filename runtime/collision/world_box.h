// A box anywhere in the world.
#pragma once

#include "supple/geometry/bounds.h"

namespace supple {

/// The bounds of a box at a pose that is near the origin.
inline Box placed(const Box& box, const Pose& pose) { return moved(turned(box, pose.rotation), narrow(pose.position)); }

struct WorldBox {
  DVec3 min;
  DVec3 max;

  static WorldBox of(const Box& local, DVec3 origin) { return {origin + widen(local.min), origin + widen(local.max)}; }
  static WorldBox of(const Box& local, const Pose& pose) { return of(turned(local, pose.rotation), pose.position); }
  static WorldBox around(DVec3 point, double reach) {
    return {point - DVec3{reach, reach, reach}, point + DVec3{reach, reach, reach}};
  }
  /// What a plane gets.
  static WorldBox everything() { return around({}, 1e12); }

  /// Rounded outwards.
  Box about(DVec3 origin) const {
    const Box box = {narrow(min - origin), narrow(max - origin)};
    return {box.min - upper(box.min, -box.min) * 2e-7F, box.max + upper(box.max, -box.max) * 2e-7F};
  }
};

inline WorldBox merged(const WorldBox& a, const WorldBox& b) { return {lower(a.min, b.min), upper(a.max, b.max)}; }

inline WorldBox grown(const WorldBox& box, float by) {
  return {box.min - DVec3{by, by, by}, box.max + DVec3{by, by, by}};
}

inline bool contains(const WorldBox& outer, const WorldBox& inner) {
  return lower(outer.min, inner.min) == outer.min && upper(outer.max, inner.max) == outer.max;
}

inline bool overlap(const WorldBox& a, const WorldBox& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

}  // namespace supple
