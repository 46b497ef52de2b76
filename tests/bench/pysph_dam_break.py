"""The dam break of fluid_bench in PySPH's WCSPH, at the settings of its own 3D dam break example.

Takes the spacing and the seconds to simulate, and prints the wall time per simulated second, without set-up.
"""

import sys
import tempfile
import time

import numpy as np
from pysph.base.kernels import WendlandQuintic
from pysph.base.utils import get_particle_array
from pysph.solver.application import Application
from pysph.sph.integrator import EPECIntegrator
from pysph.sph.scheme import WCSPHScheme

SPACING, SECONDS = map(float, sys.argv[1:3])
COLUMN = np.array([9.0, 6.0, 12.0])
TANK = np.array([30.0, 7.0, 12.0])
SMOOTHING = 1.3 * SPACING
SOUND = 10.0 * np.sqrt(2.0 * 9.81 * COLUMN[1])


def cells(size, border):
    counts = np.floor(size / SPACING + 1e-3).astype(int)
    index = np.indices(counts + 2 * border).reshape(3, -1).T - border
    return index, counts


def particles(name, index):
    x, y, z = ((index + 0.5) * SPACING).T
    return get_particle_array(name=name, x=x, y=y, z=z, h=SMOOTHING, rho=1000.0, m=1000.0 * SPACING**3)


class DamBreak(Application):
    def create_scheme(self):
        return WCSPHScheme(
            ["water"], ["tank"], 3, 1000.0, SOUND, SMOOTHING, 1.3, gy=-9.81, alpha=0.25, hg_correction=True
        )

    def configure_scheme(self):
        step = 0.25 * SMOOTHING / (1.1 * SOUND)
        self.scheme.configure_solver(
            kernel=WendlandQuintic(dim=3), integrator_cls=EPECIntegrator, tf=SECONDS, dt=step, adaptive_timestep=True
        )
        self.marks = []

    def create_particles(self):
        index, counts = cells(TANK, 1)
        outside = ((index < 0) | (index >= counts)).any(axis=1) & (index[:, 1] < counts[1])
        arrays = [particles("water", cells(COLUMN, 0)[0]), particles("tank", index[outside])]
        self.scheme.setup_properties(arrays)
        return arrays

    def pre_step(self, solver):
        self.marks.append((time.perf_counter(), solver.t))


with tempfile.TemporaryDirectory() as folder:
    run = DamBreak()
    run.run(["--quiet", "--disable-output", "--no-openmp", "--directory", folder])
(wall_start, start), (wall_end, end) = run.marks[1], run.marks[-1]
print((wall_end - wall_start) / (end - start))
