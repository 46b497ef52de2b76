#pragma once

#include "editor/panels/property_entry.h"

#include <QWidget>

class QGridLayout;

namespace tumble::editor {

/// Shows property rows, and turns what is entered into edits. Widgets are made anew only when the rows differ.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(Workspace& workspace);

    /// What is entered goes to each of the objects, or with none to the row's own path.
    void setRows(std::vector<PropertyRow> rows, std::vector<std::string> ids = {});
    /// Scrolls to the field that is nearest to the path, and gives it the keys.
    void reveal(const std::string& path);

private:
    using Show = std::function<void(const PropertyRow&)>;

    void rebuild();
    void showValues();
    Show addField(QGridLayout& grid, const PropertyRow& row);
    Show addHeading(QGridLayout& grid, const PropertyRow& row);
    std::function<void()> addMaterialChoice(QGridLayout& grid, const PropertyRow& row);
    void chooseMaterial(const PropertyRow& row, const QString& name);
    /// Sets a property, first asking for or loading whatever else the new value needs.
    void commit(const PropertyRow& row, std::optional<std::size_t> part, const scene::Value& value);

    Workspace& workspace_;
    std::vector<PropertyRow> rows_;
    std::vector<std::string> ids_;
    std::vector<Show> shows_; // one for each row
    std::optional<Scrub> scrub_;
    QWidget* page_ = nullptr;
};

} // namespace tumble::editor
