#include "components/world/checked.hpp"

#include <cmath>
#include <stdexcept>

namespace farshore::world {

std::shared_ptr<const WorldSource> checked(std::shared_ptr<const WorldSource> source) {
    if (!source) throw std::invalid_argument("a world's source must not be null");
    const WorldInfo& info = source->info();
    const double sum = info.unitsPerMetre + info.cellSize + info.lowest + info.highest + info.seaLevel.value_or(0) +
                       info.area.min.length() + info.area.max.length();
    if (!std::isfinite(sum) || info.unitsPerMetre <= 0 || info.cellSize <= 0)
        throw std::invalid_argument("a WorldInfo needs finite numbers, with unitsPerMetre and cellSize above 0");
    return source;
}

bool hasPose(const Object& object) {
    const double sum = object.position.length() + object.rotation.length() + object.scale;
    return std::isfinite(sum) && object.scale > 0 && object.rotation.length() > 0;
}

}  // namespace farshore::world
