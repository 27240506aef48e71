package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.function.DoubleToIntFunction;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.circuit.radio.SampledRadio;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.SampledResponse;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;

/** The loss, phase and group delay of one path at chosen frequencies, as differentiable functions of its fields. */
public final class SampledPath {

    /** A delay is the change of phase between two close wavelengths, and takes a lane for each. */
    public record Probe(Measure measure, int lane, int upperLane, double below, double above) {}

    private static final double GAP_SHARE = 5e-4;

    private final SampledFields fields;
    private final SampledResponse path;
    private final DoubleToIntFunction lanes;
    /** The distance to each of a delay's two wavelengths, as a share of the step. */
    private final double gapShare;

    private final double step;

    /** Their phase is subtracted from a delay's, since that of a long fibre would wrap, and its rounding would swamp the rest. */
    private final int[] commonParts;

    /** For frequencies within the {@linkplain Band#optical optical bands} of these, which are all of one kind. */
    public SampledPath(SampledFields fields, Spectrum.PortPair ports, List<Band> bands) {
        Circuit circuit = fields.circuit();
        SignalFlow flow = SignalFlow.openingToo(circuit, part -> true);
        this.fields = fields;
        if (bands.get(0).isRadio()) {
            PhotonicLink link = PhotonicLink.to(circuit, ports.out());
            LinkDelays delays = new LinkDelays(link, flow);
            SampledRadio radio = new SampledRadio(fields, link);
            path = radio;
            lanes = radio::lane;
            step = bands.stream().mapToDouble(delays::step).min().orElseThrow();
            commonParts = delays.quickest();
            // The rounding of the lower sideband's phase does not cancel, so a long fibre needs a wider gap.
            gapShare = Math.max(GAP_SHARE, Math.cbrt(link.phaseRounding()));
        } else {
            PathDelays delays = new PathDelays(circuit, flow, ports);
            path = fields.path(ports.in(), ports.out());
            lanes = fields::lane;
            step = bands.stream().mapToDouble(delays::step).min().orElseThrow();
            commonParts = delays.quickest();
            gapShare = GAP_SHARE;
        }
    }

    /** See {@link PathDelays#step}. */
    public double step() {
        return step;
    }

    /** The change of the delay that counts as one decibel. */
    public double delayScale() {
        return 0.1 / Math.min(step, 1e12);
    }

    /** Requests the lanes for a reading at this angular frequency. */
    public Probe probe(Measure measure, double frequency) {
        double half = measure == Measure.DELAY ? Math.min(step, 1e12) * gapShare : 0;
        WavelengthRange range = fields.circuit().wiring().range();
        double below = range.clamp(Guide.angularFrequency(frequency - half));
        double above = range.clamp(Guide.angularFrequency(frequency + half));
        return new Probe(measure, lanes.applyAsInt(below), lanes.applyAsInt(above), below, above);
    }

    /** From the fields as they were last solved. */
    public double read(Probe probe) {
        return switch (probe.measure) {
            case LOSS -> -Decibels.ofRatio(path.power(probe.lane));
            case PHASE -> Math.atan2(path.imaginary(probe.lane), path.real(probe.lane));
            case DELAY -> delay(probe);
        };
    }

    private double delay(Probe probe) {
        int from = probe.lane;
        int to = probe.upperLane;
        double sine = path.real(from) * path.imaginary(to) - path.imaginary(from) * path.real(to);
        double cosine = path.real(from) * path.real(to) + path.imaginary(from) * path.imaginary(to);
        double turn = Math.atan2(sine, cosine);
        double common = 0;
        for (int part : commonParts) {
            Guide guide = fields.state().wiring().part(part).guide();
            turn -= guide.phase(probe.above) - guide.phase(probe.below);
            common += guide.delay((probe.below + probe.above) / 2);
        }
        return common + Math.IEEEremainder(turn, Phases.FULL_TURN) / gap(probe);
    }

    private static double gap(Probe probe) {
        return Guide.angularFrequency(probe.above) - Guide.angularFrequency(probe.below);
    }

    /** Adds this multiple of a reading's derivative to the fields' weights. */
    public void addWeight(Probe probe, double weight) {
        switch (probe.measure) {
            case LOSS -> path.addPolarWeight(probe.lane, -Decibels.PER_NEPER * weight, 0);
            case PHASE -> path.addPolarWeight(probe.lane, 0, weight);
            case DELAY -> {
                path.addPolarWeight(probe.lane, 0, -weight / gap(probe));
                path.addPolarWeight(probe.upperLane, 0, weight / gap(probe));
            }
        }
    }
}
