#pragma once

#include "components/look/effects.hpp"
#include "components/render/shaders.hpp"
#include "components/render/target.hpp"

namespace farshore::look {

/// Ambient occlusion and contact shadows, found in the picture at half its size. For the draw thread.
class Occlusion {
public:
    static constexpr std::size_t bytesPerPixel = 2;

    Occlusion(render::Techniques& techniques, const settings::Look& look, const Effects& effects);

    /// Once all surfaces are drawn. `found` is the view's own, and is made on first use.
    void search(render::Gl& gl, const render::Target& target, render::Canvas& found) const;
    /// For a shader that includes look/occlusion.glsl.
    static void bind(render::Gl& gl, const render::Canvas& found) { gl.bind(8, found.texture); }

private:
    osg::ref_ptr<const osg::StateSet> technique_;
    osg::Vec4f strengths_;
};

}  // namespace farshore::look
