#pragma once

#include <filesystem>

#include "apps/farshore/bench/measures.hpp"
#include "apps/farshore/host.hpp"

namespace farshore::app {

/// What the command line asks of each flight.
struct Plan {
    Framing framing;
    Flight flight;  ///< With none, one is made from the world's heights.
    std::size_t mostFrames = 0;
    bool isPaced = true;
    bool timesPasses = false;
    bool isForPage = false;
};

enum class Shortcuts { Taken, None };

/// A world, loaded with an empty disk cache at the start of a plan's flight.
class Trial {
public:
    Trial(const Arguments& arguments, const Plan& plan, Shortcuts shortcuts = Shortcuts::Taken);

    /// Times the flight. The result has `summary`, and for a page `series`, `worst`, `settings` and `machine` too.
    [[nodiscard]] Report fly();

    /// The times of frames that are spread evenly over the flight.
    [[nodiscard]] std::vector<double> moments(std::size_t count) const;
    /// The view at a time, fully loaded.
    [[nodiscard]] core::Image pictureAt(double seconds);

private:
    struct ScratchFolder {
        ScratchFolder();
        ~ScratchFolder();
        std::filesystem::path path;
    };

    [[nodiscard]] HostOptions hostOptions(Shortcuts shortcuts);
    [[nodiscard]] std::size_t frames() const;
    [[nodiscard]] Report picturesOfWorst(const Measures& measures);

    Plan plan_;
    ScratchFolder cache_;
    Host host_;
    double loadSeconds_ = 0;
};

}  // namespace farshore::app
