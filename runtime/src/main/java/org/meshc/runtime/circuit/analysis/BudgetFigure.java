package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;

/** The figures of the {@link Budget}, at its worst detector. */
public enum BudgetFigure implements FigureOfMerit {
    DYNAMIC_RANGE("The power at the worst detector, in dB above its total noise."),
    LOSS("The loss in dB from the laser to the worst detector.");

    public final String help;

    BudgetFigure(String help) {
        this.help = help;
    }

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public DisplayUnit unit() {
        return DisplayUnit.DECIBELS;
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        Budget budget = analysis.budget();
        return budget.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(this == LOSS ? budget.lossDb() : budget.dynamicRangeDb());
    }

    @Override
    public Prerequisite prerequisite() {
        return new Prerequisite("loss budget", "give it a laser and a detector");
    }

    @Override
    public boolean isInBudget() {
        return true;
    }

    @Override
    public String advice(Analysis analysis, double limit) {
        Budget budget = analysis.budget();
        if (this == LOSS) {
            return budget.lossDb() > limit ? "use fewer cells, or fewer outputs" : "";
        } else if (budget.dynamicRangeDb() > limit) {
            return "";
        } else if (budget.worst().cancelled()) {
            return "the light cancels at the detector at port " + budget.worst().port();
        }
        double moreDb = Double.NEGATIVE_INFINITY;
        for (Budget.Entry entry : budget.detectors()) {
            moreDb = Math.max(moreDb, Decibels.dbm(entry.noise().wattsFor(Decibels.toRatio(limit))) - entry.powerDbm());
        }
        return Double.isFinite(moreDb)
                ? String.format(Locale.ROOT, "%.2f dB more laser power would meet it", Math.ceil(100 * moreDb) / 100)
                : "the laser's intensity noise is the limit, at any power; lower its `rin` or the detector's `bandwidth`";
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        return new Smooth(this == LOSS, source.fields());
    }

    /** A log-sum-exp over the detectors. Unlike in the budget, the arms add as fields. */
    private static final class Smooth implements SmoothFigure {
        /** One line at one detector. */
        private record Reading(
                SampledFields.PathField path, int lane, double laserWatts, double coupling, DetectorNoise noise) {
            double watts() {
                return laserWatts * coupling * path.power(lane);
            }
        }

        /** Only the strongest reading of each group counts. */
        private final List<List<Reading>> groups = new ArrayList<>();

        private final boolean isLoss;
        private final List<Reading> counted = new ArrayList<>();
        private double[] shares = {};

        Smooth(boolean isLoss, SampledFields fields) {
            this.isLoss = isLoss;
            Layout layout = fields.circuit().layout();
            SignalFlow flow = SignalFlow.openingToo(fields.circuit(), part -> true);
            Map<Double, Double> rins = Laser.rins(layout.lasers());
            Map<Detector, List<Reading>> byDetector = new LinkedHashMap<>();
            for (Laser line : layout.lasers()) {
                BitSet lit = flow.downstream(SignalFlow.launchedBy(layout.wiring(), line.port()));
                double rin = rins.getOrDefault(line.wavelength(), 0.0);
                for (Detector detector : layout.detectors()) {
                    int wave = SignalFlow.arrivingAt(layout.wiring(), detector.port());
                    if (wave != SignalFlow.NONE && lit.get(wave)) {
                        SampledFields.PathField path = fields.path(line.port(), detector.port());
                        DetectorNoise noise = DetectorNoise.of(detector, line.wavelength(), rin);
                        double coupling = layout.couplingEfficiency(detector) * line.deliveredWatts() / line.watts();
                        byDetector
                                .computeIfAbsent(detector, unseen -> new ArrayList<>())
                                .add(new Reading(path, fields.lane(line.wavelength()), line.watts(), coupling, noise));
                    }
                }
            }
            for (List<Reading> readings : byDetector.values()) {
                groups.addAll(
                        layout.readsEveryWavelength()
                                ? readings.stream().map(List::of).toList()
                                : List.of(readings));
            }
        }

        @Override
        public double value(double sharpness) {
            counted.clear();
            shares = new double[groups.size()];
            for (List<Reading> group : groups) {
                Reading strongest = Collections.max(group, Comparator.comparingDouble(Reading::watts));
                double reference =
                        isLoss ? strongest.laserWatts() : strongest.noise().rms(strongest.watts());
                shares[counted.size()] = Decibels.ofRatio(reference / strongest.watts());
                counted.add(strongest);
            }
            return (isLoss ? 1 : -1) * (counted.isEmpty() ? Spectrum.DARK_DB : SmoothFigure.softMax(shares, sharpness));
        }

        @Override
        public void addWeights(double factor) {
            for (int at = 0; at < shares.length; at++) {
                Reading reading = counted.get(at);
                double byPower = isLoss ? -1 : 1 - reading.noise().logDerivative(reading.watts());
                reading.path().addPolarWeight(reading.lane(), Decibels.PER_NEPER * byPower * factor * shares[at], 0);
            }
        }
    }
}
