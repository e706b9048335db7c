#include <cstdio>

#include <SDL.h>
#include <fmt/core.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/groundprobe.hpp"
#include "apps/farshore/host.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/pilot.hpp"

namespace farshore::app {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double radiansPerPixel = 0.0025;
constexpr double longestStep = 0.25;  ///< Seconds. After a stall the eye does not leap.
constexpr std::string_view keys =
    "Drag     look round\n"
    "W A S D  move; Q and E go down and up\n"
    "Shift    faster; the wheel sets the speed\n"
    "F        fly or walk\n"
    "P        print the view, as options for `farshore shot`\n"
    "F1       these keys\n"
    "Esc      quit";

void printPose(const Pose& pose) {
    const auto text = [](const osg::Vec3d& at) { return fmt::format("{:.2f},{:.2f},{:.2f}", at.x(), at.y(), at.z()); };
    fmt::print("--eye {} --look-at {}\n", text(pose.eye), text(pose.target));
    std::fflush(stdout);
}

void onKey(SDL_Keycode key, const Host& host, Controls& controls) {
    if (key == SDLK_ESCAPE) quit(Exit::Success);
    if (key == SDLK_F1) say(keys);
    if (key == SDLK_p) printPose(host.pose());
    if (key == SDLK_f) controls.toggleWalking = !controls.toggleWalking;
}

void onEvent(const SDL_Event& event, Host& host, Controls& controls) {
    switch (event.type) {
        case SDL_QUIT:
            quit(Exit::Success);
        case SDL_KEYDOWN:
            if (event.key.repeat == 0) onKey(event.key.keysym.sym, host, controls);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            SDL_SetRelativeMouseMode(SDL_GetMouseState(nullptr, nullptr) != 0 ? SDL_TRUE : SDL_FALSE);
            break;
        case SDL_MOUSEMOTION:
            if (event.motion.state == 0) break;
            controls.turn += osg::Vec2d(event.motion.xrel, -event.motion.yrel) * radiansPerPixel;
            break;
        case SDL_MOUSEWHEEL:
            controls.speedSteps += event.wheel.preciseY;
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) host.resize(host.window().size());
            break;
        default:
            break;
    }
}

Controls readControls(Host& host) {
    Controls controls;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) onEvent(event, host, controls);
    // By position, so that the keys lie together on any layout.
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    controls.move.set(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A], held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S],
                      held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]);
    controls.fast = (SDL_GetModState() & KMOD_SHIFT) != 0;
    return controls;
}

std::string titleOf(Host& host, const Pilot& pilot, Seconds frameTime) {
    const PagingCounters paging = host.scene().paging();
    const Drawn drawn = host.scene().drawn(host.camera());
    const std::size_t left = paging.building + paging.uploading;
    return fmt::format("Farshore | {} | {:.1f} ms | {} draws, {} k triangles | {} chunks, {} MiB{} | F1 keys",
                       pilot.walking() ? "walking" : "flying", frameTime.count() * 1000, drawn.drawCalls,
                       drawn.triangles / 1000, paging.resident, paging.bytes >> 20,
                       left > 0 ? fmt::format(" | loading {} more", left) : "");
}

Exit run(const Arguments& arguments) {
    const core::Log log;
    Host host(arguments, {.screen = Screen::Display, .framing = readFraming(arguments), .scene = {log}});
    Pilot pilot(host.pose(), host.source()->info(), host.settings().camera.nearClip);
    GroundProbe ground(host.source(), onMap(host.pose().eye), log);
    say("Drag to look round, and move with W, A, S and D. F1 prints all the keys.");

    const Clock::time_point start = Clock::now();
    Clock::time_point lastFrame = start;
    Clock::time_point lastTitle = start;
    for (int framesSinceTitle = 1;; ++framesSinceTitle) {
        const Clock::time_point now = Clock::now();
        const double step = std::min(Seconds(now - std::exchange(lastFrame, now)).count(), longestStep);
        pilot.advance(readControls(host), step, ground.follow(onMap(pilot.pose().eye)));
        host.aim(pilot.pose());
        host.draw(Seconds(now - start).count());

        if (now - lastTitle < Seconds(0.5)) continue;
        const Seconds elapsed = now - std::exchange(lastTitle, now);
        host.window().setWindowName(titleOf(host, pilot, elapsed / std::exchange(framesSinceTitle, 0)));
    }
}

}  // namespace

Command viewCommand() {
    return {.name = "view",
            .operand = "WORLD",
            .summary = "Opens a window to fly or walk in",
            .options = withSettingsOptions({eyeOption, lookAtOption, sizeOption, hourOption}),
            .examples =
                "  farshore view demo\n"
                "  farshore view N43E007.hgt --hour 18 --set \"Camera/viewing distance=150000\"\n",
            .run = run};
}

}  // namespace farshore::app
