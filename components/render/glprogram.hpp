#pragma once

#include <optional>
#include <string>
#include <vector>

#include <osg/Program>

#include "components/render/gl.hpp"

namespace farshore::render {

/// A program for one context. OSG would wait for each link as it starts it, and this lets a driver work on several.
class Program : public osg::Program {
public:
    explicit Program(std::vector<Stage> stages) : stages_(std::move(stages)) {}

    /// That of a state set from `Techniques`.
    [[nodiscard]] static const Program& in(const osg::StateSet& stateSet);

    /// Unless that has been done.
    void startLinking(Gl& gl) const;
    /// Waits for the link. What the driver says, if it refuses the program.
    [[nodiscard]] const std::optional<std::string>& errors(Gl& gl) const;

    /// Only after `errors`.
    void apply(osg::State& state) const override;

private:
    mutable std::vector<Stage> stages_;  ///< Until the link has ended.
    mutable GlName name_;
    mutable std::optional<std::string> errors_;
};

}  // namespace farshore::render
