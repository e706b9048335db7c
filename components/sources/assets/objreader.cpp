#include "components/sources/assets/objreader.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <ranges>
#include <set>
#include <utility>

#include "components/core/text.hpp"
#include "components/sources/assets/mtl.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/assets/polygon.hpp"
#include "components/sources/assets/statements.hpp"

namespace farshore::sources::assets {
namespace {

namespace fs = std::filesystem;

/// A bump map is a normal map as often as it is a grey map of heights.
bool looksLikeNormals(const core::Image& image) {
    const auto bluish = std::ranges::count_if(image.pixels, [](core::Rgba p) { return p.b > p.r && p.b > p.g; });
    return static_cast<std::size_t>(bluish) > image.pixels.size() / 2;
}

std::shared_ptr<const world::Material> materialOf(const ModelFile& file, const std::string& name, const Mtl& mtl) {
    const auto texture = [&](const std::string& wanted) {
        if (wanted.empty()) return Library::Texture();
        std::error_code absent;
        const bool isApart = fs::path(mtl.fileName).parent_path() != fs::path(file.name).parent_path() &&
                             fs::exists(file.library.files().resolve(wanted, mtl.fileName), absent);
        return file.library.textureOf(isApart ? mtl.fileName : file.name, wanted);
    };
    world::Material material{
        .texture = texture(mtl.texture), .normalMap = texture(mtl.normalMap), .team = isTeamMaterial(name)};
    if (!material.normalMap) {
        const Library::Texture bump = texture(mtl.bumpMap);
        if (bump && looksLikeNormals(*bump)) material.normalMap = bump;
    }
    const auto [red, green, blue] = mtl.diffuse;
    if (!material.texture || !isUnsetColor(red, green, blue))
        material.color = {unitByte(red), unitByte(green), unitByte(blue)};
    material.color.a = unitByte(mtl.opacity);

    const auto stated = mtl.opacity < 1 || mtl.hasOpacityMap ? std::optional(blendingOf(name)) : std::nullopt;
    // OBJ cannot say which faces have two sides, and foliage needs both.
    material.twoSided = file.library.share(material, stated, {})->alpha == world::Alpha::CutOut;
    return file.library.share(material, stated, {});
}

class ObjReader {
public:
    explicit ObjReader(const ModelFile& file) : file_(file), statement_(file.bytes, file.name), tally_(file.name) {}

    Contents read() && {
        while (statement_.next()) readStatement();
        // Any text at all parses as an OBJ.
        if (faces_.empty())
            throw core::InputError({file_.name}, file_.bytes.empty() ? "is empty" : "holds no triangles");
        std::vector<world::Part> parts = geometry();
        for (const auto& [name, use] : uses_) {
            if (!parts[use.part].indices.empty())
                parts[use.part].material = materialOf(file_, name, mtlOf(name, use.line));
        }
        return {std::move(parts)};
    }

private:
    /// In the three lists, from 0. Faces may come before the lists do, so these are checked at the end.
    struct Corner {
        std::uint32_t position, uv, normal;
    };
    struct Face {
        std::size_t end;  ///< Of its corners.
        std::uint32_t part;
        int line;
    };
    struct Use {
        std::uint32_t part;
        int line;
    };

    void readStatement() {
        const std::string_view key = statement_.keyword();
        if (key == "v") {
            readPosition();
        } else if (key == "vt") {
            uvs_.push_back({statement_.requiredNumber(), statement_.number().value_or(0)});
        } else if (key == "vn") {
            normals_.push_back(readUpright());
        } else if (key == "f") {
            readFace();
        } else if (key == "usemtl") {
            const Use next{static_cast<std::uint32_t>(uses_.size()), statement_.line()};
            part_ = uses_.try_emplace(std::string(statement_.rest()), next).first->second.part;
            if (part_ == next.part) tally_.addNode(0);
        } else if (key == "mtllib") {
            while (!statement_.peek().empty()) readLibrary(std::string(statement_.fileName()));
        }
    }

    /// The file has y up.
    osg::Vec3f readUpright() {
        const osg::Vec3f stated{statement_.requiredNumber(), statement_.requiredNumber(), statement_.requiredNumber()};
        return {stated.x(), -stated.z(), stated.y()};
    }

    /// Three more numbers are a colour, and one more is a weight.
    void readPosition() {
        tally_.addMesh(1, 0);
        auto& [position, color] = positions_.emplace_back(readUpright(), core::Rgba());
        const std::array more{statement_.number(), statement_.number(), statement_.number()};
        if (more[0] && more[1] && more[2]) {
            color = {unitByte(*more[0]), unitByte(*more[1]), unitByte(*more[2])};
        } else if (more[0] && *more[0] != 0) {
            position /= *more[0];
        }
    }

    void readFace() {
        const std::size_t first = corners_.size();
        for (std::string_view word = statement_.word(); !word.empty(); word = statement_.word()) {
            corners_.push_back(
                {takeIndex(word, positions_.size()), takeIndex(word, uvs_.size()), takeIndex(word, normals_.size())});
            if (corners_.size() >= first + 3) tally_.addMesh(0, 1);
        }
        if (corners_.size() < first + 3) return corners_.resize(first);
        faces_.push_back({corners_.size(), part_, statement_.line()});
    }

    /// From the front of "1/2/3" or "-1//-1". One that is left out is past the end of any list.
    static std::uint32_t takeIndex(std::string_view& word, std::size_t soFar) {
        if (word.starts_with('+')) word.remove_prefix(1);
        std::int32_t number = 0;
        std::from_chars(word.data(), word.data() + word.size(), number);
        const std::size_t slash = word.find('/');
        word.remove_prefix(slash == std::string_view::npos ? word.size() : slash + 1);
        return static_cast<std::uint32_t>(number < 0 ? soFar + number : number - 1);
    }

    void readLibrary(const std::string& name) {
        if (name.empty() || !libraries_.insert(name).second) return;
        tally_.addNode(0);
        const FileAccess& files = file_.library.files();
        try {
            const std::string found = files.resolve(name, file_.name);
            readMtl(files.read(found), found, mtls_);
        } catch (const core::InputError& error) {
            if (!std::exchange(lacksLibrary_, true)) file_.library.warn(error.what(), file_.name);
        }
    }

    [[nodiscard]] std::vector<world::Part> geometry() const {
        std::vector<world::Part> parts(uses_.size());
        std::vector<world::Vertex> polygon;
        for (std::size_t next = 0; const Face& face : faces_) {
            for (polygon.clear(); next < face.end; ++next) {
                const auto [position, uv, normal] = corners_[next];
                if (position >= positions_.size())
                    throw core::InputError({file_.name, face.line}, "a face uses a vertex that is out of range");
                polygon.push_back({positions_[position].first,
                                   normal < normals_.size() ? normals_[normal] : osg::Vec3f(),
                                   uv < uvs_.size() ? uvs_[uv] : osg::Vec2f(), positions_[position].second});
            }
            addPolygon(parts[face.part], polygon);
        }
        return parts;
    }

    [[nodiscard]] Mtl mtlOf(const std::string& name, int line) const {
        if (const auto found = mtls_.find(name); found != mtls_.end()) return found->second;
        const bool meansNone = name.empty() || name == "(null)";  // As Blender writes it.
        if (meansNone || lacksLibrary_) return {};
        const std::vector<std::string_view> defined(std::from_range, std::views::keys(mtls_) | std::views::take(1000));
        const std::string cause = "no .mtl file defines the material " + core::inQuotes(name) + ", so it is grey";
        file_.library.warn(core::InputError({file_.name, line}, cause + core::didYouMean(name, defined)).what(), {});
        return {};
    }

    const ModelFile& file_;
    Statements statement_;
    Tally tally_;
    std::vector<std::pair<osg::Vec3f, core::Rgba>> positions_;
    std::vector<osg::Vec2f> uvs_;
    std::vector<osg::Vec3f> normals_;
    std::vector<Corner> corners_;
    std::vector<Face> faces_;
    std::map<std::string, Use> uses_{{"", {}}};  ///< Of materials, by name.
    std::uint32_t part_ = 0;
    std::set<std::string> libraries_;
    bool lacksLibrary_ = false;
    Mtls mtls_;
};

}  // namespace

Contents readObj(const ModelFile& file) {
    return ObjReader(file).read();
}

}  // namespace farshore::sources::assets
