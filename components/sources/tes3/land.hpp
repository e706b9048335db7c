#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "components/sources/tes3/loadorder.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::tes3 {

/// The ground, read from the content files when it is asked for, by any thread.
/// Fine grids read their cells and keep nothing. Coarse ones average a summary that each cell keeps, a tenth its size.
class Land {
public:
    Land(std::vector<std::filesystem::path> files, const std::map<Cell, LandEntry>& entries);
    ~Land();

    /// Both throw InputError if a file has changed or gone.
    [[nodiscard]] std::vector<float> heights(const core::Grid& grid) const;
    [[nodiscard]] world::Ground ground(const core::Grid& grid) const;

private:
    struct Mean;
    struct Slot {
        LandEntry entry;
        mutable std::mutex mutex;
        mutable std::unique_ptr<const Tiles<Mean>> means;
    };

    /// The fields point into `bytes`.
    [[nodiscard]] LandFields read(const LandEntry& entry, std::string& bytes) const;
    [[nodiscard]] const Tiles<Mean>& meansOf(const Slot& slot) const;

    /// These fill in `heights`, and `normals` and `tint` unless they are empty.
    void interpolate(const core::Grid& grid, world::Ground& ground) const;
    void average(const core::Grid& grid, world::Ground& ground) const;
    [[nodiscard]] std::vector<world::LayerWeights> layers(const core::Grid& grid) const;

    std::vector<std::filesystem::path> files_;
    std::map<Cell, Slot> cells_;
};

}  // namespace farshore::sources::tes3
