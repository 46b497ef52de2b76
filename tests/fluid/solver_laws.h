#pragma once

#include "physics/fluid/particle_solver.h"

#include <QObject>

namespace tumble::test {

/// What every particle solver must obey. A subclass says which solver.
class SolverLaws : public QObject {
    Q_OBJECT

protected:
    /// The same solver for the whole class, because a GPU one takes seconds to compile on a software rasteriser.
    virtual fluid::ParticleSolver& solver() = 0;

    /// The solver, emptied, with these settings and one block.
    fluid::ParticleSolver& start(const fluid::Settings& settings, const fluid::Block& block,
                                 std::span<const fluid::Solid> solids = {});

private slots:
    void blockHasOneParticlePerCell();
    void blockLeavesOutSolidsAndOtherFluid();
    void ownersSurviveSortingAndCanBeRemoved();
    void freeFallKeepsShapeAndGainsGT();
    void forceFieldsPullBlowAndThrowDrops();
    void collidingBlocksKeepTheirMomentum();
    void stillWaterKeepsItsVolumeAndRests();
    void damBreakFollowsMartinAndMoyce();
    void dropRestsOneRadiusAboveEveryShape();
    void dropBouncesByItsRestitution();
    void dropSlidesByCoulombsLaw();
    void shearDecaysAtTheRateOfItsViscosity();
    void movingTurningCupDoesNotLeak();
    void fastWaterDoesNotCrossAThinWall();
    void waterStaysOutOfHundredsOfSolids();
    void crushedWaterDoesNotExplode();
    void restoredStateRepeatsBitForBit();

    // In exchange_laws.cpp.
    void pressureIsHydrostaticAndLiftsByArchimedes();
    void aGaugeBearsTheWaterAndChangesNothing();
    void aBodyIsToldHowItLiesInTheWater();
    void waterAndABodyShareTheirMomentum();
    void pressureDoesNotRollARoundLogThatTumbles();
    void honeyRunsDownAWallAsSlowlyAsNusseltSays();
    void honeyHoldsOnToAWall();
    void viscosityLeavesARigidTurnAlone();
    void aThickLiquidThatIsCrushedComesToRest();
    void metersCountAndDrainsTakeWhatIsAdded();
    void aDamperLimitsABurstAndLeavesAStreamAlone();
    void dropOscillatesWithRayleighsPeriod();
    void vorticityKeepsAnEddyGoing();
    void sandStandsAtItsAngleOfRepose();
    void sandThatSlumpsOnIceKeepsItsAngularMomentum();
};

} // namespace tumble::test
