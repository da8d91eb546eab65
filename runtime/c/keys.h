// Reaches any setting by its key, through the descriptions in supple/fields.h.
#pragma once

#include <string_view>

#include "boundary.h"

namespace supple::c {

struct KeyRequest {
  enum class Verb { set, set_text, unset, get, get_text };

  Verb verb = Verb::get;
  std::vector<double> numbers;  ///< Given or got, as is the text.
  std::string text;
};

/// A failure changes nothing.
Status apply(Settings& settings, std::string_view key, KeyRequest& request);

}  // namespace supple::c
