package org.meshc.runtime.lab.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.circuit.sparams.TouchstoneReader;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.OutputFile;

/**
 * Writes a circuit's transfer in version 1 of the Touchstone format. Radio engineers write a delay as exp(−iωτ), so the
 * values are the complex conjugates of the transfer's.
 */
public final class Touchstone {
    private static final int PAIRS_A_LINE = 4;
    private static final int BYTES_A_PAIR = 44;

    private final int ports;
    private final double[] wavelengths;
    private int written;

    private Touchstone(int ports, double[] wavelengths) {
        this.ports = ports;
        this.wavelengths = wavelengths;
    }

    public static String name(Circuit circuit) {
        return "transfer.s" + circuit.wiring().ports() + "p";
    }

    /** Takes wavelengths in any order, and names the file. */
    public static String write(Circuit circuit, double[] wavelengths, Path folder) {
        List<String> names = circuit.wiring().portNames();
        String name = name(circuit);
        double[] byFrequency = Arrays.stream(wavelengths)
                .map(wavelength -> -wavelength)
                .distinct()
                .sorted()
                .map(wavelength -> -wavelength)
                .toArray();
        OutputFile.requireRoom(
                folder.resolve(name), (long) BYTES_A_PAIR * byFrequency.length * names.size() * names.size());
        OutputFile.writeText(folder.resolve(name), text -> {
            text.write(TouchstoneReader.OWN_HEADING + ", without the fibre coupling loss. The 50 ohms mean nothing.\n");
            for (int port = 0; port < names.size(); port++) {
                text.write("! Port[" + (port + 1) + "] = " + names.get(port).replaceAll("[^ -~]", "_") + "\n");
            }
            text.write("# Hz S RI R 50\n");
            Touchstone file = new Touchstone(names.size(), byFrequency);
            new Transfer(circuit).sweep(byFrequency, (values, length) -> {
                for (int start = 0; start < length; start += 2 * names.size() * names.size()) {
                    text.append(file.nextMatrix(values, start));
                }
            });
        });
        return name;
    }

    /** Two ports share one line, column by column. Any more go row by row, each row on lines of its own. */
    private StringBuilder nextMatrix(double[] values, int start) {
        StringBuilder text = new StringBuilder(CsvWriter.decimal(Guide.SPEED_OF_LIGHT / wavelengths[written++]));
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
