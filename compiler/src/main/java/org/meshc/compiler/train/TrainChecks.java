package org.meshc.compiler.train;

import java.util.List;
import java.util.Locale;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.RepeatedWavelengths;

/** Checks that a train block and its circuit suit each other. No data are read. */
public final class TrainChecks {
    /** Metres by which the sums of equal lengths may differ. */
    private static final double EQUAL_PATHS = 1e-12;

    /** Among many samples of a periodic response a few fall together, at any spacing. This many is the spacing's fault. */
    private static final double WASTED_SHARE = 0.25;

    private TrainChecks() {}

    public static void run(Training training, Compiled setup, Log log) {
        try {
            setup.<Runnable>match(
                            circuit -> () -> check(training.settings(), circuit.analysis(), log),
                            bench -> () -> new BenchTraining(training, bench.bench()).check(log))
                    .run();
        } catch (CompileError fault) {
            fault.diagnostic().ifPresent(log::report);
        }
    }

    private static void check(Arguments settings, Analysis analysis, Log log) {
        Circuit circuit = analysis.circuit();
        if (settings.has(ReservoirTraining.RATE)) {
            checkAny(ReservoirTraining.check(settings, circuit, log), circuit, settings, log);
            return;
        }
        requireParts(circuit.layout(), settings);
        settings.find(TrainSettings.OPTIMIZE).ifPresent(setting -> setting.requireSuits(false));
        if (settings.has(TrainSettings.CHANNELS)) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    settings.spanOf(TrainSettings.CHANNELS),
                    "`channels` is for benches",
                    "a circuit reads all its detectors; remove it");
        }
        MeshOptics optics = MeshOptics.of(circuit);
        checkAny(optics, circuit, settings, log);
        checkWavelengths(optics, analysis, settings, log);
        if ((long) optics.channels() * settings.get(TrainSettings.FRAMES) > MeshOptics.MAX_CHANNELS) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    settings.spanOf(TrainSettings.FRAMES),
                    "a row may have at most " + MeshOptics.MAX_CHANNELS + " readings, and each frame gives "
                            + optics.channels(),
                    "use fewer frames, wavelengths or detectors");
        }
    }

    /** What holds for rows in frames and in a stream alike. */
    private static void checkAny(Optics optics, Circuit circuit, Arguments settings, Log log) {
        settings.find(TrainSettings.SCALE)
                .ifPresent(scale -> checkScale(scale, optics, settings.spanOf(TrainSettings.SCALE), log));
        if (circuit.layout().lasers().stream().anyMatch(laser -> laser.rin() > 0)
                && circuit.layout().detectors().stream().allMatch(detector -> detector.bandwidth() == 0)) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    settings.span(),
                    "the laser's `rin` is a noise density per hertz, but no detector has a bandwidth",
                    "write detector(…, bandwidth = 1 GHz), for example");
        }
    }

    private static void requireParts(Layout layout, Arguments settings) {
        String lacking = layout.lasers().isEmpty()
                ? "laser"
                : layout.encoders().isEmpty() ? "encoder" : layout.detectors().isEmpty() ? "detector" : "";
        if (!lacking.isEmpty()) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    settings.span(),
                    "this circuit has no " + lacking + ", so it cannot be trained",
                    layout.isDriven()
                            ? "to send the rows through its modulator, add rate = 10 GHz, for example"
                            : "it needs a chain such as laser(…) -> splitter(4) -> encoder(4) -> random(8) -> detector(8)");
        }
        if (settings.has(TrainSettings.OPTIMIZE) && layout.cellsWith(Role.FREE).length == 0) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    settings.spanOf(TrainSettings.OPTIMIZE),
                    "this circuit has no free cells to optimise",
                    "add random(n), or set some cells to `free`");
        }
    }

    private static void checkScale(Scale scale, Optics optics, Span span, Log log) {
        if (optics.encodable().filter(range -> !range.contains(scale.target())).isPresent()) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE, span, "an encoder cannot amplify", "keep the scale within [-1, 1]");
        }
        boolean bothSigns = scale.target().low() < 0 && scale.target().high() > 0;
        if (bothSigns && !scale.keepsZero() && optics.defaultScale().low() >= 0) {
            log.report(TrainCode.SIGNS_LOST.at(
                    span,
                    "with no reference arm, x and -x give the same readings",
                    "use encoder(…, references = 1), or scale = [0, 1]"));
        }
    }

    private static void checkWavelengths(MeshOptics optics, Analysis analysis, Arguments settings, Log log) {
        Span span = settings.spanOf(TrainSettings.ENSEMBLE);
        if (settings.has(TrainSettings.ENSEMBLE) && optics.members() == 1) {
            log.report(TrainCode.SINGLE_WAVELENGTH.at(
                    span, "with one wavelength there is no ensemble", "give the laser a list of wavelengths"));
        }
        List<RepeatedWavelengths.Repeat> repeats = RepeatedWavelengths.of(optics);
        if (repeats.size() >= WASTED_SHARE * optics.members()) {
            String message = String.format(
                    Locale.ROOT,
                    "%d of the %d wavelengths %s an earlier one: %.4f nm gives the same readings as %.4f nm",
                    repeats.size(),
                    optics.members(),
                    repeats.size() == 1 ? "repeats" : "repeat",
                    repeats.get(0).wavelength() * 1e9,
                    repeats.get(0).original() * 1e9);
            log.report(TrainCode.REPEATED_WAVELENGTHS.at(
                    span,
                    message,
                    analysis.budget().imbalance() > EQUAL_PATHS
                            ? "they lie an integer number of free spectral ranges apart; change the spacing by a fraction of one"
                            : "all paths have the same length; use random(…, resonant = true)"));
        }
    }
}
