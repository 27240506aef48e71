package org.meshc.runtime.freespace.field;

import java.util.List;
import org.meshc.runtime.layer.Layer;

/** One linear map along y and another along x. It leaves its input as it was, and stores the result the other way round. Safe to share. */
public final class Separable implements Layer<FieldBatch, FieldBatch> {
    private final List<AxisTransform> maps;
    private final List<AxisTransform> adjoints;

    public Separable(AxisTransform y, AxisTransform x) {
        maps = List.of(y, x);
        adjoints = List.of(y.adjoint(), x.adjoint());
    }

    @Override
    public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
        return new Pass<>(apply(maps, input), (gradient, byParameter) -> {
            FieldBatch byInput = apply(adjoints, gradient);
            gradient.pool().giveBack(gradient.samples(), 0);
            return byInput;
        });
    }

    private static FieldBatch apply(List<AxisTransform> axes, FieldBatch batch) {
        int first = batch.transposed() ? 1 : 0;
        FieldBatch half = axes.get(first).apply(batch);
        FieldBatch turned = half.transpose();
        batch.pool().giveBack(half.samples(), 0);
        FieldBatch whole = axes.get(1 - first).apply(turned);
        batch.pool().giveBack(turned.samples(), 0);
        return whole;
    }
}
