#pragma once

#include "editor/panels/property_entry.h"

#include <QWidget>

class QGridLayout;

namespace tumble::editor {

/// Shows property rows, and turns what is entered into edits. Widgets are slow to make, so they are kept for
/// as long as the rows are of the same properties. Each is named by its path.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(Workspace& workspace);

    /// What is entered goes to each of the objects, or with none to the row's own path.
    void setRows(std::vector<PropertyRow> rows, std::vector<std::string> ids = {});
    /// Scrolls to the field that is nearest to the path, and gives it the keys.
    void reveal(const std::string& path);

private:
    /// The widgets of one row.
    struct Line {
        std::function<void(const PropertyRow&)> name; // after the row's path
        std::function<void(const PropertyRow&)> show;
    };

    void rebuild();
    void showValues();
    Line addField(QGridLayout& grid, std::size_t index);
    Line addHeading(QGridLayout& grid, std::size_t index);
    Line addMaterialChoice(QGridLayout& grid, std::size_t index);
    void chooseMaterial(std::size_t index, const QString& name);
    /// Sets a property, first asking for or loading whatever else the new value needs.
    void commit(std::size_t index, std::optional<std::size_t> part, const scene::Value& value);

    Workspace& workspace_;
    std::vector<PropertyRow> rows_;
    std::vector<std::string> ids_;
    std::vector<Line> lines_; // one for each row
    std::optional<Scrub> scrub_;
    QWidget* page_ = nullptr;
};

} // namespace tumble::editor
