#include "components/sources/tes3/loadorder.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <unordered_map>

#include <fmt/core.h>

#include "components/core/random.hpp"
#include "components/core/text.hpp"
#include "components/sources/tes3/records.hpp"

namespace farshore::sources::tes3 {
namespace {

/// Records whose references show their model. Actors are the game's to draw.
constexpr Tag visibleKinds[] = {tag("STAT"), tag("ACTI"), tag("DOOR"), tag("CONT"), tag("LIGH"), tag("MISC"),
                                tag("ALCH"), tag("APPA"), tag("ARMO"), tag("BODY"), tag("BOOK"), tag("CLOT"),
                                tag("INGR"), tag("LOCK"), tag("PROB"), tag("REPA"), tag("WEAP")};
constexpr std::string_view defaultTexture = "_land_default.dds";
constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Stands for a name in any letter case: its FNV-1a hash.
using Key = std::uint64_t;

constexpr Key keyOf(std::string_view name) {
    Key key = 0xcbf29ce484222325;
    for (const unsigned char letter : name) {
        key = (key ^ (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter)) * 0x100000001b3;
    }
    return key;
}

/// Objects that show only in the editor.
constexpr Key markers[] = {keyOf("DivineMarker"), keyOf("DoorMarker"),   keyOf("NorthMarker"),
                           keyOf("PrisonMarker"), keyOf("TempleMarker"), keyOf("TravelMarker")};

/// Numbers names from 0, in the order that they are first seen.
template <class Name, class Map = std::unordered_map<Name, std::uint32_t>>
class Numbering {
public:
    std::uint32_t of(const Name& name) {
        const auto [entry, added] = numbers_.try_emplace(name, static_cast<std::uint32_t>(names.size()));
        if (added) names.push_back(name);
        return entry->second;
    }

    [[nodiscard]] std::uint32_t find(const Name& name) const {
        const auto entry = numbers_.find(name);
        return entry == numbers_.end() ? none : entry->second;
    }

    std::vector<Name> names;

private:
    Map numbers_;
};

/// A record that gives an id to a file: a model's, or a ground texture's.
struct Definition {
    Key id = 0;
    std::string_view file;  ///< Empty if the record is deleted.
    std::uint32_t index = 0;
    Glow glow;
};

/// None for a light that darkens, or that is off until a script lights it.
Glow readGlow(Reader data) {
    constexpr std::uint32_t negative = 0x4;
    constexpr std::uint32_t offByDefault = 0x20;
    data.skip(12);  // Weight, value and how long it burns.
    const Glow glow{data.read<std::int32_t>(), data.read<std::array<std::uint8_t, 3>>()};
    data.skip(1);
    return glow.radius > 0 && (data.u32() & (negative | offByDefault)) == 0 ? glow : Glow();
}

Definition readDefinition(RecordStream& records, Tag fileField) {
    Definition definition;
    bool deleted = records.flaggedDeleted();
    for (Reader record = records.fields(); auto field = nextField(record);) {
        if (field->tag == tag("NAME")) definition.id = keyOf(field->data.text());
        if (field->tag == tag("INTV")) definition.index = field->data.u32();
        if (field->tag == tag("DELE")) deleted = true;
        if (field->tag == tag("LHDT")) definition.glow = readGlow(field->data);
        if (field->tag == fileField) definition.file = field->data.text();
    }
    return deleted ? Definition{.id = definition.id, .index = definition.index} : definition;
}

struct Plugin {
    Key name = 0;  ///< Its references' ids come from this, so that they outlast a change of order.
    std::vector<Key> masters;
    std::unordered_map<std::uint32_t, Key> textureIds;  ///< By the index that its land uses.
};

/// The last version of each reference, under the cell that it stands in. `modelOf` takes an object's number.
template <class ModelOf>
ReferencesByCell latestVersions(ReferencesByCell history, const ModelOf& modelOf) {
    ReferencesByCell references;
    for (; !history.empty(); history.erase(history.begin())) {
        auto& [home, versions] = *history.begin();
        std::vector<Reference>& here = references[home];
        here.reserve(here.size() + versions.size());
        std::ranges::stable_sort(versions, {}, &Reference::id);
        for (std::size_t at = 0; at < versions.size(); ++at) {
            Reference reference = versions[at];
            if (at + 1 < versions.size() && versions[at + 1].id == reference.id) continue;
            reference.model = modelOf(reference.model);
            if (reference.model == none) continue;
            const Cell cell = Cell::at(reference.placement.point());
            (cell == home ? here : references[cell]).push_back(reference);
        }
    }
    std::erase_if(references, [](const auto& cell) { return cell.second.empty(); });
    return references;
}

enum class Role { Content, Groundcover };

class Loader {
public:
    Loader(Encoding encoding, const Vfs& vfs, const core::Log& log) : encoding_(encoding), vfs_(vfs), log_(log) {}

    void load(const Named& file, Role role);
    [[nodiscard]] Content finish() &&;

private:
    [[nodiscard]] bool isLoaded(std::string_view name) const;
    [[nodiscard]] std::uint32_t readHeader(Reader record, const Named& file);
    void readObject(RecordStream& records);
    void readTexture(RecordStream& records);
    void readLand(RecordStream& records);
    void readReferences(const CellFields& cell, ReferencesByCell& history);
    [[nodiscard]] std::string textureOf(std::uint32_t file, std::uint16_t tile) const;
    void resolveLayers();
    [[nodiscard]] std::vector<Definition> latestDefinitions() const;
    void resolveReferences();

    Encoding encoding_;
    const Vfs& vfs_;
    const core::Log& log_;
    Content content_;  ///< Until `finish`, its land has each file's own texture indices.
    std::vector<Plugin> plugins_;
    std::unordered_map<Key, std::string> textures_;  ///< Files by id.
    Numbering<Key> objects_;                         ///< Those that something outdoors refers to.
    /// Every object's id, glow and length of its model's name, and those names end to end. Most are never looked up.
    std::vector<std::tuple<Key, Glow, std::size_t>> definitions_;
    std::string modelNames_;
    /// Every version of every reference, under the cell that first had it, with an object's number for a model.
    ReferencesByCell history_;
    ReferencesByCell groundcoverHistory_;
    /// A moved reference's first cell, by the id that its present cell would give it.
    std::unordered_map<world::ObjectId, Cell> homes_;
};

void Loader::load(const Named& file, Role role) {
    const bool withLand = role == Role::Content;
    ReferencesByCell& history = role == Role::Content ? history_ : groundcoverHistory_;
    RecordStream records(content_.files.emplace_back(vfs_.locate(file)));
    const std::uint32_t promised = readHeader(records.fields(), file);
    std::uint32_t count = 0;
    for (; records.next(); ++count) {
        const Tag kind = records.kind();
        if (kind == tag("CELL")) {
            if (const auto cell = splitCell(records.fields())) readReferences(*cell, history);
        } else if (kind == tag("LAND") && withLand) {
            readLand(records);
        } else if (kind == tag("LTEX") && withLand) {
            readTexture(records);
        } else if (std::ranges::find(visibleKinds, kind) != std::end(visibleKinds)) {
            readObject(records);
        }
    }
    if (count < promised) {
        throw core::InputError({content_.files.back().string()},
                               fmt::format("is cut short: it has {} records, and its header says {}", count, promised));
    }
}

bool Loader::isLoaded(std::string_view name) const {
    return std::ranges::contains(plugins_, keyOf(name), &Plugin::name);
}

/// Returns how many records should follow.
std::uint32_t Loader::readHeader(Reader record, const Named& file) {
    if (isLoaded(file.name)) throw core::InputError(file.place, core::inQuotes(file.name) + " is listed twice");
    Plugin plugin{keyOf(file.name)};

    std::uint32_t promised = 0;
    while (auto field = nextField(record)) {
        if (field->tag == tag("HEDR")) {
            field->data.skip(4 + 4 + 32 + 256);  // Version, flags, author and description.
            promised = field->data.u32();
        } else if (field->tag == tag("MAST")) {
            const std::string name = toUtf8(field->data.text(), encoding_);
            if (!isLoaded(name)) {
                throw core::InputError(file.place, fmt::format("{} needs its master {}; add content={} above this line",
                                                               file.name, core::inQuotes(name), name));
            }
            plugin.masters.push_back(keyOf(name));
        }
    }
    plugins_.push_back(std::move(plugin));
    return promised;
}

void Loader::readObject(RecordStream& records) {
    const Definition object = readDefinition(records, tag("MODL"));
    if (std::ranges::find(markers, object.id) != std::end(markers)) return;
    definitions_.emplace_back(object.id, object.glow, object.file.size());
    modelNames_ += object.file;
}

void Loader::readTexture(RecordStream& records) {
    const Definition texture = readDefinition(records, tag("DATA"));
    plugins_.back().textureIds[texture.index] = texture.id;
    if (!texture.file.empty()) textures_[texture.id] = texture.file;
}

void Loader::readLand(RecordStream& records) {
    const Reader record = records.fields();
    const LandFields land = splitLand(record);
    if (land.deleted || records.flaggedDeleted()) {
        content_.land.erase(land.cell);
        return;
    }
    LandEntry& entry = content_.land[land.cell];
    entry = {.file = static_cast<std::uint32_t>(plugins_.size() - 1),
             .size = static_cast<std::uint32_t>(record.remaining()),
             .offset = record.provenance().offset,
             .layers = decodeTextures(land)};
    const auto [lowest, highest] = std::ranges::minmax(decodeHeights(land));
    entry.lowest = lowest;
    entry.highest = highest;
}

void Loader::readReferences(const CellFields& cell, ReferencesByCell& history) {
    const Plugin& plugin = plugins_.back();
    std::vector<Reference>& here = history[cell.cell];
    if (here.empty()) here.reserve(cell.references.size());
    for (const ReferenceFields& fields : cell.references) {
        const bool inherited = fields.master >= 1 && fields.master <= plugin.masters.size();
        const Key owner = inherited ? plugin.masters[fields.master - 1] : plugin.name;
        const std::uint64_t seed = core::hash(core::hash(owner) + fields.number);
        const auto idIn = [&](Cell place) { return core::hash(place.x, place.y, seed); };

        const auto moved = inherited ? homes_.find(idIn(cell.cell)) : homes_.end();
        const Cell home = moved == homes_.end() ? cell.cell : moved->second;
        if (fields.movedTo) homes_[idIn(*fields.movedTo)] = home;
        const std::uint32_t object = fields.gone ? none : objects_.of(keyOf(fields.object));
        (home == cell.cell ? here : history[home]).push_back({idIn(home), object, fields.placement});
    }
}

std::string Loader::textureOf(std::uint32_t file, std::uint16_t tile) const {
    if (tile == 0) return std::string(defaultTexture);
    const auto& ids = plugins_[file].textureIds;
    const auto id = ids.find(tile - 1U);
    const auto texture = id == ids.end() ? textures_.end() : textures_.find(id->second);
    if (texture != textures_.end()) return toUtf8(texture->second, encoding_);
    log_.warn(fmt::format("{}: its land uses texture {}, which no LTEX record defines; the default texture shows",
                          content_.files[file].string(), tile - 1));
    return std::string(defaultTexture);
}

void Loader::resolveLayers() {
    Numbering<std::string> layers;
    layers.of(vfs_.textureFile(defaultTexture));
    std::vector<std::unordered_map<std::uint16_t, world::LayerId>> known(plugins_.size());
    for (auto& [cell, land] : content_.land) {
        for (world::LayerId& tile : land.layers) {
            const auto [layer, added] = known[land.file].try_emplace(tile);
            if (added) {
                layer->second = static_cast<world::LayerId>(layers.of(vfs_.textureFile(textureOf(land.file, tile))));
            }
            tile = layer->second;
        }
        if (layers.names.size() > world::maxLayers) {
            throw core::InputError({content_.files[land.file].string()},
                                   fmt::format("takes the world past the limit of {} land textures", world::maxLayers));
        }
    }
    content_.layers = std::move(layers.names);
}

/// For each of `objects_`; empty where it has none.
std::vector<Definition> Loader::latestDefinitions() const {
    std::vector<Definition> latest(objects_.names.size());
    std::string_view names = modelNames_;
    for (const auto& [id, glow, length] : definitions_) {
        if (const std::uint32_t object = objects_.find(id); object != none) {
            latest[object] = {.file = names.substr(0, length), .glow = glow};
        }
        names.remove_prefix(length);
    }
    return latest;
}

void Loader::resolveReferences() {
    const std::vector<Definition> latest = latestDefinitions();
    Numbering<Appearance, std::map<Appearance, std::uint32_t>> models;
    std::vector<std::optional<world::ModelId>> known(objects_.names.size());
    const auto modelOf = [&](std::uint32_t object) {
        if (object == none) return none;
        if (!known[object]) {
            const std::string file = normalName(toUtf8(latest[object].file, encoding_));
            const Appearance appearance{file.empty() ? file : "meshes/" + file, latest[object].glow};
            known[object] = appearance == Appearance() ? none : models.of(appearance);
        }
        return *known[object];
    };

    content_.references = latestVersions(std::move(history_), modelOf);
    content_.groundcover = latestVersions(std::move(groundcoverHistory_), modelOf);
    content_.models = std::move(models.names);
}

Content Loader::finish() && {
    resolveLayers();
    resolveReferences();
    return std::move(content_);
}

}  // namespace

Content loadContent(const Config& config, const Vfs& vfs, const core::Log& log) {
    Loader loader(config.encoding, vfs, log);
    for (const Named& file : config.content) loader.load(file, Role::Content);
    for (const Named& file : config.groundcover) loader.load(file, Role::Groundcover);
    return std::move(loader).finish();
}

}  // namespace farshore::sources::tes3
