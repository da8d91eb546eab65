#include "returns.h"

#include "resident_actor.h"

namespace supple::gpu {

Buffer& Returns::open(Word words) {
  if (spare_buffers_.empty()) spare_buffers_.push_back(std::make_unique<Buffer>(device_, GL_STREAM_READ));
  Parcel& parcel = parcels_.emplace_back(Parcel{std::move(spare_buffers_.back()), words});
  spare_buffers_.pop_back();
  parcel.buffer->renew(words);
  return *parcel.buffer;
}

void Returns::close(std::span<const DispatchBatch> batches, bool has_pairs, float step) {
  Parcel& parcel = parcels_.back();
  parcel.has_pairs = has_pairs;
  parcel.step = step;
  for (const DispatchBatch& dispatch_batch : batches) {
    for (const Member& member : dispatch_batch.members) {
      Resident& resident = *member.resident;
      resident.origin = resident.own_origin();
      resident.halted = false;
      resident.is_ahead = member.copy.word == 0;
      ++resident.steps_out;
      parcel.slips.push_back({member, resident.origin});
    }
  }
  parcel.fence = std::make_unique<Fence>(device_);
}

void Returns::unpack(const Parcel& parcel) {
  words_.resize(parcel.words);
  parcel.buffer->read(0, words_);
  if (parcel.has_pairs) most_pairs = std::max(most_pairs, words_[pairs_word]);
  StepContext context = world_.context();
  context.step = parcel.step;
  for (const auto& [member, origin] : parcel.slips) {
    Resident& resident = *member.resident;
    --resident.steps_out;
    const bool has_particles = member.copy.word != 0;
    if (has_particles) resident.take_particles(std::span(words_).subspan(member.copy.word), origin);
    const bool blew_up =
        resident.take_summary(context, std::span(words_).subspan(member.summary.word), origin, has_particles);
    if (blew_up && (member.types & is_actor) != 0)
      world_.recovered.push_back(static_cast<ResidentActor&>(resident).actor.id);
  }
}

void Returns::take(std::size_t most_left) {
  while (!parcels_.empty() && (parcels_.size() > most_left || parcels_.front().fence->is_passed())) {
    parcels_.front().fence->wait();
    unpack(parcels_.front());
    spare_buffers_.push_back(std::move(parcels_.front().buffer));
    parcels_.pop_front();
  }
}

void Returns::forget(const Resident& resident) {
  for (Parcel& parcel : parcels_)
    std::erase_if(parcel.slips, [&](const Slip& slip) { return slip.member.resident == &resident; });
}

}  // namespace supple::gpu
