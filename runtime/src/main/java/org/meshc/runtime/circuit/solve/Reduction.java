package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/**
 * A circuit cut open at the cells of its arms, so that a data row costs a small product and not a solve. This is the
 * structure of the cut, which serves every state of the free cells; {@link #respond} fills in the numbers. Immutable.
 */
public final class Reduction {
    /**
     * One way through an arm's cell that light from a laser can take towards a detector.
     *
     * @param arm the index in {@link Layout#arms()}
     * @param number among the wiring's passages
     */
    record ArmPassage(int arm, int number, int arriving, int leaving, boolean isCross) {}

    final Layout layout;
    final List<ArmPassage> passages;

    /** The detectors, and then the entrance of each passage. */
    final int[] sinks;

    private final SignalFlow cut;
    private final Network network;
    private final boolean returning;
    private final boolean bypassed;
    private final boolean linear;
    private final Scattering standing;

    /** By line. */
    final int[] firstChannels;

    final int channels;

    /** {@code [line][detector]}: the watts that a field of magnitude 1 stands for. */
    final double[][] unitWatts;

    /** {@code [line][passage]}: the loss and propagation of the passage's cell. */
    final Complex_F64[][] throughputs;

    public Reduction(Circuit circuit) {
        layout = circuit.layout();
        Wiring wiring = circuit.wiring();
        int[] lasers = SignalFlow.launchedByLasers(layout);
        int[] detectors = SignalFlow.arrivingAtDetectors(layout);
        SignalFlow whole = SignalFlow.possible(circuit);
        passages = passages(whole, whole.between(lasers, detectors), layout.arms());

        cut = whole.without(layout.arms());
        int[] leaving = passages.stream().mapToInt(ArmPassage::leaving).toArray();
        int[] arriving = passages.stream().mapToInt(ArmPassage::arriving).toArray();
        sinks = concat(detectors, arriving);

        network = new Network(cut, concat(lasers, leaving), sinks, false);
        returning = !cut.between(leaving, arriving).isEmpty();
        bypassed = !cut.between(lasers, detectors).isEmpty();
        boolean balanced = layout.encoders().stream()
                .allMatch(cell -> wiring.part(cell).model().equals(Cell.BALANCED));
        linear = !returning && balanced && passages.stream().allMatch(ArmPassage::isCross);
        standing = new Scattering(circuit);
        int lines = layout.lasers().size();
        firstChannels = new int[lines];
        unitWatts = new double[lines][detectors.length];
        throughputs = new Complex_F64[lines][passages.size()];
        Map<Double, Integer> wavelengthIndices = new HashMap<>();
        for (int line = 0; line < lines; line++) {
            Laser laser = layout.lasers().get(line);
            firstChannels[line] = detectors.length
                    * wavelengthIndices.computeIfAbsent(laser.wavelength(), unseen -> wavelengthIndices.size());
            Arrays.setAll(
                    unitWatts[line],
                    at -> laser.deliveredWatts()
                            * layout.couplingEfficiency(layout.detectors().get(at)));
            Arrays.setAll(throughputs[line], at -> factor(wiring.guideAt(leaving[at]), laser.wavelength()));
        }
        channels = detectors.length * wavelengthIndices.size();
    }

    private static Complex_F64 factor(Guide guide, double wavelength) {
        double amplitude = Decibels.amplitudeAfter(guide.lossDb());
        double phase = guide.phase(wavelength);
        return new Complex_F64(amplitude * Math.cos(phase), amplitude * Math.sin(phase));
    }

    private static List<ArmPassage> passages(SignalFlow flow, BitSet lit, List<Integer> arms) {
        Wiring wiring = flow.wiring();
        List<ArmPassage> found = new ArrayList<>();
        for (int arm = 0; arm < arms.size(); arm++) {
            for (int number :
                    wiring.terminalsOf(arms.get(arm)).flatMap(flow::feeding).toArray()) {
                int leaving = flow.fed(number);
                if (lit.get(leaving) && lit.get(flow.feeder(number))) {
                    int side =
                            wiring.terminal(wiring.passages().entrance(number)).side();
                    boolean crosses = side != wiring.terminal(leaving).side();
                    found.add(new ArmPassage(arm, number, flow.feeder(number), leaving, crosses));
                }
            }
        }
        return List.copyOf(found);
    }

    private static int[] concat(int[] first, int[] second) {
        return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }

    double[] lineWavelengths() {
        return layout.lasers().stream().mapToDouble(Laser::wavelength).toArray();
    }

    /** A plan that keeps every wave, as derivatives need. */
    Plan planForDerivatives() {
        return Plan.between(cut, network.sources, sinks);
    }

    /** Whether light that has left an arm can pass through an arm again on its way to a detector. */
    public boolean lightReturns() {
        return returning;
    }

    /** The encoders whose unused light, on the bar path, can reach a detector. */
    public List<Integer> leakingEncoders() {
        List<Integer> arms = layout.arms();
        return passages.stream()
                .filter(passage -> !passage.isCross())
                .map(passage -> arms.get(passage.arm()))
                .distinct()
                .toList();
    }

    /** The encoders whose value cannot change any reading. */
    public List<Integer> idleEncoders() {
        BitSet busy = new BitSet();
        passages.forEach(passage -> busy.set(passage.arm()));
        return IntStream.range(0, layout.encoders().size())
                .filter(arm -> !busy.get(arm))
                .mapToObj(layout.encoders()::get)
                .toList();
    }

    /** Whether each detector's field is a linear function of the inputs, which {@link Response#mixing} then gives. */
    public boolean isLinear() {
        return linear;
    }

    /** Whether unmodulated light reaches a detector: by a reference arm, or past every encoder. */
    public boolean hasReference() {
        return bypassed || !layout.references().isEmpty();
    }

    /** The encoders, then the references, then one more for light that reaches a detector past them all. */
    public int arms() {
        return layout.encoders().size() + layout.references().size() + (bypassed ? 1 : 0);
    }

    /** Solves for a circuit that differs from the one that was cut in its free cells alone. */
    public Response respond(Circuit circuit) {
        ReducedLine[] lines = new ReducedLine[layout.lasers().size()];
        Scattering scattering = new Scattering(standing, circuit);
        Arrays.setAll(lines, line -> new ReducedLine(this, line, scattering));
        if (lines.length > 0) {
            Sweep sweep = network.sweep(scattering, lineWavelengths(), 0);
            Solution solution = sweep.solutions().get();
            for (int block = 0; block < sweep.blocks(); block++) {
                int first = block * sweep.lanes();
                measure(solution, Arrays.copyOfRange(lines, first, first + sweep.factor(solution, block)));
            }
        }
        return new Response(this, List.of(lines));
    }

    /** The same for several circuits. At one wavelength they share the lanes, and cost little more than one. */
    public List<Response> respond(List<Circuit> circuits) {
        if (layout.lasers().size() != 1) {
            return Parallel.map(circuits.size(), index -> respond(circuits.get(index)));
        }
        Laser laser = layout.lasers().get(0);
        List<Response> responses = new ArrayList<>();
        int lanes = Solver.lanesFor(network.plan(), circuits.size(), 0);
        for (int first = 0; first < circuits.size(); first += lanes) {
            List<Circuit> block = circuits.subList(first, Math.min(first + lanes, circuits.size()));
            List<Scattering> states =
                    block.stream().map(each -> new Scattering(standing, each)).toList();
            ReducedLine[] lines = new ReducedLine[states.size()];
            Arrays.setAll(lines, lane -> new ReducedLine(this, 0, states.get(lane)));
            Solver solver = new Solver(network.plan(), states.size());
            solver.factor(states, laser.wavelength());
            measure(solver, lines);
            Arrays.stream(lines).forEach(line -> responses.add(new Response(this, List.of(line))));
        }
        return responses;
    }

    private void measure(Solution solution, ReducedLine[] block) {
        for (int passage = 0; passage < passages.size(); passage++) {
            solution.launch(passages.get(passage).leaving());
            for (int lane = 0; lane < block.length; lane++) {
                block[lane].record(passage, solution, sinks, lane);
            }
        }
        for (int lane = 0; lane < block.length; lane++) {
            int port = block[lane].laser.port();
            if (lane == 0 || port != block[lane - 1].laser.port()) {
                solution.launch(SignalFlow.launchedBy(layout.wiring(), port));
            }
            block[lane].record(passages.size(), solution, sinks, lane);
        }
    }
}
