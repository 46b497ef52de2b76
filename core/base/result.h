#pragma once

#include <string>
#include <utility>
#include <variant>

namespace tumble {

/// Why something failed, in words for the user.
struct Error {
    std::string message;

    /// The same error with its file or place in front.
    Error at(const std::string& place) const { return {place + ": " + message}; }
};

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

struct Done {};

/// Success (`return Done{};`), or the reason for failure.
using Status = Result<Done>;

} // namespace tumble
