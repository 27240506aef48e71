package org.meshc.runtime.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.solve.Lanes;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.signal.LinkTaps.Beam;
import org.meshc.runtime.signal.LinkTaps.Route;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Parallel;

/**
 * The watts that a link's detectors report for a drive, by overlap-save. Each block is modulated, convolved with each route,
 * squared, given its noise and filtered. Only the change from the drive's first value is convolved, so the light starts in its
 * steady state. Blocks do not depend on each other, and memory does not grow with their number.
 */
public final class OverlapSave {
    private static final int USUAL_BLOCK = 1 << 12;
    /** Routes that begin within so many steps of each other share the transform of their input. */
    private static final int SHARED_STEPS = 1024;

    /** The steps at which the detectors are read: so many, from the first on. */
    public record Clock(long first, int stride, int count) {}

    /** Consecutive readings, of which each detector's array holds {@code count}. They are valid until the block is emitted. */
    public record Block(int first, int count, double[][] watts) {}

    /** A modulator's factor, so many steps ago. */
    private record Input(ElectroOpticModulator modulator, long delay) {}

    private record Product(Input input, Lanes[] spectrum) {}

    /** One line at one detector, with its field at the drive's first value. */
    private record Sum(Complex_F64 steady, List<Product> products) {}

    /** @param noiseGain the factor that gives white noise the same rms after the filter as before it */
    private record Filter(Lanes[] spectrum, double noiseGain) {}

    private final List<Detector> detectors;
    private final LongToDoubleFunction volts;
    private final double firstVolts;
    private final Clock clock;
    private final Optional<Detection> noise;
    private final int filterStart;
    private final int overlap;
    private final int side;
    private final int readingsABlock;
    private final SquareFft forward;
    private final SquareFft inverse;
    private final List<List<Sum>> sums;
    private final Map<Double, Filter> filters = new HashMap<>();

    /** Takes the drive's volts by step, which before some step are always the same. The noise has a channel for each detector. */
    public OverlapSave(LinkTaps taps, LongToDoubleFunction volts, Clock clock, Optional<Detection> noise) {
        this.detectors = taps.link.detectors();
        this.volts = volts;
        this.firstVolts = volts.applyAsDouble(Integer.MIN_VALUE);
        this.clock = clock;
        this.noise = noise;
        long earliest =
                taps.routes().mapToLong(route -> route.taps().first()).min().orElse(0);
        ToLongFunction<Route> delay =
                route -> earliest + (route.taps().first() - earliest) / SHARED_STEPS * SHARED_STEPS;
        filterStart = (int) taps.filterStart();
        overlap = (int) (taps.routes()
                        .mapToLong(route -> route.taps().end() - delay.applyAsLong(route))
                        .reduce(1, Math::max)
                + taps.filterEnd()
                - filterStart
                - 2);
        side = SquareFft.sideFor(
                Math.min(Math.max(USUAL_BLOCK, 3.0 * overlap), overlap + (double) clock.stride * clock.count));
        readingsABlock = (side * side - overlap) / clock.stride;
        requireMemory(taps.routes().count());
        forward = new SquareFft(side, -1);
        inverse = new SquareFft(side, 1);
        sums = Parallel.map(
                detectors.size(),
                detector -> taps.beams.get(detector).stream()
                        .map(beam -> sum(beam, delay))
                        .toList());
        taps.filters.forEach((bandwidth, own) -> filters.put(
                bandwidth,
                new Filter(
                        own.spectrum(forward, filterStart),
                        1 / Math.sqrt(Vectors.dot(own.values().real, own.values().real)))));
    }

    private void requireMemory(long routes) {
        long bytes =
                (long) Double.BYTES * side * side * (2 * routes + 8 + Parallel.threads() * (2L * detectors.size() + 8));
        if (bytes > Memory.available(bytes)) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "these waveforms would hold " + Memory.describe(bytes)
                            + "; use fewer detectors or laser lines, or a slower signal");
        }
    }

    private Sum sum(Beam beam, ToLongFunction<Route> delay) {
        Complex_F64 steady = beam.resting();
        List<Product> products = new ArrayList<>();
        for (Route route : beam.routes()) {
            steady = steady.plus(route.gain()
                    .times(route.modulator()
                            .factor(firstVolts)
                            .minus(route.modulator().factor(0))));
            Input input = new Input(route.modulator(), delay.applyAsLong(route));
            products.add(new Product(input, route.taps().spectrum(forward, input.delay)));
        }
        return new Sum(steady, products);
    }

    /** Computes and converts blocks on all threads, and hands over the results in order. */
    public <T> void stream(Function<Block, T> convert, Parallel.Emitter<T> sink) {
        Parallel.stream(
                (clock.count - 1) / readingsABlock + 1,
                Scratch::new,
                (scratch, block) -> convert.apply(scratch.compute(block)),
                sink);
    }

    /** One thread's arrays. */
    private final class Scratch {
        private final Map<Input, Lanes[]> inputs = new HashMap<>();
        private final Lanes[] field = forward.square();
        /** One detector's power as the real part, and the next one's as the imaginary part, so that they share their filter's transforms. */
        private final Lanes[] powers = forward.square();

        private final double[][] watts = new double[detectors.size()][Math.min(clock.count, readingsABlock)];

        Scratch() {
            sums.forEach(own -> own.forEach(sum -> sum.products.forEach(
                    product -> inputs.computeIfAbsent(product.input, unseen -> forward.square()))));
        }

        Block compute(int block) {
            int first = block * readingsABlock;
            int count = Math.min(readingsABlock, clock.count - first);
            long start = clock.first + (long) first * clock.stride - overlap - filterStart;
            inputs.forEach((input, square) -> modulate(input.modulator, start - input.delay, square));
            for (int detector = 0; detector < detectors.size(); ) {
                double bandwidth = detectors.get(detector).bandwidth();
                Filter filter = filters.get(bandwidth);
                int parts = detector + 1 < detectors.size()
                                && detectors.get(detector + 1).bandwidth() == bandwidth
                        ? 2
                        : 1;
                Arrays.stream(powers).forEach(row -> row.fill(0));
                for (int part = 0; part < parts; part++) {
                    detect(detector + part, part);
                    addNoise(detector + part, part, start - clock.first, filter == null ? 1 : filter.noiseGain);
                }
                if (filter != null) {
                    forward.transform(powers);
                    IntStream.range(0, side).forEach(row -> powers[row].setProduct(powers[row], filter.spectrum[row]));
                    inverse.transform(powers);
                }
                for (int part = 0; part < parts; part++) {
                    read(part, overlap + (filter == null ? filterStart : 0), count, watts[detector++]);
                }
            }
            return new Block(first, count, watts);
        }

        /** Overwrites the square with the spectrum of the factor's change, from a step on. */
        private void modulate(ElectroOpticModulator modulator, long start, Lanes[] square) {
            Complex_F64 steady = modulator.factor(firstVolts);
            for (int row = 0; row < side; row++) {
                for (int column = 0; column < side; column++) {
                    Complex_F64 factor = modulator.factor(volts.applyAsDouble(start + (long) row * side + column));
                    square[row].set(column, factor.real - steady.real, factor.imaginary - steady.imaginary);
                }
            }
            forward.transform(square);
        }

        private double[] power(int row, int part) {
            return part == 0 ? powers[row].real : powers[row].imaginary;
        }

        /** Overwrites the field with the spectrum of its change. */
        private void multiply(List<Product> products) {
            for (int index = 0; index < products.size(); index++) {
                Lanes[] input = Objects.requireNonNull(inputs.get(products.get(index).input));
                Lanes[] spectrum = products.get(index).spectrum;
                for (int row = 0; row < side; row++) {
                    if (index == 0) {
                        field[row].setProduct(input[row], spectrum[row]);
                    } else {
                        field[row].addProduct(input[row], spectrum[row]);
                    }
                }
            }
            Arrays.stream(field).filter(row -> products.isEmpty()).forEach(row -> row.fill(0));
        }

        /** Adds the power of each line. */
        private void detect(int detector, int part) {
            for (Sum sum : sums.get(detector)) {
                multiply(sum.products);
                field[0].set(0, field[0].real[0] + sum.steady.real, field[0].imaginary[0] + sum.steady.imaginary);
                inverse.transform(field);
                for (int row = 0; row < side; row++) {
                    Vectors.addScaledSquares(power(row, part), 1, field[row].real);
                    Vectors.addScaledSquares(power(row, part), 1, field[row].imaginary);
                }
            }
        }

        /** A step has the same draws in every block that holds it. */
        private void addNoise(int detector, int part, long start, double gain) {
            for (int row = 0; row < side && noise.isPresent(); row++) {
                int first = (int) (start + (long) row * side);
                double[] clean = power(row, part);
                double[] noisy = clean.clone();
                int[] steps = new int[side];
                Arrays.setAll(steps, column -> first + column);
                noise.get().addNoise(detector, noise.get().draws(detector, steps), noisy);
                Arrays.setAll(clean, column -> clean[column] + gain * (noisy[column] - clean[column]));
            }
        }

        private void read(int part, int first, int count, double[] into) {
            for (int taken = 0; taken < count; ) {
                int place = first + taken * clock.stride;
                int run = clock.stride == 1 ? Math.min(count - taken, side - place % side) : 1;
                System.arraycopy(power(place / side, part), place % side, into, taken, run);
                taken += run;
            }
        }
    }
}
