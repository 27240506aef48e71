package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/** The readings that one estimate predicts, interference included, and their derivatives by the adjoint method. */
final class CoherentModel {
    /** How many frames one solver takes at once. */
    private static final int LANES = 32;

    /** Takes an array about one reading, which is valid during the call, and may add to some sums. */
    @FunctionalInterface
    interface Accumulator {
        void add(int frame, int output, double[] values, double[][] sums);
    }

    private final MeasuredSweep sweep;
    private final Rig rig;
    private final Estimate estimate;
    private final Heaters heaters;
    private final Crosstalk crosstalk;
    private final Circuit chip;
    private final Plan plan;

    CoherentModel(MeasuredSweep sweep, Estimate estimate) {
        this.sweep = sweep;
        this.estimate = estimate;
        rig = sweep.rig();
        heaters = rig.heaters();
        crosstalk = estimate.crosstalk(sweep.table());
        chip = Couplers.unbalanced(
                rig.open.rebuilt(this::withLoss), coupler -> estimate.values()[estimate.imbalance(coupler)]);
        IntStream sources = IntStream.range(0, chip.wiring().ports()).map(rig::launched);
        plan = Plan.everywhere(SignalFlow.of(chip), sources.toArray());
    }

    private Part withLoss(int index) {
        Part part = rig.wiring().part(index);
        return part.kind() == Part.Kind.CELL ? part.with(part.guide().lossier(estimate.cellLossDb())) : part;
    }

    /** The watts {@code [port][frame]}. */
    double[][] watts() {
        double[][] watts = new double[chip.wiring().ports()][sweep.frames()];
        List<int[]> blocks = blocks(1);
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

    /** One frame in so many, cut into runs for one solver. */
    private List<int[]> blocks(int stride) {
        List<int[]> blocks = new ArrayList<>();
        for (int first = 0; first < sweep.frames(); first += LANES * stride) {
            blocks.add(IntStream.iterate(first, frame -> frame < sweep.frames(), frame -> frame + stride)
                    .limit(LANES)
                    .toArray());
        }
        return blocks;
    }

    /** The matrices of the chip's parts in one frame. */
    Scattering scattering(int frame) {
        return new Scattering(chip.with(heaters.settings(estimate.phases(sweep.drives()[frame], crosstalk))));
    }

    private Solver factored(int[] frames) {
        Solver solver = new Solver(plan, frames.length);
        solver.factor(Arrays.stream(frames).mapToObj(this::scattering).toList(), rig.wavelength());
        return solver;
    }

    /** Sums over all readings, given the gradient of each by the estimate's values. */
    double[][] sumOverGradients(int rows, int columns, Accumulator accumulator) {
        Couplers couplers = rig.couplers();
        // A coupler that sends all its light one way is a plain guide or crossing, whose imbalance is not fitted.
        int[] splitting = IntStream.range(0, couplers.count())
                .filter(coupler -> couplers.coupling(coupler) > 0 && couplers.coupling(coupler) < 1)
                .toArray();
        Crosstalk neighbours = new Crosstalk(heaters, heater -> new ThermalCoupling(0, 1, Map.of()));
        double[][] own = Arrays.stream(sweep.drives()).map(estimate::ownPhases).toArray(double[][]::new);
        double[][] fromNeighbours = new double[own.length][heaters.count()];
        IntStream.range(0, own.length)
                .forEach(frame -> Arrays.setAll(fromNeighbours[frame], heater -> neighbours.onto(heater, own[frame])));
        return sumOverFields(1, splitting, rows, columns, (frame, output, pairs, sums) -> {
            int field = pairs.length - 2;
            double[] byVariable = new double[pairs.length / 2];
            Arrays.setAll(byVariable, at -> 2 * (pairs[field] * pairs[2 * at] + pairs[field + 1] * pairs[2 * at + 1]));
            double[] gradient = new double[estimate.values().length];
            gradient[estimate.input(sweep.inputs()[frame])] = byVariable[field / 2] / 2;
            gradient[estimate.output(output)] = byVariable[field / 2] / 2;
            gradient[estimate.transmission()] = byVariable[field / 2 - 1] / 2;
            for (int at = 0; at < splitting.length; at++) {
                gradient[estimate.imbalance(splitting[at])] = byVariable[heaters.count() + at];
            }
            double[] byOwn = crosstalk.pullBack(Arrays.copyOf(byVariable, heaters.count()));
            for (int heater = 0; heater < byOwn.length; heater++) {
                gradient[estimate.phase(heater)] = byVariable[heater];
                gradient[estimate.gain(heater)] = byOwn[heater] * sweep.drives()[frame][heater];
                gradient[estimate.neighbour()] += byVariable[heater] * fromNeighbours[frame][heater];
                gradient[estimate.twin()] += heaters.isOnCell(heater) ? byVariable[heater] * own[frame][heater ^ 1] : 0;
            }
            accumulator.add(frame, output, gradient, sums);
        });
    }

    /**
     * Sums over the readings of one frame in so many, given real, imaginary pairs for each: the derivatives of its field
     * by each heater's phase, by the share of each of these couplers and by the logarithm of the cells' amplitude, and
     * last the field itself, whose square is in watts. The order of the additions does not depend on the threads.
     */
    double[][] sumOverFields(int stride, int[] couplers, int rows, int columns, Accumulator accumulator) {
        List<Sensitivities.Variable> variables = new ArrayList<>();
        IntStream.range(0, heaters.count()).mapToObj(heaters::variable).forEach(variables::add);
        Arrays.stream(couplers).mapToObj(rig.couplers()::variable).forEach(variables::add);
        List<int[]> blocks = blocks(stride);
        double[][] total = new double[rows][columns];
        Parallel.stream(
                blocks.size(),
                () -> new double[rows][columns],
                (sums, block) -> addBlock(blocks.get(block), variables, accumulator, sums),
                sums -> IntStream.range(0, rows).forEach(row -> Vectors.addScaled(total[row], 1, sums[row])));
        return total;
    }

    /** Overwrites the sums with those of one block, and returns them. */
    private double[][] addBlock(
            int[] frames, List<Sensitivities.Variable> variables, Accumulator accumulator, double[][] sums) {
        Arrays.stream(sums).forEach(row -> Arrays.fill(row, 0));
        Solver solver = factored(frames);
        Sensitivities sensitivities = new Sensitivities(solver, variables);
        int count = variables.size();
        IntStream inputs = Arrays.stream(frames).map(frame -> sweep.inputs()[frame]);
        for (int input : inputs.distinct().toArray()) {
            sensitivities.launch(rig.launched(input));
            for (int output : rig.outputsFrom(input)) {
                int wave = rig.arriving(output);
                double root = Math.sqrt(estimate.scale(input, output));
                double[][] pairs = new double[frames.length][2 * (count + 2)];
                addTo(pairs, count + 1, root, solver.real(wave), solver.imaginary(wave));
                sensitivities.observe(wave);
                for (int variable = 0; variable < count; variable++) {
                    addTo(pairs, variable, root, sensitivities.byVariable(variable));
                }
                for (int cell = 0; cell < chip.wiring().cells(); cell++) {
                    addTo(pairs, count, root, sensitivities.byGuide(cell));
                }
                for (int lane = 0; lane < frames.length; lane++) {
                    if (sweep.inputs()[frames[lane]] == input) {
                        accumulator.add(frames[lane], output, pairs[lane], sums);
                    }
                }
            }
        }
        return sums;
    }

    /** Adds a multiple of each lane's real and imaginary part to one of its pairs. */
    private static void addTo(double[][] pairs, int pair, double factor, double[]... parts) {
        for (int lane = 0; lane < pairs.length; lane++) {
            pairs[lane][2 * pair] += factor * parts[0][lane];
            pairs[lane][2 * pair + 1] += factor * parts[1][lane];
        }
    }
}
