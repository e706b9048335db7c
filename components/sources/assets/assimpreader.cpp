#include "components/sources/assets/assimpreader.hpp"

#include <cmath>
#include <span>

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/assimpimport.hpp"
#include "components/sources/assets/gltflights.hpp"
#include "components/sources/assets/parts.hpp"

namespace farshore::sources::assets {
namespace {

using world::Alpha;

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value fallback) {
    material.Get(key, type, index, fallback);
    return fallback;
}

/// Of the light that a glTF node holds, in the file's list. Assimp keeps a node's extensions as its metadata.
std::optional<std::size_t> lightIndexOf(const aiNode& node) {
    aiMetadata extensions;
    aiMetadata punctual;
    std::uint64_t index = 0;
    const bool found = node.mMetaData && node.mMetaData->Get("extensions", extensions) &&
                       extensions.Get("KHR_lights_punctual", punctual) && punctual.Get("light", index);
    return found ? std::optional(index) : std::nullopt;
}

/// KHR_texture_transform. Assimp restates its offset as for a turn about the middle, and then applies that wrongly.
void applyTextureTransform(std::vector<world::Vertex>& vertices, const aiUVTransform& stated) {
    const float cos = std::cos(-stated.mRotation);
    const float sin = std::sin(-stated.mRotation);
    const aiVector2D scale = stated.mScaling;
    const osg::Vec2f offset(stated.mTranslation.x - scale.x / 2 * (1 + sin - cos),
                            1 - stated.mTranslation.y - scale.y / 2 * (3 - sin - cos));
    for (world::Vertex& vertex : vertices) {
        const float right = vertex.uv.x() * scale.x;
        const float down = (1 - vertex.uv.y()) * scale.y;
        vertex.uv = {offset.x() + cos * right + sin * down, 1 - (offset.y() - sin * right + cos * down)};
    }
}

class SceneReader {
public:
    SceneReader(const ModelFile& file, const aiScene& scene) : file_(file), scene_(scene), tally_(file.name) {}

    Contents read(double scale) && {
        const osg::Matrixd zUp(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
        if (scene_.mRootNode) addNode(*scene_.mRootNode, zUp * osg::Matrixd::scale(scale, scale, scale), 0, false);
        if (scene_.HasLights()) contents_.lights = gltfLights(file_, lights_);
        return std::move(contents_);
    }

private:
    void addNode(const aiNode& node, const osg::Matrixd& parent, int depth, bool onlyCollides) {
        tally_.addNode(depth);
        aiMatrix4x4 local = node.mTransformation;
        const osg::Matrixd matrix = osg::Matrixd(&local.Transpose().a1) * parent;

        const std::string name = core::lowerCase(node.mName.C_Str());
        onlyCollides |= !gltf_ && depth > 0 && name.starts_with("collision");
        if (onlyCollides && !contents_.collision) contents_.collision.emplace();
        if (name == "attachlight" && isInRange(matrix.getTrans())) contents_.lightPosition = matrix.getTrans();
        if (const auto light = lightIndexOf(node); light && gltf_) lights_.push_back({*light, matrix.getTrans()});

        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            if (index >= scene_.mNumMeshes)
                throw core::InputError({file_.name}, "a node uses a mesh that is not there");
            const aiMesh& mesh = *scene_.mMeshes[index];
            world::Part part = geometry(mesh);
            transform(part, matrix);
            if (onlyCollides) {
                addSolid(*contents_.collision, part);
            } else {
                part.material = sharedMaterial(*scene_.mMaterials[mesh.mMaterialIndex], part.vertices);
                contents_.parts.push_back(std::move(part));
            }
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            addNode(*child, matrix, depth + 1, onlyCollides);
        }
    }

    world::Part geometry(const aiMesh& mesh) {
        tally_.addMesh(mesh.mNumVertices, mesh.mNumFaces);
        if (mesh.mMaterialIndex >= scene_.mNumMaterials || (mesh.mNumVertices > 0 && !mesh.mVertices)) {
            throw core::InputError({file_.name}, "a mesh lacks its material or its positions");
        }
        const aiMaterial& source = *scene_.mMaterials[mesh.mMaterialIndex];
        world::Part result;
        result.vertices = vertices(mesh, property(source, AI_MATKEY_UVWSRC_DIFFUSE(0), 0));
        if (aiUVTransform uv; gltf_ && source.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), uv) == aiReturn_SUCCESS) {
            applyTextureTransform(result.vertices, uv);
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) result.indices.insert(result.indices.end(), face.mIndices, face.mIndices + 3);
        }
        return result;
    }

    std::shared_ptr<const world::Material> sharedMaterial(const aiMaterial& source,
                                                          const std::vector<world::Vertex>& painted) {
        auto known = materials_.find(&source);
        if (known == materials_.end()) known = materials_.emplace(&source, material(source)).first;
        return file_.library.share(known->second, statedAlpha(source), painted);
    }

    std::vector<world::Vertex> vertices(const aiMesh& mesh, unsigned uvSet) const {
        const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(uvSet) ? uvSet : 0];
        const std::span colors(mesh.mColors[0], mesh.mColors[0] ? mesh.mNumVertices : 0);
        // Assimp leaves alpha at 0 where the file has only red, green and blue.
        const bool hasAlpha = std::ranges::any_of(colors, [](const aiColor4D& c) { return c.a != 0; });
        const auto vector = [](const aiVector3D& v) { return osg::Vec3f(v.x, v.y, v.z); };
        std::vector<world::Vertex> result(mesh.mNumVertices);
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i].position = vector(mesh.mVertices[i]);
            if (mesh.mNormals) result[i].normal = vector(mesh.mNormals[i]);
            if (uvs) result[i].uv = {uvs[i].x, uvs[i].y};
            if (!colors.empty()) result[i].color = color(colors[i], hasAlpha ? colors[i].a : 1);
        }
        return result;
    }

    core::Rgba color(const aiColor4D& rgb, float alpha) const {
        const auto channel = [&](float value) { return unitByte(gltf_ ? srgbFromLinear(value) : value); };
        return {channel(rgb.r), channel(rgb.g), channel(rgb.b), unitByte(alpha)};
    }

    world::Material material(const aiMaterial& source) const {
        world::Material result;
        result.texture = texture(source, aiTextureType_DIFFUSE);
        result.normalMap = texture(source, aiTextureType_NORMALS);

        aiColor4D diffuse = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1));
        if (result.texture && !gltf_ && isUnsetColor(diffuse.r, diffuse.g, diffuse.b)) diffuse = aiColor4D(1);
        result.color = color(diffuse, property(source, AI_MATKEY_OPACITY, 1.0F));

        result.cutoff = property(source, AI_MATKEY_GLTF_ALPHACUTOFF, result.cutoff);
        result.twoSided = property(source, AI_MATKEY_TWOSIDED, 0) != 0;
        result.unlit = gltf_ && property(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
        result.team = isTeamMaterial(source.GetName().C_Str());
        return result;
    }

    std::optional<Alpha> statedAlpha(const aiMaterial& source) const {
        if (property(source, AI_MATKEY_BLEND_FUNC, 0) == aiBlendMode_Additive) return Alpha::Add;
        const Alpha blend = blendingOf(source.GetName().C_Str());
        if (gltf_) {
            const std::string mode = property(source, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
            return mode == "MASK" ? Alpha::CutOut : mode == "BLEND" ? blend : Alpha::Opaque;
        }
        const bool seeThrough =
            property(source, AI_MATKEY_OPACITY, 1.0F) < 1 || source.GetTextureCount(aiTextureType_OPACITY) > 0;
        return seeThrough ? std::optional(blend) : std::nullopt;
    }

    Library::Texture texture(const aiMaterial& source, aiTextureType type) const {
        aiString name;
        if (source.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) return nullptr;
        const auto [embedded, index] = scene_.GetEmbeddedTextureAndIndex(name.C_Str());
        if (embedded && embedded->mHeight == 0) {  // Then the width counts the bytes of a file.
            return file_.library.embeddedTexture(file_,
                                                 {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth},
                                                 fmt::format("{}: image {}", file_.name, index));
        }
        return file_.library.textureOf(file_.name, gltf_ ? percentDecoded(name.C_Str()) : name.C_Str());
    }

    const ModelFile& file_;
    const aiScene& scene_;
    bool gltf_ = extensionOf(file_.name).starts_with(".gl");  ///< Or else COLLADA.
    Tally tally_;
    std::map<const aiMaterial*, world::Material> materials_;
    std::vector<LightUse> lights_;
    Contents contents_;
};

}  // namespace

Contents readWithAssimp(const ModelFile& file) {
    return SceneReader(file, *importScene(file)->GetScene()).read(1);
}

Contents readWithAssimpUnscaled(const ModelFile& file) {
    const auto importer = importScene(file);
    const aiScene& scene = *importer->GetScene();
    // Assimp puts the unit in the root's matrix, which otherwise only turns.
    const double unit = scene.mRootNode ? std::cbrt(scene.mRootNode->mTransformation.Determinant()) : 1;
    return SceneReader(file, scene).read(1 / unit);
}

}  // namespace farshore::sources::assets
