// A world's components as the `user` bytes of a snapshot.
#pragma once

#include "component.h"

namespace supple::plugin {

void write_components(ComponentTable& table, std::vector<std::byte>& bytes);
/// Fills the parts that are saved, and reuses their memory. No bytes are no components.
Status read_components(std::span<const std::byte> bytes, std::vector<Component>& slots,
                       std::vector<std::uint32_t>& free_slots, std::uint32_t& first_generation);

}  // namespace supple::plugin
