#include "resident.h"

namespace supple::gpu {

ActorRow Resident::begin_row(const UploadContext& upload, std::size_t more_words, Member& member) {
  member.resident = this;
  member.summary = {upload.take_output(words_of<Summary> + more_words).word};
  if (upload.copies_out) member.copy = {upload.take_output(lasting_words()).word};
  return {.count = count,
          .positions = {lasting.first()},
          .lasting_arrays = lasting_arrays,
          .previous = previous_.room<Float4>(upload.arena, count),
          .extents = extents_.room<Float4>(upload.arena, (count + group_size - 1) / group_size * 3 + 1),
          .shift = narrow(own_origin() - origin),
          .halted = halted ? 1U : 0U,
          .summary = member.summary,
          .copy = member.copy};
}

Summary Resident::summary_in(std::span<const Word> words) {
  std::array<Word, words_of<Summary>> own{};
  std::copy_n(words.begin(), own.size(), own.begin());
  return std::bit_cast<Summary>(own);
}

Float4 Resident::item_in(std::span<const Word> words, Word array, Word slot) const {
  Float4 item;
  std::memcpy(&item, &words[(std::size_t{array} * count + slot) * words_of<Float4>], sizeof item);
  return item;
}

ZoneRow Resident::row_of(const ForceZone& zone, DVec3 origin) {
  const ZoneField field = zone_field(zone, origin, nullptr, nullptr);
  return {field.centre, field.axis,   field.along,    field.outward,
          field.round,  field.radius, field.per_fade, zone.effect == ZoneEffect::wind ? 1U : 0U};
}

}  // namespace supple::gpu
