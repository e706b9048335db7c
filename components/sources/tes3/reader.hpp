#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace farshore::sources::tes3 {

static_assert(std::endian::native == std::endian::little, "Morrowind's files are read without swapping bytes");

/// Where some bytes came from, for messages. It does not own its text.
struct Provenance {
    std::string_view file;
    std::uint64_t offset = 0;
    std::string_view part;  ///< What the bytes belong to, such as "LAND".

    /// Throws InputError.
    [[noreturn]] void fail(std::string_view cause) const;
};

/// Reads values from bytes that it does not own. Going past their end throws InputError, before anything is allocated.
class Reader {
public:
    Reader(std::string_view bytes, Provenance provenance) : bytes_(bytes), provenance_(provenance) {}

    [[nodiscard]] std::size_t remaining() const { return bytes_.size(); }
    [[nodiscard]] const Provenance& provenance() const { return provenance_; }
    void enter(std::string_view part) { provenance_.part = part; }
    [[noreturn]] void fail(std::string_view cause) const { provenance_.fail(cause); }

    [[nodiscard]] std::string_view take(std::uint64_t size) {
        if (size > bytes_.size()) failShort(size);
        const std::string_view taken = bytes_.substr(0, size);
        bytes_.remove_prefix(size);
        provenance_.offset += size;
        return taken;
    }
    void skip(std::uint64_t size) { static_cast<void>(take(size)); }

    /// The next bytes, as a reader that cannot go past them.
    [[nodiscard]] Reader section(std::uint64_t size) {
        const Provenance start = provenance_;
        return {take(size), start};
    }

    template <class Value>
        requires std::is_trivially_copyable_v<Value>
    [[nodiscard]] Value read() {
        Value value;
        std::memcpy(&value, take(sizeof(Value)).data(), sizeof(Value));
        return value;
    }

    template <class Value>
        requires std::is_trivially_copyable_v<Value>
    [[nodiscard]] std::vector<Value> readArray(std::uint32_t count) {
        const std::string_view source = take(std::uint64_t{count} * sizeof(Value));
        std::vector<Value> values(count);
        if (count > 0) std::memcpy(values.data(), source.data(), source.size());
        return values;
    }

    [[nodiscard]] std::uint8_t u8() { return read<std::uint8_t>(); }
    [[nodiscard]] std::uint16_t u16() { return read<std::uint16_t>(); }
    [[nodiscard]] std::uint32_t u32() { return read<std::uint32_t>(); }

    /// All that is left, up to any NUL.
    [[nodiscard]] std::string_view text() const { return bytes_.substr(0, bytes_.find('\0')); }

private:
    [[noreturn]] void failShort(std::uint64_t size) const;

    std::string_view bytes_;
    Provenance provenance_;
};

/// Some bytes of a file on disk. No handle is kept, so any thread may read, and a mod list may have any length.
struct FileSlice {
    std::filesystem::path path;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    /// The whole of a regular file. Both throw InputError.
    [[nodiscard]] static FileSlice whole(const std::filesystem::path& path);
    [[nodiscard]] std::string read() const;
};

/// The most that is read in one piece: a record, a model, a texture or an archive's directory.
inline constexpr std::uint64_t maxPieceBytes = 512 << 20;

}  // namespace farshore::sources::tes3
