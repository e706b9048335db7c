#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "components/sources/tes3/reader.hpp"

namespace farshore::sources::tes3 {

/// Four letters that name a kind of record or field.
enum class Tag : std::uint32_t {};

[[nodiscard]] consteval Tag tag(std::string_view letters) {
    return static_cast<Tag>(letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24);
}

struct Field {
    Tag tag;
    Reader data;
};

/// The next field of a record, or nothing at its end.
[[nodiscard]] inline std::optional<Field> nextField(Reader& record) {
    if (record.remaining() == 0) return std::nullopt;
    const auto name = record.read<Tag>();
    return Field{name, record.section(record.u32())};
}

/// Steps through the records of a content file, and reads only those that are asked for. Throws InputError.
class RecordStream {
public:
    /// Stands on the file's header, the TES3 record.
    explicit RecordStream(const std::filesystem::path& path);

    /// False at the end of the file.
    [[nodiscard]] bool next();

    [[nodiscard]] Tag kind() const { return header_.kind; }
    [[nodiscard]] bool flaggedDeleted() const { return (header_.flags & 0x20) != 0; }
    /// The record's fields: once a record, and valid until `next`.
    [[nodiscard]] Reader fields();

private:
    struct Header {
        Tag kind{};
        std::uint32_t size = 0;
        std::uint32_t unused = 0;
        std::uint32_t flags = 0;
    };

    [[nodiscard]] Provenance provenance(std::uint64_t offset) const;
    void read(char* bytes, std::uint64_t size);

    std::string name_;
    std::uint64_t size_;
    std::ifstream file_;
    std::uint64_t position_ = 0;   ///< Of `file_`.
    std::uint64_t recordEnd_ = 0;  ///< Where the next record starts.
    Header header_;
    std::string body_;
};

}  // namespace farshore::sources::tes3
