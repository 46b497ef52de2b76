#include "editor/tools/toolbox.h"

#include "core/scene/quantity.h"
#include "editor/document/text.h"
#include "editor/tools/tools.h"

namespace tumble::editor {

Toolbox::Toolbox(Workspace& workspace) : workspace_(workspace)
{
    for (const auto make : {makeSelectTool, makeMoveTool, makeRotateTool, makeScaleTool, makeGrabTool, makeThrowTool,
                            makePokeTool, makeShootTool, makeMeasureTool, makeShapeTool, makeScatterTool, makeArrayTool,
                            makeJointTool, makeRopeTool, makePinTool, makeCutTool}) {
        tools_.push_back(make(workspace, settings));
    }
    // An undo, a deletion or Stop takes away what the gesture began from.
    connect(&workspace, &Workspace::edited, this, &Toolbox::interrupt);
    connect(&workspace, &Workspace::runStateChanged, this, &Toolbox::interrupt);
    connect(&workspace, &Workspace::runStateChanged, this, &Toolbox::changed);
    connect(&workspace, &Workspace::selectionChanged, this, &Toolbox::changed);
    connect(&workspace, &Workspace::replaced, this, [this] {
        interrupt();
        tool().forget();
    });
}

void Toolbox::act(const std::function<void()>& part)
{
    acting_ = true;
    part();
    acting_ = false;
    typed_ = drag_ ? typed_ : QString();
    emit changed();
}

void Toolbox::interrupt()
{
    if (drag_ && !acting_) {
        act([this] { drag_.reset(); });
    }
}

void Toolbox::use(ToolKind kind)
{
    if (kind != kind_) {
        cancel();
        tool().forget();
        kind_ = kind;
    }
    emit changed();
}

void Toolbox::press(const Pointer& pointer)
{
    finish();
    press_ = last_ = pointer;
    down_ = true;
    moved_ = false;
    act([&] { drag_ = tool().press(pointer); });
}

void Toolbox::move(const Pointer& pointer)
{
    constexpr float kSlack = 4.0f; // pixels that a click may slip
    if (!drag_ || !down_) {
        return;
    }
    last_ = pointer;
    moved_ = moved_ || glm::distance(pointer.at, press_.at) > kSlack;
    if (moved_ && typed_.isEmpty()) {
        act([&] { drag_->update(pointer); });
    }
}

void Toolbox::release()
{
    if (!std::exchange(down_, false) || !drag_) {
        return;
    }
    if (moved_ || !typed_.isEmpty()) {
        finish();
    } else {
        act([this] { drag_ = drag_->click() ? std::move(drag_) : nullptr; });
    }
}

bool Toolbox::takes(const QString& text) const
{
    if (!drag_ || !drag_->unit() || text.isEmpty()) {
        return false;
    }
    const QChar first = text.front();
    return typed_.isEmpty() ? first.isDigit() || QStringLiteral("-+.,(").contains(first)
                            : first.isPrint() || first == '\b';
}

void Toolbox::type(const QString& text)
{
    if (!takes(text)) {
        return;
    }
    typed_ = text == "\b" ? typed_.chopped(1) : typed_ + text;
    act([this] {
        if (!typed_.isEmpty()) {
            std::ignore = enterTyped(); // half of a value need not make sense
        } else if (moved_) {
            drag_->update(last_);
        }
    });
}

Status Toolbox::enterTyped()
{
    const Result<double> value = scene::readQuantity(typed_.toStdString(), *drag_->unit());
    if (!value) {
        return value.error();
    }
    constexpr double kLargest = 1e6;
    if (std::abs(*value) > kLargest || !drag_->enter(static_cast<float>(*value))) {
        return Error{"this value is out of range here"};
    }
    return Done{};
}

void Toolbox::finish()
{
    if (!drag_) {
        return;
    }
    act([this] {
        const Status entered = typed_.isEmpty() ? Done{} : enterTyped();
        if (entered && (moved_ || !typed_.isEmpty())) {
            drag_->finish();
        } else {
            drag_->cancel();
        }
        drag_.reset();
        if (!entered) {
            workspace_.report(Severity::Error, entered.error().at('"' + typed_.toStdString() + '"').message);
        }
    });
}

bool Toolbox::cancel()
{
    bool cancelled = true;
    act([&] {
        if (drag_) {
            drag_->cancel();
            drag_.reset();
        } else {
            cancelled = tool().forget();
        }
    });
    return cancelled;
}

Overlay Toolbox::overlay(const Pointer& pointer)
{
    Overlay overlay(pointer.lens);
    if (!drag_) {
        tool().draw(overlay, pointer);
        return overlay;
    }
    drag_->draw(overlay, pointer);
    if (!typed_.isEmpty() || !down_) {
        const QString prompt = typed_.isEmpty() ? tr("type a value") : typed_ + "_";
        const auto isLabel = [](const Overlay::Mark& mark) { return mark.kind == Overlay::Mark::Kind::Label; };
        if (const auto label = std::find_if(overlay.marks.begin(), overlay.marks.end(), isLabel);
            label != overlay.marks.end()) {
            label->text += "\n" + prompt;
        }
    }
    return overlay;
}

QString Toolbox::hint() const
{
    if (drag_ && drag_->unit() && (moved_ || !down_)) {
        const QString unit = toQt(*drag_->unit());
        return (unit.isEmpty() ? tr("Type a number") : tr("Type a value in %1").arg(unit)) +
               tr(" and press Enter.   Esc cancels.");
    }
    return tool().hint();
}

} // namespace tumble::editor
