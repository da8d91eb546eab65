// The part of the C API that needs supple::io, and says so in a build that has none.
#pragma once

#include "supple/module.h"

namespace supple::c {

/// Empty without supple::io.
decltype(plugin::Hooks::cook) blueprint_cook();
decltype(plugin::Hooks::cook_scene) scene_cook();

}  // namespace supple::c
