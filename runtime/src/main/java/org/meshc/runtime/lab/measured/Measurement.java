package org.meshc.runtime.lab.measured;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchOptics;
import org.meshc.runtime.freespace.bench.Pixel;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.GreyPicture;
import org.meshc.runtime.lab.frames.Frames;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.mesh.Channels;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.task.Progress;

/**
 * What a lab recorded for exported frames.
 *
 * @param files a table of powers for a circuit; for a bench, arrays or folders of pictures, plane by plane
 * @param manifest by default the one beside the first file
 */
public record Measurement(List<Path> files, Optional<Path> manifest, CameraView view) {
    /** The readings of these rows, each found by the hash of its phase map under these optics. */
    public Readings read(Optics optics, Features inputs, Progress progress) {
        Path beside = files.get(0).resolveSibling(Manifest.FILE);
        if (!Files.exists(files.get(0))) {
            throw InputException.unreadable(files.get(0), new NoSuchFileException(""));
        }
        if (optics instanceof MeshOptics
                && (files.size() > 1 || Files.isDirectory(files.get(0)) || !view.equals(CameraView.WHOLE))) {
            throw CameraView.fault(
                    "a circuit's readings are one table; folders, several files, a region, a bin and a dark frame are for cameras",
                    files.get(0));
        }
        if (manifest.isEmpty() && !Files.exists(beside)) {
            throw CameraView.fault(
                    "there is no " + Manifest.FILE
                            + " beside these readings; copy it from the export, or say where the manifest is",
                    files.get(0));
        }
        Manifest listed = Manifest.read(manifest.orElse(beside));
        int[] frames = listed.framesOf(Frames.hashes(optics, inputs), Frames.perRow(optics));
        return optics instanceof BenchOptics bench
                ? ofCameras(bench, listed.hashes().size(), frames, progress)
                : ofDetectors((MeshOptics) optics, listed, frames);
    }

    private Readings ofDetectors(MeshOptics optics, Manifest listed, int[] frames) {
        double[][] watts = PowerTable.read(
                files.get(0),
                listed.hashes(),
                PowerTable.channels(optics.circuit().layout()),
                (channel, frame) -> true);
        Channels channels = optics.numbering();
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

    private Readings ofCameras(BenchOptics optics, int count, int[] frames, Progress progress) {
        Bench bench = optics.bench();
        List<CameraRecording> films = files.stream()
                .flatMap(file -> CameraRecording.read(file, count).stream())
                .toList();
        if (films.size() != bench.planes().size()) {
            throw CameraView.fault(
                    "the bench has " + bench.planes().size() + " planes, and these readings have " + films.size()
                            + "; list a folder or an array for each",
                    files.get(0));
        }
        List<BiFunction<GreyPicture, Path, double[]>> developers = IntStream.range(0, films.size())
                .mapToObj(plane -> view.developer(bench, plane))
                .toList();
        List<Pixel> pixels =
                IntStream.range(0, optics.channels()).mapToObj(optics::pixel).toList();
        return StoredReadings.streaming(
                new RowSource() {
                    @Override
                    public int channels() {
                        return pixels.size();
                    }

                    @Override
                    public boolean givesCounts() {
                        return false;
                    }

                    @Override
                    public void compute(int[] rows, int from, int to, Receiver receiver) {
                        float[] values = new float[to - from];
                        for (int position = 0; position < rows.length; position++) {
                            int frame = frames[rows[position]];
                            double[][] planes = new double[films.size()][];
                            Arrays.setAll(
                                    planes,
                                    plane -> developers
                                            .get(plane)
                                            .apply(
                                                    films.get(plane).frames().apply(frame),
                                                    films.get(plane).files().apply(frame)));
                            for (int channel = from; channel < to; channel++) {
                                Pixel pixel = pixels.get(channel);
                                values[channel - from] = (float) planes[pixel.plane()][
                                        pixel.y() * bench.width(bench.planes().get(pixel.plane())) + pixel.x()];
                            }
                            receiver.accept(position, values);
                        }
                    }
                },
                frames.length,
                progress);
    }
}
