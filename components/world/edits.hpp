#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include <osg/BoundingBox>

#include "components/world/source.hpp"

namespace farshore::world {

/// What a game has done to one object.
struct ObjectEdit {
    enum class Fate { AsInSource, Placed, Removed };

    Fate fate = Fate::AsInSource;
    bool enabled = true;
    Object placed;  ///< If that is its fate.

    /// Whether the source's own object of this id, if there is one, is gone from where the source has it.
    [[nodiscard]] bool hidesOriginal() const { return !enabled || fate != Fate::AsInSource; }
    [[nodiscard]] bool showsPlaced() const { return enabled && fate == Fate::Placed; }
};

/// They lie over the source, which is never changed, so they outlast every chunk.
using ObjectEdits = std::unordered_map<ObjectId, ObjectEdit>;

/// Edits that can also be found by place. A copy takes constant time, and one thread may read it while another goes on
/// editing the original. `of` and `set` take logarithmic time.
class ObjectEditTree {
public:
    /// Some of the placed objects of one model.
    struct Cluster {
        ModelId model = 0;
        osg::BoundingBoxd origins;
        float largestScale = 0;
    };

    ObjectEditTree();
    ObjectEditTree(const ObjectEditTree& other);
    ObjectEditTree& operator=(const ObjectEditTree& other);
    ~ObjectEditTree();

    /// The default for an object that has had none.
    [[nodiscard]] ObjectEdit of(ObjectId id) const;
    void set(ObjectId id, const ObjectEdit& edit);

    void forEach(const std::function<void(ObjectId, const ObjectEdit&)>& visit) const;
    /// Visits each placed object that shows, if it `matters` as a cluster of one, and so does every cluster round it.
    /// The object stays where it is in memory until the next `set`.
    void forEachPlaced(const std::function<bool(const Cluster&)>& matters,
                       const std::function<void(const Object&)>& visit) const;

private:
    struct Trees;
    std::unique_ptr<Trees> trees_;
};

}  // namespace farshore::world
