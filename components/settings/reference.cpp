#include "components/settings/reference.hpp"

#include <utility>

#include <fmt/core.h>

#include "components/settings/schema.hpp"

namespace farshore::settings {
namespace {

constexpr std::string_view pageIntroduction = R"(# Settings

<!-- Written by `farshore settings --markdown`. To change it, edit components/settings. -->

Settings come in layers, and each wins over those above it. `farshore check WORLD` prints every value and its origin.

| Layer | Where |
|---|---|
| Defaults | The tables below, and `settings-default.cfg` |
| Quality tier | Built in; chosen by `[Look] quality` |
| Water style | Built in; chosen by `[Water] style` |
| Look | [`exact`, `modern` or a file](look.md); chosen by `[Look] look` |
| World | Any of these sections in a world file, then its [`water ini` and `map ini`](water-ini.md) |
| Player | Each `--settings FILE` in turn, else `$XDG_CONFIG_HOME/farshore/settings.cfg` (`~/.config` if unset) |
| Command line | Each [`--water-ini FILE`](water-ini.md), then each `--set "Terrain/lod factor=2"` |

## Syntax

```ini
[Terrain]
lod factor = 1.5    # a comment
debug chunks = yes
```

- The syntax and the shared keys are OpenMW's, so a player's file loads as it is. Keys that are not ours belong to the
  game and are left alone; a near miss of one of ours gets a warning.
- Names may be in any letter case. A switch is `true`, `yes`, `on` or `1`, or the opposite.
- `#` starts a comment, except as a value's first character or inside a value in double quotes.
- A file's path starts at the folder of the file that names it, and matches in any letter case.
- `0,5` is a half. `1,000` is refused as ambiguous, as are `nan` and `inf`.
- A refused value is an error with its file and line, and the last good value stays. Of a repeated key the last counts.
- A file is UTF-8 of at most 1 MiB, with any line ends; a name has at most 200 bytes.
)";

constexpr std::string_view pageEnding = R"(
## When a change shows

A [change](library.md#changing-settings) shows in the next frame, except for these.

| Waits until | Keys |
|---|---|
| Chunks are built again | {}; [Look] `object error`, to or from 0 |
| The world is opened again | {} |
)";

std::string asComment(std::string_view text) {
    constexpr std::size_t width = 98;
    std::string lines;
    while (!text.empty()) {
        const std::size_t end = text.size() > width ? text.rfind(' ', width) : std::string_view::npos;
        lines += fmt::format("# {}\n", text.substr(0, end));
        text = end == std::string_view::npos ? "" : text.substr(end + 1);
    }
    return lines;
}

/// "[Terrain] `lod factor`, `vertex lod mod`; [General] `anisotropy`".
std::string keysThatRebuild(Rebuilds what) {
    std::string text;
    std::string_view section;
    for (const Setting& setting : schema()) {
        if (setting.rebuilds != what) continue;
        const bool startsSection = std::exchange(section, setting.section) != setting.section;
        if (!text.empty()) text += startsSection ? "; " : ", ";
        if (startsSection) text += fmt::format("[{}] ", section);
        text += fmt::format("`{}`", setting.key);
    }
    return text;
}

}  // namespace

std::string defaultsFile() {
    std::string text = asComment(
        "Every setting of Farshore with its default, written by `farshore settings`. Editing this file changes "
        "nothing: copy the keys you want to change to ~/.config/farshore/settings.cfg.");
    std::string_view section;
    for (const Setting& setting : schema()) {
        if (std::exchange(section, setting.section) != setting.section) text += fmt::format("\n[{}]\n", section);
        text += fmt::format("\n{}# Takes {}.\n{} = {}\n", asComment(setting.help), setting.acceptedWithUnit(),
                            setting.key, setting.text({}));
    }
    return text;
}

std::string referencePage() {
    std::string text(pageIntroduction);
    std::string_view section;
    for (const Setting& setting : schema()) {
        if (std::exchange(section, setting.section) != setting.section) {
            text += fmt::format("\n## [{}]\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", section);
        }
        text += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, setting.text({}), setting.acceptedWithUnit(),
                            setting.help);
    }
    return text + fmt::format(pageEnding, keysThatRebuild(Rebuilds::Pages), keysThatRebuild(Rebuilds::Source));
}

}  // namespace farshore::settings
