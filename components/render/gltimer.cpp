#include "components/render/glcontext.hpp"

namespace farshore::render {

void Gl::timePasses(PassClock& clock) {
    if (!clock.names.empty()) {
        GLuint isAnswered = 0;
        context_.api->glGetQueryObjectuiv(*clock.queries[clock.names.size() - 1], GL_QUERY_RESULT_AVAILABLE,
                                          &isAnswered);
        if (isAnswered == 0) return;
        clock.latest.clear();
        GLuint64 before = 0;
        for (std::size_t i = 0; i < clock.names.size(); ++i) {
            GLuint64 nanoseconds = 0;
            context_.api->glGetQueryObjectui64v(*clock.queries[i], GL_QUERY_RESULT, &nanoseconds);
            if (i > 0) clock.latest.push_back({clock.names[i], static_cast<double>(nanoseconds - before) / 1e6});
            before = nanoseconds;
        }
        clock.names.clear();
    }
    timing_ = &clock;
    finishedPass("");
}

void Gl::finishedPass(std::string_view name) {
    if (timing_ == nullptr) return;
    const std::size_t index = timing_->names.size();
    if (index == timing_->queries.size()) timing_->queries.push_back(context_.generate(Context::Kind::Query));
    context_.api->glQueryCounter(*timing_->queries[index], GL_TIMESTAMP);
    timing_->names.push_back(name);
}

}  // namespace farshore::render
