#pragma once

#include <sstream>

#include <gmock/gmock.h>
#include <osg/Image>
#include <osgDB/Registry>

#include "components/sources/assets/library.hpp"
#include "tests/support/files.hpp"

namespace farshore::sources::assets {

using core::Rgba;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using world::Alpha;

inline constexpr Rgba red{255, 0, 0};
inline constexpr Rgba blue{0, 0, 255};
inline constexpr Rgba clear{0, 0, 0, 0};

template <class Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// 16 pixels square, in two halves.
inline osg::ref_ptr<osg::Image> halves(Rgba bottom, Rgba top, GLenum format = GL_RGBA, GLenum type = GL_UNSIGNED_BYTE) {
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(16, 16, 1, format, type);
    for (int i = 0; i < 256; ++i) {
        const Rgba c = i < 128 ? bottom : top;
        image->setColor(osg::Vec4f(c.r, c.g, c.b, c.a) / 254.999F, i % 16, i / 16);
    }
    return image;
}

/// As OpenSceneGraph's plugin writes it.
inline std::string encoded(const osg::Image& image, const std::string& extension) {
    std::ostringstream stream;
    osgDB::Registry::instance()->getReaderWriterForExtension(extension)->writeImage(image, stream);
    return stream.str();
}

inline std::string png(Rgba bottom, Rgba top) {
    return encoded(*halves(bottom, top), "png");
}

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << arg.x() << ' ' << arg.y() << ' ' << arg.z();
    return (arg - osg::Vec3f(x, y, z)).length() < 1e-4F;
}

class Models : public testing::Test {
protected:
    const world::Model& load(const std::string& name, std::string_view bytes) {
        return *library.model(folder.write(name, bytes));
    }

    /// The one warning that loading gives, with nothing printed and the stand-in in place of the model.
    std::string refusal(const std::string& name, std::string_view bytes) {
        warnings.lines.clear();
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const world::Model& model = load(name, bytes);
        EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "") << name;
        EXPECT_TRUE(model.parts.size() == 1 && model.parts[0].indices.size() == 36) << name;
        EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr(name)));
        return warnings.lines.empty() ? "" : warnings.lines.front();
    }

    test::TempFolder folder;
    test::Warnings warnings;
    Library library{warnings.log};
};

}  // namespace farshore::sources::assets
