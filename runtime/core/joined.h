// A struct that is made of parts, each of which is declared with the feature that owns it.
#pragma once

namespace supple {

/// What derives from it may add functions but no members, since only the parts are saved.
template <class... Bases>
struct Joined : Bases... {
  using Parts = Joined;

  template <class Visit>
  void for_each_part(const Visit& visit) {
    (visit(static_cast<Bases&>(*this)), ...);
  }
  template <class Visit>
  void for_each_part(const Visit& visit) const {
    (visit(static_cast<const Bases&>(*this)), ...);
  }
};

}  // namespace supple
