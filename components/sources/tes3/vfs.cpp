#include "components/sources/tes3/vfs.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "components/core/text.hpp"
#include "components/sources/tes3/bsa.hpp"
#include "components/sources/tes3/reader.hpp"

namespace farshore::sources::tes3 {
namespace {

namespace fs = std::filesystem;

/// Where the extension and its dot start.
std::size_t stemLength(std::string_view name) {
    const std::size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? dot : name.size();
}

/// Sorted, so that names that differ only in letter case hide each other in a fixed order.
std::vector<fs::directory_entry> entriesOf(const fs::path& folder, std::error_code& error) {
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(*entry);
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

}  // namespace

std::string normalName(std::string_view name) {
    std::string normal;
    for (const char letter : core::lowerCase(core::trim(name))) {
        if (letter != '/' && letter != '\\') {
            normal += letter;
        } else if (!normal.empty() && normal.back() != '/') {
            normal += '/';
        }
    }
    return normal.contains("./") ? fs::path(normal).lexically_normal().generic_string() : normal;
}

std::string withSuffix(std::string_view name, std::string_view suffix) {
    return std::string(name).insert(stemLength(name), suffix);
}

Vfs::Vfs(const Config& config, const core::Log& log) {
    for (const Named& folder : config.data) addFolder(folder, log);
    for (const Named& archive : config.archives) {
        archives_.push_back(locate(archive));
        for (const ArchivedFile& file : readArchiveDirectory(archives_.back())) {
            archived_[normalName(toUtf8(file.name, config.encoding))] = {archives_.size() - 1, file.offset, file.size};
        }
    }
}

void Vfs::addFolder(const Named& folder, const core::Log& log) {
    std::set<fs::path> linkedFolders;  // Each is entered once, since links can form a loop.
    std::deque<std::pair<fs::path, std::string>> pending{{folder.name, ""}};
    for (; !pending.empty(); pending.pop_front()) {
        const auto& [path, prefix] = pending.front();
        std::error_code error;
        const auto entries = entriesOf(path, error);
        if (error) log.warn(folder.place.text() + ": " + path.string() + " cannot be read: " + error.message());

        for (const fs::directory_entry& entry : entries) {
            const std::string name = prefix + normalName(entry.path().filename().string());
            if (!entry.is_directory(error)) {
                loose_[name] = entry.path().native();
            } else if (!prefix.empty() || name == "meshes" || name == "textures") {
                if (entry.is_symlink(error) && !linkedFolders.insert(fs::canonical(entry, error)).second) continue;
                pending.emplace_back(entry.path(), name + '/');
            }
        }
    }
}

bool Vfs::contains(std::string_view name) const {
    const std::string normal = normalName(name);
    return loose_.contains(normal) || archived_.contains(normal);
}

std::string Vfs::read(std::string_view name) const {
    const std::string normal = normalName(name);
    if (const auto file = loose_.find(normal); file != loose_.end()) return FileSlice::whole(file->second).read();
    const auto file = archived_.find(normal);
    if (file == archived_.end()) throw core::InputError({normal}, "is in no data folder or archive");
    return FileSlice{archives_[file->second.archive], file->second.offset, file->second.size}.read();
}

fs::path Vfs::locate(const Named& file) const {
    const auto found = loose_.find(normalName(file.name));
    if (found != loose_.end()) return found->second;
    throw core::InputError(file.place, core::inQuotes(file.name) + " is in none of the data= folders");
}

std::string Vfs::textureFile(std::string_view name) const {
    constexpr std::string_view folder = "textures/";
    std::string written = '/' + normalName(name);
    const std::size_t inFolder = written.find("/textures/");  // Exporters leave the artist's own folders before it.
    written.replace(0, inFolder == std::string::npos ? 1 : inFolder + 1 + folder.size(), folder);

    for (const std::string& file : {written, std::string(folder) + written.substr(written.rfind('/') + 1)}) {
        if (std::string dds = file.substr(0, stemLength(file)) + ".dds"; contains(dds)) return dds;
        if (contains(file)) return file;
    }
    return written;
}

}  // namespace farshore::sources::tes3
