#include "apps/farshore/framing.hpp"

#include <fmt/core.h>

#include "apps/farshore/heightmap.hpp"
#include "apps/farshore/overview.hpp"
#include "components/settings/schema.hpp"

namespace farshore::app {
namespace {

std::optional<osg::Vec3d> pointOf(const Arguments& arguments, const Option& option) {
    const std::vector<double> numbers = arguments.numbers(option.name, option.value);
    if (numbers.empty()) return std::nullopt;
    return osg::Vec3d(numbers[0], numbers[1], numbers[2]);
}

std::optional<Size> sizeOf(const Arguments& arguments) {
    const std::vector<double> numbers = arguments.numbers(sizeOption.name, sizeOption.value, 'x');
    if (numbers.empty()) return std::nullopt;
    const settings::Setting& resolution = *settings::findSetting("Video", "resolution x");
    for (const double pixels : numbers) {
        if (resolution.range.contains(pixels) && pixels == std::trunc(pixels)) continue;
        throw UsageError(fmt::format("each side of --size must be {}, got {}", resolution.accepted(), pixels));
    }
    return Size{static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
}

}  // namespace

Pose Framing::pose(const world::WorldSource& source) const {
    if (eye && target) return {*eye, *target};
    const Pose opening = openingPose(source);
    if (!target) return {eye.value_or(opening.eye), opening.target};

    osg::Vec3d moved = *target + (opening.eye - opening.target);
    const double ground = surfaceOver(source.heightAt(onMap(moved)), source.info());
    moved.z() = std::max(moved.z(), ground + 0.1 * (opening.eye - opening.target).length());
    return {moved, *target};
}

Framing readFraming(const Arguments& arguments) {
    const Framing framing{sizeOf(arguments), pointOf(arguments, eyeOption), pointOf(arguments, lookAtOption),
                          arguments.number(hourOption.name, 0, 24)};
    if (framing.eye && framing.eye == framing.target) throw UsageError("--eye and --look-at must differ");
    return framing;
}

}  // namespace farshore::app
