package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.StrongComponents;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;

/**
 * Light as if it did not interfere: powers add at every cell. Over frames whose common phases are spread round the
 * circle this is the mean reading, and it depends on the cells' couplings alone. Arrays run over the frames, so that the
 * loops vectorise.
 */
final class IncoherentModel {
    /** Each call starts from the last one's solution, so a few sweeps keep up with the fit. */
    private static final int SWEEPS = 6;

    /** Speckle is seldom this many times its mean. What is brighter counts no more, so that a miswired port cannot dominate. */
    private static final double MAX_SPECKLE = 8;

    /** {@code [cell][frame]}: the share that crosses. The fit sets it. */
    final double[][] couplings;

    /** {@code [wave][frame]}: the power, for 1 at the frame's input. */
    final double[][] powers;

    /** {@code [wave][frame]}: the derivative of the misfit by the power in each wave. */
    final double[][] adjoints;

    private final MeasuredSweep sweep;
    private final Wiring wiring;
    private final SignalFlow flow;
    private final int cells;
    private final int[] order;
    private final int sweeps;

    /** {@code [passage][frame]}. Those of a cell are its rows of the couplings and the bars. */
    private final double[][] shares;

    private final double[][] bars;
    private final double[][] launched;
    private final double[][] misfits;

    IncoherentModel(MeasuredSweep sweep) {
        Rig rig = sweep.rig();
        int waves = rig.wiring().terminals();
        this.sweep = sweep;
        wiring = rig.wiring();
        flow = rig.flow;
        cells = rig.wiring().cells();
        List<int[]> groups = StrongComponents.of(
                flow,
                flow.downstream(Arrays.stream(rig.inputs()).map(rig::launched).toArray()));
        order = groups.stream().flatMapToInt(Arrays::stream).toArray();
        sweeps = groups.stream().anyMatch(group -> StrongComponents.isLoop(flow, group)) ? SWEEPS : 1;
        couplings = new double[cells][sweep.frames()];
        bars = new double[cells][sweep.frames()];
        powers = new double[waves][sweep.frames()];
        adjoints = new double[waves][sweep.frames()];
        launched = new double[waves][sweep.frames()];
        misfits = new double[waves][sweep.frames()];
        shares = new double[wiring.passages().count()][];
        Scattering scattering = new Scattering(rig.open);
        for (int passage = 0; passage < shares.length; passage++) {
            int part = wiring.partOf(wiring.passages().exit(passage));
            if (part < cells) {
                shares[passage] = crosses(passage) ? couplings[part] : bars[part];
            } else {
                shares[passage] = new double[sweep.frames()];
                Arrays.fill(shares[passage], scattering.share(passage));
            }
        }
        for (int frame = 0; frame < sweep.frames(); frame++) {
            launched[rig.launched(sweep.inputs()[frame])][frame] = 1;
        }
    }

    /** Solves for the powers and their adjoints, and adds the derivatives by the ports' scales and the loss to the gradient. */
    void solve(Estimate estimate, double[] gradient) {
        for (int cell = 0; cell < cells; cell++) {
            for (int frame = 0; frame < sweep.frames(); frame++) {
                bars[cell][frame] = 1 - couplings[cell][frame];
            }
        }
        double[] passed = new double[wiring.parts().size()];
        Arrays.setAll(passed, part -> passed(part, estimate));
        for (int sweep = 0; sweep < sweeps; sweep++) {
            propagate(passed);
        }
        compare(estimate, gradient);
        for (int sweep = 0; sweep < sweeps; sweep++) {
            propagateAdjoint(passed);
        }
        for (int wave = 0; wiring.partOf(wave) < cells; wave++) {
            gradient[estimate.transmission()] += Vectors.dot(adjoints[wave], powers[wave]);
        }
    }

    /** The share of the power that a part does not lose. */
    double passed(int part, Estimate estimate) {
        double declared = Decibels.toRatio(-wiring.part(part).guide().lossDb());
        return part < cells ? Math.min(1, declared * Math.exp(estimate.values()[estimate.transmission()])) : declared;
    }

    /** Whether a passage changes sides. */
    boolean crosses(int passage) {
        return wiring.terminal(wiring.passages().entrance(passage)).side()
                != wiring.terminal(wiring.passages().exit(passage)).side();
    }

    private void propagate(double[] passed) {
        for (int wave : order) {
            System.arraycopy(launched[wave], 0, powers[wave], 0, sweep.frames());
            for (int passage : flow.before(wave)) {
                int feeder = flow.feeder(passage);
                if (feeder != SignalFlow.NONE) {
                    addProducts(powers[wave], powers[feeder], shares[passage], passed[wiring.partOf(wave)]);
                }
            }
        }
    }

    private void propagateAdjoint(double[] passed) {
        for (int index = order.length - 1; index >= 0; index--) {
            int wave = order[index];
            System.arraycopy(misfits[wave], 0, adjoints[wave], 0, sweep.frames());
            for (int passage : flow.after(wave)) {
                int fed = flow.fed(passage);
                if (fed != SignalFlow.NONE) {
                    addProducts(adjoints[wave], adjoints[fed], shares[passage], passed[wiring.partOf(fed)]);
                }
            }
        }
    }

    /** Speckle scatters a reading by as much as its mean, so each misfit is weighed by the square of that mean. */
    private void compare(Estimate estimate, double[] gradient) {
        double noise = 3 * sweep.rig().floorWatts;
        for (int frame = 0; frame < sweep.frames(); frame++) {
            int input = sweep.inputs()[frame];
            for (int output : sweep.outputs(frame)) {
                int wave = sweep.rig().arriving(output);
                double scale = estimate.scale(input, output);
                double mean = scale * powers[wave][frame];
                double read = Math.min(sweep.watts()[output][frame], MAX_SPECKLE * (mean + noise));
                double derivative = (mean - read) / (mean * mean + noise * noise);
                misfits[wave][frame] = derivative * scale;
                gradient[estimate.input(input)] += derivative * mean;
                gradient[estimate.output(output)] += derivative * mean;
            }
        }
    }

    /** The derivative of the misfit by a cell's coupling in each frame, up to the cell's loss. */
    double[] couplingDerivatives(int cell) {
        double[] sums = new double[sweep.frames()];
        for (int wave : wiring.terminalsOf(cell).toArray()) {
            for (int passage : flow.before(wave)) {
                int feeder = flow.feeder(passage);
                if (feeder != SignalFlow.NONE) {
                    addProducts(sums, adjoints[wave], powers[feeder], crosses(passage) ? 1 : -1);
                }
            }
        }
        return sums;
    }

    private static void addProducts(double[] sums, double[] left, double[] right, double factor) {
        for (int frame = 0; frame < sums.length; frame++) {
            sums[frame] += factor * left[frame] * right[frame];
        }
    }
}
