package org.meshc.cli.command;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.engine.PredictRequest;

/** {@code meshc predict MODEL DATA} */
final class PredictCommand {
    private static final Option NO_NOISE =
            CommonOptions.flag("no-noise", "Leave out the detector noise that was used in training");
    private static final Option SCORES = CommonOptions.flag("scores", "Add a score for each class");
    private static final Option HIDDEN =
            CommonOptions.valued("hidden", "FILE", "Write the readings that enter the readout, as .npy or .csv");

    static final Command COMMAND = new Command(
            "predict",
            "MODEL DATA",
            "Print a saved model's prediction for each row, as CSV",
            Stream.of(
                            List.of(NO_NOISE, SCORES, HIDDEN),
                            ReadingOptions.ALL,
                            List.of(CommonOptions.THREADS, CommonOptions.JSON))
                    .flatMap(List::stream)
                    .toList(),
            PredictCommand::run);

    private PredictCommand() {}

    private static void run(Invocation invocation) {
        PredictRequest request = new PredictRequest(
                invocation.file(0),
                invocation.file(1),
                !invocation.has(NO_NOISE),
                invocation.has(ReadingOptions.SIMULATED),
                ReadingOptions.recording(invocation),
                invocation.has(SCORES),
                invocation.path(HIDDEN));
        invocation.ask(engine -> engine.predict(request));
    }
}
