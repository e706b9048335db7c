#include "components/render/glprogram.hpp"

#include <osg/State>

namespace farshore::render {

const Program& Program::in(const osg::StateSet& stateSet) {
    return static_cast<const Program&>(*stateSet.getAttribute(PROGRAM));
}

void Program::startLinking(Gl& gl) const {
    if (!name_) name_ = gl.startLinking(stages_);
}

const std::optional<std::string>& Program::errors(Gl& gl) const {
    if (stages_.empty()) return errors_;
    startLinking(gl);
    errors_ = gl.linkErrors(name_);
    if (errors_) {
        for (const Stage& stage : stages_) *errors_ += gl.compileErrors(stage).value_or("");
    }
    stages_.clear();
    return errors_;
}

void Program::apply(osg::State& state) const {
    state.get<osg::GLExtensions>()->glUseProgram(errors_ ? 0 : *name_);
    state.setLastAppliedProgramObject(nullptr);  // It has none of OSG's uniforms.
}

}  // namespace farshore::render
