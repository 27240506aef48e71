package org.meshc.runtime.lab.measured;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/**
 * What a lab recorded for exported frames. Each row finds its readings by the hashes of its phase maps.
 *
 * @param files a table of powers for a circuit; for a bench, arrays or folders of pictures, plane by plane
 * @param manifest by default the one beside the first file
 */
public record Measurement(List<Path> files, Optional<Path> manifest, CameraView view) {
    /** Where the readings came from, as a phrase. */
    public String note() {
        return "readings measured in "
                + Wording.listed(files.stream().map(Path::toString).toList());
    }

    /** A fault in the readings as a whole. */
    public InputException fault(String message) {
        return CameraView.fault(message, files.get(0));
    }

    private Manifest listed() {
        Path beside = files.get(0).resolveSibling(Manifest.FILE);
        if (!Files.exists(files.get(0))) {
            throw InputException.unreadable(files.get(0), new NoSuchFileException(""));
        }
        if (manifest.isEmpty() && !Files.exists(beside)) {
            throw fault("there is no " + Manifest.FILE
                    + " beside these readings; copy it from the export, or say where the manifest is");
        }
        return Manifest.read(manifest.orElse(beside));
    }

    /** The readings of a circuit's detectors, for the rows whose frames have these hashes. */
    public Readings ofDetectors(Layout layout, Channels channels, List<String> hashes) {
        if (files.size() > 1 || Files.isDirectory(files.get(0)) || !view.equals(CameraView.WHOLE)) {
            throw fault(
                    "a circuit's readings are one table; folders, several files, a region, a bin and a dark frame are for cameras");
        }
        Manifest listed = listed();
        int[] frames = listed.framesOf(hashes, channels.frames());
        double[][] watts =
                PowerTable.read(files.get(0), listed.hashes(), PowerTable.channels(layout), (channel, frame) -> true);
        DMatrixRMaj matrix = new DMatrixRMaj(frames.length / channels.frames(), channels.count());
        for (int at = 0; at < frames.length; at++) {
            for (int reading = 0; reading < watts.length; reading++) {
                matrix.set(
                        at / channels.frames(),
                        channels.of(at % channels.frames(), reading),
                        watts[reading][frames[at]]);
            }
        }
        return Readings.of(matrix);
    }

    /** The readings of these pixels of a bench, for the rows that have these hashes. */
    public Readings ofCameras(Bench bench, int[] pixels, List<String> hashes, Progress progress) {
        Manifest listed = listed();
        int[] frames = listed.framesOf(hashes, 1);
        List<CameraRecording> recordings = files.stream()
                .flatMap(file -> CameraRecording.read(file, listed.hashes().size()).stream())
                .toList();
        if (recordings.size() != bench.planes().size()) {
            throw fault("the bench has " + bench.planes().size() + " planes, and these readings have "
                    + recordings.size() + "; list a folder or an array for each");
        }
        List<IntFunction<double[]>> planes = IntStream.range(0, recordings.size())
                .mapToObj(plane -> view.pixels(bench, plane, recordings.get(plane)))
                .toList();
        return StoredReadings.streaming(
                new Pictures(
                        bench, Arrays.stream(pixels).mapToObj(bench.locator()).toList(), frames, planes),
                frames.length,
                progress);
    }

    /** Each plane gives its pixels for the number of a frame. */
    private record Pictures(Bench bench, List<Bench.Pixel> pixels, int[] frameOfRow, List<IntFunction<double[]>> planes)
            implements RowSource {
        @Override
        public int channels() {
            return pixels.size();
        }

        @Override
        public void compute(int[] rows, int from, int to, Receiver receiver) {
            float[] values = new float[to - from];
            for (int position = 0; position < rows.length; position++) {
                int frame = frameOfRow[rows[position]];
                List<double[]> pictures =
                        planes.stream().map(plane -> plane.apply(frame)).toList();
                for (int channel = from; channel < to; channel++) {
                    Bench.Pixel pixel = pixels.get(channel);
                    int width = bench.width(bench.planes().get(pixel.plane()));
                    values[channel - from] = (float) pictures.get(pixel.plane())[pixel.y() * width + pixel.x()];
                }
                receiver.accept(position, values);
            }
        }
    }
}
