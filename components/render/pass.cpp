#include "components/render/pass.hpp"

#include <osgUtil/CullVisitor>

#include "components/render/gl.hpp"

namespace farshore::render {
namespace {

class PassDrawable : public osg::Drawable {
public:
    PassDrawable(Pass pass, bool isDynamic) : pass_(std::move(pass)) {
        setDataVariance(isDynamic ? DYNAMIC : STATIC);
        setSupportsDisplayList(false);
        setUseVertexBufferObjects(false);
    }

    void drawImplementation(osg::RenderInfo& info) const override {
        Gl gl(*info.getState());
        pass_(gl);
    }

private:
    Pass pass_;
};

}  // namespace

void addPass(osgUtil::CullVisitor& visitor, Pass pass, bool isDynamic) {
    // Under a state set of its own, so that OSG applies the next drawable's state afresh.
    static const osg::ref_ptr<const osg::StateSet> first = [] {
        osg::ref_ptr stateSet = new osg::StateSet;
        stateSet->setRenderBinDetails(-1, "RenderBin");
        return stateSet;
    }();
    visitor.pushStateSet(first);
    visitor.addDrawable(new PassDrawable(std::move(pass), isDynamic), visitor.getModelViewMatrix());
    visitor.popStateSet();
}

}  // namespace farshore::render
