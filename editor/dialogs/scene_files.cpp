#include "editor/dialogs/scene_files.h"

#include "core/base/file.h"
#include "core/engine/packing.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/profile.h"
#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/theme.h"

#include <QAbstractButton>
#include <QDir>
#include <QMessageBox>

namespace tumble::editor {
namespace {

using Answer = std::pair<QMessageBox::StandardButton, QString>; // with no text, the button keeps its own

/// The first answer is the default.
int ask(QWidget* window, const QString& question, std::initializer_list<Answer> answers)
{
    QMessageBox box(QMessageBox::NoIcon, "Tumble", question, QMessageBox::NoButton, window);
    box.setTextFormat(Qt::PlainText);
    box.setIconPixmap(icon("warning").pixmap({40, 40}, window->devicePixelRatio()));
    for (const auto& [button, text] : answers) {
        box.addButton(button);
        if (!text.isEmpty()) {
            box.button(button)->setText(text);
        }
    }
    box.setDefaultButton(answers.begin()->first);
    return box.exec();
}

Origin originOf(const QString& file)
{
    const QFileInfo info(file);
    return {info.absoluteFilePath(), info.completeBaseName()};
}

SceneSource sourceOf(const QString& file)
{
    return [file] { return scene::loadScene(file.toStdString()); };
}

} // namespace

SceneFiles::SceneFiles(QWidget* window, Workspace& workspace, Profile& profile)
    : window_(window), workspace_(workspace), profile_(profile), offer_(new ReloadOffer(window)),
      autosave_(workspace, profile.recoveryFolder())
{
    QObject::connect(&workspace.history(), &QUndoStack::cleanChanged, window,
                     [window](bool clean) { window->setWindowModified(!clean); });
    QObject::connect(offer_, &ReloadOffer::accepted, &autosave_, [this] { reload(); });
    QObject::connect(offer_, &ReloadOffer::diverged, &workspace.history(), &QUndoStack::resetClean);
    setOrigin({{}, Workspace::tr("Untitled")}, {});
}

bool SceneFiles::mayDiscard()
{
    finishTyping();
    if (workspace_.history().isClean()) {
        return true;
    }
    const int answer = ask(window_, Workspace::tr("Save the changes to %1?").arg(origin_.name),
                           {{QMessageBox::Save, {}}, {QMessageBox::Discard, {}}, {QMessageBox::Cancel, {}}});
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void SceneFiles::startEmpty()
{
    workspace_.replace({});
    setOrigin({{}, Workspace::tr("Untitled")}, {});
}

bool SceneFiles::open(const QString& file)
{
    return load(originOf(file), sourceOf(file));
}

bool SceneFiles::open(const engine::Example& example)
{
    return load({{}, toQt(example.title)}, [example, folder = profile_.examplesFolder().toStdString()] {
        return engine::loadExample(example, folder);
    });
}

bool SceneFiles::chooseAndOpen()
{
    const QString near = origin_.file.isEmpty() ? profile_.recentFiles().value(0) : origin_.file;
    const QString file = chooseFile(window_, FileKind::Scene, near);
    return !file.isEmpty() && open(file);
}

bool SceneFiles::offerRecovery(const QString& file)
{
    for (Leftover& leftover : autosave_.leftovers()) {
        if (!file.isEmpty() && leftover.origin.file != originOf(file).file) {
            continue;
        }
        const QString question =
            Workspace::tr("Tumble did not close properly. Recover the unsaved changes to “%1”, from %2?")
                .arg(leftover.origin.name, QLocale().toString(leftover.written, "d MMMM, HH:mm"));
        const int answer = ask(window_, question,
                               {{QMessageBox::Open, Workspace::tr("Recover")},
                                {QMessageBox::Discard, Workspace::tr("Discard")},
                                {QMessageBox::Cancel, Workspace::tr("Not Now")}});
        if (answer == QMessageBox::Discard) {
            leftover.discard();
        } else if (answer == QMessageBox::Open && load(leftover.origin, sourceOf(leftover.copy))) {
            autosave_.adopt(std::move(leftover));
            workspace_.history().resetClean();
            return true;
        }
    }
    return false;
}

bool SceneFiles::load(const Origin& origin, const SceneSource& read)
{
    const FileStamp stamp = FileStamp::of(origin.file.toStdString());
    std::optional<scene::LoadedScene> loaded =
        readScene(window_, workspace_, origin.file.isEmpty() ? origin.name : origin.file, read);
    if (!loaded) {
        return false;
    }
    workspace_.replace(std::move(loaded->document));
    setOrigin(origin, stamp);
    for (const std::string& warning : loaded->warnings) {
        workspace_.report(Severity::Warning, warning);
    }
    return true;
}

void SceneFiles::reload()
{
    const FileStamp stamp = FileStamp::of(origin_.file.toStdString());
    const std::optional<scene::LoadedScene> loaded =
        readScene(window_, workspace_, origin_.file, sourceOf(origin_.file));
    if (!loaded || !workspace_.submit(scene::matchScene(workspace_.scene(), loaded->document.scene()),
                                      Workspace::tr("Reload %1").arg(origin_.name))) {
        return;
    }
    workspace_.history().setClean();
    setOrigin(origin_, stamp);
    workspace_.clearProblems();
    for (const std::string& warning : loaded->warnings) {
        workspace_.report(Severity::Warning, warning);
    }
}

bool SceneFiles::save()
{
    if (origin_.file.isEmpty()) {
        return saveAs();
    }
    const QString question = Workspace::tr("Another program has changed %1. Save over its version?").arg(origin_.file);
    return (!offer_->isPending() ||
            ask(window_, question, {{QMessageBox::Cancel, {}}, {QMessageBox::Save, {}}}) == QMessageBox::Save) &&
           write(origin_.file);
}

bool SceneFiles::saveAs()
{
    const QString file = chooseSaveFile(window_, origin_.file.isEmpty() ? origin_.name + ".tumble" : origin_.file);
    return !file.isEmpty() && write(file);
}

bool SceneFiles::pack()
{
    finishTyping();
    const QString folder = chooseFolder(window_, Workspace::tr("Pack into a Folder"), QFileInfo(origin_.file).path());
    const QString file = QDir(folder).filePath(QString(origin_.name).replace('/', '-') + ".tumble");
    if (folder.isEmpty() ||
        (QFileInfo::exists(file) &&
         ask(window_, Workspace::tr("%1 exists already. Replace it?").arg(file),
             {{QMessageBox::Cancel, {}}, {QMessageBox::Save, Workspace::tr("Replace")}}) != QMessageBox::Save)) {
        return false;
    }
    const std::optional<Result<engine::Packed>> packed = waitWithProgress<Result<engine::Packed>>(
        window_, Workspace::tr("Packing %1…").arg(origin_.name),
        [file, scene = std::make_shared<scene::Scene>(workspace_.scene())](const assets::Progress& progress) {
            return engine::packScene(*scene, file.toStdString(), progress);
        });
    if (packed && !*packed) {
        showError(window_, Workspace::tr("The scene could not be packed."), packed->error().message);
    }
    if (!packed || !*packed) {
        return false;
    }
    const auto& [count, missing] = **packed;
    QString text =
        Workspace::tr("%1 is packed into %2, with %3.")
            .arg(origin_.name, folder, count == 1 ? Workspace::tr("1 file") : Workspace::tr("%1 files").arg(count));
    text += missing.empty() ? QString() : Workspace::tr("\n\nLeft out, since they are missing:");
    for (std::size_t i = 0; i < std::min<std::size_t>(missing.size(), 11); ++i) {
        text += '\n' + (i < 10 ? toQt(missing[i].string()) : "…");
    }
    QMessageBox box(QMessageBox::NoIcon, "Tumble", text, QMessageBox::Ok, window_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return true;
}

bool SceneFiles::write(const QString& file)
{
    const Origin origin = originOf(file);
    const std::filesystem::path path = origin.file.toStdString();
    const std::optional<std::string> text =
        waitFor<std::string>(window_, Workspace::tr("Saving %1…").arg(origin.name),
                             [path, scene = std::make_shared<scene::Scene>(workspace_.scene())] {
                                 return scene::sceneText(*scene, path.parent_path());
                             });
    if (!text) {
        return false;
    }
    if (const Status saved = writeFileAtomically(path, *text); !saved) {
        showError(window_, Workspace::tr("The scene could not be saved."), saved.error().message);
        return false;
    }
    workspace_.history().setClean();
    setOrigin(origin, FileStamp::of(origin.file.toStdString()));
    return true;
}

void SceneFiles::setOrigin(const Origin& origin, FileStamp stamp)
{
    origin_ = origin;
    window_->setWindowTitle(origin.name + "[*] – Tumble");
    autosave_.setOrigin(origin);
    offer_->watch(origin.file, stamp);
    if (!origin.file.isEmpty()) {
        profile_.noteRecent(origin.file);
    }
}

} // namespace tumble::editor
