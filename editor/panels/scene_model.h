#pragma once

#include "editor/document/workspace.h"

#include <QAbstractItemModel>

namespace tumble::editor {

/// The tree of objects, with where each is and how it moves. It follows an edit row by row. Dropping rows
/// moves their objects.
class SceneModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Hidden, Locked, Position, Velocity, ColumnCount };

    SceneModel(Workspace& workspace, QObject* parent);

    /// Invalid for an id that the scene does not have, or that the search leaves out.
    QModelIndex indexOf(const std::string& id) const;
    const std::string& idAt(const QModelIndex& index) const { return nodeAt(index).id; }
    void reload();
    /// Says whether rows came, went or moved. Their data changes with every step too, so a view repaints by itself.
    bool follow(const scene::ChangeSet& changes);

    /// Keeps the objects that match, and those above them.
    void search(const QString& text);
    bool isSearching() const { return !words_.isEmpty(); }
    /// Whether each word of the search is in the object's name, id or kind.
    bool matches(const scene::Object& object) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override { return {"application/x-tumble-ids"}; }
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    struct Node {
        std::string id;
        double order = 0.0;
        Node* parent = nullptr;
        std::vector<Node*> children;
    };

    static int rowFor(const Node& parent, double order, const std::string& id);
    const Node& nodeAt(const QModelIndex& index) const;
    /// Null when the search leaves it out.
    Node* grow(const scene::Object& object, Node* parent);
    void forget(const Node& node);
    std::vector<std::string> idsIn(const QMimeData& data) const;
    QString motionText(const std::string& id, int column) const;

    Workspace& workspace_;
    QStringList words_;
    std::unordered_map<std::string, Node> nodes_; // the root has the empty id
};

} // namespace tumble::editor
