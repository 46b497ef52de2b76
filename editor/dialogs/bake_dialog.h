#pragma once

#include "editor/dialogs/background.h"
#include "editor/dialogs/slice_view.h"
#include "editor/dialogs/surface_view.h"
#include "editor/document/workspace.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLayout;
class QProgressBar;
class QPushButton;
class QSlider;

namespace tumble::editor {

class Readout;

/// Bakes a mesh object's distance field off the window's thread. Accepting sets its `sdf` as one undo step, and a run
/// then finds the field in the library.
class BakeDialog : public QDialog {
    Q_OBJECT

public:
    BakeDialog(QWidget* window, Workspace& workspace, scene::ObjectPtr object, assets::ModelPtr model,
               scene::Sdf first);
    void accept() override;

private:
    struct Baked {
        assets::BakePtr bake;
        SurfaceView::MeshPtr zeroSurface;
    };

    QLayout* makeSettings(scene::Sdf first);
    QLayout* makePreview();
    /// None while the typed resolution is out of range.
    std::optional<scene::Sdf> settings() const;
    assets::BakeOptions optionsFor(scene::Sdf sdf) const;
    void showFacts(int resolution);
    void discard();
    void start();
    void poll();
    void bakeForThinWalls();
    void showState();
    void showSlice(bool centered);

    Workspace& workspace_;
    scene::ObjectPtr object_;
    assets::ModelPtr model_;
    engine::FieldFrame frame_;
    SurfaceView::MeshPtr mesh_; // in that frame
    std::optional<Background<Result<Baked>>> task_;
    assets::BakePtr bake_;

    QComboBox* resolution_ = nullptr;
    QComboBox* mode_ = nullptr;
    Readout* facts_ = nullptr;
    QPushButton* start_ = nullptr;
    QProgressBar* progress_ = nullptr;
    QLabel* remarks_ = nullptr;
    QPushButton* remedy_ = nullptr;
    SurfaceView* surface_ = nullptr;
    QComboBox* shown_ = nullptr;
    SliceView* slice_ = nullptr;
    QComboBox* axis_ = nullptr;
    QSlider* layer_ = nullptr;
    QPushButton* accept_ = nullptr;
};

/// Opens the dialog on the selected model, or on the scene's only one.
void bakeSelectedModel(QWidget* window, Workspace& workspace);

} // namespace tumble::editor
