#pragma once

#include <memory>
#include <string>

#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"
#include "components/render/target.hpp"
#include "components/scene/style.hpp"

namespace farshore::scene {

/// The two compute programs that hold the shader slots, and the textures of the look. For the draw thread.
class Composer {
public:
    enum Program { Land, Water };

    /// `noise` is that of `look::makeNoiseMap`. Whatever `before` has that still serves is kept.
    Composer(render::Gl& gl, const Style& style, const core::Mipmaps& noise, core::Log log, const Composer* before);

    /// Makes each program anew whose slots have been saved.
    void prepare(render::Gl& gl, bool hasWater);
    /// False if it did not link.
    [[nodiscard]] bool apply(render::Gl& gl, Program program) const;
    /// Runs the program that has been applied, on each pixel.
    void run(render::Gl& gl, const render::Target& target) const;
    /// Null for a frame with none.
    void bindGlows(render::Gl& gl, const render::Texture* glows) const;

private:
    struct Linked {
        settings::Watcher::Files slots;  ///< Those that it was made with.
        osg::ref_ptr<const osg::StateSet> technique;
    };

    void follow(render::Gl& gl, Program program, const settings::Watcher::Files& files);

    LookFiles files_;
    std::vector<std::string> defines_;
    int columnRows_ = 0;  ///< On llvmpipe.
    core::Log log_;
    std::shared_ptr<const settings::Watcher::Files> latest_;
    std::array<Linked, 2> programs_;
    render::Texture noise_;
    render::Texture skybox_;
};

}  // namespace farshore::scene
