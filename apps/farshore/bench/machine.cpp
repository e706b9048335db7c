#include "apps/farshore/bench/machine.hpp"

#include <fstream>
#include <thread>

#include <SDL_cpuinfo.h>
#include <fmt/core.h>
#include <osg/GL>
#include <osg/Version>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "apps/farshore/window.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

std::string processorName() {
    std::ifstream table("/proc/cpuinfo");
    for (std::string line; std::getline(table, line);) {
        if (line.starts_with("model name")) return std::string(core::trim(line.substr(line.find(':') + 1)));
    }
    return "unknown";
}

std::string systemName() {
    utsname system{};
    uname(&system);
    return fmt::format("{} {}, {}", system.sysname, system.release, system.machine);
}

}  // namespace

std::size_t peakResidentBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

Report describeMachine() {
    return {{"GPU", Window::renderer()},
            {"OpenGL", reinterpret_cast<const char*>(glGetString(GL_VERSION))},
            {"Processor", fmt::format("{}, {} threads", processorName(), std::thread::hardware_concurrency())},
            {"Memory", fmt::format("{:.1f} GiB", SDL_GetSystemRAM() / 1024.0)},
            {"System", systemName()},
            {"Software", fmt::format("Farshore {}, OpenSceneGraph {}", FARSHORE_VERSION, osgGetVersion())}};
}

}  // namespace farshore::app
