#include "components/sources/procedural/builtin.hpp"

#include <algorithm>
#include <stdexcept>
#include <variant>

#include "components/sources/procedural/buildings.hpp"
#include "components/sources/procedural/grounds.hpp"
#include "components/sources/procedural/harbour.hpp"
#include "components/sources/procedural/lamps.hpp"
#include "components/sources/procedural/masks.hpp"
#include "components/sources/procedural/plants.hpp"
#include "components/sources/procedural/rocks.hpp"
#include "components/sources/procedural/trees.hpp"

namespace farshore::sources::procedural {
namespace {

template <class Recipe>
class Catalogue {
public:
    Catalogue(std::initializer_list<std::pair<std::string_view, Recipe>> entries) {
        for (const auto& [name, recipe] : entries) {
            names_.push_back(name);
            recipes_.push_back(recipe);
        }
    }

    [[nodiscard]] std::span<const std::string_view> names() const { return names_; }

    [[nodiscard]] const Recipe& operator[](std::string_view name) const {
        const auto found = std::ranges::find(names_, name);
        if (found == names_.end()) throw std::invalid_argument("there is no builtin:" + std::string(name));
        return recipes_[found - names_.begin()];
    }

private:
    std::vector<std::string_view> names_;
    std::vector<Recipe> recipes_;
};

const auto& grounds() {
    static const Catalogue<world::LayerImages (*)()> catalogue{
        {"grass", paintGrass}, {"dry_grass", paintDryGrass}, {"forest_floor", paintForestFloor},
        {"dirt", paintDirt},   {"sand", paintSand},          {"rock", paintRock},
        {"scree", paintScree}, {"snow", paintSnow},
    };
    return catalogue;
}

const auto& masks() {
    static const Catalogue<std::shared_ptr<const Mask> (*)()> catalogue{{"lanes", makeLanes},
                                                                        {"clearing", makeClearing}};
    return catalogue;
}

using ModelRecipe =
    std::variant<Conifer, Broadleaf, Tuft, Fern, Rock, House, Church, Lighthouse, Jetty, Boat, Torch, Lantern>;

const auto& models() {
    static const Catalogue<ModelRecipe> catalogue{
        {"spruce", Conifer{.height = 21, .radius = 4.7F, .tint = {0.9F, 0.95F, 1}, .seed = 1}},
        {"fir", Conifer{.height = 15, .radius = 3.8F, .bare = 0.1F, .droop = 0.2F, .branches = 64, .seed = 2}},
        {"pine", Conifer{.height = 18,
                         .radius = 3.9F,
                         .bare = 0.36F,
                         .droop = 0.02F,
                         .fullness = 0.8F,
                         .branches = 54,
                         .tint = {1, 1, 0.82F},
                         .seed = 3}},
        {"oak", Broadleaf{.height = 15, .radius = 7, .boughs = 12, .tint = {0.72F, 0.78F, 0.8F}, .seed = 4}},
        {"beech", Broadleaf{.height = 19, .radius = 6, .boughs = 12, .tint = {0.86F, 0.87F, 0.74F}, .seed = 5}},
        {"birch", Broadleaf{.height = 14,
                            .radius = 3.8F,
                            .boughs = 10,
                            .tint = {0.95F, 0.95F, 0.88F},
                            .barkTint = {0.85F, 0.87F, 0.87F},
                            .seed = 6}},
        {"bush", Broadleaf{.height = 1.6F,
                           .radius = 1.5F,
                           .bare = 0,
                           .boughs = 4,
                           .cardsPerBough = 5,
                           .tint = {0.9F, 0.9F, 0.85F},
                           .seed = 7}},
        {"grass_tuft", Tuft{grassBlades, 0.45F}},
        {"dry_tuft", Tuft{dryGrassBlades, 0.52F}},
        {"meadow_flowers", Tuft{meadowFlowers, 0.52F}},
        {"field_flowers", Tuft{fieldFlowers, 0.55F}},
        {"fern", Fern{}},
        {"boulder", Rock{{1.3F, 1.1F, 1}, 1}},
        {"slab", Rock{{2, 1.4F, 0.8F}, 2}},
        {"cottage", House{.length = 9.5F, .width = 6, .storeys = 1, .pitch = 0.8F}},
        {"stone_house", House{.walls = Walls::Stone,
                              .wallTint = rgb(0xf0e0c4),
                              .roofTint = rgb(0x8c7060),
                              .shutterTint = rgb(0x80503c)}},
        {"timber_house", House{.length = 11,
                               .pitch = 0.9F,
                               .walls = Walls::Timbered,
                               .wallTint = rgb(0xfcf4e0),
                               .roofTint = rgb(0xa4664e),
                               .shutterTint = rgb(0x785438)}},
        {"town_house", House{.length = 9,
                             .width = 7.5F,
                             .storeys = 3,
                             .pitch = 0.5F,
                             .wallTint = rgb(0xecd4a4),
                             .roofTint = rgb(0xc48c64),
                             .shutterTint = rgb(0x587858)}},
        {"tall_house",
         House{.length = 7, .width = 8, .storeys = 3, .wallTint = rgb(0xdcac94), .shutterTint = rgb(0xd8d4c8)}},
        {"villa", House{.length = 9,
                        .pitch = 0.5F,
                        .wallTint = rgb(0xf4f4f0),
                        .roofTint = rgb(0xc89470),
                        .shutterTint = rgb(0x4c6c9c)}},
        {"farmhouse", House{.length = 13, .pitch = 0.55F, .wallTint = rgb(0xf8e0cc), .wing = true}},
        {"church", Church{}},
        {"lighthouse", Lighthouse{}},
        {"jetty", Jetty{}},
        {"boat", Boat{.paint = rgb(0x3c6c98)}},
        {"sailboat", Boat{.length = 9, .paint = rgb(0xa84434), .sail = true}},
        {"torch", Torch{}},
        {"lantern", Lantern{}},
    };
    return catalogue;
}

}  // namespace

std::span<const std::string_view> groundNames() {
    return grounds().names();
}

world::LayerImages makeGround(std::string_view name) {
    return grounds()[name]();
}

std::span<const std::string_view> modelNames() {
    return models().names();
}

float swayOf(std::string_view name) {
    constexpr float ofTree = 0.2F;
    constexpr float ofBush = 0.35F;
    const ModelRecipe& recipe = models()[name];
    if (const auto* tree = std::get_if<Broadleaf>(&recipe)) return tree->bare > 0 ? ofTree : ofBush;
    if (std::holds_alternative<Conifer>(recipe)) return ofTree;
    return std::holds_alternative<Tuft>(recipe) || std::holds_alternative<Fern>(recipe) ? 1 : 0;
}

struct ModelMaker::Materials : Palette {};

ModelMaker::ModelMaker() : materials_(std::make_unique<Materials>()) {}

ModelMaker::~ModelMaker() = default;

world::Model ModelMaker::make(std::string_view name) const {
    Mesh mesh = std::visit([this](const auto& recipe) { return build(recipe, *materials_); }, models()[name]);
    return std::move(mesh).model(std::string(name));
}

std::span<const std::string_view> maskNames() {
    return masks().names();
}

std::shared_ptr<const Mask> makeMask(std::string_view name) {
    return masks()[name]();
}

}  // namespace farshore::sources::procedural
