package org.meshc.cli.shell;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** The options that several commands take. */
public final class CommonOptions {
    public static final Option HELP =
            Option.builder("h").longOpt("help").desc("Show this help").get();
    public static final Option OUTPUT = Option.builder("o")
            .longOpt("output")
            .hasArg()
            .argName("DIR")
            .desc("Output folder (default: out/<file stem>)")
            .get();
    public static final Option SET = valued("set", "NAME=VALUE", "Override a param; may be repeated");
    public static final Option VARY = valued("vary", "NAME=[…]", "Repeat for each value of a param; may be repeated");
    public static final Option SEED = valued("seed", "N", "Draw the random region, split and noise from this seed");
    public static final Option THREADS = valued("threads", "N", "Use at most this many threads (default: all cores)");
    public static final Option JSON = flag("json", "Print one JSON document, and nothing else, on standard output");

    public static final Option CALIBRATION =
            valued("calibration", "FILE", "Use this calibration table, in place of the chip's own");
    public static final Option SWEEP =
            valued("sweep", "FROM:TO:COUNT", "Sweep, as in 1540nm:1560nm:2001 or 193THz:194THz:101");
    static final Option PORTS =
            valued("ports", "IN:OUT,…", "Solve only these paths, by port name or number; OUT may be *");
    static final Option PROBE = valued(
            "probe", "TERMINAL,…", "Compute the field at these terminals inside the circuit, such as tap.out[1]");
    static final Option INPUT =
            valued("input", "FILE", "Compute the readings for rows of scaled inputs, from .npy or .csv");
    static final Option NOISE = flag("noise", "Add the detectors' noise to those readings, or to the waveforms");
    public static final Option RF =
            valued("rf", "FROM:TO:COUNT", "Compute the radio response from the modulator, as in 1GHz:40GHz:391");
    static final Option DRIVE = valued(
            "drive", "SIGNAL", "Compute the waveforms for a file of time_s and drive_v, pulse:20ps or prbs:10GHz");
    static final Option ALIGN = flag("align", "Start the waveforms when the first light arrives");
    public static final List<Option> SIMULATION = List.of(SWEEP, PORTS, PROBE, RF, DRIVE, ALIGN, INPUT, NOISE);

    private CommonOptions() {}

    public static Option flag(String name, String help) {
        return Option.builder().longOpt(name).desc(help).get();
    }

    public static Option valued(String name, String value, String help) {
        return Option.builder().longOpt(name).hasArg().argName(value).desc(help).get();
    }

    /** A command's own options, and then those of every command that compiles a program. */
    public static List<Option> forProgram(List<Option> own) {
        return Stream.concat(own.stream(), Stream.of(OUTPUT, SET, VARY, SEED, THREADS, JSON))
                .toList();
    }
}
