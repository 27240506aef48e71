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
        return new Pass<>(apply(maps, input, false), (gradient, byParameter) -> apply(adjoints, gradient, true));
    }

    private static FieldBatch apply(List<AxisTransform> axes, FieldBatch batch, boolean consumes) {
        int first = batch.transposed() ? 1 : 0;
        FieldBatch half = axes.get(first).apply(batch, consumes);
        FieldBatch turned = half.transpose();
        batch.pool().giveBack(half.samples(), 0);
        return axes.get(1 - first).apply(turned, true);
    }
}
