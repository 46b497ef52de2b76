#include "editor/dialogs/model_links.h"

#include "core/engine/linked_files.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tumble::editor {
namespace {

/// Most edits do not, and must not cost a walk through the scene.
bool changesNeeds(const scene::ObjectChange& change)
{
    const scene::Object none;
    const scene::Object& before = change.before ? *change.before : none;
    const scene::Object& after = change.after ? *change.after : none;
    const auto carrying = [](const scene::Object& object) {
        return std::pair(object.parent, object.body ? std::optional(object.body->type) : std::nullopt);
    };
    const std::vector<assets::ModelSource> models = engine::modelsOf(after);
    return engine::modelsOf(before) != models || engine::picturesOf(before) != engine::picturesOf(after) ||
           (!models.empty() && before.shape != after.shape) ||
           (change.before && change.after && carrying(before) != carrying(after));
}

} // namespace

ModelLinks::ModelLinks(Workspace& workspace, QWidget* parent) : QFrame(parent), workspace_(workspace), text_(new QLabel)
{
    setObjectName("modelLinks");
    text_->setObjectName("missingModels");
    text_->setTextFormat(Qt::PlainText);
    text_->setWordWrap(true);
    auto* button = new QPushButton(tr("Locate…"));
    button->setObjectName("locate");
    button->setToolTip(tr("Choose the model where it is now. Others that moved with it are found too."));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(text_, 1);
    row->addWidget(button);
    hide();
    connect(button, &QPushButton::clicked, this, &ModelLinks::locate);
    connect(&workspace, &Workspace::replaced, this, [this] {
        needs_.reset();
        hide();
    });
    connect(&workspace, &Workspace::edited, this, [this](const scene::ChangeSet& changes) {
        needs_ = std::ranges::any_of(changes.edit.objects, changesNeeds) ? nullptr : needs_;
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &ModelLinks::tick);
    timer->start(std::chrono::milliseconds(250));
}

void ModelLinks::tick()
{
    if (looking_) {
        if (!looking_->finishesWithin({})) {
            return;
        }
        take(looking_->take());
        looking_.reset();
    }
    if (!needs_) {
        needs_ = std::make_shared<const FileWatch::Needs>(FileWatch::Needs::of(workspace_.scene()));
    }
    if (needs_->models.empty() && needs_->pictures.empty()) {
        hide();
        return;
    }
    looking_.emplace([watch = watch_, needs = needs_, library = workspace_.library()](
                         const assets::Progress& progress) { return watch->look(needs, *library, progress); });
}

void ModelLinks::take(const FileWatch::News& news)
{
    if (needs_) { // or else the news is of another scene
        missing_ = news.missing;
        const QString first = missing_.empty() ? QString() : toQt(missing_.begin()->filename().string());
        text_->setText(missing_.size() > 1 ? tr("%1 models are missing, among them %2.").arg(missing_.size()).arg(first)
                                           : tr("The model %1 is missing.").arg(first));
        text_->setToolTip(missing_.empty() ? QString() : toQt(missing_.begin()->string()));
        setVisible(!missing_.empty());
    }
    if (!news.changed.empty()) {
        const auto changed = [&news](const std::filesystem::path& file) { return news.changed.contains(file); };
        std::vector<std::string> ids;
        for (const scene::ObjectPtr& object : workspace_.scene().objects()) {
            if (std::ranges::any_of(engine::modelsOf(*object), changed, &assets::ModelSource::file) ||
                std::ranges::any_of(engine::picturesOf(*object), changed)) {
                ids.push_back(object->id);
            }
        }
        workspace_.refresh(ids);
    } else if (news.newHulls) {
        emit workspace_.pictureChanged();
    }
}

void ModelLinks::locate()
{
    const std::filesystem::path lost = *missing_.begin();
    const QString name = toQt(lost.filename().string());
    const QString found = chooseFile(this, FileKind::Model, toQt(lost.string()));
    if (found.isEmpty()) {
        return;
    }
    const scene::Scene& scene = workspace_.scene();
    const scene::Edit edit = engine::relink(scene, engine::relinksLike(scene, lost, found.toStdString()));
    const auto load = [edit, library = workspace_.library()](const assets::Progress& progress) -> Status {
        for (const scene::ObjectChange& change : edit.objects) {
            for (const assets::ModelSource& source : engine::modelsOf(*change.after)) {
                if (const Result<assets::ModelPtr> model = library->assets().model(source, progress); !model) {
                    return model.error();
                }
            }
        }
        return Done{};
    };
    const std::optional<Status> loaded =
        waitWithProgress<Status>(this, tr("Reading %1…").arg(found.section('/', -1)), load);
    if (loaded && !*loaded) {
        showError(this, tr("The model could not be read. The scene is unchanged."), loaded->error().message);
    } else if (loaded && workspace_.submit(edit, tr("Locate %1").arg(name))) {
        hide();
    }
}

} // namespace tumble::editor
