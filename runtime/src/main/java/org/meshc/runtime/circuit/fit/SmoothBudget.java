package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Decibels;

/** The loss to the worst detector, or the dynamic range there, as in a {@link Budget} but with the arms adding as fields. */
final class SmoothBudget implements SmoothFigure {
    /** One line at one detector. */
    private record Reading(SampledFields.Path path, int lane, double laserWatts, double coupling, DetectorNoise noise) {
        double watts() {
            return laserWatts * coupling * path.power(lane);
        }
    }

    /** Only the strongest reading of each group counts. */
    private final List<List<Reading>> groups = new ArrayList<>();

    private final boolean isLoss;
    private List<Reading> counted = List.of();
    private double[] shares = {};

    SmoothBudget(Requirement.Figure figure, Circuit circuit, SampledFields fields) {
        Layout layout = circuit.layout();
        SignalFlow flow = SignalFlow.openingToo(circuit, part -> true);
        Map<Double, Double> rins = Laser.rins(layout.lasers());
        Map<Detector, List<Reading>> byDetector = new LinkedHashMap<>();
        isLoss = figure == Requirement.Figure.LOSS;
        for (Laser line : layout.lasers()) {
            BitSet lit = flow.downstream(SignalFlow.launchedBy(circuit.wiring(), line.port()));
            for (Detector detector : layout.detectors()) {
                int wave = SignalFlow.arrivingAt(circuit.wiring(), detector.port());
                if (wave != SignalFlow.NONE && lit.get(wave)) {
                    byDetector
                            .computeIfAbsent(detector, unseen -> new ArrayList<>())
                            .add(new Reading(
                                    fields.path(line.port(), detector.port()),
                                    fields.lane(line.wavelength()),
                                    line.watts(),
                                    layout.couplingEfficiency(detector),
                                    DetectorNoise.of(
                                            detector, line.wavelength(), rins.getOrDefault(line.wavelength(), 0.0))));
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
        counted = groups.stream()
                .map(group -> Collections.max(group, Comparator.comparingDouble(Reading::watts)))
                .toList();
        shares = counted.stream()
                .mapToDouble(each -> Decibels.ofRatio(
                        (isLoss ? each.laserWatts() : each.noise().rms(each.watts())) / each.watts()))
                .toArray();
        return (isLoss ? 1 : -1) * (counted.isEmpty() ? BandScan.DARK_DB : SmoothFigure.softMax(shares, sharpness));
    }

    @Override
    public void addWeights(double factor) {
        for (int at = 0; at < shares.length; at++) {
            Reading reading = counted.get(at);
            double byPower = isLoss ? -1 : 1 - reading.noise().logDerivative(reading.watts());
            reading.path().addWeight(reading.lane(), Decibels.PER_NEPER * byPower * factor * shares[at], 0);
        }
    }
}
