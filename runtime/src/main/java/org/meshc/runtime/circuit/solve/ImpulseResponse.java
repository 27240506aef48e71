package org.meshc.runtime.circuit.solve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.task.Parallel;

/**
 * A network's impulse response. Where every part has the same delay, as on a lattice, wavelength enters only through
 * the propagation {@code z} over one part, and the field at a sink is {@code Σ hₙ zⁿ}, with {@code hₙ} the echo that
 * arrives after n parts. One {@link Pulse} from each source then serves every wavelength, to rounding. Immutable.
 */
final class ImpulseResponse {
    /** What a pulse's step costs for each wave, in products of lanes. */
    private static final double WORK_PER_WAVE = 8;

    private static final double MEMORY_SHARE = 0.25;

    private final Guide step;
    private final int sinks;
    private final Map<Integer, Integer> sourceIndices = new HashMap<>();
    private final Map<Integer, Integer> sinkIndices = new HashMap<>();
    /** By source and step, the real and imaginary field at each sink. */
    private final List<List<double[]>> arrivals;

    private ImpulseResponse(Guide step, int[] sources, int[] sinks, List<List<double[]>> arrivals) {
        this.step = step;
        this.sinks = sinks.length;
        this.arrivals = arrivals;
        IntStream.range(0, sources.length).forEach(index -> sourceIndices.put(sources[index], index));
        IntStream.range(0, sinks.length).forEach(index -> sinkIndices.put(sinks[index], index));
    }

    /**
     * Empty if the echoes last so long that they would take more products of lanes.
     *
     * @param workPerEcho what the caller will spend on each
     * @param copies how many times over it will hold them
     */
    static Optional<ImpulseResponse> within(
            double work, double workPerEcho, int copies, Pulse pulse, int[] sources, int[] sinks) {
        double workPerStep = sources.length * (WORK_PER_WAVE * pulse.waves() + sinks.length * workPerEcho);
        double bytesPerStep = 2.0 * Double.BYTES * sources.length * (sinks.length + 1) * copies;
        long steps = (long)
                Math.min(work / workPerStep, MEMORY_SHARE * Runtime.getRuntime().maxMemory() / bytesPerStep);

        AtomicBoolean failed = new AtomicBoolean();
        List<List<double[]>> arrivals = Parallel.map(sources.length, index -> {
            Optional<List<double[]>> found = pulse.arrivals(sources[index], sinks, failed.get() ? 0 : steps);
            failed.compareAndSet(false, found.isEmpty());
            return found.orElse(List.of());
        });
        return failed.get() ? Optional.empty() : Optional.of(new ImpulseResponse(pulse.step, sources, sinks, arrivals));
    }

    /** For the sums between all sources and sinks at very many wavelengths. */
    EchoSpectrum spectrum() {
        return new EchoSpectrum(arrivals, sinks);
    }

    double phase(double wavelength) {
        return step.phase(wavelength);
    }

    Solution solution(int lanes) {
        return new Sum(lanes);
    }

    private final class Sum implements Solution {
        private final Lanes propagation;
        private final Lanes[] fields;
        private List<double[]> launched = List.of();
        private double[] tuned = {};

        Sum(int lanes) {
            propagation = new Lanes(lanes);
            fields = Lanes.array(sinks, lanes);
        }

        /** The echoes already hold the parts' matrices. */
        @Override
        public void factor(Scattering scattering, double[] wavelengths, int first) {
            tuned = Lanes.block(wavelengths, first, propagation.real.length);
            propagation.setPropagation(List.of(step), tuned);
        }

        @Override
        public void launch(int wave) {
            launched = arrivals.get(Objects.requireNonNull(sourceIndices.get(wave)));
            sum(parts -> 1);
        }

        /** An echo that has passed n parts turns by {@code n τ} for each unit of ω. */
        @Override
        public void differentiate() {
            sum(parts -> parts);
            for (Lanes field : fields) {
                field.delay(step, tuned);
            }
        }

        /** By Horner's rule, from the last echo to the first. */
        private void sum(IntUnaryOperator weights) {
            for (int sink = 0; sink < sinks; sink++) {
                fields[sink].fill(0);
                for (int parts = launched.size() - 1; parts >= 0; parts--) {
                    double[] echoes = launched.get(parts);
                    int weight = weights.applyAsInt(parts);
                    fields[sink].multiplyAndAdd(propagation, weight * echoes[2 * sink], weight * echoes[2 * sink + 1]);
                }
            }
        }

        @Override
        public Lanes field(int wave) {
            return fields[Objects.requireNonNull(sinkIndices.get(wave))];
        }
    }
}
