#include "editor/panels/scene_model.h"

#include "editor/document/text.h"
#include "editor/panels/theme.h"
#include "editor/tools/building.h"

#include <QGuiApplication>
#include <QPalette>

namespace tumble::editor {
namespace {

QString iconName(const scene::Object& object)
{
    if (object.shape) {
        return toQt(nameOf(object.shape->type));
    }
    return object.joint    ? "joint"
           : object.fluid  ? "fluid"
           : object.camera ? "camera"
           : object.light  ? "light"
                           : "group";
}

bool changesRows(const scene::ObjectChange& change)
{
    const auto& [before, after] = change;
    return !before || !after || after->parent != before->parent || after->order != before->order;
}

} // namespace

SceneModel::SceneModel(Workspace& workspace, QObject* parent) : QAbstractItemModel(parent), workspace_(workspace)
{
    reload();
}

void SceneModel::reload()
{
    beginResetModel();
    nodes_.clear();
    grow({}, 0.0, nullptr);
    endResetModel();
}

SceneModel::Node* SceneModel::grow(const std::string& id, double order, Node* parent)
{
    Node& node = nodes_[id] = {id, order, parent, {}};
    for (const scene::ObjectPtr& child : workspace_.scene().children(id)) {
        node.children.push_back(grow(child->id, child->order, &node));
    }
    return &node;
}

void SceneModel::forget(const Node& node)
{
    for (const Node* child : node.children) {
        forget(*child);
    }
    nodes_.erase(nodes_.find(node.id));
}

void SceneModel::follow(const scene::ChangeSet& changes)
{
    // A view does work for each row that comes or goes, so for many it is quicker to start over.
    constexpr int kMostRowByRow = 200;
    if (std::count_if(changes.edit.objects.begin(), changes.edit.objects.end(), changesRows) > kMostRowByRow) {
        reload();
        return;
    }
    for (const scene::ObjectChange& change : changes.edit.objects) {
        if (const QModelIndex index = changesRows(change) ? indexOf(change.id()) : QModelIndex(); index.isValid()) {
            const Node& node = nodeAt(index);
            beginRemoveRows(index.parent(), index.row(), index.row());
            node.parent->children.erase(node.parent->children.begin() + index.row());
            forget(node);
            endRemoveRows();
        }
    }
    // An object whose parent has no row yet gets its own along with the parent.
    for (const auto& [before, after] : changes.edit.objects) {
        if (const QModelIndex index = after ? indexOf(after->id) : QModelIndex(); index.isValid()) {
            emit dataChanged(index, index);
        } else if (after && nodes_.contains(after->parent)) {
            Node& parent = nodes_.at(after->parent);
            const int row = rowFor(parent, after->order, after->id);
            beginInsertRows(indexOf(parent.id), row, row);
            parent.children.insert(parent.children.begin() + row, grow(after->id, after->order, &parent));
            endInsertRows();
        }
    }
}

int SceneModel::rowFor(const Node& parent, double order, const std::string& id)
{
    const auto comesFirst = [&](const Node* node) { return std::tie(node->order, node->id) < std::tie(order, id); };
    const std::vector<Node*>& rows = parent.children;
    return static_cast<int>(std::partition_point(rows.begin(), rows.end(), comesFirst) - rows.begin());
}

const SceneModel::Node& SceneModel::nodeAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<const Node*>(index.constInternalPointer()) : nodes_.at({});
}

QModelIndex SceneModel::indexOf(const std::string& id) const
{
    const auto found = nodes_.find(id);
    if (id.empty() || found == nodes_.end()) {
        return {};
    }
    const Node& node = found->second;
    return createIndex(rowFor(*node.parent, node.order, id), Name, &node);
}

QModelIndex SceneModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex SceneModel::parent(const QModelIndex& index) const
{
    return index.isValid() ? indexOf(nodeAt(index).parent->id) : QModelIndex();
}

int SceneModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > Name ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

QString SceneModel::motionText(const std::string& id, int column) const
{
    const scene::Scene& scene = workspace_.scene();
    const engine::SimFramePtr frame = workspace_.moment().frame;
    const std::optional<engine::Motion> motion = frame ? frame->motion(scene, id) : std::nullopt;
    const std::optional<scene::Joint>& joint = scene.find(id)->joint;
    // A pivot travels with its bodies. A rod or a spring has no one place but its object's.
    const bool pivots = joint && joint->type != scene::JointType::Distance && joint->type != scene::JointType::Spring;
    const physics::JointState* pivot = frame && pivots && !motion ? frame->joint(id) : nullptr;
    if (column == Position && pivot) {
        return fixed(pivot->frameA.position);
    }
    if (column == Position) {
        return fixed(motion ? motion->pose.position : scene.placement(id).pose.position);
    }
    const std::optional<scene::Body>& body = scene.find(id)->body;
    if (!body || body->type == scene::BodyType::Static) {
        return {};
    }
    return motion && motion->asleep ? tr("asleep") : fixed(motion ? motion->velocity : body->velocity);
}

QVariant SceneModel::data(const QModelIndex& index, int role) const
{
    const scene::ObjectPtr object = workspace_.scene().find(idAt(index));
    if (!object) {
        return {};
    }
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole) {
        return index.column() == Name ? toQt(object->label()) : motionText(object->id, index.column());
    }
    if (role == Qt::DecorationRole && index.column() == Name) {
        return icon(iconName(*object));
    }
    if (role == Qt::ForegroundRole && index.column() != Name) {
        return QGuiApplication::palette().placeholderText();
    }
    return {};
}

QVariant SceneModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) {
        return {};
    }
    return section == Name ? tr("Object") : section == Position ? tr("Position, m") : tr("Velocity, m/s");
}

} // namespace tumble::editor
