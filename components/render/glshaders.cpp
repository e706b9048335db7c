#include <osg/Shader>

#include "components/render/glcontext.hpp"

namespace farshore::render {
namespace {

GLuint compile(const osg::GLExtensions& api, const std::string& source) {
    const GLuint shader = api.glCreateShader(osg::Shader::COMPUTE);
    const char* text = source.c_str();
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

std::optional<std::string> Gl::compileErrors(const std::string& source) {
    const osg::GLExtensions& api = *context_.api;
    const GLuint shader = compile(api, source);
    auto errors = errorsOf(shader, GL_COMPILE_STATUS, api.glGetShaderiv, api.glGetShaderInfoLog);
    api.glDeleteShader(shader);
    return errors;
}

std::optional<std::string> Gl::linkErrors(std::span<const std::string> sources) {
    const osg::GLExtensions& api = *context_.api;
    const GLuint program = api.glCreateProgram();
    for (const std::string& source : sources) {
        const GLuint shader = compile(api, source);
        api.glAttachShader(program, shader);
        api.glDeleteShader(shader);  // It goes with the program.
    }
    api.glLinkProgram(program);
    auto errors = errorsOf(program, GL_LINK_STATUS, api.glGetProgramiv, api.glGetProgramInfoLog);
    api.glDeleteProgram(program);
    return errors;
}

}  // namespace farshore::render
