package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.learn.RowNoise;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.learn.readings.RowSource;

/** A bench at work on rows of data. Noise is keyed by row, plane and pixel. Safe to share. */
public final class Recorder implements RowSource {
    private final Bench bench;
    private final Features inputs;
    private final RowNoise noise;
    private final Imager imager;
    private final Camera[] cameras;
    private final int[] starts;
    private final int[] placeOfChannel;

    /** @param pixels the pixel that each channel reads */
    Recorder(Bench bench, Display display, double[] fullScales, int[] pixels, Features inputs, RowNoise noise) {
        this.bench = bench;
        this.inputs = inputs;
        this.noise = noise;
        imager = new Imager(bench, display);
        cameras = new Camera[fullScales.length];
        Arrays.setAll(cameras, plane -> Camera.of(bench, plane, fullScales[plane]));
        starts = new int[cameras.length + 1];
        for (int plane = 0; plane < cameras.length; plane++) {
            starts[plane + 1] = starts[plane] + bench.pixels(bench.planes().get(plane));
        }
        placeOfChannel = new int[pixels.length];
        for (int channel = 0; channel < pixels.length; channel++) {
            Pixel pixel = Pixel.of(bench, pixels[channel]);

            placeOfChannel[channel] = starts[pixel.plane()]
                    + pixel.x() * bench.height(bench.planes().get(pixel.plane()))
                    + pixel.y();
        }
    }

    @Override
    public int channels() {
        return placeOfChannel.length;
    }

    @Override
    public boolean givesCounts() {
        return bench.isQuantised();
    }

    /** A Fourier transform spreads its rounding over the picture, so that of a dark pixel goes with the mean light. */
    @Override
    public Roundoff roundoff() {
        return Roundoff.single(Arrays.stream(cameras)
                .mapToDouble(camera -> bench.share() / bench.pixels(camera.plane()) / camera.wattsACount())
                .min()
                .orElseThrow());
    }

    @Override
    public void compute(int[] rows, int from, int to, Receiver receiver) {
        float[] values = new float[to - from];
        float[] joined = new float[starts[cameras.length]];
        int[] places = Arrays.copyOfRange(placeOfChannel, from, to);
        imager.image(inputs, rows, (position, pictures) -> {
            read(rows[position], pictures);
            for (int plane = 0; plane < cameras.length; plane++) {
                System.arraycopy(pictures[plane], 0, joined, starts[plane], pictures[plane].length);
            }
            for (int channel = 0; channel < values.length; channel++) {
                values[channel] = joined[places[channel]];
            }
            receiver.accept(position, values);
        });
    }

    /** What the cameras record for these rows, in watts: {@code [i][plane][y · width + x]}. */
    public double[][][] pictures(int... rows) {
        double[][][] watts = new double[rows.length][cameras.length][];
        imager.image(inputs, rows, (position, pictures) -> {
            read(rows[position], pictures);
            Arrays.setAll(watts[position], plane -> upright(cameras[plane], pictures[plane]));
        });
        return watts;
    }

    private void read(int row, float[][] pictures) {
        for (int plane = 0; plane < cameras.length; plane++) {
            cameras[plane].read(
                    pictures[plane], noise.seed().split(noise.key(row)).split(plane));
        }
    }

    private double[] upright(Camera camera, float[] picture) {
        int height = bench.height(camera.plane());
        int width = bench.width(camera.plane());
        double unit = camera.wattsACount();
        double[] watts = new double[picture.length];
        Arrays.setAll(watts, pixel -> unit * picture[pixel % width * height + pixel / width]);
        return watts;
    }
}
