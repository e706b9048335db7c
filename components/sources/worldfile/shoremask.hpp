#pragma once

#include <string_view>

#include "components/sources/worldfile/beds.hpp"

namespace farshore::sources::worldfile {

/// The beds and banks of a world's lakes and rivers.
class ShoreMask final : public Mask {
public:
    static constexpr std::string_view name = "shores";

    /// They must outlive it.
    explicit ShoreMask(const Beds& beds) : beds_(beds) {}

    [[nodiscard]] float at(const osg::Vec2d& point, double footprint) const override {
        return beds_.mayTouch({point, point}) ? beds_.shoreAt(point, beds_.at(point), footprint) : 0;
    }

private:
    const Beds& beds_;
};

}  // namespace farshore::sources::worldfile
