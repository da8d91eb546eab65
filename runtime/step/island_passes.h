// The passes that take a whole island, on one thread unless they share their work themselves.
#pragma once

#include "program.h"

namespace supple::island_pass {

void move_bodies(const IslandJob& job);
void stitch(const IslandJob& job);
void pin_bodies(const IslandJob& job);
void push_bodies(const IslandJob& job);
void surface_contact(const IslandJob& job);
void flow(const IslandJob& job);
void settle_bodies(const IslandJob& job);

}  // namespace supple::island_pass
