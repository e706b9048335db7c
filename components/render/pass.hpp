#pragma once

#include <functional>

namespace osgUtil {
class CullVisitor;
}

namespace farshore::render {

class Gl;

/// Work for the draw thread. It owns all that it reads, since the next cull may run beside it.
using Pass = std::function<void(Gl&)>;

/// Has it run in this frame, before the host's own things are drawn, since it may hide them. If it reads
/// what the host's update changes, the next frame waits for it.
void addPass(osgUtil::CullVisitor& visitor, Pass pass, bool isDynamic);

}  // namespace farshore::render
