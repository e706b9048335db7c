#include "components/sources/tes3/records.hpp"

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::sources::tes3 {
namespace {

/// Seeking empties the stream's buffer, so it pays only over more bytes than that holds.
constexpr std::uint64_t worthSeeking = 8192;

}  // namespace

RecordStream::RecordStream(const std::filesystem::path& path)
    : name_(path.string()), size_(FileSlice::whole(path).size), file_(path, std::ios::binary) {
    if (size_ < sizeof(Header) || FileSlice{path, 0, 4}.read() != "TES3" || !next()) {
        throw core::InputError({name_}, "is not a Morrowind content file: it does not start with a TES3 record");
    }
}

bool RecordStream::next() {
    if (recordEnd_ == size_) return false;
    if (const std::uint64_t unread = recordEnd_ - position_; unread > worthSeeking) {
        file_.seekg(static_cast<std::streamoff>(recordEnd_));
    } else if (unread > 0) {
        file_.ignore(static_cast<std::streamsize>(unread));
    }
    position_ = recordEnd_;

    const std::uint64_t start = position_;
    if (size_ - start < sizeof(Header)) Provenance{name_, start, "a record's header"}.fail("the file is cut short");
    read(reinterpret_cast<char*>(&header_), sizeof(Header));
    recordEnd_ = position_ + header_.size;
    if (recordEnd_ > size_) {
        provenance(start).fail(fmt::format("cut short or corrupt: the record claims {} bytes and {} are left",
                                           header_.size, size_ - position_));
    }
    return true;
}

Reader RecordStream::fields() {
    const Provenance start = provenance(position_);
    if (header_.size > maxPieceBytes) start.fail(fmt::format("a record may have up to {} bytes", maxPieceBytes));
    if (body_.size() < header_.size) body_.resize(header_.size);
    read(body_.data(), header_.size);
    return {{body_.data(), header_.size}, start};
}

Provenance RecordStream::provenance(std::uint64_t offset) const {
    return {name_, offset, {reinterpret_cast<const char*>(&header_.kind), sizeof(Tag)}};
}

void RecordStream::read(char* bytes, std::uint64_t size) {
    if (!file_.read(bytes, static_cast<std::streamsize>(size))) provenance(position_).fail("the file cannot be read");
    position_ += size;
}

}  // namespace farshore::sources::tes3
