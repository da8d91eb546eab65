#include "soundness.h"

namespace supple {

Error flaw_in(std::string_view what) {
  const std::string text(what.substr(0, what.size() - (what.ends_with('_') ? 1 : 0)));
  return invalid("there is a fault in " + (text.find(' ') == std::string::npos ? "'" + text + "'" : text));
}

}  // namespace supple
