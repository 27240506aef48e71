package org.meshc.runtime.circuit.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;

/** Reads the depth of each line off the solved spectrum, so that it is that of the dip which a plot shows. */
final class LineDepths {
    /** The light around a line is read at so many places to each side, over half a free spectral range. */
    private static final int PROBES = 4;

    /** Where lines overlap, their dip is looked for in so many steps from the first to the last. */
    private static final int STEPS = 32;

    /** In parts times wavelengths times paths. Lines past it get no depth. */
    private static final double MAX_PROBING = 3e7;

    /** The wavelengths at which a dip's bottom is looked for, and those of the light around it. */
    private record Probes(double[] inside, double[] around, int lines) {
        DoubleStream all() {
            return DoubleStream.concat(Arrays.stream(inside), Arrays.stream(around));
        }

        int size() {
            return inside.length + around.length;
        }
    }

    private LineDepths() {}

    static List<Resonance> added(Circuit circuit, List<Resonance> found, List<Spectrum.PortPair> paths) {
        double room = MAX_PROBING / (circuit.wiring().parts().size() + 20.0 * paths.size());
        Deque<Probes> probed = new ArrayDeque<>();
        for (Resonance resonance : found) {
            for (int line = 0; line < resonance.lines().size() && room > 0; line++) {
                probed.add(probes(resonance, line));
                room -= probed.getLast().size();
            }
        }
        if (probed.isEmpty()) {
            return found;
        }
        double[] wavelengths = probed.stream()
                .flatMapToDouble(Probes::all)
                .map(circuit.wiring().range()::clamp)
                .toArray();
        List<Spectrum.Sample[]> samples = new ArrayList<>();
        new Spectrum(circuit, paths).sweep(wavelengths, block -> List.of(block.samples()), samples::addAll);
        List<Resonance> resonances = new ArrayList<>();
        int next = 0;
        for (Resonance resonance : found) {
            List<Resonance.Line> lines = new ArrayList<>(resonance.lines());
            for (int index = 0; index < lines.size() && !probed.isEmpty(); index++) {
                Resonance.Line line = lines.get(index);
                Probes probes = probed.remove();
                Optional<Resonance.Depth> depth = depth(probes, samples.subList(next, next + probes.size()), paths);
                lines.set(index, new Resonance.Line(line.wavelength(), line.width(), line.roundTripLossDb(), depth));
                next += probes.size();
            }
            resonances.add(new Resonance(
                    resonance.loop(), resonance.centre(), resonance.roundTripLossDb(), lines, resonance.complete()));
        }
        return resonances;
    }

    private static Probes probes(Resonance resonance, int index) {
        List<Resonance.Line> lines = resonance.lines();
        Resonance.Line line = lines.get(index);
        // The lines of one lossy ring are wider than their spacing, and yet each has a dip of its own.
        double reach = Math.min(line.width(), resonance.freeSpectralRange() / 4);
        IntPredicate overlaps = other -> other >= 0
                && other < lines.size()
                && Math.abs(lines.get(other).wavelength() - line.wavelength())
                        < Math.min(reach, lines.get(other).width());
        int before =
                (int) IntStream.iterate(index - 1, overlaps, other -> other - 1).count();
        int after =
                (int) IntStream.iterate(index + 1, overlaps, other -> other + 1).count();
        double first = lines.get(index - before).wavelength();
        double last = lines.get(index + after).wavelength();
        double frequency = Guide.angularFrequency((first + last) / 2);
        double step = Math.min(Math.PI / resonance.loop().delay(), frequency / 4) / PROBES;
        return new Probes(
                IntStream.rangeClosed(0, first < last ? STEPS : 0)
                        .mapToDouble(at -> first + (last - first) * at / STEPS)
                        .toArray(),
                IntStream.rangeClosed(-PROBES, PROBES)
                        .filter(at -> at != 0)
                        .mapToDouble(at -> Guide.angularFrequency(frequency + at * step))
                        .toArray(),
                before + 1 + after);
    }

    /** On the path whose power the line changes most. Of a dip and a peak that are equal, the dip is taken. */
    private static Optional<Resonance.Depth> depth(
            Probes probes, List<Spectrum.Sample[]> samples, List<Spectrum.PortPair> paths) {
        Optional<Resonance.Depth> strongest = Optional.empty();
        double maxChange = 0;
        for (int path = 0; path < paths.size(); path++) {
            DoubleSummaryStatistics inside = powersDb(samples.subList(0, probes.inside.length), path);
            DoubleSummaryStatistics all = powersDb(samples, path);
            for (boolean dip : new boolean[] {true, false}) {
                double level = dip ? all.getMax() : all.getMin();
                double at = dip ? inside.getMin() : inside.getMax();
                double change = Math.abs(Decibels.toRatio(level) - Decibels.toRatio(at)) * (dip ? 1.001 : 1);
                if (change > maxChange && Math.abs(level - at) > 1e-6) {
                    maxChange = change;
                    strongest = Optional.of(new Resonance.Depth(paths.get(path), level - at, probes.lines));
                }
            }
        }
        return strongest;
    }

    private static DoubleSummaryStatistics powersDb(List<Spectrum.Sample[]> samples, int path) {
        return samples.stream().mapToDouble(probe -> probe[path].powerDb()).summaryStatistics();
    }
}
