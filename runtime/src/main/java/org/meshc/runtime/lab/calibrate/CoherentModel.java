package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.lab.drive.Couplers;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/** The readings that one estimate predicts, interference included, and their slopes by each of its values. */
final class CoherentModel {
    private static final int LANES = 32;

    /** Takes one reading. The slopes are valid during the call. */
    @FunctionalInterface
    interface Listener {
        void hear(int frame, int output, double[] slopes);
    }

    /** Takes one reading's field, whose square is in watts, and the part of it that passes each heater, as real, imaginary pairs. */
    @FunctionalInterface
    interface Tracer {
        void follow(int frame, int output, double[] field, double[] arms);
    }

    private final MeasuredSweep sweep;
    private final Rig rig;
    private final Estimate estimate;
    private final Heaters heaters;
    private final Crosstalk crosstalk;
    private final Crosstalk neighbours;
    private final Circuit chip;
    private final Plan plan;

    /** The couplers whose imbalance is fitted. One that sends all its light one way is a plain guide or crossing. */
    private final int[] splitting;

    CoherentModel(MeasuredSweep sweep, Estimate estimate) {
        this.sweep = sweep;
        this.estimate = estimate;
        rig = sweep.rig();
        heaters = rig.heaters();
        crosstalk = estimate.crosstalk(sweep.table());
        neighbours = new Crosstalk(heaters, heater -> new ThermalCoupling(0, 1, Map.of()));
        double furtherLossDb = -Decibels.ofRatio(Math.exp(estimate.values[estimate.transmission()]));
        chip = Couplers.unbalanced(
                rig.open().rebuilt(index -> lossier(rig.wiring().part(index), furtherLossDb)),
                coupler -> estimate.values[estimate.imbalance(coupler)]);
        Couplers couplers = rig.couplers();
        splitting = IntStream.range(0, couplers.count())
                .filter(coupler -> couplers.coupling(coupler) > 0 && couplers.coupling(coupler) < 1)
                .toArray();
        plan = Plan.everywhere(
                SignalFlow.of(chip),
                IntStream.range(0, chip.wiring().ports()).map(rig::launched).toArray());
    }

    private static Part lossier(Part part, double furtherDb) {
        return part.kind() == Part.Kind.CELL ? part.with(part.guide().lossier(furtherDb)) : part;
    }

    /** The watts {@code [port][frame]}. */
    double[][] watts() {
        double[][] watts = new double[chip.wiring().ports()][sweep.frames()];
        List<int[]> blocks = blocks(IntStream.range(0, sweep.frames()).toArray());
        Parallel.forEach(blocks.size(), index -> {
            int[] frames = blocks.get(index);
            Solver solver = factored(frames);
            for (int lane = 0; lane < frames.length; lane++) {
                int input = sweep.inputs()[frames[lane]];
                if (lane == 0 || input != sweep.inputs()[frames[lane - 1]]) {
                    solver.launch(rig.launched(input));
                }
                for (int output : rig.outputsFrom(input)) {
                    double real = solver.real(rig.arriving(output))[lane];
                    double imaginary = solver.imaginary(rig.arriving(output))[lane];
                    watts[output][frames[lane]] = estimate.scale(input, output) * (real * real + imaginary * imaginary);
                }
            }
        });
        return watts;
    }

    /** Cuts frames into runs that one solver takes at once. */
    static List<int[]> blocks(int[] frames) {
        return IntStream.range(0, (frames.length + LANES - 1) / LANES)
                .mapToObj(block ->
                        Arrays.copyOfRange(frames, block * LANES, Math.min(frames.length, (block + 1) * LANES)))
                .toList();
    }

    private Solver factored(int[] frames) {
        Solver solver = new Solver(plan, frames.length);
        solver.factor(
                Arrays.stream(frames)
                        .mapToObj(frame -> new Scattering(
                                chip.with(heaters.settings(estimate.phases(sweep.drives()[frame], crosstalk)))))
                        .toList(),
                rig.wavelength());
        return solver;
    }

    /** Gives the slopes of each reading in one block of frames, by the adjoint method. */
    void differentiate(int[] frames, Listener listener) {
        Solver solver = factored(frames);
        List<Sensitivities.Variable> variables = Stream.concat(
                        IntStream.range(0, heaters.count()).mapToObj(heaters::variable),
                        Arrays.stream(splitting).mapToObj(rig.couplers()::variable))
                .toList();
        Sensitivities sensitivities = new Sensitivities(solver, variables);
        double[][] own = new double[frames.length][];
        double[][] fromNeighbours = new double[frames.length][heaters.count()];
        for (int lane = 0; lane < frames.length; lane++) {
            double[] phases = estimate.ownPhases(sweep.drives()[frames[lane]]);
            own[lane] = phases;
            Arrays.setAll(fromNeighbours[lane], heater -> neighbours.onto(heater, phases));
        }
        double[] slopes = new double[estimate.values.length];
        double[][] byVariable = new double[frames.length][variables.size()];
        for (int input : inputsOf(frames)) {
            sensitivities.launch(rig.launched(input));
            for (int output : rig.outputsFrom(input)) {
                double scale = estimate.scale(input, output);
                double[][] field = {solver.real(rig.arriving(output)), solver.imaginary(rig.arriving(output))};
                sensitivities.observe(rig.arriving(output));
                for (int variable = 0; variable < variables.size(); variable++) {
                    double[][] slope = sensitivities.byVariable(variable);
                    for (int lane = 0; lane < frames.length; lane++) {
                        byVariable[lane][variable] = 2 * scale * overlap(field, slope, lane);
                    }
                }
                double[] byTransmission = new double[frames.length];
                for (int cell = 0; cell < chip.wiring().cells(); cell++) {
                    double[][] slope = sensitivities.byGuide(cell);
                    Arrays.setAll(byTransmission, lane -> byTransmission[lane] + scale * overlap(field, slope, lane));
                }
                for (int lane = 0; lane < frames.length; lane++) {
                    int frame = frames[lane];
                    if (sweep.inputs()[frame] == input) {
                        Arrays.fill(slopes, 0);
                        slopes[estimate.input(input)] = scale * overlap(field, field, lane);
                        slopes[estimate.output(output)] = slopes[estimate.input(input)];
                        slopes[estimate.transmission()] = byTransmission[lane];
                        for (int index = 0; index < splitting.length; index++) {
                            slopes[estimate.imbalance(splitting[index])] = byVariable[lane][heaters.count() + index];
                        }
                        chain(
                                Arrays.copyOf(byVariable[lane], heaters.count()),
                                frame,
                                own[lane],
                                fromNeighbours[lane],
                                slopes);
                        listener.hear(frame, output, slopes);
                    }
                }
            }
        }
    }

    /** Gives the light by way of each arm, for each reading in one block of frames. */
    void trace(int[] frames, Tracer tracer) {
        Solver solver = factored(frames);
        Sensitivities sensitivities = new Sensitivities(
                solver,
                IntStream.range(0, heaters.count()).mapToObj(heaters::variable).toList());
        double[][] arms = new double[frames.length][2 * heaters.count()];
        for (int input : inputsOf(frames)) {
            sensitivities.launch(rig.launched(input));
            for (int output : rig.outputsFrom(input)) {
                double root = Math.sqrt(estimate.scale(input, output));
                int wave = rig.arriving(output);
                sensitivities.observe(wave);
                for (int heater = 0; heater < heaters.count(); heater++) {
                    double[][] slope = sensitivities.byVariable(heater);
                    for (int lane = 0; lane < frames.length; lane++) {
                        arms[lane][2 * heater] = root * slope[1][lane];
                        arms[lane][2 * heater + 1] = -root * slope[0][lane];
                    }
                }
                for (int lane = 0; lane < frames.length; lane++) {
                    if (sweep.inputs()[frames[lane]] == input) {
                        double[] field = {root * solver.real(wave)[lane], root * solver.imaginary(wave)[lane]};
                        tracer.follow(frames[lane], output, field, arms[lane]);
                    }
                }
            }
        }
    }

    private int[] inputsOf(int[] frames) {
        return Arrays.stream(frames)
                .map(frame -> sweep.inputs()[frame])
                .distinct()
                .toArray();
    }

    /** The real part of one field's conjugate times another. */
    private static double overlap(double[][] one, double[][] other, int lane) {
        return one[0][lane] * other[0][lane] + one[1][lane] * other[1][lane];
    }

    /** Takes the slopes by each heater's phase on to the values that make those phases. */
    private void chain(double[] byPhase, int frame, double[] own, double[] fromNeighbours, double[] slopes) {
        double[] byOwn = crosstalk.pullBack(byPhase);
        for (int heater = 0; heater < own.length; heater++) {
            slopes[estimate.phase(heater)] = byPhase[heater];
            slopes[estimate.gain(heater)] = byOwn[heater] * sweep.drives()[frame][heater];
            slopes[estimate.neighbour()] += byPhase[heater] * fromNeighbours[heater];
            if (heaters.isOnCell(heater)) {
                slopes[estimate.twin()] += byPhase[heater] * own[heater ^ 1];
            }
        }
    }
}
