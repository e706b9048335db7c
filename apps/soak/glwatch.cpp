#include "apps/soak/glwatch.hpp"

#include <algorithm>
#include <ranges>

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <fmt/core.h>

namespace farshore::soak {

void askForDebugContext() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_DEBUG_FLAG);
}

void countGlMessages(std::atomic<std::size_t>& count) {
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
    const auto hear = [](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* message, const void* counter) {
        constexpr std::size_t mostPrinted = 40;
        auto& heard = *static_cast<std::atomic<std::size_t>*>(const_cast<void*>(counter));
        if (heard++ < mostPrinted) fmt::print(stderr, "GL: {}\n", message);
    };
    glDebugMessageCallback(hear, &count);
}

std::size_t liveGlObjects() {
    // Some drivers count names upwards for ever, and others take the lowest that is free.
    GLuint newest = 0;
    glGenBuffers(1, &newest);
    glDeleteBuffers(1, &newest);
    const auto names = std::views::iota(GLuint{1}, newest + 200'000);
    std::size_t count = 0;
    for (const auto isLive : {glIsBuffer, glIsTexture, glIsFramebuffer, glIsVertexArray, glIsQuery, glIsProgram})
        count += std::ranges::count_if(names, isLive);
    return count;
}

}  // namespace farshore::soak
