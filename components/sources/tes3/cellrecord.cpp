#include "components/sources/tes3/cellrecord.hpp"

#include "components/sources/tes3/landrecord.hpp"
#include "components/sources/tes3/records.hpp"

namespace farshore::sources::tes3 {
namespace {

constexpr std::uint32_t interiorFlag = 1;
constexpr std::size_t leastReferenceBytes = 54;

/// The game holds a reference's scale to this range.
constexpr float minScale = 0.5F;
constexpr float maxScale = 2;

/// The cell's own DATA comes before its references, which have fields of the same name.
std::optional<Cell> readExterior(Reader& record) {
    while (auto field = nextField(record)) {
        if (field->tag != tag("DATA")) continue;
        if (field->data.u32() & interiorFlag) return std::nullopt;
        return readCell(field->data);
    }
    record.fail("the cell does not say where it is");
}

float readFinite(Reader& field) {
    const auto value = field.read<float>();
    if (!(std::abs(value) < maxCell * cellSize)) field.fail("a reference's position, angle or scale is out of range");
    return value;
}

osg::Vec3f readVector(Reader& field) {
    return {readFinite(field), readFinite(field), readFinite(field)};
}

void apply(Field& field, ReferenceFields& reference) {
    switch (field.tag) {
        case tag("NAME"):
            reference.object = field.data.text();
            break;
        case tag("XSCL"):
            reference.placement.scale = std::clamp(readFinite(field.data), minScale, maxScale);
            break;
        case tag("DELE"):
            reference.gone = true;
            break;
        case tag("DATA"):
            reference.placement.position = readVector(field.data);
            reference.placement.angles = readVector(field.data);
            break;
        default:
            break;
    }
}

}  // namespace

std::optional<CellFields> splitCell(Reader record) {
    const std::optional<Cell> cell = readExterior(record);
    if (!cell) return std::nullopt;

    std::vector<ReferenceFields> references;
    references.reserve(record.remaining() / leastReferenceBytes);
    std::optional<ReferenceFields> moving;  // MVRF and its destination come before the FRMR that they are about.
    while (auto field = nextField(record)) {
        if (field->tag == tag("FRMR")) {
            const std::uint32_t bits = field->data.u32();
            ReferenceFields& reference = references.emplace_back(moving.value_or(ReferenceFields{}));
            reference.master = bits >> 24;
            reference.number = bits & 0xffffff;
            moving.reset();
        } else if (field->tag == tag("MVRF")) {
            moving.emplace();
        } else if (moving) {
            if (field->tag == tag("CNDT")) moving->movedTo = readCell(field->data);
            if (field->tag == tag("CNAM")) moving->gone = true;
        } else if (!references.empty()) {
            apply(*field, references.back());
        }
    }
    return CellFields{*cell, std::move(references)};
}

}  // namespace farshore::sources::tes3
