#pragma once

#include "core/base/math.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;

namespace tumble::editor {

/// A few labelled fields above Cancel and a button that goes ahead. A field's `name` is its object name.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* window, const QString& title);

    QComboBox* addChoice(const char* name, const QString& label, const QStringList& choices);
    QDoubleSpinBox* addNumber(const char* name, const QString& label, const QString& unit, glm::dvec2 range,
                              double value, int decimals);
    /// The fields so far begin as they were last accepted in this window.
    void keepAnswers();
    void addNote(const QString& text);
    /// Adds the buttons and waits for the user, so call it once. False when they cancel.
    bool ask(const QString& verb);

private:
    QFormLayout* form_;
};

} // namespace tumble::editor
