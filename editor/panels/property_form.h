#pragma once

#include "editor/document/workspace.h"
#include "editor/panels/property_rows.h"

#include <QWidget>

class QGridLayout;

namespace tumble::editor {

/// Shows property rows, and turns what is entered into edits. Widgets are made anew only when the rows differ.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(Workspace& workspace);
    void setRows(std::vector<PropertyRow> rows);

    /// Sets a property, first asking for or loading whatever else the new value needs.
    void commit(const std::string& path, const scene::Value& value);

private:
    using Show = std::function<void(const scene::Value&)>;

    void rebuild();
    void showValues();
    Show addField(QGridLayout& grid, const PropertyRow& row);
    Show addHeading(QGridLayout& grid, const PropertyRow& row);
    std::function<void()> addMaterialChoice(QGridLayout& grid, const std::string& id);

    Workspace& workspace_;
    std::vector<PropertyRow> rows_;
    std::vector<Show> shows_; // one for each row
    QWidget* page_ = nullptr;
};

} // namespace tumble::editor
