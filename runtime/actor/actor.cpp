#include "actor.h"

#include <algorithm>

#include "attachment.h"
#include "bounds.h"
#include "look_ahead.h"
#include "pose.h"
#include "strand_layout.h"
#include "validation.h"

namespace supple {
namespace {

constexpr float origin_leash = 1;     // m
constexpr float blown_up_size = 1e7;  // m

Box bounds_of(std::span<const Float4> positions) {
  Box box = empty_box;
  for (const Float4& position : positions) box = merged(box, position.xyz());
  return box;
}

bool are_finite(std::span<const Float4> orientations) {
  Float4 sum{};
  for (const Float4& orientation : orientations) sum = sum + orientation;
  return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

template <class T>
void add_numbers(const T& value, Hasher& hasher) {
  if constexpr (Described<const T>) {
    describe(value, [&](const Field& /*field*/, const auto& member) { add_numbers(member, hasher); });
  } else if constexpr (requires { value.has_value(); }) {
    if (value) add_numbers(*value, hasher);
  } else if constexpr (std::is_arithmetic_v<T>) {
    hasher.add(static_cast<float>(value));
  }
}

std::uint64_t blueprint_hash_of(const CookedData& data) {
  Hasher hasher;
  hasher.add(with_w(data.bounds.min, static_cast<float>(data.size())));
  hasher.add(with_w(data.bounds.max, static_cast<float>(data.groups.size())));
  add_numbers(data.properties, hasher);
  return hasher.value();
}

}  // namespace

Actor::Actor(const Cooked& source, const ActorDefinition& definition)
    : cooked(source),
      filter(definition.filter),
      report_contacts(definition.report_contacts),
      blueprint_hash(blueprint_hash_of(data())),
      wind_scale(definition.wind_scale),
      positions(data().size()),
      previous(data().size()),
      velocities(data().size(), with_w(definition.velocity, 0)),
      start_velocities(data().size()),
      radii(data().size()),
      holds(data().size()),
      motions(data().tile_count()),
      contacts(data().tile_count()) {
  expect_speed(definition.velocity);
  const Pose pose = normalized(definition.pose);
  const std::vector<Vec3>& first = data().start_pose.empty() ? data().rest : data().start_pose;
  const Vec3 middle = centre(data().start_pose.empty() ? data().bounds : supple::bounds_of(std::span(first)));
  origin = pose.to_world(middle);
  for (std::uint32_t slot = 0; slot < data().size(); ++slot) {
    positions[slot] = with_w(pose.rotation * (first[slot] - middle), 0);
  }
  set_properties(data().properties);
  starts = positions;
  bounds = bounds_of(positions);
  for (const auto& piece : data().pieces) pieces.push_back({piece.rest_volume, 0, piece.rest_volume});

  if (data().type == ActorType::softbody) {
    const std::vector<Float4> turns(data().size(), as_float4(pose.rotation));
    softbody = std::make_unique<Softbody>(Softbody{turns, turns, data().start_pose.empty()});
  }
  if (!data().skin.vertices.empty()) start_skin(*this, pose);
  if (!data().is_strand()) return;
  strand = std::make_unique<Strand>();
  if (data().is_oriented()) {
    strand->orientations.assign(data().size(), as_float4(pose.rotation));
    strand->spins.resize(data().size());
    strand->start = *strand;
  } else {
    strand->heads = {{0, pose.rotation * upright_frame(data().links[1].direction)}};
  }
}

CookedData& Actor::own_data(bool afresh) {
  if (own_data_ && !afresh) return *own_data_;
  own_data_ = std::make_shared<CookedData>(data());
  if (!own_data_->source) own_data_->source = cooked;
  own_data_->tethers = {};
  own_data_->start_pose = {};
  if (own_data_->is_strand()) std::tie(own_data_->surface, own_data_->drive) = std::pair<SurfaceLayout, Drive>();
  tethers_stale = true;
  cooked = Cooked(own_data_);
  return *own_data_;
}

void Actor::take_data(const std::shared_ptr<CookedData>& data) {
  own_data_ = data->source ? data : nullptr;
  cooked = Cooked(data);
  uniforms = {};
  tethers_stale = true;
}

std::span<const std::uint32_t> Actor::exempt_from(ColliderId collider) const {
  const auto found = std::ranges::lower_bound(exemptions, Exemption::key_for(collider), {}, &Exemption::key);
  return found != exemptions.end() && found->collider == collider ? std::span(found->slots)
                                                                  : std::span<const std::uint32_t>();
}

float Actor::inverse_mass(std::uint32_t slot) const {
  return holds[slot] != 0 ? 0 : 1 / (properties.material.density * data().masses[slot]);
}

void Actor::set_properties(const ActorProperties& changed) {
  const auto contact_terms = [](const Material& m) {
    return std::tuple(m.radius, m.self_collision, m.collision, m.contact.friction, m.contact.static_friction);
  };
  if (contact_terms(changed.material) != contact_terms(properties.material)) {
    ++revision;
    exemptions_stale = true;
  }
  properties = changed;
  weigh();
  wake();
}

void Actor::weigh() {
  for (std::uint32_t slot = 0; slot < data().size(); ++slot) {
    positions[slot].w = inverse_mass(slot);
    radii[slot] = properties.material.radius * data().radius_factors[slot];
  }
  largest_radius = radii.empty() ? 0 : *std::max_element(radii.begin(), radii.end());
  if (guard_radii.empty()) return;
  guard_radii = radii;
  for (float& radius : guard_radii) radius *= guard_share;
}

void Actor::set_guarded(bool guarded) {
  if (guarded == !guard_radii.empty()) return;
  guard_radii.resize(guarded ? radii.size() : 0);
  ++revision;
  exemptions_stale = true;
  weigh();
}

void Actor::hold(std::uint32_t slot, bool held) {
  holds[slot] = held ? holds[slot] + 1 : holds[slot] - 1;
  positions[slot].w = inverse_mass(slot);
  tethers_stale = true;
}

void Actor::wake() {
  state.asleep = false;
  calm_time = 0;
}

void Actor::fall_asleep() {
  state.asleep = true;
  if (softbody) softbody->start_orientations = softbody->orientations;
  starts = positions;
  std::fill(velocities.begin(), velocities.end(), Float4{});
  if (!strand) return;
  std::ranges::fill(strand->spins, Float4{});
  strand->start = *strand;
}

void Actor::carry(const Pose& from, const Pose& to) {
  carry_particles(from, to);
  if (skin) carry_skin(*skin, from, to);
  if (!frame) return;
  frame->drift = frame->drift.turned(carried({}, from, to).rotation);
  frame->jumped = true;
  if (frame->left_at) frame->left_at = carried(*frame->left_at, from, to);
}

void Actor::ease_strain(const Kernels& kernels, int sweeps) {
  for (int sweep = 0; constraints().distance && sweep < sweeps; ++sweep)
    kernels.project<Distance>(data().distance.blocks, {{positions.data()}},
                              {0, 1 - constraints().distance->compression});
}

Vec3 Actor::mean_velocity() const {
  DVec3 sum;
  for (const Float4& velocity : velocities) sum += widen(velocity.xyz());
  return narrow(sum / static_cast<double>(std::max<std::size_t>(velocities.size(), 1)));
}

void Actor::carry_particles(const Pose& from, const Pose& to) {
  const auto [arrival, turn] = carried({origin, {}}, from, to);
  origin = arrival;
  ++revision;
  for (auto* array : {&positions, &starts, &velocities}) {
    for (Float4& item : *array) item.set_xyz(turn * item.xyz());
  }
  bounds = bounds_of(positions);
  wake();
  for (std::size_t slot = 0; softbody && slot < positions.size(); ++slot) {
    for (Float4* item : {&softbody->orientations[slot], &softbody->start_orientations[slot]})
      *item = as_float4(turn * as_quat(*item));
  }
  if (!strand) return;
  for (auto* array : {&strand->orientations, &strand->start.orientations}) {
    for (Float4& item : *array) item = as_float4(turn * as_quat(item));
  }
  for (Float4& spin : strand->spins) spin.set_xyz(turn * spin.xyz());
  for (Strand::Head& head : strand->heads) head.frame = normalized(turn * head.frame);
}

std::optional<Motion> Actor::motion() const {
  Motion all = motions[0];
  if (!all.finite) return std::nullopt;
  for (const Motion& tile : std::span(motions).subspan(1)) {
    if (!tile.finite) return std::nullopt;
    all.low.set_xyz(lower(all.low.xyz(), tile.low.xyz()));
    all.high.set_xyz(upper(all.high.xyz(), tile.high.xyz()));
    all.farthest_move.set_xyz(upper(all.farthest_move.xyz(), tile.farthest_move.xyz()));
  }
  const auto fits = [](float low, float high) { return std::max(high, 0.0F) - std::min(low, 0.0F) <= blown_up_size; };
  if (fits(all.low.x, all.high.x) && fits(all.low.y, all.high.y) && fits(all.low.z, all.high.z)) return all;
  return std::nullopt;
}

void Actor::rewind() {
  positions = starts;
  velocities = start_velocities;
  if (softbody) softbody->orientations = softbody->start_orientations;
  for (Piece& piece : pieces) piece.target = piece.start_target;
  if (!strand) return;
  static_cast<StrandMotion&>(*strand) = strand->start;
  std::ranges::fill(strand->mean_tensions, 0.0F);
  if ((types & rest_length_mask) == 0) return;
  own_data().links = strand->start_links;
  refit_strand(own_data());
}

bool Actor::has_blown_up() const { return !motion() || (strand && !are_finite(strand->orientations)); }

void Actor::recover() {
  std::ranges::fill(velocities, Float4{});
  std::ranges::fill(kicks, Float4{});
  for (Piece& piece : pieces) piece.multiplier = 0;
  for (TileContacts& tile : contacts) tile = {};
  if (strand) {
    std::ranges::fill(strand->spins, Float4{});
    std::ranges::fill(strand->tensions, 0.0F);
    strand->last_velocities.clear();
    strand->last_spins.clear();
    strand->stretch_lags.clear();
    weigh();
  }
  touches.clear();
  speed_given = travel = 0;
  ++state.recoveries;
  ++revision;
  wake();
}

float Actor::finish_step() {
  for (Piece& piece : pieces) piece.start_target = piece.target;
  const std::optional<Motion> moved_by = motion();
  bounds = moved_by->bounds();
  const Vec3 middle = centre(bounds);
  if (longest_side(merged(Box{}, middle)) > origin_leash) {
    // Whole metres, which come off a nearby float without rounding.
    const Vec3 shift = {std::floor(middle.x + 0.5F), std::floor(middle.y + 0.5F), std::floor(middle.z + 0.5F)};
    origin += widen(shift);
    bounds = moved(bounds, -shift);
    swept_bounds = moved(swept_bounds, -shift);
    for (auto* array : {&positions, &starts}) {
      for (Float4& item : *array) item = item - with_w(shift, 0);
    }
  }
  speed_given = 0;
  return travel = moved_by->travel();
}

void Actor::fetch() const { fetch_whole(this); }

void Actor::fetch_parts() const {
  fetch_whole(motions.data());
  fetch_lines(strand.get(), std::make_index_sequence<5>());
  fetch_lines(positions.data(), std::make_index_sequence<1>());
  if (!attachments.empty()) fetch_lines(attachments[0], std::make_index_sequence<5>());
}

void Actor::add_to(Hasher& hasher) const {
  hasher.add(origin);
  hasher.add(calm_time);
  hasher.add(std::uint64_t{state.recoveries} * 4 + (state.asleep ? 2 : 0) + (state.paused ? 1 : 0));
  for (const Float4& position : positions) hasher.add(position);
  for (const Float4& velocity : velocities) hasher.add(velocity);
  for (const float mass : wetness) hasher.add(mass);
  for (const Piece& piece : pieces) hasher.add(piece.target);
  if (skin) skin->add_to(hasher);
  if (softbody) {
    for (const Float4& orientation : softbody->orientations) hasher.add(orientation);
    for (const Block<ShapeCluster>& block : softbody->dented) {
      for (const Row& row : block.fields) std::ranges::for_each(row, [&](float value) { hasher.add(value); });
    }
  }
  if (!strand) return;
  strand->add_to(hasher);
  for (std::size_t slot = 0; own_data_ && slot < data().size(); ++slot) {
    const Link& link = data().links[slot];
    hasher.add(with_w(link.steered + link.yielded, link.length + link.kink));
  }
}

}  // namespace supple
