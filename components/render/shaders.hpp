#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <osg/StateSet>

#include "components/core/log.hpp"

namespace farshore::render {

class Gl;

/// A file of `files/shaders` with each `#include "name"` replaced, the first time, by that file. Defines that it
/// does not mention are left out, so that a change of settings leaves most programs as they are.
[[nodiscard]] std::string shaderSource(std::string_view name, const std::vector<std::string>& defines);

struct Technique {
    /// Each but the host's has reversed depth.
    enum class Into { Surfaces, Wires, ShadowMap, Glows, Host };

    std::vector<std::string> files;  ///< Each ends in .vert, .frag or .comp.
    std::vector<std::string> defines;
    Into into = Into::Surfaces;
    bool alphaToCoverage = false;
    std::vector<std::string> units;  ///< The sources of more compute shaders, to be linked with the first.
    bool hoistsUniforms = false;     ///< See render/hoist.hpp.
};

/// The state sets of one GL context, each made once. For its draw thread.
class Techniques {
public:
    /// Whatever the host has set above us, the result draws the same.
    [[nodiscard]] osg::ref_ptr<const osg::StateSet> make(const Technique& technique);

    /// So that none is compiled in mid-flight. False if all have been. One that does not link gets a warning.
    bool compileNext(Gl& gl, const core::Log& log);
    /// Deletes the programs that nobody holds.
    void dropUnused();
    /// Forgets them all, as the context closes.
    void release();

private:
    /// A program's sources, and the state that it draws with.
    using Key = std::tuple<std::vector<std::string>, Technique::Into, bool>;

    std::map<Key, osg::ref_ptr<osg::StateSet>> made_;
    std::vector<osg::ref_ptr<osg::StateSet>> uncompiled_;
};

}  // namespace farshore::render
