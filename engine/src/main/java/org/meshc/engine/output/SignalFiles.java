package org.meshc.engine.output;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.radio.RadioSweep;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.signal.Waveforms;

/** Writes a row for each radio frequency, and a row for each sample of the waveforms. */
public final class SignalFiles {
    private static final int BYTES_A_NUMBER = 23;

    private SignalFiles() {}

    public static void list(Optional<RadioSweep> radio, Optional<Waveforms> waveforms, FileSet files) {
        files.addIf(radio.isPresent(), "rf.csv", file -> write(radio.orElseThrow(), file));
        files.addIf(waveforms.isPresent(), "waveform.csv", file -> write(waveforms.orElseThrow(), file));
    }

    private static void write(RadioSweep sweep, Path file) {
        List<String> header = new ArrayList<>(List.of("frequency_hz"));
        sweep.detectorNames()
                .forEach(name -> Stream.of("_gain_db", "_phase_rad", "_group_delay_s")
                        .forEach(figure -> header.add(name + figure)));
        sweep.detectorNames().forEach(name -> header.add(name + "_noise_figure_db"));
        OutputFile.requireRoom(file, (long) BYTES_A_NUMBER * header.size() * sweep.count());
        CsvWriter.write(
                file,
                header,
                csv -> sweep.forEach(gains -> {
                    csv.number(gains.get(0).hertz());
                    for (RadioSweep.Gain gain : gains) {
                        csv.number(gain.gainDb()).number(gain.phase()).number(gain.groupDelay());
                    }
                    for (RadioSweep.Gain gain : gains) {
                        csv.number(gain.noiseFigureDb());
                    }
                    csv.endRow();
                }));
    }

    private static void write(Waveforms waveforms, Path file) {
        List<String> header = new ArrayList<>(List.of("time_s"));
        waveforms.detectorNames().forEach(name -> header.add(name + "_w"));
        OutputFile.requireRoom(file, (long) BYTES_A_NUMBER * header.size() * waveforms.count());
        OutputFile.write(file, bytes -> {
            StringBuilder heading = new StringBuilder();
            new CsvWriter(heading).row(header);
            bytes.write(SpectrumFile.utf8(heading));
            waveforms.stream(
                    block -> {
                        StringBuilder rows =
                                new StringBuilder(BYTES_A_NUMBER * Math.min(1 << 20, header.size() * block.count()));
                        for (int at = 0; at < block.count(); at++) {
                            rows.append(CsvWriter.decimal(waveforms.time(block.first() + at)));
                            for (double[] watts : block.watts()) {
                                rows.append(',').append(CsvWriter.decimal(watts[at]));
                            }
                            rows.append('\n');
                        }
                        return SpectrumFile.utf8(rows);
                    },
                    bytes::write);
        });
    }
}
