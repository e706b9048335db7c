#include "components/core/color.hpp"

#include <charconv>

namespace farshore::core {

std::optional<Rgba> parseColor(std::string_view text) {
    const bool brief = text.size() == 4 && text.starts_with('#');
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && !brief) return std::nullopt;
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
    const auto channel = [&](int fromRight) {
        return static_cast<std::uint8_t>(brief ? (bits >> 4 * fromRight & 15) * 17 : bits >> 8 * fromRight);
    };
    return Rgba{channel(2), channel(1), channel(0)};
}

}  // namespace farshore::core
