#include <array>

#include <osg/Shader>

#include "components/render/glcontext.hpp"

namespace farshore::render {
namespace {

GLuint compile(const osg::GLExtensions& api, const Stage& stage) {
    constexpr std::array kinds{osg::Shader::COMPUTE, osg::Shader::VERTEX, osg::Shader::FRAGMENT};
    const GLuint shader = api.glCreateShader(kinds.at(stage.kind));
    const char* text = stage.source.c_str();
    api.glShaderSource(shader, 1, &text, nullptr);
    api.glCompileShader(shader);
    return shader;
}

std::optional<std::string> errorsOf(GLuint name, GLenum status, auto getNumber, auto getLog) {
    GLint isGood = 0;
    getNumber(name, status, &isGood);
    if (isGood != 0) return std::nullopt;
    std::string log(4096, '\0');
    GLsizei length = 0;
    getLog(name, static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, length);
}

}  // namespace

std::optional<std::string> Gl::compileErrors(const Stage& stage) {
    const osg::GLExtensions& api = *context_.api;
    const GLuint shader = compile(api, stage);
    auto errors = errorsOf(shader, GL_COMPILE_STATUS, api.glGetShaderiv, api.glGetShaderInfoLog);
    api.glDeleteShader(shader);
    return errors;
}

GlName Gl::startLinking(std::span<const Stage> stages) {
    const osg::GLExtensions& api = *context_.api;
    GlName program = context_.generate(Context::Kind::Program);
    for (const Stage& stage : stages) {
        const GLuint shader = compile(api, stage);
        api.glAttachShader(*program, shader);
        api.glDeleteShader(shader);  // It goes with the program.
    }
    api.glLinkProgram(*program);
    return program;
}

std::optional<std::string> Gl::linkErrors(const GlName& program) {
    return errorsOf(*program, GL_LINK_STATUS, context_.api->glGetProgramiv, context_.api->glGetProgramInfoLog);
}

}  // namespace farshore::render
