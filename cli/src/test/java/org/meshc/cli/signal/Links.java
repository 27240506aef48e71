package org.meshc.cli.signal;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.cli.Meshc;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.OutputFile;

/** Simulates programs in a folder, and reads the columns of what they write. */
record Links(Path folder) {
    static final double C = 299_792_458;
    static final double TURN = 2 * Math.PI;
    static final double CARRIER = 193.4e12;
    static final double CHARGE = 1.602176634e-19;
    /** In amperes a watt, at the usual efficiency. */
    static final double RESPONSIVITY = 0.8 * CHARGE / (6.62607015e-34 * CARRIER);

    static final double WATTS = 0.01;
    static final String LASER = "laser(193.4 THz, power = 10 mW)";
    /** The gain {@code V out / V in} of an intensity modulator in quadrature, with a vpi of 4 V, straight into 50 Ω. */
    static final double BACK_TO_BACK = Math.PI / 2 / 4 * WATTS * RESPONSIVITY * 50;

    static String circuit(String... lines) {
        return "circuit link {\n" + String.join("\n", lines) + "\n}\n";
    }

    /** A lossless waveguide with this group delay, and a whole number of the carrier's turns for each 5 ps. */
    static String delay(double seconds) {
        return "waveguide(" + seconds * C / 4 + " m, neff = 4, ng = 4, index_at = 193.4 THz)";
    }

    static double decibels(double voltageRatio) {
        return 20 * Math.log10(Math.abs(voltageRatio));
    }

    Path output() {
        return folder.resolve("out");
    }

    Meshc run(String command, String program, Object... options) {
        return Meshc.run(
                Stream.concat(Stream.of(command, Meshc.program(folder, program), "-o", output()), Stream.of(options))
                        .toArray());
    }

    /** Does the program's main job, which writes the page. */
    JsonNode report(String program, Object... options) {
        return Meshc.ok(Stream.concat(
                                Stream.of(Meshc.program(folder, program), "-o", output(), "--json"), Stream.of(options))
                        .toArray())
                .json();
    }

    JsonNode simulate(String program, Object... options) {
        return run(
                        "simulate",
                        program,
                        Stream.concat(Stream.of("--json"), Stream.of(options)).toArray())
                .assertOk()
                .json();
    }

    /** The columns of {@code rf.csv}: the frequency, and then the gain, the phase and the delay of each detector. */
    double[][] radio(String program, String sweep) {
        simulate(program, "--rf", sweep);
        return columns("rf.csv");
    }

    /** The times, and then each detector's watts. */
    double[][] waveforms(String program, Object drive, Object... options) {
        simulate(
                program,
                Stream.concat(Stream.of("--drive", drive), Stream.of(options)).toArray());
        return columns("waveform.csv");
    }

    double[][] columns(String file) {
        return Table.read(output().resolve(file), Table.Options.HEADED).columns().stream()
                .map(column -> IntStream.range(0, column.rows())
                        .mapToDouble(row ->
                                column.text(row).matches("-?\\d.*") ? Double.parseDouble(column.text(row)) : Double.NaN)
                        .toArray())
                .toArray(double[][]::new);
    }

    Path file(String name, String header, int rows, IntFunction<String> row) {
        Path file = folder.resolve(name);
        OutputFile.writeString(
                file, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
        return file;
    }

    /** Writes the volts of each time, from 0 on. */
    Path drive(int count, double step, DoubleUnaryOperator volts) {
        return file("drive.csv", "time_s,drive_v", count, at -> at * step + "," + volts.applyAsDouble(at * step));
    }
}
