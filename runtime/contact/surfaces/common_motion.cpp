#include "common_motion.h"

#include "matrix.h"

namespace supple {
namespace {

// Against a free point of the same mass.
constexpr float held_weight = 1e4;
constexpr float stopped_weight = 30;
// The map changes no length by more than this share in a substep, which keeps it one to one.
constexpr double most_strain = 0.2;
// The volume of a box over the product of its points' standard deviations.
constexpr double box_factor = 41.6;

struct Spread {
  void add(DVec3 place, double weight) {
    sum += place * weight;
    squares = squares + DMat3::outer(place * weight, place);
    total += weight;
  }
  DVec3 centre() const { return sum / total; }
  PrincipalAxes axes() const { return principal_axes(squares * (1 / total) + DMat3::outer(-centre(), centre())); }

  DVec3 sum;
  DMat3 squares{};
  double total = 0;
};

std::array<double, 3> deviations_of(const PrincipalAxes& spread) {
  const auto root = [](double variance) { return std::sqrt(std::max(variance, 0.0)); };
  return {root(spread.values.x), root(spread.values.y), root(spread.values.z)};
}

// By weighted least squares: move = shift + slope × (place − centre).
struct AffineFit {
  void add(DVec3 place, Vec3 move, double weight) {
    shift += widen(move) * weight;
    slope = slope + DMat3::outer(widen(move) * weight, place);
  }
  // It has little slope along an axis on which the points spread by less than `thin`.
  void solve(const Spread& spread, const PrincipalAxes& axes, double thin) {
    const auto [x, y, z] = deviations_of(axes);
    const auto inverse = [&](double deviation) { return 1 / (spread.total * (deviation * deviation + thin * thin)); };
    slope = (slope + DMat3::outer(-shift, spread.centre())) *
            axes.axes.with_principal({inverse(x), inverse(y), inverse(z)});
    shift = shift / spread.total;
  }
  // Returns whether it would have squashed the points into less than this volume.
  bool keep_volume(const PrincipalAxes& shape, double volume, double thin) {
    const std::array sizes = deviations_of(shape);
    bool is_squashed = false;
    for (std::size_t i = 0; i < 3; ++i) {
      const DVec3 axis = shape.axes.columns[i];
      const double thinnest = std::max(volume / (box_factor * sizes[(i + 1) % 3] * sizes[(i + 2) % 3] + 1e-30), thin);
      const double excess = std::min(thinnest / (sizes[i] + 1e-30) - 1, 0.0) - dot(slope * axis, axis);
      if (excess <= 0) continue;
      slope = slope + DMat3::outer(axis * excess, axis);
      is_squashed = true;
    }
    return is_squashed;
  }
  double strain() const { return std::sqrt((slope.transposed() * slope).trace()); }
  Vec3 at(DVec3 arm) const { return narrow(shift + slope * arm); }

  DVec3 shift;
  DMat3 slope{};
};

template <class Visit>
void for_each_particle_of(const ContactSpace& space, const Visit& visit) {
  for (const ContactBody& body : space.bodies) {
    for (std::uint32_t point = body.points.first; body.actor != nullptr && point < body.points.end; ++point)
      visit(point, body.actor->kicks.empty() ? nullptr : &body.actor->kicks[point - body.points.first]);
  }
}

}  // namespace

void CommonMotion::begin(const ContactSpace& space) {
  wishes_.clear();
  volume_ = 0;
  for (const ContactBody& body : space.bodies) {
    for (std::uint32_t point = body.points.first; body.actor != nullptr && point < body.points.end; ++point) {
      const Float4 position = space.positions[point];
      const float mass = body.actor->data().masses[point - body.points.first] * body.actor->properties.material.density;
      volume_ += double{
          body.is_sheet() ? body.actor->data().areas[point - body.points.first] * space.radii[point].to_itself : 0};
      wishes_.push_back({(position - space.previous[point]).xyz(), space.escape_at(point, space.kick_at(point)),
                         position.w == 0 ? mass * held_weight : mass, position.xyz()});
    }
  }
}

void CommonMotion::apply(ContactSpace& space) {
  AffineFit moves;
  AffineFit escapes;
  Spread weighted;
  Spread even;
  std::uint32_t supported = no_index;
  for_each_particle_of(space, [&](std::uint32_t point, const Float4* kick) {
    Wish& wish = wishes_[point];
    const Float4 position = space.positions[point];
    if (const Vec3 pushed = position.xyz() - wish.given; dot(pushed, pushed) > 1e-12F && position.w > 0)
      wish = {(position - space.previous[point]).xyz(), space.escape_at(point, kick), stopped_weight / position.w};
    const DVec3 place = widen(space.previous[point].xyz());
    moves.add(place, wish.move, wish.weight);
    if (wish.escape != Vec3{}) escapes.add(place, wish.escape, wish.weight);
    weighted.add(place, wish.weight);
    even.add(place, 1);
    if (supported == no_index && space.is_supported(point)) supported = point;
  });
  const DVec3 centre = weighted.centre();
  const PrincipalAxes axes = weighted.axes();
  const double thin = 0.6 * double{space.bodies[0].actor->largest_radius} + 1e-6;
  for (AffineFit* fit : {&moves, &escapes}) fit->solve(weighted, axes, thin);
  // A heap is squashed to half of its thickness at most, and then bears what presses on it.
  const bool bears = moves.keep_volume(even.axes(), volume_, thin) && supported != no_index;
  const double share = std::min(most_strain / (moves.strain() + 1e-30), 1.0);
  moves.slope = moves.slope * share;
  escapes.slope = escapes.slope * share;
  for_each_particle_of(space, [&](std::uint32_t point, Float4* kick) {
    Float4& position = space.positions[point];
    const Vec3 place = space.previous[point].xyz();
    if (position.w > 0) position.set_xyz(place + moves.at(widen(place) - centre));
    if (position.w > 0 && kick != nullptr)
      *kick = with_w(escapes.at(widen(place) - centre), kick->w == buried ? buried : escaping);
    wishes_[point].given = position.xyz();
    if (bears) space.share_support(supported, point);
  });
  space.note_kicks();
}

void hold_back(ContactSpace& space, float share) {
  const auto move_of = [&](std::uint32_t point) { return (space.positions[point] - space.previous[point]).xyz(); };
  DVec3 momentum;
  double mass = 1e-30;
  for (std::uint32_t point = 0; point < space.cloth_points; ++point) {
    if (space.positions[point].w == 0) continue;
    momentum += widen(move_of(point)) / double{space.positions[point].w};
    mass += 1 / double{space.positions[point].w};
  }
  const Vec3 mean = narrow(momentum / mass);
  for (std::uint32_t point = 0; point < space.cloth_points; ++point) {
    Float4& position = space.positions[point];
    if (position.w > 0) position.set_xyz(position.xyz() - (move_of(point) - mean) * (1 - share));
  }
}

}  // namespace supple
