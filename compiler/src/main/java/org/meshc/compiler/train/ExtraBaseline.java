package org.meshc.compiler.train;

import java.util.Locale;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Opaque;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.baseline.RandomProjection;
import org.meshc.runtime.learn.baseline.SparseLinear;
import org.meshc.runtime.learn.readout.Penalty;

/** The baselines that are trained only on request, since they can take as long as the optical model. */
public enum ExtraBaseline {
    RANDOM_PROJECTION(
            "A baseline with as many channels as the optics, each the square of a random sum of the features."),
    SVM("A baseline: a linear support vector machine.");

    private final String help;

    ExtraBaseline(String help) {
        this.help = help;
    }

    Builtin builtin() {
        String name = name().toLowerCase(Locale.ROOT);
        return Builtin.constant(name, help, new Opaque("a baseline", name, this));
    }

    Baseline beside(int channels, Penalty penalty) {
        return this == SVM ? SparseLinear.SVM : new RandomProjection(channels, penalty);
    }
}
