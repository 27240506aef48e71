package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.fourier.ComplexRows;

/**
 * Works out the light on every pixel for rows of data. A picture is stored column by column, as the transform leaves
 * it. Safe to share.
 */
final class Imager {
    /** Frames are laid side by side up to this many samples, since short rows waste the vector unit. */
    private static final int ROW_SAMPLES = 768;

    private static final int MAX_FRAMES = 16;

    /** Takes the watts {@code [plane][x · height + y]} of one row. It may overwrite them, but not keep them. */
    @FunctionalInterface
    interface Viewer {
        void view(int position, float[][] pictures);
    }

    private final Bench bench;
    private final Display display;
    private final int frames;
    private final List<Propagator> propagators;
    private final Queue<Buffers> idle = new ConcurrentLinkedQueue<>();

    Imager(Bench bench, Display display) {
        this.bench = bench;
        this.display = display;
        int side = Math.max(bench.modulator().rows(), bench.modulator().columns());
        int roomFor = (int) Math.min((double) ROW_SAMPLES / side, Bench.MAX_SAMPLES / 8 / bench.samples());
        frames = Integer.highestOneBit(Math.max(1, Math.min(MAX_FRAMES, roomFor)));
        propagators = bench.planes().stream()
                .map(plane -> new Propagator(bench, plane, frames))
                .toList();
    }

    /** Shows the viewer each of these rows in turn, on this thread. */
    void image(Features inputs, int[] rows, Viewer viewer) {
        Buffers buffers = Objects.requireNonNullElseGet(idle.poll(), Buffers::new);
        for (int first = 0; first < rows.length; first += frames) {
            int count = Math.min(frames, rows.length - first);
            for (int frame = 0; frame < count; frame++) {
                display.show(inputs, rows[first + frame], buffers.phases, buffers.modulated, frame);
            }
            buffers.expose(count);
            for (int frame = 0; frame < count; frame++) {
                viewer.view(first + frame, buffers.pictures[frame]);
            }
        }
        idle.add(buffers);
    }

    /** What one thread works in. */
    private final class Buffers {
        final double[] phases = new double[bench.modulator().modes()];
        final ComplexRows modulated = new ComplexRows(
                bench.modulator().rows(), frames * bench.modulator().columns());
        final float[][][] pictures = new float[frames][bench.planes().size()][];
        private final Map<Integer, Propagator.Scratch> byOversample = new HashMap<>();

        Buffers() {
            for (float[][] planes : pictures) {
                Arrays.setAll(
                        planes, plane -> new float[bench.pixels(bench.planes().get(plane))]);
            }
        }

        void expose(int count) {
            for (int index = 0; index < propagators.size(); index++) {
                Plane plane = bench.planes().get(index);
                Propagator propagator = propagators.get(index);
                float[][] power = propagator.power(
                        modulated, byOversample.computeIfAbsent(plane.oversample(), unseen -> propagator.newScratch()));
                for (int frame = 0; frame < count; frame++) {
                    bin(power, frame * propagator.stride(), plane, pictures[frame][index]);
                }
            }
        }

        private void bin(float[][] power, int start, Plane plane, float[] picture) {
            int height = bench.modulator().rows() * plane.oversample();
            int width = bench.modulator().columns() * plane.oversample();
            if (plane.bin() == 1) {
                for (int x = 0; x < width; x++) {
                    System.arraycopy(power[x], start, picture, x * height, height);
                }
                return;
            }
            Arrays.fill(picture, 0);
            for (int x = 0; x < width; x++) {
                int column = x / plane.bin() * bench.height(plane);
                for (int y = 0; y < height; y++) {
                    picture[column + y / plane.bin()] += power[x][start + y];
                }
            }
        }
    }
}
