package org.meshc.runtime.signal;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Lanes;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/**
 * Finds the taps of some transfers from their values at even frequencies. The grid is refined until half of each impulse
 * response's period is quiet, so that no echo has wrapped around. Near half the sampling rate, a transfer is blended with its
 * alias as the {@link WindowedSinc} says, which keeps the taps of a delay within that kernel's reach.
 *
 * @param step seconds
 * @param tolerance what may be left out, as a share of a transfer's peak
 */
record FrequencySampling(WindowedSinc kernel, double step, double tolerance) {
    /** The longest period, in steps, and the most values of all periods together. */
    private static final int MAX_PERIOD = 1 << 22;

    private static final int MAX_VALUES = 1 << 25;
    /** A transfer below this is only rounding error. */
    private static final double DARK = 1e-14;

    /** Transfers in which a delay is {@code exp(+iΩτ)}. */
    @FunctionalInterface
    interface Transfers {
        /** Hands over real, imaginary pairs {@code [frequency, transfer]}, in order, for angular frequencies. */
        void sweep(double[] frequencies, Transfer.Sink sink);
    }

    /**
     * @param origins for each transfer, the step near which its response begins
     * @param spread how many steps after that any echo comes, apart from those that go round a loop again
     * @param subject what has the response, for a message
     */
    List<Taps> taps(Transfers transfers, long[] origins, double spread, String subject) {
        for (int side = SquareFft.sideFor(4 * spread + 8 * kernel.reach()); ; side *= 2) {
            long period = (long) side * side;
            if (period > MAX_PERIOD || period * origins.length > MAX_VALUES) {
                throw new InputException(
                        InputException.Kind.CANNOT_DRIVE,
                        subject + " lasts longer than "
                                + Decimals.whole(Math.min(MAX_PERIOD, MAX_VALUES / origins.length) / 4) + " steps of "
                                + Decimals.prefixed(step, "s")
                                + "; use a slower signal, or shorten that response with more loss or bandwidth");
            }
            SquareFft fft = new SquareFft(side, -1);
            List<Lanes[]> spectra = sample(transfers, origins, fft);
            List<Optional<Taps>> found =
                    Parallel.map(origins.length, path -> taps(spectra.get(path), origins[path], fft));
            if (found.stream().allMatch(Optional::isPresent)) {
                return found.stream().map(Optional::orElseThrow).toList();
            }
        }
    }

    private List<Lanes[]> sample(Transfers transfers, long[] origins, SquareFft fft) {
        int side = fft.side;
        int period = side * side;
        int highest = (int) Math.ceil(kernel.stopFrequency() * period);
        List<Lanes[]> spectra =
                Stream.generate(fft::square).limit(origins.length).toList();
        DoubleUnaryOperator response = kernel.response();
        AtomicInteger next = new AtomicInteger(-highest);
        transfers.sweep(
                IntStream.rangeClosed(-highest, highest)
                        .mapToDouble(bin -> Phases.FULL_TURN * bin / period / step)
                        .toArray(),
                (values, length) -> {
                    for (int start = 0; start < length; start += 2 * origins.length) {
                        int bin = next.getAndIncrement();
                        int place = bin & (period - 1);
                        double weight = response.applyAsDouble((double) bin / period);
                        for (int path = 0; path < origins.length; path++) {
                            Lanes row = spectra.get(path)[place / side];
                            row.real[place % side] += weight * values[start + 2 * path];
                            row.imaginary[place % side] += weight * values[start + 2 * path + 1];
                        }
                    }
                });
        return spectra;
    }

    /** Overwrites the spectrum. Empty if the quiet half of the period would matter at some frequency. */
    private Optional<Taps> taps(Lanes[] square, long origin, SquareFft fft) {
        int side = fft.side;
        int period = side * side;
        double negligible = tolerance * peak(square) + DARK;
        fft.transform(square);
        Taps taps = new Taps(origin - period / 8, new Lanes(period / 2));
        for (int at = 0; at < taps.length(); at++) {
            int place = (int) ((taps.first() + at) & (period - 1));
            Lanes row = square[place / side];
            taps.values().set(at, row.real[place % side] / period, row.imaginary[place % side] / period);
            row.set(place % side, 0, 0);
        }
        fft.transform(square);
        return peak(square) / period <= negligible
                ? Optional.of(taps.trimmed(taps.first(), negligible))
                : Optional.empty();
    }

    private static double peak(Lanes[] square) {
        double power = 0;
        for (Lanes row : square) {
            for (int at = 0; at < square.length; at++) {
                power = Math.max(power, row.power(at));
            }
        }
        return Math.sqrt(power);
    }
}
