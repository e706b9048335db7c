#pragma once

#include <string>

namespace farshore::sources::assets {

/// Where models and textures come from: here the file system, in a subclass perhaps archives. Used from any thread.
class FileAccess {
public:
    virtual ~FileAccess() = default;

    /// A whole file. Throws InputError.
    [[nodiscard]] virtual std::string read(const std::string& name) const;

    /// The name to read for a texture, buffer or material library that `model` calls `wanted`. If there is no such
    /// file, the name that it should have had.
    [[nodiscard]] virtual std::string resolve(const std::string& wanted, const std::string& model) const;
};

/// In lower case, with its dot.
[[nodiscard]] std::string extensionOf(const std::string& name);

}  // namespace farshore::sources::assets
