package org.meshc.runtime.freespace.bench;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.math.Seed;

/**
 * A bench with all that a repeat draws and training changes.
 *
 * @param values what each element of the chain {@linkplain Element#draw draws}
 */
public record BenchState(Bench bench, List<double[]> values, BenchErrors errors) {
    /** As one repeat starts. */
    public static BenchState drawn(Bench bench, Seed repeat) {
        List<Element> chain = bench.chain();
        return new BenchState(
                bench,
                IntStream.range(0, chain.size())
                        .mapToObj(index -> chain.get(index)
                                .draw(
                                        index == 0
                                                ? repeat
                                                : repeat.split("elements").split(index)))
                        .toList(),
                BenchErrors.NONE);
    }

    /** The same values on a bench that has the same elements. */
    public BenchState on(Bench other) {
        return new BenchState(other, values, errors);
    }

    public BenchState with(BenchErrors others) {
        return new BenchState(bench, values, others);
    }

    /** What each modulator shows, in the order of the chain. */
    public List<Display> displays() {
        return Modulator.among(bench.chain()).entrySet().stream()
                .map(each -> Display.of(each.getValue(), values.get(each.getKey())))
                .toList();
    }

    /** The phases that the mask at this place in the chain really has, in [0, 2π) and row by row. */
    public double[] phases(int index) {
        return Arrays.stream(values.get(index))
                .map(Objects.requireNonNull(PhaseMask.among(bench.chain()).get(index))::shown)
                .toArray();
    }

    /** Equal for states that give equal light. */
    public Object key() {
        return List.of(bench, values.stream().map(DoubleBuffer::wrap).toList(), errors);
    }
}
