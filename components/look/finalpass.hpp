#pragma once

#include "components/look/effects.hpp"
#include "components/render/shaders.hpp"
#include "components/render/target.hpp"

namespace farshore::look {

/// Smooth edges, bloom and the tone curve. For the draw thread.
class FinalPass {
public:
    static constexpr std::size_t bytesPerPixel = 9;

    /// A view's own.
    struct Pictures {
        render::Canvas lit;
        render::Canvas bloom;
    };

    FinalPass(render::Techniques& techniques, const settings::Look& look, const Effects& effects);

    /// Has scene/compose.comp leave its light there. The pictures are made on first use.
    static void receive(render::Gl& gl, const render::Target& target, Pictures& pictures);
    /// Fills in the colours of the target's composed frame.
    void apply(render::Gl& gl, const render::Target& target, const Pictures& pictures) const;

private:
    void spread(render::Gl& gl, const render::Target& target, const Pictures& pictures) const;

    float bloom_;
    bool smoothEdges_;
    osg::ref_ptr<const osg::StateSet> spreading_;
    osg::ref_ptr<const osg::StateSet> finishing_;
};

}  // namespace farshore::look
