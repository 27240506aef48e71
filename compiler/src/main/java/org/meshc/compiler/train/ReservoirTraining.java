package org.meshc.compiler.train;

import java.util.List;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.image.ImageSource;
import org.meshc.runtime.data.table.SeriesSource;
import org.meshc.runtime.data.text.TextSource;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.ReservoirOptics;
import org.meshc.runtime.text.Decimals;

/** A train block with a {@code rate}, whose circuit is a reservoir. */
final class ReservoirTraining {
    static final Parameter<Double> RATE = Parameter.optional(
            "rate",
            Types.FREQUENCY.limited(
                    hertz -> hertz >= ReservoirOptics.MIN_RATE && hertz <= ReservoirOptics.MAX_RATE,
                    "from 1 Hz to 1 THz"),
            "makes the circuit a reservoir: rows enter in sequence at this rate, and each row's last"
                    + " value drives the modulator");
    static final Parameter<Integer> SAMPLES = Parameter.withDefault(
            "samples",
            Types.between(1, ReservoirOptics.MAX_SAMPLES),
            Quantity.of(1),
            "with `rate`: readings per detector per row");

    private ReservoirTraining() {}

    /** Refuses the settings that do not go with a stream, or that need one. */
    static void requireAgreement(Arguments settings) {
        if (!settings.has(RATE)) {
            refuseIf(
                    settings.has(SAMPLES),
                    settings,
                    SAMPLES,
                    "`samples` applies only to a reservoir, which needs a `rate`",
                    "add rate = 10 GHz, for example");
            return;
        }
        for (Parameter<?> setting : List.of(
                TrainSettings.FRAMES,
                TrainSettings.ENCODE,
                TrainSettings.OPTIMIZE,
                TrainSettings.READINGS,
                TrainSettings.CHANNELS)) {
            refuseIf(
                    settings.has(setting),
                    settings,
                    setting,
                    "`" + setting.name() + "` does not apply to a reservoir, and `rate` makes this circuit one",
                    "remove one of them");
        }
        refuseIf(
                SplitSetting.group(settings).isPresent(),
                settings,
                RATE,
                "a stream is split in time order, and not by group",
                "remove `group`");
        DataSource data = settings.get(TrainSettings.DATA);
        refuseIf(
                data instanceof TextSource
                        || data instanceof ImageSource
                        || (data instanceof SeriesSource series
                                && series.inputs().size() > 1),
                settings,
                TrainSettings.DATA,
                "a modulator takes one stream of numbers, but these data have several",
                "use series(…) with one input, header_bits(…) or a table");
    }

    static ReservoirOptics optics(Arguments settings, Circuit circuit) {
        try {
            return ReservoirOptics.of(circuit, settings.get(RATE), settings.get(SAMPLES));
        } catch (InputException fault) {
            throw new CompileError(
                    InputCode.of(fault.kind()), settings.spanOf(RATE), String.valueOf(fault.getMessage()));
        }
    }

    /** Checks that the circuit can be a reservoir, and gives its optics. */
    static ReservoirOptics check(Arguments settings, Circuit circuit, Log log) {
        Layout layout = circuit.layout();
        refuseIf(
                !layout.isDriven(),
                settings,
                RATE,
                "a `rate` needs a circuit with a laser, a modulator and detectors",
                "write laser(…) -> modulator(intensity) -> …, or remove it");
        refuseIf(
                !layout.encoders().isEmpty(),
                settings,
                RATE,
                "with a `rate` only the modulator carries the data, and this circuit has encoders too",
                "remove them, or the rate");
        refuseIf(
                layout.modulators().stream().anyMatch(ElectroOpticModulator::isSingleSideband),
                settings,
                RATE,
                "an ideal single sideband is not causal: it depends on future rows",
                "use modulator(intensity) or modulator(phase)");
        refuseIf(
                (long) layout.wavelengths().length * layout.detectors().size() * settings.get(SAMPLES)
                        > MeshOptics.MAX_CHANNELS,
                settings,
                SAMPLES,
                "a row may have at most " + MeshOptics.MAX_CHANNELS + " readings",
                "use fewer samples, wavelengths or detectors");
        ReservoirOptics optics = optics(settings, circuit);
        if (!optics.hasEcho()) {
            log.report(TrainCode.NO_MEMORY.at(
                    settings.spanOf(RATE),
                    "this circuit's impulse response is shorter than a symbol of "
                            + Decimals.prefixed(1 / optics.rate(), "s") + ", so it has no memory of earlier rows",
                    "raise the rate, or give the circuit longer loops or delays"));
        }
        return optics;
    }

    private static void refuseIf(
            boolean faulty, Arguments settings, Parameter<?> setting, String message, String help) {
        if (faulty) {
            throw DataSettings.refusal(settings, setting, message, help);
        }
    }
}
