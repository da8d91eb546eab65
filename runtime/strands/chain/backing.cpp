#include "backing.h"

#include <algorithm>

namespace supple {
namespace {

constexpr float least_cosine = 0.5F;
constexpr float widest_play = 1e-3F;  // m
constexpr float backing_ratio = 10;
constexpr int most_visits = 64;

class BackingSearch {
 public:
  BackingSearch(BodyGroup& group, const Body& first, Vec3 way)
      : group_(group),
        way_(way),
        firm_weight_(first.inverse_mass / backing_ratio),
        rises_(dot(normalized(group.slots.traits[first.slot].acceleration.xyz()), way) < -least_cosine) {}

  // NOLINTNEXTLINE(misc-no-recursion): `most_visits` bounds it.
  bool from(const Body* body) {
    if (body == nullptr || body->inverse_mass < firm_weight_ || !body->joints.empty() || body->has_locks() ||
        !body->attachments.empty())
      return true;
    if (visits_ > 0 && rises_) return true;
    if (++visits_ > most_visits) return false;
    for (const Manifold& manifold : body->manifolds) {
      if (bars(manifold, -1) && from(manifold.partner)) return true;
    }
    // The earlier of two bodies owns their contacts.
    for (const Body* other : body->neighbours) {
      if (other->id.index > body->id.index) break;
      const auto is_ahead = [&](const Manifold& manifold) { return manifold.partner == body && bars(manifold, 1); };
      if (std::ranges::any_of(other->manifolds, is_ahead) && from(other)) return true;
    }
    return false;
  }

 private:
  bool bars(const Manifold& manifold, float side) {
    if (!manifold.lane) return false;
    const ContactPoints points = group_.points_of(manifold);
    return side * dot(points.normal, way_) > least_cosine &&
           std::ranges::any_of(points.used(),
                               [](const ContactPoints::Point& point) { return point.gap < widest_play; });
  }

  BodyGroup& group_;
  Vec3 way_;
  float firm_weight_;
  bool rises_;
  int visits_ = 0;
};

}  // namespace

bool is_backed(BodyGroup& group, const Body& body, Vec3 way) { return BackingSearch(group, body, way).from(&body); }

}  // namespace supple
