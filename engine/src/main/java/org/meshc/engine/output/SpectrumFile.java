package org.meshc.engine.output;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.lab.imperfect.SpectrumSpread;

/** Writes a row for each wavelength: the ideal power, phase and group delay of each path, then its power on imperfect chips. */
public final class SpectrumFile {

    private static final int MAX_NUMBER_LENGTH = 25;

    /** How many samples of imperfect chips are held at once. */
    private static final int MAX_SAMPLES = 1 << 18;

    private SpectrumFile() {}

    public static void write(
            Circuit circuit, double[] wavelengths, List<PortPair> paths, Optional<SpectrumSpread> chips, Path file) {
        List<String> names = circuit.wiring().portNames();

        List<String> header = new ArrayList<>(List.of("wavelength_m"));
        Consumer<List<String>> columns = figures -> paths.forEach(path -> figures.forEach(
                figure -> header.add(names.get(path.in()) + "_to_" + names.get(path.out()) + "_" + figure)));
        columns.accept(List.of("power_db", "phase_rad", "group_delay_s"));
        chips.ifPresent(
                spread -> columns.accept(List.of("imperfect_mean_db", "imperfect_lowest_db", "imperfect_highest_db")));
        OutputFile.write(file, bytes -> {
            StringBuilder heading = new StringBuilder();
            new CsvWriter(heading).row(header);
            bytes.write(utf8(heading));
            Spectrum spectrum = new Spectrum(circuit, paths);
            int blockSize = chips.isPresent() ? 1 + MAX_SAMPLES / (1 + paths.size()) : wavelengths.length;
            for (int first = 0; first < wavelengths.length; first += blockSize) {
                double[] run = Arrays.copyOfRange(wavelengths, first, Math.min(wavelengths.length, first + blockSize));
                Optional<SpectrumSpread.Range[][]> ranges = chips.map(spread -> spread.over(run, paths));
                spectrum.sweep(run, block -> utf8(rows(block, run, ranges)), bytes::write);
            }
        });
    }

    static byte[] utf8(StringBuilder text) {
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static StringBuilder rows(
            Spectrum.Block block, double[] wavelengths, Optional<SpectrumSpread.Range[][]> ranges) {
        StringBuilder rows =
                new StringBuilder(block.samples().length * (1 + 3 * block.samples()[0].length) * MAX_NUMBER_LENGTH);
        for (int index = 0; index < block.samples().length; index++) {
            rows.append(CsvWriter.decimal(wavelengths[block.first() + index]));
            for (Spectrum.Sample sample : block.samples()[index]) {
                rows.append(',').append(CsvWriter.decimal(sample.powerDb()));
                rows.append(',').append(CsvWriter.decimal(sample.phase()));
                rows.append(',').append(CsvWriter.decimal(sample.groupDelay()));
            }
            if (ranges.isPresent()) {
                for (SpectrumSpread.Range range : ranges.get()[block.first() + index]) {
                    DoubleStream.of(range.meanDb(), range.lowestDb(), range.highestDb())
                            .forEach(db -> rows.append(',').append(CsvWriter.decimal(db)));
                }
            }
            rows.append('\n');
        }
        return rows;
    }
}
