#include "components/objects/bakecache.hpp"

#include <string_view>

namespace farshore::objects {
namespace {

/// Change it whenever `bake` gives another result, or the layout below changes.
constexpr std::string_view version = "baked model 3";
/// A model with fewer is baked sooner than a file is read.
constexpr std::size_t leastIndices = 3 * 13;

core::DiskCache::Key keyOf(const world::Model& model, Thrift thrift) {
    core::ContentHash hash;
    hash.add(version).add(thrift).add(foliagePixels).add(intricatePixels).add(solidPixels);
    hash.add(Impostor::azimuths).add(Impostor::elevations).add(Impostor::elevationStep);
    hash.add(model.bound.center()).add(model.bound.radius());
    for (const world::Part& part : model.parts) {
        const world::Material& material = *part.material;
        hash.add(part.vertices).add(part.indices).add(part.nearest).add(part.furthest);
        hash.add(material.color).add(material.alpha).add(material.cutoff);
        hash.add(material.twoSided).add(material.unlit).add(material.team);
        hash.add(material.texture ? material.texture->width : 0);
        if (material.texture) hash.add(material.texture->pixels);
    }
    return hash.key();
}

/// Walks every field, for a Writer or a Reader. The cache vouches that what is read is what was written.
template <class Archive>
void transfer(Archive& archive, Baked& baked) {
    const auto plain = [&](auto& value) { archive.bytes(std::as_writable_bytes(std::span(&value, 1))); };
    const auto sized = [&](auto& values) -> auto& {
        std::uint64_t size = values.size();
        plain(size);
        values.resize(size);
        return values;
    };
    const auto array = [&](auto& values) { archive.bytes(std::as_writable_bytes(std::span(sized(values)))); };

    for (Level& level : sized(baked.levels)) {
        plain(level.error);
        plain(level.from);
        for (auto& indices : sized(level.indices)) array(indices);
    }
    bool hasImpostor = baked.impostor.has_value();
    plain(hasImpostor);
    if (!hasImpostor) return;
    Impostor& impostor = baked.impostor ? *baked.impostor : baked.impostor.emplace();
    plain(baked.impostorError);
    plain(impostor.radius);
    plain(impostor.halfHeight);
    for (core::Mipmaps* mipmaps : {&impostor.colors, &impostor.shapes}) {
        for (core::Image& image : sized(*mipmaps)) {
            plain(image.width);
            plain(image.height);
            array(image.pixels);
        }
    }
}

struct Writer {
    void bytes(std::span<std::byte> field) { all.insert(all.end(), field.begin(), field.end()); }
    std::vector<std::byte> all;
};

struct Reader {
    void bytes(std::span<std::byte> field) {
        const std::size_t count = std::min(field.size(), left.size());
        std::copy_n(left.begin(), count, field.begin());
        left = left.subspan(count);
    }
    std::span<const std::byte> left;
};

}  // namespace

Baked bakeOrRecall(const world::Model& model, core::DiskCache& cache, Thrift thrift) {
    std::size_t indices = 0;
    for (const world::Part& part : model.parts) indices += part.indices.size();
    if (indices < leastIndices) return bake(model, thrift);

    const core::DiskCache::Key key = keyOf(model, thrift);
    Baked baked;
    if (const auto stored = cache.read(key)) {
        Reader reader{*stored};
        transfer(reader, baked);
        return baked;
    }
    baked = bake(model, thrift);
    Writer writer;
    transfer(writer, baked);
    cache.write(key, writer.all);
    return baked;
}

}  // namespace farshore::objects
