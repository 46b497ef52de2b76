#pragma once

#include "editor/panels/text_field.h"

#include <optional>

namespace tumble::editor {

/// A click starts typing, and a sideways drag scrubs. Esc takes a drag back.
class NumberField : public TextField {
    Q_OBJECT

public:
    NumberField();
    /// Also lets go of a drag.
    void abandon() override;
    /// What is painted while it is not being typed in: a number is rounded and squeezed to fit, and never cut.
    QString fittedText() const;

signals:
    /// From where the drag began. With Shift a pixel counts a tenth, and with Ctrl ten.
    void scrubbed(double pixels);
    void scrubEnded(bool kept);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void endScrub(bool kept);
    QRect textArea() const;

    std::optional<int> lastX_;       // while a press that did not find it typing is down
    std::optional<double> scrubbed_; // once that press has moved
};

} // namespace tumble::editor
