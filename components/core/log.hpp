#pragma once

#include <functional>
#include <memory>
#include <string>

namespace farshore::core {

/// Where warnings go. Copies share one destination, which gets each distinct message once and one at a time,
/// from whichever thread found the fault.
class Log {
public:
    using Sink = std::function<void(const std::string& message)>;

    /// Writes to standard error.
    Log();
    /// An empty one drops them.
    explicit Log(Sink sink);

    void warn(const std::string& message) const;
    /// Even if it has been said: the answer to something that the user has just done again.
    void warnAgain(const std::string& message) const;
    /// Runs `work`. If that throws anything, warns of the `consequence` and the cause, and returns false.
    bool attempt(const char* consequence, const std::function<void()>& work) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace farshore::core
