#pragma once

#include <optional>
#include <string>

#include "apps/farshore/viewer/edits.hpp"
#include "components/core/log.hpp"
#include "components/settings/layers.hpp"

namespace farshore::app {

/// Every setting of the schema, to search, change and reset.
class SettingsPanel {
public:
    /// A value that a setting does not take is logged. `edits` must outlive it.
    SettingsPanel(Edits& edits, core::Log log) : edits_(edits), log_(std::move(log)) {}

    /// Returns whether Save was pressed.
    [[nodiscard]] bool draw(const settings::Resolved& resolved, bool& isOpen);
    void focusSearch() { wantsFocus_ = true; }
    /// Makes an edit of the value that is being typed or dragged, if any.
    void commit();

private:
    struct Row {
        const settings::Setting& setting;
        std::string value;
        std::string_view origin;
    };

    [[nodiscard]] std::vector<Row> rowsFor(const settings::Resolved& resolved) const;
    void drawSearch();
    void drawRows(const std::vector<Row>& rows);
    void drawRow(const Row& row);
    void drawValue(const Row& row, float width);
    [[nodiscard]] bool drawFooter();

    Edits& edits_;
    core::Log log_;
    std::string search_;
    bool onlyMine_ = false;
    bool wantsFocus_ = false;
    std::optional<settings::Change> draft_;
};

}  // namespace farshore::app
