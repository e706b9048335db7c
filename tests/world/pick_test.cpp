#include "components/world/pick.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include <gtest/gtest.h>
#include <osg/Matrixd>
#include <osg/io_utils>

#include "components/core/random.hpp"

namespace farshore::world {
namespace {

using osg::Vec3d;

/// A square that faces south, from -1 to 1 in x and 0 to 2 in z, with its texture upright.
Part card(float y = 0, Material material = {}) {
    const auto corner = [y](float u, float v) { return Vertex{{2 * u - 1, y, 2 * v}, {0, -1, 0}, {u, v}}; };
    return {std::make_shared<Material>(std::move(material)),
            {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)},
            {0, 1, 2, 0, 2, 3}};
}

/// Solid only in its bottom left quarter.
Material quarter(Alpha alpha) {
    core::Image image(2, 2, {.a = 0});
    image.at(0, 0).a = 255;
    return {.texture = std::make_shared<core::Image>(image), .alpha = alpha};
}

/// Counts the heights and objects that it gives.
class Source : public WorldSource {
public:
    [[nodiscard]] const WorldInfo& info() const override { return about; }
    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override {
        std::vector<float> heights;
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) heights.push_back(height(grid.point(column, row)));
        }
        work += heights.size();
        return heights;
    }
    [[nodiscard]] Ground readGround(const core::Grid&) const override { return {}; }
    [[nodiscard]] LayerImages readLayer(LayerId) const override { return {}; }
    [[nodiscard]] std::optional<std::vector<Object>> readObjects(const ObjectQuery& query) const override {
        std::vector<Object> found;
        for (const Object& object : objects) {
            if (query.area.contains(osg::Vec2d(object.position.x(), object.position.y())) &&
                models[object.model]->bound.radius() * object.scale >= query.minRadius) {
                found.push_back(object);
            }
        }
        work += found.size() + 1;
        return found;
    }
    [[nodiscard]] std::vector<Object> readGroundcover(const core::Rect&) const override { return cover; }
    [[nodiscard]] std::shared_ptr<const Model> readModel(ModelId model) const override { return models.at(model); }

    WorldInfo about{.area = core::Rect().grown(1000), .lowest = 0, .highest = 20};
    std::function<float(const osg::Vec2d&)> height = [](const osg::Vec2d&) { return 0.0F; };
    std::vector<std::shared_ptr<const Model>> models{std::make_shared<Model>("card", std::vector{card()})};
    std::vector<Object> objects;
    std::vector<Object> cover;
    mutable std::size_t work = 0;
};

class Pick : public testing::Test {
protected:
    [[nodiscard]] std::optional<Hit> between(const Vec3d& start, const Vec3d& end) const {
        return pick(source, edits, start, end);
    }
    [[nodiscard]] std::optional<Hit> down(double x, double y) const { return between({x, y, 500}, {x, y, -500}); }
    /// The id of what a level ray from the south meets: 0 for the ground, and -1 for nothing.
    [[nodiscard]] int northwards(double x, double z) const {
        const std::optional<Hit> hit = between({x, -100, z}, {x, 100, z});
        return !hit ? -1 : hit->object ? static_cast<int>(hit->object->id) : 0;
    }
    void placeOnly(std::vector<Part> parts) {
        source.models = {std::make_shared<Model>("model", std::move(parts))};
        source.objects = {{.id = 1}};
    }

    Source source;
    ObjectEditTree edits;
};

void expectHit(const std::optional<Hit>& hit, const Vec3d& position, const Vec3d& normal) {
    ASSERT_TRUE(hit);
    EXPECT_LT((hit->position - position).length(), 1e-4) << hit->position;
    EXPECT_LT((hit->normal - normal / normal.length()).length(), 1e-5) << hit->normal;
}

TEST_F(Pick, GroundQuadsAreSplitFromSouthWestToNorthEast) {
    source.height = [](const osg::Vec2d& point) { return point == osg::Vec2d(-2, 4) ? 8.0F : 0.0F; };
    expectHit(down(-3.5, 3), {-3.5, 3, 2}, {-4, 0, 1});
    expectHit(down(-3, 2.5), {-3, 2.5, 2}, {0, -4, 1});
    expectHit(down(-0.5, 2.5), {-0.5, 2.5, 0}, {0, 0, 1});
    EXPECT_EQ(down(-3, 3).value().position.z(), 4);
    EXPECT_EQ(down(-2, 4).value().position.z(), 8);
    EXPECT_FALSE(down(-2, 4).value().object);
}

TEST_F(Pick, MeetsOnlyWhatIsBetweenItsEnds) {
    source.objects = {{.id = 1}};
    EXPECT_FALSE(between({0, -5, 1}, {0, -0.01, 1}));
    EXPECT_FALSE(between({0, 0.01, 1}, {0, 5, 1}));
    EXPECT_FALSE(between({9, 9, 5}, {9, 9, 0.01}));
    EXPECT_FALSE(between({9, 9, 5}, {9, 9, 5}));
    expectHit(between({9, 9, 5}, {9, 9, 0}), {9, 9, 0}, {0, 0, 1});
    expectHit(between({9, 9, -5}, {9, 9, 5}), {9, 9, 0}, {0, 0, -1});
}

TEST_F(Pick, GivesTheWholeObjectFromEitherSide) {
    source.objects = {{7, 0, {10, 20, 3}, osg::Quat(std::numbers::pi / 2, osg::Z_AXIS), 5, {1, 2, 3}}};
    const std::optional<Hit> hit = between({0, 24, 12}, {50, 24, 12});
    expectHit(hit, {10, 24, 12}, {-1, 0, 0});
    EXPECT_EQ(hit.value().object.value().id, 7U);
    EXPECT_EQ(hit->object->teamColor, (core::Rgba{1, 2, 3}));
    expectHit(between({50, 24, 12}, {0, 24, 12}), {10, 24, 12}, {1, 0, 0});
    EXPECT_FALSE(between({0, 25.1, 12}, {50, 25.1, 12}));
}

TEST_F(Pick, GroundHidesWhatIsBehindIt) {
    source.height = [](const osg::Vec2d& point) { return point.y() == -2 ? 1.0F : 0.0F; };
    source.objects = {{.id = 1}};
    EXPECT_EQ(northwards(0, 0.9), 0);
    EXPECT_EQ(northwards(0, 1.1), 1);
}

TEST_F(Pick, PassesThroughClearTexelsUnlessTheMaterialIsOpaque) {
    for (const Alpha alpha : {Alpha::CutOut, Alpha::Blend, Alpha::Opaque}) {
        Part part = card(0, quarter(alpha));
        for (Vertex& vertex : part.vertices) vertex.uv += {-3, 2};  // Textures repeat.
        placeOnly({part});
        const int clear = alpha == Alpha::Opaque ? 1 : -1;
        EXPECT_EQ(northwards(-0.5, 0.5), 1);
        EXPECT_EQ(northwards(0.5, 0.5), clear);
        EXPECT_EQ(northwards(-0.5, 1.5), clear);
    }
}

TEST_F(Pick, PassesThroughWhatIsAdditive) {
    placeOnly({card(0, {.alpha = Alpha::Add})});
    EXPECT_EQ(northwards(0, 1), -1);
    placeOnly({card(-1, {.alpha = Alpha::Add}), card(0)});
    EXPECT_NEAR(between({0, -5, 1}, {0, 5, 1}).value().position.y(), 0, 1e-6);
}

TEST_F(Pick, ACutOutsAlphaIncludesItsVerticesAndColour) {
    Part part = card(0, {.color{.a = 204}, .alpha = Alpha::CutOut, .cutoff = 0.4F});
    part.vertices[2].color.a = part.vertices[3].color.a = 0;
    placeOnly({part});
    EXPECT_EQ(northwards(0, 0.95), 1);
    EXPECT_EQ(northwards(0, 1.05), -1);
}

TEST_F(Pick, UsesOnlyTheNearestLevel) {
    std::vector parts{card(-1), card(0)};
    parts[0].nearest = parts[1].furthest = 10;
    placeOnly(parts);
    expectHit(between({0, -900, 1}, {0, 900, 1}), {0, 0, 1}, {0, -1, 0});
    parts[1].nearest = 5;  // No level starts at 0.
    placeOnly(parts);
    expectHit(between({0, -900, 1}, {0, 900, 1}), {0, 0, 1}, {0, -1, 0});
    placeOnly({});
    EXPECT_EQ(northwards(0, 1), -1);
}

TEST_F(Pick, HonoursEdits) {
    source.objects = {{.id = 1}, {.id = 2, .position{0, 10, 0}}};
    edits.set(1, {});
    EXPECT_EQ(northwards(0, 1), 1);
    edits.set(1, {.enabled = false});
    EXPECT_EQ(northwards(0, 1), 2);
    edits.set(2, {ObjectEdit::Fate::Removed});
    EXPECT_EQ(northwards(0, 1), -1);

    edits.set(1, {.fate = ObjectEdit::Fate::Placed, .placed{.id = 1, .position{50, 0, 0}}});
    EXPECT_EQ(northwards(0, 1), -1);
    EXPECT_EQ(northwards(50, 1), 1);
    edits.set(9, {.fate = ObjectEdit::Fate::Placed, .placed{.id = 9, .position{1e6, 0, 1e5}}});
    EXPECT_EQ(northwards(1e6, 1e5 + 1), 9);
    edits.set(9, {ObjectEdit::Fate::Placed, false, edits.of(9).placed});
    EXPECT_EQ(northwards(1e6, 1e5 + 1), -1);
}

TEST_F(Pick, PassesThroughAPlacedObjectWhoseModelTheSourceLacks) {
    source.objects = {{.id = 1}};
    edits.set(2, {.fate = ObjectEdit::Fate::Placed, .placed{.id = 2, .model = 99, .position{0, -10, 0}}});
    EXPECT_EQ(northwards(0, 1), 1);
}

TEST_F(Pick, FindsAPlacedObjectFarFromItsOriginAmongSmallOnes) {
    source.models.push_back(std::make_shared<Model>("far", std::vector{card(300)}));
    for (ObjectId id = 1; id <= 300; ++id) {
        const Vec3d position(3.0 * static_cast<double>(id), id % 2 == 0 ? -300 : -3000, 0);
        const float scale = id == 151 ? 10 : 1;
        edits.set(id, {ObjectEdit::Fate::Placed, true, {id, id % 3 == 1 ? 1U : 0U, position, {}, scale}});
    }
    EXPECT_EQ(northwards(3 * 4, 1), 4);
    EXPECT_EQ(northwards(3 * 6, 1), -1);
    EXPECT_EQ(northwards(3 * 151 + 9, 19), 151);
}

TEST_F(Pick, IgnoresGroundcover) {
    source.about.hasGroundcover = true;
    source.cover = {{.id = 1}};
    EXPECT_EQ(northwards(0, 1), -1);
}

TEST_F(Pick, FindsAnObjectOfAnySizeFarFromItsOrigin) {
    for (const double unitsPerMetre : {1.0, 70.0}) {
        source.about.unitsPerMetre = unitsPerMetre;
        for (float scale = 0.01F; scale < 1e5; scale *= 1.3F) {
            // On its side, so that its top is two widths east.
            source.objects = {{1, 0, {0, 0, 1}, osg::Quat(std::numbers::pi / 2, osg::Y_AXIS), scale}};
            EXPECT_EQ(northwards(1.99 * scale, 1 + 0.99 * scale), 1) << scale;
        }
    }
}

TEST_F(Pick, TheFloorGoesOnOutsideTheWorld) {
    expectHit(between({0, 0, 1000}, {2e7, 0, -1000}), {1e7, 0, 0}, {0, 0, 1});
    expectHit(down(-1e9, 5), {-1e9, 5, 0}, {0, 0, 1});
}

TEST_F(Pick, CostFollowsTheDistanceToTheHit) {
    source.about.area = core::Rect().grown(1e6);
    for (int i = 0; i < 1000; ++i) source.objects.push_back({.id = i + 1U, .position{0, i * 100.0, 0}});
    EXPECT_EQ(between({0, -100, 1}, {0, 1e6, 1}).value().object.value().id, 1U);
    EXPECT_LT(source.work, 2000U);
}

TEST_F(Pick, AVastSegmentIsClippedToTheWorld) {
    EXPECT_FALSE(between({-1e11, 0, 5}, {1e300, 0, 5}));
    EXPECT_FALSE(between({0, 0, 5}, {0, 0, 1e300}));
    expectHit(between({3, 3, 1e11}, {3, 3, -1e300}), {3, 3, 0}, {0, 0, 1});
    EXPECT_LT(source.work, 200'000U);
}

TEST_F(Pick, RefusesWhatIsNotFinite) {
    for (const double bad : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
        for (int axis = 0; axis < 3; ++axis) {
            Vec3d point;
            point[axis] = bad;
            EXPECT_THROW(static_cast<void>(between(point, {})), std::invalid_argument);
            EXPECT_THROW(static_cast<void>(between({}, point)), std::invalid_argument);
        }
    }
    EXPECT_THROW(static_cast<void>(between({1e100, 0, 0}, {})), std::invalid_argument);
}

/// Every triangle of a world, in the world's space, tested in another way: by the sides of its edges.
class BruteForce {
public:
    void addGround(const Source& source, const core::Grid& grid) {
        for (int row = 0; row + 1 < grid.side; ++row) {
            for (int column = 0; column + 1 < grid.side; ++column) {
                const auto point = [&](int east, int north) {
                    const osg::Vec2d place = grid.point(column + east, row + north);
                    return Vec3d(place, source.height(place));
                };
                add(point(0, 0), point(1, 0), point(1, 1), point(0, 1), 0);
            }
        }
    }

    /// A card whose bottom left `solid` of its width and height is solid.
    void addCard(const Object& object, double solid) {
        const osg::Matrixd matrix = osg::Matrixd::scale(object.scale, object.scale, object.scale) *
                                    osg::Matrixd::rotate(object.rotation) * osg::Matrixd::translate(object.position);
        const auto point = [&](int u, int v) { return Vec3d(2 * solid * u - 1, 0, 2 * solid * v) * matrix; };
        add(point(0, 0), point(1, 0), point(1, 1), point(0, 1), object.id);
    }

    [[nodiscard]] std::optional<Hit> pick(const Vec3d& start, Vec3d end) const {
        std::optional<Hit> hit;
        for (const auto& [a, b, c, normal, id] : triangles_) {
            const double before = (start - a) * normal;
            const double after = (end - a) * normal;
            if (before * after >= 0) continue;
            const Vec3d point = start + (end - start) * (before / (before - after));
            if (((b - a) ^ (point - a)) * normal < 0 || ((c - b) ^ (point - b)) * normal < 0 ||
                ((a - c) ^ (point - c)) * normal < 0) {
                continue;
            }
            end = point;
            hit = {point, normal * before, Object{.id = id}};
        }
        return hit;
    }

private:
    struct Triangle {
        Vec3d a, b, c, normal;
        ObjectId id;
    };

    void add(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d, ObjectId id) {
        triangles_.push_back({a, b, c, (b - a) ^ (c - a), id});
        triangles_.push_back({a, c, d, (c - a) ^ (d - a), id});
    }

    std::vector<Triangle> triangles_;
};

TEST_F(Pick, AgreesWithBruteForce) {
    core::Random random(1);
    const auto anywhere = [&](float width) {
        return Vec3d{random.between(-width, width), random.between(-width, width), random.between(-5, 90)};
    };
    source.about.cellSize = 640;
    source.height = [](const osg::Vec2d& point) {
        return core::Random(core::hash(std::lround(point.x()), std::lround(point.y()), 0)).between(0, 20);
    };
    source.models.push_back(std::make_shared<Model>("cut", std::vector{card(0, quarter(Alpha::CutOut))}));
    BruteForce everything;
    everything.addGround(source, {{-200, -200}, 10, 41});
    for (ObjectId id = 1; id <= 400; ++id) {
        const float scale = id % 100 == 0 ? 150 : random.between(1, 4) * random.between(1, 4);
        Object object{id, static_cast<ModelId>(id % 2), anywhere(260), {random.between(0, 6), anywhere(90)}, scale};
        source.objects.push_back(object);
        if (id % 7 == 0) {
            object.position = anywhere(200);
            edits.set(id, {id % 3 == 0 ? ObjectEdit::Fate::Removed : ObjectEdit::Fate::Placed, id % 5 != 0, object});
            if (id % 3 == 0 || id % 5 == 0) continue;
        }
        everything.addCard(object, object.model == 0 ? 1 : 0.5);
    }

    std::array<int, 3> nothingGroundObject{};
    for (int round = 0; round < 500; ++round) {
        SCOPED_TRACE(round);
        const Vec3d start = anywhere(200);
        Vec3d end = anywhere(200);
        for (int axis = 0; axis < 3; ++axis) end[axis] = random.unit() < 0.15 ? start[axis] : end[axis];
        const std::optional<Hit> expected = everything.pick(start, end);
        const std::optional<Hit> hit = between(start, end);
        ASSERT_EQ(hit.has_value(), expected.has_value());
        ++nothingGroundObject[!hit ? 0 : hit->object ? 2 : 1];
        if (!hit) continue;
        expectHit(hit, expected->position, expected->normal);
        EXPECT_EQ(hit->object.value_or(Object()).id, expected->object->id);
    }
    for (const int count : nothingGroundObject) EXPECT_GT(count, 40);
}

}  // namespace
}  // namespace farshore::world
