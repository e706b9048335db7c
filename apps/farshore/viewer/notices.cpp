#include "apps/farshore/viewer/notices.hpp"

#include <ranges>

#include "apps/farshore/console.hpp"

namespace farshore::app {

using namespace std::chrono_literals;

void Notices::tell(const std::string& news) {
    add(Banner::Kind::News, news);
}

std::vector<Banner> Notices::current() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(notices_, [](const Notice& notice) { return notice.end < Clock::now(); });
    return {std::from_range, notices_ | std::views::transform(&Notice::banner)};
}

void Notices::add(Banner::Kind kind, const std::string& text) {
    constexpr std::size_t most = 4;
    const bool isNews = kind == Banner::Kind::News;
    say(isNews ? text : "warning: " + text);

    const std::scoped_lock lock(mutex_);
    std::erase_if(notices_, [&](const Notice& notice) { return notice.banner.text == text; });
    if (notices_.size() == most) notices_.erase(notices_.begin());
    notices_.push_back({{kind, text}, Clock::now() + (isNews ? 4s : 8s)});
}

}  // namespace farshore::app
