#include "editor/panels/scene_model.h"

#include "editor/document/arranging.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"
#include "editor/tools/building.h"

#include <QGuiApplication>
#include <QMimeData>
#include <QPalette>

namespace tumble::editor {
namespace {

QString iconName(const scene::Object& object)
{
    if (object.shape) {
        return toQt(nameOf(object.shape->type));
    }
    if (object.field) {
        return toQt(nameOf(object.field->type));
    }
    if (object.isPlumbing()) {
        return object.emitter ? "emitter" : object.drain ? "drain" : "meter";
    }
    return object.joint    ? "joint"
           : object.cloth  ? (object.cloth->pressure ? "balloon" : "cloth")
           : object.rope   ? "rope"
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

bool changesLabel(const scene::ObjectChange& change)
{
    const auto& [before, after] = change;
    return changesRows(change) || before->name != after->name || iconName(*before) != iconName(*after);
}

QVariant markData(const scene::Scene& scene, const scene::Object& object, bool hiding, int role)
{
    const bool own = hiding ? object.hidden : object.locked;
    if (role == Qt::DecorationRole) {
        const bool holds = hiding ? scene.isHidden(object.id) : scene.isLocked(object.id);
        const QString mark = hiding ? (holds ? "hidden" : "shown") : (holds ? "locked" : "unlocked");
        return own ? icon(mark) : faintIcon(mark);
    }
    if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole) {
        return hiding ? (own ? SceneModel::tr("Hidden") : SceneModel::tr("Click to hide"))
                      : (own ? SceneModel::tr("Locked") : SceneModel::tr("Click to lock"));
    }
    return {};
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
    nodes_.reserve(workspace_.scene().size());
    grow({}, nullptr);
    endResetModel();
}

void SceneModel::search(const QString& text)
{
    words_ = text.split(' ', Qt::SkipEmptyParts);
    reload();
}

bool SceneModel::matches(const scene::Object& object) const
{
    const QString kind = iconName(object) + (object.joint ? ' ' + toQt(nameOf(object.joint->type)) : "");
    const QString text = toQt(object.name + ' ' + object.id) + ' ' + kind;
    return std::all_of(words_.begin(), words_.end(),
                       [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

SceneModel::Node* SceneModel::grow(const scene::Object& object, Node* parent)
{
    Node& node = nodes_[object.id] = {object.id, object.order, parent, {}};
    for (const scene::ObjectPtr& child : workspace_.scene().children(object.id)) {
        if (Node* grown = grow(*child, &node)) {
            node.children.push_back(grown);
        }
    }
    if (isSearching() && parent && node.children.empty() && !matches(object)) {
        nodes_.erase(object.id);
        return nullptr;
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

bool SceneModel::follow(const scene::ChangeSet& changes)
{
    // A view does work for each row that comes or goes, so for many it is quicker to start over.
    constexpr int kMostRowByRow = 200;
    const auto labels = std::count_if(changes.edit.objects.begin(), changes.edit.objects.end(), changesLabel);
    const auto rows = std::count_if(changes.edit.objects.begin(), changes.edit.objects.end(), changesRows);
    if (labels == 0) {
        return false;
    }
    if (rows > kMostRowByRow || isSearching()) {
        reload();
        return true;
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
        if (after && !nodes_.contains(after->id) && nodes_.contains(after->parent)) {
            Node& parent = nodes_.at(after->parent);
            const int row = rowFor(parent, after->order, after->id);
            beginInsertRows(indexOf(parent.id), row, row);
            parent.children.insert(parent.children.begin() + row, grow(*after, &parent));
            endInsertRows();
        }
    }
    return rows > 0;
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
    if (index.column() == Hidden || index.column() == Locked) {
        return markData(workspace_.scene(), *object, index.column() == Hidden, role);
    }
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole || role == Qt::EditRole) {
        return index.column() == Name ? toQt(object->label()) : motionText(object->id, index.column());
    }
    if (role == Qt::DecorationRole && index.column() == Name) {
        return icon(iconName(*object));
    }
    if (role == Qt::ForegroundRole &&
        (index.column() != Name || workspace_.scene().isHidden(object->id) || !matches(*object))) {
        return QGuiApplication::palette().placeholderText();
    }
    return {};
}

QVariant SceneModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) {
        return {};
    }
    const std::array<QString, ColumnCount> titles{tr("Object"), {}, {}, tr("Position, m"), tr("Velocity, m/s")};
    return titles.at(section);
}

Qt::ItemFlags SceneModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags row = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled;
    return !index.isValid() ? Qt::ItemIsDropEnabled : index.column() == Name ? row | Qt::ItemIsEditable : row;
}

bool SceneModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || index.column() != Name) {
        return false;
    }
    const std::string id = idAt(index);
    const std::string name = value.toString().trimmed().toStdString();
    return workspace_.setValue(id + ".name", name == id ? "" : name);
}

QMimeData* SceneModel::mimeData(const QModelIndexList& indexes) const
{
    QByteArray ids;
    for (const QModelIndex& index : indexes) {
        if (index.column() == Name) {
            ids += QByteArray::fromStdString(idAt(index)) + '.'; // no id has a dot
        }
    }
    auto* data = new QMimeData;
    data->setData(mimeTypes().front(), ids);
    return data;
}

std::vector<std::string> SceneModel::idsIn(const QMimeData& data) const
{
    std::vector<std::string> ids;
    for (const QByteArray& id : data.data(mimeTypes().front()).split('.')) {
        if (workspace_.scene().find(id.toStdString())) {
            ids.push_back(id.toStdString());
        }
    }
    return ids;
}

bool SceneModel::canDropMimeData(const QMimeData* data, Qt::DropAction, int, int, const QModelIndex& parent) const
{
    const std::vector<std::string> ids = idsIn(*data);
    const Node* above = &nodeAt(parent);
    while (above && std::find(ids.begin(), ids.end(), above->id) == ids.end()) {
        above = above->parent;
    }
    return !ids.empty() && !above; // nothing goes inside itself
}

bool SceneModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                              const QModelIndex& parent)
{
    const Node& holder = nodeAt(parent);
    const std::string next = row >= 0 && row < std::ssize(holder.children) ? holder.children[row]->id : "";
    return canDropMimeData(data, action, row, column, parent) &&
           moveUnder(workspace_, idsIn(*data), std::string(holder.id), next);
}

} // namespace tumble::editor
