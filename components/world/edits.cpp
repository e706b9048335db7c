#include "components/world/edits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include "components/core/random.hpp"

namespace farshore::world {
namespace {

template <class Entry>
struct Node;
/// A treap whose copies share their nodes. Unlike a shared_ptr's, its count tells when another thread has done reading.
template <class Entry>
using Tree = boost::intrusive_ptr<Node<Entry>>;

template <class Entry>
struct Node : boost::intrusive_ref_counter<Node<Entry>> {
    explicit Node(const Entry& own) : entry(own) {}

    /// It is above that of every node under it, which keeps a tree shallow in whatever order it is filled.
    [[nodiscard]] std::uint64_t rank() const { return core::hash(entry.id); }
    void sumUp() { entry.sumUp(children); }

    std::array<Tree<Entry>, 2> children;  ///< With lower keys, and with higher ones.
    Entry entry;
};

/// The root, to be changed. If a copy of the tree shares it, this tree gets one of its own.
template <class Entry>
Node<Entry>& unshare(Tree<Entry>& tree) {
    if (tree->use_count() > 1) tree = new Node<Entry>(*tree);
    return *tree;
}

/// Makes one of its children the root.
template <class Entry>
void lift(Tree<Entry>& tree, bool side) {
    Node<Entry>& root = unshare(tree);
    Node<Entry>& child = unshare(root.children[side]);
    root.children[side].swap(child.children[!side]);
    child.children[!side].swap(tree);
    root.sumUp();
    child.sumUp();
}

/// The entry takes the place of one with the same key.
template <class Entry>
void insert(Tree<Entry>& tree, const Entry& entry) {
    if (!tree) tree = new Node<Entry>(entry);
    Node<Entry>& root = unshare(tree);
    if (entry.key() == root.entry.key()) {
        root.entry = entry;
    } else {
        const bool side = entry.key() > root.entry.key();
        insert(root.children[side], entry);
        if (root.children[side]->rank() > root.rank()) lift(tree, side);
    }
    tree->sumUp();
}

/// The key must be there.
template <class Entry, class Key>
void erase(Tree<Entry>& tree, const Key& key) {
    if (const auto& [low, high] = tree->children; key == tree->entry.key()) {
        if (!low || !high) {
            tree = low ? low : high;
            return;
        }
        lift(tree, high->rank() > low->rank());
    }
    Node<Entry>& root = unshare(tree);
    erase(root.children[key > root.entry.key()], key);
    root.sumUp();
}

/// Visits the entries in order, but for those at or under one that it may not enter.
template <class Entry, class MayEnter, class Visit>
void walk(const Tree<Entry>& tree, const MayEnter& mayEnter, const Visit& visit) {
    if (!tree || !mayEnter(tree->entry)) return;
    walk(tree->children[0], mayEnter, visit);
    visit(tree->entry);
    walk(tree->children[1], mayEnter, visit);
}

/// How far along a Z-order curve over the map a point is: points that are close on it are close on the map.
std::uint64_t zOrderOf(const osg::Vec3d& point) {
    constexpr double squareWidth = 16;
    std::uint64_t order = 0;
    for (const int axis : {0, 1}) {
        const auto square =
            static_cast<std::uint64_t>(std::fmin(std::fmax(point[axis] / squareWidth + 0x1p31, 0), 0x1p32 - 1));
        for (int bit = 0; bit < 32; ++bit) order |= (square >> bit & 1) << (2 * bit + axis);
    }
    return order;
}

ObjectEditTree::Cluster clusterOf(const Object& object) {
    return {object.model, {object.position, object.position}, std::abs(object.scale)};
}

struct ById {
    [[nodiscard]] ObjectId key() const { return id; }
    void sumUp(const std::array<Tree<ById>, 2>&) {}

    ObjectId id;
    ObjectEdit edit;
};

struct ByPlace {
    ByPlace(ObjectId edited, const Object& placed) : id(edited), zOrder(zOrderOf(placed.position)), object(placed) {}

    [[nodiscard]] std::tuple<ModelId, std::uint64_t, ObjectId> key() const { return {object.model, zOrder, id}; }
    void sumUp(const std::array<Tree<ByPlace>, 2>& children);

    ObjectId id;
    std::uint64_t zOrder;
    Object object;
    ObjectEditTree::Cluster cluster;  ///< Of it and all under it.
    bool isMixed = false;             ///< Those have more than one model.
};

void ByPlace::sumUp(const std::array<Tree<ByPlace>, 2>& children) {
    cluster = clusterOf(object);
    isMixed = false;
    for (const Tree<ByPlace>& child : children) {
        if (!child) continue;
        const ByPlace& under = child->entry;
        isMixed = isMixed || under.isMixed || under.cluster.model != cluster.model;
        cluster.origins.expandBy(under.cluster.origins);
        cluster.largestScale = std::max(cluster.largestScale, under.cluster.largestScale);
    }
}

}  // namespace

struct ObjectEditTree::Trees {
    Tree<ById> all;
    Tree<ByPlace> placed;  ///< Those that show.
};

ObjectEditTree::ObjectEditTree() : trees_(std::make_unique<Trees>()) {}

ObjectEditTree::ObjectEditTree(const ObjectEditTree& other) : trees_(std::make_unique<Trees>(*other.trees_)) {}

ObjectEditTree& ObjectEditTree::operator=(const ObjectEditTree& other) {
    if (this != &other) *trees_ = *other.trees_;
    return *this;
}

ObjectEditTree::~ObjectEditTree() = default;

ObjectEdit ObjectEditTree::of(ObjectId id) const {
    const Node<ById>* node = trees_->all.get();
    while (node != nullptr && node->entry.id != id) node = node->children[id > node->entry.id].get();
    return node != nullptr ? node->entry.edit : ObjectEdit();
}

void ObjectEditTree::set(ObjectId id, const ObjectEdit& edit) {
    const ByPlace entry(id, edit.placed);
    if (const ObjectEdit before = of(id); before.showsPlaced()) {
        const auto key = ByPlace(id, before.placed).key();
        if (!edit.showsPlaced() || key != entry.key()) erase(trees_->placed, key);
    }
    if (edit.showsPlaced()) insert(trees_->placed, entry);
    insert(trees_->all, {id, edit});
}

void ObjectEditTree::forEach(const std::function<void(ObjectId, const ObjectEdit&)>& visit) const {
    walk(trees_->all, [](const ById&) { return true; }, [&](const ById& entry) { visit(entry.id, entry.edit); });
}

void ObjectEditTree::forEachPlaced(const std::function<bool(const Cluster&)>& matters,
                                   const std::function<void(const Object&)>& visit) const {
    const auto mayEnter = [&](const ByPlace& entry) { return entry.isMixed || matters(entry.cluster); };
    walk(trees_->placed, mayEnter, [&](const ByPlace& entry) {
        if (matters(clusterOf(entry.object))) visit(entry.object);
    });
}

}  // namespace farshore::world
