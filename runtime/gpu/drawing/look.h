// How a blueprint is drawn, in the form that the shaders take.
#pragma once

#include "device_layout.h"

namespace supple::gpu {

/// Sends what is not there yet, and sets the form's `vertex_count`.
LookRow look_of(DeviceLayout& layout, Arena& arena);

}  // namespace supple::gpu
