package org.meshc.runtime.lab.imperfect;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/**
 * The crosstalk of a device whose states join its ports in different ways. A path is open if it carries within 20 dB of the most
 * that its input gives any port in any state. Crosstalk is the power along a path that is closed, but open in another state,
 * over that along an open path with the same input or output.
 */
public final class SwitchCrosstalk {
    private static final double OPEN = Decibels.toRatio(-20);

    /** Below this share, a path carries only rounding errors. */
    private static final double DARK = 1e-15;

    private final List<Circuit> states;
    private final int[] ports;

    /** By state and path. The path from the port with index `in` to that with `out` is {@code out × ports + in}. */
    private final List<BitSet> open = new ArrayList<>();

    private final BitSet everOpen = new BitSet();

    /** Takes the ideal states, and the ports that are in use. */
    public SwitchCrosstalk(List<Circuit> states, int[] ports) {
        this.states = states;
        this.ports = ports;
        List<double[]> ideal = states.stream().map(this::powers).toList();
        double[] most = new double[ports.length];
        ideal.forEach(powers -> IntStream.range(0, powers.length)
                .forEach(path -> most[input(path)] = Math.max(most[input(path)], powers[path])));
        for (double[] powers : ideal) {
            BitSet own = new BitSet();
            IntStream.range(0, powers.length)
                    .filter(path -> powers[path] > Math.max(DARK, OPEN * most[input(path)]))
                    .forEach(own::set);
            open.add(own);
            everOpen.or(own);
        }
    }

    private int input(int path) {
        return path % ports.length;
    }

    private int output(int path) {
        return path / ports.length;
    }

    private double[] powers(Circuit circuit) {
        double[] field = new Transfer(circuit, ports, ports).at(circuit.layout().workingWavelength());
        return IntStream.range(0, field.length / 2)
                .mapToDouble(path -> field[2 * path] * field[2 * path] + field[2 * path + 1] * field[2 * path + 1])
                .toArray();
    }

    /** Whether some state has a closed path beside an open one. */
    public boolean isSwitch() {
        return IntStream.range(0, states.size())
                .anyMatch(state -> worstDb(state, states.get(state)).isPresent());
    }

    /** The worst crosstalk of one state on the chips of the {@link Yield}, in dB. Empty if it has no closed path beside an open one. */
    public OptionalDouble worstDb(int state, Imperfections imperfections, Seed repeat) {
        IntFunction<ImperfectChip> chips = ImperfectChip.series(states.get(state), imperfections, repeat);
        return Parallel.map(
                        imperfections.chips(),
                        number -> worstDb(state, chips.apply(number).drifted().circuit()))
                .stream()
                .flatMapToDouble(OptionalDouble::stream)
                .max();
    }

    private OptionalDouble worstDb(int state, Circuit chip) {
        double[] powers = powers(chip);
        BitSet own = open.get(state);
        return everOpen.stream()
                .filter(path -> !own.get(path))
                .boxed()
                .flatMapToDouble(closed -> own.stream()
                        .filter(path -> input(path) == input(closed) || output(path) == output(closed))
                        .mapToDouble(path -> powers[closed] / powers[path]))
                .max()
                .stream()
                .map(Decibels::ofRatio)
                .findAny();
    }
}
