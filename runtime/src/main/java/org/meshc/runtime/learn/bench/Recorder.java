package org.meshc.runtime.learn.bench;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.freespace.bench.Imager;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.learn.readings.RowSource;

/** The readings of some of a bench's pixels, for rows of data. Safe to share. */
public final class Recorder implements RowSource {
    private final Bench bench;
    private final Features inputs;
    private final RowNoise noise;
    private final Imager imager;
    private final List<Camera> cameras;
    private final int[] starts;
    private final int[] placeOfChannel;

    Recorder(BenchOptics optics, int channels, Features inputs, RowNoise noise) {
        this.inputs = inputs;
        this.noise = noise;
        bench = optics.bench();
        imager = new Imager(optics.state());
        cameras = optics.cameras();
        starts = optics.starts();
        placeOfChannel = optics.places(channels);
    }

    @Override
    public int channels() {
        return placeOfChannel.length;
    }

    @Override
    public boolean givesCounts() {
        return bench.isQuantised();
    }

    /** A Fourier transform spreads its rounding over the picture, so that of a dark pixel scales with the mean light. */
    @Override
    public Roundoff roundoff() {
        return Roundoff.single(cameras.stream()
                .mapToDouble(camera -> bench.share() / bench.pixels(camera.plane()) / camera.wattsACount())
                .min()
                .orElseThrow());
    }

    @Override
    public void compute(int[] rows, int from, int to, Receiver receiver) {
        float[] values = new float[to - from];
        float[] joined = new float[starts[cameras.size()]];
        int[] places = Arrays.copyOfRange(placeOfChannel, from, to);
        imager.record(cameras, inputs, rows, noise, (position, pictures) -> {
            for (int plane = 0; plane < pictures.length; plane++) {
                System.arraycopy(pictures[plane], 0, joined, starts[plane], pictures[plane].length);
            }
            for (int channel = 0; channel < values.length; channel++) {
                values[channel] = joined[places[channel]];
            }
            receiver.accept(position, values);
        });
    }
}
