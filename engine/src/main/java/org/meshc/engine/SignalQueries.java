package org.meshc.engine;

import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.option.Drives;
import org.meshc.engine.option.SignalRequest;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.result.SignalResult;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.radio.RadioSweep;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.signal.DriveSignal;
import org.meshc.runtime.signal.OverlapSave;
import org.meshc.runtime.signal.Waveforms;

/** The queries for a circuit's radio response and its waveforms. Each array is a .npy file. */
public final class SignalQueries {
    /** So many samples of every detector stay in the cache while they are interleaved. */
    private static final int TILE = 256;

    private SignalQueries() {}

    /** Gives {@code [frequency, detector, figure]} at the frequencies of an array, or else of a sweep. The figures are the hertz, and then those of rf.csv. */
    public static Query radio(ProgramRequest program, Optional<NpyArray> hertz, String sweep) {
        double[] frequencies = hertz.map(given -> Sweeps.radio(given.real())).orElseGet(() -> Sweeps.hertz(sweep));
        return query(
                program,
                new SignalRequest(Optional.of(frequencies), Optional.empty(), false, false),
                (result, context) -> {
                    RadioSweep radio = result.radio().orElseThrow();
                    context.document().set("detectors", Json.strings(radio.detectorNames()));
                    context.arrays().write("rf.npy", bytes -> {
                        NpyWriter array = new NpyWriter(
                                bytes,
                                NpyWriter.Type.FLOAT64,
                                radio.count(),
                                radio.detectorNames().size(),
                                5);
                        radio.forEach(gains -> array.append(gains.stream()
                                .flatMapToDouble(gain -> DoubleStream.of(
                                        gain.hertz(),
                                        gain.gainDb(),
                                        gain.phase(),
                                        gain.groupDelay(),
                                        gain.noiseFigureDb()))
                                .toArray()));
                    });
                });
    }

    /** Gives the watts {@code [sample, detector]} for an array of volts at a step in seconds, or else for what --drive takes. */
    public static Query waveforms(
            ProgramRequest program,
            Optional<NpyArray> volts,
            double step,
            String drive,
            boolean aligned,
            boolean noisy) {
        Function<Layout, DriveSignal> signal = volts.map(given -> Drives.of(given, step))
                .<Function<Layout, DriveSignal>>map(held -> layout -> held)
                .orElseGet(() -> Drives.of(drive));
        return query(
                program,
                new SignalRequest(Optional.empty(), Optional.of(signal), aligned, noisy),
                (result, context) -> {
                    Waveforms waveforms = result.waveforms().orElseThrow();
                    result.describe(context.document().set("detectors", Json.strings(waveforms.detectorNames())));
                    context.arrays().write("watts.npy", bytes -> {
                        int detectors = waveforms.detectors().size();
                        NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.FLOAT64, waveforms.count(), detectors);
                        double[] tile = new double[TILE * detectors];
                        waveforms.stream(block -> block, block -> append(block, tile, array));
                    });
                });
    }

    /** Overwrites the tile. */
    private static void append(OverlapSave.Block block, double[] tile, NpyWriter array) throws IOException {
        int detectors = block.watts().length;
        for (int first = 0; first < block.count(); first += TILE) {
            int count = Math.min(TILE, block.count() - first);
            for (int detector = 0; detector < detectors; detector++) {
                double[] watts = block.watts()[detector];
                for (int at = 0; at < count; at++) {
                    tile[at * detectors + detector] = watts[first + at];
                }
            }
            array.append(tile, count * detectors);
        }
    }

    private static Query query(
            ProgramRequest program, SignalRequest request, BiConsumer<SignalResult, Query.Context> work) {
        return new Query(program.file(), context -> {
            Optional<CompiledCircuit> compiled = context.single(program).setup().asCircuit();
            request.requireDriven(compiled.stream().map(own -> own.circuit().layout()));
            work.accept(new SignalResult(compiled.orElseThrow(), request), context);
        });
    }
}
