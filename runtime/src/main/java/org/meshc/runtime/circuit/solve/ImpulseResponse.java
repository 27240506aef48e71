package org.meshc.runtime.circuit.solve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;

/**
 * A network's impulse response. Where all parts have nearly one delay, as on a lattice, the field at a sink is {@code Σ hₙ zⁿ}, with
 * {@code z} the propagation over one part and {@code hₙ} the echo that arrives after n parts. The echoes change slowly with the
 * wavelength or not at all, so their {@link EchoSeries} serves a whole sweep. Immutable.
 */
final class ImpulseResponse {
    /** What a pulse's step costs for each wave, in products of lanes. */
    private static final double WORK_PER_WAVE = 3.5;

    private static final double MEMORY_SHARE = 0.25;

    private final Guide step;
    private final EchoSeries.Domain domain;
    private final int sinks;
    private final Map<Integer, Integer> sourceIndices = new HashMap<>();
    private final Map<Integer, Integer> sinkIndices = new HashMap<>();
    /** By source, term and step, the real and imaginary field at each sink. */
    private final List<List<List<double[]>>> arrivals;

    private ImpulseResponse(EchoSeries series, int[] sources, int[] sinks, List<List<List<double[]>>> arrivals) {
        this.step = series.step;
        this.domain = series.domain;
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
            double work, double workPerEcho, int copies, EchoSeries series, int[] sources, int[] sinks) {
        double workPerStep = sources.length * (WORK_PER_WAVE * series.waves() + sinks.length * workPerEcho);
        double bytesPerStep =
                2.0 * Double.BYTES * sources.length * (sinks.length + 1) * (series.isConstant ? copies : copies + 1);
        long steps = (long)
                Math.min(work / workPerStep, MEMORY_SHARE * Runtime.getRuntime().maxMemory() / bytesPerStep);

        return series.terms(sources, sinks, steps).map(terms -> new ImpulseResponse(series, sources, sinks, terms));
    }

    /** For the sums between all sources and sinks at very many wavelengths. The echoes must be constant. */
    EchoSpectrum spectrum() {
        return new EchoSpectrum(arrivals.stream().map(terms -> terms.get(0)).toList(), sinks);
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
        private final Lanes term;

        /** Each Chebyshev polynomial at the lanes' frequencies, and its derivative by the frequency. */
        private final Lanes[] weights;

        private final Lanes[] slopes;
        private List<List<double[]>> launched = List.of();
        private double[] tuned = {};

        Sum(int lanes) {
            propagation = new Lanes(lanes);
            fields = Lanes.array(sinks, lanes);
            term = new Lanes(lanes);
            weights = Lanes.array(arrivals.isEmpty() ? 0 : arrivals.get(0).size(), lanes);
            slopes = Lanes.array(weights.length, lanes);
        }

        /** The echoes already hold the parts' matrices. */
        @Override
        public void factor(Scattering scattering, double[] wavelengths, int first) {
            tuned = Lanes.block(wavelengths, first, propagation.real.length);
            propagation.setPropagation(List.of(step), tuned);
            for (int lane = 0; lane < tuned.length; lane++) {
                double x = domain.place(tuned[lane]);
                for (int k = 0; k < weights.length; k++) {
                    weights[k].real[lane] =
                            k < 2 ? Math.pow(x, k) : 2 * x * weights[k - 1].real[lane] - weights[k - 2].real[lane];
                    slopes[k].real[lane] = k < 2
                            ? k / domain.reach()
                            : 2 * (weights[k - 1].real[lane] / domain.reach() + x * slopes[k - 1].real[lane])
                                    - slopes[k - 2].real[lane];
                }
            }
        }

        @Override
        public void launch(int wave) {
            launched = arrivals.get(Objects.requireNonNull(sourceIndices.get(wave)));
            for (int sink = 0; sink < sinks; sink++) {
                fields[sink].fill(0);
                addTerms(sink, 0, weights, parts -> 1);
            }
        }

        /** An echo that has passed n parts turns by {@code n τ} for each unit of ω, besides its own change. */
        @Override
        public void differentiate() {
            for (int sink = 0; sink < sinks; sink++) {
                fields[sink].fill(0);
                addTerms(sink, 0, weights, parts -> parts);
                fields[sink].delay(step, tuned);
                addTerms(sink, 1, slopes, parts -> 1);
            }
        }

        /** Sums each term from the first on by Horner's rule, from its last echo to its first. */
        private void addTerms(int sink, int first, Lanes[] factors, IntUnaryOperator echoWeights) {
            for (int k = first; k < launched.size(); k++) {
                List<double[]> echoes = launched.get(k);
                term.fill(0);
                for (int parts = echoes.size() - 1; parts >= 0; parts--) {
                    int weight = echoWeights.applyAsInt(parts);
                    term.multiplyAndAdd(
                            propagation,
                            weight * echoes.get(parts)[2 * sink],
                            weight * echoes.get(parts)[2 * sink + 1]);
                }
                fields[sink].addProduct(term, factors[k]);
            }
        }

        @Override
        public Lanes field(int wave) {
            return fields[Objects.requireNonNull(sinkIndices.get(wave))];
        }
    }
}
