#include "components/sources/assets/screening.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <osgDB/Registry>

#include "components/core/error.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/bytes.hpp"
#include "components/sources/assets/limits.hpp"
#include "components/sources/assets/parts.hpp"

namespace farshore::sources::assets {
namespace {

using core::InputError;
using Children = std::vector<std::vector<std::size_t>>;  ///< Of each node.
constexpr auto nowhere = std::string_view::npos;
constexpr std::size_t glbHeaderBytes = 20;

void unfold(const Children& children, std::size_t node, int depth, Tally& tally) {
    tally.addNode(depth);
    if (node >= children.size()) return;
    for (const std::size_t child : children[node]) unfold(children, child, depth + 1, tally);
}

/// The value of an XML tag's attribute, or nothing.
std::string_view attribute(std::string_view tag, std::string_view key) {
    for (std::size_t open = 0; (open = tag.find_first_of("\"'")) != nowhere;) {
        const std::size_t close = tag.find(tag[open], open + 1);
        if (close == nowhere) break;
        const std::string_view before = core::trim(tag.substr(0, tag.find('=')));
        if (before.substr(before.find_last_of(" \t\r\n") + 1) == key) return tag.substr(open + 1, close - open - 1);
        tag.remove_prefix(close + 1);
    }
    return {};
}

/// COLLADA's nodes, which hold one another in place or by <instance_node>.
class ColladaNodes {
public:
    explicit ColladaNodes(const std::string& name) : name_(name) {}

    /// `tag` is without its angle brackets.
    void add(std::string_view tag) {
        if (tag.empty() || tag.front() == '?' || tag.front() == '!') return;
        if (tag.front() == '/') {
            if (open_.size() > 1) open_.pop_back();
            return;
        }
        const std::string_view element = tag.substr(0, tag.find_first_of(" \t\r\n/"));
        std::size_t node = open_.back();
        if (element == "instance_node") instances_.emplace_back(node, attribute(tag, "url"));
        if (element == "node" || element == "visual_scene") {
            children_[node].push_back(children_.size());
            node = children_.size();
            children_.emplace_back();
            for (const char* key : {"id", "name"}) named_.try_emplace(attribute(tag, key), node);
        }
        const auto count = core::parseNumber(attribute(tag, "count"));
        if (count > 4.0 * maxVertices) {
            throw InputError({name_},
                             fmt::format("<{}> has a count of {}; the limit is {}", element, *count, 4 * maxVertices));
        }
        if (tag.back() != '/') open_.push_back(node);
        checkDepth(open_.size(), name_);
    }

    void check() && {
        if (open_.size() > 1) throw InputError({name_}, "is cut short");
        for (const auto& [node, url] : instances_) {
            const auto target = named_.find(url.substr(url.starts_with('#')));
            if (target != named_.end()) children_[node].push_back(target->second);
        }
        Tally tally(name_);
        unfold(children_, 0, 0, tally);
    }

private:
    const std::string& name_;
    Children children_{1};
    std::vector<std::size_t> open_{0};  ///< The node that each open element is in.
    std::map<std::string_view, std::size_t> named_;
    std::vector<std::pair<std::size_t, std::string_view>> instances_;
};

void checkGltfNodes(const nlohmann::json& nodes, const std::string& name) {
    Children children;
    std::vector<int> parents(nodes.size());
    for (const nlohmann::json& node : nodes) {
        for (const std::size_t child : children.emplace_back(node.value("children", std::vector<std::size_t>()))) {
            if (child >= parents.size() || ++parents[child] > 1) {
                throw InputError({name}, fmt::format("node {} is missing or has two parents", child));
            }
        }
    }
    Tally tally(name);
    for (std::size_t node = 0; node < children.size(); ++node) {
        if (parents[node] == 0) unfold(children, node, 0, tally);
    }
    if (tally.nodes() < children.size()) throw InputError({name}, "has a node that holds itself");
}

/// Assimp copies an accessor for each primitive that uses it, so a small file could fill any memory.
void checkGltfMeshes(const nlohmann::json& meshes, const nlohmann::json& accessors, const std::string& name) {
    const auto countOf = [&](const nlohmann::json& holder, const char* key) {
        const auto index = holder.value(key, accessors.size());
        return index < accessors.size() ? accessors[index].value("count", 0UZ) : 0;
    };
    Tally tally(name);
    for (const nlohmann::json& mesh : meshes) {
        for (const nlohmann::json& primitive : mesh.value("primitives", nlohmann::json::array())) {
            const std::size_t vertices = countOf(primitive.value("attributes", nlohmann::json::object()), "POSITION");
            tally.addMesh(vertices, countOf(primitive, "indices") / 3);
        }
    }
}

/// In OSG's text, a list's length comes before its brace, and OSG makes room for that many.
void checkLength(std::string_view before, std::size_t fileBytes, const std::string& name) {
    before = core::trim(before);
    const std::string_view digits = before.substr(before.find_last_not_of("0123456789") + 1);
    const std::string_view rest = before.substr(0, before.size() - digits.size());
    const bool isWord = core::trim(rest).size() < rest.size();
    if (isWord && core::parseNumber(digits) > static_cast<double>(std::max<std::size_t>(fileBytes, 1 << 16))) {
        throw InputError({name}, fmt::format("a list claims {} items, which is more than the file can hold", digits));
    }
}

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string_view wordAt(std::string_view bytes, std::size_t start) {
    const std::string_view rest = bytes.substr(start, 64);
    return {rest.begin(), std::ranges::find_if_not(rest, isWordCharacter)};
}

}  // namespace

void checkDepth(std::size_t depth, const std::string& name) {
    if (depth > 2 * maxNesting) throw InputError({name}, fmt::format("is nested more than {} deep", 2 * maxNesting));
}

std::string screenCollada(std::string_view text, const std::string& name) {
    ColladaNodes nodes(name);
    std::string result;
    for (std::size_t open = 0; (open = text.find('<')) != nowhere;) {
        // Assimp cannot read numbers that follow a space, as Blender's exporter for OpenMW writes them.
        result += core::trim(text.substr(0, open));
        text.remove_prefix(open);
        const bool isComment = text.starts_with("<!--");
        const std::size_t close = isComment ? text.find("-->") : text.find('>');
        if (close == nowhere) throw InputError({name}, "is cut short");
        if (!isComment) {
            nodes.add(text.substr(1, close - 1));
            result += text.substr(0, close + 1);
        }
        text.remove_prefix(close + (isComment ? 3 : 1));
    }
    std::move(nodes).check();
    return result;
}

void screenGltf(std::string_view json, const std::string& name) {
    const auto root = nlohmann::json::parse(json, [&](int depth, auto /*event*/, auto& /*value*/) {
        checkDepth(depth, name);
        return true;
    });
    const auto list = [&](const char* key) { return root.value(key, nlohmann::json::array()); };
    for (const nlohmann::json& accessor : list("accessors")) {
        if (const double count = accessor.value("count", 0.0); count < 0 || count > maxVertices) {
            throw InputError({name}, fmt::format("an accessor has a count of {}; the limit is {}", count, maxVertices));
        }
    }
    double bytes = 0;
    for (const nlohmann::json& buffer : list("buffers")) bytes += std::abs(buffer.value("byteLength", 0.0));
    if (bytes > maxFileBytes) {
        throw InputError({name}, fmt::format("its buffers have {} bytes; the limit is {}", bytes, maxFileBytes));
    }
    checkGltfMeshes(list("meshes"), list("accessors"), name);
    checkGltfNodes(list("nodes"), name);
}

void screenGlb(std::string_view bytes, const std::string& name) {
    if (!bytes.starts_with("glTF")) throw InputError({name}, "is not a GLB file");
    const std::size_t jsonBytes = numberAt(bytes, 12);
    const std::size_t binaryBytes = numberAt(bytes, glbHeaderBytes + jsonBytes);
    if (bytes.size() < std::max<std::size_t>(numberAt(bytes, 8), glbHeaderBytes + jsonBytes + binaryBytes)) {
        throw InputError({name}, "is cut short");
    }
    screenGltf(jsonOfGlb(bytes), name);
}

std::string_view jsonOfGlb(std::string_view screenedBytes) {
    return screenedBytes.substr(glbHeaderBytes, numberAt(screenedBytes, 12));
}

void screenBraces(std::string_view text, const std::string& name) {
    std::size_t depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') quoted = !quoted;
        if (quoted) {
            i += text[i] == '\\';
        } else if (text[i] == '{') {
            checkDepth(++depth, name);
            checkLength(text.substr(0, i), text.size(), name);
        } else if (text[i] == '}' && depth > 0) {
            --depth;
        }
    }
    if (depth > 0 || quoted) throw InputError({name}, "is cut short");
}

void screenOsgClass(std::string_view type, const std::string& name) {
    // The first opens files, and the second takes memory for two counts multiplied.
    constexpr std::array<std::string_view, 2> unsafe{"osg::ImageSequence", "osg::HeightField"};
    const bool isCore = type.starts_with("osg::") && type.rfind("::") == 3 && !std::ranges::contains(unsafe, type);
    if (isCore && osgDB::Registry::instance()->getObjectWrapperManager()->findWrapper(std::string(type))) return;
    throw InputError({name}, "holds " + core::inQuotes(type) + ", which is not read; save it without");
}

void screenOsgClasses(std::string_view text, const std::string& name) {
    const auto isInName = [](char c) { return !core::trim({&c, 1}).empty(); };
    for (std::size_t end = 0; (end = text.find("::", end)) != nowhere;) {
        std::size_t start = end;
        while (start > 0 && isInName(text[start - 1])) --start;
        while (end < text.size() && isInName(text[end])) ++end;
        screenOsgClass(text.substr(start, end - start), name);
    }
}

void screenOsgBinary(std::string_view bytes, const std::string& name) {
    if (numberAt<std::uint64_t>(bytes, 0) != 0x1afb45456c910ea1) throw InputError({name}, "is not an .osgb file");
    constexpr std::uint32_t changesClasses = 0x3;  // For the whole process: custom domains, or a schema.
    const bool compressed = numberAt(bytes, 20) != 1 || numberAt<std::uint8_t>(bytes, 24) != '0';
    if (numberAt(bytes, 16) & changesClasses || compressed) {
        throw InputError({name}, "is compressed or has a schema; save it again with osgconv and no options");
    }

    // An image file inside goes to the plugin that its name's extension names, and some plugins run scripts.
    // It is stored as that name, four bytes of hint, and the number 1.
    constexpr std::array<std::string_view, 6> images{"bmp", "dds", "jpeg", "jpg", "png", "tga"};
    for (std::size_t dot = 0; (dot = bytes.find('.', dot + 1)) != nowhere;) {
        const std::string word = core::lowerCase(wordAt(bytes, dot + 1));
        for (std::size_t length = 2; length <= word.size(); ++length) {
            const std::string extension = word.substr(0, length);
            if (numberAt(bytes, dot + 1 + length + 4) != 1 || std::ranges::count(images, extension)) continue;
            if (extension.find_first_not_of("0123456789") == nowhere) continue;
            throw InputError({name}, fmt::format("holds a .{} file, which is not read as an image", extension));
        }
    }
}

}  // namespace farshore::sources::assets
