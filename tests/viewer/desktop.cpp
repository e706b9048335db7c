#include "tests/viewer/desktop.hpp"

#include <csignal>
#include <fstream>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/viewer/fixture.hpp"

namespace farshore::test {

Process::Process(const std::string& command) {
    std::string words[] = {"sh", "-c", "exec " + command};
    char* const arguments[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments, environ) != 0) throw std::runtime_error("no shell");
}

Process::~Process() {
    if (status()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<int> Process::status() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    return status_;
}

Desktop::Desktop()
    : server_(fmt::format("Xvfb -displayfd 1 -noreset -nocursor -nolisten tcp -fbdir . -screen 0 {}x{}x24 >display.txt",
                          width, height)) {
    const auto isUp = [this] { return static_cast<bool>(std::ifstream("display.txt") >> display_); };
    if (!eventually([&] { return isUp() || server_.status(); }) || !isUp()) throw std::runtime_error("Xvfb failed");
}

std::string Desktop::showing(const std::string& command) const {
    return fmt::format("env DISPLAY=:{} SDL_VIDEODRIVER=x11 {}", display_, command);
}

bool Desktop::xdotool(const std::string& arguments) const {
    return std::system(showing("timeout 100 xdotool " + arguments + " >/dev/null").c_str()) == 0;
}

int Desktop::count(const std::function<bool(core::Rgba)>& passes) {
    // The file ends with the pixels: blue, green, red and a spare byte each.
    const std::string screen = core::readFile("Xvfb_screen0", 1 << 24);
    int passed = 0;
    for (std::size_t at = screen.size() - std::size_t{4} * width * height; at < screen.size(); at += 4) {
        const auto byte = [&](std::size_t offset) { return static_cast<std::uint8_t>(screen[at + offset]); };
        passed += passes({byte(2), byte(1), byte(0)}) ? 1 : 0;
    }
    return passed;
}

}  // namespace farshore::test
