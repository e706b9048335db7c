#include "components/render/shaders.hpp"

#include <ranges>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/ClipControl>
#include <osg/ColorMask>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/FrontFace>
#include <osg/Multisample>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>

#include "components/core/files.hpp"
#include "components/render/glprogram.hpp"
#include "components/render/hoist.hpp"

namespace farshore::render {
namespace {

constexpr auto on = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
constexpr auto off = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;

void append(std::string& source, const std::string& name, std::set<std::string>& included) {
    if (!included.insert(name).second) return;
    constexpr std::string_view directive = "#include \"";
    std::istringstream text{std::string(core::embeddedFile("shaders/" + name).value())};
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with(directive)) {
            append(source, line.substr(directive.size(), line.rfind('"') - directive.size()), included);
        } else {
            source.append(line).push_back('\n');
        }
    }
}

Stage::Kind stageOf(std::string_view file) {
    if (file.ends_with(".vert")) return Stage::Vertex;
    return file.ends_with(".frag") ? Stage::Fragment : Stage::Compute;
}

osg::ref_ptr<Program> programOf(const Technique& technique, const std::vector<std::string>& sources) {
    std::vector<Stage> stages;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        stages.push_back({sources[i], i < technique.files.size() ? stageOf(technique.files[i]) : Stage::Compute});
    }
    osg::ref_ptr program = new Program(std::move(stages));
    program->setName(technique.files.back());
    return program;
}

void addRasterState(osg::StateSet& stateSet, const Technique& technique) {
    constexpr GLenum depthClamp = 0x864F;  // So that what is nearer to the sun than a map's depth still casts.
    const bool toHost = technique.into == Technique::Into::Host;
    const bool adds = technique.into == Technique::Into::Glows;
    stateSet.setAttributeAndModes(new osg::Depth(toHost ? osg::Depth::LEQUAL : osg::Depth::GREATER), on);
    stateSet.setAttributeAndModes(new osg::CullFace, toHost ? off : on);
    if (adds) {
        stateSet.setAttribute(new osg::BlendFunc(GL_ONE, GL_ONE), on);
        stateSet.setAttribute(new osg::BlendEquation(osg::BlendEquation::FUNC_ADD), on);
    }
    stateSet.setMode(GL_BLEND, adds ? on : off);
    if (technique.into == Technique::Into::ShadowMap) stateSet.setMode(depthClamp, on);
    if (technique.into == Technique::Into::Wires) {
        stateSet.setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE), on);
        stateSet.setAttributeAndModes(new osg::PolygonOffset(1, 16), on);
    } else {
        stateSet.setAttributeAndModes(new osg::PolygonOffset, off);
    }
    stateSet.setAttribute(new osg::FrontFace, on);
    for (const GLenum mode : {GL_ALPHA_TEST, GL_COLOR_LOGIC_OP, GL_POLYGON_STIPPLE}) stateSet.setMode(mode, off);
    for (GLenum plane = GL_CLIP_PLANE0; plane <= GL_CLIP_PLANE5; ++plane) stateSet.setMode(plane, off);
    stateSet.setMode(GL_SAMPLE_ALPHA_TO_COVERAGE_ARB, technique.alphaToCoverage ? on : off);
    if (toHost) {
        stateSet.setAttribute(new osg::PolygonMode, on);  // A host's wireframe mode is for the world's triangles.
    } else {
        stateSet.setAttribute(new osg::ClipControl(osg::ClipControl::LOWER_LEFT, osg::ClipControl::ZERO_TO_ONE), on);
        stateSet.setAttribute(new osg::ColorMask, on);
        stateSet.setMode(GL_SCISSOR_TEST, off);
    }
}

}  // namespace

std::string shaderSource(std::string_view name, const std::vector<std::string>& defines) {
    std::string body;
    std::set<std::string> included;
    append(body, std::string(name), included);
    std::string head = "#version 430 compatibility\n";
    for (const std::string& define : defines) {
        if (body.contains(define.substr(0, define.find(' ')))) head += "#define " + define + '\n';
    }
    return head + body;
}

osg::ref_ptr<const osg::StateSet> Techniques::make(const Technique& technique) {
    std::vector<std::string> sources;
    for (const std::string& file : technique.files) sources.push_back(shaderSource(file, technique.defines));
    if (technique.hoistsUniforms) sources.back() = withUniformsHoisted(sources.back());
    sources.append_range(technique.units);
    osg::ref_ptr<osg::StateSet>& stateSet = made_[{sources, technique.into, technique.alphaToCoverage}];
    if (stateSet) return stateSet;

    stateSet = new osg::StateSet;
    stateSet->setAttribute(programOf(technique, sources), on);
    if (stageOf(technique.files.front()) != Stage::Compute) addRasterState(*stateSet, technique);
    uncompiled_.push_back(stateSet);
    return stateSet;
}

bool Techniques::compileNext(Gl& gl, const core::Log& log) {
    if (uncompiled_.empty()) return false;
    // Compose and Water are made last, and take the longest.
    for (const auto& stateSet : uncompiled_ | std::views::reverse) Program::in(*stateSet).startLinking(gl);
    const Program& program = Program::in(*uncompiled_.front());
    if (const std::optional<std::string>& errors = program.errors(gl)) {
        log.warn(fmt::format("part of the picture is left out, since this driver refuses the shader {}: {}",
                             program.getName(), *errors));
    }
    uncompiled_.erase(uncompiled_.begin());
    return true;
}

void Techniques::dropUnused() {
    std::erase_if(made_, [](const auto& entry) { return entry.second->referenceCount() == 1; });
}

void Techniques::release() {
    made_.clear();
    uncompiled_.clear();
}

}  // namespace farshore::render
