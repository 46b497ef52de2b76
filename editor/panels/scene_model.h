#pragma once

#include "editor/document/workspace.h"

#include <QAbstractItemModel>

namespace tumble::editor {

/// The tree of objects, with where each is and how it moves. It follows an edit row by row.
class SceneModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Position, Velocity, ColumnCount };

    SceneModel(Workspace& workspace, QObject* parent);

    /// Invalid for an id that the scene does not have.
    QModelIndex indexOf(const std::string& id) const;
    const std::string& idAt(const QModelIndex& index) const { return nodeAt(index).id; }
    void reload();
    void follow(const scene::ChangeSet& changes);

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Node {
        std::string id;
        double order = 0.0;
        Node* parent = nullptr;
        std::vector<Node*> children;
    };

    static int rowFor(const Node& parent, double order, const std::string& id);
    const Node& nodeAt(const QModelIndex& index) const;
    Node* grow(const std::string& id, double order, Node* parent);
    void forget(const Node& node);
    QString motionText(const std::string& id, int column) const;

    Workspace& workspace_;
    std::unordered_map<std::string, Node> nodes_; // the root has the empty id
};

} // namespace tumble::editor
