package org.meshc.engine.result;

import static org.meshc.engine.result.ResultField.Prominence.HEADLINE;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.option.SignalRequest;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.radio.RadioSweep;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.signal.Eye;
import org.meshc.runtime.signal.Waveforms;
import org.meshc.runtime.text.Decimals;

/** The radio response and the waveforms that were asked of a circuit. A circuit with no modulator has neither. */
public final class SignalResult {
    private static final Notation GIGAHERTZ =
            new Notation("GHz", 1e-9, hertz -> Decimals.significant(hertz / 1e9, 4) + " GHz");

    final SignalRequest request;

    private final Lazy<Optional<RadioSweep>> radio;
    private final Lazy<Optional<Waveforms>> waveforms;
    private final Lazy<List<Eye>> eyes = new Lazy<>(() -> waveforms()
            .filter(own -> own.drive().bits().length > 0)
            .map(Eye::of)
            .orElse(List.of()));

    public SignalResult(CompiledCircuit compiled, SignalRequest asked) {
        Circuit circuit = compiled.circuit();
        request = circuit.layout().isDriven() ? asked : SignalRequest.NONE;
        Optional<Seed> noise = Optional.of(compiled.origin().firstRepeat().split("waveform noise"))
                .filter(seed -> request.noisy());
        radio = new Lazy<>(() -> request.hertz().map(hertz -> new RadioSweep(circuit, hertz)));
        waveforms = new Lazy<>(() -> request.drive()
                .map(drive -> new Waveforms(circuit, drive.apply(circuit.layout()), request.aligned(), noise)));
    }

    public Optional<RadioSweep> radio() {
        return radio.get();
    }

    public Optional<Waveforms> waveforms() {
        return waveforms.get();
    }

    /** One for each detector if the drive is of bits, and otherwise none. */
    public List<Eye> eyes() {
        return eyes.get();
    }

    /** What the user should know about the waveforms, each as a phrase. */
    public List<String> notes() {
        return waveforms().map(Waveforms::notes).orElse(List.of());
    }

    void addFields(FieldList fields) {
        radio().map(RadioSweep::peak).ifPresent(peak -> {
            FieldList own = fields.in("rf");
            own.number("peak_gain_db", "peak radio gain", Notation.DECIBELS, peak.gainDb())
                    .show(HEADLINE)
                    .chart("The maximum over the sweep, at any detector.");
            own.number(
                            "peak_frequency_hz",
                            "peak frequency",
                            GIGAHERTZ,
                            Double.isFinite(peak.gainDb()) ? peak.hertz() : Double.NaN)
                    .show(ResultField.Prominence.DETAIL);
            own.number("noise_figure_db", "noise figure", Notation.DECIBELS, peak.noiseFigureDb())
                    .show(HEADLINE)
                    .chart("At the frequency of peak radio gain.");
        });
        eyes().stream()
                .max(Comparator.comparingDouble(Eye::heightWatts))
                .ifPresent(tallest -> fields.in("waveform")
                        .number(
                                "eye_opening",
                                eyes().size() > 1 ? "largest eye opening" : "eye opening",
                                Notation.PERCENT,
                                tallest.opening())
                        .show(HEADLINE)
                        .chart("The gap between ones and zeros, as a fraction of the distance between their means."));
    }

    /** Adds the details of the waveforms. */
    public void describe(ObjectNode json) {
        waveforms().ifPresent(own -> {
            ObjectNode entry = json.withObjectProperty("waveform")
                    .put("samples", own.count())
                    .put("start_s", own.time(0))
                    .put("step_s", own.drive().step());
            entry.set("notes", Json.strings(own.notes()));
            ArrayNode all = entry.putArray("eyes");
            for (Eye eye : eyes()) {
                int port = own.detectors().get(all.size()).port();
                all.addObject()
                        .put("port", port)
                        .put("opening", eye.opening())
                        .put("height_w", eye.heightWatts())
                        .put("decision_s", own.time(eye.decision()));
            }
        });
    }
}
