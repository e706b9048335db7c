#pragma once

#include <algorithm>

// In two dimensions or three. `offset` goes from a segment's start to a point, and `along` to the segment's end.
namespace farshore::core {

/// Where the segment is nearest to the point: from 0 at its start to 1 at its end.
template <class Vector, class Real = Vector::value_type>
[[nodiscard]] Real nearestShare(const Vector& offset, const Vector& along) {
    return along.length2() > 0 ? std::clamp<Real>(offset * along / along.length2(), 0, 1) : 0;
}

template <class Vector>
[[nodiscard]] auto squaredDistanceToSegment(const Vector& offset, const Vector& along) {
    return (offset - along * nearestShare(offset, along)).length2();
}

}  // namespace farshore::core
