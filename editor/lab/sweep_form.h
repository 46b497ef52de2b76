#pragma once

#include "core/engine/measure/sweep.h"
#include "editor/document/workspace.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace tumble::editor {

/// The fields that describe a sweep.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Workspace& workspace);

    /// Makes it the first property, with a range around its present value.
    void vary(const std::string& path);
    /// The error says which field is wrong.
    Result<engine::Sweep> sweep() const;

private:
    struct AxisFields {
        QLineEdit* path;
        QLineEdit* from;
        QLineEdit* to;
        QLineEdit* count;
    };

    AxisFields addAxis(QFormLayout& form, const QString& label, const QString& name);
    /// With a menu of properties, or else of quantities.
    QLineEdit* makePathField(const QString& name, bool ofProperties);
    void suggestRange(const AxisFields& axis);
    Result<engine::Axis> read(const AxisFields& axis) const;
    Result<engine::Experiment> readExperiment() const;

    Workspace& workspace_;
    std::array<AxisFields, 2> axes_{};
    QComboBox* over_;
    QLineEdit* measure_;
    QLineEdit* seconds_;
    QLineEdit* from_;
    QLineEdit* until_;
    QComboBox* crossing_;
    QLineEdit* level_;
    QComboBox* goal_;
    QLineEdit* target_;
};

} // namespace tumble::editor
