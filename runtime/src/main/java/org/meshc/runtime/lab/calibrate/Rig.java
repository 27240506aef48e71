package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.lab.drive.Couplers;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.math.Decibels;

/** A chip on the bench: which ports can be lit and read, at what wavelength, and above what noise. Immutable. */
public final class Rig {
    /** The floor of a program that declares no detector. */
    private static final double USUAL_FLOOR_DBM = -35;

    /** The chip with all its cells half open. */
    final Circuit open;

    /** Every path that some state opens. */
    final SignalFlow flow;

    /** The rms noise of the noisiest detector. */
    final double floorWatts;

    private final int[][] outputs;
    private final int[] inputs;

    /** @param purposeBuilt whether lasers and detectors are part of the hardware, and so cannot change places */
    public Rig(Layout layout, boolean purposeBuilt) {
        Wiring wiring = layout.wiring();
        Settings halves = Settings.atRest(wiring);
        IntStream.range(0, wiring.cells()).forEach(cell -> halves.set(cell, Phases.tunable(0.5, 0)));
        open = new Circuit(layout, halves);
        flow = SignalFlow.of(open);
        DoubleStream floors = layout.detectors().stream().mapToDouble(Detector::floorWatts);
        floorWatts = floors.max().orElse(Decibels.watts(USUAL_FLOOR_DBM));
        Set<Integer> unlit = new HashSet<>(layout.chip().unusablePorts());
        Set<Integer> unread = new HashSet<>(unlit);
        if (purposeBuilt) {
            layout.detectors().forEach(detector -> unlit.add(detector.port()));
            layout.lasers().forEach(laser -> unread.add(laser.port()));
        }
        outputs = new int[wiring.ports()][];
        Arrays.setAll(outputs, port -> unlit.contains(port) ? new int[0] : reached(port, unread));
        inputs = IntStream.range(0, wiring.ports())
                .filter(port -> outputs[port].length > 0)
                .toArray();
    }

    private int[] reached(int input, Set<Integer> unread) {
        BitSet lit = flow.downstream(launched(input));
        IntStream read = IntStream.range(0, wiring().ports()).filter(port -> port != input && !unread.contains(port));
        return read.filter(port -> arriving(port) != SignalFlow.NONE && lit.get(arriving(port)))
                .toArray();
    }

    public Wiring wiring() {
        return open.wiring();
    }

    public Heaters heaters() {
        return new Heaters(wiring());
    }

    public Couplers couplers() {
        return new Couplers(wiring());
    }

    public double wavelength() {
        return open.layout().workingWavelength();
    }

    int launched(int port) {
        return SignalFlow.launchedBy(wiring(), port);
    }

    int arriving(int port) {
        return SignalFlow.arrivingAt(wiring(), port);
    }

    /** Whether light from one port can be read at another. */
    boolean joins(int input, int output) {
        return Arrays.binarySearch(outputs[input], output) >= 0;
    }

    /** The ports that can be lit, in order. */
    public int[] inputs() {
        return inputs;
    }

    /** The ports that light from this one can be read at, in order. */
    public int[] outputsFrom(int input) {
        return outputs[input];
    }

    public int[] outputs() {
        return Arrays.stream(outputs)
                .flatMapToInt(Arrays::stream)
                .distinct()
                .sorted()
                .toArray();
    }

    public List<String> channels() {
        return Arrays.stream(outputs()).mapToObj(PowerTable::channel).toList();
    }

    /** How many pairs of an input and an output there are. */
    public int routes() {
        return Arrays.stream(outputs).mapToInt(ports -> ports.length).sum();
    }
}
