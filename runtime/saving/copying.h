// Copies one world into another, and reuses whatever memory that one has.
#pragma once

#include "key_table.h"

namespace supple {

class FluidWorld;
class Simulation;
namespace plugin {
struct ComponentTable;
}

/// Working memory for pointing a copy's pointers into the copy.
struct Relocations {
  KeyTable originals;
  std::vector<void*> copies;
  std::vector<void*> pointers;
};

/// The copy must be linked before use. Its pools are made for use in `home`.
void copy_world(const Simulation& from, Simulation& to, FluidWorld& home, Relocations& relocations);
void copy_components(const plugin::ComponentTable& from, plugin::ComponentTable& to);

/// Prepares a world that has been copied or read to be copied again or written. It allocates nothing.
void drop_what_is_stale(Simulation& world);
/// Gives a copy the scratch that a step expects to find, and puts it in the place of `live`, which it then holds.
/// Whatever may allocate comes before any change to `live`.
void go_live(Simulation& copy, Simulation& live);

}  // namespace supple
