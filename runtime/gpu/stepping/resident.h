// Something whose particles are on the GPU.
#pragma once

#include "detail.h"
#include "device_colliders.h"
#include "device_layout.h"
#include "step_rate.h"

namespace supple::gpu {

/// What a resident does in a step, beyond its constraint types.
enum Trait : TypeMask {
  is_actor = TypeMask{1} << 51,
  is_rope = TypeMask{1} << 52,
  has_walls = TypeMask{1} << 53,
  has_holds = TypeMask{1} << 54,
  has_contact = TypeMask{1} << 55,
  meets_actors = TypeMask{1} << 56,
  meets_features = TypeMask{1} << 57,
  is_sheet = TypeMask{1} << 58,
};
static_assert(constraint_type_count <= 51);

/// A resident in one step.
struct Member {
  class Resident* resident = nullptr;
  Word row = 0;
  TypeMask types = 0;
  Word element_count = 0;
  OutputAddress<Summary> summary;  ///< The pull on each attachment follows it.
  OutputAddress<Float4> copy;
  std::vector<Work> level_tasks;
};

/// The islands that step at one rate, and so share their dispatches.
struct DispatchBatch {
  const StepRate* step_rate = nullptr;
  std::vector<Member> members;
  std::vector<Work> pieces;
  std::vector<Work> stitch_batches;
  Word element_count = 0;
  Word island_count = 0;  ///< Of those with contact.
};

/// What residents describe themselves with.
struct UploadContext {
  OutputAddress<Word> take_output(std::size_t words) const {
    return {std::exchange(output_words, output_words + static_cast<Word>(words + 3) / 4 * 4)};
  }

  const StepContext& context;
  Arena& arena;
  Table& table;
  DeviceColliders& device_colliders;
  DispatchBatch& dispatch_batch;
  Word& output_words;
  bool copies_out;
};

class Resident {
 public:
  virtual ~Resident() = default;

  /// Each takes what the GPU wrote while its origin was at `then`. Returns whether it blew up.
  virtual bool take_summary(const StepContext& context, std::span<const Word> words, DVec3 then,
                            bool has_particles) = 0;
  virtual void take_particles(std::span<const Word> words, DVec3 then) = 0;
  /// After its step has been sent off, and whatever was to be waited for has been taken.
  virtual void finish_step(const StepContext& context) = 0;
  /// Where the CPU's copy has its origin.
  virtual DVec3 own_origin() const = 0;

  Word lasting_words() const { return count * lasting_arrays * words_of<Float4>; }

  Word count = 0;
  Word lasting_arrays = 3;
  Lot lasting;
  DVec3 origin;           ///< Of the particles on the GPU.
  bool halted = false;    ///< It has fallen asleep since its last step.
  bool is_ahead = false;  ///< Of the CPU's copy, even once all that is on its way has arrived.
  int steps_out = 0;      ///< Those whose results have yet to arrive.

 protected:
  /// The part of its row that actors and pools have alike. `more_words` of output follow the summary.
  ActorRow begin_row(const UploadContext& upload, std::size_t more_words, Member& member);
  static Summary summary_in(std::span<const Word> words);
  /// Item `slot` of one of the lasting arrays.
  Float4 item_in(std::span<const Word> words, Word array, Word slot) const;
  static ZoneRow row_of(const ForceZone& zone, DVec3 origin);
  /// A collider is listed this far beyond where the particles are expected, since the GPU cannot look again.
  float wall_margin() const { return 0.25F + 2 * stride_; }

  float stride_ = 0;  ///< How far it was expected to go in the last step.
  Lot frozen_;
  Lot kicks_;
  std::vector<FoundPart> parts_;

 private:
  Lot previous_;
  Lot extents_;
};

}  // namespace supple::gpu
