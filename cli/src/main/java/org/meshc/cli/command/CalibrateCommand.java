package org.meshc.cli.command;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.engine.CalibrateRequest;

/** {@code meshc calibrate FILE}: a template where there is no table, then a plan, and with readings the fit. */
final class CalibrateCommand {

    private static final Option TEMPLATE =
            CommonOptions.flag("template", "Write a blank table for the chip, even if it has one");
    private static final Option FRAMES =
            CommonOptions.valued("frames", "N", "Number of frames in the plan (default: depends on the chip's size)");
    private static final Option READINGS =
            CommonOptions.valued("readings", "FILE", "Fit the table to the powers recorded for the plan");
    private static final Option PLAN =
            CommonOptions.valued("plan", "FILE", "The plan that was measured (default: plan.csv beside the readings)");

    private static final Option OUTPUT = Option.builder("o")
            .longOpt("output")
            .hasArg()
            .argName("DIR")
            .desc("Output folder (default: out/<file stem>/calibration)")
            .get();

    static final Command COMMAND = new Command(
            "calibrate",
            "FILE",
            "Plan the sweeps that find a chip's offsets, and fit their readings",
            List.of(
                    TEMPLATE,
                    CommonOptions.CALIBRATION,
                    FRAMES,
                    READINGS,
                    PLAN,
                    OUTPUT,
                    CommonOptions.SET,
                    CommonOptions.SEED,
                    CommonOptions.THREADS,
                    CommonOptions.JSON),
            CalibrateCommand::run);

    private CalibrateCommand() {}

    private static void run(Invocation invocation) {
        if (invocation.has(READINGS)) {
            invocation.forbid("cannot be combined with --readings", TEMPLATE, FRAMES);
        } else {
            invocation.forbid("needs --readings", PLAN);
        }
        CalibrateRequest request = new CalibrateRequest(
                invocation.has(TEMPLATE),
                invocation.path(CommonOptions.CALIBRATION),
                invocation.count(FRAMES),
                invocation.path(READINGS),
                invocation.path(PLAN));
        // A plan has frames of its own, which must not replace those of an export.
        Path folder = invocation.has(OUTPUT)
                ? invocation.outputFolder()
                : invocation.outputFolder().resolve("calibration");
        invocation.ask(engine -> engine.calibrate(invocation.request(), request, folder));
    }
}
