#include "tests/scene/waterside.hpp"

#include <cmath>

#include <osgDB/WriteFile>

namespace farshore::test {
namespace {

struct ReadDepths : osg::Camera::DrawCallback {
    osg::ref_ptr<osg::Image> image = new osg::Image;

    void operator()(osg::RenderInfo&) const override {
        image->readPixels(0, 0, Stage::width, Stage::height, GL_DEPTH_COMPONENT, GL_FLOAT);
    }
};

osg::Matrixd fromWindow(const osg::Camera& camera) {
    return osg::Matrixd::inverse(camera.getProjectionMatrix() * camera.getViewport()->computeWindowMatrix()) *
           camera.getInverseViewMatrix();
}

}  // namespace

Waterside::Waterside() {
    world.facts.seaLevel = 0;
    world.facts.lowest = -20;
    world.height = [](double, double) { return -20; };
    settings.camera.viewingDistance = 300;
    tune("");
}

void Waterside::tune(const std::string& lines) {
    settings.water = settingsOf("[Water]\n" + lines).water;
    if (scene) scene->setWaterOptions(settings.water);
}

core::Image Waterside::showWater(const Pose& pose, const std::string& lines) {
    tune(lines);
    if (!scene) open();
    aim(pose);
    return settle();
}

void Waterside::makeBeach(double slope) {
    world.facts.highest = 2;
    world.height = [slope](double x, double) { return std::clamp(-x * slope, -20.0, 2.0); };
}

world::Object Waterside::addBlock(core::Rgba color, const osg::Vec3d& centre, const osg::Vec3f& halfSize) {
    world.place({.model = world.addModel({box({.color = color, .unlit = true}, {}, halfSize)}), .position = centre});
    return world.objects.back();
}

void Waterside::writeImage(const std::string& name, core::Image picture) const {
    const osg::ref_ptr image = new osg::Image;
    image->setImage(picture.width, picture.height, 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, &picture.pixels[0].r,
                    osg::Image::NO_DELETE);
    EXPECT_TRUE(osgDB::writeImageFile(*image, folder.path() / name));
}

osg::Vec3d Waterside::pointAt(int x, int y, double depth) {
    return osg::Vec3d(x + 0.5, y + 0.5, depth) * fromWindow(camera());
}

std::vector<osg::Vec3d> Waterside::pointsDrawn() {
    const osg::ref_ptr reader = new ReadDepths;
    camera().setFinalDrawCallback(reader);
    settle();
    camera().setFinalDrawCallback(nullptr);
    const auto* depths = reinterpret_cast<const float*>(reader->image->data());
    const osg::Matrixd toWorld = fromWindow(camera());
    std::vector<osg::Vec3d> points;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) points.push_back(osg::Vec3d(x + 0.5, y + 0.5, depths[y * width + x]) * toWorld);
    }
    return points;
}

double luminance(core::Rgba pixel) {
    const auto linear = [](double level) { return std::pow(level / 255, 2.2); };
    return 0.2126 * linear(pixel.r) + 0.7152 * linear(pixel.g) + 0.0722 * linear(pixel.b);
}

bool isAbout(core::Rgba pixel, core::Rgba color) {
    return std::max({std::abs(pixel.r - color.r), std::abs(pixel.g - color.g), std::abs(pixel.b - color.b)}) <= 2;
}

double contrast(const core::Image& picture) {
    double sum = 0;
    double squares = 0;
    for (const core::Rgba pixel : picture.pixels) {
        sum += brightness(pixel);
        squares += brightness(pixel) * brightness(pixel);
    }
    const auto size = static_cast<double>(picture.pixels.size());
    return std::sqrt(std::max(squares / size - sum * sum / (size * size), 0.0));
}

}  // namespace farshore::test
