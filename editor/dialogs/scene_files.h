#pragma once

#include "core/engine/examples.h"
#include "editor/dialogs/model_loading.h"
#include "editor/dialogs/reload_offer.h"
#include "editor/document/autosave.h"

namespace tumble::editor {

class Profile;

/// New, Open, Save, reload and recovery, with their questions, and the window's title. A failure leaves the open scene
/// as it was.
class SceneFiles {
public:
    SceneFiles(QWidget* window, Workspace& workspace, Profile& profile);

    /// For the window to place.
    QWidget* reloadOffer() const { return offer_; }
    /// Empty for a scene that has none.
    const QString& file() const { return origin_.file; }
    Autosave& autosave() { return autosave_; }

    /// Offers to save unsaved changes. False when the user would rather keep working.
    bool mayDiscard();

    // These do not ask first.
    void startEmpty();
    bool open(const QString& file);
    bool open(const engine::Example& example);
    /// A scene that has no file of its own.
    bool open(const QString& name, const SceneSource& read) { return load({{}, name}, read); }
    /// Offers the work that a crash left behind: on the file, or with none given on any. True once some is open.
    bool offerRecovery(const QString& file);

    bool chooseAndOpen();
    bool save();
    bool saveAs();
    /// Asks for a folder, and puts a copy of the scene there with all that it needs. The open one stays as it is.
    bool pack();

private:
    bool load(const Origin& origin, const SceneSource& read);
    void reload();
    bool write(const QString& file);
    void setOrigin(const Origin& origin, FileStamp stamp);

    QWidget* window_;
    Workspace& workspace_;
    Profile& profile_;
    ReloadOffer* offer_;
    Autosave autosave_;
    Origin origin_;
};

} // namespace tumble::editor
