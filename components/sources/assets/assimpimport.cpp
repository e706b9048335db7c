#include "components/sources/assets/assimpimport.hpp"

#include <charconv>
#include <list>

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include "components/core/error.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/screening.hpp"

namespace farshore::sources::assets {
namespace {

/// The model's bytes as Assimp can safely take them.
std::string screened(const ModelFile& file) {
    const std::string extension = extensionOf(file.name);
    if (extension == ".glb") {
        screenGlb(file.bytes, file.name);
        return std::string(file.bytes);
    }
    const std::string_view text = core::plainText(file.bytes, file.name);
    if (extension == ".dae") return screenCollada(text, file.name);
    screenGltf(text, file.name);
    return std::string(text);
}

/// Shows Assimp the model under a bare name, so that it asks for other files exactly as the model spells them.
class ModelFolder : public Assimp::IOSystem {
public:
    explicit ModelFolder(const ModelFile& file)
        : file_(file), bytes_(screened(file)), alias_("farshore-model" + extensionOf(file.name)) {}

    [[nodiscard]] const std::string& alias() const { return alias_; }
    /// Why the first file that could not be opened could not.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    bool Exists(const char* /*name*/) const override { return true; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        std::string_view bytes = bytes_;
        if (name != alias_) {
            const FileAccess& files = file_.library.files();
            try {
                bytes = opened_.emplace_back(files.read(files.resolve(percentDecoded(name), file_.name)));
            } catch (const core::InputError& error) {
                if (fault_.empty()) fault_ = error.what();
                return nullptr;
            }
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

private:
    const ModelFile& file_;
    std::string bytes_;
    std::string alias_;
    std::string fault_;
    std::list<std::string> opened_;
};

/// Assimp otherwise tries its fifty formats, some of them archives, on a file that is not what its name says.
void keepOneFormat(Assimp::Importer& importer, const std::string& extension) {
    const std::string_view wanted = extension == ".dae" ? "Collada Importer" : "glTF2 Importer";
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        if (importer.GetImporterInfo(i)->mName == wanted) continue;
        const std::unique_ptr<Assimp::BaseImporter> format(importer.GetImporter(i));
        importer.UnregisterLoader(format.get());
    }
}

}  // namespace

std::unique_ptr<Assimp::Importer> importScene(const ModelFile& file) {
    auto importer = std::make_unique<Assimp::Importer>();
    keepOneFormat(*importer, extensionOf(file.name));
    auto* folder = new ModelFolder(file);
    importer->SetIOHandler(folder);  // Which takes ownership.
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);

    if (!importer->ReadFile(folder->alias(), aiProcess_Triangulate)) {
        const std::string cause = folder->fault().empty() ? importer->GetErrorString() : folder->fault();
        throw core::InputError({file.name}, "cannot be decoded: " + cause);
    }
    if (!folder->fault().empty()) file.library.warn(folder->fault(), file.name);
    return importer;
}

std::string percentDecoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        std::uint8_t byte = 0;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

}  // namespace farshore::sources::assets
