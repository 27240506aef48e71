package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.layer.RowNoise;

/** Runs rows of data through a bench's layers, a batch at a time. A picture is stored column by column. Safe to share. */
public final class Imager {

    /** Takes the watts {@code [plane][x · height + y]} of one row. It may overwrite them, but not keep them. */
    @FunctionalInterface
    public interface Viewer {
        void view(int position, float[][] pictures);
    }

    /** What one thread works in. The pictures are {@code [row of the batch][plane]}. */
    private record Buffers(double[][] values, RowPool screens, RowPool planes, float[][][] pictures) {}

    private final Bench bench;
    private final Chain chain;
    private final int batchSize;
    private final Queue<Buffers> idle = new ConcurrentLinkedQueue<>();

    public Imager(BenchState state) {
        bench = state.bench();
        chain = new Chain(state);
        batchSize = chain.batchSize();
    }

    /** Shows the viewer each of these rows in turn, on this thread. Every call takes rows of the same width. */
    public void image(Features inputs, int[] rows, Viewer viewer) {
        Buffers buffers = Objects.requireNonNullElseGet(idle.poll(), () -> newBuffers(inputs.width()));
        for (int first = 0; first < rows.length; first += batchSize) {
            double[][] values = Arrays.copyOf(buffers.values, Math.min(batchSize, rows.length - first));
            for (int row = 0; row < values.length; row++) {
                inputs.fill(rows[first + row], values[row]);
            }
            buffers.screens.release();
            FieldBatch light = chain.advance(chain.source(values, buffers.screens), -1, Integer.MAX_VALUE)
                    .in(buffers.planes);
            for (int plane = 0; plane < bench.planes().size(); plane++) {
                buffers.planes.release();
                float[][] watts = chain.plane(plane).forward(light).output();
                for (int row = 0; row < values.length; row++) {
                    System.arraycopy(watts[row], 0, buffers.pictures[row][plane], 0, watts[row].length);
                }
            }
            for (int row = 0; row < values.length; row++) {
                viewer.view(first + row, buffers.pictures[row]);
            }
        }
        idle.add(buffers);
    }

    private Buffers newBuffers(int width) {
        float[][][] pictures = new float[batchSize][][];
        Arrays.setAll(
                pictures,
                row -> bench.planes().stream()
                        .map(plane -> new float[bench.pixels(plane)])
                        .toArray(float[][]::new));
        return new Buffers(new double[batchSize][width], new RowPool(), new RowPool(), pictures);
    }

    /** As {@link #image}, but with what these cameras read. Their noise is keyed by row, plane and pixel. */
    public void record(List<Camera> cameras, Features inputs, int[] rows, RowNoise noise, Viewer viewer) {
        image(inputs, rows, (position, pictures) -> {
            for (int plane = 0; plane < pictures.length; plane++) {
                cameras.get(plane)
                        .read(
                                pictures[plane],
                                noise.seed().split(noise.key(rows[position])).split(plane));
            }
            viewer.view(position, pictures);
        });
    }

    /** What the cameras record for these rows, in watts and upright: {@code [i][plane][y · width + x]}. */
    public double[][][] pictures(List<Camera> cameras, Features inputs, RowNoise noise, int... rows) {
        double[][][] watts = new double[rows.length][cameras.size()][];
        record(
                cameras,
                inputs,
                rows,
                noise,
                (position, pictures) ->
                        Arrays.setAll(watts[position], plane -> upright(cameras.get(plane), pictures[plane])));
        return watts;
    }

    private double[] upright(Camera camera, float[] picture) {
        int height = bench.height(camera.plane());
        int width = bench.width(camera.plane());
        double unit = camera.wattsACount();
        double[] watts = new double[picture.length];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                watts[y * width + x] = unit * picture[x * height + y];
            }
        }
        return watts;
    }
}
