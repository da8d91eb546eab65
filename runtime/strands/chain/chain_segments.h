// The segments of ropes and rods in a chain.
#pragma once

#include "chain_nodes.h"

namespace supple {

/// What a Newton step has shown.
struct Verdict {
  /// The square of the most that it would turn a segment or a frame, rad².
  double turn_squared = 0;
  /// Whether it was solved with a wrong guess at what is slack, touching or sliding.
  bool mistaken = false;
  /// The greatest force in a segment, beside which an error may be a trifle.
  double force = 0;
  /// Set beforehand, when time is running out: what lets go may not take hold again.
  bool letting_go = false;
};

/// Each is a stiff spring. Its tension also resists its turning, by the geometric stiffness T / l (Tournier et al.
/// 2015), without which a heavy load shakes light particles apart.
///
/// Forces are those of the start of the substep, plus the stiffness times the correction. That is Newmark's step with
/// β = 1, which is of second order and has no damping. Motion that has not lasted for two substeps is left to implicit
/// Euler, which takes the energy out of shocks and of what is too quick to follow.
class ChainSegments {
 public:
  struct Index {
    bool is_beam;
    std::size_t place;
  };

  void load(const StepContext& context, std::span<Actor* const> strands, int substep, ChainNodes& nodes);
  void add_to(ChainNodes& nodes);
  void review(ChainNodes& nodes, Verdict& verdict);
  /// Gives the strands their tensions.
  void store(const StepContext& context, std::span<Actor* const> strands) const;

  /// Of the segment that ends at this slot.
  Index find(const Actor& actor, std::uint32_t slot) const;
  double tension(Index index) const { return index.is_beam ? beams_[index.place].tension : bars_[index.place].tension; }
  /// For the rest of this substep.
  void lengthen(Index index, double metres);

  /// A host's engine jolts its mirrors in every frame, which would keep a rope humming. Among them the step is Euler's.
  bool is_first_order = false;

 private:
  struct Bar {
    std::uint32_t a;
    std::uint32_t b;
    float rest;
    float shortest;
    double compliance;
    double stiffness;
    double mass;
    double per_spacing;  ///< A very short bar counts as this long when its turn is judged, or it would stall the rest.
    double tension;
    double excused;   ///< The part of its error that this substep leaves.
    double firmness;  ///< The tension for its geometric stiffness, which falls only slowly between iterations.
    /// A rope cannot push. Past a small force a segment gives way as a soft spring, until it has buckled.
    bool crushed;
    /// The number of bars from here on that eyelets join into one, or zero if an earlier bar has counted this.
    /// The first has the stiffness of them all.
    std::uint32_t run;
    Vec3 lag;  ///< Across it: how far back from its predicted turn its force takes its direction.
    // In this iteration.
    DVec3 direction;
    double length;
    double per_length;
    double error;
  };
  struct Beam {
    std::array<std::uint32_t, 2> ends;
    std::array<std::uint32_t, 2> frames;
    float rest;
    Vec3 edge;
    Vec3 turn;
    double stretch;
    double shear;
    double bend;
    double twist;
    // In this substep.
    std::array<Quat, 2> orientations;
    double tension;
    double force;
    /// How far back from the prediction its forces are taken: in `apart`, in length and in bend.
    Vec3 lag;
    float stretch_lag;
    Vec3 bend_lag;
    // In this iteration.
    DVec3 arm;
    DVec3 axis;
    DVec3 error;
  };

  // What holds for a step, unless the strand's rest shape is changing.
  static void measure_rope(const StepContext& context, const Actor& actor, std::span<Bar> bars);
  static void measure_rod(const Actor& actor, std::span<Beam> beams);
  static void join_at_eyelets(const Actor& actor, std::span<Bar> bars, ChainNodes& nodes);
  void load_rope(const StepContext& context, Actor& actor, std::span<Bar> bars);
  static void load_rod(const StepContext& context, const Actor& actor, std::span<Beam> beams);
  static void add_run(std::span<const Bar> run, ChainNodes& nodes);
  static void add_beam(Beam& beam, ChainNodes& nodes);

  std::vector<Bar> bars_;
  std::vector<Beam> beams_;
  std::vector<Float4> lags_;  // Both as `SegmentLag` gives them for one rope.
  std::vector<Float4> measures_;
  bool first_iteration_ = true;
};

}  // namespace supple
