#pragma once

#include "components/render/shaders.hpp"
#include "components/terrain/shadowplan.hpp"

namespace farshore::terrain {

/// Works out the ground's shadows, on the draw thread of one context. For each point round the eye it finds the height
/// below which a ridge hides the sun, so that one lookup shades ground, objects and water.
class Shadows {
public:
    Shadows(render::Techniques& techniques, std::shared_ptr<Store> store, const settings::Settings& settings,
            double cellSize);

    void cast(render::Gl& gl, const ShadowPlan& plan);
    /// After that, for a shader that includes terrain/shadows.glsl.
    void bind(render::Gl& gl) const;

    [[nodiscard]] std::size_t bytes() const;

private:
    void copyHeights(render::Gl& gl, const ShadowPlan& plan) const;

    std::shared_ptr<Store> store_;
    render::TextureShape shape_;
    osg::ref_ptr<const osg::StateSet> copying_;
    osg::ref_ptr<const osg::StateSet> sweeping_;
    render::Canvas heights_;
    render::Canvas ceilings_;
};

}  // namespace farshore::terrain
