package org.meshc.runtime.lab;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;

/** Optics that take their readings from elsewhere, and are in all else the ones that they stand in for. */
public interface ForwardingOptics extends Optics {
    Optics modelled();

    @Override
    default int encoders() {
        return modelled().encoders();
    }

    @Override
    default int channels() {
        return modelled().channels();
    }

    @Override
    default Interval defaultScale() {
        return modelled().defaultScale();
    }

    @Override
    default List<String> accept(int width) {
        return modelled().accept(width);
    }

    @Override
    default Optional<Interval> encodable() {
        return modelled().encodable();
    }

    @Override
    default Optics drawn(Seed repeat, int width) {
        return this;
    }

    @Override
    default Optics ranged(Features inputs, int[] training, Workspace workspace) {
        return this;
    }

    @Override
    default Optics noiseless() {
        return this;
    }

    @Override
    default Optics analogue() {
        return modelled().analogue();
    }

    @Override
    default int members() {
        return modelled().members();
    }

    @Override
    default double operationsARow() {
        return modelled().operationsARow();
    }

    @Override
    default boolean heavy() {
        return modelled().heavy();
    }

    @Override
    default String kind() {
        return modelled().kind();
    }

    @Override
    default void save(Archive archive) {
        modelled().save(archive);
    }
}
