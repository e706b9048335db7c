#include "components/render/shaders.hpp"

#include <set>
#include <sstream>

#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/ClipControl>
#include <osg/ColorMask>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/Multisample>
#include <osg/PolygonMode>
#include <osg/Program>

#include "components/core/files.hpp"

namespace farshore::render {
namespace {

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

osg::Shader::Type stageOf(std::string_view file) {
    if (file.ends_with(".vert")) return osg::Shader::VERTEX;
    return file.ends_with(".frag") ? osg::Shader::FRAGMENT : osg::Shader::COMPUTE;
}

/// OSG warns of a uniform block whose binding it was not told, though the shader gives one.
void declareBlocks(std::string_view source, osg::Program& program) {
    constexpr std::string_view before = "layout(std140, binding = ";
    constexpr std::string_view between = ") uniform ";
    for (std::size_t at = 0; (at = source.find(before, at)) != std::string_view::npos;) {
        at += before.size();
        const std::string_view name = source.substr(at + 1 + between.size());
        program.addBindUniformBlock(std::string(name.substr(0, name.find(' '))), source[at] - '0');
    }
}

}  // namespace

std::string shaderSource(std::string_view name, const std::vector<std::string>& defines) {
    std::string source = "#version 430 compatibility\n";
    for (const std::string& define : defines) source += "#define " + define + '\n';
    std::set<std::string> included;
    append(source, std::string(name), included);
    return source;
}

osg::ref_ptr<const osg::StateSet> Techniques::make(const Technique& technique) {
    constexpr auto on = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
    constexpr auto off = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;

    const osg::ref_ptr<osg::Program> program = new osg::Program;
    program->setName(technique.files.back());
    for (const std::string& file : technique.files) {
        const std::string source = shaderSource(file, technique.defines);
        program->addShader(new osg::Shader(stageOf(file), source));
        declareBlocks(source, *program);
    }
    for (const std::string& unit : technique.units) program->addShader(new osg::Shader(osg::Shader::COMPUTE, unit));

    const osg::ref_ptr<osg::StateSet> stateSet = new osg::StateSet;
    made_.push_back(stateSet);
    uncompiled_.push_back(stateSet);
    stateSet->setAttribute(program, on);
    if (stageOf(technique.files.front()) == osg::Shader::COMPUTE) return stateSet;

    constexpr GLenum depthClamp = 0x864F;  // So that what is nearer to the sun than a map's depth still casts.
    const bool toHost = technique.into == Technique::Into::Host;
    const bool adds = technique.into == Technique::Into::Glows;
    stateSet->setAttributeAndModes(new osg::Depth(toHost ? osg::Depth::LEQUAL : osg::Depth::GREATER), on);
    stateSet->setAttributeAndModes(new osg::CullFace, toHost ? off : on);
    if (adds) {
        stateSet->setAttribute(new osg::BlendFunc(GL_ONE, GL_ONE), on);
        stateSet->setAttribute(new osg::BlendEquation(osg::BlendEquation::FUNC_ADD), on);
    }
    stateSet->setMode(GL_BLEND, adds ? on : off);
    if (technique.into == Technique::Into::ShadowMap) stateSet->setMode(depthClamp, on);
    stateSet->setMode(GL_ALPHA_TEST, off);
    stateSet->setMode(GL_SAMPLE_ALPHA_TO_COVERAGE_ARB, technique.alphaToCoverage ? on : off);
    if (toHost) {
        stateSet->setAttribute(new osg::PolygonMode, on);  // A host's wireframe mode is for the world's triangles.
    } else {
        stateSet->setAttribute(new osg::ClipControl(osg::ClipControl::LOWER_LEFT, osg::ClipControl::ZERO_TO_ONE), on);
        stateSet->setAttribute(new osg::ColorMask, on);
        stateSet->setMode(GL_SCISSOR_TEST, off);
    }
    return stateSet;
}

void Techniques::drop(const osg::StateSet& stateSet) {
    std::erase(uncompiled_, &stateSet);
    std::erase(made_, &stateSet);
}

bool Techniques::compileNext(osg::State& state) {
    if (uncompiled_.empty()) return false;
    uncompiled_.back()->compileGLObjects(state);
    uncompiled_.pop_back();
    return true;
}

void Techniques::releaseGLObjects(osg::State* state) const {
    for (const auto& stateSet : made_) stateSet->releaseGLObjects(state);
}

}  // namespace farshore::render
