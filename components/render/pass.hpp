#pragma once

#include <functional>

namespace osgUtil {
class CullVisitor;
}

namespace farshore::render {

class Gl;

/// Work for the draw thread. It owns all that it reads, since the next cull may run beside it.
using Pass = std::function<void(Gl&)>;

/// Has it run in this frame, before the host's own things are drawn, since it may hide them.
void addPass(osgUtil::CullVisitor& visitor, Pass pass);

}  // namespace farshore::render
