#pragma once

#include <QLineEdit>

namespace tumble::editor {

/// A line of text that speaks up only when the user has changed it, and is not overwritten while they type.
class TextField : public QLineEdit {
    Q_OBJECT

public:
    TextField();
    void showText(const QString& text);
    /// Forgets what is being typed.
    virtual void abandon();
    QSize sizeHint() const override { return {40, QLineEdit::sizeHint().height()}; }

signals:
    void entered(const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    QString shown_;
};

} // namespace tumble::editor
