#pragma once

#include <vector>

#include "components/render/arena.hpp"
#include "components/render/gl.hpp"

namespace farshore::render {

/// An array on the GPU that grows as far as it is written. For the draw thread.
template <class Element>
class Table {
public:
    void write(Gl& gl, std::size_t first, const std::vector<Element>& elements) {
        constexpr std::size_t smallest = 1 << 20;
        count_ = std::max(count_, first + elements.size());
        gl.grow(buffer_, std::max(count_ * sizeof(Element), smallest), first * sizeof(Element));
        gl.write(buffer_, first * sizeof(Element), bytesOf(elements));
    }
    /// For good. Returns where they start.
    std::uint32_t append(Gl& gl, const std::vector<Element>& elements) {
        const auto first = static_cast<std::uint32_t>(count_);
        write(gl, first, elements);
        return first;
    }
    /// For as long as the result is kept. A table takes either this or the other two.
    [[nodiscard]] Arena::Range insert(Gl& gl, const std::vector<Element>& elements) {
        Arena::Range range = ranges_.allocate(elements.size());
        write(gl, *range, elements);
        return range;
    }
    /// Makes room for this many times what it holds, so that it need not grow in mid-flight.
    void leaveRoom(Gl& gl, std::size_t times) {
        constexpr std::size_t mostSpare = 64 << 20;
        const std::size_t bytes = count_ * sizeof(Element);
        gl.grow(buffer_, std::min(bytes * times, bytes + mostSpare), bytes);
    }

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    Buffer buffer_;
    std::size_t count_ = 0;
    Arena ranges_;
};

}  // namespace farshore::render
