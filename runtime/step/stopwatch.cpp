#include "stopwatch.h"

namespace supple {

StepPart part_of(const Pass& pass) {
  using enum Operation;
  switch (pass.operation) {
    case begin:
    case integrate:
    case update_rest_lengths:
    case correct:
    case measure: return StepPart::integration;
    case clear_normals:
    case sum_normals:
      return (pass.needs & mask_of(ConstraintType::volume)) != 0 ? StepPart::volume : StepPart::aerodynamic;
    case prepare_plates: return StepPart::aerodynamic;
    case place_anchors:
    case tether: return StepPart::tether;
    case freeze_for_bend:
    case bend: return StepPart::bend;
    case freeze_for_distance:
    case distance: return StepPart::distance;
    case freeze_for_rod:
    case stretch_shear:
    case bend_twist:
    case rod: return StepPart::rod;
    case freeze_for_shapes:
    case shape_matching: return StepPart::shape_matching;
    case sum_volume:
    case solve_volume:
    case inflate: return StepPart::volume;
    case stitch: return StepPart::stitch;
    case pin:
    case pin_bodies: return StepPart::pin;
    case chain: return StepPart::chain;
    case contact:
    case contact_again:
    case kick: return StepPart::collision;
    case surface_contact: return StepPart::particle_collision;
    case flow: return StepPart::fluid;
    case skin: return StepPart::skin;
    case move_bodies:
    case push_bodies:
    case settle_bodies: return StepPart::bodies;
  }
  return StepPart::integration;
}

}  // namespace supple
