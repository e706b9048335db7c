#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <osg/StateSet>

namespace farshore::render {

/// A file of `files/shaders` with each `#include "name"` replaced, the first time, by that file.
[[nodiscard]] std::string shaderSource(std::string_view name, const std::vector<std::string>& defines);

struct Technique {
    /// Each but the host's has reversed depth.
    enum class Into { Surfaces, ShadowMap, Glows, Host };

    std::vector<std::string> files;  ///< Each ends in .vert, .frag or .comp.
    std::vector<std::string> defines;
    Into into = Into::Surfaces;
    bool alphaToCoverage = false;
    std::vector<std::string> units;  ///< The sources of more compute shaders, to be linked with the first.
};

/// Makes the state sets of one GL context, and releases their programs with it.
class Techniques {
public:
    /// Whatever the host has set above us, the result draws the same.
    [[nodiscard]] osg::ref_ptr<const osg::StateSet> make(const Technique& technique);

    /// Its program is deleted with the last pointer to it.
    void drop(const osg::StateSet& stateSet);

    /// On the draw thread, so that none is compiled in mid-flight. False if all have been.
    bool compileNext(osg::State& state);
    void releaseGLObjects(osg::State* state) const;

private:
    std::vector<osg::ref_ptr<osg::StateSet>> uncompiled_;
    std::vector<osg::ref_ptr<osg::StateSet>> made_;
};

}  // namespace farshore::render
