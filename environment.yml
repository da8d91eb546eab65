# Current releases of Supple's libraries, and Jolt. `./dev current` makes this environment and tests against it.
# The compiler, EGL, glad and stb come from the system.
name: supple
channels:
  - conda-forge
dependencies:
  - bullet-cpp
  - catch2
  - cli11
  - fast_float
  - fmt
  - glfw
  - glm
  - icu
  - imgui
  - jolt-physics
  - libhwy
  - libtinyobjloader
  - nlohmann_json
  - yaml-cpp
