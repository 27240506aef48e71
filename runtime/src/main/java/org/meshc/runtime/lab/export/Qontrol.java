package org.meshc.runtime.lab.export;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.io.Resource;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Output;
import org.meshc.runtime.lab.frames.FrameFolder;

/** Writes voltages as the ASCII commands of Qontrol's drivers. Each file sets every channel, so files run in any order. */
public final class Qontrol {
    public static final String COMMANDS = "commands.txt";

    private static final String LIMITS = "limits.txt";
    private static final String OFF = "off.txt";
    private static final String SENDER = "send_qontrol.py";

    /** The files that go with any voltages. */
    public static final List<String> COMPANIONS = List.of(LIMITS, OFF, SENDER);

    /** The full scale of every module. */
    private static final double MAX_VOLTS = 12;

    /** The Q8iv's, which is the least of any module's, and so the limit where the table gives none. */
    private static final double USUAL_AMPERES = 0.024;

    /** The Q8a's and the Q8bi's. No module gives more. */
    private static final double MAX_AMPERES = 0.1;

    private Qontrol() {}

    /** Writes the commands that arm the driver's own protection, those that turn every heater off, and a script that sends them. */
    public static List<String> writeCompanions(Calibration calibration, Path folder) {
        OutputFile.writeText(folder.resolve(LIMITS), text -> {
            for (int heater : calibration.actuators().keySet()) {
                Output output = calibration.actuator(heater).output();
                text.write(command("VMAX", output, Math.min(MAX_VOLTS, output.limitVolts())));
                text.write(command("IMAX", output, 1e3 * limitAmperes(calibration, heater)));
            }
        });
        OutputFile.writeString(
                folder.resolve(OFF),
                commands(calibration, new double[calibration.heaters().count()]));
        OutputFile.writeString(folder.resolve(SENDER), Resource.text(Qontrol.class, SENDER));
        return COMPANIONS;
    }

    private static double limitAmperes(Calibration calibration, int heater) {
        double limit = calibration.actuator(heater).output().limitAmperes();
        if (Double.isFinite(limit) && limit > MAX_AMPERES) {
            throw calibration.fault(String.format(
                    Locale.ROOT,
                    "%s has a `limit_ma` of %.1f, but no Qontrol module gives over 100 mA; a Q8b gives 83.3 and a Q8iv 24",
                    calibration.heaters().name(heater),
                    1e3 * limit));
        }
        return Double.isFinite(limit) ? limit : USUAL_AMPERES;
    }

    public static String writeCommands(Calibration calibration, double[] volts, Path folder) {
        requireReachable(calibration, volts);
        OutputFile.writeString(folder.resolve(COMMANDS), commands(calibration, volts));
        return COMMANDS;
    }

    /** Writes a file for each frame, and names their folder. */
    public static String writeFrames(
            Calibration calibration, int count, IntFunction<double[]> voltsOfFrame, Path folder) {
        return FrameFolder.in(folder, ".txt").write(count, (file, frame) -> {
            double[] volts;
            try {
                volts = voltsOfFrame.apply(frame);
                requireReachable(calibration, volts);
            } catch (InputException fault) {
                throw calibration.fault("in frame " + frame + ", " + fault.getMessage());
            }
            OutputFile.writeString(file, commands(calibration, volts));
        });
    }

    /** The module would clip what is beyond it. */
    private static void requireReachable(Calibration calibration, double[] volts) {
        calibration.actuators().forEach((heater, actuator) -> {
            double amperes = volts[heater] / actuator.output().ohms();
            if (amperes > limitAmperes(calibration, heater) * (1 + 1e-9) || volts[heater] > MAX_VOLTS) {
                throw calibration.fault(String.format(
                        Locale.ROOT,
                        "%s needs %.3f V and %.1f mA, but a Q8iv gives at most 12 V and 24 mA; for a module of more current, fill in `limit_ma`",
                        calibration.heaters().name(heater),
                        volts[heater],
                        1e3 * amperes));
            }
        });
    }

    private static String commands(Calibration calibration, double[] volts) {
        return calibration.actuators().entrySet().stream()
                .map(row -> command("V", row.getValue().output(), volts[row.getKey()]))
                .collect(Collectors.joining());
    }

    /** Rounds down, so that the text never passes a limit. */
    private static String command(String name, Output output, double value) {
        return name + output.channel() + "="
                + BigDecimal.valueOf(value).setScale(6, RoundingMode.DOWN).toPlainString() + "\n";
    }
}
