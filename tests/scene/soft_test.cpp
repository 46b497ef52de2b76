#include "core/scene/part.h"
#include "core/scene/property_path.h"
#include "tests/scene/scenes.h"

namespace tumble::scene {

/// Cloth and rope in the document: what is refused, and what becomes of their ties.
class SoftTest : public QObject {
    Q_OBJECT

    static Document rigging()
    {
        return documentWith(R"(
            {"id": "boat", "body": {}, "children": [{"id": "mast", "shape": {}}]},
            {"id": "buoy", "shape": {}, "body": {}},
            {"id": "sail", "cloth": {"pins": [[0, 0, "mast"], [1, 0], [2, 0, "buoy"]]}},
            {"id": "line", "rope": {"attachFrom": "boat", "attachTo": "buoy"}})");
    }

    static QString refusalOf(const std::string& objects) { return errorOf(parseScene(sceneWith(objects), "/scenes")); }

    /// What holds each pin, or each end, with bars between.
    static QString holdersOf(const Scene& scene, const std::string& id)
    {
        const Object& object = *scene.find(id);
        if (object.rope) {
            return QString::fromStdString(object.rope->attachFrom + '|' + object.rope->attachTo);
        }
        QStringList holders;
        for (const Pin& pin : object.cloth->pins) {
            holders << pin.body.c_str();
        }
        return holders.join('|');
    }

private slots:
    void aMistakeIsNamedByObjectAndField_data()
    {
        QTest::addColumn<QString>("component");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* component, const char* field, const char* cause) {
            QTest::newRow(component) << component << field << cause;
        };
        row(R"("cloth": {"resolution": [4, 6], "pins": [[4, 0]]})", "cloth.pins", "[0, 0] to [3, 5]");
        row(R"("cloth": {"resolution": [4, 6], "pins": [[0, 6]]})", "cloth.pins", "outside the grid");
        row(R"("cloth": {"pins": [[-1, 0]]})", "cloth.pins", "outside the grid");
        row(R"("cloth": {"pins": [[0, 0], [0.5, 0]]})", "cloth.pins", "pin 2");
        row(R"("cloth": {"pins": [[0, 0, "nobody"]]})", "cloth.pins", "nobody");
        row(R"("cloth": {"resolution": [1001, 2]})", "cloth.resolution", "1000");
        row(R"("cloth": {"resolution": [2, 1]})", "cloth.resolution", "from 2");
        row(R"("cloth": {"pressure": 100})", "cloth.pressure", "closed model");
        row(R"("rope": {"from": [1, 2, 3], "to": [1, 2, 3]})", "rope.length", "no length");
        row(R"("rope": {"length": 0})", "rope.length", "0.0001");
        row(R"("rope": {"segments": 10001})", "rope.segments", "10000");
        row(R"("rope": {"attachTo": "nobody"})", "rope.attachTo", "nobody");
        row(R"("rope": {}, "cloth": {})", "rope", "both");
    }

    void aMistakeIsNamedByObjectAndField()
    {
        QFETCH(QString, component);
        QFETCH(QString, field);
        QFETCH(QString, cause);
        const QString refusal = refusalOf(R"({"id": "thing", )" + component.toStdString() + "}");
        VERIFY_CONTAINS(refusal, "thing." + field + ": ");
        VERIFY_CONTAINS(refusal, cause);
    }

    void theLimitsThemselvesAreAllowedButNotTwice()
    {
        const std::string largest = R"({"id": "a", "cloth": {"resolution": [1000, 1000], "pins": [[999, 999]]}})";
        QCOMPARE(refusalOf(largest), "");
        VERIFY_CONTAINS(refusalOf(largest + R"(, {"id": "b", "rope": {}})"), "b.rope.segments: ");
    }

    void anEditCannotLeaveAPinOutside()
    {
        Document document = rigging();
        const QString before = textOf(document);
        const Result<Edit> edit = editFromAssignment(document.scene(), "sail.cloth.resolution=2,2");
        VERIFY_CONTAINS(errorOf(document.apply(*edit)), "sail.cloth.pins: ");
        QCOMPARE(textOf(document), before);
    }

    void deletingABodyFreesWhatItHeldUntilThatIsUndone()
    {
        Document document = rigging();
        const QString before = textOf(document);
        const Edit edit = removeObjects(document.scene(), {"boat"});
        QCOMPARE(errorOf(document.apply(edit)), "");
        QCOMPARE(holdersOf(document.scene(), "sail"), "|buoy");
        QCOMPARE(holdersOf(document.scene(), "line"), "|buoy");
        QCOMPARE(errorOf(document.apply(edit.inverse())), "");
        QCOMPARE(textOf(document), before);
    }

    void aPasteIsTiedToTheCopiesAndOtherwiseToTheWorld()
    {
        Document document = rigging();
        const Pasted pasted = pasteObjects(document.scene(), copyObjects(document.scene(), {"boat", "sail", "line"}));
        QCOMPARE(errorOf(document.apply(pasted.edit)), "");
        QCOMPARE(holdersOf(document.scene(), "sail2"), "mast2||");
        QCOMPARE(holdersOf(document.scene(), "line2"), "boat2|world");
    }

    void aDuplicateIsTiedToTheCopiesAndOtherwiseToTheOriginals()
    {
        Document document = rigging();
        QCOMPARE(errorOf(document.apply(duplicateObjects(document.scene(), {"boat", "sail", "line"}).edit)), "");
        QCOMPARE(holdersOf(document.scene(), "sail2"), "mast2||buoy");
        QCOMPARE(holdersOf(document.scene(), "line2"), "boat2|buoy");
    }
};

TUMBLE_TEST(SoftTest)

} // namespace tumble::scene

#include "soft_test.moc"
