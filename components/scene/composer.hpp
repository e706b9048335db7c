#pragma once

#include <functional>
#include <memory>
#include <string>

#include "components/look/effects.hpp"
#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"
#include "components/settings/watcher.hpp"

namespace farshore::scene {

/// What the look's settings name, read once for all contexts, and the game's part in it.
struct LookFiles {
    std::shared_ptr<const settings::Watcher> slots;
    std::shared_ptr<const core::Mipmaps> skybox;
    std::function<std::string(const std::string&)> waterMaterial;
};

/// The two compute programs that hold the shader slots, and the textures of the look. For the draw thread.
class Composer {
public:
    enum Program { Land, Water };

    Composer(render::Techniques& techniques, LookFiles files, const look::Effects& effects, core::Log log);

    /// Makes each program anew whose slots have been saved.
    void prepare(render::Gl& gl, bool hasWater);
    /// False if it did not link.
    [[nodiscard]] bool apply(render::Gl& gl, Program program) const;
    /// Null for a frame with none.
    void bindGlows(render::Gl& gl, const render::Texture* glows) const;

private:
    struct Linked {
        settings::Watcher::Files slots;  ///< Those that it was made with.
        osg::ref_ptr<const osg::StateSet> technique;
    };

    void follow(render::Gl& gl, Program program, const settings::Watcher::Files& files);

    render::Techniques& techniques_;
    LookFiles files_;
    std::vector<std::string> defines_;
    core::Log log_;
    std::shared_ptr<const settings::Watcher::Files> latest_;
    std::array<Linked, 2> programs_;
    core::Mipmaps noisePixels_;
    render::Texture noise_;
    render::Texture skybox_;
};

}  // namespace farshore::scene
