#include "restringing.h"

#include <numeric>

#include "attachment.h"

namespace supple {
namespace {

constexpr float deepest = 16;  // Times the sag that it has.
constexpr int halvings = 20;

// `points` has one more than `lengths`, and its ends stay.
void restring_span(std::span<Vec3> points, std::span<const float> lengths) {
  const float wanted = std::accumulate(lengths.begin(), lengths.end(), 0.0F);
  const Vec3 chord = points.back() - points.front();
  std::vector<Vec3> steps(lengths.size());
  const auto length_with = [&](float sag) {
    float sum = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Vec3 straight = chord * (lengths[i] / wanted);
      steps[i] = straight + (points[i + 1] - points[i] - straight) * sag;
      sum += length(steps[i]);
    }
    return sum;
  };
  if (!(wanted > 0) || length_with(deepest) < wanted) return;
  float sag = 0;
  for (int i = 1; i <= halvings; ++i) {
    const float more = sag + std::ldexp(deepest, -i);
    if (length_with(more) < wanted) sag = more;
  }
  const float stretch = length_with(sag) / wanted;
  Vec3 corner = points.front();
  std::size_t step = 0;
  float past = 0;  // That corner.
  for (std::size_t i = 1; i < lengths.size(); ++i) {
    past += lengths[i - 1] * stretch;
    for (; step + 1 < steps.size() && past > length(steps[step]); ++step) {
      past -= length(steps[step]);
      corner += steps[step];
    }
    points[i] = corner + normalized(steps[step]) * past;
  }
}

}  // namespace

std::vector<float> segment_lengths(const Actor& rope) {
  std::vector<float> lengths;
  for (const auto [a, b, same] : rope.data().triangles)
    lengths.push_back(length((rope.positions[b] - rope.positions[a]).xyz()));
  return lengths;
}

void restring(Actor& rope, std::span<const float> lengths) {
  std::vector<bool> pinned(rope.positions.size());
  for (const Attachment* attachment : rope.attachments) {
    for (const std::uint32_t slot : attachment->slots) pinned[slot] = pinned[slot] || !attachment->state.broken;
  }
  const auto& segments = rope.data().triangles;
  std::vector<Vec3> points;
  for (std::size_t first = 0, last = 0; first < segments.size(); first = ++last) {
    while (last + 1 < segments.size() && !pinned[segments[last][1]] && segments[last + 1][0] == segments[last][1])
      ++last;
    if (!pinned[segments[first][0]] || !pinned[segments[last][1]]) continue;
    points.assign(1, rope.positions[segments[first][0]].xyz());
    for (std::size_t i = first; i <= last; ++i) points.push_back(rope.positions[segments[i][1]].xyz());
    restring_span(points, lengths.subspan(first, last + 1 - first));
    for (std::size_t i = first; i < last; ++i) rope.positions[segments[i][1]].set_xyz(points[i + 1 - first]);
  }
}

}  // namespace supple
