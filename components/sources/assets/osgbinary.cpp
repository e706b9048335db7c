#include "components/sources/assets/osgbinary.hpp"

#include <algorithm>
#include <bit>
#include <sstream>
#include <vector>

#include <osg/Image>
#include <osgDB/InputStream>

#include "components/core/error.hpp"
#include "components/sources/assets/bytes.hpp"
#include "components/sources/assets/images.hpp"
#include "components/sources/assets/screening.hpp"

namespace farshore::sources::assets {
namespace {

/// Hands OSG the file's values. OSG makes room for a list before it reads it, and does not say which integers are
/// counts, so all are cut down to the file's size: too long a list then runs off the end having taken little memory.
/// What else is that large is a mask, and of those a model heeds only whether a node's is 0.
class Values : public osgDB::InputIterator {
public:
    Values(std::string_view bytes, const std::string& name)
        : bytes_(bytes), name_(name), largest_(std::max<std::size_t>(bytes.size(), UINT16_MAX)) {
        setStream(&unused_);
    }

    [[nodiscard]] bool isBinary() const override { return true; }

    void readBool(bool& value) override { value = next<std::uint8_t>() != 0; }
    void readChar(char& value) override { value = std::bit_cast<char>(next<std::uint8_t>()); }
    void readSChar(signed char& value) override { value = std::bit_cast<signed char>(next<std::uint8_t>()); }
    void readUChar(unsigned char& value) override { value = next<std::uint8_t>(); }
    void readShort(short& value) override { value = std::bit_cast<short>(next<std::uint16_t>()); }
    void readUShort(unsigned short& value) override { value = next<std::uint16_t>(); }
    void readInt(int& value) override { value = static_cast<int>(integer<std::int32_t>()); }
    void readUInt(unsigned& value) override { value = static_cast<unsigned>(integer<std::uint32_t>()); }
    void readLong(long& value) override { value = integer<std::int32_t>(); }
    void readULong(unsigned long& value) override { value = integer<std::uint32_t>(); }
    void readFloat(float& value) override { value = std::bit_cast<float>(next<std::uint32_t>()); }
    void readDouble(double& value) override { value = std::bit_cast<double>(next<std::uint64_t>()); }
    void readGLenum(osgDB::ObjectGLenum& value) override { value.set(next<std::uint32_t>()); }
    void readProperty(osgDB::ObjectProperty& value) override {
        value.set(value._mapProperty ? static_cast<int>(next<std::uint32_t>()) : 0);
    }
    void readStream(std::istream& (*)(std::istream&)) override {}
    void readBase(std::ios_base& (*)(std::ios_base&)) override {}

    void readString(std::string& value) override {
        const std::string_view text = take(next<std::uint32_t>());
        value = justRead_ = text;
        integers_.clear();
    }
    void readWrappedString(std::string& value) override { readString(value); }

    void readCharArray(char* to, unsigned size) override {
        if (integers_.size() == imageHeader) checkPixels(size);
        std::ranges::copy(take(size), to);
    }

    void readMark(osgDB::ObjectMark& mark) override {
        integers_.clear();
        if (mark._name == "{") {
            if (justRead_.data() != nullptr) screenOsgClass(justRead_, name_);
            constexpr int firstWithLongBlocks = 149;
            std::size_t end = at_;
            if (getSupportBinaryBrackets()) {
                const bool isLong = getInputStream()->getFileVersion() >= firstWithLongBlocks;
                end += std::min<std::uint64_t>(isLong ? next<std::uint64_t>() : next<std::uint32_t>(), bytes_.size());
            }
            ends_.push_back(end);
            checkDepth(ends_.size(), name_);
        } else if (!ends_.empty()) {
            ends_.pop_back();
        }
        justRead_ = {};
    }

    /// It never goes back, so no file is read for ever.
    void advanceToCurrentEndBracket() override {
        justRead_ = {};
        if (ends_.empty()) return;
        if (ends_.back() > at_) take(ends_.back() - at_);
        ends_.pop_back();
    }

    [[nodiscard]] core::InputError damage() const {
        return {{name_}, "is cut short or damaged: it claims more than it holds"};
    }

private:
    /// An image's pixels follow its name and this many integers.
    static constexpr std::size_t imageHeader = 12;

    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - at_) throw damage();
        justRead_ = {};
        return bytes_.substr(std::exchange(at_, at_ + size), size);
    }

    template <class Unsigned>
    Unsigned next() {
        return numberAt<Unsigned>(take(sizeof(Unsigned)), 0);
    }

    template <class Stored>
    std::int64_t integer() {
        const auto value = std::min<std::int64_t>(static_cast<Stored>(next<std::uint32_t>()), largest_);
        if (integers_.size() <= imageHeader) integers_.push_back(static_cast<int>(value));
        return value;
    }

    /// OSG keeps an image's size, and forgets how many bytes came with it.
    void checkPixels(unsigned size) const {
        enum : std::uint8_t { Width = 3, Height = 4, Format = 7, Type = 8, Packing = 9 };
        checkImageSize(integers_[Width], integers_[Height], name_);
        if (integers_[Packing] < 1 || integers_[Packing] > 8) throw damage();
        const unsigned needed = osg::Image::computeImageSizeInBytes(
            integers_[Width], integers_[Height], 1, integers_[Format], integers_[Type], integers_[Packing]);
        if (needed == 0 || needed > size) throw damage();
    }

    std::string_view bytes_;
    const std::string& name_;
    std::int64_t largest_;
    std::size_t at_ = 8;             ///< After the magic number.
    std::vector<std::size_t> ends_;  ///< Of the blocks that are open.
    std::vector<int> integers_;      ///< The first since a string or a bracket.
    std::string_view justRead_;      ///< The last value, if it was a string. Before a bracket, that names a class.
    std::istringstream unused_;      ///< OSG asks a stream whether it has failed.
};

}  // namespace

osg::ref_ptr<osg::Node> readOsgBinary(std::string_view bytes, const osgDB::Options& options, const std::string& name) {
    const osg::ref_ptr<Values> values = new Values(bytes, name);
    osgDB::InputStream stream(&options);
    const osgDB::InputStream::ReadType type = stream.start(values.get());
    if (type != osgDB::InputStream::READ_SCENE && type != osgDB::InputStream::READ_OBJECT) return nullptr;
    stream.decompress();
    try {
        const osg::ref_ptr<osg::Node> scene = stream.readObjectOfType<osg::Node>();
        return stream.getException() == nullptr ? scene : nullptr;
    } catch (const std::length_error&) {
        throw values->damage();  // A count below 0.
    }
}

}  // namespace farshore::sources::assets
