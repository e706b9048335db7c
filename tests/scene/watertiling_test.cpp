#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

constexpr int stride = Stage::width;
constexpr int side = 36;

/// Pearson's, of two squares whose means are near 0.
double correlation(const double* one, const double* other) {
    double both = 0;
    double first = 0;
    double second = 0;
    for (int row = 0; row < side * stride; row += stride) {
        for (int i = row; i < row + side; ++i) {
            both += one[i] * other[i];
            first += one[i] * one[i];
            second += other[i] * other[i];
        }
    }
    return both / std::sqrt(first * second);
}

/// How like the fine detail in the picture's corner is to the most similar square elsewhere.
double autocorrelation(const core::Image& picture) {
    std::vector<double> steps(Stage::pixels);
    for (std::size_t i = 0; i + 1 < steps.size(); ++i)
        steps[i] = brightness(picture.pixels[i + 1]) - brightness(picture.pixels[i]);
    double most = 0;
    for (int y = 0; y + side <= Stage::height; ++y) {
        for (int x = y < 12 ? 12 : 0; x + side < Stage::width; ++x)
            most = std::max(most, correlation(steps.data(), &steps[y * stride + x]));
    }
    return most;
}

using WaterTiling = Waterside;

TEST_F(WaterTiling, FromTwoKilometresUpTheSeaRepeatsOnlyWithoutIt) {
    settings.camera.viewingDistance = 2200;
    // Pixels are as large as at 1080 rows and 60 degrees. Zoom compensation would make a repeat wider than the picture.
    camera().setProjectionMatrixAsPerspective(7.34, static_cast<double>(width) / height, 1, 10000);
    const std::string ripples = "color = #808080\nwave shading = 4\nspecks = 0\nzoom compensation = false\n";
    EXPECT_GT(autocorrelation(showWater(above(0, 0, 2000), ripples + "stochastic size = 0")), 0.6);
    EXPECT_LT(autocorrelation(showWater(above(0, 0, 2000), ripples)), 0.45);
}

}  // namespace
}  // namespace farshore::test
