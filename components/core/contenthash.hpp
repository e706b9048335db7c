#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>

struct XXH3_state_s;

namespace farshore::core {

/// A type whose bytes are its value. It must have no padding, which the compiler cannot check where there are floats.
template <class Value>
concept PlainValue = std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> && !std::ranges::range<Value>;

/// The 128-bit XXH3 of all that is added, in order.
class ContentHash {
public:
    struct Key {
        std::uint64_t high = 0;
        std::uint64_t low = 0;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    ContentHash();

    /// Only the bytes, so it does not matter how they are split between calls.
    ContentHash& addBytes(std::span<const std::byte> bytes);

    template <PlainValue Value>
    ContentHash& add(const Value& value) {
        return addBytes(std::as_bytes(std::span(&value, 1)));
    }

    /// A span, vector or string. Its length counts too, so "ab", "c" differs from "a", "bc".
    template <std::ranges::contiguous_range Values>
        requires PlainValue<std::ranges::range_value_t<Values>>
    ContentHash& add(const Values& values) {
        return add<std::uint64_t>(std::ranges::size(values)).addBytes(std::as_bytes(std::span(values)));
    }

    [[nodiscard]] Key key() const;

private:
    std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

}  // namespace farshore::core
