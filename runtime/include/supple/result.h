// How calls fail. The runtime never throws, and a call that fails changes nothing.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace supple {

enum class ErrorCode {
  invalid_value,  ///< A number out of range, an unknown name, a mesh with no faces.
  stale_handle,   ///< The thing was removed, or the handle was never given out.
  unsupported,    ///< This CPU or this build cannot do it.
  bad_file,       ///< A file is missing or wrong. The message has one line for each problem.
  cannot_write,
};

struct Error {
  ErrorCode code = ErrorCode::invalid_value;
  /// What is wrong, and what to do instead.
  std::string message;
  /// The setting at fault, as a path such as "constraints.tether.group". May be empty.
  std::string key;
};

/// Success, or an error.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  /// Only after a failure.
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

/// A value, or an error. Test it before you take the value.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace supple
