package org.meshc.runtime.lab.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.radio.RadioSweep;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.circuit.sparams.TouchstoneReader;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.math.Decibels;

/**
 * Writes a circuit's transfer or its radio response, in version 1 of the Touchstone format. Radio engineers write a delay as
 * exp(−iωτ), so the values are the complex conjugates of the transfer's.
 */
public final class Touchstone {
    private static final int PAIRS_A_LINE = 4;
    private static final int BYTES_A_PAIR = 44;

    private final int ports;
    private final double[] hertz;
    private int written;

    private Touchstone(int ports, double[] hertz) {
        this.ports = ports;
        this.hertz = hertz;
    }

    public static String name(Circuit circuit) {
        return "transfer.s" + circuit.wiring().ports() + "p";
    }

    public static String radioName(Circuit circuit) {
        return "rf.s" + (1 + circuit.layout().detectors().size()) + "p";
    }

    /** Takes wavelengths in any order, and names the file. */
    public static String write(Circuit circuit, double[] wavelengths, Path folder) {
        double[] byFrequency = Arrays.stream(wavelengths)
                .map(wavelength -> -wavelength)
                .distinct()
                .sorted()
                .map(wavelength -> -wavelength)
                .toArray();
        write(
                folder.resolve(name(circuit)),
                TouchstoneReader.OWN_HEADING + ", without the fibre coupling loss. The 50 ohm reference is nominal.",
                circuit.wiring().portNames(),
                Arrays.stream(byFrequency)
                        .map(wavelength -> Guide.SPEED_OF_LIGHT / wavelength)
                        .toArray(),
                sink -> new Transfer(circuit).sweep(byFrequency, sink));
        return name(circuit);
    }

    /** The first port is the drive and the others are the detectors. All are matched, and nothing passes backwards. */
    public static String writeRadio(Circuit circuit, double[] hertz, Path folder) {
        double[] rising = Arrays.stream(hertz).distinct().sorted().toArray();
        RadioSweep sweep = new RadioSweep(circuit, rising);
        List<String> names = Stream.concat(Stream.of("drive"), sweep.detectorNames().stream())
                .toList();
        write(
                folder.resolve(radioName(circuit)),
                "! The small-signal radio response, from meshc.",
                names,
                rising,
                sink -> sweep.forEach(gains -> {
                    double[] matrix = new double[2 * names.size() * names.size()];
                    for (int port = 1; port < names.size(); port++) {
                        RadioSweep.Gain gain = gains.get(port - 1);
                        double size = Decibels.amplitudeAfter(-gain.gainDb());
                        matrix[2 * port * names.size()] = size == 0 ? 0 : size * Math.cos(gain.phase());
                        matrix[2 * port * names.size() + 1] = size == 0 ? 0 : -size * Math.sin(gain.phase());
                    }
                    sink.accept(matrix, matrix.length);
                }));
        return radioName(circuit);
    }

    /** The matrices come as a {@link Transfer} hands them over. */
    private static void write(
            Path path, String heading, List<String> names, double[] hertz, Consumer<Transfer.Sink> matrices) {
        OutputFile.requireRoom(path, (long) BYTES_A_PAIR * hertz.length * names.size() * names.size());
        OutputFile.writeText(path, text -> {
            text.write(heading + "\n");
            for (int port = 0; port < names.size(); port++) {
                text.write("! Port[" + (port + 1) + "] = " + names.get(port).replaceAll("[^ -~]", "_") + "\n");
            }
            text.write("# Hz S RI R 50\n");
            Touchstone file = new Touchstone(names.size(), hertz);
            matrices.accept((values, length) -> {
                for (int start = 0; start < length; start += 2 * names.size() * names.size()) {
                    text.append(file.nextMatrix(values, start));
                }
            });
        });
    }

    /** Two ports share one line, column by column. Any more go row by row, each row on lines of its own. */
    private StringBuilder nextMatrix(double[] values, int start) {
        StringBuilder text = new StringBuilder(CsvWriter.decimal(hertz[written++]));
        for (int outer = 0; outer < ports; outer++) {
            for (int inner = 0; inner < ports; inner++) {
                int entry = start + 2 * (ports == 2 ? inner * ports + outer : outer * ports + inner);
                boolean newLine = ports > 2 && inner % PAIRS_A_LINE == 0 && outer + inner > 0;
                text.append(newLine ? "\n " : " ")
                        .append(CsvWriter.decimal(values[entry]))
                        .append(' ')
                        .append(CsvWriter.decimal(0 - values[entry + 1]));
            }
        }
        return text.append('\n');
    }
}
