// The results of steps, on their way back from the GPU.
#pragma once

#include <deque>
#include <optional>

#include "resident.h"
#include "simulation.h"

namespace supple::gpu {

class Returns {
 public:
  /// The word of the output that gets the most pairs that a substep has found.
  static constexpr Word pairs_word = 0;
  static constexpr Word first_free_word = 4;

  Returns(Device& device, Simulation& world) : device_(device), world_(world) {}

  /// For the step that is about to be sent.
  Buffer& open(Word words);
  /// Call once it has been.
  void close(std::span<const DispatchBatch> batches, bool has_pairs, float step);
  /// Takes the results that have arrived, and waits for all but the last `most_left` steps'.
  void take(std::size_t most_left);
  /// Call before the resident goes.
  void forget(const Resident& resident);

  Word most_pairs = 0;

 private:
  struct Slip {
    Member member;
    DVec3 origin;
  };
  struct Parcel {
    std::unique_ptr<Buffer> buffer;
    Word words = 0;
    bool has_pairs = false;
    float step = 0;  // s
    std::vector<Slip> slips;
    std::unique_ptr<Fence> fence;
  };

  void unpack(const Parcel& parcel);

  Device& device_;
  Simulation& world_;
  std::deque<Parcel> parcels_;
  std::vector<std::unique_ptr<Buffer>> spare_buffers_;
  std::vector<Word> words_;
};

}  // namespace supple::gpu
