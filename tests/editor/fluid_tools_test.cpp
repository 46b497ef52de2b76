#include "editor/tools/fluid_building.h"
#include "tests/editor/hand.h"

namespace tumble::editor {

/// What the Add menu makes for fluid. These open no window.
class FluidToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aNewTapFillsANewTankThroughANewMeter()
    {
        Hand hand({});
        hand.workspace.simulation().setParticleDevice(engine::ParticleDevice::Cpu);
        const Site site = hand.camera.site();
        addTank(hand.workspace, site);
        addEmitter(hand.workspace, site);
        const scene::Emitter tap = *hand.selected().emitter;
        addMeter(hand.workspace, site);
        QCOMPARE(hand.selected().parent, std::string("tap"));
        QCOMPARE(hand.undoSteps(), 3);
        hand.run(120);
        const engine::SimFrame& frame = *hand.workspace.moment().frame;
        const double flow = kPi * tap.radius * tap.radius * tap.speed;
        VERIFY_NEAR(frame.flows.at("meter").flow, flow, 0.1 * flow);
        QVERIFY(frame.particles->bounds.min.y > hand.built("tank_floor").position.y);
        QVERIFY(frame.particles->bounds.max.x < hand.built("tank_right").position.x);
        QCOMPARE(hand.reports.join('\n'), QString());
    }

    void aNewDrainGoesUnderWhatMovesToTheBottomOfTheTank()
    {
        Hand hand("{'id': 'crate', 'position': [0, 2, 0], 'shape': {}, 'body': {}},"
                  "{'id': 'bottom', 'position': [0, 0.1, 0], 'shape': {'size': [9, 0.2, 9]}}");
        addDrain(hand.workspace, {});
        VERIFY_NEAR(hand.selected().position.y, 0.2, 1e-3);
    }

    void aNewDrainTakesWhatANewTapPours()
    {
        Hand hand({});
        addDrain(hand.workspace, hand.camera.site());
        addEmitter(hand.workspace, hand.camera.site());
        hand.run(180);
        const engine::SimFrame& frame = *hand.workspace.moment().frame;
        QVERIFY(frame.flows.at("drain").flow > 0.9f * frame.flows.at("tap").flow && frame.flows.at("tap").flow > 0.0f);
    }
};

TUMBLE_TEST(FluidToolsTest)

} // namespace tumble::editor

#include "fluid_tools_test.moc"
