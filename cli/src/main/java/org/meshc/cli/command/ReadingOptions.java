package org.meshc.cli.command;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.engine.PredictRequest;
import org.meshc.engine.option.UsageException;

/** The options by which {@code predict} takes a device's readings. They mirror the arguments of {@code measured}. */
final class ReadingOptions {
    private static final Option READINGS =
            CommonOptions.valued("readings", "FILE", "Use measured readings; repeat it for each plane's folder");
    private static final Option MANIFEST = CommonOptions.valued(
            "manifest", "FILE", "The export's manifest (default: manifest.csv beside the readings)");
    private static final Option REGION = CommonOptions.valued(
            "region", "L,T,W,H", "The camera pixels that a plane covers (default: as in training)");
    private static final Option BIN =
            CommonOptions.valued("bin", "N", "Camera pixels per side of a plane's pixel (default: as in training)");
    private static final Option DARK =
            CommonOptions.valued("dark", "IMAGE", "A dark frame to subtract; may be repeated for each plane");
    static final Option SIMULATED =
            CommonOptions.flag("simulated", "Simulate the optics, even if the model was trained on a device");
    private static final Option NO_GAINS = CommonOptions.flag(
            "no-gains", "Use the readings unchanged: do not fit detector gains or compare with the simulation");

    static final List<Option> ALL = List.of(READINGS, MANIFEST, REGION, BIN, DARK, NO_GAINS, SIMULATED);

    private ReadingOptions() {}

    /** What the device recorded, if the command line gives it. */
    static Optional<PredictRequest.Recording> recording(Invocation invocation) {
        if (!invocation.has(READINGS)) {
            invocation.forbid("needs --readings", MANIFEST, REGION, BIN, DARK, NO_GAINS);
            return Optional.empty();
        }
        invocation.forbid("cannot be combined with --readings", SIMULATED);
        return Optional.of(new PredictRequest.Recording(
                invocation.paths(READINGS),
                invocation.path(MANIFEST),
                regions(invocation),
                invocation.count(BIN),
                invocation.paths(DARK),
                !invocation.has(NO_GAINS)));
    }

    private static List<Integer> regions(Invocation invocation) {
        return invocation.values(REGION).stream()
                .flatMap(text -> {
                    if (!text.matches("\\d{1,9}(, ?\\d{1,9}){3}")) {
                        throw new UsageException(
                                "--region takes LEFT,TOP,WIDTH,HEIGHT in camera pixels, not `" + text + "`");
                    }
                    return Stream.of(text.split(", ?", -1)).map(Integer::valueOf);
                })
                .toList();
    }
}
