package org.meshc.runtime.lab.measured;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.lab.ForwardingOptics;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.RowNoise;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * Optics whose readings come from a lab.
 *
 * @param modelled what gives the phase maps, by which rows find their readings
 */
public record MeasuredOptics(Optics modelled, Measurement measurement) implements ForwardingOptics {
    @Override
    public List<String> accept(int width) {
        return Stream.concat(
                        modelled.accept(width).stream(),
                        Stream.of("readings measured in "
                                + Wording.listed(measurement.files().stream()
                                        .map(Path::toString)
                                        .toList())))
                .toList();
    }

    @Override
    public Optics drawn(Seed repeat, int width) {
        return new MeasuredOptics(modelled.drawn(repeat, width), measurement);
    }

    @Override
    public Optics ranged(Features inputs, int[] training, Workspace workspace) {
        return new MeasuredOptics(modelled.ranged(inputs, training, workspace), measurement);
    }

    @Override
    public boolean isRecorded() {
        return true;
    }

    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        return measurement.read(modelled, inputs, workspace.progress());
    }
}
